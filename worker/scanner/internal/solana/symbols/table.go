// Package symbols resolves names across the modules and crates of a project, without a compiler.
// It goes by the last two segments of a path and by nearness, which sees through re-exports.
package symbols

import (
	"path"
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/ast"
)

// File is a parsed source file and its place in the project.
type File struct {
	*analysis.File
	Syntax *ast.File
	// Anchor says that it imports from anchor_lang.
	Anchor bool
	// crate is the folder above src, and modules the path from there to this file.
	crate   string
	modules []string
	imports map[string]*ast.Node
	// globs are the modules of its own crate, as paths from the top, of which it imports everything.
	globs [][]string
}

// Decl is an item and the file that declares it.
type Decl[T any] struct {
	Item   *T
	File   *File
	module *ast.Module
	// Expansion is set for an item that a macro declares.
	Expansion *Expansion
}

// The kinds of declaration.
type (
	Func  = Decl[ast.Func]
	Type  = Decl[ast.Type]
	Const = Decl[ast.Const]
	Alias = Decl[ast.Alias]
)

// Scope is the place from which a name is looked up.
type Scope struct {
	File   *File
	Module *ast.Module
	// Self is the type of the enclosing impl.
	Self string
}

// Scope returns the scope in which the item's own names are looked up.
func (d *Decl[T]) Scope() Scope { return Scope{File: d.File, Module: d.module} }

// Table holds the declarations of a project.
type Table struct {
	Files []*File
	// Funcs and Types are in source order.
	Funcs []*Func
	Types []*Type

	funcs, methods index[ast.Func]
	types          index[ast.Type]
	consts         index[ast.Const]
	aliases        index[ast.Alias]
	macros         index[ast.MacroRules]
	// traits lists those that each type implements.
	traits map[string][]string
	// implementers lists the types that implement each trait, and ownTraits holds those that the project declares.
	implementers map[string][]string
	ownTraits    map[string]bool
	fields       map[fieldKey]*ast.FieldDecl
	// crates holds those that some file imports from.
	crates  map[string]bool
	modules map[string]bool
}

type fieldKey struct {
	owner *ast.Type
	name  string
}

// NewFile places a parsed file by its path.
func NewFile(file *analysis.File, syntax *ast.File) *File {
	f := &File{File: file, Syntax: syntax, imports: make(map[string]*ast.Node, len(syntax.Uses))}
	rooted := "/" + strings.TrimSuffix(file.Path, path.Ext(file.Path))
	if at := strings.LastIndex(rooted, "/src/"); at >= 0 {
		f.crate, rooted = rooted[:at], rooted[at+len("/src"):]
	}
	f.modules = strings.Split(rooted[1:], "/")
	if last := len(f.modules) - 1; f.modules[last] == "mod" || f.modules[last] == "lib" {
		f.modules = f.modules[:last]
	}
	for _, use := range syntax.Uses {
		f.imports[use.Name] = use.Path
		if use.Name == "*" && use.Path.Root() == "crate" && len(f.globs) < maxRivals {
			f.globs = append(f.globs, segments(use.Path)[1:])
		}
		f.Anchor = f.Anchor || use.Path.Root() == "anchor_lang"
	}
	return f
}

func segments(n *ast.Node) (names []string) {
	for ; n.Is(ast.Path); n = n.X {
		names = append(names, n.Name)
	}
	slices.Reverse(names)
	return names
}

// importsAllOf reports whether a glob import names the module of another file, or one around it.
func (f *File) importsAllOf(other *File) bool {
	return slices.ContainsFunc(f.globs, func(glob []string) bool {
		return len(glob) > 0 && len(glob) <= len(other.modules) && slices.Equal(glob, other.modules[:len(glob)])
	})
}

// Crate returns the name of the file's crate as other crates spell it, or "".
func (f *File) Crate() string {
	return strings.ReplaceAll(f.crate[strings.LastIndexByte(f.crate, '/')+1:], "-", "_")
}

// SharesCrate reports whether two files are of one crate. Many crates of a workspace may be called `program`.
func (f *File) SharesCrate(other *File) bool { return f.crate == other.crate }

// CrateFolder is the path of the folder that holds the crate's src.
func (f *File) CrateFolder() string { return f.crate }

// Import returns the path that a `use` in this file binds to a name, or nil.
func (f *File) Import(name string) *ast.Node { return f.imports[name] }

// New indexes the files. Those that a test-only `mod` declaration brings in are left out.
func New(files []*File) *Table {
	t := &Table{
		Files: withoutTestModules(files), fields: map[fieldKey]*ast.FieldDecl{},
		modules: map[string]bool{}, traits: map[string][]string{}, crates: map[string]bool{},
		implementers: map[string][]string{}, ownTraits: map[string]bool{},
	}
	for _, file := range t.Files {
		for _, trait := range file.Syntax.Traits {
			t.ownTraits[trait] = true
		}
	}
	for _, file := range t.Files {
		t.addModules(file)
		t.addItems(file)
	}
	t.expandItems()
	t.addAliasedMethods()
	return t
}

// addAliasedMethods lets a type have the functions of an `impl` that calls it by an alias.
func (t *Table) addAliasedMethods() {
	for _, fn := range t.Funcs {
		if fn.Item.Receiver == "" {
			continue
		}
		if alias := t.Alias(fn.Scope(), &ast.Node{Kind: ast.Path, Name: fn.Item.Receiver}); alias != nil {
			if decl := t.Type(alias.Scope(), alias.Item.Type); decl != nil {
				t.methods.add(decl.Item.Name, fn.Item.Name, fn)
			}
		}
	}
}

