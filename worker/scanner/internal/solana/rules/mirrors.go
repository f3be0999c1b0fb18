package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// The shared checks want two siblings to agree. These compare an instruction with its one mirror image,
// as a sale is with a purchase, which is all that a small program has.

func checkMirroredFlags(pass *analysis.Pass, program *model.Program, flags []*flagUse) {
	stops := map[model.TypeID][]stop{}
	for _, flag := range flags {
		for _, s := range flag.stops {
			mustBeOff := s.Test.Type == "bool" && !s.Truth && s.IsDemand()
			if mustBeOff && isTrade(s.ins) {
				stops[flag.TypeID] = append(stops[flag.TypeID], s)
			}
		}
	}
	perAccount(func(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
		known := stops[account.TypeID()]
		// With more witnesses than one, the shared check has had its say.
		isInSight := account.Existing() && !account.Ever(model.ContentsVetted)
		if len(known) != 1 || !isTrade(ins) || !paysOut(ins) || !isInSight {
			return
		}
		witness := known[0]
		if !pass.Budget.Spend(sizeOf(ins) * sizeOf(witness.ins) / 64) {
			return
		}
		if isHoldersRecord(ins, account) || testsAnyState(ins, account) || !undoes(ins, witness.ins) {
			return
		}
		hit := pass.Reportf(entrySite(ins), "`%s` pays out without testing `%s.%s`, which stops `%s`, its counterpart.",
			ins.Name, account.Type, witness.Test.Path(), witness.ins.Name)
		// Users are often left a way out on purpose.
		hit.Relate(witness.Site, "it is tested here").Confidence = report.LowConfidence
	})(pass, program)
}

// checkMirroredLocks finds a user's balance that can leave at once by one instruction, and by another only after a
// time that their record holds.
func checkMirroredLocks(pass *analysis.Pass, program *model.Program) {
	locks := map[model.TypeID]stop{}
	perAccount(func(pass *analysis.Pass, ins *model.Instruction, record *model.Account) {
		if !letsBalanceGo(ins, record) || !pass.Budget.Spend(len(ins.Checks)) {
			return
		}
		for _, check := range ins.Checks {
			until, now := sidesOf(check)
			if until != nil && until.Account == record && now.From(model.FromClock) && check.IsDemand() {
				locks[record.TypeID()] = stop{ins, check}
			}
		}
	})(pass, program)
	perAccount(func(pass *analysis.Pass, ins *model.Instruction, record *model.Account) {
		lock, known := locks[record.TypeID()]
		if !known || !letsBalanceGo(ins, record) || !pass.Budget.Spend(sizeOf(ins)) {
			return
		}
		until, _ := sidesOf(lock.Check)
		// An early way out has a rule of its own, or a penalty that goes by the time.
		isFlag := func(v *model.Value) bool { return v.Kind == model.State && v.Type == "bool" }
		isPenalised := ins.AnyCPI(func(c *model.CPI) bool { return c.PaysOut() && c.Amount.Name == "-" })
		if looksAt(ins, record, until.Name) || tests(ins, isTime) || tests(ins, isFlag) || isPenalised {
			return
		}
		hit := pass.Reportf(entrySite(ins), "`%s` lets the balance in `%s` go without waiting for its `%s`, as "+
			"`%s` does.", ins.Name, nameOf(record), until.Path(), lock.ins.Name)
		hit.Relate(lock.Site, "it is waited for here").Confidence = report.LowConfidence
	})(pass, program)
}

// letsBalanceGo reports whether a user lowers what they have paid into their record, or closes it for a payout.
func letsBalanceGo(ins *model.Instruction, record *model.Account) bool {
	holdings := ins.Schema.Of(record).Holdings
	if len(holdings) == 0 || !isAllInSight(ins) || !isHoldersRecord(ins, record) || isPrivileged(ins) {
		return false
	}
	isLowered := record.AnyWrite(func(w model.Write) bool {
		isIt := func(h model.Holding) bool { return h.Field == w.Field && !h.IsDebt }
		return isLowering(w) && slices.ContainsFunc(holdings, isIt)
	})
	return !record.MayBeNew() && (isLowered || record.Closing != nil && paysOut(ins))
}

