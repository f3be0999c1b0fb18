package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// checkRisingDues reports a payout of an amount that is added to and that nothing at all ever lowers, whatever
// other books the function keeps.
func checkRisingDues(pass *analysis.Pass, program *facts.Program) {
	for _, place := range program.Places {
		if !isInteger(place) || !pass.Budget.Spend(len(place.Writers)+len(place.Uses)) || !onlyRises(place) {
			continue
		}
		for _, use := range place.Uses {
			payout := payoutOf(use)
			if payout == nil || len(use.Entry.Unseen) > 0 || mayEnd(use) {
				continue
			}
			hit := pass.Reportf(payout.Via,
				"%s pays out according to %s, which nothing ever lowers, so the same amount can be taken again.",
				use.Entry.Name, place.Name)
			hit.Relate(payout.Site, "paid here").Cause = payout.Site
		}
	}
}

func onlyRises(place *facts.Place) bool {
	lowers := func(write *facts.Effect) bool { return write.Kind != facts.Adds && !write.Entry.Once }
	return slices.ContainsFunc(place.Writers, isAmountChange) && !slices.ContainsFunc(place.Writers, lowers)
}

// payoutOf returns the payout that is all of what a use reads, or that is as much as the caller asks up to that.
func payoutOf(use facts.Use) *facts.Effect {
	if use.Kind == facts.AsAmount && isPayout(use.Effect) && use.Effect.Value == use.Load {
		return use.Effect
	}
	if use.Guard == nil || !use.Guard.Test.Is(facts.Le) || use.Guard.Test.Args[1] != use.Load {
		return nil
	}
	asked := use.Guard.Test.Args[0]
	for _, e := range use.Entry.Effects {
		if isPayout(e) && e.Value == asked && asked.Is(facts.Input) {
			return e
		}
	}
	return nil
}

// mayEnd reports whether an entry removes or marks something, as it would to pay a record out only once.
func mayEnd(use facts.Use) bool {
	return slices.ContainsFunc(use.Entry.Effects, func(e *facts.Effect) bool {
		isMark := e.Kind == facts.Sets && (e.Value.Is(facts.Const) || e.Place.Overlaps(use.Load.Place))
		return isMark || e.Kind == facts.Removes || e.Kind == facts.Destroys || e.Kind == facts.Inserts
	})
}
