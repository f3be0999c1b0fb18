package powers

import (
	"fmt"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// findTripwires looks for checks of state that seems to be nobody's setting, and that an insider can change all the same.
func (u *unit) findTripwires() {
	for _, transfer := range u.Token.Transfers {
		s := u.play(transfer, sale, smallShare)
		for _, o := range u.obstaclesOf(transfer) {
			s.judgeBystander(o)
			s.judgeBorrowedList(o)
		}
	}
}

// judgeBystander looks for a check that fails once somebody has paid an account that takes no part in the sale.
func (s *scene) judgeBystander(o obstacle) {
	test := o.Test
	if !test.Is(facts.Eq) && !test.Is(facts.Lt) && !test.Is(facts.Le) {
		return
	}
	held, limit := test.Args[0], test.Args[1]
	isEther := held.Is(facts.Balance) && len(held.Args) == 1 && s.partyIn(held.Args[0]) == nobody && !o.Implicit
	isWallets := held.Is(facts.Load) && s.balances[held.Place] && s.isWallet(record{keys: held.Args}.holder())
	isTokens := isWallets && s.measure(limit).hi < s.amount
	if !isEther && !isTokens || limit.Has(facts.Balance) || s.passes(o.Gate).level == never {
		return
	}
	const format = "%s stops holders from selling as soon as that account is paid enough."
	s.record(facts.Power{
		Kind: report.Block, Entry: s.transfer.Entry, Site: o.Site, Backdoor: facts.SellTrap,
		Description: fmt.Sprintf(format, quote(o.Site)),
	})
}

func (u *unit) isWallet(account *facts.Term) bool {
	return account.Is(facts.Load) && len(account.Args) == 0 && !u.markets[account.Place] && !u.recipients[account.Place]
}

// judgeBorrowedList looks for a check of what somebody in charge has allowed the seller, which makes approve a blacklist.
func (s *scene) judgeBorrowedList(o obstacle) {
	entry := o.Test.FindOperand(func(t *facts.Term) bool {
		return t.Op == facts.Load && s.allowances[t.Place] && len(t.Args) == 2 && s.partyOf(t.Args[1]) == holder
	})
	if entry == nil || isChosen(entry.Args[0]) || s.passes(o.Gate).level == never {
		return
	}
	const format = "approve any holder as a spender, and %s then stops them from selling."
	s.grant(facts.Power{
		Kind: report.Block, Entry: s.transfer.Entry, Site: o.Site, Backdoor: facts.SellTrap,
		Description: fmt.Sprintf(format, quote(o.Site)),
	}, s.roleBehind(entry.Args[0]))
}
