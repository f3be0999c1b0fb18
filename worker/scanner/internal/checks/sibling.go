package checks

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// The sibling checks learn a program's own rules from its entries, and report the entry that lacks
// what the others have. This file holds what they share.

// mostWitnesses is how many siblings a finding names.
const mostWitnesses = 3

// subject is what a place belongs to: a type of account or object, or else a deployed unit.
type subject struct {
	container string
	unit      *facts.Unit
}

func subjectOf(place *facts.Place) subject {
	place = place.Root()
	if place.Container != "" {
		return subject{container: place.Container}
	}
	return subject{unit: place.Unit}
}

func (s subject) String() string {
	if s.unit != nil {
		return s.unit.Name
	}
	return s.container
}

// actors returns the entries that change something and can do so more than once.
func actors(pass *analysis.Pass, program *facts.Program) []*facts.Entry {
	return slices.DeleteFunc(program.Entries(), func(entry *facts.Entry) bool {
		return len(entry.Effects) == 0 || entry.Once || !pass.Budget.Spend(len(entry.Effects)+len(entry.Gate))
	})
}

// guardsOf yields the guards of an entry and of its effects, on whichever path.
func guardsOf(entry *facts.Entry, yield func(*facts.Guard)) {
	for guard := range entry.Gate.All() {
		yield(guard)
	}
	var previous facts.Gate
	for _, effect := range entry.Effects {
		if len(effect.Gate) == 0 || len(previous) == len(effect.Gate) && &previous[0] == &effect.Gate[0] {
			continue
		}
		previous = effect.Gate
		for guard := range effect.Gate.All() {
			yield(guard)
		}
	}
}

// mayRestrict gives absent code the benefit of the doubt.
func mayRestrict(guard *facts.Guard) bool { return guard.OnCaller() || guard.Kind == facts.Unseen }

// isForAnyone reports whether some path to the effect has no test of who is calling.
func isForAnyone(effect *facts.Effect) bool { return !effect.Demands(mayRestrict) }

func isCaller(term *facts.Term) bool { return term.Is(facts.Caller) }

func movesFunds(entry *facts.Entry) bool {
	return slices.ContainsFunc(entry.Effects, (*facts.Effect).MovesFunds)
}

// mentioning returns a test of whether an input occurs in a term.
func mentioning(input *facts.Term) func(*facts.Term) bool {
	isInput := func(part *facts.Term) bool { return part == input }
	return func(term *facts.Term) bool { return term.Find(isInput) != nil }
}

// actsOn reports whether an input has a part in one of the entry's effects.
func actsOn(entry *facts.Entry, input *facts.Term) bool {
	mentions := mentioning(input)
	return slices.ContainsFunc(entry.Effects, func(effect *facts.Effect) bool { return anyOperand(effect, mentions) })
}

// isPaidFor reports whether the caller gives up funds in the entry.
func isPaidFor(entry *facts.Entry) bool {
	return slices.ContainsFunc(entry.Effects, func(effect *facts.Effect) bool {
		return effect.MovesFunds() && effect.From.Is(facts.Caller) || effect.Value.From(facts.Payment)
	})
}

// isCallersOwn reports whether an effect is on a record that the caller's own address selects.
func isCallersOwn(effect *facts.Effect) bool {
	return slices.ContainsFunc(effect.Keys, func(key *facts.Term) bool { return key.Has(facts.Caller) })
}

// holderOf returns the input that a term is, or that it is read from, or nil.
func holderOf(term *facts.Term) *facts.Term {
	const deepest = 6
	for range deepest {
		switch {
		case term == nil, term.Is(facts.Input):
			return term
		case term.Is(facts.Load) && term.Place.Container != "" && len(term.Args) > 0, term.Is(facts.Member):
			term = term.Args[0]
		case term.Is(facts.Call) && len(term.Args) == 1:
			term = term.Args[0]
		default:
			return nil
		}
	}
	return nil
}

// witness is a sibling that has a guard.
type witness struct {
	entry *facts.Entry
	guard *facts.Guard
}

// nameWitnesses writes `a`, `a and b`, or `a, b, c and others`.
func nameWitnesses(witnesses []witness) string {
	var names []string
	for _, w := range witnesses {
		if len(names) > mostWitnesses {
			break
		}
		if !slices.Contains(names, w.entry.Name) {
			names = append(names, w.entry.Name)
		}
	}
	if len(names) > mostWitnesses {
		names[mostWitnesses] = "others"
	}
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

func relateWitness(hit *analysis.Hit, w witness) {
	if w.guard.Site.File != nil {
		hit.Relate(w.guard.Site, w.entry.Name+" tests it here")
	}
}

func isSameHolder(a, b []*facts.Term) bool { return slices.EqualFunc(a, b, facts.Same) }
