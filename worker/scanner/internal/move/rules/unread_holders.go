package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkUnreadHolders reports a one-time right that notes who held something when it was issued, and is used up
// without that ever being looked at.
func checkUnreadHolders(pass *analysis.Pass, f *model.Function) {
	for _, param := range f.Params {
		s := param.Type.Struct
		if s == nil || s.Module == nil || param.Type.Ref || s.Abilities.Has(ast.Copy) {
			continue
		}
		for _, field := range s.Fields {
			if field.Consulted || field.CopyOf == nil || !field.IsAddress() || !searched(pass, f) {
				continue
			}
			replaces := func(e *model.Effect) bool { return e.Action == model.Set && e.Target.Field == field.CopyOf }
			if e := firstEffect(f, replaces); e != nil {
				hit := pass.Reportf(f.At(e.At),
					"%s changes %s without comparing it with %s, so a %s from before an earlier change still works.",
					f.Name, field.CopyOf, field, s.Name)
				hit.Confidence, hit.Cause = report.MediumConfidence, f.Facts
			}
		}
	}
}
