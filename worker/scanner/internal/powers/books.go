package powers

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
)

type placeSet map[*facts.Place]bool

// books says where a token keeps what. They are found from its interface, and are empty where an absent base
// keeps them.
type books struct {
	// balances has two places in a reflection token.
	balances, allowances placeSet
	// totals are what totalSupply and balanceOf read besides the balances, and rates those that scale a balance.
	totals, rates placeSet
	// selectors decide which of the balances counts for a holder.
	selectors placeSet
	transfers map[*facts.Entry]*facts.Transfer
	// moved and obstacles remember what movesOf and obstaclesOf found.
	moved     map[*facts.Entry]moves
	obstacles map[*facts.Transfer][]obstacle
}

func (u *unit) findBooks() {
	u.books = books{
		balances: placeSet{}, allowances: placeSet{}, totals: placeSet{}, rates: placeSet{}, selectors: placeSet{},
		transfers: map[*facts.Entry]*facts.Transfer{},
		moved:     map[*facts.Entry]moves{}, obstacles: map[*facts.Transfer][]obstacle{},
	}
	for _, transfer := range u.Token.Transfers {
		u.transfers[transfer.Entry] = transfer
	}
	if u.Token.BalanceOf != nil {
		u.readBalanceOf(u.Token.BalanceOf)
	}
	if len(u.balances) == 0 {
		u.inferBalances()
	}
	eachLoad(u.Token.Supply, func(load *facts.Term) {
		if !u.balances[load.Place] {
			u.totals[load.Place] = true
		}
	})
	for _, use := range slices.Concat(u.Token.Approvals, u.Token.Transfers) {
		for _, a := range u.actsOf[use.Entry] {
			if len(a.keys) == 2 && a.keys[0] == use.From && a.keys[1] == use.Spender {
				u.allowances[a.place] = true
			}
		}
	}
}

// readBalanceOf takes as balances what the answer is computed from, for that holder, and transfers write.
func (u *unit) readBalanceOf(getter *facts.Transfer) {
	answer := getter.Entry.Result
	eachLoad(answer, func(load *facts.Term) {
		loaded := u.resolve(load.Place, load.Args)
		isPlainAnswer := len(u.transfers) == 0 && answer == load
		isMoved := isPlainAnswer || u.some(u.writers[loaded.place], u.movesInTransfer)
		if slices.Contains(loaded.keys, getter.From) && isMoved {
			u.balances[loaded.place] = true
		}
	})
	answer.FindOperand(func(part *facts.Term) bool {
		if part.Op == facts.Mul || part.Op == facts.DivDown || part.Op == facts.DivUp {
			eachLoad(part, func(load *facts.Term) {
				if len(load.Args) == 0 {
					u.rates[load.Place], u.totals[load.Place] = true, true
				}
			})
		}
		return false
	})
	for _, gate := range u.Token.Choices[answer] {
		for guard := range gate.All() {
			eachLoad(guard.Test, func(load *facts.Term) { u.selectors[load.Place] = true })
		}
	}
}

func (u *unit) movesInTransfer(a *act) bool {
	return u.transfers[a.Entry] != nil && (a.change == facts.Adds || a.change == facts.Subtracts)
}

// inferBalances takes the place that a transfer lowers for the sender and raises for the recipient.
func (u *unit) inferBalances() {
	for _, transfer := range u.Token.Transfers {
		lowered := placeSet{}
		for _, a := range u.actsOf[transfer.Entry] {
			if a.change == facts.Subtracts && a.holder() == transfer.From {
				lowered[a.place] = true
			}
		}
		for _, a := range u.actsOf[transfer.Entry] {
			if a.change == facts.Adds && a.holder() == transfer.To && lowered[a.place] {
				u.balances[a.place] = true
			}
		}
	}
}

func (u *unit) isBook(place *facts.Place) bool {
	return u.balances[place] || u.allowances[place] || u.totals[place]
}

// unscaled returns the amount or balance that a term converts between shares and tokens, or nil.
func (u *unit) unscaled(t *facts.Term) *facts.Term {
	if len(u.rates) == 0 || t.Op != facts.Mul && t.Op != facts.DivDown && t.Op != facts.DivUp {
		return nil
	}
	isRate := func(part *facts.Term) bool { return part.Op == facts.Load && u.rates[part.Place] }
	isQuantity := func(part *facts.Term) bool {
		holder := record{keys: part.Args}.holder()
		isBalance := part.Op == facts.Load && u.balances[part.Place] && !holder.Is(facts.Load)
		return isBalance || part.Op == facts.Input
	}
	for i, factor := range t.Args {
		other := t.Args[1-i]
		if factor.FindOperand(isRate) != nil && !factor.From(facts.Input) && other.FindOperand(isQuantity) != nil {
			return other
		}
	}
	return nil
}

// move is a change of one holder's balance.
type move struct {
	*act
	account, amount *facts.Term
}

// moves are the changes of balances in one entry.
type moves struct {
	credits, debits []move
	// overwrites give a balance a value that has nothing to do with the old one.
	overwrites []move
}

// pairs is the work of holding each change against every other.
func (m moves) pairs() int {
	count := len(m.credits) + len(m.debits) + len(m.overwrites)
	return count * count
}

func (u *unit) movesOf(entry *facts.Entry) moves {
	m, done := u.moved[entry]
	if done {
		return m
	}
	for _, a := range u.actsOf[entry] {
		switch {
		case u.balances[a.place]:
			m.addWrite(a)
		case a.Target.Is(facts.Self) && (a.Kind == facts.Pays || a.Kind == facts.Mints || a.Kind == facts.Burns):
			m.addAbsent(a, a.From, a.To, a.Value)
		case a.Kind == facts.Calls && a.Target == nil:
			m.addInherited(a)
		}
	}
	u.moved[entry] = m
	return m
}

func (m *moves) addWrite(a *act) {
	changed := move{a, a.holder(), a.by}
	switch a.change {
	case facts.Adds:
		m.credits = append(m.credits, changed)
	case facts.Subtracts:
		m.debits = append(m.debits, changed)
	case facts.Sets:
		m.overwrites = append(m.overwrites, changed)
	}
}

// addInherited reads the calls of an absent base that the engine gives no meaning.
func (m *moves) addInherited(a *act) {
	switch args := a.Args; {
	case len(args) == 3 && (a.Name == "_update" || a.Name == "transferFrom"):
		m.addAbsent(a, args[0], args[1], args[2])
	case len(args) == 2 && a.Name == "transfer":
		m.addAbsent(a, &facts.Term{Op: facts.Caller}, args[0], args[1])
	}
}

func (m *moves) addAbsent(a *act, from, to, amount *facts.Term) {
	if from != nil && !from.IsZero() {
		m.debits = append(m.debits, move{a, from, amount})
	}
	if to != nil && !to.IsZero() {
		m.credits = append(m.credits, move{a, to, amount})
	}
}

// readsBalance reports whether a term is computed from some holder's balance.
func (u *unit) readsBalance(t *facts.Term) bool {
	return t.FindOperand(func(part *facts.Term) bool {
		return part.Op == facts.Load && u.balances[u.resolve(part.Place, part.Args).place]
	}) != nil
}
