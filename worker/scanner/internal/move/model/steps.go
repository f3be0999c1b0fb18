package model

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/syntax"
)

// StepKind is what a Step does.
type StepKind uint8

const (
	// Requires aborts unless Value is true.
	Requires StepKind = iota
	// Finds aborts unless the element or resource Value exists.
	Finds
	// Unwraps aborts unless the option Value is filled.
	Unwraps
	// Does does Action to Value, as an Effect says.
	Does
	// Enters runs the call Value.
	Enters
	// Forks takes one of its Arms, and Repeats takes its one arm any number of times.
	Forks
	Repeats
	// Breaks leaves a loop's round or a lambda, and Leaves the function.
	Breaks
	Leaves
	Aborts
)

// Step is one part of a function's outline: what it tests, does and calls, on which paths.
// Checks and Effects say what happens somewhere in a function; steps say when.
type Step struct {
	Kind   StepKind
	Action Action
	// Endless marks a loop that has no condition, so that it runs at least once.
	Endless     bool
	At          syntax.Span
	Value, With *Value
	// Call is the framework function through which an action is done, or nil.
	Call *Value
	Arms []Arm
}

// Arm is the steps that run when a condition has an outcome. The condition is nil if it is unknown.
type Arm struct {
	Given   *Value
	Outcome bool
	At      syntax.Span
	Steps   []Step
}

func (w *walker) step(s Step) {
	if w.scan.Budget.Spend(1) {
		w.steps = append(w.steps, s)
	}
}

// arm evaluates code that runs only if the condition, which may be nil, has the outcome.
func (w *walker) arm(n *ast.Node, used bool, given *Value, outcome bool) (Arm, *Value) {
	height, assumed, premises := len(w.steps), w.assumed, len(w.premises)
	w.assume(given, outcome)
	w.branches++
	v := w.eval(n, used)
	w.branches--
	arm := Arm{Given: given, Outcome: outcome, At: n.Span, Steps: w.stepLists.Copy(w.steps[height:]...)}
	w.steps, w.assumed, w.premises = w.steps[:height], assumed, w.premises[:premises]
	return arm, v
}

// assume notes a condition under which the code that follows runs.
func (w *walker) assume(condition *Value, outcome bool) {
	if condition == nil || condition == nothing {
		return
	}
	w.learn(condition, outcome, maxPremises)
	if !outcome {
		condition = w.connective(ast.Not, condition)
	}
	if w.assumed != nil {
		condition = w.connective(ast.And, condition, w.assumed)
	}
	w.assumed = condition
}

// connective makes a condition that the source does not spell out, and so is no use of its operands.
func (w *walker) connective(op ast.Op, operands ...*Value) *Value {
	v := w.value(Operation, operands[0].Node, boolType)
	v.Op, v.Args = op, w.operands.Copy(operands...)
	return v
}

func (w *walker) fork(at syntax.Span, arms ...Arm) {
	for _, arm := range arms {
		if len(arm.Steps) > 0 {
			w.step(Step{Kind: Forks, At: at, Arms: w.armLists.Copy(arms...)})
			return
		}
	}
}

func (w *walker) repeat(at syntax.Span, body Arm, endless bool) {
	if len(body.Steps) > 0 {
		w.step(Step{Kind: Repeats, At: at, Endless: endless, Arms: w.armLists.Copy(body)})
	}
}

// acts reports whether steps can abort or change something.
func acts(steps []Step) bool {
	for i := range steps {
		if kind := steps[i].Kind; kind <= Enters || kind == Aborts {
			return true
		}
		for _, arm := range steps[i].Arms {
			if acts(arm.Steps) {
				return true
			}
		}
	}
	return false
}

// mayJump reports whether steps can leave their loop or function other than by aborting.
func mayJump(steps []Step) bool {
	return slices.ContainsFunc(steps, func(step Step) bool {
		jumps := step.Kind == Breaks || step.Kind == Leaves
		return jumps || slices.ContainsFunc(step.Arms, func(arm Arm) bool { return mayJump(arm.Steps) })
	})
}

// onlyAborts reports whether the function cannot succeed, which is how one is retired.
func (f *Function) onlyAborts() bool {
	for i := range f.Steps {
		switch step := &f.Steps[i]; {
		case step.Kind == Aborts, step.Kind == Enters && step.Value.Callee.retired():
			return true
		case len(step.Arms) > 0, step.Kind == Leaves:
			return false
		}
	}
	return false
}

func (c *Callee) retired() bool { return c.Function != nil && c.Function.retired }

// IsArithmetic reports whether the function only computes numbers from numbers.
func (f *Function) IsArithmetic() bool { return f.arithmetic }

func (f *Function) computesNumbers() bool {
	for _, param := range f.Params {
		if !param.Type.IsNumber() && (param.Type.Name != "bool" || len(f.Params) == 1) {
			return false
		}
	}
	for i, t := range f.Results {
		if f.Outputs[i].From&^AnyParam != 0 || !t.IsNumber() && (t.Name != "bool" || len(f.Results) == 1) {
			return false
		}
	}
	for i := range f.Effects {
		if f.Effects[i].Action != Reduce {
			return false
		}
	}
	return len(f.Results) > 0
}

// IsNumber includes the wrappers of one integer that stand for signed and fixed-point numbers.
func (t *Type) IsNumber() bool { return t.Width() > 0 || t.Struct.IsNumber() }

// IsNumber reports whether the struct is a wrapper of one integer. It accepts nil.
func (s *Struct) IsNumber() bool {
	return s != nil && !s.Enum && s.Abilities.Has(ast.Copy) && len(s.Fields) == 1 && s.Fields[0].Type.Width() > 0
}
