package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// earnings is a reward of the form `holding * (index - mark)` or `holding * index - mark`, where the holding and
// the mark are one holder's and the index is everybody's.
type earnings struct{ holding, mark *facts.Place }

// checkCheckpoints reports a change to a holding that does not move the mark up to which its earnings are settled.
func checkCheckpoints(pass *analysis.Pass, program *facts.Program) {
	done, seen := map[earnings]bool{}, map[*facts.Term]bool{}
	for _, entry := range program.Entries() {
		for _, e := range entry.Effects {
			if !isWorkedOut(e.Value) || seen[e.Value] || !pass.Budget.Spend(20) {
				continue
			}
			seen[e.Value] = true
			if found := earningsIn(e.Value); found.mark != nil && !done[found] && touches(entry, found.mark) {
				done[found] = true
				found.check(pass, e)
			}
		}
	}
}

func earningsIn(value *facts.Term) (found earnings) {
	match := func(holding, index, mark *facts.Term) bool {
		if !holding.Is(facts.Load) || !mark.Is(facts.Load) || holding.Place == mark.Place {
			return false
		}
		isCommon := func(t *facts.Term) bool { return t.Is(facts.Load) && !slices.Equal(t.Args, mark.Args) }
		isGrowing := index.Is(facts.Time) || index.FindOperand(isCommon) != nil
		if slices.Equal(holding.Args, mark.Args) && isGrowing && isPersonal(mark.Place, mark.Args) {
			found = earnings{holding.Place, mark.Place}
		}
		return found.mark != nil
	}
	matchDifference := func(holding, difference *facts.Term) bool {
		return difference.Is(facts.Sub) && match(holding, difference.Args[0], difference.Args[1])
	}
	value.FindOperand(func(t *facts.Term) bool {
		switch t.Op {
		case facts.Mul:
			return matchDifference(t.Args[0], t.Args[1]) || matchDifference(t.Args[1], t.Args[0]) ||
				t.Args[0].Is(facts.Mul) && matchDifference(t.Args[0].Args[0], t.Args[1])
		case facts.Sub:
			product := t.Args[0]
			if product.Is(facts.DivDown) {
				product = product.Args[0]
			}
			return product.Is(facts.Mul) && match(product.Args[0], product.Args[1], t.Args[1])
		}
		return false
	})
	return found
}

func (pair earnings) check(pass *analysis.Pass, reward *facts.Effect) {
	for _, change := range pair.holding.Writers {
		entry := change.Entry
		if change.Kind != facts.Adds || len(entry.Unseen) > 0 || !pass.Budget.Spend(len(entry.Effects)) {
			continue
		}
		movesMark := func(e *facts.Effect) bool { return e.Kind != facts.Inserts && e.Place == pair.mark }
		if !slices.ContainsFunc(entry.Effects, movesMark) {
			hit := pass.Reportf(change.Via,
				"%s raises a holder's %s and leaves their %s as it is, so past earnings are counted on the new amount.",
				entry.Name, pair.holding.Name, pair.mark.Name)
			hit.Severity, hit.Cause = report.High, change.Site
			hit.Relate(reward.Site, "earnings are worked out here")
		}
	}
}
