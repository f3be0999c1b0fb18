package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkRedraw reports a draw that anybody can repeat, since nothing that it changes is tested first.
func checkRedraw(pass *analysis.Pass, f *model.Function) {
	isOutcome := func(e *model.Effect) bool {
		return e.Action == model.Set && e.With.From&model.FromEntropy != 0 && e.Target.Field != nil &&
			f.Reach(e.Target) == model.Anyone
	}
	draw := firstEffect(f, isOutcome)
	if draw == nil || !draw.Target.Field.Consulted || f.Guarded(f.Body.Span) || isExchange(f) {
		return
	}
	endsIt := func(e *model.Effect) bool {
		isWritten := func(o model.Origin) bool { return o.Field == e.Target.Field }
		isTested := anyCheck(f, func(c *model.Check) bool { return c.Either(isWritten) })
		return e.Action.Changes() && (e.Action != model.Set || isTested) || e.Action == model.Send
	}
	// `fill` aborts on an option that is filled already.
	fills := func(v *model.Value) bool { return v.Kind == model.Called && v.Callee.Name == "fill" }
	if !anyEffect(f, endsIt) && !slices.ContainsFunc(draw.Owner.Values, fills) {
		hit := pass.Reportf(f.At(draw.At),
			"%s draws %s anew on every call and never asks whether it has been drawn, "+
				"so anybody can repeat it until it suits.",
			f.Name, draw.Target.Field)
		hit.Severity = report.High
	}
}
