package parser

import "github.com/assay/assay/worker/scanner/internal/move/ast"

var (
	infix = [256]ast.Op{
		orOr: ast.Or, andAnd: ast.And, equal: ast.Eq, notEqual: ast.Ne, '<': ast.Lt, '>': ast.Gt, lessEqual: ast.Le,
		dots: ast.Range, '|': ast.BitOr, '^': ast.Xor, '&': ast.BitAnd, shiftLeft: ast.Shl,
		'+': ast.Add, '-': ast.Sub, '*': ast.Mul, '/': ast.Div, '%': ast.Mod,
	}
	precedence = [...]int{
		ast.Or: 1, ast.And: 2, ast.Eq: 3, ast.Ne: 3, ast.Lt: 3, ast.Gt: 3, ast.Le: 3, ast.Ge: 3, ast.Range: 4,
		ast.BitOr: 5, ast.Xor: 6, ast.BitAnd: 7, ast.Shl: 8, ast.Shr: 8, ast.Add: 9, ast.Sub: 9,
		ast.Mul: 10, ast.Div: 10, ast.Mod: 10,
	}
)

func (p *parser) expr() *ast.Node {
	start := p.tok.Start
	left := p.binary(0)
	op, width := p.operator()
	if p.peek(width).kind != '=' {
		return left
	}
	p.seek(p.pos + width + 1)
	p.Enter()
	assignment := p.node(ast.Assign, start, left, p.expr())
	assignment.Op = op
	p.Leave(1)
	return assignment
}

// operator returns the binary operator at the cursor and how many tokens spell it.
func (p *parser) operator() (op ast.Op, width int) {
	op = infix[p.tok.kind]
	switch {
	case op == ast.None:
		return op, 0
	case op == ast.Gt && p.touches(0) && p.peek(1).kind == '>':
		return ast.Shr, 2
	case op == ast.Gt && p.touches(0) && p.peek(1).kind == '=':
		return ast.Ge, 2
	}
	return op, 1
}

// binary reads operators that bind tighter than above. A cast binds looser than arithmetic, and tighter than a
// comparison.
func (p *parser) binary(above int) *ast.Node {
	start := p.tok.Start
	left := p.unary()
	for links := 0; ; links++ {
		op, width := p.operator()
		switch {
		case precedence[op] > above && p.peek(width).kind != '=':
			p.Enter()
			p.seek(p.pos + width)
			left = p.node(ast.Binary, start, left, p.binary(precedence[op]))
			left.Op = op
		case above <= precedence[ast.Lt] && p.at(ident) && p.acceptWord("as"):
			p.Enter()
			left = p.typed(ast.Cast, start, left)
		default:
			p.Leave(links)
			return left
		}
	}
}

// typed reads a type and makes a node that applies it to the operand.
func (p *parser) typed(k ast.Kind, start int32, operand *ast.Node) *ast.Node {
	details := p.qualify(nil, p.typeLists.Copy(p.typ()))
	n := p.node(k, start, operand)
	n.Details = details
	return n
}

func (p *parser) qualify(prefix []string, types []*ast.Type) *ast.Details {
	if len(prefix) == 0 && len(types) == 0 {
		return nil
	}
	details := p.details.New()
	details.Prefix, details.Types = prefix, types
	return details
}

var prefixOperator = [256]ast.Op{'!': ast.Not, '-': ast.Negate, '*': ast.Deref, '&': ast.Borrow}

func (p *parser) unary() (n *ast.Node) {
	p.Enter()
	start := p.tok.Start
	if op := prefixOperator[p.tok.kind]; op == ast.None {
		n = p.postfix(start, p.primary())
	} else {
		p.next()
		if op == ast.Borrow && p.acceptWord("mut") {
			op = ast.BorrowMut
		}
		n = p.node(ast.Unary, start, p.unary())
		n.Op = op
	}
	p.Leave(1)
	return n
}

func (p *parser) postfix(start int32, n *ast.Node) *ast.Node {
	for links := 0; ; links++ {
		afterBlock := p.previous().kind == '}'
		switch {
		case p.accept('.'):
			n = p.member(start, n)
		case !afterBlock && p.accept('['):
			n = p.sequence(ast.Index, start, ']', n)
		case !afterBlock && p.accept('('):
			n = p.sequence(ast.Invoke, start, ')', n)
		case p.at(ident) && p.acceptWord("is"):
			for p.typ(); p.accept('|'); {
				p.typ()
			}
			n = p.node(ast.Is, start, n)
		default:
			p.Leave(links)
			return n
		}
		p.Enter()
	}
}

