package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// These find a missing tie by the part that an account plays, where no name or type says which one is meant.

// unusedKey finds a stored address, in a record at hand, that the instruction does not look at.
func (b bindings) unusedKey(fits func(*model.StoredKey) bool) (*model.Account, *model.StoredKey) {
	for _, holder := range b.ins.Accounts {
		if !holder.Existing() || holder.Ever(model.ContentsVetted) {
			continue
		}
		for _, key := range b.ins.Schema.Of(holder).Keys {
			if key.Authority == nil && fits(key) && !holder.Compares(key.Path) && !b.heeds(holder, key.Path, nil) {
				return holder, key
			}
		}
	}
	return nil, nil
}

// namesSuch returns a test of whether some instruction shows a stored address to be that of such an account.
func namesSuch(test func(*model.Account) bool) func(*model.StoredKey) bool {
	isSuch := func(p model.Precedent) bool { return test(p.Account) }
	return func(key *model.StoredKey) bool {
		return slices.ContainsFunc(key.Compared, isSuch) || slices.ContainsFunc(key.Assigned, isSuch)
	}
}

// decides reports whether an account's contents go into what the instruction stores or pays.
func (b bindings) decides(account *model.Account) bool {
	isOwn := func(v *model.Value) bool {
		return v.Account == account && (v.Kind == model.State || v.Kind == model.Data)
	}
	isStored := b.ins.AnyAccount(func(a *model.Account) bool {
		return a != account && a.AnyWrite(func(w model.Write) bool { return w.Value.Any(isOwn) })
	})
	return isStored || b.ins.AnyCPI(func(c *model.CPI) bool { return c.PaysOut() && c.Amount.Any(isOwn) })
}

// checkStandIn finds a balance or supply that is taken from any account, though a record at hand names one.
func (b bindings) checkStandIn(account *model.Account, read *model.Read) {
	isLinked := account.IsMint() && len(account.Links) > 0
	if isLinked || account.Ever(model.InCPI) || b.ins.IsForProgramAuthority() || !b.decides(account) {
		return
	}
	holder, key := b.unusedKey(namesSuch(func(a *model.Account) bool { return a.TypeID() == account.TypeID() }))
	if key == nil {
		return
	}
	hit := b.Reportf(account.Point.Site, "`%s` relies on `%s.%s` and never compares that account with an address "+
		"in `%s`, such as `%s`, so a caller can pass one of their own.",
		b.ins.Name, nameOf(account), read.Field, nameOf(holder), key.Path)
	hit.Relate(read.Site, "it is read here")
	hit.Confidence, hit.Cause = withoutPrecedent(b.ins, report.MediumConfidence), account
}

// checkFreeSource finds another program's account, such as a price feed, of which any will do, though a record
// at hand names one.
func (b bindings) checkFreeSource(account *model.Account) {
	use := dataUse(account)
	isSource := use != nil && account.Decl == nil && !account.IsToken() && !account.IsMint() && !account.Changed()
	// Without a test of its owner, the finding is for that rule.
	if !isSource || !account.Ever(model.OwnerChecked) || len(account.Links) > 0 || sysvarOf(account) != "" {
		return
	}
	if account.Ever(model.KeyVetted|model.Recorded|model.InCPI) || b.ins.Derives(account) || !b.decides(account) {
		return
	}
	holder, key := b.unusedKey(namesSuch(func(a *model.Account) bool { return a.Bare() && !a.Ever(model.Credited) }))
	if key == nil || isPrivileged(b.ins) {
		return
	}
	hit := b.Reportf(account.Point.Site, "`%s` relies on the data of `%s` and never compares that account with an "+
		"address in `%s`, such as `%s`, so any account of its program will do.",
		b.ins.Name, nameOf(account), nameOf(holder), key.Path)
	hit.Relate(use.Site, "it is read here")
	hit.Severity, hit.Confidence, hit.Cause = report.Medium, report.MediumConfidence, account
}

// checkFreeMint finds tokens that are minted of whichever of the program's mints the caller names, though a record
// at hand names one.
func (b bindings) checkFreeMint(mint *model.Account) {
	minting := first(b.ins.CPIs, func(c *model.CPI) bool { return c.Mints() && c.Mint == mint && paysAnyone(c) })
	if minting == nil || !(*minting).Seeds.Constant() || isPrivileged(b.ins) {
		return
	}
	payee := (*minting).To
	isTied := mint.Linked(func(l model.Link) bool { return l.Own.Kind == model.Key && l.Other.Account != payee }) ||
		payee.Linked(func(l model.Link) bool { return l.Own.Name == "mint" && l.Other.Account != mint })
	if isTied || mint.MayBeNew() || isVerified(b.ins, mint, mint.Point) || payee.Pinned(payee.Point) {
		return
	}
	holder, key := b.unusedKey(namesSuch(func(a *model.Account) bool { return len(a.Powers) > 0 }))
	if key != nil && b.isOneOfMany(holder) {
		hit := b.Reportf(mint.Point.Site, "`%s` mints `%s` with an address that all share, and never compares it "+
			"with `%s.%s`, so a caller can have any of the program's tokens.",
			b.ins.Name, nameOf(mint), nameOf(holder), key.Path)
		hit.Relate((*minting).Site, "it is minted here")
		hit.Confidence, hit.Cause = withoutPrecedent(b.ins, report.MediumConfidence), mint
	}
}

