package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkFreeWorth reports an object that the project redeems for funds, made for anybody with an amount of their
// choosing that is neither paid, tested nor taken from another.
func checkFreeWorth(pass *analysis.Pass, f *model.Function) {
	if f.Traded() || f.Privileged(f.Body.Span) || len(f.Facts.Unseen) > 0 {
		return
	}
	for _, v := range f.Returns {
		s := v.Type.Struct
		if v.Kind != model.Packed || !s.IsObject() || !s.Redeemed || !searched(pass, f) {
			continue
		}
		for i, arg := range v.Args {
			if arg.IsWhole(f.Plain) && isDrawnOn(v.Initialises(i)) && !isAccountedIn(f, arg) {
				hit := pass.Reportf(f.At(v.Node.Span), "Anybody can call %s to choose %s, which comes from nowhere.",
					f.Name, v.Initialises(i))
				hit.Severity, hit.Confidence = report.High, report.MediumConfidence
				hit.Cause = checks.MissingGuard(f.Facts.Site)
				return
			}
		}
	}
}

// isDrawnOn reports whether a field is a factor or the whole of what some entry pays from another object's funds.
func isDrawnOn(field *model.Field) bool {
	pays := func(use facts.Use) bool {
		e := use.Effect
		isFromElsewhere := use.Kind == facts.AsAmount && isRelease(e) && e.Place != nil &&
			e.Place.Container != use.Load.Place.Container
		return isFromElsewhere && !isPaidFor(use.Entry) && isMultipleOrPart(e.Value, use.Load) && !isAgreed(use.Load, e)
	}
	return len(field.Places) > 0 && slices.ContainsFunc(firstFew(field.Places[0].Uses), pays)
}

func isMultipleOrPart(value, amount *facts.Term) bool {
	if value.Is(facts.DivDown) {
		value = value.Args[0]
	}
	return isMultiple(value, amount, maxScaling)
}

func isAccountedIn(f *model.Function, amount *model.Value) bool {
	bit := amount.Root.Bit()
	return anyCheck(f, func(c *model.Check) bool { return c.From()&bit != 0 && !c.Either(model.Origin.Constant) }) ||
		anyEffect(f, func(e *model.Effect) bool { return e.Action.Changes() && e.With.From&bit != 0 })
}
