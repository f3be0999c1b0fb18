package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// checkEarlyTest reports a limit or a cover that is tested before the caller's amount is booked, and without it.
func checkEarlyTest(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	if !entry.Open() || len(entry.Unseen) > 0 || !f.IsFullyKnown() || len(entry.Gate) >= crowdedGate {
		return
	}
	for _, e := range firstFew(entry.Effects) {
		if !isAdjustment(e) || !isInteger(e.Place) || !isGiven(e.Value) || !searched(pass, f) {
			continue
		}
		i := slices.IndexFunc(entry.Gate, func(g *facts.Guard) bool { return isStrainedBy(g.Test, e) })
		// A liquidation rightly tests first, and is paid for lowering the debt.
		isRelief := e.Kind == facts.Subtracts && isPaidFor(entry)
		if i < 0 || isRelief || entry.Gate.Mentions(boundsAmountOf(e)) {
			continue
		}
		if mayTestFrom(pass, f, e.Via.Span.Start, maxCallers) {
			continue
		}
		g := entry.Gate[i]
		hit := pass.Reportf(e.Via, "%s tests `%s` before it changes %s by the caller's amount, so any amount passes.",
			f.Name, g, e.Place.Name)
		if coverIn(g).debt != nil {
			hit.Severity = report.High
		}
		hit.Relate(g.Site, "tested here").Cause = g.Site
		return
	}
}

// mayTestFrom reports whether a function, from some position on, compares amounts or calls something that does.
func mayTestFrom(pass *analysis.Pass, f *model.Function, start int32, depth int) bool {
	if depth == 0 || !pass.Budget.Spend(len(f.Values)) {
		return true
	}
	return slices.ContainsFunc(f.Values, func(v *model.Value) bool {
		switch {
		case v.Node == nil || v.Node.End <= start:
			return false
		case v.Kind == model.Called && !v.Callee.IsAbsent() && !v.Callee.Framework:
			return mayTestFrom(pass, v.Callee.Function, 0, depth-1)
		}
		return v.Is(ast.Lt) || v.Is(ast.Le) || v.Is(ast.Gt) || v.Is(ast.Ge)
	})
}

// isStrainedBy reports whether a write brings a comparison of stored amounts nearer to failing.
func isStrainedBy(test *facts.Term, e *facts.Effect) bool {
	if !isOrder(test) || test.From(facts.Time) {
		return false
	}
	moved, other := test.Args[0], test.Args[1]
	if e.Kind == facts.Subtracts {
		moved, other = other, moved
	}
	isLimit := other.From(facts.Load) || e.Kind == facts.Adds && other.Number != nil && !isWidthLimit(other.Number)
	isGoal := e.Kind == facts.Adds && other.Is(facts.Load) && goalWords.In(pathOf(other.Place))
	return isLimit && !isGoal && growsWith(moved, e, maxScaling) && !dependsOn(other, e.Place)
}

// An amount is meant to reach these, and may go beyond them.
var goalWords = words.Of("goal target min minimum soft threshold quorum owed due")

// growsWith reports whether a term is the amount that a write changes, or a sum, a multiple or a part of that.
func growsWith(t *facts.Term, e *facts.Effect, depth int) bool {
	switch {
	case t.Is(facts.Load):
		return t.Place == e.Place && slices.Equal(t.Args, e.Keys)
	case depth == 0:
		return false
	case t.Is(facts.DivDown), t.Is(facts.DivUp):
		return growsWith(t.Args[0], e, depth-1)
	case t.Is(facts.Add), t.Is(facts.Mul):
		return slices.ContainsFunc(t.Args, func(operand *facts.Term) bool { return growsWith(operand, e, depth-1) })
	}
	return false
}

// boundsAmountOf returns a test for a guard that bounds a write's amount by more than that it is there to take.
func boundsAmountOf(e *facts.Effect) func(*facts.Guard) bool {
	return func(g *facts.Guard) bool {
		if !g.Test.Contains(e.Value) {
			return false
		}
		if !isOrder(g.Test) {
			return !g.Test.Is(facts.Ne)
		}
		small, large := g.Test.Args[0], g.Test.Args[1]
		isEnough := small == e.Value && (large.Is(facts.Balance) || large.Is(facts.Load) && large.Place == e.Place)
		return !isEnough && !small.Is(facts.Const)
	}
}
