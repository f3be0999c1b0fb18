package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// checkShareBooks reports a way into or out of a pool that prices shares by a total and leaves it as it is, although
// the way back both prices by it and moves it.
func checkShareBooks(pass *analysis.Pass, program *facts.Program) {
	for _, total := range program.Places {
		if !isInteger(total) || len(total.Writers) == 0 || !pass.Budget.Spend(len(total.Uses)) {
			continue
		}
		var moves []*facts.Effect
		var idle []facts.Use
		for _, use := range firstFew(total.Uses) {
			if use.Kind != facts.AsRate || !use.Entry.Open() || !pass.Budget.Spend(4*len(use.Entry.Effects)) {
				continue
			}
			if move := tradeOf(use.Entry, total); move != nil {
				moves = append(moves, move)
			} else if !touches(use.Entry, total) && len(use.Entry.Unseen) == 0 && convertsBy(use.Entry, total) {
				idle = append(idle, use)
			}
		}
		for _, use := range idle {
			i := slices.IndexFunc(moves, func(move *facts.Effect) bool { return undoes(pass, use.Entry, move) })
			if i < 0 {
				continue
			}
			hit := pass.Reportf(use.Effect.Via, "%s prices shares by %s and leaves it as it is, although %s moves it.",
				use.Entry.Name, total.Name, moves[i].Entry.Name)
			hit.Relate(use.Effect.Site, "priced here").Relate(moves[i].Site, "moved here").Cause = use.Effect.Site
		}
	}
}

// tradeOf returns the write by which an entry moves a total by what its caller brings or asks for, or nil.
func tradeOf(entry *facts.Entry, total *facts.Place) *facts.Effect {
	for _, e := range entry.Effects {
		if e.Place == total && isAmountChange(e) && e.Value.FindOperand(isGiven) != nil && !e.Value.From(facts.Time) {
			return e
		}
	}
	return nil
}

// undoes reports whether an entry takes back shares that the entry of a move issues, or issues those that it takes back.
func undoes(pass *analysis.Pass, entry *facts.Entry, move *facts.Effect) bool {
	goesOtherWay := flowOf(entry) != 0 && isWayOut(entry) != isWayOut(move.Entry)
	if !goesOtherWay || !pass.Budget.Spend(len(entry.Effects)*len(move.Entry.Effects)) {
		return false
	}
	isRise := move.Kind == facts.Adds
	return slices.ContainsFunc(move.Entry.Effects, func(booking *facts.Effect) bool {
		counted, rises := countOf(booking)
		isReverse := func(other *facts.Effect) bool {
			place, otherRises := countOf(other)
			return place == counted && otherRises != rises
		}
		isBeside := counted != nil && rises == isRise && !booking.Value.Is(facts.Const) && booking.Value != move.Value
		return isBeside && slices.ContainsFunc(entry.Effects, isReverse)
	})
}

// countOf returns the number or the supply that an effect raises or lowers, or nil.
func countOf(e *facts.Effect) (count *facts.Place, rises bool) {
	switch {
	case isAdjustment(e) && isInteger(e.Place):
		return e.Place, e.Kind == facts.Adds
	case isOfSupply(e) && e.Target.Is(facts.Load):
		return e.Target.Place, e.Kind == facts.Mints
	}
	return nil, false
}

// convertsBy tells a total that prices what the caller brings or asks for from one that only sets a rate of interest.
func convertsBy(entry *facts.Entry, total *facts.Place) bool {
	isTotal := func(t *facts.Term) bool { return t.Is(facts.Load) && t.Place == total }
	return slices.ContainsFunc(entry.Effects, func(e *facts.Effect) bool {
		return isWorkedOut(e.Value) && e.Value.FindOperand(isGiven) != nil && e.Value.FindOperand(isTotal) != nil
	})
}
