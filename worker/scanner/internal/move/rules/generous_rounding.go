package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkGenerosity reports shares for a deposit, or funds for shares, that are rounded up.
func checkGenerosity(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	for _, booking := range entry.Effects {
		isCount := isAdjustment(booking) && isInteger(booking.Place)
		if !isCount && !isOfSupply(booking) || booking.Value == nil {
			continue
		}
		if !pass.Budget.Spend(len(entry.Effects)) || booking.Demands(isPrivileged) {
			return
		}
		if gift := roundedUpWith(booking); gift != nil {
			hit := pass.Reportf(gift.Via, "%s rounds up what its caller gets, so many small calls take more than one large one.",
				f.Name)
			hit.Cause = gift.Site
			relateBooking(hit, booking)
			return
		}
	}
}

// roundedUpWith returns the effect that gives the caller their side of a booking of shares, if that is rounded up.
func roundedUpWith(booking *facts.Effect) *facts.Effect {
	isShareOf := func(value, amount *facts.Term) bool {
		isTotal := func(t *facts.Term) bool { return isTotalOf(booking, t) }
		return scalesUp(value, amount) && value.Find(isTotal) != nil
	}
	for _, e := range booking.Entry.Effects {
		// A payment buys shares, or takes them off a debt.
		isPayment := isCallersPayment(e) && !isBurn(booking)
		isRedeemed := booking.Kind == facts.Subtracts || isBurn(booking)
		switch {
		case isPayment && isShareOf(booking.Value, e.Value):
			return booking
		case isRedeemed && isRelease(e) && isGiven(booking.Value) && isShareOf(e.Value, booking.Value):
			return e
		}
	}
	return nil
}

// scalesUp reports whether a value is the amount, converted at a stored rate, with the last division rounded up.
func scalesUp(value, amount *facts.Term) bool {
	if value.Is(facts.OneOf) {
		// The first deposit into a pool is converted at no rate.
		return slices.ContainsFunc(value.Args, func(one *facts.Term) bool { return isScaledUp(one, amount) })
	}
	return isScaledUp(value, amount)
}

func isScaledUp(value, amount *facts.Term) bool {
	if !value.Is(facts.DivUp) {
		return false
	}
	isDividedHere := isStored(value.Args[1]) && isMultiple(value.Args[0], amount, maxScaling)
	return isDividedHere || scalesDown(value.Args[0], amount, maxScaling)
}
