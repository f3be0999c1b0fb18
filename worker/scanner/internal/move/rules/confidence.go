package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkConfidence reports a price from Pyth that state depends on, where nothing goes by its confidence interval.
// An interval that is fetched and then dropped shows that a test was meant.
func checkConfidence(pass *analysis.Pass, program *model.Program) {
	var reader *model.Function
	var price, interval *model.Value
	isHeeded := false
	eachFunction(func(_ *analysis.Pass, f *model.Function) {
		isHeeded = isHeeded || heedsConfidence(f)
		if read := callIn(f, (*model.Callee).GivesPythPrice); read != nil && interval == nil {
			reader, price, interval = f, read, callIn(f, (*model.Callee).GivesConfidence)
		}
	})(pass, program)
	if reader == nil || isHeeded || !anyCaller(pass, reader, changesSomething) {
		return
	}
	if interval != nil {
		hit := pass.Reportf(reader.At(interval.Node.Span),
			"%s fetches the price's confidence interval, but nothing tests it or allows for it.", reader.Name)
		hit.Severity, hit.Confidence = report.Medium, report.MediumConfidence
		return
	}
	hit := pass.Reportf(reader.At(price.Node.Span),
		"%s takes a price however wide its confidence interval is.", reader.Name)
	hit.Severity, hit.Confidence = report.Low, report.MediumConfidence
}

func changesSomething(f *model.Function) bool { return f.Facts != nil && len(f.Facts.Effects) > 0 }

// heedsConfidence reports whether a function computes with the interval, tests it, stores it or hands it on.
func heedsConfidence(f *model.Function) bool {
	if f.Sources&model.FromConfidence == 0 {
		return false
	}
	isInterval := func(o model.Origin) bool { return o.From&model.FromConfidence != 0 }
	worksWithIt := func(v *model.Value) bool {
		isKept := v.Kind == model.Packed && !v.Type.Struct.IsEvent()
		return (v.Kind == model.Operation || isKept) && isInterval(v.Origin)
	}
	return slices.ContainsFunc(f.Values, worksWithIt) ||
		anyCheck(f, func(c *model.Check) bool { return c.Either(isInterval) }) ||
		anyEffect(f, func(e *model.Effect) bool { return isInterval(e.With) })
}
