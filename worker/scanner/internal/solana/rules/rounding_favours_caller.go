package rules

import (
	"cmp"
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var roundingFavoursCaller = &rule{
	ID: "rounding-favours-caller", Type: "arithmetic", CWE: 682,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: perInstruction(checkRoundings),
}

func checkRoundings(pass *analysis.Pass, ins *model.Instruction) {
	for _, account := range ins.Accounts {
		for _, debit := range account.Debits {
			checkRemainingReserve(pass, ins, debit.Point, debit.Amount)
		}
	}
	for _, cpi := range ins.CPIs {
		// A fee that goes where state says may be rounded in the program's favour.
		// So may notes of debt, which the program mints into its own keeping.
		if !cpi.PaysOut() || cpi.To.Stored() || isKeptForCaller(cpi.To) && !ins.TakesPayment {
			continue
		}
		checkCharge(pass, ins, cpi)
		checkDilutedShares(pass, ins, cpi)
		checkRemainingReserve(pass, ins, cpi.Point, cpi.Amount)
		rounding := first(ins.Roundings, func(r model.Rounding) bool {
			return r.Result.From(model.FromState) && isResultOf(cpi.Amount, r)
		})
		if rounding != nil {
			hit := pass.Reportf(rounding.Site, "`%s` pays out the result of `%s`, which can round up, so a caller "+
				"gains a unit each time and can repeat it.", ins.Name, cmp.Or(rounding.Function, quote(rounding.Point)))
			hit.Relate(cpi.Site, "it is paid out here").Cause = rounding.Site
		}
	}
}

// checkRemainingReserve finds a payout of `reserve - k / (other + amount)`. Rounding down what stays rounds it up.
func checkRemainingReserve(pass *analysis.Pass, ins *model.Instruction, payout model.Point, amount *model.Value) {
	if amount.Name != "-" || len(amount.Parts) != 2 {
		return
	}
	reserve, remaining := amount.Parts[0], amount.Parts[1]
	if reserve.Kind != model.State || !remaining.IsQuotient() || remaining.From(model.Fractional) {
		return
	}
	product, divisor := remaining.Parts[0], remaining.Parts[1]
	if product.Name == "*" && product.Inputs == 0 && divisor.Inputs != 0 && product.Any(reserve.Same) {
		pass.Reportf(payout.Site, "`%s` pays out what is left of `%s.%s` beside a quotient that is rounded down, so "+
			"the payout is rounded up.", ins.Name, nameOf(reserve.Account), reserve.Path())
	}
}

// checkDilutedShares finds shares that are priced by a balance which anybody can raise, and may come to nothing.
func checkDilutedShares(pass *analysis.Pass, ins *model.Instruction, minting *model.CPI) {
	if !minting.Mints() || !ins.TakesPayment || !ins.Exposed || ins.OutputLimited || ins.HasTooManyChecks() {
		return
	}
	var share *model.Value
	minting.Amount.Each(func(v *model.Value) {
		isProRata := len(v.Parts) == 2 && v.From(model.Divided) && v.Parts[0].Name == "*"
		if isProRata && v.Inputs != 0 && v.Parts[1].IsBalance() {
			share = v
		}
	})
	// Shares that the program mints to nobody at the start make a donation too dear.
	isSeeded := minting.Amount.Any(func(v *model.Value) bool {
		return v.Name == "-" && len(v.Parts) == 2 && v.Parts[1].Kind == model.Const
	})
	if share == nil || isSeeded || !pass.Budget.Spend(len(ins.Checks)) {
		return
	}
	isShare := func(v *model.Value) bool { return isOneNumber(v, share) }
	if !tests(ins, isShare) {
		pass.Reportf(minting.Site, "`%s` divides by the live balance of `%s` and accepts any number of shares, so the "+
			"first depositor can send tokens there until the next deposit gets none.",
			ins.Name, nameOf(share.Parts[1].Account))
	}
}

func isKeptForCaller(account *model.Account) bool {
	return account.Seeds != nil && !account.Ever(model.Associated)
}

// isResultOf reports whether an amount is the rounded number itself, perhaps capped or converted.
// Copies of a value share its parts.
func isResultOf(amount *model.Value, r model.Rounding) bool {
	isRounded := func(v *model.Value) bool {
		// The quotient may be the first of a pair that absent code returns.
		if v.Name == "[]" || v.IsField && v.Name == "0" {
			v = v.Parts[0]
		}
		return slices.Equal(v.Parts, r.Result.Parts) && (r.Function == "" || v.Name == r.Function)
	}
	isOneOfTwo := amount.Name == "min" || amount.Name == "either"
	return isRounded(amount) || isOneOfTwo && slices.ContainsFunc(amount.Parts, isRounded)
}

// checkCharge finds a payout that the caller names, for which they are charged a quotient that was rounded down.
func checkCharge(pass *analysis.Pass, ins *model.Instruction, payout *model.CPI) {
	if payout.Amount.Kind != model.Argument {
		return
	}
	complain := func(at model.Point, charge string) {
		hit := pass.Reportf(at.Site, "`%s` pays out `%s` in full but rounds down %s for it, so a small enough "+
			"amount is free.", ins.Name, payout.Amount.Input.Name, charge)
		hit.Relate(payout.Site, "it is paid out here").Cause = payout
	}
	for _, charge := range ins.CPIs {
		switch {
		case charge.Amount == nil || !isRoundedDownShare(ins, charge.Amount, payout.Amount):
		case charge.Burns() && payout.Moves():
			complain(charge.Point, "the shares that it burns")
		case charge.Moves() && charge.PaidByCaller() && payout.Mints() && dividesBySupply(charge.Amount, payout.Mint):
			complain(charge.Point, "what it takes")
		}
	}
	for _, record := range ins.Accounts {
		takesShares := func(w model.Write) bool {
			return w.Op == "-" && len(w.Value.Parts) == 2 && w.Value.Parts[1].From(model.FromState) &&
				isRoundedDownShare(ins, w.Value, payout.Amount)
		}
		takesAmount := func(w model.Write) bool { return w.Op == "-" && w.Value.Same(payout.Amount) }
		debit := first(record.Writes, takesShares)
		if debit != nil && payout.Moves() && isHoldersRecord(ins, record) && !record.AnyWrite(takesAmount) {
			complain(debit.Point, "the shares that it deducts")
		}
	}
}

func dividesBySupply(v *model.Value, mint *model.Account) bool {
	return len(v.Parts) == 2 && v.Parts[1].Account == mint && v.Parts[1].Name == "supply"
}

// isRoundedDownShare reports whether a value is the amount times a stored rate, with nothing added to
// make up for the remainder.
func isRoundedDownShare(ins *model.Instruction, share, amount *model.Value) bool {
	isShare := share.Inputs&amount.Inputs != 0 && share.From(model.Divided) && share.From(model.FromState)
	// Absent code may round either way.
	if !isShare || len(ins.Roundings) > 0 || share.From(model.FromAbsentCode) {
		return false
	}
	return !share.Any(func(v *model.Value) bool { return v.Name == "+" && v.Inputs&amount.Inputs != 0 })
}
