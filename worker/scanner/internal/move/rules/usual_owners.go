package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkUsualOwners reports a function that lets anybody book an amount of their choosing to an object, such as a
// debt, where nearly all others insist on the object's owner.
func checkUsualOwners(pass *analysis.Pass, program *model.Program) {
	for _, s := range program.Structs {
		owner := s.FindField(isTestedOwner)
		if owner == nil || s.Reach() != model.Anyone {
			continue
		}
		var witnesses []*model.Function
		var lapses []write
		for _, f := range program.ExposedTaking(s.Label()) {
			if f.Facts == nil || len(f.Facts.Effects) == 0 || soleParam(f, s.Label()) == nil || !searched(pass, f) {
				continue
			}
			if testsField(f, owner) {
				witnesses = append(witnesses, f)
			} else if e := dictatedBooking(f, s); e != nil {
				lapses = append(lapses, write{e, f})
			}
		}
		if len(witnesses) < witnessesPerLapse*len(lapses) {
			continue
		}
		for _, w := range lapses {
			hit := pass.Reportf(w.Via, "Anybody can call %s to change %s in anybody's %s: unlike %d other functions, "+
				"it never compares the caller with %s.", w.f.Name, w.Place.Name, s.Name, len(witnesses), owner)
			hit.Severity, hit.Confidence = report.High, report.MediumConfidence
			hit.Cause = checks.MissingGuard(w.Entry.Site)
			hit.Relate(witnesses[0].Facts.Site, witnesses[0].Name+" tests it")
		}
	}
}

func testsField(f *model.Function, field *model.Field) bool {
	return anyCheck(f, func(c *model.Check) bool { return c.Left.Field == field || c.Right.Field == field })
}

// dictatedBooking returns a change to an object by an amount that any caller names and does not pay, or nil.
// Absent code is no excuse, since it cannot see whom the object names.
func dictatedBooking(f *model.Function, s *model.Struct) *facts.Effect {
	if isExchange(f) || !f.HasAllTests() || settlesInPlace(f.Facts, s.Label()) {
		return nil
	}
	isAmount := func(t *facts.Term) bool { return t.Is(facts.Input) && t.Type == "u64" }
	for _, e := range f.Facts.Effects {
		isBooking := isAdjustment(e) && e.Place.Container == s.Label()
		if isBooking && e.Value.FindOperand(isAmount) != nil && !e.Demands((*facts.Guard).OnCaller) {
			return e
		}
	}
	return nil
}

// settlesInPlace recognises closing a position with the proceeds left in the same object, which takes nothing from
// its owner.
func settlesInPlace(entry *facts.Entry, container string) bool {
	paysOwner := func(e *facts.Effect) bool {
		return e.Kind == facts.Pays && e.To.Is(facts.Load) && e.To.Place.Container == container
	}
	paysOthers := func(e *facts.Effect) bool { return e.Kind == facts.Pays && !paysOwner(e) }
	closes := func(e *facts.Effect) bool { return e.Kind == facts.Subtracts && e.Place.Container == container }
	return slices.ContainsFunc(entry.Effects, paysOwner) && slices.ContainsFunc(entry.Effects, closes) &&
		!slices.ContainsFunc(entry.Effects, paysOthers)
}
