package rules

import (
	"math/big"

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
		checks.UnscaledIndex(pass, program.Facts)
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
