package checks

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// Vesting looks at each payout of what has fallen due, less a tally of what has been paid.
func Vesting(pass *analysis.Pass, program *facts.Program) {
	for _, entry := range actors(pass, program) {
		if pass.Budget.Spend(len(entry.Effects)) {
			checkVesting(pass, entry)
		}
	}
}

func checkVesting(pass *analysis.Pass, entry *facts.Entry) {
	for _, payout := range entry.Effects {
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
				entry.Name, tally.Name).Cause = note.Site
		} else if term := endlessTerm(due, tally); term != nil && !looksPastEnd(payout, term) {
			pass.Reportf(payout.Via, "%s pays a share of the whole for the time gone by and never stops at %s, "+
				"so more than the whole falls due.", entry.Name, term.Name).Cause = payout.Site
		}
		return
	}
}

// endlessTerm returns the duration in `whole * (now - start) / duration`, all of the tally's record, or nil.
func endlessTerm(due *facts.Term, tally *facts.Place) *facts.Place {
	isOfRecord := func(t *facts.Term) bool { return t.Is(facts.Load) && t.Place.Parent == tally.Parent }
	isElapsed := func(t *facts.Term) bool {
		return t.Is(facts.Sub) && t.Args[0].IsNow() && isOfRecord(t.Args[1])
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

func looksPastEnd(payout *facts.Effect, term *facts.Place) bool {
	isTerm := func(t *facts.Term) bool { return t.Is(facts.Load) && t.Place == term }
	limits := func(g *facts.Guard) bool {
		isOfEnd := g.Test.Has(facts.Time) && g.Test.Find(isTerm) != nil
		isOfAmount := (g.Test.Is(facts.Le) || g.Test.Is(facts.Lt)) &&
			g.Test.Args[0].Contains(payout.Value.Args[0]) && g.Test.Args[1].Is(facts.Load)
		return isOfEnd || isOfAmount
	}
	return payout.Passes(limits)
}
