package model

import (
	"math/big"
	"strconv"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
)

// widest is the number of bits of Move's largest integer.
const widest = 256

type constant struct {
	*ast.Constant
	value *Value
}

// define returns a constant's definition. One that refers to itself has no known value.
func (p *Program) define(m *Module, c *constant) *Value {
	if c.value != nil {
		return c.value
	}
	w := p.enter(&Function{Function: &ast.Function{}, Module: m})
	if w == nil {
		return nothing
	}
	c.value = nothing
	c.value = w.value(Converted, c.Value, w.resolved(c.Type), w.eval(c.Value, true))
	c.value.From = 0
	w.leave()
	return c.value
}

// Number returns the value if it is a constant integer, or nil. The result must not be changed.
func (v *Value) Number() *big.Int {
	fuel := maxHops
	return v.number(&fuel)
}

func (v *Value) number(fuel *int) *big.Int {
	*fuel--
	if *fuel < 0 || !v.Constant() {
		return nil
	}
	switch v.Kind {
	case Literal:
		return parseNumber(v.Node)
	case Named, Converted:
		return v.Args[0].number(fuel)
	case Called:
		if f := v.Callee.Function; f != nil && len(f.Params) == 0 && len(f.Returns) == 1 {
			return f.Returns[0].number(fuel)
		}
		if v.Callee.Name == "max_value" {
			return largest[(&Type{Name: v.Callee.Module}).Width()]
		}
	case Operation:
		if len(v.Args) == 2 {
			return arithmetic(v.Op, v.Args[0].number(fuel), v.Args[1].number(fuel))
		}
	}
	return nil
}

var digitValues = func() (values [10]*big.Int) {
	for digit := range values {
		values[digit] = big.NewInt(int64(digit))
	}
	return values
}()

func parseNumber(n *ast.Node) *big.Int {
	const longest = 200
	if n.Kind != ast.Number || len(n.Name) > longest {
		return nil
	}
	if digit := n.Name[0] - '0'; len(n.Name) == 1 && digit < 10 {
		return digitValues[digit]
	}
	digits := strings.ReplaceAll(n.Name, "_", "")
	if suffix := strings.IndexAny(digits, "ui"); suffix >= 0 {
		digits = digits[:suffix]
	}
	base := 10
	if hex, found := strings.CutPrefix(digits, "0x"); found {
		digits, base = hex, 16
	}
	if small, err := strconv.ParseUint(digits, base, 64); err == nil {
		return new(big.Int).SetUint64(small)
	}
	number, _ := new(big.Int).SetString(digits, base)
	return number
}

// arithmetic returns nil where an operand is unknown or Move would abort.
func arithmetic(op ast.Op, x, y *big.Int) *big.Int {
	if x == nil || y == nil {
		return nil
	}
	z := new(big.Int)
	switch shift := y.IsUint64() && y.Uint64() < widest; {
	case op == ast.Add:
		z.Add(x, y)
	case op == ast.Sub:
		z.Sub(x, y)
	case op == ast.Mul:
		z.Mul(x, y)
	case op == ast.Div && y.Sign() != 0:
		z.Quo(x, y)
	case op == ast.Mod && y.Sign() != 0:
		z.Rem(x, y)
	case op == ast.Shl && shift:
		z.Lsh(x, uint(y.Uint64()))
	case op == ast.Shr && shift:
		z.Rsh(x, uint(y.Uint64()))
	case op == ast.BitAnd:
		z.And(x, y)
	case op == ast.BitOr:
		z.Or(x, y)
	case op == ast.Xor:
		z.Xor(x, y)
	default:
		return nil
	}
	if z.Sign() < 0 || z.BitLen() > 2*widest {
		return nil
	}
	return z
}

// largest has the greatest value of each integer width.
var largest = func() map[int]*big.Int {
	values := map[int]*big.Int{}
	for width := uint(8); width <= widest; width *= 2 {
		power := new(big.Int).Lsh(big.NewInt(1), width)
		values[int(width)] = power.Sub(power, big.NewInt(1))
	}
	return values
}()

// Ceiling returns a number that the value cannot exceed, judging by how it is computed, or nil.
func (v *Value) Ceiling() *big.Int {
	fuel := maxHops / 4
	return v.ceiling(&fuel)
}

func (v *Value) ceiling(fuel *int) *big.Int {
	if number := v.Number(); number != nil {
		return number
	}
	var byOperands *big.Int
	*fuel--
	switch {
	case *fuel < 0:
	case v.Kind == Converted:
		byOperands = v.Args[0].ceiling(fuel)
	case v.Kind == Merged:
		if a, b := v.Args[0].ceiling(fuel), v.Args[1].ceiling(fuel); a != nil && b != nil {
			byOperands = a
			if b.Cmp(a) > 0 {
				byOperands = b
			}
		}
	case v.Is(ast.BitAnd), v.Is(ast.Mod), v.calls("min") && len(v.Args) == 2:
		byOperands = lesser(v.Args[0].ceiling(fuel), v.Args[1].ceiling(fuel))
	case v.Is(ast.Sub), v.Is(ast.Div), v.Is(ast.Shr):
		dividend := v.Args[0].ceiling(fuel)
		byOperands = lesser(dividend, arithmetic(v.Op, dividend, v.Args[1].Number()))
	case v.Is(ast.Add), v.Is(ast.Mul), v.Is(ast.Shl):
		byOperands = arithmetic(v.Op, v.Args[0].ceiling(fuel), v.Args[1].ceiling(fuel))
	}
	return lesser(largest[v.Type.Width()], byOperands)
}

// lesser takes nil for no limit.
func lesser(a, b *big.Int) *big.Int {
	if a == nil || b != nil && b.Cmp(a) < 0 {
		return b
	}
	return a
}

// subject identifies a value across repeated reads of one field.
type subject struct {
	value *Value
	place Origin
}

func subjectOf(v *Value) subject {
	v = v.Uncast()
	if v.Root != Computed && v.Kind != Merged {
		return subject{place: v.Origin}
	}
	return subject{value: v}
}

// Comparisons returns the checks, up to a few, that compare the value with something. That
// includes a comparison of its upper bits, such as `x >> 64 == 0`.
func (f *Function) Comparisons(v *Value) []*Check {
	const most = 16
	if f.bounds == nil {
		f.bounds = map[subject][]*Check{}
		for i := range f.Checks {
			c := &f.Checks[i]
			for side, origin := range [...]Origin{c.Left, c.Right} {
				key := subject{place: origin}
				if operand := c.Operands[side]; operand != nil {
					if operand.Is(ast.Shr) || operand.Is(ast.BitAnd) {
						operand = operand.Args[0]
					}
					key = subjectOf(operand)
				}
				if (c.Relation <= AtMost || c.Relation == Vetted) && len(f.bounds[key]) < most {
					f.bounds[key] = append(f.bounds[key], c)
				}
			}
		}
	}
	return f.bounds[subjectOf(v)]
}
