package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// checkHoldings reports an entry that moves a total without the holder's part of it, or the part without the total,
// where the way back moves both by one amount.
func checkHoldings(pass *analysis.Pass, program *facts.Program) {
	type direction struct {
		tally
		kind facts.EffectKind
	}
	done := map[direction]bool{}
	for _, entry := range program.Entries() {
		if len(entry.Effects) > mostEffects || !pass.Budget.Spend(len(entry.Effects)*len(entry.Effects)/4) {
			continue
		}
		for _, change := range entry.Effects {
			part := partOf(change)
			if part == nil {
				continue
			}
			if d := (direction{tally{change.Place, part.Place}, change.Kind}); !done[d] {
				done[d] = true
				d.checkWayBack(pass, change)
			}
		}
	}
}

// partOf returns the write that moves one holder's amount along with a change to a total, or nil.
func partOf(change *facts.Effect) *facts.Effect {
	if !isAmountChange(change) || !isInteger(change.Place) {
		return nil
	}
	for _, other := range change.Entry.Effects {
		isAlike := movesWith(change, other) && isInteger(other.Place) && slices.Equal(other.Gate, change.Gate)
		if isAlike && isPersonal(other.Place, other.Keys) && !isPersonal(change.Place, change.Keys) {
			return other
		}
	}
	return nil
}

func (t tally) checkWayBack(pass *analysis.Pass, witness *facts.Effect) {
	for _, change := range slices.Concat(firstFew(t.total.Writers), firstFew(t.share.Writers)) {
		entry := change.Entry
		if !isAmountChange(change) || change.Kind == witness.Kind || !pass.Budget.Spend(8*len(entry.Effects)) {
			continue
		}
		left := t.total
		if change.Place == t.total {
			left = t.share
		}
		if len(entry.Unseen) > 0 || !entry.Open() || touches(entry, left) || !t.isOwedBy(change) {
			continue
		}
		hit := pass.Reportf(change.Via, "%s changes %s and leaves %s as it is, although %s moves the two together.",
			entry.Name, change.Place.Name, left.Name, witness.Entry.Name)
		hit.Relate(change.Site, "changed here").Relate(witness.Site, "moved together here").Cause = change.Site
	}
}

// isOwedBy reports whether a change to one half of a tally goes with funds, and is booked nowhere else.
func (t tally) isOwedBy(change *facts.Effect) bool {
	entry := change.Entry
	isBookedElsewhere := func(e *facts.Effect) bool {
		isRecord := e.Kind == facts.Inserts || e.Kind == facts.Removes || e.Kind == facts.Destroys
		isMoved := e != change && isAdjustment(e) && isInteger(e.Place) && e.Value == change.Value
		return isRecord && !slices.ContainsFunc(e.Keys, isTypeName) || isOfSupply(e) || isMoved
	}
	if flowOf(entry) == 0 || slices.ContainsFunc(entry.Effects, isBookedElsewhere) {
		return false
	}
	if change.Place == t.share {
		// A total that only rises may be a mere statistic.
		return change.Kind == facts.Adds || isWorkedWith(t.total)
	}
	isOfHolder := func(place *facts.Place) bool { return place == t.share || place.Parent == t.share.Parent }
	return slices.ContainsFunc(entry.Reads, isOfHolder) && change.Value.FindOperand(isGiven) != nil
}
