package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkAliasedRecords reports an amount that is moved between two records which may be one, where the credit is
// worked out before the debit and so overwrites it.
func checkAliasedRecords(pass *analysis.Pass, f *model.Function) {
	for i, credit := range f.Stores {
		old := oldAmount(credit)
		if old == nil || !pass.Budget.Spend(i) {
			continue
		}
		isOverwritten := func(debit model.Store) bool {
			isDebit := debit.Value.IsZeroLiteral() || debit.Value.Is(ast.Sub)
			return isDebit && old.Node.End <= debit.Node.Start && mayBeOne(debit.Place, credit.Place)
		}
		j := slices.IndexFunc(f.Stores[:i], isOverwritten)
		if j < 0 {
			continue
		}
		compares := func(g *model.Function) bool { return !pass.Budget.Spend(len(g.Values)) || comparesTwoArguments(g) }
		if anyCaller(pass, f, compares) {
			return
		}
		hit := pass.Reportf(f.At(credit.Node.Span),
			"%s never makes sure that its two records differ. If they are one, `%s` undoes the debit and keeps the credit.",
			f.Name, f.Quote(credit.Node.Span))
		hit.Relate(f.At(f.Stores[j].Node.Span), "the debit")
		return
	}
}

// oldAmount returns the reading of a record that a store adds to and writes back, or nil.
func oldAmount(credit model.Store) *model.Value {
	place := credit.Place
	if place.Field == nil || credit.Node.Op != ast.None || !credit.Value.Is(ast.Add) {
		return nil
	}
	for _, operand := range credit.Value.Args {
		if operand.Field == place.Field && operand.Keys == place.Keys && operand != place {
			return operand
		}
	}
	return nil
}

// mayBeOne reports whether two places differ only in the arguments that select them.
func mayBeOne(a, b *model.Value) bool {
	return a.Field == b.Field && a.Root == b.Root && a.Keys&^b.Keys&model.AnyParam != 0 &&
		b.Keys&^a.Keys&model.AnyParam != 0
}

func comparesTwoArguments(f *model.Function) bool {
	isArgument := func(v *model.Value) bool { return v.From&model.AnyParam != 0 && v.Field == nil }
	isComparison := func(v *model.Value) bool {
		return v.Is(ast.Eq) && isArgument(v.Args[0]) && isArgument(v.Args[1])
	}
	tellsApart := func(c *model.Check) bool {
		return c.Relation == model.Unequal && c.Left.From&model.AnyParam != 0 && c.Right.From&model.AnyParam != 0
	}
	return anyCheck(f, tellsApart) || slices.ContainsFunc(f.Values, isComparison)
}
