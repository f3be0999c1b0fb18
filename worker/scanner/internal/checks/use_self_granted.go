package checks

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// SelfGranted reports an approval that is looked up the wrong way round, so that callers give it to themselves.
func SelfGranted(pass *analysis.Pass, program *facts.Program) {
	for _, entry := range actors(pass, program) {
		for guard := range entry.Gate.All() {
			approval := guard.Test
			if guard.Kind != facts.Holds || !approval.Is(facts.Load) || !isFromCallerToInput(approval.Args) {
				continue
			}
			if !pass.Budget.Spend(len(entry.Effects) + len(approval.Place.Writers)) {
				return
			}
			holder := approval.Args[1]
			i := slices.IndexFunc(approval.Place.Writers, isCallersGrant)
			if i >= 0 && slices.ContainsFunc(entry.Effects, takesFrom(holder)) {
				grant := approval.Place.Writers[i]
				hit := pass.Reportf(guard.Site,
					"%s takes from `%s` if `%s` holds, which callers set for themselves through %s.",
					entry.Name, holder, approval, grant.Entry.Name)
				hit.Severity, hit.Confidence = report.High, report.MediumConfidence
				hit.Relate(grant.Site, "set here").Cause = MissingGuard(entry.Site)
			}
		}
	}
}

func isFromCallerToInput(keys []*facts.Term) bool {
	return len(keys) == 2 && isCaller(keys[0]) && keys[1].Is(facts.Input) && keys[1].Type == "address"
}

// isCallersGrant recognises a setter with which anyone marks any account, on no condition of that account's.
func isCallersGrant(write *facts.Effect) bool {
	isSetter := write.Kind == facts.Sets && len(write.Entry.Effects) == 1 && !write.Value.IsZero()
	isLookUp := func(guard *facts.Guard) bool { return isKept(guard.Test) }
	return isSetter && isFromCallerToInput(write.Keys) && isForAnyone(write) && !write.Passes(isLookUp)
}

// takesFrom returns a test for a debit of an account, or a use of its allowance.
func takesFrom(holder *facts.Term) func(*facts.Effect) bool {
	return func(effect *facts.Effect) bool {
		isDebit := effect.Kind == facts.Subtracts && slices.Contains(effect.Keys, holder) && !isCallersOwn(effect)
		return isDebit || effect.MovesFunds() && effect.From == holder
	}
}
