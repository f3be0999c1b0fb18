package powers

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// excess is how many times what is due a credit must be, to be no matter of rounding.
const excess = 1.5

func (u *unit) judgeCredit(credit move, all moves) {
	switch {
	case u.isFunded(credit, all) || u.isReleased(credit):
	case u.isPaidFor(credit):
		u.judgePrice(credit)
	case !credit.privileged() && credit.amount.Is(facts.OneOf):
		u.judgeChoices(credit)
	case !credit.privileged() && (u.isUnearned(credit) || u.isRepeatable(credit)) && u.bypassesSupply(credit.act):
		u.record(hiddenIssue(credit.act, "lets a caller of "+credit.Entry.Name+" create any number of tokens"))
	case !credit.privileged() || u.isOwed(credit) && !u.drawsDown(credit):
		u.judgeClaim(credit)
	case !u.isRoutine(credit):
		power := u.minting(credit)
		if !power.Bounded && u.bypassesSupply(credit.act) {
			power = u.hiddenWrite(report.Mint, credit.act, "add to a balance")
		}
		u.grant(power, credit.roles...)
	}
}

// isUnearned reports whether the caller names the amount of a credit, and nothing limits it or is given for it.
func (u *unit) isUnearned(credit move) bool {
	restricts := func(guard *facts.Guard) bool {
		isKept := func(t *facts.Term) bool { return t.Op == facts.Load && !u.isBook(t.Place) || t.Op == facts.Call }
		isLimit := mentions(guard.Test, credit.amount) && guard.Test.Find(isKept) != nil
		return guard.Kind == facts.Unseen || guard.OnCaller() || guard.Test.Has(facts.Caller) || isLimit
	}
	isBesides := func(a *act) bool { return a != credit.act && (a.place == nil || a.change == facts.Subtracts) }
	if !credit.amount.Is(facts.Input) || credit.Entry.Once || slices.Contains(u.Hooks, credit.Entry) {
		return false
	}
	u.deploy()
	isAny := (&storing{unit: u, act: credit.act}).span(credit.amount).hi >= vast
	return isAny && !credit.guards().Mentions(restricts) && !u.some(u.actsOf[credit.Entry], isBesides)
}

// isRepeatable recognises a credit, out of a table that deployment fills, of which its entry keeps no note.
func (u *unit) isRepeatable(credit move) bool {
	isGift := func(t *facts.Term) bool {
		return t.Op == facts.Load && slices.ContainsFunc(t.Args, isCaller) && len(u.writers[t.Place]) == 0
	}
	return len(credit.Entry.Effects) == 1 && credit.amount.FindOperand(isGift) != nil
}

// judgeUnderflow looks at a debit that a privileged caller can make larger than the balance, which then wraps around.
func (u *unit) judgeUnderflow(debit move) {
	testsBalance := func(guard *facts.Guard) bool { return u.readsBalance(guard.Test) || guard.Test.Has(facts.Call) }
	if !debit.Wraps || !debit.privileged() || !debit.amount.Is(facts.Input) || debit.guards().Mentions(testsBalance) {
		return
	}
	isBounded := func(guard *facts.Guard) bool {
		test := guard.Test
		return (test.Is(facts.Le) || test.Is(facts.Lt)) && mentions(test.Args[0], debit.amount)
	}
	if !debit.guards().Mentions(isBounded) {
		const format = "create any number of tokens with %s: %s can go below zero, and then wraps around."
		u.grant(use(report.Mint, debit.act, format, debit.Entry.Name, quote(debit.Site)), debit.roles...)
	}
}

// judgeChoices looks at a credit that anyone may ask for, and that comes to something only for a privileged caller.
func (u *unit) judgeChoices(credit move) {
	for i, amount := range credit.amount.Args {
		chosen := *credit.act
		chosen.roles = u.rolesOf(u.choice(credit.amount, i))
		if chosen.privileged() && amount.From(facts.Input) {
			u.judgeCredit(move{&chosen, credit.account, amount}, moves{})
		}
	}
}

// isOwed recognises what a caller collects out of a record of their own. Having such a record is no privilege.
func (u *unit) isOwed(credit move) bool {
	isOwnRecord := func(t *facts.Term) bool {
		return t.Op == facts.Load && !u.isBook(t.Place) && slices.ContainsFunc(t.Args, isChosen)
	}
	isNamed := func(role *facts.Role) bool { return !u.isUnlisted(role) }
	return credit.account.Is(facts.Caller) && credit.amount.FindOperand(isOwnRecord) != nil &&
		!credit.amount.From(facts.Input) && !slices.ContainsFunc(credit.roles, isNamed)
}

