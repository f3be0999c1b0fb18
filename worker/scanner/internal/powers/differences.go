package powers

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// maxLists bounds the records of a holder that are each tried on a sale.
const maxLists = 16

// findUnexplainedLists is for tricks that nothing else has a name for. If a sale plainly works while a holder's
// record is empty, and no longer does once a privileged caller has filled it, then that is a power.
func (u *unit) findUnexplainedLists() {
	for _, transfer := range u.Token.Transfers {
		for _, list := range u.listsOf(transfer) {
			levers := slices.DeleteFunc(slices.Clone(u.reachOf(list).levers), func(l lever) bool {
				return !l.holder().Has(facts.Input) || l.hi == 0 || u.isExplained(l.act)
			})
			if len(levers) == 0 || !u.playWith(transfer, list, 0).isPlain() {
				continue
			}
			if l := levers[0]; !u.playWith(transfer, list, l.hi).isPlain() {
				const format = "%s, which changes what any holder's sale takes from them or delivers."
				u.grant(use(report.Block, l.act, format, setting(l.act)), l.roles...)
			}
		}
	}
}

// listsOf returns the records of its sender that a transfer tests, apart from the books and the pairs.
func (u *unit) listsOf(transfer *facts.Transfer) (lists []*facts.Place) {
	u.eachTest(transfer, func(t *facts.Term) {
		isSenders := t.Op == facts.Load && len(t.Args) == 1 && computedFrom(t.Args[0], transfer.From)
		if !isSenders || u.isBook(t.Place) || u.selectors[t.Place] || u.marketLists[t.Place] {
			return
		}
		if len(lists) < maxLists && !slices.Contains(lists, t.Place) {
			lists = append(lists, t.Place)
		}
	})
	return lists
}

func (u *unit) isExplained(lever *act) bool {
	return slices.ContainsFunc(u.found, func(power *facts.Power) bool { return power.Entry == lever.Entry })
}

func (u *unit) playWith(transfer *facts.Transfer, list *facts.Place, value float64) *scene {
	s := u.play(transfer, sale, smallShare)
	s.filled = pin{record{place: list}, value}
	return s
}

// isPlain reports whether the scene evidently takes no more than the amount from the sender, and delivers most of it.
func (s *scene) isPlain() bool {
	all := s.movesOf(s.transfer.Entry)
	if !s.budget.Spend(10 * (len(all.credits) + len(all.debits))) {
		return false
	}
	isReached := func(m move) bool { return s.passes(m.Gate).level > chance }
	delivers := func(credit move) bool {
		return s.canFallOn(credit, s.transfer.To) && s.measure(credit.amount).lo >= s.amount*(1-confiscatoryFee)
	}
	takes := func(debit move) bool { return s.canFallOn(debit, s.transfer.From) }
	overcharges := func(debit move) bool {
		return takes(debit) && isReached(debit) && s.measure(debit.amount).hi > s.amount*excess
	}
	return slices.ContainsFunc(all.credits, delivers) && slices.ContainsFunc(all.debits, takes) &&
		!slices.ContainsFunc(all.debits, overcharges) && !slices.ContainsFunc(all.overwrites, isReached)
}

// canFallOn reports whether a change can happen in the scene, and is then to that account and no other.
func (s *scene) canFallOn(m move, account *facts.Term) bool {
	isAnother := func(other *facts.Term) outcome { return given(other != account) }
	isOnlyChoice := m.account.Is(facts.OneOf) && s.onEachPath(m.account, isAnother).level == never
	return (m.account == account || isOnlyChoice) && s.passes(m.Gate).level != never
}
