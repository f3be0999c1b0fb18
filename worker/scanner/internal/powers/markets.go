package powers

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
)

// findMarkets follows a pair's address from the factory into variables and lists.
func (u *unit) findMarkets() {
	all := slices.Concat(u.setup, u.acts)
	for _, a := range all {
		if a.Kind == facts.Sets && len(a.keys) == 0 && (u.isMarket(a.Value) || u.keepsFirstRecipient(a)) {
			u.markets[a.place] = true
		}
	}
	for _, a := range all {
		isListing := a.Kind == facts.Sets && len(a.keys) == 1 && !a.Value.IsZero()
		if isListing && !u.isBook(a.place) && u.isMarket(a.keys[0]) {
			u.marketLists[a.place] = true
		}
	}
	for _, transfer := range u.Token.Transfers {
		u.eachTest(transfer, func(test *facts.Term) {
			if other := comparedWith(test, transfer.To); other.Is(facts.Load) {
				u.recipients[other.Place] = true
			}
		})
	}
}

// keepsFirstRecipient recognises a variable that learns the pair by itself. The first transfer through a spender is
// the router's, which adds the liquidity.
func (u *unit) keepsFirstRecipient(a *act) bool {
	transfer := u.transfers[a.Entry]
	isUnchanged := func(guard *facts.Guard) bool {
		return guard.Test.Is(facts.Eq) && slices.ContainsFunc(guard.Test.Args, isLoadOf(a.place)) && !isChosen(guard.Test)
	}
	return transfer != nil && transfer.Spender != nil && a.by == transfer.To && (a.isLatched() || a.Demands(isUnchanged))
}

// isMarket reports whether an address is that of a pair, by the interface of Uniswap's factories and their
// forks, or by the way in which they derive it from the two tokens.
func (u *unit) isMarket(t *facts.Term) bool {
	return slices.ContainsFunc(alternatives(t), func(t *facts.Term) bool {
		if t.Is(facts.Call) {
			return t.Name == "createPair" || t.Name == "getPair" || t.Name == "createPool" || t.Name == "getPool"
		}
		if t.Is(facts.Hash) {
			return t.Find(func(salt *facts.Term) bool { return salt != t && isHashOfSelf(salt) }) != nil
		}
		return t.Is(facts.Load) && u.markets[t.Place]
	})
}

func isHashOfSelf(t *facts.Term) bool {
	return t.Op == facts.Hash && t.Has(facts.Self) && !t.Has(facts.Input)
}

// isCalled reports whether the unit ever calls the address in a variable, as it does a router.
func (u *unit) isCalled(place *facts.Place) bool {
	calls := func(a *act) bool { return a.Kind == facts.Calls && a.Target.Find(isLoadOf(place)) != nil }
	return u.some(u.setup, calls) || u.some(u.acts, calls)
}

// comparedWith returns the other side of a test of equality with an account, or nil.
func comparedWith(test, account *facts.Term) *facts.Term {
	if test.Is(facts.Eq) || test.Is(facts.Ne) {
		if i := slices.Index(test.Args, account); i >= 0 {
			return test.Args[1-i]
		}
	}
	return nil
}

// eachTest visits, once each, every part of the conditions in a transfer.
func (u *unit) eachTest(transfer *facts.Transfer, visit func(*facts.Term)) {
	seen := map[*facts.Term]bool{}
	var inGate func(facts.Gate)
	var inTerm func(*facts.Term)
	inTerm = func(t *facts.Term) {
		if t == nil || seen[t] || !u.budget.Spend(1) {
			return
		}
		seen[t] = true
		visit(t)
		for _, arg := range t.Args {
			inTerm(arg)
		}
		if t.Op == facts.OneOf {
			for _, gate := range u.Token.Choices[t] {
				inGate(gate)
			}
		}
	}
	inGate = func(gate facts.Gate) {
		for guard := range gate.All() {
			inTerm(guard.Test)
		}
	}
	inGate(transfer.Entry.Gate)
	for _, check := range transfer.Checks {
		inGate(check.Gate)
		inTerm(check.Test)
	}
	for _, a := range u.actsOf[transfer.Entry] {
		inGate(a.Gate)
		inTerm(a.by)
		inTerm(a.holder())
	}
}
