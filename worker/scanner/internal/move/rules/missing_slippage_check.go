package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var missingSlippageCheck = &rule{
	ID: "missing-slippage-check", Type: "front-running", CWE: 20,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: eachExposed(func(pass *analysis.Pass, f *model.Function) {
		checkGrossLimit(pass, f)
		// Whoever gets the coins back as a result can measure them before the transaction ends.
		if len(f.Results) == 0 && !hasCallersLimit(f.Facts) {
			checkOwnSwap(pass, f)
			checkForeignSwap(pass, f)
		}
	}),
}

// hasCallersLimit reports whether a number that the caller gives is held against something that is worked out.
func hasCallersLimit(entry *facts.Entry) bool {
	isNumber := func(t *facts.Term) bool { return t.Is(facts.Input) && isWideInteger(t.Type) }
	isOutcome := func(t *facts.Term) bool { return isWorkedOut(t) || t.Has(facts.Call) || t.Has(facts.DivDown) }
	return len(entry.Gate) >= crowdedGate || entry.Gate.Mentions(func(g *facts.Guard) bool {
		return isOrder(g.Test) && slices.ContainsFunc(g.Test.Args, isNumber) && slices.ContainsFunc(g.Test.Args, isOutcome)
	})
}

// checkGrossLimit reports a least amount that is held against a payout before a fee is taken from it.
func checkGrossLimit(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	for _, e := range firstFew(entry.Effects) {
		if !isRelease(e) || !e.To.Is(facts.Caller) || !pass.Budget.Spend(len(entry.Gate)) {
			continue
		}
		gross := grossOf(e.Value)
		if gross == e.Value || !isStored(gross) || leastFor(entry, e.Value) != nil {
			continue
		}
		if limit := leastFor(entry, gross); limit != nil {
			pass.Reportf(limit.Site, "%s holds `%s` against the amount before its fee, so the caller can get less than that.",
				f.Name, limit.Test.Args[0].Name).Cause = limit.Site
		}
	}
}

// leastFor returns the test that an amount is at least an argument, or nil.
func leastFor(entry *facts.Entry, amount *facts.Term) *facts.Guard {
	for _, g := range entry.Gate {
		if isOrder(g.Test) && g.Test.Args[0].Is(facts.Input) && g.Test.Args[1] == amount {
			return g
		}
	}
	return nil
}

func checkOwnSwap(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	i := slices.IndexFunc(entry.Effects, func(e *facts.Effect) bool { return isRelease(e) && isOnCurve(e.Value) })
	if i >= 0 && isPaidFor(entry) && len(entry.Unseen) == 0 {
		payout := entry.Effects[i]
		pass.Reportf(payout.Via, "%s pays whatever the reserves give at the moment, and its caller can set no least amount.",
			entry.Name).Cause = entry
	}
}

// isOnCurve recognises `in * reserve / (reserve + in)`, a price that each trade moves.
func isOnCurve(amount *facts.Term) bool {
	if !amount.Is(facts.DivDown) || !amount.Args[1].Is(facts.Add) {
		return false
	}
	isOfBoth := func(t *facts.Term) bool { return t.FindOperand(isGiven) != nil && t.Has(facts.Load) }
	isReserve := func(t *facts.Term) bool { return t.FindOperand(isGiven) == nil && t.Has(facts.Load) }
	return isOfBoth(amount.Args[0]) && isOfBoth(amount.Args[1]) && slices.ContainsFunc(amount.Args[1].Args, isReserve)
}

var swapWords = words.Of("swap")

// checkForeignSwap reports a swap at another exchange that is given 0 for its limit, and whose result nothing tests.
func checkForeignSwap(pass *analysis.Pass, f *model.Function) {
	isZero := func(arg *model.Value) bool { return arg.IsZeroLiteral() && arg.Uncast().Node.Kind == ast.Number }
	for _, v := range f.Values {
		if v.Kind != model.Called || !v.Callee.Foreign || !slices.ContainsFunc(v.Args, isZero) {
			continue
		}
		if !swapWords.In(v.Callee.Name) || countAmounts(v) > 1 || !searched(pass, f) {
			continue
		}
		measuresAfter := func(c *model.Check) bool { return c.Relation.Orders() && c.At.Start >= v.Node.End }
		if !anyCheck(f, measuresAfter) {
			hit := pass.Reportf(f.At(v.Node.Span), "%s passes 0 as a limit to %s, and never tests what it gets.",
				f.Name, v.Callee)
			hit.Confidence = report.LowConfidence
		}
	}
}

// countAmounts counts the coins and the numbers, other than 0, that a call is given. A second one may be the limit.
func countAmounts(call *model.Value) (count int) {
	for _, arg := range call.Args {
		if arg.Type.IsAsset() || arg.Type.Name == "u64" && !arg.IsZeroLiteral() {
			count++
		}
	}
	return count
}
