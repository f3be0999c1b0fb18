package powers

import (
	"fmt"
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// ownership is the role that a buyer is shown as the owner, and is told has been renounced.
type ownership struct {
	// place is nil where an absent Ownable keeps it.
	place        *facts.Place
	renounceable bool
}

func (o *ownership) is(role *facts.Role) bool {
	if o.place == nil {
		return role.Place == nil && role.Name == "owner"
	}
	return role.Place == o.place
}

// findOwnership goes by ERC-173's `owner()`, or else by a role that can give itself up. It may return nil.
func (u *unit) findOwnership() *ownership {
	var found *ownership
	if u.lacks("Ownable") {
		return &ownership{renounceable: true}
	}
	for _, entry := range u.Entries {
		switch {
		case entry.Signature != "owner()":
		case entry.Result.Is(facts.Load):
			found = &ownership{place: entry.Result.Place}
		case entry.Result.IsZero():
			// It looks renounced from the start, so no role is the owner.
			return &ownership{place: &facts.Place{}, renounceable: true}
		}
	}
	for _, a := range u.acts {
		isFixed := a.Kind == facts.Sets && len(a.keys) == 0 && a.Value.Is(facts.Const)
		isVacated := isFixed && a.privileged() && a.place.Type == "address"
		switch {
		case !isVacated:
		case found != nil:
			found.renounceable = found.renounceable || a.place == found.place
		case a.place.Public && a.place.Name == "owner", a.Entry.Name == "renounceOwnership" && u.staff[a.place]:
			found = &ownership{place: a.place, renounceable: true}
		}
	}
	return found
}

// findReclaims marks the powers that renouncing leaves, and looks for ways to keep control or get it back.
func (u *unit) findReclaims() {
	if len(u.found) == 0 {
		return
	}
	owner := u.findOwnership()
	if owner == nil {
		return
	}
	isOwnerFeared := false
	for _, power := range u.found {
		power.OutlivesRenouncing = power.Role == nil || !owner.is(power.Role) && !u.needsOwner(power.Entry, owner)
		isOwnerFeared = isOwnerFeared || !power.OutlivesRenouncing && !power.Bounded
	}
	if !owner.renounceable {
		u.findIdleRenouncing(owner, isOwnerFeared)
		return
	}
	for _, power := range slices.Clone(u.found) {
		if power.OutlivesRenouncing && power.Role != nil && !power.Bounded {
			u.judgeSecondOwner(power)
		}
	}
	for _, a := range u.acts {
		u.judgeRestoration(a, owner, isOwnerFeared)
	}
}

// findIdleRenouncing looks for Ownable's renounceOwnership, rewritten to succeed and leave the owner in place.
func (u *unit) findIdleRenouncing(owner *ownership, isOwnerFeared bool) {
	i := slices.IndexFunc(u.Entries, func(entry *facts.Entry) bool { return entry.Signature == "renounceOwnership()" })
	if i < 0 || len(u.Entries[i].Unseen) > 0 {
		return
	}
	entry := u.Entries[i]
	if u.some(u.actsOf[entry], func(a *act) bool { return a.place == owner.place }) {
		return
	}
	for _, power := range u.found {
		power.OutlivesRenouncing = true
	}
	if roles := u.rolesOf(entry.Gate); len(roles) > 0 {
		u.grant(facts.Power{
			Kind: report.Reclaim, Entry: entry, Site: entry.Site, Bounded: !isOwnerFeared, OutlivesRenouncing: true,
			Description: "call renounceOwnership and stay the owner.",
		}, roles...)
	}
}

func (u *unit) needsOwner(entry *facts.Entry, owner *ownership) bool {
	return entry.Gate.Demands(func(guard *facts.Guard) bool {
		return guard.Privileged() && guard.Role != nil && owner.is(guard.Role)
	})
}

// judgeSecondOwner looks at a role that has an unbounded power, is filled at deployment and cannot be read.
func (u *unit) judgeSecondOwner(held *facts.Power) {
	role := held.Role
	var appointment *act
	if role.Place != nil {
		i := u.search(u.setup, func(a *act) bool { return a.place == role.Place && !a.by.IsZero() })
		if i < 0 || u.isShown(role.Place) {
			return
		}
		appointment = u.setup[i]
	} else if !u.isWrittenOut(role) {
		return
	}
	isKnown := func(p *facts.Power) bool { return p.Kind == report.Reclaim && p.Role == role }
	if u.Token == nil || slices.ContainsFunc(u.found, isKnown) {
		return
	}
	const format = "still call %s after the ownership is renounced, and no getter shows who that is."
	power := facts.Power{
		Kind: report.Reclaim, Entry: held.Entry, Site: held.Entry.Site, Backdoor: facts.SecondOwner,
		OutlivesRenouncing: true, Description: fmt.Sprintf(format, held.Entry.Name),
	}
	if u.transfers[held.Entry] != nil {
		power.Site = held.Site
	}
	// An address that deployment is given may be another contract of the same system.
	isGiven := appointment != nil && (appointment.by.From(facts.Input) || appointment.holder().From(facts.Input))
	power.Doubtful = isGiven && held.Backdoor == facts.NoBackdoor
	u.grant(power, role)
}

// isWrittenOut reports whether a role is an address in the code, plain or disguised.
func (u *unit) isWrittenOut(role *facts.Role) bool {
	return u.isUnlisted(role) && role.Name != "owner" && role.Name != unknownCaller || addressOf(role) != ""
}

// judgeRestoration looks at a write by which somebody other than the owner appoints one.
func (u *unit) judgeRestoration(a *act, owner *ownership, isOwnerFeared bool) {
	appoints := owner.place != nil && a.place == owner.place && !a.by.Is(facts.Const) ||
		owner.place == nil && a.Kind == facts.Grants && a.Role != nil && owner.is(a.Role) && !a.To.Is(facts.Const)
	if !appoints || u.needsOwner(a.Entry, owner) {
		return
	}
	for _, role := range a.roles {
		if owner.is(role) || u.isNominee(role) {
			continue
		}
		const format = "become the owner again with %s, after the ownership is renounced."
		power := use(report.Reclaim, a, format, a.Entry.Name)
		power.Bounded, power.OutlivesRenouncing = !isOwnerFeared, true
		if isOwnerFeared && (role.Place != nil && !u.isShown(role.Place) || u.isWrittenOut(role)) {
			power.Backdoor = facts.SecondOwner
		}
		u.grant(power, role)
	}
}

// isNominee recognises the second step of a transfer of ownership: a role that starts empty and is given only
// to an account that is named.
func (u *unit) isNominee(role *facts.Role) bool {
	isFilled := func(a *act) bool { return a.place == role.Place && !a.by.IsZero() && !a.by.Is(facts.Input) }
	if role.Place == nil {
		return role.Name == "pendingOwner"
	}
	return !u.some(u.setup, isFilled) && !u.some(u.writers[role.Place], isFilled)
}
