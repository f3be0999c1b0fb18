package rules

import (
	"math/big"
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var shiftOverflow = &rule{
	ID: "shift-overflow", Type: "arithmetic", CWE: 190,
	Severity: report.High, Confidence: report.HighConfidence, FundRisk: true,
	Check: eachUsing(checkShifts, ast.Shl, ast.Shr),
}

// bitWords name code that may lose bits on purpose. They lower the confidence, and decide nothing.
var bitWords = words.Of(`hash rotate rotl rotr rol wrapping bit bits clz msb lsb log leading mask
	pack encode decode xorshift`)

func checkShifts(pass *analysis.Pass, f *model.Function) {
	for _, shift := range f.Values {
		if !shift.Is(ast.Shl) && !shift.Is(ast.Shr) {
			continue
		}
		operand, width, count := shift.Args[0], shift.Type.Width(), shift.Args[1].Number()
		site, code := f.At(shift.Node.Span), f.Quote(shift.Node.Span)
		switch {
		case width == 0:
		case count != nil && count.Cmp(big.NewInt(int64(width))) >= 0:
			hit := pass.Reportf(site, "`%s` shifts a %s by %s bits, so it always aborts.", code, shift.Type.Name, count)
			hit.Severity, hit.FundRisk = report.Medium, false
		case shift.Is(ast.Shr), operand.Constant(), fits(operand.Ceiling(), shift.Args[1].Ceiling(), width):
		default:
			checkLeftShift(pass, f, shift, count)
		}
	}
}

// checkLeftShift judges a shift that may lose bits. The count is nil unless it is constant.
func checkLeftShift(pass *analysis.Pass, f *model.Function, shift *model.Value, count *big.Int) {
	site, code := f.At(shift.Node.Span), f.Quote(shift.Node.Span)
	switch loose, guarded := looseGuard(f, shift, count); {
	case loose != nil:
		hit := pass.Reportf(site,
			"`%s` drops high bits without aborting. The guard `%s` is too loose: the value must be below 2^%d.",
			code, f.Quote(loose.At), shift.Type.Width()-int(count.Int64()))
		hit.Relate(f.At(loose.At), "the guard")
	case guarded:
	case packsFreeArgument(f, shift):
		hit := pass.Reportf(site, "`%s` packs an argument that nothing limits, and drops its high bits.", code)
		hit.Severity, hit.Confidence = report.Medium, report.MediumConfidence
	case !isBitWork(shift) && !hasTestedPart(f, shift.Args[0]):
		hit := pass.Reportf(site,
			"`%s` drops high bits without aborting, and nothing limits the value that is shifted.", code)
		hit.Severity, hit.Confidence = report.Low, report.MediumConfidence
		if bitWords.In(f.Name) {
			hit.Confidence = report.LowConfidence
		}
	}
}

func fits(ceiling, count *big.Int, width int) bool {
	return ceiling != nil && count != nil && count.IsInt64() && int64(ceiling.BitLen())+count.Int64() <= int64(width)
}

// looseGuard returns an upper bound that provably lets bits be lost, unless another check may do better.
func looseGuard(f *model.Function, shift *model.Value, count *big.Int) (loose *model.Check, guarded bool) {
	operand := shift.Args[0]
	for _, c := range f.Comparisons(operand) {
		left, right := c.Operands[0], c.Operands[1]
		switch {
		case !c.Covers(shift.Node.Span), c.Relation == model.Unequal:
		case left == nil, count == nil, !c.Relation.Orders():
			return nil, true
		case !model.Same(left, operand):
			// A lower bound says nothing; a test of the upper bits is taken at its word.
			if left.Is(ast.Shr) {
				return nil, true
			}
		case right.Number() == nil:
			return nil, true
		default:
			limit := right.Number()
			if c.Relation == model.Less {
				limit = new(big.Int).Sub(limit, big.NewInt(1))
			}
			if fits(limit, count, shift.Type.Width()) {
				return nil, true
			}
			loose = c
		}
	}
	// Shifting back and comparing is the other way to check.
	isUndone := shift.Consumer() != nil && shift.Consumer().Is(ast.Shr)
	if isUndone || len(f.Comparisons(shift)) > 0 && loose == nil {
		return nil, true
	}
	return loose, false
}

// hasTestedPart reports whether a sum or product is made from a value that the function limits.
func hasTestedPart(f *model.Function, v *model.Value) bool {
	return v.Uncast().Kind == model.Operation && slices.ContainsFunc(v.Uncast().Args, func(part *model.Value) bool {
		return !part.Constant() && len(f.Comparisons(part)) > 0
	})
}

func isBitWork(shift *model.Value) bool {
	next := shift.Consumer()
	return next != nil && (next.Is(ast.BitOr) || next.Is(ast.Xor) || next.Is(ast.BitAnd))
}

// packsFreeArgument recognises a caller's number that goes into the upper part of a key which the function stores.
func packsFreeArgument(f *model.Function, shift *model.Value) bool {
	given, next := shift.Args[0].Uncast(), shift.Consumer()
	if f.Facts == nil || given.Kind != model.Parameter || next == nil || !next.Is(ast.BitOr) {
		return false
	}
	bit := given.Root.Bit()
	isLimited := func(c *model.Check) bool { return c.Left.From&bit != 0 && c.Relation != model.Unequal }
	isStored := func(e *model.Effect) bool { return e.Action == model.Grow && e.With.From&bit != 0 }
	return anyEffect(f, isStored) && !anyCheck(f, isLimited)
}
