package powers

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
)

// Shares of the supply: what an ordinary holder sells, and what only a limit could be meant for.
const smallShare, largeShare = 5e-5, 0.5

// usualGasPrice spans the chains' prices, in wei, and usualGas what a sale may have left.
var usualGasPrice, usualGas = span{1e6, 1e12}, span{1e4, 1e8}

// trade is the kind of transfer that a scene plays out.
type trade uint8

const (
	sale trade = iota
	purchase
	gift
	// circle is a transfer to oneself.
	circle
)

// party is the part that an account plays in a scene.
type party uint8

const (
	nobody party = iota
	// holder and stranger have no privileges.
	holder
	stranger
	market
	router
)

// scene is one transfer by an ordinary holder.
type scene struct {
	*unit
	transfer *facts.Transfer
	trade    trade
	amount   float64
	// settled says that the market is in no variable or list but those that evidently hold a pair, and named.
	// Otherwise it may be in any.
	settled bool
	named   *facts.Place
	// insider, if set, is a test that one of the accounts passes although no ordinary holder would.
	insider *facts.Term
	// filled, if it has a place, is what the holder's record there holds throughout.
	filled pin

	// pins are the settings that are being tried.
	pins  []pin
	steps int
	// outcomes remembers the guards, which many gates share.
	outcomes map[*facts.Guard]outcome
}

type pin struct {
	record
	value float64
}

func (u *unit) play(transfer *facts.Transfer, trade trade, share float64) *scene {
	u.deploy()
	return &scene{
		unit: u, transfer: transfer, trade: trade, amount: u.supply * share, outcomes: map[*facts.Guard]outcome{},
	}
}

func (s *scene) partyOf(account *facts.Term) party {
	sender, recipient := holder, [...]party{sale: market, purchase: holder, gift: stranger, circle: holder}[s.trade]
	if s.trade == purchase {
		sender = market
	}
	switch {
	case account == nil:
		return nobody
	case account == s.transfer.From:
		return sender
	case account == s.transfer.To:
		return recipient
	case account.Op == facts.Caller && account.Name == "origin":
		return holder
	case account == s.transfer.Spender || account.Op == facts.Caller:
		if s.transfer.Spender == nil && s.trade != sale {
			return sender
		}
		return router
	}
	return nobody
}

// partyIn looks through a hash or arithmetic for the account that a term stands for.
func (s *scene) partyIn(t *facts.Term) party {
	if t.Op == facts.OneOf {
		return nobody
	}
	return s.partyOf(t.FindOperand(func(part *facts.Term) bool { return s.partyOf(part) != nobody }))
}

// keyedBy returns the party whose record it is.
func (s *scene) keyedBy(r record) party {
	for _, key := range r.keys {
		if p := s.partyIn(key); p != nobody {
			return p
		}
	}
	return nobody
}

// measure starts an evaluation of its own.
func (s *scene) measure(t *facts.Term) span {
	s.steps = 0
	return s.span(t)
}

// span evaluates a term with every setting as it starts, but for the pins.
func (s *scene) span(t *facts.Term) span {
	s.steps++
	if t == nil || s.steps > maxSteps {
		return anything
	}
	switch {
	case t == s.transfer.Amount:
		return exactly(s.amount)
	case t.Op == facts.Time:
		return exactly(now)
	case s.isSupply(t):
		return exactly(s.supply)
	case t.Op == facts.Load:
		return s.raised(t)
	case t.Op == facts.Call && t.Name == "balanceOf" && len(t.Args) == 1:
		return s.balance(t.Args[0])
	case t.Op == facts.Call && t.Name == "tx.gasprice":
		return usualGasPrice
	case isGasLeft(t):
		return usualGas
	case t.Op == facts.OneOf:
		return s.either(t)
	case codeOwner(t) != nil:
		return s.codeSize(codeOwner(t))
	}
	if quantity := s.unscaled(t); quantity != nil {
		return s.span(quantity)
	}
	return s.evaluate(t, s.span)
}

func (s *scene) either(t *facts.Term) span {
	all := nothing
	for i, arg := range t.Args {
		if s.passes(s.choice(t, i)).level != never {
			all = all.with(s.span(arg))
		}
	}
	if all.isEmpty() {
		return anything
	}
	return all
}

