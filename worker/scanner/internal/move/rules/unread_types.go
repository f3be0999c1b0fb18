package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkUnreadTypes reports coins of any type that are booked to a record which names its own type, where nothing
// ever looks at that name.
func checkUnreadTypes(pass *analysis.Pass, program *model.Program) {
	isUnreadType := func(field *model.Field) bool { return !field.Consulted && namesType(field) }
	var claims []*facts.Entry
	eachExposed(func(_ *analysis.Pass, f *model.Function) {
		if paysForAnyType(f) {
			claims = append(claims, f.Facts)
		}
	})(pass, program)
	for _, s := range program.Structs {
		named := s.FindField(isUnreadType)
		if named == nil || !s.Nested || len(s.TypeParams) > 0 {
			continue
		}
		if booking := anyCoinBookedTo(pass, s); booking != nil {
			hit := pass.Reportf(booking.Via, "%s books coins of any type to the %s that its caller picks: nothing looks at %s.",
				booking.Entry.Name, s.Name, named)
			hit.Severity, hit.Cause = report.High, booking.Entry
			hit.Relate(named.Site(), named.String()+" is declared here")
		} else if claim := anyTypeClaimedBy(pass, claims, s); claim != nil {
			hit := pass.Reportf(claim.Via, "%s pays out on a %s for whichever type its caller names: nothing looks at %s.",
				claim.Entry.Name, s.Name, named)
			hit.Severity, hit.Cause = report.High, claim.Entry
			hit.Relate(named.Site(), named.String()+" is declared here")
		}
	}
}

// paysForAnyType recognises an open function that pays out, and has a type argument which nothing fixes or tests.
func paysForAnyType(f *model.Function) bool {
	entry := f.Facts
	return hasLooseType(f) && entry.Open() && !entry.Gate.Mentions(mentionsType) &&
		slices.ContainsFunc(entry.Effects, isRelease)
}

// anyTypeClaimedBy returns the removal of a record, or of a part of it, by one of some such entries.
func anyTypeClaimedBy(pass *analysis.Pass, claims []*facts.Entry, s *model.Struct) *facts.Effect {
	record := placeOf(s)
	if record == nil {
		return nil
	}
	removes := func(e *facts.Effect) bool {
		if e.Kind != facts.Removes || !e.Place.Within(record) || len(e.Keys) < 2 {
			return false
		}
		// An object that is its own key has only one type.
		return e.Keys[1].Is(facts.Input) && keyTypes[e.Keys[1].Type]
	}
	for _, entry := range firstFew(claims) {
		if !pass.Budget.Spend(len(entry.Effects)) {
			return nil
		}
		i := slices.IndexFunc(entry.Effects, removes)
		if i >= 0 && !isLookedUpByType(entry, record) && !takesOwnFunds(entry, record, entry.Effects[i].Keys) {
			return entry.Effects[i]
		}
	}
	return nil
}

// takesOwnFunds reports whether the funds lie beside the record, under the same key. Asking for them in another type
// then aborts.
func takesOwnFunds(entry *facts.Entry, record *facts.Place, keys []*facts.Term) bool {
	return slices.ContainsFunc(entry.Effects, func(e *facts.Effect) bool {
		return e.Kind == facts.Removes && !e.Place.Overlaps(record) && slices.Equal(e.Keys, keys)
	})
}

// placeOf returns the place in which such structs are kept, or nil.
func placeOf(s *model.Struct) *facts.Place {
	if field := s.FindField(func(field *model.Field) bool { return len(field.Places) > 0 }); field != nil {
		return field.Places[0].Parent
	}
	return nil
}

// hasLooseType reports whether a function has a type parameter that nothing which it borrows fixes.
func hasLooseType(f *model.Function) bool {
	for i := range f.TypeParams[:min(len(f.TypeParams), mostCalls)] {
		if !anyParam(f, func(t *model.Type) bool { return t.Ref && t.Mentions(&f.TypeParams[i]) }) {
			return true
		}
	}
	return false
}

// anyCoinBookedTo returns a change to a record that a number picks, by an entry that moves funds which a type picks.
func anyCoinBookedTo(pass *analysis.Pass, s *model.Struct) *facts.Effect {
	isPickedByType := func(e *facts.Effect) bool { return isAdjustment(e) && slices.ContainsFunc(e.Keys, isTypeName) }
	for _, field := range s.Fields {
		for _, place := range firstFew(field.Places) {
			for _, e := range firstFew(place.Writers) {
				entry := e.Entry
				if !pass.Budget.Spend(len(entry.Effects)) || !booksInto(e, place.Parent) || !entry.Open() {
					continue
				}
				isByNumber := len(e.Keys) > 1 && e.Keys[1].Is(facts.Input) && !isLookedUpByType(entry, place.Parent)
				testsType := entry.Gate.Mentions(mentionsType)
				if isByNumber && !testsType && slices.ContainsFunc(entry.Effects, isPickedByType) {
					return e
				}
			}
		}
	}
	return nil
}

func namesType(field *model.Field) bool {
	return field.Type.Name == "TypeName" || field.Type.Name == "TypeInfo"
}
