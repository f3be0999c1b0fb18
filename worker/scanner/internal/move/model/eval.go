package model

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/syntax"
)

// eval returns an expression's value. used is false where nothing will look at it.
func (w *walker) eval(n *ast.Node, used bool) *Value {
	switch n.Kind {
	case ast.Number, ast.Bool, ast.Bytes, ast.Address:
		v := w.value(Literal, n, literalType(n))
		if n.Name == "true" && w.assumed != nil {
			v.Form, v.Of = Implied, w.assumed
		}
		return v
	case ast.Name:
		return w.name(n)
	case ast.Call, ast.Method:
		return w.call(n, used)
	case ast.Invoke:
		return w.invoke(n, w.evalAll(n.Kids))
	case ast.Pack:
		return w.pack(n)
	case ast.Vector:
		return w.compose(Opaque, n, vectorType, w.evalAll(n.Kids))
	case ast.Tuple:
		if len(n.Kids) == 0 {
			return nothing
		}
		return w.compose(Tupled, n, unknownType, w.evalAll(n.Kids))
	case ast.Field:
		return w.field(n)
	case ast.Index:
		return w.index(n)
	case ast.Unary:
		operand := w.eval(n.Kids[0], true)
		if n.Op == ast.BorrowMut && operand.Field != nil {
			operand.Field.Edited, operand.Field.MayRise = true, true
		}
		if n.Op != ast.Not && n.Op != ast.Negate {
			return operand
		}
		return w.operation(n, n.Op, operand)
	case ast.Binary:
		v := w.binary(n)
		v.Discarded = !used
		return v
	case ast.Cast:
		operand := w.eval(n.Kids[0], true)
		v := w.value(Converted, n, w.resolved(n.Types()[0]), operand)
		v.Origin = operand.Origin
		return v
	case ast.Annotate:
		return w.annotate(n, w.eval(n.Kids[0], used), n.Types()[0])
	case ast.Is:
		return w.value(Opaque, n, boolType, w.eval(n.Kids[0], true))
	case ast.Lambda:
		return w.lambda(n, nothing)
	}
	return w.control(n, used)
}

func (w *walker) binary(n *ast.Node) *Value {
	left := w.eval(n.Kids[0], true)
	if n.Op != ast.And && n.Op != ast.Or {
		return w.operation(n, n.Op, left, w.eval(n.Kids[1], true))
	}
	// The right side runs only if the left one leaves the outcome open.
	goesOn := n.Op == ast.And
	arm, right := w.arm(n.Kids[1], true, left, goesOn)
	w.fork(n.Span, arm, Arm{Given: left, Outcome: !goesOn})
	return w.operation(n, n.Op, left, right)
}

func (w *walker) evalAll(nodes []*ast.Node) []*Value {
	values := w.operands.Make(len(nodes))
	for i, n := range nodes {
		values[i] = w.eval(n, true)
	}
	return values
}

var suffixTypes = []*Type{{Name: "u8"}, {Name: "u16"}, {Name: "u32"}, u64Type, {Name: "u128"}, {Name: "u256"}}

func literalType(n *ast.Node) *Type {
	switch n.Kind {
	case ast.Bool:
		return boolType
	case ast.Bytes:
		return vectorType
	case ast.Address:
		return addressType
	}
	for _, t := range suffixTypes {
		if strings.HasSuffix(n.Name, t.Name) {
			return t
		}
	}
	return unknownType
}

func (w *walker) name(n *ast.Node) *Value {
	if l := w.variable(n); l != nil {
		return l.use()
	}
	found := w.resolve(w.names, n.Prefix(), n.Name)
	if m := found.module.Module; m != nil && m.constants[found.name] != nil {
		definition := w.define(m, m.constants[found.name])
		v := w.value(Named, n, definition.Type, definition)
		v.Name = found.name
		return v
	}
	// An undeclared name in capitals is a constant or a variant; any other could be anything.
	v := w.value(Opaque, n, unknownType)
	v.Name = n.Name
	if !isCapitalized(n.Name) {
		v.From = FromAbsent
	}
	return v
}

