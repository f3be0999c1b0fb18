package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// This file is about the account from which the program pays, where the caller can choose it.

// checkSignedSource finds tokens that the program moves or burns out of whichever of its accounts the caller names.
func checkSignedSource(pass *analysis.Pass, ins *model.Instruction, cpi *model.CPI) {
	source := cpi.From
	if source == nil || source == cpi.Authority || source.Pinned(cpi.Point) || source.Ever(model.ContentsVetted) {
		return
	}
	// A known mint leaves only the vault of that mint, unless the tokens are shares that the program keeps for users.
	fixesMint := cpi.To != nil && hasKnownMint(cpi.To, cpi.Point)
	isLinked := (fixesMint || source.Linked(model.Link.Binds)) && !picksAmongVaults(ins, cpi)
	isTied := isLinked || source.Fresh() || ins.Derives(source)
	precedent, guardsOthers := ins.Schema.Guarding(cpi.Seeds)
	if isTied || !guardsOthers || cpi.Seeds.HasSigner() || isPrivileged(ins) {
		return
	}
	verb := "transfers"
	if cpi.Burns() {
		verb = "burns"
	}
	hit := pass.Reportf(cpi.Site, "`%s` %s from `%s` on the program's own signature and ties that account to nothing, "+
		"so a caller can name any account that the program holds for others.", ins.Name, verb, nameOf(source))
	hit.Relate(precedent.Site, "in `"+precedent.Instruction.Name+"` the same address signs for a fixed account")
	declared(hit, source).Cause = source
}

// picksAmongVaults reports whether both ends of a payout only have to agree with each other, while its authority
// signs for a stored vault too.
func picksAmongVaults(ins *model.Instruction, payout *model.CPI) bool {
	if payout.To == nil || payout.Authority == nil || payout.Amount.Any((*model.Value).IsBalance) {
		return false
	}
	parties := []*model.Account{payout.From, payout.To, payout.Mint}
	leadsOut := func(l model.Link) bool {
		other := l.Other.Account
		isAmongThem := other != nil && (other.IsMint() && len(other.Links) == 1 || slices.Contains(parties, other))
		return l.Own.Name != "owner" && l.Enforced() && !isAmongThem
	}
	isFixed := func(a *model.Account) bool {
		return a != nil && (a.Ever(model.KeyVetted|model.ContentsVetted) || ins.Derives(a) || a.Linked(leadsOut))
	}
	signsForStored := func(c *model.CPI) bool {
		return c.Authority == payout.Authority && c.From != nil && c.From.Stored()
	}
	return !slices.ContainsFunc(parties, isFixed) && ins.AnyCPI(signsForStored)
}

// checkOwnVaultAsSource finds a payment into a vault that the vault's own authority signs, so that the vault can
// be its source.
func checkOwnVaultAsSource(pass *analysis.Pass, ins *model.Instruction, pull *model.CPI) {
	source, vault := pull.From, pull.To
	if source == nil || vault == nil || !pull.Moves() || !vault.Stored() || source == pull.Authority {
		return
	}
	isKnown := hasKnownHolder(source, pull.Point) || len(source.Distinct) > 0 || ins.Derives(source)
	earnsPayout := ins.AnyCPI(func(c *model.CPI) bool { return paysAnyone(c) && c.Authority == pull.Authority })
	if !isKnown && earnsPayout && pull.Target == model.TokenProgram && !isPrivileged(ins) {
		hit := pass.Reportf(pull.Site, "`%s` signs for the payment from `%s` with the address that holds its vaults, "+
			"so a caller can pay with the program's own tokens.", ins.Name, nameOf(source))
		declared(hit, source).Cause = source
	}
}

// checkStoredVaults finds a token account that is recorded as one that the program pays from, whoever controls it.
func checkStoredVaults(pass *analysis.Pass, ins *model.Instruction, holder *model.Account) {
	for _, write := range holder.Writes {
		vault := write.Value.Account
		if write.Value.Kind != model.Key || !vault.IsToken() {
			continue
		}
		if hasKnownHolder(vault, write.Point) || vault.Ever(model.SignsCPI) || isHandedOver(ins, vault) {
			continue
		}
		if spending := spendingOf(ins, holder, write); spending != nil {
			hit := pass.Reportf(vault.Point.Site, "`%s` stores `%s` as `%s.%s` without checking who owns it, so its "+
				"owner can take whatever is paid in.", ins.Name, nameOf(vault), nameOf(holder), write.Path())
			hit.Relate(spending.Site, "`"+spending.Instruction.Name+"` takes it for the program's own")
		}
	}
}

// spendingOf returns a place where the program pays from a vault of that name, or from the one stored in that field.
func spendingOf(ins *model.Instruction, holder *model.Account, stored model.Write) *model.Precedent {
	if spending, known := ins.Schema.Spending(stored.Value.Account.Name); known {
		return &spending
	}
	key := ins.Schema.Of(holder).Key(stored.Path())
	if key == nil || stored.Value.Account.Ever(model.InCPI) {
		return nil
	}
	return first(key.Compared, func(p model.Precedent) bool {
		spending, known := ins.Schema.Spending(p.Account.Name)
		return known && spending.Account.Stored() && p.Account.Ever(model.TokenChecked)
	})
}
