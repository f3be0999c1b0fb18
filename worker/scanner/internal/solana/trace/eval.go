package trace

import (
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// eval traces an expression and returns what is known of its value.
func (t *tracer) eval(n *ast.Node) *model.Value {
	if n == nil || !t.scan.Budget.Spend(nodeCost) {
		return unknown
	}
	switch n.Kind {
	case ast.Number, ast.Text, ast.Bool:
		return t.literal(n)
	case ast.Path:
		return t.path(n)
	case ast.Field:
		return t.read(n, t.fieldValue(n, t.eval(n.X), t.nameOf(n)))
	case ast.Index:
		return t.index(n, true)
	case ast.Call:
		return t.rounded(n, n.X.Name, t.call(n))
	case ast.Method:
		return t.method(n)
	case ast.Macro:
		return t.macro(n)
	case ast.Try:
		return t.unwrap(n, t.eval(n.X))
	case ast.Cast:
		return t.cast(n, t.eval(n.X))
	case ast.Unary:
		return t.unary(n)
	case ast.Binary:
		t.noteSelfComparison(n, n.Name, n.X, n.Y)
		return t.binary(n, n.Name, t.eval(n.X), t.eval(n.Y))
	case ast.Assign:
		t.assign(n)
		return unknown
	case ast.Range:
		return compose(model.Computed, "..", t.eval(n.X), t.eval(n.Y))
	case ast.Tuple, ast.Array:
		return t.list(n)
	case ast.Struct:
		return t.record(n)
	case ast.Closure:
		t.apply(n, unknown)
		return unknown
	}
	return t.control(n)
}

func (t *tracer) evalAll(nodes []*ast.Node) []*model.Value {
	values := make([]*model.Value, len(nodes))
	for i, n := range nodes {
		values[i] = t.eval(n)
	}
	return values
}

// evalAside traces what goes into a log message.
func (t *tracer) evalAside(nodes []*ast.Node) []*model.Value {
	t.asides++
	values := t.evalAll(nodes)
	t.asides--
	return values
}

func (t *tracer) path(n *ast.Node) *model.Value {
	if variable := t.local(n); variable != nil {
		if variable.copied != nil {
			variable.copied.change = nil
		}
		return variable.value
	}
	if !words.Capitalized(n.Name) {
		return t.functionValue(n)
	}
	return t.literal(n)
}

// literal is a number, string, boolean, constant or variant.
func (t *tracer) literal(n *ast.Node) *model.Value {
	v := t.literals[n]
	if v == nil {
		v = t.newLiteral(n)
		put(&t.literals, n, v)
	}
	return v
}

// patternConstant is the literal or variant that a pattern spells.
func (t *tracer) patternConstant(n *ast.Node) *model.Value {
	v := t.literals[n]
	if v == nil {
		v = constant(n.Name)
		put(&t.literals, n, v)
	}
	return v
}

func (t *tracer) newLiteral(n *ast.Node) *model.Value {
	switch {
	case n.Kind == ast.Number:
		return number(n.Name)
	case n.Kind != ast.Path:
		return constant(n.Name)
	case n.Name == "ID":
		return t.programID(n)
	}
	if decl := t.table.Const(t.frame.scope, n); decl != nil {
		return t.declaredConstant(n.Name, decl)
	}
	return constant(n.Name)
}

// functionValue stands for one of the project's functions that is passed rather than called.
func (t *tracer) functionValue(n *ast.Node) *model.Value {
	fn := t.callee(n)
	if fn == nil {
		return unknown
	}
	v := &model.Value{}
	put(&t.functions, v, fn)
	return v
}

func (t *tracer) unary(n *ast.Node) *model.Value {
	v := t.eval(n.X)
	switch {
	case n.Name == "&" && n.X.Kind == ast.Field && isFigure(v):
		// A number is borrowed to be changed, or to have its bytes taken.
		t.program.FieldsSet[n.X.Name] = true
	case n.Name == "!":
		return compose(model.Condition, "!", v)
	case n.Name == "-" && v.Kind != model.Const:
		return compose(model.Computed, "neg", v)
	}
	return v
}

// unwrap is `?` or unwrap. A condition reaches it only as an Option or Result that fails when it is false.
func (t *tracer) unwrap(n *ast.Node, v *model.Value) *model.Value {
	if isBoolean(v) {
		if n.X.Kind == ast.Method && (n.X.Name == "ok_or" || n.X.Name == "ok_or_else" || n.X.Name == "then_some") {
			t.require(n, v)
		} else if v.Kind == model.IsSigner {
			t.require(n, v)
			return aspect(model.Info, v.Account)
		}
	}
	return v
}

func (t *tracer) list(n *ast.Node) *model.Value {
	if len(n.List) == 0 && n.Kind == ast.Tuple {
		return unknown
	}
	parts := t.evalAll(n.List)
	t.eval(n.Y)
	v := compose(model.List, "", parts[:min(len(parts), model.MaxAccounts)]...)
	v.Given = n.Y == nil
	return v
}

func (t *tracer) record(n *ast.Node) *model.Value {
	named := t.typeOf(n.X)
	v := &model.Value{Kind: model.Record, Type: named.name, Decl: named.decl}
	v.Fields = make([]model.Field, 0, min(len(n.List), model.MaxAccounts))
	for _, member := range n.List {
		value := t.named(t.eval(member.X), member)
		t.noteSet(member.Name, member.X, value)
		v.Origin, v.Inputs = v.Origin|value.Origin, v.Inputs|value.Inputs
		if len(v.Fields) < model.MaxAccounts {
			v.Fields = append(v.Fields, model.Field{Name: member.Name, Value: value})
		}
	}
	t.eval(n.Y)
	return v
}

// apply traces a closure. The last argument stands for any further parameters too.
func (t *tracer) apply(closure *ast.Node, args ...*model.Value) *model.Value {
	mark, outer := t.locals.mark(), *t.frame
	t.frame.branch, t.frame.returned, t.frame.met = t.branch, nil, confluence{}
	arg := unknown
	for i, param := range closure.List {
		if i < len(args) {
			arg = args[i]
		}
		t.bind(param, arg)
	}
	result := t.body(closure.X)
	t.branch, *t.frame = t.frame.branch, outer
	t.locals.release(mark)
	return result
}

// keyOf reads an account as its address, as comparisons of accounts do.
func keyOf(v *model.Value) *model.Value {
	if v.IsAccount() {
		return aspect(model.Key, v.Account)
	}
	return v
}

// programID is the address that `declare_id!` gives the module of a path to ID, id or check_id.
func (t *tracer) programID(at *ast.Node) *model.Value {
	if imported := t.frame.scope.File.Import(at.Name); at.X == nil && imported != nil {
		at = imported
	}
	module := at.Qualifier()
	if module == "" || module == "crate" || module == "super" || module == "Self" {
		return constant(model.OwnProgram)
	}
	if module == "program" && at.X.X != nil {
		// The interface crates keep theirs in a module of this name.
		module = strings.TrimSuffix(strings.TrimPrefix(at.X.X.Name, "solana_"), "_interface") + "_program"
	}
	id := constant(module + "::ID")
	id.Foreign = !t.table.HasModule(module) || symbols.IsLibrary(t.rootOf(at))
	return id
}
