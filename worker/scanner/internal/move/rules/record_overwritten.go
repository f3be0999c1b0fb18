package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var recordOverwritten = &rule{
	ID: "record-overwritten", Type: "logic", CWE: 841,
	Severity: report.High, Confidence: report.MediumConfidence, FundRisk: true,
	Check: eachExposed(checkOverwrites),
}

// checkOverwrites reports a payment that replaces what its payer had on the books, where it should add to it.
func checkOverwrites(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	paid := amountsPaid(entry, facts.Caller)
	if len(paid) == 0 {
		return
	}
	for _, e := range entry.Effects {
		if e.Kind == facts.Sets && searched(pass, f) && replacesTotal(f, e) {
			pass.Reportf(e.Site, "%s sets %s from one payment alone, so the earlier ones are wiped out.",
				entry.Name, e.Place.Name)
			continue
		}
		if e.Kind == facts.Sets && slices.Contains(paid, e.Value) && searched(pass, f) && outbidsForGood(e) {
			pass.Reportf(e.Via, "%s replaces the bid in %s, and neither refunds the earlier one nor books it.",
				entry.Name, e.Place.Name)
			continue
		}
		replaces := e.Kind == facts.Sets || e.Kind == facts.Inserts && e.Name == "upsert"
		if !replaces || !slices.Contains(paid, e.Value) || !isPersonal(e.Place, e.Keys) {
			continue
		}
		// An entry that looks at the old amount refunds it, or refuses to run twice.
		if slices.ContainsFunc(entry.Reads, e.Place.Overlaps) && !isOnlyPresenceTested(e) {
			continue
		}
		if pass.Budget.Spend(len(e.Place.Uses)+len(e.Place.Writers)) && isOwed(e.Place) {
			pass.Reportf(e.Via, "%s sets %s to the amount that is paid in, so a second payment wipes out the first.",
				entry.Name, e.Place.Name)
		}
	}
}

// isOnlyPresenceTested reports whether a write is to a record that is known to exist, and whose amount is not read.
func isOnlyPresenceTested(e *facts.Effect) bool {
	mayRefuse := func(g *facts.Guard) bool {
		isOfRecord := func(t *facts.Term) bool { return t.Is(facts.Load) && t.Place.Root() == e.Place.Root() }
		return !g.Test.Is(facts.Call) && g.Test.Find(isOfRecord) != nil
	}
	usesOld := func(other *facts.Effect) bool {
		return other.Value.FindOperand(func(t *facts.Term) bool { return t.Place == e.Place }) != nil
	}
	refuses := func(g *facts.Guard) bool { return g.Kind != facts.Either && mayRefuse(g) }
	isRefused := slices.ContainsFunc(e.Entry.Gate, refuses)
	return !isRefused && !e.Gate.Mentions(mayRefuse) && !slices.ContainsFunc(e.Entry.Effects, usesOld)
}

// isOwed reports whether payments are sized by a place, or drawn against it.
func isOwed(place *facts.Place) bool {
	return slices.ContainsFunc(place.Uses, func(use facts.Use) bool { return use.Kind == facts.AsAmount }) ||
		slices.ContainsFunc(place.Writers, func(write *facts.Effect) bool { return write.Kind == facts.Subtracts })
}

// replacesTotal recognises a number that others take from bit by bit, and that a payment sets without regard to
// what it holds.
func replacesTotal(f *model.Function, e *facts.Effect) bool {
	entry := f.Facts
	isScaled := func(amount *facts.Term) bool { return e.Value == amount || scalesDown(e.Value, amount, maxScaling) }
	if !isInteger(e.Place) || !slices.ContainsFunc(amountsPaid(entry, facts.Caller), isScaled) {
		return false
	}
	isOld := func(t *facts.Term) bool { return t.Is(facts.Load) && t.Place == e.Place }
	isFirst := func(g *facts.Guard) bool { return g.Test.Is(facts.Eq) && slices.ContainsFunc(g.Test.Args, isOld) }
	carriesOld := func(other *facts.Effect) bool {
		return isOld(other.Value) || other.Value.Is(facts.Add) && slices.ContainsFunc(other.Value.Args, isOld)
	}
	isDrawing := func(write *facts.Effect) bool { return write.Kind == facts.Subtracts && write.Entry != entry }
	return slices.ContainsFunc(firstFew(e.Place.Writers), isDrawing) && entry.Open() && len(e.Gate) == 0 &&
		!entry.Gate.Mentions(isFirst) && !slices.ContainsFunc(entry.Effects, carriesOld) && !isPersonal(e.Place, e.Keys)
}

// outbidsForGood recognises a payment that must beat the stored one and takes its place, with no trace left of that.
func outbidsForGood(bid *facts.Effect) bool {
	entry := bid.Entry
	isOld := func(t *facts.Term) bool { return t.Is(facts.Load) && t.Place == bid.Place }
	beatsOld := func(g *facts.Guard) bool {
		return isOrder(g.Test) && g.Test.Args[1] == bid.Value && g.Test.Args[0].FindOperand(isOld) != nil
	}
	namesBidder := func(e *facts.Effect) bool { return e.Kind == facts.Sets && e.Value.Is(facts.Caller) }
	mayRefund := func(e *facts.Effect) bool {
		return isPayout(e) || isLasting(e) || e.Kind == facts.Adds && (len(e.Keys) > 1 || isOld(e.Value)) ||
			e.Kind == facts.Sets && !isInteger(e.Place) && !namesBidder(e)
	}
	return entry.Gate.Mentions(beatsOld) && slices.ContainsFunc(entry.Effects, namesBidder) &&
		!slices.ContainsFunc(entry.Effects, mayRefund) && len(entry.Unseen) == 0
}
