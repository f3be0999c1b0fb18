package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// namedType is a type as far as it is known. The name is empty for a parameter that nothing has bound.
type namedType struct {
	name string
	decl *symbols.Type
}

// typeBinding says what Self, a type parameter or a macro's parameter stands for.
type typeBinding struct {
	param string
	namedType
}

// typeOf resolves the path of a type through parameters and aliases.
func (t *tracer) typeOf(typ *ast.Node) namedType {
	if bound, isParam := t.parameter(typ); isParam {
		return bound
	}
	scope := t.frame.scope
	if typ.Name == "Self" {
		return namedType{scope.Self, t.table.Type(scope, typ)}
	}
	return t.typeIn(scope, typ)
}

func (t *tracer) parameter(typ *ast.Node) (bound namedType, isParam bool) {
	if typ.X != nil {
		return namedType{}, false
	}
	for _, binding := range t.frame.types {
		if binding.param == typ.Name {
			return binding.namedType, true
		}
	}
	return namedType{}, slices.Contains(t.frame.fn.Generics, typ.Name)
}

func (t *tracer) typeIn(scope symbols.Scope, typ *ast.Node) namedType {
	if !words.Capitalized(typ.Name) || typ.Name == "Pubkey" {
		return namedType{name: typ.Name}
	}
	if decl := t.table.Type(scope, typ); decl != nil {
		return namedType{decl.Item.Name, decl}
	}
	if alias := t.table.Alias(scope, typ); alias != nil {
		if decl := t.table.Type(alias.Scope(), alias.Item.Type); decl != nil {
			return namedType{decl.Item.Name, decl}
		}
	}
	return namedType{name: cmp.Or(renamedTokenType(scope.File, typ), typ.Name)}
}

// renamedTokenType knows `use spl_token::state::Account as SplAccount`, and the same for a mint. It returns "" for any
// other type.
func renamedTokenType(file *symbols.File, typ *ast.Node) string {
	imported := file.Import(typ.Name)
	if typ.X != nil || imported == nil || imported.Name == typ.Name || !strings.Contains(imported.Root(), "spl") {
		return ""
	}
	switch imported.Name {
	case "Account", "TokenAccount":
		return "TokenAccount"
	case "Mint":
		return "Mint"
	}
	return ""
}

// nameOf is the name of a field or method, which a macro may have been handed.
func (t *tracer) nameOf(n *ast.Node) string {
	if strings.HasPrefix(n.Name, "$") {
		bound, _ := t.parameter(&ast.Node{Name: n.Name})
		return cmp.Or(bound.name, n.Name)
	}
	return n.Name
}

func (t *tracer) methodOf(owner namedType, name string) *symbols.Func {
	if owner.decl != nil {
		return t.table.Method(owner.decl.Scope(), owner.name, name)
	}
	return t.table.Method(t.frame.scope, owner.name, name)
}

// callee resolves the path of a call.
func (t *tracer) callee(at *ast.Node) *symbols.Func {
	if at.X != nil {
		if owner, isParam := t.parameter(at.X); isParam {
			return t.methodOf(owner, at.Name)
		}
	}
	fn, known := t.callees[at]
	if !known {
		fn = t.table.Func(t.frame.scope, at)
		// In what a macro declares, Self differs from one expansion to the next.
		if at.Qualifier() != "Self" {
			put(&t.callees, at, fn)
		}
	}
	return fn
}

// typeArguments binds the callee's Self and type parameters, where the call spells them.
func (t *tracer) typeArguments(call *ast.Node, fn *symbols.Func, args []*model.Value) (types []typeBinding) {
	var self namedType
	var spelled []*ast.Node
	switch {
	case call.Kind == ast.Call:
		spelled = call.X.List
		if call.X.X != nil && fn.Item.Receiver != "" {
			self = t.typeOf(call.X.X)
		}
	case call.Y != nil:
		spelled = []*ast.Node{call.Y}
		fallthrough
	default:
		self = namedType{args[0].Type, args[0].Decl}
	}
	if self.decl != nil && self.name != fn.Item.Receiver {
		types = append(types, typeBinding{"Self", self})
	}
	for i, typ := range spelled[:min(len(spelled), len(fn.Item.Generics))] {
		if typ.Kind == ast.Path {
			types = append(types, typeBinding{fn.Item.Generics[i], t.typeOf(typ)})
		}
	}
	return types
}

func (t *tracer) expansionTypes(x *symbols.Expansion) (types []typeBinding) {
	if x == nil {
		return nil
	}
	for i, param := range x.Params {
		types = append(types, typeBinding{param, t.typeIn(x.Scope, x.Args[i])})
	}
	return types
}

func isTypeName(name string) bool { return words.Capitalized(name) || strings.HasPrefix(name, "$") }
