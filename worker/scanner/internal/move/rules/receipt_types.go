package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkReceiptTypes reports a loan that is settled in coins which are never compared with the type on its receipt.
func checkReceiptTypes(pass *analysis.Pass, f *model.Function) {
	// A pool of one coin leaves the caller no choice of type.
	hasChoice := len(f.TypeParams) > 1 || hasLooseType(f)
	if !hasChoice || !settlesLoan(f) || !f.HasAllTests() {
		return
	}
	for _, receipt := range f.Params {
		if !isSettlement(receipt) || len(receipt.Type.Args) > 0 || !searched(pass, f) {
			continue
		}
		named := receipt.Type.Struct.FindField(namesType)
		selectsByIt := func(e *model.Effect) bool { return e.Action.Changes() && e.Target.Keys&receipt.Root.Bit() != 0 }
		isHandedOn := func(c *model.Check) bool { return c.Relation >= model.Handed && c.Left.IsWhole(receipt.Root.Bit()) }
		if named != nil && !testsField(f, named) && !anyEffect(f, selectsByIt) && !anyCheck(f, isHandedOn) {
			hit := pass.Reportf(f.Facts.Site, "%s never compares the coins that it takes with %s, so a loan of one "+
				"coin can be settled with another.", f.Name, named)
			hit.Severity, hit.Cause = report.High, f.Facts
			relateStruct(hit, named.Owner)
		}
	}
}

// checkReceiptTerms reports a way to settle a loan that ignores a flag on the receipt, such as which side was lent,
// although another way insists on it.
func checkReceiptTerms(pass *analysis.Pass, program *model.Program) {
	for _, s := range program.Structs {
		flag := s.FindField(isFlag)
		if !s.IsHotPotato() || flag == nil || len(flag.Places) != 1 || !pass.Budget.Spend(len(flag.Places[0].Uses)) {
			continue
		}
		place := flag.Places[0]
		i := slices.IndexFunc(place.Uses, func(use facts.Use) bool {
			return isPaidFor(use.Entry) && slices.Contains(use.Entry.Gate, use.Guard)
		})
		for _, f := range firstFew(program.ExposedTaking(s.Label())) {
			if i < 0 || f.Facts == nil || !searched(pass, f) || !settlesLoan(f) || !f.HasAllTests() {
				continue
			}
			if !looksAt(f, place) && fundsFilledBy(f.Facts) != fundsFilledBy(place.Uses[i].Entry) {
				hit := pass.Reportf(f.Facts.Site, "%s settles any %s: unlike %s, it never tests %s.",
					f.Name, s.Name, place.Uses[i].Entry.Name, flag)
				hit.Confidence = report.MediumConfidence
				hit.Relate(place.Uses[i].Site(), "tested here").Cause = f.Facts
			}
		}
	}
}

// fundsFilledBy returns the first balance that an entry adds to, or nil.
func fundsFilledBy(entry *facts.Entry) *facts.Place {
	for _, e := range entry.Effects {
		if e.Kind == facts.Adds && isFundsPlace(e.Place) {
			return e.Place
		}
	}
	return nil
}
