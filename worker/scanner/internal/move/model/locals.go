package model

import (
	"strconv"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/words"
)

type local struct {
	name  string
	value *Value
	// hidden is the index of the variable that this one shadows, or -1.
	hidden   int
	branches int
	read     bool
	// owns says that the value was computed for this variable alone.
	owns bool
	// borrowed marks a reference to a field, got by destructuring.
	borrowed bool
	rebind   *Rebind
	// isCopy says that it holds a duplicate of something, and unsaved is a change to that which is yet to be used.
	isCopy  bool
	unsaved *Unsaved
	loops   int
}

func (w *walker) declare(name string, v *Value) *local {
	hidden, shadows := w.visible[name]
	if !shadows {
		hidden = -1
	}
	if v.Name == "" && v != nothing {
		v.Name = name
	}
	w.visible[name] = len(w.locals)
	w.locals = append(w.locals, local{name: name, value: v, hidden: hidden, branches: w.branches, loops: w.loops})
	return &w.locals[len(w.locals)-1]
}

func (w *walker) closeScope(height int) {
	for i := len(w.locals) - 1; i >= height; i-- {
		l := &w.locals[i]
		if l.owns && !l.read {
			l.value.Discarded = true
		}
		if l.unsaved != nil {
			w.fn.Unsaved = append(w.fn.Unsaved, *l.unsaved)
		}
		if l.hidden < 0 {
			delete(w.visible, l.name)
		} else {
			w.visible[l.name] = l.hidden
		}
	}
	w.locals = w.locals[:height]
}

// variable returns the local that a node names, or nil. It is valid until the next declaration.
func (w *walker) variable(n *ast.Node) *local {
	if n.Kind == ast.Name && len(n.Prefix()) == 0 {
		return w.lookup(n.Name)
	}
	return nil
}

func (w *walker) lookup(name string) *local {
	if i, found := w.visible[name]; found {
		return &w.locals[i]
	}
	return nil
}

func (l *local) use() *Value {
	l.read, l.unsaved = true, nil
	if l.rebind != nil {
		l.rebind.Read = true
	}
	return l.value
}

// update gives a variable a new value, or on a path that may not run, possibly a new value.
func (w *walker) update(l *local, n *ast.Node, v *Value) {
	if v.Name == "" && v != nothing {
		v.Name = l.name
	}
	if w.branches > l.branches {
		v = w.merge(n, l.value, v)
	}
	l.value, l.owns = v, false
}

func (w *walker) let(n *ast.Node) {
	v, pattern := nothing, n.Kids[0]
	if len(n.Kids) == 1 {
		w.bind(pattern, v, false)
		return
	}
	w.expect(n)
	v = w.eval(n.Kids[1], true)
	for _, t := range n.Types() {
		v = w.annotate(n, v, t)
	}
	if pattern.Kind == ast.Name && isCopy(n.Kids[1], v) {
		original := v
		v = w.value(Converted, n.Kids[1], v.Type, v)
		v.Origin, v.Copy = original.Origin, true
	}
	w.bind(pattern, v, isReference(n.Kids[1], v))
	if l := w.variable(pattern); l != nil {
		l.owns, l.isCopy = v.Node == n.Kids[1], duplicatesState(n.Kids[1], v)
	}
}

var storageReads = words.Of("move_from borrow_global borrow_global_mut")

// expect works out the resource that a `let` reads from global storage without naming it in the call.
func (w *walker) expect(let *ast.Node) {
	pattern, call := let.Kids[0], let.Kids[1]
	if call.Kind != ast.Call || len(call.Types()) > 0 || !storageReads[call.Name] {
		return
	}
	switch {
	case len(let.Types()) > 0:
		w.inferred, w.inferredType = call, w.resolved(let.Types()[0])
	case pattern.Kind == ast.Pack:
		w.inferred, w.inferredType = call, w.typeOf(w.structNamed(w.names, pattern.Prefix(), pattern.Name))
	}
}

// annotate gives a type to a value that lacks one.
func (w *walker) annotate(n *ast.Node, v *Value, t *ast.Type) *Value {
	if v.Type.Name != "" && v.Type.Param == nil || t.Kind == ast.TupleType || v == nothing {
		return v
	}
	typed := w.value(Converted, n, w.resolved(t), v)
	typed.Origin = v.Origin
	return typed
}

// isCopy reports whether an expression duplicates a stored struct or collection.
func isCopy(n *ast.Node, v *Value) bool {
	if v.Root == Computed || !v.Type.isCopyable() {
		return false
	}
	return n.Kind == ast.Field || n.Kind == ast.Index || n.Kind == ast.Unary && n.Op == ast.Deref
}

func isReference(n *ast.Node, v *Value) bool {
	if n.Kind == ast.Unary {
		return n.Op == ast.Borrow || n.Op == ast.BorrowMut
	}
	return v.Type.Ref
}

