package trace

import (
	"cmp"
	"slices"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// Some entry points take and check the accounts that all instructions share, and only then choose a handler to hand
// them to. Such an entry point is traced once for each arm, so that each instruction has those checks.

// lateDispatch is such a `match`, and the arm that the present instruction takes.
type lateDispatch struct {
	match *ast.Node
	arm   int
}

// advance goes on to the next arm that is an instruction, and reports whether there is one.
func (d *lateDispatch) advance() bool {
	if d.match == nil {
		return false
	}
	arms := d.match.List
	for d.arm++; d.arm < len(arms); d.arm++ {
		if !endsInError(arms[d.arm].Z) {
			return true
		}
	}
	return false
}

// dispatchesLate reports whether a `match` is the one that chooses the instruction.
func (t *tracer) dispatchesLate(n *ast.Node, selector *model.Value) bool {
	if t.late == nil || t.late.match != nil {
		return t.late != nil && t.late.match == n
	}
	isByData := selector.Kind == model.Argument && takesAccountList(t.frame.fn)
	isFirstChoice := t.dispatcher == nil && !t.ins.Dispatcher && t.loops == 0 && !t.branch.IsOptional()
	if !isByData || !isFirstChoice || len(t.ins.CPIs) > 0 || !t.scan.Budget.Spend(nodeCost*len(n.List)) {
		return false
	}
	handlers := 0
	for _, arm := range n.List {
		if t.handsOnTakenAccount(arm.Z) {
			handlers++
		}
	}
	// The code around the match is traced again for each arm, and is charged for like a helper.
	around := int(t.frame.fn.End-t.frame.fn.Start) - int(n.End-n.Start)
	cost := around * len(n.List)
	if handlers < 2 || cost > t.sharedAllowance/4 {
		return false
	}
	t.sharedAllowance -= cost
	*t.late = lateDispatch{match: n, arm: -1}
	return t.late.advance()
}

// handsOnTakenAccount reports whether an arm ends by calling a function with an account that is taken already.
func (t *tracer) handsOnTakenAccount(arm *ast.Node) bool {
	isTaken := func(arg *ast.Node) bool {
		if arg.Kind == ast.Unary {
			arg = arg.X
		}
		variable := t.local(arg)
		return variable != nil && variable.value.Any((*model.Value).IsAccount)
	}
	return t.lastCallee(arm) != nil && slices.ContainsFunc(lastExpression(arm).List, isTaken)
}

// takeLateArm traces the chosen arm as if there were no other, and names the instruction after it.
func (t *tracer) takeLateArm(selector *model.Value) *model.Value {
	defer t.locals.release(t.locals.mark())
	arm := t.late.match.List[t.late.arm]
	t.variant, t.dispatcher = variantOf(arm.X), t.frame.fn
	if handler := t.lastCallee(arm.Z); handler != nil {
		t.ins.Name, t.ins.Body = handler.Item.Name, handler
	} else {
		t.ins.Name = cmp.Or(t.variant, t.ins.Name)
	}
	for _, account := range t.ins.Accounts {
		account.Common = true
	}
	t.bind(arm.X, selector)
	return t.eval(arm.Z)
}
