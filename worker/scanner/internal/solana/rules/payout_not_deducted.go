package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var payoutNotDeducted = &rule{
	ID: "payout-not-deducted", Type: "logic", CWE: 837,
	Severity: report.High, Confidence: report.MediumConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, program *model.Program) {
		checks.LeftoverClaim(pass, program.Facts)
		perInstruction(checkPayouts)(pass, program)
	},
}

func checkPayouts(pass *analysis.Pass, ins *model.Instruction) {
	if !ins.Exposed || ins.TakesPayment || len(ins.Unseen) > 0 {
		return
	}
	for _, cpi := range ins.CPIs {
		if cpi.PaysOut() && pass.Budget.Spend(len(ins.Operations)+len(ins.Checks)) {
			checkDeduction(pass, ins, cpi)
			checkAllowance(pass, ins, cpi)
			checkClaimFlag(pass, ins, cpi)
		}
	}
}

// checkDeduction finds a sum of the caller's choice whose subtraction from their balance has no effect, or no limit.
func checkDeduction(pass *analysis.Pass, ins *model.Instruction, payout *model.CPI) {
	for _, op := range ins.Operations {
		balance := op.Left
		if balance.Kind != model.State || !op.Right.Same(payout.Amount) || !isHoldersBalance(ins, balance) {
			continue
		}
		var flaw string
		switch {
		case op.Op == "checked_sub" && !balance.Account.Changed():
			flaw = "never stores the difference, so the same amount can be taken again"
		case op.Op == "saturating_sub" && op.Right.Inputs&ins.Bounded == 0:
			flaw = "stops at zero without failing, so a caller can take more than they have"
		default:
			continue
		}
		hit := pass.Reportf(op.Site, "`%s` pays out `%s` and subtracts it from `%s.%s`, but %s.",
			ins.Name, op.Right.Input.Name, nameOf(balance.Account), balance.Path(), flaw)
		hit.Relate(payout.Site, "it is paid here").Cause = inFunction{op.File, op.Function}
	}
}

// checkAllowance finds a sum that is paid because the caller's balance covers it, and leaves their record as it was.
func checkAllowance(pass *analysis.Pass, ins *model.Instruction, payout *model.CPI) {
	for _, check := range ins.Checks {
		if !isOrdering(check.Test) || !check.IsDemand() {
			continue
		}
		for side, balance := range check.Test.Parts {
			isCovered := balance.Kind == model.State && check.Test.Parts[1-side].Same(payout.Amount)
			if !isCovered || !isHoldersBalance(ins, balance) || balance.Account.Changed() || ins.CreatesState {
				continue
			}
			hit := pass.Reportf(check.Site, "`%s` pays out a sum that `%s.%s` covers and changes nothing in that "+
				"record, so the same sum can be taken again.", ins.Name, nameOf(balance.Account), balance.Path())
			hit.Relate(payout.Site, "it is paid here").Cause = inFunction{check.File, check.Function}
		}
	}
}

func isHoldersBalance(ins *model.Instruction, field *model.Value) bool {
	return isHoldersRecord(ins, field.Account) && slices.Contains(ins.Schema.Of(field.Account).Counters, field.Name)
}

func isHoldersRecord(ins *model.Instruction, record *model.Account) bool {
	key := signingKey(ins, record)
	return record.HoldsState() && (key != nil && key.Personal || record.SeededBySigner())
}

// checkClaimFlag finds a payout that waits on a flag being off which nothing ever turns on.
func checkClaimFlag(pass *analysis.Pass, ins *model.Instruction, payout *model.CPI) {
	for _, check := range ins.Checks {
		flag := check.Test
		if flag.Kind != model.State || flag.Type != "bool" || check.Truth || !check.IsDemand() {
			continue
		}
		record := flag.Account
		varied := ins.Schema.Of(record).Varied
		maySet := record.Changed() || slices.Contains(varied, flag.Name) || len(varied) == model.MaxRecords
		if !maySet && !ins.CreatesState && isHoldersRecord(ins, record) {
			hit := pass.Reportf(check.Site, "`%s` pays out unless `%s.%s` is set, and no instruction sets it, so the "+
				"payout can be taken again.", ins.Name, nameOf(record), flag.Path())
			hit.Relate(payout.Site, "it is paid here")
		}
	}
}
