package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkAuctions reports a closing time that only the bids or only the award keep to.
func checkAuctions(pass *analysis.Pass, program *model.Program) {
	eachExposed(func(pass *analysis.Pass, award *model.Function) {
		leader := leaderPaidBy(award)
		if leader == nil {
			return
		}
		for _, lead := range firstFew(leader.Writers) {
			bid := program.FunctionOf(lead.Entry)
			if bid != nil && isBid(lead) && searched(pass, bid) {
				checkClosingTime(pass, bid, award)
			}
		}
	})(pass, program)
}

// leaderPaidBy returns the stored address to which an open function sends something, and which it leaves as it is.
func leaderPaidBy(f *model.Function) *facts.Place {
	sending := firstEffect(f, func(e *model.Effect) bool {
		return e.Action == model.Send && e.With.Field != nil && len(e.With.Field.Places) == 1 && e.Target.Field != nil
	})
	if sending == nil || !f.Facts.Open() || len(f.Facts.Unseen) > 0 || isPaidFor(f.Facts) {
		return nil
	}
	if leader := sending.With.Field.Places[0]; !touches(f.Facts, leader) {
		return leader
	}
	return nil
}

// isBid recognises a caller who takes the lead by paying more than something that is stored.
func isBid(lead *facts.Effect) bool {
	entry := lead.Entry
	outbids := func(g *facts.Guard) bool {
		return isOrder(g.Test) && g.Test.Args[0].Has(facts.Load) && isGiven(g.Test.Args[1])
	}
	return lead.Kind == facts.Sets && lead.Value.Has(facts.Caller) && entry.Open() && len(entry.Unseen) == 0 &&
		isPaidFor(entry) && entry.Gate.Mentions(outbids)
}

func checkClosingTime(pass *analysis.Pass, bid, award *model.Function) {
	const early, late = 0, 1
	if g := testOfTime(bid.Facts, early); g != nil && !waitsForAnything(award) {
		hit := pass.Reportf(award.Facts.Site,
			"%s gives the lot to whoever leads at any time, although %s is open while `%s`.",
			award.Name, bid.Name, g)
		hit.Relate(g.Site, "tested here").Cause = award.Facts
	}
	if g := testOfTime(award.Facts, late); g != nil && !waitsForAnything(bid) {
		hit := pass.Reportf(bid.Facts.Site, "%s takes bids at any time, although %s may give the lot away once `%s`.",
			bid.Name, award.Name, g)
		hit.Relate(g.Site, "tested here").Cause = bid.Facts
	}
}

// testOfTime returns a comparison that has the present on one side, and something stored on the other, or nil.
func testOfTime(entry *facts.Entry, side int) *facts.Guard {
	i := slices.IndexFunc(entry.Gate, func(g *facts.Guard) bool {
		return isOrder(g.Test) && g.Test.Args[side].IsNow() && g.Test.Args[1-side].From(facts.Load)
	})
	if i < 0 {
		return nil
	}
	return entry.Gate[i]
}

// waitsForAnything reports whether a function looks at the time, or tests a state that may stand for it.
func waitsForAnything(f *model.Function) bool {
	isOfState := func(g *facts.Guard) bool { return g.Kind == facts.State || model.Restricts(g) }
	return anyCheck(f, isOfTime) || f.Sources&model.FromClock != 0 || f.Facts.Gate.Mentions(isOfState)
}
