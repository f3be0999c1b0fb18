package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var missingOwnerCheck = &rule{
	ID: "missing-owner-check", Type: "account-validation", CWE: 345,
	Severity: report.High, Confidence: report.HighConfidence, FundRisk: true,
	Check: perAccount(checkOwner),
}

func checkOwner(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
	// The token program rejects what is not its own, and sysvars have a rule of their own.
	isVouchedFor := account.Wrapper == model.Builtin || account.Ever(model.TokenChecked)
	if isVouchedFor || account.Fresh() || sysvarOf(account) != "" {
		return
	}
	use := dataUse(account)
	if use == nil || account.Pinned(*use) {
		return
	}
	if account.Has(model.OwnerChecked, *use) {
		checkOwnerProgram(pass, ins, account, *use)
		return
	}
	hit := declared(pass.Reportf(use.Site,
		"`%s` reads the data of `%s` without checking which program owns it, so a caller can pass an account "+
			"with forged contents.",
		ins.Name, nameOf(account)), account)
	// The runtime refuses to let a program change or debit another's account.
	switch {
	case account.AlwaysHas(model.Saved, *use) || len(account.Debits) > 0 || !ins.Acts:
		hit.Severity, hit.Confidence = report.Low, report.MediumConfidence
	case account.Has(model.Saved, *use):
		// Forged contents can choose the path that saves nothing, which matters if the program signs there.
		hit.Severity, hit.Confidence = report.Low, report.MediumConfidence
		if ins.AnyCPI(func(c *model.CPI) bool { return c.Signed && c.Target != model.SystemProgram }) {
			hit.Severity = report.Medium
		}
	case isLeftToCallee(ins, account, *use):
		hit.Severity, hit.Confidence = report.Low, report.LowConfidence
	case account.Ever(model.InCPI):
		// The called program may check it.
		hit.Confidence = report.LowConfidence
	case isPrivileged(ins) && !namesOthers(account):
		// Only the authority can pass a forged one.
		hit.Severity = report.Medium
	}
}

// isLeftToCallee reports whether an account is read only after a fixed program has accepted it, or for the sake of
// a call that the caller could have made themselves.
func isLeftToCallee(ins *model.Instruction, account *model.Account, use model.Point) bool {
	takesIt := func(c *model.CPI) bool { return c.Amount == nil && slices.Contains(c.Accounts, account) }
	wasAccepted := ins.AnyCPI(func(c *model.CPI) bool {
		isFixed := c.Program.Kind == model.Const || c.Program.Account != nil && c.Program.Account.Pinned(c.Point)
		return takesIt(c) && c.Target == model.AnyProgram && isFixed && c.Step < use.Step && use.Branch.Within(c.Branch)
	})
	hasOwnEffect := ins.AnyAccount((*model.Account).Changed) ||
		ins.AnyCPI(func(c *model.CPI) bool { return c.Signed || c.Amount != nil })
	return wasAccepted || ins.Exposed && !hasOwnEffect && ins.AnyCPI(takesIt)
}

// checkOwnerProgram finds an owner that is compared with a program which the caller chooses too.
func checkOwnerProgram(pass *analysis.Pass, ins *model.Instruction, account *model.Account, use model.Point) {
	program := account.OwnerProgram
	if program == nil || !ins.Handler || !ins.Acts || account.Ever(model.Saved|model.InCPI) {
		return
	}
	isFixed := program.Wrapper == model.Builtin ||
		program.Linked(func(l model.Link) bool { return l.Other.Kind != model.Owner || l.Other.Account.Pinned(use) })
	// The library that builds a call may refuse any other program.
	if isFixed || program.Ever(model.KeyVetted|model.InCPI|model.Recorded) || ins.Derives(program) {
		return
	}
	hit := pass.Reportf(use.Site, "`%s` compares the owner of `%s` with `%s`, which can be any program, so a caller "+
		"can pass an account with forged contents.", ins.Name, nameOf(account), nameOf(program))
	declared(hit, program).Confidence = report.MediumConfidence
}

// dataUse returns the first place where the bytes of a raw account are decoded or read.
func dataUse(account *model.Account) *model.Point {
	switch {
	case len(account.Decodes) > 0:
		return &account.Decodes[0].Point
	case len(account.Reads) > 0 && account.Wrapper < model.Typed:
		return &account.Reads[0].Point
	}
	return nil
}

// namesOthers reports whether the account's contents say which other accounts will do, and so perhaps who may sign.
func namesOthers(account *model.Account) bool {
	return account.Linked(func(l model.Link) bool { return l.Own.Kind != model.Key && l.Other.Kind == model.Key })
}
