package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// These find a payout that is due to somebody in particular, and goes to whichever account the caller names.

func checkPayees(pass *analysis.Pass, ins *model.Instruction) {
	if !ins.PaysAnyone {
		return
	}
	for _, p := range ins.Payouts {
		checkRelayedPayout(pass, ins, p)
		if !isAnybodys(ins, p.To, p.Point) || !pass.Budget.Spend(sizeOf(ins)*len(ins.Accounts)/4) {
			continue
		}
		if hit := reportPayee(pass, ins, p); hit != nil {
			declared(hit, p.To).Cause = p.To
		}
	}
}

// reportPayee returns nil where nothing says that the payout is due to somebody other than the caller.
func reportPayee(pass *analysis.Pass, ins *model.Instruction, p model.Payout) *analysis.Hit {
	if receiver := droppedAddress(ins); receiver != nil && len(ins.Payouts) == 1 {
		return pass.Reportf(p.Site, "`%s` is given the address `%s` and never compares `%s` with it, so the payout "+
			"goes to whichever account is passed.", ins.Name, receiver.Name, nameOf(p.To))
	}
	if record, key := absentHolder(ins, p); key != nil {
		hit := pass.Reportf(p.Site, "`%s` pays what is due to `%s` into `%s`, which can be anybody's, although "+
			"its `%s` need not sign.", ins.Name, nameOf(record), nameOf(p.To), key.Path)
		hit.Severity = report.Medium
		return hit
	}
	if isPrivileged(ins) {
		return nil
	}
	if isWithheldFee(ins, p) {
		hit := pass.Reportf(p.Site, "`%s` withholds a fee and pays it into `%s`, whose address and owner are not "+
			"checked, so a caller can take it back.", ins.Name, nameOf(p.To))
		hit.Severity = report.Medium
		return hit
	}
	if claimant := absentClaimant(ins); claimant != nil && len(ins.Payouts) == 1 {
		return pass.Reportf(p.Site, "`%s` pays the claim of `%s`, which need not sign, into `%s`, which can be "+
			"anybody's, so whoever sees the proof can take it.", ins.Name, nameOf(claimant), nameOf(p.To))
	}
	if displaced := displacedBy(ins, p.Amount); displaced != nil {
		return pass.Reportf(p.Site, "`%s` pays `%s.%s` back into `%s` without comparing that with `%[2]s.%[5]s`, "+
			"so a caller can take the refund.",
			ins.Name, nameOf(p.Amount.Account), p.Amount.Name, nameOf(p.To), displaced.Path())
	}
	if record, key := absentParty(ins, p); key != nil {
		hit := pass.Reportf(p.Site, "`%s` pays out for `%s` into `%s` and never looks at `%[2]s.%[4]s`, so a caller "+
			"can take what is due to that party.", ins.Name, nameOf(record), nameOf(p.To), key.Path)
		hit.Confidence = withoutPrecedent(ins, report.MediumConfidence)
		return hit
	}
	return nil
}

// absentHolder finds a user's record that an authority may settle in their place, and that a payout is taken off.
func absentHolder(ins *model.Instruction, p model.Payout) (*model.Account, *model.StoredKey) {
	// Whoever pays tokens in, as a liquidator does, has bought what they get.
	buys := func(c *model.CPI) bool { return c.Target == model.TokenProgram && c.Moves() && c.PaidByCaller() }
	if p.Call == nil || !p.Call.Moves() || p.To.Optional || ins.AnyCPI(buys) || !isAllInSight(ins) {
		return nil, nil
	}
	for _, record := range ins.Accounts {
		key := signingKey(ins, record)
		if key == nil || !key.Personal || !record.Existing() || record.SeededBySigner() {
			continue
		}
		// A pool's fees are its authority's to send anywhere.
		isPool := ins.Schema.Of(record).Parent && record.Names(p.Call.From)
		isRole := func(l model.Link) bool {
			return l.Appoints() && l.Other.Account != record && !isPersonal(ins, l.Other)
		}
		hasSettler := slices.ContainsFunc(ins.Appointees, func(a *model.Account) bool { return a.Linked(isRole) })
		isDrawn := record.AnyWrite(func(w model.Write) bool { return isSpentBy(p.Call, record, w) })
		isSettled := isDrawn && hasSettler && !mustBeInDefault(ins, record)
		if (isSettled || isLeftOver(ins, p, record)) && !isPool && !alwaysSigns(record) {
			return record, key
		}
	}
	return nil, nil
}

