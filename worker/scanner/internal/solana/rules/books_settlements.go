package rules

import (
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// settlement is a sum that grows with time in proportion to a balance, and is brought up to date before that changes.
type settlement struct {
	model.Precedent
	field string
}

// checkSettlements finds a balance that changes without what has accrued on it being settled, as it is elsewhere.
func checkSettlements(pass *analysis.Pass, program *model.Program) {
	settlements := map[storedField]settlement{}
	perAccount(func(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
		for _, change := range account.Writes {
			if !isTradedSum(change) || !pass.Budget.Spend(4*len(account.Writes)) {
				continue
			}
			if accrual := first(account.Writes, accruesBefore(account, change)); accrual != nil {
				here := model.Precedent{Point: accrual.Point, Instruction: ins, Account: account}
				settlements[storedField{account.TypeID(), change.Field}] = settlement{here, accrual.Field}
			}
		}
	})(pass, program)
	perAccount(func(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
		if !isAllInSight(ins) || !account.Existing() || !hasWritesInSight(ins, account) {
			return
		}
		if !pass.Budget.Spend(len(account.Writes) * (len(ins.Checks) + len(ins.CPIs)) / 8) {
			return
		}
		for _, change := range account.Writes {
			usual, known := settlements[storedField{account.TypeID(), change.Field}]
			if known && isTradedSum(change) && !maySettleOn(ins, account, change.Field, usual.field) {
				hit := pass.Reportf(change.Site, "`%s` changes `%s.%s` without first bringing `%s` up to date, so the "+
					"new balance counts for all the time that has passed.",
					ins.Name, account.Type, change.Field, usual.field)
				cite(hit, &usual.Precedent, "does so here")
				return
			}
		}
	})(pass, program)
}

// maySettleOn reports whether what has accrued on a balance is booked, or paid out at once. A test of the time may
// demand that another instruction has just done so.
func maySettleOn(ins *model.Instruction, account *model.Account, balance, accrued string) bool {
	paysIt := func(c *model.CPI) bool {
		return c.PaysOut() && c.Amount.Inputs == 0 && c.Amount.Any(fieldOf(account, balance))
	}
	return writesField(account, accrued) || ins.AnyCPI(paysIt) || tests(ins, isTime)
}

func isTradedSum(w model.Write) bool { return isSum(w) && w.Holder == nil && w.Value.Inputs != 0 }

// accruesBefore returns a test for a write that adds something worked out from a balance, before that is changed.
func accruesBefore(account *model.Account, change model.Write) func(model.Write) bool {
	isElapsed := func(v *model.Value) bool {
		// The time, or a pool's index, less what the account has noted of it.
		return isDifference(v) && v.Parts[1].Kind == model.State && v.Parts[1].Account == account &&
			v.Parts[1].Name != change.Field && writesField(account, v.Parts[1].Name)
	}
	return func(w model.Write) bool {
		isEarlier := w.Op == "+" && w.Step < change.Step && w.Field != change.Field && w.Value.Inputs == 0
		return isEarlier && w.Value.Any(fieldOf(account, change.Field)) && w.Value.Any(isElapsed)
	}
}
