package powers

import (
	"fmt"
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// permit2 is the shared contract that spends for holders who sign, which some libraries trust from the start.
const permit2 = "22d473030f116ddee9f6b43ac78ba3"

// findAllowanceBypass looks for an account that needs no allowance, or that gets one without asking.
func (u *unit) findAllowanceBypass() {
	for _, transfer := range slices.Concat(u.Token.Transfers, u.Token.Spendings) {
		if transfer.Spender != nil {
			u.findFreeSpenders(transfer)
		}
	}
	for _, approval := range u.Token.Approvals {
		u.findEmptyApprovals(approval)
	}
	for _, a := range u.acts {
		u.judgeApproval(a)
		u.judgeCancelling(a)
	}
	for _, a := range u.setup {
		if owner, spender := u.approval(a); u.isMarket(owner) && spender != nil {
			const format = "%s lets an account take the trading pool's tokens at any time."
			power := use(report.Seize, a, format, quote(a.Site))
			power.Backdoor = facts.AllowanceBypass
			u.record(power)
		}
	}
}

func (u *unit) findFreeSpenders(transfer *facts.Transfer) {
	insiders := u.insidersOf(transfer, transfer.Spender, transfer.To)
	if len(insiders) == 0 || !u.playInsider(transfer, gift, nil).needsAllowance() {
		return
	}
	for _, insider := range insiders {
		s := u.playInsider(transfer, gift, insider)
		if holdsAddress(insider, permit2) || s.needsAllowance() {
			continue
		}
		const format = "move the tokens of any holder with transferFrom, which needs no allowance where `%s`."
		u.grant(facts.Power{
			Kind: report.Seize, Entry: transfer.Entry, Site: s.siteOf(insider), Backdoor: facts.AllowanceBypass,
			Description: fmt.Sprintf(format, asEquality(insider)),
		}, u.roleBehind(insider))
	}
}

// findEmptyApprovals looks for an approve that gives an ordinary holder's spender less than was asked.
func (u *unit) findEmptyApprovals(approval *facts.Transfer) {
	s, acts := u.play(approval, gift, smallShare), u.actsOf[approval.Entry]
	for i, a := range acts {
		isMadeGood := func(later *act) bool { return later.place == a.place && follows(later, a) }
		if !u.allowances[a.place] || a.change != facts.Sets || a.by == approval.Amount {
			continue
		}
		if !u.budget.Spend(len(acts)) || slices.ContainsFunc(acts[i+1:], isMadeGood) {
			continue
		}
		taken := s.passes(a.Gate)
		least := (&stretch{scene: s}).push(a.by, false).when(taken)
		if taken.level <= chance || least.passing || least.value >= s.amount*confiscatoryFee {
			continue
		}
		if least.lever != nil {
			const format = "%s, and %s then grants too little for a sale."
			u.grant(use(report.Block, least.lever, format, setting(least.lever), quote(a.Site)), least.lever.roles...)
			continue
		}
		const format = "Anyone can buy, but %s keeps an ordinary holder from approving a sale."
		power := use(report.Block, a, format, quote(a.Site))
		power.Backdoor = facts.SellTrap
		u.record(power)
	}
}

// judgeCancelling looks for a way to wipe out allowances, without which no exchange can carry out a sale.
func (u *unit) judgeCancelling(a *act) {
	isWiped := u.allowances[a.place] && len(a.keys) == 2 && a.change == facts.Sets && a.by.IsZero()
	if !isWiped || !a.privileged() || !a.keys[1].From(facts.Input) && !a.keys[1].Is(facts.Load) {
		return
	}
	if all := u.movesOf(a.Entry); len(all.debits)+len(all.overwrites) == 0 && u.isAnothers(move{a, a.keys[0], a.by}) {
		const format = "cancel any holder's allowance with %s, and so make their sales fail."
		u.grant(use(report.Block, a, format, a.Entry.Name), a.roles...)
	}
}

func asEquality(test *facts.Term) *facts.Term {
	if test.Op == facts.Ne {
		return &facts.Term{Op: facts.Eq, Args: test.Args}
	}
	return test
}

// approval returns the accounts of an allowance that an act raises, or nils.
func (u *unit) approval(a *act) (owner, spender *facts.Term) {
	switch {
	case u.allowances[a.place] && len(a.keys) == 2 && a.change != facts.Subtracts && !a.by.IsZero():
		return a.keys[0], a.keys[1]
	case a.place == nil && a.Name == "_approve" && len(a.Args) >= 3 && !a.Args[2].IsZero():
		return a.Args[0], a.Args[1]
	}
	return nil, nil
}

// judgeApproval looks for an allowance that is granted in a holder's name.
func (u *unit) judgeApproval(a *act) {
	owner, spender := u.approval(a)
	// The facts do not tell the elements of an array apart.
	isToItself := facts.Same(owner, spender) && !owner.Is(facts.Member)
	if owner == nil || a.by.Is(facts.Sub) || spender.IsZero() || isToItself || u.isKnownRouter(spender) {
		return
	}
	roles, transfer := a.roles, u.transfers[a.Entry]
	isTrader := transfer != nil && (owner == transfer.To || owner == transfer.From || owner.Is(facts.Member))
	isFixed := (!isChosen(spender) || spender.Is(facts.Member)) && !spender.Is(facts.Self) && !u.isExchange(spender)
	switch granted := (move{a, owner, a.by}); {
	case transfer != nil && spender == transfer.Spender:
		return
	case isFixed && (isTrader || len(roles) == 0 && u.isMarket(owner)):
		// Nobody needs to do anything for the spender to get an allowance.
		roles = []*facts.Role{u.roleBehind(spender)}
	case len(roles) == 0 && u.isForged(granted):
		roles = []*facts.Role{u.unlistedRole(unknownCaller, nil)}
	case len(roles) == 0 || !u.isAnothers(granted) || u.hasConsent(granted):
		return
	}
	const format = "spend any holder's tokens: %s grants an allowance in the holder's name."
	power := use(report.Seize, a, format, quote(a.Site))
	power.Backdoor = facts.AllowanceBypass
	u.grant(power, roles...)
}

// isForged recognises an allowance in the name of an account that neither calls nor has agreed.
func (u *unit) isForged(granted move) bool {
	owner, entry := granted.account, granted.Entry
	isOwn := owner.Has(facts.Caller) || owner.Has(facts.Signer) || !owner.From(facts.Input)
	isUnread := len(entry.Unseen) > 0 || slices.Contains(u.Hooks, entry)
	asksAnyone := func(guard *facts.Guard) bool {
		return guard.OnCaller() || guard.Kind == facts.Unseen || guard.Test.Has(facts.Call) || guard.Test.Has(facts.Signer)
	}
	return !isOwn && !isUnread && u.transfers[entry] == nil && !granted.guards().Mentions(asksAnyone)
}

// needsAllowance reports whether every way in which the scene takes the holder's tokens depends on an allowance.
func (s *scene) needsAllowance() bool {
	if s.transfer.To == nil {
		return s.consultsAllowance(nil)
	}
	taken := false
	for _, debit := range s.movesOf(s.transfer.Entry).debits {
		if debit.account != s.transfer.From || s.passes(debit.guards()).level == never {
			continue
		}
		taken = true
		if debit.Name != "transferFrom" && !s.consultsAllowance(debit.act) {
			return false
		}
	}
	return taken || s.insider != nil
}

// consultsAllowance reports whether a test that can fail, or a subtraction, meets the allowance on the way to a debit.
func (s *scene) consultsAllowance(debit *act) bool {
	isOnTheWay := func(gate facts.Gate) bool {
		return s.passes(gate).level != never && (debit == nil || isAlongside(gate, debit.Gate))
	}
	for _, a := range s.actsOf[s.transfer.Entry] {
		isLowered := s.allowances[a.place] && a.change == facts.Subtracts && s.measure(a.by).hi > 0
		if (isLowered || a.Name == "_spendAllowance") && isOnTheWay(a.Gate) {
			return true
		}
	}
	obstacles := s.obstaclesOf(s.transfer)
	if debit != nil {
		for _, guard := range debit.Gate {
			obstacles = append(obstacles, obstacle{guard: guard})
		}
	}
	return slices.ContainsFunc(obstacles, func(o obstacle) bool {
		return o.asksForEnough() && s.mentionsAllowance(o) && isOnTheWay(o.Gate) && s.stops(o).level != never
	})
}

func (s *scene) mentionsAllowance(o obstacle) bool {
	isAllowance := func(t *facts.Term) bool {
		return t.Op == facts.Load && s.allowances[s.resolve(t.Place, t.Args).place] ||
			t.Op == facts.Call && (t.Name == "allowance" || t.Name == "_spendAllowance")
	}
	testsAllowance := func(guard *facts.Guard) bool { return guard.Test.Find(isAllowance) != nil }
	return o.Test.Find(isAllowance) != nil || o.guards().Mentions(testsAllowance)
}

// siteOf returns where the scene's transfer makes a test, or else the function's name.
func (s *scene) siteOf(test *facts.Term) analysis.Site {
	isTest := func(t *facts.Term) bool { return facts.Same(asEquality(t), asEquality(test)) }
	gates := []facts.Gate{s.transfer.Entry.Gate}
	for _, a := range s.actsOf[s.transfer.Entry] {
		gates = append(append(gates, a.Gate), s.Token.Choices[a.by]...)
		gates = append(gates, s.Token.Choices[a.holder()]...)
	}
	for guard := range slices.Concat(gates...).All() {
		if guard.Test.Find(isTest) != nil {
			return guard.Site
		}
	}
	return s.transfer.Entry.Site
}
