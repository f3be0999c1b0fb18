package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var callCannotSucceed = &rule{
	ID: "call-cannot-succeed", Type: "denial-of-service", CWE: 670,
	Severity: report.Medium, Confidence: report.HighConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, program *model.Program) {
		eachFunction(checkDoomed)(pass, program)
		eachExposed(checkExactBalance)(pass, program)
	},
}

// checkExactBalance reports an Aptos account whose balance must equal a total in the books. Anybody can pay into it.
func checkExactBalance(pass *analysis.Pass, f *model.Function) {
	isOfAccount := func(t *facts.Term) bool {
		return t.Is(facts.Call) && balanceQueries[t.Name] && len(t.Args) > 0 && !t.Args[0].Is(facts.Caller)
	}
	isTotal := func(t *facts.Term) bool {
		if !t.Is(facts.Load) {
			return false
		}
		// A total that is brought into line with the account gets over a gift.
		syncs := func(e *facts.Effect) bool { return e.Value.Find(isOfAccount) != nil }
		writers := firstFew(t.Place.Writers)
		return slices.ContainsFunc(writers, isAmountChange) && !slices.ContainsFunc(writers, syncs)
	}
	for _, g := range f.Facts.Gate {
		if !g.Test.Is(facts.Eq) {
			continue
		}
		if sides := g.Test.Args; slices.ContainsFunc(sides, isOfAccount) && slices.ContainsFunc(sides, isTotal) {
			hit := pass.Reportf(g.Site, "%s insists on `%s`. Anybody can send that account one unit, "+
				"and from then on it aborts.", f.Name, g)
			hit.Confidence, hit.Cause = report.MediumConfidence, g.Site
		}
	}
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
