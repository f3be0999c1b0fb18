package powers

import (
	"cmp"
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
)

// extreme is the most, or the least, that a value is shown to reach.
type extreme struct {
	value float64
	// lever is the privileged act that takes it there, if any.
	lever *act
	// passing says that it gets there only by chance, or only until trading opens.
	passing bool
}

// stretch pushes the values of a scene as far as the settings let them go. What it cannot work
// out it takes at its most harmless, so that the result is always one that the code shows.
type stretch struct {
	*scene
	// only is the one lever that may be pulled. If it is nil all may, and those that are capped together share the cap.
	only *act
	// met lists the levers that were come across.
	met []*act
	// held is the input that sets a denominator, with the value at which it is kept.
	held        map[*facts.Term]span
	denominator *facts.Place
	// open are the places that are being stretched, which ends a cycle of copies.
	open []*facts.Place
}

func (s *stretch) push(t *facts.Term, up bool) extreme {
	s.steps = 0
	return s.to(t, up)
}

func (s *stretch) to(t *facts.Term, up bool) extreme {
	s.steps++
	if t == nil || s.steps > maxSteps || !s.budget.Spend(2) {
		return harmless(anything, up)
	}
	if quantity := s.unscaled(t); quantity != nil {
		return s.to(quantity, up)
	}
	withSecond, modelled := rising(t)
	switch {
	case t == s.transfer.Amount:
	case t.Op == facts.OneOf:
		return s.onAnyPath(t, up)
	case t.Op == facts.Balance && len(t.Args) == 1:
		// Whoever knows of it can send ether there, or take it away.
		return extreme{value: harmless(anything, !up).value, passing: true}
	case t.Op == facts.Load && !s.isBook(t.Place):
		return s.stored(s.resolve(t.Place, t.Args), up)
	case t.Op == facts.DivDown && s.holdDenominator(t.Args[1]):
		part := s.to(t.Args[0], up)
		part.value = apply(t, part.value, s.initial[t.Args[1].Place].lo)
		return part
	case up && s.apportioned(t) != nil:
		return s.to(s.apportioned(t), up)
	case modelled:
		a, b := s.to(t.Args[0], up), s.to(t.Args[1], up == withSecond)
		return extreme{apply(t, a.value, b.value), cmp.Or(a.lever, b.lever), a.passing || b.passing}
	}
	return harmless(s.span(t), up)
}

// apportioned returns the x of `x * part / whole`, which that never exceeds, or nil. The amount itself is not shared
// out so: a fee of `amount * fee / (100 + fee)` is as large as the setting makes it.
func (s *stretch) apportioned(t *facts.Term) *facts.Term {
	if t.Op != facts.DivDown || !t.Args[0].Is(facts.Mul) {
		return nil
	}
	factors := t.Args[0].Args
	for i, part := range factors {
		if part.Is(facts.Load) && factors[1-i] != s.transfer.Amount && s.isSummand(part, t.Args[1]) {
			return factors[1-i]
		}
	}
	return nil
}

// isSummand reports whether a setting is part of a sum, or of a variable in which the setters keep that sum.
func (u *unit) isSummand(part, whole *facts.Term) bool {
	if !whole.Is(facts.Load) {
		return whole.Is(facts.Add) && whole.FindOperand(isLoadOf(part.Place)) != nil
	}
	return u.some(u.writers[whole.Place], func(total *act) bool {
		isAdded := func(a *act) bool { return a.Entry == total.Entry && computedFrom(total.by, a.by) }
		return total.by.Is(facts.Add) && u.some(u.writers[part.Place], isAdded)
	})
}

// holdDenominator recognises a denominator that is set only together with a fee, and tested
// against it. It then stays at its first value, which stands for all since only the ratio counts.
func (s *stretch) holdDenominator(t *facts.Term) bool {
	if !t.Is(facts.Load) || len(s.writers[t.Place]) != 1 || !s.initial[t.Place].isExact() {
		return false
	}
	setter := s.writers[t.Place][0]
	isOther := func(part *facts.Term) bool {
		isOtherSetting := part.Op == facts.Load && len(part.Args) == 0 && part.Place != t.Place
		return isOtherSetting || part.Op == facts.Input && part != setter.by
	}
	isRatio := func(guard *facts.Guard) bool {
		return computedFrom(guard.Test, setter.by) && guard.Test.FindOperand(isOther) != nil
	}
	if !setter.Demands(isRatio) {
		return false
	}
	s.held, s.denominator = map[*facts.Term]span{setter.by: s.initial[t.Place]}, t.Place
	return true
}

