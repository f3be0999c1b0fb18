// Package export restates the traces of Solidity as the facts that all languages share.
package export

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/slab"
	"github.com/assay/assay/worker/scanner/internal/solidity/ast"
	"github.com/assay/assay/worker/scanner/internal/solidity/flow"
	"github.com/assay/assay/worker/scanner/internal/solidity/sema"
)

type exporter struct {
	scan    *analysis.Scan
	model   *flow.Model
	program *facts.Program
	entries map[*flow.Trace]*facts.Entry
	units   map[*flow.Unit]*facts.Unit
	// linked pairs each call of the project's own contracts with the traces that it reaches.
	linked    []linkedCall
	questions []question

	// These belong to the unit in progress.
	unit   *facts.Unit
	places map[placeKey]*facts.Place
	roles  map[string]*facts.Role
	// lastReader keeps a place from being listed twice among an entry's reads.
	lastReader map[*facts.Place]*facts.Entry
	// namespaces are the structs that lie at a fixed position of their own.
	namespaces []*sema.Type

	// These belong to the entry in progress.
	terms     map[*flow.Value]*facts.Term
	guards    map[*flow.Fact]facts.Gate
	divisions map[*flow.Value]*flow.Event
	choices   []choice

	termSlab  slab.Slab[facts.Term]
	listSlab  slab.Slab[*facts.Term]
	guardSlab slab.Slab[facts.Guard]
}

// Facts exports every unit of a model.
func Facts(scan *analysis.Scan, model *flow.Model) *facts.Program {
	x := &exporter{
		scan: scan, model: model, program: &facts.Program{}, entries: map[*flow.Trace]*facts.Entry{},
		terms: map[*flow.Value]*facts.Term{}, guards: map[*flow.Fact]facts.Gate{},
		divisions: map[*flow.Value]*flow.Event{}, units: map[*flow.Unit]*facts.Unit{},
	}
	for _, unit := range model.Units {
		x.exportUnit(unit)
	}
	x.exportLooseCode()
	x.linkPeers()
	if scan.Symbols {
		x.program.Functions = functions(model)
	}
	x.program.Index()
	return x.program
}

func (x *exporter) exportUnit(unit *flow.Unit) {
	x.unit = &facts.Unit{Name: unit.Name, Site: unit.File.Site(unit.NameSpan), Absent: unit.AbsentBases}
	x.places, x.roles, x.namespaces = map[placeKey]*facts.Place{}, map[string]*facts.Role{}, nil
	x.units[unit], x.lastReader = x.unit, map[*facts.Place]*facts.Entry{}
	x.beginToken(unit)
	for _, trace := range unit.Constructors {
		x.unit.Setup = append(x.unit.Setup, x.entry(trace))
	}
	for _, trace := range unit.Entries {
		// What always reverts cannot be called.
		if !trace.Reverts && !x.scan.Budget.Exhausted() {
			x.entries[trace] = x.entry(trace)
			x.unit.Entries = append(x.unit.Entries, x.entries[trace])
		}
	}
	for _, trace := range unit.Hooks {
		x.unit.Hooks = append(x.unit.Hooks, x.entry(trace))
	}
	x.addGetters(unit)
	x.unit.Upgradeable = unit.IsUpgradeable()
	x.unit.Layout = layout(x.scan, unit, x.namespaces)
	x.program.Units = append(x.program.Units, x.unit)
}

// exportLooseCode covers the arithmetic of the functions that no entry point reaches. Their places belong to no unit.
func (x *exporter) exportLooseCode() {
	listed := len(x.program.Places)
	x.unit, x.places = nil, map[placeKey]*facts.Place{}
	for _, trace := range x.model.Traces {
		if trace.Unit == nil && trace.Function.Kind != ast.KindConstructor {
			clear(x.terms)
			x.addProducts(trace)
		}
	}
	x.program.Places = x.program.Places[:listed]
}

func (x *exporter) entry(trace *flow.Trace) *facts.Entry {
	clear(x.terms)
	clear(x.guards)
	fn := trace.Function
	entry := &facts.Entry{
		Unit: x.unit, Name: fn.Name, Signature: signature(fn), Site: fn.Head(), Extent: fn.Site(fn.Span),
		Once: trace.Unit != nil && trace.RunsOnce(),
	}
	if fn.Kind == ast.KindConstructor {
		entry.Name = "constructor"
	}
	for i, parameter := range trace.Parameters {
		entry.Inputs = append(entry.Inputs, x.term(parameter))
		if trace.Ignores(fn.Params[i]) {
			entry.Unused = append(entry.Unused, entry.Inputs[i])
		}
	}
	entry.Gate = x.gate(trace.Exit, nil)
	x.addEffects(entry, trace)
	x.addProducts(trace)
	x.addToToken(entry, trace)
	for _, read := range trace.Reads {
		if place := x.place(read); x.scan.Budget.Spend(1) && x.lastReader[place] != entry {
			entry.Reads, x.lastReader[place] = append(entry.Reads, place), entry
		}
	}
	return entry
}

func signature(fn *sema.Function) string {
	if fn.Kind == ast.KindConstructor && fn.Name == "" {
		return "constructor()"
	}
	types := make([]string, len(fn.Params))
	for i, param := range fn.Params {
		types[i] = fn.File.Declared(param).Type.String()
	}
	return fn.Name + "(" + strings.Join(types, ",") + ")"
}

func functions(model *flow.Model) []facts.Function {
	var list []facts.Function
	for _, fn := range model.Functions {
		if fn.Body == nil {
			continue
		}
		function := facts.Function{Name: fn.Name, Extent: fn.Site(fn.Span), Calls: calledNames(fn)}
		if fn.Contract != nil {
			function.Container = fn.Contract.Name
		}
		list = append(list, function)
	}
	return list
}

func calledNames(fn *sema.Function) []string {
	var names []string
	for _, modifier := range fn.Modifiers {
		names = append(names, modifier.Path.Last())
	}
	for _, call := range fn.Calls {
		if call.Kind <= sema.ExternalCall && call.Name != "" {
			names = append(names, call.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
