package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// These rules are checks that all languages share, run on the program's facts.

var divideBeforeMultiply = &rule{
	ID: "divide-before-multiply", Type: "arithmetic", CWE: 682,
	Severity: report.Medium, Confidence: report.MediumConfidence,
	Check: func(pass *analysis.Pass, program *model.Program) {
		checks.Division(pass, program.Facts)
		checks.UnscaledIndex(pass, program.Facts)
	},
}

var missingStateCheck = &rule{
	ID: "missing-state-check", Type: "missing-state-check", CWE: 841,
	Severity: report.Medium, Confidence: report.MediumConfidence,
	Check: func(pass *analysis.Pass, program *model.Program) {
		checks.SiblingState(pass, program.Facts)
		flags := flagsOf(pass, program)
		checkMirroredFlags(pass, program, flags)
		checkSoleExceptions(pass, program, flags)
		checkMigrations(pass, program, flags)
		checkSuspensions(pass, program)
		checkMirroredLocks(pass, program)
		perAccount(checkCover)(pass, program)
	},
}

var missingPairedUpdate = &rule{
	ID: "missing-paired-update", Type: "missing-state-update", CWE: 841,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, program *model.Program) {
		checks.Symmetry(pass, program.Facts)
		checks.ShareWorth(pass, program.Facts)
		checkMirroredTotals(pass, program)
		checkMirroredRates(pass, program)
		checkSettlements(pass, program)
		checks.Checkpoint(pass, program.Facts)
		perInstruction(checkUnbookedPayment)(pass, program)
	},
}

var rateChangedWithoutAccrual = &rule{
	ID: "rate-changed-without-accrual", Type: "missing-state-update", CWE: 841,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: onFacts(checks.Accrual),
}

func onFacts(check func(*analysis.Pass, *facts.Program)) func(*analysis.Pass, *model.Program) {
	return func(pass *analysis.Pass, program *model.Program) { check(pass, program.Facts) }
}
