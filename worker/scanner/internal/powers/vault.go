package powers

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
)

// maxExits bounds the ways out of a vault that are looked at.
const maxExits = 32

// findVaultPowers covers whatever holds users' funds: vaults, pools, stakes.
func (u *unit) findVaultPowers() {
	exits, redemptions := u.findExits(), u.findRedemptions()
	isStandard := u.lacks("ERC4626")
	if len(exits)+len(redemptions) == 0 && !isStandard {
		u.findCustody()
		return
	}
	for _, a := range u.acts {
		if !u.budget.Spend(len(exits)) {
			return
		}
		isDrawnOn := func(out *act) bool { return u.drawsOn(a, out) }
		isDeposited := isStandard && u.mayBe(a, standardAsset) || slices.ContainsFunc(exits, isDrawnOn)
		if a.privileged() {
			u.judgeTaking(a, isDeposited)
		} else if isDeposited {
			u.judgeForwarding(a)
		}
	}
	var worst fee
	for _, out := range u.plainestFirst(slices.Concat(exits, redemptions)) {
		u.judgeExit(out)
		if found := u.exitFee(out); found.outweighs(worst) && found.lever != nil {
			worst = found
		}
	}
	u.recordFee(worst, "withdrawals")
	u.recordFee(u.entryFee(), "deposits")
}

// findExits returns the payments by which users get back what they deposited, those of the simplest entries first.
func (u *unit) findExits() (exits []*act) {
	var payments []*act
	for _, a := range u.acts {
		if a.Kind == facts.Pays && !a.privileged() && isOutgoing(a) {
			payments = append(payments, a)
		}
	}
	slices.SortStableFunc(payments, func(a, b *act) int { return len(a.Entry.Effects) - len(b.Entry.Effects) })
	prices := u.pricesDemanded()
	for _, a := range payments {
		acts := u.actsOf[a.Entry]
		if len(exits) == maxExits || u.budget.Exhausted() {
			break
		}
		if u.some(acts, u.isClaim) || u.isRefund(a) || returnsStake(a, prices) {
			exits = append(exits, a)
		}
	}
	return exits
}

// findRedemptions returns the burns of a user's shares for which another program is told to pay.
func (u *unit) findRedemptions() (burns []*act) {
	for _, a := range u.acts {
		isOwnBurn := a.Kind == facts.Burns && a.From.Is(facts.Caller) && !a.privileged()
		if !isOwnBurn || u.Token != nil || len(burns) == maxExits || !u.budget.Spend(len(u.actsOf[a.Entry])) {
			continue
		}
		shares := a.Value.FindOperand(func(t *facts.Term) bool { return t.Is(facts.Input) })
		isWorth := func(arg *facts.Term) bool { return arg != shares && computedFrom(arg, shares) }
		paysOut := func(call *act) bool { return call.Kind == facts.Calls && slices.ContainsFunc(call.Args, isWorth) }
		if u.some(u.actsOf[a.Entry], paysOut) {
			burns = append(burns, a)
		}
	}
	return burns
}

// plainestFirst puts withdrawals before the trades and loans that pay from the same funds, since a power's
// description names the first exit that it stops.
func (u *unit) plainestFirst(exits []*act) []*act {
	var withdrawals, others []*act
	for _, out := range exits {
		if u.givesUpClaim(out.Entry) {
			withdrawals = append(withdrawals, out)
		} else {
			others = append(others, out)
		}
	}
	return append(withdrawals, others...)
}

// givesUpClaim tells a withdrawal from a trade or a loan.
func (u *unit) givesUpClaim(entry *facts.Entry) bool {
	return u.some(u.actsOf[entry], func(a *act) bool { return u.isClaim(a) || isSurrender(a) })
}

// isSurrender recognises the lowering of a count of shares by the coins that the caller hands in.
func isSurrender(a *act) bool {
	return a.change == facts.Subtracts && a.by.Is(facts.Balance) && a.by.Args[0].Is(facts.Input)
}

