package trace

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// This file follows values whose type is one of several: the payloads of an enum, and trait objects.

// payload gives what a pattern such as Kind::Fixed(inner) binds the type that its variant declares.
func (t *tracer) payload(variant *ast.Node, v *model.Value) *model.Value {
	if v.Kind != model.State || variant.X == nil {
		return v
	}
	enum := t.typeOf(variant.X).decl
	if enum == nil {
		return v
	}
	decl := t.table.Type(enum.Scope(), enum.Item.Payloads[variant.Name])
	if decl == nil {
		return v
	}
	return retyped(v, namedType{decl.Item.Name, decl})
}

func retyped(v *model.Value, typ namedType) *model.Value {
	changed := *v
	changed.Type, changed.Decl = typ.name, typ.decl
	return &changed
}

// asObject forgets which implementer a function's result was on the first path, if it may be another on the next.
func (t *tracer) asObject(result *model.Value, declared string) *model.Value {
	if result.Kind == model.Record || !t.table.IsShared(declared) {
		return result
	}
	return retyped(result, namedType{name: declared})
}

// callObject traces a call through a trait object as a choice among its implementations. It returns nil for
// any other call.
func (t *tracer) callObject(n *ast.Node, args []*model.Value) *model.Value {
	object := args[0]
	if object.Decl != nil {
		return nil
	}
	implementations := t.table.Implementations(t.frame.scope, object.Type, t.nameOf(n))
	if len(implementations) == 0 || !t.scan.Budget.Spend(recordCost*len(implementations)) {
		return nil
	}
	split := t.split()
	t.objects++
	defer func() { t.objects-- }()
	for _, fn := range implementations {
		own := slices.Clone(args)
		own[0] = retyped(object, t.typeIn(scopeOf(fn), &ast.Node{Kind: ast.Path, Name: fn.Item.Receiver}))
		call := func() *model.Value { return t.follow(n, fn, own) }
		split.take(n, compose(model.Condition, "is other", object), true, call)
	}
	return split.join()
}
