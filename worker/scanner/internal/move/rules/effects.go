package rules

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// This file has what several rules ask about the effects of an entry.

func isPayout(e *facts.Effect) bool {
	return isRelease(e) || e.Kind == facts.Mints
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
		return entry.Gate.Mentions(func(g *facts.Guard) bool { return showsHolding(g, keys[0]) })
	}
	isByHolder := func(write *facts.Effect) bool { return isHeld(write.Entry) }
	return len(keys) == 1 &&
		(slices.ContainsFunc(firstFew(place.Readers), isHeld) || slices.ContainsFunc(firstFew(place.Writers), isByHolder))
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

func isBurn(e *facts.Effect) bool { return e.Kind == facts.Burns }

// isRedemption reports whether an entry burns shares and pays out.
func isRedemption(entry *facts.Entry) bool {
	return slices.ContainsFunc(entry.Effects, isBurn) && slices.ContainsFunc(entry.Effects, isPayout)
}

// isTradeWithCaller reports whether the caller of an entry that takes funds gets stored funds back.
func isTradeWithCaller(entry *facts.Entry) bool {
	return slices.ContainsFunc(entry.Effects, func(e *facts.Effect) bool {
		return isRelease(e) && e.To.Is(facts.Caller)
	})
}

// isEither recognises one of two amounts, picked by a branch or as the lesser.
func isEither(t *facts.Term) bool { return t.Is(facts.OneOf) || t.Is(facts.Other) && t.Name == "min" }

// isPaidIn recognises the amount of a coin that the caller passes.
func isPaidIn(t *facts.Term) bool { return t.Is(facts.Balance) && t.Args[0].Is(facts.Input) }

// isPaidFor reports whether the caller hands over funds.
func isPaidFor(entry *facts.Entry) bool {
	return slices.ContainsFunc(entry.Effects, isCallersPayment)
}

// showsHolding reports whether a guard is that the caller passes an object, or is its owner.
func showsHolding(g *facts.Guard, object *facts.Term) bool {
	if g.Kind != facts.Holds {
		return false
	}
	switch args := g.Test.Args; {
	case len(args) != 2:
		return g.Test == object
	case g.Test.Is(facts.Eq):
		return args[0].Is(facts.Caller) && args[1].Is(facts.Load) && slices.Equal(args[1].Args, []*facts.Term{object})
	default:
		return g.Test.Is(facts.Call) && args[0] == object
	}
}

// isGiven recognises an amount that the caller names or pays.
func isGiven(t *facts.Term) bool { return t.Is(facts.Input) || isPaidIn(t) }

// isWayOut reports whether an entry pays out stored funds, or burns shares for a claim on them.
func isWayOut(entry *facts.Entry) bool {
	return slices.ContainsFunc(entry.Effects, isRelease) || slices.ContainsFunc(entry.Effects, isBurn)
}

// isRelease tells stored funds that are paid out from coins that are minted.
func isRelease(e *facts.Effect) bool { return e.Kind == facts.Pays && e.From.Is(facts.Self) }

func isOfSupply(e *facts.Effect) bool { return e.Kind == facts.Mints || isBurn(e) }

func isOrder(test *facts.Term) bool { return test.Is(facts.Lt) || test.Is(facts.Le) }

// measured returns the stored funds whose amount a term is, or else the term itself.
func measured(t *facts.Term) *facts.Term {
	if t.Is(facts.Balance) {
		return t.Args[0]
	}
	return t
}

// pathOf is the name of a place without that of its object, which says nothing about this field.
func pathOf(place *facts.Place) string { return strings.TrimPrefix(place.Name, place.Container) }

func isCallersPayment(e *facts.Effect) bool { return e.Kind == facts.Pays && e.From.Is(facts.Caller) }

// isNamedAddress recognises an address that the caller gives as an argument.
func isNamedAddress(t *facts.Term) bool { return t.Is(facts.Input) && t.Type == "address" }

func isAfterSetup(write *facts.Effect) bool { return !write.Entry.Once }

func dependsOn(value *facts.Term, place *facts.Place) bool {
	return value.Find(func(t *facts.Term) bool { return t.Is(facts.Load) && t.Place == place }) != nil
}

func isFundsPlace(place *facts.Place) bool { return place.Type == "Balance" || place.Type == "Coin" }

func isByUser(write *facts.Effect) bool { return isAfterSetup(write) && !write.Demands(isPrivileged) }
