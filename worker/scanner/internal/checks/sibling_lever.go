package checks

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/facts"
)

// lever is a piece of state by which a privileged caller stops entries.
type lever struct {
	kind leverKind
	// place is nil where absent code makes the test, and name is then that code's.
	place *facts.Place
	name  string
}

type leverKind uint8

const (
	// A pauseLever is a flag, a versionLever a number, and a screenLever a list of who is kept out.
	pauseLever leverKind = iota
	versionLever
	screenLever
)

// leverUse is how the entries test one lever.
type leverUse struct {
	lever
	// testers has every entry that looks at it at all, and witnesses those that insist on its usual position.
	testers   map[*facts.Entry]bool
	witnesses []witness
	position  string
	// varies says that entries insist on different positions, as they do for the phases of a sale.
	varies bool
}

func leverUses(entries []*facts.Entry) []*leverUse {
	var uses []*leverUse
	byLever := map[lever]*leverUse{}
	for _, entry := range entries {
		for _, guard := range entry.Gate {
			l, position := leverOf(guard)
			if position == "" || l.isMovedBy(entry) {
				continue
			}
			if byLever[l] == nil {
				byLever[l] = &leverUse{lever: l, position: position, testers: map[*facts.Entry]bool{}}
				uses = append(uses, byLever[l])
			}
			byLever[l].note(witness{entry, guard}, position)
		}
	}
	for _, entry := range entries {
		guardsOf(entry, func(guard *facts.Guard) {
			if l, position := leverOf(guard); position != "" && byLever[l] != nil {
				byLever[l].testers[entry] = true
			}
		})
	}
	return slices.DeleteFunc(uses, func(use *leverUse) bool { return !use.isPrivileged() })
}

func (use *leverUse) note(w witness, position string) {
	// An emergency exit that works only during a pause does not make the flag a phase.
	isExit := use.kind == pauseLever && !w.entry.Open()
	switch {
	case position != use.position:
		use.varies = use.varies || !isExit
	case !use.testers[w.entry]:
		use.witnesses = append(use.witnesses, w)
	}
	use.testers[w.entry] = true
}

// leverOf takes a guard apart into a lever and the position that it wants, which is "" for any other guard.
func leverOf(guard *facts.Guard) (l lever, position string) {
	switch {
	case guard.Kind == facts.Condition, guard.Kind == facts.Unseen:
		return screenOf(guard)
	case guard.Kind != facts.State, guard.IsLock:
		return lever{}, ""
	case guard.Evidence != facts.Proved && guard.Test.Is(facts.Call):
		return lever{name: guard.Test.Name}, "passes"
	}
	if flag, isSet := flagIn(guard.Test); flag != nil {
		return lever{place: flag.Place}, strconv.FormatBool(isSet)
	}
	stored, constant := againstConstant(guard.Test)
	if stored == nil || guard.Test.Is(facts.Ne) || guard.Test.Is(facts.Lt) || isRangeTest(guard.Test, stored) {
		return lever{}, ""
	}
	// An account that is read in place has a byte for each flag.
	if constant.IsZero() && stored.Place.Type == "u8" && guard.Test.Is(facts.Eq) {
		return lever{place: stored.Place}, "false"
	}
	// What is compared with a literal zero is a counter, or an address that must have been set.
	if constant.IsZero() && (constant.Name == "" || !strings.HasPrefix(stored.Place.Type, "u")) {
		return lever{}, ""
	}
	return lever{kind: versionLever, place: stored.Place}, constant.String()
}

// flagIn returns the load of the flag that a test is of, or nil, and whether it must be set.
func flagIn(test *facts.Term) (flag *facts.Term, isSet bool) {
	switch {
	case test.Is(facts.Load):
		return test, true
	case test.Is(facts.Not) && test.Args[0].Is(facts.Load):
		return test.Args[0], false
	}
	if stored, constant := againstConstant(test); stored != nil && stored.Place.Type == "bool" {
		return stored, test.Is(facts.Eq) != constant.IsZero()
	}
	return nil, false
}

// againstConstant takes apart a test of something stored against a constant, and returns nil for any other.
func againstConstant(test *facts.Term) (stored, constant *facts.Term) {
	if test == nil || len(test.Args) != 2 {
		return nil, nil
	}
	stored, constant = test.Args[0], test.Args[1]
	if constant.Is(facts.Load) {
		stored, constant = constant, stored
	}
	if !stored.Is(facts.Load) || !constant.Is(facts.Const) {
		return nil, nil
	}
	return stored, constant
}

// screenOf recognises a test that a list lacks the caller, and a question about the caller to absent code.
func screenOf(guard *facts.Guard) (l lever, position string) {
	test := guard.Test
	if flag, isSet := flagIn(test); flag != nil && !isSet && slices.ContainsFunc(flag.Args, isCaller) {
		return lever{kind: screenLever, place: flag.Place}, "absent"
	}
	isDenial := test.Is(facts.Not)
	if isDenial {
		test = test.Args[0]
	}
	switch {
	case !test.Is(facts.Call) || !slices.ContainsFunc(test.Args, isCaller):
	case isDenial && test.Args[0].Is(facts.Load):
		return lever{kind: screenLever, place: test.Args[0].Place}, "absent"
	case guard.Evidence != facts.Proved && len(test.Args) <= 2:
		return lever{kind: screenLever, name: test.Name}, strconv.FormatBool(!isDenial)
	}
	return lever{}, ""
}

func (l lever) isMovedBy(entry *facts.Entry) bool {
	return l.place != nil && slices.ContainsFunc(entry.Effects, func(effect *facts.Effect) bool {
		return effect.Kind.Writes() && effect.Place == l.place && !RaisesVersion(effect)
	})
}

// RaisesVersion recognises a stored number that is brought up to a constant, if it is below that.
func RaisesVersion(write *facts.Effect) bool {
	isBehind := func(g *facts.Guard) bool {
		return g.Test.Is(facts.Lt) && g.Test.Args[0].Place == write.Place && g.Test.Args[1] == write.Value
	}
	return write.Kind == facts.Sets && write.Value.Is(facts.Const) && write.Gate.Demands(isBehind)
}

// isPrivileged leaves out the flags of ordinary business, such as "claimed", which users themselves set.
func (l lever) isPrivileged() bool {
	return l.place == nil || !slices.ContainsFunc(l.place.Writers, func(write *facts.Effect) bool {
		isChosen := !write.Value.Is(facts.Load) && !RaisesVersion(write)
		return !write.Entry.Once && !write.Demands((*facts.Guard).Privileged) && isChosen
	})
}

// isRangeTest recognises a setting that is held below a limit, which a version never needs to be.
func isRangeTest(test, stored *facts.Term) bool {
	const highestVersion = 255
	limit := test.Args[1].Number
	return test.Is(facts.Le) && test.Args[0] == stored && limit != nil && limit.Cmp(big.NewInt(highestVersion)) > 0
}
