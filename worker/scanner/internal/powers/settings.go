package powers

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/facts"
)

const (
	// usualSupply stands in for a supply that the code does not fix.
	usualSupply = 1e27
	// maxSteps bounds one evaluation, since terms share their parts.
	maxSteps = 400
)

// settings knows what each place holds at first, and what it can be made to hold.
type settings struct {
	initial map[*facts.Place]span
	reaches map[*facts.Place]*reach
	supply  float64
	// supplyKnown says that the supply is the code's own.
	supplyKnown bool
}

// reach is what a place can come to hold after deployment.
type reach struct {
	// drift is what it gets in ordinary use.
	drift span
	// levers are the privileged writes, each with the values that it can store.
	levers []lever
}

type lever struct {
	*act
	span
}

// isUnlimited reports whether the caller can store as large a number as they like.
func (l lever) isUnlimited() bool { return l.hi >= vast && l.by.From(facts.Input) }

// all is everything that the place can hold, given what it starts with.
func (r *reach) all(start span) span {
	all := start.with(r.drift)
	for _, l := range r.levers {
		all = all.with(l.span)
	}
	return all
}

// deploy runs the set-up in order, the first time that a value is needed.
func (u *unit) deploy() {
	if u.initial != nil {
		return
	}
	u.initial, u.reaches, u.supply = map[*facts.Place]span{}, map[*facts.Place]*reach{}, usualSupply
	var minted span
	for _, a := range u.setup {
		if a.by == nil {
			continue
		}
		value, old := (&storing{unit: u, act: a, deploying: true}).span(a.by), u.initial[a.place]
		switch {
		case a.Kind == facts.Mints && a.Target.Is(facts.Self):
			minted = span{minted.lo + value.lo, minted.hi + value.hi}
			u.noteSupply(minted)
		case a.place == nil:
		case a.change == facts.Adds:
			u.initial[a.place] = span{old.lo + value.lo, old.hi + value.hi}
		case a.change == facts.Sets && len(a.keys) == 0:
			u.initial[a.place] = value
		default:
			u.initial[a.place] = old.with(value)
		}
	}
	if u.Token != nil && u.Token.Supply != nil {
		u.noteSupply((&storing{unit: u, deploying: true}).span(u.Token.Supply))
	}
}

func (u *unit) noteSupply(supply span) {
	if supply.isExact() && supply.hi > 0 {
		u.supply, u.supplyKnown = supply.hi, true
	}
}

// isSupply reports whether a term is the token's total supply.
func (u *unit) isSupply(t *facts.Term) bool {
	if t.Op == facts.Call {
		return t.Name == "totalSupply" && (len(t.Args) == 0 || t.Args[0].Is(facts.Self))
	}
	return t.Op == facts.Load && u.totals[t.Place] && u.Token.Supply.FindOperand(isLoadOf(t.Place)) != nil
}

func isLoadOf(place *facts.Place) func(*facts.Term) bool {
	return func(t *facts.Term) bool { return t.Op == facts.Load && t.Place == place }
}

// isFreeChoice reports whether the caller says what is stored, and can say so again.
func (u *unit) isFreeChoice(a *act) bool {
	stepsDown := func(other *act) bool {
		isOwnSeat := func(role *facts.Role) bool { return role.Place == other.place }
		return other.Kind == facts.Sets && other.Value.IsZero() && slices.ContainsFunc(a.roles, isOwnSeat)
	}
	return a.by.From(facts.Input) && !a.Entry.Once && !a.isLatched() && !u.some(u.actsOf[a.Entry], stepsDown)
}

// setterOf returns the privileged act that can give a plain variable any value, or nil.
func (u *unit) setterOf(variable *facts.Term) *act {
	if !variable.Is(facts.Load) || len(variable.Args) > 0 {
		return nil
	}
	setters := u.leversOn(variable.Place, func(a *act) bool { return a.change == facts.Sets && u.isFreeChoice(a) })
	if len(setters) == 0 {
		return nil
	}
	return setters[0]
}

// reachOf works out what a place can come to hold. Where places are copied to and fro, each sees
// of the other what is known so far, so the writes that copy nothing come first.
func (u *unit) reachOf(place *facts.Place) *reach {
	u.deploy()
	if r := u.reaches[place]; r != nil {
		return r
	}
	r := &reach{drift: nothing}
	u.reaches[place] = r
	if place.Parent != nil && fieldName(place) == "length" {
		r.drift = anything
	}
	for _, copies := range [...]bool{false, true} {
		for _, a := range u.writers[place] {
			if !a.passing && a.by.From(facts.Load) == copies && u.budget.Spend(4) {
				u.extend(r, a)
			}
		}
	}
	return r
}

func (u *unit) extend(r *reach, a *act) {
	stored := u.stored(a)
	if a.privileged() {
		r.levers = append(r.levers, lever{a, stored})
		return
	}
	// What anyone copies from a setting is as much in the hands of whoever sets that.
	if source := u.leverBehind(a); source != nil {
		r.levers = append(r.levers, lever{source, stored})
		stored = (&storing{unit: u, act: a, deploying: true}).span(a.by)
	}
	r.drift = r.drift.with(stored)
}

func (u *unit) leverBehind(a *act) (source *act) {
	if a.change != facts.Sets {
		return nil
	}
	eachLoad(a.by, func(load *facts.Term) {
		if load.Place == a.place || u.isBook(load.Place) || source != nil {
			return
		}
		if levers := u.reachOf(load.Place).levers; len(levers) > 0 {
			source = levers[0].act
		}
	})
	return source
}

// stored returns what a write can leave in its place.
func (u *unit) stored(a *act) span {
	start := u.initial[a.place]
	switch a.change {
	case facts.Adds:
		return span{start.lo, largest}
	case facts.Subtracts:
		return span{0, start.hi}
	case facts.Inserts:
		return exactly(1)
	case facts.Removes:
		return exactly(0)
	}
	// What users' business works out in a Move package is long arithmetic, which bounds nothing.
	if a.Entry.Unit.Package != "" && !a.privileged() && a.by != nil && a.by.Op >= facts.OneOf && a.by.From(facts.Mul) {
		return span{0, capacity(a.place.Type)}
	}
	value := (&storing{unit: u, act: a}).span(a.by)
	most := capacity(a.place.Type)
	return span{min(value.lo, most), min(value.hi, most)}
}

// capacity returns the most that a type holds.
func capacity(typ string) float64 {
	if typ == "bool" {
		return 1
	}
	width, isUnsigned := strings.CutPrefix(typ, "uint")
	if !isUnsigned || width == "" {
		return largest
	}
	if bits, err := strconv.Atoi(width); err == nil {
		return math.Exp2(float64(bits)) - 1
	}
	return largest
}
