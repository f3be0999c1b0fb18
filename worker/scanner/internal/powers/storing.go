package powers

import (
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// storing evaluates the terms of one act, within the limits that its guards set.
type storing struct {
	*unit
	act       *act
	deploying bool
	// shared gives each of several values that are capped together an equal part of the cap.
	shared bool
	// held fixes some of the inputs.
	held map[*facts.Term]span
	// limiting counts the limits that are being worked out, within which no others are sought.
	limiting, steps int
}

func (s *storing) span(t *facts.Term) span {
	s.steps++
	if t == nil || s.steps > maxSteps {
		return anything
	}
	own := s.unlimited(t)
	if own.isExact() || s.act == nil || s.limiting > 1 || t.Op == facts.Load {
		return own
	}
	return s.within(own, t, s.act.guards())
}

func (s *storing) unlimited(t *facts.Term) span {
	switch held, isHeld := s.held[t]; {
	case isHeld:
		return held
	case t.Op == facts.Input:
		return span{0, capacity(t.Type)}
	case t.Op == facts.Time && s.isRenewable():
		return exactly(now)
	case t.Op == facts.Time:
		return exactly(longAgo)
	case t.Op == facts.Not || t.Op >= facts.Eq:
		return span{0, 1}
	case t.Op == facts.OneOf, s.isArrayLiteral(t):
		return s.either(t)
	case t.Op == facts.Load && s.deploying:
		return s.initial[t.Place]
	case s.isSupply(t):
		return exactly(s.supply)
	case t.Op == facts.Load && s.balances[t.Place] && len(s.rates) == 0:
		return span{0, s.supply}
	case t.Op == facts.Load:
		return s.reachOf(t.Place).all(s.initial[t.Place])
	}
	return s.evaluate(t, s.span)
}

// isArrayLiteral recognises `[a, b, c]` that is stored whole, so that an element is then any one of them.
func (s *storing) isArrayLiteral(t *facts.Term) bool {
	return s.act != nil && t == s.act.by && t.Op == facts.Other && t.Name == "" && len(t.Args) > 1
}

// isRenewable recognises a time that a privileged caller stamps on one account, and can stamp again.
func (s *storing) isRenewable() bool {
	a := s.act
	return !s.deploying && a != nil && a.privileged() && len(a.keys) > 0 && s.transfers[a.Entry] == nil
}

func (s *storing) either(t *facts.Term) span {
	all := nothing
	for i, arg := range t.Args {
		all = all.with(s.within(s.span(arg), arg, s.choice(t, i)))
	}
	return all
}

// choice returns the gate under which a OneOf is its i-th value.
func (u *unit) choice(t *facts.Term, i int) facts.Gate {
	if u.Token == nil || len(u.Token.Choices[t]) <= i {
		return nil
	}
	return u.Token.Choices[t][i]
}

// within narrows a value's span by the comparisons in a gate.
func (s *storing) within(own span, value *facts.Term, gate facts.Gate) span {
	s.limiting++
	narrowed := own
	for _, guard := range gate {
		if guard.Kind == facts.Either {
			either := nothing
			for _, alternative := range guard.Alternatives {
				either = either.with(s.within(narrowed, value, alternative))
			}
			narrowed = either
		} else if s.budget.Spend(1) {
			narrowed = s.narrow(narrowed, value, guard.Test)
		}
	}
	s.limiting--
	if narrowed.isEmpty() {
		return exactly(min(narrowed.lo, max(narrowed.hi, 0)))
	}
	return narrowed
}

func (s *storing) narrow(own span, value, test *facts.Term) span {
	switch {
	case test == value:
		return span{max(own.lo, 1), own.hi}
	case test.Is(facts.Not) && test.Args[0] == value:
		return exactly(0)
	case test == nil || test.Op < facts.Eq || test.Op > facts.Le:
		return own
	case test.Op == facts.Ne:
		if facts.Same(test.Args[0], value) && test.Args[1].IsZero() {
			own.lo = max(own.lo, 1)
		}
		return own
	}
	low, high, gap := test.Args[0], test.Args[1], 0.0
	if test.Op == facts.Lt {
		gap = 1
	}
	own = s.order(own, value, low, high, gap)
	if test.Op == facts.Eq {
		own = s.order(own, value, high, low, 0)
	}
	return own
}

// order applies `low + gap <= high` to a value that is one side, or a part of the lower one.
func (s *storing) order(own span, value, low, high *facts.Term, gap float64) span {
	if mentions(low, value) && mentions(high, value) {
		return own
	}
	if factor, parts := s.weightIn(low, value, 4); factor > 0 {
		if !s.shared {
			parts = 1
		}
		own.hi = min(own.hi, (s.span(high).hi-gap)/factor/parts)
	}
	if factor, parts := s.weightIn(high, value, 4); factor > 0 && parts == 1 {
		own.lo = max(own.lo, (s.span(low).lo+gap)/factor)
	}
	return own
}

// weightIn returns what a value is multiplied by within a sum, or 0 if it is no part of it, and how many parts
// the sum has.
func (s *storing) weightIn(sum, value *facts.Term, depth int) (factor, parts float64) {
	switch {
	case facts.Same(sum, value):
		return 1, 1
	case depth == 0 || !s.budget.Spend(1):
	case sum.Is(facts.Load) && len(sum.Args) == 0:
		if total := s.justStored(sum); total != nil {
			return s.weightIn(total, value, depth-1)
		}
	case sum.Is(facts.Add):
		left, leftParts := s.weightIn(sum.Args[0], value, depth)
		right, rightParts := s.weightIn(sum.Args[1], value, depth-1)
		return left + right, leftParts + rightParts
	case sum.Is(facts.Mul) || sum.Is(facts.DivDown):
		factor, parts = s.weightIn(sum.Args[0], value, depth-1)
		if factor == 0 {
			break
		}
		if by := s.span(sum.Args[1]); by.isExact() && by.lo > 0 && sum.Op == facts.Mul {
			return factor * by.lo, parts
		} else if by.isExact() && by.lo > 0 {
			return factor / by.lo, parts
		}
	}
	return 0, 1
}

// justStored returns what the act's entry keeps in a place and then loads to test it, or nil.
func (s *storing) justStored(load *facts.Term) *facts.Term {
	if s.act == nil {
		return nil
	}
	acts := s.actsOf[s.act.Entry]
	isTotal := func(a *act) bool {
		return a.place == load.Place && a.Kind == facts.Sets && (a.Value.From(facts.Load) || a.Step < load.Step)
	}
	if i := s.search(acts, isTotal); i >= 0 {
		return acts[i].Value
	}
	return nil
}
