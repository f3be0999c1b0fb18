package powers

import (
	"math"
	"math/big"

	"github.com/assay/assay/worker/scanner/internal/facts"
)

const (
	// largest is the most that a word holds, and a number beyond vast is as good as unlimited.
	largest = 0x1p256
	vast    = 1e60
	// widestExact is where a float stops telling whole numbers apart.
	widestExact = 1 << 53
	// now stands for the time of a sale, and longAgo for that of everything before it. A lock that
	// runs out by itself is no power.
	now, longAgo = 2e9, 1.8e9
)

// span is the numbers that a value can be. Only their size matters here, so floats will do.
type span struct{ lo, hi float64 }

var (
	anything = span{0, largest}
	nothing  = span{largest, -1}
)

func exactly(n float64) span { return span{n, n} }

func (s span) isEmpty() bool { return s.lo > s.hi }
func (s span) isExact() bool { return s.lo == s.hi }

func (s span) with(other span) span { return span{min(s.lo, other.lo), max(s.hi, other.hi)} }

func numberOf(constant *facts.Term) float64 {
	if constant.Number.IsInt64() {
		return float64(constant.Number.Int64())
	}
	n, _ := new(big.Float).SetInt(constant.Number).Float64()
	return n
}

// rising says, of an operation that is modelled, whether its result grows with its second operand.
// All grow with their first.
func rising(t *facts.Term) (withSecond, modelled bool) {
	switch t.Op {
	case facts.Add, facts.Mul:
		return true, true
	case facts.Sub, facts.DivDown, facts.DivUp:
		return false, true
	case facts.Other:
		isOperation := t.Name == "**" || t.Name == "<<" || t.Name == ">>" || t.Name == "min" || t.Name == "max"
		return t.Name != ">>", isOperation && len(t.Args) == 2
	}
	return false, false
}

// apply works out a modelled operation as unsigned arithmetic that cannot overflow would.
func apply(t *facts.Term, a, b float64) float64 {
	var n float64
	switch {
	case t.Op == facts.Add:
		n = a + b
	case t.Op == facts.Sub:
		n = a - b
	case t.Op == facts.Mul:
		n = a * b
	case t.Op != facts.Other:
		n = math.Floor(a / max(b, 1))
	case t.Name == "**":
		n = math.Pow(a, b)
	case t.Name == "<<":
		n = a * math.Exp2(min(b, 256))
	case t.Name == ">>":
		n = math.Floor(a / math.Exp2(min(b, 256)))
	case t.Name == "min":
		n = min(a, b)
	default:
		n = max(a, b)
	}
	return min(max(n, 0), largest)
}

// evaluate returns the span of a term, given that of the values which it is computed from.
func (u *unit) evaluate(t *facts.Term, leaf func(*facts.Term) span) span {
	withSecond, modelled := rising(t)
	switch {
	case !u.budget.Spend(1):
		return anything
	case t.Op == facts.Const && t.Number != nil:
		return exactly(numberOf(t))
	case t.Op == facts.Call && t.Name == "decimals":
		return exactly(18)
	case t.Op == facts.Other && t.Name == "&" && len(t.Args) == 2:
		return masked(leaf(t.Args[0]), leaf(t.Args[1]))
	case t.Op == facts.Other && t.Name == "%" && len(t.Args) == 2:
		return remainder(leaf(t.Args[0]), leaf(t.Args[1]))
	case !modelled:
		return anything
	}
	a, b := leaf(t.Args[0]), leaf(t.Args[1])
	if !withSecond {
		b.lo, b.hi = b.hi, b.lo
	}
	return span{apply(t, a.lo, b.lo), apply(t, a.hi, b.hi)}
}

// masked is the span of `a & b`. A value too large for a float to tell its bits has them all set,
// as the most that a type holds does.
func masked(a, b span) span {
	least := min(a.hi, b.hi)
	switch {
	case !a.isExact() || !b.isExact():
		return span{0, least}
	case max(a.hi, b.hi) >= widestExact:
		return exactly(least)
	}
	return exactly(float64(uint64(a.hi) & uint64(b.hi)))
}

func remainder(a, b span) span {
	if a.isExact() && b.isExact() && b.hi > 0 && a.hi < widestExact {
		return exactly(math.Mod(a.hi, b.hi))
	}
	return span{0, min(a.hi, max(b.hi-1, 0))}
}

// compare says whether a comparison holds, and whether that is so for all values in the spans.
func compare(op facts.Op, a, b span) (holds, certain bool) {
	switch op {
	case facts.Lt:
		return a.hi < b.lo, a.hi < b.lo || a.lo >= b.hi
	case facts.Le:
		return a.hi <= b.lo, a.hi <= b.lo || a.lo > b.hi
	}
	equal, apart := a.isExact() && a == b, a.hi < b.lo || b.hi < a.lo
	return op == facts.Eq && equal || op == facts.Ne && apart, equal || apart
}
