package rules

import (
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var wrongLoopIndex = &rule{
	ID: "wrong-loop-index", Type: "logic", CWE: 193,
	Severity: report.Medium, Confidence: report.HighConfidence, FundRisk: true,
	Check: eachCounted(func(pass *analysis.Pass, l counted) {
		checkOverrun(pass, l)
		checkCountdown(pass, l)
		checkRemovals(pass, l)
		checkInnerCounters(pass, l)
	}),
}

// checkOverrun reports `i <= length` where the counter then reads that same vector.
func checkOverrun(pass *analysis.Pass, l counted) {
	step := l.stepAt(ast.Add)
	if l.test.Op != ast.Le || step < 0 || within(l.statements, leavesLoop) != nil {
		return
	}
	length := l.limit()
	if length == nil || length.Form != model.Extent || length.Callee.Module != "vector" {
		return
	}
	for _, v := range l.f.Values {
		isRead := v.Form == model.Element && len(v.Args) == 2 && l.node.Contains(v.Node.Span)
		if !isRead || !l.isCounter(v.Node.Last()) || v.Node.Start > l.statements[step].Start {
			continue
		}
		if model.Same(v.Of, length.Of) && !l.isBranchedOn() {
			pass.Reportf(l.f.At(l.test.Span), "`%s` lets `%s` reach the length, so `%s` aborts in the last round.",
				l.f.Quote(l.test.Span), l.counter, l.f.Quote(v.Node.Span))
			return
		}
	}
}

// limit returns the value that the counter is compared with, or nil.
func (l counted) limit() *model.Value {
	if i := slices.IndexFunc(l.f.Values, func(v *model.Value) bool { return v.Node == l.test }); i >= 0 {
		return l.f.Values[i].Args[1].Uncast()
	}
	return nil
}

func (l counted) runsToLength() bool {
	limit := l.limit()
	return limit != nil && limit.Size && limit.Kind != model.Merged
}

// isBranchedOn reports whether the body compares the counter with something, as it would to treat the last round apart.
func (l counted) isBranchedOn() bool {
	return within(l.statements, func(n *ast.Node) bool {
		return n.Kind == ast.Binary && n.Op.Compares() && slices.ContainsFunc(n.Kids, l.isCounter)
	}) != nil
}

func checkCountdown(pass *analysis.Pass, l counted) {
	isEndless := l.test.Op == ast.Ge && l.test.Kids[1].Name == "0" && !l.isSigned()
	if isEndless && l.stepAt(ast.Sub) >= 0 && within(l.statements, leavesLoop) == nil {
		pass.Reportf(l.f.At(l.test.Span),
			"`%s` always holds, so the loop ends only when `%s` goes below zero and aborts.",
			l.f.Quote(l.test.Span), l.counter)
	}
}

func (l counted) isSigned() bool {
	return slices.ContainsFunc(l.f.Values, func(v *model.Value) bool {
		return v.Node == l.test && strings.HasPrefix(v.Args[0].Type.Name, "i")
	})
}

// checkRemovals reports a loop that takes out the element at its counter and then steps over the one that moves up.
func checkRemovals(pass *analysis.Pass, l counted) {
	step := l.stepAt(ast.Add)
	if step < 0 || l.test.Op != ast.Lt || !l.runsToLength() {
		return
	}
	removes := func(n *ast.Node) bool {
		isRemoval := isCall(n) && (n.Name == "remove" || n.Name == "swap_remove") && len(n.Kids) == 2
		return isRemoval && l.isCounter(n.Kids[1])
	}
	adjusts := func(n *ast.Node) bool {
		jumps := n.Kind == ast.Break || n.Kind == ast.Return
		return jumps || n != l.statements[step] && l.movesCounter(n)
	}
	removal := within(l.statements[:step], removes)
	if removal != nil && l.isOnVector(removal) && within(l.statements, adjusts) == nil {
		hit := pass.Reportf(l.f.At(removal.Span),
			"After `%s` the loop still moves `%s` on, so it skips the element that took that place, "+
				"and aborts at the end if it goes by the old length.",
			l.f.Quote(removal.Span), l.counter)
		hit.Confidence = report.MediumConfidence
		if isCall(l.test.Kids[1]) && within(l.statements, isEquation) != nil {
			// It asks for the length afresh and looks for one element, which as a rule is there only once.
			hit.Severity = report.Low
		}
	}
}

func isEquation(n *ast.Node) bool { return n.Kind == ast.Binary && n.Op == ast.Eq }

func (l counted) isOnVector(call *ast.Node) bool {
	return slices.ContainsFunc(l.f.Values, func(v *model.Value) bool {
		return v.Node == call && v.Kind == model.Called && strings.Contains(v.Callee.Module, "vec") &&
			v.Callee.Module != "vec_map" && v.Callee.Module != "vec_set"
	})
}

// checkInnerCounters reports a nested loop over a whole collection whose counter is not set back for each outer round.
func checkInnerCounters(pass *analysis.Pass, outer counted) {
	for i, n := range outer.statements {
		inner, isCounted := asCounted(outer.f, n)
		if !isCounted || inner.test.Op != ast.Lt {
			continue
		}
		resets := func(n *ast.Node) bool {
			return inner.movesCounter(n) || n.Kind == ast.Let && n.Kids[0].Find(inner.isCounter) != nil
		}
		isReset := within(outer.statements[:i], resets) != nil || within(outer.statements[i+1:], resets) != nil
		if isReset || inner.counter == outer.counter || inner.stepAt(ast.Add) < 0 {
			continue
		}
		// A cursor that goes on from where it was has a limit that moves too, or a way out.
		if inner.runsToLength() && within(inner.statements, leavesLoop) == nil {
			pass.Reportf(outer.f.At(inner.test.Span),
				"`%s` is not set back for each round of the outer loop, so this loop runs in full only the first time.",
				inner.counter)
		}
	}
}
