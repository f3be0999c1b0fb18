package powers

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// act is an effect with what is known about it here.
type act struct {
	*facts.Effect
	// record is what a write changes, with a slot of assembly resolved.
	record
	// change and by restate `x = x + y` and its like as an addition or subtraction of y.
	change facts.EffectKind
	by     *facts.Term
	// roles are those that can cause it. There is none if anyone can.
	roles []*facts.Role
	// passing marks a flag that the same entry sets again, as it does a lock.
	passing bool
	// borrowed marks an act in a helper that deployment or the token's own interface uses too.
	borrowed bool
}

func (a *act) privileged() bool { return len(a.roles) > 0 }

// shownAt is the act's own line, unless that lies in a common helper, or in another file.
func (a *act) shownAt() analysis.Site {
	if a.Via.File != nil && (a.borrowed || a.Site.File != a.Via.File) {
		return a.Via
	}
	return a.Site
}

// isSwitch reports whether the act turns something on or off. A call of an absent pause does.
func (a *act) isSwitch() bool { return a.place == nil || a.place.Type == "bool" }

// isLatched reports whether a variable can be written by the act only while it is still zero.
func (a *act) isLatched() bool {
	return a.Demands(func(guard *facts.Guard) bool {
		unset := refused(guard.Test)
		return unset.Is(facts.Load) && unset.Place == a.place && len(unset.Args) == 0
	})
}

// guards returns all that holds on every path to the act.
func (a *act) guards() facts.Gate { return slices.Concat(a.Entry.Gate, a.Gate) }

// search is slices.IndexFunc that pays from the budget, since most searches are made once for each act.
func (u *unit) search(acts []*act, match func(*act) bool) int {
	// A long list no longer fits the processor's cache.
	if !u.budget.Spend(len(acts) * (1 + len(acts)/8192)) {
		return -1
	}
	return slices.IndexFunc(acts, match)
}

func (u *unit) some(acts []*act, match func(*act) bool) bool { return u.search(acts, match) >= 0 }

// study sorts a unit's effects by who can cause them and by what they write.
func (u *unit) study() {
	u.actsOf, u.writers = map[*facts.Entry][]*act{}, map[*facts.Place][]*act{}
	for _, entry := range u.Setup {
		u.setup = append(u.setup, u.readActs(entry)...)
	}
	for _, entry := range slices.Concat(u.Entries, u.Hooks) {
		acts := u.readActs(entry)
		if isInitialiser(entry) {
			u.setup = append(u.setup, acts...)
			continue
		}
		u.acts = append(u.acts, acts...)
		for _, a := range acts {
			if a.place != nil {
				u.writers[a.place] = append(u.writers[a.place], a)
			}
		}
	}
	if u.Token != nil {
		u.findBooks()
		u.markBorrowed()
	}
	u.findStaff()
	u.spreadToFields()
}

func (u *unit) markBorrowed() {
	isStandard := map[*facts.Entry]bool{}
	for _, transfer := range slices.Concat(u.Token.Transfers, u.Token.Approvals) {
		isStandard[transfer.Entry] = true
	}
	common := map[analysis.Site]bool{}
	for _, a := range u.setup {
		common[a.Site] = true
	}
	for _, a := range u.acts {
		common[a.Site] = common[a.Site] || isStandard[a.Entry] && !a.Demands((*facts.Guard).Privileged)
	}
	for _, a := range u.acts {
		a.borrowed = common[a.Site] && !isStandard[a.Entry]
	}
}

// spreadToFields counts the write of a whole struct that a caller passes as a write of each field.
func (u *unit) spreadToFields() {
	for _, field := range u.places {
		for _, whole := range u.withStaged(u.writers[field.Parent]) {
			passed := unwrapped(whole.by)
			if whole.Kind != facts.Sets || !passed.Is(facts.Input) || !u.budget.Spend(4) {
				continue
			}
			part := *whole
			part.place = field
			part.by = whole.fieldOf(passed, fieldName(field))
			u.writers[field] = append(u.writers[field], &part)
		}
	}
}

// fieldOf returns a field of a passed struct as the act's guards have it. On Solana it is an input of its own.
func (a *act) fieldOf(passed *facts.Term, name string) *facts.Term {
	isNamed := func(t *facts.Term) bool { return t.Op == facts.Input && t.Name == name }
	for guard := range a.guards().All() {
		if tested := guard.Test.FindOperand(isNamed); tested != nil && a.place.Container != "" {
			return tested
		}
	}
	return &facts.Term{Op: facts.Member, Name: name, Args: []*facts.Term{passed}}
}

// withStaged adds to some writes the privileged ones to the fields that they copy, where a value waits its turn.
func (u *unit) withStaged(writes []*act) []*act {
	all := slices.Clip(writes)
	for _, a := range writes {
		if a.Kind == facts.Sets && isField(a.by) {
			all = append(all, u.leversOn(a.by.Place, func(staging *act) bool { return staging.Kind == facts.Sets })...)
		}
	}
	return all
}

