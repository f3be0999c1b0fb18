package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
)

func (t *tracer) control(n *ast.Node) *model.Value {
	switch n.Kind {
	case ast.Block:
		return t.block(n)
	case ast.Stmt:
		return t.statement(n.X)
	case ast.Let:
		return t.let(n)
	case ast.Matches:
		return t.matches(n.X, t.eval(n.Y))
	case ast.If:
		return t.ifExpr(n)
	case ast.Match:
		return t.match(n)
	case ast.While, ast.For:
		t.loop(n)
	case ast.Repeat:
		t.repeat(n)
	case ast.Return:
		return t.leave(t.eval(n.X))
	case ast.Break:
		t.eval(n.X)
		return left
	}
	return unknown
}

// body traces the code of a function or closure, and joins all that it may return.
func (t *tracer) body(n *ast.Node) *model.Value {
	t.leave(t.eval(n))
	return cmp.Or(t.frame.returned, never)
}

// leave returns a value from the present function.
func (t *tracer) leave(v *model.Value) *model.Value {
	if v == never && t.branch != t.frame.branch && t.branch != nil && t.branch.Continues {
		t.branch.Fails = true
	}
	if v == never {
		t.failWays()
	}
	if v.Kind == model.Never {
		return v
	}
	t.frame.returns++
	t.frame.returned = merge(t.frame.returned, onPath(v, t.branch, t.frame.branch))
	return left
}

func (t *tracer) block(n *ast.Node) *model.Value {
	mark, result := t.locals.mark(), unknown
	for i, statement := range n.List {
		if i > 0 {
			t.noteRepeatedReset(n.List[i-1], statement)
		}
		if v := t.eval(statement); result.Kind != model.Never {
			result = v
		}
	}
	t.noteChangedCopies(mark)
	t.locals.release(mark)
	return result
}

// returnsResult counts an alias such as ProgramResult, and not a struct such as SwapResult.
func (t *tracer) returnsResult(fn *symbols.Func) bool {
	result := fn.Item.Result
	if result == nil {
		return false
	}
	if result.Name == "Result" {
		return true
	}
	if alias := t.table.Alias(scopeOf(fn), result); alias != nil {
		result = alias.Item.Type
	}
	return strings.HasSuffix(result.Name, "Result") && t.table.Type(scopeOf(fn), result) == nil
}

func (t *tracer) let(n *ast.Node) *model.Value {
	if n.X.Kind == ast.Opaque {
		t.discarded, t.waived = withoutConversions(n.Y), true
	}
	if n.Y.Is(ast.Closure) && n.X.Kind == ast.Bind && isCalledIn(t.frame.fn, n.X.Name) {
		t.declare(n.X.Name, unknown)
		t.local(&ast.Node{Kind: ast.Path, Name: n.X.Name}).closure = n.Y
		return unknown
	}
	if n.X.Kind == ast.Tuple {
		t.destructured = n.Y
	}
	if len(n.List) > 0 {
		t.annotated = n
	}
	operations := len(t.ins.Operations)
	v := t.eval(n.Y)
	if len(n.List) > 0 && n.Y != nil {
		v = t.typed(v, n.List[0])
	}
	t.nameOperations(operations, n.X.Name)
	if isCopyOfPart(n.Y, v) {
		v.Account.Grant(model.PartCopied)
	}
	if n.Z == nil {
		t.bind(n.X, v)
		if n.X.Kind == ast.Bind && n.X.X == nil && takesCopy(n.Y, v) {
			t.locals.last().copied = &copyOfState{of: v, loops: t.loops}
		}
		return unknown
	}
	// The pattern's variables are not in scope in the else block.
	split := t.split()
	split.arm(n, n.Z, t.fits(n.X, v), false)
	condition := t.matches(n.X, v)
	t.examine(n, condition)
	split.arm(n, nil, condition, true)
	split.join()
	return unknown
}

// isCalledIn reports whether a function calls a bare name. Only its first calls are looked at.
func isCalledIn(fn *ast.Func, name string) bool {
	const most = 256
	return slices.ContainsFunc(fn.Calls[:min(len(fn.Calls), most)], func(call *ast.Node) bool {
		return call.Kind == ast.Call && call.X.Name == name && call.X.X == nil
	})
}

// isCopyOfPart reports whether an expression takes a struct out of an account's state other than by reference.
func isCopyOfPart(n *ast.Node, v *model.Value) bool {
	if v.Kind != model.State || v.Name == "" || v.Type != "" && v.Decl == nil {
		return false
	}
	return n.Kind != ast.Unary || n.Name == "*"
}

