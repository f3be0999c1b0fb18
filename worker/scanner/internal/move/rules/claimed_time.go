package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkClaimedTime reports a stored time that is held against a number which the caller gives, in place of the clock.
func checkClaimedTime(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	if len(entry.Effects) == 0 || !entry.Open() || anyCheck(f, isOfTime) {
		return
	}
	for i := range f.Checks {
		c := &f.Checks[i]
		stored, claimed := c.Left.Field, f.Param(c.Right)
		if !c.Relation.Orders() || stored == nil || !stored.Dated || !c.Right.IsWhole(f.Plain) {
			continue
		}
		if flowOf(entry)&outwards != 0 && !isStoredBy(f, claimed) {
			hit := pass.Reportf(f.At(c.At),
				"%s compares %s with `%s` and not with the clock, so its caller says what time it is.",
				f.Name, stored, claimed.Name)
			hit.Severity = report.High
			return
		}
	}
}
