package checks

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// SiblingCaller reports an entry that lets anybody make a change which its siblings keep for a role,
// or for the owner of the account or object. Its findings have the entry as their cause.
func SiblingCaller(pass *analysis.Pass, program *facts.Program) {
	SiblingCallerExcept(pass, program, func(*facts.Effect) bool { return false })
}

// SiblingCallerExcept is SiblingCaller without the writes that a language knows to harm nobody.
func SiblingCallerExcept(pass *analysis.Pass, program *facts.Program, isHarmless func(*facts.Effect) bool) {
	entries := actors(pass, program)
	owners := ownerTests(entries)
	for _, entry := range entries {
		if isPaidFor(entry) {
			continue
		}
		for _, effect := range entry.Effects {
			if !effect.Kind.Writes() || !isForAnyone(effect) || isCallersOwn(effect) || isHarmless(effect) {
				continue
			}
			hit := owners.check(pass, effect)
			if hit == nil {
				hit = checkRole(pass, effect)
			}
			if hit != nil {
				hit.Cause = MissingGuard(entry.Site)
				break
			}
		}
	}
}

// SiblingOwner is the part of SiblingCaller that is about records with an owner.
func SiblingOwner(pass *analysis.Pass, program *facts.Program) {
	entries := actors(pass, program)
	owners := ownerTests(entries)
	for _, entry := range entries {
		if len(owners) == 0 || !isImpersonal(entry) {
			continue
		}
		for _, write := range entry.Effects {
			if write.Kind != facts.Sets || !isForAnyone(write) || !isFree(write.Value) || !isDictated(pass, write) {
				continue
			}
			if hit := owners.check(pass, write); hit != nil {
				hit.Cause = MissingGuard(entry.Site)
				break
			}
		}
	}
}

// LongChain is the number of effects past which a write is a step of other business, unless an argument is its value.
const LongChain = 16

// isCallersChoice reports whether the caller decides what a write does, rather than state or the clock.
func isCallersChoice(write *facts.Effect) bool {
	isData := func(t *facts.Term) bool { return t.Is(facts.Input) && !isContainerOf(write, t) || t.Is(facts.Caller) }
	switch {
	case len(write.Entry.Effects) > LongChain:
		return isData(write.Value) && write.Kind != facts.Removes
	case write.Kind == facts.Removes, write.Value.Is(facts.Const):
		// Clearing or closing something once it has expired or failed a test is upkeep.
		return !write.Passes(IsDue)
	}
	return write.Value.FindOperand(isData) != nil
}

// IsDue recognises a test of the time, or of amounts that the caller does not give.
func IsDue(guard *facts.Guard) bool {
	test := guard.Test
	return test.Has(facts.Time) || (test.Is(facts.Lt) || test.Is(facts.Le)) && isAboutAmounts(test)
}

// isAboutAmounts tells a comparison of stored or fetched amounts from a limit on an argument, an index or a version.
func isAboutAmounts(test *facts.Term) bool {
	isPlain := func(t *facts.Term) bool { return t.Is(facts.Const) || t.Is(facts.Input) }
	return !isPlain(test.Args[0]) && !isPlain(test.Args[1])
}

func isContainerOf(write *facts.Effect, input *facts.Term) bool {
	return write.Place.Container != "" && len(write.Keys) > 0 && write.Keys[0] == input
}

// checkRole reports a write to a place whose other writers all demand a role.
func checkRole(pass *analysis.Pass, write *facts.Effect) *analysis.Hit {
	writers := write.Place.Writers
	if !isCallersChoice(write) || !pass.Budget.Spend(len(writers)+len(write.Place.Uses)) || usesUpTicket(write) {
		return nil
	}
	var witnesses []witness
	for _, other := range writers {
		if other.Entry == write.Entry || other.Entry.Once || other.Site == write.Site && isForAnyone(other) {
			continue
		}
		guard := demanded(other, (*facts.Guard).Privileged)
		if guard == nil {
			return nil
		}
		witnesses = append(witnesses, witness{other.Entry, guard})
	}
	// Users often add to what only a role may take from or reset, such as a queue or a tally.
	isAlike := func(other *facts.Effect) bool {
		return other.Entry != write.Entry && !other.Entry.Once && (other.Kind == write.Kind || write.Kind == facts.Removes)
	}
	if len(witnesses) == 0 || !slices.ContainsFunc(writers, isAlike) {
		return nil
	}
	hit := pass.Reportf(write.Via, "Anybody can call %s to change %s, which elsewhere (%s) takes %s.",
		write.Entry.Name, write.Place.Name, nameWitnesses(witnesses), describeGuard(witnesses[0].guard))
	hit.Severity, hit.Confidence = report.High, report.MediumConfidence
	relateWitness(hit, witnesses[0])
	return hit
}

