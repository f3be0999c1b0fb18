package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkIdleBorrows reports an allowance in a table that is borrowed mutably and tested, and then left as it is.
func checkIdleBorrows(pass *analysis.Pass, f *model.Function) {
	for _, v := range f.Values {
		isBorrowed := v.Kind == model.Called && v.Callee.Name == "borrow_mut" && len(v.Args) == 2
		if !isBorrowed || v.Field == nil || v.Type.Width() == 0 && v.Type.Name != "bool" || !searched(pass, f) {
			continue
		}
		isIt := func(o model.Origin) bool { return o.Field == v.Field && !o.Size }
		isTested := func(c *model.Check) bool {
			// What another stored amount is held against is a limit, and rightly stays as it is.
			isLimit := c.Left.Field != nil && c.Right.Field != nil
			return c.Relation != model.Lookup && c.Callee == nil && c.Either(isIt) && !isLimit
		}
		changesIt := func(e *model.Effect) bool { return e.Action.Changes() && isIt(e.Target) }
		if anyCheck(f, isTested) && !anyEffect(f, changesIt) && !slices.ContainsFunc(f.Outputs, isIt) {
			hit := pass.Reportf(f.At(v.Node.Span),
				"%s borrows an entry of %s mutably and tests it, but never changes it, so the test passes every time.",
				f.Name, v.Field)
			hit.Cause = v.Field
		}
	}
}
