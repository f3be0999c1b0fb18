package rules

import (
	"cmp"
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/roles"
)

// These tell what only an authority should do from what a crank lets anybody do.

// appoints reports whether a write stores a wallet or a key of the caller's choice.
func appoints(account *model.Account, w model.Write) bool {
	switch {
	case w.Field == "" || w.Op != "=":
		return false
	case w.Value.Kind == model.Key:
		named := w.Value.Account
		return named.Bare() && (named.Signs() || !named.Ever(model.InCPI) && len(named.Reads) == 0)
	}
	return w.Value.Kind == model.Argument && (isKeyType(w.Value.Type) || isKeyField(account.Field(w.Field)))
}

func isKeyType(name string) bool { return name == "Pubkey" || name == "Address" }

func isChosenKey(v *model.Value) bool { return v.Kind == model.Argument && isKeyType(v.Type) }

func isKeyField(field *ast.FieldDecl) bool {
	if field == nil {
		return false
	}
	typ := field.Type
	if (typ.Name == "Option" || typ.Name == "COption") && len(typ.List) > 0 {
		typ = typ.List[0]
	}
	return isKeyType(typ.Name)
}

// appointment finds the write that says who governs the account. Of several, a key that has to sign
// elsewhere comes first.
func appointment(ins *model.Instruction, account *model.Account) *model.Write {
	signsElsewhere := func(w model.Write) bool {
		key := ins.Schema.Of(account).Key(w.Path())
		return key != nil && key.Authority != nil && (w.Value.Kind == model.Key || w.Value.Chosen())
	}
	return cmp.Or(
		first(account.Writes, signsElsewhere),
		first(account.Writes, func(w model.Write) bool { return appoints(account, w) && roles.Authority(w.Field) }),
		first(account.Writes, func(w model.Write) bool {
			return appoints(account, w) && !namesAnAsset(ins, account, w.Path())
		}),
	)
}

// namesAnAsset reports whether other instructions show a stored key to be that of something other than a signer.
func namesAnAsset(ins *model.Instruction, account *model.Account, fieldPath string) bool {
	key := ins.Schema.Of(account).Key(fieldPath)
	if key == nil || key.Authority != nil {
		return false
	}
	isAsset := func(p model.Precedent) bool { return !p.Account.Bare() || len(p.Account.Reads) > 0 }
	return slices.ContainsFunc(key.Compared, isAsset) || slices.ContainsFunc(key.Assigned, isAsset)
}

// setting finds a write to an account that is in use which only its authority should make.
func setting(ins *model.Instruction, account *model.Account) *model.Write {
	if account.Fresh() {
		return nil
	}
	if w := first(account.Writes, func(w model.Write) bool { return isChosen(account, w) }); w != nil {
		return w
	}
	if isOnlyOverridden(ins, account) {
		return &account.Writes[0]
	}
	return nil
}

// isChosen reports whether a write puts in a value of the caller's choice, or draws a field down by one.
func isChosen(account *model.Account, w model.Write) bool {
	switch {
	case w.Field == "":
		return false
	case w.Op == "-", w.Op == "push":
		return w.Value.Kind == model.Argument
	}
	return w.Op == "=" && w.Value.Chosen() && !w.Value.From(model.FromClock) || appoints(account, w)
}

// isOnlyOverridden reports whether fields are just reset or flipped, and nothing else happens.
// A crank waits for some state or works something out.
func isOnlyOverridden(ins *model.Instruction, account *model.Account) bool {
	isComputed := func(w model.Write) bool {
		return w.Field == "" || w.Op != "=" || w.Value.Kind != model.Const && w.Value.Name != "!"
	}
	movesFunds := len(ins.CPIs) > 0 || len(account.Debits) > 0
	if len(account.Writes) == 0 || movesFunds || account.AnyWrite(isComputed) {
		return false
	}
	return !ins.Gated
}

func setsAnything(ins *model.Instruction) bool {
	return ins.AnyAccount(func(a *model.Account) bool { return setting(ins, a) != nil })
}

// storesChoice reports whether a value of the caller's choice ends up in any account, new ones included.
func storesChoice(ins *model.Instruction) bool {
	return ins.AnyAccount(func(a *model.Account) bool {
		return a.AnyWrite(func(w model.Write) bool { return ins.IsChoice(w.Value) })
	})
}

// withdrawal finds where lamports that the caller asks for, or all of them, leave an account.
func withdrawal(account *model.Account) *model.Debit {
	return first(account.Debits, func(d model.Debit) bool { return d.All || isWithdrawal(d.Amount) })
}

// paysAnyone reports whether the program transfers or mints to an account of the caller's choice.
func paysAnyone(cpi *model.CPI) bool {
	if !cpi.PaysOut() {
		return false
	}
	// A vault that is derived from the payee's address is the payee's own.
	isOwnVault := cpi.From != nil && cpi.From.Seeds.HasKey(cpi.To) && !cpi.To.Signs()
	return !cpi.To.Fresh() && !cpi.To.IsFixedPayee() && !isOwnVault
}

