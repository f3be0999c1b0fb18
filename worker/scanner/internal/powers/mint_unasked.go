package powers

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
)

// findMintsInTransfer looks for credits that ride along with everybody's transfers, and that nobody pays.
func (u *unit) findMintsInTransfer(transfer *facts.Transfer, all moves) {
	s := u.play(transfer, sale, smallShare)
	for _, credit := range all.credits {
		isPaid := func(other move) bool { return other.act != credit.act && other.amount.Contains(credit.amount) }
		switch {
		case credit.privileged() && credit.amount == transfer.Amount && skipsEveryDebit(credit, all):
			u.judgeCredit(credit, moves{})
		case u.isWindfall(credit) && u.bypassesSupply(credit.act):
			u.record(hiddenIssue(credit.act, "credits more than the total supply"))
		case credit.amount.Is(facts.Load) && !slices.ContainsFunc(slices.Concat(all.credits, all.debits), isPaid):
			u.judgeCredit(credit, moves{})
		case s.isOverpaid(credit) && !slices.ContainsFunc(all.debits, isPaid) && u.bypassesSupply(credit.act):
			u.record(hiddenIssue(credit.act, "credits more than the transfer takes from the sender"))
		}
	}
}

// skipsEveryDebit recognises a branch that credits and returns before the transfer proper.
func skipsEveryDebit(credit move, all moves) bool {
	contradicts := func(guard *facts.Guard) bool {
		return guard.Test.Is(facts.Ne) && slices.ContainsFunc(credit.Gate, func(taken *facts.Guard) bool {
			return taken.Test.Is(facts.Eq) && facts.Same(taken.Test, asEquality(guard.Test))
		})
	}
	isReached := func(debit move) bool { return !debit.Gate.Demands(contradicts) }
	return len(all.debits) > 0 && !slices.ContainsFunc(all.debits, isReached)
}

func (u *unit) isWindfall(credit move) bool {
	isFixed := credit.amount.Is(facts.Const) && credit.amount.Number != nil
	return isFixed && u.supplyKnown && len(u.rates) == 0 && numberOf(credit.amount) > u.supply
}

// isOverpaid recognises a fee that is, whatever the settings, far more than the amount that it is charged on.
func (s *scene) isOverpaid(credit move) bool {
	isFee := computedFrom(credit.amount, s.transfer.Amount) && s.partyOf(credit.account) == nobody
	if !isFee || len(s.rates) > 0 || s.passes(credit.Gate).level == never {
		return false
	}
	return s.measure(credit.amount).lo > excess*s.amount
}

// findHoards looks for a balance that deployment makes larger than the whole supply.
func (u *unit) findHoards() {
	u.deploy()
	if !u.supplyKnown || len(u.rates) > 0 || len(u.balances) > 1 {
		return
	}
	deployed := &storing{unit: u, deploying: true}
	isCredit := func(a *act) bool { return u.balances[a.place] && a.change != facts.Subtracts }
	for _, a := range u.setup {
		if !isCredit(a) || deployed.span(a.by).lo <= excess*u.supply || u.readsPassingValue(a) {
			continue
		}
		power := hiddenIssue(a, "gives one account more than the total supply")
		// A sole holder with too much is more often a slip with the decimals.
		power.Doubtful = !u.some(u.setup, func(other *act) bool { return other != a && isCredit(other) })
		u.record(power)
	}
}

// readsPassingValue reports whether an act reads a place that set-up writes more than once, so that what it holds in
// the end says nothing of what was read.
func (u *unit) readsPassingValue(a *act) bool {
	written := placeSet{}
	return u.some(u.setup, func(other *act) bool {
		isAgain := written[other.place]
		written[other.place] = other.place != nil
		return isAgain && a.by.FindOperand(isLoadOf(other.place)) != nil
	})
}
