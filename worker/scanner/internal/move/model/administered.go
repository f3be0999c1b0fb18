package model

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
)

// An object with `store` is often handed to its deployer, who shares it in a later transaction.

// changers counts the exposed functions that borrow an object mutably.
type changers struct {
	// officers demand a capability beside it. Of the others, traders take a payment and give funds back.
	officers, others, traders int
}

func (p *Program) noteAdministered() {
	counts := map[*Struct]*changers{}
	for _, f := range p.Functions {
		params := f.Params[:min(len(f.Params), maxParams)]
		for _, param := range params {
			s := param.Type.Struct
			if !f.Exposed() || !param.Type.Mutable || !s.mayBeSharedLater() {
				continue
			}
			if counts[s] == nil {
				counts[s] = &changers{}
			}
			counts[s].add(f, params)
		}
	}
	for s, count := range counts {
		s.Administered = count.suggestSharing(s)
	}
}

func (s *Struct) mayBeSharedLater() bool {
	return s.IsObject() && s.Abilities.Has(ast.Store) && !s.Shared && !s.Nested && !s.Framework && !s.IsCapability()
}

func (c *changers) add(f *Function, params []*Value) {
	if slices.ContainsFunc(params, isShownCapability) {
		c.officers++
		return
	}
	c.others++
	givesBack := func(e Effect) bool { return e.Action == Mint || e.Action == Take && e.Target.Field != nil }
	if slices.ContainsFunc(params, isFunds) && slices.ContainsFunc(f.Effects, givesBack) {
		c.traders++
	}
}

// suggestSharing tells a pool or a registry from a holder's item that a role may alter too.
func (c *changers) suggestSharing(s *Struct) bool {
	const fewestOfficers = 3
	isRegistry := s.MadeOnlyAtPublication() && c.officers >= fewestOfficers && c.officers >= 2*c.others
	isOpenMaker := func(f *Function) bool { return f.Exposed() && !slices.ContainsFunc(f.Params, isShownCapability) }
	isPool := c.officers > 1 && c.traders > 0 && !slices.ContainsFunc(s.Makers, isOpenMaker)
	return isRegistry || isPool
}

func isShownCapability(param *Value) bool {
	return param.Type.Ref && !param.Type.Mutable && param.Type.Struct.IsCapability()
}
