package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var wrongRounding = &rule{
	ID: "rounding-favours-caller", Type: "arithmetic", CWE: 682,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: eachExposed(func(pass *analysis.Pass, f *model.Function) {
		checkRounding(pass, f)
		checkCharges(pass, f)
		checkGenerosity(pass, f)
	}),
}

var zeroShares = &rule{
	ID: "zero-share-deposit", Type: "arithmetic", CWE: 682,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: eachExposed(checkZeroShares),
}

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
	case value.Is(facts.Mul), value.Is(facts.OneOf):
		return scalesDown(value.Args[0], amount, depth-1) || scalesDown(value.Args[1], amount, depth-1)
	}
	return false
}

func isMultiple(value, amount *facts.Term, depth int) bool {
	if value == amount {
		return true
	}
	hasAmount := func(factor *facts.Term) bool { return isMultiple(factor, amount, depth-1) }
	return depth > 0 && value.Is(facts.Mul) && slices.ContainsFunc(value.Args, hasAmount)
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
		if e.Kind == facts.Pays && e.From.Is(from) && e.Value != nil && len(amounts) < most {
			amounts = append(amounts, e.Value)
		}
	}
	return amounts
}

func checkRounding(pass *analysis.Pass, f *model.Function) {
	// An amount that the program works out itself is not one that a caller can keep small and repeat.
	isFixed := func(amount *facts.Term) bool { return !amount.Is(facts.Input) && !isCappedPayout(f.Facts, amount) }
	for _, c := range conversions(pass, f.Facts, slices.DeleteFunc(amountsPaid(f.Facts, facts.Self), isFixed)) {
		var what string
		switch c.booking.Kind {
		case facts.Subtracts:
			what = "takes from " + c.booking.Place.Name
		case facts.Adds:
			what = "adds to the debt in " + c.booking.Place.Name
		case facts.Burns:
			what = "burns"
		default:
			continue
		}
		hit := pass.Reportf(c.booking.Via,
			"%s pays out `%s` in full, but rounds down the shares that it %s. "+
				"The caller keeps the difference, and a small amount costs no shares at all.",
			f.Name, c.amount, what)
		hit.Cause = c.booking.Site
		relateBooking(hit, c.booking)
		return
	}
}

// isCappedPayout recognises an amount that the caller asks for and gets, as far as there is that much.
func isCappedPayout(entry *facts.Entry, amount *facts.Term) bool {
	isInput := func(t *facts.Term) bool { return t.Is(facts.Input) }
	leaves := func(e *facts.Effect) bool { return isRelease(e) && e.Value == amount && !e.To.Is(facts.Load) }
	return isEither(amount) && slices.ContainsFunc(amount.Args, isInput) && slices.ContainsFunc(entry.Effects, leaves)
}

// checkCharges reports shares that are issued, or taken off a debt, as the caller asks, at a price rounded down.
func checkCharges(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	for _, booking := range entry.Effects {
		shares := booking.Value
		isBooked := booking.Kind == facts.Mints || isAdjustment(booking) && isInteger(booking.Place)
		if !isBooked || !isAskedFor(booking) || !pass.Budget.Spend(len(entry.Effects)) {
			continue
		}
		isPaidItself := func(e *facts.Effect) bool { return isIntake(e) && e.Value == shares }
		isPrice := func(e *facts.Effect) bool {
			isByTotal := func(t *facts.Term) bool { return t != shares && isTotalOf(booking, t) }
			return isIntake(e) && scalesDown(e.Value, shares, maxScaling) && e.Value.Find(isByTotal) != nil
		}
		i := slices.IndexFunc(entry.Effects, isPrice)
		if i < 0 || slices.ContainsFunc(entry.Effects, isPaidItself) || booking.Demands(isPrivileged) {
			continue
		}
		hit := pass.Reportf(entry.Effects[i].Via,
			"%s books `%s` shares in full, but rounds down what it charges for them. A few shares cost nothing.",
			f.Name, shares)
		hit.Cause = booking.Site
		relateBooking(hit, booking)
		return
	}
}

// isAskedFor reports whether shares are as many as the caller says, or all that they owe.
func isAskedFor(booking *facts.Effect) bool {
	shares := booking.Value
	isOwed := booking.Kind == facts.Subtracts && shares.Is(facts.Load) && isPersonal(shares.Place, shares.Args)
	return isOwed || shares.Is(facts.Input)
}

// isIntake recognises funds that come from the caller, or are put into a balance.
func isIntake(e *facts.Effect) bool {
	isJoined := e.Kind == facts.Adds && isFundsPlace(e.Place)
	return isJoined || e.Kind == facts.Pays && e.From.Is(facts.Caller)
}

func checkZeroShares(pass *analysis.Pass, f *model.Function) {
	for _, c := range conversions(pass, f.Facts, amountsPaid(f.Facts, facts.Caller)) {
		if c.booking.Kind == facts.Subtracts || isBurn(c.booking) || refusesZero(f, c) {
			continue
		}
		hit := pass.Reportf(c.booking.Via,
			"%s rounds the shares for a deposit down and accepts a result of zero. "+
				"Whoever first makes one share worth more than a deposit gets that deposit.",
			f.Name)
		hit.Cause = c.booking.Site
		if !canBeInflated(c.booking) {
			hit.Severity = report.Low
		}
		relateBooking(hit, c.booking)
		return
	}
}

// refusesZero looks for a lower limit on the shares, or for one on the deposit that is more than zero.
func refusesZero(f *model.Function, c conversion) bool {
	limits := func(g *facts.Guard) bool {
		switch args := g.Test.Args; {
		case g.Test.Is(facts.Ne):
			return scalesDown(args[0], c.amount, maxScaling+1)
		case g.Test.Is(facts.Lt), g.Test.Is(facts.Le):
			isConverted := func(t *facts.Term) bool { return scalesDown(t, c.amount, maxScaling) }
			isShares := args[1].FindOperand(isConverted) != nil
			return isShares || args[1] == c.amount && !args[0].IsZero()
		}
		return false
	}
	return f.Facts.Gate.Mentions(limits) || c.booking.Gate.Mentions(limits)
}

// canBeInflated reports whether the price of a share rests on a live balance, or starts at one for
// one, so that an early depositor can hold the only share.
func canBeInflated(booking *facts.Effect) bool {
	isFixed := func(t *facts.Term) bool { return !t.MayHave(facts.Load) && !t.MayHave(facts.Input) && !t.IsZero() }
	startsAtPar := func(t *facts.Term) bool {
		return t.Is(facts.DivDown) && t.Args[1].Is(facts.OneOf) && slices.ContainsFunc(t.Args[1].Args, isFixed)
	}
	shares := booking.Value
	return shares.Is(facts.OneOf) || shares.Find(isLiveBalance) != nil || shares.FindOperand(startsAtPar) != nil
}

func relateBooking(hit *analysis.Hit, booking *facts.Effect) {
	if booking.Site != booking.Via {
		hit.Relate(booking.Site, "the shares are booked here")
	}
}
