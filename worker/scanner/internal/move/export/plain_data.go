package export

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// plainData finds the structs that anybody can make at will, if only in steps, as settings are made with a builder.
// Passing one proves nothing about the caller.
type plainData struct {
	sources
	known map[string]bool
}

// dismiss turns the entry's guards that only ask for such a struct into conditions.
func (p plainData) dismiss(e *entry) {
	for _, g := range e.Gate {
		// Whoever changes one in place does hold it.
		if t := e.demanded(g); t != nil && !t.Mutable && !t.Struct.IsHotPotato() && p.includes(t.Struct) {
			g.Kind = facts.Condition
		}
	}
}

// demanded returns the type whose mere possession a guard asks for, or nil.
func (e *entry) demanded(g *facts.Guard) *model.Type {
	if i := slices.Index(e.Inputs, g.Test); i >= 0 && (g.Kind == facts.Holds || g.Kind == facts.Condition) {
		return e.fn.Params[i].Type
	}
	return nil
}

func (p plainData) includes(s *model.Struct) bool {
	if s == nil || s.Module == nil || s.Framework || s.Abilities.Has(ast.Key) || s.HoldsFunds() {
		return false
	}
	label := s.Label()
	answer, isKnown := p.known[label]
	if !isKnown {
		// A struct that takes one of its own kind to make is not made that way first.
		p.known[label] = false
		answer = slices.ContainsFunc(p.makers[label], p.isFree)
		p.known[label] = answer
	}
	return answer
}

// isFree reports whether making a struct neither reads nor changes what is stored, and takes nothing but plain data.
func (p plainData) isFree(m made) bool {
	maker := p.entries[m.Entry]
	isPlain := func(g *facts.Guard) bool {
		t := maker.demanded(g)
		return t != nil && p.includes(t.Struct)
	}
	keepsOut := func(g *facts.Guard) bool { return g.OnCaller() && !isPlain(g) }
	selectState := func(keys []*facts.Term) bool {
		isOfPlain := func(g *facts.Guard) bool { return len(keys) > 0 && g.Test == keys[0] && isPlain(g) }
		return !slices.ContainsFunc(maker.Gate, isOfPlain)
	}
	changesState := func(e *facts.Effect) bool { return selectState(e.Keys) }
	isVouchedFor := func(t *facts.Term) bool { return t.Is(facts.Caller) || t.Is(facts.Load) && selectState(t.Args) }
	return !m.Demands(keepsOut) && m.Value.Find(isVouchedFor) == nil && !slices.ContainsFunc(maker.Effects, changesState)
}
