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
		} else if claim := anyTypeClaimedBy(pass, program, s); claim != nil {
			hit := pass.Reportf(claim.Via, "%s pays out on a %s for whichever type its caller names: nothing looks at %s.",
				claim.Entry.Name, s.Name, named)
			hit.Severity, hit.Cause = report.High, claim.Entry
			hit.Relate(named.Site(), named.String()+" is declared here")
		}
	}
}

// anyTypeClaimedBy returns the removal of a record, or of a part of it, by an open entry that pays out and has a type
// argument which no stored object fixes.
func anyTypeClaimedBy(pass *analysis.Pass, program *model.Program, s *model.Struct) *facts.Effect {
	record := placeOf(s)
	if record == nil || !pass.Budget.Spend(len(program.Functions)) {
		return nil
	}
	for _, f := range program.Functions {
		entry := f.Facts
		if entry == nil || !hasLooseType(f) || !searched(pass, f) || !entry.Open() || entry.Gate.Mentions(mentionsType) {
			continue
		}
		removes := func(e *facts.Effect) bool {
			return e.Kind == facts.Removes && e.Place.Within(record) && len(e.Keys) > 1 && e.Keys[1].Is(facts.Input)
		}
		i := slices.IndexFunc(entry.Effects, removes)
		if i >= 0 && slices.ContainsFunc(entry.Effects, isRelease) && !isLookedUpByType(entry, record) {
			return entry.Effects[i]
		}
	}
	return nil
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
