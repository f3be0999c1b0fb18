package checks

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// isImpersonal reports whether an entry that can be called again and again has nothing to do with
// who calls it, and takes nothing from them. What such an entry lets one caller do, it lets all do.
func isImpersonal(entry *facts.Entry) bool {
	if entry.Once || len(entry.Effects) == 0 || entry.Gate.Demands((*facts.Guard).OnCaller) {
		return false
	}
	return !entry.Gate.Mentions(testsCaller) && !slices.ContainsFunc(entry.Effects, involvesCaller)
}

func testsCaller(guard *facts.Guard) bool {
	return guard.Kind == facts.Unseen || guard.Kind == facts.Holds || guard.Kind == facts.HasSignature ||
		guard.Kind == facts.Condition && isPersonal(guard.Test)
}

func isPersonal(term *facts.Term) bool {
	return term.Find(func(part *facts.Term) bool {
		return part.Op == facts.Caller || part.Op == facts.Payment || part.Op == facts.Signer
	}) != nil
}

func involvesCaller(effect *facts.Effect) bool {
	switch {
	case effect.Kind == facts.Pays && !effect.From.Is(facts.Self), effect.Kind == facts.Burns:
		// Somebody gives something up.
		return true
	case effect.Kind == facts.Pays || effect.Kind == facts.Mints:
		// Being paid entitles nobody.
		return isPersonal(effect.Value)
	}
	return anyOperand(effect, isPersonal)
}

func hasInput(term *facts.Term) bool { return term.From(facts.Input) }

// isFree reports whether the caller's inputs alone decide a value.
func isFree(term *facts.Term) bool {
	isGiven := func(part *facts.Term) bool {
		return part.Op == facts.Load || part.Op == facts.Call || part.Op == facts.Balance || part.Op == facts.Hash
	}
	return hasInput(term) && term.FindOperand(isGiven) == nil
}

// isDictated reports whether the caller decides what a write does, and nothing entitles them to.
func isDictated(pass *analysis.Pass, write *facts.Effect) bool {
	if write.Place.Transient || !isSwitch(write) && !isFree(write.Value) && !replacesPart(write) {
		return false
	}
	if !pass.Budget.Spend(4*len(write.Entry.Effects)+100) || makesRecord(write) || isUndone(write) || asksHolder(write) {
		return false
	}
	if isSwitch(write) {
		isEarned := write.Passes(func(guard *facts.Guard) bool { return earns(guard, write) })
		return !isEarned && !isHousekeeping(write.Entry)
	}
	return !isVouchedFor(write, write.Value) && !isSettlement(write) && !catchesUp(write) && !mirrorsAnswer(write)
}

// asksHolder reports whether the account whose record changes is called too, and so can refuse.
func asksHolder(write *facts.Effect) bool {
	return slices.ContainsFunc(write.Entry.Effects, func(call *facts.Effect) bool {
		asked := inputOf(call.Target)
		isAsked := func(key *facts.Term) bool { return inputOf(key) == asked }
		isBystander := func(key *facts.Term) bool { return key.Is(facts.Input) && key.Type == "address" && key != asked }
		isHolder := slices.ContainsFunc(write.Keys, isAsked) && !slices.ContainsFunc(write.Keys, isBystander)
		return call.Kind == facts.Calls && asked != nil && isHolder
	})
}

// inputOf returns the first input that a term is computed from, or nil.
func inputOf(term *facts.Term) *facts.Term {
	return term.FindOperand(func(part *facts.Term) bool { return part.Op == facts.Input })
}

