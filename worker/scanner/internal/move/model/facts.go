package model

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/syntax"
)

// Relation is what a Check establishes about its two sides.
type Relation uint8

const (
	Equal Relation = iota
	Unequal
	// Less and AtMost have the smaller side on the left.
	Less
	AtMost
	// Holds and Fails give the outcome of a predicate on its first argument and one other.
	Holds
	Fails
	// Lookup fetches Left by the key Right, and aborts if there is no such entry.
	Lookup
	// Handed passes Left to absent code, which may check anything about it.
	Handed
	// Vetted is Handed where the call exists only to check or act: it gives nothing back.
	Vetted
)

// Orders reports whether the relation is a comparison of sizes.
func (r Relation) Orders() bool { return r == Less || r == AtMost }

// Check is a condition under which a function goes on.
type Check struct {
	Relation    Relation
	Left, Right Origin
	// Callee is the predicate or the absent function.
	Callee *Callee
	// At is the condition, or the call that leads to it.
	At syntax.Span
	// Scope, if set, is the only branch for which the condition holds.
	Scope syntax.Span
	// Operands are the two sides of a comparison in the function's own body.
	Operands [2]*Value
}

// Covers reports whether the condition holds at a place in the same function.
func (c *Check) Covers(at syntax.Span) bool { return c.Scope == syntax.Span{} || c.Scope.Contains(at) }

// From returns the sources of both sides.
func (c *Check) From() Sources { return c.Left.From | c.Right.From }

// Either reports whether one of the sides passes a test.
func (c *Check) Either(test func(Origin) bool) bool { return test(c.Left) || test(c.Right) }

// assertsParam reports whether the check is of a boolean parameter, as in a home-made assert.
func (c *Check) assertsParam() bool {
	isUnplaced := c.At == syntax.Span{} && c.Scope == syntax.Span{}
	return (c.Relation == Holds || c.Relation == Fails) && isUnplaced && c.Left.Root > 0
}

func (c Check) negated() Check {
	switch c.Relation {
	case Equal, Unequal:
		c.Relation = Equal + Unequal - c.Relation
	case Holds, Fails:
		c.Relation = Holds + Fails - c.Relation
	case Less, AtMost:
		c.Relation, c.Left, c.Right = Less+AtMost-c.Relation, c.Right, c.Left
		c.Operands = [2]*Value{c.Operands[1], c.Operands[0]}
	}
	return c
}

func (c Check) through(args []*Value, at syntax.Span) Check {
	left, right := c.Left.through(args), c.Right.through(args)
	return Check{Relation: c.Relation, Left: left, Right: right, Callee: c.Callee, At: at}
}

// Action is what an Effect does. Each comment says what its Target and With are.
type Action uint8

const (
	noAction Action = iota
	Set             // a place, and its new value
	Credit          // a number or funds, and what is added
	Debit           // a number, and what is subtracted
	Grow            // a collection, and the new element or its key
	Shrink          // a collection, and the key
	Delete          // a global resource
	Take            // funds or their holder, and the amount
	Mint            // the right to mint, and the amount
	Seize           // the right to burn, and whose funds
	Block           // the right to freeze, and whose funds
	Upgrade         // the signer of a package, and the code
	Walk            // a collection that a loop visits from end to end
	Send            // a thing, and its recipient
	Share           // an object
	Freeze          // an object
	Create          // none; Struct is made
	Roll            // none; the chain's randomness is drawn
	Reduce          // a number, and the modulus
)

// Changes reports whether the action alters its target.
func (a Action) Changes() bool { return Set <= a && a <= Upgrade }

// Effect is something that a function does, itself or through a callee.
type Effect struct {
	Action Action
	// Relayed says that a public callee does this to the same state, so any flaw is the callee's.
	Relayed      bool
	Target, With Origin
	// Struct is the type of what is sent or made, if known.
	Struct *Struct
	// At is the statement, or the call that leads to it.
	At syntax.Span
	// Owner is the function whose body does it, and Value the value there that is concerned.
	Owner *Function
	Value *Value
}

// Rebind is an assignment to a variable that holds a reference to a field, got by destructuring.
type Rebind struct {
	Node     *ast.Node
	Old, New *Value
	// Read says that the variable is used afterwards.
	Read bool
}

// Store is an assignment to a field or through a reference. For `+=` and the like, Value is the whole result.
type Store struct {
	Node         *ast.Node
	Place, Value *Value
}

