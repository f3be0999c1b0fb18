package trace

import "github.com/assay/assay/worker/scanner/internal/solana/model"

// A helper may answer "who is this?" with a variant, as in `if key == admin { Role::Admin } else { Role::Guest }`.
// A test of that variant then says what the helper's own conditions do.

// verdict names a Computed value that is the variant Parts[0], given under the condition Parts[1].
const verdict = "verdict"

// verdictOn returns a variant with the conditions of its path, if those look at an address.
func verdictOn(variant *model.Value, branch, outer *model.Branch) *model.Value {
	if branch == outer || branch == nil || !branch.Truth || !branch.Test.Identifies() {
		return variant
	}
	return compose(model.Computed, verdict, variant, onPath(constant("true"), branch, outer))
}

// isVariant returns the condition under which a value is that variant, or nil if that is not known.
func isVariant(v *model.Value, name string) *model.Value {
	var condition *model.Value
	pending := []*model.Value{v}
	for visits := 0; len(pending) > 0; visits++ {
		v, pending = pending[0], pending[1:]
		switch {
		case visits > maxMergedParts:
			return nil
		case v.Kind == model.Computed && v.Name == "either":
			pending = append(pending, v.Parts...)
		case v.Kind == model.Computed && v.Name == verdict:
			if v.Parts[0].Name == name {
				condition = merge(condition, v.Parts[1])
			}
		case v.Kind != model.Const || v.Name == name:
			return nil
		}
	}
	return condition
}

// compareVerdict returns what `v op variant` means for such a value, or nil for any other.
func compareVerdict(op string, v, variant *model.Value) *model.Value {
	if v.Kind != model.Computed || variant.Kind != model.Const || op != "==" && op != "!=" {
		return nil
	}
	condition := isVariant(v, variant.Name)
	if condition != nil && op == "!=" {
		return compose(model.Condition, "!", condition)
	}
	return condition
}
