package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// openKiosk returns a call by which anybody can have what lies in a kiosk whose capability is stored, or nil.
func openKiosk(f *model.Function) *act {
	for _, v := range f.Values {
		if !takesFromKiosk(v) || f.Guarded(f.Body.Span) || !goesToCaller(f, v) {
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

func goesToCaller(f *model.Function, thing *model.Value) bool {
	sendsIt := func(e *model.Effect) bool { return e.Action == model.Send && e.Value == thing && f.Chosen(e.With) }
	return slices.Contains(f.Returns, thing) || anyEffect(f, sendsIt)
}
