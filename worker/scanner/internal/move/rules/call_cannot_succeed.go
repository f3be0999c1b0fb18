package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var callCannotSucceed = &rule{
	ID: "call-cannot-succeed", Type: "denial-of-service", CWE: 670,
	Severity: report.Medium, Confidence: report.HighConfidence, FundRisk: true,
	Check: eachFunction(checkDoomed),
}

var doomReasons = map[model.Premise]string{
	model.Present:  "what it adds is there already",
	model.Missing:  "what it looks for is not there",
	model.NotAbove: "it takes the greater number from the smaller",
}

func checkDoomed(pass *analysis.Pass, f *model.Function) {
	for _, doomed := range f.Doomed {
		at := doomed.Operation.Node.Span
		if doomed.Reason == model.Subtracted {
			hit := pass.Reportf(f.At(doomed.Premise),
				"`%s` aborts in the very case that `%s` is there to handle afterwards.",
				f.Quote(doomed.Premise), f.Quote(at))
			hit.Relate(f.At(at), "this comes too late")
			continue
		}
		hit := pass.Reportf(f.At(at), "`%s` aborts when %s reaches it: after `%s`, %s.",
			f.Quote(at), f.Name, f.Quote(doomed.Premise), doomReasons[doomed.Reason])
		hit.Relate(f.At(doomed.Premise), "this comes first")
	}
}
