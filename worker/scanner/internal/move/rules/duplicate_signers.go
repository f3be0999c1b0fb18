package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/syntax"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var duplicateSigners = &rule{
	ID: "duplicate-signers", Type: "signature", CWE: 347,
	Severity: report.High, Confidence: report.MediumConfidence, FundRisk: true,
	Check: eachFunction(checkSigners),
}

// checkSigners reports a loop that verifies a list of signatures towards a threshold, and lets one
// signer appear in it any number of times.
func checkSigners(pass *analysis.Pass, f *model.Function) {
	for _, loop := range f.Loops {
		if !pass.Budget.Spend(3*len(f.Values)) || !searched(pass, f) {
			return
		}
		body := loop.Last().Span
		checkSignerLoop(pass, f, syntax.Span{Start: loop.Start, End: body.Start}, body)
	}
	// A macro or an inline function may repeat a lambda.
	for i := range f.Steps {
		step := &f.Steps[i]
		if step.Kind != model.Repeats || !pass.Budget.Spend(len(f.Loops)+3*len(f.Values)) || !searched(pass, f) {
			continue
		}
		if !slices.ContainsFunc(f.Loops, func(loop *ast.Node) bool { return loop.Start == step.At.Start }) {
			checkSignerLoop(pass, f, step.At, step.Arms[0].At)
		}
	}
}

func checkSignerLoop(pass *analysis.Pass, f *model.Function, header, body syntax.Span) {
	verifies := func(c *model.Check) bool { return body.Contains(c.At) && verifiesSignature(c) }
	isThreshold := func(c *model.Check) bool {
		return c.Relation.Orders() && !body.Contains(c.At) && !header.Contains(c.At) && isCount(c.Operands[1])
	}
	if !anyCheck(f, verifies) || !picksKey(f, body) || !anyCheck(f, isThreshold) {
		return
	}
	isStored := func(e *model.Effect) bool { return body.Contains(e.At) && e.Action == model.Grow }
	isCompared := func(v *model.Value) bool { return body.Contains(v.Node.Span) && tellsApart(v) }
	if !anyEffect(f, isStored) && !slices.ContainsFunc(f.Values, isCompared) {
		pass.Reportf(f.At(header),
			"%s counts signatures towards a threshold without making sure that their signers differ, "+
				"so one signer can repeat theirs.",
			f.Name)
	}
}

func verifiesSignature(c *model.Check) bool {
	if c.Callee != nil && model.VerifiesSignature(c.Callee.Name) {
		return true
	}
	return (c.Relation == model.Equal || c.Relation == model.Holds) && c.From()&model.FromRecovery != 0
}

// picksKey reports whether each signature says whose it is: by an index, by a key, or by what is
// recovered from it and looked up. Where the loop's counter picks the key, none can repeat.
func picksKey(f *model.Function, body syntax.Span) bool {
	return slices.ContainsFunc(f.Values, func(v *model.Value) bool {
		isSearch := v.Form == model.Element || v.Kind == model.Called && v.Callee.Name == "contains"
		isKeyedByInput := len(v.Args) == 2 && v.Args[1].From&model.AnyParam != 0
		return isSearch && isKeyedByInput && body.Contains(v.Node.Span)
	})
}

// isCount recognises the length of the list, or a counter. It accepts nil.
func isCount(v *model.Value) bool { return v != nil && (v.Size || v.Kind == model.Merged) }

// tellsApart recognises an order among the entries, a list or bitmap of those seen, or one of those left.
func tellsApart(v *model.Value) bool {
	switch {
	case v.Kind == model.Operation && v.Op.Compares() && v.Op != ast.Eq:
		isLimit := func(side *model.Value) bool { return side.Size || side.Kind == model.Named }
		return !slices.ContainsFunc(v.Args, isLimit)
	case v.Is(ast.BitOr):
		return true
	case v.Kind == model.Called:
		return collectionEdits[v.Callee.Name]
	}
	return false
}

var collectionEdits = words.Of("push_back insert add remove swap_remove borrow_mut set compare")
