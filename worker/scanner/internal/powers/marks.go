package powers

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
)

// isMark recognises a note that a transfer makes about its recipient, or about an earlier one.
func (u *unit) isMark(a *act) bool {
	transfer := u.transfers[a.Entry]
	if transfer == nil || a.privileged() || a.change == facts.Subtracts {
		return false
	}
	return a.holder() == transfer.To || u.isEarlierRecipient(a.holder())
}

// isEarlierRecipient recognises an account that a transfer stored for a later one to use.
func (u *unit) isEarlierRecipient(account *facts.Term) bool {
	storesRecipient := func(a *act) bool {
		transfer := u.transfers[a.Entry]
		return transfer != nil && a.by == transfer.To && !a.privileged()
	}
	isVariable := account.Is(facts.Load) && len(account.Args) == 0
	return isVariable && u.some(u.writers[account.Place], storesRecipient)
}

func (u *unit) withoutMarks(place *facts.Place) *reach {
	if !u.some(u.writers[place], u.isMark) || place.Type != "bool" {
		return u.reachOf(place)
	}
	return &reach{drift: nothing, levers: u.reachOf(place).levers}
}

// afterPurchase is setting for a holder who bought, and whom that may have put on a list.
func (u *unit) afterPurchase(place *facts.Place) (start span, _ *reach) {
	if u.marks == nil {
		u.marks = map[*facts.Place]*marking{}
	}
	if m := u.marks[place]; m != nil {
		return m.start, &m.reach
	}
	m := &marking{reach: *u.withoutMarks(place)}
	u.marks[place] = m
	for _, a := range u.writers[place] {
		if !u.isMark(a) || a.change == facts.Adds || u.transfers[a.Entry].Spender != nil {
			continue
		}
		switch marked, value := u.play(u.transfers[a.Entry], purchase, smallShare).passes(a.Gate), u.stored(a); {
		case marked.level == standing && value.isExact():
			m.start, m.drift = value, nothing
		case marked.lever != nil && marked.level == byOwner:
			m.levers = append(slices.Clip(m.levers), lever{marked.lever, value})
		case marked.level != never:
			m.drift = m.drift.with(value)
		}
	}
	return m.start, &m.reach
}

type marking struct {
	start span
	reach
}
