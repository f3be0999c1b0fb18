package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var closedWithBalance = &rule{
	ID: "closed-with-balance", Type: "missing-state-check", CWE: 841,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: perAccount(checkBalanceLeft),
}

func checkBalanceLeft(pass *analysis.Pass, ins *model.Instruction, record *model.Account) {
	if record.Closing == nil || !isAllInSight(ins) || !isHoldersRecord(ins, record) {
		return
	}
	known := ins.Schema.Of(record)
	for _, holding := range known.Holdings {
		// A figure that never falls is a statistic, and payouts that are only counted afresh are a quota.
		falls := known.Lowered
		if holding.IsDebt {
			falls = known.Subtracted
		}
		if !slices.Contains(falls, holding.Field) || !pass.Budget.Spend(sizeOf(ins)) {
			continue
		}
		if looksAt(ins, record, holding.Field) || !holding.IsDebt && maySettle(ins, record) {
			continue
		}
		loss := "whatever it still holds is lost"
		if holding.IsDebt {
			loss = "a borrower can wipe out their debt"
		}
		hit := pass.Reportf(record.Closing.Site, "`%s` closes `%s` without looking at its `%s`, so %s.",
			ins.Name, nameOf(record), holding.Field, loss)
		cite(hit, &holding.Precedent, "books funds there")
		if holding.IsDebt {
			hit.Severity = report.High
		}
		return
	}
}

// looksAt reports whether a field is tested, changed or paid.
func looksAt(ins *model.Instruction, record *model.Account, field string) bool {
	isField := fieldOf(record, field)
	isBooked := ins.AnyAccount(func(a *model.Account) bool {
		return a.AnyWrite(func(w model.Write) bool { return a == record && w.Field == field || w.Value.Any(isField) })
	})
	return isBooked || tests(ins, isField) ||
		ins.AnyCPI(func(c *model.CPI) bool { return c.Amount != nil && c.Amount.Any(isField) })
}

// maySettle reports whether the instruction hands funds back, or waits for a state in which none may be left.
func maySettle(ins *model.Instruction, record *model.Account) bool {
	isState := func(v *model.Value) bool { return v.Kind == model.State && v.Name != "" && !isKeyType(v.Type) }
	waits := slices.ContainsFunc(ins.Checks, func(c model.Check) bool {
		return c.Binds() && !c.Test.Any(isAnyKey) && c.Test.Any(isState)
	})
	debits := ins.AnyAccount(func(a *model.Account) bool { return len(a.Debits) > 0 })
	// Lamports that were paid into the record itself come back with its rent.
	holdsThem := slices.ContainsFunc(ins.Schema.Of(record).Holdings, func(h model.Holding) bool {
		return h.Account.Ever(model.Credited)
	})
	return waits || debits || holdsThem || len(ins.CPIs) > 0
}
