package powers

import (
	"fmt"
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// findImpostors looks for an account whose transfers are paid out of a balance that it picks, and not its own.
func (u *unit) findImpostors(transfer *facts.Transfer, all moves) {
	if transfer.Spender != nil {
		return
	}
	ordinary := u.play(transfer, gift, smallShare)
	for _, insider := range u.insidersOf(transfer, transfer.From) {
		s := u.playInsider(transfer, gift, insider)
		for _, debit := range all.debits {
			if !u.budget.Spend(4) || !s.takesFromAnother(debit) || ordinary.takesFromAnother(debit) {
				continue
			}
			const format = "move the tokens of any holder with %s: where `%s`, another account pays."
			u.grant(facts.Power{
				Kind: report.Seize, Entry: transfer.Entry, Site: s.siteOf(insider), Backdoor: facts.AllowanceBypass,
				Description: fmt.Sprintf(format, transfer.Entry.Name, asEquality(insider)),
			}, u.roleBehind(insider))
		}
	}
}

// judgeOperators looks at a debit that takes either the holder's approval or a role that somebody hands out.
func (u *unit) judgeOperators(debit move) {
	if debit.privileged() || !debit.account.From(facts.Input) || !u.budget.Spend(len(debit.Entry.Gate)) {
		return
	}
	for _, either := range debit.guards() {
		if either.Kind != facts.Either || !(facts.Gate{either}).Mentions(isOfItem) {
			continue
		}
		for _, alternative := range either.Alternatives {
			if len(alternative) > 0 && !alternative.Mentions(isOfItem) {
				const format = "move the tokens of any holder with %s, which asks it for no approval."
				power := use(report.Seize, debit.act, format, debit.Entry.Name)
				power.Site = alternative[0].Site
				u.grantToAppointed(power, alternative)
			}
		}
	}
}

// grantToAppointed leaves out a list that only deployment fills, such as ERC-777's default operators.
func (u *unit) grantToAppointed(power facts.Power, gate facts.Gate) {
	for _, role := range u.rolesOf(gate) {
		if role.Place != nil && (role.Place.Type == "address" || len(u.writers[role.Place]) > 0) {
			u.grant(power, role)
		}
	}
}

// takesFromAnother reports whether a debit can fall on the recipient, or on an account that a setter names.
func (s *scene) takesFromAnother(debit move) bool {
	if s.passes(debit.Gate).level == never || !computedFrom(debit.amount, s.transfer.Amount) {
		return false
	}
	isPicked := func(account *facts.Term) bool {
		isAimed := func(a *act) bool { return a.privileged() && a.by.From(facts.Input) }
		isVariable := account.Is(facts.Load) && len(account.Args) == 0 && !account.Place.Public
		return account == s.transfer.To || isVariable && s.some(s.writers[account.Place], isAimed)
	}
	if debit.account.Is(facts.OneOf) {
		picks := func(account *facts.Term) outcome { return given(isPicked(account)) }
		return s.onEachPath(debit.account, picks).level != never
	}
	isRepaid := func(credit move) bool { return credit.account == debit.account && follows(credit.act, debit.act) }
	return debit.account == s.transfer.To && !slices.ContainsFunc(s.movesOf(debit.Entry).credits, isRepaid)
}
