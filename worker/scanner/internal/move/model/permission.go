package model

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/syntax"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// Proof is what passing a parameter says about the caller.
type Proof uint8

const (
	NoProof Proof = iota
	// Possession is of something that the function then works on.
	Possession
	// Right is something that is only shown, and NamedRight an absent type that is called a right.
	Right
	NamedRight
	// UnknownProof is of an absent type, which may be hard to come by.
	UnknownProof
)

// ambientWords name absent types that everybody passes, and that prove nothing about the caller.
var ambientWords = words.Of("config configuration version versioned registry oracle pool market global state " +
	"storage treasury vault")

// Proof judges one of the function's parameters.
func (f *Function) Proof(param *Value) Proof {
	t := param.Type
	switch s := t.Struct; {
	case t.Param != nil:
		return f.genericProof(param)
	case s == nil, s.Shared, t.IsData(), t.IsSender(), t.IsAsset():
		return NoProof
	case f.isAnybodys(param):
		return NoProof
	case s.Framework && s.IsCapability():
		return Right
	case s.Framework && t.Name == "UID":
		return Possession
	case s.Framework:
		return NoProof
	case s.Module == nil:
		return f.absentProof(param)
	case s.IsCapability():
		return Right
	case !t.Ref && s.isSealedTo(f.Module):
		return UnknownProof
	case s.Abilities.Has(ast.Copy), s.Reach() == Anyone, s.Reach() == Unsure && !s.Presented && !f.takesShared():
		return NoProof
	case t.Mutable, s.IsHotPotato(), s.IsObject() && !t.Ref, s.HoldsFunds():
		return Possession
	case s.Nested && t.Ref && !param.Discarded:
		// It is a part of some state, which the function reads.
		return Possession
	}
	return Right
}

// isSealedTo recognises a dependency's plain struct that no public function makes from mere data, such as a
// message that comes only from the function which verifies it.
func (s *Struct) isSealedTo(m *Module) bool {
	isDependency := s.Module.File.Context || s.Module.Address != m.Address
	if !isDependency || !s.Abilities.Has(ast.Copy) || s.Enum || s.IsNumber() {
		return false
	}
	// The chains allow no module so many functions.
	const mostFunctions = 1024
	if len(s.Module.Functions) > mostFunctions {
		return false
	}
	if s.sealed == nil {
		isState := func(param ast.Binding) bool {
			return param.Type.Kind == ast.RefType || param.Type.Kind == ast.MutRefType
		}
		makesIt := func(f *ast.Function) bool {
			isOpen := f.Visibility == ast.Public && !slices.ContainsFunc(f.Params, isState)
			return isOpen && f.Result != nil && f.Result.Name == s.Name
		}
		sealed := !slices.ContainsFunc(s.Module.Functions, makesIt)
		s.sealed = &sealed
	}
	return *s.sealed
}

func (f *Function) absentProof(param *Value) Proof {
	t := param.Type
	switch {
	case t.Struct.IsCapability(), grantWords.Ends(t.Name):
		return NamedRight
	case t.Struct.Copied, t.IsPriceFeed(), f.keepsAsSetting(param):
		return NoProof
	case ambientWords.Ends(t.Name), t.Struct.IsUndeclared() && t.Mutable && !f.takesShared():
		return NoProof
	case t.Ref && !param.Discarded && !t.Struct.IsUndeclared() && !f.isScreened(param):
		// The function reads it, as it would a price.
		return NoProof
	}
	return UnknownProof
}

// keepsAsSetting reports whether a parameter is a key in a table, or replaces a stored value. The compiler allows
// that only for types that can be dropped, as mere data can.
func (f *Function) keepsAsSetting(param *Value) bool {
	if param.Type.Ref || param.Ordinal >= maxParams {
		return false
	}
	replaces := func(e Effect) bool { return e.Action == Set && e.With.IsWhole(param.Root.Bit()) }
	isKeyOrUpsert := func(v *Value) bool {
		isKey := v.Form == Element && len(v.Args) > 1 && v.Args[1] == param
		return isKey || v.calls("upsert") && slices.Contains(v.Args, param)
	}
	return slices.ContainsFunc(f.Effects, replaces) || slices.ContainsFunc(f.Values, isKeyOrUpsert)
}

// isScreened reports whether the function compares an object's id with something, or looks it up.
func (f *Function) isScreened(param *Value) bool {
	return slices.ContainsFunc(f.Checks, func(c Check) bool {
		return (c.Relation == Equal || c.Relation == Holds || c.Relation == Lookup) &&
			c.Either(func(o Origin) bool { return o.IsWhole(param.Root.Bit()) })
	})
}

