package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// checkOneWayTotals reports a total that rises with each holder's amount and never falls, although those amounts do,
// and although the program divides by it or holds it to a cap.
func checkOneWayTotals(pass *analysis.Pass, program *facts.Program) {
	for _, total := range program.Places {
		if !isInteger(total) || len(total.Writers) > mostCallers || !onlyRises(total) {
			continue
		}
		rise := total.Writers[slices.IndexFunc(total.Writers, isAmountChange)]
		if !pass.Budget.Spend(len(total.Uses)+len(rise.Entry.Effects)) || !slices.ContainsFunc(total.Uses, isAsOfNow) {
			continue
		}
		for _, part := range rise.Entry.Effects {
			isPart := movesWith(rise, part) && isInteger(part.Place) && len(part.Keys) > len(rise.Keys)
			if !isPart {
				continue
			}
			lowers := func(e *facts.Effect) bool { return e.Kind == facts.Subtracts && isAmountChange(e) }
			if i := slices.IndexFunc(firstFew(part.Place.Writers), lowers); i >= 0 {
				fall := part.Place.Writers[i]
				hit := pass.Reportf(fall.Via, "%s lowers %s, but nothing ever lowers %s, which %s raises with it.",
					fall.Entry.Name, part.Place.Name, total.Name, rise.Entry.Name)
				hit.Relate(fall.Site, "lowered here").Relate(rise.Site, "raised here").Cause = fall.Site
				break
			}
		}
	}
}

// isAsOfNow tells the use of a total as what there is now from that of a statistic or a final sum.
func isAsOfNow(use facts.Use) bool {
	return (use.Kind == facts.AsRate || use.Kind == facts.AsCondition) && touches(use.Entry, use.Load.Place)
}
