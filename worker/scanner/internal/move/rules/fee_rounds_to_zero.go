package rules

import (
	"math/big"
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var feeRoundsToZero = &rule{
	ID: "fee-rounds-to-zero", Type: "arithmetic", CWE: 682,
	Severity: report.Low, Confidence: report.LowConfidence, FundRisk: true,
	Check: eachFunction(checkFees),
}

var (
	feeWords     = words.Of("fee fees commission royalty tax")
	baseWords    = words.Of("denominator denom precision scale")
	smallestBase = big.NewInt(100)
)

func checkFees(pass *analysis.Pass, f *model.Function) {
	for _, fee := range f.Values {
		factors, base := proportion(fee)
		if base == nil || fee.Constant() || !base.Constant() && !baseWords.In(base.Label()) {
			continue
		}
		if !pass.Budget.Spend(2*len(f.Values)) || !isFee(f, fee, factors) {
			continue
		}
		if n := base.Number(); n != nil && n.Cmp(smallestBase) < 0 || hasFloor(f, fee) ||
			slices.ContainsFunc(factors, func(factor *model.Value) bool { return hasMinimum(f, factor) }) {
			continue
		}
		pass.Reportf(f.At(fee.Node.Span),
			"The fee `%s` is rounded down with no minimum, so it is zero for small amounts.", f.Quote(fee.Node.Span))
	}
}

// proportion takes a*b/base or a/base apart.
func proportion(v *model.Value) (factors []*model.Value, base *model.Value) {
	switch {
	case v.Is(ast.Div) && v.Args[0].Uncast().Is(ast.Mul):
		return v.Args[0].Uncast().Args, v.Args[1]
	case v.Is(ast.Div) && v.Args[0].Uncast().Kind != model.Operation && !feeWords.In(v.Args[0].Label()):
		return v.Args[:1], v.Args[1]
	case v.Kind == model.Called && v.Factors() != nil:
		return v.Args[:2], v.Args[2]
	}
	return nil, nil
}

// outermost returns the last cast of a value, which is what gets its name.
func outermost(v *model.Value) *model.Value {
	if v.Name == "" && v.User != nil && v.User.Kind == model.Converted {
		return v.User
	}
	return v
}

func isFee(f *model.Function, v *model.Value, factors []*model.Value) bool {
	// A share of a fee that was already charged is not a second fee.
	isShare := func(factor *model.Value) bool { return factor.Uncast().Is(ast.Div) || factor.Uncast().Is(ast.Sub) }
	if slices.ContainsFunc(factors, isShare) {
		return false
	}
	if isTakenOff(f, v, factors) {
		return true
	}
	if feeWords.In(f.Name) && len(f.Results) == 1 && v.Consumer() == nil {
		return true
	}
	if name := outermost(v).Name; name != "" {
		return feeWords.In(name)
	}
	return slices.ContainsFunc(factors, func(factor *model.Value) bool { return feeWords.In(factor.Label()) })
}

// isTakenOff reports whether a share of an amount is subtracted from that amount, which makes it a fee by any name.
func isTakenOff(f *model.Function, share *model.Value, factors []*model.Value) bool {
	return slices.ContainsFunc(f.Values, func(v *model.Value) bool {
		if !v.Is(ast.Sub) || v.Args[1].Uncast() != share {
			return false
		}
		return slices.ContainsFunc(factors, func(factor *model.Value) bool { return model.Same(factor, v.Args[0]) })
	})
}

func hasFloor(f *model.Function, fee *model.Value) bool {
	next := fee.Consumer()
	raised := next != nil && (next.Is(ast.Add) && (next.Args[0].Constant() || next.Args[1].Constant()) ||
		next.Kind == model.Merged || next.Kind == model.Called && next.Callee.Name == "max")
	return raised || slices.ContainsFunc(f.Comparisons(fee), func(c *model.Check) bool {
		if c.Relation == model.Equal || c.Operands[0] == nil {
			return c.Relation == model.Equal
		}
		isOnLeft := model.Same(c.Operands[0], fee)
		// `if (fee > 0) pay(fee)` skips a zero fee rather than refusing it.
		refusesZero := c.Covers(f.Body.Span) && (c.Relation == model.Unequal || !isOnLeft)
		return refusesZero || c.Relation.Orders() && isOnLeft && c.Right.Constant()
	})
}

// hasMinimum looks for a lower bound other than zero, or one that a balance happens to give.
func hasMinimum(f *model.Function, amount *model.Value) bool {
	return slices.ContainsFunc(f.Comparisons(amount), func(c *model.Check) bool {
		low := c.Operands[0]
		if low == nil || !c.Relation.Orders() {
			return c.Relation == model.Vetted || c.Relation.Orders()
		}
		n := low.Number()
		return !model.Same(low, amount) && (n == nil || n.BitLen() > 1)
	})
}
