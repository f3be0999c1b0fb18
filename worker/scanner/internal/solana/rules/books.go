package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// These find an instruction that moves funds and leaves out a part of the bookkeeping that goes with them.

func isSum(w model.Write) bool { return w.Op == "+" || w.Op == "-" }

// stateOf returns a test for a value that the account stores.
func stateOf(account *model.Account) func(*model.Value) bool {
	return func(v *model.Value) bool { return v.Kind == model.State && v.Account == account }
}

// fieldOf returns a test for a value that is that field of the account.
func fieldOf(account *model.Account, field string) func(*model.Value) bool {
	return func(v *model.Value) bool { return v.Kind == model.State && v.Account == account && v.Name == field }
}

func writesField(account *model.Account, field string) bool {
	return account.AnyWrite(func(w model.Write) bool { return w.Field == field })
}

// hasWritesInSight reports whether every change that the instruction makes to the account is on record.
func hasWritesInSight(ins *model.Instruction, account *model.Account) bool {
	isHidden := ins.WritesUnseen || account.Ever(model.ContentsVetted|model.Copied)
	return !isHidden && account.Decl != nil && len(account.Writes) < model.MaxRecords
}

// followsInputs reports whether a change to the account goes by any of the inputs.
func followsInputs(account *model.Account, inputs model.InputSet) bool {
	return account.AnyWrite(func(w model.Write) bool { return w.Value.Inputs&inputs != 0 })
}

// checkUnbookedPayment finds a sum that a user pays in with their record at hand, and gets nothing for.
func checkUnbookedPayment(pass *analysis.Pass, ins *model.Instruction) {
	if ins.Payments != 1 || len(ins.CPIs) != 1 || !ins.TakesPayment || !isTrade(ins) || paysOut(ins) {
		return
	}
	payment := ins.CPIs[0]
	if payment.Amount.Kind != model.Argument {
		return
	}
	var unbooked *model.Account
	for _, record := range ins.Accounts {
		if !isHoldersRecord(ins, record) && !record.MayBeNew() {
			continue
		}
		isMeasured := record.AnyWrite(func(w model.Write) bool { return w.Value.Any((*model.Value).IsBalance) })
		if !hasWritesInSight(ins, record) || isMeasured || followsInputs(record, payment.Amount.Inputs) {
			return
		}
		// The balance of an escrow says by itself what is whose.
		isEscrowed := payment.To != nil && isEscrowOf(record, payment.To)
		if record.Mutable && len(ins.Schema.Of(record).Amounts) > 0 && record.Closing == nil && !isEscrowed {
			unbooked = record
		}
	}
	if unbooked != nil {
		hit := pass.Reportf(payment.Site, "`%s` takes `%s` from the caller and books none of it in `%s`, their record.",
			ins.Name, payment.Amount.Input.Name, nameOf(unbooked))
		declared(hit, unbooked).Confidence = withoutPrecedent(ins, report.MediumConfidence)
	}
}
