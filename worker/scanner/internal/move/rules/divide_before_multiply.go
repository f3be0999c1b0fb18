package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/checks"
)

var divideBeforeMultiply = &rule{
	ID: "divide-before-multiply", Type: "arithmetic", CWE: 682,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: onFacts(checks.Division),
}
