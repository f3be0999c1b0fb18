package model

import (
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/syntax"
)

func (w *walker) control(n *ast.Node, used bool) *Value {
	switch n.Kind {
	case ast.Block:
		return w.block(n, used)
	case ast.If:
		return w.conditional(n, used)
	case ast.Match:
		return w.match(n, used)
	case ast.Let:
		w.let(n)
	case ast.Assign:
		w.assign(n)
	case ast.While, ast.For, ast.Loop:
		w.loop(n)
	case ast.Return, ast.Abort, ast.Break:
		w.jump(n)
	}
	return nothing
}

func (w *walker) jump(n *ast.Node) {
	values, kind := w.evalAll(n.Kids), Breaks
	switch {
	case n.Kind == ast.Abort:
		kind = Aborts
	case n.Kind == ast.Return && n.Name == "" && w.lambdas == 0:
		kind = Leaves
		for _, v := range values {
			w.returns(v)
		}
	}
	w.step(Step{Kind: kind, At: n.Span})
}

func (w *walker) block(n *ast.Node, used bool) *Value {
	height, result := len(w.locals), nothing
	for i, statement := range n.Kids {
		if n.Op == ast.Yield && i == len(n.Kids)-1 {
			result = w.eval(statement, used)
		} else {
			w.eval(statement, false)
		}
	}
	w.closeScope(height)
	return result
}

func (w *walker) conditional(n *ast.Node, used bool) *Value {
	condition, then := w.eval(n.Kids[0], true), n.Kids[1]
	w.checkBranch(condition, then)
	var otherwise *ast.Node
	if len(n.Kids) > 2 {
		otherwise = n.Kids[2]
	}
	switch {
	case otherwise != nil && exits(otherwise), raisesFlag(then):
		w.require(condition, true, syntax.Span{})
	case exits(then):
		if w.endless && lastStatement(then).Kind == ast.Break && (condition.Is(ast.Ge) || condition.Is(ast.Eq)) {
			w.walks(n.Kids[0], spanned(condition.Args[0], condition.Args[1]))
		}
		w.require(condition, false, syntax.Span{})
		if !aborts(then) {
			w.require(condition, true, then.Span)
		}
	default:
		w.require(condition, true, then.Span)
		if otherwise != nil {
			w.require(condition, false, otherwise.Span)
		}
	}
	taken, v := w.arm(then, used, condition, true)
	passed, other := Arm{Given: condition}, nothing
	if otherwise != nil {
		passed, other = w.arm(otherwise, used, condition, false)
	} else if exits(then) {
		w.assume(condition, false)
	}
	w.fork(n.Kids[0].Span, taken, passed)
	return w.merge(n, v, other)
}

// raisesFlag recognises `found = true`, which carries a condition on to wherever the flag is tested.
func raisesFlag(n *ast.Node) bool {
	if n.Kind == ast.Block && len(n.Kids) > 0 {
		n = n.Kids[0]
	}
	return n.Kind == ast.Assign && n.Kids[0].Kind == ast.Name && n.Kids[1].Kind == ast.Bool && n.Kids[1].Name == "true"
}

func lastStatement(n *ast.Node) *ast.Node {
	for n.Kind == ast.Block && len(n.Kids) > 0 {
		n = n.Last()
	}
	return n
}

// exits reports whether code ends by leaving the function or the loop.
func exits(n *ast.Node) bool {
	last := lastStatement(n)
	return last.Kind == ast.Return || last.Kind == ast.Break || aborts(last)
}

func aborts(n *ast.Node) bool {
	last := lastStatement(n)
	return last.Kind == ast.Abort ||
		last.Kind == ast.Call && last.Name == "assert" && len(last.Kids) > 0 && last.Kids[0].Name == "false"
}

func (w *walker) match(n *ast.Node, used bool) *Value {
	subject, result := w.eval(n.Kids[0], true), nothing
	var arms []Arm
	for _, arm := range n.Kids[1:] {
		height := len(w.locals)
		var given *Value
		outcome := true
		w.bind(arm.Kids[0], subject, isReference(n.Kids[0], subject))
		if len(arm.Kids) > 2 {
			given = w.eval(arm.Kids[1], true)
			w.require(given, true, arm.Span)
		}
		if pattern := arm.Kids[0]; pattern.Kind == ast.Bool && !aborts(arm.Last()) {
			given, outcome = subject, pattern.Name == "true"
			w.require(given, outcome, syntax.Span{})
		}
		if given == nil && isVariant(arm.Kids[0]) {
			given = w.variantTest(subject, arm.Kids[0])
		}
		taken, v := w.arm(arm.Last(), used, given, outcome)
		arms, result = append(arms, taken), w.merge(n, result, v)
		w.closeScope(height)
	}
	w.fork(n.Kids[0].Span, arms...)
	return result
}

func isVariant(pattern *ast.Node) bool {
	isBare := pattern.Kind == ast.Name && isCapitalized(pattern.Name)
	return isBare || pattern.Kind == ast.Pack || pattern.Kind == ast.Call
}

// variantTest makes the condition that a value is the variant which a pattern names.
func (w *walker) variantTest(subject *Value, pattern *ast.Node) *Value {
	if subject.IsNothing() {
		return nil
	}
	variant := w.value(Opaque, &ast.Node{Span: pattern.Span, Kind: ast.Name, Name: pattern.Name}, unknownType)
	test := w.connective(ast.Eq, subject, variant)
	test.Node = pattern
	return test
}

func (v *Value) calls(name string) bool {
	return v.Kind == Called && v.Callee.Name == name && len(v.Args) > 0
}
