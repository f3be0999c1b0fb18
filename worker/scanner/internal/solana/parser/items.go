package parser

import (
	"slices"
	"strconv"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
)

func (p *parser) items(end int) {
	p.each(end, func() {
		p.calls = p.calls[:0]
		attrs, test := p.attributes()
		switch {
		case test == wholeModule:
			p.seek(end)
		case p.pos < end && !p.accept(';'):
			p.item(attrs, test == nextItem, end, 0)
		}
	})
}

// atItem tells an item from a statement inside a block.
func (p *parser) atItem() bool {
	switch p.kind {
	case tFn, tPub, tUse, tStruct, tEnum, tImpl, tTrait, tMod, tType, tStatic, tExtern:
		return true
	case tConst, tUnsafe:
		return p.peek(1) != '{'
	case tIdent:
		definesMacro := p.peek(1) == '!' && p.atWord("macro_rules")
		return p.peek(1) == tFn || definesMacro || p.peek(1) == tIdent && p.atWord("union")
	}
	return false
}

// item reads what follows the attributes. Calls from firstCall on were made in those attributes.
func (p *parser) item(attrs ast.Attributes, test bool, end, firstCall int) {
	p.Enter()
	p.charge(nodesPerDeclaration)
	public := p.visibility()
	if test {
		p.skipTestItem(end)
		p.Leave(1)
		return
	}
	p.file.Items++
	p.qualifiers()
	switch {
	case p.kind == tFn:
		p.function(attrs, public, firstCall)
	case p.kind == tStruct, p.kind == tEnum, p.atWord("union") && p.peek(1) == tIdent:
		p.typeDecl(attrs)
	case p.kind == tImpl, p.kind == tTrait:
		p.implOrTrait()
	case p.kind == tMod:
		p.moduleDecl(attrs)
	case p.kind == tConst, p.kind == tStatic:
		p.constant()
	case p.accept(tUse):
		p.useDecl(attrs)
	case p.kind == tType:
		p.alias(end)
	case p.kind == tExtern:
		p.skipItem(end)
	case p.kind == tIdent, p.kind == tPathSep:
		p.macroItem()
	default:
		p.unexpected("an item")
	}
	p.Leave(1)
}

func (p *parser) skipTestItem(end int) {
	if p.kind == tMod && p.peek(1) == tIdent && p.peek(2) == ';' {
		p.next()
		module := &ast.Module{Name: p.text(), Parent: p.module, Elsewhere: true, Test: true}
		p.file.Modules = append(p.file.Modules, module)
	}
	p.skipItem(end)
}

func (p *parser) visibility() (public bool) {
	public = p.accept(tPub)
	if public && p.kind == '(' {
		p.skipTree()
	}
	return public
}

func (p *parser) qualifiers() {
	for {
		after := p.peek(1)
		switch {
		case p.kind == tExtern && after == tText && p.peek(2) == tFn:
			p.seek(p.pos + 2)
		case p.kind == tUnsafe,
			p.kind == tConst && after == tIdent && followsQualifier(p.peek(2)),
			p.kind == tExtern && after == tFn,
			(p.kind == tConst || p.kind == tIdent) && followsQualifier(after):
			p.next()
		default:
			return
		}
	}
}

func (p *parser) function(attrs ast.Attributes, public bool, firstCall int) {
	start := p.start()
	p.next()
	fn := &ast.Func{Module: p.module, Receiver: p.receiver, Attrs: attrs, Public: public}
	nameStart := p.start()
	fn.Name, fn.NameSpan = p.ident(), p.spanFrom(nameStart)
	fn.Generics = append(p.typeParams(), p.generics...)
	p.expect('(')
	for p.kind != ')' {
		fn.Params = append(fn.Params, p.param())
		if !p.accept(',') {
			break
		}
	}
	p.expect(')')
	if p.accept(tArrow) {
		fn.Result = p.typ()
	}
	p.skipWhere()
	if p.accept(';') {
		return
	}
	fn.Body = p.block()
	fn.Span = p.spanFrom(start)
	fn.Calls = slices.Clone(p.calls[firstCall:])
	p.calls = p.calls[:firstCall]
	p.file.Funcs = append(p.file.Funcs, fn)
}