// bind declares the variables of a pattern.
func (w *walker) bind(pattern *ast.Node, v *Value, byReference bool) {
	w.destructure(pattern, v, func(name *ast.Node, part *Value) {
		isField := part != v && part.Kind == Read
		w.declare(name.Name, part).borrowed = isField && byReference
		if isField && !byReference && pattern.Kind != ast.Tuple && part.Type.IsAsset() {
			w.effect(Take, pattern, part, nothing, nil)
		}
	})
}

// destructure pairs each name in a pattern with its part of a value.
func (w *walker) destructure(pattern *ast.Node, v *Value, found func(name *ast.Node, part *Value)) {
	switch pattern.Kind {
	case ast.Name:
		if len(pattern.Prefix()) == 0 {
			found(pattern, v)
		}
	case ast.Annotate:
		w.destructure(pattern.Kids[0], w.annotate(pattern, v, pattern.Types()[0]), found)
	case ast.Binary:
		w.destructure(pattern.Kids[0], v, found)
		w.destructure(pattern.Kids[1], v, found)
	case ast.Tuple:
		for i, kid := range pattern.Kids {
			w.destructure(kid, w.part(v, i, 0), found)
		}
	case ast.Pack, ast.Call:
		s := w.structNamed(w.names, pattern.Prefix(), pattern.Name)
		for i, kid := range pattern.Kids {
			switch kid.Kind {
			case ast.Rest:
			case ast.Init:
				w.destructure(kid.Kids[0], w.read(kid, v, s.field(kid.Name)), found)
			default:
				w.destructure(kid, w.read(kid, v, s.field(strconv.Itoa(i))), found)
			}
		}
	}
}

// part returns one element of a tuple.
func (w *walker) part(v *Value, i, depth int) *Value {
	const mostMerges = 3
	switch {
	case v == nothing:
		return v
	case v.Kind == Tupled && i < len(v.Args):
		return v.Args[i]
	case v.Kind == Called && i < len(v.Callee.results):
		return v.Callee.results[i]
	case v.Kind == Merged && depth < mostMerges && i < maxParams && w.scan.Budget.Spend(factCost):
		return w.merge(v.Node, w.part(v.Args[0], i, depth+1), w.part(v.Args[1], i, depth+1))
	}
	element := w.value(Opaque, v.Node, unknownType, v)
	element.Origin, element.Form, element.Of = v.Origin, Alias, v
	if v.Kind == Called {
		element.From |= v.Callee.messagePartAt(i)
	}
	switch {
	case i == 0:
		element.Form = First
	case v.Kind == Called && v.Callee.givesTimeAt(i):
		element.From |= FromPublishTime
	case v.Form == Element:
		// A map's `remove` gives the key and then the value.
		element.Type = v.Type
	}
	return element
}

func (w *walker) assign(n *ast.Node) {
	target, v := n.Kids[0], w.eval(n.Kids[1], true)
	switch target.Kind {
	case ast.Name, ast.Tuple, ast.Pack, ast.Call:
		if n.Op != ast.None {
			v = w.operation(n, n.Op, w.eval(target, true), v)
		}
		w.destructure(target, v, func(name *ast.Node, part *Value) { w.reassign(n, name, part) })
	default:
		w.store(n, w.eval(target, true), v)
	}
}

func (w *walker) reassign(n, name *ast.Node, v *Value) {
	l := w.variable(name)
	if l == nil {
		if name.Name == "_" && v.Node == n.Kids[1] {
			v.Discarded = true
		}
		return
	}
	if l.borrowed && l.value.Kind == Read {
		l.rebind = &Rebind{Node: n, Old: l.value, New: v}
		w.fn.Rebinds = append(w.fn.Rebinds, l.rebind)
	}
	if l.value.Type.IsNumber() || l.value.Type.Name == "bool" {
		w.noteEdit(n, name, l.value)
	}
	w.update(l, n, v)
}

// store records a write through a reference or to a field.
func (w *walker) store(n *ast.Node, place, v *Value) {
	if n.Op != ast.None {
		v = w.operation(n, n.Op, place, v)
	}
	w.fn.Stores = append(w.fn.Stores, Store{n, place, v})
	w.noteEdit(n, n.Kids[0], place)
	if v.Name == "" && v != nothing && place.Field != nil {
		v.Name = place.Field.Name
	}
	if chance := v.From & (Predictable | FromEntropy); chance != 0 && place.Kind == Read {
		if w.seeded == nil {
			w.seeded = map[*Field]Sources{}
		}
		w.seeded[place.Field] |= chance | v.From&FromHash
	}
	isPlace := func(operand *Value) bool { return operand.Root == place.Root && operand.Field == place.Field }
	switch {
	case v.Is(ast.Add) && isPlace(v.Args[0]):
		w.effect(Credit, n, place, v.Args[1], nil)
	case v.Is(ast.Add) && isPlace(v.Args[1]):
		w.effect(Credit, n, place, v.Args[0], nil)
	case v.Is(ast.Sub) && isPlace(v.Args[0]):
		w.effect(Debit, n, place, v.Args[1], nil)
	default:
		w.effect(Set, n, place, v, nil)
	}
}
