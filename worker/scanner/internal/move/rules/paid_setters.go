package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkPaidSetter reports a rate that is otherwise a role's to set, and that anybody can set along with a payment of
// any size. A bid also sets a price, but one that is tested or paid.
func checkPaidSetter(pass *analysis.Pass, f *model.Function) {
	if !f.Traded() || f.CreatesObject() {
		return
	}
	for _, e := range firstFew(f.Facts.Effects) {
		w := write{e, f}
		if e.Kind != facts.Sets || len(e.Keys) != 1 || !w.isPlainArgument(e.Value) || !searched(pass, f) {
			continue
		}
		isTested := func(g *facts.Guard) bool { return g.Test.Contains(e.Value) }
		isPaid := func(other *facts.Effect) bool { return other.MovesFunds() && other.Value.Contains(e.Value) }
		if !w.isOnSharedState() || w.Passes(isTested) || slices.ContainsFunc(f.Facts.Effects, isPaid) {
			continue
		}
		if setter := w.soleOffice(); setter != nil && w.isUsedAs(facts.AsRate, facts.AsPayee) {
			hit := pass.Reportf(e.Via, "Anybody who pays anything can call %s to set %s, which %s keeps for a role.",
				f.Name, e.Place.Name, setter.Name)
			hit.Confidence, hit.Cause = report.MediumConfidence, checks.MissingGuard(f.Facts.Site)
			hit.Relate(setter.Site, setter.Name+" is guarded")
			return
		}
	}
}

// soleOffice returns another writer of the place if all of the others are kept for a role, and otherwise nil.
func (w write) soleOffice() (setter *facts.Entry) {
	for _, other := range firstFew(w.Place.Writers) {
		switch {
		case other.Entry == w.Entry, other.Entry.Once:
		case !other.Demands(isPrivileged):
			return nil
		default:
			setter = other.Entry
		}
	}
	return setter
}
