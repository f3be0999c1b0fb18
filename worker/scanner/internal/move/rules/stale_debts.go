package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// checkStaleDebts reports a payout that is limited by a debt which grows with time, and is not brought up to date.
func checkStaleDebts(pass *analysis.Pass, program *facts.Program) {
	for _, debt := range program.Places {
		if !isInteger(debt) || !pass.Budget.Spend(20*len(firstFew(debt.Writers))) {
			continue
		}
		accrual, mark := accrualOf(debt)
		if accrual == nil {
			continue
		}
		for _, use := range firstFew(debt.Uses) {
			entry := use.Entry
			if use.Guard == nil || !isOrder(use.Guard.Test) || !pass.Budget.Spend(20+len(entry.Effects)+len(entry.Reads)) {
				continue
			}
			// The smaller the debt, the more easily such a test is passed.
			isLimit := dependsOn(use.Guard.Test.Args[0], debt) && !dependsOn(use.Guard.Test.Args[1], debt)
			isCurrent := touches(entry, mark) || slices.Contains(entry.Reads, mark)
			if isLimit && !isCurrent && entry.Open() && slices.ContainsFunc(entry.Effects, isPayout) {
				hit := pass.Reportf(entry.Site, "%s pays out after a test of %s without adding its interest first, as %s does.",
					entry.Name, debt.Name, accrual.Entry.Name)
				hit.Relate(use.Guard.Site, "tested here").Relate(accrual.Site, "interest is added here").Cause = entry
			}
		}
	}
}

// accrualOf returns the write that raises a debt by a part of itself for the time since a mark, and that mark, or nil.
func accrualOf(debt *facts.Place) (accrual *facts.Effect, mark *facts.Place) {
	isElapsed := func(t *facts.Term) bool {
		return t.Is(facts.Sub) && t.Args[0].From(facts.Time) && t.Args[1].Is(facts.Load)
	}
	for _, e := range firstFew(debt.Writers) {
		if e.Kind != facts.Adds || !e.Value.From(facts.Time) || !dependsOn(e.Value, debt) {
			continue
		}
		if elapsed := e.Value.FindOperand(isElapsed); elapsed != nil {
			return e, elapsed.Args[1].Place
		}
	}
	return nil, nil
}
