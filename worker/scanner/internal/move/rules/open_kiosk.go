package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// openKiosk returns a call by which anybody can have what lies in a kiosk whose capability is stored, or nil.
func openKiosk(f *model.Function) *act {
	if !slices.ContainsFunc(f.Values, takesFromKiosk) || f.Guarded(f.Body.Span) {
		return nil
	}
	given := givenToCaller(f)
	for _, v := range f.Values {
		if !takesFromKiosk(v) || !given[v] || isOneEach(f, v) {
			continue
		}
		if key := v.Args[1]; key.Root > 0 && key.Field != nil && f.Reach(key.Origin) != model.Holder {
			site := f.At(v.Node.Span)
			return &act{
				what: "empty a kiosk with " + key.Field.String(), at: site, done: site, object: f.Param(key.Origin),
				severity: report.Critical, confidence: report.MediumConfidence,
			}
		}
	}
	return nil
}

func takesFromKiosk(v *model.Value) bool {
	isOfKiosk := v.Kind == model.Called && v.Callee.Module == "kiosk" && len(v.Args) > 1
	return isOfKiosk && (v.Callee.Name == "take" || v.Callee.Name == "withdraw")
}

// isOneEach recognises a drop: the code picks the item, and notes who has had one.
func isOneEach(f *model.Function, take *model.Value) bool {
	notesCaller := func(e *facts.Effect) bool {
		return e.Kind == facts.Inserts && (e.Value.Is(facts.Caller) || len(e.Keys) > 1 && last(e.Keys).Is(facts.Caller))
	}
	isPicked := take.Callee.Name == "take" && !f.Chosen(last(take.Args).Origin)
	return isPicked && slices.ContainsFunc(firstFew(f.Facts.Effects), notesCaller)
}

func givenToCaller(f *model.Function) map[*model.Value]bool {
	given := map[*model.Value]bool{}
	for _, v := range f.Returns {
		given[v] = true
	}
	for i := range f.Effects {
		if e := &f.Effects[i]; e.Action == model.Send && f.Chosen(e.With) {
			given[e.Value] = true
		}
	}
	return given
}
