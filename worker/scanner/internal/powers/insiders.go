package powers

import (
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// maxInsiders bounds the special accounts that are tried on one function.
const maxInsiders = 12

// insidersOf lists the tests by which a transfer singles out one of the given accounts.
func (u *unit) insidersOf(transfer *facts.Transfer, accounts ...*facts.Term) (tests []*facts.Term) {
	isAccount := func(t *facts.Term) bool {
		return slices.Contains(accounts, t) || t.Op == facts.Caller && t.Name == "origin"
	}
	u.eachTest(transfer, func(t *facts.Term) {
		isKnown := func(known *facts.Term) bool { return facts.Same(known, t) }
		if len(tests) < maxInsiders && u.singlesOut(t, isAccount) && !slices.ContainsFunc(tests, isKnown) {
			tests = append(tests, t)
		}
	})
	return tests
}

func (u *unit) singlesOut(t *facts.Term, isAccount func(*facts.Term) bool) bool {
	switch t.Op {
	case facts.Eq, facts.Ne:
		account, other := t.Args[0], t.Args[1]
		if account.FindOperand(isAccount) == nil {
			account, other = other, account
		}
		isKept := !isChosen(other) && !other.IsZero() && other.Op != facts.Self && !u.isMarket(other)
		return account.Op != facts.OneOf && account.FindOperand(isAccount) != nil && isKept
	case facts.Load:
		// A table of numbers can give the pair one and an insider another.
		isMixed := u.marketLists[t.Place] && t.Place.Type != "bool" && len(u.writers[t.Place]) == 0
		return len(t.Args) > 0 && isAccount(t.Args[len(t.Args)-1]) && (isMixed || u.isExclusive(t.Place))
	case facts.Call:
		return t.Name == "hasRole" && len(t.Args) == 2 && isAccount(t.Args[1])
	}
	return false
}

// roleBehind returns the role that an insider's test stands for.
func (u *unit) roleBehind(test *facts.Term) *facts.Role {
	name, place := "a fixed address", (*facts.Place)(nil)
	if load := test.FindOperand(func(t *facts.Term) bool { return t.Op == facts.Load }); load != nil {
		name, place = strings.TrimLeft(load.Place.Name, "_"), load.Place
	} else if call := test.FindOperand(func(t *facts.Term) bool { return t.Op == facts.Call }); call != nil {
		name = call.Name
	}
	isNamed := func(role *facts.Role) bool { return role.Name == name }
	if i := u.search(u.acts, func(a *act) bool { return slices.ContainsFunc(a.roles, isNamed) }); i >= 0 {
		return u.acts[i].roles[slices.IndexFunc(u.acts[i].roles, isNamed)]
	}
	return u.unlistedRole(name, place)
}

func (u *unit) playInsider(transfer *facts.Transfer, trade trade, insider *facts.Term) *scene {
	s := u.play(transfer, trade, smallShare)
	s.insider = insider
	return s
}

// findUnbalancedTransfers looks for an account whose transfers credit more than they debit.
func (u *unit) findUnbalancedTransfers() {
	for _, transfer := range u.Token.Transfers {
		all := u.movesOf(transfer.Entry)
		if len(all.credits) == 0 {
			continue
		}
		insiders := u.insidersOf(transfer, transfer.From, transfer.To, transfer.Spender)
		for _, trade := range [...]trade{gift, circle} {
			// What is amiss for everybody is no privilege, and more likely a kind of token that is not understood.
			if len(insiders) == 0 || u.playInsider(transfer, trade, nil).surplus(all) != nil {
				break
			}
			for _, insider := range insiders {
				u.judgeSurplus(u.playInsider(transfer, trade, insider), all)
			}
		}
	}
}

func (u *unit) judgeSurplus(s *scene, all moves) {
	credit := s.surplus(all)
	if credit == nil {
		return
	}
	const format = "create tokens by transferring: for that account, %s credits more than is taken from the sender."
	power := use(report.Mint, credit, format, quote(credit.Site))
	if u.bypassesSupply(credit) || credit.place == nil {
		power.Backdoor = facts.HiddenBalanceWrite
	}
	u.grant(power, u.roleBehind(s.insider))
}

// surplus returns a credit that can be far more than all that is debited along with it, or nil.
func (s *scene) surplus(all moves) *act {
	if !s.budget.Spend(all.pairs()) {
		return nil
	}
	for _, credit := range all.credits {
		if s.passes(credit.Gate).level == never {
			continue
		}
		debited := 0.0
		for _, debit := range all.debits {
			if follows(debit.act, credit.act) && s.passes(debit.Gate).level != never && !s.isUncovered(debit) {
				debited += (&stretch{scene: s}).push(debit.amount, false).value
			}
		}
		isFee := computedFrom(credit.amount, s.transfer.Amount) && credit.account != s.transfer.To && debited > 0
		if credited := (&stretch{scene: s}).push(credit.amount, true); credited.value > excess*debited && !isFee {
			return credit.act
		}
	}
	return nil
}

// isUncovered recognises a debit that wraps around, because the insider skips the test of the balance.
func (s *scene) isUncovered(debit move) bool {
	if s.insider == nil || debit.place == nil || debit.account != s.transfer.From {
		return false
	}
	tested, reached := false, false
	for _, o := range s.obstaclesOf(s.transfer) {
		isBalance := func(t *facts.Term) bool {
			return t.Op == facts.Load && s.balances[t.Place] && slices.Contains(t.Args, debit.account)
		}
		switch {
		case o.guard != nil:
			reached = reached || o.guard.Test.FindOperand(isBalance) != nil
		case o.Test.FindOperand(isBalance) != nil && o.asksForEnough():
			tested, reached = true, reached || s.passes(o.Gate).level != never && !s.isWaived(o.Test)
		}
	}
	return tested && !reached
}

// isWaived recognises `insider || enough` and `!(tooLittle && !insider)`.
func (s *scene) isWaived(test *facts.Term) bool {
	want := test.Is(facts.Or)
	if test.Is(facts.Not) && test.Args[0].Is(facts.And) {
		test = test.Args[0]
	} else if !want {
		return false
	}
	s.steps = 0
	return slices.ContainsFunc(test.Args, func(side *facts.Term) bool {
		return mentions(side, s.insider) && !s.readsBalance(side) && s.holds(side, want).level == standing
	})
}
