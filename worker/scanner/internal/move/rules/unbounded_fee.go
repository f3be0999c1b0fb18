package rules

import (
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkFeeRates reports a rate that is stored untested, and whose share of an amount is taken off that amount.
// Above the whole, the subtraction aborts for every user.
func checkFeeRates(pass *analysis.Pass, program *model.Program) {
	var rates []*facts.Place
	seen := map[*facts.Term]bool{}
	takers := map[*facts.Place]*facts.Effect{}
	for _, entry := range program.Facts.Entries() {
		for _, e := range entry.Effects {
			if !isWorkedOut(e.Value) || seen[e.Value] || !pass.Budget.Spend(20) {
				continue
			}
			seen[e.Value] = true
			if rate := rateTakenIn(e); rate != nil && takers[rate] == nil {
				takers[rate], rates = e, append(rates, rate)
			}
		}
	}
	for _, rate := range rates {
		for _, write := range rate.Writers {
			if !pass.Budget.Spend(len(write.Entry.Gate)) || !isUntestedRate(write) {
				continue
			}
			taker := takers[rate]
			hit := pass.Reportf(write.Via, "%s stores any rate in %s. Above the whole, %s aborts for everybody.",
				write.Entry.Name, rate.Name, taker.Entry.Name)
			hit.Relate(taker.Via, "taken off here").Cause = write.Entry
		}
	}
}

// rateTakenIn returns the place of the rate in `amount - amount * rate` or `whole - rate`, within the value of
// an effect, or of a fee that is split off a coin. It returns nil if there is none.
func rateTakenIn(e *facts.Effect) (rate *facts.Place) {
	if coin := e.Value.FindOperand(isPaidIn); coin != nil && isIntake(e) {
		// The fee is split off the coin.
		if rate = rateOf(e.Value, coin, maxScaling); rate != nil {
			return rate
		}
	}
	if rate = rateOnPayout(e); rate != nil {
		return rate
	}
	e.Value.FindOperand(func(t *facts.Term) bool {
		switch {
		case !t.Is(facts.Sub):
		case t.Args[0].Is(facts.Const) && t.Args[1].Is(facts.Load):
			rate = t.Args[1].Place
		default:
			rate = rateOf(t.Args[1], t.Args[0], maxScaling)
		}
		return rate != nil
	})
	return rate
}

// rateOnPayout returns the rate of a fee that is kept back from what the caller asks to be paid, or nil.
func rateOnPayout(fee *facts.Effect) (rate *facts.Place) {
	if fee.Kind != facts.Adds || !isIntake(fee) || isPaidFor(fee.Entry) {
		return nil
	}
	for _, asked := range amountsPaid(fee.Entry, facts.Self) {
		if rate == nil && asked.Is(facts.Input) {
			fee.Value.FindOperand(func(t *facts.Term) bool {
				rate = rateOf(t, asked, 1)
				return rate != nil
			})
		}
	}
	return rate
}

func rateOf(share, amount *facts.Term, depth int) *facts.Place {
	switch {
	case depth == 0:
	case (share.Is(facts.DivDown) || share.Is(facts.DivUp)) && share.Args[1].Is(facts.Const):
		return rateOf(share.Args[0], amount, depth-1)
	case share.Is(facts.Mul):
		for side, factor := range share.Args {
			if other := share.Args[1-side]; factor == amount && other.Is(facts.Load) {
				return other.Place
			}
		}
	}
	return nil
}

func isUntestedRate(write *facts.Effect) bool {
	given := write.Value
	if given.Is(facts.DivDown) {
		given = given.Args[0]
	}
	isTested := func(g *facts.Guard) bool {
		isFloor := isOrder(g.Test) && g.Test.Args[0].Is(facts.Const) && g.Test.Args[1] == given
		return !isFloor && g.Test.Contains(given)
	}
	if len(write.Entry.Gate) >= crowdedGate {
		return false
	}
	isStore := write.Kind == facts.Sets || write.Kind == facts.Inserts
	isSetting := isStore && given.Is(facts.Input) && isWideInteger(given.Type)
	return isSetting && !write.Passes(isTested)
}

// isWideInteger leaves out a byte, which holds no great rate, and a struct, whose constructor may have tested it.
func isWideInteger(name string) bool { return (&model.Type{Name: name}).Width() > 8 }
