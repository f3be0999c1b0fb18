package powers

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// findCollectiblePowers covers a token whose balances count items. It has no pool, fee or allowance, and need not
// keep a total, so nothing in it counts as concealed.
func (u *unit) findCollectiblePowers() {
	u.findBlocks(nil, nil)
	for _, entry := range u.Entries {
		all := u.movesOf(entry)
		for _, debit := range all.debits {
			u.judgeOperators(debit)
		}
		if u.transfers[entry] != nil || !u.budget.Spend(len(all.credits)+len(all.debits)) {
			continue
		}
		for _, credit := range all.credits {
			if len(all.debits) == 0 && u.isAppointed(credit) && !u.isPaidFor(credit) && !isPriced(credit) {
				u.grant(u.minting(credit), credit.roles...)
			}
		}
		for _, debit := range all.debits {
			if u.isAppointed(debit) && u.isAnothers(debit) && !debit.Demands(isOfItem) {
				u.grant(use(report.Seize, debit.act, "take any holder's item with %s.", entry.Name), debit.roles...)
			}
		}
	}
}

// isAppointed leaves out what any holder of an item may do, and a claim that takes a signature.
func (u *unit) isAppointed(m move) bool {
	isSigned := func(guard *facts.Guard) bool { return guard.Kind == facts.HasSignature }
	return m.privileged() && !m.Demands(isSigned) && !slices.ContainsFunc(m.roles, u.isUnlisted)
}

func isPriced(credit move) bool {
	return credit.Demands(testsPayment)
}

func testsPayment(guard *facts.Guard) bool { return guard.Test.Has(facts.Payment) }

func isOfItem(guard *facts.Guard) bool { return guard.Kind == facts.Holds }
