package export

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// A gate has room for so many guards. Plain conditions are many and say least, so they give way first.
const (
	maxGuards     = 64
	maxConditions = 16
	// maxWeight bounds the guards within one Either, and maxParts the parts of one condition.
	maxWeight = 48
	maxParts  = 32
)

type guard struct {
	facts.Guard
	test *term
	// incidental marks the condition of a branch, as opposed to one that is enforced.
	incidental bool
	// weight counts the guards within an Either, and choices has them.
	weight  int
	choices []gate
}

// gate is guards that all hold.
type gate []*guard

func (g *guard) sameAs(other *guard) bool { return g == other || g.test != nil && g.test == other.test }

// restricts reports whether the guard, or one within it, limits who passes or with what.
func (g *guard) restricts() bool {
	if g.Kind == facts.Either {
		hasRestriction := func(choice gate) bool { return slices.ContainsFunc(choice, (*guard).restricts) }
		return slices.ContainsFunc(g.choices, hasRestriction)
	}
	return g.OnCaller() || !g.incidental && (g.Kind == facts.Binding || g.Kind == facts.Unseen)
}

// telling reports whether it is worth knowing that some paths pass the guard although others do not.
func (g *guard) telling() bool { return g.Kind == facts.State && !g.incidental || g.restricts() }

// adds reports whether the guard tells something that a gate does not.
func (g *guard) adds(known gate) bool {
	if g.Kind != facts.Either {
		return g.telling() && !known.holds(g)
	}
	return slices.ContainsFunc(g.choices, func(choice gate) bool {
		return slices.ContainsFunc(choice, func(inner *guard) bool { return inner.adds(known) })
	})
}

func (g gate) holds(wanted *guard) bool {
	for _, held := range g {
		if held.sameAs(wanted) {
			return true
		}
	}
	return false
}

// with returns the gate with more guards. Like append, it may reuse the gate's memory.
func (g gate) with(more ...*guard) gate {
	for _, added := range more {
		room := maxGuards
		if !added.telling() {
			room = maxConditions
		}
		if len(g) < room && !g.holds(added) && (added.Kind != facts.Either || added.adds(g)) {
			g = append(g, added)
		}
	}
	return g
}

// and returns a new gate of the guards of both.
func (g gate) and(other gate) gate {
	if len(g) == 0 {
		return slices.Clip(other)
	}
	return slices.Clip(g).with(other...)
}

func (g gate) facts() facts.Gate {
	if len(g) == 0 {
		return nil
	}
	exported := make(facts.Gate, len(g))
	for i, held := range g {
		exported[i] = &held.Guard
	}
	return exported
}

// join returns what holds if all of one of the gates does: what they share, and an Either of the rest.
func (x *exporter) join(site analysis.Site, gates ...gate) gate {
	if len(gates) == 1 {
		return gates[0]
	}
	var shared gate
	for _, candidate := range gates[0] {
		if !slices.ContainsFunc(gates[1:], func(other gate) bool { return !other.holds(candidate) }) {
			shared = append(shared, candidate)
		}
	}
	worthwhile := func(g gate) bool {
		return slices.ContainsFunc(g, func(held *guard) bool { return held.telling() && !shared.holds(held) })
	}
	if !slices.ContainsFunc(gates, worthwhile) {
		return shared
	}
	rests := make([]gate, len(gates))
	for i, g := range gates {
		rests[i] = slices.DeleteFunc(slices.Clone(g), shared.holds)
	}
	if either := x.either(site, rests); either != nil {
		return shared.with(either)
	}
	return shared
}

// either returns nil if the choices are too many to keep, which only ever claims less.
func (x *exporter) either(site analysis.Site, choices []gate) *guard {
	either := x.guards.New()
	either.Kind, either.Site, either.choices = facts.Either, site, choices
	for i, choice := range choices {
		if len(choice) == 0 {
			choices[i] = gate{x.guard(facts.Condition, x.unknown(), site)}
		}
		choices[i] = trimmed(choices[i])
		for _, held := range choices[i] {
			either.weight += 1 + held.weight
		}
		either.Alternatives = append(either.Alternatives, choices[i].facts())
	}
	if either.weight > maxWeight {
		return nil
	}
	return either
}