func (p *parser) param() (param ast.Param) {
	p.skipAttributes()
	from := p.pos
	param.Borrowed, param.Mutable = p.reference()
	p.accept(tMut)
	if start := p.start(); p.atWord("self") && p.peek(1) != tPathSep {
		param.Pattern = p.node(ast.Bind, start, p.take(), nil, nil)
		if p.accept(':') {
			p.typ()
		}
		return param
	}
	p.seek(from)
	if !p.namesParam() {
		param.Pattern = p.node(ast.Opaque, p.start(), "", nil, nil)
		param.Type = p.typ()
		return param
	}
	param.Pattern = p.singlePattern()
	p.expect(':')
	param.Borrowed, param.Mutable = p.reference()
	param.Type = p.typ()
	return param
}

// namesParam reports whether a pattern and a colon lie ahead. In the 2015 edition a trait may give a type alone.
func (p *parser) namesParam() bool {
	defer p.seek(p.pos)
	for p.kind != ',' && p.kind != ')' && p.kind != tEOF && p.kind != ':' {
		p.skipTree()
	}
	return p.kind != ',' && p.kind != ')' || p.receiver == ""
}

func (p *parser) typeDecl(attrs ast.Attributes) {
	decl := &ast.Type{Module: p.module, Attrs: attrs, Enum: p.kind == tEnum}
	p.next()
	start := p.start()
	decl.Name, decl.Span = p.ident(), p.spanFrom(start)
	p.skipGenerics()
	if p.kind == '(' {
		decl.Fields = p.tupleFields()
	}
	p.skipWhere()
	switch {
	case p.accept(';'):
	case decl.Enum && attrs.Derives("ShankContext"):
		p.shankContexts()
	case decl.Enum:
		decl.Payloads = p.payloads()
	default:
		p.expect('{')
		for p.kind != '}' {
			decl.Fields = append(decl.Fields, p.fieldDecl())
			if !p.accept(',') {
				break
			}
		}
		p.expect('}')
	}
	p.file.Types = append(p.file.Types, decl)
}

// payloads passes the body of an enum, and keeps the variants of the form Name(Type).
func (p *parser) payloads() (payloads map[string]*ast.Node) {
	for end := p.closer(); p.pos < end; p.next() {
		wrapsAName := p.kind == tIdent && p.peek(1) == '(' && p.peek(2) == tIdent && p.peek(3) == ')'
		if !wrapsAName {
			continue
		}
		if payloads == nil {
			payloads = map[string]*ast.Node{}
		}
		variant := p.ident()
		p.next()
		payloads[variant] = p.typ()
	}
	p.next()
	return payloads
}

func (p *parser) tupleFields() (fields []ast.FieldDecl) {
	p.expect('(')
	for p.kind != ')' {
		p.charge(nodesPerDeclaration)
		p.skipAttributes()
		// In `pub (A, B)` the brackets are the field's type.
		typeFollows := p.peek(3) == ')' && p.peek(4) != ',' && p.peek(4) != ')'
		isRestriction := p.peek(2) == tIn || p.peek(2) == tIdent && typeFollows
		if p.kind == tPub && p.peek(1) == '(' && !isRestriction {
			p.next()
		}
		p.visibility()
		typ := p.typ()
		fields = append(fields, ast.FieldDecl{Span: typ.Span, Name: strconv.Itoa(len(fields)), Type: typ})
		if !p.accept(',') {
			break
		}
	}
	p.expect(')')
	return fields
}

// alias keeps `type Name = Type;`, and passes over an associated type.
func (p *parser) alias(end int) {
	p.next()
	decl := &ast.Alias{Name: p.ident(), Module: p.module}
	p.skipGenerics()
	if p.receiver == "" && p.accept('=') {
		decl.Type = p.typ()
		p.file.Aliases = append(p.file.Aliases, decl)
	}
	for p.pos < end && !p.accept(';') {
		p.skipTree()
	}
}

