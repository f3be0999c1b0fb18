package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var lockedFunds = &rule{
	ID: "locked-funds", Type: "logic", CWE: 404,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: checkLockedFunds,
}

func checkLockedFunds(pass *analysis.Pass, program *model.Program) {
	for _, s := range program.Structs {
		for _, field := range s.Fields {
			if !field.Type.IsAsset() || !field.Accumulates || field.Drawn || s.Module.IsFramework() {
				continue
			}
			if credit := creditTo(field); credit != nil {
				hit := pass.Reportf(credit.Site, "%s pays into %s, and no function can take anything out of it.",
					credit.Entry.Name, field)
				hit.Relate(field.Site(), field.String()+" is declared here").Cause = field
			}
		}
	}
}

// creditTo leaves out a fixed amount and what is minted straight into it, which is how the first shares of
// a pool are locked on purpose.
func creditTo(field *model.Field) *facts.Effect {
	for _, place := range field.Places {
		for _, e := range place.Writers {
			mintsIt := func(other *facts.Effect) bool { return other.Kind == facts.Mints && other.Value == e.Value }
			if e.Kind == facts.Adds && !e.Value.Is(facts.Const) && !slices.ContainsFunc(e.Entry.Effects, mintsIt) {
				return e
			}
		}
	}
	return nil
}
