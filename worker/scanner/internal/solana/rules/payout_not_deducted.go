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
		checks.Vesting(pass, program.Facts)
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
			checkUntestedFlag(pass, ins, cpi)
			checkOtherHalf(pass, ins, cpi)
		}
		if cpi.Signed && cpi.Target == model.AnyProgram && cpi.Amount == nil {
			checkUntestedFlag(pass, ins, cpi)
		}
	}
	checkClaims(pass, ins)
}

// checkDeduction finds a sum of the caller's choice whose subtraction from their balance has no effect, or no limit.
func checkDeduction(pass *analysis.Pass, ins *model.Instruction, payout *model.CPI) {
	for _, op := range ins.Operations {
		balance := op.Left
		if balance.Kind != model.State || op.Right.Inputs&payout.Amount.Inputs == 0 || !isHoldersBalance(ins, balance) {
			continue
		}
		// An escrow of the caller's own has no more in it than is theirs.
		isEscrowed := payout.From != nil && isEscrowOf(balance.Account, payout.From)
		var flaw string
		switch {
		case op.Op == "checked_sub" && !balance.Account.Changed():
			flaw = "never stores the difference, so the same amount can be taken again"
		case op.Op == "saturating_sub" && !isEscrowed && !isCovered(pass, ins, op):
			flaw = "stops at zero without failing, so a caller can take more than they have"
		default:
			continue
		}
		hit := pass.Reportf(op.Site, "`%s` pays out `%s` and subtracts it from `%s.%s`, but %s.",
			ins.Name, ins.Input(op.Right.Inputs).Name, nameOf(balance.Account), balance.Path(), flaw)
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
			covers := balance.Kind == model.State && check.Test.Parts[1-side].Same(payout.Amount)
			if !covers || !isHoldersBalance(ins, balance) || balance.Account.Changed() || ins.CreatesState {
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
	return record.HoldsState() && (key != nil && key.Personal || record.SeededBySigner() || isHeldByToken(ins, record))
}

// isHeldByToken reports whether a signer shows the one token of a mint that the record stores.
func isHeldByToken(ins *model.Instruction, record *model.Account) bool {
	isOne := func(l model.Link) bool { return l.Own.Name == "amount" && l.Other.Name == "1" }
	return ins.HoldsRecord && record.Linked(func(l model.Link) bool {
		token := l.Other.Account
		return l.Other.Name == "mint" && token != nil && token.IsToken() && isHeldBySigner(token) && token.Linked(isOne)
	})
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

// checkUntestedFlag finds a signed call that is marked as made, by an instruction that never looks at the mark.
func checkUntestedFlag(pass *analysis.Pass, ins *model.Instruction, payout *model.CPI) {
	isUsedUp := func(a *model.Account) bool { return a.HoldsState() && (a.Fresh() || a.Closing != nil) }
	paysWhatIsLeft := payout.Amount != nil && payout.Amount.Any((*model.Value).IsBalance)
	if ins.AnyAccount(isUsedUp) || ins.LacksChecks || paysWhatIsLeft {
		return
	}
	for _, record := range ins.Accounts {
		mark := first(record.Writes, func(w model.Write) bool { return raisesFlag(w) || raisesByte(record, w) })
		if mark == nil || !record.HoldsState() || isPrivileged(ins) || record.Ever(model.ContentsVetted) {
			continue
		}
		if !pass.Budget.Spend(sizeOf(ins)) {
			return
		}
		isItsState := func(v *model.Value) bool {
			// A figure or flag that stays as it is cannot tell the second call from the first.
			bits, _ := model.Width(v.Type)
			isFixed := (bits > 0 || v.Type == "bool") && !writesField(record, v.Name) || isKeyType(v.Type) || v.IsBump()
			return v.Kind == model.State && v.Account == record && v.Name != "" && !isFixed
		}
		isTested := slices.ContainsFunc(ins.Checks, func(c model.Check) bool {
			return !c.Test.Any(isAnyKey) && c.Test.Any(isItsState)
		})
		isDrawnDown := ins.AnyAccount(func(a *model.Account) bool {
			return a.AnyWrite(func(w model.Write) bool { return w.Op == "-" && a == record || isSpentBy(payout, a, w) })
		})
		if !isTested && !isDrawnDown {
			hit := pass.Reportf(mark.Site, "`%s` sets `%s.%s` as it signs a call and never tests it, so the same "+
				"call can be made again.", ins.Name, nameOf(record), mark.Field)
			hit.Relate(payout.Site, "the call is made here").Cause = inFunction{mark.File, mark.Function}
		}
	}
}

// raisesByte knows the flag of an account that is read in place, where a `bool` is not allowed.
func raisesByte(record *model.Account, w model.Write) bool {
	field := record.Field(w.Field)
	isOne := w.Op == "=" && w.Value.Kind == model.Const && w.Value.Name == "1"
	return isOne && field != nil && field.Type.Name == "u8" && !w.Branch.IsOptional()
}

// isSpentBy reports whether a write changes a field from which the payout is worked out.
func isSpentBy(payout *model.CPI, account *model.Account, w model.Write) bool {
	return payout.Amount != nil && payout.Amount.Any(fieldOf(account, w.Field))
}

// checkOtherHalf finds two stored sums that are paid out together, of which only one is lowered.
func checkOtherHalf(pass *analysis.Pass, ins *model.Instruction, payout *model.CPI) {
	owed := owedIn(payout)
	if owed.Kind != model.State || !owed.Account.HoldsState() || len(owed.Account.Writes) == model.MaxRecords {
		return
	}
	record := owed.Account
	isChanged := record.AnyWrite(func(w model.Write) bool { return w.Field == owed.Name || w.Field == "" })
	if isChanged || record.Closing != nil || !slices.Contains(ins.Schema.Of(record).Counters, owed.Name) {
		return
	}
	reset := first(record.Writes, func(w model.Write) bool {
		return isLowering(w) && ins.AnyCPI(func(c *model.CPI) bool {
			return c.PaysOut() && owedIn(c).Kind == model.State && isSpentBy(c, record, w)
		})
	})
	if reset != nil && !record.AnyWrite(raisesFlag) {
		hit := pass.Reportf(payout.Site, "`%s` pays out `%s.%s` and lowers only `%s`, so that sum can be taken again.",
			ins.Name, nameOf(record), owed.Path(), reset.Field)
		hit.Relate(reset.Site, "the other is lowered here")
	}
}

// owedIn returns the amount of a payout, or the stored sum to which the caller's request is cut down.
func owedIn(payout *model.CPI) *model.Value {
	amount := payout.Amount
	if amount.Name != "min" || !slices.ContainsFunc(amount.Parts, (*model.Value).Chosen) {
		return amount
	}
	if owed := first(amount.Parts, func(v *model.Value) bool { return v.Kind == model.State }); owed != nil {
		return *owed
	}
	return amount
}