// takesShared reports whether a parameter is known to be shared. An object of unsure ownership that
// comes beside one is taken for the caller's own.
func (f *Function) takesShared() bool {
	return slices.ContainsFunc(f.Params[:min(len(f.Params), maxParams)], func(param *Value) bool {
		s := param.Type.Struct
		return s.Reach() == Anyone || s.IsUndeclared() && ambientWords.Ends(s.Name)
	})
}

// Traded reports whether the caller gives up funds or an object in the call.
func (f *Function) Traded() bool {
	if f.traded == nil {
		traded := f.trades()
		f.traded = &traded
	}
	return *f.traded
}

func (f *Function) trades() bool {
	var filled, spent Sources
	for i := range f.Effects {
		switch e := &f.Effects[i]; {
		case e.Action == Take && e.Target.IsWhole(f.Caller), e.Action == Seize && e.With.From&f.Caller != 0:
			return true
		case e.Action == Credit:
			filled |= e.Target.Root.Bit()
		case e.Action == Take:
			spent |= e.Target.Root.Bit()
		}
	}
	return slices.ContainsFunc(f.Params, func(param *Value) bool {
		onlyFilled := param.Type.Ref && filled&^spent&param.Root.Bit() != 0
		return isPayment(param.Type) && !onlyFilled && !f.IsMereData(param) && !f.keepsAsSetting(param)
	})
}

// IsMereData reports whether a parameter is a struct that anybody can make for nothing.
func (f *Function) IsMereData(param *Value) bool {
	return f.Facts != nil && f.Facts.Gate.Demands(func(g *facts.Guard) bool {
		return g.Kind == facts.Condition && g.Test == f.Facts.Inputs[param.Ordinal]
	})
}

// CreatesObject reports whether the function makes an object that stands by itself.
func (f *Function) CreatesObject() bool {
	return slices.ContainsFunc(f.Effects, func(e Effect) bool {
		s := e.Struct
		return e.Action == Create && s.IsObject() && (!s.Nested || s.Shared || s.Transferred)
	})
}

func isPayment(t *Type) bool {
	if t.IsAsset() {
		return !t.Ref || t.Mutable
	}
	// A Receiving only names something that is the object's already.
	if t.Ref || t.IsData() || t.Name == "Receiving" {
		return false
	}
	t = t.Content()
	if t.Param != nil {
		return t.Param.Abilities.Has(ast.Key|ast.Store) && !t.Param.Abilities.Has(ast.Copy|ast.Drop)
	}
	s := t.Struct
	isUnique := s != nil && !s.Abilities.Has(ast.Copy) && !s.Copied
	return isUnique && (s.Reach() == Holder || s.Reach() == Unsure && !s.HoldsFunds())
}

// Restricts reports whether a guard keeps some callers out, or is absent code that may.
func Restricts(g *facts.Guard) bool {
	return g.OnCaller() || g.Kind == facts.Unseen && (g.Test.Is(facts.Input) || g.Test.Has(facts.Caller))
}

// Guarded reports whether every path through a place in an exposed function is kept for some callers only.
func (f *Function) Guarded(at syntax.Span) bool { return f.demands(at, Restricts) }

// Privileged is Guarded without the checks that any user passes by having an account of their own.
func (f *Function) Privileged(at syntax.Span) bool {
	return f.demands(at, func(g *facts.Guard) bool {
		return g.Privileged() || g.Kind == facts.Unseen && Restricts(g) && !isBarePayment(g.Test)
	})
}

var paymentWords = words.Of("pay payout deposit transfer send credit reward")

// isBarePayment recognises a payment by a function that an excerpt neither declares nor imports.
func isBarePayment(call *facts.Term) bool {
	return !strings.Contains(call.Name, "::") && paymentWords.Starts(call.Name)
}

func (f *Function) demands(at syntax.Span, match func(*facts.Guard) bool) bool {
	if f.Facts == nil {
		return false
	}
	if f.Facts.Gate.Demands(match) {
		return true
	}
	if at == f.Body.Span {
		return false
	}
	found := false
	for _, e := range f.Facts.Effects {
		if e.Via.Span == at && !e.Gate.Demands(match) {
			return false
		}
		found = found || e.Via.Span == at
	}
	// An effect that repeats an earlier, no better guarded one is not listed again.
	return found || len(f.Facts.Effects) > 0 && !slices.ContainsFunc(f.Facts.Effects, func(e *facts.Effect) bool {
		return !e.Gate.Demands(match)
	})
}
