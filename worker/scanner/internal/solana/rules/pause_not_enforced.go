package rules

import (
	"slices"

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

var limitNames = words.Of("max maximum min minimum cap limit capacity ceiling threshold start end deadline")

func checkSwitches(pass *analysis.Pass, program *model.Program) {
	perAccount(func(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
		known := ins.Schema.Of(account)
		isInUse := ins.Exposed && (known.TakenByUsers || isHoldersRecord(ins, account)) && !known.HandedOn
		if !isInUse || ins.Schema.LacksHandlers || !pass.Budget.Spend(len(account.Writes)*len(ins.Checks)/8) {
			return
		}
		if write := switchSetBy(ins, account); write != nil && !program.FieldsRead[write.Field] {
			hit := pass.Reportf(write.Site, "`%s` exists to switch `%s.%s`, and no code reads that field, so the "+
				"switch stops nothing.", ins.Name, account.Type, write.Field)
			hit.Cause = account.Field(write.Field)
			if switchNames.In(write.Field) {
				hit.Confidence = report.HighConfidence
			}
		}
		for _, write := range account.Writes {
			isUnread := !program.FieldsRead[write.Field] && account.Field(write.Field) != nil
			switch {
			case !isUnread || write.Op != "=":
			case isDeadline(ins, write.Value):
				hit := pass.Reportf(write.Site, "`%s` stores a time to come in `%s.%s`, and no code reads that field, "+
					"so nothing starts or ends then.", ins.Name, account.Type, write.Field)
				hit.Confidence, hit.Cause = withoutPrecedent(ins, report.MediumConfidence), account.Field(write.Field)
			case isTerm(ins, account, write):
				hit := pass.Reportf(write.Site, "`%s` stores the setting `%s.%s`, and no code reads that field, so it "+
					"limits nothing.", ins.Name, account.Type, write.Field)
				hit.Cause = account.Field(write.Field)
				if limitNames.In(write.Field) {
					hit.Confidence = report.MediumConfidence
				}
			}
		}
	})(pass, program)
}

// isTerm reports whether a write stores an authority's choice of amount or time, in an account that users trade with.
func isTerm(ins *model.Instruction, account *model.Account, w model.Write) bool {
	bits, _ := model.Width(w.Value.Type)
	if bits < 64 || w.Value.Kind != model.Argument || w.Holder != nil || isHoldersRecord(ins, account) {
		return false
	}
	// A number among the seeds only tells one account from the next.
	isID := ins.AnyAccount(func(a *model.Account) bool {
		return slices.ContainsFunc(a.Seeds, func(seed *model.Value) bool { return seed.Inputs&w.Value.Inputs != 0 })
	})
	return !isID && ins.Payments == 0 && signingKey(ins, account) != nil && ins.Schema.Of(account).TakenInTrades
}

// isDeadline reports whether a value is the time plus a period, or an argument that has to lie in the future.
func isDeadline(ins *model.Instruction, v *model.Value) bool {
	if v.Name == "+" && len(v.Parts) == 2 {
		isNow := v.Parts[0].Name == "unix_timestamp" || v.Parts[0].Name == "slot"
		return isNow && v.Parts[0].From(model.FromClock) && !v.Parts[1].From(model.FromClock)
	}
	return v.Kind == model.Argument && slices.ContainsFunc(ins.Checks, func(c model.Check) bool {
		now, later := sidesOf(c)
		return now != nil && now.From(model.FromClock) && later.Input == v.Input && c.IsDemand()
	})
}

// switchSetBy returns the write to a flag, if that is all that an authority's instruction does.
func switchSetBy(ins *model.Instruction, account *model.Account) *model.Write {
	if len(account.Writes) != 1 || len(ins.CPIs) > 0 || !account.Existing() {
		return nil
	}
	write := &account.Writes[0]
	field := account.Field(write.Field)
	doesMore := ins.AnyAccount(func(a *model.Account) bool { return a != account && a.Changed() })
	if field == nil || field.Type.Name != "bool" || doesMore || !isPrivileged(ins) {
		return nil
	}
	return write
}
