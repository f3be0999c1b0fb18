package symbols

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
)

// maxExpandedFuncs bounds the functions that macros add to a project.
const maxExpandedFuncs = 4096

// Expansion is one use of a macro's rule.
type Expansion struct {
	// Params are the rule's, and Args what they stand for, to be looked up in Scope.
	Params []string
	Args   []*ast.Node
	Scope  Scope
}

// substitute replaces the name of a parameter with that of its argument.
func (x *Expansion) substitute(name string) string {
	if at := slices.Index(x.Params, name); at >= 0 {
		return x.Args[at].Name
	}
	return name
}

// Macro finds the rule of one of the project's macros that takes that many arguments, and the file that has it.
func (t *Table) Macro(from Scope, name string, arguments int) (*ast.MacroRule, *File) {
	macro := nearest(from, t.macros.scoped[scopedName{"", name}])
	if macro == nil {
		return nil, nil
	}
	for _, rule := range macro.Item.Rules {
		if len(rule.Params) == arguments || rule.Repeats && arguments >= len(rule.Params)-1 {
			return rule, macro.File
		}
	}
	return nil, nil
}

// expandItems declares the functions and impls that the project's macros generate.
func (t *Table) expandItems() {
	limit := len(t.Funcs) + maxExpandedFuncs
	for _, file := range t.Files {
		for _, use := range file.Syntax.Expansions {
			scope := Scope{File: file, Module: use.Module}
			rule, home := t.Macro(scope, use.Name, len(use.Args))
			if rule == nil || rule.Items == nil {
				continue
			}
			for _, args := range rounds(rule, use.Args) {
				if len(t.Funcs)+len(rule.Items.Funcs)+len(rule.Items.Impls) <= limit {
					limit -= len(rule.Items.Impls)
					t.expand(rule.Items, home, &Expansion{rule.Params, args, scope})
				}
			}
		}
	}
}

// rounds gives a rule that repeats one list of arguments for each of the repeated ones.
func rounds(rule *ast.MacroRule, args []*ast.Node) (lists [][]*ast.Node) {
	if !rule.Repeats {
		return [][]*ast.Node{args}
	}
	fixed := args[:len(rule.Params)-1]
	for _, repeated := range args[len(fixed):] {
		lists = append(lists, append(slices.Clip(fixed), repeated))
	}
	return lists
}

func (t *Table) expand(items *ast.File, home *File, x *Expansion) {
	for _, template := range items.Funcs {
		item := *template
		item.Name, item.Receiver = x.substitute(item.Name), x.substitute(item.Receiver)
		t.addFunc(&Func{Item: &item, File: home, module: item.Module, Expansion: x})
	}
	for _, impl := range items.Impls {
		t.addImpl(ast.Impl{Type: x.substitute(impl.Type), Trait: impl.Trait})
	}
}
