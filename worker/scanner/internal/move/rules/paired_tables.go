package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// checkCompanionTables reports an entry that takes a record out of one collection and leaves it in another,
// where the two are always filled together and elsewhere emptied together.
func checkCompanionTables(pass *analysis.Pass, program *facts.Program) {
	for _, table := range program.Places {
		insertions, removals := writesOf(table, facts.Inserts), writesOf(table, facts.Removes)
		if len(insertions) == 0 || len(removals) < 2 || len(table.Writers) > mostCallers {
			continue
		}
		first := insertions[0]
		for _, other := range first.Entry.Effects[:min(len(first.Entry.Effects), mostEffects)] {
			// One statement that writes either of two tables fills only one.
			isBeside := other.Kind == facts.Inserts && other.Site != first.Site && slices.Equal(other.Gate, first.Gate)
			if !isBeside || other.Place.Overlaps(table) || !sharesKey(first, other) {
				continue
			}
			if pass.Budget.Spend(mostEffects*len(table.Writers)) && areFilledTogether(table, other.Place) {
				checkRemovalsFrom(pass, removals, other.Place)
			}
		}
	}
}

func writesOf(place *facts.Place, kind facts.EffectKind) (writes []*facts.Effect) {
	for _, write := range place.Writers {
		if write.Kind == kind && !write.Entry.Once {
			writes = append(writes, write)
		}
	}
	return writes
}

// sharesKey reports whether two insertions are about one thing: the key of one is the key or the element of the other.
func sharesKey(a, b *facts.Effect) bool {
	isIn := func(keyed, other *facts.Effect) bool {
		key := last(keyed.Keys)
		return len(keyed.Keys) > 1 && (key == other.Value || len(other.Keys) > 1 && key == last(other.Keys))
	}
	return isIn(a, b) || isIn(b, a)
}

func areFilledTogether(a, b *facts.Place) bool {
	fillsAlone := func(place, other *facts.Place) bool {
		return slices.ContainsFunc(writesOf(place, facts.Inserts), func(write *facts.Effect) bool {
			return !touches(write.Entry, other)
		})
	}
	return len(b.Writers) <= mostCallers && !fillsAlone(a, b) && !fillsAlone(b, a)
}

func checkRemovalsFrom(pass *analysis.Pass, removals []*facts.Effect, companion *facts.Place) {
	var witness, odd *facts.Effect
	for _, removal := range removals {
		switch {
		case !pass.Budget.Spend(len(removal.Entry.Effects)):
			return
		case touches(removal.Entry, companion):
			witness = removal
		case len(removal.Entry.Unseen) > 0, odd != nil && odd.Site != removal.Site:
			return
		default:
			odd = removal
		}
	}
	if witness == nil || odd == nil || len(writesOf(companion, facts.Removes)) == 0 {
		return
	}
	hit := pass.Reportf(odd.Via,
		"%s removes a record from %s and leaves it in %s. The two are filled together, and %s empties both.",
		odd.Entry.Name, odd.Place.Name, companion.Name, witness.Entry.Name)
	hit.Relate(witness.Via, "both are emptied here").Cause = odd.Site
}
