package rules

import (
	"cmp"
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/roles"
)

// These go by a signature that proves nothing, whatever the instruction then does.

// isAnybody reports whether a signer is asked for nothing, beyond holding their own tokens.
func isAnybody(signer *model.Account) bool {
	isKnown := isComparedBeyondTokens(signer) || signer.Appointed() || signer.Ever(model.KeysRecord)
	return signer.SurelySigns() && !isKnown && !signer.Fresh()
}

func isComparedBeyondTokens(account *model.Account) bool {
	return account.Linked(func(l model.Link) bool { return l.Other.Account == nil || !l.Other.Account.IsToken() })
}

// isOpenToAll reports whether no signer who has to be there has to be someone in particular.
func isOpenToAll(ins *model.Instruction) bool {
	isRequired := func(a *model.Account) bool { return !a.Optional }
	return ins.Exposed && !ins.HoldsRecord && !slices.ContainsFunc(ins.Appointees, isRequired)
}

// onlyPaysIn reports whether the caller gives something, and neither gets anything nor sets the terms for others.
func onlyPaysIn(ins *model.Instruction) bool {
	isTerm := func(w model.Write) bool {
		return w.Op == "=" && w.Value.Kind == model.Argument && !isPartOfPayment(ins, w.Value)
	}
	setsTerms := func(a *model.Account) bool {
		return a.Existing() && !isHoldersRecord(ins, a) && a.AnyWrite(isTerm)
	}
	return ins.TakesPayment && !ins.PaysAnyone && !ins.AnyAccount(setsTerms)
}

func isPartOfPayment(ins *model.Instruction, v *model.Value) bool {
	return ins.AnyCPI(func(c *model.CPI) bool { return c.Amount != nil && c.Amount.Inputs&v.Inputs != 0 })
}

// checkUsualSigner finds the one instruction in which a signer of some name need not be the key that a record
// stores for them.
func checkUsualSigner(pass *analysis.Pass, ins *model.Instruction, signer *model.Account) (reported bool) {
	if isMereFormality(ins, signer) {
		return false
	}
	if !ins.Acts || !isOpenToAll(ins) || !isAnybody(signer) || !pass.Budget.Spend(sizeOf(ins)*len(ins.Accounts)) {
		return false
	}
	for _, record := range ins.Accounts {
		key, habit := habitOf(ins, record, signer)
		if key == nil || record.MayBeComparedWith(signer) || initializes(ins, record) || isVisit(ins, record, signer) {
			continue
		}
		doesTheSame := func(p model.Precedent) bool { return doesTheSameAs(ins, record, p) }
		isRule := len(habit) > 1 && !onlyPaysIn(ins) || slices.ContainsFunc(habit, doesTheSame)
		if !isRule && !isCalledAfter(signer, record, key) {
			continue
		}
		hit := pass.Reportf(signer.Point.Site, "`%s` has `%s` sign but, unlike every other instruction that takes "+
			"the two, never compares it with `%s.%s`.", ins.Name, nameOf(signer), nameOf(record), key.Path)
		cite(declared(hit, record), &habit[0], "compares them").Confidence = report.MediumConfidence
		return true
	}
	return false
}

// isMereFormality reports whether every instruction takes a wallet, and this one leaves the caller nothing to decide.
func isMereFormality(ins *model.Instruction, wallet *model.Account) bool {
	return wallet.Common && !ins.PaysAnyone && !setsAnything(ins)
}

// habitOf finds the key with which all other instructions compare a signer of that name, and where they do.
func habitOf(ins *model.Instruction, record, signer *model.Account) (*model.StoredKey, []model.Precedent) {
	if !record.Existing() || record.Ever(model.Remaining) || ins.Schema.Strangers(record, signer) != 1 {
		return nil, nil
	}
	for _, key := range ins.Schema.Of(record).Keys {
		var habit []model.Precedent
		for _, p := range key.Compared {
			isNew := len(habit) == 0 || habit[len(habit)-1].Instruction != p.Instruction
			if isNew && p.Account.Name == signer.Name && p.Account.SurelySigns() {
				habit = append(habit, p)
			}
		}
		if len(habit) > 0 && !record.Demands(key.Path) {
			return key, habit
		}
	}
	return nil, nil
}

// isVisit reports whether the signer only opens an account of their own beside a record, or runs a crank.
func isVisit(ins *model.Instruction, record, signer *model.Account) bool {
	opensOwn := ins.Derives(signer) || signer.Ever(model.Recorded)
	isCrank := len(ins.Inputs) == 0 && !ins.CreatesState && (isUpkeep(ins) || waitsForTime(ins) || !ins.PaysAnyone)
	return opensOwn || isCrank || takesProof(ins) && !record.Changed() || mustBeInDefault(ins, record)
}

