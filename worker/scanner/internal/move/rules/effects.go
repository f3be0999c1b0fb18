package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// This file has what several rules ask about the effects of an entry.

func isPayout(e *facts.Effect) bool {
	return e.Kind == facts.Pays && e.From.Is(facts.Self) || e.Kind == facts.Mints
}

// isLasting recognises an effect that makes or ends a record or an object, or that goes through absent code.
func isLasting(e *facts.Effect) bool {
	return e.Kind == facts.Inserts || e.Kind == facts.Removes || e.Kind > facts.Mints
}

func isAdjustment(write *facts.Effect) bool {
	return write.Kind == facts.Adds || write.Kind == facts.Subtracts
}

// flow says whether funds come in, go out, or both.
type flow uint8

const (
	inwards flow = 1 << iota
	outwards
)

func flowOf(entry *facts.Entry) (found flow) {
	for _, e := range entry.Effects {
		switch {
		case isPayout(e):
			found |= outwards
		case e.MovesFunds():
			found |= inwards
		}
	}
	return found
}

// isExit recognises a way out that gives up the whole of a position, as one for emergencies does.
func isExit(entry *facts.Entry) bool {
	return flowOf(entry)&outwards != 0 && !slices.ContainsFunc(entry.Effects, func(e *facts.Effect) bool {
		return isPayout(e) && (e.Value.From(facts.Input) || e.Value.From(facts.Mul))
	})
}

func dealsWithCaller(entry *facts.Entry) bool {
	return slices.ContainsFunc(entry.Effects, func(e *facts.Effect) bool {
		return e.MovesFunds() && (e.From.Is(facts.Caller) || e.To.Is(facts.Caller) || e.To.Is(facts.Input))
	})
}

func touches(entry *facts.Entry, place *facts.Place) bool {
	return slices.ContainsFunc(entry.Effects, func(e *facts.Effect) bool {
		return e.Kind.Writes() && e.Place.Overlaps(place)
	})
}

func isInteger(place *facts.Place) bool {
	return place.Type == "u64" || place.Type == "u128" || place.Type == "u256"
}

// isPersonal reports whether keys select the caller's own record, or an object that an entry is open to for its holder.
func isPersonal(place *facts.Place, keys []*facts.Term) bool {
	if slices.ContainsFunc(keys, func(key *facts.Term) bool { return key.Is(facts.Caller) }) {
		return true
	}
	isHeld := func(entry *facts.Entry) bool {
		return entry.Gate.Mentions(func(g *facts.Guard) bool { return g.Kind == facts.Holds && g.Test == keys[0] })
	}
	return len(keys) == 1 && slices.ContainsFunc(firstFew(place.Readers), isHeld)
}

// looksAt reports whether an exposed function tests a place, or computes with it, on any path.
func looksAt(f *model.Function, place *facts.Place) bool {
	isIt := func(o model.Origin) bool { return o.Field != nil && slices.Contains(o.Field.Places, place) }
	return slices.Contains(f.Facts.Reads, place) || anyCheck(f, func(c *model.Check) bool { return c.Either(isIt) })
}

// isWorkedOut reports whether a value, which may be nil, is the result of arithmetic on something stored.
func isWorkedOut(value *facts.Term) bool {
	return value != nil && value.Op >= facts.OneOf && value.From(facts.Load)
}
