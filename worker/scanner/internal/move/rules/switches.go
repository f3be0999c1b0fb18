package rules

import (
	"cmp"
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// The shared check of versions and pauses wants many witnesses, since a contract has many reasons to leave a
// function out. A Move package is often small, and its functions on one object are seldom meant to differ.

// stateSwitch is a version, a pause or a lock, with the entries that insist on its usual position.
type stateSwitch struct {
	place     *facts.Place
	field     *model.Field
	test      *facts.Guard
	witnesses []*facts.Entry
	// varies says that users' entries insist on different positions, as they do for the phases of a sale.
	varies bool
}

func checkSwitches(pass *analysis.Pass, program *model.Program) {
	switches := switchesOf(program)
	checkPauses(pass, program, switches)
	if len(switches) == 0 {
		return
	}
	changers := map[string][]*model.Function{}
	for _, f := range program.Functions {
		if f.Facts != nil && f.Facts.Open() {
			for _, container := range changedBy(f.Facts) {
				changers[container] = append(changers[container], f)
			}
		}
	}
	for _, s := range switches {
		if s.varies || len(s.witnesses) < s.fewestWitnesses() || !pass.Budget.Spend(20*len(s.witnesses)) {
			continue
		}
		var containers []string
		witnesses := map[string][]*facts.Entry{}
		for _, witness := range s.witnesses {
			for _, container := range changedBy(witness) {
				if len(witnesses[container]) == 0 {
					containers = append(containers, container)
				}
				witnesses[container] = append(witnesses[container], witness)
			}
		}
		for _, container := range containers {
			s.check(pass, container, changers[container], witnesses[container])
		}
	}
}

// changedBy lists the types of object or resource that an entry writes to.
func changedBy(entry *facts.Entry) (containers []string) {
	for _, e := range entry.Effects {
		if e.Kind.Writes() && !slices.Contains(containers, e.Place.Container) {
			containers = append(containers, e.Place.Container)
		}
	}
	return containers
}

func switchesOf(program *model.Program) (switches []*stateSwitch) {
	byPlace := map[*facts.Place]*stateSwitch{}
	for _, entry := range program.Facts.Entries() {
		for _, g := range entry.Gate {
			place := switchIn(g)
			if place == nil || len(entry.Effects) == 0 {
				continue
			}
			s := byPlace[place]
			if s == nil {
				s = &stateSwitch{place: place}
				byPlace[place], switches = s, append(switches, s)
			}
			s.note(entry, g)
		}
	}
	for _, owner := range program.Structs {
		for _, field := range owner.Fields {
			for _, place := range field.Places {
				if s := byPlace[place]; s != nil {
					s.field = field
				}
			}
		}
	}
	return switches
}

func (s *stateSwitch) note(entry *facts.Entry, g *facts.Guard) {
	switch {
	case s.isMovedBy(entry) && (!entry.Open() || s.test != nil && !isSamePosition(s.test, g)):
	case s.test == nil || isSamePosition(s.test, g):
		if len(s.witnesses) == 0 || last(s.witnesses) != entry {
			s.test, s.witnesses = cmp.Or(s.test, g), append(s.witnesses, entry)
		}
	case entry.Open():
		s.varies = true
	}
}

// isMovedBy leaves out a version that any entry brings up to date as it tests it.
func (s *stateSwitch) isMovedBy(entry *facts.Entry) bool {
	return slices.ContainsFunc(entry.Effects, func(e *facts.Effect) bool {
		return e.Kind.Writes() && e.Place.Overlaps(s.place) && !checks.RaisesVersion(e)
	})
}

func isSamePosition(a, b *facts.Guard) bool {
	x, y := a.Test, b.Test
	return x.Op == y.Op && (x.Is(facts.Load) || x.Is(facts.Not) || x.Args[1] == y.Args[1])
}

// switchIn returns the flag or the version that a guard tests, or nil.
func switchIn(g *facts.Guard) *facts.Place {
	if g.Kind != facts.State && g.Kind != facts.Condition {
		return nil
	}
	stored := g.Test
	switch test := g.Test; {
	case test.Is(facts.Not):
		stored = test.Args[0]
	case test.Is(facts.Eq), test.Is(facts.Le), test.Is(facts.Call) && test.Name == "contains":
		if len(test.Args) != 2 || !test.Args[1].Is(facts.Const) || !isVersionNumber(test.Args[1]) && !isStatus(test) {
			return nil
		}
		stored = test.Args[0]
	}
	// A flag may be one of many, such as one for each market.
	if !stored.Is(facts.Load) || len(stored.Args) != 1 && stored.Place.Type != "bool" {
		return nil
	}
	return stored.Place
}

func isVersionNumber(constant *facts.Term) bool {
	const bits = 8
	return constant.Number != nil && constant.Number.BitLen() <= bits && (constant.Name != "" || !constant.IsZero())
}

// isStatus recognises a byte that must be 0, and an enum that must be one of its variants.
func isStatus(test *facts.Term) bool {
	stored, wanted := test.Args[0], test.Args[1]
	if !test.Is(facts.Eq) || !stored.Is(facts.Load) {
		return false
	}
	return wanted.IsZero() && stored.Place.Type == "u8" || wanted.Number == nil && words.Capitalized(wanted.Name)
}

func (s *stateSwitch) check(
	pass *analysis.Pass, container string, changers []*model.Function, witnesses []*facts.Entry,
) {
	if len(witnesses) < s.fewestWitnesses() || !pass.Budget.Spend(20*len(changers)) {
		return
	}
	var lapses []*model.Function
	for _, f := range changers {
		isPeer := f.Facts.Unit.Package == witnesses[0].Unit.Package && !s.isMovedBy(f.Facts)
		if isPeer && !looksAt(f, s.place) && !testsAnotherVersion(f.Facts, s) {
			lapses = append(lapses, f)
		}
	}
	for _, f := range lapses {
		if s.bindsToo(f, container, len(lapses), witnesses) {
			entry := f.Facts
			hit := pass.Reportf(entry.Site, "%s changes %s without the test `%s`, which %s makes.",
				entry.Name, container, s.test, witnesses[0].Name)
			hit.Relate(s.test.Site, "tested here").Cause = s.test.Site
		}
	}
}

func testsAnotherVersion(entry *facts.Entry, s *stateSwitch) bool {
	return entry.Gate.Mentions(func(g *facts.Guard) bool {
		other := switchIn(g)
		return mayTestUnseen(g, s.isPause()) || other != nil && other.Type != "bool" && !s.isPause()
	})
}

var versionWords = words.Of("version")

// mayTestUnseen recognises absent code that may test a switch. What is named for a version tests no pause.
func mayTestUnseen(g *facts.Guard, isPause bool) bool {
	isAbsentTest := g.Evidence == facts.NameOnly && (g.Kind == facts.State || len(g.Test.Args) == 0)
	return isAbsentTest && (!isPause || !versionWords.In(g.Test.Name))
}

// bindsToo reports whether the switch is evidently meant for a function that lacks the test.
func (s *stateSwitch) bindsToo(f *model.Function, container string, lapses int, witnesses []*facts.Entry) bool {
	entry := f.Facts
	isOwn := container == s.place.Container
	hasIt := isOwn || soleParam(f, s.place.Container) != nil
	moves := slices.ContainsFunc(entry.Effects, (*facts.Effect).MovesFunds)
	switch {
	case s.isLoanLock():
		return isOwn && moves && lapses <= len(witnesses)/2
	case !s.isSetByRole():
		return false
	case hasIt && !isOwn && isLeftUnused(soleParam(f, s.place.Container)):
		return true
	case isOwn && s.isPlainlyVersion():
		return lapses <= len(witnesses)
	case s.isPlainlyVersion():
		return len(witnesses) > 1 && lapses == 1
	case !s.isPause():
		return hasIt && lapses <= len(witnesses)/2
	case lapses > 1, slices.ContainsFunc(f.Params, isSettlement), leavesWayOut(entry, witnesses, s.place.Container):
		return false
	}
	// A pause often leaves every way in, or every way out, open on purpose.
	goesSameWay := func(witness *facts.Entry) bool {
		return witness.Open() && flowOf(witness)&flowOf(entry) == flowOf(entry)
	}
	isAlike := func(witness *facts.Entry) bool { return witness.Open() && flowOf(witness) == flowOf(entry) }
	isUsual := len(witnesses) > 2 || slices.ContainsFunc(witnesses, isAlike)
	return isUsual && moves && slices.ContainsFunc(witnesses, goesSameWay) && !isExit(entry)
}
