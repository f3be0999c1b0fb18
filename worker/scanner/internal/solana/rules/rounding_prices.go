package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// This file is about what a caller is charged for something whose amount they name.

// checkPriceOfShares finds shares that the caller names and is booked in full, for a price that is rounded down.
func checkPriceOfShares(pass *analysis.Pass, ins *model.Instruction, payment *model.CPI) {
	if !isCallersPayment(payment) || ins.AnyCPI((*model.CPI).Mints) {
		return
	}
	var price *model.Value
	isPrice := func(v *model.Value) bool {
		price = v
		if len(v.Parts) != 2 || v.Parts[0].Name != "*" || v.Parts[1].Kind != model.State {
			return false
		}
		total := v.Parts[1]
		addsShares := func(w model.Write) bool {
			isNamed := w.Op == "+" && w.Field == total.Name && w.Value.Kind == model.Argument
			return isNamed && isRoundedDownShare(ins, v, w.Value)
		}
		return total.Account.AnyWrite(addsShares)
	}
	if mayBe(payment.Amount, isPrice) {
		hit := pass.Reportf(payment.Site, "`%s` books the shares that the caller names in full but rounds down "+
			"what it takes for them, so a small enough number is free.", ins.Name)
		relateDivision(hit, ins, price)
	}
}

// checkCharge finds a payout that the caller names, for which they are charged a quotient that was rounded down.
func checkCharge(pass *analysis.Pass, ins *model.Instruction, payout *model.CPI) {
	if payout.Amount.Kind != model.Argument {
		return
	}
	complain := func(at model.Point, share *model.Value, charge string) {
		hit := pass.Reportf(at.Site, "`%s` pays out `%s` in full but rounds down %s for it, so a small enough "+
			"amount is free.", ins.Name, payout.Amount.Input.Name, charge)
		hit.Relate(payout.Site, "it is paid out here").Cause = payout
		relateDivision(hit, ins, share)
	}
	for _, charge := range ins.CPIs {
		switch {
		case charge.Amount == nil || !isRoundedDownShare(ins, charge.Amount, payout.Amount):
		case charge.Burns() && payout.Moves():
			complain(charge.Point, charge.Amount, "the shares that it burns")
		case charge.Moves() && charge.PaidByCaller() && payout.Mints() && dividesBySupply(charge.Amount, payout.Mint):
			complain(charge.Point, charge.Amount, "what it takes")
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
			complain(debit.Point, debit.Value, "the shares that it deducts")
		}
	}
}

// checkPriceOfOutput finds a swap for a named output, whose price `a * out / (b - out)` is rounded down.
func checkPriceOfOutput(pass *analysis.Pass, ins *model.Instruction, payment *model.CPI) {
	if !isCallersPayment(payment) || !pass.Budget.Spend(sizeOf(ins)) {
		return
	}
	var named model.InputSet
	for _, p := range ins.Payouts {
		named |= p.Amount.Inputs
	}
	terms := termsOf(payment.Amount, named)
	price := first(terms, func(v *model.Value) bool { return isCurvePrice(v, named) })
	if !pass.Budget.Spend(len(terms)*len(terms)/8) || price == nil || isRoundedUp(ins, terms, *price) {
		return
	}
	hit := pass.Reportf(payment.Site, "`%s` pays out what the caller names and rounds down its price, so the pool's "+
		"product falls with each swap.", ins.Name)
	relateDivision(hit, ins, *price)
}

// termsOf lists the steps, nearest first, by which a sum is worked out from some inputs. A price may lie beneath
// several fees, and so deeper than Value.Any looks.
func termsOf(sum *model.Value, inputs model.InputSet) []*model.Value {
	const most = 96
	terms := []*model.Value{sum}
	for i := 0; i < len(terms); i++ {
		for _, part := range terms[i].Parts {
			if part.Inputs&inputs != 0 && len(terms) < most && !slices.Contains(terms, part) {
				terms = append(terms, part)
			}
		}
	}
	return terms
}

func isCurvePrice(v *model.Value, named model.InputSet) bool {
	// A quotient that a helper returns is called after that helper.
	isNamed := len(v.Name) > 1 && v.Name != "either" && v.Name != "min" && v.Name != "max"
	isQuotient := v.IsQuotient() || isNamed && len(v.Parts) == 2 && v.From(model.Divided)
	if !isQuotient || v.From(model.Fractional) {
		return false
	}
	product, rest := v.Parts[0], v.Parts[1]
	if v.From(model.FromAbsentCode) && !rest.From(model.FromAbsentCode) && !product.From(model.FromAbsentCode) {
		// Absent code may round either way.
		return false
	}
	isLessOutput := isDifference(rest) && rest.Parts[1].Inputs&named != 0
	return isLessOutput && rest.Parts[0].From(model.FromState) && product.Name == "*" && product.Inputs&named != 0
}

// isRoundedUp reports whether a quotient goes into a sum by way of a ceiling, or with a constant added.
func isRoundedUp(ins *model.Instruction, terms []*model.Value, quotient *model.Value) bool {
	isIt := func(v *model.Value) bool { return isOneNumber(v, quotient) }
	isCeiling := func(r model.Rounding) bool {
		return slices.ContainsFunc(r.Result.Parts, func(part *model.Value) bool { return mayBe(part, isIt) })
	}
	isRaised := func(v *model.Value) bool {
		return v.Name == "+" && len(v.Parts) == 2 && isIt(v.Parts[0]) && v.Parts[1].Inputs == 0
	}
	return slices.ContainsFunc(ins.Roundings, isCeiling) || slices.ContainsFunc(terms, isRaised)
}
