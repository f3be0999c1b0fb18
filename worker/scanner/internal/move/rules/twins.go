package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkTwins reports an entry that makes the very changes which another makes, and lacks a test of state that
// the other insists on first: a phase, a deadline, a lock or a limit.
func checkTwins(pass *analysis.Pass, program *model.Program) {
	numbers := make(map[*facts.Place]uint64, len(program.Facts.Places))
	for i, place := range program.Facts.Places {
		numbers[place] = uint64(i + 1)
	}
	groups := map[uint64][]*model.Function{}
	for _, f := range program.Functions {
		entry := f.Facts
		if entry == nil || len(entry.Effects) < 2 || len(entry.Effects) > mostEffects || !entry.Open() {
			continue
		}
		key := footprint(entry, numbers)
		twins := groups[key]
		if len(twins) == mostTwins || !pass.Budget.Spend(20*len(twins)*len(entry.Gate)) {
			continue
		}
		for _, twin := range twins {
			if !endsObjectOf(twin, f) {
				checkAgainstTwin(pass, entry, twin.Facts)
			}
			if !endsObjectOf(f, twin) {
				checkAgainstTwin(pass, twin.Facts, entry)
			}
		}
		groups[key] = append(twins, f)
	}
}

// endsObjectOf reports whether f takes by value what other only borrows: a last step has tests of its own.
func endsObjectOf(f, other *model.Function) bool {
	if len(f.Params) == 0 || len(other.Params) == 0 {
		return false
	}
	taken, borrowed := f.Params[0].Type, other.Params[0].Type
	return taken.Struct != nil && taken.Struct == borrowed.Struct && !taken.Ref && borrowed.Ref
}

const mostTwins = 8

// footprint is the same for entries that make the same kinds of change to the same places, in whatever order.
func footprint(entry *facts.Entry, numbers map[*facts.Place]uint64) (sum uint64) {
	var few [mostEffects]uint64
	changes := few[:0]
	for _, e := range entry.Effects {
		change := numbers[e.Place]<<5 | uint64(e.Kind)<<1
		if e.From.Is(facts.Caller) {
			change |= 1
		}
		changes = append(changes, change)
	}
	slices.Sort(changes)
	const prime = 1099511628211
	for _, change := range slices.Compact(changes) {
		sum = (sum ^ change) * prime
	}
	return sum
}

func checkAgainstTwin(pass *analysis.Pass, entry, twin *facts.Entry) {
	repeats := func(e *facts.Effect) bool { return e.Repeats }
	isBatch := slices.ContainsFunc(entry.Effects, repeats) || slices.ContainsFunc(twin.Effects, repeats)
	if entry.Unit != twin.Unit || len(entry.Unseen) > len(twin.Unseen) || isBatch {
		return
	}
	isUnread := func(t *facts.Term) bool {
		changesIt := func(e *facts.Effect) bool { return e.Place != nil && e.Place.Container == t.Place.Container }
		return t.Is(facts.Load) && !mayRead(entry, t.Place) && slices.ContainsFunc(entry.Effects, changesIt)
	}
	guard := ownTest(twin, isUnread)
	if guard == nil || len(entry.Gate) >= crowdedGate {
		return
	}
	// One that has a test of its own is another way to the same end, as a refund is beside a claim.
	isNews := func(t *facts.Term) bool { return t.Is(facts.Load) && !mayRead(twin, t.Place) }
	hasOwn := func(g *facts.Guard) bool { return g.Test.Find(isNews) != nil }
	if entry.Gate.Mentions(hasOwn) || paysOtherwise(entry, twin) {
		return
	}
	hit := pass.Reportf(entry.Site, "%s makes the same changes as %s, without its test `%s`.",
		entry.Name, twin.Name, guard)
	hit.Relate(guard.Site, twin.Name+" tests it here").Cause = guard.Site
}

// mayRead reports whether an entry reads a place, a part of it, or the whole of its record. An entry that reads
// single fields of a record has only looked the record up.
func mayRead(entry *facts.Entry, place *facts.Place) bool {
	isBeside := func(read *facts.Place) bool { return read.Parent == place.Parent }
	isByField := slices.ContainsFunc(entry.Reads, isBeside)
	return slices.ContainsFunc(entry.Reads, func(read *facts.Place) bool {
		return read.Within(place) || place.Within(read) && !isByField
	})
}

// crowdedGate is the size from which a gate may have had no room for a plain condition.
const crowdedGate = 16

// ownTest returns a test of state, other than of who is calling or which objects are passed, that has a matching part.
func ownTest(entry *facts.Entry, match func(*facts.Term) bool) *facts.Guard {
	for _, g := range entry.Gate {
		if g.Kind != facts.State && g.Kind != facts.Condition {
			continue
		}
		test := g.Test
		if test.Is(facts.Not) {
			test = test.Args[0]
		}
		load := test.FindOperand(match)
		if load != nil && isPlainTest(test, load) && !touchesOnlyAmount(entry, load) {
			return g
		}
	}
	return nil
}

// isPlainTest recognises a flag, a phase, a time limit and a limit on what the caller asks for.
func isPlainTest(test, load *facts.Term) bool {
	switch test.Op {
	case facts.Eq, facts.Ne:
		return test.Args[0] == load && test.Args[1].Is(facts.Const)
	case facts.Lt, facts.Le:
		return test.From(facts.Time) || test.From(facts.Input) || test.From(facts.Balance)
	}
	return test == load
}

// touchesOnlyAmount recognises a test that there is enough to take from, which the subtraction makes anyway.
func touchesOnlyAmount(entry *facts.Entry, load *facts.Term) bool {
	return slices.ContainsFunc(entry.Effects, func(e *facts.Effect) bool {
		return e.Kind == facts.Subtracts && e.Place == load.Place
	})
}

// paysOtherwise reports whether two entries pay different parties, or work out their payouts from different state.
func paysOtherwise(entry, twin *facts.Entry) bool {
	i, j := slices.IndexFunc(entry.Effects, isPayout), slices.IndexFunc(twin.Effects, isPayout)
	if i < 0 || j < 0 {
		return i != j
	}
	a, b := entry.Effects[i], twin.Effects[j]
	return a.To.Is(facts.Load) != b.To.Is(facts.Load) || a.Value.From(facts.Load) != b.Value.From(facts.Load)
}