// makesRecord recognises a new record, under a number that is handed out or under the hash of its content.
func makesRecord(write *facts.Effect) bool {
	isNewKey := func(key *facts.Term) bool {
		return key.From(facts.Load) || key.From(facts.Hash) || key.From(facts.Call)
	}
	comparesWithOld := func(guard *facts.Guard) bool {
		isOld := func(side *facts.Term) bool { return side.Place == write.Place }
		test := guard.Test
		return test != nil && slices.Contains(test.Args, write.Value) && slices.ContainsFunc(test.Args, isOld)
	}
	if !slices.ContainsFunc(write.Keys, isNewKey) || hasInput(write.Value) && write.Passes(comparesWithOld) {
		return false
	}
	counts := func(other *facts.Effect) bool {
		isCount := other.Kind == facts.Adds && other.Value.Is(facts.Const)
		return isCount || other.Kind == facts.Inserts || other.Kind == facts.Calls && other.Target == nil
	}
	return slices.ContainsFunc(write.Entry.Effects, counts) || write.Passes(func(guard *facts.Guard) bool {
		return demandsUnset(guard, write)
	})
}

// demandsUnset recognises the test that the record which a write fills is still empty.
func demandsUnset(guard *facts.Guard, write *facts.Effect) bool {
	test := guard.Test
	isEmptiness := test.Is(facts.Not) || test.Is(facts.Eq) && test.Args[1].IsZero()
	return isEmptiness && test.Args[0].Is(facts.Load) && len(write.Keys) > 0 &&
		isSameHolder(test.Args[0].Args, write.Keys)
}

// isUndone recognises both writes of what is set for the length of a call only, such as a lock.
func isUndone(write *facts.Effect) bool {
	return write.Kind == facts.Sets && slices.ContainsFunc(write.Entry.Effects, func(other *facts.Effect) bool {
		if other.Kind != facts.Sets || other.Place != write.Place || !isSameHolder(other.Keys, write.Keys) {
			return false
		}
		isRestored := other.Value.Is(facts.Const) || write.Value.IsZero()
		return isRestored && !facts.Same(other.Value, write.Value) && slices.Equal(other.Gate, write.Gate)
	})
}

// isSwitch recognises a flag that is set, cleared or flipped.
func isSwitch(write *facts.Effect) bool {
	flips := write.Value.Is(facts.Not) && write.Value.Args[0].Place == write.Place
	return write.Kind == facts.Sets && (write.Value.Is(facts.Const) || flips) || write.Kind == facts.Removes
}

// isVouchedFor reports whether an input must match something on record, or be on a list.
func isVouchedFor(effect *facts.Effect, value *facts.Term) bool {
	input := inputOf(value)
	isDigest := func(term *facts.Term) bool { return term.Has(facts.Hash) && term.Contains(input) }
	isOnRecord := func(term *facts.Term) bool {
		return isKept(term) && term.Place != effect.Place || term.Is(facts.Input) && equalsRecord(effect, term)
	}
	pins := func(side, other *facts.Term) bool {
		isField := side.Is(facts.Member) && side.Args[0] == value
		return (facts.Same(side, value) || isField || isDigest(side)) && isOnRecord(other)
	}
	return effect.Passes(func(guard *facts.Guard) bool {
		test := guard.Test
		if test.Is(facts.Eq) {
			return pins(test.Args[0], test.Args[1]) || pins(test.Args[1], test.Args[0])
		}
		isLookUp := test.Is(facts.Load) && test.Place != effect.Place ||
			test.Is(facts.Call) && guard.Evidence == facts.Proved
		if !isLookUp || len(test.Args) == 0 {
			return false
		}
		return value == input && facts.Same(test.Args[len(test.Args)-1], input) || isDigest(test)
	})
}

func isKept(term *facts.Term) bool {
	return term.From(facts.Load) || term.From(facts.Call) || term.From(facts.Balance)
}

// equalsRecord reports whether an input, such as the root that a proof is held against, must be one that is stored.
func equalsRecord(effect *facts.Effect, input *facts.Term) bool {
	return effect.Passes(func(guard *facts.Guard) bool {
		test := guard.Test
		return test.Is(facts.Eq) && slices.Contains(test.Args, input) && slices.ContainsFunc(test.Args, isKept)
	})
}

