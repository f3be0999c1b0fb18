package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var lostUpdate = &rule{
	ID: "lost-update", Type: "logic", CWE: 563,
	Severity: report.High, Confidence: report.MediumConfidence, FundRisk: true,
	Check: eachFunction(func(pass *analysis.Pass, f *model.Function) {
		checkUpdates(pass, f)
		checkAliasedRecords(pass, f)
	}),
}

func checkUpdates(pass *analysis.Pass, f *model.Function) {
	for _, change := range f.Unsaved {
		field := change.Place.Field
		isSaved := func(e *model.Effect) bool { return e.Action.Changes() && e.Target.Field == field }
		// A number that is counted down beside the real one is merely not needed after its last step.
		isNumber := change.Node.Kind == ast.Assign && change.Node.Kids[0].Kind == ast.Name
		if !searched(pass, f) || isNumber && (anyEffect(f, isSaved) || !mayChangeState(f, change.Place)) {
			continue
		}
		pass.Reportf(f.At(change.Node.Span),
			"`%s` changes only the local copy `%s`, which is never stored or used again. The stored "+
				"value stays as it was.",
			f.Quote(change.Node.Span), change.Variable)
	}
}

// mayChangeState reports whether the function has the access that it would take to change a stored value.
func mayChangeState(f *model.Function, stored *model.Value) bool {
	if param := f.Param(stored.Origin); param != nil {
		return param.Type.Mutable
	}
	return !f.IsView() && len(f.Results) == 0
}