// checkHomemadeTerms finds a payout that goes by a figure in a record which the caller can make up for themselves.
func (b bindings) checkHomemadeTerms(terms *model.Account) {
	isLoose := len(terms.Links) == 0 && !terms.Changed() && !b.ins.Derives(terms) && !b.Anchored(terms)
	if !isLoose || terms.Ever(model.KeyVetted|model.Recorded|model.InCPI) || isPrivileged(b.ins) {
		return
	}
	for _, opening := range b.ins.Schema.Of(terms).Created {
		isMadeUp := func(v *model.Value) bool {
			return v.Kind == model.State && v.Account == terms && opening.Account.AnyWrite(func(w model.Write) bool {
				return w.Field == v.Name && opening.Instruction.IsChoice(w.Value)
			})
		}
		if opening.Instruction.Restricted() || opening.Instruction.TakesPayment || !opening.Instruction.Exposed {
			continue
		}
		payout := first(b.ins.CPIs, func(c *model.CPI) bool { return c.PaysOut() && c.Amount.Any(isMadeUp) })
		if payout != nil {
			hit := b.Reportf(terms.Point.Site, "`%s` works a payout out from `%s`, which is tied to nothing, and "+
				"anyone can create a `%s` with figures of their own.", b.ins.Name, nameOf(terms), terms.Type)
			cite(hit, &opening, "creates one").Relate((*payout).Site, "it is paid here")
			hit.Confidence, hit.Cause = withoutPrecedent(b.ins, report.MediumConfidence), terms
			return
		}
	}
}

// checkProgramData finds an upgrade authority that is read from the data account of whichever program the caller likes.
func (b bindings) checkProgramData(account *model.Account) {
	if account.Type != "ProgramData" || account.Decl != nil || !account.Compares("upgrade_authority_address") {
		return
	}
	if account.Ever(model.KeyVetted) || account.Linked(func(l model.Link) bool { return l.Own.Kind == model.Key }) {
		return
	}
	b.Reportf(account.Point.Site, "`%s` takes the upgrade authority from `%s` without checking that it belongs to "+
		"this program, so anyone can pass that of a program of their own.", b.ins.Name, nameOf(account))
}

// checkRoamingRecord finds a user's balance that is paid out of a pool with which their record has no tie.
func (b bindings) checkRoamingRecord(record *model.Account) {
	if !isHoldersRecord(b.ins, record) || record.Ever(model.ContentsVetted) || b.hasTieToAnAsset(record) {
		return
	}
	for _, payout := range b.ins.CPIs {
		isDeducted := func(w model.Write) bool { return w.Op == "-" && w.Holder == nil && w.Value.Same(payout.Amount) }
		if !payout.PaysOut() || payout.From == nil || !record.AnyWrite(isDeducted) {
			continue
		}
		pool := first(b.ins.Accounts, func(a *model.Account) bool {
			return a != record && a.Existing() && b.Settles(a, payout.From) && b.isOneOfMany(a)
		})
		if pool != nil {
			hit := b.Reportf(record.Point.Site, "`%s` pays the balance in `%s` out of `%s`, and nothing ties the two, "+
				"so what was paid into one `%s` can be taken out of another.",
				b.ins.Name, nameOf(record), nameOf(*pool), (*pool).Type)
			hit.Relate(payout.Site, "it is paid here")
			hit.Confidence, hit.Cause = withoutPrecedent(b.ins, report.MediumConfidence), record
			return
		}
	}
}

// hasTieToAnAsset reports whether a record goes with anything but its holder's wallet.
func (b bindings) hasTieToAnAsset(record *model.Account) bool {
	return b.ins.AnyAccount(func(a *model.Account) bool {
		return a != record && !a.Signs() && a.Wrapper != model.Builtin && !a.SeededBySigner() &&
			(b.Tied(record, a) || b.Agree(record, a) && !a.IsToken() || record.Names(a))
	})
}

// isOneOfMany reports whether the program is seen to create accounts of that type at more than one address.
func (b bindings) isOneOfMany(account *model.Account) bool {
	return !b.Anchored(account) && slices.ContainsFunc(b.ins.Schema.Of(account).Created, func(p model.Precedent) bool {
		return p.Account.Seeds != nil || !p.Instruction.Restricted()
	})
}
