package parser

import "github.com/assay/assay/worker/scanner/internal/solana/ast"

func (p *parser) block() *ast.Node {
	p.Enter()
	start, mark := p.start(), len(p.pending)
	end := p.openBrace()
	p.each(end, func() { p.statement(end) })
	p.expect('}')
	p.Leave(1)
	return p.listNode(ast.Block, start, nil, mark)
}

func (p *parser) statement(end int) {
	firstCall := len(p.calls)
	attrs, test := p.attributes()
	switch {
	case p.pos >= end, p.accept(';'):
	case p.atItem():
		outer := p.receiver
		p.receiver = ""
		p.item(attrs, test != notTest, end, firstCall)
		p.receiver = outer
	case test != notTest:
		p.skipItem(end)
	case p.macroDepth > 0 && p.atRepetition():
		p.push(p.repetition())
	case p.kind == tLet:
		p.push(p.let())
	default:
		x, braced := p.statementExpr()
		if p.accept(';') || braced && p.pos < end {
			x = p.node(ast.Stmt, x.Start, "", x, nil)
		} else if p.pos < end {
			p.unexpected("`;`")
		}
		p.push(x)
	}
}

// statementExpr reads an expression where one that ends in a brace, such as `if`, ends the statement.
func (p *parser) statementExpr() (x *ast.Node, braced bool) {
	switch p.kind {
	case '{', tIf, tMatch, tWhile, tLoop, tFor, tUnsafe, tConst, tLifetime:
		p.Enter()
		x = p.operand(true)
		p.Leave(1)
		if p.kind != '.' && p.kind != '?' {
			return x, true
		}
		return p.operators(p.postfix(x), precAssign, true), false
	}
	x = p.expr()
	return x, x.Kind == ast.Macro && p.tokens[p.pos-1].kind == '}'
}

func (p *parser) let() *ast.Node {
	start, mark := p.start(), len(p.pending)
	p.next()
	pattern := p.pattern()
	var value, otherwise *ast.Node
	if p.accept(':') {
		p.push(p.typ())
	}
	if p.accept('=') {
		value = p.expr()
		if p.accept(tElse) {
			otherwise = p.block()
		}
	}
	p.expect(';')
	let := p.listNode(ast.Let, start, pattern, mark)
	let.Y, let.Z = value, otherwise
	return let
}

func (p *parser) ifExpr() *ast.Node {
	p.Enter()
	start := p.start()
	p.next()
	n := p.node(ast.If, start, "", p.condition(), p.block())
	if p.accept(tElse) {
		if p.kind == tIf {
			n.Z = p.ifExpr()
		} else {
			n.Z = p.block()
		}
		n.End = n.Z.End
	}
	p.Leave(1)
	return n
}

func (p *parser) match() *ast.Node {
	start, mark := p.start(), len(p.pending)
	p.next()
	subject := p.condition()
	p.expect('{')
	for !p.accept('}') {
		p.skipAttributes()
		pattern := p.pattern()
		var guard *ast.Node
		if p.accept(tIf) {
			guard = p.expr()
		}
		if !p.accept(tFatArrow) {
			p.unexpected("`=>`")
		}
		body, braced := p.statementExpr()
		arm := p.node(ast.Arm, pattern.Start, "", pattern, guard)
		arm.Z = body
		p.push(arm)
		if !p.accept(',') && !braced && p.kind != '}' {
			p.unexpected("`,`")
		}
	}
	return p.listNode(ast.Match, start, subject, mark)
}

func (p *parser) loop() *ast.Node {
	start := p.start()
	switch {
	case p.accept(tLoop):
		return p.node(ast.While, start, "", nil, p.block())
	case p.accept(tWhile):
		return p.node(ast.While, start, "", p.condition(), p.block())
	}
	p.next()
	pattern := p.pattern()
	if !p.accept(tIn) {
		p.unexpected("`in`")
	}
	items, body := p.condition(), p.block()
	n := p.node(ast.For, start, "", pattern, items)
	n.Z = body
	return n
}
