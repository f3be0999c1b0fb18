package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var unusedLimit = &rule{
	ID: "unused-limit", Type: "input-validation", CWE: 20,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, program *model.Program) {
		checks.LeftoverInput(pass, program.Facts)
		eachExposed(checkIdleLimit)(pass, program)
		eachExposed(checkIgnoredNumber)(pass, program)
	},
}

// checkIdleLimit reports a trade whose caller's limit is held against what they pay in, and not what comes out.
func checkIdleLimit(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	i := slices.IndexFunc(entry.Effects, func(e *facts.Effect) bool { return isPayout(e) && e.Value.Is(facts.DivDown) })
	if i < 0 {
		return
	}
	for _, g := range entry.Gate {
		if !g.Test.Is(facts.Le) || !g.Test.Args[0].Is(facts.Input) {
			continue
		}
		limit, against := g.Test.Args[0], g.Test.Args[1]
		isPaidIn := slices.Contains(amountsPaid(entry, facts.Caller), against) && !against.Has(facts.Load)
		isUsed := func(e *facts.Effect) bool { return e.Value.Contains(limit) }
		isTested := func(other *facts.Guard) bool { return other != g && other.Test.Contains(limit) }
		if isPaidIn && !slices.ContainsFunc(entry.Effects, isUsed) && !entry.Gate.Mentions(isTested) {
			pass.Reportf(g.Site,
				"%s compares `%s` with what its caller pays in, so it sets no limit on what comes out.",
				entry.Name, limit.Name)
		}
	}
}

// checkIgnoredNumber reports a number that a trade takes and never uses. With an underscore, that is on purpose.
func checkIgnoredNumber(pass *analysis.Pass, f *model.Function) {
	for _, param := range f.Params {
		isIgnored := isLeftUnused(param) && param.Type.Width() >= 64
		if isIgnored && flowOf(f.Facts)&outwards != 0 {
			hit := pass.Reportf(f.Facts.Site,
				"%s pays out and never uses `%s`, so whatever its caller asks with it is ignored.",
				f.Name, param.Name)
			hit.Confidence = report.LowConfidence
			return
		}
	}
}
