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
	case u.rewritesDeposit(a):
		u.grant(use(report.Seize, a, "change any user's %s with %s.", a.place.Name, name), a.roles...)
	}
}

func approvesItsCaller(a *act) bool {
	spender := spenderOf(a)
	isSpender := func(role *facts.Role) bool { return spender.Is(facts.Load) && role.Place == spender.Place }
	return spender.Is(facts.Caller) || slices.ContainsFunc(a.roles, isSpender)
}

// findCustody covers deposits that no depositor can take back, and that a privileged caller pays out to them.
func (u *unit) findCustody() {
	for _, a := range u.acts {
		isDebit := a.privileged() && a.change == facts.Subtracts && a.place != nil && !u.balances[a.place]
		if !isDebit || !a.holder().Is(facts.Input) || !u.isBuiltUp(a.place) || !u.budget.Spend(len(a.Entry.Effects)) {
			continue
		}
		repays := func(out *act) bool { return out.Kind == facts.Pays && isOutgoing(out) && out.To == a.holder() }
		isOwnDoing := func(other *act) bool { return !other.privileged() && other.change != facts.Adds }
		if slices.ContainsFunc(u.actsOf[a.Entry], repays) && !slices.ContainsFunc(u.writers[a.place], isOwnDoing) {
			u.grant(use(report.Block, a, "keep any deposit for good, since only %s pays one back.", a.Entry.Name), a.roles...)
		}
	}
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
	return u.isAnothers(move{a, a.keys[len(a.keys)-1], a.by}) && !slices.ContainsFunc(u.actsOf[a.Entry], paysUser)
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
	if !amount.Is(facts.Balance) {
		return
	}
	for _, setter := range u.writers[receiver.Place] {
		if setter.privileged() && setter.by.From(facts.Input) && !setter.Entry.Once {
			const format = "%s, and %s then hands it what users deposited."
			power := use(report.Withdraw, setter, format, setting(setter), a.Entry.Name)
			u.grant(u.delayed(power, setter), setter.roles...)
		}
	}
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
func drawsOn(a, exit *act) bool {
	if purse := purseOf(exit); purse != nil {
		return a.Kind == facts.Pays && isSamePurse(purseOf(a), purse)
	}
	return mayBe(a, exit.Target)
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
func mayBe(a *act, asset *facts.Term) bool {
	moved := a.Target
	if moved == nil || asset == nil {
		return moved == asset
	}
	if moved.From(facts.Input) {
		return !a.Demands(func(guard *facts.Guard) bool { return excludes(guard.Test, moved) })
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
	isWhole := func(t *facts.Term) bool {
		return t.Is(facts.Balance) || t.Is(facts.Input) || t.Is(facts.Member) && t.From(facts.Input)
	}
	if !slices.ContainsFunc(alternatives(a.Value), isWhole) || a.To.Is(facts.Self) {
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
	return !a.Demands(isLimited) && !slices.ContainsFunc(u.actsOf[a.Entry], isAccounted)
}

// isUsersMoney reports whether a counter is one that users' own withdrawals lower.
func (u *unit) isUsersMoney(place *facts.Place) bool {
	isWithdrawal := func(a *act) bool { return a.change == facts.Subtracts && !a.privileged() }
	return slices.ContainsFunc(u.writers[place], isWithdrawal)
}
