package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// accrual is amounts that grow with time, and that entries bring up to date before they go by them.
type accrual struct {
	// mark holds the time up to which that has been done.
	mark *facts.Place
	// grown are the amounts, and bases what their growth is worked out from and users change.
	grown, bases []*facts.Place
	witness      *facts.Effect
	// settlers counts the entries that do so and move funds.
	settlers int
}

// checkStaleAccruals reports an entry that prices by such an amount, tests it or changes its base, and unlike its
// siblings does not bring it up to date first.
func checkStaleAccruals(pass *analysis.Pass, program *model.Program) {
	for _, mark := range program.Facts.Places {
		a := accrualUpTo(pass, mark)
		if a.witness == nil {
			continue
		}
		a.check(pass, program)
		a.checkIdleTime(pass, program)
		a.checkLateGrowth(pass, program)
	}
}

func accrualUpTo(pass *analysis.Pass, mark *facts.Place) accrual {
	a := accrual{mark: mark}
	for _, stamp := range firstFew(mark.Writers) {
		entry := stamp.Entry
		if !isStamp(stamp) || !pass.Budget.Spend(40*len(entry.Effects)) {
			continue
		}
		for _, e := range entry.Effects {
			if !slices.Contains(a.grown, e.Place) && growsSince(e, stamp) {
				a.note(e)
			}
		}
		if flowOf(entry) != 0 {
			a.settlers++
		}
	}
	return a
}

func isStamp(e *facts.Effect) bool { return e.Kind == facts.Sets && e.Value.IsNow() && !e.Entry.Once }

// growsSince reports whether a write raises a number for the time since a mark, or once that mark is behind the clock,
// and by nothing that the caller gives.
func growsSince(e, stamp *facts.Effect) bool {
	mark := stamp.Place
	if !e.Kind.Writes() || e.Place.Container != mark.Container || e.Value.Is(facts.Const) || isFundsPlace(e.Place) {
		return false
	}
	isRaised := e.Kind == facts.Adds || e.Kind == facts.Sets && e.Place != mark && dependsOn(e.Value, e.Place)
	if !isRaised {
		return false
	}
	isTimed := e.Value.MayHave(facts.Time) && dependsOn(e.Value, mark) || isDueSince(e, mark)
	return isTimed && e.Value.FindOperand(isGiven) == nil
}

// isDueSince recognises a write that anybody can bring about once a mark is behind the clock. What a keeper adds at
// intervals is not there until they do.
func isDueSince(e *facts.Effect, mark *facts.Place) bool {
	isMark := func(t *facts.Term) bool { return t.Is(facts.Load) && t.Place == mark }
	isBehind := func(g *facts.Guard) bool {
		// The time and the mark are compared directly, so the search need not go into long sums.
		return g.Test.MayHave(facts.Time) && slices.ContainsFunc(g.Test.Args, func(side *facts.Term) bool {
			return isMark(side) || slices.ContainsFunc(side.Args, isMark)
		})
	}
	return e.Gate.Mentions(isBehind) && e.Entry.Open()
}

func (a *accrual) note(growth *facts.Effect) {
	const most = 8
	if len(a.grown) == most {
		return
	}
	if a.witness == nil {
		a.witness = growth
	}
	a.grown = append(a.grown, growth.Place)
	// A reward that is shared out among a total is wrong for all the time before that total changed.
	growth.Value.FindOperand(func(t *facts.Term) bool {
		if t.Is(facts.DivDown) && t.Args[0].MayHave(facts.Time) && measured(t.Args[1]).Is(facts.Load) {
			a.bases = append(a.bases, measured(t.Args[1]).Place)
		}
		return false
	})
}

// lapse is an entry's stale use of an amount.
type lapse struct {
	entry *facts.Entry
	place *facts.Place
	verb  string
	site  analysis.Site
}

func (a *accrual) check(pass *analysis.Pass, program *model.Program) {
	var lapses []lapse
	for _, found := range a.uses(pass) {
		f := program.FunctionOf(found.entry)
		isKnown := slices.ContainsFunc(lapses, func(other lapse) bool { return other.entry == found.entry })
		if !isKnown && f != nil && searched(pass, f) && a.isSkippedBy(f) {
			lapses = append(lapses, found)
		}
	}
	if len(lapses) > max(a.settlers, 1) {
		return
	}
	for _, l := range lapses {
		hit := pass.Reportf(l.entry.Site, "%s %s %s without first adding what has built up since %s, as %s does.",
			l.entry.Name, l.verb, l.place.Name, a.mark.Name, a.witness.Entry.Name)
		hit.Relate(l.site, "used here").Relate(a.witness.Site, "brought up to date here").Cause = l.site
	}
}