func (p *parser) fieldDecl() (field ast.FieldDecl) {
	p.charge(nodesPerDeclaration)
	field.Attrs, _ = p.attributes()
	p.visibility()
	start := p.start()
	field.Name, field.Span = p.ident(), p.spanFrom(start)
	p.expect(':')
	field.Type = p.typ()
	return field
}

func (p *parser) implOrTrait() {
	outer, outerGenerics := p.receiver, p.generics
	if p.accept(tTrait) {
		p.receiver = p.ident()
		p.file.Traits = append(p.file.Traits, p.receiver)
		p.generics = p.typeParams()
		p.skipToBody()
	} else {
		p.next()
		p.generics = p.typeParams()
		p.accept('!')
		p.accept(tConst)
		p.receiver = p.typ().Name
		if p.accept(tFor) {
			impl := ast.Impl{Trait: p.receiver, Type: p.typ().Name}
			p.receiver, p.file.Impls = impl.Type, append(p.file.Impls, impl)
		}
		p.skipWhere()
	}
	if !p.accept(';') {
		p.itemBody()
	}
	p.receiver, p.generics = outer, outerGenerics
}

func (p *parser) moduleDecl(attrs ast.Attributes) {
	p.next()
	module := &ast.Module{Name: p.ident(), Parent: p.module, Attrs: attrs}
	p.file.Modules = append(p.file.Modules, module)
	module.Elsewhere = p.accept(';')
	if !module.Elsewhere {
		p.module = module
		p.itemBody()
		p.module = module.Parent
	}
}

func (p *parser) itemBody() {
	outerCalls := p.calls
	p.calls = nil
	end := p.openBrace()
	p.items(end)
	p.expect('}')
	p.calls = outerCalls
}

// openBrace enters a braced body. One that is never closed runs to the end of the file, so that
// what a truncated upload does hold is still read.
func (p *parser) openBrace() (end int) {
	end = int(p.tokens[p.pos].closer)
	p.expect('{')
	if end == 0 {
		return len(p.tokens) - 1
	}
	return end
}

func (p *parser) constant() {
	p.next()
	p.accept(tMut)
	decl := &ast.Const{Module: p.module, Receiver: p.receiver, Name: p.ident()}
	p.expect(':')
	decl.Type = p.typ()
	if p.accept('=') {
		decl.Value = p.expr()
		p.file.Consts = append(p.file.Consts, decl)
	}
	p.expect(';')
}

func (p *parser) useDecl(attrs ast.Attributes) {
	first := len(p.file.Uses)
	p.useTree(nil, 0)
	p.expect(';')
	optional := attrs.Has("cfg") || p.module.Attrs.Has("cfg")
	for i := first; i < len(p.file.Uses); i++ {
		p.file.Uses[i].Optional = optional
	}
}

func (p *parser) useTree(prefix *ast.Node, segments int) {
	p.accept(tPathSep)
	for {
		segments++
		if segments > maxUseSegments {
			p.Fail("an import has more than %d segments", maxUseSegments)
		}
		start := p.start()
		if p.accept('{') {
			for p.kind != '}' {
				p.useTree(prefix, segments)
				if !p.accept(',') {
					break
				}
			}
			p.expect('}')
			break
		}
		if p.accept('*') {
			p.use("*", prefix)
			break
		}
		if name := p.ident(); name != "self" || prefix == nil {
			prefix = p.node(ast.Path, start, name, prefix, nil)
		}
		if p.accept(tAs) {
			p.use(p.ident(), prefix)
			break
		}
		if !p.accept(tPathSep) {
			p.use(prefix.Name, prefix)
			break
		}
	}
}

func (p *parser) use(name string, path *ast.Node) {
	p.charge(nodesPerDeclaration)
	if path != nil {
		p.file.Uses = append(p.file.Uses, ast.Use{Name: name, Path: path})
	}
}

func followsQualifier(k kind) bool { return k == tFn || k == tUnsafe || k == tExtern || k == tTrait }
