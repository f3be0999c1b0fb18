package model

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/syntax"
)

const (
	// maxCallDepth bounds how many bodies are being walked at once, and so the stack.
	// A callee beyond it counts as absent code.
	maxCallDepth = 48
	maxAnswers   = 16
	maxTakers    = 16
)

// walker turns one body into values and facts. There is one for each call depth, and its
// buffers serve every body at that depth.
type walker struct {
	*Program
	fn    *Function
	names *names

	locals []local
	// visible has the index in locals of each name's innermost variable.
	visible map[string]int
	// branches counts the enclosing constructs that may not run, and lambdas the lambdas among them.
	branches, lambdas int
	// loops counts the enclosing loops and lambdas.
	loops int
	// overflowed says that the function has more facts than were kept.
	overflowed bool
	// endless says that the innermost loop has no condition of its own.
	endless bool
	// lastInvocation is where the latest call of a function value ends.
	lastInvocation int32
	// premises hold on the path in hand. Those from before lastChange may be out of date.
	premises   []premise
	lastChange int32
	// seeded has the fields in which the body has so far stored something predictable or random.
	seeded map[*Field]Sources

	// assumed is what the branches taken so far imply, or nil.
	assumed *Value
	// inferred is a call whose type argument is left out, and inferredType that argument.
	inferred     *ast.Node
	inferredType *Type

	steps                             []Step
	listed                            []*Value
	checks                            []Check
	effects                           []Effect
	inheritedChecks, inheritedEffects []inherited
}

// nothing is the value of a statement, and of an expression that never finishes.
var nothing = &Value{Type: unknownType}

// IsNothing reports whether it is the value of a statement, or of an expression that never finishes.
func (v *Value) IsNothing() bool { return v == nothing }

// enter returns a clean walker for a body in f, or nil if too many are at work.
func (p *Program) enter(f *Function) *walker {
	if p.callDepth == maxCallDepth {
		return nil
	}
	if p.callDepth == len(p.walkers) {
		p.walkers = append(p.walkers, &walker{visible: map[string]int{}})
	}
	w := p.walkers[p.callDepth]
	*w = walker{
		Program: p, fn: f, names: p.importNames(f.Module, &f.Imports, f.Module.names),
		locals: w.locals, visible: w.visible, premises: w.premises[:0],
		steps: w.steps[:0], listed: w.listed[:0], checks: w.checks[:0], effects: w.effects[:0],
		inheritedChecks: w.inheritedChecks[:0], inheritedEffects: w.inheritedEffects[:0],
	}
	p.callDepth++
	return w
}

func (w *walker) leave() {
	w.closeScope(0)
	w.callDepth--
}

// walk fills in a function, once, and reports whether its facts are ready.
func (p *Program) walk(f *Function) bool {
	if f.state != unvisited {
		return f.state == finished
	}
	w := p.enter(f)
	if w == nil {
		return false
	}
	p.walked++
	f.state, f.Number = inProgress, p.walked
	w.signature()
	switch {
	case f.Body == nil:
	case p.scan.Budget.Exhausted():
		p.scan.Skip(f.Module.File, f.Extent, "the analysis reached its work limit")
	default:
		w.returns(w.eval(f.Body, f.Result != nil))
		w.noteUnusedParams()
	}
	if w.overflowed {
		p.scan.Skip(f.Module.File, f.Extent, "the function has too many checks and effects to analyse them all")
	}
	w.leave()
	f.Values, f.Checks, f.Effects = p.operands.Copy(w.listed...), slices.Clone(w.checks), slices.Clone(w.effects)
	for _, v := range f.Values {
		f.Sources |= v.From
	}
	f.Size = min(f.Size+len(f.Values), maxFacts)
	f.Steps = p.stepLists.Copy(w.steps...)
	f.retired, f.arithmetic = f.onlyAborts(), f.computesNumbers()
	f.acts = f.retired || !f.arithmetic && acts(f.Steps)
	f.bindCaller()
	f.noteEditable()
	f.noteIdentities()
	f.noteScreened()
	f.state = finished
	return true
}

func (w *walker) signature() {
	f := w.fn
	f.Params = w.operands.Make(len(f.Function.Params))
	for i, declared := range f.Function.Params {
		param := w.value(Parameter, nil, w.resolved(declared.Type))
		param.Name, param.From = declared.Name, FromAbsent
		if i < maxParams {
			param.Root = Root(i + 1)
			param.From = param.Root.Bit()
		}
		switch {
		case param.Type.IsSender():
			f.Caller |= param.Root.Bit()
		case param.Type.IsData():
			f.Plain |= param.Root.Bit()
		}
		if s := param.Type.Struct; s != nil && len(s.Takers) < maxTakers {
			s.Takers = append(s.Takers, f)
		}
		f.Params[i] = param
		w.declare(declared.Name, param).isCopy = isDroppedByValue(param.Type)
	}
	if f.Result == nil {
		return
	}
	result := w.resolved(f.Result)
	f.Results = result.Args
	if f.Result.Kind != ast.TupleType {
		f.Results = w.typeLists.Copy(result)
	}
	f.Results = f.Results[:min(len(f.Results), maxParams)]
	f.Outputs = w.origins.Make(len(f.Results))
	for _, t := range f.Results {
		if t.Struct != nil && !t.Ref && f.Visibility == ast.Public {
			t.Struct.Returned = true
		}
	}
}

