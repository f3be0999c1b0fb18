package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkAllowance reports a draw on somebody else's record that is held against what they allow the caller, and leaves
// that allowance as it is.
func checkAllowance(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	for _, draw := range firstFew(entry.Effects) {
		if draw.Kind != facts.Subtracts || !draw.Value.Is(facts.Input) || len(entry.Unseen) > 0 || !searched(pass, f) {
			continue
		}
		owner := last(draw.Keys)
		for _, g := range entry.Gate {
			if !isOrder(g.Test) || g.Test.Args[0] != draw.Value || !isNamedAddress(owner) {
				continue
			}
			allowed := g.Test.Args[1]
			isForPair := allowed.Is(facts.Load) && allowed.Has(facts.Caller) && allowed.Contains(owner)
			if isForPair && !isUsedUp(entry, allowed) && slices.ContainsFunc(firstFew(allowed.Place.Writers), isByUser) {
				hit := pass.Reportf(draw.Via, "%s spends within %s and never lowers it, so one allowance is good again and again.",
					f.Name, allowed.Place.Name)
				hit.Relate(g.Site, "tested here").Cause = draw.Site
				return
			}
		}
	}
}

// isUsedUp reports whether an entry changes an allowance, or a tally of what is spent that has the same keys.
func isUsedUp(entry *facts.Entry, allowed *facts.Term) bool {
	isTally := func(e *facts.Effect) bool { return isAdjustment(e) && slices.Equal(e.Keys, allowed.Args) }
	return touches(entry, allowed.Place) || slices.ContainsFunc(entry.Effects, isTally)
}
