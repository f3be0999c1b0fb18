package export

import (
	"cmp"
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/solidity/ast"
	"github.com/assay/assay/worker/scanner/internal/solidity/flow"
	"github.com/assay/assay/worker/scanner/internal/solidity/sema"
)

// placeKey is a slot for a variable, and a parent and a name for a field.
type placeKey struct {
	slot   uint64
	parent *facts.Place
	field  string
}

// place returns the place that a value in storage lies in, whatever its keys.
func (x *exporter) place(v *flow.Value) *facts.Place {
	v = v.Container()
	if parent := v.Parent(); parent != nil {
		return x.field(parent, v.Name, v.Variable())
	}
	key := placeKey{slot: v.Slot}
	if x.places[key] == nil {
		x.declare(key, x.rootName(v), v.Variable()).Type = storedType(v.Type).String()
		if v.Kind == flow.Stored && v.Via == flow.FromState && v.Type.Kind == sema.Struct {
			x.namespaces = append(x.namespaces, v.Type)
		}
	}
	return x.places[key]
}

func (x *exporter) field(of *flow.Value, name string, decl *sema.Variable) *facts.Place {
	key := placeKey{parent: x.place(of), field: name}
	if x.places[key] == nil {
		// The fields of a namespace are written as variables are, and a struct that only wraps a slot as that slot.
		if of.Kind != flow.Stored {
			name = key.parent.Name + "." + name
		} else if name == "value" {
			name = cmp.Or(x.positionName(of), name)
		}
		x.declare(key, name, decl)
	}
	return x.places[key]
}

func (x *exporter) declare(key placeKey, name string, variable *sema.Variable) *facts.Place {
	place := &facts.Place{Name: name, Unit: x.unit, Parent: key.parent}
	if variable != nil && variable.Decl != nil {
		place.Type, place.Site = storedType(variable.Type).String(), variable.File.Site(variable.Decl.NameSpan)
		place.Transient = variable.Decl.Location == ast.Transient
		place.Public = variable.Decl.Visibility == ast.Public || key.parent != nil && key.parent.Public
	}
	x.places[key] = place
	x.program.Places = append(x.program.Places, place)
	return place
}

// rootName names storage that is reached by position after its struct, or after the constant that locates it.
func (x *exporter) rootName(root *flow.Value) string {
	if root.Kind != flow.Stored {
		return root.Name
	}
	return cmp.Or(root.Type.Name, x.positionName(root), "storage")
}

func (x *exporter) positionName(root *flow.Value) string {
	var name string
	root.Args[0].Find(func(part *flow.Value) bool {
		name = x.model.ConstantName(part)
		return name != ""
	})
	position := root.Args[0]
	if position.Kind != flow.Builtin {
		name = cmp.Or(name, position.Name)
	}
	if text := position.Find(func(part *flow.Value) bool { return part.Kind == flow.Text }); text != nil {
		name = cmp.Or(name, text.Name)
	}
	return name
}

func storedType(t *sema.Type) *sema.Type {
	for t.Kind == sema.Mapping || t.Kind == sema.Array {
		t = t.Elem
	}
	return t
}

// keys returns the keys on the way to a place, outermost first.
func (x *exporter) keys(place *flow.Value, depth int) []*facts.Term {
	var keys []*facts.Term
	for v := place; v != nil; v = v.Parent() {
		switch {
		case v.Kind == flow.Element:
			keys = append(keys, x.termWithin(v.Args[1], depth))
		case v.Kind == flow.Stored && v.Via != flow.FromState:
			keys = append(keys, x.termWithin(v.Args[0], depth))
		}
	}
	slices.Reverse(keys)
	return keys
}
