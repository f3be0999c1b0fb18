// Package parser reads Rust by recursive descent. It recovers per statement and per item, and
// reads Anchor constraints and the arguments of macros as expressions.
package parser

import (
	"sync"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/syntax"
)

const (
	minSlab = 32
	maxSlab = 128
	// maxNodes keeps the tree of the densest 5 MB file under 150 MB. Real code of that size has a third as many.
	maxNodes = 1_500_000
	// A declaration counts as several, for the tables that will index it.
	nodesPerDeclaration = 6

	// The analysis reads names, attributes and imports again at every use, so each is kept small.
	maxNameBytes   = 255
	maxAttributes  = 256
	maxUseSegments = 32
)

// spare is the memory that one file leaves for the next. Its nodes and lists have not been used.
type spare struct {
	tokens []token
	nodes  []ast.Node
	lists  []*ast.Node
}

var spares = sync.Pool{New: func() any { return new(spare) }}

type parser struct {
	syntax.Recovery
	src    string
	tokens []token
	pos    int
	// kind is that of the token at pos.
	kind kind

	file   *ast.File
	module *ast.Module
	// receiver is the type of the enclosing impl, and generics are its type parameters.
	receiver   string
	generics   []string
	calls      []*ast.Node
	macroDepth int

	nodes     []ast.Node
	nodeCount int
	lists     []*ast.Node
	// pending holds the elements of the lists that are still being read.
	pending []*ast.Node
}

// Parse never fails: what it cannot read is in the file's Diagnostics.
func Parse(src string) *ast.File {
	left := spares.Get().(*spare)
	defer spares.Put(left)

	p := &parser{src: src, tokens: lex(src, left.tokens[:0]), nodes: left.nodes, lists: left.lists}
	p.module = &ast.Module{}
	defer func() { *left = spare{p.tokens, p.nodes, p.lists} }()
	p.file = &ast.File{Modules: []*ast.Module{p.module}}
	p.seek(0)
	p.items(len(p.tokens) - 1)
	p.file.Diagnostics = p.Diagnostics
	return p.file
}

func (p *parser) seek(pos int) {
	p.pos = min(pos, len(p.tokens)-1)
	p.kind = p.tokens[p.pos].kind
}

func (p *parser) next() { p.seek(p.pos + 1) }

func (p *parser) peek(ahead int) kind { return p.tokens[min(p.pos+ahead, len(p.tokens)-1)].kind }

func (p *parser) text() string { return p.src[p.tokens[p.pos].start:p.tokens[p.pos].end] }

func (p *parser) start() int32 { return p.tokens[p.pos].start }

func (p *parser) spanFrom(start int32) syntax.Span {
	return syntax.Span{Start: start, End: max(start, p.tokens[max(p.pos-1, 0)].end)}
}

func (p *parser) atWord(word string) bool { return p.kind == tIdent && p.text() == word }

func (p *parser) atOpener() bool { return p.kind == '(' || p.kind == '[' || p.kind == '{' }