// sequence reads expressions up to the closing token, as the kids that follow first.
func (p *parser) sequence(k ast.Kind, start int32, closing kind, first ...*ast.Node) *ast.Node {
	height := len(p.pending)
	p.pending = append(p.pending, first...)
	p.list(closing, func() { p.push(p.expr()) })
	return p.gather(k, start, height)
}

func (p *parser) member(start int32, receiver *ast.Node) (n *ast.Node) {
	name := p.nameOrNumber()
	p.accept('!')
	p.accept(pathSep)
	if types := p.typeArgs(); p.accept('(') {
		n = p.sequence(ast.Method, start, ')', receiver)
		n.Details = p.qualify(nil, types)
	} else {
		n = p.node(ast.Field, start, receiver)
	}
	n.Name = name
	return n
}

func (p *parser) primary() *ast.Node {
	start := p.tok.Start
	switch p.tok.kind {
	case ident:
		if n := p.keyword(); n != nil {
			return n
		}
		return p.named(p.expr)
	case number:
		if p.peek(1).kind == pathSep {
			return p.named(p.expr)
		}
		return p.literal(ast.Number, start)
	case pathSep:
		return p.named(p.expr)
	case text:
		return p.literal(ast.Bytes, start)
	case '@':
		p.next()
		if !p.at(ident) && !p.at(number) {
			p.unexpected("an address")
		}
		return p.literal(ast.Address, start)
	case '(':
		return p.parenthesized()
	case '{':
		return p.block()
	case '|', orOr:
		return p.lambda()
	case label:
		p.next()
		p.expect(':')
		return p.unary()
	}
	p.unexpected("an expression")
	return nil
}

func (p *parser) literal(k ast.Kind, start int32) *ast.Node {
	spelling := p.tok.Text(p.src)
	p.next()
	n := p.node(k, start)
	n.Name = spelling
	return n
}

func (p *parser) parenthesized() *ast.Node {
	start, height := p.tok.Start, len(p.pending)
	p.next()
	p.list(')', func() {
		inner := p.tok.Start
		element := p.expr()
		if p.accept(':') {
			element = p.typed(ast.Annotate, inner, element)
		}
		p.push(element)
	})
	return p.tuple(start, height)
}

// tuple gathers the pending elements. One element in parentheses is just that element.
func (p *parser) tuple(start int32, height int) *ast.Node {
	if len(p.pending) != height+1 {
		return p.gather(ast.Tuple, start, height)
	}
	only := p.pending[height]
	p.pending = p.pending[:height]
	return only
}

// named reads what starts with a path: a name, a call or a struct. Expressions and patterns
// share these forms, and differ in how an element is read.
func (p *parser) named(element func() *ast.Node) *ast.Node {
	start, height := p.tok.Start, len(p.pending)
	prefix, name := p.path()
	p.accept('!')
	types := p.typeArgs()
	if types != nil && p.accept(pathSep) {
		prefix, name = append(prefix, name), p.ident().Name
	}
	k := ast.Name
	switch {
	case p.accept('('):
		k = ast.Call
		p.list(')', func() { p.push(p.restOr(element)) })
	case p.accept('{'):
		k = ast.Pack
		p.list('}', func() { p.push(p.restOr(func() *ast.Node { return p.fieldInit(element) })) })
	case name == "vector" && p.accept('['):
		k = ast.Vector
		p.list(']', func() { p.push(element()) })
	}
	n := p.gather(k, start, height)
	n.Name, n.Details = name, p.qualify(prefix, types)
	return n
}

func (p *parser) restOr(element func() *ast.Node) *ast.Node {
	if p.at(dots) {
		return p.literal(ast.Rest, p.tok.Start)
	}
	return element()
}

func (p *parser) fieldInit(element func() *ast.Node) *ast.Node {
	if p.peek(1).kind == ident {
		p.acceptWord("mut")
	}
	field := p.ident()
	var value *ast.Node
	if p.accept(':') {
		value = element()
	} else {
		value = p.node(ast.Name, field.Start)
		value.Name = field.Name
	}
	n := p.node(ast.Init, field.Start, value)
	n.Name = field.Name
	return n
}
