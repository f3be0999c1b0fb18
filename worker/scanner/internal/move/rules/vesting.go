package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// checkVesting looks at a payout of what has fallen due, less a tally of what has been paid.
func checkVesting(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	for _, payout := range firstFew(entry.Effects) {
		if !isPayout(payout) || !payout.Value.Is(facts.Sub) || !payout.Value.Args[1].Is(facts.Load) {
			continue
		}
		due, tally := payout.Value.Args[0], payout.Value.Args[1].Place
		i := slices.IndexFunc(entry.Effects, func(e *facts.Effect) bool { return e.Kind.Writes() && e.Place == tally })
		if i < 0 {
			continue
		}
		if note := entry.Effects[i]; note.Kind == facts.Sets && note.Value == payout.Value {
			pass.Reportf(note.Via, "%s sets %s to this payout alone and forgets the earlier ones, which can be taken again.",
				f.Name, tally.Name).Cause = note.Site
		} else if term := endlessTerm(due, tally); term != nil && !looksPastEnd(entry, payout, term) {
			pass.Reportf(payout.Via, "%s pays a share of the whole for the time gone by and never stops at %s, "+
				"so more than the whole falls due.", f.Name, term.Name).Cause = payout.Site
		}
		return
	}
}

// endlessTerm returns the duration in `whole * (now - start) / duration`, all of the tally's record, or nil.
func endlessTerm(due *facts.Term, tally *facts.Place) *facts.Place {
	isOfRecord := func(t *facts.Term) bool { return t.Is(facts.Load) && t.Place.Parent == tally.Parent }
	isElapsed := func(t *facts.Term) bool {
		return t.Is(facts.Sub) && isNow(t.Args[0]) && isOfRecord(t.Args[1])
	}
	if !due.Is(facts.DivDown) || !due.Args[0].Is(facts.Mul) {
		return nil
	}
	factors, duration := due.Args[0].Args, due.Args[1]
	if duration.Is(facts.Sub) {
		// The end, less the start.
		duration = duration.Args[0]
	}
	i := slices.IndexFunc(factors, isOfRecord)
	if i < 0 || !slices.ContainsFunc(factors, isElapsed) || !isOfRecord(duration) {
		return nil
	}
	if rateWords.In(factors[i].Place.Name) || intervalWords.In(duration.Place.Name) {
		return nil
	}
	return duration.Place
}

// A rate for each period runs on without an end.
var (
	rateWords     = words.Of("rate per salary wage")
	intervalWords = words.Of("interval frequency")
)

func looksPastEnd(entry *facts.Entry, payout *facts.Effect, term *facts.Place) bool {
	limits := func(g *facts.Guard) bool {
		isOfEnd := g.Test.Has(facts.Time) && dependsOn(g.Test, term)
		isOfAmount := isOrder(g.Test) && g.Test.Args[0].Contains(payout.Value.Args[0]) && g.Test.Args[1].Is(facts.Load)
		return isOfEnd || isOfAmount
	}
	return entry.Gate.Mentions(limits) || payout.Gate.Mentions(limits)
}
