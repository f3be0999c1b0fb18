package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// This file tells apart the kinds of business that users do, since a pause is meant for some and not for others.

// leavesWayOut recognises the only way to repay a debt. So it does the only way to redeem shares or take back a stake,
// where that tests the version beside the pause and not the pause.
func leavesWayOut(entry *facts.Entry, witnesses []*facts.Entry, container string) bool {
	testsVersion := func(g *facts.Guard) bool {
		other := switchIn(g)
		return other != nil && other.Type != "bool" && other.Container == container
	}
	switch {
	case isRepayment(entry):
		return !slices.ContainsFunc(witnesses, isRepayment)
	case !entry.Gate.Mentions(testsVersion):
		return false
	case isRedemption(entry):
		return !slices.ContainsFunc(witnesses, burnsShares)
	}
	return returnsStake(entry) && !slices.ContainsFunc(witnesses, returnsStake)
}

// isRepayment reports whether an entry takes funds, gives none back, and lowers a holder's number.
func isRepayment(entry *facts.Entry) bool {
	lowersDebt := func(e *facts.Effect) bool {
		return e.Kind == facts.Subtracts && isInteger(e.Place) && isPersonal(e.Place, e.Keys)
	}
	return flowOf(entry) == inwards && slices.ContainsFunc(entry.Effects, lowersDebt)
}

// burnsShares includes the request for a payout that comes later.
func burnsShares(entry *facts.Entry) bool { return slices.ContainsFunc(entry.Effects, isBurn) }

// returnsStake reports whether an entry pays out funds that lie in their holder's own record.
func returnsStake(entry *facts.Entry) bool {
	return slices.ContainsFunc(entry.Effects, func(e *facts.Effect) bool {
		return isRelease(e) && e.Place != nil && len(e.Keys) > 0 && isPersonal(e.Place, e.Keys)
	})
}

// paysIn reports whether anybody can hand the function funds, other than to settle a loan or redeem shares.
func paysIn(f *model.Function) bool {
	return isPaidFor(f.Facts) && !isRedemption(f.Facts) && !settlesLoan(f)
}

func settlesLoan(f *model.Function) bool {
	return isPaidFor(f.Facts) && slices.ContainsFunc(f.Params, isSettlement)
}

// isNewBusiness tells a trade or a deposit from a repayment and a gift, which a pause often lets through.
func isNewBusiness(entry *facts.Entry) bool {
	lowers := func(e *facts.Effect) bool { return e.Kind == facts.Subtracts || e.Kind == facts.Removes }
	// A gift goes into one object, and a deposit into an account as well.
	isBooked := slices.ContainsFunc(entry.Effects, givesClaim) || len(changedBy(entry)) > 1
	return isBooked && !slices.ContainsFunc(entry.Effects, lowers) || isTradeWithCaller(entry)
}

// givesClaim recognises what a depositor gets: shares, an amount in their name, or coins on another chain.
func givesClaim(e *facts.Effect) bool {
	namesCaller := func(arg *facts.Term) bool { return arg.Has(facts.Caller) }
	switch e.Kind {
	case facts.Mints, facts.Burns:
		return true
	case facts.Adds, facts.Inserts:
		return isPersonal(e.Place, e.Keys)
	}
	return e.Kind == facts.Calls && slices.ContainsFunc(e.Args, namesCaller)
}

func isSigned(g *facts.Guard) bool { return g.Kind == facts.HasSignature }

// isRiskyPayout recognises funds that go out on a signed message, as a loan or as new coins. A pause is for these
// above all.
func isRiskyPayout(entry *facts.Entry) bool {
	raisesDebt := func(e *facts.Effect) bool {
		paysIt := func(other *facts.Effect) bool { return isRelease(other) && other.Value == e.Value }
		return e.Kind == facts.Adds && e.Value.Is(facts.Input) && isPersonal(e.Place, e.Keys) &&
			slices.ContainsFunc(entry.Effects, paysIt)
	}
	return isDelivery(entry) || slices.ContainsFunc(firstFew(entry.Effects), raisesDebt)
}

// isDelivery recognises a payout on a signed message, and coins that are minted for no payment, as a bridge's are.
func isDelivery(entry *facts.Entry) bool {
	mints := func(e *facts.Effect) bool { return e.Kind == facts.Mints }
	return entry.Gate.Demands(isSigned) || slices.ContainsFunc(entry.Effects, mints) && !isPaidFor(entry)
}

// servesUsers reports whether an entry moves funds for anybody, or for anybody who brings a signed message.
func servesUsers(entry *facts.Entry) bool {
	isOffice := func(g *facts.Guard) bool { return g.Privileged() && !isSigned(g) }
	return flowOf(entry) != 0 && !entry.Gate.Demands(isOffice)
}
