package powers

import (
	"math/big"
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
)

// maxTrials bounds the settings that are tried on one comparison.
const maxTrials = 12

var zero = &facts.Term{Op: facts.Const, Number: new(big.Int)}

// comparison is `a op b`, which is wanted to be true or to be false.
type comparison struct {
	op   facts.Op
	a, b *facts.Term
	want bool
}

// trial is one value that a privileged caller can give to one record.
type trial struct {
	pin
	lever *act
	// personal says that the record is one account's.
	personal bool
}

// weigh finds the outcome of a comparison of numbers by trying the extremes of each setting in it.
func (s *scene) weigh(c comparison) outcome {
	atStart, certain := s.try(c)
	trials := s.trialsFor(c)
	if atStart && certain {
		return s.weighStanding(c, trials)
	}
	for _, t := range trials {
		if holds, certain := s.try(c, t.pin); holds && certain && !s.changesNothing(c, t) {
			// One account's record starts out empty.
			return outcome{level: byOwner, lever: t.lever, personal: t.personal, initial: t.personal && t.value == 0}
		}
	}
	for i, t := range trials {
		for _, other := range trials[:i] {
			if holds, certain := s.try(c, t.pin, other.pin); holds && certain {
				return outcome{level: byOwner, lever: t.lever, personal: t.personal}
			}
		}
	}
	opens := func(t trial) bool { _, certain := s.try(c, t.pin); return !certain }
	if !certain || slices.ContainsFunc(trials, opens) {
		return outcome{level: chance}
	}
	return given(false)
}

// weighStanding asks of what holds at first whether it can be lifted, for whom, and whether for good.
func (s *scene) weighStanding(c comparison, trials []trial) outcome {
	if !s.supplyKnown && s.isAgainstFixedAmount(c) {
		return outcome{level: chance}
	}
	found := outcome{level: standing}
	var closers []trial
	for _, t := range trials {
		switch holds, certain := s.try(c, t.pin); {
		case holds && certain:
			if (t.value != 0 || !t.lever.isLatched()) && !s.changesNothing(c, t) {
				closers = append(closers, t)
			}
		case !t.personal:
			found = outcome{level: untilOpened, lever: t.lever}
		case found.level == standing:
			found = outcome{level: standing, lever: t.lever, personal: true}
		}
	}
	if found.level == untilOpened {
		if i := slices.IndexFunc(closers, func(t trial) bool { return s.undoes(c, t, trials) }); i >= 0 {
			return outcome{level: byOwner, lever: closers[i].lever, initial: true}
		}
	}
	found.exempt = found.level == standing && (found.personal || s.isAboutOneAccount(c))
	return found
}

// changesNothing reports whether a setter works only in stages in which the comparison is as wanted already.
func (s *scene) changesNothing(c comparison, t trial) bool {
	const mostStages = 8
	if len(t.keys) > 0 || t.place.Type == "bool" {
		return false
	}
	stages := (&storing{unit: s.unit}).within(anything, &facts.Term{Op: facts.Load, Place: t.place}, t.lever.guards())
	if stages.hi-stages.lo > mostStages {
		return false
	}
	for stage := range int(stages.hi-stages.lo) + 1 {
		if holds, certain := s.try(c, pin{t.record, stages.lo + float64(stage)}); !holds || !certain {
			return false
		}
	}
	return true
}

// undoes reports whether a setting brings the comparison back after every other has lifted it.
func (s *scene) undoes(c comparison, closer trial, trials []trial) bool {
	return !slices.ContainsFunc(trials, func(opener trial) bool {
		holds, certain := s.try(c, closer.pin, opener.pin)
		isBack := holds && certain
		return !opener.personal && !isBack
	})
}

// isAgainstFixedAmount recognises a comparison that turns on how large the supply is.
func (s *scene) isAgainstFixedAmount(c comparison) bool {
	isQuantity := func(t *facts.Term) bool {
		return t == s.transfer.Amount || t.Op == facts.Load && s.balances[t.Place]
	}
	isFigure := func(t *facts.Term) bool { return s.span(t).hi > 1 }
	return c.a.FindOperand(isQuantity) != nil && isFigure(c.b) || c.b.FindOperand(isQuantity) != nil && isFigure(c.a)
}

// isAboutOneAccount recognises the test of a list, even one that only deployment fills.
func (s *scene) isAboutOneAccount(c comparison) bool {
	return c.a.Op == facts.Load && !s.isBook(c.a.Place) && s.keyedBy(s.resolve(c.a.Place, c.a.Args)) != nobody
}

// try reports whether the comparison is as wanted under some settings, of which the earlier override the later.
func (s *scene) try(c comparison, pins ...pin) (holds, certain bool) {
	steps := s.steps
	s.pins, s.steps = pins, 0
	holds, certain = compare(c.op, s.span(c.a), s.span(c.b))
	s.pins, s.steps = nil, steps
	return holds == c.want, certain
}

// trialsFor lists the extremes of the settings in a comparison, and the number that it tests for.
func (s *scene) trialsFor(c comparison) (trials []trial) {
	add := func(load *facts.Term) {
		r := s.resolve(load.Place, load.Args)
		if s.isBook(r.place) {
			return
		}
		_, reach := s.setting(r)
		for _, l := range reach.levers {
			values := []float64{l.lo, l.hi}
			if l.isStamp() && !c.a.Has(facts.Time) && !c.b.Has(facts.Time) {
				// Against the time of a purchase, it matters that the stamp can be made later.
				values = append(values, now)
			}
			if c.b.Number != nil && l.lo <= numberOf(c.b) && numberOf(c.b) <= l.hi {
				values = append(values, numberOf(c.b))
			}
			for _, value := range values {
				isKnown := func(t trial) bool { return t.is(r) && t.value == value }
				if len(trials) < maxTrials && l.canChoose() && !slices.ContainsFunc(trials, isKnown) {
					trials = append(trials, trial{pin{r, value}, l.act, s.keyedBy(r) != nobody})
				}
			}
		}
	}
	eachLoad(c.a, add)
	eachLoad(c.b, add)
	return trials
}

// canChoose reports whether the caller decides which value of the span is stored, and not another contract or the past.
// What a transfer adds to and takes from in the same way, such as a count of votes, only follows the balances.
func (l lever) canChoose() bool {
	if l.change != facts.Sets {
		return !l.borrowed || l.change != facts.Adds && l.change != facts.Subtracts
	}
	return l.isExact() || l.by.From(facts.Input) || l.by.From(facts.Load) || l.by.Is(facts.OneOf)
}

// isStamp recognises a write of the present time that can be repeated.
func (l lever) isStamp() bool { return l.by.Is(facts.Time) && !l.Entry.Once && !l.isLatched() }
