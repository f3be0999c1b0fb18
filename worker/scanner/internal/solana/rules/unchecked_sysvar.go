package rules

import (
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var uncheckedSysvar = &rule{
	ID: "unchecked-sysvar", Type: "account-validation", CWE: 345,
	Severity: report.Medium, Confidence: report.HighConfidence, FundRisk: true,
	Check: perInstruction(checkSysvars),
}

const instructionsSysvar = "instructions"

var (
	sysvarNames = map[string]string{
		"clock": "clock", "rent": "rent", "instructions": instructionsSysvar, "instruction": instructionsSysvar,
		"ix": instructionsSysvar, "ixs": instructionsSysvar, "slot_hashes": "slot hashes", "slothashes": "slot hashes",
		"recent_slothashes": "slot hashes", "recent_slot_hashes": "slot hashes",
		"recent_blockhashes": "recent blockhashes",
		"epoch_schedule":     "epoch schedule", "stake_history": "stake history",
	}
	sysvarTypes   = words.Of("Clock Rent SlotHashes RecentBlockhashes EpochSchedule StakeHistory")
	sysvarAffixes = strings.NewReplacer("sysvar_", "", "_sysvar", "", "_account", "", "_info", "")
)

// sysvarOf returns the sysvar that a raw account stands for, by its type or its name, or "".
func sysvarOf(account *model.Account) string {
	name := account.Name
	switch {
	case account.Wrapper != model.Raw || account.Decl != nil:
		return ""
	case sysvarTypes[account.Type]:
		name = words.Snake(account.Type)
	case strings.Contains(name, "sysvar") || strings.Contains(name, "_account") || strings.Contains(name, "_info"):
		name = sysvarAffixes.Replace(name)
	}
	return sysvarNames[name]
}

func checkSysvars(pass *analysis.Pass, ins *model.Instruction) {
	for _, call := range ins.Calls {
		if !strings.HasPrefix(call.Name, "load_") || len(call.Args) == 0 {
			continue
		}
		if account := call.Args[len(call.Args)-1].Account; account != nil && !account.Pinned(call.Point) {
			hit := pass.Reportf(call.Site, "`%s` reads `%s` with `%s`, which does not check that it is the "+
				"instructions sysvar, so a caller can forge the other instructions of the transaction.",
				ins.Name, nameOf(account), call.Name)
			declared(hit, account).Severity, hit.Cause = report.Critical, account
		}
	}
	if ins.Handler && ins.Peek != nil && !ins.KnowsPeeked {
		hit := pass.Reportf(ins.Peek.Site, "`%s` relies on another instruction of the transaction and never looks at "+
			"its `program_id`, so a caller can send the same bytes to a program of their own.", ins.Name)
		hit.Severity = report.High
	}
	for _, account := range ins.Accounts {
		if sysvar := sysvarOf(account); sysvar != "" {
			checkSysvarAccount(pass, ins, account, sysvar)
		}
	}
}

func checkSysvarAccount(pass *analysis.Pass, ins *model.Instruction, account *model.Account, sysvar string) {
	use := dataUse(account)
	switch {
	case use != nil && !account.Pinned(*use):
		hit := pass.Reportf(use.Site, "`%s` reads `%s` as the %s sysvar without checking its address, so a caller "+
			"can pass an account with forged contents.", ins.Name, nameOf(account), sysvar)
		declared(hit, account).Cause = account
		switch {
		case sysvar == instructionsSysvar:
			hit.Severity = report.Critical
		case isLeftToCallee(ins, account, *use):
			hit.Severity = report.Low
		}
	// A callee checks what it is forwarded, and native programs keep unused sysvars for compatibility.
	case use == nil && account.Declared && !account.Ever(model.InCPI) && !account.Pinned(account.Point):
		hit := pass.Reportf(account.Point.Site, "`%s` stands for the %s sysvar, but any account is accepted in its "+
			"place.", nameOf(account), sysvar)
		hit.Severity, hit.FundRisk, hit.Cause = report.Low, false, account
	}
}