func (t *Table) addItems(file *File) {
	for _, item := range file.Syntax.Funcs {
		t.addFunc(&Func{Item: item, File: file, module: item.Module})
	}
	for _, item := range file.Syntax.Types {
		decl := &Type{Item: item, File: file, module: item.Module}
		t.Types = append(t.Types, decl)
		t.types.addToModules(item.Name, decl)
		t.addDerived(item)
		for i := range item.Fields {
			t.fields[fieldKey{item, item.Fields[i].Name}] = &item.Fields[i]
		}
	}
	for _, item := range file.Syntax.Consts {
		decl := &Const{Item: item, File: file, module: item.Module}
		if item.Receiver == "" {
			t.consts.addToModules(item.Name, decl)
		} else {
			t.consts.add(item.Receiver, item.Name, decl)
		}
	}
	for _, item := range file.Syntax.Aliases {
		t.aliases.addToModules(item.Name, &Alias{Item: item, File: file, module: item.Module})
	}
	for _, item := range file.Syntax.MacroRules {
		t.macros.add("", item.Name, &Decl[ast.MacroRules]{Item: item, File: file, module: item.Module})
	}
	for _, use := range file.Syntax.Uses {
		t.crates[use.Path.Root()] = true
	}
	for _, impl := range file.Syntax.Impls {
		t.addImpl(impl)
	}
}

// addDerived counts a derived trait as implemented, since the project may declare its default methods.
func (t *Table) addDerived(item *ast.Type) {
	for _, trait := range item.Attrs.Args("derive") {
		if t.ownTraits[trait.Key] {
			t.addImpl(ast.Impl{Type: item.Name, Trait: trait.Key})
		}
	}
}

func (t *Table) addFunc(fn *Func) {
	item := fn.Item
	t.Funcs = append(t.Funcs, fn)
	if item.Receiver == "" {
		t.funcs.addToModules(item.Name, fn)
		return
	}
	t.methods.add(item.Receiver, item.Name, fn)
	t.methods.add("", item.Name, fn)
	if slices.Contains(item.Generics, item.Receiver) {
		t.methods.add(anyType, item.Name, fn)
	}
}

// Func resolves the path of a call, or returns nil for a function that is not in the project.
func (t *Table) Func(from Scope, callee *ast.Node) *Func {
	if owner := callee.Qualifier(); owner != "" && owner[0] <= 'Z' {
		if !t.methods.declares(callee.Name) {
			return nil
		}
		if owner == "Self" {
			return t.Method(from, from.Self, callee.Name)
		}
		if decl := t.Type(from, callee.X); decl != nil {
			return t.Method(decl.Scope(), decl.Item.Name, callee.Name)
		}
		return t.Method(from, owner, callee.Name)
	}
	return t.funcs.resolve(from, callee)
}

// Method finds a function in the impls of a type, or else among the defaults of its traits.
func (t *Table) Method(from Scope, receiver, name string) *Func {
	if receiver == "" || !t.methods.declares(name) {
		return nil
	}
	if own := t.methods.scoped[scopedName{receiver, name}]; len(own) > 0 {
		return nearest(from, own)
	}
	for _, trait := range t.traits[receiver] {
		if fn := nearest(from, t.methods.scoped[scopedName{trait, name}]); fn != nil {
			return fn
		}
	}
	return nil
}

// anyType stands for the receiver in `impl<T: Reader> Loader for T`.
const anyType = "_"

// BlanketMethod finds a method that is implemented for every type with some trait.
func (t *Table) BlanketMethod(from Scope, name string) *Func { return t.Method(from, anyType, name) }

// SoleMethod finds a method whose receiver's type is not known, if only one has that name.
func (t *Table) SoleMethod(name string) *Func {
	if all := t.methods.scoped[scopedName{"", name}]; len(all) == 1 && all[0].Item.IsMethod() {
		return all[0]
	}
	return nil
}

// Type resolves the path of a struct or enum.
func (t *Table) Type(from Scope, name *ast.Node) *Type {
	if !name.Is(ast.Path) {
		return nil
	}
	if name.Name == "Self" {
		name = &ast.Node{Kind: ast.Path, Name: from.Self}
	}
	return t.types.resolve(from, name)
}

// Const resolves the path of a constant.
func (t *Table) Const(from Scope, name *ast.Node) *Const {
	owner := name.Qualifier()
	if owner == "Self" {
		owner = from.Self
	}
	if owner != "" && owner[0] <= 'Z' {
		return nearest(from, t.consts.scoped[scopedName{owner, name.Name}])
	}
	return t.consts.resolve(from, name)
}

// Field finds a named field of a struct.
func (t *Table) Field(owner *Type, name string) *ast.FieldDecl {
	if owner == nil {
		return nil
	}
	return t.fields[fieldKey{owner.Item, name}]
}

// Alias resolves the path of a type alias.
func (t *Table) Alias(from Scope, name *ast.Node) *Alias {
	if !name.Is(ast.Path) || !t.aliases.declares(name.Name) && from.File.Import(name.Name) == nil {
		return nil
	}
	return t.aliases.resolve(from, name)
}

// Imports reports whether some file imports from a crate.
func (t *Table) Imports(crate string) bool { return t.crates[crate] }
