package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// fewestCommonTests is how many tests of state two entries must share to count as ways to the same end.
const fewestCommonTests = 2

// checkNearTwins reports an entry that raises a holder's amount by an argument, as another does, and makes that
// other's tests of state but for one, although it is given the object concerned.
func checkNearTwins(pass *analysis.Pass, program *model.Program) {
	for _, place := range program.Facts.Places {
		if !isInteger(place) {
			continue
		}
		rises := opensPositions(place)
		if len(rises) < 2 || len(rises) > mostTwins || !pass.Budget.Spend(100*len(rises)*len(rises)) {
			continue
		}
		for _, entry := range rises {
			for _, twin := range rises {
				if g := onlyTestLacking(program.FunctionOf(entry), twin); g != nil {
					hit := pass.Reportf(entry.Site, "%s raises %s as %s does, and makes its tests except `%s`.",
						entry.Name, place.Name, twin.Name, g)
					hit.Relate(g.Site, twin.Name+" tests it here").Cause = g.Site
					break
				}
			}
		}
	}
}

// opensPositions lists the open entries that add an argument to a holder's amount.
func opensPositions(place *facts.Place) (entries []*facts.Entry) {
	for _, e := range firstFew(place.Writers) {
		if e.Kind != facts.Adds || !isGiven(e.Value) {
			continue
		}
		isHolders := isPersonal(place, e.Keys) || isPersonal(place, e.Keys[:1])
		if isHolders && e.Entry.Open() && !slices.Contains(entries, e.Entry) {
			entries = append(entries, e.Entry)
		}
	}
	return entries
}

// onlyTestLacking returns the one test of a flag or a phase that a twin makes and a function does not, or nil.
func onlyTestLacking(f *model.Function, twin *facts.Entry) (lacking *facts.Guard) {
	if f == nil || f.Facts == twin || f.Facts.Unit != twin.Unit || len(f.Facts.Gate) >= crowdedGate {
		return nil
	}
	common := 0
	for _, g := range twin.Gate {
		stored := stateTestedBy(g)
		switch {
		case stored == nil:
		case looksAt(f, stored):
			common++
		case intakeWords.In(pathOf(stored)) && !isPaidFor(f.Facts):
		case lacking != nil || soleParam(f, stored.Container) == nil:
			return nil
		default:
			lacking = g
		}
	}
	if common < fewestCommonTests || len(f.Facts.Unseen) > len(twin.Unseen) {
		return nil
	}
	return lacking
}

// stateTestedBy returns the field of an object that a guard holds against the clock or a constant, or nil.
func stateTestedBy(g *facts.Guard) *facts.Place {
	isOfState := g.Kind == facts.State || g.Kind == facts.Condition && g.Test.From(facts.Time)
	stored := g.Test.Find(func(t *facts.Term) bool { return t.Is(facts.Load) })
	if !isOfState || stored == nil || len(stored.Args) != 1 {
		return nil
	}
	return stored.Place
}
