package export

import (
	"math/big"
	"slices"
	"strconv"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// traits is what a term is computed from.
type traits uint8

const (
	fromCaller traits = 1 << iota
	// fromChoice is an argument that is mere data, other than as the key of something stored.
	fromChoice
	fromState
	fromHash
	fromAbsent
	// fromObjects says that more than one object or record that was passed in has a part in it.
	fromObjects
)

// maxArgs is how many arguments a term has. Further ones are gathered in its last.
const maxArgs = 4

// term is a facts.Term with what is known about all of its parts, so that nothing has to search them.
type term struct {
	facts.Term
	kids   []*term
	traits traits
	// visitor is the number of the last entry that looked through it.
	visitor int32
	// number counts terms from 1, and head is the number of all but its arguments.
	number, head int32
	// object is the first object or record among the inputs that it is computed from, or nil.
	object *term
	// origin is the constructor of a struct, or the parameter that an input is.
	origin *model.Value
}

// head is all of a term but its arguments.
type head struct {
	op         facts.Op
	name, kind string
	place      *facts.Place
}

func (t *term) has(some traits) bool { return t.traits&some != 0 }

// fact accepts nil.
func (t *term) fact() *facts.Term {
	if t == nil {
		return nil
	}
	return &t.Term
}

// termCost charges the budget for a term's memory.
const termCost = 40

// intern returns the one term with these parts.
func (x *exporter) intern(h head, kids []*term) *term {
	if len(kids) > maxArgs {
		const last = maxArgs - 1
		few := [maxArgs]*term(kids)
		few[last] = x.gather(kids[last:])
		kids = few[:]
	}
	number := x.headNumber(h)
	slot := x.terms.find(number, kids)
	if t := *slot; t != nil {
		return t
	}
	t := x.build(h.op, h.name, kids)
	t.Type, t.Place, t.head = h.kind, h.place, number
	x.terms.fill(slot, t)
	return t
}

// gather makes one term of any number.
func (x *exporter) gather(kids []*term) *term {
	for len(kids) > maxArgs {
		tail := len(kids) - maxArgs
		kids = append(kids[:tail:tail], x.make(facts.Other, "", kids[tail:]...))
		kids = kids[:min(len(kids), maxGathered)]
	}
	return x.make(facts.Other, "", kids...)
}

// maxGathered is more than the parameters that the model tells apart.
const maxGathered = 64

// build makes a term that is the same as no other.
func (x *exporter) build(op facts.Op, name string, kids []*term) *term {
	x.scan.Budget.Spend(termCost)
	x.termCount++
	t := x.termSlab.New()
	t.number = x.termCount
	t.Op, t.Name, t.kids, t.Args = op, name, x.termLists.Copy(kids...), x.argLists.Make(len(kids))
	t.Lacks = ^(uint16(1) << op)
	for i, kid := range kids {
		t.Args[i] = &kid.Term
		t.Lacks &= kid.Lacks
		t.traits |= kid.traits
		if t.object == nil {
			t.object = kid.object
		} else if kid.object != nil && kid.object != t.object {
			t.traits |= fromObjects
		}
	}
	switch op {
	case facts.Caller:
		t.traits = fromCaller
	case facts.Load:
		t.traits = t.traits&^(fromChoice|fromHash|fromAbsent) | fromState
	case facts.Hash, facts.Signer:
		t.traits |= fromHash
	}
	return t
}

func (x *exporter) make(op facts.Op, name string, kids ...*term) *term {
	return x.intern(head{op: op, name: name}, kids)
}

func (x *exporter) unknown() *term { return x.build(facts.Other, "", nil) }

// input names a parameter that has no name of its own after its position.
func (x *exporter) input(f *model.Function, position int) *term {
	param := f.Params[position]
	name := f.Function.Params[position].Name
	if name == "_" {
		name += strconv.Itoa(position + 1)
	}
	t := x.intern(head{op: facts.Input, name: name, kind: param.Type.Label()}, nil)
	if t.origin == nil {
		t.origin = param
		if isRecord(param.Type) {
			t.object = t
		} else {
			t.traits = fromChoice
		}
	}
	return t
}

// isRecord reports whether a value of the type says something that its sender cannot make up.
func isRecord(t *model.Type) bool {
	s := t.Struct
	if s == nil || s.Abilities.Has(ast.Copy) || s.Copied {
		return false
	}
	return !t.IsData() && !t.IsAsset() && t.Name != "Option" && t.Name != "Clock"
}

// isFixed reports whether the term is the same in every transaction.
func (t *term) isFixed() bool {
	return t.traits == 0 && t.object == nil && !t.Has(facts.Time)
}

func (x *exporter) constant(name string, number *big.Int) *term {
	h := head{op: facts.Const, name: name}
	if number != nil {
		h.kind = number.Text(16)
	}
	t := x.intern(h, nil)
	t.Number, t.Type = number, ""
	return t
}

var zero, one = big.NewInt(0), big.NewInt(1)

func (x *exporter) truth(value bool) *term {
	if value {
		return x.yes
	}
	return x.no
}

// isTruth reports whether the term is the literal `true` or `false`, as asked.
func (t *term) isTruth(value bool) bool {
	return t.Op == facts.Const && t.Name == strconv.FormatBool(value)
}

func (t *term) isFlag() bool {
	return t.isTruth(true) || t.isTruth(false) || t.Op == facts.Input && t.Type == "bool"
}

func (t *term) isNumber(n *big.Int) bool { return t.Number != nil && t.Number.Cmp(n) == 0 }

// oneOf lists each possibility once.
func (x *exporter) oneOf(a, b *term) *term {
	switch {
	case a == nil, a == b:
		return b
	case b == nil:
		return a
	case b.Op == facts.OneOf && a.Op != facts.OneOf:
		a, b = b, a
	}
	if up := x.roundedUp(a, b); up != nil {
		return up
	}
	if a.Op == facts.OneOf && slices.Contains(a.kids, b) {
		return a
	}
	return x.make(facts.OneOf, "", a, b)
}

// alternatives calls visit with each of the first few things that a term may be.
func (t *term) alternatives(visit func(*term)) { t.alternativesWithin(3, visit) }

func (t *term) alternativesWithin(depth int, visit func(*term)) {
	if t.Op != facts.OneOf || depth == 0 {
		visit(t)
		return
	}
	for _, kid := range t.kids {
		kid.alternativesWithin(depth-1, visit)
	}
}

// find returns the first of the term and its nearest parts that passes a test, or nil.
func (t *term) find(depth int, test func(*term) bool) *term {
	if test(t) {
		return t
	}
	if depth > 0 {
		for _, kid := range t.kids {
			if found := kid.find(depth-1, test); found != nil {
				return found
			}
		}
	}
	return nil
}
