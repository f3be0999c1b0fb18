package rules

import (
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solidity/callers"
	"github.com/assay/assay/worker/scanner/internal/solidity/flow"
	"github.com/assay/assay/worker/scanner/internal/solidity/known"
	"github.com/assay/assay/worker/scanner/internal/solidity/sema"
	"github.com/assay/assay/worker/scanner/internal/solidity/trades"
)

var missingSlippageLimit = &rule{
	ID: "missing-slippage-limit", Type: "front-running", CWE: 362, SWC: 114,
	Severity: report.High, Confidence: report.MediumConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, m *flow.Model) {
		for e := range m.Events(flow.Calls) {
			// Removing next to no liquidity is how a Curve pool's lock is probed.
			terms := trades.TermsOf(e)
			if len(terms.Limits) > 0 && (e.Call.Name != "remove_liquidity" || !trades.IsNextToNothing(e.Call.Args[0])) {
				checkLimits(pass, e, terms)
			}
		}
		for trace := range m.EntryPoints() {
			if param := trace.IgnoredNumber(known.NamesMinimumOutput); param != nil {
				hit := pass.Reportf(trace.Function.Site(param),
					"%s takes `%s` but never reads it, so its caller gets any price.",
					trace.Function.Name, param.Name)
				hit.Severity, hit.Cause = report.Medium, param
			} else if order := trades.UnlimitedOrder(trace); order != nil {
				hit := pass.Reportf(order.EntrySite(),
					"%s trades at a price that earlier transactions move, and its caller cannot name a limit.",
					trace.Function.Name)
				hit.Severity, hit.Confidence, hit.Cause = report.Medium, report.LowConfidence, order.Node
			}
		}
	},
}

func checkLimits(pass *analysis.Pass, e *flow.Event, terms trades.Terms) {
	limit := terms.Limits[0]
	quote := limit.Value.FindTerm(trades.IsSpotQuote)
	if quote == nil && !terms.Unprotected() || checksOutcome(e) || isSimulated(e) {
		return
	}
	switch site := e.ReportSite(); {
	case quote != nil:
		if !e.Around(readsReference) {
			hit := pass.Reportf(site,
				"The %s of %s comes from %s in the same transaction, so it moves with the price that it should guard.",
				limit.Name, terms.Function, quote.Name)
			hit.Relate(quote.Call().Event.EntrySite(), "the quote is taken").Cause = e.Node
		}
	case isInCallback(e):
		// The trade that set the callback off answers for the outcome.
	case isLaunch(e):
		hit := pass.Reportf(site, "%s puts the token into its pool at any price. That is safe only while the pool is new.",
			terms.Function)
		hit.Severity, hit.Cause = report.Low, e.Node
	case tradesFees(e):
		hit := pass.Reportf(site,
			"%s trades the token's collected fees with no limit in %s, so each such trade can be sandwiched.",
			terms.Function, limit.Name)
		hit.Severity, hit.Cause = report.Low, e.Node
	default:
		hit := pass.Reportf(site, "%s is given no limit in %s and its outcome is not checked, so it accepts any price.",
			terms.Function, limit.Name)
		// Less can be taken from a deposit or a withdrawal than from a swap, and most bridges take only dust.
		hit.Cause = e.Node
		if terms.Guessed || known.StartsWith(terms.Function, "send", "bridge") {
			hit.Severity, hit.Confidence = report.Low, report.LowConfidence
		} else if !known.Mentions(terms.Function, "swap*", "exchange", "exact") {
			hit.Severity = report.Medium
		}
	}
}

// isLaunch recognises a token that a privileged caller has fund its own pool.
func isLaunch(deposit *flow.Event) bool {
	call, unit := deposit.Call, deposit.Frame.Trace.Unit
	isToken := unit != nil && (unit.Declares("balanceOf") || slices.ContainsFunc(unit.AbsentBases, known.IsTokenBase))
	return isToken && strings.HasPrefix(call.Name, "addLiquidity") && call.Args[0].Is("this") && !callers.IsOpen(deposit)
}

// tradesFees recognises any trade of a token whose transfers sell the fees that it collects. It holds nothing else.
func tradesFees(swap *flow.Event) bool {
	unit := swap.Frame.Trace.Unit
	isSwapBack := func(e *flow.Event) bool {
		return e.Kind == flow.Calls && e.Within(isTokenTransfer) && len(trades.TermsOf(e).Limits) > 0
	}
	return isSwapBack(swap) || unit != nil && unit.Declares("balanceOf") && unit.Find(isSwapBack) != nil
}

func isTokenTransfer(fn *sema.Function) bool {
	return fn.Name == "transfer" || fn.Name == "transferFrom" || fn.Name == "_transfer" || fn.Name == "_update"
}

// checksOutcome reports whether the call's result, or a balance read after it, must pass a limit.
func checksOutcome(swap *flow.Event) bool {
	isOutcome := func(v *flow.Value) bool {
		return v.Name != "length" && v.FindTerm(func(term *flow.Value) bool {
			isMeasured := term.From&flow.FromBalance != 0 && term.Kind != flow.Binary || isLeftByCallback(swap, term)
			return term == swap.Value || isMeasured && term.Seq > swap.Seq
		}) != nil
	}
	limited := swap.Frame.Trace.Exit.FindOnSomePath(func(f *flow.Fact) bool {
		low, high := f.Ordered()
		isLimit := low != nil && f.Check.Reverts && !low.IsZero() && !high.IsZero()
		isCheck := func(e *flow.Event) bool { return e == f.Check }
		return isLimit && (isOutcome(high) || isOutcome(low)) && swap.FirstAfter(isCheck) != nil
	})
	return limited != nil || swap.FirstAfter(func(e *flow.Event) bool {
		if e.Kind != flow.Calls || e.Call.Followed || !slices.ContainsFunc(e.Call.Args, isOutcome) {
			return false
		}
		// The limit of a route's last hop bounds the whole route.
		next := trades.TermsOf(e)
		return known.IsCheck(e.Call.Name) || len(next.Limits) > 0 && !next.Unprotected()
	}) != nil
}

// isSimulated recognises a trade that is only tried for its price: the contract's own callback always reverts.
func isSimulated(swap *flow.Event) bool {
	unit := swap.Frame.Trace.Unit
	return known.IsSpotQuote(swap.Call.Name) ||
		swap.Call.Tried && unit != nil && slices.ContainsFunc(unit.Entries, func(entry *flow.Trace) bool {
			_, isCallback := known.Callback(entry.Function.Name)
			return isCallback && entry.Reverts
		})
}

// isInCallback recognises a further hop, straight on a pool, from within another pool's callback.
func isInCallback(swap *flow.Event) bool {
	return strings.HasSuffix(swap.Frame.Trace.Function.Name, "SwapCallback") && swap.Call.Name == "swap"
}

// isLeftByCallback recognises a variable in which the pool's callback notes what a swap has cost.
func isLeftByCallback(swap *flow.Event, v *flow.Value) bool {
	unit := swap.Frame.Trace.Unit
	return v.Kind == flow.State && unit != nil && unit.Find(func(e *flow.Event) bool {
		if e.Kind != flow.Writes || !flow.Same(e.Place, v) {
			return false
		}
		_, isCallback := known.Callback(e.Frame.Trace.Function.Name)
		return isCallback
	}) != nil
}
