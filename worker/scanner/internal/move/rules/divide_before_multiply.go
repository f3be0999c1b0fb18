package rules

import (
	"slices"

	"math/big"

	"github.com/assay/assay/worker/scanner/internal/facts"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var divideBeforeMultiply = &rule{
	ID: "divide-before-multiply", Type: "arithmetic", CWE: 682,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, program *model.Program) {
		eachUsing(checkVanishingRates, ast.Div)(pass, program)
		checks.Division(pass, program.Facts)
		checkUnscaledIndexes(pass, program.Facts)
	},
}

// checkVanishingRates reports a rate that is divided by a period which is more than the rate's whole unit, as
// basis points are by the seconds of a year. Such a quotient is not merely rounded: it is zero.
func checkVanishingRates(pass *analysis.Pass, f *model.Function) {
	for _, quotient := range f.Values {
		if !quotient.Is(ast.Div) || quotient.Constant() || quotient.From&model.FromClock != 0 {
			continue
		}
		period := quotient.Args[1].Number()
		if period == nil || quotient.Args[0].Uncast().Kind == model.Operation {
			continue
		}
		if unit := unitOverTime(quotient); unit != nil && unit.Cmp(period) < 0 {
			site := f.At(quotient.Node.Span)
			hit := pass.Reportf(site, "`%s` is zero for any rate up to its unit of %s, so nothing ever accrues.",
				f.Quote(site.Span), unit)
			hit.Cause = site
		}
	}
}

// unitOverTime returns the constant that a rate is divided by after it is multiplied by a time and an amount, or nil.
func unitOverTime(rate *model.Value) *big.Int {
	const mostFactors = 4
	product := rate
	for range mostFactors {
		product = product.Consumer()
		if product == nil {
			return nil
		}
		if factors, unit := shareOfTotal(product); unit != nil {
			if factors[0].Constant() || factors[1].Constant() || product.From&model.FromClock == 0 {
				return nil
			}
			return unit.Number()
		}
		if !product.Is(ast.Mul) {
			return nil
		}
	}
	return nil
}

// checkUnscaledIndexes reports a reward for each unit of stake that is kept as a whole number. It is 0 whenever the
// reward is less than the total that is staked.
func checkUnscaledIndexes(pass *analysis.Pass, program *facts.Program) {
	isUnscaled := func(e *facts.Effect) bool {
		if e.Kind != facts.Adds || !e.Value.Is(facts.DivDown) || !isGiven(e.Value.Args[0]) {
			return false
		}
		total := storedTotal(e.Value.Args[1])
		return total != nil && slices.ContainsFunc(firstFew(total.Writers), isAmountChange)
	}
	// A division on the way out shows that the caller gives the reward scaled.
	paysUnscaled := func(use facts.Use) bool {
		return use.Effect != nil && use.Effect.Value.From(facts.Mul) && !use.Effect.Value.From(facts.DivDown)
	}
	for _, index := range program.Places {
		writers := firstFew(index.Writers)
		i := slices.IndexFunc(writers, isUnscaled)
		if i >= 0 && pass.Budget.Spend(20*mostCallers) && slices.ContainsFunc(firstFew(index.Uses), paysUnscaled) {
			pass.Reportf(writers[i].Site, "%s grows by `%s` with no scale, so most of each reward is rounded away.",
				index.Name, writers[i].Value)
		}
	}
}
