package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// openDeletion returns the end of a shared object that anybody can bring about at any time, or nil.
func openDeletion(f *model.Function) *act {
	entry := f.Facts
	hasUnstatedTest := len(f.Checks) > len(entry.Gate)
	if flowOf(entry) != 0 || hasUnstatedTest {
		return nil
	}
	for _, e := range entry.Effects {
		w := write{e, f}
		if e.Kind != facts.Destroys {
			continue
		}
		object := w.param(e.Target)
		if object != nil && canEndInUse(object.Type.Struct) && !w.Passes(holdsBack(object.Type.Struct)) {
			return &act{
				what: "delete any " + object.Type.Name, at: e.Via, done: e.Site, object: object,
				severity: report.High, confidence: report.MediumConfidence,
			}
		}
	}
	return nil
}

// canEndInUse leaves out an object with parts that cannot be dropped. Taking it apart aborts unless those are empty.
func canEndInUse(s *model.Struct) bool {
	mustBeEmpty := func(field *model.Field) bool {
		return field.Type.Name == "Option" || field.Type.IsCollection() && field.Type.Name != "vector"
	}
	return s != nil && s.Shared && !s.HoldsFunds() && !s.HasField(mustBeEmpty)
}

// holdsBack returns a test for any guard but that of a version, which every object in use passes.
func holdsBack(object *model.Struct) func(*facts.Guard) bool {
	return func(g *facts.Guard) bool {
		stored := switchIn(g)
		if stored == nil || stored.Type == "bool" || slices.ContainsFunc(firstFew(stored.Writers), isByUser) {
			return true
		}
		return isStage(object.FindField(func(f *model.Field) bool { return slices.Contains(f.Places, stored) }), g.Test)
	}
}
