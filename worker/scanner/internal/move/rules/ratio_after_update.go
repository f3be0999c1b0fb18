package rules

import (
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/syntax"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var ratioAfterUpdate = &rule{
	ID: "ratio-after-update", Type: "logic", CWE: 696,
	Severity: report.High, Confidence: report.MediumConfidence, FundRisk: true,
	Check: eachFunction(checkRatios),
}

// checkRatios reports `amount * x / total` where the total is read after that very amount has changed it.
func checkRatios(pass *analysis.Pass, f *model.Function) {
	for _, ratio := range f.Values {
		factors, total := shareOfTotal(ratio)
		if total == nil || total.Node == nil || !pass.Budget.Spend(len(f.Effects)+len(f.Values)) {
			continue
		}
		stored := storedIn(total)
		i := slices.IndexFunc(factors, isGivenAmount)
		if stored == nil || i < 0 {
			continue
		}
		amount := factors[i].Uncast()
		if change, found := earlierChange(f, stored, amount, total.Node.Start, isIssued(f, ratio)); found {
			hit := pass.Reportf(f.At(ratio.Node.Span),
				"%s works out a share of %s after `%s` has already changed it by the same amount, so the rate is off.",
				f.Name, stored, f.Quote(change))
			hit.Relate(f.At(change), "changed here")
		}
	}
}

// shareOfTotal takes a * b / total apart, and returns nil for any other value.
func shareOfTotal(v *model.Value) (factors []*model.Value, total *model.Value) {
	switch {
	case v.Is(ast.Div) && v.Args[0].Uncast().Is(ast.Mul):
		return v.Args[0].Uncast().Args, v.Args[1].Uncast()
	case v.Kind == model.Called && len(v.Args) == 3 && strings.Contains(v.Callee.Name, "mul_div"):
		return v.Args[:2], v.Args[2].Uncast()
	}
	return nil, nil
}

var supplyGetters = words.Of("supply_value total_supply")

// storedIn returns the field that a total is read from, or nil.
func storedIn(total *model.Value) *model.Field {
	switch {
	case total.Kind == model.Merged:
		return nil
	case total.Kind == model.Called && supplyGetters[total.Callee.Name] && len(total.Args) == 1:
		return total.Args[0].Field
	}
	return total.Field
}

// isGivenAmount recognises a number or the size of a coin that is passed in.
func isGivenAmount(v *model.Value) bool { return v.Root > 0 && v.Field == nil }

// isIssued reports whether a result is minted or booked, as shares are. What a trade pays out is rightly worked
// out from the reserve that has taken in the payment.
func isIssued(f *model.Function, ratio *model.Value) bool {
	isByIt := func(e *model.Effect) bool {
		// The first deposit's shares are often the amount itself, so the result may share its root.
		return e.With.Field == nil && e.With.From&ratio.From == ratio.From
	}
	books := func(e *model.Effect) bool {
		isBooking := e.Action == model.Mint || e.Action == model.Credit && !e.Value.Type.IsAsset()
		return isBooking && isByIt(e)
	}
	pays := func(e *model.Effect) bool { return e.Action == model.Take && isByIt(e) }
	return anyEffect(f, books) && !anyEffect(f, pays)
}

// earlierChange finds where a field is lowered by an amount before a place, or raised by it if shares are issued.
func earlierChange(
	f *model.Function, field *model.Field, amount *model.Value, before int32, issues bool,
) (at syntax.Span, found bool) {
	isAmount := func(o model.Origin) bool { return o.Root == amount.Root && o.Field == nil }
	change := firstEffect(f, func(e *model.Effect) bool {
		isChange := e.Action == model.Debit || e.Action == model.Credit && issues
		return isChange && e.Target.Field == field && isAmount(e.With) && e.At.End <= before
	})
	if change != nil {
		return change.At, true
	}
	for _, v := range f.Values {
		isBurn := v.Kind == model.Called && v.Callee.Burns() && len(v.Args) == 2
		if isBurn && v.Args[0].Field == field && isAmount(v.Args[1].Origin) && v.Node.End <= before {
			return v.Node.Span, true
		}
	}
	return at, false
}