// A function takes over only so many facts from its callees, which keeps the work linear.
// Comparisons of sizes are many and rarely matter to a caller, so they give way first.
const (
	maxInherited   = 192
	maxOrderChecks = 64
	// maxFacts bounds the memory of one function.
	maxFacts = 200_000
	// factCost charges the budget for the memory of a fact, and not only for its time.
	factCost = 400
)

// IsFullyKnown reports whether the function's lists have all the checks and effects of its callees.
func (f *Function) IsFullyKnown() bool {
	return len(f.Checks) < maxOrderChecks && len(f.Effects) < maxInherited
}

// HasAllTests is IsFullyKnown for the checks other than comparisons of sizes.
func (f *Function) HasAllTests() bool { return len(f.Checks) < maxInherited }

// admits charges for one more fact, and reports whether there is room for it.
func (w *walker) admits() bool {
	if len(w.checks)+len(w.effects) == maxFacts {
		w.overflowed = true
		return false
	}
	return w.scan.Budget.Spend(factCost)
}

func (w *walker) check(c Check) {
	if w.admits() {
		w.checks = append(w.checks, c)
	}
}

func (w *walker) effect(action Action, at *ast.Node, target, with, call *Value) {
	if action.Changes() {
		w.noteChange(at, target.Field, action)
	}
	if action.Changes() && target.Copy {
		return
	}
	if action.Changes() && target.Field != nil {
		target.Field.Assigned = true
		target.Field.Accumulates = target.Field.Accumulates || action == Credit && !with.Constant()
	}
	isLocal := action < Send && target.Root == Computed
	// Funds may be moved with a signer or a right that absent code has made.
	if action != Walk && (!isLocal || action >= Take) {
		w.step(Step{Kind: Does, Action: action, At: at.Span, Value: target, With: with, Call: call})
	}
	if isLocal || !w.admits() {
		return
	}
	w.effects = append(w.effects, Effect{
		Action: action, Target: target.Origin, With: with.Origin, Struct: target.Type.Content().Struct,
		At: at.Span, Owner: w.fn, Value: target,
	})
}

// inherited is where a callee's fact stands among the function's, with a digest that spares most comparisons.
type inherited struct {
	mark  uint32
	index int32
}

// inherit takes over a callee's facts.
func (w *walker) inherit(callee *Function, call *Value) {
	checks := callee.Checks[:min(len(callee.Checks), maxInherited)]
	effects := callee.Effects[:min(len(callee.Effects), maxInherited)]
	before := len(w.checks) + len(w.effects)
	if !w.scan.Budget.Spend((len(checks) + len(effects)) * (1 + min(before, maxInherited)/16)) {
		return
	}
	for i := range checks {
		w.inheritCheck(&checks[i], call)
	}
	for i := range effects {
		w.inheritEffect(&effects[i], callee, call)
	}
}

func (w *walker) inheritCheck(original *Check, call *Value) {
	count := len(w.inheritedChecks)
	if count >= maxInherited || original.Relation.Orders() && count >= maxOrderChecks {
		return
	}
	if root := original.Left.Root; original.assertsParam() && int(root) <= len(call.Args) {
		w.require(call.Args[root-1], original.Relation == Holds, syntax.Span{})
		return
	}
	c := original.through(call.Args, call.Node.Span)
	isComputed := c.Left.Root == Computed && c.Right.Root == Computed
	plainNumbers := isComputed && c.From()&^(AnyParam|FromState|FromAbsent) == 0
	if c.From() == 0 || c.Relation.Orders() && plainNumbers {
		return
	}
	mark := c.Left.digest()*31 ^ c.Right.digest() + uint32(c.Relation)
	for _, earlier := range w.inheritedChecks {
		if earlier.mark != mark {
			continue
		}
		// A repeat is kept if a callback lies between the two, since it then says something new.
		known := &w.checks[earlier.index]
		if known.Left == c.Left && known.Right == c.Right && known.Relation == c.Relation &&
			known.Callee.sameAs(c.Callee) && known.At.Start >= w.lastInvocation {
			return
		}
	}
	if w.admits() {
		w.inheritedChecks = append(w.inheritedChecks, inherited{mark, int32(len(w.checks))})
		w.checks = append(w.checks, c)
	}
}

