package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// A holding changes in three steps: its earnings are settled, it gets its new amount, and its mark is moved.

// checkOrder reports a change to a holding that leaves out one of the steps, or takes them in the wrong order.
func (pair earnings) checkOrder(pass *analysis.Pass, program *model.Program) {
	for _, change := range firstFew(pair.holding.Writers) {
		f := program.FunctionOf(change.Entry)
		if f == nil || !isAdjustment(change) || len(change.Entry.Unseen) > 0 || !searched(pass, f) {
			continue
		}
		if flaw := pair.flawIn(pass, f, change); flaw != "" {
			hit := pass.Reportf(change.Via, "%s changes a holder's %s %s.", f.Name, pair.holding.Name, flaw)
			hit.Severity, hit.Cause = report.High, change.Site
		}
	}
}

// flawIn completes that sentence, or returns "".
func (pair earnings) flawIn(pass *analysis.Pass, f *model.Function, change *facts.Effect) string {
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
		if len(assignments(pass, f, pair.mark, change.Via.Span.End)) == 0 {
			return "after it has worked out " + mark + ", which then belongs to the old amount"
		}
	case hasNothingToLose(f, change):
	case settling == nil && len(marking.Gate) == 0 && !slices.Contains(change.Entry.Reads, pair.mark):
		return "and sets " + mark + " afresh without settling, so what it has earned is lost"
	}
	return ""
}

var forfeitWords = words.Of("emergency forfeit")

// hasNothingToLose recognises a holding that must be empty, and an exit that gives up the earnings on purpose.
func hasNothingToLose(f *model.Function, change *facts.Effect) bool {
	isEmpty := func(g *facts.Guard) bool {
		isZero := g.Test.Is(facts.Eq) && slices.ContainsFunc(g.Test.Args, (*facts.Term).IsZero)
		return isZero && dependsOn(g.Test, change.Place)
	}
	return change.Demands(isEmpty) || forfeitWords.In(f.Name)
}

// assignments returns the statements that assign to a place in a function, from some position on, and in what it calls
// there. An entry's effects cannot tell that: they have only the first of several writes of one expression.
func assignments(pass *analysis.Pass, f *model.Function, place *facts.Place, start int32) (found []model.Store) {
	seen := map[*model.Function]bool{}
	var visit func(*model.Function, int32, int)
	visit = func(f *model.Function, start int32, depth int) {
		if seen[f] || depth < 0 || !pass.Budget.Spend(len(f.Values)) {
			return
		}
		seen[f] = true
		for _, store := range f.Stores {
			if store.Node.End > start && isFieldAt(store.Place, place) {
				found = append(found, store)
			}
		}
		for _, v := range f.Values {
			if v.Kind == model.Called && v.Node.End > start && !v.Callee.IsAbsent() {
				visit(v.Callee.Function, 0, depth-1)
			}
		}
	}
	visit(f, start, maxCallers)
	return found
}

func isFieldAt(v *model.Value, place *facts.Place) bool {
	return v.Field != nil && slices.Contains(firstFew(v.Field.Places), place)
}

// readsAfter reports whether an effect happens in a call that follows a change, and so sees it. What the function
// works out itself, or passes to that call, may be a copy from before.
func readsAfter(f *model.Function, e, change *facts.Effect) bool {
	if e.Via == e.Site || e.Via.Span.Start < change.Via.Span.End || isElsewhere(e, change) {
		return false
	}
	isCopy := func(arg *model.Value) bool { return isFieldAt(arg, change.Place) }
	isFromBefore := func(arg *model.Value) bool {
		isNumber := arg.Kind != model.Parameter && arg.Type.Width() > 0 && !arg.Constant()
		isClock := arg.Kind == model.Called && arg.Callee.Gives(model.FromClock)
		return isNumber && !isClock && arg.Node != nil && arg.Node.End <= change.Via.Span.Start
	}
	return !slices.ContainsFunc(f.Values, func(v *model.Value) bool {
		if v.Kind != model.Called || v.Node.Start < change.Via.Span.End {
			return false
		}
		isHandedOver := v.Node.Span == e.Via.Span && slices.ContainsFunc(v.Args, isFromBefore)
		return isHandedOver || slices.ContainsFunc(v.Args, isCopy)
	})
}

// isElsewhere reports whether an effect and a change are in opposite branches of one test.
func isElsewhere(e, change *facts.Effect) bool {
	return slices.ContainsFunc(change.Gate, func(g *facts.Guard) bool {
		isOpposite := func(other *facts.Guard) bool { return other.Site == g.Site && !facts.Same(g.Test, other.Test) }
		return slices.ContainsFunc(e.Gate, isOpposite)
	})
}
