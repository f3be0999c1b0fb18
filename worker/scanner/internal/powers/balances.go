package powers

import (
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// findBalanceChanges looks at what privileged callers can do to balances other than by transferring their own.
func (u *unit) findBalanceChanges() {
	for _, entry := range u.Entries {
		all := u.movesOf(entry)
		if !u.budget.Spend(all.pairs()) {
			return
		}
		for _, overwrite := range all.overwrites {
			u.judgeOverwrite(overwrite, all)
		}
		if transfer := u.transfers[entry]; transfer != nil {
			u.findMintsInTransfer(transfer, all)
			u.findTakingsInTransfer(transfer, all)
			u.findImpostors(transfer, all)
			continue
		}
		for _, credit := range all.credits {
			u.judgeCredit(credit, all)
			if credit.amount.Is(facts.Input) && strings.HasPrefix(credit.amount.Type, "int") {
				// A signed amount takes as well as gives.
				u.judgeDebit(credit, moves{})
			}
		}
		for _, debit := range all.debits {
			u.judgeDebit(debit, all)
			u.judgeUnderflow(debit)
			u.judgeOperators(debit)
		}
	}
	u.findRescaling()
	u.findFalseAnswers()
	u.findSupplements()
	u.findHoards()
}

// bypassesSupply reports whether an entry changes a balance and nothing that the total supply is read from.
func (u *unit) bypassesSupply(a *act) bool {
	isSupplyKnown := u.Token.Supply != nil || len(u.Absent) == 0
	if u.Token.Supply.From(facts.Call) && len(a.Entry.Unseen) > 0 {
		// An absent library keeps the supply, and may well be told.
		return false
	}
	return a.place != nil && isSupplyKnown && !u.some(u.actsOf[a.Entry], func(other *act) bool {
		return u.isCounted(other.place) && follows(other, a) && !u.isPretence(other, a)
	})
}

// isPretence recognises a change of the supply that goes against that of a balance, or takes no account of its size.
func (u *unit) isPretence(supply, balance *act) bool {
	isAgainst := supply.change == facts.Subtracts && balance.change == facts.Adds
	isGesture := supply.change == facts.Adds && supply.by.Is(facts.Const) && balance.by.From(facts.Input)
	return u.isSupplyItself(supply.place) && (isAgainst || isGesture)
}

// isSupplyItself reports whether totalSupply answers with what a place holds, and nothing else.
func (u *unit) isSupplyItself(place *facts.Place) bool {
	return u.Token != nil && u.Token.Supply.Is(facts.Load) && u.Token.Supply.Place == place
}

// isCounted reports whether a place goes into the supply. Where a holder's balance is a share of
// something, it is enough that balanceOf reads the place.
func (u *unit) isCounted(place *facts.Place) bool {
	getter := u.Token.BalanceOf
	isRead := getter != nil && place != nil && slices.Contains(getter.Entry.Reads, place)
	return u.totals[place] || isRead && !u.balances[place] && place.Type != "bool"
}

func (u *unit) hiddenWrite(kind report.PowerKind, a *act, what string) facts.Power {
	power := use(kind, a, "%s with %s: %s leaves the total supply as it is, so the change does not show.",
		what, a.Entry.Name, quote(a.Site))
	power.Backdoor = facts.HiddenBalanceWrite
	// It may be counted somewhere that anyone can see.
	power.Doubtful = u.some(u.actsOf[a.Entry], func(other *act) bool {
		return other.place != nil && other.place.Public && len(other.keys) == 0 && facts.Same(other.by, a.by)
	})
	return power
}

func (u *unit) judgeDebit(debit move, all moves) {
	if !debit.privileged() || !u.isAnothers(debit) || u.hasConsent(debit) {
		return
	}
	power := use(report.Seize, debit.act, "burn the tokens of any holder with %s.", debit.Entry.Name)
	switch {
	case u.isMarket(debit.account):
		power = use(report.Seize, debit.act, "take tokens out of the trading pool with %s.", debit.Entry.Name)
		power.Bounded = u.isRationed(debit)
	case u.isSetAside(debit):
		power = use(report.Seize, debit.act, "lock away the tokens of any holder with %s.", debit.Entry.Name)
		freeze := use(report.Block, debit.act, "freeze the tokens of any holder with %s.", debit.Entry.Name)
		u.grant(u.delayed(freeze, debit.act), debit.roles...)
	case len(all.credits) > 0:
		power = use(report.Seize, debit.act, "move the tokens of any holder with %s.", debit.Entry.Name)
	}
	if len(all.credits) == 0 && u.bypassesSupply(debit.act) && !u.isSetAside(debit) {
		power = u.hiddenWrite(report.Seize, debit.act, "lower the balance of any holder")
	}
	u.grant(u.delayed(power, debit.act), debit.roles...)
}

// findTakingsInTransfer looks for a transfer that takes, from those whom a setting picks, what else they own.
func (u *unit) findTakingsInTransfer(transfer *facts.Transfer, all moves) {
	s := u.play(transfer, sale, smallShare)
	for _, debit := range all.debits {
		if u.isMarket(debit.account) && u.readsBalance(debit.amount) && s.passes(debit.Gate).level != never {
			u.judgePoolBurn(debit)
		}
		isOfParty := debit.account == transfer.From || debit.account == transfer.To
		if !isOfParty || !debit.amount.Is(facts.Load) || !u.readsBalance(debit.amount) {
			continue
		}
		if taken := s.passes(debit.Gate); taken.level == byOwner && taken.personal {
			const format = "%s, and %s then takes all that the holder owns."
			u.grant(use(report.Seize, taken.lever, format, setting(taken.lever), quote(debit.Site)), taken.lever.roles...)
		}
	}
}

// judgePoolBurn looks at a share of the trading pool that transfers take, and that a setting decides.
func (u *unit) judgePoolBurn(debit move) {
	var setter *act
	eachLoad(debit.amount, func(load *facts.Term) {
		if levers := u.reachOf(load.Place).levers; !u.isBook(load.Place) && len(levers) > 0 {
			setter = levers[0].act
		}
	})
	if setter == nil {
		return
	}
	const format = "%s, and %s then takes that share of the trading pool."
	power := use(report.Seize, setter, format, setting(setter), quote(debit.Site))
	power.Bounded = u.isRationed(debit) && u.isSmall(debit)
	u.grant(power, setter.roles...)
}

// isAnothers reports whether the caller can aim a change at an account that is not the staff's own.
func (u *unit) isAnothers(m move) bool {
	isOwn := func(guard *facts.Guard) bool {
		other := comparedWith(guard.Test, m.account)
		isFixed := other != nil && !other.From(facts.Input) && !facts.Same(other, m.account)
		return guard.Test.Is(facts.Eq) && isFixed && !u.isMarket(other)
	}
	if m.Demands(isOwn) {
		return false
	}
	return slices.ContainsFunc(alternatives(m.account), func(account *facts.Term) bool {
		if !account.Is(facts.Load) {
			return account.From(facts.Input) || u.isMarket(account)
		}
		if len(account.Args) > 0 || u.markets[account.Place] || u.recipients[account.Place] && !u.staff[account.Place] {
			return true
		}
		isAimed := func(a *act) bool { return a.privileged() && a.by.From(facts.Input) && !a.Entry.Once }
		isOpenlyKept := u.staff[account.Place] || account.Place.Public
		return !isOpenlyKept && u.some(u.writers[account.Place], isAimed)
	})
}

// hasConsent reports whether the holder allowed or signed for a debit.
func (u *unit) hasConsent(debit move) bool {
	isAllowance := func(t *facts.Term) bool {
		if t.Op == facts.Call {
			return t.Name == "allowance" || t.Name == "_spendAllowance"
		}
		return t.Op == facts.Load && len(t.Args) == 2 && facts.Same(t.Args[0], debit.account) && !u.balances[t.Place]
	}
	consents := func(guard *facts.Guard) bool {
		isSigned := guard.Kind == facts.HasSignature || guard.Test.Has(facts.Signer)
		return isSigned && guard.Role == nil || guard.Test.Find(isAllowance) != nil
	}
	spends := func(a *act) bool {
		return u.allowances[a.place] && a.change == facts.Subtracts && facts.Same(a.holder(), debit.account)
	}
	return debit.Demands(consents) || debit.Name == "transferFrom" || u.some(u.actsOf[debit.Entry], spends)
}