// codeOwner returns the account of which a term is the size of the code, or nil.
func codeOwner(t *facts.Term) *facts.Term {
	switch {
	case len(t.Args) != 1:
	case t.Name == "extcodesize":
		return t.Args[0]
	case t.Op == facts.Member && t.Name == "length" && t.Args[0].Is(facts.Member) && t.Args[0].Name == "code":
		return t.Args[0].Args[0]
	}
	return nil
}

func (s *scene) codeSize(account *facts.Term) span {
	switch s.partyOf(account) {
	case market, router:
		return span{1, largest}
	case holder, stranger:
		return exactly(0)
	}
	return anything
}

func (s *scene) balance(account *facts.Term) span {
	switch p := s.partyOf(account); {
	case p == market:
		return span{s.amount, s.supply}
	case p == holder && s.trade != purchase:
		return span{s.amount, 2 * s.amount}
	case p != nobody:
		return span{0, s.amount}
	}
	return span{0, s.supply}
}

// raised is a load with what the transfer has just added to it, as to a count of today's sales.
func (s *scene) raised(load *facts.Term) span {
	r := s.resolve(load.Place, load.Args)
	value := s.load(r)
	if s.isBook(r.place) || !s.budget.Spend(len(s.writers[r.place])/4) {
		return value
	}
	for _, a := range s.writers[r.place] {
		isEarlier := a.Entry == s.transfer.Entry && a.Step < load.Step && a.is(r)
		if isEarlier && a.change == facts.Adds && s.passes(a.Gate).level > chance {
			added := s.span(a.by)
			value = span{value.lo + added.lo, value.hi + added.hi}
		}
	}
	return value
}

func (s *scene) load(r record) span {
	for _, p := range s.pins {
		if p.is(r) {
			return exactly(p.value)
		}
	}
	switch {
	case s.balances[r.place]:
		return s.balance(r.holder())
	case s.isBook(r.place):
		return anything
	case s.markets[r.place] && s.some(s.writers[r.place], s.keepsFirstRecipient):
		// There is no trade before the liquidity is added.
		return span{1, largest}
	}
	start, reach := s.setting(r)
	return start.with(reach.drift)
}

// setting returns what a record starts with in the scene, and what it can come to hold.
func (s *scene) setting(r record) (start span, _ *reach) {
	fixed := &reach{drift: nothing}
	switch p := s.keyedBy(r); {
	case p == nobody:
		return s.initial[r.place], s.reachOf(r.place)
	case p == holder && r.place == s.filled.place:
		return exactly(s.filled.value), fixed
	case s.listsInsider(r), p == market && r.place == s.named:
		return s.listedValue(r.place), fixed
	case p == market && s.marketLists[r.place]:
		if s.settled {
			return s.listedValue(r.place), fixed
		}
		return s.listedValue(r.place), s.reachOf(r.place)
	case p == market && s.settled, p != market && s.marketLists[r.place]:
		return exactly(0), fixed
	case p == holder && s.trade != purchase:
		return s.afterPurchase(r.place)
	}
	return exactly(0), s.withoutMarks(r.place)
}

func (s *scene) listsInsider(r record) bool {
	test := s.insider
	return test.Is(facts.Load) && test.Place == r.place && slices.ContainsFunc(r.keys, func(key *facts.Term) bool {
		return s.isSameAccount(key, test.Args[len(test.Args)-1])
	})
}

func (s *scene) isSameAccount(a, b *facts.Term) bool {
	return a == b || s.trade == circle && s.partyOf(a) == holder && s.partyOf(b) == holder
}

// isInsiderItself reports whether the insider's test holds the account against that other.
func (s *scene) isInsiderItself(account, other *facts.Term) bool {
	return slices.ContainsFunc([]*facts.Term{account, s.transfer.From, s.transfer.To}, func(tested *facts.Term) bool {
		return s.isSameAccount(account, tested) && facts.Same(comparedWith(s.insider, tested), other)
	})
}

// listedValue is what a list holds for those who are on it.
func (s *scene) listedValue(list *facts.Place) span {
	return exactly(max(1, s.reachOf(list).all(s.initial[list]).hi))
}