func (w *walker) inheritEffect(original *Effect, callee *Function, call *Value) {
	if len(w.inheritedEffects) >= maxInherited || original.Action == Reduce && original.Target.From&Predictable != 0 {
		return
	}
	e := *original
	e.Target, e.With, e.At = e.Target.through(call.Args), e.With.through(call.Args), call.Node.Span
	if e.Action.Changes() {
		w.noteChange(call.Node, e.Target.Field, e.Action)
		w.noteHelpersEdit(call, callee.Param(original.Target))
	}
	if e.Action < Send && e.Target.Root == Computed || e.Action.Changes() && e.Target.Copy {
		return
	}
	isGeneric := e.Action >= Send && e.Struct == nil && original.Target.IsWhole(AnyParam)
	if root := original.Target.Root; isGeneric && int(root) <= len(call.Args) {
		// Only here is it known what a generic helper sends or shares.
		if arg := call.Args[root-1]; e.Action != Reduce && arg.Type.Struct != nil {
			e.Struct, e.Value, e.Owner = arg.Type.Struct, arg, w.fn
			e.Struct.Shared = e.Struct.Shared || e.Action == Share
		}
	}
	if root := callee.Param(original.Target); callee.Visibility == ast.Public && !showsStoredRight(call) {
		e.Relayed = e.Relayed || original.Target.Root == Global || root != nil && root.Type.Struct.IsObject()
	}
	w.addInherited(&e)
}

// showsStoredRight reports whether a call passes a capability out of storage. The callee then does what the
// function's own caller could not have asked of it.
func showsStoredRight(call *Value) bool {
	return slices.ContainsFunc(call.Args, func(arg *Value) bool {
		return arg.Field != nil && arg.Root != Computed && arg.Type.Struct.IsCapability()
	})
}

func (w *walker) addInherited(e *Effect) {
	mark := e.Target.digest()*31 ^ e.With.digest() + uint32(e.Action)
	for _, earlier := range w.inheritedEffects {
		if earlier.mark != mark {
			continue
		}
		known := &w.effects[earlier.index]
		if known.Target == e.Target && known.Action == e.Action && known.With == e.With &&
			known.Struct == e.Struct && known.At.Start >= w.lastInvocation {
			return
		}
	}
	if w.admits() {
		w.inheritedEffects = append(w.inheritedEffects, inherited{mark, int32(len(w.effects))})
		w.effects = append(w.effects, *e)
	}
}

// conditions calls found with what follows from a boolean value having the given outcome.
// The alternatives of an `||` count as if all held: rules ask whether a test is made at all.
func conditions(v *Value, outcome bool, fuel *int, found func(Check)) {
	*fuel--
	if *fuel < 0 {
		return
	}
	emit := func(c Check) {
		if !outcome {
			c = c.negated()
		}
		found(c)
	}
	switch {
	case v.Form == Implied:
		conditions(v.Of, outcome, fuel, found)
	case v.Is(ast.Not):
		conditions(v.Args[0], !outcome, fuel, found)
	case v.Is(ast.And), v.Is(ast.Or), v.Kind == Merged:
		for _, arg := range v.Args {
			conditions(arg, outcome, fuel, found)
		}
	case v.Kind == Operation && v.Op.Compares():
		if literal := v.Args[1].Node; literal != nil && literal.Kind == ast.Bool {
			conditions(v.Args[0], outcome == (v.Op == ast.Eq) == (literal.Name == "true"), fuel, found)
			return
		}
		emit(comparison(v))
	case v.Kind == Called && v.Callee.Function != nil && len(v.Callee.Function.answers) > 0:
		for _, answer := range v.Callee.Function.answers {
			*fuel--
			emit(answer.through(v.Args, v.Node.Span))
		}
	case v.Kind == Called && len(v.Args) > 0:
		for _, other := range v.Args[min(1, len(v.Args)-1):min(len(v.Args), maxParams)] {
			*fuel--
			emit(Check{Relation: Holds, Left: v.Args[0].Origin, Right: other.Origin, Callee: v.Callee, At: v.Node.Span})
		}
	case v.Kind == Parameter:
		emit(Check{Relation: Holds, Left: v.Origin})
	case v.Kind != Literal && v.Node != nil:
		emit(Check{Relation: Holds, Left: v.Origin, At: v.Node.Span})
	}
}

func comparison(v *Value) Check {
	left, right := v.Args[0], v.Args[1]
	if v.Op == ast.Gt || v.Op == ast.Ge {
		left, right = right, left
	}
	relations := [...]Relation{
		ast.Eq: Equal, ast.Ne: Unequal, ast.Lt: Less, ast.Gt: Less, ast.Le: AtMost, ast.Ge: AtMost,
	}
	return Check{
		Relation: relations[v.Op], Left: left.Origin, Right: right.Origin, At: v.Node.Span,
		Operands: [2]*Value{left, right},
	}
}
