package model

import "github.com/assay/assay/worker/scanner/internal/move/ast"

// Unsaved is a change to a local copy that nothing looks at afterwards.
type Unsaved struct {
	Node *ast.Node
	// Variable holds the copy, and Place is what the change is made to.
	Variable string
	Place    *Value
	// field is the one of the variable's own fields that is changed, or "" for all of it.
	field string
}

// fewEdits is the most effects that a helper has whose one purpose is to change what it is lent.
const fewEdits = 4

// duplicatesState reports whether a variable that is given this expression holds a copy of something stored.
func duplicatesState(n *ast.Node, v *Value) bool {
	isFetched := n.Kind == ast.Field || n.Kind == ast.Index || n.Kind == ast.Unary && n.Op == ast.Deref
	return v.Root != Computed && !v.Size && (isFetched || v.Copy && v.Form == Result && !v.Type.Ref)
}

// isDroppedByValue reports whether a parameter is a struct that vanishes when its function ends.
func isDroppedByValue(t *Type) bool {
	return !t.Ref && t.Struct != nil && !t.Struct.Framework && t.Struct.Abilities.Has(ast.Drop)
}

// noteEdit notes a statement that changes a place, if that lies within a variable which holds a copy.
func (w *walker) noteEdit(statement, written *ast.Node, place *Value) {
	l := w.variable(written.Base())
	// The next round of a loop may look at the change.
	if l == nil || !l.isCopy || l.unsaved != nil || w.loops > l.loops {
		return
	}
	l.unsaved = &Unsaved{Node: statement, Variable: l.name, Place: place}
	if written.Kind == ast.Field && written.Kids[0].Kind == ast.Name {
		l.unsaved.field = written.Name
	}
}

// noteLentCopy is noteEdit for a call that is made only to change one of its arguments.
func (w *walker) noteLentCopy(call *Value, position int) {
	if call.Discarded && position < len(call.Args) && len(call.Args) == len(call.Node.Kids) {
		w.noteEdit(call.Node, call.Node.Kids[position], call.Args[position])
	}
}

// noteHelpersEdit is noteLentCopy for a function at hand that changes a parameter, which may be nil.
func (w *walker) noteHelpersEdit(call, param *Value) {
	if param != nil && param.Type.Mutable && len(call.Callee.Function.Effects) <= fewEdits {
		w.noteLentCopy(call, int(param.Ordinal))
	}
}

// baseOf evaluates the struct of which a field is read. Reading one field is no use of a change to another.
func (w *walker) baseOf(read *ast.Node) *Value {
	l := w.variable(read.Kids[0])
	if l == nil {
		return w.eval(read.Kids[0], true)
	}
	unsaved := l.unsaved
	base := l.use()
	if unsaved != nil && unsaved.field != "" && unsaved.field != read.Name {
		l.unsaved = unsaved
	}
	return base
}
