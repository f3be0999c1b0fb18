package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var pauseNotEnforced = &rule{
	ID: "pause-not-enforced", Type: "missing-state-check", CWE: 841,
	Severity: report.Medium, Confidence: report.LowConfidence,
	Check: checkSwitches,
}

var switchNames = words.Of("pause paused frozen freeze halt halted stopped disabled enabled active locked emergency " +
	"blocked blacklisted suspended")

func checkSwitches(pass *analysis.Pass, program *model.Program) {
	perAccount(func(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
		write := switchSetBy(ins, account)
		if write == nil || program.FlagsRead[write.Field] || !ins.Schema.Of(account).TakenByUsers {
			return
		}
		hit := pass.Reportf(write.Site, "`%s` exists to switch `%s.%s`, and no code reads that field, so the switch "+
			"stops nothing.", ins.Name, account.Type, write.Field)
		hit.Cause = account.Field(write.Field)
		if switchNames.In(write.Field) {
			hit.Confidence = report.HighConfidence
		}
	})(pass, program)
}

// switchSetBy returns the write to a flag, if that is all that an authority's instruction does.
func switchSetBy(ins *model.Instruction, account *model.Account) *model.Write {
	if !ins.Exposed || len(account.Writes) != 1 || len(ins.CPIs) > 0 || !account.Existing() {
		return nil
	}
	write := &account.Writes[0]
	field := account.Field(write.Field)
	doesMore := ins.AnyAccount(func(a *model.Account) bool { return a != account && a.Changed() })
	if field == nil || field.Type.Name != "bool" || doesMore || !ins.Restricted() || isUsers(ins) {
		return nil
	}
	return write
}
