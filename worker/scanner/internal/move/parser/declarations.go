package parser

import (
	"slices"
	"strconv"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
)

func (p *parser) modifiers() (header ast.Function) {
	for ; ; p.next() {
		switch p.word(0) {
		case "public":
			header.Visibility = ast.Public
			if p.peek(1).kind == '(' && p.peek(3).kind == ')' {
				if p.word(2) == "script" {
					header.Entry = true
				} else {
					header.Visibility = ast.Package
				}
				p.seek(p.pos + 3)
			}
		case "friend", "package":
			if p.peek(1).kind != ident || p.peek(2).kind == pathSep || p.peek(2).kind == ';' {
				return header
			}
			header.Visibility = ast.Package
		case "entry":
			header.Entry = true
		case "inline", "macro":
			header.Inline = true
		case "native":
		default:
			return header
		}
	}
}

func (p *parser) function(f *ast.Function) {
	p.occupy(nodesPerFunction)
	p.next()
	f.Ident, f.TypeParams = p.ident(), p.typeParams()
	p.expect('(')
	var few [12]ast.Binding
	params := few[:0]
	p.list(')', func() {
		if p.peek(1).kind == ident {
			p.acceptWord("mut")
		}
		params = append(params, p.binding())
	})
	f.Params = p.bindings.Copy(params...)
	if p.accept(':') {
		f.Result = p.typ()
	}
	p.accessSpecifiers()
	if !p.accept(';') {
		p.imports = &f.Imports
		f.Body = p.block()
	}
}

// accessSpecifiers passes over `acquires` and its relatives, which the body makes redundant.
func (p *parser) accessSpecifiers() {
	switch p.word(0) {
	case "acquires", "reads", "writes", "pure":
	default:
		if !p.at('!') {
			return
		}
	}
	for !p.at('{') && !p.at(';') && !p.at('}') && !p.at(end) && !p.atWord("fun") {
		p.next()
	}
}

func (p *parser) binding() ast.Binding {
	name := p.ident()
	p.expect(':')
	return ast.Binding{Ident: name, Type: p.typ()}
}

func (p *parser) structure(attributes ast.Attributes) *ast.Struct {
	s := &ast.Struct{Attributes: attributes, Enum: p.atWord("enum")}
	p.next()
	s.Ident, s.TypeParams = p.ident(), p.typeParams()
	s.Abilities = p.has()
	if s.Enum {
		for p.expect('{'); !p.accept('}'); p.accept(',') {
			p.attributes()
			p.ident()
			p.fields(s)
		}
	} else if !p.fields(s) && !p.at(';') {
		p.unexpected("fields")
	}
	s.Abilities |= p.has()
	p.accept(';')
	return s
}

func (p *parser) fields(s *ast.Struct) bool {
	switch first := len(s.Fields); {
	case p.accept('{'):
		p.list('}', func() {
			p.attributes()
			s.Fields = append(s.Fields, p.binding())
		})
	case p.accept('('):
		p.list(')', func() {
			name := ast.Ident{Span: p.tok.Span, Name: strconv.Itoa(len(s.Fields) - first)}
			s.Fields = append(s.Fields, ast.Binding{Ident: name, Type: p.typ()})
		})
	default:
		return false
	}
	return true
}

func (p *parser) has() ast.Abilities {
	if !p.acceptWord("has") {
		return 0
	}
	return p.abilities(',')
}

func (p *parser) abilities(separator kind) (set ast.Abilities) {
	for {
		bit := slices.Index(ast.AbilityNames[:], p.word(0))
		if bit < 0 {
			p.unexpected("an ability")
		}
		set |= 1 << bit
		p.next()
		if !p.accept(separator) || p.at('{') {
			return set
		}
	}
}

func (p *parser) constant() *ast.Constant {
	p.next()
	declared := p.binding()
	p.expect('=')
	p.imports = &ast.Imports{}
	value := p.expr()
	p.expect(';')
	return &ast.Constant{Ident: declared.Ident, Type: declared.Type, Value: value}
}
