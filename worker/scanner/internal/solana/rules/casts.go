package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/roles"
)

// This file is the part of unchecked-arithmetic that is about `as`.

// isCharged reports whether a cast is what the caller has to pay. Copies of a value share its parts.
func isCharged(ins *model.Instruction, op model.Operation) bool {
	return ins.Payments > 0 && ins.AnyCPI(func(c *model.CPI) bool {
		isResult := func(v *model.Value) bool { return len(v.Parts) == 2 && slices.Equal(v.Parts, op.Left.Parts) }
		return c.PaidByCaller() && c.Amount != nil && c.Amount.Any(isResult)
	})
}

// mayTurnNegative reports whether an argument is made signed, and only then held below a limit, which any
// negative number meets.
func mayTurnNegative(pass *analysis.Pass, ins *model.Instruction, cast model.Operation) bool {
	_, wasSigned := model.Width(cast.Left.Type)
	_, signed := model.Width(cast.Type)
	if cast.Left.Kind != model.Argument || wasSigned || !signed || ins.LacksChecks {
		return false
	}
	mayRefuseIt := func(c model.Check) bool {
		if c.Test.Inputs&cast.Left.Inputs == 0 || c.Branch.Doomed() {
			return false
		}
		lesser, greater := sidesOf(c)
		if lesser == nil {
			return true
		}
		isSignedLimit := lesser.Kind == model.Argument && lesser.Type == cast.Type
		isUnsignedFloor := lesser.Inputs == 0 && greater.Type == cast.Left.Type
		return !isSignedLimit && !isUnsignedFloor
	}
	isSubtracted := func(op model.Operation) bool {
		return op.Checked && op.Right.Inputs&cast.Left.Inputs != 0 && op.Right.Type != cast.Type
	}
	return pass.Budget.Spend(len(ins.Checks)+len(ins.Operations)) &&
		!slices.ContainsFunc(ins.Checks, mayRefuseIt) && !slices.ContainsFunc(ins.Operations, isSubtracted)
}

// scalesUp reports whether a value is a product of two full-size numbers, divided by no more than a constant.
func scalesUp(v *model.Value) bool {
	if v.Kind != model.Computed || len(v.Parts) != 2 || !v.From(model.Divided) || v.Parts[1].Kind != model.Const {
		return false
	}
	product := v.Parts[0]
	isPrice := func(factor *model.Value) bool {
		field := factor.Account
		return factor.Kind == model.State && field.Field(factor.Name) != nil &&
			field.Field(factor.Name).Type.Name == "u64" && !slices.Contains(shareBases, numberOf(v.Parts[1]))
	}
	return product.Name == "*" && slices.ContainsFunc(product.Parts, isPrice)
}

// shareBases are the divisors of a percentage or of basis points, which make a sum smaller.
var shareBases = []string{"100", "1000", "10000"}

func numberOf(constant *model.Value) string {
	if len(constant.Parts) == 1 {
		return constant.Parts[0].Name
	}
	return constant.Name
}

func checkCast(pass *analysis.Pass, ins *model.Instruction, op model.Operation, input *model.Input) *analysis.Hit {
	isCutPrice := op.Type == "u64" && op.Left.Type == "u128" && scalesUp(op.Left) && isCharged(ins, op)
	if !truncates(op) && !isCutPrice {
		return nil
	}
	hit := pass.Reportf(op.Site, "`%s` converts `%s`, which the caller chooses, from `%s` to `%s` with `as`, which "+
		"silently changes a value that does not fit.", quote(op.Point), input.Name, op.Left.Type, op.Type)
	// Nobody has so many tokens to pay in that their sign would flip.
	if op.Type != "i64" || !isDeposited(ins, op.Left) {
		hit.Severity = report.Medium
	}
	return hit
}

// truncates reports whether a cast can lose part of an amount. A quotient is taken to have been scaled back to fit.
func truncates(op model.Operation) bool {
	from, wasSigned := model.Width(op.Left.Type)
	to, signed := model.Width(op.Type)
	mayFit := op.Left.Kind == model.Computed && op.Left.Name != "+" && op.Left.Name != "*"
	if from == 0 || to == 0 || op.Left.From(model.Divided|model.FromClock) || mayFit {
		return false
	}
	if op.Left.Widened && op.Left.Kind == model.Argument {
		return false
	}
	return to < from || wasSigned != signed && (to == from || wasSigned) && roles.Balance(op.Left.Name)
}
