package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// checkCounts looks at the numbers that go up and down by one.
func checkCounts(pass *analysis.Pass, program *facts.Program) {
	for _, count := range program.Places {
		if !isInteger(count) || len(count.Writers) > mostCallers {
			continue
		}
		rises, falls := writesOf(count, facts.Adds), writesOf(count, facts.Subtracts)
		if len(rises) == 0 || len(falls) == 0 || !pass.Budget.Spend(mostEffects*len(count.Writers)) {
			continue
		}
		checkUnevenSteps(pass, rises, falls)
		insertion, removal := countedBy(rises[0]), countedBy(falls[0])
		// One that also falls without a removal counts only some of the records.
		isApart := func(fall *facts.Effect) bool { return countedBy(fall) == nil }
		if insertion != nil && !slices.ContainsFunc(falls, isApart) && insertion.Place == removal.Place {
			checkUncounted(pass, removal, rises[0])
		}
	}
}

func isStep(e *facts.Effect) bool {
	return e.Value.Is(facts.Const) && e.Value.Number != nil && e.Value.Number.BitLen() == 1
}

// countedBy returns the insertion or the removal, in a table beside a count, that goes with a step of it, or nil.
func countedBy(step *facts.Effect) *facts.Effect {
	if !isStep(step) {
		return nil
	}
	kind := facts.Inserts
	if step.Kind == facts.Subtracts {
		kind = facts.Removes
	}
	for _, e := range firstFew(step.Entry.Effects) {
		if e.Kind == kind && e.Place.Parent == step.Place.Parent && slices.Equal(e.Gate, step.Gate) {
			return e
		}
	}
	return nil
}

// checkUncounted reports the one place that adds or removes a record and leaves the count of records as it is.
func checkUncounted(pass *analysis.Pass, counted, witness *facts.Effect) {
	var lapse *facts.Effect
	table := counted.Place
	for _, e := range firstFew(table.Writers) {
		isUncounted := (e.Kind == facts.Inserts || e.Kind == facts.Removes) && !touches(e.Entry, witness.Place)
		// A table of tables may count the inner records.
		isAlike := len(e.Keys) == len(counted.Keys)
		if !isUncounted || !isAlike {
			continue
		}
		if e.Entry.Once || len(e.Entry.Unseen) > 0 || replacesRecord(e) || endsAll(e.Entry) {
			continue
		}
		if lapse != nil && lapse.Site != e.Site {
			return
		}
		lapse = e
	}
	if lapse != nil && isWorkedWith(witness.Place) {
		hit := pass.Reportf(lapse.Via, "%s changes how many records %s has, and leaves %s as it is, which counts them.",
			lapse.Entry.Name, table.Name, witness.Place.Name)
		hit.Relate(witness.Via, "counted here").Cause = lapse.Site
	}
}

func endsAll(entry *facts.Entry) bool { return slices.ContainsFunc(entry.Effects, isDestruction) }

// replacesRecord recognises a removal with an insertion, and an insertion over a record that must be there.
func replacesRecord(change *facts.Effect) bool {
	isOpposite := func(e *facts.Effect) bool {
		return e.Place == change.Place && e.Kind != change.Kind && (e.Kind == facts.Inserts || e.Kind == facts.Removes)
	}
	isPresent := func(g *facts.Guard) bool { return g.Test.Is(facts.Call) && dependsOn(g.Test, change.Place) }
	return slices.ContainsFunc(firstFew(change.Entry.Effects), isOpposite) ||
		change.Kind == facts.Inserts && change.Demands(isPresent)
}

// checkUnevenSteps reports a count that rises only under some setting, and falls whatever that is.
func checkUnevenSteps(pass *analysis.Pass, rises, falls []*facts.Effect) {
	setting := switchOver(rises[0])
	isUnswitched := func(rise *facts.Effect) bool { return switchOver(rise) != setting }
	if setting == nil || slices.ContainsFunc(rises, isUnswitched) {
		return
	}
	for _, fall := range falls {
		heeds := func(g *facts.Guard) bool { return dependsOn(g.Test, setting) }
		isSafe := func(g *facts.Guard) bool { return isOrder(g.Test) && dependsOn(g.Test.Args[1], fall.Place) }
		if isStep(fall) && isStep(rises[0]) && !fall.Passes(heeds) && !fall.Passes(isSafe) {
			hit := pass.Reportf(fall.Via, "%s lowers %s whatever %s is, but %s raises it only if `%s`. Otherwise it aborts.",
				fall.Entry.Name, fall.Place.Name, setting.Name, rises[0].Entry.Name, rises[0].Gate[0])
			hit.Relate(rises[0].Site, "raised here").Cause = fall.Site
		}
	}
}

// switchOver returns the fixed setting beside a number on which a write to it first depends, or nil.
func switchOver(write *facts.Effect) *facts.Place {
	if len(write.Gate) == 0 {
		return nil
	}
	stored := write.Gate[0].Test
	if stored.Is(facts.Lt) && stored.Args[0].IsZero() {
		stored = stored.Args[1]
	} else if stored.Is(facts.Ne) && stored.Args[1].IsZero() {
		stored = stored.Args[0]
	}
	if !stored.Is(facts.Load) || stored.Place == write.Place || stored.Place.Parent != write.Place.Parent {
		return nil
	}
	if slices.ContainsFunc(firstFew(stored.Place.Writers), isAdjustment) {
		return nil
	}
	return stored.Place
}
