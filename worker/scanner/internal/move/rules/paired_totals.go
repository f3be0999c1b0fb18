package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// mostEffects is how many of an entry's effects are paired with each other.
const mostEffects = 48

// tally is a total, and the place in each holder's record that it adds up.
type tally struct{ total, share *facts.Place }

// checkTotalsOnExit reports an entry that pays out and clears a holder's amount, and leaves alone or raises
// the total that the amount was added to.
func checkTotalsOnExit(pass *analysis.Pass, program *facts.Program) {
	var tallies []tally
	witnesses := map[tally]*facts.Effect{}
	for _, entry := range program.Entries() {
		if len(entry.Effects) > mostEffects || !pass.Budget.Spend(len(entry.Effects)*len(entry.Effects)/4) {
			continue
		}
		for _, change := range entry.Effects {
			if t := tallyOf(change); t.share != nil && witnesses[t] == nil {
				witnesses[t], tallies = change, append(tallies, t)
			}
		}
	}
	for _, t := range tallies {
		if t.isCurrent() {
			t.checkExits(pass, witnesses[t])
		}
	}
}

// tallyOf returns the tally whose total a write raises with a holder's amount, or lowers by one.
func tallyOf(change *facts.Effect) tally {
	if !change.Kind.Writes() || !isInteger(change.Place) || change.Value == nil || change.Value.Is(facts.Const) {
		return tally{}
	}
	isHolders := func(place *facts.Place, keys []*facts.Term) bool {
		return isInteger(place) && (len(keys) > len(change.Keys) || place.Container != change.Place.Container) &&
			isPersonal(place, keys)
	}
	amount := change.Value
	if change.Kind == facts.Subtracts && amount.Is(facts.Load) && isHolders(amount.Place, amount.Args) {
		return tally{change.Place, amount.Place}
	}
	for _, other := range change.Entry.Effects {
		isAlike := other.Kind == facts.Adds && change.Kind == facts.Adds && other.Value == change.Value
		if isAlike && isHolders(other.Place, other.Keys) && !isPersonal(change.Place, change.Keys) {
			return tally{change.Place, other.Place}
		}
	}
	return tally{}
}

// isCurrent tells a total of what is there now from a statistic: something lowers it, or shares things out by it.
func (t tally) isCurrent() bool {
	lowers := func(write *facts.Effect) bool { return write.Kind == facts.Subtracts }
	dividesByIt := func(use facts.Use) bool {
		return use.Kind == facts.AsRate && !t.isSettledBy(use.Entry)
	}
	return slices.ContainsFunc(t.total.Writers, lowers) || slices.ContainsFunc(t.total.Uses, dividesByIt)
}

// isSettledBy recognises the final sharing out of a pot, for which the total has to stay as it was.
func (t tally) isSettledBy(entry *facts.Entry) bool {
	raises := func(e *facts.Effect) bool { return e.Place == t.total && e.Kind == facts.Adds }
	return !slices.ContainsFunc(entry.Effects, raises)
}

func (t tally) checkExits(pass *analysis.Pass, witness *facts.Effect) {
	var exits []*facts.Entry
	for _, write := range t.share.Writers {
		exits = append(exits, write.Entry)
	}
	for _, entry := range append(slices.Compact(exits), t.share.Readers...) {
		if len(entry.Unseen) > 0 || !pass.Budget.Spend(4*len(entry.Effects)) {
			continue
		}
		exit := t.exitIn(entry)
		if exit == nil || t.isLoweredBy(entry) {
			continue
		}
		hit := pass.Reportf(exit.Via, "%s pays out a holder's %s without lowering %s, which %s keeps in step with it.",
			entry.Name, t.share.Name, t.total.Name, witness.Entry.Name)
		hit.Relate(witness.Site, "kept in step here").Cause = exit.Site
	}
}

func (t tally) isLoweredBy(entry *facts.Entry) bool {
	return slices.ContainsFunc(entry.Effects, func(e *facts.Effect) bool {
		return e.Kind.Writes() && e.Kind != facts.Adds && e.Place.Overlaps(t.total)
	})
}

// exitIn returns the effect that takes a holder's amount off the books as it is paid out, or nil.
func (t tally) exitIn(entry *facts.Entry) *facts.Effect {
	pays := func(isAmount func(*facts.Term) bool) bool {
		return slices.ContainsFunc(entry.Effects, func(e *facts.Effect) bool {
			return isRelease(e) && (isAmount(e.Value) || e.Value.Is(facts.Sub) && isAmount(e.Value.Args[0]))
		})
	}
	isShare := func(amount *facts.Term) bool { return amount.Is(facts.Load) && amount.Place == t.share }
	for _, e := range entry.Effects {
		isTaken := func(amount *facts.Term) bool { return amount == e.Value }
		switch {
		case e.Kind == facts.Subtracts && e.Place == t.share && pays(isTaken):
			return e
		case t.isClearedBy(e) && pays(isShare):
			return e
		}
	}
	return nil
}

func (t tally) isClearedBy(e *facts.Effect) bool {
	switch e.Kind {
	case facts.Sets:
		return e.Place == t.share && e.Value.IsZero()
	case facts.Removes:
		return t.share.Within(e.Place)
	}
	return e.Kind == facts.Destroys && e.Target.Is(facts.Input) && e.Target.Type == t.share.Container
}
