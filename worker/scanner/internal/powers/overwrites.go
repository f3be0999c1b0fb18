package powers

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// judgeOverwrite looks at a balance that is given a value of its own, where others are added to or taken from.
func (u *unit) judgeOverwrite(overwrite move, all moves) {
	roles := overwrite.roles
	if transfer := u.transfers[overwrite.Entry]; transfer != nil && len(roles) == 0 {
		u.judgeShrinking(overwrite)
		taken := u.play(transfer, sale, smallShare).passes(overwrite.Gate)
		if taken.level == byOwner && (overwrite.amount.Is(facts.Const) || taken.personal && u.isFraction(overwrite)) {
			roles = taken.lever.roles
		}
	}
	isMovedThere := func(debit move) bool { return facts.Same(debit.amount, overwrite.amount) }
	if len(roles) == 0 || u.isConversion(overwrite) || slices.ContainsFunc(all.debits, isMovedThere) {
		return
	}
	isHidden := !u.isBalanced(overwrite, all) && u.bypassesSupply(overwrite.act)
	name := overwrite.Entry.Name
	if u.canRaise(overwrite) {
		power := use(report.Mint, overwrite.act, "set a balance to any amount with %s.", name)
		if limit := u.limitOnMinting(overwrite); limit != "" {
			power = use(report.Mint, overwrite.act, "set balances with %s, %s.", name, limit)
			power.Bounded, isHidden = true, false
		} else if isHidden {
			power = u.hiddenWrite(report.Mint, overwrite.act, "raise a balance")
		}
		u.grant(power, roles...)
	}
	if u.isAnothers(overwrite) && !isVacant(overwrite) || !overwrite.privileged() {
		power := use(report.Seize, overwrite.act, "overwrite the balance of any holder with %s.", name)
		if isHidden {
			power = u.hiddenWrite(report.Seize, overwrite.act, "overwrite the balance of any holder")
		}
		u.grant(power, roles...)
	}
}

// judgeShrinking looks at a transfer that cuts down the balance of whoever received the one before.
func (u *unit) judgeShrinking(overwrite move) {
	if u.isEarlierRecipient(overwrite.account) && !u.canRaise(overwrite) && u.bypassesSupply(overwrite.act) {
		const format = "%s cuts down the balance of an earlier buyer."
		power := use(report.Seize, overwrite.act, format, quote(overwrite.Site))
		power.Backdoor = facts.HiddenBalanceWrite
		u.record(power)
	}
}

func (u *unit) isFraction(overwrite move) bool {
	return !overwrite.amount.Is(facts.OneOf) && !overwrite.amount.From(facts.Input) && !u.canRaise(overwrite)
}

// isBalanced reports whether an overwrite is one half of a move. A transfer has both halves already.
func (u *unit) isBalanced(overwrite move, all moves) bool {
	isCopy := func(m move) bool { return m.amount.Is(facts.Load) && u.balances[m.amount.Place] }
	hasOtherHalf := len(all.credits) > 0 && u.transfers[overwrite.Entry] == nil
	return hasOtherHalf || slices.ContainsFunc(all.overwrites, isCopy)
}

// canRaise rejects a value that is next to nothing, or no more than a balance that it is computed from.
func (u *unit) canRaise(overwrite move) bool {
	u.deploy()
	small := u.supply * smallShare
	held := map[*facts.Term]span{}
	eachLoad(overwrite.amount, func(load *facts.Term) {
		if u.balances[load.Place] {
			held[load] = exactly(small)
		}
	})
	return (&storing{unit: u, act: overwrite.act, held: held}).span(overwrite.amount).hi > small*(1+rounding)
}

// isVacant reports whether a balance is overwritten only while it, or the record that it is part of, is empty.
func isVacant(overwrite move) bool {
	return overwrite.Demands(func(guard *facts.Guard) bool {
		empty := refused(guard.Test)
		return empty.Is(facts.Load) && empty.Place.Root() == overwrite.place.Root()
	})
}

// isConversion recognises a reflection token moving a holder from one of its two books to the other.
func (u *unit) isConversion(overwrite move) bool {
	isRestated := overwrite.amount.IsZero() || !overwrite.amount.From(facts.Input) && overwrite.amount.From(facts.Load)
	return len(u.balances) > 1 && isRestated && u.some(u.actsOf[overwrite.Entry], func(a *act) bool {
		return u.selectors[a.place]
	})
}

// findFalseAnswers looks for a balanceOf that makes an answer up: for whomever a setting picks, or for one insider.
func (u *unit) findFalseAnswers() {
	getter := u.Token.BalanceOf
	if getter == nil || len(u.balances) == 0 || !getter.Entry.Result.Is(facts.OneOf) {
		return
	}
	s := u.play(getter, sale, smallShare)
	for i, answer := range getter.Entry.Result.Args {
		if u.readsBalance(answer) || answer.Has(facts.Call) || answer.Has(facts.Balance) {
			continue
		}
		power := facts.Power{Kind: report.Mint, Entry: getter.Entry, Site: getter.Entry.Site}
		switch taken := s.passes(u.choice(getter.Entry.Result, i)); {
		case taken.level == byOwner:
			const format = "%s, and balanceOf then answers %s in place of the balance."
			power = use(report.Seize, taken.lever, format, setting(taken.lever), answer)
			power.Backdoor = facts.HiddenBalanceWrite
			u.grant(power, taken.lever.roles...)
		case taken.exempt && answer.Number != nil && numberOf(answer) > u.supply:
			power.Description = "For one account, balanceOf answers with more than the total supply."
			power.Backdoor = facts.HiddenBalanceWrite
			u.record(power)
		}
	}
}

// findSupplements looks for a second record that balanceOf adds to the balance, and that a setter fills at will.
func (u *unit) findSupplements() {
	getter := u.Token.BalanceOf
	if getter == nil || !getter.Entry.Result.Is(facts.Add) {
		return
	}
	for _, part := range getter.Entry.Result.Args {
		if !part.Is(facts.Load) || u.isBook(part.Place) || !slices.Contains(part.Args, getter.From) {
			continue
		}
		for _, l := range u.reachOf(part.Place).levers {
			if l.isUnlimited() && l.change != facts.Subtracts && len(l.Entry.Effects) == 1 {
				u.grant(u.hiddenWrite(report.Mint, l.act, "add to what balanceOf answers"), l.roles...)
			}
		}
	}
}

// findRescaling looks for a setting that multiplies every balance while none is written.
func (u *unit) findRescaling() {
	setsTotalFreely := func(a *act) bool {
		isScaling := a.by.Is(facts.Mul) || a.by.Is(facts.DivDown)
		isScaledAgain := isScaling && isLoadOf(a.place)(a.by.Args[0]) && a.by.Args[1].Is(facts.Const)
		return u.totals[a.place] && (a.by.From(facts.Input) || isScaledAgain)
	}
	for _, a := range u.acts {
		if !u.rates[a.place] || !a.privileged() || u.transfers[a.Entry] != nil {
			continue
		}
		all := u.movesOf(a.Entry)
		if len(all.debits)+len(all.credits) == 0 && u.some(u.actsOf[a.Entry], setsTotalFreely) {
			u.grant(use(report.Mint, a, "rescale every balance with %s.", a.Entry.Name), a.roles...)
		}
	}
}
