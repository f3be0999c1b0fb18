package trace

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// A branch often picks one of two places in the state, as in `if is_bid { &mut book.bids } else { &mut book.asks }`.
// What is then done with it is done with each.

// isEitherStored reports whether a value is one of two stored fields.
func isEitherStored(v *model.Value) bool {
	isEither := v.Kind == model.Computed && v.Name == "either" && len(v.Parts) == 2
	return isEither && v.Parts[0].Kind == model.State && v.Parts[1].Kind == model.State
}

func (t *tracer) fieldOfEither(place *model.Value, name string) *model.Value {
	return merge(t.stateField(place.Parts[0], name), t.stateField(place.Parts[1], name))
}

// storeInEither records a write to each place, in arms that exclude each other.
func (t *tracer) storeInEither(n *ast.Node, place, value *model.Value) {
	op, operand := "=", value
	if value.Kind == model.Computed && len(value.Parts) == 2 && slices.Equal(value.Parts[0].Parts, place.Parts) {
		op, operand = value.Name, value.Parts[1]
	}
	outer, choice := t.branch, &model.Choice{}
	for _, target := range place.Parts {
		t.openArm(choice, unknown, true)
		t.write(n, target, op, operand)
		t.branch = outer
	}
}
