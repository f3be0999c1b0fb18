package export

import (
	"cmp"
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
)

// noteOwnRecords finds the tests that an argument is the caller, where that argument selects what is changed.
func (x *exporter) noteOwnRecords(e *entry) {
	for i, held := range e.gate {
		if own := x.asOwnRecord(e, held); own != held {
			e.replace(i, own)
		}
	}
}

// asOwnRecord returns the guard itself if neither it nor one of its choices is such a test.
func (x *exporter) asOwnRecord(e *entry, held *guard) *guard {
	if held.Kind == facts.Either && slices.ContainsFunc(held.choices, x.bindsCaller) {
		choices, changed := make([]gate, len(held.choices)), false
		for i, choice := range held.choices {
			for _, inner := range choice {
				own := x.asOwnRecord(e, inner)
				choices[i], changed = append(choices[i], own), changed || own != inner
			}
		}
		if changed {
			return cmp.Or(x.either(held.Site, choices), held)
		}
	}
	if !x.isCallerBinding(held) {
		return held
	}
	selects := func(effect *facts.Effect) bool { return slices.Contains(effect.Keys, held.Test.Args[1]) }
	if slices.ContainsFunc(e.Effects, selects) {
		return x.guard(facts.Holds, held.test, held.Site)
	}
	return held
}

func (x *exporter) isCallerBinding(g *guard) bool {
	return g.Kind == facts.Binding && g.test.Op == facts.Eq && g.test.kids[0] == x.caller
}

// bindsCaller reports whether a gate, on any path, tests that an argument is the caller.
func (x *exporter) bindsCaller(g gate) bool {
	return slices.ContainsFunc(g, func(held *guard) bool {
		return x.isCallerBinding(held) || slices.ContainsFunc(held.choices, x.bindsCaller)
	})
}

// replace copies the gate first, since other entries may share it.
func (e *entry) replace(i int, g *guard) {
	e.gate = slices.Clone(e.gate)
	e.gate[i] = g
}
