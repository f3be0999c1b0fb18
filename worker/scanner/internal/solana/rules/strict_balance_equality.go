package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var strictBalanceEquality = &rule{
	ID: "strict-balance-equality", Type: "denial-of-service", CWE: 667,
	Severity: report.Medium, Confidence: report.MediumConfidence,
	Check: perInstruction(func(pass *analysis.Pass, ins *model.Instruction) {
		for _, check := range ins.Checks {
			checkExactBalance(pass, ins, check)
		}
		for _, cpi := range ins.CPIs {
			checkLeftoverDust(pass, ins, cpi)
		}
	}),
}

// balanceIn returns the account whose lamports or tokens a value is, give or take a sum, or nil. A gift
// does not change the difference between two readings.
func balanceIn(v *model.Value) *model.Account {
	if (v.Name == "+" || v.Name == "-") && len(v.Parts) == 2 && !v.Parts[1].IsBalance() {
		v = v.Parts[0]
	}
	if v.IsBalance() {
		return v.Account
	}
	return nil
}

// isBooked reports whether a value comes from the program's own books, which nothing brings into line
// with a live balance.
func isBooked(ins *model.Instruction, v *model.Value) bool {
	isStored := func(part *model.Value) bool { return part.Kind == model.State && part.Account.HoldsState() }
	isLive := func(part *model.Value) bool {
		return part.IsBalance() || isStored(part) && slices.Contains(ins.Schema.Of(part.Account).Measured, part.Name)
	}
	return v.Any(isStored) && !v.Any(isLive)
}

func checkExactBalance(pass *analysis.Pass, ins *model.Instruction, check model.Check) {
	test := check.Test
	isEquality := test.Kind == model.Condition && (test.Name == "==" || test.Name == "!=")
	demandsEqual := isEquality && (test.Name == "==") == check.Truth
	if !demandsEqual || !check.IsDemand() {
		return
	}
	for side, balance := range test.Parts {
		account := balanceIn(balance)
		if account == nil || !account.Pinned(check.Point) || !isBooked(ins, test.Parts[1-side]) {
			continue
		}
		// Nobody can have paid into a new token account, and another program may move the surplus of its own.
		if isNewTokenAccount(account) || account.Foreign && account.HoldsState() {
			continue
		}
		hit := pass.Reportf(check.Site, "`%s` fails unless `%s` holds exactly what the program has booked, so anyone "+
			"can stop it by sending that account a little more.", ins.Name, nameOf(account))
		declared(hit, account).Cause = check.Site
		if test.Any(isOfNewKey) {
			// The set-up can be tried again with another key.
			hit.Severity = report.Low
		}
	}
}

func isOfNewKey(v *model.Value) bool { return v.Kind == model.State && isNewKey(v.Account) }

func isNewTokenAccount(account *model.Account) bool {
	isOfNewMint := func(l model.Link) bool {
		return l.Own.Name == "mint" && l.Other.Kind == model.Key && l.Other.Account.Fresh()
	}
	return account.IsToken() && (account.Fresh() || account.Linked(isOfNewMint))
}

// checkLeftoverDust finds a token account that is closed after only its booked amount was taken out.
func checkLeftoverDust(pass *analysis.Pass, ins *model.Instruction, closing *model.CPI) {
	vault := closing.From
	closesOwn := closing.Name == "close_account" && closing.Signed && vault != nil
	if !closesOwn || closing.Branch.IsOptional() || vault.Fresh() {
		return
	}
	var last *model.CPI
	for _, cpi := range ins.CPIs {
		if cpi.From != vault || cpi.Amount == nil {
			continue
		}
		if !isBooked(ins, cpi.Amount) {
			return
		}
		last = cpi
	}
	if last != nil {
		hit := pass.Reportf(closing.Site, "`%s` takes only the booked amount out of `%s` and then closes it, which "+
			"fails "+
			"if anyone has sent it a token more.", ins.Name, nameOf(vault))
		hit.Relate(last.Site, "the booked amount leaves here").FundRisk = true
	}
}
