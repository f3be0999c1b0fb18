package powers

import (
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// judgeTaking looks at a privileged act that moves what users deposited, or rewrites their records.
func (u *unit) judgeTaking(a *act, isDeposited bool) {
	name := a.Entry.Name
	switch {
	case a.Kind == facts.Pays && isOutgoing(a) && isDeposited && u.isFreeAmount(a):
		u.grant(u.delayed(use(report.Withdraw, a, "take what users deposited with %s.", name), a), a.roles...)
	case isDeposited && spenderOf(a).From(facts.Input):
		power := use(report.Withdraw, a, "let any account take what users deposited, with %s.", name)
		u.grant(u.delayed(power, a), a.roles...)
	case isDeposited && approvesItsCaller(a):
		power := use(report.Withdraw, a, "take what users deposited: %s gives it an allowance over that.", name)
		u.grant(u.delayed(power, a), a.roles...)
	case a.Kind == facts.Destroys && a.Target == nil && isDeposited:
		u.grant(use(report.Withdraw, a, "destroy the contract with %s and take its ether.", name), a.roles...)
	case a.Kind == facts.Destroys && a.Target.Is(facts.Input) && u.holdsDeposits(a.Target.Type):
		u.grant(use(report.Seize, a, "close any user's %s with %s.", a.Target.Type, name), a.roles...)
	case u.inventsDeposit(a):
		power := use(report.Withdraw, a, "credit any account with a deposit through %s, which it can then withdraw.", name)
		u.grant(u.delayed(power, a), a.roles...)
	case u.rewritesDeposit(a):
		u.grant(use(report.Seize, a, "change any user's %s with %s.", a.place.Name, name), a.roles...)
	}
}

// inventsDeposit recognises a record that is raised at will, while nothing comes in and no other record is lowered.
func (u *unit) inventsDeposit(a *act) bool {
	if a.change != facts.Adds || !u.deposits[a.place] || u.balances[a.place] || a.place.Container != "" {
		return false
	}
	backs := func(other *act) bool { return other.place == nil || other.change == facts.Subtracts }
	isPaid := a.guards().Mentions(testsPayment)
	isAimed := a.by.Is(facts.Input) && slices.ContainsFunc(a.keys, isChosen)
	return isAimed && !isPaid && !u.some(u.actsOf[a.Entry], backs)
}

func approvesItsCaller(a *act) bool {
	spender := spenderOf(a)
	isSpender := func(role *facts.Role) bool { return spender.Is(facts.Load) && role.Place == spender.Place }
	return spender.Is(facts.Caller) || slices.ContainsFunc(a.roles, isSpender)
}

// rewritesDeposit recognises a change of another's record for which they are not paid.
func (u *unit) rewritesDeposit(a *act) bool {
	if !u.deposits[a.place] || len(a.keys) == 0 || u.balances[a.place] || a.change == facts.Adds {
		return false
	}
	// In an account or object that all share, a record under a number is that of an asset, and of no user.
	if key := a.keys[len(a.keys)-1]; a.place.Container != "" && strings.HasPrefix(key.Type, "u") {
		return false
	}
	paysUser := func(other *act) bool { return other.Kind == facts.Pays && slices.Contains(a.keys, other.To) }
	return u.isAnothers(move{a, a.keys[len(a.keys)-1], a.by}) && !u.some(u.actsOf[a.Entry], paysUser)
}

// judgeForwarding looks at an act by which anyone hands all deposits to an address that a privileged caller picks.
func (u *unit) judgeForwarding(a *act) {
	receiver, amount := a.To, a.Value
	if spender := spenderOf(a); spender != nil {
		receiver, amount = spender, a.Args[1]
	} else if a.Kind != facts.Pays || !isOutgoing(a) {
		return
	}
	// What sweeps up any token that a caller names is meant for a contract that keeps no deposits itself.
	isSweep := a.Target.Is(facts.Input)
	if isSweep || !receiver.Is(facts.Load) || len(receiver.Args) > 0 {
		return
	}
	if isFeeOrAll(amount) {
		const format = "be paid all that users deposited by %s, at %s."
		u.grant(use(report.Withdraw, a, format, a.Entry.Name, quote(a.Site)), u.roleBehind(receiver))
	}
	if !u.isMostOfIt(a, amount) {
		return
	}
	for _, setter := range u.leversOn(receiver.Place, u.isFreeChoice) {
		const format = "%s, and %s then hands it what users deposited."
		power := use(report.Withdraw, setter, format, setting(setter), a.Entry.Name)
		u.grant(u.delayed(power, setter), setter.roles...)
	}
}

// isMostOfIt reports whether an amount is at least half of the unit's balance, or all of what its entry takes in.
func (u *unit) isMostOfIt(a *act, amount *facts.Term) bool {
	const sample = 1e18
	isTakenIn := func(in *act) bool { return isIncoming(in) && in.Value == amount && facts.Same(in.Target, a.Target) }
	balance := amount.FindOperand(func(t *facts.Term) bool { return t.Op == facts.Balance })
	if balance == nil {
		return u.some(u.actsOf[a.Entry], isTakenIn)
	}
	u.deploy()
	deployed := &storing{unit: u, deploying: true, held: map[*facts.Term]span{balance: exactly(sample)}}
	return amount == balance || amount.Is(facts.DivDown) && deployed.span(amount).lo >= sample/2
}

// isFeeOrAll recognises a share of a deposit that is, on some path, the whole balance instead.
func isFeeOrAll(amount *facts.Term) bool {
	isAll := func(t *facts.Term) bool { return t.Is(facts.Balance) }
	isShare := func(t *facts.Term) bool {
		return t.Is(facts.DivDown) && t.From(facts.Payment) && !t.From(facts.Balance)
	}
	return amount.Is(facts.OneOf) && slices.ContainsFunc(amount.Args, isAll) && slices.ContainsFunc(amount.Args, isShare)
}

// holdsDeposits reports whether accounts of a type record what one user has deposited.
func (u *unit) holdsDeposits(container string) bool {
	for place, isDeposit := range u.deposits {
		if isDeposit && place.Container == container {
			return true
		}
	}
	return false
}

// drawsOn reports whether an act can move the funds that an exit pays from.
func (u *unit) drawsOn(a, exit *act) bool {
	if purse := purseOf(exit); purse != nil {
		return a.Kind == facts.Pays && isSamePurse(purseOf(a), purse)
	}
	return u.mayBe(a, exit.Target)
}

var standardAsset = &facts.Term{Op: facts.Call, Name: "asset"}

// spenderOf returns whom an act lets spend the unit's holding of a token, or nil.
func spenderOf(a *act) *facts.Term {
	isApproval := a.Kind == facts.Calls && len(a.Args) == 2 && strings.HasSuffix(strings.ToLower(a.Name), "approve")
	if !isApproval || a.Args[1].IsZero() {
		return nil
	}
	return a.Args[0]
}

// mayBe reports whether what an act moves can be the given asset. Ether is nil.
func (u *unit) mayBe(a *act, asset *facts.Term) bool {
	moved := a.Target
	if moved == nil || asset == nil {
		return moved == asset
	}
	if moved.From(facts.Input) {
		// What is kept off can be another token for the length of a transaction.
		isFirm := func(test *facts.Term) bool { return u.setterOf(comparedWith(test, moved)) == nil }
		return !a.Demands(func(guard *facts.Guard) bool { return excludes(guard.Test, moved) && isFirm(guard.Test) })
	}
	return moved.Op == asset.Op && moved.Place == asset.Place && moved.Name == asset.Name || asset.From(facts.Input)
}

// excludes recognises the test with which a function that rescues stray tokens keeps off the deposited ones.
func excludes(test, token *facts.Term) bool {
	if other := comparedWith(test, token); other != nil {
		return test.Op == facts.Ne && !other.IsZero() && other.Op != facts.Self
	}
	isUnlisted := test.Is(facts.Not) || test.Is(facts.Eq) && test.Args[1].IsZero()
	return isUnlisted && test.Args[0].Is(facts.Load) && mentions(test, token)
}

// isFreeAmount reports whether the caller decides how much is paid, or takes all, rather than fees or a surplus.
func (u *unit) isFreeAmount(a *act) bool {
	if !slices.ContainsFunc(alternatives(a.Value), u.reachesAll) || a.To.Is(facts.Self) {
		return false
	}
	isLimited := func(guard *facts.Guard) bool {
		test := guard.Test
		if !test.Is(facts.Le) && !test.Is(facts.Lt) || !computedFrom(test.Args[0], a.Value) {
			return false
		}
		return test.Args[1].Is(facts.Sub) || test.Args[1].Is(facts.Load) && !u.isUsersMoney(test.Args[1].Place)
	}
	isAccounted := func(other *act) bool {
		isOwed := slices.Contains(other.keys, a.To) || !u.isUsersMoney(other.place)
		isDeducted := other.place != nil && other.change == facts.Subtracts && other.by.Has(facts.Input)
		return isDeducted && isOwed || other.Kind == facts.Burns
	}
	return !a.Demands(isLimited) && !u.some(u.actsOf[a.Entry], isAccounted)
}

// reachesAll reports whether an amount can be all that there is, in one call or in several.
func (u *unit) reachesAll(t *facts.Term) bool {
	isPlain := func(factor *facts.Term) bool { return factor.Is(facts.Const) || factor.Is(facts.Input) }
	switch {
	case t == nil || !u.budget.Spend(1):
		return false
	case t.Op == facts.DivDown:
		return isPlain(t.Args[1]) && u.reachesAll(t.Args[0])
	case t.Op == facts.Mul:
		return isPlain(t.Args[1]) && u.reachesAll(t.Args[0]) || t.Args[0].Is(facts.Const) && u.reachesAll(t.Args[1])
	case t.Op == facts.Sub:
		// A surplus is whatever the caller likes if it can set what is owed.
		return t.Args[0].Is(facts.Balance) && u.setterOf(t.Args[1]) != nil
	case t.Op == facts.Load:
		return len(t.Args) == 0 && u.isUsersMoney(t.Place) && u.isBuiltUp(t.Place)
	}
	return t.Is(facts.Balance) || t.Is(facts.Input) || t.Is(facts.Member) && t.From(facts.Input)
}

// isUsersMoney reports whether a counter is one that users' own withdrawals lower.
func (u *unit) isUsersMoney(place *facts.Place) bool {
	isWithdrawal := func(a *act) bool { return a.change == facts.Subtracts && !a.privileged() }
	return u.some(u.writers[place], isWithdrawal)
}
