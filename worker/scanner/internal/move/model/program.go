// Package model is what the Move rules know about a program: its modules and types, and for
// each function the values that it computes, the checks that it makes and the effects that it has.
//
// A function is walked once. Its checks and effects are stated in terms of its parameters, so a
// caller takes them over by substitution, without walking the callee again.
package model

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/slab"
	"github.com/assay/assay/worker/scanner/internal/syntax"
)

// Source is a parsed file.
type Source struct {
	File *analysis.File
	Tree *ast.File
}

// Program is every module of a scan. Its lists leave out context files.
type Program struct {
	Dialect Dialect
	Modules []*Module
	Structs []*Struct
	// Functions are those with a body.
	Functions []*Function
	// Dependencies are the modules of context files.
	Dependencies []*Module
	// Facts is filled by the exporter, before any rule runs.
	Facts *facts.Program

	scan    *analysis.Scan
	byPath  map[[2]string]*Module
	byName  map[string]*Module
	absent  map[[2]string]*Struct
	takers  map[string][]*Function
	byEntry map[*facts.Entry]*Function
	untyped *Struct
	// methods has, for a name, the one function of that name that takes a struct first, or nil if several do.
	methods   map[string]*Function
	walkers   []*walker
	callDepth int
	walked    int32

	types     slab.Slab[Type]
	typeLists slab.Slab[*Type]
	values    slab.Slab[Value]
	operands  slab.Slab[*Value]
	callees   slab.Slab[Callee]
	stepLists slab.Slab[Step]
	origins   slab.Slab[Origin]
	armLists  slab.Slab[Arm]
}

// Module is a module or a script.
type Module struct {
	*ast.Module
	File *analysis.File

	names     *names
	structs   map[string]*Struct
	functions map[string]*Function
	constants map[string]*constant
	// owners has, for the name of a field, the one struct of the module that has it, or nil if several do.
	owners map[string]*Struct
}

// Function is a function and what it does, directly or through the functions that it calls.
type Function struct {
	*ast.Function
	Module  *Module
	Params  []*Value
	Results []*Type

	// Values are the calls, operations and field reads of its own body, in order.
	Values  []*Value
	Returns []*Value
	// Outputs has the origin of each result.
	Outputs []Origin
	Checks  []Check
	Effects []Effect
	Rebinds []*Rebind
	// Stores are the assignments to fields and through references in its own body.
	Stores  []Store
	Unsaved []Unsaved
	Doomed  []Doomed
	Loops   []*ast.Node
	Callers []*Function
	Steps   []Step
	// Sources are those of everything that its own body works out.
	Sources Sources
	// operators has a bit for each operator in its own body.
	operators uint32
	// Number counts the functions of the scan, in the order in which they are walked.
	Number int32
	// ValueCount is one more than the highest Ordinal of its values.
	ValueCount int32
	// Size counts its own values and, up to a limit, those of everything that it calls.
	Size int
	// Facts is set by the exporter for a function that is exposed and can succeed.
	Facts *facts.Entry

	// Caller stands for the sender: signer and context parameters, and arguments proved equal to it.
	Caller Sources
	// Plain is the parameters that are mere data, which a caller may choose freely.
	Plain Sources

	state progress
	// acts says that a call of it belongs among its caller's steps.
	acts, retired, arithmetic bool
	// traded is worked out when it is first asked for, since it depends on the facts.
	traded *bool
	// answers are what holds when a boolean function returns true.
	answers []Check
	bounds  map[subject][]*Check
}

type progress uint8

const (
	unvisited progress = iota
	inProgress
	finished
)

// Build resolves the sources and walks every function outside the context files.
func Build(scan *analysis.Scan, sources []Source) *Program {
	p := &Program{
		scan: scan, byPath: map[[2]string]*Module{}, byName: map[string]*Module{}, absent: map[[2]string]*Struct{},
	}
	p.untyped = p.absentStruct(moduleRef{}, "")
	var modules []*Module
	for _, source := range sources {
		for _, tree := range source.Tree.Modules {
			modules = append(modules, p.declare(source.File, tree))
		}
	}
	for _, module := range modules {
		module.names = p.importNames(module, &module.Imports, nil)
	}
	for _, module := range modules {
		p.resolveFields(module)
	}
	p.noteNamesakes()
	for _, f := range p.Functions {
		p.walk(f)
	}
	p.walkSharers()
	for _, f := range p.Functions {
		f.noteProtected()
		f.noteCredentials()
		f.noteObjectUse()
		f.noteSettled()
		f.noteLaunches()
		f.noteRedeemed()
		f.noteFieldUse()
	}
	p.noteAdministered()
	p.doubtUntyped()
	p.Dialect = p.guessDialect()
	return p
}

