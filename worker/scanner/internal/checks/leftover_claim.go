package checks

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// LeftoverClaim reports a payout of what a record says is due, after which the record says the same.
func LeftoverClaim(pass *analysis.Pass, program *facts.Program) {
	for _, entry := range actors(pass, program) {
		i := slices.IndexFunc(entry.Effects, isPayout)
		if i < 0 || len(entry.Unseen) > 0 || isPaidFor(entry) ||
			slices.ContainsFunc(entry.Effects, keepsBooks(entry.Effects[i])) {
			continue
		}
		payout := entry.Effects[i]
		due := dueFor(payout)
		if due == nil || !pass.Budget.Spend(len(due.Place.Writers)) {
			continue
		}
		if payout.Value.Is(facts.Sub) {
			pass.Reportf(payout.Via,
				"%s pays what is due less %s and never raises that, so the same amount can be taken again.",
				entry.Name, due.Place.Name).Cause = payout.Site
			continue
		}
		if j := slices.IndexFunc(due.Place.Writers, creditFor(payout)); j >= 0 && due.Place != payout.Place {
			hit := pass.Reportf(payout.Via,
				"%s pays out according to %s and never reduces it, so the same amount can be taken again.",
				entry.Name, due.Place.Name)
			hit.Relate(due.Place.Writers[j].Site, "it is credited here").Cause = payout.Site
			if payout.Site != payout.Via {
				hit.Relate(payout.Site, "paid here")
			}
		}
	}
}

func isPayout(effect *facts.Effect) bool {
	return effect.Kind == facts.Pays && effect.From.Is(facts.Self) || effect.Kind == facts.Mints
}

// creditFor returns a test for a write that books something as due: a rise, or the note of a deposit.
func creditFor(payout *facts.Effect) func(*facts.Effect) bool {
	return func(write *facts.Effect) bool {
		if write.Kind != facts.Sets {
			return write.Kind == facts.Adds && !write.Value.Is(facts.Const)
		}
		// An item goes out by the function that brought it in, and cannot go twice.
		deposit := depositOf(write)
		return write.Place.Container == "" && len(write.Keys) > 0 && deposit != nil && deposit.Name != payout.Name
	}
}

// keepsBooks returns a test for an effect that could stop a payout from being repeated.
func keepsBooks(payout *facts.Effect) func(*facts.Effect) bool {
	return func(effect *facts.Effect) bool {
		isPayment := effect.Kind == facts.Pays || effect.Kind == facts.Mints || effect.Site == payout.Site
		return !isPayment && !isIdleNote(effect, payout)
	}
}

// isIdleNote recognises a write to a contract's storage on which neither a payout nor its conditions depend.
func isIdleNote(write, payout *facts.Effect) bool {
	const mostEffects = 8
	isNote := write.Kind == facts.Sets || write.Kind == facts.Adds
	if !isNote || write.Place.Container != "" || len(write.Entry.Effects) > mostEffects {
		return false
	}
	if write.Kind == facts.Sets {
		return !slices.ContainsFunc(write.Entry.Reads, write.Place.Overlaps)
	}
	// An addition reads its own place, so its other uses have to be looked for.
	isWritten := func(part *facts.Term) bool { return part.Op == facts.Load && part.Place.Overlaps(write.Place) }
	depends := func(term *facts.Term) bool { return term.Find(isWritten) != nil }
	isTested := func(guard *facts.Guard) bool { return depends(guard.Test) }
	isStatistic := len(write.Keys) == 0 && !write.Value.Is(facts.Const)
	return isStatistic && !anyOperand(payout, depends) && !payout.Passes(isTested)
}

// dueFor returns the load of the stored amount that a payout is, that limits it or that is taken off it, or nil.
func dueFor(payout *facts.Effect) *facts.Term {
	amount := payout.Value
	switch {
	case amount.Is(facts.Load):
		return amount
	case amount.Is(facts.OneOf), amount.Is(facts.Other) && amount.Name == "min":
		if i := slices.IndexFunc(amount.Args, isLoad); i >= 0 && amount.From(facts.Input) {
			return amount.Args[i]
		}
	case amount.Is(facts.Sub):
		isHeldNow := amount.From(facts.Balance) || amount.From(facts.Call)
		if paid := amount.Args[1]; isTallyOfCaller(paid) && amount.Args[0].From(facts.Load) && !isHeldNow {
			return paid
		}
	case amount.Is(facts.Input):
		for _, guard := range payout.Entry.Gate {
			if test := guard.Test; test.Is(facts.Le) && test.Args[0] == amount && test.Args[1].Is(facts.Load) {
				return test.Args[1]
			}
		}
	}
	return nil
}

func isLoad(term *facts.Term) bool { return term.Is(facts.Load) }

func isTallyOfCaller(term *facts.Term) bool {
	return isLoad(term) && term.Place.Container == "" && slices.ContainsFunc(term.Args, isCaller)
}
