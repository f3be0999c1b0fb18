package powers

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/facts"
)

// maxRoles bounds the roles that one power is listed for.
const maxRoles = 4

// staffing tells the accounts that a unit keeps apart: those in charge, and those that holders trade with.
type staffing struct {
	// staff hold the deployer, or somebody who may call an entry that others may not.
	staff placeSet
	// markets hold a pair that the unit created or looked up.
	// marketLists are the lists that it enters such a pair in.
	markets, marketLists placeSet
	// recipients are the plain variables that a transfer compares its recipient with.
	recipients placeSet
	// roleOfGuard remembers whom each guard admits, and unlisted the roles that only this package recognises.
	roleOfGuard map[*facts.Guard]*facts.Role
	unlisted    map[string]*facts.Role
}

func (u *unit) findStaff() {
	u.staffing = staffing{
		staff: placeSet{}, markets: placeSet{}, marketLists: placeSet{}, recipients: placeSet{},
		roleOfGuard: map[*facts.Guard]*facts.Role{}, unlisted: map[string]*facts.Role{},
	}
	for _, a := range u.setup {
		if a.Kind == facts.Sets && a.Value.Is(facts.Caller) {
			u.staff[a.place] = true
		}
	}
	if u.Token != nil {
		u.findMarkets()
	}
	for _, entry := range slices.Concat(u.Entries, u.Hooks) {
		if len(entry.Effects) > 0 {
			u.assignRoles(entry)
		}
	}
}

func (u *unit) assignRoles(entry *facts.Entry) {
	whole := u.rolesOf(entry.Gate)
	var gate facts.Gate
	var roles []*facts.Role
	for i, a := range u.actsOf[entry] {
		if len(whole) == 0 && (i == 0 || !slices.Equal(a.Gate, gate)) {
			gate, roles = a.Gate, u.rolesOf(a.Gate)
		}
		a.roles = whole
		if len(whole) == 0 {
			a.roles = roles
		}
		if !a.privileged() && u.Token != nil && u.transfers[entry] == nil {
			u.unmask(a)
		}
		if !a.privileged() && u.isUnexplained(a) {
			a.roles = []*facts.Role{u.unlistedRole(unknownCaller, nil)}
		}
		for _, role := range a.roles {
			if role.Place != nil && u.transfers[entry] == nil {
				u.staff[role.Place] = true
			}
		}
	}
}

// rolesOf returns the roles of which one is needed to pass a gate, or nil if anyone may.
func (u *unit) rolesOf(gate facts.Gate) (roles []*facts.Role) {
	admitsFew := func(guard *facts.Guard) bool { return u.roleOf(guard) != nil || u.isNeverMet(guard) }
	for i := range gate {
		if !u.budget.Spend(1) || !gate[i:i+1].Demands(admitsFew) {
			continue
		}
		for guard := range gate[i : i+1].All() {
			if role := u.roleOf(guard); role != nil && !slices.Contains(roles, role) && len(roles) < maxRoles {
				roles = append(roles, role)
			}
		}
	}
	return roles
}

// roleOf returns the role that a guard admits, or nil if it is no test of privilege.
func (u *unit) roleOf(guard *facts.Guard) *facts.Role {
	if isAnyonesSignature(guard) {
		return nil
	}
	if u.Token == nil && !guard.Privileged() {
		return u.memberRole(guard)
	}
	if u.Token == nil && (guard.Role == nil || guard.Role.Place == nil || guard.Role.Place.Container != "") {
		return guard.Role
	}
	role, done := u.roleOfGuard[guard]
	if !done {
		role = guard.Role
		if !guard.Privileged() || role == nil {
			role = cmp.Or(u.disguisedRole(guard), u.senderRole(guard), u.flaggedRole(guard))
		}
		if role != nil && role.Place != nil && !u.isExclusive(role.Place) {
			role = nil
		}
		u.roleOfGuard[guard] = role
	}
	return role
}

// memberRole returns the role of those who are in a table that nobody can enter themselves in, or nil.
func (u *unit) memberRole(guard *facts.Guard) *facts.Role {
	table := tableOfCaller(guard)
	if table == nil || !u.budget.Spend(len(u.writers[table])) {
		return nil
	}
	isAppointed := func(guard *facts.Guard) bool { return guard.Privileged() || tableOfCaller(guard) != nil }
	isOpen := func(a *act) bool { return a.Kind == facts.Inserts && !a.Demands(isAppointed) }
	appoints := func(a *act) bool { return a.Kind == facts.Inserts && !slices.ContainsFunc(a.keys, isCaller) }
	if u.some(u.writers[table], isOpen) || !u.some(u.writers[table], appoints) {
		return nil
	}
	return u.unlistedRole(table.Name, table)
}

func isCaller(t *facts.Term) bool { return t.Is(facts.Caller) }

// tableOfCaller returns the table in which a guard demands that the caller be, or nil.
func tableOfCaller(guard *facts.Guard) *facts.Place {
	test := guard.Test
	if test == nil || test.Name != "contains" || len(test.Args) != 2 || !isCaller(test.Args[1]) {
		return nil
	}
	return test.Args[0].Place
}

// isAnyonesSignature recognises a signature that is held against a nonce or the like, and against no chosen account.
func isAnyonesSignature(guard *facts.Guard) bool {
	if guard.Kind != facts.HasSignature || guard.Role == nil || guard.Role.Place == nil {
		return false
	}
	return strings.HasPrefix(guard.Role.Place.Type, "uint")
}

// isExclusive rejects a pair, and a list that anyone can get on.
func (u *unit) isExclusive(place *facts.Place) bool {
	// In a table of roles, the members of one appoint those of another.
	isVetted := func(guard *facts.Guard) bool {
		test := guard.Test
		isMember := test.Is(facts.Load) && test.Place == place && slices.ContainsFunc(test.Args, isCaller)
		return isMember || testsCaller(guard)
	}
	enrols := func(a *act) bool {
		return len(a.keys) > 0 && !a.by.IsZero() && a.Kind != facts.Removes && !a.Demands(isVetted)
	}
	isPair := u.markets[place] || u.marketLists[place] && !u.gatesAnEntry(place) ||
		u.recipients[place] && !u.staff[place] && !u.gatesAnEntry(place)
	return !isPair && !u.isBook(place) && !u.some(u.writers[place], enrols)
}

func testsCaller(guard *facts.Guard) bool {
	test := guard.Test
	return guard.Privileged() || test.Is(facts.Eq) && test.From(facts.Caller) && !test.Has(facts.Input)
}

func (u *unit) gatesAnEntry(place *facts.Place) bool {
	return u.budget.Spend(len(place.Uses)) && slices.ContainsFunc(place.Uses, func(use facts.Use) bool {
		return use.Kind == facts.AsAuthority && u.transfers[use.Entry] == nil && use.Entry.Gate.Demands(testsCaller)
	})
}

func (u *unit) unlistedRole(name string, place *facts.Place) *facts.Role {
	if u.unlisted[name] == nil {
		u.unlisted[name] = &facts.Role{Name: name, Place: place}
	}
	return u.unlisted[name]
}

func (u *unit) isUnlisted(role *facts.Role) bool { return u.unlisted[role.Name] == role }
