package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// settlement pays out the amount in a record, leaves that amount as it is, and sets a status to show that it is done.
type settlement struct {
	amount         *facts.Term
	payout, status *facts.Effect
}

// checkSettlements reports a record that can be paid out when its status shows that it has been.
func checkSettlements(pass *analysis.Pass, program *model.Program) {
	var amounts []*facts.Place
	byAmount := map[*facts.Place][]settlement{}
	eachExposed(func(_ *analysis.Pass, f *model.Function) {
		if s := settlementBy(f); s.status != nil && len(byAmount[s.amount.Place]) < mostTwins {
			if len(byAmount[s.amount.Place]) == 0 {
				amounts = append(amounts, s.amount.Place)
			}
			byAmount[s.amount.Place] = append(byAmount[s.amount.Place], s)
		}
	})(pass, program)
	for _, amount := range amounts {
		for _, s := range byAmount[amount] {
			entry := s.payout.Entry
			i := slices.IndexFunc(byAmount[amount], s.canFollow)
			if i < 0 || !entry.Open() {
				continue
			}
			earlier := byAmount[amount][i].status
			hit := pass.Reportf(s.payout.Via, "%s pays out %s even when %s has done so and set %s to `%s`.",
				entry.Name, amount.Name, earlier.Entry.Name, earlier.Place.Name, earlier.Value)
			hit.Relate(earlier.Site, "marked as done here").Cause = s.payout.Site
		}
	}
}

// settlementBy is the zero value for any other function.
func settlementBy(f *model.Function) (s settlement) {
	entry := f.Facts
	i := slices.IndexFunc(entry.Effects, func(e *facts.Effect) bool { return isRelease(e) && e.Value.Is(facts.Load) })
	if i < 0 || len(entry.Unseen) > 0 || isExchange(f) || len(entry.Gate) >= crowdedGate {
		return settlement{}
	}
	s.payout, s.amount = entry.Effects[i], entry.Effects[i].Value
	// Funds of the record's own are gone after the first time.
	if s.payout.Place == nil || s.payout.Place.Parent == s.amount.Place.Parent {
		return settlement{}
	}
	for _, e := range entry.Effects {
		isStatus := e.Kind == facts.Sets && e.Value.Is(facts.Const) && e.Place.Parent == s.amount.Place.Parent
		switch {
		case isStatus && e.Place != s.amount.Place && s.status == nil:
			s.status = e
		case isAdjustment(e) && (isFundsPlace(e.Place) || isTotal(e, s.amount)):
		case e.Kind.Writes(), isDestruction(e):
			return settlement{}
		}
	}
	return s
}

// isTotal recognises a change to an amount that is common to many such records, and does not say whose turn it is.
func isTotal(e *facts.Effect, amount *facts.Term) bool {
	isCommon := len(e.Keys) == 1 && (len(amount.Args) > 1 || e.Place.Container != amount.Place.Container)
	return isCommon && !dependsOn(amount, e.Place)
}

// canFollow reports whether a settlement's tests pass with the status that an earlier one leaves.
func (s settlement) canFollow(earlier settlement) bool {
	mark, value := earlier.status.Place, earlier.status.Value
	refuses := func(g *facts.Guard) bool {
		if !dependsOn(g.Test, mark) {
			return false
		}
		// Only a test for one other constant is sure to let this one through.
		isAgainstOther := g.Test.Is(facts.Ne) && g.Test.Args[1].Is(facts.Const) && !isSameConstant(g.Test.Args[1], value)
		return !isAgainstOther
	}
	return mark == s.status.Place && !s.payout.Passes(refuses)
}

func isSameConstant(a, b *facts.Term) bool {
	if a.Number != nil && b.Number != nil {
		return a.Number.Cmp(b.Number) == 0
	}
	return a.Name == b.Name
}