// unwrapped returns the value in a variant that holds just one, as `Some(x)` does, and any other term as it is.
func unwrapped(t *facts.Term) *facts.Term {
	if t.Is(facts.Other) && len(t.Args) == 1 {
		return t.Args[0]
	}
	return t
}

func fieldName(place *facts.Place) string {
	return place.Name[strings.LastIndexByte(place.Name, '.')+1:]
}

// isInitialiser recognises the entry that stands in for a constructor: whoever calls it first, once, sets the unit up.
func isInitialiser(entry *facts.Entry) bool {
	return entry.Once && !entry.Gate.Demands(testsCaller)
}

func (u *unit) readActs(entry *facts.Entry) []*act {
	if !u.budget.Spend(4 * len(entry.Effects)) {
		return nil
	}
	acts, all := make([]*act, len(entry.Effects)), make([]act, len(entry.Effects))
	for i, effect := range entry.Effects {
		acts[i] = &all[i]
		all[i] = act{Effect: effect, change: effect.Kind, by: effect.Value}
		if effect.Kind.Writes() && effect.Place != nil {
			all[i].record = u.resolve(effect.Place, effect.Keys)
			u.restate(acts[i])
		}
	}
	markPassing(acts)
	u.actsOf[entry] = acts
	return acts
}

// restate recognises a new value that is the old one and a difference, where the engine did not:
// in a list of checkpoints, or after a subtraction that stops at zero.
func (u *unit) restate(a *act) {
	if a.Kind != facts.Sets || u.Token == nil {
		return
	}
	isOwn := func(t *facts.Term) bool {
		if !t.Is(facts.Load) {
			return false
		}
		loaded := u.resolve(t.Place, t.Args)
		return loaded.place == a.place && facts.Same(loaded.holder(), a.holder())
	}
	isOld := func(t *facts.Term) bool { return slices.ContainsFunc(alternatives(t), isOwn) }
	for _, value := range alternatives(a.Value) {
		if value.Is(facts.Sub) && isOld(value.Args[0]) {
			a.change, a.by = facts.Subtracts, value.Args[1]
		}
		if value.Is(facts.Add) && isOld(value.Args[0]) {
			a.change, a.by = facts.Adds, value.Args[1]
		}
	}
}

// alternatives lists the first few values that a term can be.
func alternatives(t *facts.Term) []*facts.Term {
	const most = 12
	list := []*facts.Term{t}
	for i := 0; i < len(list) && len(list) < most; {
		if list[i].Is(facts.OneOf) && len(list[i].Args) > 0 {
			list = slices.Replace(list, i, i+1, list[i].Args...)
		} else {
			i++
		}
	}
	return list
}

func markPassing(acts []*act) {
	const farthest = 256
	for i, a := range acts {
		if a.Kind != facts.Sets || len(a.keys) > 0 || !a.Value.Is(facts.Const) {
			continue
		}
		for _, later := range acts[i+1 : min(len(acts), i+farthest)] {
			if later.place == a.place && later.Kind == facts.Sets && later.Value.Is(facts.Const) && follows(later, a) {
				a.passing = true
				break
			}
		}
	}
}

// follows reports whether one act happens whenever another of the same entry does, as far as their branches show.
func follows(a, other *act) bool { return isAlongside(a.Gate, other.Gate) }

// isAlongside reports whether two gates part at no branch.
func isAlongside(gate, other facts.Gate) bool {
	for _, guard := range gate {
		if guard.Kind != facts.Either && !slices.Contains(other, guard) && isApart(guard, other) {
			return false
		}
	}
	return true
}

// isApart reports whether a gate took the other side of the branch that a guard comes from.
func isApart(guard *facts.Guard, gate facts.Gate) bool {
	return slices.ContainsFunc(gate, func(g *facts.Guard) bool { return g.Site == guard.Site })
}

// refused returns the flag that a test demands to be off, or nil.
func refused(test *facts.Term) *facts.Term {
	if test.Is(facts.Not) || test.Is(facts.Eq) && test.Args[1].IsZero() {
		return test.Args[0]
	}
	return nil
}

// mentions reports whether part occurs in a term.
func mentions(t, part *facts.Term) bool {
	return t.Find(func(x *facts.Term) bool { return x == part }) != nil
}

// computedFrom reports whether part flows into a term's value.
func computedFrom(t, part *facts.Term) bool {
	return t.FindOperand(func(x *facts.Term) bool { return x == part }) != nil
}

// eachLoad visits the loads that flow into a term's value.
func eachLoad(t *facts.Term, visit func(*facts.Term)) {
	t.FindOperand(func(part *facts.Term) bool {
		if part.Op == facts.Load {
			visit(part)
		}
		return false
	})
}
