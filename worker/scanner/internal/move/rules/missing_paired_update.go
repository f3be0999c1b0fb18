package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var missingPairedUpdate = &rule{
	ID: "missing-paired-update", Type: "missing-state-update", CWE: 841,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, whole *model.Program) {
		program := whole.Facts
		checks.Symmetry(pass, withoutOpenings(pass, whole))
		checkTotalsOnExit(pass, program)
		checkHoldings(pass, program)
		checkShareBooks(pass, program)
		checks.ShareWorth(pass, program)
		checkOneWayTotals(pass, program)
		checkStaleMarks(pass, program)
		checkStaleAccruals(pass, whole)
		checkShadows(pass, program)
		checkSupplyCounts(pass, program)
		checkCompanionTables(pass, program)
		checkCounts(pass, program)
		eachExposed(checkStalePositions)(pass, whole)
		checkCheckpoints(pass, whole)
	},
}

// withoutOpenings returns the program's places, less the writes that count a payment which goes into a new object.
// Making an object is no write in the facts, so these would seem to lack their other half.
func withoutOpenings(pass *analysis.Pass, program *model.Program) *facts.Program {
	opens := map[*facts.Entry]bool{}
	makesAccount := func(e *model.Effect) bool {
		return e.Action == model.Create && e.Struct.IsObject() && e.Struct.HoldsFunds()
	}
	eachExposed(func(_ *analysis.Pass, f *model.Function) {
		if anyEffect(f, makesAccount) {
			opens[f.Facts] = true
		}
	})(pass, program)
	isOpening := func(e *facts.Effect) bool { return e.Kind == facts.Adds && isPaidIn(e.Value) && opens[e.Entry] }
	places := slices.Clone(program.Facts.Places)
	for i, place := range places {
		if slices.ContainsFunc(place.Writers, isOpening) {
			rest := *place
			rest.Writers = slices.DeleteFunc(slices.Clone(place.Writers), isOpening)
			places[i] = &rest
		}
	}
	return &facts.Program{Places: places}
}
