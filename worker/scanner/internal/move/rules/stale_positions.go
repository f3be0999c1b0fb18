package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkStalePositions reports a removal from a list at a position that a table keeps. Another element moves into the
// gap, and the table must say so.
func checkStalePositions(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	for _, e := range firstFew(entry.Effects) {
		if e.Kind != facts.Removes || !e.Value.Is(facts.Load) || len(e.Value.Args) < 2 || len(entry.Unseen) > 0 {
			continue
		}
		positions := e.Value.Place
		notesEnd := func(write *facts.Effect) bool {
			return write.Kind == facts.Inserts && isLengthOf(write.Value, e.Place)
		}
		corrects := func(write *facts.Effect) bool { return write.Place == positions && write.Kind != facts.Removes }
		if slices.ContainsFunc(firstFew(positions.Writers), notesEnd) && !slices.ContainsFunc(entry.Effects, corrects) {
			pass.Reportf(e.Via, "%s removes from %s and so moves another element, whose position in %s stays as it was.",
				f.Name, e.Place.Name, positions.Name).Cause = e.Site
		}
	}
}

func isLengthOf(t *facts.Term, list *facts.Place) bool {
	return t.Is(facts.Member) && t.Name == "length" && len(t.Args) == 1 && t.Args[0].Place == list
}
