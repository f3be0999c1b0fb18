package model

import (
	"math/big"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
)

// Struct is a struct or an enum. One whose declaration is absent has no Module, and gains its
// fields as they are used.
type Struct struct {
	*ast.Struct
	Module *Module
	// Home is the name of the declaring module, or "" if not even that is known.
	Home string
	// Framework says that it belongs to the chain's own libraries.
	Framework bool
	Fields    []*Field
	Usage

	// address is that of an absent struct's package, if an import shows it.
	address string
	// namesake says that another struct of the project has its name.
	namesake bool
	// sealed is worked out when it is first asked for.
	sealed *bool
	// further has the fields after the first few.
	further map[string]*Field
	// whole stands for the entire struct where a field is expected.
	whole *Field
}

// Usage is what the program does with a struct.
type Usage struct {
	Shared, Transferred, Emitted bool
	// Global says that it is kept in global storage, and Nested that it is kept in another struct.
	Global, Nested bool
	// Copied says that it is part of a struct that can be copied, and so can be copied itself.
	Copied bool
	// Returned says that a public function hands it to its caller by value.
	Returned bool
	// Protected says that a function which changes it also demands proof that it may, which would be
	// pointless if only its holder could pass it.
	Protected bool
	// Administered says that its functions are those of an object which serves everybody: a role runs it and users pay
	// in. Its first holder has then shared it, if the code does not.
	Administered bool
	// Presented says that some function demands it as a parameter and never looks at it.
	Presented bool
	// Shown says that a function which changes another object demands a reference to it.
	Shown bool
	// Demanded says that a function insists on finding it under the caller's address.
	Demanded bool
	// Of an Aptos Object<T>, Owned says that some function asks who owns it, and Frequented that one
	// takes payment or keeps records for whoever names it.
	Owned, Frequented bool
	// Settled says that a function takes it back together with funds.
	Settled bool
	// Redeemed says that a function pays out funds to somebody who passes it.
	Redeemed bool
	// Screened says that some function looks its id up in a list, so that not every one is good.
	Screened bool
	// Editable says that a public function lets whoever has a mutable reference move its funds, lower its numbers or set
	// a field.
	Editable bool
	// Launchers are the functions that take it from their caller and share it.
	Launchers []*Function
	// Makers are the functions that construct it, and Takers the first few that have it as a parameter.
	Makers, Takers []*Function
}

// Field is a field of a struct.
type Field struct {
	ast.Ident
	Owner *Struct
	Type  *Type
	// Identifies is the type of the object whose id or address was seen stored in the field.
	Identifies *Struct
	// CopyOf is another struct's field whose value a constructor gives it, or nil.
	CopyOf *Field
	// Filled says that a constructor gives it something other than an empty collection.
	Filled bool
	// Places are those of the facts that it is, one for each way to reach it.
	Places []*facts.Place
	// Sender says that a constructor gives it the address of whoever is calling.
	Sender bool
	// Dated says that a constructor works it out from the clock.
	Dated bool
	// Initial is a constant that a constructor gives it, or nil.
	Initial *big.Int
	// Assigned says that something changes it after the struct is made.
	// Accumulates says that an amount is added to it.
	Assigned, Accumulates bool
	// Preset says that a constructor gives it something other than zero, false or an empty collection.
	Preset bool
	// Edited is Assigned with the benefit of every doubt: a copy of it is changed, or it is lent mutably.
	// MayRise says that one of those edits is not known to be a subtraction.
	Edited, MayRise bool
	// Consulted says that code which can run tests it, computes with it or hands it on. A getter does not count.
	Consulted bool
	// HasGetter says that some function returns it, and Named that some code names it at all, if only for an event.
	HasGetter, Named bool
	// Drawn says that the funds in it have a way out.
	Drawn bool
}

func (p *Program) noteNamesakes() {
	first := make(map[string]*Struct, len(p.Structs))
	for _, s := range p.Structs {
		if other := first[s.Name]; other != nil {
			s.namesake, other.namesake = true, true
		}
		first[s.Name] = s
	}
}

// Label is the struct's name, with its module where another struct of the project has the same one.
func (s *Struct) Label() string {
	if s.namesake {
		return s.Home + "::" + s.Name
	}
	return s.Name
}

func (p *Program) resolveFields(m *Module) {
	for _, tree := range m.Structs {
		s := m.structs[tree.Name]
		if s.Struct != tree {
			continue
		}
		for _, declared := range tree.Fields {
			m.noteOwner(declared.Name, s)
			field := s.field(declared.Name)
			field.Ident, field.Type = declared.Ident, p.resolveType(m.names, tree.TypeParams, declared.Type)
			for inner := range field.Type.Parts {
				if inner.Struct != nil {
					inner.Struct.Nested = true
				}
			}
			if part := field.Type.Content().Struct; part != nil && s.Abilities.Has(ast.Copy) {
				part.Copied = true
			}
		}
	}
}

func (m *Module) noteOwner(field string, s *Struct) {
	if m.owners == nil {
		m.owners = map[string]*Struct{}
	}
	if known, taken := m.owners[field]; taken && known != s {
		s = nil
	}
	m.owners[field] = s
}

func (s *Struct) field(name string) *Field {
	field := s.lookup(name)
	if field != nil {
		return field
	}
	field = &Field{Ident: ast.Ident{Name: name}, Owner: s, Type: unknownType}
	if len(s.Fields) >= fewFields {
		if s.further == nil {
			s.further = map[string]*Field{}
		}
		s.further[name] = field
	}
	s.Fields = append(s.Fields, field)
	return field
}

// fewFields is how many fields are quicker to search than to index.
const fewFields = 16

func (s *Struct) lookup(name string) *Field {
	for _, field := range s.Fields[:min(len(s.Fields), fewFields)] {
		if field.Name == name {
			return field
		}
	}
	return s.further[name]
}

func (s *Struct) entire() *Field {
	if s.whole == nil {
		s.whole = &Field{Owner: s, Type: unknownType}
	}
	return s.whole
}

// Site is the place of a declared struct's name.
func (s *Struct) Site() analysis.Site { return analysis.Site{File: s.Module.File, Span: s.Span} }

// Site is the place of a declared field's name.
func (f *Field) Site() analysis.Site { return analysis.Site{File: f.Owner.Module.File, Span: f.Span} }

// String names the field with its struct, as far as either is known.
func (f *Field) String() string {
	if f.Name == "" || f.Owner.Name == "" {
		return f.Owner.Name + f.Name
	}
	return f.Owner.Name + "." + f.Name
}
