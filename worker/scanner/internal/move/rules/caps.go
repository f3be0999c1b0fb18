package rules

import (
	"math/big"
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkCaps reports a way to raise a count or a total past the cap to which another entry holds it.
func checkCaps(pass *analysis.Pass, program *model.Program) {
	caps := map[*facts.Place]*facts.Guard{}
	for _, entry := range program.Facts.Entries() {
		for _, g := range entry.Gate {
			if total := cappedBy(g, entry); total != nil && caps[total] == nil {
				caps[total] = g
			}
		}
	}
	if len(caps) == 0 {
		return
	}
	eachExposed(func(pass *analysis.Pass, f *model.Function) {
		for _, e := range f.Facts.Effects {
			if test := caps[e.Place]; test != nil && searched(pass, f) && passesCap(f, e, test) {
				hit := pass.Reportf(e.Via, "%s raises %s without the test `%s`, which %s makes.",
					f.Name, e.Place.Name, test, test.Site.Function)
				hit.Relate(test.Site, "tested here").Cause = test.Site
			}
		}
	})(pass, program)
}

// cappedBy returns the total in a test such as `total + amount <= cap`, if the entry raises it, or nil.
func cappedBy(g *facts.Guard, entry *facts.Entry) *facts.Place {
	if !isOrder(g.Test) {
		return nil
	}
	total, limit := g.Test.Args[0], g.Test.Args[1]
	if total.Is(facts.Add) {
		total = total.Args[0]
	}
	isSetting := limit.Is(facts.Const) && limit.Number != nil && !isWidthLimit(limit.Number) ||
		limit.Is(facts.Load) && !slices.ContainsFunc(firstFew(limit.Place.Writers), isAdjustment)
	if !total.Is(facts.Load) || !isSetting {
		return nil
	}
	raisesIt := func(e *facts.Effect) bool { return e.Kind == facts.Adds && e.Place == total.Place }
	if !slices.ContainsFunc(entry.Effects, raisesIt) {
		return nil
	}
	return total.Place
}

// isWidthLimit recognises a test against overflow, which the addition makes anyway.
func isWidthLimit(n *big.Int) bool { return n.BitLen() >= 63 }

func passesCap(f *model.Function, e *facts.Effect, test *facts.Guard) bool {
	isAsked := isGiven(e.Value) || e.Value.Is(facts.Const)
	if e.Kind != facts.Adds || !isAsked || e.Demands(isPrivileged) || len(f.Facts.Unseen) > 0 {
		return false
	}
	// What settles a debt or moves an amount about takes from somewhere else, and makes nothing new.
	offsets := func(other *facts.Effect) bool { return other.Kind == facts.Subtracts && isInteger(other.Place) }
	tested := e.Place
	if limit := test.Test.Args[1]; limit.Is(facts.Load) {
		tested = limit.Place
	}
	makesNothingNew := slices.ContainsFunc(f.Facts.Effects, offsets) || slices.ContainsFunc(f.Params, isSettlement)
	return !makesNothingNew && !looksAt(f, tested)
}

func isSettlement(param *model.Value) bool { return param.Type.Struct.IsHotPotato() && !param.Type.Ref }