// walkSharers walks the functions of dependencies that share an object, which the project itself may never call.
// Without them, passing such an object would look like proof of holding it.
func (p *Program) walkSharers() {
	for _, m := range p.Dependencies {
		if m.IsFramework() {
			continue
		}
		for _, f := range m.Functions {
			if f.Body != nil && strings.Contains(f.Body.Text(m.File.Text), "share_object") {
				p.walk(m.functions[f.Name])
			}
		}
	}
}

func (p *Program) declare(file *analysis.File, tree *ast.Module) *Module {
	m := &Module{
		Module: tree, File: file, structs: make(map[string]*Struct, len(tree.Structs)),
		functions: make(map[string]*Function, len(tree.Functions)),
		constants: make(map[string]*constant, len(tree.Constants)),
	}
	// A project's own module wins over a copy of it among the dependencies.
	path := [2]string{m.Address, m.Name}
	if known := p.byPath[path]; known == nil || known.File.Context {
		p.byPath[path] = m
	}
	if known := p.byName[m.Name]; known == nil || known.File.Context {
		p.byName[m.Name] = m
	}
	for _, c := range tree.Constants {
		m.constants[c.Name] = &constant{Constant: c}
	}
	for _, s := range tree.Structs {
		m.structs[s.Name] = &Struct{Struct: s, Module: m, Home: m.Name, Framework: m.IsFramework()}
		if !file.Context {
			p.Structs = append(p.Structs, m.structs[s.Name])
		}
	}
	functions := make([]Function, len(tree.Functions))
	for i, f := range tree.Functions {
		functions[i].Function, functions[i].Module = f, m
		m.functions[f.Name] = &functions[i]
		if !file.Context && f.Body != nil {
			p.Functions = append(p.Functions, &functions[i])
		}
	}
	if file.Context {
		p.Dependencies = append(p.Dependencies, m)
	} else {
		p.Modules = append(p.Modules, m)
	}
	return m
}

// FunctionOf returns the function that an entry stands for, or nil if that is a dependency's.
func (p *Program) FunctionOf(entry *facts.Entry) *Function {
	if p.byEntry == nil {
		p.byEntry = map[*facts.Entry]*Function{}
		for _, f := range p.Functions {
			if f.Facts != nil {
				p.byEntry[f.Facts] = f
			}
		}
	}
	return p.byEntry[entry]
}

// ExposedTaking lists the exposed functions that have a parameter of the struct with that label.
func (p *Program) ExposedTaking(label string) []*Function {
	if p.takers == nil {
		p.takers = map[string][]*Function{}
		for _, f := range p.Functions {
			p.noteTaker(f)
		}
	}
	return p.takers[label]
}

func (p *Program) noteTaker(f *Function) {
	for _, param := range f.Params {
		if s := param.Type.Struct; s != nil && !s.Framework && f.Exposed() {
			label := s.Label()
			if known := p.takers[label]; len(known) == 0 || known[len(known)-1] != f {
				p.takers[label] = append(known, f)
			}
		}
	}
}

// HasFunction reports whether one of the module's functions passes a test.
func (m *Module) HasFunction(test func(*Function) bool) bool {
	return slices.ContainsFunc(m.Functions, func(f *ast.Function) bool { return test(m.functions[f.Name]) })
}

// At returns a place within the function.
func (f *Function) At(span syntax.Span) analysis.Site {
	return analysis.Site{File: f.Module.File, Span: span, Function: f.Name}
}

// Quote returns a short excerpt of the function's source.
func (f *Function) Quote(span syntax.Span) string { return span.Excerpt(f.Module.File.Text) }

// Exposed reports whether anybody can call it with success. `entry` opens a function whatever its visibility.
func (f *Function) Exposed() bool {
	return (f.Visibility == ast.Public || f.Entry) && !f.IsInitializer() && !f.retired
}

// IsInitializer reports whether the chain runs it, once, when the module is published.
func (f *Function) IsInitializer() bool {
	return (f.Name == "init" || f.Name == "init_module") && f.Visibility == ast.Private && !f.Entry
}

// Uses reports whether the function's own body has any of the operators.
func (f *Function) Uses(operators ...ast.Op) bool {
	return slices.ContainsFunc(operators, func(op ast.Op) bool { return f.operators&(1<<op) != 0 })
}

// IsView reports whether it is declared a query.
func (f *Function) IsView() bool { return slices.Contains(f.Attributes, "view") }

// Param returns the parameter that a value was reached from, or nil.
func (f *Function) Param(o Origin) *Value {
	if o.Root <= 0 {
		return nil
	}
	return f.Params[o.Root-1]
}