// isLeftOver reports whether a payout is what remains of a closed record once the caller has had their cut.
func isLeftOver(ins *model.Instruction, p model.Payout, record *model.Account) bool {
	if record.Closing == nil || !isDifference(p.Amount) {
		return false
	}
	isCut := func(cut model.Payout) bool {
		isCallers := cut.To.Linked(isSignersTie) || !cut.To.IsFixedPayee()
		return cut.To != p.To && isCallers && isRestAfter(p.Amount, cut.Amount)
	}
	return p.Amount.Parts[0].Any(stateOf(record)) && slices.ContainsFunc(ins.Payouts, isCut)
}

// alwaysSigns reports whether every path has a signer be some key of the record's, or only a stored flag opens another.
func alwaysSigns(record *model.Account) bool {
	cover := model.Cover{Strict: true, SparesModes: true}
	return record.Linked(func(l model.Link) bool { return isSignersTie(l) && cover.Add(l.Point) })
}

// droppedAddress finds an address among the arguments that at most goes into a log.
func droppedAddress(ins *model.Instruction) *model.Input {
	// A user may send their own funds anywhere, and name a referrer for the log.
	if !ins.Exposed || !isPrivileged(ins) && (ins.Authorized() || ins.TakesPayment) {
		return nil
	}
	for _, input := range ins.Inputs {
		if isKeyType(input.Type) && ins.Drops(input) && !ins.Heeded(input) {
			return input
		}
	}
	return nil
}

// displacedBy finds where the caller takes the place of whoever paid a stake in, as a higher bidder does.
func displacedBy(ins *model.Instruction, stake *model.Value) *model.Write {
	if stake.Kind != model.State || !ins.TakesPayment {
		return nil
	}
	record := stake.Account
	isReplaced := record.AnyWrite(func(w model.Write) bool { return w.Field == stake.Name && isPaidIn(ins, w.Value) })
	if !isReplaced || !record.Existing() || record.SeededBySigner() {
		return nil
	}
	return first(record.Writes, func(w model.Write) bool {
		return w.Value.Kind == model.Key && w.Value.Account.Signs() && !isMatched(record, w.Path())
	})
}

// isMatched reports whether a stored address is compared with more than a constant, which only says that it is set.
func isMatched(record *model.Account, fieldPath string) bool {
	return record.Linked(func(l model.Link) bool { return l.Other.Kind != model.Const && l.Own.HasPath(fieldPath) })
}

// absentParty finds a wallet that the record of an escrow names and that has no part in paying it out, though the
// payout is not the caller's: they have no claim on it, or their own share is another.
func absentParty(ins *model.Instruction, p model.Payout) (*model.Account, *model.StoredKey) {
	if p.Call == nil || p.Call.From == nil || ins.TakesPayment || takesProof(ins) || !isAllInSight(ins) {
		return nil, nil
	}
	vault := p.Call.From
	isCallersShare := func(other model.Payout) bool {
		return other.To != p.To && other.Call != nil && other.Call.From == vault && !other.To.IsFixedPayee()
	}
	if ins.Authorized() && !slices.ContainsFunc(ins.Payouts, isCallersShare) {
		return nil, nil
	}
	for _, record := range ins.Accounts {
		known := ins.Schema.Of(record)
		// A record may draw on a vault of its own, or on one that it shares with others.
		drawsOnVault := record.Names(vault) || !ins.Authorized() && p.Amount.Any(stateOf(record))
		isEscrow := record.Existing() && record.Changed() && drawsOnVault && !known.Parent && !known.Singleton
		if !isEscrow || mustBeInDefault(ins, record) {
			continue
		}
		for _, key := range known.Keys {
			isUnused := !isMatched(record, key.Path) && !isSeed(ins, record, key.Path)
			if isUnused && slices.ContainsFunc(key.Assigned, namesParty) {
				return record, key
			}
		}
	}
	return nil, nil
}

