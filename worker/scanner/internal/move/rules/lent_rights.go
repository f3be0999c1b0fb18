package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkLentRights reports a function that lets anybody act with a capability which is kept in somebody's object.
// Absent code that is shown the capability cannot see whom the object names as its owner.
func checkLentRights(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	if len(entry.Unseen) == 0 || entry.Gate.Mentions((*facts.Guard).OnCaller) || isExchange(f) {
		return
	}
	for i := range f.Checks {
		c := &f.Checks[i]
		object := f.Param(c.Left)
		isRight := c.Left.Field != nil && c.Left.Field.Type.Struct.IsCapability()
		if c.Relation < model.Handed || object == nil || !isRight {
			continue
		}
		if !object.Type.Mutable || object.Type.Struct.Reach() != model.Anyone || !isSteered(f) {
			return
		}
		owner := object.Type.Struct.FindField(isTestedOwner)
		if owner != nil && !testsField(f, owner) {
			hit := pass.Reportf(f.At(c.At),
				"Anybody can call %s to act with %s: unlike other functions, it never compares the caller with %s.",
				f.Name, c.Left.Field, owner)
			hit.Severity, hit.Confidence = report.High, report.MediumConfidence
			hit.Cause = checks.MissingGuard(entry.Site)
		}
		return
	}
}

// isSteered leaves out upkeep that waits for a price, a time or an amount to pass a mark.
func isSteered(f *model.Function) bool { return !f.Facts.Gate.Mentions(checks.IsDue) }

// isTestedOwner reports whether some entry insists that the caller is whom a field names.
func isTestedOwner(field *model.Field) bool {
	return field.Type.Name == "address" && slices.ContainsFunc(firstFew(field.Places), func(place *facts.Place) bool {
		isAuthority := func(use facts.Use) bool { return use.Kind == facts.AsAuthority }
		return slices.ContainsFunc(firstFew(place.Uses), isAuthority)
	})
}
