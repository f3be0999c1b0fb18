// Package parser reads Sui Move 2024, Aptos Move 2 and the syntax that came before them.
// It accepts their union, and recovers from an error at the next statement or item.
package parser

import (
	"slices"
	"sync"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/syntax"
)

type parser struct {
	syntax.Recovery
	src    string
	tokens []token
	pos    int
	// tok is tokens[pos].
	tok  token
	file *ast.File
	// imports receives the `use` declarations that are met.
	imports *ast.Imports
	// loose holds the items that stand outside any module.
	loose *ast.Module

	room *Room
	*slabs
	// pending is a stack of the kids of the nodes under construction.
	pending []*ast.Node
}

// The tree keeps no tokens, so one buffer serves file after file.
var tokenBuffers = sync.Pool{New: func() any { return new([]token) }}

// Parse never fails: what it cannot read is listed in the file's Diagnostics.
func Parse(src string, room *Room) *ast.File {
	buffer := tokenBuffers.Get().(*[]token)
	defer tokenBuffers.Put(buffer)
	tokens, elided := tokenize(src, slices.Grow((*buffer)[:0], len(src)/8))
	*buffer = tokens
	p := &parser{src: src, tokens: tokens, room: room, slabs: &room.slabs, file: &ast.File{Elided: elided}}
	p.seek(0)
	for !p.at(end) {
		p.recovering(func() { p.topLevel("") }, p.skipItem)
	}
	p.file.Diagnostics = p.Diagnostics
	return p.file
}

func (p *parser) seek(pos int) {
	p.pos = min(pos, len(p.tokens)-1)
	p.tok = p.tokens[p.pos]
}

func (p *parser) next()                  { p.seek(p.pos + 1) }
func (p *parser) at(k kind) bool         { return p.tok.kind == k }
func (p *parser) peek(ahead int) token   { return p.tokens[min(p.pos+ahead, len(p.tokens)-1)] }
func (p *parser) previous() token        { return p.tokens[max(p.pos-1, 0)] }
func (p *parser) atWord(w string) bool   { return p.word(0) == w }
func (p *parser) touches(ahead int) bool { return p.peek(ahead).End == p.peek(ahead+1).Start }

// word returns the identifier that lies so many tokens ahead, or "".
func (p *parser) word(ahead int) string {
	if t := p.peek(ahead); t.kind == ident {
		return t.Text(p.src)
	}
	return ""
}

func (p *parser) accept(k kind) bool {
	found := p.at(k)
	if found {
		p.next()
	}
	return found
}

func (p *parser) acceptWord(w string) bool {
	found := p.atWord(w)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(k kind) {
	if !p.accept(k) {
		p.unexpected("`" + string(rune(k)) + "`")
	}
}

func (p *parser) expectWord(w string) {
	if !p.acceptWord(w) {
		p.unexpected("`" + w + "`")
	}
}

func (p *parser) unexpected(wanted string) {
	switch p.tok.kind {
	case end:
		p.Fail("expected %s, found the end of the file", wanted)
	case unclosed:
		p.Fail("a comment or string is never closed")
	}
	p.Fail("expected %s, found %+q", wanted, p.tok.Excerpt(p.src))
}

func (p *parser) ident() ast.Ident {
	if !p.at(ident) {
		p.unexpected("a name")
	}
	id := ast.Ident{Span: p.tok.Span, Name: p.tok.Text(p.src)}
	if id.Name[0] == '`' {
		id.Name = id.Name[1 : len(id.Name)-1]
	}
	p.next()
	return id
}

// nameOrNumber reads an address, or a field that may be positional.
func (p *parser) nameOrNumber() string {
	if p.accept(number) {
		return p.previous().Text(p.src)
	}
	return p.ident().Name
}

// list reads comma-separated elements up to and including the closing token.
func (p *parser) list(closing kind, element func()) {
	for !p.at(closing) {
		element()
		if !p.accept(',') {
			break
		}
	}
	p.expect(closing)
}

// node makes a node that runs from start to the last token read.
func (p *parser) node(k ast.Kind, start int32, kids ...*ast.Node) *ast.Node {
	p.occupy(1)
	n := p.nodes.New()
	n.Kind, n.Span, n.Kids = k, syntax.Span{Start: start, End: p.previous().End}, p.kids.Copy(kids...)
	return n
}

func (p *parser) push(n *ast.Node) { p.pending = append(p.pending, n) }

// gather makes a node of the kids that were pushed since the stack had the given height.
func (p *parser) gather(k ast.Kind, start int32, height int) *ast.Node {
	n := p.node(k, start, p.pending[height:]...)
	p.pending = p.pending[:height]
	return n
}

// recovering runs parse. If that fails, it starts again and lets skip pass over the construct.
func (p *parser) recovering(parse, skip func()) {
	first, height, recorded := p.pos, len(p.pending), len(p.Diagnostics)
	failure := p.Try(parse)
	if failure == "" {
		return
	}
	p.pending = p.pending[:height]
	if p.at(end) && len(p.Diagnostics) > recorded && p.Diagnostics[len(p.Diagnostics)-1].End == p.previous().End {
		// An inner construct has already run into the end of the file, and said why.
		p.Diagnostics[len(p.Diagnostics)-1].Start = p.tokens[first].Start
		return
	}
	if p.Hopeless() || p.room.isFull() {
		p.seek(len(p.tokens))
	} else {
		p.seek(first)
		skip()
		if p.pos == first {
			p.next()
		}
	}
	p.Skip(p.tokens[first].To(p.previous().Span), failure)
}

// skipGroup passes over one token or, at an opening brace, everything up to its match.
// It reports whether the match was found.
func (p *parser) skipGroup() bool {
	depth := 0
	for i := p.pos; i < len(p.tokens); i++ {
		switch p.tokens[i].kind {
		case '{':
			depth++
		case '}':
			depth--
		}
		if depth <= 0 {
			p.seek(i + 1)
			return true
		}
	}
	p.seek(len(p.tokens))
	return false
}

// skipStatement stops after the next semicolon, or before the brace that closes the block.
func (p *parser) skipStatement() {
	for !p.at(end) && !p.at('}') && !p.accept(';') {
		p.skipGroup()
	}
}

// skipItem stops after the next semicolon or braced body, or before the end of the module.
func (p *parser) skipItem() {
	for first := p.pos; !p.at(end) && !p.at('}') && !p.accept(';'); {
		if p.pos > first && p.at('#') {
			return
		}
		body := p.at('{')
		p.skipGroup()
		if body {
			p.accept(';')
			return
		}
	}
}
