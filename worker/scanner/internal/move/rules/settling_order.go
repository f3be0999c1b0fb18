package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// A holding changes in three steps: its earnings are settled, it gets its new amount, and its mark is moved.

// checkOrder reports a change to a holding that leaves out one of the steps, or takes them in the wrong order.
func (pair earnings) checkOrder(pass *analysis.Pass, program *model.Program) {
	for _, change := range firstFew(pair.holding.Writers) {
		f := program.FunctionOf(change.Entry)
		if f == nil || !isAdjustment(change) || len(change.Entry.Unseen) > 0 || !searched(pass, f) {
			continue
		}
		if flaw := pair.flawIn(f, change); flaw != "" {
			hit := pass.Reportf(change.Via, "%s changes a holder's %s %s.", f.Name, pair.holding.Name, flaw)
			hit.Severity, hit.Cause = report.High, change.Site
		}
	}
}

// flawIn completes that sentence, or returns "".
func (pair earnings) flawIn(f *model.Function, change *facts.Effect) string {
	var settling, marking *facts.Effect
	for _, e := range change.Entry.Effects {
		if settling == nil && isWorkedOut(e.Value) && earningsIn(e.Value) == pair {
			settling = e
		}
		if e.Kind.Writes() && e.Kind != facts.Inserts && e.Place == pair.mark {
			marking = e
		}
	}
	switch mark := pair.mark.Name; {
	case change.Kind == facts.Adds && settling != nil && readsAfter(f, settling, change):
		return "before it settles by " + mark + ", so past earnings are counted on the new amount"
	case !isGiven(change.Value):
	case marking == nil && change.Kind == facts.Subtracts && pair.isDebt && settling != nil:
		return "and pays what it has earned, but leaves " + mark + " as it was"
	case marking == nil || marking.Kind != facts.Sets || marking.Value.IsZero():
	case pair.isDebt && marking.Via.Span.End <= change.Via.Span.Start && !marking.Value.Contains(change.Value):
		return "after it has worked out " + mark + ", which then belongs to the old amount"
	case settling == nil && len(marking.Gate) == 0 && !slices.Contains(change.Entry.Reads, pair.mark):
		return "and sets " + mark + " afresh without settling, so what it has earned is lost"
	}
	return ""
}

// readsAfter reports whether an effect happens in a call that follows a change, and so sees it. What the function
// works out itself, or passes to that call, may be a copy from before.
func readsAfter(f *model.Function, e, change *facts.Effect) bool {
	if e.Via == e.Site || e.Via.Span.Start < change.Via.Span.End {
		return false
	}
	isCopy := func(arg *model.Value) bool {
		return arg.Field != nil && slices.Contains(arg.Field.Places, change.Place)
	}
	return !slices.ContainsFunc(f.Values, func(v *model.Value) bool {
		return v.Kind == model.Called && v.Node.Start >= change.Via.Span.End && slices.ContainsFunc(v.Args, isCopy)
	})
}
