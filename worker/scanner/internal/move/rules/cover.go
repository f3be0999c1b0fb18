package rules

import (
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// cover is a test that what a holder has is enough for what they owe.
type cover struct{ debt, pledge *facts.Place }

// checkCover reports an entry that raises a holder's debt, or lets them take from their pledge, without the test
// that another entry makes between the two.
func checkCover(pass *analysis.Pass, program *model.Program) {
	var covers []cover
	tests := map[cover]*facts.Guard{}
	for _, entry := range program.Facts.Entries() {
		for _, g := range entry.Gate {
			c := coverIn(g)
			isNew := c.debt != nil && tests[c] == nil && pass.Budget.Spend(len(entry.Effects))
			if isNew && slices.ContainsFunc(entry.Effects, c.isWeakenedBy) && !testsPayment(entry, g) {
				tests[c], covers = g, append(covers, c)
			}
		}
	}
	if len(covers) == 0 {
		return
	}
	for _, c := range covers {
		for _, change := range slices.Concat(c.debt.Writers, c.pledge.Writers) {
			f := program.FunctionOf(change.Entry)
			if f != nil && c.isWeakenedBy(change) && searched(pass, f) {
				c.check(pass, f, change, tests[c])
			}
			if f != nil && c.isSeizure(change) && searched(pass, f) {
				c.checkSeizure(pass, f, change)
			}
		}
	}
}

func (c cover) check(pass *analysis.Pass, f *model.Function, change *facts.Effect, test *facts.Guard) {
	if change.Demands(isPrivileged) || !isOnlyOracle(f.Facts) || !f.IsFullyKnown() {
		return
	}
	other := c.debt
	if change.Place == c.debt {
		other = c.pledge
	}
	if !looksAt(f, other) && !touches(f.Facts, other) {
		hit := pass.Reportf(change.Via, "%s changes %s without testing it against %s, as %s does.",
			f.Name, change.Place.Name, other.Name, test.Site.Function)
		hit.Severity, hit.Cause = report.High, f.Facts
		hit.Relate(test.Site, "tested here")
	}
}

// testsPayment recognises a test that there is enough for an amount which the entry then takes.
func testsPayment(entry *facts.Entry, g *facts.Guard) bool {
	return slices.ContainsFunc(entry.Effects, func(e *facts.Effect) bool {
		return e.Kind == facts.Subtracts && e.Value == g.Test.Args[0]
	})
}

// isOnlyOracle reports whether an entry runs no absent code but an oracle's, which tests no debts.
func isOnlyOracle(entry *facts.Entry) bool {
	return !slices.ContainsFunc(entry.Unseen, func(callee string) bool {
		module, _, _ := strings.Cut(callee, "::")
		return !oracleModules[module]
	})
}

func coverIn(g *facts.Guard) cover {
	if !isOrder(g.Test) {
		return cover{}
	}
	debt := holdingIn(g.Test.Args[0])
	if debt == nil {
		return cover{}
	}
	pledge := holdingIn(g.Test.Args[1])
	if pledge == nil || pledge.Place == debt.Place || pledge.Args[0] != debt.Args[0] {
		return cover{}
	}
	return cover{debt.Place, pledge.Place}
}

// holdingIn returns the first amount of a holder's that a side of a test is worked out from, or nil.
func holdingIn(side *facts.Term) *facts.Term {
	isHolding := func(t *facts.Term) bool {
		isAmount := t.Is(facts.Load) && slices.ContainsFunc(firstFew(t.Place.Writers), isAdjustment)
		return isAmount && isPersonal(t.Place, t.Args)
	}
	isAmount := func(t *facts.Term) bool { return isHolding(t) || t.Is(facts.Balance) && isHolding(t.Args[0]) }
	found := side.FindOperand(isAmount)
	if found.Is(facts.Balance) {
		return found.Args[0]
	}
	return found
}

// isWeakenedBy reports whether a change lets its caller raise the debt or lower the pledge.
func (c cover) isWeakenedBy(e *facts.Effect) bool {
	weakens := e.Kind == facts.Adds && e.Place == c.debt || e.Kind == facts.Subtracts && e.Place == c.pledge
	return weakens && e.Value.From(facts.Input)
}

// isSeizure reports whether a change takes from the pledge of somebody whom the caller names.
func (c cover) isSeizure(e *facts.Effect) bool {
	return e.Kind == facts.Subtracts && e.Place == c.pledge && slices.ContainsFunc(e.Keys, isNamedAddress) &&
		!e.Demands(model.Restricts)
}

// checkSeizure reports a liquidation that never asks whether the debt is still covered.
func (c cover) checkSeizure(pass *analysis.Pass, f *model.Function, seizure *facts.Effect) {
	weighs := func(g *facts.Guard) bool {
		reads := func(place *facts.Place) bool {
			return g.Test.Find(func(t *facts.Term) bool { return t.Place == place }) != nil
		}
		return reads(c.debt) && reads(c.pledge)
	}
	entry := f.Facts
	isWhole := isOnlyOracle(entry) && f.IsFullyKnown() && len(entry.Gate) < crowdedGate
	if isWhole && !seizure.Passes(weighs) {
		hit := pass.Reportf(seizure.Via, "%s takes from anybody's %s without testing whether it still covers %s.",
			f.Name, c.pledge.Name, c.debt.Name)
		hit.Severity, hit.Cause = report.High, entry
	}
}
