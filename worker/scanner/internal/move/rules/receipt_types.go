package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkReceiptTypes reports a loan that is settled in coins which are never compared with the type on its receipt.
func checkReceiptTypes(pass *analysis.Pass, f *model.Function) {
	if len(f.TypeParams) == 0 || !settlesLoan(f) || !f.HasAllTests() {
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