// checkIdleTime reports a mark that stands still while nothing is staked. The first to stake earns for that time.
func (a *accrual) checkIdleTime(pass *analysis.Pass, program *model.Program) {
	// Interest grows from a debt, and an empty pool has none.
	if slices.ContainsFunc(a.grown, func(debt *facts.Place) bool { return isInterestOn(a.witness, debt) }) {
		return
	}
	for _, base := range a.bases {
		isFilled := func(g *facts.Guard) bool {
			isNonZero := (g.Test.Is(facts.Ne) || g.Test.Is(facts.Lt)) && slices.ContainsFunc(g.Test.Args, (*facts.Term).IsZero)
			return isNonZero && dependsOn(g.Test, base)
		}
		for _, rise := range firstFew(writesOf(base, facts.Adds)) {
			var stamp *facts.Effect
			alwaysMoves := false
			for _, e := range firstFew(rise.Entry.Effects) {
				if e.Kind.Writes() && e.Place == a.mark {
					stamp, alwaysMoves = e, alwaysMoves || !slices.ContainsFunc(e.Gate, isFilled)
				}
			}
			// Only somebody with a stake has earnings to add to it.
			isEarned := slices.ContainsFunc(a.grown, func(index *facts.Place) bool { return dependsOn(rise.Value, index) })
			f := program.FunctionOf(rise.Entry)
			if stamp != nil && !alwaysMoves && !isEarned && f != nil && len(assignments(pass, f, a.mark, 0)) <= 1 {
				pass.Reportf(stamp.Site, "%s stands still while %s is 0, so whoever next calls %s earns for all of that time.",
					a.mark.Name, base.Name, rise.Entry.Name).Cause = stamp.Site
				return
			}
		}
	}
}

func isInterestOn(growth *facts.Effect, debt *facts.Place) bool {
	return debt != growth.Place && dependsOn(growth.Value, debt)
}

// checkLateGrowth reports a total that changes before what has built up is shared among it.
func (a *accrual) checkLateGrowth(pass *analysis.Pass, program *model.Program) {
	for _, base := range a.bases {
		for _, change := range firstFew(base.Writers) {
			f, effects := program.FunctionOf(change.Entry), change.Entry.Effects
			i := slices.IndexFunc(effects, func(e *facts.Effect) bool { return slices.Contains(a.grown, e.Place) })
			if f != nil && i >= 0 && isAmountChange(change) && searched(pass, f) && readsAfter(f, effects[i], change) {
				hit := pass.Reportf(change.Via, "%s changes %s first, and then shares out by it what has built up since %s.",
					f.Name, base.Name, a.mark.Name)
				hit.Relate(effects[i].Via, "shared out here").Cause = change.Site
			}
		}
	}
}

func (a *accrual) isSkippedBy(f *model.Function) bool {
	entry := f.Facts
	// Absent code that is lent the object may keep it up to date.
	mayAccrue := func(e *facts.Effect) bool {
		return e.Kind == facts.Sets && e.Value.Is(facts.Call) && e.Place.Overlaps(a.mark)
	}
	return entry.Open() && flowOf(entry) != 0 && !touches(entry, a.mark) && !looksAt(f, a.mark) &&
		!slices.ContainsFunc(entry.Effects, mayAccrue) && !slices.ContainsFunc(f.Params, isSettlement) &&
		!anyParam(f, a.isProvedBy)
}

// isProvedBy recognises a token that lasts for one transaction, and is only made where the mark is moved.
func (a *accrual) isProvedBy(t *model.Type) bool {
	s := t.Struct
	if s == nil || len(s.Makers) == 0 || s.Abilities.Has(ast.Key|ast.Store) {
		return false
	}
	leavesMark := func(maker *model.Function) bool { return maker.Facts == nil || !touches(maker.Facts, a.mark) }
	return !slices.ContainsFunc(firstFew(s.Makers), leavesMark)
}

// uses lists what would be wrong if it were done with stale amounts.
func (a *accrual) uses(pass *analysis.Pass) (found []lapse) {
	for _, place := range a.grown {
		for _, use := range firstFew(place.Uses) {
			if !pass.Budget.Spend(40 + len(use.Entry.Effects)) {
				return nil
			}
			if isLimitOnDebt(use, place) {
				found = append(found, lapse{use.Entry, place, "pays out after a test of", use.Site()})
			} else if pricesTrade(use) {
				found = append(found, lapse{use.Entry, place, "prices by", use.Site()})
			}
		}
	}
	for _, base := range a.bases {
		for _, change := range firstFew(base.Writers) {
			if isAmountChange(change) && !isExit(change.Entry) {
				found = append(found, lapse{change.Entry, base, "changes", change.Site})
			}
		}
	}
	return found
}

// isLimitOnDebt recognises a test before a payout that is passed the more easily, the smaller an amount is.
func isLimitOnDebt(use facts.Use, debt *facts.Place) bool {
	if use.Guard == nil || !isOrder(use.Guard.Test) {
		return false
	}
	sides := use.Guard.Test.Args
	return dependsOn(sides[0], debt) && !dependsOn(sides[1], debt) && slices.ContainsFunc(use.Entry.Effects, isPayout)
}

// pricesTrade recognises a rate at which what the caller brings or asks for is converted.
func pricesTrade(use facts.Use) bool {
	if use.Kind != facts.AsRate {
		return false
	}
	e := use.Effect
	amount := e.Value.FindOperand(isGiven)
	return amount != nil && (e.MovesFunds() || isRatedByItself(e) || isRatedByIndex(e, amount))
}
