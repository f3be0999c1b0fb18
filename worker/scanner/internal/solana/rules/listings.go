package rules

import (
	"iter"
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/syntax"
)

// listings finds the code behind a traced site, for what a trace forgets: which list a loop goes through, or what
// an Option falls back on.
type listings struct {
	budget *analysis.Budget
	trees  map[*analysis.File]*ast.File
}

// listing is the code of one function.
type listing struct {
	*ast.Func
	file   *analysis.File
	budget *analysis.Budget
}

// around returns the function that holds a site.
func (l listings) around(site analysis.Site) (listing, bool) {
	tree := l.trees[site.File]
	if tree == nil || !l.budget.Spend(len(tree.Funcs)) {
		return listing{}, false
	}
	at := slices.IndexFunc(tree.Funcs, func(fn *ast.Func) bool { return fn.Contains(site.Span) })
	if at < 0 {
		return listing{}, false
	}
	return listing{tree.Funcs[at], site.File, l.budget}, true
}

func (l listing) site(span syntax.Span) analysis.Site {
	return analysis.Site{File: l.file, Span: span, Function: l.Name}
}

func (l listing) text(n *ast.Node) string { return n.Text(l.file.Text) }

// find returns the first node at or below n that passes the test, or nil.
func (l listing) find(n *ast.Node, test func(*ast.Node) bool) *ast.Node {
	if n == nil || !l.budget.Spend(1) {
		return nil
	}
	if test(n) {
		return n
	}
	for _, children := range [...][]*ast.Node{{n.X, n.Y, n.Z}, n.List} {
		for _, child := range children {
			if found := l.find(child, test); found != nil {
				return found
			}
		}
	}
	return nil
}

func (l listing) has(n *ast.Node, test func(*ast.Node) bool) bool { return l.find(n, test) != nil }

// nodes yields n and all that lies below it.
func (l listing) nodes(n *ast.Node) iter.Seq[*ast.Node] {
	return func(yield func(*ast.Node) bool) {
		l.find(n, func(part *ast.Node) bool { return !yield(part) })
	}
}

// calleeOf is the bare name of the function or method that a node calls, or "".
func calleeOf(n *ast.Node) string {
	switch n.Kind {
	case ast.Call:
		return n.X.Name
	case ast.Method:
		return n.Name
	}
	return ""
}

func isVariable(n *ast.Node) bool { return n.Is(ast.Path) && n.X == nil }
