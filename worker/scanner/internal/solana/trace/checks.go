package trace

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/syntax"
)

// This file keeps an instruction's checks within bounds. The maths of a large one has hundreds of branches, which
// would otherwise crowd out the tests that come after it.

// sweepEvery is how many checks come in between two sweeps of a full list.
const sweepEvery = 32

// check keeps a clause for the rules and the facts. In a handler with very many, only the vital ones are kept.
func (t *tracer) check(span syntax.Span, test *model.Value, truth bool) {
	ins := t.ins
	if !ins.Handler || test == unknown {
		return
	}
	if t.unswept++; len(ins.Checks) >= model.MaxChecks && t.unswept >= sweepEvery {
		t.sweepChecks()
	}
	count := len(ins.Checks)
	if count >= model.MaxVitalChecks || count >= model.MaxChecks+sweepEvery && !isVital(test) {
		ins.LacksChecks = true
		return
	}
	check := model.Check{Point: t.point(span), Test: test, Truth: truth, InFormula: t.formulas > 0}
	ins.Checks = append(ins.Checks, check)
}

// sweepChecks drops the checks that tell least: the failing side of a test, and what only steers a formula.
func (t *tracer) sweepChecks() {
	t.unswept = 0
	if t.ins.LacksChecks || !t.scan.Budget.Spend(nodeCost*len(t.ins.Checks)) {
		return
	}
	t.ins.Checks = slices.DeleteFunc(t.ins.Checks, func(c model.Check) bool {
		// The arms that are still being traced may yet turn out to fail.
		isSettled := !t.branch.Within(c.Branch) && c.Conditional
		return c.Branch.Doomed() || c.InFormula && isSettled && !c.Branch.IsOnlyWay()
	})
}

func isVital(test *model.Value) bool {
	flag, _ := test.Flag()
	isLimit := test.Kind == model.Condition && slices.ContainsFunc(test.Parts, isArgument)
	return flag != nil || isLimit || test.Identifies()
}

func isArgument(v *model.Value) bool { return v.Kind == model.Argument }