func (t *tracer) ifExpr(n *ast.Node) *model.Value {
	mark, picksValues := t.locals.mark(), n == t.destructured
	condition := t.eval(n.X)
	t.examine(n.X, condition)
	if truth, decided := decide(condition); decided {
		defer t.locals.release(mark)
		if truth {
			return t.eval(n.Y)
		}
		return t.eval(n.Z)
	}
	split := t.split()
	split.dispatches = !picksValues && t.dispatches(condition, n.Y)
	split.arm(n.X, n.Y, condition, true)
	t.locals.release(mark)
	split.dispatches = false
	split.arm(n.X, n.Z, condition, false)
	return split.join()
}

func (t *tracer) match(n *ast.Node) *model.Value {
	picksValues := n == t.destructured
	subject := t.eval(n.X)
	if !picksValues && t.dispatchesLate(n, subject) {
		return t.takeLateArm(subject)
	}
	split := t.split()
	for _, arm := range n.List {
		split.dispatches = !picksValues && t.dispatches(subject, arm.Z)
		if t.matchArm(&split, arm, subject) {
			break
		}
	}
	return split.join()
}

// matchArm reports whether the arm is certain to be taken, so that no later one is.
func (t *tracer) matchArm(split *split, arm *ast.Node, subject *model.Value) (certain bool) {
	defer t.locals.release(t.locals.mark())
	if split.dispatches {
		split.instruction(func() *model.Value {
			t.variant, t.dispatcher = variantOf(arm.X), t.frame.fn
			t.bind(arm.X, subject)
			return t.eval(arm.Z)
		})
		return false
	}
	condition := t.matches(arm.X, subject)
	if condition == unknown {
		condition = compose(model.Condition, "is other", subject)
	}
	if arm.Y != nil {
		condition = compose(model.Condition, "&&", condition, t.eval(arm.Y))
	}
	t.examine(arm.X, condition)
	truth, decided := decide(condition)
	if truth || !decided {
		split.arm(arm.X, arm.Z, condition, true)
	}
	return truth && decided
}

// matches binds a pattern and returns the condition under which it fits.
func (t *tracer) matches(pattern *ast.Node, v *model.Value) *model.Value {
	t.bind(pattern, v)
	return t.fits(pattern, v)
}

func (t *tracer) fits(pattern *ast.Node, v *model.Value) *model.Value {
	if pattern.Kind == ast.Either {
		either := t.fits(pattern.List[0], v)
		for _, other := range pattern.List[1:min(len(pattern.List), maxMergedParts)] {
			either = compose(model.Condition, "||", either, t.fits(other, v))
		}
		return either
	}
	isSome := pattern.Kind == ast.Call && pattern.X.Name == "Some" && len(pattern.List) == 1
	if isSome && pattern.List[0].Kind == ast.Path {
		pattern = pattern.List[0]
	}
	switch pattern.Kind {
	case ast.Bool:
		if pattern.Name == "false" {
			return compose(model.Condition, "!", v)
		}
		return v
	case ast.Path, ast.Number, ast.Text:
		return compare("==", v, t.patternConstant(pattern))
	case ast.Bind, ast.Opaque:
		return unknown
	case ast.Tuple:
		all := unknown
		for i, element := range pattern.List {
			if v.Kind == model.List && i < len(v.Parts) {
				all = compose(model.Condition, "&&", t.fits(element, v.Parts[i]), all)
			}
		}
		return all
	case ast.Call:
		if pattern.X.Name == "Err" {
			return compose(model.Condition, "!", compose(model.Condition, "is present", v))
		}
		if pattern.X.X == nil {
			return compose(model.Condition, "is present", v)
		}
	}
	is := compose(model.Condition, "is", v)
	if pattern.X != nil {
		is.Type = pattern.X.Name
	}
	return is
}

// loop traces the body once, as if it always ran: a check of every item counts for each of them.
func (t *tracer) loop(n *ast.Node) {
	mark, outer, returns := t.locals.mark(), t.branch, t.frame.returns
	body, items := n.Y, unknown
	if n.Kind == ast.For {
		body, items = n.Z, t.eval(n.Y)
	}
	t.loops++
	if n.Kind == ast.For {
		t.bind(n.X, t.itemOf(n, items))
	} else if n.X != nil {
		t.examine(n.X, t.eval(n.X))
	}
	t.eval(body)
	t.loops--
	t.locals.release(mark)
	// After a search that returns what it finds, the rest runs only if nothing was found.
	if t.frame.returns == returns {
		t.branch = outer
	}
}

// itemOf is what a `for` takes from a collection, or from an iterator of the project's own.
func (t *tracer) itemOf(loop *ast.Node, items *model.Value) *model.Value {
	if items.Kind == model.Record {
		if next := t.ownMethod(items, "next"); next != nil && t.admit(next) {
			return t.enter(next, []*model.Value{items})
		}
	}
	return t.element(loop.X, items, anyIndex)
}
