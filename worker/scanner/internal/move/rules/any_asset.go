package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkAnyAsset reports a function that lets its caller say which asset is paid or paid out, and keeps one
// set of books for all of them. An Aptos account takes in any coin or fungible asset.
func checkAnyAsset(pass *analysis.Pass, f *model.Function) {
	isBooking := func(e *model.Effect) bool {
		isAdjusted := e.Action == model.Credit || e.Action == model.Debit
		isAmount := isAdjusted && !e.Value.Type.IsAsset() && !e.With.Constant()
		return (isAmount || e.Action == model.Mint) && e.Target.Root == model.Global
	}
	booking := firstEffect(f, isBooking)
	if booking == nil || !f.IsFullyKnown() || f.Module.IsFramework() {
		return
	}
	if f.Privileged(f.Body.Span) || recordsTypeName(f) {
		return
	}
	if choice := freeAsset(pass, f); choice != "" {
		hit := pass.Reportf(f.At(f.Span),
			"%s moves whichever asset its caller picks with `%s`, "+
				"and goes by %s all the same. A worthless one will do.",
			f.Name, choice, booking.Target.Field)
		hit.Severity, hit.Cause = report.High, f.Facts
	}
}

// checkAnyRepayment reports a loan that is settled by paying any fungible asset into an account.
func checkAnyRepayment(pass *analysis.Pass, f *model.Function) {
	if !slices.ContainsFunc(f.Params, isSettlement) || !f.IsFullyKnown() || recordsTypeName(f) {
		return
	}
	// A store or another amount takes only its own asset, and a balance is that of one asset.
	fixesAsset := func(c *model.Callee) bool {
		return c.Module == "fungible_asset" && (c.Name == "deposit" || c.Name == "merge") || balanceQueries[c.String()]
	}
	if callIn(f, fixesAsset) != nil {
		return
	}
	for _, param := range f.Params {
		if pass.Budget.Spend(len(f.Values)) && isAnyDeposit(f, param) {
			hit := pass.Reportf(f.At(f.Span),
				"%s settles a loan with `%s`, and never asks which asset that is. A worthless one will do.", f.Name, param.Name)
			hit.Cause = f.Facts
			return
		}
	}
}

// freeAsset names the parameter or type parameter by which the caller picks the asset, or returns "".
func freeAsset(pass *analysis.Pass, f *model.Function) string {
	for _, param := range f.Params {
		if !pass.Budget.Spend(len(f.Values)) || !searched(pass, f) {
			return ""
		}
		if isAnyDeposit(f, param) || isFreeMetadata(f, param) {
			return param.Name
		}
	}
	for i := range f.TypeParams {
		if moves, binds := usesOfType(pass, f, &f.TypeParams[i], maxCallers); moves && !binds {
			return f.TypeParams[i].Name
		}
	}
	return ""
}

// isAnyDeposit recognises a fungible asset that goes to an account's primary store, which exists for every asset.
func isAnyDeposit(f *model.Function, param *model.Value) bool {
	bit := param.Root.Bit()
	isToAccount := func(e *model.Effect) bool {
		if e.Action != model.Send || !e.Target.IsWhole(bit) || f.Chosen(e.With) {
			return false
		}
		return slices.ContainsFunc(e.Owner.Values, func(v *model.Value) bool {
			isOfStores := v.Kind == model.Called && v.Callee.Module == "primary_fungible_store"
			return isOfStores && slices.Contains(v.Args, e.Value)
		})
	}
	return param.Type.Name == "FungibleAsset" && !param.Type.Ref && anyEffect(f, isToAccount) && !isVetted(f, bit)
}

func isVetted(f *model.Function, bit model.Sources) bool {
	return anyCheck(f, func(c *model.Check) bool { return c.Relation >= model.Handed && c.From()&bit != 0 })
}

func isFreeMetadata(f *model.Function, param *model.Value) bool {
	t, bit := param.Type, param.Root.Bit()
	if !t.Is("object", "Object") || len(t.Args) != 1 || !t.Args[0].Is("fungible_asset", "Metadata") {
		return false
	}
	isTested := func(c *model.Check) bool { return !c.Relation.Orders() && c.From()&bit != 0 }
	isRecorded := func(e *model.Effect) bool {
		isStore := e.Action == model.Set || e.Action == model.Grow
		isPacked := e.Action == model.Create && e.Target.From&bit != 0
		return e.Target.Keys&bit != 0 || isStore && e.With.From&bit != 0 || isPacked
	}
	// A store of the program's own holds one asset, and refuses any other.
	isToStore := func(e *model.Effect) bool {
		return e.With.Field != nil && e.With.Field.Type.Name == "Object" && e.Action == model.Send
	}
	return !param.Discarded && anyEffect(f, movesFunds) && !anyCheck(f, isTested) && !anyEffect(f, isRecorded) &&
		!anyEffect(f, isToStore)
}

// usesOfType reports whether a type parameter says which coin an account sends, and whether it does anything else.
func usesOfType(pass *analysis.Pass, f *model.Function, coin *ast.TypeParam, depth int) (moves, binds bool) {
	mentions := func(t *model.Type) bool { return t.Mentions(coin) && !t.IsAsset() }
	isInSignature := anyParam(f, mentions) || slices.ContainsFunc(f.Results, mentions)
	if depth < 0 || isInSignature || !pass.Budget.Spend(len(f.Values)) {
		return false, true
	}
	isOfCoin := func(t *model.Type) bool { return t.Param == coin }
	for _, v := range f.Values {
		switch {
		case v.Kind == model.Read && v.Type.IsAsset(), v.Kind == model.Packed && len(v.Type.Struct.TypeParams) > 0:
			// Where the type is left to be inferred, it may be that of what is stored.
			return moves, true
		case !names(v, coin):
		case v.Kind != model.Called:
			return moves, true
		case v.Callee.Framework && (v.Callee.Module == "coin" || v.Callee.Module == "aptos_account"):
			moves = moves || v.Callee.Amount != nil || v.Callee.Recipient != nil
		default:
			callee, i := v.Callee.Function, slices.IndexFunc(v.Callee.TypeArgs, isOfCoin)
			if v.Callee.IsAbsent() || i < 0 || i >= len(callee.TypeParams) {
				return moves, true
			}
			innerMoves, innerBinds := usesOfType(pass, callee, &callee.TypeParams[i], depth-1)
			if innerBinds {
				return moves, true
			}
			moves = moves || innerMoves
		}
	}
	return moves, false
}
