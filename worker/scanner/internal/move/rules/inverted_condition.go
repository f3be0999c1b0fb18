package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var invertedCondition = &rule{
	ID: "inverted-condition", Type: "logic", CWE: 697,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, program *model.Program) {
		eachExposed(checkDirections)(pass, program)
		checkFlagSetters(pass, program.Facts)
	},
}

func checkDirections(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	if len(entry.Effects) == 0 || !pass.Budget.Spend(len(entry.Gate)*len(entry.Effects)) {
		return
	}
	for _, g := range entry.Gate {
		if isOrder(g.Test) {
			checkPayoutLimit(pass, entry, g)
			checkCapDirection(pass, entry, g)
		} else if flag, isSet := flagIn(g); flag != nil {
			checkIdleFlag(pass, entry, g, flag, isSet)
			checkOddPosition(pass, f, g, flag, isSet)
		}
	}
}

// flagIn returns the stored flag that a guard tests, or nil, and the position that it insists on.
func flagIn(g *facts.Guard) (flag *facts.Term, isSet bool) {
	flag = g.Test
	if flag.Is(facts.Not) {
		flag = flag.Args[0]
	}
	if !flag.Is(facts.Load) {
		return nil, false
	}
	return flag, flag == g.Test
}

// checkPayoutLimit reports a trade whose caller can only say how much they get at most.
func checkPayoutLimit(pass *analysis.Pass, entry *facts.Entry, g *facts.Guard) {
	amount, limit := g.Test.Args[0], g.Test.Args[1]
	if !limit.Is(facts.Input) || !isWorkedOut(amount) || amount.FindOperand(isGiven) == nil || !isPaidFor(entry) {
		return
	}
	paysIt := func(e *facts.Effect) bool { return isPayout(e) && e.Value == amount && e.To.Is(facts.Caller) }
	isCharged := func(e *facts.Effect) bool { return isIntake(e) && e.Value == amount }
	usesLimit := func(e *facts.Effect) bool { return e.Value.Contains(limit) }
	if slices.ContainsFunc(entry.Effects, paysIt) && !slices.ContainsFunc(entry.Effects, isCharged) &&
		!slices.ContainsFunc(entry.Effects, usesLimit) {
		pass.Reportf(g.Site, "%s aborts if its caller gets more than `%s`, and accepts any amount that is less.",
			entry.Name, limit.Name)
	}
}

// checkCapDirection reports a common total that can be raised only if it is beyond a setting already.
func checkCapDirection(pass *analysis.Pass, entry *facts.Entry, g *facts.Guard) {
	limit, total := g.Test.Args[0], g.Test.Args[1]
	if total.Is(facts.Add) {
		total = total.Args[0]
	}
	if !limit.Is(facts.Load) || !total.Is(facts.Load) || limit.Place.Parent != total.Place.Parent {
		return
	}
	isOther := func(e *facts.Effect) bool { return e.Kind == facts.Adds && e.Site.Function != g.Site.Function }
	raisesIt := func(e *facts.Effect) bool { return e.Kind == facts.Adds && e.Place == total.Place }
	isSetting := !slices.ContainsFunc(firstFew(limit.Place.Writers), isAdjustment)
	if isSetting && slices.ContainsFunc(entry.Effects, raisesIt) && !isPersonal(total.Place, total.Args) &&
		!slices.ContainsFunc(firstFew(total.Place.Writers), isOther) {
		pass.Reportf(g.Site, "%s raises %s only if it has reached %s, so that is no cap.",
			entry.Name, total.Place.Name, limit.Place.Name)
	}
}

// checkIdleFlag reports a flag that is set to the very position which the entry insists that it has.
func checkIdleFlag(pass *analysis.Pass, entry *facts.Entry, g *facts.Guard, flag *facts.Term, isSet bool) {
	var idle *facts.Effect
	for _, e := range entry.Effects {
		if e.Kind != facts.Sets || e.Place != flag.Place {
			continue
		}
		if !e.Value.Is(facts.Const) || e.Value.IsZero() == isSet || !slices.Equal(e.Keys, flag.Args) {
			return
		}
		idle = e
	}
	// A test that comes afterwards only makes sure of the change.
	if idle != nil && idle.Site.Function == g.Site.Function && g.Site.Span.End <= idle.Site.Span.Start {
		hit := pass.Reportf(idle.Site, "%s insists on `%s` and then sets the flag to just that, so it never changes.",
			entry.Name, g)
		hit.Relate(g.Site, "tested here")
	}
}

// checkOddPosition reports a trade or deposit that works only while a pause or a lock stops the others.
func checkOddPosition(pass *analysis.Pass, f *model.Function, g *facts.Guard, flag *facts.Term, isSet bool) {
	if !paysIn(f) || !isNewBusiness(f.Facts) || !pass.Budget.Spend(mostCallers) {
		return
	}
	var witnesses []facts.Use
	for _, use := range firstFew(flag.Place.Uses) {
		if use.Entry == f.Facts || use.Guard == nil || !slices.Contains(use.Entry.Gate, use.Guard) || !use.Entry.Open() {
			continue
		}
		other, otherIsSet := flagIn(use.Guard)
		switch {
		case other == nil:
		case otherIsSet == isSet && !touches(use.Entry, flag.Place):
			return
		case otherIsSet != isSet && flowOf(use.Entry) != 0:
			witnesses = append(witnesses, use)
		}
	}
	if len(witnesses) >= witnessesPerLapse {
		hit := pass.Reportf(g.Site, "%s insists on `%s`, while %s and %d others insist on the opposite.",
			f.Name, g, witnesses[0].Entry.Name, len(witnesses)-1)
		hit.Relate(witnesses[0].Guard.Site, "the opposite test")
	}
}

// checkFlagSetters reports a switch whose two setters both move it the same way.
func checkFlagSetters(pass *analysis.Pass, program *facts.Program) {
	for _, place := range program.Places {
		if place.Type != "bool" || !pass.Budget.Spend(len(place.Writers)) {
			continue
		}
		writes := writesOf(place, facts.Sets)
		if len(writes) != 2 {
			continue
		}
		first, second := writes[0], writes[1]
		areAlike := first.Value.Is(facts.Const) && first.Value == second.Value && first.Site != second.Site
		if areAlike && onlySets(first) && onlySets(second) && haveSameRoles(first.Entry, second.Entry) {
			hit := pass.Reportf(second.Site, "%s and %s both set %s to %s, and nothing sets it back.",
				first.Entry.Name, second.Entry.Name, place.Name, first.Value)
			hit.Relate(first.Site, "the other one")
		}
	}
}

func onlySets(write *facts.Effect) bool { return len(write.Entry.Effects) == 1 }

// haveSameRoles tells a pair of setters from two ways for different people to do one thing.
func haveSameRoles(a, b *facts.Entry) bool {
	return a.Signature[len(a.Name):] == b.Signature[len(b.Name):] &&
		slices.EqualFunc(a.Gate, b.Gate, func(x, y *facts.Guard) bool { return x.Role == y.Role })
}