// signedPayout finds where the program pays anyone a sum that they name, or what the record's holder is owed.
func signedPayout(ins *model.Instruction, record *model.Account) *model.Point {
	// Shares that are burnt for it are its price, and whose they are is for the token rule.
	// A flash loan is measured when it has come back.
	if ins.AnyCPI(func(c *model.CPI) bool { return c.Burns() || c.Name == "" && isCallback(ins, c) }) {
		return nil
	}
	key := signingKey(ins, record)
	isHoldersRecord := key != nil && key.Personal && record.Changed()
	for _, cpi := range ins.CPIs {
		if paysAnyone(cpi) && (isWithdrawal(cpi.Amount) || isHoldersRecord && cpi.Amount.Any(stateOf(record))) {
			return &cpi.Point
		}
	}
	return nil
}

// isWithdrawal tells an amount that the caller names, or a whole balance, from a fixed or computed reward.
func isWithdrawal(amount *model.Value) bool {
	if amount.Inputs != 0 || amount.Kind == model.Lamports {
		return true
	}
	return amount.Kind == model.State && (amount.Account.IsToken() || writesField(amount.Account, amount.Name))
}

// movesChosenAmount reports whether the caller says how much of the program's funds move.
func movesChosenAmount(ins *model.Instruction) bool {
	debited := ins.AnyAccount(func(a *model.Account) bool {
		return slices.ContainsFunc(a.Debits, func(d model.Debit) bool { return d.Amount.Chosen() })
	})
	return debited || ins.AnyCPI(func(c *model.CPI) bool { return c.Signed && c.Amount != nil && c.Amount.Chosen() })
}

func closesAnything(ins *model.Instruction) bool {
	return ins.AnyAccount(func(a *model.Account) bool { return a.Closing != nil })
}

// isIdle reports whether nothing is asked of an account and nothing done with it.
func isIdle(ins *model.Instruction, account *model.Account) bool {
	isHeeded := len(account.Links) > 0 || account.Ever(model.Recorded|model.KeyVetted)
	return !isHeeded && !hasPart(ins, account) && !ins.Derives(account)
}

// hasPart reports whether the account is there for more than its address.
func hasPart(ins *model.Instruction, account *model.Account) bool {
	isUsed := account.Ever(model.InCPI|model.SignsCPI) || account.Changed() || len(account.Reads) > 0
	return isUsed || isPayee(ins, account)
}

// isPayee reports whether the account is paid, or holds one of the instruction's token accounts.
func isPayee(ins *model.Instruction, account *model.Account) bool {
	return account.Ever(model.Credited) || ins.AnyAccount(func(a *model.Account) bool {
		isHeld := func(l model.Link) bool { return l.Own.Name == "owner" && l.Other.Account == account }
		return a.IsToken() && a.Linked(isHeld)
	})
}

// isUpkeep reports whether the instruction only brings state up to date with the clock or with other accounts.
func isUpkeep(ins *model.Instruction) bool {
	updates := ins.AnyAccount(func(a *model.Account) bool {
		return a.AnyWrite(func(w model.Write) bool { return w.Value.From(model.FromClock | model.FromState) })
	})
	spends := ins.AnyAccount(func(a *model.Account) bool { return len(a.Debits) > 0 || a.Closing != nil })
	return updates && !spends && len(ins.Inputs) == 0 && len(ins.CPIs) == 0 && !setsAnything(ins)
}

// isSpent reports whether the caller decides what becomes of the account, as a crank's caller does not.
func isSpent(ins *model.Instruction, account *model.Account) bool {
	paysOut := len(account.Debits) > 0 || account.Closing != nil ||
		ins.AnyCPI(func(c *model.CPI) bool { return c.Signed && (c.From == account || c.Authority == account) })
	return !account.Fresh() && (paysOut && (ins.PaysAnyone || !ins.Gated) || setting(ins, account) != nil)
}

// byName is the confidence of a finding that rests on one instruction alone: a name can raise it.
func byName(names ...string) report.Confidence {
	if slices.ContainsFunc(names, roles.Authority) {
		return report.HighConfidence
	}
	return report.MediumConfidence
}

// isPaidOut reports whether an account receives the program's funds.
func isPaidOut(ins *model.Instruction, account *model.Account) bool {
	receives := func(c *model.CPI) bool { return c.To == account && c.Amount != nil }
	if at := slices.IndexFunc(ins.CPIs, receives); at >= 0 {
		return !ins.CPIs[at].PaidByCaller()
	}
	return account.Ever(model.Credited) && !account.HoldsState()
}

