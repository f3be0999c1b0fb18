package checks

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// LockReset reports an entry with which anyone can restart the clock that another user must wait for.
func LockReset(pass *analysis.Pass, program *facts.Program) {
	for _, place := range program.Places {
		wait := waitOn(place)
		if wait == nil {
			continue
		}
		for _, write := range place.Writers {
			if pass.Budget.Spend(100) && restartsForAnyone(write, wait) && write.Entry != wait.Entry {
				hit := pass.Reportf(write.Site,
					"Anyone can call %s for another's account and so restart %s, which keeps that account out of %s.",
					write.Entry.Name, place.Name, wait.Entry.Name)
				hit.Relate(wait.Site(), "waits for it").Cause = write.Site
			}
		}
	}
}

// waitOn returns the use in which a holder who wants funds out must find a stored moment to be past, or nil.
func waitOn(place *facts.Place) *facts.Use {
	for i, use := range place.Uses {
		if use.Kind != facts.AsCondition || use.Load == nil || !use.Guard.Test.From(facts.Time) ||
			!slices.Contains(use.Entry.Gate, use.Guard) {
			continue
		}
		testsHolder := func(guard *facts.Guard) bool { return guard.Kind == facts.Holds }
		isOwn := slices.ContainsFunc(use.Load.Args, isPersonal) || use.Entry.Gate.Demands(testsHolder)
		if isOwn && len(use.Entry.Effects) > 0 {
			return &place.Uses[i]
		}
	}
	return nil
}

func restartsForAnyone(write *facts.Effect, wait *facts.Use) bool {
	if write.Kind != facts.Sets || !write.Value.From(facts.Time) || !isOpenEffect(write) || len(write.Keys) == 0 {
		return false
	}
	// The key that selects the waiting holder's record is the one that matters.
	position := slices.IndexFunc(wait.Load.Args, isPersonal)
	if position < 0 || position >= len(write.Keys) {
		position = len(write.Keys) - 1
	}
	if slices.ContainsFunc(write.Keys, isCaller) || !isFree(write.Keys[position]) {
		return false
	}
	// A record that must be new, or a clock that must have run out, is nobody's to lose.
	return !write.Passes(func(guard *facts.Guard) bool {
		return demandsUnset(guard, write) || guard.Kind == facts.Unseen ||
			guard.Test.Find(func(part *facts.Term) bool { return part.Place == write.Place }) != nil
	})
}
