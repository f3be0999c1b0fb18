package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// These find a payout that is due to somebody in particular, and goes to whichever account the caller names.

// payout is tokens or lamports that leave the program's keeping.
type payout struct {
	model.Point
	to     *model.Account
	amount *model.Value
}

func payoutsOf(ins *model.Instruction) (payouts []payout) {
	for _, cpi := range ins.CPIs {
		if cpi.PaysOut() {
			model.Append(&payouts, payout{cpi.Point, cpi.To, cpi.Amount})
		}
	}
	for _, account := range ins.Accounts {
		for _, credit := range account.Credits {
			model.Append(&payouts, payout{credit.Point, account, credit.Amount})
		}
	}
	return payouts
}

func checkPayees(pass *analysis.Pass, ins *model.Instruction) {
	if !ins.PaysAnyone || isPrivileged(ins) {
		return
	}
	payouts := payoutsOf(ins)
	for _, p := range payouts {
		if !isAnybodys(ins, p.to, p.Point) || !pass.Budget.Spend(len(ins.Checks)*len(ins.Accounts)) {
			continue
		}
		if isWithheldFee(p, payouts) {
			hit := pass.Reportf(p.Site, "`%s` withholds a fee and pays it into `%s`, whose address and owner are not "+
				"checked, so a caller can take it back.", ins.Name, nameOf(p.to))
			declared(hit, p.to).Cause, hit.Severity = p.to, report.Medium
		} else if claimant := absentClaimant(ins); claimant != nil && len(payouts) == 1 {
			hit := pass.Reportf(p.Site, "`%s` pays the claim of `%s`, which need not sign, into `%s`, which can be "+
				"anybody's, so whoever sees the proof can take it.", ins.Name, nameOf(claimant), nameOf(p.to))
			declared(hit, p.to).Cause = p.to
		}
	}
}

// isWithheldFee reports whether every run pays a fraction that is taken off another payout.
// A referrer's share is left out by some runs.
func isWithheldFee(fee payout, payouts []payout) bool {
	if !fee.amount.From(model.Divided) || fee.Branch.IsOptional() || fee.to.Ever(model.Remaining) {
		return false
	}
	isRest := func(rest payout) bool {
		parts := rest.amount.Parts
		return rest.to != fee.to && rest.amount.Name == "-" && len(parts) == 2 && isOneNumber(parts[1], fee.amount)
	}
	// Where the rest goes to a fixed account, the fraction is the caller's reward.
	rest := first(payouts, isRest)
	return rest != nil && (!rest.to.IsFixedPayee() || rest.to.Signs())
}

// isOneNumber reports whether two results are copies of one value, which share its parts.
func isOneNumber(a, b *model.Value) bool { return len(a.Parts) > 0 && slices.Equal(a.Parts, b.Parts) }

// absentClaimant finds a wallet that a proof is about and that a new receipt derives from, if no signer is such a one.
func absentClaimant(ins *model.Instruction) *model.Account {
	isProved := func(wallet *model.Account) bool {
		isItsKey := func(v *model.Value) bool { return v.Kind == model.Key && v.Account == wallet }
		return slices.ContainsFunc(ins.Checks, func(c model.Check) bool {
			return c.Test.From(model.Hashed) && c.Test.Any(isItsKey)
		})
	}
	if !ins.TakesProof || !ins.CreatesState || ins.Authorized() || slices.ContainsFunc(ins.Signers, isProved) {
		return nil
	}
	for _, wallet := range ins.Accounts {
		if wallet.Bare() && !wallet.Signs() && ins.Derives(wallet) && isProved(wallet) {
			return wallet
		}
	}
	return nil
}
