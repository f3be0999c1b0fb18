package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/syntax"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var loopNeverAdvances = &rule{
	ID: "loop-never-advances", Type: "denial-of-service", CWE: 835,
	Severity: report.Medium, Confidence: report.HighConfidence, FundRisk: true,
	Check: eachCounted(checkProgress),
}

func checkProgress(pass *analysis.Pass, l counted) {
	if within(l.statements, l.movesCounter) == nil {
		if !l.movesLimit(l.statements) {
			pass.Reportf(l.f.At(l.test.Span),
				"Nothing in the loop changes `%s`, so %s repeats its first round until it aborts or runs out of gas.",
				l.counter, l.f.Name)
		}
		return
	}
	for i, statement := range l.statements {
		if skip := l.idleContinue(statement); skip != nil && !l.movesLimit(l.statements[:i+1]) {
			pass.Reportf(l.f.At(skip.Span),
				"This `continue` comes before `%s` is moved on, so %s repeats the same round until it runs out of gas.",
				l.counter, l.f.Name)
			return
		}
		if statement.Find(l.movesCounter) != nil {
			return
		}
	}
}

// movesLimit reports whether statements may change the other side of the loop's test.
func (l counted) movesLimit(statements []*ast.Node) bool {
	limit := l.test.Kids[1]
	isMoved := func(part *ast.Node) bool {
		return isVariable(part) && within(statements, func(n *ast.Node) bool { return changes(n, part.Name) }) != nil
	}
	isLive := func(part *ast.Node) bool { return isCall(part) || part.Kind == ast.Field || part.Op == ast.Deref }
	if limit.Find(isMoved) != nil {
		return true
	}
	if limit.Find(isLive) == nil {
		return false
	}
	// What is asked afresh in each round may be moved by anything that shrinks or grows.
	isWithin := func(at syntax.Span) bool { return statements[0].Start <= at.Start && at.End <= last(statements).End }
	resizes := func(n *ast.Node) bool { return isCall(n) && resizings[n.Name] }
	return len(statements) > 0 && (within(statements, resizes) != nil || anyEffect(l.f, func(e *model.Effect) bool {
		return isWithin(e.At) && e.Action.Changes() && (e.Action == model.Shrink || limit.Name != "length")
	}))
}

var resizings = words.Of("remove swap_remove pop_back pop_front")

// idleContinue returns a `continue` of this loop within a statement that does not move the counter first, or nil.
func (l counted) idleContinue(n *ast.Node) *ast.Node {
	if n.Kind == ast.Break && n.Op == ast.Continue {
		return n
	}
	if n.IsLoop() || n.Kind == ast.Lambda {
		return nil
	}
	for _, kid := range n.Kids {
		if found := l.idleContinue(kid); found != nil {
			return found
		}
		if n.Kind == ast.Block && kid.Find(l.movesCounter) != nil {
			break
		}
	}
	return nil
}