// isCallersOwn reports whether it is up to the caller which account this is: they pay from it,
// or it gets all that they are entitled to take.
func isCallersOwn(ins *model.Instruction, account *model.Account) bool {
	paysFrom := func(c *model.CPI) bool { return c.From == account && c.Amount != nil && c.PaidByCaller() }
	if ins.AnyCPI(paysFrom) {
		return true
	}
	sharesPayout := ins.AnyAccount(func(a *model.Account) bool { return a != account && isPaidOut(ins, a) })
	isEntitled := ins.Authorized() || ins.TakesPayment || takesProof(ins) && isHeldBySigner(account)
	return isEntitled && isPaidOut(ins, account) && !sharesPayout
}

// waitsForTime reports whether the instruction fails until some moment has come. That state be
// up to date is no such wait.
func waitsForTime(ins *model.Instruction) bool {
	return slices.ContainsFunc(ins.Checks, func(c model.Check) bool {
		past, now := sidesOf(c)
		return past != nil && now.From(model.FromClock) && c.IsDemand()
	})
}

// mustBeInDefault reports whether the instruction weighs one figure of a record against another, or at an
// oracle's price, whatever the caller asks for, as a liquidation does.
func mustBeInDefault(ins *model.Instruction, record *model.Account) bool {
	// A holder's own withdrawal is weighed too, and nobody pays for it or takes the debt over.
	takesOver := func(a *model.Account) bool { return a != record && a.TypeID() == record.TypeID() && a.Changed() }
	isAskedFor := func(c *model.CPI) bool { return paysAnyone(c) && c.Amount.Inputs != 0 }
	if !ins.TakesPayment && !ins.AnyAccount(takesOver) && ins.AnyCPI(isAskedFor) {
		return false
	}
	isOfRecord := stateOf(record)
	return slices.ContainsFunc(ins.Checks, func(c model.Check) bool {
		if !isOrdering(c.Test) || c.Test.Inputs != 0 || !c.IsDemand() {
			return false
		}
		isPriced := c.Test.From(model.FromOracle) && c.Test.Any(isOfRecord)
		return isPriced || c.Test.Parts[0].Any(isOfRecord) && c.Test.Parts[1].Any(isOfRecord)
	})
}

func isOrdering(test *model.Value) bool {
	return test.Kind == model.Condition && (test.Name[0] == '<' || test.Name[0] == '>')
}

// handsOverControl reports whether the program signs to make an address of the caller's choice the delegate or
// the authority of one of its accounts.
func handsOverControl(ins *model.Instruction, cpi *model.CPI) bool {
	if !cpi.Signed || cpi.Target != model.TokenProgram || cpi.Name != "approve" && cpi.Name != "set_authority" {
		return false
	}
	isStranger := func(a *model.Account) bool {
		hasRole := a == cpi.From || a == cpi.To || a == cpi.Authority || a == cpi.Program.Account
		// A program that is called next checks the address through which it takes the tokens.
		isCallees := ins.AnyCPI(func(c *model.CPI) bool {
			return c.Target != model.TokenProgram && slices.Contains(c.Accounts, a)
		})
		return !hasRole && !isCallees && a.Bare() && len(a.Links) == 0 && !a.Ever(model.KeyVetted)
	}
	isPassed := func(v *model.Value) bool { return v.Kind == model.Key && isStranger(v.Account) || isChosenKey(v) }
	// Anchor passes the delegate among the accounts.
	isDelegated := cpi.Name == "approve" && len(cpi.Args) == 1 && slices.ContainsFunc(cpi.Accounts, isStranger)
	return isDelegated || slices.ContainsFunc(cpi.Args, isPassed)
}

// withoutPrecedent lowers the confidence of a finding about a test that no instruction makes. The more
// instructions do without it, the likelier that is meant.
func withoutPrecedent(ins *model.Instruction, confidence report.Confidence) report.Confidence {
	const manyHandlers = 10
	switch {
	case ins.Schema.Handlers < manyHandlers:
		return confidence
	case confidence == report.HighConfidence:
		return report.MediumConfidence
	}
	return report.LowConfidence
}

// tests reports whether some condition of the instruction looks at such a value.
func tests(ins *model.Instruction, isIt func(*model.Value) bool) bool {
	return slices.ContainsFunc(ins.Checks, func(c model.Check) bool { return c.Test.Any(isIt) })
}

// isPrivileged reports whether a signer has to be an authority, rather than a user with a record of their own.
func isPrivileged(ins *model.Instruction) bool { return ins.AlwaysRestricted && !isUsers(ins) }

// isAllInSight reports whether every test that the instruction makes is on record.
func isAllInSight(ins *model.Instruction) bool {
	return ins.Exposed && len(ins.Unseen) == 0 && !ins.LacksChecks
}

// makesOtherCalls reports whether the instruction calls a program for anything but to move, mint or burn an amount.
func makesOtherCalls(ins *model.Instruction) bool { return len(ins.CPIs) > ins.Payments }

func isTime(v *model.Value) bool { return v.From(model.FromClock) }

// isDifference reports whether a value is Parts[0] - Parts[1].
func isDifference(v *model.Value) bool { return v.Name == "-" && len(v.Parts) == 2 }
