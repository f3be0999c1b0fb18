package checks

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// limit is a test that keeps a movement within bounds: a cap on a count, or cover for a debt.
type limit struct {
	movement
	// against is the place on the test's other side, or nil if that is a constant.
	against *facts.Place
}

// SiblingLimit reports the one entry that moves an amount without the limit to which its siblings hold it.
func SiblingLimit(pass *analysis.Pass, program *facts.Program) {
	var limits []limit
	witnesses := map[limit][]witness{}
	for _, entry := range actors(pass, program) {
		for _, guard := range entry.Gate {
			for _, l := range limitsIn(pass, guard, entry) {
				known := witnesses[l]
				if len(known) == 0 {
					limits = append(limits, l)
				}
				if len(known) == 0 || known[len(known)-1].entry != entry {
					witnesses[l] = append(known, witness{entry, guard})
				}
			}
		}
	}
	for _, l := range limits {
		others := witnesses[l]
		if len(others) < minWitnesses {
			continue
		}
		if change := l.soleException(pass); change != nil {
			hit := pass.Reportf(change.Via, "%s changes %s without the test `%s`, which %s make when they do the same.",
				change.Entry.Name, l.place.Name, others[0].guard, nameWitnesses(others))
			hit.Cause = change.Entry.Site
			relateWitness(hit, others[0])
		}
	}
}

// limitsIn returns the limits that a guard sets to what its own entry raises or lowers.
func limitsIn(pass *analysis.Pass, guard *facts.Guard, entry *facts.Entry) (limits []limit) {
	if !guard.Test.Is(facts.Lt) && !guard.Test.Is(facts.Le) || !pass.Budget.Spend(len(entry.Effects)) {
		return nil
	}
	for _, change := range entry.Effects {
		moved, bound := guard.Test.Args[0], guard.Test.Args[1]
		if change.Kind == facts.Subtracts {
			moved, bound = bound, moved
		} else if change.Kind != facts.Adds {
			continue
		}
		if !pass.Budget.Spend(10) || !growsWith(moved, change.Place) || bound.From(facts.Input) || bound.From(facts.Time) {
			continue
		}
		l := limit{movement: movement{change.Kind, change.Place}}
		if load := bound.FindOperand(isLoad); load != nil {
			l.against = load.Place
		}
		// A floor of nothing, or a test that a sum has not wrapped, is the language's own business.
		isCap := change.Kind == facts.Adds && bound.Is(facts.Const) && !bound.IsZero()
		if isCap || l.against != nil && l.against != change.Place && !facts.Same(bound, change.Value) {
			limits = append(limits, l)
		}
	}
	return limits
}

// growsWith reports whether a term is a place, or a sum or a multiple of it.
func growsWith(term *facts.Term, place *facts.Place) bool {
	for term.Is(facts.Add) || term.Is(facts.Sub) || term.Is(facts.Mul) || term.Is(facts.DivDown) {
		term = term.Args[0]
	}
	return term.Is(facts.Load) && term.Place == place
}

// soleException returns the change by which users pass the limit, if only one entry has such a change.
func (l limit) soleException(pass *analysis.Pass) (exception *facts.Effect) {
	for _, change := range l.place.Writers {
		entry := change.Entry
		if change.Kind != l.kind || isSetUp(entry) || change.Demands((*facts.Guard).Privileged) {
			continue
		}
		if !pass.Budget.Spend(20*len(entry.Gate) + len(entry.Effects)) {
			return nil
		}
		if len(entry.Unseen) > 0 || hasUnseenGuard(entry) || l.isHeededBy(change) {
			continue
		}
		if exception != nil && exception.Entry != entry {
			return nil
		}
		exception = change
	}
	return exception
}

// isHeededBy reports whether an entry looks at the limit in any way, or only moves the amount between holders.
func (l limit) isHeededBy(change *facts.Effect) bool {
	entry := change.Entry
	isUndone := slices.ContainsFunc(entry.Effects, func(other *facts.Effect) bool {
		return other.Place == l.place && other.Kind != l.kind
	})
	if isUndone && l.kind == facts.Adds {
		return true
	}
	if l.against != nil {
		return slices.ContainsFunc(entry.Reads, l.against.Overlaps)
	}
	isMoved := func(part *facts.Term) bool { return part.Place == l.place }
	return change.Value.Find(isMoved) != nil ||
		change.Passes(func(guard *facts.Guard) bool { return guard.Test.Find(isMoved) != nil })
}
