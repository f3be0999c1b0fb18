package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var payoutNotDeducted = &rule{
	ID: "payout-not-deducted", Type: "logic", CWE: 837,
	Severity: report.High, Confidence: report.MediumConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, program *model.Program) {
		checks.LeftoverClaim(pass, program.Facts)
		eachExposed(checkRepeatedClaim)(pass, program)
		eachExposed(checkClampedDebit)(pass, program)
		eachExposed(checkAllowance)(pass, program)
		checks.Vesting(pass, program.Facts)
		checkSettlements(pass, program)
		checkRisingDues(pass, program.Facts)
	},
}

// checkRepeatedClaim reports a payout that is worked out from the caller's record, and leaves that record as it was.
func checkRepeatedClaim(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	i := slices.IndexFunc(entry.Effects, isPayout)
	if i < 0 || len(entry.Unseen) > 0 || isExchange(f) {
		return
	}
	payout := entry.Effects[i]
	isCallers := func(t *facts.Term) bool { return t.Is(facts.Load) && isPersonal(t.Place, t.Args) }
	record := payout.Value.FindOperand(isCallers)
	if f.Privileged(f.Body.Span) && !isOnlyListed(entry, record) {
		return
	}
	if record == nil {
		checkShownTicket(pass, f, payout)
		return
	}
	if payout.Place != nil && slices.Equal(record.Args, keysOf(entry, payout.Place)) {
		return
	}
	mayEndClaim := func(e *facts.Effect) bool {
		isOnRecord := e.Kind.Writes() && (isPersonal(e.Place, e.Keys) || len(e.Keys) > 1)
		return isOnRecord || isLasting(e) || isTestedBy(e, entry)
	}
	isMoved := func(t *facts.Term) bool {
		return t.Is(facts.Load) && isInteger(t.Place) && slices.ContainsFunc(entry.Effects, func(e *facts.Effect) bool {
			isTally := e.Kind == facts.Adds && payout.Value.Is(facts.Sub) && payout.Value.Args[1] == t
			return (e.Kind == facts.Sets || isTally) && e.Place == t.Place
		})
	}
	if !slices.ContainsFunc(entry.Effects, mayEndClaim) && payout.Value.FindOperand(isMoved) == nil {
		pass.Reportf(payout.Via, "%s pays out according to %s and notes nothing for its holder, "+
			"so the same amount can be taken again.", entry.Name, record.Place.Name).Cause = payout.Site
	}
}

// isOnlyListed reports whether all the privilege that an entry asks for is to have a record, which may be nil.
func isOnlyListed(entry *facts.Entry, record *facts.Term) bool {
	return record != nil && !entry.Gate.Mentions(func(g *facts.Guard) bool {
		isOfRecord := g.Role != nil && g.Role.Place != nil && record.Place.Within(g.Role.Place)
		return isPrivileged(g) && !isOfRecord
	})
}

// checkShownTicket reports a stored or fixed amount that is paid to whoever shows an object, when nothing else changes.
func checkShownTicket(pass *analysis.Pass, f *model.Function, payout *facts.Effect) {
	entry := f.Facts
	isFixed := payout.Value.Is(facts.Const) || payout.Value.Is(facts.Load) && isInteger(payout.Value.Place)
	isOther := func(e *facts.Effect) bool { return e.Site != payout.Site }
	if !isFixed || !payout.To.Is(facts.Caller) || slices.ContainsFunc(entry.Effects, isOther) {
		return
	}
	for _, g := range entry.Gate {
		isOfFunds := payout.Place != nil && g.Test.Is(facts.Input) && g.Test.Type == payout.Place.Container
		if g.Kind == facts.Holds && g.Test.Is(facts.Input) && !isOfFunds {
			pass.Reportf(payout.Via,
				"%s pays whoever shows a %s and notes nothing, so one can be used again and again.",
				entry.Name, g.Test.Type).Cause = payout.Site
			return
		}
	}
}

// keysOf returns the keys under which an entry writes a place, or nil.
func keysOf(entry *facts.Entry, place *facts.Place) []*facts.Term {
	for _, e := range entry.Effects {
		if e.Kind.Writes() && e.Place == place {
			return e.Keys
		}
	}
	return nil
}

// isTestedBy reports whether a write moves a flag, a time or a count that the entry's own tests go by.
func isTestedBy(write *facts.Effect, entry *facts.Entry) bool {
	if write.Kind != facts.Sets && (write.Kind != facts.Adds || !write.Value.Is(facts.Const)) {
		return false
	}
	isWritten := func(t *facts.Term) bool { return t.Is(facts.Load) && t.Place.Overlaps(write.Place) }
	tests := func(g *facts.Guard) bool { return g.Test.Find(isWritten) != nil }
	return entry.Gate.Mentions(tests) || write.Gate.Mentions(tests)
}
