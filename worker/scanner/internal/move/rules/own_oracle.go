package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkOwnOracles reports a price that a role posts together with the time, where users trade on it and nothing
// ever looks at that time.
func checkOwnOracles(pass *analysis.Pass, program *model.Program) {
	for _, s := range program.Structs {
		stamp := s.FindField(func(field *model.Field) bool { return !field.Consulted && stampOf(field) != nil })
		if stamp == nil || s.HoldsFunds() {
			continue
		}
		posting := stampOf(stamp)
		for _, price := range firstFew(posting.Entry.Effects) {
			isPosted := price.Kind == facts.Sets && price.Place.Parent == posting.Place.Parent && price.Value.Is(facts.Input)
			if !isPosted || !pass.Budget.Spend(len(price.Place.Uses)) {
				continue
			}
			if i := slices.IndexFunc(price.Place.Uses, tradesOnIt); i >= 0 {
				use := price.Place.Uses[i]
				hit := pass.Reportf(use.Effect.Via, "%s goes by %s however old it is: nothing ever looks at %s.",
					use.Entry.Name, price.Place.Name, stamp)
				hit.Severity, hit.Confidence = report.Medium, report.MediumConfidence
				hit.Relate(posting.Site, "the time is noted here").Cause = stamp
				relateGetter(pass, hit, program, s, price.Place)
				break
			}
		}
	}
}

// stampOf returns the write by which a role, or an entry that moves no funds, sets a field to the time, or nil.
func stampOf(field *model.Field) *facts.Effect {
	for _, place := range firstFew(field.Places) {
		for _, e := range firstFew(place.Writers) {
			isStamp := e.Kind == facts.Sets && e.Value.From(facts.Time) && !e.Entry.Once
			if isStamp && (e.Demands(isPrivileged) || flowOf(e.Entry) == 0) {
				return e
			}
		}
	}
	return nil
}

// tradesOnIt recognises a rate from another object than the one that a user's funds go into or come from.
func tradesOnIt(use facts.Use) bool {
	changesIt := func(e *facts.Effect) bool { return e.Place != nil && e.Place.Container == use.Load.Place.Container }
	return use.Kind == facts.AsRate && use.Entry.Open() && flowOf(use.Entry) != 0 &&
		!slices.ContainsFunc(use.Entry.Effects, changesIt)
}

// relateGetter points at the first function that returns a posted price, where a test of its age belongs.
func relateGetter(pass *analysis.Pass, hit *analysis.Hit, program *model.Program, s *model.Struct, price *facts.Place) {
	field := fieldAt(s, price)
	if field == nil || !pass.Budget.Spend(len(program.Functions)) {
		return
	}
	for _, f := range program.Functions {
		if f.Module == s.Module && len(f.Outputs) > 0 && f.Outputs[0].Field == field {
			hit.Relate(f.At(f.Span), "the price is handed out here")
			return
		}
	}
}
