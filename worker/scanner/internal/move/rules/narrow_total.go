package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

var narrowTotal = &rule{
	ID: "narrow-total", Type: "arithmetic", CWE: 190,
	Severity: report.Low, Confidence: report.MediumConfidence, FundRisk: true,
	Check: onFacts(checkTotals),
}

// checkTotals reports a 64-bit sum of all the funds that ever passed through, which no supply bounds.
func checkTotals(pass *analysis.Pass, program *facts.Program) {
	canShrink := func(write *facts.Effect) bool { return write.Kind != facts.Adds && !write.Entry.Once }
	for _, place := range program.Places {
		if place.Type != "u64" && place.Type != "u128" || slices.ContainsFunc(place.Writers, canShrink) {
			continue
		}
		for _, write := range place.Writers {
			if place.Type == "u128" && sumsPrices(write) {
				pass.Reportf(write.Site, "%s adds a price of up to 128 bits, times the time, to %s. It cannot wrap, "+
					"so once it is full every call aborts.", write.Entry.Name, place.Name).Severity = report.Medium
				break
			}
			if place.Type != "u64" || !pass.Budget.Spend(len(write.Entry.Effects)) || !countsTurnover(write) {
				continue
			}
			pass.Reportf(write.Site,
				"%s adds every amount to the 64-bit %s, which never shrinks. "+
					"The same coins can pass through until it is full, and then every call aborts.",
				write.Entry.Name, place.Name)
			break
		}
	}
}

// countsTurnover reports whether anybody can add the whole of a payment to a total that all users share.
func countsTurnover(write *facts.Effect) bool {
	isPaid := func(e *facts.Effect) bool { return e.Kind == facts.Pays && e.Value == write.Value }
	return len(write.Keys) == 1 && write.Value != nil && !write.Demands((*facts.Guard).Privileged) &&
		slices.ContainsFunc(write.Entry.Effects, isPaid)
}

// sumsPrices recognises a ratio of two balances with 64 bits after the point, which is added up over time.
func sumsPrices(write *facts.Effect) bool {
	isUnit := func(t *facts.Term) bool {
		const bits = 64
		isShift := t.Is(facts.Other) && t.Name == "<<" && t.Args[1].Number != nil && t.Args[1].Number.Int64() >= bits
		return isShift || t.Number != nil && t.Number.BitLen() >= bits
	}
	isPrice := func(t *facts.Term) bool {
		return t.Is(facts.DivDown) && t.Args[0].From(facts.Balance) && t.Args[1].Is(facts.Balance) &&
			t.Args[0].FindOperand(isUnit) != nil
	}
	sum := write.Value
	return sum.Is(facts.Mul) && sum.From(facts.Time) && slices.ContainsFunc(sum.Args, isPrice)
}
