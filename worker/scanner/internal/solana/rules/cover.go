package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// checkCover finds a user who can raise their debt, or take out what backs it, without the two being weighed.
func checkCover(pass *analysis.Pass, ins *model.Instruction, record *model.Account) {
	if !isHoldersRecord(ins, record) || !isAllInSight(ins) || !isTrade(ins) || takesProof(ins) {
		return
	}
	// A call whose meaning is not known may have another program do the weighing.
	if !hasWritesInSight(ins, record) || makesOtherCalls(ins) {
		return
	}
	for _, p := range ins.Payouts {
		if p.Amount.Kind != model.Argument || p.Amount.Inputs&ins.Capped != 0 || !pass.Budget.Spend(sizeOf(ins)) {
			continue
		}
		debt := first(record.Writes, booksDebt(p))
		if debt != nil && !isOwnEscrow(record, p) && !isWeighed(ins, record, p.Amount) {
			hit := pass.Reportf(p.Site, "`%s` pays out any `%s` that the caller asks for and books it in `%s.%s`, "+
				"without holding it against anything in that record.",
				ins.Name, p.Amount.Input.Name, nameOf(record), debt.Path())
			hit.Severity, hit.FundRisk = report.High, true
			hit.Confidence = withoutPrecedent(ins, report.MediumConfidence)
			return
		}
		if debt := unweighedDebt(ins, record, p); debt != nil {
			hit := pass.Reportf(p.Site, "`%s` lets funds out of `%s` without looking at its `%s`, so a borrower can "+
				"take back what backs their debt.", ins.Name, nameOf(record), debt.Field)
			cite(hit, &debt.Precedent, "lends against it").Severity, hit.FundRisk = report.High, true
			return
		}
	}
}

func booksDebt(p model.Payout) func(model.Write) bool {
	return func(w model.Write) bool { return w.Lends(p.Amount) || w.Op == "=" && w.Value.Same(p.Amount) }
}

// isWeighed reports whether a payout is paid for or taken off the record, or may be held to something in it.
func isWeighed(ins *model.Instruction, record *model.Account, amount *model.Value) bool {
	isPrice := func(c *model.CPI) bool { return c.PaidByCaller() && c.Amount.Inputs&amount.Inputs != 0 }
	isOfRecord := func(v *model.Value) bool { return v.Account == record }
	isSubtraction := func(op model.Operation) bool { return op.Op == "checked_sub" && isOfRecord(op.Left) }
	isLimit := func(c model.Check) bool {
		// What is paid in with the same call may be what backs the loan.
		isAgainstOthers := c.Test.Inputs&amount.Inputs != 0 && c.Test.Inputs != amount.Inputs
		return isOrdering(c.Test) && !isAboutAge(c) && (isAgainstOthers || c.Test.Any(isOfRecord))
	}
	return ins.AnyCPI(isPrice) || record.AnyWrite(isDebit) || slices.ContainsFunc(ins.Checks, isLimit) ||
		slices.ContainsFunc(ins.Operations, isSubtraction)
}

// isAboutAge reports whether a check holds the clock against one stored figure, as a test for staleness does.
func isAboutAge(c model.Check) bool {
	if !c.Test.From(model.FromClock) || c.Test.From(model.FromOracle|model.FromAbsentCode) || c.Test.Inputs != 0 {
		return false
	}
	figures := 0
	c.Test.Each(func(v *model.Value) {
		if v.Kind == model.State {
			figures++
		}
	})
	return figures == 1
}

// unweighedDebt finds a debt in the record that is ignored while the payout is taken from its funds.
func unweighedDebt(ins *model.Instruction, record *model.Account, p model.Payout) *model.Holding {
	known := ins.Schema.Of(record)
	isDrawn := record.AnyWrite(func(w model.Write) bool { return w.Op == "-" && w.Value.Inputs&p.Amount.Inputs != 0 })
	// The record may keep a valuation of its debts, which another instruction refreshes.
	isValuation := func(v *model.Value) bool {
		bits, _ := model.Width(v.Type)
		return v.Account == record && (bits >= 64 || v.From(model.Fractional)) && !writesField(record, v.Name)
	}
	isWeighing := func(c model.Check) bool { return c.Test.Any(isValuation) && !isAboutAge(c) }
	if !isDrawn || ins.LacksChecks || slices.ContainsFunc(ins.Checks, isWeighing) {
		return nil
	}
	return first(known.Holdings, func(h model.Holding) bool {
		// Payouts that are only counted are no debt: it has to be repaid, and to be lent without being drawn.
		isLent := h.IsDebt && slices.Contains(known.Subtracted, h.Field) && !h.Account.AnyWrite(isDebit)
		return isLent && !looksAt(ins, record, h.Field)
	})
}

func isDebit(w model.Write) bool { return w.Op == "-" }
