package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var fieldNeverSet = &rule{
	ID: "field-never-set", Type: "missing-state-update", CWE: 457,
	Severity: report.Medium, Confidence: report.MediumConfidence,
	Check: func(pass *analysis.Pass, program *model.Program) {
		perInstruction(func(pass *analysis.Pass, ins *model.Instruction) {
			checkUnsetTests(pass, program, ins)
			for _, account := range ins.Accounts {
				checkFallingCounter(pass, program, ins, account)
			}
		})(pass, program)
	},
}

// isKeptInSight reports whether the program creates such accounts, and every change to one is on record.
func isKeptInSight(ins *model.Instruction, account *model.Account) bool {
	known := ins.Schema.Of(account)
	isOwn := account.Decl != nil && !account.Foreign && len(known.Created) > 0
	return isOwn && ins.Exposed && known.IsWhollyKnown() && !ins.Schema.LacksHandlers
}

// checkUnsetTests finds a flag or a number that the instruction insists on, and that stays 0 for good.
func checkUnsetTests(pass *analysis.Pass, program *model.Program, ins *model.Instruction) {
	for _, check := range ins.Checks {
		if !check.Test.From(model.FromState) || !check.IsDemand() {
			continue
		}
		for _, v := range operandsOf(check.Test) {
			if isScalar(v) && !program.FieldsSet[v.Name] && isKeptInSight(ins, v.Account) {
				pass.Reportf(check.Site, "`%s` tests `%s.%s`, which no code sets, so the test always goes "+
					"the same way.", ins.Name, v.Account.Type, v.Name).Cause = v.Account.Field(v.Name)
			}
		}
	}
}

// isScalar reports whether a value is one of an account's own numbers or flags. An array can be filled in many ways.
func isScalar(v *model.Value) bool {
	if v.Kind != model.State || v.Holder != nil || v.Account.Field(v.Name) == nil {
		return false
	}
	typ := v.Account.Field(v.Name).Type.Name
	bits, _ := model.Width(typ)
	return bits > 0 || typ == "bool"
}

// operandsOf returns a flag itself, or the sides of a comparison and the first term of a sum there.
func operandsOf(test *model.Value) []*model.Value {
	if test.Kind != model.Condition {
		return []*model.Value{test}
	}
	operands := slices.Clone(test.Parts)
	for i, side := range operands {
		if side.Name == "+" && len(side.Parts) == 2 {
			operands[i] = side.Parts[0]
		}
	}
	return operands
}

// checkFallingCounter finds a balance that is subtracted from, and never rises from 0.
func checkFallingCounter(pass *analysis.Pass, program *model.Program, ins *model.Instruction, account *model.Account) {
	for _, write := range account.Writes {
		onlyFalls := isDebit(write) && write.Holder == nil && !program.FieldsSet[write.Field]
		if onlyFalls && account.Field(write.Field) != nil && isKeptInSight(ins, account) {
			pass.Reportf(write.Site, "`%s` subtracts from `%s.%s`, which no instruction raises, so there is never "+
				"anything to take.", ins.Name, account.Type, write.Field).Cause = account.Field(write.Field)
		}
	}
}
