// Package powers works out what each privileged caller can do to those who hold a token or have
// deposited funds, and which of those powers are concealed.
//
// It reads only the facts. For a token it finds the balances from the transfer functions, works out
// how far privileged callers can move each variable, and then asks of an ordinary holder's sale
// whether some setting makes it fail or makes it costly. No name of a function or variable decides.
package powers

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// maxPowers bounds the powers of one kind in one unit, apart from those that are graver than all before them.
const maxPowers = 16

// itself is the role of a unit that calls its own entries, which is nobody's privilege.
const itself = "self"

// unit is what is known of one deployed unit while its powers are sought.
type unit struct {
	*facts.Unit
	program *facts.Program
	budget  *analysis.Budget
	places  []*facts.Place
	// acts are the effects of its entries and hooks, and setup those of its deployment.
	acts, setup []*act
	actsOf      map[*facts.Entry][]*act
	writers     map[*facts.Place][]*act

	staffing
	settings
	books
	slots
	// marks remembers what a purchase leaves in each of the buyer's records.
	marks map[*facts.Place]*marking
	// deposits says of a place whether users raise it by paying in.
	deposits placeSet

	found []*facts.Power
}

// Of returns the powers in a program. It works them out once, for the rules and the report to share.
func Of(program *facts.Program, budget *analysis.Budget) []*facts.Power {
	if program.Powers != nil {
		return program.Powers
	}
	program.Powers = []*facts.Power{}
	for _, u := range subjects(program) {
		u.program, u.budget = program, budget
		u.study()
		u.findPowers()
		program.Powers = append(program.Powers, u.found...)
	}
	return program.Powers
}

// subjects returns the units to study. Where state lies in accounts or objects, any module can reach it, so all
// are one.
func subjects(program *facts.Program) []*unit {
	if slices.ContainsFunc(program.Places, func(place *facts.Place) bool { return place.Container != "" }) {
		whole := &facts.Unit{Entries: program.Entries()}
		for _, of := range program.Units {
			whole.Setup = append(whole.Setup, of.Setup...)
		}
		return []*unit{{Unit: whole, places: program.Places}}
	}
	places := map[*facts.Unit][]*facts.Place{}
	for _, place := range program.Places {
		places[place.Unit] = append(places[place.Unit], place)
	}
	var units []*unit
	for _, of := range program.Units {
		units = append(units, &unit{Unit: of, places: places[of]})
	}
	return units
}

func (u *unit) findPowers() {
	switch {
	case u.Token == nil:
	case u.Token.Collectible:
		u.findCollectiblePowers()
	default:
		fees := u.findTransferTax()
		u.findBlocks(u.findTraps(), fees)
		u.findFailingErrands()
		u.findTripwires()
		u.findOutsideControl()
		u.findBalanceChanges()
		u.findUnbalancedTransfers()
		u.findAllowanceBypass()
		u.findUnexplainedLists()
	}
	u.findAssetPowers()
	u.findVaultPowers()
	u.findStewardPowers()
	u.findUpgrades()
	u.findReclaims()
}

// lacks reports whether the unit inherits from a library's base, or from a variant of it, whose code is absent.
func (u *unit) lacks(base string) bool {
	return slices.ContainsFunc(u.Absent, func(name string) bool { return strings.HasPrefix(name, base) })
}

// use returns the power that an act's callers have through it.
func use(kind report.PowerKind, a *act, format string, args ...any) facts.Power {
	return facts.Power{Kind: kind, Entry: a.Entry, Site: a.shownAt(), Description: fmt.Sprintf(format, args...)}
}

// grant records a power for each of the roles, or for nobody in particular if there is none.
// Its description goes on from "<role> can".
func (u *unit) grant(power facts.Power, roles ...*facts.Role) {
	if len(roles) == 0 {
		u.record(power)
	}
	for _, role := range u.behindItself(roles) {
		held := power
		held.Role, held.Description = role, role.Name+" can "+power.Description
		u.record(held)
	}
}

// behindItself puts in place of the unit itself the roles that can make it call itself.
func (u *unit) behindItself(roles []*facts.Role) []*facts.Role {
	isItself := func(role *facts.Role) bool { return role.Name == itself }
	if !slices.ContainsFunc(roles, isItself) || !u.budget.Spend(len(u.acts)/4) {
		return roles
	}
	roles = slices.Clone(roles)
	for _, a := range u.acts {
		if a.Kind == facts.Calls && a.Name == "call" && a.Target.Is(facts.Self) {
			roles = append(roles, a.roles...)
		}
	}
	return slices.DeleteFunc(roles, isItself)
}

// record keeps, of the powers of one kind that a role has through one entry, the gravest.
func (u *unit) record(power facts.Power) {
	if u.budget.Exhausted() {
		// A search that was cut short proves no absence.
		return
	}
	alike, gravest := 0, 0
	for _, known := range u.found {
		if known.Kind != power.Kind {
			continue
		}
		isSameUse := known.Entry == power.Entry || known.Site == power.Site && known.Description == power.Description
		if isSameUse && known.Role == power.Role {
			if gravity(&power) > gravity(known) {
				*known = power
			}
			return
		}
		alike, gravest = alike+1, max(gravest, gravity(known))
	}
	if alike < maxPowers || gravity(&power) > gravest {
		u.found = append(u.found, &power)
	}
}

func gravity(power *facts.Power) int {
	switch {
	case power.Bounded:
		return 0
	case power.Backdoor == facts.NoBackdoor:
		return 1
	case power.Doubtful:
		return 2
	}
	return 3
}

// quote returns the source at a site, for a description.
func quote(site analysis.Site) string {
	return fmt.Sprintf("`%s` (%s:%d)", site.Span.Excerpt(site.File.Text), path.Base(site.File.Path), site.Line())
}