// noteUnusedParams ignores a body that only aborts, which is how a function is retired.
func (w *walker) noteUnusedParams() {
	if aborts(w.fn.Body) && len(w.fn.Body.Kids) == 1 {
		return
	}
	for i, param := range w.fn.Params {
		param.Discarded = !w.locals[i].read
		if param.Discarded && param.Type.Struct != nil && param.Type.Ref {
			param.Type.Struct.Presented = true
		}
	}
}

func (f *Function) noteEditable() {
	if f.Visibility != ast.Public || len(f.Params) == 0 || f.Params[0].Type.Struct == nil {
		return
	}
	mayBeProof := func(other *Value) bool { return !other.Type.IsData() && other.Type.Name != "TxContext" }
	editsFirst := func(e Effect) bool {
		isDictated := e.Action == Set && e.With.IsWhole(f.Plain) && f.Caller == 0
		return e.Target.Root == 1 && (e.Action == Take || e.Action == Debit || isDictated)
	}
	if !slices.ContainsFunc(f.Params[1:], mayBeProof) && slices.ContainsFunc(f.Effects, editsFirst) {
		f.Params[0].Type.Struct.Editable = true
	}
}

// bindCaller adds to Caller the arguments that a check proves equal to the sender.
func (f *Function) bindCaller() {
	sender := f.Caller
	for i := range f.Checks {
		if c := &f.Checks[i]; c.Relation == Equal && c.Either(func(o Origin) bool { return o.IsWhole(sender) }) &&
			c.Either(func(o Origin) bool { return o.IsWhole(f.Plain) }) {
			f.Caller |= c.Left.Root.Bit() | c.Right.Root.Bit()
		}
	}
}

func (w *walker) returns(v *Value) {
	f := w.fn
	if v == nothing || len(f.Results) == 0 {
		return
	}
	for i := range f.Outputs {
		part := v
		if len(f.Outputs) > 1 {
			part = w.part(v, i, 0)
		}
		f.Returns = append(f.Returns, part)
		f.Outputs[i] = f.Outputs[i].merge(part.Origin)
	}
	if len(f.Results) == 1 && f.Results[0].Name == "bool" {
		fuel := maxHops
		conditions(v, true, &fuel, func(c Check) {
			if len(f.answers) < maxAnswers {
				f.answers = append(f.answers, c)
			}
		})
	}
}

func (w *walker) resolved(t *ast.Type) *Type { return w.resolveType(w.names, w.fn.TypeParams, t) }

// value makes a value that depends on its arguments.
func (w *walker) value(kind ValueKind, n *ast.Node, t *Type, args ...*Value) *Value {
	return w.compose(kind, n, t, w.operands.Copy(args...))
}

// compose is value for arguments that it may keep.
func (w *walker) compose(kind ValueKind, n *ast.Node, t *Type, args []*Value) *Value {
	v := w.values.New()
	v.Kind, v.Node, v.Type, v.Args = kind, n, t, args
	v.Ordinal = w.fn.ValueCount
	w.fn.ValueCount++
	for _, arg := range args {
		// The context goes everywhere; only its sender says something about the caller.
		if arg.Type.Name != "TxContext" {
			v.From |= arg.From
		}
		if arg.User == nil && arg != nothing {
			arg.User = v
		}
	}
	return v
}

func (w *walker) list(v *Value) *Value {
	w.listed = append(w.listed, v)
	return v
}

func (w *walker) merge(n *ast.Node, a, b *Value) *Value {
	if a == nothing || a == b {
		return b
	}
	if b == nothing {
		return a
	}
	v := w.value(Merged, n, knownOf(a.Type, b.Type), a, b)
	v.Origin, v.Name = a.merge(b.Origin), a.Name
	return v
}

func knownOf(a, b *Type) *Type {
	if a.Name == "" {
		return b
	}
	return a
}

// require records what follows from a condition's outcome, within a branch or from here on.
func (w *walker) require(condition *Value, outcome bool, scope syntax.Span) {
	fuel := maxHops
	conditions(condition, outcome, &fuel, func(c Check) {
		c.Scope = scope
		w.check(c)
	})
}
