package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// pause is a flag by which a role stops users' business, or absent code that is named for testing one or for
// screening callers.
type pause struct {
	test *facts.Guard
	// flag is nil where the code is absent.
	flag *facts.Place
	// witnesses are the entries that insist on it, whether or not they move funds.
	witnesses []*facts.Entry
}

// checkPauses reports the one way in, or the one way out, that stays open during a pause. Unlike the checks that
// compare the changers of one object, it looks across the package.
func checkPauses(pass *analysis.Pass, program *model.Program, switches []*stateSwitch) {
	var business []*model.Function
	for _, f := range program.Functions {
		if f.Facts != nil && servesUsers(f.Facts) && !settlesLoan(f) {
			business = append(business, f)
		}
	}
	for _, p := range slices.Concat(flagPauses(switches), absentPauses(business)) {
		if p.isRare(len(business)) {
			continue
		}
		if !pass.Budget.Spend(40 * len(business)) {
			return
		}
		p.check(pass, business)
	}
}

func flagPauses(switches []*stateSwitch) (pauses []pause) {
	for _, s := range switches {
		isMoved := slices.ContainsFunc(firstFew(s.place.Writers), isAfterSetup)
		if s.isPause() && !s.varies && len(s.witnesses) > 0 && isMoved && s.isSetByRole() {
			pauses = append(pauses, pause{s.test, s.place, s.witnesses})
		}
	}
	return pauses
}

func absentPauses(business []*model.Function) (pauses []pause) {
	positions := map[string]int{}
	for _, f := range business {
		for _, g := range f.Facts.Gate {
			isPause := g.Kind == facts.State && mayTestUnseen(g, true)
			if !isPause && !screensCaller(g) {
				continue
			}
			i, isKnown := positions[g.Test.Name]
			if !isKnown {
				i = len(pauses)
				positions[g.Test.Name], pauses = i, append(pauses, pause{test: g})
			}
			pauses[i].witnesses = append(pauses[i].witnesses, f.Facts)
		}
	}
	return pauses
}

// screensCaller recognises a question to absent code about who is calling, as one to an allow list is.
func screensCaller(g *facts.Guard) bool {
	if g.Kind != facts.Unseen || !g.Test.Is(facts.Call) || len(g.Test.Args) > 2 {
		return false
	}
	return questionWords.Starts(model.BareName(g.Test.Name)) && g.Test.Has(facts.Caller)
}

func (p pause) isHeededBy(f *model.Function) bool {
	if p.flag != nil {
		return looksAt(f, p.flag)
	}
	return slices.Contains(f.Facts.Unseen, p.test.Test.Name)
}

const mostOpenPerWitness = 2

// isRare tells without a search that most business ignores the pause.
func (p pause) isRare(business int) bool {
	mayHeed := len(p.witnesses)
	if p.flag != nil {
		mayHeed += len(p.flag.Readers)
	}
	return business-mayHeed > mostOpenPerWitness*len(p.witnesses)
}

func (p pause) check(pass *analysis.Pass, business []*model.Function) {
	var stopped []*facts.Entry
	var open []*model.Function
	for _, f := range business {
		if p.isHeededBy(f) {
			stopped = append(stopped, f.Facts)
		} else {
			open = append(open, f)
		}
	}
	// A flag that leaves most business alone is a setting of some other kind.
	if len(stopped) == 0 || len(open) > mostOpenPerWitness*len(p.witnesses) {
		return
	}
	var waysIn, waysOut []*facts.Entry
	for _, f := range open {
		switch entry := f.Facts; {
		case !p.concerns(f, stopped[0]), p.hasOwnFlag(entry):
		case paysIn(f):
			if isNewBusiness(entry) {
				waysIn = append(waysIn, entry)
			}
		case flowOf(entry)&outwards != 0:
			waysOut = append(waysOut, entry)
		}
	}
	if isOneWay(waysIn) && p.coversIntake(stopped) {
		p.report(pass, waysIn, "takes users' funds", stopped[0])
	}
	if isOneWay(waysOut) && p.coversPayout(waysOut[0], stopped) {
		p.report(pass, waysOut, "pays out", stopped[0])
	}
}

