package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkForgedAuthority reports a function that is kept for whom a record names, where anybody can have such a record
// and nothing ties it to what the function pays from or sets.
func checkForgedAuthority(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	named := soleAuthority(entry)
	if named == nil || isExchange(f) || len(entry.Unseen) > 0 || !searched(pass, f) {
		return
	}
	if field := testedField(f, named.Place); field == nil || !isMadeForAnyone(field.Owner) {
		return
	}
	record := named.Place.Container
	isOfRecord := func(t *facts.Term) bool {
		return t == named.Args[0] || t.Is(facts.Load) && t.Place.Container == record
	}
	involvesIt := func(e *facts.Effect) bool {
		mentions := func(t *facts.Term) bool { return t.Find(isOfRecord) != nil }
		return e.Place != nil && e.Place.Container == record || mentions(e.Value) || slices.ContainsFunc(e.Keys, mentions)
	}
	isTested := func(g *facts.Guard) bool { return g.Kind != facts.Holds && g.Test.Find(isOfRecord) != nil }
	if slices.ContainsFunc(entry.Effects, involvesIt) || entry.Gate.Mentions(isTested) {
		return
	}
	for _, e := range entry.Effects {
		isTaking := e.Kind == facts.Subtracts && !isInteger(e.Place)
		if !isTaking && (e.Kind != facts.Sets || !e.Value.Is(facts.Input)) {
			continue
		}
		if object, isCommon := (write{e, f}).target(0); isCommon && (object == nil || object.Type.Struct.Shared) {
			hit := pass.Reportf(e.Via, "%s lets whoever %s names change %s, but anybody can make a %s that names them.",
				f.Name, named.Place.Name, e.Place.Name, record)
			hit.Severity, hit.Confidence = report.High, report.MediumConfidence
			hit.Cause = checks.MissingGuard(entry.Site)
			return
		}
	}
}

// soleAuthority returns the field that the caller must be, where that is the entry's one test of its caller and
// anybody can arrange to pass it. Otherwise it returns nil.
func soleAuthority(entry *facts.Entry) (named *facts.Term) {
	for g := range entry.Gate.All() {
		switch {
		case g.Kind == facts.Holds && g.Test.Is(facts.Eq) && g.Test.Args[0].Is(facts.Caller) && named == nil:
			named = g.Test.Args[1]
		case g.Kind == facts.Holds && g.Test.Is(facts.Call) && g.Test.Name == "exists":
		case model.Restricts(g):
			return nil
		}
	}
	if !named.Is(facts.Load) || len(named.Args) != 1 {
		return nil
	}
	return named
}

// testedField returns the field that a place is, if the function tests it, and otherwise nil.
func testedField(f *model.Function, place *facts.Place) *model.Field {
	for i := range f.Checks {
		for _, field := range [...]*model.Field{f.Checks[i].Left.Field, f.Checks[i].Right.Field} {
			if field != nil && slices.Contains(firstFew(field.Places), place) {
				return field
			}
		}
	}
	return nil
}