func (p *parser) accept(k kind) bool {
	if p.kind != k {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(k kind) {
	if !p.accept(k) {
		p.unexpected("`" + string(rune(k)) + "`")
	}
}

func (p *parser) ident() string {
	if p.kind != tIdent {
		p.unexpected("a name")
	}
	if len(p.text()) > maxNameBytes {
		p.Fail("a name is longer than %d bytes", maxNameBytes)
	}
	return p.take()
}

// take returns the text of the current token and moves on.
func (p *parser) take() string {
	text := p.text()
	p.next()
	return text
}

func (p *parser) unexpected(wanted string) {
	if p.kind == tEOF {
		p.Fail("expected %s, found the end of the file", wanted)
	}
	t := p.tokens[p.pos]
	p.Fail("expected %s, found `%s`", wanted, syntax.Span{Start: t.start, End: t.end}.Excerpt(p.src))
}

// closer returns the index of the bracket that closes the current one.
func (p *parser) closer() int {
	if !p.atOpener() {
		p.unexpected("a bracket")
	}
	if p.tokens[p.pos].closer == 0 {
		p.Fail("`%s` is never closed", p.text())
	}
	return int(p.tokens[p.pos].closer)
}

// skipTree passes one token, or a bracket with all that it holds.
func (p *parser) skipTree() { p.seek(max(p.pos, int(p.tokens[p.pos].closer)) + 1) }

// skipItem passes everything up to a semicolon or the end of a braced body.
func (p *parser) skipItem(end int) {
	for p.pos < end {
		k := p.kind
		p.skipTree()
		goesOn := p.kind == ';' || p.kind == tElse || p.kind == '.'
		if k == ';' || k == '}' || k == '{' && !goesOn {
			return
		}
	}
}

// each runs parse until the token at end. Where it fails, one item or statement is skipped.
func (p *parser) each(end int, parse func()) {
	for p.pos < end {
		from, pending, module, receiver := p.pos, len(p.pending), p.module, p.receiver
		failure := p.Try(func() {
			for p.pos < end {
				from, pending = p.pos, len(p.pending)
				parse()
			}
		})
		if failure == "" {
			break
		}
		p.pending, p.module, p.receiver = p.pending[:pending], module, receiver
		failedAt := p.pos
		p.seek(from)
		start := p.start()
		p.skipItem(end)
		for p.pos < min(failedAt, end) {
			p.skipItem(end)
		}
		if p.Hopeless() || p.nodeCount > maxNodes {
			p.seek(end)
		}
		p.Skip(p.spanFrom(start), failure)
	}
}

// node makes a node that runs from start to the last token read.
func (p *parser) node(kind ast.Kind, start int32, name string, x, y *ast.Node) *ast.Node {
	if len(p.nodes) == 0 {
		p.nodes = make([]ast.Node, p.slabSize())
	}
	p.charge(1)
	n := &p.nodes[0]
	p.nodes = p.nodes[1:]
	n.Span, n.Kind, n.Name, n.X, n.Y = p.spanFrom(start), kind, name, x, y
	return n
}

func (p *parser) charge(nodes int) {
	p.nodeCount += nodes
	if p.nodeCount > maxNodes {
		p.Fail("the file has more expressions and declarations than the limit of about %d; split it", maxNodes)
	}
}

func (p *parser) slabSize() int { return min(max((len(p.tokens)-p.pos)/3, minSlab), maxSlab) }

// listNode makes a node whose List is what has been pushed since mark.
func (p *parser) listNode(kind ast.Kind, start int32, x *ast.Node, mark int) *ast.Node {
	n := p.node(kind, start, "", x, nil)
	n.List = p.collect(mark)
	return n
}

func (p *parser) push(n *ast.Node) { p.pending = append(p.pending, n) }

func (p *parser) collect(mark int) []*ast.Node {
	count := len(p.pending) - mark
	if count > len(p.lists) {
		p.lists = make([]*ast.Node, max(count, p.slabSize()))
	}
	list := p.lists[:count:count]
	p.lists = p.lists[count:]
	copy(list, p.pending[mark:])
	p.pending = p.pending[:mark]
	return list
}

// commaList pushes elements up to and including a closing token, and returns the mark to collect from.
func (p *parser) commaList(closer kind, element func(*parser) *ast.Node) (mark int) {
	mark = len(p.pending)
	for p.kind != closer {
		p.skipAttributes()
		p.push(element(p))
		if !p.accept(',') {
			break
		}
	}
	p.expect(closer)
	return mark
}

// ParseQuoted reads the expression inside the string literal at span, as the first Anchor
// releases wrote constraints. It returns nil if there is none.
func ParseQuoted(src string, span syntax.Span) (x *ast.Node) {
	if span.End-span.Start < 2 || src[span.Start] != '"' {
		return nil
	}
	inside := syntax.Span{Start: span.Start + 1, End: span.End - 1}
	p := &parser{src: src, tokens: lex(inside.Text(src), nil), module: &ast.Module{}, file: &ast.File{}}
	for i := range p.tokens {
		p.tokens[i].start += inside.Start
		p.tokens[i].end += inside.Start
	}
	p.seek(0)
	p.Try(func() { x = p.expr() })
	return x
}
