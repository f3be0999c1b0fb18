package rules

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/syntax"
)

// Code for the two sides of a pair is often written once, copied, and changed from `x` to `y` or from `base` to
// `quote`. This file finds the copy in which one name was left behind.

const (
	// nearStatements is how far apart a statement and its copy may be.
	nearStatements = 3
	// shortestPair is the fewest bytes that hold both, with three names of two words in each.
	shortestPair = 24
)

func checkMirrors(pass *analysis.Pass, program *model.Program) {
	m := &mirror{pass: pass}
	eachFunction(func(_ *analysis.Pass, f *model.Function) {
		m.f = f
		m.search(f.Body)
	})(pass, program)
}

// mirror compares two pieces of one function that have the same shape.
type mirror struct {
	pass *analysis.Pass
	f    *model.Function
	// pairs has the names at each position of the two.
	pairs []namePair
}

type namePair struct {
	first, second string
	at            syntax.Span
}

func (m *mirror) search(n *ast.Node) {
	switch {
	case n.Kind == ast.Block, n.Kind == ast.Pack:
		for i, kid := range n.Kids {
			for _, earlier := range n.Kids[max(0, i-nearStatements):i] {
				m.compare(earlier, kid)
			}
		}
	case n.Kind == ast.If && len(n.Kids) == 3:
		m.compare(n.Kids[1], n.Kids[2])
	case n.Op == ast.And, n.Op == ast.Or:
		m.compare(n.Kids[0], n.Kids[1])
	}
	for _, kid := range n.Kids {
		if kid.End-kid.Start >= shortestPair {
			m.search(kid)
		}
	}
}

// mostNames bounds the names in the pieces that are compared.
const mostNames = 64

func (m *mirror) compare(a, b *ast.Node) {
	// A copy differs by a word here and there, and so little in length.
	if first, second := a.End-a.Start, b.End-b.Start; a.Kind != b.Kind || 2*first < second || 2*second < first {
		return
	}
	m.pairs = m.pairs[:0]
	if !m.align(a, b) || len(m.pairs) < 3 {
		return
	}
	from, to, changed := "", "", 0
	for _, pair := range m.pairs {
		if pair.first == pair.second {
			continue
		}
		was, is := swappedWord(pair.first, pair.second)
		if from == "" {
			from, to = was, is
		}
		// A copy in which both words occur, and trade places, leaves no way to say which belongs where.
		if was == "" || was != from || is != to {
			return
		}
		changed++
	}
	if changed > 0 {
		m.reportLeftover(from, to, changed, a)
	}
}

// align reports whether two nodes have the same shape, and lists their names.
func (m *mirror) align(a, b *ast.Node) bool {
	if a.Kind != b.Kind || a.Op != b.Op || len(a.Kids) != len(b.Kids) || len(m.pairs) > mostNames {
		return false
	}
	// An assertion's error code says nothing about what is tested.
	kids := len(a.Kids)
	if a.Kind == ast.Call && a.Name == "assert" {
		kids = min(kids, 1)
	}
	// A record that has a field for each side is not of one side itself, whatever it is called.
	if a.Kind == ast.Field && a.Name != b.Name && isSpeltAlike(m.f, a.Kids[0], b.Kids[0]) {
		kids = 0
	}
	for i := range kids {
		if !m.align(a.Kids[i], b.Kids[i]) {
			return false
		}
	}
	if a.Name != "" && a.Kind > ast.Address {
		m.pairs = append(m.pairs, namePair{a.Name, b.Name, b.Span})
	}
	return true
}

// swappedWord returns the one word in which two names differ, or "" twice.
func swappedWord(a, b string) (was, is string) {
	if strings.Count(a, "_") != strings.Count(b, "_") {
		return "", ""
	}
	first, second := wordsOf(a), wordsOf(b)
	if len(first) != len(second) || len(first) < 2 {
		return "", ""
	}
	for i := range first {
		if first[i] != second[i] {
			if was != "" {
				return "", ""
			}
			was, is = first[i], second[i]
		}
	}
	return was, is
}

// wordsOf divides a name at underscores, and before a last digit.
func wordsOf(name string) []string {
	parts := strings.Split(name, "_")
	if word := last(parts); len(word) > 1 && word[len(word)-1] <= '9' {
		parts = append(parts[:len(parts)-1], word[:len(word)-1], word[len(word)-1:])
	}
	return parts
}

// reportLeftover reports the one name that has the word of the first piece in the second piece too,
// although the function or its module has the name that it should have become.
func (m *mirror) reportLeftover(from, to string, changed int, original *ast.Node) {
	var left *namePair
	for i, pair := range m.pairs {
		if pair.first != pair.second {
			continue
		}
		parts := wordsOf(pair.first)
		hasFrom, hasTo := slices.Contains(parts, from), slices.Contains(parts, to)
		switch {
		case len(parts) < 2 || !hasFrom && !hasTo:
		case left != nil || hasTo:
			return
		default:
			left = &m.pairs[i]
		}
	}
	if left == nil || changed < 2 || !m.pass.Budget.Spend(int(m.f.Body.End-m.f.Body.Start)) {
		return
	}
	if meant := m.counterpart(left.first, from, to); meant != "" {
		hit := m.pass.Reportf(m.f.At(left.at),
			"This repeats the code for `%s` with `%s` in its place, but still has `%s`, where `%s` would fit.",
			from, to, left.first, meant)
		hit.Relate(m.f.At(original.Span), "the code that it repeats")
	}
}

// counterpart returns the name in the function, or among its module's fields, that has the other word, or "".
func (m *mirror) counterpart(name, from, to string) string {
	isIt := func(other string) bool {
		if len(other)-len(name) != len(to)-len(from) {
			return false
		}
		was, is := swappedWord(name, other)
		return was == from && is == to
	}
	if n := m.f.Body.Find(func(n *ast.Node) bool { return n.Kind > ast.Address && isIt(n.Name) }); n != nil {
		return n.Name
	}
	for _, param := range m.f.Params {
		if isIt(param.Name) {
			return param.Name
		}
	}
	for _, v := range m.f.Values {
		if v.Kind != model.Read || v.Field.Name != name {
			continue
		}
		if field := v.Field.Owner.FindField(func(field *model.Field) bool { return isIt(field.Name) }); field != nil {
			return field.Name
		}
	}
	return ""
}
