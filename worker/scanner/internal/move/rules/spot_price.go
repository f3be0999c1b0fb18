package rules

import (
	"cmp"
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var spotPrice = &rule{
	ID: "spot-price", Type: "oracle", CWE: 807,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, program *model.Program) {
		checkSpotPrices(pass, program)
		checkOwnPools(pass, program)
	},
}

var (
	// spotGetters are how the common exchanges give a pool's state of the moment.
	spotGetters = words.Of("current_sqrt_price get_pool_sqrt_price sqrt_price get_reserves get_reserves_size " +
		"token_reserves pool_reserves get_amounts mid_price spot_price get_spot_price")
	tradeWords  = words.Of("swap liquidity order")
	oracleWords = words.Of("pyth oracle twap aggregator")
)

// checkSpotPrices reports another exchange's momentary price that decides how much is charged, paid,
// minted or lent, in an entry that does not itself trade there.
func checkSpotPrices(pass *analysis.Pass, program *model.Program) {
	reads := map[string]analysis.Site{}
	for _, f := range slices.Backward(program.Functions) {
		for _, v := range f.Values {
			if v.Kind == model.Called && spotGetters[v.Callee.Name] && v.Callee.Foreign {
				reads[v.Callee.String()] = f.At(v.Node.Span)
			}
		}
	}
	isSpot := func(t *facts.Term) bool { return t.Is(facts.Call) && reads[t.Name].File != nil }
	for _, entry := range program.Facts.Entries() {
		if len(reads) == 0 || !pass.Budget.Spend(20*len(entry.Effects)) || slices.ContainsFunc(entry.Unseen, isTrade) {
			continue
		}
		if payment, price := pricedBy(entry, isSpot); price != nil && !isCrossChecked(entry, isSpot) {
			hit := pass.Reportf(payment.Via,
				"%s moves funds according to %s, which anybody can move with a trade in the same transaction.",
				entry.Name, price.Name)
			hit.Relate(reads[price.Name], "the price is read here").Cause = reads[price.Name]
		}
	}
}

func isTrade(callee string) bool {
	return tradeWords.In(model.BareName(callee))
}

// pricedBy returns a movement of funds that anybody can cause, and the price that decides or limits it, or nil.
func pricedBy(entry *facts.Entry, isSpot func(*facts.Term) bool) (*facts.Effect, *facts.Term) {
	var limit *facts.Term
	for _, guard := range entry.Gate {
		if limit == nil && isOrder(guard.Test) && !guard.Test.Args[0].IsZero() {
			limit = guard.Test.Find(isSpot)
		}
	}
	for _, e := range entry.Effects {
		if !e.MovesFunds() || e.Demands((*facts.Guard).Privileged) {
			continue
		}
		if price := cmp.Or(e.Value.Find(isSpot), limit); price != nil {
			return e, price
		}
	}
	return nil, nil
}

// isCrossChecked reports whether a second source bounds the price, which makes it safe to use.
func isCrossChecked(entry *facts.Entry, isSpot func(*facts.Term) bool) bool {
	isOracle := func(t *facts.Term) bool { return t.Is(facts.Call) && oracleWords.In(t.Name) }
	comparesBoth := func(g *facts.Guard) bool { return g.Test.Find(isSpot) != nil && g.Test.Find(isOracle) != nil }
	return entry.Gate.Demands(comparesBoth)
}
