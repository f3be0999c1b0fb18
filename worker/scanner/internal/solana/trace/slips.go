package trace

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// This file notices code that comes to nothing: an error, a verdict or a sum that is dropped, and a changed copy.

// conversions turn one kind of failure into another, and act on none.
var conversions = words.Of("ok err map_err is_ok is_err into ok_or ok_or_else")

func (t *tracer) slip(n *ast.Node, kind model.SlipKind, subject *model.Value) {
	model.Append(&t.ins.Slips, model.Slip{Point: t.point(n.Span), Kind: kind, Subject: subject})
}

func withoutConversions(n *ast.Node) *ast.Node {
	for n.Is(ast.Method) && conversions[n.Name] {
		n = n.X
	}
	return n
}

// progress is how far the tracer's counts have got.
type progress struct {
	failures, changes, fieldWrites int
	waived                         bool
}

func (t *tracer) progress() progress { return progress{t.failures, t.changes, t.fieldWrites, t.waived} }

// statement traces an expression whose value is dropped.
func (t *tracer) statement(x *ast.Node) *model.Value {
	core := withoutConversions(x)
	t.discarded, t.waived = core, core != x
	before := t.progress()
	v := t.eval(x)
	switch {
	case makesError(core):
		t.slip(x, model.DroppedError, nil)
	case v.Kind == model.Never && x.Kind != ast.Call && x.Kind != ast.Method:
		return v
	case t.changes > before.changes:
		// A clone shares its lamports with the original, so only fields count.
		isMethod := x.Kind == ast.Method || x.Kind == ast.Try && x.X.Kind == ast.Method
		if isMethod && t.fieldWrites-before.fieldWrites == t.changes-before.changes {
			t.noteChange(x, x)
		}
	case v.Kind == model.Condition && x.Kind == ast.Binary && x.Name != "&&" && x.Name != "||":
		t.slip(x, model.DroppedVerdict, nil)
	case isSumOfField(v) && isArithmeticCall(x):
		t.slip(x, model.DroppedSum, v.Parts[0])
	}
	return unknown
}

func makesError(n *ast.Node) bool {
	// The log crate has a macro `error` too, which takes a text.
	isAnchors := n.Name == "err" || n.Name == "error" && len(n.List) == 1 && n.List[0].Kind == ast.Path
	return n.Kind == ast.Call && n.X.Name == "Err" || n.Kind == ast.Macro && isAnchors
}

// isQuestion reports whether all that a function does is to answer yes or no.
func isQuestion(fn *ast.Func) bool {
	return fn.Result != nil && fn.Result.Name == "bool" && !slices.ContainsFunc(fn.Params, isMutable)
}

func isMutable(p ast.Param) bool { return p.Mutable }

func isSumOfField(v *model.Value) bool {
	isSum := v.Kind == model.Computed && (v.Name == "+" || v.Name == "-") && len(v.Parts) == 2
	return isSum && v.Parts[0].Kind == model.State && v.Parts[0].Account.HoldsState()
}

// isArithmeticCall reports whether an expression is checked_add or one of its kin, perhaps unwrapped.
func isArithmeticCall(n *ast.Node) bool {
	for n.Is(ast.Try) || n.Is(ast.Method) && (conversions[n.Name] || n.Name == "unwrap" || n.Name == "expect") {
		n = n.X
	}
	return n.Is(ast.Method) && strings.Contains(n.Name, "_") && arithmeticOperator(n.Name) != ""
}

// noteDroppedResult follows a call whose Result nobody looks at. A call of another program fails the
// transaction by itself, so only the helper's own tests are lost.
func (t *tracer) noteDroppedResult(n *ast.Node, before progress) {
	switch {
	case t.failures == before.failures:
	case before.waived && t.changes > before.changes:
		t.slip(n, model.WaivedVerdict, nil)
	default:
		t.slip(n, model.DroppedVerdict, nil)
	}
}

// givesResult reports whether a macro of the project's own evaluates to an error instead of returning it.
func (t *tracer) givesResult(n *ast.Node) bool {
	rule, _ := t.table.Macro(t.frame.scope, n.Name, len(n.List))
	return rule != nil && rule.Code != nil && mayEndInError(rule.Code.Body, maxNesting*2)
}