func (w *walker) operation(n *ast.Node, op ast.Op, operands ...*Value) *Value {
	t := operands[0].Type
	switch {
	case op.Compares(), op == ast.And, op == ast.Or, op == ast.Not:
		t = boolType
	case len(operands) == 2 && op != ast.Shl && op != ast.Shr:
		t = knownOf(t, operands[1].Type)
	}
	v := w.list(w.value(Operation, n, t, operands...))
	v.Op = op
	w.fn.operators |= 1 << op
	if op == ast.Sub {
		w.checkDifference(v)
	}
	// A hash, a digest or a time is also cut down to an outcome by masking it.
	masked := op == ast.BitAnd && operands[0].From&(FromHash|Predictable) != 0
	if (op == ast.Mod || masked) && operands[0].From&(AnyParam|Predictable) != 0 && w.admits() {
		w.effects = append(w.effects, Effect{
			Action: Reduce, Target: operands[0].Origin, With: operands[1].Origin, At: n.Span, Owner: w.fn, Value: v,
		})
	}
	return v
}

func (w *walker) field(n *ast.Node) *Value {
	base := w.baseOf(n)
	s := base.Type.Struct
	if s == nil {
		// Only a struct's own module can name its fields.
		s = cmp.Or(w.fn.Module.owners[n.Name], w.untyped)
	}
	field := s.field(n.Name)
	field.Named = true
	return w.read(n, base, field)
}

func (w *walker) read(n *ast.Node, base *Value, field *Field) *Value {
	v := w.list(w.value(Read, n, instantiate(field.Type, field.Owner.TypeParams, base.Type.Args), base))
	v.Origin = Origin{
		From: base.From | w.seeded[field], Keys: base.Keys, Root: base.Root, Field: field, Copy: base.Copy,
	}
	if isPublishTime(field.Name) {
		v.From |= FromPublishTime
	}
	if field.Owner.Name == "VAA" {
		v.From |= partOfMessage(field.Name)
	}
	return v
}

// namesResource reports whether what is indexed is a type. An undeclared name in capitals is a constant.
func (w *walker) namesResource(n *ast.Node) bool {
	if n.Kind != ast.Name {
		return false
	}
	isValue := w.variable(n) != nil || w.fn.Module.constants[n.Name] != nil
	isWrittenAsType := isCapitalized(n.Name) && n.Name != strings.ToUpper(n.Name)
	return w.fn.Module.structs[n.Name] != nil || isWrittenAsType && !isValue
}

// index reads an element or, as in Aptos's `R[address]`, a global resource.
func (w *walker) index(n *ast.Node) *Value {
	if first := n.Kids[0]; len(n.Kids) == 2 && w.namesResource(first) {
		resource := w.structNamed(w.names, first.Prefix(), first.Name)
		t := w.typeOf(resource, w.resolveTypes(w.names, w.fn.TypeParams, first.Types())...)
		return w.global(w.value(Opaque, n, t, w.eval(n.Kids[1], true)))
	}
	return w.element(w.list(w.compose(Opaque, n, unknownType, w.evalAll(n.Kids))), true)
}

// global makes v the resource of its type at the address that is its argument.
func (w *walker) global(v *Value) *Value {
	s := v.Type.Struct
	if s == nil {
		s = w.untyped
	}
	s.Global = true
	address := v.Args[0]
	v.Origin = Origin{From: address.From&^Predictable | FromState, Keys: address.From, Root: Global, Field: s.entire()}
	v.Form, v.Of = Resource, address
	w.check(Check{Relation: Lookup, Left: v.Origin, Right: address.Origin, At: v.Node.Span})
	w.step(Step{Kind: Finds, At: v.Node.Span, Value: v})
	return v
}

