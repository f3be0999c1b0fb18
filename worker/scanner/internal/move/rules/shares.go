package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// This file recognises amounts that are converted into shares.

// conversion is an amount of funds turned into shares, at a rate that the shares themselves are part of.
type conversion struct {
	// booking adds the shares to their place, subtracts them, or mints them.
	booking *facts.Effect
	amount  *facts.Term
}

// conversions finds the bookings whose value is one of the amounts, scaled by state and rounded down.
func conversions(pass *analysis.Pass, entry *facts.Entry, amounts []*facts.Term) (found []conversion) {
	if len(amounts) == 0 {
		return nil
	}
	for _, e := range entry.Effects {
		isBooking := isAdjustment(e) || isOfSupply(e)
		if !isBooking || e.Demands((*facts.Guard).Privileged) || !pass.Budget.Spend(len(amounts)) {
			continue
		}
		for _, amount := range amounts {
			if scalesDown(e.Value, amount, maxScaling) && (isRatedByItself(e) || isRatedByIndex(e, amount)) {
				found = append(found, conversion{e, amount})
				break
			}
		}
	}
	return found
}

// maxScaling is how many operations may lie between an amount and its shares.
const maxScaling = 6

// scalesDown reports whether a value is the amount, multiplied and divided with nothing rounded up,
// and at least once divided by something stored.
func scalesDown(value, amount *facts.Term, depth int) bool {
	switch {
	case depth == 0 || value == nil:
		return false
	case value.Is(facts.DivDown) && isStored(value.Args[1]) && isMultiple(value.Args[0], amount, depth-1):
		return true
	case value.Is(facts.DivDown):
		return scalesDown(value.Args[0], amount, depth-1)
	case value.Is(facts.Mul), isEither(value):
		return scalesDown(value.Args[0], amount, depth-1) || scalesDown(value.Args[1], amount, depth-1)
	}
	return false
}

func isMultiple(value, amount *facts.Term, depth int) bool {
	if grossOf(value) == amount || value == amount {
		return true
	}
	hasAmount := func(factor *facts.Term) bool { return isMultiple(factor, amount, depth-1) }
	return depth > 0 && value.Is(facts.Mul) && slices.ContainsFunc(value.Args, hasAmount)
}

// grossOf returns the amount from which a fee has been taken, or else the term itself.
func grossOf(net *facts.Term) *facts.Term {
	if net.Is(facts.Sub) && net.Args[1].Contains(net.Args[0]) {
		return net.Args[0]
	}
	return net
}

func isStored(t *facts.Term) bool { return t.Has(facts.Load) || t.Find(isLiveBalance) != nil }

// On Aptos it is the framework that keeps a coin's supply, and what an account holds.
var (
	supplyQueries  = words.Of("coin::supply fungible_asset::supply")
	balanceQueries = words.Of("coin::balance fungible_asset::balance primary_fungible_store::balance")
)

// isLiveBalance recognises funds that are measured, and that anybody may therefore be able to add to.
func isLiveBalance(t *facts.Term) bool {
	return t.Is(facts.Balance) && t.Args[0].Is(facts.Load) || t.Is(facts.Call) && balanceQueries[t.Name]
}

// isRatedByItself tells shares from a fee or an index, whose rates come from elsewhere.
func isRatedByItself(booking *facts.Effect) bool {
	return booking.Value.Find(func(t *facts.Term) bool { return isTotalOf(booking, t) }) != nil
}

// isTotalOf reports whether a term is the number of the shares that a booking is of.
func isTotalOf(booking *facts.Effect, t *facts.Term) bool {
	isSupply := isOfSupply(booking) && t.Is(facts.Call) && supplyQueries[t.Name]
	return isSupply || t.Is(facts.Load) && t.Place == bookedIn(booking)
}

// bookedIn returns the place that counts the shares, which for coins is their supply.
func bookedIn(booking *facts.Effect) *facts.Place {
	if isOfSupply(booking) && booking.Target.Is(facts.Load) {
		return booking.Target.Place
	}
	return booking.Place
}

// isRatedByIndex recognises a holder's shares that are an amount divided by a price which the program keeps up.
func isRatedByIndex(booking *facts.Effect, amount *facts.Term) bool {
	shares := booking.Value
	if booking.Place == nil || !shares.Is(facts.DivDown) || !shares.Args[1].Is(facts.Load) {
		return false
	}
	isKeptUp := func(write *facts.Effect) bool { return write.Value.From(facts.Load) && write.Entry.Open() }
	return isMultiple(shares.Args[0], amount, maxScaling) && isPersonal(booking.Place, booking.Keys) &&
		slices.ContainsFunc(firstFew(shares.Args[1].Place.Writers), isKeptUp)
}

// amountsPaid lists what the program pays out, or what the caller pays in.
func amountsPaid(entry *facts.Entry, from facts.Op) (amounts []*facts.Term) {
	const most = 8
	for _, e := range entry.Effects {
		// Of a coin that is only borrowed, what is paid is what is put into a balance.
		isPaid := e.Kind == facts.Pays && e.From.Is(from) || from == facts.Caller && isIntake(e) && e.Value.Is(facts.Input)
		if isPaid && e.Value != nil && len(amounts) < most {
			amounts = append(amounts, grossOf(e.Value))
		}
	}
	return amounts
}

func relateBooking(hit *analysis.Hit, booking *facts.Effect) {
	if booking.Site != booking.Via {
		hit.Relate(booking.Site, "the shares are booked here")
	}
}
