package export

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// settleRoles keeps the roles that not everybody can obtain. One that only the holders of such an
// open role can obtain is open too, so it goes round until nothing changes.
func (x *exporter) settleRoles() {
	const mostRounds = 4
	sources := x.sources()
	for changed, round := true, 0; changed && round < mostRounds; round++ {
		changed = false
		for _, r := range x.ordered {
			if !r.demoted && sources.isOpen(r) {
				r.demote()
				changed = true
			}
		}
	}
	for _, r := range x.ordered {
		if !r.demoted {
			x.program.Roles = append(x.program.Roles, &r.Role)
		}
	}
	plain := plainData{sources: sources, known: map[string]bool{}}
	for _, e := range x.entries {
		plain.dismiss(e)
	}
	for _, e := range x.entries {
		if !e.Gate.Demands((*facts.Guard).OnCaller) {
			x.noteAttestation(e, sources)
		}
		for _, m := range e.made {
			if r := x.roles[m.what.Label()]; r != nil && !r.demoted && r.token == m.what {
				m.Role, e.Effects = &r.Role, append(e.Effects, m.Effect)
			}
		}
	}
}

// isIdle reports whether no entry tests a role or hands it out, as when its test was on a path that aborts.
func isIdle(r *facts.Role) bool {
	isHandedOut := func(grant *facts.Effect) bool { return grant.Kind == facts.Grants }
	return len(r.Unlocks) == 0 && !slices.ContainsFunc(r.Grants, isHandedOut)
}

// sources is how things come to be.
type sources struct {
	makers  map[string][]made
	entries map[*facts.Entry]*entry
	writers map[*facts.Place][]*facts.Effect
	parts   map[*facts.Place][]*facts.Place
}

func (x *exporter) sources() sources {
	s := sources{
		makers: map[string][]made{}, entries: make(map[*facts.Entry]*entry, len(x.entries)),
		writers: map[*facts.Place][]*facts.Effect{}, parts: map[*facts.Place][]*facts.Place{},
	}
	for _, e := range x.entries {
		s.entries[e.Entry] = e
		for _, m := range e.made {
			s.makers[m.what.Label()] = append(s.makers[m.what.Label()], m)
		}
		for _, effect := range e.Effects {
			if !effect.Kind.Writes() {
				continue
			}
			place := effect.Place
			if len(s.writers[place]) == 0 && place.Parent != nil {
				s.parts[place.Parent] = append(s.parts[place.Parent], place)
			}
			s.writers[place] = append(s.writers[place], effect)
		}
	}
	return s
}

func isUnprivileged(e *facts.Effect) bool {
	// An object of an absent type, such as a governance decree, may be hard to come by.
	mayBePrivileged := func(g *facts.Guard) bool {
		return g.Privileged() || g.Kind == facts.Unseen && g.Test.Is(facts.Input)
	}
	return !e.Entry.Once && !e.Demands(mayBePrivileged)
}

// isMadeByAnyone leaves out what is also made at publication: an open way to make another is a flaw.
func (s sources) isMadeByAnyone(name string) bool {
	makers := s.makers[name]
	return slices.ContainsFunc(makers, func(m made) bool { return isUnprivileged(m.Effect) }) &&
		!slices.ContainsFunc(makers, func(m made) bool { return m.Entry.Once })
}

func (s sources) isOpen(r *role) bool {
	switch {
	case r.token != nil:
		return s.isOpenToken(r.token)
	case r.Place == nil:
		return false
	case r.listed:
		return s.isJoinable(r)
	}
	return !r.fixed && s.isMadeByAnyone(r.Place.Container)
}

func (s sources) isOpenToken(token *model.Struct) bool {
	if token.Module == nil {
		return false
	}
	if len(s.makers[token.Label()]) == 0 {
		return !token.IsCapability() && !token.Presented
	}
	// One that is only ever shown opens every door of its kind, so it is a role however it is come by.
	// So is one that comes with a new object which everybody will use.
	governs := func(field *model.Field) bool {
		isIt := func(other made) bool { return other.what == field.Identifies }
		isMadeAlone := func(m made) bool { return !slices.ContainsFunc(s.entries[m.Entry].made, isIt) }
		return field.Identifies.Reach() == model.Anyone && !slices.ContainsFunc(s.makers[token.Label()], isMadeAlone)
	}
	isOnlyShown := len(token.Fields) <= 1 && token.IsObject() && token.Presented
	return s.isMadeByAnyone(token.Label()) && !isOnlyShown && !token.HasField(governs)
}

// isJoinable reports whether a list is of users, who enter themselves or have their amounts booked in it.
func (s sources) isJoinable(r *role) bool {
	joins, appointed := false, false
	isBooked := func(write *facts.Effect) bool {
		return write.Kind == facts.Adds && !write.Value.Is(facts.Const) && isUnprivilegedBut(write, r)
	}
	holdsAmounts := func(part *facts.Place) bool { return slices.ContainsFunc(s.writers[part], isBooked) }
	if !s.isFilledByRole(r.Place) && slices.ContainsFunc(s.parts[r.Place], holdsAmounts) {
		return true
	}
	for place := r.Place; place != nil; place = place.Parent {
		for _, write := range s.writers[place] {
			isOwn := write.Value.Is(facts.Caller) || slices.ContainsFunc(write.Keys, hasCaller)
			isGoverned := write.Entry.Gate.Demands((*facts.Guard).Privileged)
			switch {
			case write.Kind == facts.Removes, write.Entry.Once:
			case !isGoverned && (write.Kind == facts.Adds || isOwn && isComputed(write.Value)):
				return true
			case isGoverned && !isOwn:
				appointed = appointed || place == r.Place && write.Kind == facts.Inserts
			default:
				joins = joins || isOwn && !write.Demands(r.isOutrankedBy)
			}
		}
	}
	// A list that only chooses between two branches keeps nobody out, unless somebody fills it to that end.
	isEnforced := slices.ContainsFunc(r.guards, func(g *guard) bool { return !g.incidental })
	return !appointed && (joins || !isEnforced)
}

// isUnprivilegedBut is isUnprivileged, where the members of one role's own list do not count as privileged.
func isUnprivilegedBut(e *facts.Effect, r *role) bool {
	return !e.Entry.Once && !e.Demands(r.isOutrankedBy)
}

func isComputed(t *facts.Term) bool { return t.From(facts.Load) || t.Has(facts.Time) }

func hasCaller(t *facts.Term) bool { return t.Has(facts.Caller) }

// isOutrankedBy reports whether a guard is for privileged callers other than the members of the role's own list.
func (r *role) isOutrankedBy(g *facts.Guard) bool {
	return g.Privileged() && (g.Role == nil || g.Role.Place != r.Place)
}

// demote makes the role's guards ones that anybody passes, for things of their own.
func (r *role) demote() {
	r.demoted = true
	for _, g := range r.guards {
		g.Kind, g.Role = facts.Holds, nil
	}
}
