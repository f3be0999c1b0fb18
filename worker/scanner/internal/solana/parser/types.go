package parser

import "github.com/assay/assay/worker/scanner/internal/solana/ast"

// reference passes `&'a mut`, if present.
func (p *parser) reference() (borrowed, mutable bool) {
	if !p.accept('&') {
		return false, false
	}
	p.accept(tLifetime)
	return true, p.accept(tMut)
}

func (p *parser) typ() *ast.Node {
	p.Enter()
	t := p.bareType()
	p.Leave(1)
	return t
}

func (p *parser) bareType() *ast.Node {
	start := p.start()
	switch p.kind {
	case '&':
		p.reference()
		return p.typ()
	case '*':
		p.seek(p.pos + 2)
		return p.node(ast.Unary, start, "*", p.typ(), nil)
	case '(':
		p.next()
		tuple := p.listNode(ast.Tuple, start, nil, p.commaList(')', (*parser).typeOrBounds))
		if len(tuple.List) == 1 {
			return tuple.List[0]
		}
		return tuple
	case '[':
		end := p.closer()
		p.next()
		mark := len(p.pending)
		p.push(p.typ())
		length := p.arrayLength(end)
		p.seek(end + 1)
		array := p.listNode(ast.Array, start, nil, mark)
		array.Y = length
		return array
	case '!':
		p.next()
		return p.node(ast.Opaque, start, "", nil, nil)
	case tImpl:
		p.next()
		return p.bounds()
	case tFor:
		p.next()
		p.skipGenerics()
		return p.typ()
	case tFn, tUnsafe, tExtern:
		for p.accept(tFn) || p.accept(tUnsafe) || p.accept(tExtern) || p.accept(tText) {
			continue
		}
		p.signature()
		return p.node(ast.Opaque, start, "", nil, nil)
	}
	if p.atWord("dyn") && p.peek(1) != tPathSep {
		p.next()
		return p.bounds()
	}
	path := p.path(true)
	if p.kind == '!' {
		p.next()
		p.seek(p.closer() + 1)
	}
	return path
}

// typeOrBounds also reads a trait object without `dyn`, which the editions before 2021 allow.
func (p *parser) typeOrBounds() *ast.Node {
	typ := p.typ()
	if p.accept('+') && !p.atBoundsEnd() {
		p.bounds()
	}
	return typ
}

func (p *parser) atBoundsEnd() bool { return p.kind == '>' || p.kind == ')' || p.kind == ',' }

// signature passes the `(A, B) -> R` of a function type.
func (p *parser) signature() {
	p.seek(p.closer() + 1)
	if p.accept(tArrow) {
		p.typ()
	}
}

// bounds reads `A + 'a + ?Sized` and returns the first trait.
func (p *parser) bounds() (first *ast.Node) {
	start := p.start()
	for {
		p.accept('?')
		if p.accept(tUse) {
			p.skipGenerics()
		} else if !p.accept(tLifetime) {
			if t := p.typ(); first == nil {
				first = t
			}
		}
		if !p.accept('+') || p.atBoundsEnd() {
			break
		}
	}
	if first == nil {
		return p.node(ast.Opaque, start, "", nil, nil)
	}
	return first
}

// path reads a::b::<T>::c. In a type, the arguments need no `::` before them.
func (p *parser) path(inType bool) *ast.Node {
	start := p.start()
	var path *ast.Node
	levels := 0
	if p.accept('<') {
		path = p.typ()
		if p.accept(tAs) {
			p.typ()
		}
		p.expect('>')
	}
	p.accept(tPathSep)
	for {
		path = p.node(ast.Path, start, p.ident(), path, nil)
		isTurbofish := p.kind == tPathSep && p.peek(1) == '<'
		takesArguments := p.peek(1) == '>' || p.peek(1) != '=' && !isPrimitive(path.Name)
		if isTurbofish || inType && p.kind == '<' && takesArguments {
			p.accept(tPathSep)
			path.List = p.genericArgs()
			path.Span = p.spanFrom(start)
		} else if inType && p.kind == '(' {
			p.signature()
		}
		if !p.accept(tPathSep) {
			p.Leave(levels)
			return path
		}
		p.Enter()
		levels++
	}
}

// isPrimitive keeps `x as u64 < y` from opening a list of arguments.
func isPrimitive(name string) bool {
	if len(name) < 2 || name[0] != 'u' && name[0] != 'i' && name[0] != 'f' {
		return false
	}
	return name[1] <= '9' || name[1:] == "size"
}

// genericArgs reads <...> and keeps the types, and the constants that are strings or paths in braces.
func (p *parser) genericArgs() []*ast.Node {
	mark := len(p.pending)
	p.expect('<')
	for p.kind != '>' {
		switch p.kind {
		case tLifetime, tNumber, tBool:
			p.skipTree()
		case tText:
			p.push(p.literal())
		case '{':
			p.constArgument()
		case '-':
			p.seek(p.pos + 2)
		default:
			arg := p.typeOrBounds()
			if p.accept('=') || p.accept(':') {
				arg = p.bounds()
			}
			p.push(arg)
		}
		if !p.accept(',') {
			break
		}
	}
	p.expect('>')
	return p.collect(mark)
}

// skipGenerics passes the parameters <...> of a declaration, if present.
func (p *parser) skipGenerics() {
	for depth := 0; depth > 0 || p.kind == '<'; p.skipTree() {
		switch p.kind {
		case '<':
			depth++
		case '>':
			depth--
			if depth == 0 {
				p.next()
				return
			}
		case tEOF, ';', '}':
			p.unexpected("`>`")
		}
	}
}

func (p *parser) skipWhere() {
	if p.kind == tWhere {
		p.skipToBody()
	}
}

func (p *parser) skipToBody() {
	for p.kind != '{' && p.kind != ';' && p.kind != '}' && p.kind != tEOF {
		if p.kind == '<' {
			// A const argument has braces of its own.
			p.skipGenerics()
		} else {
			p.skipTree()
		}
	}
}

// constArgument keeps the last name of `{ State::Ready }`.
func (p *parser) constArgument() {
	end := p.closer()
	p.seek(end - 1)
	if p.kind == tIdent {
		p.push(p.node(ast.Opaque, p.start(), p.take(), nil, nil))
	}
	p.seek(end + 1)
}

// typeParams reads the parameters <...> of a declaration, if present, and names those that are types.
func (p *parser) typeParams() (names []string) {
	const most = 16
	from, depth := p.pos, 0
	p.skipGenerics()
	for i := from; i < p.pos && len(names) < most; i = max(i, int(p.tokens[i].closer)) + 1 {
		switch t := p.tokens[i]; {
		case t.kind == '<':
			depth++
		case t.kind == '>':
			depth--
		case t.kind == tIdent && depth == 1 && (p.tokens[i-1].kind == '<' || p.tokens[i-1].kind == ','):
			names = append(names, p.src[t.start:t.end])
		}
	}
	return names
}

// arrayLength reads `; N` before an array type's closer, if N is one literal or name. It returns nil otherwise.
func (p *parser) arrayLength(closer int) *ast.Node {
	if p.pos+2 != closer || !p.accept(';') {
		return nil
	}
	return p.expr()
}
