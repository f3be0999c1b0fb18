package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var unusedParameter = &rule{
	ID: "unused-parameter", Type: "logic", CWE: 1164,
	Severity: report.Medium, Confidence: report.MediumConfidence,
	Check: func(pass *analysis.Pass, program *model.Program) {
		checks.LeftoverInput(pass, program.Facts)
		perInstruction(checkDroppedSettings)(pass, program)
	},
}

// checkDroppedSettings finds a parameter that is never stored, though the account that takes the others
// has a field for it.
func checkDroppedSettings(pass *analysis.Pass, ins *model.Instruction) {
	for _, input := range ins.Inputs {
		if !ins.Exposed || !ins.Drops(input) {
			continue
		}
		target := first(ins.Accounts, func(a *model.Account) bool { return leavesOut(a, input.Name) })
		// A lone parameter that is tested may be a limit. In a struct of settings, the test only validates it.
		if target == nil || input.Parent == nil && ins.Heeded(input) && !isOnlyValidated(pass, ins, input) {
			continue
		}
		write := first((*target).Writes, func(w model.Write) bool { return w.Value.Chosen() })
		hit := pass.Reportf(write.Site, "`%s` stores its other parameters in `%s` but not `%s`, so `%[2]s.%[3]s` "+
			"keeps the value that it had.", ins.Name, nameOf(*target), input.Name)
		hit.Relate(input.Site, "it comes in here").Cause = input.Term
	}
}

// isOnlyValidated reports whether an input is compared with constants alone, and only to refuse bad values.
func isOnlyValidated(pass *analysis.Pass, ins *model.Instruction, input *model.Input) bool {
	if ins.LacksChecks || !pass.Budget.Spend(len(ins.Checks)) {
		return false
	}
	isValidated := false
	for _, check := range ins.Checks {
		if check.Test.Inputs&input.Bit == 0 || check.Branch.Doomed() {
			continue
		}
		if check.Test.Inputs != input.Bit || check.Test.Origin != 0 || !check.IsDemand() {
			return false
		}
		isValidated = true
	}
	return isValidated
}

func leavesOut(account *model.Account, field string) bool {
	takesChoices := account.AnyWrite(func(w model.Write) bool { return w.Value.Chosen() })
	isWritten := account.AnyWrite(func(w model.Write) bool { return w.Field == field || w.Field == "" })
	// A parameter that is compared with the field says what the caller expects to find there.
	isExpected := account.Linked(func(l model.Link) bool { return l.Own.Name == field })
	isComplete := len(account.Writes) < model.MaxRecords
	return takesChoices && account.Field(field) != nil && !isWritten && !isExpected && isComplete
}
