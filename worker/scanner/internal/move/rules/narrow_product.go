package rules

import (
	"cmp"
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var narrowProduct = &rule{
	ID: "narrow-product", Type: "arithmetic", CWE: 190,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: eachUsing(checkProducts, ast.Mul, ast.Div),
}

// A scale of this many bits leaves a 64-bit amount a few thousand coins of eight decimals at most.
const largeScaleBits = 27

// checkProducts reports a product in 64 bits, where the result would fit and only the product does not.
func checkProducts(pass *analysis.Pass, f *model.Function) {
	checkMean(pass, f)
	for _, product := range f.Values {
		if !product.Is(ast.Mul) || product.Constant() {
			continue
		}
		if product.Type.Name != "u64" {
			checkEarlyNarrowing(pass, f, product)
			checkLateWidening(pass, f, product)
			continue
		}
		left, right := product.Args[0], product.Args[1]
		if left.Constant() || left.From&model.FromClock != 0 && !left.Is(ast.Mul) {
			left, right = right, left
		}
		site := f.At(product.Node.Span)
		switch divisor := divisorOf(product); {
		case isWidened(product) && mayOverflow(f, left, right):
			pass.Reportf(site,
				"`%s` is computed in 64 bits and widened only afterwards, so %s aborts on a large product.",
				f.Quote(site.Span), f.Name)
		case divisor == nil && isElapsed(right) && isStoredFunds(left) && isAmount(f, left):
			pass.Reportf(site, "`%s` multiplies funds by a time in 64 bits, so %s aborts once they have lain long enough.",
				f.Quote(site.Span), f.Name)
		case divisor == nil && isBalance(left) && isBalance(right):
			pass.Reportf(site, "`%s` multiplies two balances in 64 bits, so %s aborts once both are above about "+
				"four billion units.", f.Quote(site.Span), f.Name)
		case divisor == nil:
		case isAccrual(f, product, divisor):
			pass.Reportf(site,
				"`%s` multiplies an amount by a rate and a time in 64 bits, so %s aborts once enough has built up.",
				f.Quote(site.Span), f.Name)
		case !isAmount(f, left):
		case isElapsed(right) && !divisor.Constant():
			hit := pass.Reportf(site,
				"`%s` multiplies an amount by a time in 64 bits, so %s aborts for a large amount, "+
					"although the quotient would fit.",
				f.Quote(site.Span), f.Name)
			rateProduct(pass, hit, f, left)
		case isScale(right), isScale(divisor) && isAmount(f, right):
			scale := cmp.Or(right.Number(), divisor.Number())
			hit := pass.Reportf(site,
				"`%s` is computed in 64 bits, so %s aborts for any amount above 2^%d, although the quotient would fit.",
				f.Quote(site.Span), f.Name, max(65-scale.BitLen(), 0))
			rateProduct(pass, hit, f, left, right)
		case isAmount(f, right) && !divisor.Constant():
			hit := pass.Reportf(site,
				"`%s` multiplies two amounts in 64 bits, so %s aborts once both are above about four billion units, "+
					"although the quotient would fit.",
				f.Quote(site.Span), f.Name)
			rateProduct(pass, hit, f, left, right)
		}
	}
}

// divisorOf returns what a product is divided by, or nil.
func divisorOf(product *model.Value) *model.Value {
	if next := product.Consumer(); next != nil && next.Is(ast.Div) && next.Args[0].Uncast() == product {
		return next.Args[1]
	}
	return nil
}

func isWidened(product *model.Value) bool {
	cast := product.User
	return cast != nil && cast.Kind == model.Converted && cast.Type.Width() > 64
}

func isScale(v *model.Value) bool {
	n := v.Number()
	return n != nil && n.BitLen() >= largeScaleBits
}

func mayOverflow(f *model.Function, left, right *model.Value) bool {
	// A rate times a time is an amount, and fits. A stake times a time need not.
	isStakeOverTime := isElapsed(right) && isStoredFunds(left)
	return isAmount(f, left) && (isScale(right) || isAmount(f, right) || isStakeOverTime)
}

func isStoredFunds(v *model.Value) bool { return v.Field != nil && v.Field.Accumulates }

// isBalance recognises the amount of some coins.
func isBalance(v *model.Value) bool {
	return v.Form == model.Extent && v.Of.Type.IsAsset() && v.Callee.Name != "length"
}

func isElapsed(v *model.Value) bool { return v.From&model.FromClock != 0 && v.Uncast().Is(ast.Sub) }

// isAccrual recognises amount * rate * time over a period, in any order.
func isAccrual(f *model.Function, product, divisor *model.Value) bool {
	inner := product.Args[0]
	if !inner.Is(ast.Mul) || !isScale(divisor) {
		return false
	}
	factors := []*model.Value{inner.Args[0], inner.Args[1], product.Args[1]}
	return slices.ContainsFunc(factors, isElapsed) &&
		slices.ContainsFunc(factors, func(v *model.Value) bool { return isAmount(f, v) })
}

// checkEarlyNarrowing reports a wide product that is cut down to 64 bits before it is divided.
func checkEarlyNarrowing(pass *analysis.Pass, f *model.Function, product *model.Value) {
	cast := product.User
	isNarrowed := cast != nil && cast.Kind == model.Converted && cast.Type.Name == "u64" && product.Type.Width() > 64
	if isNarrowed && cast.User != nil && cast.User.Is(ast.Div) && cast.User.Args[0] == cast {
		pass.Reportf(f.At(product.Node.Span),
			"`%s` is cast to 64 bits before it is divided, so %s aborts on a large product, "+
				"although the quotient would fit.",
			f.Quote(product.Node.Span), f.Name)
	}
}

// checkLateWidening reports a product of two 128-bit numbers that is cast to 256 bits only once it is computed.
func checkLateWidening(pass *analysis.Pass, f *model.Function, product *model.Value) {
	isWide := func(factor *model.Value) bool {
		ceiling := factor.Ceiling()
		return !factor.Constant() && ceiling != nil && ceiling.BitLen() > 64 && !hasCeiling(f, factor)
	}
	cast := product.User
	isWidened := cast != nil && cast.Kind == model.Converted && cast.Type.Name == "u256" && product.Type.Name == "u128"
	if isWidened && isWide(product.Args[0]) && isWide(product.Args[1]) {
		pass.Reportf(f.At(product.Node.Span),
			"`%s` is computed in 128 bits and widened only afterwards, so %s aborts on a large product.",
			f.Quote(product.Node.Span), f.Name)
	}
}

// isAmount reports whether a value may be as large as a balance: nothing caps it, and it is no time.
func isAmount(f *model.Function, v *model.Value) bool {
	if v.Constant() || v.From&model.FromClock != 0 || v.Form == model.Extent && v.Callee.Name == "length" {
		return false
	}
	ceiling := v.Ceiling()
	return (ceiling == nil || ceiling.BitLen() > 32) && !hasCeiling(f, v)
}

func hasCeiling(f *model.Function, v *model.Value) bool {
	return slices.ContainsFunc(f.Comparisons(v), func(c *model.Check) bool {
		return c.Relation.Orders() && c.Operands[0] != nil && model.Same(c.Operands[0], v) && c.Right.Constant()
	})
}

// rateProduct keeps the alarm for factors that are seen to be funds, or totals that only grow and shrink.
func rateProduct(pass *analysis.Pass, hit *analysis.Hit, f *model.Function, factors ...*model.Value) {
	if !slices.ContainsFunc(factors, func(v *model.Value) bool { return isFunds(pass, f, v, maxCallers) }) {
		hit.Severity, hit.Confidence = report.Low, report.LowConfidence
	}
}

// sizesPayments reports whether some payment is all of what a place holds, or all but something.
func sizesPayments(place *facts.Place) bool {
	isWhole := func(t *facts.Term) bool { return t.Is(facts.Load) && t.Place == place }
	return slices.ContainsFunc(firstFew(place.Uses), func(use facts.Use) bool {
		if use.Kind != facts.AsAmount {
			return false
		}
		amount := use.Effect.Value
		for amount.Is(facts.Sub) || amount.Is(facts.OneOf) {
			if slices.ContainsFunc(amount.Args, isWhole) {
				return true
			}
			amount = amount.Args[0]
		}
		return isWhole(amount)
	})
}

// checkMean reports the mean of any two numbers, worked out through their sum.
func checkMean(pass *analysis.Pass, f *model.Function) {
	if f.Visibility != ast.Public || len(f.Params) != 2 || len(f.Returns) != 1 || len(f.Checks) > 0 {
		return
	}
	half := f.Returns[0]
	if !half.Is(ast.Div) || smallNumber(half.Args[1]) != 2 {
		return
	}
	if sum := half.Args[0]; sum.Is(ast.Add) && slices.Equal(sum.Args, f.Params) {
		pass.Reportf(f.At(sum.Node.Span),
			"`%s` may not fit in a %s, so %s aborts on large numbers, although their mean would fit.",
			f.Quote(sum.Node.Span), sum.Type.Name, f.Name)
	}
}

// isFunds follows a parameter to the function's callers.
func isFunds(pass *analysis.Pass, f *model.Function, v *model.Value, depth int) bool {
	v = v.Uncast()
	switch {
	case v.Size:
		return v.Form != model.Extent || v.Callee.Name != "length"
	case v.Field != nil:
		return v.Field.Accumulates || slices.ContainsFunc(firstFew(v.Field.Places), sizesPayments)
	case depth == 0:
		return false
	case v.Is(ast.Mul), v.Is(ast.Sub), v.Is(ast.Add), v.Is(ast.Div):
		return isFunds(pass, f, v.Args[0], depth-1)
	case v.Kind != model.Parameter || !searched(pass, f):
		return false
	}
	isMoved := func(e *model.Effect) bool {
		return (e.Action == model.Take || e.Action == model.Mint) && e.With.IsWhole(v.Root.Bit())
	}
	found := anyEffect(f, isMoved)
	eachArgument(pass, f, v, func(caller *model.Function, _, arg *model.Value) {
		found = found || isFunds(pass, caller, arg, depth-1)
	})
	return found
}