// element makes v an element of its first argument, found by its second.
func (w *walker) element(v *Value, mustExist bool) *Value {
	collection := v.Args[0]
	v.Origin, v.Form, v.Of = collection.Origin, Element, collection
	if args := collection.Type.Args; len(args) > 0 && v.Type.Name == "" {
		v.Type = args[len(args)-1]
	}
	if len(v.Args) > 1 {
		key := v.Args[1]
		v.From, v.Keys = v.From|key.From&^Predictable, v.Keys|key.From
		if mustExist && collection.Root != Computed && !key.Constant() {
			w.check(Check{Relation: Lookup, Left: collection.Origin, Right: key.Origin, At: v.Node.Span})
			w.step(Step{Kind: Finds, At: v.Node.Span, Value: v})
		}
	}
	return v
}

func (w *walker) pack(n *ast.Node) *Value {
	s := w.structNamed(w.names, n.Prefix(), n.Name)
	args := w.operands.Make(len(n.Kids))
	for i, kid := range n.Kids {
		if kid.Kind == ast.Init {
			kid = kid.Kids[0]
		}
		args[i] = w.eval(kid, true)
		s.fieldAt(n, i).initialise(args[i])
	}
	v := w.list(w.compose(Packed, n, w.typeOf(s, w.resolveTypes(w.names, w.fn.TypeParams, n.Types())...), args))
	if len(s.Makers) == 0 || s.Makers[len(s.Makers)-1] != w.fn {
		s.Makers = append(s.Makers, w.fn)
	}
	if s.Abilities.Has(ast.Key) {
		// Its id and its time of creation say nothing about its other fields.
		v.From &^= Predictable
	}
	if slices.ContainsFunc(args, func(arg *Value) bool { return arg.Type.Name == "ID" || arg.Type.Name == "UID" }) {
		v.From &^= FromTransaction
	}
	if !s.Abilities.Has(ast.Copy) {
		w.effect(Create, n, v, nothing, nil)
	}
	// Funds stay the same funds inside a wrapper.
	if i := slices.IndexFunc(args, func(arg *Value) bool { return arg.Type.IsAsset() && arg.Field != nil }); i >= 0 {
		v.Root, v.Field, v.Keys = args[i].Root, args[i].Field, args[i].Keys
	}
	return v
}

// fieldAt returns the field that the ith part of a constructor gives a value.
func (s *Struct) fieldAt(constructor *ast.Node, i int) *Field {
	if kid := constructor.Kids[i]; kid.Kind == ast.Init {
		return s.field(kid.Name)
	}
	return s.field(strconv.Itoa(i))
}

func (f *Field) initialise(v *Value) {
	if v == nothing {
		return
	}
	if v.Name == "" {
		v.Name = f.Name
	}
	empty := v.Node != nil && v.Node.Kind == ast.Vector && len(v.Args) == 0 ||
		v.Kind == Called && v.Callee.Framework && (v.Callee.Name == "empty" || v.Callee.Name == "new")
	f.Filled = f.Filled || !empty
	if v.Field != nil && v.Field.Owner != f.Owner && !v.Size {
		f.CopyOf = v.Field
	}
	f.Preset = f.Preset || !empty && !v.IsZeroLiteral()
}

// lambda walks a body where it stands, as if it may run there on the elements of over.
func (w *walker) lambda(n *ast.Node, over *Value) *Value {
	height := len(w.locals)
	for _, param := range n.Kids[:len(n.Kids)-1] {
		argument := w.value(Opaque, param, unknownType, over)
		argument.From |= FromState
		if over.Type.IsCollection() || over.Type.Name == "Option" {
			w.element(argument, false)
		}
		w.bind(param, argument, false)
	}
	w.lambdas, w.loops = w.lambdas+1, w.loops+1
	body, result := w.arm(n.Last(), true, nil, true)
	w.lambdas, w.loops = w.lambdas-1, w.loops-1
	w.repeat(n.Span, body, false)
	w.closeScope(height)
	if result.Type.Name == "bool" {
		// As the test of a search, it is how a list is asked for the sender.
		w.require(result, true, syntax.Span{})
	}
	return w.value(Opaque, n, &Type{Func: true}, result)
}
