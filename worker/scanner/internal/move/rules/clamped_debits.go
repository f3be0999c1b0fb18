package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkClampedDebit reports a payout of all that the caller asks for, where their balance is lowered by at most what
// it holds, so that nothing aborts when they ask for more.
func checkClampedDebit(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	for _, asked := range amountsPaid(entry, facts.Self) {
		if !asked.Is(facts.Input) || len(entry.Unseen) > 0 || !searched(pass, f) || isExchange(f) {
			continue
		}
		isClamped := func(e *facts.Effect) bool { return isClampedBy(e, asked) && isPersonal(e.Place, e.Keys) }
		isExact := func(e *facts.Effect) bool {
			return e.Kind == facts.Subtracts && e.Value == asked && isPersonal(e.Place, e.Keys)
		}
		isLimit := func(g *facts.Guard) bool { return limitsAmount(g) && g.Test.Args[0].Contains(asked) }
		i := slices.IndexFunc(entry.Effects, isClamped)
		if i < 0 || slices.ContainsFunc(entry.Effects, isExact) || entry.Gate.Mentions(isLimit) {
			continue
		}
		debit := entry.Effects[i]
		pass.Reportf(debit.Via, "%s pays out all of `%s`, but lowers %s no further than to 0 and never compares the two.",
			entry.Name, asked.Name, debit.Place.Name).Cause = debit.Site
		return
	}
}

// isClampedBy recognises `held = if (held > n) held - n else 0` and `held -= min(held, n)`.
func isClampedBy(e *facts.Effect, amount *facts.Term) bool {
	isHeld := func(t *facts.Term) bool { return t.Is(facts.Load) && t.Place == e.Place }
	isRest := func(t *facts.Term) bool { return t.Is(facts.Sub) && isHeld(t.Args[0]) && t.Args[1] == amount }
	switch value := e.Value; {
	case !isEither(value):
		return false
	case e.Kind == facts.Sets:
		return slices.ContainsFunc(value.Args, isRest) && slices.ContainsFunc(value.Args, (*facts.Term).IsZero)
	default:
		return e.Kind == facts.Subtracts && slices.Contains(value.Args, amount) && slices.ContainsFunc(value.Args, isHeld)
	}
}
