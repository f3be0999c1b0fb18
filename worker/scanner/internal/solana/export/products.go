package export

import (
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// products lists the instruction's multiplications of a quotient.
func (e *exporter) products() {
	for _, op := range e.ins.Operations {
		quotient, factor := op.Left, op.Right
		if !quotient.IsQuotient() {
			quotient, factor = factor, quotient
		}
		isFractional := (quotient.Origin|factor.Origin)&model.Fractional != 0
		if op.Op != "*" || !quotient.IsQuotient() || isFractional || e.multiplied[op.Site] {
			continue
		}
		// A quotient of a hash or of the time, or one nested too deep, has no term of its own.
		if term := e.term(quotient); term.Is(facts.DivDown) {
			e.multiplied[op.Site] = true
			product := facts.Product{Quotient: term, Factor: e.term(factor), Site: op.Site}
			product.Slight = !e.scalesAmount(quotient, factor)
			e.program.Products = append(e.program.Products, product)
		}
	}
}

// scalesAmount reports whether a sum of the caller's goes through a quotient of two whole numbers as they are stored
// or given. Long formulas are mostly in fixed point, which the types in sight do not always show.
func (e *exporter) scalesAmount(quotient, factor *model.Value) bool {
	isPlain := func(v *model.Value) bool {
		bits, _ := model.Width(v.Type)
		return v.Kind == model.Const || bits > 0 && (v.Kind == model.State || v.Kind == model.Argument || v.IsBalance())
	}
	isCallers := (quotient.Inputs | factor.Inputs) != 0
	return e.ins.Handler && isCallers && isPlain(quotient.Parts[0]) && isPlain(quotient.Parts[1])
}
