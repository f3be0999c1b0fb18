package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkShortenedLocks reports a time before which funds cannot be taken out, that their holder can set afresh
// without regard to what it was, or that a stranger can put off.
func checkShortenedLocks(pass *analysis.Pass, program *facts.Program) {
	isWaitedFor := func(use facts.Use) bool {
		if use.Guard == nil || !isOrder(use.Guard.Test) {
			return false
		}
		sides := use.Guard.Test.Args
		return sides[0] == use.Load && sides[1].Is(facts.Time) && use.Entry.Gate.Demands(isHolders) &&
			slices.Contains(use.Entry.Gate, use.Guard)
	}
	for _, until := range program.Places {
		if !isInteger(until) || len(until.Writers) == 0 || !pass.Budget.Spend(len(until.Uses)+len(until.Writers)) {
			continue
		}
		i := slices.IndexFunc(firstFew(until.Uses), isWaitedFor)
		if i < 0 {
			continue
		}
		for _, e := range firstFew(writesOf(until, facts.Sets)) {
			if isLockOnOthers(e) {
				hit := pass.Reportf(e.Via, "%s moves on %s for whoever its caller names, so anybody can keep them from %s.",
					e.Entry.Name, until.Name, until.Uses[i].Entry.Name)
				hit.Relate(until.Uses[i].Site(), "waited for here").Cause = e.Site
				continue
			}
			isChosen := e.Value.From(facts.Input) && isPersonal(until, e.Keys) && !e.Demands(isPrivileged)
			if isChosen && !slices.Contains(e.Entry.Reads, until) && len(e.Gate) == 0 {
				hit := pass.Reportf(e.Via, "%s sets %s as its caller likes, even to before the time that %s waits for now.",
					e.Entry.Name, until.Name, until.Uses[i].Entry.Name)
				hit.Relate(until.Uses[i].Site(), "waited for here").Cause = e.Site
			}
		}
	}
}

// isLockOnOthers recognises a time from now on that anybody can write into the record of any address.
func isLockOnOthers(e *facts.Effect) bool {
	isAboutIt := func(g *facts.Guard) bool { return model.Restricts(g) || dependsOn(g.Test, e.Place) }
	// A bidder takes the lead, and rightly starts the countdown again.
	takesLead := func(other *facts.Effect) bool {
		return other.Kind == facts.Sets && other.Value.Is(facts.Caller) && slices.Equal(other.Keys, e.Keys)
	}
	return e.Value.Is(facts.Add) && e.Value.From(facts.Time) && isNamedAddress(last(e.Keys)) && len(e.Gate) == 0 &&
		!e.Entry.Gate.Mentions(isAboutIt) && !slices.ContainsFunc(firstFew(e.Entry.Effects), takesLead)
}
