package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// checkMirroredRates finds a trade that is priced by a total which its counterpart moves, and that leaves it alone.
func checkMirroredRates(pass *analysis.Pass, program *model.Program) {
	trades := map[model.TypeID][]model.Precedent{}
	perAccount(func(_ *analysis.Pass, ins *model.Instruction, pool *model.Account) {
		if list := trades[pool.TypeID()]; pool.Existing() && pool.AnyWrite(isSum) && isTrade(ins) {
			model.Append(&list, model.Precedent{Instruction: ins, Account: pool})
			trades[pool.TypeID()] = list
		}
	})(pass, program)
	perAccount(func(pass *analysis.Pass, ins *model.Instruction, pool *model.Account) {
		others := trades[pool.TypeID()]
		if len(others) == 0 || !isTrade(ins) || !pool.Existing() || !hasWritesInSight(ins, pool) {
			return
		}
		if ins.AnyAccount(func(a *model.Account) bool { return a != pool && a.TypeID() == pool.TypeID() }) {
			// One may only give the price of what the other trades.
			return
		}
		for _, other := range others {
			if isCounterpart(ins, pool, other) && checkRate(pass, ins, pool, other) {
				return
			}
		}
	})(pass, program)
}

// isCounterpart reports whether an instruction undoes what the other does to a pool, and does nothing else to it.
func isCounterpart(ins *model.Instruction, pool *model.Account, other model.Precedent) bool {
	isOwnBusiness := func(w model.Write) bool { return isSum(w) && !writesField(other.Account, w.Field) }
	isUndone := func(w model.Write) bool {
		return isSum(w) && other.Account.AnyWrite(func(o model.Write) bool {
			return isSum(o) && o.Field == w.Field && o.Op != w.Op
		})
	}
	trades := func(a, b *model.Instruction) bool {
		return a.AnyCPI((*model.CPI).Mints) && b.AnyCPI((*model.CPI).Burns)
	}
	if other.Instruction == ins || pool.AnyWrite(isOwnBusiness) {
		return false
	}
	return pool.AnyWrite(isUndone) || trades(ins, other.Instruction) || trades(other.Instruction, ins)
}

// checkRate reports whether it has found such a total.
func checkRate(pass *analysis.Pass, ins *model.Instruction, pool *model.Account, other model.Precedent) bool {
	for _, total := range other.Account.Writes {
		// What accrues by itself, such as interest, is no part of the trade.
		isTraded := isSum(total) && total.Value.Inputs != 0 && !total.Branch.IsAvoidable()
		if !isTraded || writesField(pool, total.Field) || !pass.Budget.Spend(sizeOf(ins)) {
			continue
		}
		if at := convertsAt(ins, fieldOf(pool, total.Field)); at != nil {
			hit := pass.Reportf(at.Site, "`%s` prices the caller's amount by `%s.%s` and leaves that as it was, "+
				"unlike `%s`, its counterpart.", ins.Name, pool.Type, total.Field, other.Instruction.Name)
			hit.Relate(total.Site, "it is moved here").Confidence = withoutPrecedent(ins, report.MediumConfidence)
			return true
		}
	}
	return false
}

// convertsAt finds where a sum is paid or booked that is worked out from an amount of the caller's and a figure.
func convertsAt(ins *model.Instruction, isFigure func(*model.Value) bool) *model.Point {
	isConverted := func(v *model.Value) bool { return v.Inputs != 0 && v.From(model.Divided) && v.Any(isFigure) }
	for _, cpi := range ins.CPIs {
		if cpi.Amount != nil && isConverted(cpi.Amount) {
			return &cpi.Point
		}
	}
	for _, account := range ins.Accounts {
		if write := first(account.Writes, func(w model.Write) bool { return isConverted(w.Value) }); write != nil {
			return &write.Point
		}
	}
	return nil
}
