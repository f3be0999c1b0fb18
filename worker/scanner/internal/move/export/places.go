package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// A place is a path of fields from the type of an object or resource, whatever the keys on the way.
type placeKey struct {
	parent *facts.Place
	name   string
	// root tells apart types of one name.
	root *model.Struct
}

// maxPath bounds a place's name. Further fields count as part of the last.
const maxPath = 160

// whole returns the place of an entire object or resource.
func (x *exporter) whole(name string, s *model.Struct) *facts.Place {
	key := placeKey{name: name, root: s}
	place := x.places[key]
	if place == nil {
		place = &facts.Place{Name: name, Type: name, Container: name}
		if s != nil && s.Module != nil {
			place.Site = s.Site()
		}
		x.places[key], x.program.Places = place, append(x.program.Places, place)
	}
	return place
}

func (x *exporter) resource(t *model.Type) *facts.Place {
	return x.whole(cmp.Or(t.Label(), "resource"), t.Struct)
}

// part returns a field of a place. A dynamic field has no declaration.
func (x *exporter) part(parent *facts.Place, name string, declared *model.Field) *facts.Place {
	if len(parent.Name) > maxPath {
		return parent
	}
	key := placeKey{parent: parent, name: name}
	place := x.places[key]
	if place != nil {
		return place
	}
	place = &facts.Place{Name: parent.Name + "." + name, Container: parent.Container, Parent: parent}
	if declared != nil {
		place.Type, declared.Places = spell(declared.Type), append(declared.Places, place)
		if m := declared.Owner.Module; m != nil {
			place.Site = analysis.Site{File: m.File, Span: declared.Span}
		}
	}
	x.places[key], x.program.Places = place, append(x.program.Places, place)
	return place
}

// spell names the type that is stored once all keys are applied.
func spell(t *model.Type) string {
	for (t.IsCollection() || t.Name == "Option") && len(t.Args) > 0 {
		t = t.Args[len(t.Args)-1]
	}
	return t.Name
}

func (x *exporter) load(place *facts.Place, keys ...*term) *term {
	return x.intern(head{op: facts.Load, place: place}, keys[:min(len(keys), maxArgs)])
}

// inside returns the load of a part of an object or of something stored, or nil for any other term.
func (x *exporter) inside(base *term, name string, declared *model.Field) *term {
	switch {
	case base.Op == facts.Load:
		return x.load(x.part(base.Place, name, declared), base.kids...)
	case base.object == base:
		return x.load(x.part(x.whole(base.Type, base.origin.Type.Struct), name, declared), base)
	}
	return nil
}

func (x *exporter) read(base *term, field *model.Field) *term {
	if field.Owner.IsNumber() {
		return base
	}
	if base.Op == facts.OneOf {
		var t *term
		base.alternatives(func(one *term) { t = x.oneOf(t, x.readOne(one, field)) })
		return t
	}
	return x.readOne(base, field)
}

func (x *exporter) readOne(base *term, field *model.Field) *term {
	isMade := base.Op == facts.Other && base.origin != nil
	switch {
	case isMade:
		// A field that is assigned anywhere may have changed since the struct was made.
		if i := base.origin.Initial(field); 0 <= i && i < len(base.kids) && !field.Assigned {
			return base.kids[i]
		}
	case isOwnID(base, field):
		return base.kids[0]
	case field.Type.Name == "UID":
		// An object stands for its id, as an account does for its address.
		return base
	default:
		if t := x.inside(base, field.Name, field); t != nil {
			return t
		}
	}
	return x.make(facts.Member, field.Name, base)
}

// isOwnID recognises the id of an object that a part of that object keeps, since it cannot see the whole.
func isOwnID(base *term, field *model.Field) bool {
	if field.Identifies == nil || base.Op != facts.Load || len(base.kids) != 1 || base.object != base.kids[0] {
		return false
	}
	return base.object.origin.Type.Struct == field.Identifies && !field.Owner.IsObject() && !field.Assigned
}

// element is what a collection holds under a key, which may be nil.
func (x *exporter) element(fr *frame, collection, key *model.Value) *term {
	var found, index *term
	if key != nil && !key.Type.Func && collection.Type.Name != "Option" {
		index = x.term(fr, key)
	}
	x.term(fr, collection).alternatives(func(base *term) {
		found = x.oneOf(found, x.elementOf(base, collection, index))
	})
	return found
}

func (x *exporter) elementOf(base *term, collection *model.Value, index *term) *term {
	if field := x.dynamicField(base, collection, index); field != nil {
		return field
	}
	switch {
	case index == nil && (base.Op == facts.Load || collection.Type.Name == "Option"):
		return base
	case index == nil:
		return x.make(facts.Member, "", base)
	case base.Op == facts.Load:
		return x.load(base.Place, append(slices.Clip(base.kids), index)...)
	}
	return x.make(facts.Member, "", base, index)
}

// dynamicField returns what an object or a bag holds under a key, or nil for any other collection.
// Keys of different types, and different constants, are different places.
func (x *exporter) dynamicField(base *term, collection *model.Value, key *term) *term {
	isBag := base.Op == facts.Load && strings.HasSuffix(base.Place.Type, "Bag")
	if key == nil || collection.Type.Name != "UID" && !isBag {
		return nil
	}
	name := cmp.Or(key.Type, "*")
	if key.Op == facts.Const {
		name = cmp.Or(key.Type, key.String())
	}
	field := x.inside(base, name, nil)
	switch {
	case field == nil, key.Op == facts.Const:
		return field
	case key.Op == facts.Other && key.origin != nil:
		return x.load(field.Place, slices.Concat(field.kids, key.kids)...)
	}
	return x.load(field.Place, append(slices.Clip(field.kids), key)...)
}

// lent is what absent code can change through an argument. With an object's id, it keeps dynamic fields of its own.
func (x *exporter) lent(fr *frame, arg *model.Value, callee *model.Callee) *term {
	t := x.term(fr, arg)
	if arg.Type.Name == "UID" && !callee.Framework {
		return cmp.Or(x.inside(t, cmp.Or(callee.Module, callee.Name), nil), t)
	}
	return t
}
