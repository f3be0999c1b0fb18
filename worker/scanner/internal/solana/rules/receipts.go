package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// checkReusableReceipt finds a record that is all that keeps something from being done twice, and may exist already.
func checkReusableReceipt(pass *analysis.Pass, ins *model.Instruction, receipt *model.Account) {
	if !receipt.InitIfNeeded || !receipt.HoldsState() || receipt.Seeds == nil || !isAllInSight(ins) {
		return
	}
	isRead := receipt.Ever(model.Consulted|model.FreshnessChecked) || receipt.AnyWrite(isSum)
	if isRead || !hasWritesInSight(ins, receipt) || !pass.Budget.Spend(sizeOf(ins)) {
		return
	}
	effect := repeatedEffect(ins, receipt)
	if effect != "" {
		hit := pass.Reportf(receipt.Point.Site, "`%s` accepts a `%s` that exists already and never reads it, so %s.",
			ins.Name, nameOf(receipt), effect)
		hit.Confidence, hit.Cause = report.MediumConfidence, receipt
	}
}

// repeatedEffect says what a second call with the same receipt does wrong, or returns "".
func repeatedEffect(ins *model.Instruction, receipt *model.Account) string {
	if ins.TakesPayment {
		if receipt.AnyWrite(func(w model.Write) bool { return w.Value.Inputs != 0 && isPaidIn(ins, w.Value) }) {
			return "a second payment wipes out the record of the first"
		}
		return ""
	}
	isUsedUp := func(a *model.Account) bool {
		isDrawn := isHoldersRecord(ins, a) && a.AnyWrite(isLowering)
		return a != receipt && a.HoldsState() && (a.Fresh() || a.Ever(model.Closed|model.Latched) || isDrawn)
	}
	isCounted := func(a *model.Account) bool {
		// What accrues with time is worked out from the account's own figures.
		isOwn := func(v *model.Value) bool { return v.Account == a }
		return a.AnyWrite(func(w model.Write) bool { return w.Op == "+" && !w.Value.Any(isOwn) })
	}
	isNumbered := slices.ContainsFunc(receipt.Seeds, (*model.Value).Chosen)
	switch {
	// Another program may be what keeps a message from being used again.
	case ins.AnyAccount(isUsedUp), makesOtherCalls(ins):
	case paysOut(ins) && (takesProof(ins) || isNumbered):
		return "one message or proof pays any number of times"
	case (!isPrivileged(ins) || receipt.SeededBySigner()) && ins.AnyAccount(isCounted):
		return "one caller is counted any number of times"
	}
	return ""
}