// namesParty reports whether the address that is stored is a wallet's, other than that of whoever pays the rent.
func namesParty(p model.Precedent) bool {
	wallet := p.Account
	paysRent := p.Holder.MayBeNew() && wallet.Signs() && !p.Instruction.TakesPayment
	return wallet.Bare() && !paysRent && (wallet.Signs() || !hasPart(p.Instruction, wallet))
}

func isSeed(ins *model.Instruction, record *model.Account, fieldPath string) bool {
	isField := func(v *model.Value) bool { return v.Account == record && v.HasPath(fieldPath) }
	return ins.AnyAccount(func(a *model.Account) bool { return a != record && slices.ContainsFunc(a.Seeds, isField) })
}

// isWithheldFee reports whether every run pays a fraction that is taken off another payout.
func isWithheldFee(ins *model.Instruction, fee model.Payout) bool {
	if !fee.Amount.From(model.Divided) || mayBeReferral(ins, fee.Point, fee.To) {
		return false
	}
	isRest := func(rest model.Payout) bool { return rest.To != fee.To && isRestAfter(rest.Amount, fee.Amount) }
	// Where the rest goes to a fixed account, the fraction is the caller's reward.
	rest := first(ins.Payouts, isRest)
	return rest != nil && (!rest.To.IsFixedPayee() || rest.To.Signs())
}

// mayBeReferral reports whether a fee is one that callers can leave out, or one that may come to nothing beside
// another that goes to the program. Such a share is a referrer's, whom the caller chooses.
func mayBeReferral(ins *model.Instruction, at model.Point, payee *model.Account) bool {
	isProgramsFee := func(c *model.CPI) bool {
		isFee := c.Amount != nil && (c.Branch.IsOptional() || c.Amount.From(model.Divided) && c.Amount.Name != "-")
		return isFee && c.To != nil && c.To.IsFixedPayee()
	}
	return at.Branch.IsAvoidable() || payee.Ever(model.Remaining) || at.Branch.IsOptional() && ins.AnyCPI(isProgramsFee)
}

// isRestAfter reports whether an amount is what remains of some sum once a cut is taken off it.
func isRestAfter(amount, cut *model.Value) bool {
	return isDifference(amount) && isOneNumber(amount.Parts[1], cut)
}

// isOneNumber reports whether two results are copies of one value, which share its parts.
func isOneNumber(a, b *model.Value) bool { return len(a.Parts) > 0 && slices.Equal(a.Parts, b.Parts) }

// absentClaimant finds a wallet that a proof is about and that a new receipt derives from, if no signer is such a one.
func absentClaimant(ins *model.Instruction) *model.Account {
	isProved := func(wallet *model.Account) bool {
		isItsKey := func(v *model.Value) bool { return v.Kind == model.Key && v.Account == wallet }
		return slices.ContainsFunc(ins.Checks, func(c model.Check) bool {
			return c.Test.From(model.Hashed) && c.Test.Any(isItsKey)
		})
	}
	if !ins.TakesProof || !ins.CreatesState || ins.Authorized() || slices.ContainsFunc(ins.Signers, isProved) {
		return nil
	}
	for _, wallet := range ins.Accounts {
		if wallet.Bare() && !wallet.Signs() && ins.Derives(wallet) && isProved(wallet) {
			return wallet
		}
	}
	return nil
}
