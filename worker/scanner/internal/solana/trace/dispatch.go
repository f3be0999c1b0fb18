package trace

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
)

// dispatches reports whether an arm is an instruction of its own, as in a native program's entry
// point: the instruction data chooses it, and it is still to take its accounts.
func (t *tracer) dispatches(selector *model.Value, arm *ast.Node) bool {
	if !t.ins.Handler || selector.Inputs == 0 || selector.From(model.FromState) || !takesAccountList(t.frame.fn) {
		return false
	}
	return len(t.ins.Accounts) == 0 && (selector.Kind != model.Condition || !endsInError(arm)) ||
		t.handsOnAccounts(arm)
}

func lastExpression(n *ast.Node) *ast.Node {
	for {
		switch {
		case n.Kind == ast.Block && len(n.List) > 0:
			n = n.List[len(n.List)-1]
		case (n.Kind == ast.Stmt || n.Kind == ast.Try || n.Kind == ast.Return) && n.X != nil:
			n = n.X
		default:
			return n
		}
	}
}

func endsInError(arm *ast.Node) bool {
	last := lastExpression(arm)
	return last.Kind == ast.Call && last.X.Name == "Err"
}

// handsOnAccounts reports whether an arm ends by calling a handler with the whole list of accounts.
func (t *tracer) handsOnAccounts(arm *ast.Node) bool {
	callee := t.lastCallee(arm)
	return callee != nil && t.frame.fn == t.ins.Func.Item && t.isNativeHandler(callee)
}

// lastCallee returns the project's function with a call of which an arm ends, or nil.
func (t *tracer) lastCallee(arm *ast.Node) *symbols.Func {
	call := lastExpression(arm)
	if call.Kind != ast.Call || call.X.Kind != ast.Path {
		return nil
	}
	return t.table.Func(t.frame.scope, call.X)
}

// instruction traces an arm of a dispatch.
func (s *split) instruction(arm func() *model.Value) {
	outer, fork := s.run, *s.ins
	fork.Inputs, fork.Unseen = slices.Clone(fork.Inputs), slices.Clip(fork.Unseen)
	// How the data chose this instruction is none of its guards.
	fork.Checks = slices.DeleteFunc(slices.Clone(fork.Checks), func(c model.Check) bool { return c.Test.Chosen() })
	fork.Accounts, fork.CPIs, fork.Derivations, fork.Operations, fork.Prices, fork.Calls = nil, nil, nil, nil, nil, nil
	fork.Dispatcher, fork.Roundings, fork.Floors, fork.Shares, fork.Slips = false, nil, nil, nil, nil
	s.begin(&fork)
	s.vettedLists, s.inherited = outer.vettedLists, outer.slots
	caller := *s.frame
	s.branch, s.frame.branch = nil, nil
	result := arm()
	fork.Aborts = result == never && s.frame.returns == caller.returns
	s.end()
	s.run, s.branch, *s.frame = outer, s.outer, caller
	if len(fork.Accounts) == 0 {
		s.ins.Compared |= fork.Compared & inputsOf(s.ins)
		s.ins.Passed |= fork.Passed & inputsOf(s.ins)
	} else {
		s.ins.Dispatcher = true
	}
	if result.Kind != model.Never {
		s.stay(result)
	} else if !fork.Aborts {
		s.anyLeft = true
	}
}

// variantOf names the variant of an enum that a pattern matches, or returns "".
func variantOf(pattern *ast.Node) string {
	if pattern.Kind == ast.Call || pattern.Kind == ast.Struct {
		pattern = pattern.X
	}
	if pattern.Qualifier() == "" {
		return ""
	}
	return pattern.Name
}

func inputsOf(ins *model.Instruction) model.InputSet { return 1<<len(ins.Inputs) - 1 }

func takesAccountList(fn *ast.Func) bool {
	params := fn.Params[:min(len(fn.Params), maxParams)]
	return slices.ContainsFunc(params, func(p ast.Param) bool { return isAccountList(p.Type) })
}
