package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// write is a change to state by an exposed function.
type write struct {
	*facts.Effect
	f *model.Function
}

// param returns the parameter that a term is, or nil.
func (w write) param(t *facts.Term) *model.Value {
	if i := slices.Index(w.Entry.Inputs, t); i >= 0 {
		return w.f.Params[i]
	}
	return nil
}

func (w write) mentions(t *facts.Term, params model.Sources) bool {
	return t.Find(func(part *facts.Term) bool {
		param := w.param(part)
		return param != nil && param.Root.Bit()&params != 0
	}) != nil
}

func (w write) isCaller(t *facts.Term) bool { return t.Has(facts.Caller) || w.mentions(t, w.f.Caller) }

// target returns the parameter whose state is written, and whether that state is everybody's.
func (w write) target(objects model.Sources) (object *model.Value, isCommon bool) {
	// Only the holder of a signer can put a whole resource under its address.
	if w.Place.Parent == nil && w.Kind == facts.Inserts {
		return nil, false
	}
	return w.owner(w.Keys, objects)
}

// owner is target for whatever the keys select.
func (w write) owner(keys []*facts.Term, objects model.Sources) (object *model.Value, isCommon bool) {
	if isFromNativeCode(keys[0]) {
		return nil, false
	}
	for _, key := range keys {
		if w.isCaller(key) || w.mentions(key, objects) || key.Find(isNewAccount) != nil {
			return nil, false
		}
	}
	object = w.param(keys[0])
	if object == nil || object.Type.IsData() {
		return nil, true
	}
	return object, object.Type.Struct.Reach() != model.Holder
}

// isOnSharedState reports whether anybody can make the write, to state that is known to be everybody's.
func (w write) isOnSharedState() bool {
	object, isCommon := w.target(0)
	return isCommon && !w.Demands(model.Restricts) && (object == nil || object.Type.Struct.Reach() == model.Anyone)
}

var accountMakers = words.Of("object::create_object object::create_named_object object::create_sticky_object " +
	"object::create_object_from_account account::create_resource_account")

func isNewAccount(t *facts.Term) bool { return t.Is(facts.Call) && accountMakers[t.Name] }

// isRelayed reports whether a public callee does this to the same state, so that any flaw is the callee's.
func (w write) isRelayed() bool {
	return w.Via != w.Site && !anyEffect(w.f, func(e *model.Effect) bool {
		return e.At == w.Via.Span && !e.Relayed && e.Action.Changes()
	}) && anyEffect(w.f, func(e *model.Effect) bool { return e.At == w.Via.Span && e.Relayed })
}

// isChosen reports whether the caller can make a value what they like. What an object of a foreign
// type says is their choice too, unless something tests which object it is.
func (w write) isChosen(value *facts.Term) bool {
	return value.FindOperand(func(part *facts.Term) bool {
		if isTypeName(part) {
			return w.isFreeType(part)
		}
		if part.Is(facts.Load) {
			settings := w.param(part.Args[0])
			return settings != nil && settings.Type.Struct != nil && w.f.IsMereData(settings)
		}
		if part.Is(facts.Call) && !part.Has(facts.Load) {
			// What is looked up by a key in a foreign object comes from a registry that serves everybody.
			return part.Find(w.isFreeInput) != nil && part.Find(isLookUp) == nil
		}
		return w.isFreeInput(part)
	}) != nil
}

func isLookUp(t *facts.Term) bool { return t.Is(facts.Member) && len(t.Args) == 2 }

// isFreeType reports whether a type's name is that of a type argument which no parameter fixes.
func (w write) isFreeType(name *facts.Term) bool {
	return hasFreeType(w.f) && name.Type != "" && len(w.Entry.Effects) <= fewEffects
}

// fewEffects is the most that a function does whose one purpose is to change a setting.
const fewEffects = 4

func (w write) isFreeInput(t *facts.Term) bool {
	param := w.param(t)
	if param == nil || w.isCaller(t) {
		return false
	}
	s := param.Type.Struct
	if s == nil || param.Type.IsData() || !s.IsObject() && s.Module != nil {
		return true
	}
	// An entry that picks among several such objects tests each only on the path that uses it.
	isPinned := func(c *model.Check) bool {
		// A foreign message, unlike an object, is vouched for by its type, and need only be newer than the last.
		isDecisive := c.Relation == model.Equal || c.Relation.Orders() && !param.Type.Ref
		return isDecisive && c.From()&param.Root.Bit() != 0 &&
			c.Either(func(o model.Origin) bool { return o.Field != nil && o.Root != param.Root })
	}
	isTested := func(g *facts.Guard) bool { return g.Kind == facts.Binding && w.mentions(g.Test, param.Root.Bit()) }
	return s.IsForeignTo(w.f.Module) && w.f.HasAllTests() && !w.Demands(isTested) && !anyCheck(w.f, isPinned)
}
