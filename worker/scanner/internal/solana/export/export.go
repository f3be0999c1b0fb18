// Package export turns the model of a Solana program into the facts that all languages share.
package export

import (
	"cmp"
	"path"
	"slices"
	"strconv"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
)

type exporter struct {
	budget  *analysis.Budget
	schema  *model.Schema
	program *facts.Program
	places  map[placeKey]*facts.Place
	roles   map[string]*facts.Role
	// signatures counts the entries of each name in each unit.
	signatures map[signature]int
	// multiplied holds the products that are listed, since many instructions share one helper.
	multiplied map[analysis.Site]bool

	// The rest belongs to the instruction being exported.
	ins      *model.Instruction
	entry    *facts.Entry
	terms    map[*model.Value]*facts.Term
	inputs   map[*model.Account]*facts.Term
	read     map[*facts.Place]bool
	arranged gates
}

type signature struct {
	unit *facts.Unit
	name string
}

// Facts describes every handler. Each crate is a unit.
func Facts(scan *analysis.Scan, table *symbols.Table, program *model.Program) *facts.Program {
	e := &exporter{
		budget: scan.Budget, schema: program.Schema, program: &facts.Program{},
		places: map[placeKey]*facts.Place{}, roles: map[string]*facts.Role{}, signatures: map[signature]int{},
		terms: map[*model.Value]*facts.Term{}, inputs: map[*model.Account]*facts.Term{}, read: map[*facts.Place]bool{},
		multiplied: map[analysis.Site]bool{},
	}
	units := map[string]*facts.Unit{}
	for _, ins := range program.Instructions {
		if !isEntry(ins) && len(ins.Operations) == 0 {
			continue
		}
		e.begin(ins)
		if isEntry(ins) && scan.Budget.Spend(len(ins.Checks)+len(ins.Accounts)) {
			crate := ins.Func.File.CrateFolder()
			if units[crate] == nil {
				units[crate] = newUnit(ins)
				e.program.Units = append(e.program.Units, units[crate])
			}
			e.describe(units[crate])
		}
		e.products()
	}
	if scan.Symbols {
		e.program.Functions = functions(table)
	}
	e.program.Index()
	return e.program
}

func isEntry(ins *model.Instruction) bool {
	return ins.Handler && (!ins.Dispatcher || ins.Acts) && (len(ins.Accounts) > 0 || ins.ForwardsTo != "")
}

func newUnit(first *model.Instruction) *facts.Unit {
	fn := first.Func
	name := cmp.Or(fn.File.Crate(), "program")
	switch above := path.Dir(fn.File.CrateFolder()); {
	case fn.Item.Module.Attrs.Has("program"):
		name = fn.Item.Module.Name
	case name == "program" && len(above) > 1:
		// A native program lies in token-swap/program, beside its client.
		name = path.Base(above)
	}
	return &facts.Unit{Name: name, Site: analysis.Site{File: fn.File.File, Span: fn.Item.NameSpan}}
}

func (e *exporter) begin(ins *model.Instruction) {
	e.ins, e.entry = ins, &facts.Entry{}
	clear(e.terms)
	clear(e.inputs)
	clear(e.read)
}

func (e *exporter) describe(unit *facts.Unit) {
	ins, entry := e.ins, e.entry
	body := ins.Body.Item
	entry.Unit, entry.Name, entry.Signature = unit, ins.Name, ins.Name
	// Two arms of a dispatch may lead to one function.
	e.signatures[signature{unit, ins.Name}]++
	if e.signatures[signature{unit, ins.Name}] > 1 {
		entry.Signature += "#" + strconv.Itoa(e.signatures[signature{unit, ins.Name}])
	}
	entry.Site = analysis.Site{File: ins.Body.File.File, Span: body.NameSpan, Function: body.Name}
	entry.Extent = analysis.Site{File: ins.Body.File.File, Span: cmp.Or(body.Span, body.NameSpan), Function: body.Name}
	for _, account := range ins.Accounts {
		entry.Inputs = append(entry.Inputs, e.account(account))
		entry.Once = entry.Once || account.Fresh() && account.Seeds.Constant()
	}
	for _, input := range ins.Inputs {
		if input.Parent == nil {
			entry.Inputs = append(entry.Inputs, input.Term)
		}
		if ins.Drops(input) && !ins.Heeded(input) {
			entry.Unused = append(entry.Unused, input.Term)
		}
	}
	for _, call := range ins.Unseen {
		if !slices.Contains(entry.Unseen, call.Name) {
			entry.Unseen = append(entry.Unseen, call.Name)
		}
	}
	gates := e.gates()
	entry.Gate = gates.within(nil)
	if !ins.Aborts {
		entry.Effects = e.effects(gates)
	}
	unit.Entries = append(unit.Entries, entry)
}

func functions(table *symbols.Table) []facts.Function {
	list := make([]facts.Function, len(table.Funcs))
	for i, fn := range table.Funcs {
		item := fn.Item
		list[i] = facts.Function{
			Container: cmp.Or(item.Receiver, item.Module.Name), Name: item.Name,
			Extent: analysis.Site{File: fn.File.File, Span: item.Span, Function: item.Name},
		}
		for _, call := range item.Calls {
			if call.Kind == ast.Call {
				call = call.X
			}
			list[i].Calls = append(list[i].Calls, call.Name)
		}
		slices.Sort(list[i].Calls)
		list[i].Calls = slices.Compact(list[i].Calls)
	}
	return list
}
