package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var nonCanonicalBump = &rule{
	ID: "non-canonical-bump", Type: "account-validation", CWE: 20,
	Severity: report.Medium, Confidence: report.HighConfidence,
	Check: perInstruction(checkBumps),
}

func checkBumps(pass *analysis.Pass, ins *model.Instruction) {
	for _, derivation := range ins.Derivations {
		checkDerivedBump(pass, ins, derivation)
	}
	for _, account := range ins.Accounts {
		// Anchor found the canonical bump for this account, and later instructions will trust another.
		if account.Init && account.Seeds != nil {
			checkStoredBump(pass, ins, account)
		}
	}
}

// mayBeAnyBump leaves out what an absent caller passes, and what is compared with the canonical bump.
func mayBeAnyBump(ins *model.Instruction, v *model.Value) bool {
	return v.Kind == model.Argument && !v.Input.Presumed && v.Inputs&ins.Canonical == 0
}

func checkDerivedBump(pass *analysis.Pass, ins *model.Instruction, derivation model.Derivation) {
	bump := derivation.Bump
	if !mayBeAnyBump(ins, bump) {
		return
	}
	hit := pass.Reportf(derivation.Site, "`%s` derives a program address with the bump in `%s`, which the caller "+
		"chooses, so the same seeds give several valid addresses.", ins.Name, bump.Input.Name)
	hit.Relate(bump.Input.Site, "the bump comes in here")
	if account := ins.DerivedBy(derivation); account != nil && isHarmlessChoice(ins, account, bump) {
		hit.Severity = report.Low
	}
}

// isHarmlessChoice reports whether a second address for the same seeds would be of no use to a caller.
func isHarmlessChoice(ins *model.Instruction, account *model.Account, bump *model.Value) bool {
	// Only the program that derives an address can have it sign, or put its own state there.
	isAnothers := account.Signs() || account.Foreign && !account.MayBeNew()
	// An authority holds no state, and its bump is chosen once, for the record that keeps it.
	isKept := ins.AnyAccount(func(a *model.Account) bool {
		return a != account && a.AnyWrite(func(w model.Write) bool { return w.Value.Inputs&bump.Inputs != 0 })
	})
	isAuthority := account.Type == "" && !account.MayBeNew() && !account.Changed()
	return isAnothers || isAuthority && isKept || existsOnlyCanonically(ins, account)
}

// existsOnlyCanonically reports whether the other addresses are empty, since only the program can create
// an account at one and it never does.
func existsOnlyCanonically(ins *model.Instruction, account *model.Account) bool {
	if !ins.Exposed || account.MayBeNew() || !ins.Schema.IsAlwaysCanonical(account) {
		return false
	}
	return account.Ever(model.TokenChecked|model.ContentsVetted|model.InCPI) || len(ins.Schema.Of(account).Created) > 0
}

func checkStoredBump(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
	stored := first(account.Writes, func(w model.Write) bool {
		return slices.Contains(ins.Schema.Of(account).Bumps, w.Field) && mayBeAnyBump(ins, w.Value)
	})
	if stored != nil {
		hit := pass.Reportf(stored.Site, "`%s` stores the caller's `%s` as the bump of `%s` without comparing it with "+
			"the canonical one.", ins.Name, stored.Value.Input.Name, nameOf(account))
		hit.Severity = report.Low
	}
}
