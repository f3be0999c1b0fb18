package powers

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// judgeQuota looks for a limit on outflow in a Move package: an exit adds to a tally, and holds that below a
// setting which a role can lower to nothing. The test may be in a branch, since some callers are often exempt.
func (u *unit) judgeQuota(exit *facts.Entry) {
	if exit.Unit.Package == "" || !u.budget.Spend(len(exit.Effects)) {
		return
	}
	// A limit on loans keeps nobody from what is theirs.
	if !u.givesUpClaim(exit) {
		return
	}
	for _, tally := range exit.Effects {
		if tally.Kind != facts.Adds || len(tally.Keys) != 1 {
			continue
		}
		for _, guard := range slices.Concat(exit.Gate, tally.Gate) {
			for _, a := range u.quotaLevers(guard, tally.Place) {
				power := use(report.Block, a, "%s, and %s then stops %s.", setting(a), quote(guard.Site), exit.Name)
				u.grant(power, a.roles...)
			}
		}
	}
}

// quotaLevers returns the writes that give any value to the setting below which a guard holds a tally.
func (u *unit) quotaLevers(guard *facts.Guard, tally *facts.Place) (levers []*act) {
	if !guard.Test.Is(facts.Le) && !guard.Test.Is(facts.Lt) || guard.Test.Args[1].From(facts.Time) {
		return nil
	}
	limit := guard.Test.Args[1].FindOperand(isField)
	if limit == nil || guard.Test.Args[0].FindOperand(isLoadOf(tally)) == nil {
		return nil
	}
	isFree := func(a *act) bool {
		hasFloor := func(test *facts.Guard) bool {
			return test.Test.Is(facts.Le) && test.Test.Args[1] == a.by && !test.Test.Args[0].IsZero()
		}
		return a.Kind == facts.Sets && a.by.From(facts.Input) && a.isToExisting() && !a.Demands(hasFloor)
	}
	for place := limit.Place; place != nil; place = place.Parent {
		levers = append(levers, u.leversOn(place, isFree)...)
	}
	return levers
}
