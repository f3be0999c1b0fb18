package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// checkRelayedPayout finds a payout that a message or a proof releases once, to whoever submits it first.
func checkRelayedPayout(pass *analysis.Pass, ins *model.Instruction, p model.Payout) {
	isOpen := ins.Exposed && ins.HasSigner() && !ins.Authorized() && !ins.TakesPayment && !pullsAnyPayment(ins)
	// Without a receipt, what is looked up in the transaction may be the repayment of a flash loan.
	if p.Call == nil || !isOpen || !ins.CreatesState && (ins.KnowsPeeked || !ins.TakesProof) {
		return
	}
	if !takesProof(ins) && !isOrderedByMessage(ins, p.Call) {
		return
	}
	if !pass.Budget.Spend(sizeOf(ins) * len(ins.Payouts)) {
		return
	}
	// Beside a payout that is bound, a free one is the relayer's fee.
	isBound := func(other model.Payout) bool { return other.Call != nil && !isFreePayee(ins, other) }
	if slices.ContainsFunc(ins.Payouts, isBound) || slices.ContainsFunc(ins.Signers, isNamedIn(ins)) {
		return
	}
	hit := pass.Reportf(p.Site, "`%s` pays into `%s` and ties neither that account nor its owner to what releases the "+
		"funds, so whoever submits it first can take them.", ins.Name, nameOf(p.To))
	declared(hit, p.To).Cause = p.To
}

// isOrderedByMessage reports whether the amount is taken from an account that a new receipt uses up. A figure of the
// vault's own pool is a crank's reward.
func isOrderedByMessage(ins *model.Instruction, call *model.CPI) bool {
	return call.Amount.Any(func(v *model.Value) bool {
		if v.Kind != model.State || !v.Account.Existing() {
			return false
		}
		isPool := v.Account == call.Authority || v.Account.Names(call.From) || ins.Schema.Of(v.Account).Singleton
		return !isPool && ins.Derives(v.Account)
	})
}

// isFreePayee reports whether a caller can put in any account, and any holder for it.
func isFreePayee(ins *model.Instruction, p model.Payout) bool {
	isNamed := isNamedIn(ins)
	holder := first(p.To.Links, func(l model.Link) bool { return l.Own.Name == "owner" })
	if holder == nil {
		return isAnybodys(ins, p.To, p.Point) && !isNamed(p.To)
	}
	wallet := holder.Other.Account
	return holder.Other.Kind == model.Key && wallet.Bare() && !isNamed(wallet) && !isNamed(p.To)
}

// isNamedIn returns a test of whether an address has a part in what the instruction tests, derives or hands on,
// beyond that of holding a token account.
func isNamedIn(ins *model.Instruction) func(*model.Account) bool {
	return func(account *model.Account) bool {
		isKey := func(v *model.Value) bool { return v.Kind == model.Key && v.Account == account }
		isHolding := func(v *model.Value) bool { return v.Kind == model.State && v.Account.IsToken() }
		isTested := slices.ContainsFunc(ins.Checks, func(c model.Check) bool {
			return c.Test.Any(isKey) && !slices.ContainsFunc(c.Test.Parts, isHolding)
		})
		isHandedOn := account.Ever(model.KeyVetted|model.InMessage) || isHandedOver(ins, account) && !account.Signs()
		return isTested || isKeyOfState(ins, account) || isHandedOn || ins.LacksChecks
	}
}