func harmless(s span, up bool) extreme {
	if up {
		return extreme{value: s.lo}
	}
	return extreme{value: s.hi}
}

// further returns whichever goes further, and of equals the first.
func further(a, b extreme, up bool) extreme {
	if up && b.value > a.value || !up && b.value < a.value {
		return b
	}
	return a
}

func (s *stretch) onAnyPath(t *facts.Term, up bool) extreme {
	best := harmless(anything, up)
	for i, arg := range t.Args {
		if taken := s.passes(s.choice(t, i)); taken.level != never && !s.isSmallerOfTwo(t, i, up) {
			best = further(best, s.to(arg, up).when(taken), up)
		}
	}
	return best
}

// isSmallerOfTwo recognises the side of `a > b ? b : a` that is taken only while it is the less extreme one.
func (s *stretch) isSmallerOfTwo(t *facts.Term, i int, up bool) bool {
	for _, guard := range s.choice(t, i) {
		test := guard.Test
		if !test.Is(facts.Lt) && !test.Is(facts.Le) {
			continue
		}
		value, limit := test.Args[0], test.Args[1]
		if !up {
			value, limit = limit, value
		}
		if len(t.Args) == 2 && facts.Same(value, t.Args[i]) && facts.Same(limit, t.Args[1-i]) {
			reached := s.to(value, up)
			return further(s.to(limit, up), reached, up) == reached && s.passes(s.choice(t, 1-i)).level != never
		}
	}
	return false
}

// when adds what it takes to get to the value.
func (e extreme) when(taken outcome) extreme {
	if taken.level == byOwner && (taken.personal || taken.lever.isSwitch()) {
		e.lever = cmp.Or(e.lever, taken.lever)
	}
	e.passing = e.passing || taken.level == chance || taken.level == untilOpened
	return e
}

func (s *stretch) stored(r record, up bool) extreme {
	start, _ := s.setting(r)
	if up && s.makesRoom(r.place) {
		start = exactly(0)
	}
	best := harmless(start, up)
	if slices.Contains(s.open, r.place) || !s.budget.Spend(len(s.writers[r.place])) {
		return best
	}
	s.open = append(s.open, r.place)
	for _, a := range s.writers[r.place] {
		best = further(best, s.written(a, up), up)
	}
	s.open = s.open[:len(s.open)-1]
	return best
}

// makesRoom reports whether a setting shares a cap with the one lever that is pulled, and so must be lowered for it.
func (s *stretch) makesRoom(place *facts.Place) bool {
	if s.only == nil || s.only.place == place {
		return false
	}
	isSetAlong := func(a *act) bool { return a.Entry == s.only.Entry && a.by.From(facts.Input) }
	isCappedAlong := func(guard *facts.Guard) bool {
		return computedFrom(guard.Test, s.only.by) && guard.Test.FindOperand(isLoadOf(place)) != nil
	}
	return s.some(s.writers[place], isSetAlong) || s.only.guards().Mentions(isCappedAlong)
}

// written is how far one write takes its place: a copy that the transfer itself makes, or a setter.
func (s *stretch) written(a *act, up bool) extreme {
	if a.Entry == s.transfer.Entry {
		if taken := s.passes(a.Gate); a.change == facts.Sets && taken.level != never {
			return s.to(a.by, up).when(taken)
		}
		return harmless(anything, up)
	}
	if !a.privileged() || s.transfers[a.Entry] != nil || !s.budget.Spend(4) {
		return harmless(anything, up)
	}
	values := s.unit.stored(a)
	if !values.isExact() && !a.by.From(facts.Input) {
		return s.copied(a, up)
	}
	if !slices.Contains(s.met, a) && len(s.met) < maxFeeLevers {
		s.met = append(s.met, a)
	}
	if s.only != nil && s.only != a {
		return harmless(anything, up)
	}
	if a.change == facts.Sets {
		values.hi = min(values.hi, (&storing{unit: s.unit, act: a, shared: s.only == nil, held: s.held}).span(a.by).hi)
	}
	return extreme{value: harmless(values, !up).value, lever: a}
}

// copied is written for a setter that stores a sum of other settings.
func (s *stretch) copied(a *act, up bool) extreme {
	if a.change != facts.Sets {
		return harmless(anything, up)
	}
	sum := s.to(a.by, up)
	if limit := s.unit.stored(a); up {
		sum.value = min(sum.value, limit.hi)
	}
	return sum
}
