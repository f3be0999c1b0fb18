package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// dealing is funds that go one way between a balance and users, and the record in which each user's part is kept.
type dealing struct {
	direction     facts.EffectKind
	funds, record *facts.Place
}

// checkUsualTerms reports one of several ways to do the same dealing that ignores a term which another enforces:
// a lock or a window in time, a deny list, or a limit on a running total.
func checkUsualTerms(pass *analysis.Pass, program *model.Program) {
	var dealings []dealing
	ways := map[dealing][]*model.Function{}
	eachExposed(func(_ *analysis.Pass, f *model.Function) {
		if d := dealingOf(f); d.funds != nil && len(ways[d]) < mostTwins {
			if len(ways[d]) == 0 {
				dealings = append(dealings, d)
			}
			ways[d] = append(ways[d], f)
		}
	})(pass, program)
	for _, d := range dealings {
		for _, witness := range ways[d] {
			for _, g := range witness.Facts.Gate {
				if term := termIn(g, witness.Facts); term != nil && pass.Budget.Spend(200*len(ways[d])) {
					d.check(pass, ways[d], witness.Facts, g, term)
				}
			}
		}
	}
}

// dealingOf is the zero value unless an open function moves funds of one balance, and changes a holder's record.
func dealingOf(f *model.Function) (d dealing) {
	entry := f.Facts
	isPlain := entry.Open() && len(entry.Unseen) == 0 && f.IsFullyKnown() && len(entry.Gate) < crowdedGate
	if way := flowOf(entry); !isPlain || way != inwards && way != outwards {
		return dealing{}
	}
	for _, e := range entry.Effects {
		switch {
		case isAdjustment(e) && isFundsPlace(e.Place) && d.funds == nil:
			d.direction, d.funds = e.Kind, e.Place
		case d.record == nil:
			d.record = holdersRecord(e)
		}
	}
	if d.record == nil {
		d.record = recordPaidBy(entry)
	}
	if d.record == nil {
		return dealing{}
	}
	return d
}

// holdersRecord returns the table or the object in which a write changes one holder's part, or nil.
func holdersRecord(e *facts.Effect) *facts.Place {
	switch {
	case !e.Kind.Writes() || !isPersonal(e.Place, e.Keys):
		return nil
	case len(e.Keys) == 1:
		return e.Place.Root()
	}
	table := e.Place
	for table.Parent != nil && table.Parent.Parent != nil {
		table = table.Parent
	}
	return table
}

// recordPaidBy returns the holder's object whose amount is paid out as that object ends, or nil.
func recordPaidBy(entry *facts.Entry) *facts.Place {
	for _, e := range entry.Effects {
		if isRelease(e) && e.Value.Is(facts.Load) && len(e.Value.Args) == 1 && isPersonal(e.Value.Place, e.Value.Args) {
			return e.Value.Place.Root()
		}
	}
	return nil
}

// termIn returns the time, the deny list or the limit that a guard enforces, or nil.
func termIn(g *facts.Guard, entry *facts.Entry) *facts.Place {
	test := g.Test
	switch {
	case isOrder(test) && test.From(facts.Time):
		// A record that an argument picks, such as an order, has its time for itself alone.
		isCommonOrOwn := func(t *facts.Term) bool {
			return t.Is(facts.Load) && (len(t.Args) == 1 || len(t.Args) == 2 && t.Args[1].Is(facts.Caller))
		}
		if deadline := test.FindOperand(isCommonOrOwn); deadline != nil {
			return deadline.Place
		}
	case test.Is(facts.Not) && test.Args[0].Is(facts.Call) && len(test.Args[0].Args) == 2:
		list, member := test.Args[0].Args[0], test.Args[0].Args[1]
		if list.Is(facts.Load) && member.Is(facts.Caller) && !slices.ContainsFunc(firstFew(list.Place.Writers), isByUser) {
			return list.Place
		}
	case isOrder(test) && flowOf(entry) == outwards:
		return cappedBy(g, entry)
	}
	return nil
}

func (d dealing) check(
	pass *analysis.Pass, ways []*model.Function, witness *facts.Entry, test *facts.Guard, term *facts.Place,
) {
	var lapses []*facts.Entry
	for _, f := range ways {
		entry := f.Facts
		isAlike := !d.isOfOtherPart(entry, witness) && !forfeits(entry, witness) && !d.hasTermOfItsOwn(entry, ways)
		if isAlike && !looksAt(f, term) && !touches(entry, term) {
			lapses = append(lapses, entry)
		}
	}
	// A lock that is for one record does not stop its holder from adding to it.
	isTopUp := d.direction == facts.Adds && term.Within(d.record)
	if !isOneWay(lapses) || 2*len(lapses) > len(ways) || isTopUp {
		return
	}
	for _, entry := range lapses {
		hit := pass.Reportf(entry.Site, "%s moves %s for a holder without the test `%s`, which %s makes.",
			entry.Name, d.funds.Name, test, test.Site.Function)
		hit.Relate(test.Site, "tested here").Cause = entry
	}
}

// isOfOtherPart tells a withdrawal from a loan, and a claim from both: each changes an amount that the other does not.
func (d dealing) isOfOtherPart(entry, witness *facts.Entry) bool {
	goesBeyond := func(a, b *facts.Entry) bool {
		return slices.ContainsFunc(firstFew(a.Effects), func(e *facts.Effect) bool {
			isSame := func(other *facts.Effect) bool { return other.Place == e.Place && other.Kind == e.Kind }
			isPart := (isAdjustment(e) || e.Kind == facts.Sets) && e.Place.Within(d.record)
			return isPart && !slices.ContainsFunc(firstFew(b.Effects), isSame)
		})
	}
	return goesBeyond(entry, witness) && goesBeyond(witness, entry)
}

// forfeits reports whether an entry goes without a reward that the witness pays or books.
func forfeits(entry, witness *facts.Entry) bool {
	return slices.ContainsFunc(firstFew(witness.Effects), func(e *facts.Effect) bool {
		isChanged := func(other *facts.Effect) bool { return isAdjustment(other) && other.Place == e.Place }
		return isAdjustment(e) && isWorkedOut(e.Value) && !slices.ContainsFunc(firstFew(entry.Effects), isChanged)
	})
}

// hasTermOfItsOwn recognises another way to the same end, such as an exit for emergencies or one with a penalty.
func (d dealing) hasTermOfItsOwn(entry *facts.Entry, ways []*model.Function) bool {
	isOwn := func(place *facts.Place) bool {
		return place != d.record && !slices.ContainsFunc(ways, func(other *model.Function) bool {
			return other.Facts != entry && mayRead(other.Facts, place)
		})
	}
	isPenalised := func(e *facts.Effect) bool {
		return (isRelease(e) || isAdjustment(e) && isFundsPlace(e.Place)) && e.Value.From(facts.DivDown)
	}
	return slices.ContainsFunc(firstFew(entry.Reads), isOwn) || slices.ContainsFunc(entry.Effects, isPenalised)
}
