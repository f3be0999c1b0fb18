package rules

import (
	"cmp"
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// checkStaleMarks reports earnings that are booked for the distance from a mark, such as the time of the last update,
// by an entry that leaves the mark where it is. Each call books the same distance again.
func checkStaleMarks(pass *analysis.Pass, program *facts.Program) {
	for _, entry := range program.Entries() {
		for _, e := range entry.Effects {
			if e.Kind != facts.Adds || !isInteger(e.Place) || !e.Value.From(facts.Sub) || !pass.Budget.Spend(20) {
				continue
			}
			mark := markIn(e)
			if mark == nil || len(entry.Unseen) > 0 || !pass.Budget.Spend(len(entry.Effects)) || touches(entry, mark) {
				continue
			}
			hit := pass.Reportf(e.Site, "%s adds what has built up since %s to %s, and leaves that mark where it is.",
				entry.Name, mark.Name, e.Place.Name)
			hit.Severity, hit.Cause = report.High, mark
		}
	}
}

// markIn returns the place of the mark in `x * (now - mark)`, scaled in any way, if it is beside what is raised.
func markIn(booking *facts.Effect) *facts.Place {
	var search func(t *facts.Term, depth int) *facts.Place
	search = func(t *facts.Term, depth int) *facts.Place {
		switch {
		case depth == 0:
		case t.Is(facts.DivDown), t.Is(facts.DivUp):
			return search(t.Args[0], depth-1)
		case t.Is(facts.Mul):
			return cmp.Or(search(t.Args[0], depth-1), search(t.Args[1], depth-1))
		case t.Is(facts.Sub) && depth < maxScaling && isMarkOf(booking, t.Args[1]) && isEverRising(t.Args[0]):
			return t.Args[1].Place
		}
		return nil
	}
	return search(booking.Value, maxScaling)
}

func isMarkOf(booking *facts.Effect, t *facts.Term) bool {
	return t.Is(facts.Load) && t.Place.Parent == booking.Place.Parent && slices.Equal(t.Args, booking.Keys) &&
		!slices.ContainsFunc(firstFew(t.Place.Writers), isAdjustment)
}

// isEverRising recognises the time and an index.
func isEverRising(t *facts.Term) bool {
	if t.Is(facts.DivDown) {
		t = t.Args[0]
	}
	return t.Is(facts.Time) || t.Is(facts.Load) && len(t.Place.Writers) <= mostCallers && onlyRises(t.Place)
}
