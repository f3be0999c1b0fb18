package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var unsafeOraclePrice = &rule{
	ID: "unsafe-oracle-price", Type: "oracle", CWE: 345,
	Severity: report.High, Confidence: report.HighConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, program *model.Program) {
		code := listings{pass.Budget, program.Trees}
		check := func(pass *analysis.Pass, ins *model.Instruction) { checkPrices(pass, ins, code) }
		perInstruction(check)(pass, program)
		checkWaivedAges(pass, program, code)
	},
}

// priceAge is the cause of all stale readings of one feed in one instruction.
type priceAge struct {
	ins  *model.Instruction
	feed *model.Account
}

func checkPrices(pass *analysis.Pass, ins *model.Instruction, code listings) {
	for _, price := range ins.Prices {
		if !pass.Budget.Spend(len(ins.Prices)) {
			return
		}
		feed := price.Feed
		switch {
		// This is the instruction that publishes the price, or absent code may test its age.
		case price.Own && (feed.Changed() || feed.Ever(model.ContentsVetted)):
		// A wrapper that hands on the whole reading leaves its age to whoever takes it.
		case !price.Fresh && !ins.TimeChecked && !price.HandedOn:
			hit := pass.Reportf(price.Site, "`%s` takes a price from `%s` and never checks when it was published, so "+
				"it accepts one of any age.", ins.Name, price.Getter)
			hit.Cause = priceAge{ins, feed}
			if !ins.Handler && feed == nil {
				// Absent code loaded this feed, and may have tested its age then.
				hit.Severity, hit.Confidence = report.Low, report.LowConfidence
			}
		case feed != nil && !isIdentified(ins, feed) && !feed.Pinned(price.Point) && !feed.Ever(model.ContentsVetted):
			declared(pass.Reportf(price.Site, "`%s` takes a price from `%s` without checking which feed that is, so "+
				"a caller can pass the price of another asset.", ins.Name, nameOf(feed)), feed)
		case isBareAggregate(price) && !ins.ConfidenceRead && ignoresStatus(pass, ins) && !lendsFeed(code, price):
			hit := pass.Reportf(price.Site, "`%s` uses Pyth's raw aggregate price and tests neither its status nor "+
				"its confidence interval, so it trusts a feed that is halted or uncertain.", ins.Name)
			hit.Severity, hit.Confidence = report.Medium, report.MediumConfidence
		case price.Used && !price.HandedOn && !ins.ConfidenceRead && price.Getter != "latest_round_data":
			hit := pass.Reportf(price.Site, "`%s` uses the price from `%s` and ignores its confidence interval, so "+
				"it trusts a price that the publishers disagree on.", ins.Name, price.Getter)
			hit.Severity, hit.Confidence = report.Low, report.MediumConfidence
		}
	}
}

// isIdentified reports whether any reading of a feed tests which one it is.
func isIdentified(ins *model.Instruction, feed *model.Account) bool {
	return slices.ContainsFunc(ins.Prices, func(p *model.Price) bool { return p.Feed == feed && p.Identified })
}
