package trace

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var (
	upward = words.Of("ceil ceiling")
	// numeric words are all that the name of a rounding function has beside `round`, unlike a game's `next_round`.
	numeric = words.Of("round rounded try checked safe to up u i div mul as nearest")
)

// rounded notes a call that rounds up or to the nearest, and returns its result.
func (t *tracer) rounded(n *ast.Node, name string, result *model.Value) *model.Value {
	isStoredFraction := result.From(model.Fractional) && result.From(model.FromState)
	isOfInterest := result.Inputs != 0 || isStoredFraction
	if !isOfInterest || result.Kind != model.Computed && result.Kind != model.List || !roundsUp(name) {
		return result
	}
	if result.Kind == model.List && len(result.Parts) > 0 {
		// Some return the quotient together with the divisor that fits it.
		parts := slices.Clone(result.Parts)
		parts[0] = t.rounding(n, name, parts[0])
		return compose(model.List, "", parts...)
	}
	return t.rounding(n, name, result)
}

// floored notes a method that cuts a fraction down to a whole number, and returns its result.
func (t *tracer) floored(n *ast.Node, fraction, result *model.Value) *model.Value {
	isFloor := len(n.List) == 0 && strings.Contains(n.Name, "floor") && result.Kind == model.Computed
	if !isFloor || !fraction.From(model.Fractional) || !fraction.From(model.FromState) {
		return result
	}
	v := compose(model.Computed, n.Name, fraction)
	v.Type, v.Origin = result.Type, result.Origin
	model.Append(&t.ins.Floors, model.Rounding{Point: t.point(n.Span), Function: n.Name, Result: v})
	return v
}

// roundsByHand reports whether arithmetic is `quotient + 1` or `(a + b - 1) / b`.
func roundsByHand(v *model.Value) bool {
	a, b := v.Parts[0], v.Parts[1]
	if v.Name == "+" {
		return isLiteral(b, "1") && a.From(model.Divided) && a.From(model.FromState)
	}
	return v.Name == "/" && a.Name == "-" && len(a.Parts) == 2 && isLiteral(a.Parts[1], "1") && a.Parts[0].Name == "+"
}

func (t *tracer) rounding(n *ast.Node, name string, result *model.Value) *model.Value {
	// The outermost call is the one that a reader would look at.
	v := compose(model.Computed, name, result)
	v.Type, v.Origin = result.Type, v.Origin&^model.Fractional
	if strings.Contains(name, "div") {
		v.Origin |= model.Divided
	}
	model.Append(&t.ins.Roundings, model.Rounding{Point: t.point(n.Span), Function: name, Result: v})
	return v
}

func roundsUp(name string) bool {
	if !strings.Contains(name, "round") {
		return strings.Contains(name, "ceil") && upward.In(name)
	}
	for word := range strings.SplitSeq(words.Snake(name), "_") {
		if !numeric[word] {
			return false
		}
	}
	return true
}
