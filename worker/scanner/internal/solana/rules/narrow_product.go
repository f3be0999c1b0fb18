package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var narrowProduct = &rule{
	ID: "narrow-product", Type: "arithmetic", CWE: 190,
	Severity: report.Medium, Confidence: report.MediumConfidence,
	Check: perInstruction(func(pass *analysis.Pass, ins *model.Instruction) {
		for _, op := range ins.Operations {
			if op.Op == model.NarrowShare && ins.Handler {
				checkShare(pass, ins, op)
			}
		}
	}),
}

func checkShare(pass *analysis.Pass, ins *model.Instruction, op model.Operation) {
	a, b := op.Left.Parts[0], op.Left.Parts[1]
	if !isAmount(ins, a) || !isAmount(ins, b) || !isAmount(ins, op.Right) {
		return
	}
	hit := pass.Reportf(op.Site, "`%s` multiplies two amounts in 64 bits before it divides, which overflows once "+
		"each is above about four billion units: four tokens of nine decimals.", quote(op.Point))
	hit.Cause = inFunction{op.File, op.Function}
}

// isAmount reports whether a value is a quantity of tokens or lamports, rather than a rate, a count or a time.
func isAmount(ins *model.Instruction, v *model.Value) bool {
	const deepest = 8
	for range deepest {
		switch {
		case v.Widened || v.Type != "" && v.Type != "u64" || v.From(model.Fractional):
			return false
		case isPaidIn(ins, v) || v.IsBalance():
			return true
		case v.Kind == model.State:
			return v.Name == "supply" || isHolding(ins, v)
		case v.Kind != model.Computed || v.IsField || len(v.Parts) == 0 || !keepsUnit[v.Name]:
			return false
		case v.Name == "min" && isAmountField(ins, v.Parts[len(v.Parts)-1]):
			return true
		}
		v = v.Parts[0]
	}
	return false
}

// keepsUnit holds the operations whose result is the same kind of quantity as their first operand.
var keepsUnit = words.Of("+ - min max either")

func isAmountField(ins *model.Instruction, v *model.Value) bool {
	return v.Kind == model.State && isAmount(ins, v)
}

// isHolding reports whether a field moves with funds, or at least is a running sum that is called an amount.
func isHolding(ins *model.Instruction, field *model.Value) bool {
	known := ins.Schema.Of(field.Account)
	return slices.Contains(known.Amounts, field.Name) ||
		slices.Contains(known.Counters, field.Name) && field.From(model.FromBalance)
}
