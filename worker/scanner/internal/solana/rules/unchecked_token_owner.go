package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var uncheckedTokenOwner = &rule{
	ID: "unchecked-token-owner", Type: "account-validation", CWE: 345,
	Severity: report.High, Confidence: report.MediumConfidence, FundRisk: true,
	Check: perInstruction(func(pass *analysis.Pass, ins *model.Instruction) {
		if ins.Handler {
			checkTransferEnds(pass, ins)
			checkPayees(pass, ins)
		}
		for _, holder := range ins.Accounts {
			checkStoredVaults(pass, ins, holder)
		}
	}),
}

func checkTransferEnds(pass *analysis.Pass, ins *model.Instruction) {
	for _, cpi := range ins.CPIs {
		switch {
		case cpi.Amount == nil || cpi.Target != model.TokenProgram && cpi.Target != model.SystemProgram:
		case cpi.PaidByCaller():
			checkPaymentTarget(pass, ins, cpi)
			checkOtherDirection(pass, ins, cpi)
		default:
			checkSignedSource(pass, ins, cpi)
			checkOwnVaultAsSource(pass, ins, cpi)
			checkSignedTarget(pass, ins, cpi)
		}
	}
}

func hasKnownHolder(account *model.Account, at model.Point) bool {
	isTied := account.Fixed(at) || account.Ever(model.ContentsVetted) || account.Compares("owner")
	return isTied || account.MayBeNew()
}

// isAnybodys reports whether nothing at all is asked about whose account it is.
func isAnybodys(ins *model.Instruction, account *model.Account, at model.Point) bool {
	if account == nil || hasKnownHolder(account, at) || account.Ever(model.Recorded) || ins.Derives(account) {
		return false
	}
	isCompared := account.Linked(func(l model.Link) bool { return l.Own.Kind != model.State && l.Binds() })
	return !isCompared && !account.HoldsState() && !account.Signs() && !isAlwaysHandedOver(ins, account, at)
}

// isAlwaysHandedOver leaves out a call that creates the account only if it is missing.
func isAlwaysHandedOver(ins *model.Instruction, account *model.Account, use model.Point) bool {
	return ins.AnyCPI(func(c *model.CPI) bool {
		isSkipped := c.Name == model.CreatesAssociated && c.Branch.IsOptional() && !use.Branch.Within(c.Branch)
		return mayCheck(c, account) && !isSkipped
	})
}

// checkPaymentTarget finds a payment that earns the caller something, though it may go to an account of their own.
func checkPaymentTarget(pass *analysis.Pass, ins *model.Instruction, cpi *model.CPI) {
	isAdmins := isPrivileged(ins) && !ins.HoldsRecord
	if !cpi.Moves() || cpi.From == nil || !isAnybodys(ins, cpi.To, cpi.Point) || isAdmins {
		return
	}
	// With neither mint nor holder known, the mint rule has the finding.
	mintIsKnown := cpi.Mint != nil || hasKnownMint(cpi.To, cpi.Point) || hasKnownMint(cpi.From, cpi.Point)
	isAssetKnown := mintIsKnown || cpi.Target == model.SystemProgram
	books := creditedFor(ins, cpi.Amount)
	var gain string
	switch {
	case books != nil && isAssetKnown:
		gain = "credits `" + nameOf(books) + "`"
	case books == nil && ins.AnyCPI(mayPayCaller) && isOnlyPayment(ins, cpi):
		gain = "pays out"
	case books == nil && mintIsKnown && isOnlyPayment(ins, cpi) && bookedFor(ins, cpi.Amount) != nil:
		gain = "changes `" + nameOf(bookedFor(ins, cpi.Amount)) + "`"
	case isAssetKnown && fillsVault(ins, cpi):
		gain = "pays out"
	case isChargedFee(ins, cpi):
		gain = "takes its fee as settled"
	default:
		checkUsualPayee(pass, ins, cpi)
		return
	}
	hit := pass.Reportf(cpi.Site, "`%s` %s for what is paid into `%s`, whose address and owner are not checked, "+
		"so a caller can pay themselves.", ins.Name, gain, nameOf(cpi.To))
	declared(hit, cpi.To).Cause = cpi.To
}

// checkOtherDirection finds a trade that pays into a stored vault one way, and into any account the other way.
func checkOtherDirection(pass *analysis.Pass, ins *model.Instruction, payment *model.CPI) {
	if !payment.Moves() || payment.To == nil || !payment.To.Stored() || isPrivileged(ins) {
		return
	}
	for _, vault := range payment.To.Alternates {
		if vault.IsToken() && !vault.Optional && isAnybodys(ins, vault, payment.Point) && ins.AnyCPI(mayPayCaller) {
			hit := pass.Reportf(vault.Point.Site, "`%s` may take the payment into `%s` in place of `%s`, and checks "+
				"neither its address nor its owner, so a caller can pay themselves.",
				ins.Name, nameOf(vault), nameOf(payment.To))
			hit.Relate(payment.Site, "it is paid here").Cause = vault
		}
	}
}

// fillsVault reports whether the caller is paid for a payment into an account that the program also pays from,
// though not on this path, where signing for it would prove it the program's.
func fillsVault(ins *model.Instruction, payment *model.CPI) bool {
	_, isVault := ins.Schema.Spending(payment.To.Name)
	isOnPath := func(c *model.CPI) bool { return c.PaysOut() && !c.Branch.Excludes(payment.Branch) }
	isProved := ins.AnyCPI(func(c *model.CPI) bool { return isOnPath(c) && c.From == payment.To })
	return isVault && !isProved && ins.AnyCPI(isOnPath)
}