// judgePrice looks at a sale of new tokens with no cap, at a price that a privileged caller can bring to nothing.
func (u *unit) judgePrice(credit move) {
	const oneEther = 1e18
	payment := credit.amount.FindOperand(func(t *facts.Term) bool { return t.Op == facts.Payment })
	if payment == nil || u.limitOnSupply(credit) != "" || u.drawsDown(credit) {
		return
	}
	s := u.play(&facts.Transfer{Entry: credit.Entry, Amount: payment}, gift, 0)
	s.amount = oneEther
	most := (&stretch{scene: s}).push(credit.amount, true)
	if most.lever == nil || !most.lever.by.From(facts.Input) || most.value < widestCap*u.supply {
		return
	}
	const format = "%s, and %s then creates any number of tokens for next to nothing."
	u.grant(use(report.Mint, most.lever, format, setting(most.lever), credit.Entry.Name), most.lever.roles...)
}

// hiddenIssue is the making of tokens that the code arranges with no role to call it.
func hiddenIssue(a *act, what string) facts.Power {
	power := use(report.Mint, a, "%s %s, and totalSupply does not show it.", quote(a.Site), what)
	power.Backdoor = facts.HiddenBalanceWrite
	return power
}

func (u *unit) minting(m move) facts.Power {
	limit := u.limitOnMinting(m)
	if limit == "" {
		return use(report.Mint, m.act, "create any number of tokens with %s.", m.Entry.Name)
	}
	power := use(report.Mint, m.act, "create tokens with %s, %s.", m.Entry.Name, limit)
	power.Bounded = true
	return power
}

// judgeClaim looks at new tokens that anyone may collect, in an amount that a privileged caller sets.
func (u *unit) judgeClaim(credit move) {
	if !credit.amount.Is(facts.Load) || u.isBook(credit.amount.Place) || u.limitOnSupply(credit) != "" {
		return
	}
	for _, l := range u.reachOf(credit.amount.Place).levers {
		if l.isUnlimited() && len(u.movesOf(l.Entry).debits) == 0 && l.place == credit.amount.Place {
			const format = "%s, and %s then creates that many tokens."
			power := use(report.Mint, l.act, format, setting(l.act), credit.Entry.Name)
			if u.transfers[credit.Entry] != nil && u.bypassesSupply(credit.act) && !u.changesSupply(l.Entry) {
				power.Backdoor = facts.HiddenBalanceWrite
			}
			u.grant(power, l.roles...)
			return
		}
	}
}

// isFunded reports whether a credit is taken from another balance.
func (u *unit) isFunded(credit move, all moves) bool {
	if credit.amount.Is(facts.Load) && u.balances[credit.amount.Place] && len(all.overwrites) > 0 {
		return true
	}
	input := credit.amount.FindOperand(func(t *facts.Term) bool { return t.Op == facts.Input })
	isSource := func(debit move) bool {
		isUnclear := input == nil || debit.amount.Op == facts.OneOf || debit.amount.Op == facts.Other
		isRelated := isUnclear || mentions(debit.amount, input)
		isPaidOnce := credit.Repeats && !debit.Repeats && credit.amount == input && debit.amount == input
		return isRelated && follows(debit.act, credit.act) && !isPaidOnce
	}
	return slices.ContainsFunc(all.debits, isSource) && !u.outruns(credit, input, all)
}

// outruns reports whether, for a sample of the input, an entry credits far more than it debits.
func (u *unit) outruns(credit move, input *facts.Term, all moves) bool {
	if input == nil || len(u.balances) > 1 || len(u.rates) > 0 {
		return false
	}
	u.deploy()
	total := func(changes []move) (sum span) {
		for _, m := range changes {
			if follows(m.act, credit.act) {
				amount := (&storing{unit: u, held: map[*facts.Term]span{input: exactly(u.supply)}}).span(m.amount)
				sum = span{sum.lo + amount.lo, sum.hi + amount.hi}
			}
		}
		return sum
	}
	isAlways := func(m move) bool { return slices.Equal(m.Gate, credit.Gate) }
	credits := slices.DeleteFunc(slices.Clone(all.credits), func(m move) bool { return !isAlways(m) })
	return total(credits).lo > excess*total(all.debits).hi
}

// isPaidFor recognises a sale or a deposit, even one that only listed buyers may make.
func (u *unit) isPaidFor(credit move) bool {
	return credit.amount.Has(facts.Payment) || u.some(u.actsOf[credit.Entry], func(a *act) bool {
		isOtherAsset := !a.Target.Is(facts.Self) && (a.Target != nil || u.Token == nil)
		return a.Kind == facts.Pays && a.From.Is(facts.Caller) && isOtherAsset
	})
}

// isRoutine recognises what anyone's call does just as well, such as minting the fees that have accrued.
func (u *unit) isRoutine(credit move) bool {
	return !credit.amount.From(facts.Input) && u.some(u.acts, func(a *act) bool {
		return a.Site == credit.Site && !a.privileged() && a.by.Shape() == credit.amount.Shape()
	})
}
