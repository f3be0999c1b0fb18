// Package export states what the Move model knows as facts.
//
// It follows each entry's steps into the functions that it calls. Terms are unique, so a function
// that is called twice with the same arguments, from any entries, is followed once.
package export

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/slab"
)

// bytesPerTerm is about how much production source there is for each term.
const bytesPerTerm = 100

type exporter struct {
	scan    *analysis.Scan
	program *facts.Program

	terms     termTable
	termCount int32
	heads     heads
	numerals  map[string]*term
	constants map[*model.Value]*term
	frames    map[uint64]*frame
	places    map[placeKey]*facts.Place
	roles     map[string]*role
	ordered   []*role
	entries   []*entry
	// These terms are in every program.
	caller, self, yes, no *term
	// known and kinds have the effects of the entry in hand.
	known map[change]bool
	kinds map[kindOnPlace]variants
	// termDepth and callDepth count the terms and the bodies that are being worked on.
	termDepth, callDepth int
	// inBranch says that the guards being made are the condition of a branch that need not be taken.
	inBranch bool

	termSlab  slab.Slab[term]
	frameSlab slab.Slab[frame]
	termLists slab.Slab[*term]
	argLists  slab.Slab[*facts.Term]
	guards    slab.Slab[guard]
	scopes    slab.Slab[scope]
	effects   slab.Slab[effect]
	exported  slab.Slab[facts.Effect]
}

// Facts exports a program, and gives each of its exposed functions its entry.
func Facts(scan *analysis.Scan, program *model.Program) (*facts.Program, Creations) {
	x := &exporter{
		scan: scan, program: &facts.Program{},
		terms:     newTermTable(scan.Size / bytesPerTerm),
		heads:     heads{loads: map[*facts.Place]int32{}, calls: map[string]int32{}, others: map[head]int32{}},
		numerals:  map[string]*term{},
		constants: map[*model.Value]*term{}, frames: make(map[uint64]*frame, 2*len(program.Functions)),
		places: map[placeKey]*facts.Place{}, roles: map[string]*role{},
		known: map[change]bool{}, kinds: map[kindOnPlace]variants{},
	}
	x.caller, x.self = x.make(facts.Caller, ""), x.make(facts.Self, "")
	x.yes, x.no = x.constant("true", one), x.constant("false", zero)
	units := map[*model.Module]*facts.Unit{}
	for _, m := range program.Modules {
		units[m] = &facts.Unit{Name: m.Name, Package: m.Address, Site: analysis.Site{File: m.File, Span: m.Span}}
		x.program.Units = append(x.program.Units, units[m])
	}
	for _, f := range program.Functions {
		switch unit := units[f.Module]; {
		case scan.Budget.Exhausted():
		case f.Exposed():
			f.Facts = x.entry(unit, f)
			unit.Entries = append(unit.Entries, f.Facts)
		case f.IsInitializer():
			unit.Setup = append(unit.Setup, x.entry(unit, f))
		}
		x.products(f)
	}
	x.settleRoles()
	if scan.Symbols {
		x.program.Functions = symbols(slices.Concat(program.Modules, program.Dependencies))
	}
	x.program.Index()
	x.program.Roles = slices.DeleteFunc(x.program.Roles, isIdle)
	return x.program, x.creations()
}

// ownFrame is a function as a transaction would call it.
func (x *exporter) ownFrame(f *model.Function) *frame {
	args := x.termLists.Make(len(f.Params))
	for i, param := range f.Params {
		args[i] = x.caller
		if !param.Type.IsSender() {
			args[i] = x.input(f, i)
		}
	}
	return x.frame(f, args, 0)
}

// signature leaves out type arguments, whose names are the function's own.
func signature(f *model.Function) string {
	var few [128]byte
	text := append(append(few[:0], f.Name...), '(')
	for i, param := range f.Params {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, param.Type.Name...)
	}
	return string(append(text, ')'))
}
