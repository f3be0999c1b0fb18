package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var missingPairedUpdate = &rule{
	ID: "missing-paired-update", Type: "missing-state-update", CWE: 841,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, whole *model.Program) {
		program := whole.Facts
		checks.Symmetry(pass, program)
		checkTotalsOnExit(pass, program)
		checkHoldings(pass, program)
		checkShareBooks(pass, program)
		checkOneWayTotals(pass, program)
		checkStaleMarks(pass, program)
		checkShadows(pass, program)
		checkSupplyCounts(pass, program)
		checkCompanionTables(pass, program)
		checkCheckpoints(pass, whole)
	},
}
