package powers

import (
	"cmp"

	"github.com/assay/assay/worker/scanner/internal/facts"
)

// level is what it takes for a condition to hold in a scene.
type level uint8

const (
	never level = iota
	// chance depends on what nobody in charge controls, such as a balance or another contract.
	chance
	// untilOpened holds from deployment until a privileged caller ends it for good.
	untilOpened
	// byOwner holds whenever a privileged caller wants it to.
	byOwner
	// standing holds without anybody doing anything.
	standing
)

// outcome says when a condition holds.
type outcome struct {
	level level
	// lever is the privileged act that brings it about. For a standing outcome it is the one that lifts it.
	lever *act
	// personal says that the lever picks out accounts, and exempt that the condition fails for some insider.
	personal, exempt bool
	// initial says that what a lever brings about also holds from deployment.
	initial bool
}

func (o outcome) holdsAtFirst() bool {
	return o.level == standing || o.level == untilOpened || o.initial
}

func given(holds bool) outcome {
	if holds {
		return outcome{level: standing}
	}
	return outcome{}
}

// both is the outcome of two conditions together. What a lever needs besides is taken to come about.
func both(a, b outcome) outcome {
	if b.level < a.level || b.level == a.level && a.lever == nil {
		a, b = b, a
	}
	exempt, initial := a.exempt || b.exempt, a.holdsAtFirst() && b.holdsAtFirst()
	if a.level == chance && (b.level == byOwner || b.level == untilOpened) {
		a = b
	}
	a.exempt, a.initial = exempt, initial
	return a
}

func anyOf(a, b outcome) outcome {
	if b.level > a.level {
		return b
	}
	return a
}

// passes is the outcome of a whole gate.
func (s *scene) passes(gate facts.Gate) outcome {
	all := given(true)
	for _, guard := range gate {
		all = both(s.guard(guard), all)
		if all.level == never {
			break
		}
	}
	return all
}

// guard evaluates apart from the pins and the steps of whatever asks, so that its answer can be kept.
func (s *scene) guard(guard *facts.Guard) outcome {
	if known, done := s.outcomes[guard]; done {
		return known
	}
	s.outcomes[guard] = outcome{level: chance}
	pins, steps := s.pins, s.steps
	s.pins, s.steps = nil, 0
	var found outcome
	for _, alternative := range guard.Alternatives {
		found = anyOf(found, s.passes(alternative))
	}
	if guard.Kind != facts.Either {
		found = s.holds(guard.Test, true)
	}
	s.pins, s.steps = pins, steps
	s.outcomes[guard] = found
	return found
}

// fails is the outcome of a guard's not holding.
func (s *scene) fails(guard *facts.Guard) outcome {
	if guard.Kind != facts.Either {
		s.steps = 0
		return s.holds(guard.Test, false)
	}
	all := given(true)
	for _, alternative := range guard.Alternatives {
		var some outcome
		for _, inner := range alternative {
			some = anyOf(some, s.fails(inner))
		}
		all = both(all, some)
	}
	return all
}

// holds is the outcome of a test's being true, or of its being false.
func (s *scene) holds(test *facts.Term, want bool) outcome {
	s.steps++
	if test == nil || s.steps > maxSteps || !s.budget.Spend(2) {
		return outcome{level: chance}
	}
	switch op := test.Op; {
	case op == facts.Not:
		return s.holds(test.Args[0], !want)
	case op == facts.And && want, op == facts.Or && !want:
		return both(s.holds(test.Args[0], want), s.holds(test.Args[1], want))
	case op == facts.And, op == facts.Or:
		return anyOf(s.holds(test.Args[0], want), s.holds(test.Args[1], want))
	case op == facts.Ne:
		return s.compares(facts.Eq, test.Args[0], test.Args[1], !want)
	case op >= facts.Eq:
		return s.compares(op, test.Args[0], test.Args[1], want)
	case op == facts.Call:
		return s.answers(test, want)
	}
	return s.compares(facts.Eq, test, zero, !want)
}

// answers knows the pause and the roles of absent libraries.
func (s *scene) answers(call *facts.Term, want bool) outcome {
	switch call.Name {
	case "whenNotPaused", "_requireNotPaused", "paused":
		if len(call.Args) > 0 {
			break
		}
		if isPaused := want == (call.Name == "paused"); !isPaused {
			return given(true)
		}
		if pause := s.pauseCall(); pause != nil {
			return outcome{level: byOwner, lever: pause}
		}
		return given(false)
	case "hasRole":
		if len(call.Args) == 2 && s.partyOf(call.Args[1]) != nobody {
			return s.isInsider(call, want)
		}
	}
	return outcome{level: chance}
}

// pauseCall returns the privileged call of an absent base's pause, or nil.
func (u *unit) pauseCall() *act {
	i := u.search(u.acts, func(a *act) bool { return a.Name == "_pause" && a.privileged() })
	if i < 0 {
		return nil
	}
	return u.acts[i]
}

