package trace

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
)

// conversion returns the `From` behind `accounts.into()`: the one for the type that `let` spells, or the only one.
func (t *tracer) conversion(n *ast.Node, accounts *model.Value) *symbols.Func {
	if n.Name == "try_into" && isAccounts(accounts) {
		return t.listConversion(n)
	}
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

// listConversion returns the `TryFrom` behind `accounts.try_into()`: that of the type which `let` spells, or of a field
// of the struct that is being built.
func (t *tracer) listConversion(n *ast.Node) *symbols.Func {
	var targets []*ast.Node
	if let := t.annotated; let != nil && let.Y.Is(ast.Try) && let.Y.X == n {
		targets = append(targets, let.List[0])
	}
	if self := t.typeOf(selfType).decl; self != nil {
		for _, field := range firstFields(self) {
			targets = append(targets, field.Type)
		}
	}
	for _, target := range targets {
		if !target.Is(ast.Path) {
			continue
		}
		if fn := t.methodOf(t.typeOf(target), "try_from"); fn != nil && takesAccountList(fn.Item) {
			return fn
		}
	}
	return nil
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

// storedVariant knows `Status::from(pool.status)`, which sees a stored number as one of the project's plain enums.
// It returns nil for any other call.
func (t *tracer) storedVariant(callee *ast.Node, args []*model.Value) *model.Value {
	converts := strings.HasPrefix(strings.TrimPrefix(callee.Name, "try_"), "from")
	if !converts || len(args) != 1 || args[0].Kind != model.State || !callee.X.Is(ast.Path) {
		return nil
	}
	named := t.typeOf(callee.X)
	if bits, _ := model.Width(args[0].Type); bits == 0 || named.decl == nil || !named.decl.Item.Enum {
		return nil
	}
	return retyped(args[0], named)
}
