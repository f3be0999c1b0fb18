package trace

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// compare makes a condition. Comparing two accounts at all shows that their being the same was thought of.
func compare(op string, a, b *model.Value) *model.Value {
	if op == ">" && a.Kind == model.State && a.Type == "u8" && b.IsZero() {
		// Zero-copy state keeps a flag in a byte.
		op = "!="
	}
	if a.Kind == model.Computed && a.Name == "sol_memcmp" && len(a.Parts) > 1 && b.IsZero() {
		a, b = a.Parts[0], a.Parts[1]
	}
	if condition := compareVerdict(op, a, b); condition != nil {
		return condition
	}
	if condition := compareTuples(op, a, b); condition != nil {
		return condition
	}
	if a.Kind == model.Info && b.Kind == model.Info {
		a, b = keyOf(a), keyOf(b)
	}
	if a.Kind == model.Key && b.Kind == model.Key && a.Account != b.Account {
		model.Append(&a.Account.Distinct, b.Account)
		model.Append(&b.Account.Distinct, a.Account)
	}
	return compose(model.Condition, op, a, b)
}

// isShortList reports whether a value is a tuple or array whose few items are all in sight.
func isShortList(v *model.Value) bool {
	const most = 8
	isNested := func(part *model.Value) bool { return part.Kind == model.List }
	return v.Kind == model.List && v.Given && len(v.Parts) > 1 && len(v.Parts) <= most &&
		!slices.ContainsFunc(v.Parts, isNested)
}

// compareTuples spells out `(a, b) == (c, d)`. It returns nil for any other comparison.
func compareTuples(op string, a, b *model.Value) *model.Value {
	if op != "==" && op != "!=" || !isShortList(a) || !isShortList(b) || len(a.Parts) != len(b.Parts) {
		return nil
	}
	return compareAll(op, a.Parts, b.Parts)
}

func compareAll(op string, a, b []*model.Value) *model.Value {
	all := compare("==", a[0], b[0])
	for i := 1; i < len(a); i++ {
		all = compose(model.Condition, "&&", all, compare("==", a[i], b[i]))
	}
	if op == "!=" {
		return compose(model.Condition, "!", all)
	}
	return all
}

// isAmong spells out `[a, b].contains(&item)`.
func isAmong(item, list *model.Value) *model.Value {
	either := compare("==", list.Parts[0], item)
	for _, part := range list.Parts[1:] {
		either = compose(model.Condition, "||", either, compare("==", part, item))
	}
	return either
}

// compareFields spells out the comparison of a struct with a stored one. It returns nil for any other.
func (t *tracer) compareFields(op string, record, stored *model.Value) *model.Value {
	isPair := record.Kind == model.Record && stored.Kind == model.State
	if !isPair || op != "==" && op != "!=" || len(record.Fields) == 0 || len(record.Fields) > maxMergedParts {
		return nil
	}
	var own, others []*model.Value
	for _, field := range record.Fields {
		own, others = append(own, field.Value), append(others, t.stateField(stored, field.Name))
	}
	return compareAll(op, own, others)
}
