package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// isPoolSide reports whether a token account is the program's rather than a user's, which the binding rule is about.
func isPoolSide(ins *model.Instruction, account *model.Account) bool {
	_, spent := ins.Schema.Spending(account.Name)
	return spent || account.Linked(func(l model.Link) bool {
		return l.Own.Name == "owner" && l.Other.Kind == model.Key && !l.Other.Account.Bare()
	})
}

// shownBalance finds where a signer's choice of token account is only read for its amount.
func shownBalance(ins *model.Instruction, account *model.Account) *model.Read {
	read := first(account.Reads, func(r model.Read) bool { return r.Field == "amount" })
	isMoved := account.Ever(model.InCPI) || account.Mutable || account.Changed()
	if read == nil || !account.IsToken() || isMoved {
		return nil
	}
	if isPoolSide(ins, account) || account.Pinned(read.Point) || !ins.HasSigner() || ins.Restricted() {
		return nil
	}
	return read
}

// checkTokenHolder finds a balance that is taken for the signer's without asking whose it is.
func checkTokenHolder(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
	read := shownBalance(ins, account)
	if read == nil || account.Linked(func(l model.Link) bool { return l.Own.Name == "owner" }) {
		return
	}
	hit := pass.Reportf(read.Site, "`%s` relies on the balance of `%s` without comparing its `owner` with the "+
		"signer, so a caller can present anybody's tokens.", ins.Name, nameOf(account))
	declared(hit, account).Confidence = report.MediumConfidence
}

// checkHoldingMint finds a balance that is shown, not moved, by someone who may hold any token.
func checkHoldingMint(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
	read := shownBalance(ins, account)
	if read == nil || !ins.Acts || hasKnownMint(account, read.Point) || account.ReadsField("mint") {
		return
	}
	declared(pass.Reportf(read.Site, "`%s` relies on the balance of `%s` without looking at its mint, so a caller "+
		"can present a token of their own making.", ins.Name, nameOf(account)), account)
}

// checkEmptyBadge finds a record that is spent by whoever has a token account of its mint, which may hold nothing.
func checkEmptyBadge(pass *analysis.Pass, ins *model.Instruction, badge *model.Account) {
	if !isHeldBySigner(badge) || ins.Restricted() || badge.Stored() || provesHolding(ins, badge) {
		return
	}
	record := first(ins.Accounts, func(a *model.Account) bool {
		return a.Existing() && a.Changed() && !a.SeededBySigner() && namesMintOf(a, badge)
	})
	if record != nil {
		hit := pass.Reportf(badge.Point.Site, "`%s` takes the owner of `%s` for the holder of `%s` without demanding "+
			"that it has a token in it, and anyone can open an empty account of that mint.",
			ins.Name, nameOf(badge), nameOf(*record))
		declared(hit, *record).Confidence = report.MediumConfidence
	}
}

func isHeldBySigner(token *model.Account) bool {
	return token.Linked(func(l model.Link) bool {
		return l.Own.Name == "owner" && l.Other.Kind == model.Key && l.Other.Account.Signs()
	})
}

// provesHolding reports whether the instruction has some other use for a token account, or fails if that is empty.
func provesHolding(ins *model.Instruction, token *model.Account) bool {
	isAmount := func(v *model.Value) bool { return v.IsBalance() && v.Account == token }
	// A holder may get a discount, while others go on without.
	isDemanded := slices.ContainsFunc(ins.Checks, func(c model.Check) bool {
		return (c.Binds() || isOrdering(c.Test) && ins.TakesPayment) && c.Test.Any(isAmount)
	})
	isCounted := ins.AnyAccount(func(a *model.Account) bool {
		return a.AnyWrite(func(w model.Write) bool { return w.Value.Any(isAmount) })
	})
	return isDemanded || isCounted || ins.AnyCPI(func(c *model.CPI) bool {
		maySkipBurning := c.Burns() && c.Amount != nil && c.Amount.Kind == model.Const && c.Branch.IsOptional()
		return slices.Contains(c.Accounts, token) && !maySkipBurning && c.Name != "close_account"
	})
}

func namesMintOf(record, token *model.Account) bool {
	return token.Linked(func(l model.Link) bool {
		other := l.Other.Account
		return l.Own.Name == "mint" && other != nil && (other == record || record.Names(other))
	})
}
