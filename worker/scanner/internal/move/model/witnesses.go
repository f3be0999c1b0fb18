package model

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
)

// What is generic in a type proves something only if the function goes by that type.

// genericProof recognises a witness: a value of any type, of which the function asks only which type it is.
// If it never asks, any value will do.
func (f *Function) genericProof(param *Value) Proof {
	t := param.Type
	if param.Discarded && f.usesType(t.Param, param) {
		return Possession
	}
	if param.Discarded {
		return NoProof
	}
	testsType := slices.ContainsFunc(f.Checks, func(c Check) bool { return c.From()&FromTypeName != 0 })
	if !t.Ref && t.Param.Abilities == ast.Drop || testsType || capabilityWords.Ends(t.Name) || grantWords.Ends(t.Name) {
		return Possession
	}
	return NoProof
}

// isAnybodys recognises a right that is never looked at, and that anybody has for a package or a type of their own.
func (f *Function) isAnybodys(param *Value) bool {
	t := param.Type
	switch {
	case !param.Discarded || !t.Ref || param.Ordinal >= maxParams:
		return false
	case t.Is("package", "Publisher"), t.Is("package", "UpgradeCap"):
		return true
	case len(t.Args) != 1 || t.Args[0].Param == nil:
		return false
	}
	isRight := func(other *Value) bool { return other.Type.Struct.IsCapability() }
	isOpen := func(maker *Function) bool { return maker.Exposed() && !slices.ContainsFunc(maker.Params, isRight) }
	makers := t.Struct.Makers[:min(len(t.Struct.Makers), maxParams)]
	isForAnyType := t.Is("coin", "TreasuryCap") || t.Struct.IsCapability() && slices.ContainsFunc(makers, isOpen)
	return isForAnyType && !f.usesType(t.Args[0].Param, param)
}

func (v *Value) isEvent() bool { return v.Kind == Packed && v.Type.Struct.IsEvent() }

// isOnlyReported recognises the name of a type that goes straight into an event.
func (v *Value) isOnlyReported() bool {
	return v.Callee.Gives(FromTypeName) && v.User != nil && v.User.isEvent() && v.User.Node.Contains(v.Node.Span)
}

// usesType reports whether a type parameter appears anywhere in the function but in one parameter and in events.
func (f *Function) usesType(generic *ast.TypeParam, param *Value) bool {
	mentions := func(t *Type) bool { return t.Mentions(generic) }
	isTyped := func(v *Value) bool {
		isNamed := v.Kind == Called && slices.ContainsFunc(v.Callee.TypeArgs, mentions)
		return v != param && mentions(v.Type) && !v.isEvent() || isNamed && !v.isOnlyReported()
	}
	return slices.ContainsFunc(f.Results, mentions) || slices.ContainsFunc(f.Params, isTyped) ||
		slices.ContainsFunc(f.Values, isTyped)
}
