package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var arbitraryCPI = &rule{
	ID: "arbitrary-cpi", Type: "access-control", CWE: 829,
	Severity: report.High, Confidence: report.HighConfidence, FundRisk: true,
	Check: perInstruction(checkCallTargets),
}

func checkCallTargets(pass *analysis.Pass, ins *model.Instruction) {
	restricted := len(ins.CPIs) > 0 && ins.Restricted()
	for _, cpi := range ins.CPIs {
		source := chosenProgram(ins, cpi)
		if source == "" {
			continue
		}
		consequence := "so a caller can substitute a program of their own"
		if cpi.Target != model.AnyProgram {
			consequence = "and relies on the library that builds the call to reject or ignore any other"
		} else if cpi.Signed {
			consequence += " and have it signed for by this program's address"
		}
		hit := pass.Reportf(cpi.Site, "`%s` accepts whichever program is given as `%s` for this call, %s.",
			ins.Name, source, consequence)
		if cpi.Program.Account != nil {
			declared(hit, cpi.Program.Account)
		}
		switch {
		case cpi.Target != model.AnyProgram:
			// Current releases of these libraries check the id or ignore the account; old ones do not.
			hit.Severity, hit.Confidence = report.Low, report.MediumConfidence
		case !cpi.Signed && isCallback(ins, cpi), isHoldersWallet(ins, cpi):
			hit.Severity, hit.Confidence = report.Low, report.MediumConfidence
		case isExecutor(ins, cpi):
			hit.Severity, hit.Confidence = report.Medium, report.LowConfidence
		case !cpi.Signed && isOnlyForwarded(ins):
			// The caller could have made the call themselves, though a user may be tricked into it.
			hit.Severity = report.Medium
		case restricted:
			hit.Confidence = report.MediumConfidence
		case cpi.Signed:
			hit.Severity = report.Critical
		}
	}
}

// chosenProgram names the account or argument through which the caller picks the program, or is "".
func chosenProgram(ins *model.Instruction, cpi *model.CPI) string {
	switch program := cpi.Program; program.Kind {
	case model.Info, model.Key:
		// An existing record derived from the program's address is an entry in an allow-list.
		listed := func(a *model.Account) bool {
			return a.HoldsState() && !a.MayBeNew() && a.Seeds.HasKey(program.Account)
		}
		if !program.Account.Pinned(cpi.Point) && !ins.AnyAccount(listed) {
			return nameOf(program.Account)
		}
	case model.Argument:
		if program.Inputs&ins.Compared == 0 && !program.Input.Presumed {
			return program.Input.Name
		}
	}
	return ""
}

// isCallback reports whether the instruction trusts the callee with nothing, and measures afterwards
// what it did, as a flash loan does.
func isCallback(ins *model.Instruction, cpi *model.CPI) bool {
	isBalance := func(v *model.Value) bool {
		if v.Kind != model.State || v.Name != "amount" {
			return v.IsBalance()
		}
		isAfter := func(d model.Decode) bool { return d.Step > cpi.Step }
		return v.Account.Ever(model.Reloaded) || slices.ContainsFunc(v.Account.Decodes, isAfter)
	}
	return slices.ContainsFunc(ins.Checks, func(c model.Check) bool {
		return c.Step > cpi.Step && c.Binds() && !c.Branch.Excludes(cpi.Branch) && c.Test.Any(isBalance)
	})
}

// isOnlyForwarded reports whether a whole instruction is one call, with no state of the program's at hand.
func isOnlyForwarded(ins *model.Instruction) bool {
	hasStake := func(a *model.Account) bool { return a.HoldsState() || a.Changed() || a.IsToken() || a.Seeds != nil }
	return ins.Exposed && len(ins.CPIs) == 1 && !ins.AnyAccount(hasStake)
}

// isExecutor reports whether the instruction is there to run a list of the caller's calls, with an address that
// signs for none of the program's vaults.
func isExecutor(ins *model.Instruction, cpi *model.CPI) bool {
	_, signsForVault := ins.Schema.Guarding(cpi.Seeds)
	isOwn := func(a *model.Account) bool { return a.Declared || a.HoldsState() || a.Changed() }
	return ins.Exposed && cpi.Repeats && !signsForVault && !ins.AnyAccount(isOwn)
}

// isHoldersWallet reports whether the address that signs belongs to one record, signs for none of the program's
// vaults, and is told what to call by that record's holder.
func isHoldersWallet(ins *model.Instruction, cpi *model.CPI) bool {
	_, signsForVault := ins.Schema.Guarding(cpi.Seeds)
	return !signsForVault && ins.AnyAccount(func(record *model.Account) bool {
		isHeld := slices.ContainsFunc(ins.Signers, record.Names)
		return isHeld && cpi.Seeds.HasKey(record) && !ins.Schema.Of(record).TakenInTrades
	})
}
