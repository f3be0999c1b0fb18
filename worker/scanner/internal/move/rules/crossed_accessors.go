package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkAccessor reports a getter or setter that is named after one field and works on its neighbour.
func checkAccessor(pass *analysis.Pass, f *model.Function) {
	if len(f.Returns) == 1 && f.Returns[0].Kind == model.Read && len(f.Body.Kids) <= fewStatements {
		read := f.Returns[0]
		if meant := neighbour(read.Field, strings.TrimPrefix(f.Name, "get_")); meant != nil && !uses(f, meant) {
			pass.Reportf(f.At(read.Node.Span), "%s returns %s, although it is named after %s.",
				f.Name, read.Field, meant)
		}
	}
	for _, store := range f.Stores[:min(len(f.Stores), mostPlacements)] {
		if store.Place.Kind != model.Read || store.Value.Kind != model.Parameter || !pass.Budget.Spend(len(f.Values)) {
			continue
		}
		field := store.Place.Field
		_, object, _ := strings.Cut(f.Name, "_")
		byFunction := neighbour(field, object)
		byValue := neighbour(field, strings.TrimPrefix(strings.TrimPrefix(store.Value.Name, "_"), "new_"))
		// A proposal is stored beside the field that it is for.
		isProposal := func(meant *model.Field) bool { return strings.Contains(field.Name, meant.Name) }
		if meant := cmp.Or(byFunction, byValue); meant != nil && !uses(f, meant) && !isProposal(meant) {
			if object != field.Name && strings.TrimPrefix(store.Value.Name, "new_") != field.Name {
				pass.Reportf(f.At(store.Node.Span), "%s stores `%s` in %s. By the names, it is meant for %s.",
					f.Name, store.Value.Name, field, meant)
			}
		}
	}
}

// fewStatements is the most that a getter has.
const fewStatements = 3

// neighbour returns another field of the same struct and type that has a name, or nil.
func neighbour(field *model.Field, name string) *model.Field {
	if field.Name == name || field.Type.Name == "" {
		return nil
	}
	return field.Owner.FindField(func(other *model.Field) bool {
		return other.Name == name && other.Type.Name == field.Type.Name
	})
}

func uses(f *model.Function, field *model.Field) bool {
	return slices.ContainsFunc(f.Values, func(v *model.Value) bool { return v.Field == field })
}