// trimmed keeps a choice's first guard, which says when it is taken, and those that are telling.
func trimmed(choice gate) gate {
	first := choice[0]
	return slices.DeleteFunc(choice, func(held *guard) bool { return held != first && !held.telling() })
}

// require adds to a gate what follows from a condition having an outcome.
func (x *exporter) require(g gate, test *term, outcome bool, site analysis.Site) gate {
	parts := maxParts
	g, _ = x.split(g, test, outcome, site, &parts)
	return g
}

// split also reports whether the condition can have that outcome at all.
func (x *exporter) split(g gate, test *term, outcome bool, site analysis.Site, parts *int) (_ gate, possible bool) {
	*parts--
	switch op := test.Op; {
	case *parts < 0:
		return g, true
	case op == facts.Const:
		return g, !test.isTruth(!outcome)
	case op == facts.Not:
		return x.split(g, test.kids[0], !outcome, site, parts)
	case op == facts.And && outcome, op == facts.Or && !outcome:
		g, possible = x.split(g, test.kids[0], outcome, site, parts)
		g, alsoPossible := x.split(g, test.kids[1], outcome, site, parts)
		return g, possible && alsoPossible
	case op == facts.OneOf && flagWithDefault(test, outcome) != nil:
		return x.split(g, flagWithDefault(test, outcome), outcome, site, parts)
	case op == facts.And, op == facts.Or, op == facts.OneOf:
		return x.splitChoices(g, test, outcome, site, parts)
	case op >= facts.Eq && (test.kids[0] == test.kids[1] || test.isFixed()):
		// Both sides are the same, or constant.
		return g, true
	case (op == facts.Eq || op == facts.Ne) && (test.kids[1].isTruth(true) || test.kids[1].isTruth(false)):
		return x.split(g, test.kids[0], outcome == (op == facts.Eq) == test.kids[1].isTruth(true), site, parts)
	}
	return g.with(x.classify(x.normal(test, outcome), site)), true
}

// flagWithDefault returns the flag in a dynamic field or a table, where a choice is that or, for as long as it is
// not there, the outcome that is wanted. It returns nil for any other choice.
func flagWithDefault(choice *term, outcome bool) *term {
	flag, fallback := choice.kids[0], choice.kids[1]
	if flag.Op == facts.Const {
		flag, fallback = fallback, flag
	}
	// A list that lets in whoever it has not heard of confers no role.
	if flag.Op != facts.Load || !fallback.isTruth(outcome) || outcome && flag.has(fromCaller) {
		return nil
	}
	for place := flag.Place; place.Parent != nil; place = place.Parent {
		if place.Site.File == nil || len(flag.kids) > 1 {
			return flag
		}
	}
	return nil
}

func (x *exporter) splitChoices(g gate, test *term, outcome bool, site analysis.Site, parts *int) (gate, bool) {
	var choices []gate
	for _, kid := range test.kids {
		choice, possible := x.split(nil, kid, outcome, site, parts)
		if possible && len(choice) == 0 {
			return g, true
		}
		if possible {
			choices = append(choices, choice)
		}
	}
	if len(choices) == 0 {
		return g, false
	}
	return g.with(x.join(site, choices...)...), true
}

// normal states that a test has an outcome in one way, however the source put it.
func (x *exporter) normal(test *term, outcome bool) *term {
	switch op := test.Op; {
	case op == facts.Eq, op == facts.Ne:
		left, right := test.kids[0], test.kids[1]
		if standsBefore(right, left) {
			left, right = right, left
		}
		if (op == facts.Eq) == outcome {
			return x.make(facts.Eq, "", left, right)
		}
		return x.make(facts.Ne, "", left, right)
	case outcome:
		return test
	case op == facts.Lt:
		return x.make(facts.Le, "", test.kids[1], test.kids[0])
	case op == facts.Le:
		return x.make(facts.Lt, "", test.kids[1], test.kids[0])
	}
	return x.make(facts.Not, "", test)
}

// standsBefore orders the sides of an equation: the caller, what is stored, anything else, constants.
func standsBefore(a, b *term) bool {
	rank := func(t *term) int { return slices.Index([]facts.Op{facts.Load, facts.Caller}, t.Op) }
	if a.Op == facts.Load && b.Op == facts.Load {
		return a.Place.Name < b.Place.Name
	}
	return rank(a) > rank(b) || b.Op == facts.Const && a.Op != facts.Const
}
