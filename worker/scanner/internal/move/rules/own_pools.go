package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// reserves are the two sides of a pool, in either order.
type reserves [2]*facts.Place

// checkOwnPools reports the ratio of the reserves of one of the project's own pools, where it decides a payment by
// an entry that does not trade there.
func checkOwnPools(pass *analysis.Pass, whole *model.Program) {
	program := whole.Facts
	swaps := swapsOf(pass, program)
	if len(swaps) == 0 {
		return
	}
	for _, entry := range program.Entries() {
		if !pass.Budget.Spend(20 * (len(entry.Effects) + len(entry.Gate))) {
			return
		}
		isSpot := func(t *facts.Term) bool { return swaps[reservesIn(t)] != nil }
		payment, price := pricedBy(entry, isSpot)
		if price == nil {
			continue
		}
		pool := reservesIn(price)
		if touches(entry, pool[0]) || touches(entry, pool[1]) || isCrossChecked(entry, isSpot) {
			continue
		}
		swap := swaps[pool]
		hit := pass.Reportf(payment.Via,
			"%s moves funds according to the ratio of %s to %s, which anybody can move with %s in the same transaction.",
			entry.Name, pool[0].Name, pool[1].Name, swap.Entry.Name)
		hit.Relate(swap.Site, "the reserves are moved here").Cause = entry
		relateRatio(pass, hit, whole, pool[1])
	}
}

// relateRatio points at the first division by a reserve, in a function that changes nothing.
func relateRatio(pass *analysis.Pass, hit *analysis.Hit, program *model.Program, reserve *facts.Place) {
	for _, f := range program.Functions {
		if !pass.Budget.Spend(1+len(f.Values)) || len(f.Effects) > 0 {
			continue
		}
		for _, v := range f.Values {
			_, divisor := shareOfTotal(v)
			if divisor != nil && divisor.Field != nil && slices.Contains(firstFew(divisor.Field.Places), reserve) {
				hit.Relate(f.At(v.Node.Span), "the price is worked out here")
				return
			}
		}
	}
}

// swapsOf finds the pools in which anybody can add to one reserve and take from the other, at a rate that both decide.
func swapsOf(pass *analysis.Pass, program *facts.Program) map[reserves]*facts.Effect {
	swaps := map[reserves]*facts.Effect{}
	for _, entry := range program.Entries() {
		if !entry.Open() || flowOf(entry) != inwards|outwards {
			continue
		}
		effects := firstFew(entry.Effects)
		for _, out := range effects {
			if out.Kind != facts.Subtracts || !out.Value.From(facts.Mul) || !pass.Budget.Spend(20*len(effects)) {
				continue
			}
			for _, in := range effects {
				if isOtherSide(in, out) && dependsOn(out.Value, in.Place) && dependsOn(out.Value, out.Place) {
					swaps[reserves{in.Place, out.Place}], swaps[reserves{out.Place, in.Place}] = out, out
				}
			}
		}
	}
	return swaps
}

func isOtherSide(in, out *facts.Effect) bool {
	return in.Kind == facts.Adds && in.Place != out.Place && in.Place.Parent == out.Place.Parent &&
		slices.Equal(in.Keys, out.Keys)
}

// reservesIn returns the places of a and b in `a / b` or `x * a / b`, and none for any other term.
func reservesIn(ratio *facts.Term) reserves {
	if !ratio.Is(facts.DivDown) && !ratio.Is(facts.DivUp) {
		return reserves{}
	}
	divisor := measured(ratio.Args[1])
	if !divisor.Is(facts.Load) {
		return reserves{}
	}
	factors := ratio.Args[:1]
	if factors[0].Is(facts.Mul) {
		factors = factors[0].Args
	}
	for _, factor := range factors {
		if stored := measured(factor); stored.Is(facts.Load) && stored.Place.Parent == divisor.Place.Parent {
			return reserves{stored.Place, divisor.Place}
		}
	}
	return reserves{}
}