// concerns leaves out other packages, and other markets than the one that has the flag.
func (p pause) concerns(f *model.Function, witness *facts.Entry) bool {
	mayTestIt := func(g *facts.Guard) bool {
		if screensCaller(p.test) {
			return g.Evidence == facts.NameOnly && g.Test.Has(facts.Caller)
		}
		return mayTestUnseen(g, true)
	}
	if f.Facts.Unit.Package != p.witnesses[0].Unit.Package || f.Facts.Gate.Mentions(mayTestIt) {
		return false
	}
	holder := p.test.Test.Find(func(t *facts.Term) bool { return t.Is(facts.Input) })
	if holder == nil || soleParam(f, holder.Type) != nil {
		return true
	}
	// A flag that lies apart from the funds covers whatever changes the same objects.
	return slices.ContainsFunc(changedBy(witness), func(container string) bool {
		return slices.Contains(changedBy(f.Facts), container)
	})
}

// hasOwnFlag reports whether a role can stop the entry by another flag.
func (p pause) hasOwnFlag(entry *facts.Entry) bool {
	return entry.Gate.Demands(func(g *facts.Guard) bool {
		other := switchIn(g)
		if other == nil || other == p.flag || other.Type != "bool" {
			return false
		}
		return slices.ContainsFunc(firstFew(other.Writers), isAfterSetup) &&
			!slices.ContainsFunc(firstFew(other.Writers), isByUser)
	})
}

var intakeWords = words.Of("deposit deposits buy buying sale stake staking supply outbound")

// coversIntake reports whether a pause is evidently meant for a way in. One that stops only withdrawals lets
// borrowers add to their cover, but a bridge must not take what it will not give back.
func (p pause) coversIntake(stopped []*facts.Entry) bool {
	return len(p.witnesses) > 1 && slices.ContainsFunc(stopped, isPaidFor) || slices.ContainsFunc(stopped, isDelivery)
}

// coversPayout reports whether the pause is evidently meant for a way out too.
func (p pause) coversPayout(entry *facts.Entry, stopped []*facts.Entry) bool {
	if p.flag != nil && intakeWords.In(pathOf(p.flag)) {
		return false
	}
	if isRiskyPayout(entry) && (len(p.witnesses) > 1 || entry.Gate.Demands(isSigned)) {
		return true
	}
	paysOut := func(other *facts.Entry) bool { return flowOf(other) == outwards || isRedemption(other) }
	container := ""
	if p.flag != nil {
		container = p.flag.Container
	}
	return len(stopped) > 1 && slices.ContainsFunc(stopped, paysOut) && !isExit(entry) &&
		!leavesWayOut(entry, stopped, container)
}

// isOneWay reports whether there are entries, and all of them only lead to the same code.
func isOneWay(entries []*facts.Entry) bool {
	return len(entries) > 0 && !slices.ContainsFunc(entries[1:], func(other *facts.Entry) bool {
		return firstMovement(other) != firstMovement(entries[0])
	})
}

// firstMovement is where an entry first changes a stored amount or moves funds.
func firstMovement(entry *facts.Entry) analysis.Site {
	i := slices.IndexFunc(entry.Effects, func(e *facts.Effect) bool { return isAdjustment(e) || e.MovesFunds() })
	return entry.Effects[i].Site
}

func (p pause) report(pass *analysis.Pass, entries []*facts.Entry, what string, witness *facts.Entry) {
	for _, entry := range entries {
		hit := pass.Reportf(entry.Site, "%s %s without the test `%s`, which stops %s.",
			entry.Name, what, p.test, witness.Name)
		hit.Relate(p.test.Site, "tested here").Cause = p.test.Site
	}
}
