package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var reusableVote = &rule{
	ID: "reusable-vote", Type: "logic", CWE: 837,
	Severity: report.High, Confidence: report.MediumConfidence, FundRisk: true,
	Check: eachExposed(func(pass *analysis.Pass, f *model.Function) {
		checkVote(pass, f)
		checkApproval(pass, f)
	}),
}

// checkApproval reports a member who can raise a count of approvals as often as they like.
func checkApproval(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	isMember := func(g *facts.Guard) bool { return g.OnCaller() && g.Test.Is(facts.Call) && g.Test.Has(facts.Caller) }
	if len(entry.Effects) > fewEffects || flowOf(entry) != 0 || len(entry.Unseen) > 0 || !entry.Gate.Demands(isMember) {
		return
	}
	i := slices.IndexFunc(entry.Effects, func(e *facts.Effect) bool {
		return e.Kind == facts.Adds && isStep(e) && slices.ContainsFunc(firstFew(e.Place.Uses), isQuorumTest)
	})
	if i < 0 || !searched(pass, f) {
		return
	}
	tally := entry.Effects[i]
	mayRefuse := func(e *facts.Effect) bool {
		return e != tally && (e.Kind != facts.Inserts || looksAt(f, e.Place))
	}
	// Only a vector takes the same voter twice.
	fillsSet := func(e *model.Effect) bool {
		return e.Action == model.Grow && (e.Target.Field == nil || e.Target.Field.Type.Name != "vector")
	}
	if !slices.ContainsFunc(entry.Effects, mayRefuse) && !anyEffect(f, fillsSet) {
		pass.Reportf(tally.Via, "%s raises %s and never asks whether its caller has done so before.",
			f.Name, tally.Place.Name)
	}
}

// isQuorumTest recognises a count that must have reached a stored number. The head of a queue moves, and is none.
func isQuorumTest(use facts.Use) bool {
	g := use.Guard
	if g == nil || !isOrder(g.Test) || g.Test.Args[1] != use.Load {
		return false
	}
	needed := g.Test.Args[0]
	isMoved := needed.Is(facts.Load) && touches(use.Entry, needed.Place)
	return needed.From(facts.Load) && !isMoved
}

// checkVote reports a weight that is added to a common tally, and that its holder keeps and can add again.
func checkVote(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	if len(entry.Effects) > fewEffects || flowOf(entry) != 0 || len(entry.Unseen) > 0 || isExchange(f) {
		return
	}
	for _, e := range entry.Effects {
		if e.Kind != facts.Adds || e.Demands(isPrivileged) || isPersonal(e.Place, e.Keys) || len(e.Place.Readers) == 0 {
			continue
		}
		weight := e.Value
		isOnlyCount := !slices.ContainsFunc(entry.Effects, func(other *facts.Effect) bool {
			return other.Kind != facts.Adds || other.Value != weight
		})
		switch {
		case isLooseFunds(weight):
			pass.Reportf(e.Via, "%s adds coins that stay with their holder to %s. Passed on, they count again.",
				entry.Name, e.Place.Name)
		case isOnlyCount && isKept(write{e, f}, weight):
			pass.Reportf(e.Via, "%s adds %s to %s and notes nothing, so its holder can do so again and again.",
				entry.Name, weight.Place.Name, e.Place.Name)
		default:
			continue
		}
		return
	}
}

// isLooseFunds recognises the amount of a coin that is shown, and what the caller's account holds at the moment.
func isLooseFunds(t *facts.Term) bool {
	isCallers := t.Is(facts.Call) && balanceQueries[t.Name] && len(t.Args) > 0 && t.Args[0].Is(facts.Caller)
	return isCallers || isPaidIn(t) && t.Args[0].Type == "Coin"
}

// isKept recognises an amount in a record of the caller's that is only lent to the function.
func isKept(w write, weight *facts.Term) bool {
	if !weight.Is(facts.Load) || !isPersonal(weight.Place, weight.Args) {
		return false
	}
	record := w.param(weight.Args[0])
	return record == nil || record.Type.Ref || record.Type.IsData()
}
