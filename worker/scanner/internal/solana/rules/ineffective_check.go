package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var ineffectiveCheck = &rule{
	ID: "ineffective-check", Type: "logic", CWE: 252,
	Severity: report.Medium, Confidence: report.HighConfidence, FundRisk: true,
	Check: perInstruction(func(pass *analysis.Pass, ins *model.Instruction) {
		for _, slip := range ins.Slips {
			checkSlip(pass, slip)
		}
	}),
}

func checkSlip(pass *analysis.Pass, slip model.Slip) {
	switch slip.Kind {
	case model.DroppedError:
		pass.Reportf(slip.Site, "`%s` makes an error and does not return it, so the instruction goes on.",
			quote(slip.Point))
	case model.DroppedVerdict:
		pass.Reportf(slip.Site, "Nothing looks at the result of `%s`, so the instruction goes on when its test fails.",
			quote(slip.Point))
	case model.WaivedVerdict:
		hit := pass.Reportf(slip.Site, "The error of `%s` is discarded, so the instruction goes on with that work "+
			"left undone.", quote(slip.Point))
		hit.Severity, hit.Confidence, hit.FundRisk = report.Low, report.MediumConfidence, false
	case model.SelfComparison:
		pass.Reportf(slip.Site, "`%s` compares a value with itself, so it tests nothing.", quote(slip.Point))
	}
}
