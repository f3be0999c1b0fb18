package rules

import (
	"cmp"
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var missingAccountBinding = &rule{
	ID: "missing-account-binding", Type: "account-validation", CWE: 345,
	Severity: report.High, Confidence: report.HighConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, program *model.Program) {
		check := func(pass *analysis.Pass, ins *model.Instruction) { checkBindings(pass, program, ins) }
		perInstruction(check)(pass, program)
	},
}

// bindings is one instruction's accounts, held against what the whole program shows to belong together.
type bindings struct {
	*analysis.Pass
	*model.Ties
	program *model.Program
	ins     *model.Instruction
}

func checkBindings(pass *analysis.Pass, program *model.Program, ins *model.Instruction) {
	if !ins.Handler || !ins.Acts || !pass.Budget.Spend(len(ins.Accounts)*len(ins.Accounts)*len(ins.Accounts)/8) {
		return
	}
	b := bindings{pass, ins.Ties(), program, ins}
	size := sizeOf(ins)
	for _, account := range ins.Accounts {
		if !pass.Budget.Spend(size) {
			return
		}
		b.checkSeedProgram(account)
		b.checkUsualAddress(account)
		b.checkProgramData(account)
		b.checkFreeSource(account)
		b.checkFreeMint(account)
		b.checkProofOfAbsence(account)
		b.checkFreeDebit(account)
		b.checkLooseArm(account)
		b.checkAgreements(account)
		b.checkNumbered(account)
		// Anchor programs decode by hand only what is another program's, to look at it.
		onlyShown := account.Declared && account.Wrapper == model.Raw && !account.Changed() && !account.Stored()
		if !account.Existing() || onlyShown {
			continue
		}
		b.checkMove(account)
		b.checkKin(account)
		b.checkForeignGovernor(account)
		b.checkParentID(account)
		b.checkLooseItem(account)
		if !b.checkStoredKeys(account) {
			b.checkDerivation(account)
			b.checkRoamingRecord(account)
			b.checkHomemadeTerms(account)
			b.checkLoosePermit(account)
		}
	}
}

// relateUse points at where each account is acted on, since it may be declared in another file.
func (b bindings) relateUse(hit *analysis.Hit, accounts ...*model.Account) {
	for _, account := range accounts {
		if use := firstUse(b.ins, account); use != nil {
			hit.Relate(use.Site, "`"+nameOf(account)+"` is used here")
		}
	}
}

func firstUse(ins *model.Instruction, account *model.Account) *model.Point {
	if call := first(ins.CPIs, func(c *model.CPI) bool { return slices.Contains(c.Accounts, account) }); call != nil {
		return &(*call).Point
	}
	if len(account.Writes) > 0 {
		return &account.Writes[0].Point
	}
	return cmp.Or(account.Closing, dataUse(account))
}
