package parser

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
)

func (p *parser) topLevel(address string) {
	first := p.pos
	_, test := p.attributes()
	switch word := p.word(0); {
	case word == "address" && p.peek(2).kind == '{':
		p.addressBlock(test)
	case word == "module", word == "script", word == "extend" && p.word(1) == "module":
		p.module(address, test)
	case word == "spec":
		p.omitItem()
	default:
		p.seek(first)
		if p.loose == nil {
			p.loose = &ast.Module{}
			p.file.Modules = append(p.file.Modules, p.loose)
		}
		p.item(p.loose)
	}
}

func (p *parser) addressBlock(test bool) {
	if test {
		p.omitItem()
		return
	}
	p.Enter()
	p.next()
	address := p.nameOrNumber()
	p.expect('{')
	p.items(func() { p.topLevel(address) })
	p.Leave(1)
}

func (p *parser) module(address string, test bool) {
	module := &ast.Module{Address: address, Script: p.acceptWord("script")}
	if !module.Script {
		p.acceptWord("extend")
		p.next()
		module.Name = p.nameOrNumber()
		if p.accept(pathSep) {
			module.Address, module.Name = module.Name, p.ident().Name
		}
	}
	module.Span = p.previous().Span
	labelled := p.accept(';')
	switch {
	case test && labelled:
		p.file.Omitted++
		for !p.at(end) && !p.atModule() {
			p.omitGroup()
		}
	case test:
		p.omitItem()
	case labelled:
		p.file.Modules = append(p.file.Modules, module)
		for !p.at(end) && !p.atModule() {
			p.recovering(func() { p.item(module) }, p.skipItem)
		}
	default:
		p.expect('{')
		p.file.Modules = append(p.file.Modules, module)
		p.items(func() { p.item(module) })
	}
}

// atModule looks past attributes for the start of a module. A compiler allows only one
// `module a::b;` in a file, but people join files in order to upload them.
func (p *parser) atModule() bool {
	const mostAttributeTokens = 64
	ahead := 0
	for p.peek(ahead).kind == '#' && ahead < mostAttributeTokens {
		for ahead++; p.peek(ahead-1).kind != ']' && ahead < mostAttributeTokens; {
			ahead++
		}
	}
	return p.word(ahead) == "module" && p.peek(ahead+2).kind == pathSep
}

// items reads up to a closing brace. If the file ends first, the items read so far are kept.
func (p *parser) items(item func()) {
	for !p.accept('}') {
		if p.at(end) {
			if last := len(p.Diagnostics) - 1; last < 0 || p.Diagnostics[last].End != p.previous().End {
				p.Skip(p.previous().Span, "expected `}`, found the end of the file")
			}
			return
		}
		p.recovering(item, p.skipItem)
	}
}

// attributes also reports whether they keep the item out of the published code.
func (p *parser) attributes() (names ast.Attributes, test bool) {
	for p.accept('#') {
		p.expect('[')
		for depth := 1; depth > 0; p.next() {
			switch p.tok.kind {
			case '[', '(':
				depth++
			case ']', ')':
				depth--
			case ident:
				name := p.word(0)
				// Nested names do not count, so that `#[allow(test)]` hides nothing.
				test = test || depth == 1 && p.previous().kind != '=' &&
					(slices.Contains(unpublished, name) || name == "mode" && p.word(2) == "test")
				names = append(names, name)
			case end, '{', '}', ';', '#':
				p.unexpected("`]`")
			}
		}
	}
	return names, test
}

var unpublished = []string{"test", "test_only", "random_test", "verify_only"}

// omitItem passes over an item that is never published.
func (p *parser) omitItem() {
	p.file.Omitted++
	for !p.accept(';') {
		if p.at(end) || p.at('}') {
			p.unexpected("`;` or a body")
		}
		body := p.at('{')
		p.omitGroup()
		if body && !p.atWord("has") && !p.atWord("proof") {
			p.accept(';')
			return
		}
	}
}

func (p *parser) omitGroup() {
	if p.at(unclosed) || !p.skipGroup() {
		p.unexpected("`}`")
	}
}

func (p *parser) item(module *ast.Module) {
	if p.accept(';') {
		return
	}
	attributes, test := p.attributes()
	if test || p.atWord("spec") {
		p.omitItem()
		return
	}
	start := p.tok.Span
	header := p.modifiers()
	header.Attributes = attributes
	switch p.word(0) {
	case "fun":
		function := p.functions.New()
		*function = header
		p.function(function)
		function.Extent = start.To(p.previous().Span)
		function.Entry = function.Entry || module.Script
		module.Functions = append(module.Functions, function)
	case "struct", "enum":
		module.Structs = append(module.Structs, p.structure(attributes))
	case "const":
		module.Constants = append(module.Constants, p.constant())
	case "use":
		p.imports = &module.Imports
		p.use()
	case "friend":
		p.next()
		p.path()
		p.expect(';')
	default:
		p.unexpected("a declaration")
	}
}

func (p *parser) use() {
	p.next()
	if p.acceptWord("fun") {
		var alias ast.MethodAlias
		alias.Prefix, alias.Function = p.path()
		p.expectWord("as")
		_, alias.Receiver = p.path()
		p.expect('.')
		alias.Method = p.ident().Name
		p.imports.Methods = append(p.imports.Methods, alias)
	} else {
		p.accept(pathSep)
		p.useTree([3]string{}, 0)
	}
	p.expect(';')
}

// useTree reads what follows the first depth segments of address::module::member.
func (p *parser) useTree(path [3]string, depth int) {
	if depth == len(path) {
		p.unexpected("`;`")
	}
	if depth > 0 && p.accept('{') {
		p.Enter()
		p.list('}', func() { p.useTree(path, depth) })
		p.Leave(1)
		return
	}
	path[depth] = p.nameOrNumber()
	if p.accept(pathSep) {
		p.useTree(path, depth+1)
		return
	}
	use := ast.Use{Address: path[0], Module: path[1], Member: path[2], Alias: path[depth]}
	if use.Member == "Self" {
		use.Member, use.Alias = "", use.Module
	}
	if p.acceptWord("as") {
		use.Alias = p.ident().Name
	}
	p.imports.Uses = append(p.imports.Uses, use)
}
