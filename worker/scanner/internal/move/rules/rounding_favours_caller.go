package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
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
		site, isCharged := chargeOf(entry, func(price *facts.Term) bool {
			isByTotal := func(t *facts.Term) bool { return t != shares && isTotalOf(booking, t) }
			return scalesDown(price, shares, maxScaling) && price.Find(isByTotal) != nil
		})
		if !isCharged || slices.ContainsFunc(entry.Effects, isPaidItself) || booking.Demands(isPrivileged) {
			continue
		}
		hit := pass.Reportf(site,
			"%s books `%s` shares in full, but rounds down what it charges for them. A few shares cost nothing.",
			f.Name, shares)
		hit.Cause = booking.Site
		relateBooking(hit, booking)
		return
	}
}

// chargeOf finds where an entry takes a price that matches, or insists that the caller's coin is worth it.
func chargeOf(entry *facts.Entry, match func(price *facts.Term) bool) (_ analysis.Site, found bool) {
	for _, e := range entry.Effects {
		if isIntake(e) && match(e.Value) {
			return e.Via, true
		}
	}
	for _, g := range entry.Gate {
		sides := g.Test
		if !sides.Is(facts.Le) && !sides.Is(facts.Eq) {
			continue
		}
		isExact := sides.Is(facts.Eq) && isPaidIn(sides.Args[0]) && match(sides.Args[1])
		if isExact || isPaidIn(sides.Args[1]) && match(sides.Args[0]) {
			return g.Site, true
		}
	}
	return analysis.Site{}, false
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
	return isJoined || isCallersPayment(e)
}
