package rules

import (
	"slices"

	"math/big"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkFixedOutcomes reports two tests of one value that together always hold or never do, and one test made twice.
func checkFixedOutcomes(pass *analysis.Pass, f *model.Function) {
	if !f.Uses(ast.And, ast.Or) {
		return
	}
	for _, v := range f.Values {
		if !v.Is(ast.And) && !v.Is(ast.Or) || v.Node.Kind != ast.Binary {
			continue
		}
		site := f.At(v.Node.Span)
		if left, right := v.Node.Kids[0], v.Node.Kids[1]; isSpeltAlike(f, left, right) && left.Find(isEdit) == nil {
			pass.Reportf(site, "`%s` makes the same test twice, so one of the two was meant to be of something else.",
				f.Quote(site.Span))
		} else if hasFixedOutcome(v) {
			outcome := "always holds"
			if v.Is(ast.And) {
				outcome = "never holds"
			}
			pass.Reportf(site, "`%s` %s. `&&` and `||` are mixed up.", f.Quote(site.Span), outcome)
		}
	}
}

func isSpeltAlike(f *model.Function, a, b *ast.Node) bool {
	text := f.Module.File.Text
	return a.Text(text) == b.Text(text)
}

func isEdit(n *ast.Node) bool {
	return n.Op == ast.BorrowMut || n.Kind == ast.Method && resizings[n.Name]
}

// bound is a comparison of a value with a constant.
type bound struct {
	value *model.Value
	op    ast.Op
	limit *big.Int
}

var (
	mirrored = [...]ast.Op{
		ast.Eq: ast.Eq, ast.Ne: ast.Ne, ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.Le: ast.Ge, ast.Ge: ast.Le,
	}
	negated = [...]ast.Op{
		ast.Eq: ast.Ne, ast.Ne: ast.Eq, ast.Lt: ast.Ge, ast.Ge: ast.Lt, ast.Le: ast.Gt, ast.Gt: ast.Le,
	}
)

func boundIn(test *model.Value) (b bound, found bool) {
	switch {
	case test.Kind != model.Operation || !test.Op.Compares():
		return b, false
	case test.Args[0].Constant():
		b = bound{test.Args[1], mirrored[test.Op], test.Args[0].Number()}
	default:
		b = bound{test.Args[0], test.Op, test.Args[1].Number()}
	}
	return b, b.limit != nil && !b.value.Constant()
}

func hasFixedOutcome(v *model.Value) bool {
	a, isBound := boundIn(v.Args[0])
	if !isBound {
		return false
	}
	b, isBound := boundIn(v.Args[1])
	if !isBound || !model.Same(a.value, b.value) {
		return false
	}
	// One of two tests always holds if the two can never both fail.
	if v.Is(ast.Or) {
		a.op, b.op = negated[a.op], negated[b.op]
	}
	return a.excludes(b) || b.excludes(a)
}

func (b bound) excludes(other bound) bool {
	order := b.limit.Cmp(other.limit)
	isBelow, isAbove := b.op == ast.Lt || b.op == ast.Le, other.op == ast.Gt || other.op == ast.Ge
	isStrict := b.op == ast.Lt || other.op == ast.Gt
	areApart := order < 0 || order == 0 && isStrict
	return b.op == ast.Eq && other.op == ast.Eq && order != 0 || isBelow && isAbove && areApart
}

// checkIdleStores reports a field that is assigned to itself.
func checkIdleStores(pass *analysis.Pass, f *model.Function) {
	for i, store := range f.Stores {
		switch n := store.Node; {
		case n.Op != ast.None:
		case isSpeltAlike(f, n.Kids[0], n.Kids[1]):
			pass.Reportf(f.At(n.Span), "`%s` assigns a value to itself, so nothing changes.", f.Quote(n.Span))
		case i > 0 && repeats(pass, f, f.Stores[i-1], store):
			pass.Reportf(f.At(n.Span), "`%s` repeats the statement before it, where another field was probably meant.",
				f.Quote(n.Span))
		}
	}
}

// repeats reports whether a store gives a field the constant that the statement just before it has given it.
func repeats(pass *analysis.Pass, f *model.Function, before, store model.Store) bool {
	isAlike := store.Value.Constant() && before.Node.Op == ast.None && store.Place.Field != nil &&
		model.Same(before.Place, store.Place) && model.Same(before.Value, store.Value)
	if !isAlike || !pass.Budget.Spend(len(f.Values)) {
		return false
	}
	return f.Body.Find(func(block *ast.Node) bool {
		i := slices.Index(block.Kids, store.Node)
		return block.Kind == ast.Block && i > 0 && block.Kids[i-1] == before.Node
	}) != nil
}

// checkRepeatedTests reports an assertion that is made again at once under another error code, where a second
// thing was to be tested.
func checkRepeatedTests(pass *analysis.Pass, f *model.Function) {
	isAssertion := func(n *ast.Node) bool { return n.Kind == ast.Call && n.Name == "assert" && len(n.Kids) == 2 }
	statements := f.Body.Kids
	for i := 1; i < len(statements); i++ {
		first, second := statements[i-1], statements[i]
		if !isAssertion(first) || !isAssertion(second) || !isSpeltAlike(f, first.Kids[0], second.Kids[0]) {
			continue
		}
		if first.Find(isEdit) == nil && first.Kids[0].Find(isCall) == nil || !isSpeltAlike(f, first, second) {
			pass.Reportf(f.At(second.Span),
				"`%s` is asserted twice in a row, so the second was meant to test something else.",
				f.Quote(second.Kids[0].Span))
		}
	}
}
