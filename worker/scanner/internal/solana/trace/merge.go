package trace

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

const maxMergedParts = 16

// merge joins the results of two paths. Where one is an account or a structure, that is the one
// that later code can do something with.
func merge(a, b *model.Value) *model.Value {
	switch {
	case a == nil || a.Kind == model.Never || a == b:
		return b
	case b.Kind == model.Never || b.Name == "None":
		return a
	case a.Name == "None", a.Kind == model.Const && isVariantName(a.Name) && isLiteral(b, a.Name):
		return b
	case isLiteral(a, "false") && isBoolean(b):
		return b
	case isLiteral(b, "false") && isBoolean(a):
		return a
	case isBoolean(a) && isBoolean(b):
		return compose(model.Condition, "||", a, b)
	case structured(a):
		return mergeStructures(a, b)
	case structured(b):
		return b
	}
	either := compose(model.Computed, "either", a, b)
	if a.Type == b.Type {
		either.Type, either.Decl = a.Type, a.Decl
	}
	return either
}

// mergeStructures keeps the first, and takes in what it can of the second.
func mergeStructures(a, b *model.Value) *model.Value {
	switch {
	case a.Kind == model.List && b.Kind == model.List && len(a.Parts) == len(b.Parts) && len(a.Parts) <= maxMergedParts:
		return mergeLists(a, b)
	case a.Kind == model.CPIContext && b.Kind == model.CPIContext && len(b.Parts) > len(a.Parts):
		// One helper serves the program's transfers and the users'. Whose this one is, its authority says.
		return b
	case a.Kind == model.Record && b.Kind == model.Record && a.Decl == b.Decl && a.Decl != nil:
		return mergeRecords(a, b)
	case a.IsAccount() && b.IsAccount() && a.Account != b.Account:
		if !slices.Contains(a.Account.Alternates, b.Account) {
			model.Append(&a.Account.Alternates, b.Account)
		}
	}
	return a
}

func mergeLists(a, b *model.Value) *model.Value {
	parts := make([]*model.Value, len(a.Parts))
	for i, part := range a.Parts {
		parts[i] = part
		if part.Kind != model.List {
			parts[i] = merge(part, b.Parts[i])
		}
	}
	return compose(model.List, "", parts...)
}

// mergeRecords joins the figures of two structs of one type. Whatever else they hold is taken from the first.
func mergeRecords(a, b *model.Value) *model.Value {
	if len(a.Fields) > maxMergedParts || len(b.Fields) > maxMergedParts {
		return a
	}
	merged := *a
	merged.Fields = slices.Clone(a.Fields)
	for i, field := range merged.Fields {
		other := b.Field(field.Name)
		if other == nil || structured(field.Value) || structured(other) || mayBeKey(field.Value) {
			continue
		}
		merged.Fields[i].Value = merge(field.Value, other)
		merged.Origin, merged.Inputs = merged.Origin|other.Origin, merged.Inputs|other.Inputs
	}
	return &merged
}

func mayBeKey(v *model.Value) bool {
	return v.Kind == model.Key || v.Kind == model.State && !isFigure(v)
}

func structured(v *model.Value) bool {
	return v.IsAccount() || v.Kind == model.Data || v.Kind >= model.Context && v.Kind <= model.CPIContext
}
