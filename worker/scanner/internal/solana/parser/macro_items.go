package parser

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
)

const (
	maxMacroRules  = 8
	maxMacroParams = 16
)

// macroItem reads a macro's definition, or its use as an item. A use whose arguments hold
// instruction code is reported as skipped.
func (p *parser) macroItem() {
	start := p.start()
	name := p.path(false).Name
	p.expect('!')
	if p.kind == tIdent {
		p.macroRules(p.ident())
		return
	}
	from, end := p.pos, p.closer()
	args := p.typeArguments(end)
	p.seek(end + 1)
	p.accept(';')
	p.file.Macros = append(p.file.Macros, name)
	use := ast.Expansion{Span: p.spanFrom(start), Name: name, Module: p.module, Args: args}
	p.file.Expansions = append(p.file.Expansions, use)
	if p.holdsHandler(p.tokens[from:end]) {
		p.Skip(p.spanFrom(start), "functions inside the macro `"+name+"!` are not analysed")
	}
}

func (p *parser) holdsHandler(tokens []token) bool {
	inFunction := false
	for _, t := range tokens {
		inFunction = inFunction || t.kind == tFn
		text := p.src[t.start:t.end]
		if inFunction && (text == "Context" || text == "AccountInfo" || text == "AccountView") {
			return true
		}
	}
	return false
}

// typeArguments reads the arguments of a macro if they are types, names or literals.
func (p *parser) typeArguments(end int) (args []*ast.Node) {
	mark := len(p.pending)
	p.next()
	failure := p.Try(func() {
		args = p.collect(p.commaList(p.tokens[end].kind, func(p *parser) *ast.Node {
			if p.kind == tNumber || p.kind == tText || p.kind == tBool {
				return p.literal()
			}
			return p.typ()
		}))
	})
	if failure != "" {
		p.pending = p.pending[:mark]
	}
	return args
}

// macroRules keeps the rules that can be read as ordinary code. The others stay unknown, as an absent macro is.
func (p *parser) macroRules(name string) {
	end := p.closer()
	macro := &ast.MacroRules{Name: name, Module: p.module}
	p.next()
	for count := 0; count < maxMacroRules && p.atOpener() && p.macroDepth == 0; count++ {
		matcherEnd := p.closer()
		rule := p.matcher(matcherEnd)
		p.seek(matcherEnd + 1)
		if !p.accept(tFatArrow) || !p.atOpener() {
			break
		}
		bodyEnd := p.closer()
		if rule != nil && p.ruleBody(rule, name, bodyEnd) {
			macro.Rules = append(macro.Rules, rule)
		}
		p.seek(bodyEnd + 1)
		p.accept(';')
	}
	p.seek(end + 1)
	p.accept(';')
	p.file.MacroRules = append(p.file.MacroRules, macro)
}

// matcher reads `$a:expr, $b:ty, $($rest:expr),* $(,)?`. It returns nil for anything more involved.
func (p *parser) matcher(end int) *ast.MacroRule {
	rule := &ast.MacroRule{}
	p.next()
	for p.atFragment() && len(rule.Params) < maxMacroParams {
		rule.Params = append(rule.Params, p.text())
		p.seek(p.pos + 3)
		p.accept(',')
	}
	for p.atRepetition() {
		p.next()
		groupEnd := p.closer()
		p.next()
		p.accept(',')
		if p.atFragment() && !rule.Repeats {
			rule.Params, rule.Repeats = append(rule.Params, p.text()), true
			p.seek(p.pos + 3)
			p.accept(',')
		}
		if p.pos != groupEnd {
			return nil
		}
		p.endRepetition()
	}
	if p.pos != end {
		return nil
	}
	return rule
}

func (p *parser) atFragment() bool { return p.kind == tIdent && p.text()[0] == '$' && p.peek(1) == ':' }

func (p *parser) atRepetition() bool { return p.kind == '$' && p.peek(1) == '(' }

// endRepetition passes the closing bracket, the separator and the operator.
func (p *parser) endRepetition() {
	p.next()
	if p.kind == ',' || p.kind == ';' {
		p.next()
	}
	if p.kind == '*' || p.kind == '+' || p.kind == '?' {
		p.next()
	}
}

// repetition reads `$( statements )*` in the body of a rule.
func (p *parser) repetition() *ast.Node {
	p.Enter()
	start, mark := p.start(), len(p.pending)
	p.next()
	end := p.closer()
	p.next()
	p.each(end, func() { p.statement(end) })
	p.endRepetition()
	p.Leave(1)
	return p.listNode(ast.Repeat, start, nil, mark)
}

// ruleBody reads the body of a rule into a file of its own, so that none of it counts as the project's
// until it is used.
func (p *parser) ruleBody(rule *ast.MacroRule, name string, end int) (readable bool) {
	file, calls, diagnostics, mark := p.file, p.calls, len(p.Diagnostics), len(p.pending)
	items, start := &ast.File{}, p.start()
	p.file, p.calls = items, nil
	p.macroDepth++
	p.next()
	failure := p.Try(func() { p.each(end, func() { p.statement(end) }) })
	readable = failure == "" && len(p.Diagnostics) == diagnostics
	body := p.listNode(ast.Block, start, nil, mark)
	p.macroDepth--
	p.file, p.calls, p.Diagnostics = file, calls, p.Diagnostics[:diagnostics]

	holdsCode := func(n *ast.Node) bool { return n.Kind != ast.Repeat || len(n.List) > 0 }
	if items.Items > 0 && !slices.ContainsFunc(body.List, holdsCode) {
		rule.Items = items
	} else {
		rule.Code = &ast.Func{Span: body.Span, Name: name, Module: p.module, Body: body}
	}
	return readable
}
