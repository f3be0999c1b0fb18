package trace

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
)

// conversion returns the `From` behind `accounts.into()`: the one for the type that `let` spells, or the only one.
func (t *tracer) conversion(n *ast.Node, accounts *model.Value) *symbols.Func {
	candidates := t.conversions[accounts.Decl]
	if n.Name != "into" || len(candidates) > maxParams {
		return nil
	}
	if let := t.annotated; let != nil && let.Y == n {
		isOther := func(fn *symbols.Func) bool { return fn.Item.Receiver != let.List[0].Name }
		candidates = slices.DeleteFunc(slices.Clone(candidates), isOther)
	}
	if len(candidates) != 1 {
		return nil
	}
	return candidates[0]
}

// spelledConversion picks, of the several functions that Type::from may name, the one for that Accounts struct.
func (t *tracer) spelledConversion(callee *ast.Node, args []*model.Value) *symbols.Func {
	if callee.Name != "from" || len(args) != 1 {
		return nil
	}
	candidates := t.conversions[args[0].Decl]
	for _, fn := range candidates[:min(len(candidates), maxParams)] {
		if fn.Item.Receiver == callee.Qualifier() {
			return fn
		}
	}
	return nil
}

// noteConversion knows `impl From<&Accounts> for CpiContext`, and the same for any other type.
func (b *builder) noteConversion(fn *symbols.Func) {
	item := fn.Item
	if item.Name != "from" || item.Receiver == "" || len(item.Params) != 1 || item.IsMethod() {
		return
	}
	if decl := b.table.Type(scopeOf(fn), item.Params[0].Type); isAccountsStruct(decl) || isPeeled(decl) {
		put(&b.conversions, decl, append(b.conversions[decl], fn))
	}
}
