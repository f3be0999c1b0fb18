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
	isUnreadType := func(field *model.Field) bool {
		return !field.Consulted && (field.Type.Name == "TypeName" || field.Type.Name == "TypeInfo")
	}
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
		}
	}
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
				testsType := entry.Gate.Mentions(func(g *facts.Guard) bool { return g.Test.Find(isTypeName) != nil })
				if isByNumber && !testsType && slices.ContainsFunc(entry.Effects, isPickedByType) {
					return e
				}
			}
		}
	}
	return nil
}
