package export

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var operators = map[ast.Op]facts.Op{
	ast.Add: facts.Add, ast.Sub: facts.Sub, ast.Mul: facts.Mul, ast.Div: facts.DivDown,
	ast.And: facts.And, ast.Or: facts.Or,
	ast.Eq: facts.Eq, ast.Ne: facts.Ne, ast.Lt: facts.Lt, ast.Le: facts.Le, ast.Gt: facts.Lt, ast.Ge: facts.Le,
}

var otherOperators = map[ast.Op]string{
	ast.Mod: "%", ast.Shl: "<<", ast.Shr: ">>", ast.BitAnd: "&", ast.BitOr: "|", ast.Xor: "^", ast.Range: "..",
}

func (x *exporter) operation(fr *frame, v *model.Value) *term {
	left := x.term(fr, v.Args[0])
	if len(v.Args) == 1 {
		if v.Op == ast.Not {
			return x.make(facts.Not, "", left)
		}
		return x.make(facts.Other, "", left)
	}
	right := x.term(fr, v.Args[1])
	op, known := operators[v.Op]
	switch {
	case !known:
		return x.make(facts.Other, otherOperators[v.Op], left, right)
	case (op == facts.Add || op == facts.Sub) && right.isNumber(zero):
		// A helper that both adds and takes away is given nothing for one of the two.
		return left
	case v.Op == ast.Gt, v.Op == ast.Ge:
		left, right = right, left
	case op == facts.DivDown && unraised(left, right) != nil:
		op, left = facts.DivUp, unraised(left, right)
	case op == facts.Add && left.Op == facts.DivDown && isCarry(right):
		return x.make(facts.DivUp, "", left.kids...)
	}
	return x.make(op, "", left, right)
}

// unraised returns the a of `a + d - 1` and `a + (d - 1)`, which make a division by d round up, or nil.
func unraised(dividend, divisor *term) *term {
	isLessOne := func(t *term) bool { return t.Op == facts.Sub && t.kids[1].isNumber(one) }
	if isLessOne(dividend) && dividend.kids[0].Op == facts.Add {
		sum := dividend.kids[0]
		if i := slices.Index(sum.kids, divisor); i >= 0 {
			return sum.kids[1-i]
		}
	}
	if dividend.Op == facts.Add && isLessOne(dividend.kids[1]) && dividend.kids[1].kids[0] == divisor {
		return dividend.kids[0]
	}
	return nil
}

// isCarry recognises 1, and what is 1 if there is a remainder.
func isCarry(t *term) bool {
	return t.isNumber(one) || t.Op == facts.OneOf && (t.kids[0].isNumber(one) || t.kids[1].isNumber(one))
}

// roundedUp returns the quotient rounded up if a and b are the two roundings of one division, or nil.
func (x *exporter) roundedUp(a, b *term) *term {
	if a.Op == facts.DivUp {
		a, b = b, a
	}
	if a.Op == facts.DivDown && b.Op == facts.DivUp && a.kids[0] == b.kids[0] && a.kids[1] == b.kids[1] {
		return b
	}
	return nil
}

// products lists the multiplications of a quotient in a function's own body.
func (x *exporter) products(f *model.Function) {
	for _, product := range f.Values {
		factors := product.Factors()
		for side, operand := range factors {
			division := operand.Uncast()
			if !division.Is(ast.Div) || x.scan.Budget.Exhausted() {
				continue
			}
			fr := x.ownFrame(f)
			if quotient := x.term(fr, division); quotient.Op == facts.DivDown || quotient.Op == facts.DivUp {
				x.program.Products = append(x.program.Products, facts.Product{
					Quotient: quotient.fact(), Factor: x.term(fr, factors[1-side]).fact(),
					Site: f.At(product.Node.Span), Division: f.At(division.Node.Span), Slight: isSlight(quotient),
				})
			}
		}
	}
}

// isSlight recognises a unit that is cut into steps, a count of periods, a number that is cut into digits, and
// one that is divided by something worked out from it, such as a common divisor.
func isSlight(quotient *term) bool {
	dividend, divisor := quotient.kids[0], quotient.kids[1]
	isOfDividend := divisor.Op != facts.Add && divisor.find(2, func(t *term) bool { return t == dividend }) != nil
	isDigits := divisor.isFixed() && !dividend.has(fromState) && dividend.Op != facts.Input
	return dividend.isFixed() || isOfDividend || isDigits || dividend.Op == facts.Sub
}