func mayEndInError(n *ast.Node, depth int) bool {
	switch {
	case n == nil || depth == 0:
		return false
	case n.Kind == ast.Block && len(n.List) > 0:
		return mayEndInError(n.List[len(n.List)-1], depth-1)
	case n.Kind == ast.If:
		return mayEndInError(n.Y, depth-1) || mayEndInError(n.Z, depth-1)
	}
	return makesError(n)
}

// noteSelfComparison knows a field or an address that is compared with itself.
func (t *tracer) noteSelfComparison(n *ast.Node, op string, a, b *ast.Node) {
	const longest = 256
	size := a.End - a.Start
	isComparison := op == "==" || op == "!=" || op == "<" || op == ">" || op == "<=" || op == ">="
	if size != b.End-b.Start || size > longest || !isComparison || a.Kind != ast.Field && a.Name != "key" {
		return
	}
	if text := t.frame.scope.File.Text; a.Text(text) == b.Text(text) {
		t.slip(n, model.SelfComparison, nil)
	}
}

// noteRepeatedReset knows a line that was copied for a second field, and left as it was.
func (t *tracer) noteRepeatedReset(before, statement *ast.Node) {
	if isReset(statement) && isReset(before) && isSamePlace(before.X.X, statement.X.X) &&
		before.X.Y.Name == statement.X.Y.Name {
		t.slip(statement.X, model.RepeatedReset, nil)
	}
}

func isReset(statement *ast.Node) bool {
	n := statement.X
	isToField := statement.Kind == ast.Stmt && n.Is(ast.Assign) && n.Name == "=" && n.X.Is(ast.Field)
	return isToField && (n.Y.Is(ast.Number) || n.Y.Is(ast.Bool))
}

// isSamePlace compares two variables, or the same fields of them.
func isSamePlace(a, b *ast.Node) bool {
	for a.Is(ast.Field) && b.Is(ast.Field) && a.Name == b.Name {
		a, b = a.X, b.X
	}
	return a.Is(ast.Path) && b.Is(ast.Path) && a.Name == b.Name
}

// copyOfState is a variable that holds a clone of an account's state, or a struct taken out of it.
type copyOfState struct {
	of *model.Value
	// loops counts those around its declaration. A change within a further one may be read in the next round.
	loops int
	// change is the last one since the variable was used, or nil.
	change *ast.Node
}

// takesCopy reports whether the expression that gives a variable its value copies stored state.
func takesCopy(n *ast.Node, v *model.Value) bool {
	if v.Kind != model.State || v.Account.Wrapper == model.Raw && !v.Account.InPlace {
		return false
	}
	isClone := n.Kind == ast.Method && (n.Name == "clone" || n.Name == "to_owned")
	// A field of a struct in an account is never a reference, though one of a struct of accounts may be.
	isPart := v.Name != "" && (n.Kind == ast.Index || n.Kind == ast.Field && n.Name == v.Name)
	return isClone || isPart && v.Decl != nil
}

// noteChange follows a statement that changes something through a place, which may lie in a copy.
func (t *tracer) noteChange(statement, place *ast.Node) {
	if place.Kind == ast.Try {
		place = place.X
	}
	if place.Kind == ast.Method {
		// With an account among its arguments, the method may save the copy.
		if place.Name == "exit" || slices.ContainsFunc(place.List, mayBeBorrowed) {
			return
		}
		place = place.X
	}
	for place.Kind == ast.Field || place.Kind == ast.Index {
		place = place.X
	}
	if variable := t.local(place); variable != nil && variable.copied != nil && variable.copied.loops == t.loops {
		variable.copied.change = statement
	}
}

func mayBeBorrowed(arg *ast.Node) bool { return arg.Kind != ast.Path && arg.Kind != ast.Number }

// noteChangedCopies looks at the variables that are about to go out of scope.
func (t *tracer) noteChangedCopies(mark int) {
	for _, variable := range t.locals.stack[mark:] {
		if variable.copied != nil && variable.copied.change != nil {
			t.slip(variable.copied.change, model.ChangedCopy, variable.copied.of)
		}
	}
}
