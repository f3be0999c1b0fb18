package model

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/syntax"
)

func (w *walker) loop(n *ast.Node) {
	height, body := len(w.locals), n.Last()
	header := &ast.Node{Span: syntax.Span{Start: n.Start, End: body.Start}}
	assigned := w.assignedIn(body, nil)
	w.fn.Loops = append(w.fn.Loops, n)
	var condition *Value
	switch n.Kind {
	case ast.While:
		condition = w.eval(n.Kids[0], true)
		if !isBisection(n.Kids[0], assigned) {
			w.walks(header, traversed(condition))
		}
		w.require(condition, true, body.Span)
		if condition.Is(ast.Ne) {
			// A search goes on until its two sides meet.
			w.require(condition, false, syntax.Span{})
		}
	case ast.For:
		span := w.eval(n.Kids[1], true)
		if span.Is(ast.Range) {
			w.walks(header, spanned(span.Args[0], span.Args[1]))
		}
		counter := w.value(Opaque, n.Kids[0], u64Type, span)
		counter.From |= FromState
		w.bind(n.Kids[0], counter, false)
	}
	outer := w.endless
	w.forgetNumbers(assigned)
	w.endless = n.Kind == ast.Loop
	w.loops++
	earlier := len(w.effects)
	round, _ := w.arm(body, false, nil, true)
	w.loops--
	if isBetweenCursors(condition) && w.scan.Budget.Spend(len(w.effects)-earlier) {
		w.walks(header, drained(condition.Args[0].Field, w.effects[earlier:]))
	}
	w.repeat(header.Span, round, w.endless)
	if isSearch(condition) && !mayJump(round.Steps) {
		w.step(Step{Kind: Requires, At: header.Span, Value: w.connective(ast.Not, condition)})
	}
	w.endless = outer
	w.closeScope(height)
}

// assignedIn appends the assignments to variables that code makes.
func (w *walker) assignedIn(n *ast.Node, assigned []*ast.Node) []*ast.Node {
	if !w.scan.Budget.Spend(1) {
		return assigned
	}
	if n.Kind == ast.Assign && w.variable(n.Kids[0]) != nil {
		assigned = append(assigned, n)
	}
	for _, kid := range n.Kids {
		assigned = w.assignedIn(kid, assigned)
	}
	return assigned
}

// forgetNumbers makes a counter stand for its value in any round, and not for the one that it starts with.
func (w *walker) forgetNumbers(assigned []*ast.Node) {
	for _, assignment := range assigned {
		if l := w.variable(assignment.Kids[0]); l.value.Number() != nil {
			start := l.value
			l.value = w.value(Opaque, assignment.Kids[0], start.Type)
			l.value.Name = l.name
		}
	}
}

// isBisection recognises a loop whose two bounds are both set anew, and are not merely stepped.
func isBisection(condition *ast.Node, assigned []*ast.Node) bool {
	isSetAnew := func(bound *ast.Node) bool {
		return bound.Kind == ast.Name && slices.ContainsFunc(assigned, func(n *ast.Node) bool {
			value := n.Kids[1]
			isStep := n.Op != ast.None || value.Kind == ast.Binary && value.Kids[0].Name == bound.Name
			return n.Kids[0].Name == bound.Name && !isStep
		})
	}
	return condition.Kind == ast.Binary && isSetAnew(condition.Kids[0]) && isSetAnew(condition.Kids[1])
}

// isSearch recognises a loop's condition that holds until two addresses or ids meet. It accepts nil.
func isSearch(condition *Value) bool {
	if condition == nil || !condition.Is(ast.Ne) {
		return false
	}
	cursor := condition.Args[0]
	return cursor.Type.Width() == 0 && !cursor.Constant()
}

func (w *walker) walks(at *ast.Node, collection *Value) {
	if collection != nil {
		w.effect(Walk, at, collection, nothing, nil)
	}
}

// traversed returns the collection that a loop with this condition runs through, or nil.
// A second limit, as in `i < n && i < page`, makes it a paged loop.
func traversed(condition *Value) *Value {
	switch {
	case condition.Is(ast.And):
		left, right := condition.Args[0], condition.Args[1]
		if !left.Is(ast.And) && (right.Is(ast.Not) || right.Kind == Literal) {
			return traversed(left)
		}
	case condition.Is(ast.Lt), condition.Is(ast.Le), condition.Is(ast.Ne):
		return spanned(condition.Args[0], condition.Args[1])
	case condition.Is(ast.Gt), condition.Is(ast.Ge):
		return spanned(condition.Args[1], condition.Args[0])
	case condition.Is(ast.Not) && condition.Args[0].calls("is_empty"):
		return condition.Args[0].Args[0]
	case condition.calls("is_some"):
		if cursor := condition.Args[0]; cursor.calls("front") || cursor.calls("back") || cursor.calls("head_key") {
			return cursor.Args[0]
		}
	}
	return nil
}

// spanned returns the collection if a counter runs from a fixed start to its length.
func spanned(start, limit *Value) *Value {
	if limit.Is(ast.Sub) && limit.Args[1].Constant() {
		limit = limit.Args[0]
	}
	if start.Constant() && limit.Size && limit.Kind != Merged && (limit.Field == nil || !limit.Field.Type.IsAsset()) {
		return limit
	}
	return nil
}

// isBetweenCursors recognises a loop from one stored position to another, such as a queue's head and tail.
// It accepts nil.
func isBetweenCursors(condition *Value) bool {
	if condition == nil || !condition.Is(ast.Lt) {
		return false
	}
	head, tail := condition.Args[0], condition.Args[1]
	return head.Kind == Read && tail.Kind == Read && head.Field.Owner == tail.Field.Owner
}

// drained returns the collection from which a loop's effects remove the entry at a cursor, or nil.
func drained(cursor *Field, effects []Effect) *Value {
	for i := range effects {
		if e := &effects[i]; e.Action == Shrink && e.With.Field == cursor && e.Target == e.Value.Origin {
			return e.Value
		}
	}
	return nil
}
