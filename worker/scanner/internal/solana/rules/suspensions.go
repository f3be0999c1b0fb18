package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// A pause of the whole program often leaves the ways out open. A flag with which an authority suspends one user
// is there to close them.

// suspension is a flag in a user's record, and a place where the user is stopped by it.
type suspension struct {
	stop
	flag *model.Value
}

// checkSuspensions finds a payout to a user that goes ahead though an authority has suspended their record.
func checkSuspensions(pass *analysis.Pass, program *model.Program) {
	byType := suspensionsOf(pass, program)
	perAccount(func(_ *analysis.Pass, ins *model.Instruction, record *model.Account) {
		flags := byType[record.TypeID()]
		if len(flags) == 0 || !isHoldersAct(ins, record) || !paysOut(ins) || !isAllInSight(ins) {
			return
		}
		for _, s := range flags {
			if !pass.Budget.Spend(sizeOf(ins)) || looksAt(ins, record, s.flag.Name) || endsARisk(ins) {
				continue
			}
			hit := pass.Reportf(entrySite(ins), "`%s` pays out to the holder of `%s` without testing `%s.%s`, with "+
				"which an authority stops them in `%s`.",
				ins.Name, nameOf(record), record.Type, s.flag.Name, s.ins.Name)
			hit.Relate(s.Site, "it is tested here").Confidence = report.MediumConfidence
			return
		}
	})(pass, program)
}

func isHoldersAct(ins *model.Instruction, record *model.Account) bool {
	isHeld := record.SeededBySigner() || slices.ContainsFunc(ins.Signers, record.Names)
	return record.Existing() && isHeld
}

// suspensionsOf lists, for each type of record, the flags that stop its holder and that only somebody else sets.
func suspensionsOf(pass *analysis.Pass, program *model.Program) map[model.TypeID][]suspension {
	setByOthers, setByAnyone := map[storedField]bool{}, map[storedField]bool{}
	perAccount(func(_ *analysis.Pass, ins *model.Instruction, record *model.Account) {
		if record.Fresh() || len(record.Writes) == 0 {
			return
		}
		isSwitch := ins.Restricted() && ins.Payments == 0 && !isHoldersAct(ins, record)
		for _, write := range record.Writes {
			field := storedField{record.TypeID(), write.Path()}
			setByOthers[field] = setByOthers[field] || isSwitch
			setByAnyone[field] = setByAnyone[field] || !isSwitch
		}
	})(pass, program)
	byType := map[model.TypeID][]suspension{}
	perInstruction(func(_ *analysis.Pass, ins *model.Instruction) {
		for _, check := range ins.Checks {
			flag, mustBeOn := demandedFlag(check)
			// A permission to come in, once it is taken back, may still let its holder leave.
			if flag == nil || mustBeOn && !paysOut(ins) {
				continue
			}
			field := storedField{flag.Account.TypeID(), flag.Path()}
			if setByOthers[field] && !setByAnyone[field] && isHoldersAct(ins, flag.Account) {
				list := byType[field.TypeID]
				model.Append(&list, suspension{stop{ins, check}, flag})
				byType[field.TypeID] = list
			}
		}
	})(pass, program)
	return byType
}

// demandedFlag returns the stored flag that a check demands to be on or off, or nil.
// Zero-copy state keeps a flag in a byte.
func demandedFlag(check model.Check) (flag *model.Value, mustBeOn bool) {
	test := check.Test
	switch {
	case !check.IsDemand():
		return nil, false
	case test.Kind == model.State && test.Type == "bool":
		return test, check.Truth
	case test.Kind != model.Condition || test.Name != "==" && test.Name != "!=":
		return nil, false
	}
	if field := test.Parts[0]; field.Kind == model.State && field.Type == "u8" && test.Parts[1].IsZero() {
		return field, check.Truth == (test.Name == "!=")
	}
	return nil, false
}