// isSettlement recognises a debit whose amount goes into a new record, or is paid to the account
// that it is taken from or to a fixed one.
func isSettlement(write *facts.Effect) bool {
	return write.Kind == facts.Subtracts && slices.ContainsFunc(write.Entry.Effects, func(other *facts.Effect) bool {
		isPayee := func(key *facts.Term) bool { return facts.Same(key, other.To) }
		switch other.Kind {
		case facts.Inserts:
			return other.Place == write.Place.Root() && other.Value.Contains(write.Value)
		case facts.Pays:
			return slices.ContainsFunc(write.Keys, isPayee) || other.To.Is(facts.Load) && len(other.To.Args) == 0
		}
		return false
	})
}

// earns reports whether a guard could be why anybody may flip a switch: it is due, or something else has happened.
func earns(guard *facts.Guard, write *facts.Effect) bool {
	if guard.Evidence != facts.Proved {
		return false
	}
	isWritten := func(place *facts.Place) bool {
		return slices.ContainsFunc(write.Entry.Effects, func(other *facts.Effect) bool {
			return other.Place != nil && other.Place.Overlaps(place) && other.Kind != facts.Adds &&
				other.Kind != facts.Subtracts
		})
	}
	return guard.Test.Find(func(part *facts.Term) bool {
		switch part.Op {
		case facts.Time, facts.Call, facts.Balance:
			return true
		case facts.Load:
			return !isWritten(part.Place)
		}
		return false
	}) != nil
}

// isHousekeeping recognises an entry that pays out, or hands on, what it clears.
func isHousekeeping(entry *facts.Entry) bool {
	cleared := map[*facts.Place]bool{}
	for _, write := range entry.Effects {
		if isSwitch(write) {
			cleared[write.Place.Root()] = true
		}
	}
	isCleared := func(part *facts.Term) bool { return part.Op == facts.Load && cleared[part.Place.Root()] }
	usesCleared := func(term *facts.Term) bool { return term.Find(isCleared) != nil }
	return slices.ContainsFunc(entry.Effects, func(effect *facts.Effect) bool {
		return effect.MovesFunds() || !isSwitch(effect) && anyOperand(effect, usesCleared)
	})
}

// replacesPart recognises a packed setting that is loaded, given an input for one of its parts, and stored again.
func replacesPart(write *facts.Effect) bool {
	isForeign := func(part *facts.Term) bool {
		isOtherPlace := part.Op == facts.Load && !part.Place.Overlaps(write.Place)
		return isOtherPlace || part.Op == facts.Call || part.Op == facts.Balance
	}
	isSetting := write.Kind == facts.Sets && len(write.Keys) == 0
	return isSetting && hasInput(write.Value) && write.Value.FindOperand(isForeign) == nil
}

// catchesUp recognises a cursor that may only move forwards, and only as far as something on record.
func catchesUp(write *facts.Effect) bool {
	isOrdered := func(guard *facts.Guard) bool { return guard.Test.Is(facts.Lt) || guard.Test.Is(facts.Le) }
	isAhead := func(guard *facts.Guard) bool {
		return isOrdered(guard) && guard.Test.Args[0].Place == write.Place && guard.Test.Args[1] == write.Value
	}
	isBounded := func(guard *facts.Guard) bool {
		if !isOrdered(guard) || guard.Test.Args[0] != write.Value {
			return false
		}
		return isKept(guard.Test.Args[1]) || guard.Test.Args[1].From(facts.Time)
	}
	return write.Passes(isAhead) && write.Passes(isBounded)
}

// mirrorsAnswer recognises a reverse index: an input is stored under what another contract says about it.
func mirrorsAnswer(write *facts.Effect) bool {
	isAnswer := func(key *facts.Term) bool { return key.Is(facts.Call) && slices.Index(key.Args, write.Value) > 0 }
	return slices.ContainsFunc(write.Keys, isAnswer)
}
