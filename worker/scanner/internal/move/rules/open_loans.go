package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkLoanWindows reports a price that rests on a balance from which a flash loan can be out at that moment.
func checkLoanWindows(pass *analysis.Pass, program *model.Program) {
	eachExposed(func(pass *analysis.Pass, lender *model.Function) {
		lent := unbookedLoan(lender)
		if lent == nil {
			return
		}
		isLent := func(t *facts.Term) bool { return t.Is(facts.Balance) && t.Args[0].Place == lent.Place }
		isPricedByIt := func(e *facts.Effect) bool {
			isForCaller := isPayout(e) || e.Kind == facts.Adds && isInteger(e.Place) && isPersonal(e.Place, e.Keys)
			return isForCaller && e.Value.FindOperand(func(t *facts.Term) bool {
				return t.Is(facts.DivDown) && t.Args[1].FindOperand(isLent) != nil && t.Args[0].FindOperand(isGiven) != nil
			}) != nil
		}
		for _, entry := range firstFew(lent.Place.Readers) {
			if !entry.Open() || !isPaidFor(entry) || !pass.Budget.Spend(20*len(entry.Effects)) {
				continue
			}
			if i := slices.IndexFunc(entry.Effects, isPricedByIt); i >= 0 {
				hit := pass.Reportf(entry.Effects[i].Via,
					"%s prices by %s, and can be called while %s has lent most of that out.",
					entry.Name, lent.Place.Name, lender.Name)
				hit.Severity = report.High
				hit.Relate(lent.Via, "lent here, with nothing noted").Cause = lent.Site
			}
		}
	})(pass, program)
}

// unbookedLoan returns the taking of funds against a receipt, if the function neither locks nor books anything.
func unbookedLoan(f *model.Function) (lent *facts.Effect) {
	isDue := func(t *model.Type) bool { return t.Struct.IsHotPotato() }
	if !slices.ContainsFunc(f.Results, isDue) || !f.Facts.Open() || len(f.Facts.Unseen) > 0 {
		return nil
	}
	for _, e := range f.Facts.Effects {
		switch {
		case !e.Kind.Writes():
		case e.Kind != facts.Subtracts || isInteger(e.Place):
			return nil
		case lent == nil:
			lent = e
		}
	}
	return lent
}
