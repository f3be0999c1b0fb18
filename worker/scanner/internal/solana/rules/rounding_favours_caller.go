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
		for _, credit := range account.Credits {
			if !account.IsFixedPayee() {
				checkRoundedUp(pass, ins, credit.Point, credit.Amount)
			}
		}
		getsShares := len(ins.Roundings) > 0 && buysShares(ins, account)
		for _, write := range account.Writes {
			if getsShares && write.Op == "+" {
				checkRoundedUp(pass, ins, write.Point, write.Value)
			}
		}
	}
	for _, cpi := range ins.CPIs {
		checkBurntShares(pass, ins, cpi)
		checkFlooredPayment(pass, ins, cpi)
		checkPriceOfShares(pass, ins, cpi)
		checkPriceOfOutput(pass, ins, cpi)
		// A fee that goes where state says may be rounded in the program's favour.
		// So may notes of debt, which the program mints into its own keeping.
		if !cpi.PaysOut() || cpi.To.Stored() || isKeptForCaller(cpi.To) && !ins.TakesPayment {
			continue
		}
		checkCharge(pass, ins, cpi)
		checkDilutedShares(pass, ins, cpi)
		checkRemainingReserve(pass, ins, cpi.Point, cpi.Amount)
		checkRoundedUp(pass, ins, cpi.Point, cpi.Amount)
	}
}

// buysShares reports whether all that the caller gets for a payment is what is booked in their record.
func buysShares(ins *model.Instruction, record *model.Account) bool {
	return ins.TakesPayment && !paysOut(ins) && isHoldersRecord(ins, record) && !record.AnyWrite(isDebit)
}

func checkRoundedUp(pass *analysis.Pass, ins *model.Instruction, gain model.Point, amount *model.Value) {
	for _, rounding := range ins.Roundings {
		if !rounding.Result.From(model.FromState) || !isResultOf(amount, rounding) {
			continue
		}
		if isDeposited(ins, amount) || isTakenOffAnother(ins, amount) || rounding.Result.Any(isTransferFeeRate) {
			continue
		}
		hit := pass.Reportf(rounding.Site, "`%s` pays out the result of `%s`, which can round up, so a caller "+
			"gains a unit each time and can repeat it.", ins.Name, cmp.Or(rounding.Function, quote(rounding.Point)))
		hit.Relate(gain.Site, "it is paid out here").Cause = rounding.Site
	}
}

// isTakenOffAnother reports whether an amount is a fee, by which another payout is the smaller.
func isTakenOffAnother(ins *model.Instruction, fee *model.Value) bool {
	return slices.ContainsFunc(ins.Payouts, func(rest model.Payout) bool { return isRestAfter(rest.Amount, fee) })
}

// isTransferFeeRate knows the rate of a Token-2022 mint. What is added to make up for that goes to the mint.
func isTransferFeeRate(v *model.Value) bool { return v.Name == "transfer_fee_basis_points" }

// checkRemainingReserve finds a payout of `reserve - k / (other + amount)`. Rounding down what stays rounds it up.
func checkRemainingReserve(pass *analysis.Pass, ins *model.Instruction, payout model.Point, amount *model.Value) {
	if !isDifference(amount) {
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
	if !minting.Mints() || !ins.TakesPayment || !ins.Exposed || ins.OutputLimited || ins.LacksChecks {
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
		return isDifference(v) && v.Parts[1].Kind == model.Const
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

// isResultOf reports whether an amount is the rounded number itself, perhaps capped, converted or less a fee.
// Copies of a value share its parts.
func isResultOf(amount *model.Value, r model.Rounding) bool {
	isRounded := func(v *model.Value) bool {
		// The quotient may be the first of a pair that absent code returns.
		if v.Name == "[]" || v.IsField && v.Name == "0" {
			v = v.Parts[0]
		}
		return slices.Equal(v.Parts, r.Result.Parts) && (r.Function == "" || v.Name == r.Function)
	}
	if isDifference(amount) && isRounded(amount.Parts[0]) {
		// A fee is taken off it.
		return true
	}
	return mayBe(amount, isRounded)
}

// mayBe reports whether a value passes a test, or is one of several, or the least of them, of which one does.
func mayBe(v *model.Value, test func(*model.Value) bool) bool {
	const most = 16
	pending := []*model.Value{v}
	for i := 0; i < len(pending) && i < most; i++ {
		if test(pending[i]) {
			return true
		}
		if name := pending[i].Name; name == "min" || name == "either" {
			pending = append(pending, pending[i].Parts...)
		}
	}
	return false
}

// checkBurntShares finds shares that are worked out, rounding down, from a sum that a pool gives up whole.
func checkBurntShares(pass *analysis.Pass, ins *model.Instruction, burn *model.CPI) {
	if !burn.Burns() || burn.Amount == nil || len(burn.Amount.Parts) != 2 || len(ins.Roundings) > 0 {
		return
	}
	product, total := burn.Amount.Parts[0], burn.Amount.Parts[1]
	if !burn.Amount.From(model.Divided) || product.Name != "*" || total.Kind != model.State {
		return
	}
	// checkCharge has the sums that the caller names.
	isGivenUp := func(w model.Write) bool {
		isOfTotal := isDebit(w) && w.Field == total.Name && w.Value.Kind != model.Argument
		return isOfTotal && slices.ContainsFunc(product.Parts, w.Value.Same)
	}
	if debit := first(total.Account.Writes, isGivenUp); debit != nil {
		hit := pass.Reportf(burn.Site, "`%s` gives up a sum of `%s.%s` in full but rounds down the shares that it "+
			"burns for it, so the other holders pay the difference.", ins.Name, nameOf(total.Account), total.Name)
		relateDivision(hit.Relate(debit.Site, "it is taken off here"), ins, burn.Amount)
	}
}

// checkFlooredPayment finds a debt that falls by a fraction, of which the caller pays only the whole part.
func checkFlooredPayment(pass *analysis.Pass, ins *model.Instruction, payment *model.CPI) {
	if !isCallersPayment(payment) || !pass.Budget.Spend(sizeOf(ins)) {
		return
	}
	for _, floor := range ins.Floors {
		exact := floor.Result.Parts[0]
		isExact := func(v *model.Value) bool { return isOneNumber(v, exact) }
		isSettled := func(w model.Write) bool { return isDebit(w) && mayBe(w.Value, isExact) }
		debtor := first(ins.Accounts, func(a *model.Account) bool { return a.AnyWrite(isSettled) })
		if debtor != nil && isResultOf(payment.Amount, floor) {
			hit := pass.Reportf(floor.Site, "`%s` takes a sum off `%s` in full and rounds down what the caller pays "+
				"for it, so a small enough part is free.", ins.Name, nameOf(*debtor))
			hit.Relate(payment.Site, "it is paid here").Cause = inFunction{floor.File, floor.Site.Function}
		}
	}
}

// relateDivision points at the code that needs mending, which is often in a helper.
func relateDivision(hit *analysis.Hit, ins *model.Instruction, share *model.Value) {
	division := first(ins.Shares, func(r model.Rounding) bool { return isOneNumber(r.Result, share) })
	if division != nil {
		hit.Relate(division.Site, "it is rounded down here")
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