// isChargedFee reports whether the program makes every caller pay a sum that it sets, beside their real business.
func isChargedFee(ins *model.Instruction, payment *model.CPI) bool {
	isStored := func(v *model.Value) bool { return v.Kind == model.State && v.Account.HoldsState() }
	paysProgram := ins.AnyCPI(func(c *model.CPI) bool {
		return c != payment && c.Amount != nil && c.To != nil && (c.PaysOut() || c.To.IsFixedPayee())
	})
	isCertain := !mayBeReferral(ins, payment.Point, payment.To)
	isSetByProgram := payment.Amount.Inputs == 0 && (payment.Amount.Kind == model.Const || payment.Amount.Any(isStored))
	if isSetByProgram && isOnlyPayment(ins, payment) && ins.CreatesState {
		return isCertain
	}
	return paysProgram && isCertain && payment.Amount.Any(isStored)
}

func mayPayCaller(cpi *model.CPI) bool { return cpi.PaysOut() && !cpi.To.IsFixedPayee() }

// isUsers reports whether the appointed signers are only the holders of accounts that anybody can open.
func isUsers(ins *model.Instruction) bool {
	return !slices.ContainsFunc(ins.Appointees, func(signer *model.Account) bool {
		// One that can be left out is asked for only where some record opts in.
		return !signer.Optional && !signer.Linked(func(l model.Link) bool { return isPersonal(ins, l.Other) })
	})
}

// isOnlyPayment tells the price from a tip for a referrer, whom the caller may choose.
func isOnlyPayment(ins *model.Instruction, payment *model.CPI) bool {
	return !ins.AnyCPI(func(c *model.CPI) bool {
		return c.Amount != nil && c.PaidByCaller() && c.To != payment.To
	})
}

// checkSignedTarget finds a share of a payout that is due to somebody other than the caller, and goes
// where the caller says.
func checkSignedTarget(pass *analysis.Pass, ins *model.Instruction, cpi *model.CPI) {
	if !isAnybodys(ins, cpi.To, cpi.Point) {
		return
	}
	if !isCallersOwn(ins, cpi.To) && !isPrivileged(ins) && !pullsAnyPayment(ins) {
		checkUsualPayee(pass, ins, cpi)
	}
}

// checkUsualPayee reports an unchecked payee that another instruction ties to state.
func checkUsualPayee(pass *analysis.Pass, ins *model.Instruction, cpi *model.CPI) {
	precedent, known := ins.Schema.Paying(ins, cpi)
	if !known || precedent.Instruction == ins || !hasSameSource(ins, precedent.Account) {
		return
	}
	// A holder may send their own funds anywhere, though a crank or an admin may not.
	bindsHolders := precedent.Instruction.Authorized() && isUsers(precedent.Instruction)
	if ins.Authorized() && cpi.PaysOut() && !bindsHolders {
		return
	}
	hit := pass.Reportf(cpi.Site, "`%s` pays `%s` without checking whose account that is, as `%s` does, so a caller "+
		"can have it paid to themselves.", ins.Name, nameOf(cpi.To), precedent.Instruction.Name)
	hit.Relate(precedent.Site, "here it is checked").Cause = cpi.To
	declared(hit, cpi.To)
}

// hasSameSource reports whether the instruction could tie a payee down as another ties that one:
// by a constant, or by state or seeds of a kind that it has too.
func hasSameSource(ins *model.Instruction, payee *model.Account) bool {
	isLacking := func(v *model.Value) bool {
		source := v.Account
		return source != nil && !ins.AnyAccount(func(a *model.Account) bool {
			return a.Declared == source.Declared && isLike(a, source)
		})
	}
	return payee.Linked(func(l model.Link) bool {
		switch {
		case l.Other.Kind == model.Address:
			return !l.Other.Any(isLacking)
		case l.Own.Name == "mint" || l.Other.Account == nil:
			return l.Other.Kind == model.Const
		}
		return !isLacking(l.Other)
	})
}

func isLike(a, b *model.Account) bool {
	return a.TypeID() == b.TypeID() && (a.Type != "" || a.Name == b.Name)
}

// creditedFor finds the account in which an amount is added up, or which is opened with it.
func creditedFor(ins *model.Instruction, amount *model.Value) *model.Account {
	for _, account := range ins.Accounts {
		addsIt := func(w model.Write) bool {
			isOpening := account.Fresh() && w.Value.Kind == model.Argument && w.Value.Inputs&amount.Inputs != 0
			return isOpening || w.Op == "+" && (w.Value == amount || w.Value.Same(amount))
		}
		if account.AnyWrite(addsIt) {
			return account
		}
	}
	return nil
}

// bookedFor finds the record in which a balance moves with an amount of the caller's choice, as a debt does.
func bookedFor(ins *model.Instruction, amount *model.Value) *model.Account {
	for _, account := range ins.Accounts {
		followsIt := func(w model.Write) bool {
			return isSum(w) && w.Value.Inputs&amount.Inputs != 0
		}
		if account.HoldsState() && account.AnyWrite(followsIt) {
			return account
		}
	}
	return nil
}

// isHandedOver reports whether a call in this instruction may check the account, or make the program its owner.
func isHandedOver(ins *model.Instruction, account *model.Account) bool {
	return ins.AnyCPI(func(c *model.CPI) bool { return mayCheck(c, account) })
}

func mayCheck(call *model.CPI, account *model.Account) bool {
	return call.Amount == nil && call.Name != "sync_native" && slices.Contains(call.Accounts, account)
}
