package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// These find a payout after which everything that entitled the caller to it is as it was.

func checkClaims(pass *analysis.Pass, ins *model.Instruction) {
	// Shares that are burnt, or a call whose meaning is not known, may be what uses the claim up.
	mayUseUp := ins.AnyCPI((*model.CPI).Burns) || makesOtherCalls(ins)
	if !paysOut(ins) || isPrivileged(ins) || mayUseUp || pullsAnyPayment(ins) {
		return
	}
	for _, p := range ins.Payouts {
		if !pass.Budget.Spend(sizeOf(ins) * len(ins.Accounts) / 4) {
			return
		}
		for _, record := range ins.Accounts {
			staysOpen := record.Existing() && !record.Ever(model.Closed) && len(record.Debits) == 0
			if staysOpen && hasWritesInSight(ins, record) {
				checkUnspentRecord(pass, ins, p, record)
				checkUndrawnBalance(pass, ins, p, record)
			}
		}
	}
}

// checkUnspentRecord finds a user's record that says what they get, and is neither changed nor closed.
func checkUnspentRecord(pass *analysis.Pass, ins *model.Instruction, p model.Payout, record *model.Account) {
	if !isUntouched(record) || !isClaimOf(ins, record, p) || booksElsewhere(ins, record) {
		return
	}
	// An escrow of its own is empty the second time, unless it is meant to be released by degrees.
	if isOwnEscrow(record, p) && !p.Amount.From(model.FromClock) {
		return
	}
	hit := pass.Reportf(p.Site, "`%s` pays out on the strength of `%s` and neither changes nor closes that record, "+
		"so the payout can be taken again.", ins.Name, nameOf(record))
	declared(hit, record).Cause = p.Site
}

// isUntouched lets a copy be saved as it was decoded.
func isUntouched(record *model.Account) bool {
	isChange := func(w model.Write) bool { return w.Field != "" || w.Value.Account != record }
	return !record.AnyWrite(isChange)
}

// isClaimOf reports whether the record is one user's, and holds a figure from which the payout is worked out.
func isClaimOf(ins *model.Instruction, record *model.Account, p model.Payout) bool {
	known := ins.Schema.Of(record)
	isPayees := !known.Parent && !known.Singleton && p.To.Linked(func(l model.Link) bool {
		holder := l.Other.Account
		return l.Own.Name != "mint" && holder != nil && (holder == record || record.Names(holder))
	})
	if !isHoldersRecord(ins, record) && !isPayees || p.Amount.Any((*model.Value).IsBalance) {
		return false
	}
	return p.Amount.Any(stateOf(record))
}

// weighs reports whether a sum is compared with a field of the record, or subtracted from one.
func weighs(ins *model.Instruction, sum *model.Value, record *model.Account) bool {
	isField := func(v *model.Value) bool { return v.Account == record }
	return slices.ContainsFunc(ins.Operations, func(op model.Operation) bool { return isField(op.Left) }) ||
		tests(ins, func(v *model.Value) bool {
			return slices.ContainsFunc(v.Parts, isField) && slices.ContainsFunc(v.Parts, sum.Same)
		})
}

// booksElsewhere reports whether more happens to other state than that a shared total moves.
func booksElsewhere(ins *model.Instruction, record *model.Account) bool {
	return ins.AnyAccount(func(a *model.Account) bool {
		if a == record || a.IsToken() {
			return false
		}
		known := ins.Schema.Of(a)
		isShared := (known.Parent || known.Singleton) && !isHoldersRecord(ins, a)
		isMark := func(w model.Write) bool { return !isShared || !isSum(w) || w.Value.Kind == model.Const }
		return a.MayBeNew() || a.Ever(model.Closed) || a.AnyWrite(isMark)
	})
}

func isOwnEscrow(record *model.Account, p model.Payout) bool {
	if p.Call == nil || p.Call.From == nil {
		return false
	}
	signsAlone := p.Call.Authority == record || p.Call.Seeds.HasKey(record) || p.Call.Seeds.HasSigner()
	return signsAlone || isEscrowOf(record, p.Call.From)
}

// isEscrowOf reports whether an account holds the funds of one record, or of one signer, alone.
func isEscrowOf(record, vault *model.Account) bool {
	return vault == record || record.Names(vault) || vault.Seeds.HasKey(record) || vault.SeededBySigner()
}

// checkUndrawnBalance finds a user's record that changes, though not by what is paid out of it.
func checkUndrawnBalance(pass *analysis.Pass, ins *model.Instruction, p model.Payout, record *model.Account) {
	if !isHoldersRecord(ins, record) || isOwnEscrow(record, p) || takesProof(ins) {
		return
	}
	known, amount := ins.Schema.Of(record), p.Amount
	// A status or a time that is tested and then set says when the next payout is due, if ever.
	isMark := func(w model.Write) bool {
		return raisesFlag(w) || w.Op == "=" && w.Value.Kind != model.Key && tests(ins, fieldOf(record, w.Field))
	}
	switch {
	case len(known.Counters) == 0 || ins.CreatesState || !pass.Budget.Spend(len(record.Writes)*len(ins.Checks)):
		return
	case record.AnyWrite(isMark):
		return
	case amount.Kind == model.Argument, redeemsShares(ins, amount, known.Counters):
		isDrawn := func(a *model.Account) bool { return isHoldersRecord(ins, a) && followsInputs(a, amount.Inputs) }
		// The other checks of this rule have what is subtracted from a balance, or compared with one and left alone.
		isForOthers := weighs(ins, amount, record) && !record.Changed()
		if ins.AnyAccount(isDrawn) || isForOthers || record.AnyWrite(isLowering) {
			return
		}
	case amount.Kind != model.State || amount.Account != record || !slices.Contains(known.Counters, amount.Name):
		return
	case isUntouched(record) || record.AnyWrite(isLowering) || record.AnyWrite(booksDebt(p)):
		return
	}
	hit := pass.Reportf(p.Site, "`%s` pays out and takes nothing off `%s`, the caller's record, so the same sum can "+
		"be taken again.", ins.Name, nameOf(record))
	declared(hit, record).Cause = p.Site
}

// redeemsShares reports whether a payout is worked out from an argument by which a total falls, of a kind that
// users' records have too.
func redeemsShares(ins *model.Instruction, amount *model.Value, counters []string) bool {
	isRedeemed := func(w model.Write) bool {
		isNamed := w.Value.Kind == model.Argument && w.Value.Inputs&amount.Inputs != 0
		return w.Op == "-" && isNamed && slices.Contains(counters, w.Field)
	}
	return ins.AnyAccount(func(a *model.Account) bool { return a.AnyWrite(isRedeemed) })
}

func isLowering(w model.Write) bool { return isDebit(w) || isReset(w) }
