package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var accountTooSmall = &rule{
	ID: "account-too-small", Type: "denial-of-service", CWE: 131,
	Severity: report.Medium, Confidence: report.HighConfidence,
	Check: perAccount(func(pass *analysis.Pass, _ *model.Instruction, account *model.Account) {
		if lack := account.Shortfall; lack != nil {
			pass.Reportf(lack.Site, "`%s` gets less space than a full `%s` takes with its 8-byte tag, by %d, so "+
				"saving one fails.", nameOf(account), account.Type, lack.Bytes).Cause = account.Decl
		}
	}),
}
