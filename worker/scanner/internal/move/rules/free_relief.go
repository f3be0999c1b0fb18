package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkFreeRelief reports a function that lets anybody lower, for nothing, a debt that others lower only for payment.
func checkFreeRelief(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	if flowOf(entry) != 0 || entry.Gate.Mentions(model.Restricts) || isExchange(f) {
		return
	}
	for _, e := range entry.Effects {
		w := write{e, f}
		if e.Kind != facts.Subtracts || !searched(pass, f) || !w.isAsAsked(e.Value) || !w.isOnSharedState() {
			continue
		}
		repayment := repaymentOf(pass, e)
		if repayment == nil || w.isRelayed() {
			continue
		}
		hit := pass.Reportf(e.Via, "Anybody can call %s to reduce %s for nothing, which %s does only against payment.",
			f.Name, e.Place.Name, repayment.Entry.Name)
		hit.Severity, hit.Confidence, hit.Cause = report.High, report.MediumConfidence, checks.MissingGuard(entry.Site)
		hit.Relate(repayment.Via, "reduced against payment here")
		return
	}
}

// repaymentOf returns a paid reduction of the same place, if all the others move funds or are kept for a role.
func repaymentOf(pass *analysis.Pass, relief *facts.Effect) (repayment *facts.Effect) {
	for _, other := range firstFew(relief.Place.Writers) {
		switch {
		case other.Kind != facts.Subtracts || other.Entry == relief.Entry || other.Demands(isPrivileged):
		case !pass.Budget.Spend(len(other.Entry.Effects)) || flowOf(other.Entry) == 0:
			return nil
		case isPaidFor(other.Entry):
			repayment = other
		}
	}
	return repayment
}
