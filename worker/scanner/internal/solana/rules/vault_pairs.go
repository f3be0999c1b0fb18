package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// This file is about vaults that may be either of the two that a pool stores.

// checkVaultPair finds a trade whose vaults may each be either of a pool's, and so both the same one.
func checkVaultPair(pass *analysis.Pass, ins *model.Instruction) {
	payment := first(ins.CPIs, func(c *model.CPI) bool { return c.Moves() && c.PaidByCaller() && isEitherVault(c.To) })
	payout := first(ins.CPIs, func(c *model.CPI) bool { return c.Moves() && c.PaysOut() && isEitherVault(c.From) })
	if payment == nil || payout == nil || (*payment).Branch.Excludes((*payout).Branch) {
		return
	}
	in, out := (*payment).To, (*payout).From
	if in == out || !pass.Budget.Spend(len(in.Links)*len(out.Links)+sizeOf(ins)) {
		return
	}
	// Asking which vault one of them is gives the direction. Asking it of both may pair them up.
	if !shareAnOption(in, out) || isAskedAbout(in) && isAskedAbout(out) || areToldApart(ins, in, out) {
		return
	}
	hit := pass.Reportf(out.Point.Site, "`%s` lets `%s` and `%s` each be either of the stored vaults, and nothing "+
		"stops a caller passing one vault as both.", ins.Name, nameOf(in), nameOf(out))
	declared(hit, in).Relate((*payout).Site, "it is paid from here")
}

// checkEitherVault finds a transfer that is booked alike whichever of two vaults it goes by, and so whichever token.
func checkEitherVault(pass *analysis.Pass, ins *model.Instruction, transfer *model.CPI) {
	vault := transfer.From
	if transfer.PaidByCaller() {
		vault = transfer.To
	}
	if !transfer.Moves() || !isEitherVault(vault) || isPrivileged(ins) || !ins.Exposed {
		return
	}
	// An option that hangs on another condition says when it is which.
	if vault.Linked(func(l model.Link) bool { return l.Own.Kind == model.Key && !isFreeOption(l) }) {
		return
	}
	// The mint may be what says which of them it is, or the other vault of a trade.
	asksForMint := ins.AnyAccount(func(a *model.Account) bool {
		isEnd := a == transfer.From || a == transfer.To || a == transfer.Mint
		return a != vault && a.Ever(model.TokenChecked) && isEitherVault(a) || isEnd && a.Linked(isMintOfState)
	})
	books := first(ins.Accounts, func(a *model.Account) bool { return a.Existing() && a.AnyWrite(isSum) })
	if books == nil || asksForMint || vault.Ever(model.Recorded) || ins.Derives(vault) {
		return
	}
	hit := pass.Reportf(vault.Point.Site, "`%s` accepts either of two vaults as `%s` and never asks which, so what "+
		"it books in `%s` can be settled in the other token.", ins.Name, nameOf(vault), nameOf(*books))
	hit.Relate(transfer.Site, "the tokens move here").Cause = vault
}

func isMintOfState(l model.Link) bool {
	isMint := l.Own.Name == "mint" || l.Own.Account.IsMint()
	return isMint && (l.Other.Account == nil || l.Other.Account.HoldsState())
}

// isOption reports whether a guard is one side of `key == pool.a || key == pool.b`.
func isOption(l model.Link) bool {
	return l.Own.Kind == model.Key && l.Other.Kind == model.State && l.Branch != nil && l.Branch.Clause
}

func isFreeOption(l model.Link) bool { return isOption(l) && l.Branch.Test.Name == "==" }

func isEitherVault(vault *model.Account) bool {
	return vault != nil && !vault.Ever(model.KeyVetted) && vault.Linked(isOption)
}

func isAskedAbout(vault *model.Account) bool {
	return vault.Linked(func(l model.Link) bool { return l.Own.Kind == model.Key && !isOption(l) })
}

// shareAnOption reports whether one stored address will do for both vaults, and no condition lists them in pairs.
func shareAnOption(a, b *model.Account) bool {
	anyPair := func(test func(l, m model.Link) bool) bool {
		return a.Linked(func(l model.Link) bool {
			return isOption(l) && b.Linked(func(m model.Link) bool { return isOption(m) && test(l, m) })
		})
	}
	isSameAddress := func(l, m model.Link) bool { return l.Other.Same(m.Other) }
	isSameCondition := func(l, m model.Link) bool { return l.Branch.Choice == m.Branch.Choice }
	return anyPair(isSameAddress) && !anyPair(isSameCondition)
}

// areToldApart reports whether two vaults have to differ, or two mints do.
func areToldApart(ins *model.Instruction, a, b *model.Account) bool {
	isOtherMint := func(mint *model.Account) bool {
		return mint.IsMint() && slices.ContainsFunc(mint.Distinct, (*model.Account).IsMint)
	}
	return slices.Contains(a.Distinct, b) || mustDiffer(ins, a, b) || ins.AnyAccount(isOtherMint)
}
