package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// checkSupplyCounts reports a redemption that leaves alone a number which every paid mint raises by as much.
func checkSupplyCounts(pass *analysis.Pass, program *facts.Program) {
	for _, count := range program.Places {
		i := slices.IndexFunc(firstFew(count.Writers), isAmountChange)
		if i < 0 || !isInteger(count) || !pass.Budget.Spend(len(count.Writers[i].Entry.Effects)) {
			continue
		}
		rise := count.Writers[i]
		supply := supplyRaisedWith(rise)
		if supply == nil || !isWorkedWith(count) || !isPaidFor(rise.Entry) {
			continue
		}
		burnsIt := func(e *facts.Effect) bool { return isBurn(e) && e.Target.Is(facts.Load) && e.Target.Place == supply }
		for _, entry := range firstFew(supply.Readers) {
			j := slices.IndexFunc(entry.Effects, burnsIt)
			if j < 0 || !entry.Open() || !isRedemption(entry) || touches(entry, count) {
				continue
			}
			burn := entry.Effects[j]
			hit := pass.Reportf(burn.Via, "%s burns from %s and leaves %s as it is, although %s raises the two together.",
				entry.Name, supply.Name, count.Name, rise.Entry.Name)
			hit.Relate(burn.Site, "burnt here").Relate(rise.Site, "raised here").Cause = burn.Site
		}
	}
}

// supplyRaisedWith returns the place of the right with which an entry mints as much as it adds to a count, or nil.
func supplyRaisedWith(rise *facts.Effect) *facts.Place {
	for _, e := range rise.Entry.Effects {
		if rise.Kind != facts.Adds || e.Kind != facts.Mints || e.Value != rise.Value || !e.Target.Is(facts.Load) {
			continue
		}
		if e.Target.Place.Container == rise.Place.Container && len(rise.Keys) <= len(e.Target.Args) {
			return e.Target.Place
		}
	}
	return nil
}
