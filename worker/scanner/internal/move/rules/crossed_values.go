package rules

import (
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/syntax"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var crossedValues = &rule{
	ID: "crossed-values", Type: "logic", CWE: 683,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, program *model.Program) {
		eachFunction(checkCrossings)(pass, program)
		eachFunction(checkAccessor)(pass, program)
		checkMirrors(pass, program)
		checkSides(pass, program.Facts)
	},
}

// mostPlacements bounds the values that are compared with each other.
const mostPlacements = 24

// placement is a parameter that is given to a field, or to another function's parameter.
type placement struct {
	value       *model.Value
	destination string
	at          syntax.Span
}

func checkCrossings(pass *analysis.Pass, f *model.Function) {
	// It takes two parameters that are mere data.
	if f.Plain&(f.Plain-1) == 0 {
		return
	}
	// Only the steps outside any branch count: a branch often swaps two things on purpose.
	var stores []placement
	for i := range f.Steps {
		step := &f.Steps[i]
		switch {
		case step.Kind == model.Does && step.Action == model.Set && step.Value.Kind == model.Read:
			stores = place(stores, step.With, step.Value.Field.Name, step.At)
		case step.Kind == model.Enters && step.Value.Callee.Function != nil:
			checkPlacements(pass, f, arguments(step.Value))
		}
	}
	checkPlacements(pass, f, stores)
	if slices.ContainsFunc(f.Steps, func(step model.Step) bool { return step.Kind == model.Forks }) {
		return
	}
	for _, v := range f.Values {
		isAlternative := v.Consumer() != nil && v.Consumer().Kind == model.Merged
		if v.Kind == model.Packed && !v.Type.Struct.IsEvent() && !isAlternative {
			checkPlacements(pass, f, fieldValues(v))
		}
	}
}

func place(placements []placement, value *model.Value, destination string, at syntax.Span) []placement {
	if value.Kind != model.Parameter || !value.Type.IsData() || len(placements) == mostPlacements {
		return placements
	}
	return append(placements, placement{value, destination, at})
}

func arguments(call *model.Value) (placements []placement) {
	params := call.Callee.Function.Params
	// A call that also changes the order of its coin types is the same trade in the other direction.
	if len(call.Callee.Function.TypeParams) > 1 {
		return nil
	}
	for i, arg := range call.Args[:min(len(call.Args), len(params))] {
		placements = place(placements, arg, params[i].Name, call.Node.Kids[i].Span)
	}
	return placements
}

func fieldValues(constructor *model.Value) (placements []placement) {
	for i, arg := range constructor.Args {
		if kid := constructor.Node.Kids[i]; kid.Kind == ast.Init {
			placements = place(placements, arg, kid.Name, kid.Span)
		}
	}
	return placements
}

func checkPlacements(pass *analysis.Pass, f *model.Function, placements []placement) {
	for i, a := range placements {
		if a.value.Name == a.destination || !pass.Budget.Spend(20*len(placements)) {
			continue
		}
		for _, b := range placements[i+1:] {
			if !areCrossed(a, b) {
				continue
			}
			hit := pass.Reportf(f.At(a.at),
				"%s puts `%s` into `%s` and `%s` into `%s`. By their names, the two are swapped.",
				f.Name, a.value.Name, a.destination, b.value.Name, b.destination)
			hit.Relate(f.At(b.at), "the other one")
		}
	}
}

// areCrossed reports whether the words that tell two values apart are those that tell their
// destinations apart, the other way round.
func areCrossed(a, b placement) bool {
	if a.value.Type.Name != b.value.Type.Name || b.value.Name == b.destination {
		return false
	}
	first, second := ownWords(a.value.Name, b.value.Name), ownWords(b.value.Name, a.value.Name)
	// Single letters, as in `x` and `y`, say too little.
	return len(first) > 1 && len(second) > 1 &&
		first == ownWords(b.destination, a.destination) && second == ownWords(a.destination, b.destination)
}

// ownWords returns the words of a name that another lacks.
func ownWords(name, other string) string {
	others := strings.Split(words.Snake(other), "_")
	isShared := func(word string) bool { return slices.Contains(others, word) }
	return strings.Join(slices.DeleteFunc(strings.Split(words.Snake(name), "_"), isShared), "_")
}
