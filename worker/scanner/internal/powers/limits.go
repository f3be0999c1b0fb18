package powers

import (
	"fmt"
	"math"
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

const (
	// shortestDelay is the least notice, in seconds, that counts as a timelock.
	shortestDelay = 3600
	// largestRation is the share of the supply, or of a pool, that a rationed act may move each time.
	largestRation = 0.1
	// widestCap is how many times the first supply a cap may be and still mean something.
	widestCap = 1000
)

// limitOnMinting says how the code bounds the tokens that an act creates, or "" if it does not.
func (u *unit) limitOnMinting(m move) string {
	switch limit := u.limitOnSupply(m); {
	case limit != "":
		return limit
	case u.drawsDown(m):
		return "out of a reserve that it cannot raise"
	case m.Entry.Once && !m.amount.From(facts.Input):
		return "once and in a fixed amount"
	case u.isRationed(m):
		return "at a rate that the code limits"
	case u.timelock(m.act) != nil:
		return "after the delay of " + quote(u.timelock(m.act).Site)
	}
	return ""
}

func (u *unit) limitOnSupply(m move) string {
	if m.place == nil && u.lacks("ERC20Capped") {
		return "up to the cap of ERC20Capped"
	}
	if u.isClamped(m) {
		return "up to a cap, to which a larger amount is cut down"
	}
	var found *facts.Guard
	isCap := func(guard *facts.Guard) bool {
		if u.caps(guard, m) {
			found = guard
		}
		return found == guard
	}
	if !m.Demands(isCap) {
		return ""
	}
	return "up to the cap of " + quote(found.Site)
}

// caps reports whether a guard holds a running total, which the entry adds to, below something fixed.
func (u *unit) caps(guard *facts.Guard, m move) bool {
	test := guard.Test
	if !test.Is(facts.Le) && !test.Is(facts.Lt) || !u.budget.Spend(20) {
		return false
	}
	total, limit := test.Args[0], test.Args[1]
	isTotal := func(t *facts.Term) bool { return u.isRunningTotal(t, m) }
	if limit.Is(facts.Sub) && limit.Args[1].FindOperand(isTotal) != nil {
		limit = limit.Args[0]
	} else if total.FindOperand(isTotal) == nil || !u.includesAmount(total, m, guard) {
		return false
	}
	return limit.FindOperand(isTotal) == nil && u.isFixed(limit)
}

// isClamped recognises `if (total + n > cap) n = cap - total`.
func (u *unit) isClamped(m move) bool {
	if !m.amount.Is(facts.OneOf) || len(m.amount.Args) != 2 {
		return false
	}
	isTotal := func(t *facts.Term) bool { return u.isRunningTotal(t, m) }
	for i, room := range m.amount.Args {
		isRoom := room.Is(facts.Sub) && isTotal(room.Args[1]) && u.isFixed(room.Args[0])
		isCap := func(guard *facts.Guard) bool { return u.caps(guard, move{m.act, m.account, m.amount.Args[1-i]}) }
		if isRoom && u.choice(m.amount, 1-i).Demands(isCap) {
			return true
		}
	}
	return false
}

// includesAmount rejects a test of the old total alone, which lets one last mint be of any size.
func (u *unit) includesAmount(total *facts.Term, m move, guard *facts.Guard) bool {
	input := m.amount.FindOperand(func(t *facts.Term) bool { return t.Op == facts.Input })
	if input == nil || mentions(total, input) || m.Repeats {
		return true
	}
	return !u.testsOldTotal(guard, m) || (&storing{unit: u, act: m.act}).span(m.amount).hi < vast
}

// testsOldTotal reports whether a guard is seen to come before the addition. The facts do not keep that order, so
// one in a function of its own, as ERC20Capped has it, is taken to come after.
func (u *unit) testsOldTotal(guard *facts.Guard, m move) bool {
	at := guard.Site
	isBeside := func(site analysis.Site) bool { return site.File == at.File && site.Function == at.Function }
	isEarlier := func(site analysis.Site) bool { return isBeside(site) && site.Span.Start < at.Span.Start }
	isLater := func(site analysis.Site) bool { return isBeside(site) && site.Span.Start > at.Span.Start }
	addsEarlier := func(a *act) bool {
		isAddition := a.change == facts.Adds || a.Kind == facts.Mints
		return isAddition && (isEarlier(a.Site) || isEarlier(a.Via))
	}
	return (isLater(m.Site) || isLater(m.Via)) && !u.some(u.actsOf[m.Entry], addsEarlier)
}

func (u *unit) isRunningTotal(t *facts.Term, m move) bool {
	if t.Op == facts.Call {
		return t.Name == "totalSupply"
	}
	isOfEdition := u.Token != nil && u.Token.Collectible && !slices.ContainsFunc(t.Args, isAccount)
	if t.Op != facts.Load || u.balances[t.Place] || isPerAccount(t) && !isOfEdition {
		return false
	}
	raises := func(a *act) bool { return a.Entry == m.Entry && a.change == facts.Adds }
	resets := func(a *act) bool { return a.change == facts.Sets && a.by.IsZero() || u.fakesBurn(a) }
	return u.some(u.writers[t.Place], raises) && !u.some(u.writers[t.Place], resets)
}

// fakesBurn recognises a privileged act that lowers the supply at will and no balance, and so makes room under a cap.
func (u *unit) fakesBurn(a *act) bool {
	if !u.isSupplyItself(a.place) || !a.privileged() || a.change == facts.Adds || !a.by.Is(facts.Input) {
		return false
	}
	all := u.movesOf(a.Entry)
	return len(all.debits)+len(all.overwrites) == 0
}

// isPerAccount reports whether a load is of one record among many, of which a caller could open more.
func isPerAccount(load *facts.Term) bool {
	keys := load.Args
	if load.Place.Container != "" && len(keys) > 0 {
		keys = keys[1:]
	}
	return slices.ContainsFunc(keys, isChosen)
}

func isChosen(t *facts.Term) bool { return t.From(facts.Input) || t.From(facts.Caller) }

// isFixed reports whether nobody can raise a limit at will, and it is more than the size of a type.
func (u *unit) isFixed(limit *facts.Term) bool {
	if limit.From(facts.Input) {
		return false
	}
	isRaisable := false
	eachLoad(limit, func(load *facts.Term) {
		isRaisable = isRaisable || slices.ContainsFunc(u.reachOf(load.Place).levers, func(l lever) bool {
			return l.isUnlimited() && l.change != facts.Subtracts
		})
	})
	u.deploy()
	size := (&storing{unit: u}).span(limit)
	if !size.isExact() {
		return !isRaisable
	}
	fraction, bits := math.Frexp(size.hi)
	isWidthOfType := fraction == 0.5 && bits > 64 || size.hi >= vast
	return !isWidthOfType && (!u.supplyKnown || size.hi <= widestCap*u.supply)
}

// drawsDown reports whether what is created is taken off a counter that nobody can raise at will.
func (u *unit) drawsDown(m move) bool {
	return u.some(u.actsOf[m.Entry], func(a *act) bool {
		if a.place == nil || u.balances[a.place] || u.isSupplyItself(a.place) || !follows(a, m.act) {
			return false
		}
		// A record that is looked up through another, as a delegate's votes are, is no reserve.
		isLookedUp := func(key *facts.Term) bool { return key.Has(facts.Load) }
		if a.place.Container == "" && slices.ContainsFunc(a.keys, isLookedUp) {
			return false
		}
		reserve := &facts.Term{Op: facts.Load, Place: a.place}
		if a.change != facts.Subtracts {
			reserve.Place = m.amount.Place
		}
		return isDrawn(a, m.amount) && u.isFixed(reserve)
	})
}

// isRationed reports whether an act must wait for a time that its entry moves on, and is small each time.
func (u *unit) isRationed(m move) bool {
	waits := func(guard *facts.Guard) bool {
		clock := awaited(guard)
		return clock != nil && u.some(u.actsOf[m.Entry], func(a *act) bool {
			return a.place != nil && clock.FindOperand(isLoadOf(a.place)) != nil
		})
	}
	isElapsed := func(t *facts.Term) bool { return t.Op != facts.Mul && slices.ContainsFunc(t.Args, isTime) }
	if m.amount.Find(isElapsed) != nil && !m.amount.From(facts.Input) {
		return true
	}
	if !m.Demands(waits) {
		return false
	}
	return !m.amount.From(facts.Input) || u.isSmall(m)
}

func isTime(t *facts.Term) bool { return t.Is(facts.Time) }

func (u *unit) isSmall(m move) bool {
	u.deploy()
	return (&storing{unit: u, act: m.act}).span(m.amount).hi <= u.supply*largestRation*(1+rounding)
}

// awaited returns the moment that a guard waits for, or nil.
func awaited(guard *facts.Guard) *facts.Term {
	test := guard.Test
	if (test.Is(facts.Le) || test.Is(facts.Lt)) && test.Args[1].Is(facts.Time) {
		return test.Args[0]
	}
	return nil
}

// timelock returns the guard by which an act must be announced well before, in another entry, or nil.
func (u *unit) timelock(a *act) *facts.Guard {
	guards := a.guards()
	i := slices.IndexFunc(guards, func(guard *facts.Guard) bool {
		moment := awaited(guard)
		clock := moment.FindOperand(func(t *facts.Term) bool {
			return t.Op == facts.Load && u.isAnnouncement(t.Place, moment, a.Entry)
		})
		return clock != nil
	})
	if i < 0 {
		return nil
	}
	return guards[i]
}

// isAnnouncement reports whether a place gets only the time of another entry's call, and the moment lies well
// after that.
func (u *unit) isAnnouncement(place *facts.Place, moment *facts.Term, user *facts.Entry) bool {
	if !u.budget.Spend(len(u.writers[place])) {
		return false
	}
	announced := false
	for _, a := range u.writers[place] {
		switch {
		case a.by == nil || a.by.IsZero():
		case a.Entry == user || !a.by.From(facts.Time) || !u.addsDelay(a.by, a) && !u.addsDelay(moment, nil):
			return false
		default:
			announced = true
		}
	}
	return announced
}

// addsDelay reports whether a sum holds, besides a time, a delay that its caller cannot make short.
func (u *unit) addsDelay(sum *facts.Term, in *act) bool {
	u.deploy()
	return sum.Is(facts.Add) && slices.ContainsFunc(sum.Args, func(part *facts.Term) bool {
		storesTime := func(a *act) bool { return a.by.From(facts.Time) }
		if part.From(facts.Time) || part.Is(facts.Load) && u.some(u.writers[part.Place], storesTime) {
			return false
		}
		isSetOnce := part.Is(facts.Load) && len(u.writers[part.Place]) == 0 && u.initial[part.Place].hi >= shortestDelay
		return isSetOnce || (&storing{unit: u, act: in}).span(part).lo >= shortestDelay
	})
}

// delayed bounds a power that is behind a timelock, since holders can leave before it is used.
func (u *unit) delayed(power facts.Power, a *act) facts.Power {
	if lock := u.timelock(a); lock != nil && power.Backdoor == facts.NoBackdoor {
		power.Bounded = true
		power.Description += fmt.Sprintf(" It must be announced first, and wait for %s.", quote(lock.Site))
	}
	return power
}