// doesTheSameAs reports whether another instruction moves funds the same way, and changes much the same in such
// a record.
func doesTheSameAs(ins *model.Instruction, record *model.Account, other model.Precedent) bool {
	movesAlike := ins.TakesPayment == other.Instruction.TakesPayment && ins.PaysAnyone == other.Instruction.PaysAnyone
	return movesAlike && changesMostOf(record, other.Holder) && changesMostOf(other.Holder, record)
}

// changesMostOf reports whether one account gets two thirds of the changes that another does.
func changesMostOf(account, other *model.Account) bool {
	shared := 0
	for _, change := range other.Writes {
		if account.AnyWrite(func(w model.Write) bool { return w.Field == change.Field && w.Op == change.Op }) {
			shared++
		}
	}
	return shared > 0 && 3*shared >= 2*len(other.Writes)
}

// isCalledAfter reports whether a signer's name spells out whose key it is, as pool_owner does.
func isCalledAfter(signer, record *model.Account, key *model.StoredKey) bool {
	return roles.Stem(signer.Name) == roles.Stem(record.Name)+"_"+roles.Stem(key.Path)
}

// checkNeedlessSignature finds a signer who is asked for nothing and pays for nothing, and decides what happens.
func checkNeedlessSignature(pass *analysis.Pass, ins *model.Instruction) {
	if !isOpenToAll(ins) || ins.TakesPayment || ins.CreatesState || takesProof(ins) || pullsAnyPayment(ins) {
		return
	}
	signer := first(ins.Signers, func(a *model.Account) bool { return isAnybody(a) && isIdle(ins, a) })
	if signer == nil || !pass.Budget.Spend(sizeOf(ins)) {
		return
	}
	at, effect := dictatedEffect(ins)
	if at == nil {
		return
	}
	hit := pass.Reportf((*signer).Point.Site, "`%s` has `%s` sign and compares it with nothing, so anyone can %s.",
		ins.Name, nameOf(*signer), effect)
	hit.Relate(at.Site, "it is done here").Confidence = report.LowConfidence
	if roles.Authority((*signer).Name) {
		hit.Confidence = report.MediumConfidence
	}
}

// dictatedEffect finds something that goes by the caller's arguments, or that empties a record into their account.
func dictatedEffect(ins *model.Instruction) (*model.Point, string) {
	for _, account := range ins.Accounts {
		if debit := first(account.Debits, func(d model.Debit) bool { return d.Amount.Inputs != 0 }); debit != nil {
			return &debit.Point, "say how much leaves `" + nameOf(account) + "`"
		}
		if !account.Existing() || initializes(ins, account) || mustBeInDefault(ins, account) {
			continue
		}
		// What waits for nothing, and goes by no clock, happens because the caller says so.
		isAtWill := func(w model.Write) bool {
			source := w.Value.Account
			isCopy := w.Value.Kind == model.State && source != account && source.TypeID() == account.TypeID()
			return w.Field != "" && !ins.Gated && !w.Value.From(model.FromClock) && (isCopy || ins.Passed != 0)
		}
		write := cmp.Or(first(account.Writes, isDictated), first(account.Writes, isAtWill), pickedOut(ins, account))
		if write != nil {
			return &write.Point, "decide on `" + nameOf(account) + "." + write.Path() + "`"
		}
		if payout := first(ins.CPIs, func(c *model.CPI) bool { return empties(c, account) }); payout != nil {
			return &(*payout).Point, "take what is due to `" + nameOf(account) + "`"
		}
	}
	return nil, ""
}

// isDictated reports whether the caller's arguments go into a write, or choose the variant that makes it.
func isDictated(w model.Write) bool {
	arm := w.Branch
	isPicked := arm != nil && arm.Test.Name == "is" && arm.Test.Chosen()
	return w.Field != "" && (w.Value.Inputs != 0 && !w.Value.From(model.FromClock) || isPicked)
}

// pickedOut finds what is taken from a user's record for an entry in it that the caller names, such as an order.
func pickedOut(ins *model.Instruction, record *model.Account) *model.Write {
	isNamed := record.Linked(func(l model.Link) bool { return l.Own.Holder != nil && l.Other.Kind == model.Argument })
	if !isNamed || !isHoldersRecord(ins, record) || waitsForTime(ins) {
		return nil
	}
	return first(record.Writes, isLowering)
}

// empties reports whether a call pays anyone a sum that is taken off a record of which there are many.
func empties(payout *model.CPI, record *model.Account) bool {
	isDrawn := func(w model.Write) bool { return isLowering(w) && isSpentBy(payout, record, w) }
	return paysAnyone(payout) && payout.Authority != record && !record.IsAtConstant() && record.AnyWrite(isDrawn)
}
