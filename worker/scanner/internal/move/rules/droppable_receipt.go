package rules

import (
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var droppableReceipt = &rule{
	ID: "droppable-receipt", Type: "logic", CWE: 841,
	Severity: report.Critical, Confidence: report.HighConfidence, FundRisk: true,
	Check: checkReceipts,
}

var (
	receiptWords = words.Of("receipt loan flashloan potato debt promise iou")
	flashWords   = words.Of("flash flashloan potato")
	lendingWords = words.Of("flash flashloan borrow loan lend")
	repayWords   = words.Of("repay payback back return settle")
)

// loan is the evidence that a struct is what makes a borrower pay.
type loan struct {
	issuer, settler *model.Function
}

func checkReceipts(pass *analysis.Pass, program *model.Program) {
	loans := loansOf(program)
	for _, s := range program.Structs {
		// A struct that holds funds is the thing lent or a pledge for it, and a shared one is the lender.
		isOtherThing := s.Enum || s.IsEvent() || s.IsCapability()
		if s.Abilities == 0 || isOtherThing || s.Shared || s.HoldsFunds() {
			continue
		}
		l := loans[s]
		if !l.binds(s) {
			continue
		}
		hit := pass.Reportf(s.Site(), "%s is the receipt for a loan but has %s, "+
			"so a borrower can %s, and it no longer forces exactly one repayment.",
			s.Name, spell(s.Abilities), escape(s.Abilities))
		if l.issuer != nil {
			hit.Relate(l.issuer.At(l.issuer.Span), "issued by "+l.issuer.Name)
		} else if l.settler == nil {
			hit.Confidence = report.MediumConfidence
		}
	}
}

func loansOf(program *model.Program) map[*model.Struct]loan {
	loans := map[*model.Struct]loan{}
	for _, f := range program.Functions {
		for _, t := range f.Results {
			if !mayBeReceipt(t) {
				continue
			}
			if l := loans[t.Struct]; l.issuer == nil && lends(f) {
				loans[t.Struct] = loan{f, l.settler}
			}
		}
		for _, param := range f.Params {
			t := param.Type
			if mayBeReceipt(t) && (repayWords.In(f.Name) || takesBack(f, param)) {
				loans[t.Struct] = loan{loans[t.Struct].issuer, f}
			}
		}
	}
	return loans
}

func mayBeReceipt(t *model.Type) bool {
	return !t.Ref && t.Struct != nil && t.Struct.Abilities != 0 && !t.IsAsset()
}

// lends leaves out a helper, whose results a borrower holds only if its callers hand them on.
func lends(f *model.Function) bool {
	if !f.Exposed() && len(f.Callers) > 0 {
		return false
	}
	removesThing := len(f.Results) > 1 && anyEffect(f, func(e *model.Effect) bool { return e.Action == model.Shrink })
	return slices.ContainsFunc(f.Results, isOwnedAsset) || removesThing || lendingWords.In(f.Name)
}

// takesBack reports whether the function stores another of its parameters, and holds that against the record.
func takesBack(f *model.Function, record *model.Value) bool {
	if record.Type.Struct == nil || record.Type.IsData() {
		return false
	}
	isStored := func(e *model.Effect) bool {
		given := f.Param(e.With)
		isThing := given != nil && given != record && !given.Type.Ref && isValuable(given.Type)
		return isThing && e.Action.Changes()
	}
	isTested := func(c *model.Check) bool { return c.From()&record.Root.Bit() != 0 }
	return anyEffect(f, isStored) && anyCheck(f, isTested)
}

func (l loan) binds(s *model.Struct) bool {
	named := receiptWords.Ends(s.Name)
	switch {
	case l.issuer != nil && lendsForNothing(l.issuer, s):
		return true
	case flashWords.In(s.Name) && (named || l.issuer != nil && l.settler != nil):
		// Unless it is the lender's own record, which the borrower never holds.
		// What can be copied and dropped, and that nothing issues or takes back, is a record of an event.
		isRecord := s.Abilities == ast.Copy|ast.Drop && !s.Returned
		return l.issuer != nil || l.settler != nil || !s.Global && !s.Nested && !isRecord
	case l.issuer == nil && named && lendingWords.In(s.Name) && s.Abilities == ast.Drop:
		// What cannot be stored is no record of a lasting debt.
		return true
	case l.issuer == nil:
		return named && l.settler != nil && s.Abilities.Has(ast.Drop) && anyParam(l.settler, isOwnedAsset)
	case flashWords.In(l.issuer.Name):
		return named || l.settler != nil
	case l.issuer.Traded() && (l.settler == nil || !s.Abilities.Has(ast.Drop)):
		// The caller paid or pledged something, so this is a proof of purchase or a debt position.
		return false
	case l.settler != nil:
		return l.bindsSettled(s, named)
	}
	return slices.ContainsFunc(l.issuer.Results, isOwnedAsset) && l.bindsUnsettled(s, named)
}

// bindsSettled judges a struct that one function issues and another takes back.
func (l loan) bindsSettled(s *model.Struct, named bool) bool {
	lendsFunds := slices.ContainsFunc(l.issuer.Results, isOwnedAsset)
	isDroppable := s.Abilities.Has(ast.Drop) && !s.Abilities.Has(ast.Copy)
	return isDroppable || (named || lendsFunds) && !l.issuer.Guarded(l.issuer.Body.Span)
}

// lendsForNothing reports whether anybody can have funds or an object from common store, giving nothing and
// getting a note of what they took. That makes sense only if the note has to be handed back.
func lendsForNothing(f *model.Function, note *model.Struct) bool {
	if f.Facts == nil || note.Abilities.Has(ast.Copy) || f.Traded() || f.Facts.Gate.Mentions(model.Restricts) {
		return false
	}
	noted := firstEffect(f, func(e *model.Effect) bool { return e.Action == model.Create && e.Struct == note })
	takesWhatIsNoted := func(e *model.Effect) bool {
		isTaking := e.Action == model.Take || e.Action == model.Shrink
		return isTaking && f.Reach(e.Target) != model.Holder && e.With.From&noted.Target.From&f.Plain != 0
	}
	return noted != nil && anyEffect(f, takesWhatIsNoted)
}

// bindsUnsettled judges a struct that comes with funds, where no function is seen to take it back.
func (l loan) bindsUnsettled(s *model.Struct, named bool) bool {
	open, lent := !l.issuer.Guarded(l.issuer.Body.Span), lendingWords.In(l.issuer.Name)
	if named {
		return lent && (open || s.Abilities.Has(ast.Drop)) || open && s.Abilities.Has(ast.Drop)
	}
	// Funds for nothing make sense only if what comes with them has to be handed back.
	return open && (lent || repayWords.In(s.Name)) && s.Abilities.Has(ast.Drop) && !s.Abilities.Has(ast.Copy)
}

func spell(abilities ast.Abilities) string {
	var names []string
	for bit, name := range ast.AbilityNames {
		if abilities.Has(1 << bit) {
			names = append(names, "`"+name+"`")
		}
	}
	return strings.Join(names, ", ")
}

func escape(abilities ast.Abilities) string {
	switch {
	case abilities.Has(ast.Drop):
		return "discard it"
	case abilities.Has(ast.Store | ast.Key):
		return "put it away"
	}
	return "duplicate it"
}
