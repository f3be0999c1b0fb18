package parser

import "github.com/assay/assay/worker/scanner/internal/move/ast"

// keyword reads an expression that opens with a keyword, or returns nil. Words that became
// keywords late (for, match) are still names in older code.
func (p *parser) keyword() *ast.Node {
	start := p.tok.Start
	switch p.word(0) {
	case "true", "false":
		return p.literal(ast.Bool, start)
	case "move", "copy":
		p.next()
		return p.unary()
	case "if":
		condition, then := p.condition(), p.branch()
		if p.acceptWord("else") {
			return p.node(ast.If, start, condition, then, p.branch())
		}
		return p.node(ast.If, start, condition, then)
	case "while":
		return p.node(ast.While, start, p.condition(), p.loopBody())
	case "loop":
		p.next()
		return p.node(ast.Loop, start, p.loopBody())
	case "for":
		if p.word(3) == "in" {
			return p.forLoop()
		}
	case "match":
		if p.peek(1).kind == '(' {
			return p.match()
		}
	case "return":
		return p.jump(ast.Return)
	case "abort":
		return p.jump(ast.Abort)
	case "break":
		return p.jump(ast.Break)
	case "continue":
		n := p.jump(ast.Break)
		n.Op = ast.Continue
		return n
	case "spec":
		if p.skipSpec() {
			return p.node(ast.Tuple, start)
		}
	case "let", "else", "fun", "public", "struct", "const", "use":
		p.unexpected("an expression")
	}
	return nil
}

func (p *parser) condition() *ast.Node {
	p.next()
	p.expect('(')
	condition := p.expr()
	p.expect(')')
	return condition
}

// branch ends with its block, if it opens with one: `if (c) {a} else {b} + 1` adds to the whole.
func (p *parser) branch() *ast.Node {
	if p.at('{') {
		return p.block()
	}
	return p.expr()
}

func (p *parser) loopBody() *ast.Node {
	body := p.branch()
	p.skipSpec()
	return body
}

func (p *parser) skipSpec() bool {
	found := p.atWord("spec") && p.peek(1).kind == '{'
	if found {
		p.next()
		p.omitGroup()
	}
	return found
}

func (p *parser) forLoop() *ast.Node {
	start := p.tok.Start
	p.next()
	p.expect('(')
	variable := p.pattern()
	p.expectWord("in")
	span := p.expr()
	p.skipSpec()
	p.expect(')')
	return p.node(ast.For, start, variable, span, p.loopBody())
}

func (p *parser) match() *ast.Node {
	start, height := p.tok.Start, len(p.pending)
	p.next()
	p.push(p.parenthesized())
	if !p.accept('{') {
		call := p.gather(ast.Call, start, height)
		call.Name = "match"
		if call.Kids[0].Kind == ast.Tuple {
			call.Kids = call.Kids[0].Kids
		}
		return call
	}
	for !p.accept('}') {
		p.push(p.arm())
		if !p.accept(',') && !p.at('}') && p.previous().kind != '}' {
			p.unexpected("`,`")
		}
	}
	return p.gather(ast.Match, start, height)
}

func (p *parser) arm() *ast.Node {
	start, height := p.tok.Start, len(p.pending)
	p.push(p.alternatives())
	if p.acceptWord("if") {
		p.push(p.expr())
	}
	if !p.accept(fatArrow) {
		p.unexpected("`=>`")
	}
	p.push(p.branch())
	return p.gather(ast.Arm, start, height)
}

func (p *parser) jump(k ast.Kind) *ast.Node {
	start, height, target := p.tok.Start, len(p.pending), ""
	p.next()
	if p.at(label) && p.peek(1).kind != ':' {
		target = p.tok.Text(p.src)
		p.next()
	}
	switch p.tok.kind {
	case ident, number, text, label, pathSep, '@', '(', '{', '!', '-', '*', '&', '|', orOr:
		isOperator := p.atWord("as") || p.at('|') && p.peek(1).kind == number
		if !p.atWord("else") && !isOperator {
			p.push(p.expr())
		}
	}
	n := p.gather(k, start, height)
	n.Name = target
	return n
}

func (p *parser) lambda() *ast.Node {
	start, height := p.tok.Start, len(p.pending)
	if !p.accept(orOr) {
		p.next()
		p.list('|', func() {
			param := p.pattern()
			if p.accept(':') {
				param = p.typed(ast.Annotate, param.Start, param)
			}
			p.push(param)
		})
	}
	if p.accept(arrow) {
		p.typ()
	}
	p.push(p.expr())
	p.skipSpec()
	return p.gather(ast.Lambda, start, height)
}

func (p *parser) block() *ast.Node {
	start, height := p.tok.Start, len(p.pending)
	p.expect('{')
	yields := false
	for !p.accept('}') {
		if p.at(end) {
			p.unexpected("`}`")
		}
		yields = false
		p.recovering(func() { yields = p.statement() }, p.skipStatement)
	}
	n := p.gather(ast.Block, start, height)
	if yields {
		n.Op = ast.Yield
	}
	return n
}

// statement pushes a statement and reports whether it is an expression with no semicolon.
func (p *parser) statement() (yields bool) {
	switch {
	case p.accept(';'):
		return false
	case p.atWord("use"):
		p.use()
		return false
	case p.atWord("let"):
		p.push(p.let())
		p.expect(';')
		return false
	}
	p.push(p.expr())
	if p.accept(';') {
		return false
	}
	if !p.at('}') && p.previous().kind != '}' {
		p.unexpected("`;`")
	}
	return true
}

func (p *parser) let() *ast.Node {
	start, height := p.tok.Start, len(p.pending)
	p.next()
	p.push(p.pattern())
	var details *ast.Details
	if p.accept(':') {
		details = p.qualify(nil, p.typeLists.Copy(p.typ()))
	}
	if p.accept('=') {
		p.push(p.expr())
	}
	n := p.gather(ast.Let, start, height)
	n.Details = details
	return n
}

// alternatives reads the `a | b`, `x @ a` and `a..b` forms that only a match arm allows.
func (p *parser) alternatives() *ast.Node {
	start, links := p.tok.Start, 0
	n := p.pattern()
	for ; p.accept('|') || p.accept('@') || p.accept(dots); links++ {
		p.Enter()
		p.accept('=')
		if !p.at(fatArrow) && !p.atWord("if") {
			n = p.node(ast.Binary, start, n, p.pattern())
			n.Op = ast.BitOr
		}
	}
	p.Leave(links)
	return n
}

func (p *parser) pattern() (n *ast.Node) {
	p.Enter()
	start, height := p.tok.Start, len(p.pending)
	if p.peek(1).kind == ident && p.word(1) != "if" {
		p.acceptWord("mut")
	}
	switch {
	case p.accept('('):
		p.list(')', func() { p.push(p.restOr(p.alternatives)) })
		n = p.tuple(start, height)
	case p.accept(dots):
		// A range that is open below.
		p.accept('=')
		n = p.unary()
	case p.atWord("true"), p.atWord("false"), p.at('@'), p.at(text), p.at('-'),
		p.at(number) && p.peek(1).kind != pathSep:
		n = p.unary()
	default:
		n = p.named(p.alternatives)
	}
	p.Leave(1)
	return n
}
