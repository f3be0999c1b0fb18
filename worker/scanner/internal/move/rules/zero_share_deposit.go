package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/syntax"
)

var zeroShares = &rule{
	ID: "zero-share-deposit", Type: "arithmetic", CWE: 682,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: eachExposed(checkZeroShares),
}

func checkZeroShares(pass *analysis.Pass, f *model.Function) {
	for _, c := range conversions(pass, f.Facts, amountsPaid(f.Facts, facts.Caller)) {
		if c.booking.Kind == facts.Subtracts || isBurn(c.booking) || refusesZero(pass, f, c) {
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
func refusesZero(pass *analysis.Pass, f *model.Function, c conversion) bool {
	limits := func(g *facts.Guard) bool {
		switch args := g.Test.Args; {
		case g.Test.Is(facts.Ne):
			return scalesDown(args[0], c.amount, maxScaling+1)
		case isOrder(g.Test):
			isConverted := func(t *facts.Term) bool { return scalesDown(t, c.amount, maxScaling) }
			isShares := args[1].FindOperand(isConverted) != nil
			return isShares || args[1] == c.amount && !args[0].IsZero()
		}
		return false
	}
	return c.booking.Passes(limits) || refusesInBranch(pass, f, maxCallers)
}

// refusesInBranch reports whether a function, or one that it calls, insists on some path that a quotient is above 0.
// The facts keep no plain test that only one branch makes.
func refusesInBranch(pass *analysis.Pass, f *model.Function, depth int) bool {
	isQuotient := func(v *model.Value) bool {
		return v.Is(ast.Div) || v.Kind == model.Called && v.Type.Name != "bool" && len(v.Args) == 3
	}
	refuses := func(c *model.Check) bool {
		shares := c.Operands[1]
		if c.Relation == model.Unequal {
			shares = c.Operands[0]
		}
		isFloor := c.Relation == model.Less && c.Left.Constant() || c.Relation == model.Unequal && c.Right.Constant()
		return isFloor && shares != nil && shares.DerivesFrom(isQuotient) && c.Scope == syntax.Span{}
	}
	callsOne := func(v *model.Value) bool {
		computes := v.Kind == model.Called && v.Callee.Function != nil && !v.Discarded && v.From&model.AnyParam != 0
		return computes && searched(pass, v.Callee.Function) && refusesInBranch(pass, v.Callee.Function, depth-1)
	}
	return anyCheck(f, refuses) || depth > 0 && slices.ContainsFunc(firstFew(f.Values), callsOne)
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
