package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkGrossCredit reports a deposit that is booked as it was measured before a fee was split off it.
func checkGrossCredit(pass *analysis.Pass, f *model.Function) {
	for _, store := range f.Stores {
		sum := store.Value
		if !sum.Is(ast.Add) || store.Place.Field == nil || !isBalance(sum.Args[1]) {
			continue
		}
		measured := sum.Args[1]
		paid := f.Param(measured.Origin)
		if paid == nil || !isOwnedAsset(paid.Type) || !searched(pass, f) {
			continue
		}
		isSplitLater := func(e *model.Effect) bool {
			return e.Action == model.Take && e.Target.IsWhole(paid.Root.Bit()) && e.At.Start >= measured.Node.End
		}
		isPaidAway := func(e *model.Effect) bool {
			return e.Action == model.Send && e.Target.Root == paid.Root && !f.Chosen(e.With)
		}
		isKept := func(e *model.Effect) bool {
			return e.Action == model.Credit && e.With.IsWhole(paid.Root.Bit()) && e.Value.Type.IsAsset()
		}
		fee := firstEffect(f, isSplitLater)
		if fee == nil || !anyEffect(f, isPaidAway) || !anyEffect(f, isKept) {
			continue
		}
		if slices.ContainsFunc(firstFew(store.Place.Field.Places), isWithdrawable) {
			hit := pass.Reportf(f.At(store.Node.Span), "%s books all of `%s` to %s, although it gives a part of it away.",
				f.Name, paid.Name, store.Place.Field)
			hit.Relate(f.At(fee.At), "split off here")
		}
	}
}

// isWithdrawable reports whether some entry pays out just what it takes off a place.
func isWithdrawable(place *facts.Place) bool {
	return slices.ContainsFunc(firstFew(place.Writers), func(debit *facts.Effect) bool {
		return debit.Kind == facts.Subtracts && slices.Contains(amountsPaid(debit.Entry, facts.Self), debit.Value)
	})
}
