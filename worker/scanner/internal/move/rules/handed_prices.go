package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// A function may leave the test of a price's age to others, by returning or storing the time along with the price.

// checkTakersOfTime reports the callers that are handed a price with its time, and act on it without a test.
func checkTakersOfTime(pass *analysis.Pass, reader *model.Function, getter *model.Callee) {
	isBlind := func(f *model.Function) bool { return changesSomething(f) && !checksAge(f) && f.IsFullyKnown() }
	for _, taker := range firstFew(reader.Callers) {
		call := callIn(taker, func(c *model.Callee) bool { return c.Function == reader })
		if call == nil || !searched(pass, taker) || checksAge(taker) || storesTime(taker) {
			continue
		}
		if !anyCaller(pass, taker, isBlind) {
			continue
		}
		pass.Reportf(taker.At(call.Node.Span),
			"%s takes a price from %s, which returns one of any age, and never checks when it was published.",
			taker.Name, getter)
	}
}

// storesTime reports whether a function keeps the time of a price, for whoever uses that price to test.
func storesTime(f *model.Function) bool {
	return anyEffect(f, func(e *model.Effect) bool { return e.Action.Changes() && isTime(e.With) })
}

// wastesClock recognises a function that was meant to test the time itself.
func wastesClock(f *model.Function) bool { return slices.ContainsFunc(f.Params, isUnusedClock) }

// returnsWhole reports whether the function hands on several parts of a getter's answer, which holds the time.
func returnsWhole(f *model.Function, getters []*model.Value) bool {
	fromOracle := 0
	for _, output := range f.Outputs {
		if output.From&model.FromAbsent != 0 {
			fromOracle++
		}
	}
	return fromOracle > 1 && getters[0].Callee.IsUndatedGetter()
}