func (s *scene) compares(op facts.Op, a, b *facts.Term, want bool) outcome {
	s.steps++
	if s.steps > maxSteps {
		return outcome{level: chance}
	}
	switch {
	case a.Op == facts.OneOf:
		return s.onEachPath(a, func(a *facts.Term) outcome { return s.compares(op, a, b, want) })
	case b.Op == facts.OneOf:
		return s.onEachPath(b, func(b *facts.Term) outcome { return s.compares(op, a, b, want) })
	case op != facts.Eq, codeOwner(a) != nil:
	case isTest(a) && b.Number != nil:
		return s.holds(a, want != b.IsZero())
	case isTest(b) && a.Number != nil:
		return s.holds(b, want != a.IsZero())
	case s.partyIn(a) != nobody:
		return s.identifies(a, b, want)
	case s.partyIn(b) != nobody:
		return s.identifies(b, a, want)
	}
	return s.weigh(comparison{op, a, b, want})
}

func isTest(t *facts.Term) bool {
	return t.Op == facts.Not || t.Op >= facts.Eq || t.Op == facts.Call && (t.Name == "paused" || t.Name == "hasRole")
}

func (s *scene) onEachPath(value *facts.Term, outcomeOf func(*facts.Term) outcome) (best outcome) {
	for i, arg := range value.Args {
		taken := outcome{level: chance}
		if gate := s.choice(value, i); gate != nil {
			taken = s.passes(gate)
		}
		if taken.level != never {
			best = anyOf(best, onPath(taken, outcomeOf(arg), arg))
		}
	}
	return best
}

// onPath is both, except that no lever brings about what turns on a value that is not modelled.
func onPath(taken, result outcome, value *facts.Term) outcome {
	if isUnknown := value.Op == facts.Other || value.Op == facts.Member; isUnknown && result.level == chance {
		return result
	}
	return both(taken, result)
}

// identifies is the outcome of an account's being, or not being, some other.
func (s *scene) identifies(account, other *facts.Term, want bool) outcome {
	who := s.partyIn(account)
	switch {
	case s.partyIn(other) != nobody:
		if who == router || s.partyIn(other) == router {
			return s.isRouter(want)
		}
		return given(want == (who == s.partyIn(other)))
	case other.IsZero() || other.Op == facts.Self:
		return given(!want)
	case s.insider != nil && s.isInsiderItself(account, other):
		return given(want)
	case s.isMarket(other):
		return given(want == (who == market))
	case other.Op == facts.Load && !s.staff[other.Place] && s.isAnyonesOrOwn(other, who):
		return s.isKeptIn(who, other.Place, want)
	case other.Op == facts.Const, len(other.Args) == 0 && (other.Op == facts.Load || other.Name == "owner"):
		return outcome{level: given(!want).level, exempt: true}
	case who == holder && s.trade != purchase && account.Op != facts.Input && account.Op != facts.Caller:
		return outcome{level: given(!want).level, exempt: true}
	}
	return outcome{level: chance}
}

// isAnyonesOrOwn leaves out the record of another party, such as the account that the sender has named.
func (s *scene) isAnyonesOrOwn(load *facts.Term, who party) bool {
	keeper := s.keyedBy(record{keys: load.Args})
	return keeper == nobody || keeper == who && s.reachOf(load.Place).drift.isEmpty()
}

// isRouter is the outcome of the spender's being one of the parties. In a sale it is the router.
func (s *scene) isRouter(want bool) outcome {
	if s.trade == sale && s.transfer.Spender != nil {
		return given(!want)
	}
	return outcome{level: chance}
}

func (s *scene) isInsider(call *facts.Term, want bool) outcome {
	if facts.Same(s.insider, call) {
		return given(want)
	}
	return outcome{level: given(!want).level, exempt: true}
}

// isKeptIn is the outcome of a party's being an address in a variable or array that holds none of the staff.
func (s *scene) isKeptIn(who party, place *facts.Place, want bool) outcome {
	var setter *act
	for _, l := range s.reachOf(place).levers {
		if l.by.From(facts.Input) {
			setter = cmp.Or(setter, l.act)
		}
	}
	isTrader := who == market || who == router
	switch {
	case who == market && s.settled:
		return outcome{level: given(want == (place == s.named)).level, exempt: place != s.named}
	case who == router && s.settled && !s.isCalled(place):
		return outcome{level: given(!want).level, exempt: true}
	case !want:
		return outcome{level: standing, exempt: !isTrader && !s.recipients[place]}
	case setter != nil && (isTrader || !s.recipients[place]):
		return outcome{level: byOwner, lever: setter, personal: true}
	case isTrader:
		return given(true)
	}
	return given(false)
}
