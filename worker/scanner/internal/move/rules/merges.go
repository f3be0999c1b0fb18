package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkMerges reports two records whose amounts are added up without a test that they belong to the same object.
func checkMerges(pass *analysis.Pass, f *model.Function) {
	merge := firstEffect(f, func(e *model.Effect) bool {
		isOtherRecord := e.With.Root != e.Target.Root || e.With.Keys != e.Target.Keys
		isOfOneField := e.Target.Field != nil && e.With.Field == e.Target.Field && !e.With.Size
		return e.Action == model.Credit && isOfOneField && isOtherRecord && !e.Relayed
	})
	if merge == nil || !isWorth(merge.Target.Field.Owner) || !f.HasAllTests() || f.Privileged(f.Body.Span) {
		return
	}
	link := merge.Target.Field.Owner.FindField(func(field *model.Field) bool {
		if field.Identifies != nil {
			return !field.Identifies.MadeOnlyAtPublication()
		}
		return field.Type.Name == "ID" && !field.Assigned || field.Type.Is("object", "Object")
	})
	if lock := merge.Target.Field.Owner.FindField(isLock); lock != nil && !readsOrSets(f, lock) {
		hit := pass.Reportf(f.At(merge.At),
			"%s adds one %s to another and ignores their %s, so funds can leave a lock early.",
			f.Name, lock.Owner.Name, lock.Name)
		hit.Confidence, hit.Cause = report.MediumConfidence, f.Facts
	}
	if link != nil && link.Consulted && !testsField(f, link) && !merge.Target.Field.Type.IsAsset() {
		hit := pass.Reportf(f.At(merge.At), "%s adds one %s to another without comparing their %s.",
			f.Name, link.Owner.Name, link.Name)
		hit.Confidence, hit.Cause = report.MediumConfidence, f.Facts
	}
}

// isWorth recognises an object, and a struct that can be neither copied nor dropped.
func isWorth(s *model.Struct) bool {
	return s.IsObject() || s.Module != nil && !s.Abilities.Has(ast.Copy|ast.Drop)
}

// isLock recognises a time that must have passed before some entry pays out.
func isLock(field *model.Field) bool {
	holdsBack := func(use facts.Use) bool {
		g := use.Guard
		isDue := g != nil && isOrder(g.Test) && g.Test.Args[0] == use.Load && g.Test.Args[1].From(facts.Time)
		return isDue && flowOf(use.Entry) == outwards
	}
	return len(field.Places) > 0 && slices.ContainsFunc(firstFew(field.Places[0].Uses), holdsBack)
}

func readsOrSets(f *model.Function, field *model.Field) bool {
	setsIt := func(e *model.Effect) bool {
		return e.Target.Field == field || e.Action == model.Create && e.Struct == field.Owner
	}
	return testsField(f, field) || anyEffect(f, setsIt)
}
