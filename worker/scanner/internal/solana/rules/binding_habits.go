package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// These find a comparison that the program makes in the like case, in another arm or another instruction.

// checkLooseArm finds an account that one arm of a choice reads as it comes, though another arm has the account in
// the same place be one that a record names.
func (b bindings) checkLooseArm(account *model.Account) {
	use := dataUse(account)
	isTied := account.Linked(func(l model.Link) bool { return l.Own.Kind == model.Key || l.Other.Account != nil })
	if use == nil || account.Slot.List == "" || isTied || account.Ever(model.KeyVetted|model.Recorded) {
		return
	}
	isStored := func(l model.Link) bool { return l.Own.Kind == model.Key && l.Other.Kind == model.State && l.Binds() }
	for _, rival := range b.ins.Accounts {
		isRival := rival.Slot == account.Slot && rival.Name == account.Name && dataUse(rival) != nil
		if !isRival {
			continue
		}
		guard := first(rival.Links, isStored)
		if guard == nil || !rival.Point.Branch.Excludes(account.Point.Branch) || use.Branch.Doomed() {
			continue
		}
		hit := b.Reportf(account.Point.Site, "`%s` compares `%s` with %s in one case, and in this one reads it "+
			"without doing so.", b.ins.Name, nameOf(account), describeAuthority(guard.Other))
		hit.Relate(guard.Site, "here it is compared").Cause = account.Point.Site
		hit.Confidence = report.MediumConfidence
		return
	}
}

// checkAgreements finds a token account whose holder or mint another instruction compares with a record at hand.
func (b bindings) checkAgreements(token *model.Account) {
	if !token.IsToken() || token.MayBeNew() || token.Fixed(token.Point) || token.Ever(model.ContentsVetted) {
		return
	}
	for _, record := range b.ins.Accounts {
		if !record.Existing() || record.Ever(model.Remaining) || record.MayBeComparedWith(token) {
			continue
		}
		for _, usual := range b.ins.Schema.Of(record).Agreements {
			if usual.Account.Name != token.Name || token.Compares(usual.Field) || !b.reliesOn(token, record, usual) {
				continue
			}
			hit := b.Reportf(token.Point.Site, "`%s` never compares `%s.%s` with `%s.%s`, so a caller can pass a "+
				"token account of their own.", b.ins.Name, nameOf(token), usual.Field, nameOf(record), usual.Path)
			b.relateUse(cite(hit, &usual.Precedent, "compares them"), token)
			hit.Confidence, hit.Cause = report.MediumConfidence, token
			return
		}
	}
}

// reliesOn reports whether an agreement matters here: the token program does not test it, and it is not for the
// signer to waive.
func (b bindings) reliesOn(token, record *model.Account, usual model.Agreement) bool {
	if usual.Field == "mint" {
		return !token.Ever(model.TokenChecked) && token.Linked(isSignersTie)
	}
	isSigners := record.Linked(func(l model.Link) bool {
		return l.Own.HasPath(usual.Path) && l.Other.Kind == model.Key && l.Other.Account.Signs()
	})
	isDue := isPaidOut(b.ins, token) && isPaidOut(usual.Instruction, usual.Account)
	return isDue && !isSigners && !record.SeededBySigner() && !b.ins.Derives(token)
}

func isSignersTie(l model.Link) bool {
	return l.Own.Kind == model.State && l.Other.Kind == model.Key && l.Other.Account.Signs()
}