// usesUpTicket recognises the removal of a marker that holds nothing, and that nothing else which acts looks for.
// A role leaves one to let anybody take the next step.
func usesUpTicket(write *facts.Effect) bool {
	marker := write.Place
	isBare := marker.Container != "" && marker.Parent == nil && len(marker.Parts) == 0
	if write.Kind != facts.Removes || !isBare || len(write.Keys) == 0 || !write.Keys[0].Is(facts.Const) {
		return false
	}
	return !slices.ContainsFunc(marker.Uses, func(use facts.Use) bool {
		isMaker := func(other *facts.Effect) bool { return other.Place == marker }
		return len(use.Entry.Effects) > 0 && !slices.ContainsFunc(use.Entry.Effects, isMaker)
	})
}

func describeGuard(guard *facts.Guard) string {
	if guard.Role == nil && guard.Kind == facts.HasSignature {
		return "a signature or proof"
	}
	return guard.String()
}

// demanded returns a matching guard if every path to the effect passes one, and otherwise nil.
func demanded(effect *facts.Effect, match func(*facts.Guard) bool) *facts.Guard {
	for _, gate := range [...]facts.Gate{effect.Entry.Gate, effect.Gate} {
		if !gate.Demands(match) {
			continue
		}
		for guard := range gate.All() {
			if match(guard) {
				return guard
			}
		}
	}
	return nil
}

// ownership is the test that the caller is the owner whom a record names.
type ownership struct {
	owner     *facts.Place
	witnesses []witness
	// strangers counts the entries that let anybody dictate a change to such a record.
	strangers int
}

// ownerships has an ownership for each record that has one: the place of which the owner is a field.
type ownerships map[*facts.Place]*ownership

// ownerIn returns the load of the owner in a test that the caller is that owner, or nil.
func ownerIn(guard *facts.Guard) *facts.Term {
	if guard.Kind != facts.Holds || !guard.Test.Is(facts.Eq) {
		return nil
	}
	for side, operand := range guard.Test.Args {
		other := guard.Test.Args[1-side]
		if !operand.Is(facts.Load) || operand.Place.Parent == nil {
			continue
		}
		// A record that is kept under the caller's address is theirs whatever input it is compared with.
		isKeptForCaller := slices.ContainsFunc(operand.Args, func(key *facts.Term) bool { return key.Is(facts.Caller) })
		if other.Is(facts.Caller) || other.Is(facts.Input) && !isKeptForCaller {
			return operand
		}
	}
	return nil
}

func ownerTests(entries []*facts.Entry) ownerships {
	owners := ownerships{}
	for _, entry := range entries {
		for guard := range entry.Gate.All() {
			load := ownerIn(guard)
			if load == nil {
				continue
			}
			record := load.Place.Parent
			if owners[record] == nil {
				owners[record] = &ownership{owner: load.Place}
			}
			owners[record].witnesses = append(owners[record].witnesses, witness{entry, guard})
		}
	}
	for _, entry := range entries {
		i := slices.IndexFunc(entry.Effects, func(effect *facts.Effect) bool {
			return effect.Kind.Writes() && owners.of(effect.Place) != nil && isForAnyone(effect) && isIntrusion(effect)
		})
		if i >= 0 && !isPaidFor(entry) {
			owners.of(entry.Effects[i].Place).strangers++
		}
	}
	return owners
}

func (owners ownerships) of(place *facts.Place) *ownership {
	for ; place != nil; place = place.Parent {
		if o := owners[place]; o != nil {
			return o
		}
	}
	return nil
}

// isIntrusion leaves out what can only add to a record.
func isIntrusion(write *facts.Effect) bool {
	isEmptySlot := write.Kind == facts.Inserts && write.Value.IsZero()
	return write.Kind != facts.Adds && !isEmptySlot && !isCallersOwn(write) && isCallersChoice(write)
}

// makes reports whether an entry creates a record, which is then nobody else's yet.
func makes(entry *facts.Entry, record *facts.Place) bool {
	return slices.ContainsFunc(entry.Effects, func(effect *facts.Effect) bool {
		return effect.Kind == facts.Inserts && effect.Place == record
	})
}

// check reports a change to somebody's record, or an entry in a list under its owner's name.
func (owners ownerships) check(pass *analysis.Pass, write *facts.Effect) *analysis.Hit {
	what := "change " + write.Place.Name + " in anybody's record"
	o := owners.of(write.Place)
	if o == nil || !isIntrusion(write) {
		o = owners.named(write)
		if o == nil {
			return nil
		}
		what = "add to " + write.Place.Name + " in the name of any " + o.owner.Name
	}
	if len(o.witnesses) < o.strangers || makes(write.Entry, o.owner.Parent) {
		return nil
	}
	hit := pass.Reportf(write.Via, "Anybody can call %s to %s: unlike %s, it never compares the caller with %s.",
		write.Entry.Name, what, nameWitnesses(o.witnesses), o.owner.Name)
	hit.Severity, hit.Confidence = report.High, report.MediumConfidence
	relateWitness(hit, o.witnesses[0])
	return hit
}

// named returns the ownership of the owner under whose address a write inserts something, or nil.
func (owners ownerships) named(write *facts.Effect) *ownership {
	if write.Kind != facts.Inserts || !write.Value.From(facts.Input) {
		return nil
	}
	for _, key := range write.Keys {
		if key.Is(facts.Load) {
			if o := owners[key.Place.Parent]; o != nil && o.owner == key.Place {
				return o
			}
		}
	}
	return nil
}