// purseOf returns which of the unit's accounts or balances an act empties. It is nil on Ethereum,
// where a contract has one balance of each asset.
func purseOf(a *act) *facts.Term {
	switch {
	case a.Place != nil:
		return &facts.Term{Op: facts.Load, Place: a.Place}
	case len(a.Args) == 1 && a.Name != "call":
		return a.Args[0]
	}
	return nil
}

func isSamePurse(a, b *facts.Term) bool {
	return a.Is(b.Op) && a.Place == b.Place && (a.Op == facts.Load || a.Op == facts.Input || a.Shape() == b.Shape())
}

// isRefund recognises a payment to a user out of a purse that users pay into.
func (u *unit) isRefund(a *act) bool {
	purse := purseOf(a)
	if purse == nil || a.To != nil && !isChosen(a.To) || !u.budget.Spend(len(u.acts)/8) {
		return false
	}
	return u.some(u.acts, func(in *act) bool {
		isJoined := in.Kind == facts.Adds && in.place == purse.Place && in.Value.Is(facts.Balance)
		isPaidIn := in.Kind == facts.Pays && in.From.Is(facts.Caller) && isSamePurse(in.To, purse)
		return !in.privileged() && (isJoined || isPaidIn)
	})
}

// returnsStake recognises a payment to the caller of a fixed sum that an entry demands as its price.
func returnsStake(a *act, prices placeSet) bool {
	return a.To.Is(facts.Caller) && a.Target == nil && a.Value.Is(facts.Load) && prices[a.Value.Place]
}

// pricesDemanded returns the places that say how much ether a call must bring.
func (u *unit) pricesDemanded() placeSet {
	prices := placeSet{}
	for _, entry := range u.Entries {
		for _, guard := range entry.Gate {
			if guard.Test.Is(facts.Eq) && guard.Test.From(facts.Payment) {
				eachLoad(guard.Test, func(load *facts.Term) { prices[load.Place] = true })
			}
		}
	}
	return prices
}

// isOutgoing recognises a payment of something other than the unit's own token out of its keeping.
func isOutgoing(a *act) bool { return a.From.Is(facts.Self) && !a.Target.Is(facts.Self) }

// isClaim recognises the lowering of a user's record that somebody's paying in raises.
func (u *unit) isClaim(a *act) bool {
	if a.Kind == facts.Burns {
		return isChosen(a.From)
	}
	isLowered := a.change == facts.Subtracts || a.change == facts.Sets && a.by.IsZero()
	return a.place != nil && isLowered && !u.allowances[a.place] && isPersonal(a) && u.isBuiltUp(a.place)
}

// isPersonal reports whether a write is to one user's record, and not to an account or object that all share.
func isPersonal(a *act) bool {
	isOwned := func(guard *facts.Guard) bool { return guard.Kind == facts.Holds && mentions(guard.Test, a.holder()) }
	written := &facts.Term{Op: facts.Load, Place: a.place, Args: a.keys}
	return isPerAccount(written) || len(a.keys) > 0 && a.Demands(isOwned)
}

func (u *unit) isBuiltUp(place *facts.Place) bool {
	if built, done := u.deposits[place]; done {
		return built
	}
	if u.deposits == nil {
		u.deposits = placeSet{}
	}
	u.deposits[place] = u.some(u.writers[place], func(a *act) bool {
		isRaised := a.change == facts.Adds || a.change == facts.Sets && !a.by.Is(facts.Const)
		if !isRaised || a.privileged() {
			return false
		}
		return a.by.Has(facts.Payment) || a.by.Is(facts.Balance) || u.some(u.actsOf[a.Entry], isIncoming)
	})
	return u.deposits[place]
}

func isIncoming(a *act) bool {
	isIntoPurse := a.From.Is(facts.Caller) && purseOf(a) != nil
	return a.Kind == facts.Pays && !a.From.Is(facts.Self) && (a.To.Is(facts.Self) || isIntoPurse)
}
