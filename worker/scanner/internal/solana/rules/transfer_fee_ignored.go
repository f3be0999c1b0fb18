package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var transferFeeIgnored = &rule{
	ID: "transfer-fee-ignored", Type: "token-handling", CWE: 682,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: checkTransferFees,
}

func checkTransferFees(pass *analysis.Pass, program *model.Program) {
	example := first(program.Instructions, func(ins *model.Instruction) bool {
		return ins.Handler && ins.ReadsTransferFee && ins.AnyCPI(isDeposit)
	})
	switch {
	case example != nil:
		perInstruction(func(pass *analysis.Pass, ins *model.Instruction) {
			checkLikeSibling(pass, ins, *example)
			checkGrossMinimum(pass, ins)
		})(pass, program)
	// A project that looks at extensions and never works a fee out refuses such mints.
	case !program.KnowsExtensions:
		perInstruction(checkGrossDeposits)(pass, program)
	}
}

// isDeposit reports whether the caller pays in a token that may have a transfer fee.
func isDeposit(cpi *model.CPI) bool { return mayBearFee(cpi) && cpi.PaidByCaller() }

func mayBearFee(cpi *model.CPI) bool {
	if cpi.Name != "transfer_checked" || cpi.Amount == nil || cpi.Mint == nil {
		return false
	}
	isOwnOrFixed := cpi.Mint.Seeds != nil || cpi.Mint.IsAtConstant() || cpi.Mint.Fresh()
	return !isOwnOrFixed && (mayBeToken2022(cpi.Program) || cpi.ByToken2022)
}

// checkLikeSibling finds a deposit that is taken at face value in a program that elsewhere allows for the fee.
func checkLikeSibling(pass *analysis.Pass, ins, sibling *model.Instruction) {
	isMeasured := ins.AnyAccount(func(a *model.Account) bool { return a.IsToken() && a.Ever(model.Reloaded) })
	if !ins.Handler || ins.ReadsTransferFee || isMeasured || len(ins.Unseen) > 0 {
		return
	}
	for _, cpi := range ins.CPIs {
		if !isDeposit(cpi) || cpi.To == nil || !cpi.To.Stored() {
			continue
		}
		books := first(ins.Accounts, func(a *model.Account) bool {
			return a.AnyWrite(func(w model.Write) bool { return w.Value.Inputs&cpi.Amount.Inputs != 0 })
		})
		if books != nil {
			hit := pass.Reportf(cpi.Site, "`%s` books a deposit in `%s` without allowing for the token's transfer "+
				"fee, "+
				"as `%s` does, so the vault receives less than it owes.", ins.Name, nameOf(*books), sibling.Name)
			hit.Relate(cpi.To.Point.Site, "the vault is declared here")
			return
		}
	}
}

// checkGrossMinimum finds a caller's minimum that is held against what leaves the vault, in a program that knows
// that less may arrive.
func checkGrossMinimum(pass *analysis.Pass, ins *model.Instruction) {
	for _, payout := range ins.CPIs {
		if !mayBearFee(payout) || !payout.PaysOut() || payout.From == nil || !pass.Budget.Spend(2*sizeOf(ins)) {
			continue
		}
		isVaultBalance := func(v *model.Value) bool { return v.IsBalance() && v.Account == payout.From }
		isGross := func(v *model.Value) bool {
			isOutflow := isDifference(v) && isVaultBalance(v.Parts[0]) && isVaultBalance(v.Parts[1])
			return isOutflow || v.Name == payout.Amount.Name && isOneNumber(v, payout.Amount)
		}
		isNet := func(v *model.Value) bool { return isDifference(v) && isGross(v.Parts[0]) }
		limit := first(ins.Checks, func(c model.Check) bool {
			least, got := sidesOf(c)
			isMinimum := least != nil && least.Kind == model.Argument && c.Binds()
			return isMinimum && mayBe(got, isGross) && !mayBe(got, isNet)
		})
		if limit != nil && !isHeldElsewhere(ins, *limit) {
			hit := pass.Reportf(limit.Site, "`%s` holds the caller's minimum against what leaves `%s`, so a mint "+
				"with a transfer fee delivers less than they asked for.", ins.Name, nameOf(payout.From))
			hit.Relate(payout.Site, "it is paid here").FundRisk = false
		}
	}
}

// isHeldElsewhere reports whether the same minimum is compared with another figure too.
func isHeldElsewhere(ins *model.Instruction, limit model.Check) bool {
	least, got := sidesOf(limit)
	return slices.ContainsFunc(ins.Checks, func(c model.Check) bool {
		other, figure := sidesOf(c)
		isSecond := other != nil && other.Input == least.Input && figure != got
		return isSecond && c.Binds() && !c.Branch.Excludes(limit.Branch)
	})
}

func checkGrossDeposits(pass *analysis.Pass, ins *model.Instruction) {
	for _, cpi := range ins.CPIs {
		if !isDeposit(cpi) {
			continue
		}
		books := creditedFor(ins, cpi.Amount)
		if books == nil {
			continue
		}
		hit := pass.Reportf(cpi.Site, "`%s` credits `%s` with the amount sent, but a Token-2022 mint with a transfer "+
			"fee delivers less.", ins.Name, nameOf(books))
		if !isAnyonesMint(ins, cpi.Mint) {
			// Whoever lists the mints can keep such a one out.
			hit.Confidence = report.LowConfidence
		}
	}
}

func mayBeToken2022(program *model.Value) bool {
	return program.Account != nil && (program.Account.Type == "TokenInterface" || program.Account.Type == "Token2022")
}

// isAnyonesMint reports whether the mint is unchecked, or stored in an account that anybody can create.
func isAnyonesMint(ins *model.Instruction, mint *model.Account) bool {
	isOpen := func(p model.Precedent) bool { return !p.Instruction.Restricted() }
	return len(mint.Links) == 0 && !ins.Derives(mint) || mint.Linked(func(l model.Link) bool {
		if l.Other.Kind != model.State {
			return false
		}
		known := ins.Schema.Of(l.Other.Account)
		return !known.Singleton && slices.ContainsFunc(known.Created, isOpen)
	})
}
