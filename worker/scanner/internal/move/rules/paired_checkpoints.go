package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// earnings is a reward of the form `holding * (index - mark)` or `holding * index - mark`, where the holding and
// the mark are one holder's and the index is everybody's.
type earnings struct {
	holding, mark *facts.Place
	// isDebt says that it has the second form, whose mark must follow every change to the holding.
	isDebt bool
}

// checkCheckpoints reports a change to a holding that does not move the mark up to which its earnings are settled.
func checkCheckpoints(pass *analysis.Pass, program *model.Program) {
	done, seen := map[earnings]bool{}, map[*facts.Term]bool{}
	for _, entry := range program.Facts.Entries() {
		for _, e := range entry.Effects {
			if !isWorkedOut(e.Value) || seen[e.Value] || !pass.Budget.Spend(20) {
				continue
			}
			seen[e.Value] = true
			if found := earningsIn(e.Value); found.mark != nil && !done[found] && touches(entry, found.mark) {
				done[found] = true
				found.check(pass, e)
				found.checkOrder(pass, program)
				found.checkStart(pass, program)
			}
		}
	}
}

func earningsIn(value *facts.Term) (found earnings) {
	match := func(holding, index, mark *facts.Term) bool {
		holding = measured(holding)
		if !holding.Is(facts.Load) || !mark.Is(facts.Load) || holding.Place == mark.Place {
			return false
		}
		isCommon := func(t *facts.Term) bool { return t.Is(facts.Load) && !slices.Equal(t.Args, mark.Args) }
		isGrowing := index.Is(facts.Time) || index.FindOperand(isCommon) != nil
		if slices.Equal(holding.Args, mark.Args) && isGrowing && isPersonal(mark.Place, mark.Args) {
			found = earnings{holding: holding.Place, mark: mark.Place}
		}
		return found.mark != nil
	}
	matchDifference := func(holding, difference *facts.Term) bool {
		return difference.Is(facts.Sub) && match(holding, difference.Args[0], difference.Args[1])
	}
	value.FindOperand(func(t *facts.Term) bool {
		switch t.Op {
		case facts.Mul:
			return matchDifference(t.Args[0], t.Args[1]) || matchDifference(t.Args[1], t.Args[0]) ||
				t.Args[0].Is(facts.Mul) && matchDifference(t.Args[0].Args[0], t.Args[1])
		case facts.Sub:
			product := t.Args[0]
			if product.Is(facts.DivDown) {
				product = product.Args[0]
			}
			isMatch := product.Is(facts.Mul) && match(product.Args[0], product.Args[1], t.Args[1])
			found.isDebt = isMatch
			return isMatch
		}
		return false
	})
	return found
}

func (pair earnings) check(pass *analysis.Pass, reward *facts.Effect) {
	for _, change := range pair.holding.Writers {
		entry := change.Entry
		if change.Kind != facts.Adds || len(entry.Unseen) > 0 || !pass.Budget.Spend(len(entry.Effects)) {
			continue
		}
		movesMark := func(e *facts.Effect) bool { return e.Kind != facts.Inserts && e.Place == pair.mark }
		if !slices.ContainsFunc(entry.Effects, movesMark) {
			hit := pass.Reportf(change.Via,
				"%s raises a holder's %s and leaves their %s as it is, so past earnings are counted on the new amount.",
				entry.Name, pair.holding.Name, pair.mark.Name)
			hit.Severity, hit.Cause = report.High, change.Site
			hit.Relate(reward.Site, "earnings are worked out here")
		}
	}
}

// checkStart reports a holding that is made with a mark of 0, and so earns from before it existed.
func (pair earnings) checkStart(pass *analysis.Pass, program *model.Program) {
	if !pass.Budget.Spend(8 * len(program.Structs)) {
		return
	}
	for _, s := range program.Structs {
		mark, holding := fieldAt(s, pair.mark), fieldAt(s, pair.holding)
		if mark == nil || holding == nil {
			continue
		}
		for _, maker := range firstFew(s.Makers) {
			setsMark := func(f *model.Function) bool {
				return slices.ContainsFunc(f.Stores, func(store model.Store) bool { return store.Place.Field == mark }) ||
					anyEffect(f, func(e *model.Effect) bool { return e.Action == model.Set && e.Target.Field == mark })
			}
			if v := unmarkedIn(maker, mark, holding); v != nil && !anyCaller(pass, maker, setsMark) {
				hit := pass.Reportf(maker.At(v.Node.Span), "%s starts %s at 0, so a new %s earns from the very beginning.",
					maker.Name, mark, s.Name)
				hit.Severity = report.High
			}
		}
	}
}

// fieldAt returns the field of a struct that a place is, or nil.
func fieldAt(s *model.Struct, place *facts.Place) *model.Field {
	return s.FindField(func(field *model.Field) bool { return slices.Contains(firstFew(field.Places), place) })
}

// unmarkedIn returns a constructor that gives the holding an amount and the mark none, or nil.
func unmarkedIn(f *model.Function, mark, holding *model.Field) *model.Value {
	for _, v := range f.Values {
		if v.Kind != model.Packed || v.Type.Struct != mark.Owner {
			continue
		}
		i, j := v.Initial(mark), v.Initial(holding)
		if i >= 0 && j >= 0 && v.Args[i].IsZeroLiteral() && !v.Args[j].Constant() {
			return v
		}
	}
	return nil
}
