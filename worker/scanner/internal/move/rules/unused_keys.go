package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkUnusedKey reports funds that are drawn on whichever record an argument names, by a function that demands a key
// and ignores it, where other functions find the record by what that key stores.
func checkUnusedKey(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	if len(entry.Unused) == 0 || flowOf(entry)&outwards == 0 || !entry.Open() {
		return
	}
	for _, e := range firstFew(entry.Effects) {
		if !e.Kind.Writes() || e.Kind == facts.Adds || len(e.Keys) < 2 || !e.Keys[1].Is(facts.Input) {
			continue
		}
		for _, other := range firstFew(e.Place.Writers) {
			if !pass.Budget.Spend(len(entry.Unused)) || len(other.Keys) < 2 || !other.Keys[1].Is(facts.Load) {
				continue
			}
			stored := other.Keys[1].Place
			isKey := func(unused *facts.Term) bool { return unused.Type == stored.Container }
			if slices.ContainsFunc(entry.Unused, isKey) && !(write{e, f}).isConditional() {
				hit := pass.Reportf(e.Via, "%s draws on the record that `%s` names and never compares that with %s, "+
					"by which %s finds it.", f.Name, e.Keys[1].Name, stored.Name, other.Entry.Name)
				hit.Confidence = report.MediumConfidence
				hit.Relate(other.Site, "found by the key here").Cause = entry
				return
			}
		}
	}
}
