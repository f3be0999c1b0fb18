package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var missingStateCheck = &rule{
	ID: "missing-state-check", Type: "missing-state-check", CWE: 841,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, program *model.Program) {
		checks.SiblingState(pass, program.Facts)
		checkSwitches(pass, program)
		checkTwins(pass, program)
		checkNearTwins(pass, program)
		checkAuctions(pass, program)
		checkUsualTerms(pass, program)
		eachExposed(checkIdleDeadline)(pass, program)
		eachExposed(checkEarlyTest)(pass, program)
		eachExposed(checkClaimedTime)(pass, program)
		checkPhases(pass, program)
		checkCover(pass, program)
		checkCaps(pass, program)
		checkDeadlines(pass, program)
		checkUnusedClocks(pass, program)
		checkLoanWindows(pass, program)
		checkShortenedLocks(pass, program.Facts)
		eachExposed(checkRedraw)(pass, program)
	},
}
