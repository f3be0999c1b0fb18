package checks

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// accrualMark is where a holder's share of some growing figure was last settled, and the holding that it goes by.
type accrualMark struct {
	mark, holding *facts.Place
}

// Checkpoint reports a change to a holding that does not first settle what the holding has earned.
// It needs no siblings, since the formula itself says which two places belong together.
func Checkpoint(pass *analysis.Pass, program *facts.Program) {
	done := map[accrualMark]bool{}
	for _, entry := range actors(pass, program) {
		if !slices.ContainsFunc(entry.Effects, movesMark) {
			continue
		}
		for _, effect := range entry.Effects {
			if !pass.Budget.Spend(20) {
				return
			}
			if pair, _ := earningsIn(effect.Value); pair.mark != nil && !done[pair] && pair.isMovedBy(entry) {
				done[pair] = true
				pair.check(pass, effect)
			}
		}
	}
}

// movesMark recognises a holder's note of where a shared figure, or the clock, now stands.
func movesMark(write *facts.Effect) bool {
	isShared := func(part *facts.Term) bool {
		if part.Op != facts.Load {
			return part.Op == facts.Time
		}
		return len(part.Args) < len(write.Keys) || part.Place.Container != write.Place.Container
	}
	return write.Kind == facts.Sets && len(write.Keys) > 0 && write.Value.FindOperand(isShared) != nil
}

func (pair accrualMark) isMovedBy(entry *facts.Entry) bool {
	return slices.ContainsFunc(entry.Effects, func(write *facts.Effect) bool {
		return write.Place == pair.mark && movesMark(write)
	})
}

// earningsIn finds `holding * (index - mark)` or `holding * index - mark`, and returns the load of the holding.
func earningsIn(value *facts.Term) (pair accrualMark, load *facts.Term) {
	match := func(difference, holding *facts.Term) bool {
		if !difference.Is(facts.Sub) || !difference.Args[1].Is(facts.Load) || len(difference.Args[1].Args) == 0 {
			return false
		}
		mark := difference.Args[1]
		isOneHolders := holding.Is(facts.Load) && isSameHolder(holding.Args, mark.Args)
		if isOneHolders && holding.Place != mark.Place {
			pair, load = accrualMark{mark.Place, holding.Place}, holding
		}
		return load != nil
	}
	value.FindOperand(func(part *facts.Term) bool {
		switch part.Op {
		case facts.Mul:
			return match(part.Args[0], part.Args[1]) || match(part.Args[1], part.Args[0])
		case facts.Sub:
			product := part.Args[0]
			if product.Is(facts.DivDown) {
				product = product.Args[0]
			}
			return product.Is(facts.Mul) && match(part, product.Args[0])
		}
		return false
	})
	return pair, load
}

func (pair accrualMark) check(pass *analysis.Pass, earnings *facts.Effect) {
	for _, change := range pair.holding.Writers {
		entry := change.Entry
		// What a role takes away forfeits its earnings, and may be meant to.
		isForfeit := change.Kind == facts.Subtracts && change.Demands((*facts.Guard).Privileged)
		if !isAmountChange(change) || isForfeit || len(entry.Unseen) > 0 || !pass.Budget.Spend(20*len(entry.Effects)) {
			continue
		}
		var hit *analysis.Hit
		switch {
		case !pair.isSettledFor(change):
			hit = pass.Reportf(change.Site,
				"%s changes a holder's %s and leaves their %s as it is, so past earnings are counted on the new amount.",
				entry.Name, pair.holding.Name, pair.mark.Name)
		case pair.isSettledLate(change):
			hit = pass.Reportf(change.Site,
				"%s changes %s before it settles by %s, so past earnings are counted on the new amount.",
				entry.Name, pair.holding.Name, pair.mark.Name)
		default:
			continue
		}
		hit.Relate(earnings.Site, "earnings are worked out here").Cause = change.Site
	}
}

func (pair accrualMark) isSettledFor(change *facts.Effect) bool {
	return slices.ContainsFunc(change.Entry.Effects, func(write *facts.Effect) bool {
		return write.Kind.Writes() && write.Place.Overlaps(pair.mark) && isSameHolder(write.Keys, change.Keys)
	})
}

// isSettledLate reports whether the first earnings that an entry books are worked out from the changed holding.
func (pair accrualMark) isSettledLate(change *facts.Effect) bool {
	for _, effect := range change.Entry.Effects {
		if found, holding := earningsIn(effect.Value); found == pair && isSameHolder(holding.Args, change.Keys) {
			return holding.Step > change.Step
		}
		if effect.Place == pair.mark && effect.Step < change.Step {
			break
		}
	}
	return false
}
