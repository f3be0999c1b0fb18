package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkBypass reports a step that is `public` only so that another module can take it: every way to it within the
// package keeps a second shared object in step, and whoever calls it directly does not.
func checkBypass(pass *analysis.Pass, f *model.Function) {
	step := openStep(f)
	if step == nil || len(f.Callers) == 0 || len(f.Callers) > mostCalls {
		return
	}
	var skipped *facts.Effect
	for _, caller := range f.Callers {
		isWrapper := caller.Facts != nil && caller.Module != f.Module && caller.Module.Address == f.Module.Address
		if !isWrapper || !searched(pass, caller) {
			return
		}
		if skipped = bookingBeside(caller, f); skipped == nil {
			return
		}
	}
	hit := pass.Reportf(f.Facts.Site,
		"%s is public, so anybody can call it to change %s and leave %s as it is. %s changes the two together.",
		f.Name, step.Place.Name, skipped.Place.Name, skipped.Entry.Name)
	hit.Severity, hit.Confidence = report.High, report.MediumConfidence
	hit.Relate(skipped.Via, "changed along with it here").Cause = checks.MissingGuard(f.Facts.Site)
}

// openStep returns a change to shared state by the caller's amount, unless the function is guarded, or is
// evidently for users: an entry, or one that gives something back.
func openStep(f *model.Function) *facts.Effect {
	if f.Entry || len(f.Results) > 0 {
		return nil
	}
	for _, e := range firstFew(f.Facts.Effects) {
		isBooking := isAdjustment(e) && !isFundsPlace(e.Place) && isGiven(e.Value)
		if isBooking && (write{e, f}).isOnSharedState() {
			return e
		}
	}
	return nil
}

// bookingBeside returns a write by which a wrapper books the amount of a step in an object that the step leaves alone.
func bookingBeside(wrapper, step *model.Function) *facts.Effect {
	effects, containers := firstFew(wrapper.Facts.Effects), changedBy(step.Facts)
	isOfStep := func(e *facts.Effect) bool { return slices.Contains(containers, e.Place.Container) }
	for _, e := range effects {
		hasSameAmount := func(other *facts.Effect) bool {
			return isAdjustment(other) && other.Value == e.Value && isOfStep(other)
		}
		if isAdjustment(e) && !isFundsPlace(e.Place) && !isOfStep(e) && slices.ContainsFunc(effects, hasSameAmount) {
			return e
		}
	}
	return nil
}
