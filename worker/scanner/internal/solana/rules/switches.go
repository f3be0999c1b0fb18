package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// The shared check of a pause compares instructions that do the same business. This one asks whether a single
// instruction, of whatever kind, is all that a pause leaves running.

// pause is a flag that only an authority sets, and the users' instructions that it stops.
type pause struct {
	field storedField
	stops []stop
	// isSwitched says that an authority sets it, and isPublic that the course of business does.
	isSwitched, isPublic bool
}

func checkSoleException(pass *analysis.Pass, program *model.Program) {
	trades := map[model.TypeID][]*model.Instruction{}
	perAccount(func(_ *analysis.Pass, ins *model.Instruction, account *model.Account) {
		list := trades[account.TypeID()]
		if account.Existing() && isTrade(ins) && !slices.Contains(list, ins) {
			model.Append(&list, ins)
			trades[account.TypeID()] = list
		}
	})(pass, program)
	for _, p := range pausesOf(pass, program) {
		if ins := p.soleException(pass, trades[p.field.TypeID]); ins != nil {
			witness := p.stops[0]
			hit := pass.Reportf(entrySite(ins), "`%s` moves users' funds without testing `%s.%s`, which "+
				"stops `%s` and others.", ins.Name, p.field.Name, p.field.path, witness.ins.Name)
			hit.Relate(witness.Site, "it is tested here").Confidence = report.LowConfidence
		}
	}
}

func pausesOf(pass *analysis.Pass, program *model.Program) (pauses []*pause) {
	byField := map[storedField]*pause{}
	perInstruction(func(_ *analysis.Pass, ins *model.Instruction) {
		for _, check := range ins.Checks {
			if !isStop(check) || isPrivileged(ins) {
				continue
			}
			field := storedField{check.Test.Account.TypeID(), check.Test.Path()}
			if byField[field] == nil {
				byField[field] = &pause{field: field}
				pauses = append(pauses, byField[field])
			}
			model.Append(&byField[field].stops, stop{ins, check})
		}
	})(pass, program)
	perAccount(func(_ *analysis.Pass, ins *model.Instruction, account *model.Account) {
		for _, write := range account.Writes {
			if p := byField[storedField{account.TypeID(), write.Path()}]; p != nil && account.Existing() {
				isSwitch := ins.Restricted() && ins.Payments == 0
				p.isSwitched, p.isPublic = p.isSwitched || isSwitch, p.isPublic || !isSwitch
			}
		}
	})(pass, program)
	return slices.DeleteFunc(pauses, func(p *pause) bool { return p.isPublic || !p.isSwitched })
}

// isStop reports whether a check demands that a stored flag be off.
func isStop(check model.Check) bool {
	return check.Test.Kind == model.State && check.Test.Type == "bool" && !check.Truth && check.IsDemand()
}

// soleException returns the one instruction that the pause does not stop, unless that looks meant.
func (p *pause) soleException(pass *analysis.Pass, trades []*model.Instruction) *model.Instruction {
	// A flag that stops one instruction may be there for that one alone.
	if len(p.stops) < 2 || len(trades) == model.MaxRecords {
		return nil
	}
	isFlag := func(v *model.Value) bool {
		return v.Kind == model.State && v.Type == "bool" && v.Account.TypeID() == p.field.TypeID
	}
	// A pause that leaves every way out open does so on purpose.
	stopsExits := slices.ContainsFunc(p.stops, func(s stop) bool { return isExit(s.ins) })
	var running []*model.Instruction
	for _, ins := range trades {
		if !pass.Budget.Spend(sizeOf(ins)) {
			return nil
		}
		isStopped := tests(ins, isFlag) || ins.HasTooManyChecks()
		if !isStopped && !endsARisk(ins) && !isEmergencyExit(ins) && (stopsExits || !isExit(ins)) {
			running = append(running, ins)
		}
	}
	if len(running) > 1 {
		// The pause may be meant for one of the program's vaults alone.
		running = slices.DeleteFunc(running, func(ins *model.Instruction) bool { return !p.stopsVaultOf(pass, ins) })
	}
	if len(running) != 1 {
		return nil
	}
	return running[0]
}

// stopsVaultOf reports whether the pause stops two instructions that pay into or out of the same vault as this one.
func (p *pause) stopsVaultOf(pass *analysis.Pass, ins *model.Instruction) bool {
	vault, stopped := vaultOf(ins), 0
	for _, s := range p.stops {
		if vault != "" && pass.Budget.Spend(len(s.ins.CPIs)) && vaultOf(s.ins) == vault {
			stopped++
		}
	}
	return stopped > 1
}

// vaultOf names the program's end of the instruction's first transfer, or returns "".
func vaultOf(ins *model.Instruction) string {
	transfer := first(ins.CPIs, func(c *model.CPI) bool { return c.Moves() && c.From != nil && c.To != nil })
	switch {
	case transfer == nil:
		return ""
	case (*transfer).PaidByCaller():
		return (*transfer).To.Name
	}
	return (*transfer).From.Name
}

func isExit(ins *model.Instruction) bool { return paysOut(ins) && !takesFunds(ins) }

// isEmergencyExit reports whether a user takes back all that they have paid in, and nothing else.
func isEmergencyExit(ins *model.Instruction) bool {
	return len(ins.Inputs) == 0 && ins.Payments == 1 && ins.AnyAccount(func(record *model.Account) bool {
		isReturned := func(h model.Holding) bool {
			return ins.AnyCPI(func(c *model.CPI) bool { return c.PaysOut() && fieldOf(record, h.Field)(c.Amount) })
		}
		return isHoldersRecord(ins, record) && slices.ContainsFunc(ins.Schema.Of(record).Holdings, isReturned)
	})
}

func takesFunds(ins *model.Instruction) bool {
	return ins.AnyCPI(func(c *model.CPI) bool { return c.Moves() && c.PaidByCaller() })
}

// endsARisk reports whether the instruction repays a debt or liquidates one, which a pause often lets go on.
func endsARisk(ins *model.Instruction) bool {
	return ins.AnyAccount(func(a *model.Account) bool {
		isRepaid := takesFunds(ins) && !ins.PaysAnyone && a.AnyWrite(isDebit)
		isSettled := takesFunds(ins) && a.Closing != nil
		return a.Existing() && (isRepaid || isSettled || mustBeInDefault(ins, a))
	})
}
