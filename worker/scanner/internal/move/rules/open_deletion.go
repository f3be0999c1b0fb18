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
		if e.Kind != facts.Destroys || w.passes(mayHoldBack) {
			continue
		}
		// Taking funds out aborts unless they have somewhere to go, so an object that holds some must be empty.
		if object := w.param(e.Target); object != nil && object.Type.Struct.Shared && !object.Type.Struct.HoldsFunds() {
			return &act{
				what: "delete any " + object.Type.Name, at: e.Via, done: e.Site, object: object,
				severity: report.High, confidence: report.MediumConfidence,
			}
		}
	}
	return nil
}

// mayHoldBack recognises any test but that of a version, which every object in use passes.
func mayHoldBack(g *facts.Guard) bool {
	stored := switchIn(g)
	isVersion := stored != nil && stored.Type != "bool" && !slices.ContainsFunc(firstFew(stored.Writers), isByUser)
	return !isVersion
}

func isByUser(write *facts.Effect) bool { return !write.Entry.Once && !write.Demands(isPrivileged) }
