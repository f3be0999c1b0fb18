package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// checkUsualHolders reports a function that changes whichever record its caller names, where the other ways to that
// record relate the caller to it: as the owner of its token, as its delegate, or by a capability for it.
func checkUsualHolders(pass *analysis.Pass, program *model.Program) {
	eachExposed(func(pass *analysis.Pass, f *model.Function) {
		if !isMereEdit(f) || anyParam(f, isSoleCapability) {
			return
		}
		for _, e := range f.Facts.Effects {
			w := write{e, f}
			if !e.Kind.Writes() || e.Place.Parent == nil || !w.isOnNamedRecord() || !searched(pass, f) {
				continue
			}
			if witness, tie := w.usualTie(pass); tie != nil {
				hit := pass.Reportf(e.Via, "%s changes %s in any record that its caller names, without the test `%s`, "+
					"which %s makes.", f.Name, e.Place.Name, tie, witness.Name)
				hit.Severity, hit.Confidence = report.High, report.MediumConfidence
				hit.Relate(tie.Site, "tested here").Cause = checks.MissingGuard(f.Facts.Site)
				return
			}
		}
	})(pass, program)
}

// isSoleCapability recognises the administrator's capability, which is meant for everybody's records.
func isSoleCapability(t *model.Type) bool {
	return t.Struct.IsCapability() && t.Struct.MadeOnlyAtPublication()
}

// isOnNamedRecord recognises a change that the caller decides on, to a record that an argument selects.
func (w write) isOnNamedRecord() bool {
	if !w.isDecided() || selector(w.Effect) == nil && !w.Keys[0].Is(facts.Input) {
		return false
	}
	_, isCommon := w.target(0)
	return isCommon && !w.Passes(testsCaller(w.Entry)) && !w.isConditional() && !w.isRelayed() &&
		!w.isOfFinishedBusiness()
}

func (w write) isDecided() bool {
	switch w.Kind {
	case facts.Removes:
		return true
	case facts.Adds:
		return false
	case facts.Inserts:
		return w.isChosen(w.Value) || slices.ContainsFunc(w.Keys[1:], w.isChosen)
	}
	return w.Value.Is(facts.Const) || w.isChosen(w.Value)
}

// isMereEdit reports whether an exposed function only changes a few records, and nobody pays or is paid.
func isMereEdit(f *model.Function) bool {
	return len(f.Facts.Effects) <= checks.LongChain && flowOf(f.Facts) == 0 && !isExchange(f) && !f.CreatesObject()
}

// testsCaller returns a test of whether a guard asks more of the caller than to show some capability.
func testsCaller(entry *facts.Entry) func(*facts.Guard) bool {
	return func(g *facts.Guard) bool {
		isShown := g.Kind == facts.HasCapability
		return !isShown && (model.Restricts(g) || g.Test.Find(credentialIn(entry)) != nil)
	}
}

// credentialIn returns a test of whether a term is the caller, or something that they must hold.
func credentialIn(entry *facts.Entry) func(*facts.Term) bool {
	return func(t *facts.Term) bool {
		isHeld := func(g *facts.Guard) bool { return g.OnCaller() && g.Test == t }
		return t.Is(facts.Caller) || t.Is(facts.Input) && slices.ContainsFunc(entry.Gate, isHeld)
	}
}

var keyTypes = words.Of("address ID Object String vector u8 u16 u32 u64 u128 u256")

// selector returns the first argument of mere data among a write's keys, or nil.
func selector(e *facts.Effect) *facts.Term {
	for _, key := range e.Keys {
		if found := key.Find(func(t *facts.Term) bool { return t.Is(facts.Input) && keyTypes[t.Type] }); found != nil {
			return found
		}
	}
	return nil
}

// relatesCaller returns a test of whether a guard compares who is calling with the record of a write.
func relatesCaller(e *facts.Effect) func(*facts.Guard) bool {
	record := selector(e)
	return func(g *facts.Guard) bool {
		isTie := g.Test.Is(facts.Eq) || g.Kind == facts.Holds
		isOfObject := func(side *facts.Term) bool {
			return side.Is(facts.Load) && e.Keys[0].Is(facts.Input) && side.Contains(e.Keys[0]) && g.Kind != facts.HasRole
		}
		isOfRecord := g.Test.Contains(record) || slices.ContainsFunc(g.Test.Args, isOfObject)
		return isTie && isOfRecord && slices.ContainsFunc(g.Test.Args, credentialIn(e.Entry))
	}
}

// usualTie returns a sibling and its test, if all users' other changes to the place pass such a test.
func (w write) usualTie(pass *analysis.Pass) (witness *facts.Entry, tie *facts.Guard) {
	for _, other := range firstFew(w.Place.Writers) {
		if other.Entry == w.Entry || other.Entry.Once || !pass.Budget.Spend(20*len(other.Entry.Gate)) {
			continue
		}
		relates := relatesCaller(other)
		if !other.Demands(relates) {
			if !other.Demands(isPrivileged) && other.Site != w.Site {
				return nil, nil
			}
			continue
		}
		for g := range other.Entry.Gate.All() {
			if tie == nil && relates(g) && w.hasNoOtherRight(other.Entry) {
				witness, tie = other.Entry, g
			}
		}
	}
	return witness, tie
}

// hasNoOtherRight reports whether the function asks for no capability beyond those that a sibling asks for.
func (w write) hasNoOtherRight(sibling *facts.Entry) bool {
	return !w.Passes(func(g *facts.Guard) bool {
		isSame := func(other *facts.Guard) bool { return other.Role == g.Role }
		return g.Kind == facts.HasCapability && !sibling.Gate.Mentions(isSame)
	})
}
