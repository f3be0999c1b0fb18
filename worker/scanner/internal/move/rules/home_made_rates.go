package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkHomeMadeRates reports common funds that are paid out at a rate from an object, a resource or a struct that
// anybody can make with any rate, where nothing asks whose it is.
func checkHomeMadeRates(pass *analysis.Pass, program *model.Program) {
	dictated := dictatedFields(pass, program)
	if len(dictated) == 0 {
		return
	}
	eachExposed(func(pass *analysis.Pass, f *model.Function) {
		entry := f.Facts
		if len(entry.Unseen) > 0 || !entry.Open() {
			return
		}
		for _, e := range firstFew(entry.Effects) {
			if !isRelease(e) || e.Place == nil || !pass.Budget.Spend(100) {
				continue
			}
			rate := factorIn(e.Value, dictated)
			if rate == nil || !isApart(rate, e) || isAgreed(rate, e) {
				continue
			}
			hit := pass.Reportf(e.Via, "%s pays from %s at the rate in %s, and anybody can make one with any rate.",
				f.Name, e.Place.Name, rate.Place.Name)
			hit.Confidence, hit.Cause = report.MediumConfidence, entry
			maker := dictated[rate.Place]
			hit.Relate(maker.At(maker.Span), maker.Name+" makes one for anybody")
			return
		}
	})(pass, program)
}

// dictatedFields has the numbers that an open constructor takes from its arguments, for nothing and untested.
func dictatedFields(pass *analysis.Pass, program *model.Program) map[*facts.Place]*model.Function {
	dictated := map[*facts.Place]*model.Function{}
	eachExposed(func(_ *analysis.Pass, f *model.Function) {
		if f.Guarded(f.Body.Span) || f.Traded() {
			return
		}
		for _, v := range f.Values {
			if v.Kind != model.Packed || v.Type.Struct.HoldsFunds() {
				continue
			}
			for i, arg := range v.Args {
				if arg.IsWhole(f.Plain) && arg.Type.Width() > 0 && len(f.Comparisons(arg)) == 0 {
					noteDictated(dictated, v.Initialises(i), f)
				}
			}
		}
	})(pass, program)
	return dictated
}

func noteDictated(dictated map[*facts.Place]*model.Function, field *model.Field, maker *model.Function) {
	for _, place := range firstFew(field.Places) {
		if place.Parent.Parent == nil {
			dictated[place] = maker
		}
	}
}

// factorIn returns the load of such a number by which an amount is multiplied or divided, or nil.
func factorIn(amount *facts.Term, dictated map[*facts.Place]*model.Function) (rate *facts.Term) {
	isDictated := func(t *facts.Term) bool {
		return t.Is(facts.Load) && dictated[t.Place] != nil && t.Args[0].Is(facts.Input)
	}
	amount.FindOperand(func(t *facts.Term) bool {
		if t.Is(facts.Mul) || t.Is(facts.DivDown) {
			rate = t.FindOperand(isDictated)
		}
		return rate != nil
	})
	return rate
}

// isApart reports whether nothing relates the source of a rate to the funds that a payout takes.
func isApart(rate *facts.Term, payout *facts.Effect) bool {
	entry, source := payout.Entry, rate.Args[0]
	isTie := func(g *facts.Guard) bool {
		isIdentity := g.Kind == facts.Binding || g.Kind == facts.Unseen || g.Test.Is(facts.Eq) || g.Test.Is(facts.Call)
		return isIdentity && g.Test.Contains(source)
	}
	return !slices.Contains(keysOf(entry, payout.Place), source) && !payout.Passes(isTie)
}

// isAgreed reports whether somebody stands behind a payout by an amount that anybody may have written: it comes out of
// the caller's own funds or credit, or it waits for a field beside the amount that others change.
func isAgreed(amount *facts.Term, payout *facts.Effect) bool {
	entry := payout.Entry
	isCharged := func(e *facts.Effect) bool {
		return e.Kind == facts.Subtracts && e.Value == payout.Value && isPersonal(e.Place, e.Keys)
	}
	isApproval := func(t *facts.Term) bool {
		isByOther := func(write *facts.Effect) bool { return write.Entry != entry }
		return t.Is(facts.Load) && t.Place != amount.Place && t.Place.Container == amount.Place.Container &&
			slices.ContainsFunc(firstFew(t.Place.Writers), isByOther)
	}
	return slices.ContainsFunc(firstFew(entry.Effects), isCharged) ||
		entry.Gate.Mentions(func(g *facts.Guard) bool { return g.Test.Find(isApproval) != nil })
}