func entrySite(ins *model.Instruction) analysis.Site {
	body := ins.Body
	return analysis.Site{File: body.File.File, Span: body.Item.NameSpan, Function: body.Item.Name}
}

// isTrade reports whether users move funds with the instruction, and no absent code has a say.
func isTrade(ins *model.Instruction) bool {
	return len(ins.Unseen) == 0 && movesUsersFunds(ins)
}

func movesUsersFunds(ins *model.Instruction) bool {
	return ins.Exposed && (ins.TakesPayment || paysOut(ins)) && !isPrivileged(ins)
}

func paysOut(ins *model.Instruction) bool {
	return ins.AnyCPI((*model.CPI).PaysOut) || ins.AnyAccount(func(a *model.Account) bool { return len(a.Debits) > 0 })
}

// testsAnyState reports whether the instruction has a rule of its own for when it may run.
func testsAnyState(ins *model.Instruction, account *model.Account) bool {
	isPhase := func(v *model.Value) bool {
		return v.Kind == model.State && v.Account == account && (v.Type == "bool" || v.Name != "" && v.Decl != nil)
	}
	return ins.LacksChecks || tests(ins, isPhase)
}

// undoes reports whether an instruction takes from a figure of a pool what the other adds to it, and no
// record of the caller's says that the funds are theirs.
func undoes(ins, other *model.Instruction) bool {
	if ins.AnyAccount(func(a *model.Account) bool { return a.Existing() && isHoldersRecord(ins, a) }) {
		return false
	}
	return ins.AnyAccount(func(a *model.Account) bool {
		return a.AnyWrite(func(w model.Write) bool { return w.Op == "-" && adds(other, a.TypeID(), w.Field) != nil })
	})
}

// adds finds where an instruction adds to a field of that type of account.
func adds(ins *model.Instruction, typ model.TypeID, field string) *model.Write {
	for _, account := range ins.Accounts {
		isIt := func(w model.Write) bool { return w.Op == "+" && w.Field == field }
		if write := first(account.Writes, isIt); write != nil && account.TypeID() == typ {
			return write
		}
	}
	return nil
}

// checkMirroredTotals finds a total that rises with users' balances and is divided by, and does not fall with them.
func checkMirroredTotals(pass *analysis.Pass, program *model.Program) {
	perAccount(func(pass *analysis.Pass, ins *model.Instruction, record *model.Account) {
		for _, holding := range ins.Schema.Of(record).Holdings {
			debit := first(record.Writes, func(w model.Write) bool { return w.Op == "-" && w.Field == holding.Field })
			if debit == nil || !isHoldersRecord(ins, record) || !paysOut(ins) || len(ins.Unseen) > 0 {
				continue
			}
			if !pass.Budget.Spend(sizeOf(holding.Instruction)) {
				return
			}
			pool, total := totalBeside(holding)
			isDivisor := total != nil && program.Divisors[total.Field]
			if !isDivisor || slices.Contains(ins.Schema.Of(pool).Lowered, total.Field) {
				continue
			}
			hit := pass.Reportf(debit.Site, "`%s` lowers `%s.%s` and not `%s.%s`, which `%s` raises with it and which "+
				"shares are worked out from.",
				ins.Name, record.Type, holding.Field, pool.Type, total.Field, holding.Instruction.Name)
			hit.Relate(total.Site, "it is raised here").Cause = debit.Site
		}
	})(pass, program)
}

// totalBeside finds the field of another account that rises by as much as a holding does.
func totalBeside(holding model.Holding) (pool *model.Account, total *model.Write) {
	credit := adds(holding.Instruction, holding.Account.TypeID(), holding.Field)
	for _, account := range holding.Instruction.Accounts {
		isAlike := func(w model.Write) bool { return w.Op == "+" && w.Value.Same(credit.Value) }
		if total := first(account.Writes, isAlike); total != nil && account.TypeID() != holding.Account.TypeID() {
			return account, total
		}
	}
	return nil, nil
}
