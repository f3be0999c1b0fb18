package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkUnreadWishes reports an order that names the object which its maker wants, and is filled with any other.
func checkUnreadWishes(pass *analysis.Pass, f *model.Function) {
	for i := range f.Effects {
		e := &f.Effects[i]
		if e.Action != model.Send || !e.Target.IsWhole(model.AnyParam) || e.With.Field == nil {
			continue
		}
		item, order := f.Param(e.Target), e.With.Field.Owner
		isAnyObject := item.Type.Param != nil && item.Type.Param.Abilities.Has(ast.Key)
		if !isAnyObject || !pass.Budget.Spend(len(order.Fields)) || !order.HoldsFunds() {
			continue
		}
		if wish := order.FindField(isUnreadID); wish != nil && order.Module != nil && f.Facts.Open() {
			hit := pass.Reportf(f.At(e.At), "%s fills a %s with any `%s` that its caller picks: nothing looks at %s.",
				f.Name, order.Name, item.Name, wish)
			hit.Confidence = report.MediumConfidence
			hit.Relate(wish.Site(), wish.String()+" is declared here").Cause = f.Facts
			return
		}
	}
}

func isUnreadID(field *model.Field) bool {
	return !field.Consulted && field.Identifies == nil && field.Type.Content().Name == "ID"
}
