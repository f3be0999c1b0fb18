package export

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// frameworkEffect is what one of the frameworks' functions does that the model has no action for.
// Positions count arguments from 1.
type frameworkEffect struct {
	kind                facts.EffectKind
	target, from, funds int
}

var frameworkEffects = map[string]frameworkEffect{
	"coin::burn":                             {kind: facts.Burns, target: 1, funds: 2},
	"balance::decrease_supply":               {kind: facts.Burns, target: 1, funds: 2},
	"fungible_asset::burn":                   {kind: facts.Burns, target: 1, funds: 2},
	"coin::deny_list_add":                    {kind: facts.Freezes, target: 2, from: 3},
	"coin::deny_list_v2_add":                 {kind: facts.Freezes, target: 2, from: 3},
	"coin::deny_list_v2_enable_global_pause": {kind: facts.Freezes, target: 2},
	"object::delete":                         {kind: facts.Destroys, target: 1},
}

// absent records a call of code that is not followed, and returns what that code may test.
func (x *exporter) absent(fr *frame, call *model.Value, s *scope) gate {
	callee, site := call.Callee, fr.fn.At(call.Node.Span)
	name, args := callName(callee), x.operands(fr, call)
	if known, isKnown := frameworkEffects[name]; isKnown {
		x.record(s, x.frameworkChange(known, call, args), site)
		return nil
	}
	invocation := x.make(facts.Call, name, args...)
	changes := call.Discarded && !callee.Checks()
	for i, arg := range call.Args {
		isLent := call.LendsMutably(i) && !fr.isCopy(arg) && arg.Type.Name != "TxContext"
		if isLent && !strings.HasPrefix(callee.Name, "borrow") {
			changes = true
			x.write(s, facts.Sets, x.lent(fr, arg, callee), invocation, site)
		}
	}
	isSomebodys := func(arg *term) bool { return arg.object != nil || arg.has(fromState|fromCaller) }
	if changes && slices.ContainsFunc(args, isSomebodys) || callee.MakesRights() {
		module := x.constant(callee.Module, nil)
		x.record(s, change{kind: facts.Calls, name: callee.Name, target: module, call: invocation}, site)
	}
	if !callee.Framework {
		x.record(s, change{kind: enters, name: name, call: invocation}, site)
	}
	if g := x.absentGuard(fr, call); g != nil {
		return gate{g}
	}
	return nil
}

func (x *exporter) frameworkChange(known frameworkEffect, call *model.Value, args []*term) change {
	arg := func(position int) *term {
		if position == 0 || position > len(args) {
			return nil
		}
		return args[position-1]
	}
	c := change{kind: known.kind, name: call.Callee.Name, target: arg(known.target), from: arg(known.from)}
	if funds := arg(known.funds); funds != nil {
		if call.Args[0].Type.IsAsset() {
			// Aptos's coin::burn has the coin first.
			c.target, funds = funds, c.target
		}
		c.value, c.from = x.amount(funds), x.self
		if funds.Op == facts.Input {
			c.from = x.caller
		}
	}
	return c
}
