package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// counted is a `while` loop whose condition compares a variable with something.
type counted struct {
	f       *model.Function
	node    *ast.Node
	counter string
	// test is the comparison, and statements those of the body.
	test       *ast.Node
	statements []*ast.Node
}

// eachCounted makes a rule's Check from a check of one such loop.
func eachCounted(check func(*analysis.Pass, counted)) func(*analysis.Pass, *model.Program) {
	return eachFunction(func(pass *analysis.Pass, f *model.Function) {
		for _, loop := range f.Loops {
			l, isCounted := asCounted(f, loop)
			// The checks search the body once for each of its statements.
			if isCounted && pass.Budget.Spend(int(loop.End-loop.Start)*(1+len(l.statements)/16)+len(f.Values)) {
				check(pass, l)
			}
		}
	})
}

func asCounted(f *model.Function, n *ast.Node) (l counted, isCounted bool) {
	if n.Kind != ast.While || n.Last().Kind != ast.Block {
		return l, false
	}
	test := n.Kids[0]
	if test.Kind != ast.Binary || !test.Op.Compares() || !isVariable(test.Kids[0]) {
		return l, false
	}
	return counted{f, n, test.Kids[0].Name, test, n.Last().Kids}, true
}

func isVariable(n *ast.Node) bool { return n.Kind == ast.Name && !words.Capitalized(n.Name) }

func (l counted) isCounter(n *ast.Node) bool { return n.Kind == ast.Name && n.Name == l.counter }

func (l counted) movesCounter(n *ast.Node) bool { return changes(n, l.counter) }

// changes reports whether a node assigns to a variable, lends it mutably or calls a method that may.
func changes(n *ast.Node, variable string) bool {
	isVariable := func(part *ast.Node) bool { return part.Kind == ast.Name && part.Name == variable }
	switch {
	case n.Kind == ast.Assign && n.Kids[0].Kind != ast.Index:
		return n.Kids[0].Find(isVariable) != nil
	case n.Kind == ast.Unary && n.Op == ast.BorrowMut:
		return isVariable(n.Kids[0])
	}
	return false
}

// step returns ast.Add or ast.Sub for a statement that moves the counter by a literal, and otherwise ast.None.
func (l counted) step(n *ast.Node) ast.Op {
	if n.Kind != ast.Assign || !l.isCounter(n.Kids[0]) {
		return ast.None
	}
	op, by := n.Op, n.Kids[1]
	if op == ast.None && by.Kind == ast.Binary && l.isCounter(by.Kids[0]) {
		op, by = by.Op, by.Kids[1]
	}
	if by.Kind != ast.Number || op != ast.Add && op != ast.Sub {
		return ast.None
	}
	return op
}

// stepAt returns the position of the body's own statement that moves the counter in a direction, or -1.
func (l counted) stepAt(direction ast.Op) int {
	return slices.IndexFunc(l.statements, func(n *ast.Node) bool { return l.step(n) == direction })
}

func leavesLoop(n *ast.Node) bool {
	return n.Kind == ast.Return || n.Kind == ast.Abort || n.Kind == ast.Break && n.Op != ast.Continue
}

// within returns the first node in some statements that passes a test, or nil.
func within(statements []*ast.Node, test func(*ast.Node) bool) *ast.Node {
	for _, statement := range statements {
		if found := statement.Find(test); found != nil {
			return found
		}
	}
	return nil
}

func isCall(n *ast.Node) bool { return n.Kind == ast.Call || n.Kind == ast.Method }
