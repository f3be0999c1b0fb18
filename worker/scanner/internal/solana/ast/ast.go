// Package ast is the syntax tree of a Rust file, reduced to what the analysis reads.
package ast

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/syntax"
)

// Kind says what a Node is, and so which of its fields are in use.
type Kind uint8

// Types and patterns reuse the kinds of the expressions that they look like.
// Brackets, `unsafe`, references in types and patterns, and lifetimes leave no node.
const (
	Opaque  Kind = iota // something that the analysis has no use for, such as `_` or `fn(u8)`
	Number              // Name
	Text                // Name: a string, byte string or character with its quotes
	Bool                // Name
	Path                // X::Name<List>
	Field               // X.Name
	Index               // X[Y]
	Call                // X(List)
	Method              // X.Name::<Y>(List)
	Macro               // Name!(List)
	Try                 // X?
	Cast                // X as Y
	Unary               // Name X, where Name is one of ! - * & &mut
	Binary              // X Name Y
	Assign              // X Name Y, where Name is =, += and so on
	Range               // X..Y, either of which may be nil
	Tuple               // (List)
	Array               // [List], or [List; Y]
	Struct              // X { List, ..Y }, where List holds Members
	Member              // Name: X
	Closure             // |List| X
	Block               // { List }, whose value is its last node unless that is a statement
	Stmt                // X;
	Let                 // let X: List[0] = Y else Z;
	Matches             // let X = Y as a condition, or matches!(Y, X)
	If                  // if X Y else Z
	Match               // match X { List }, where List holds Arms
	Arm                 // X if Y => Z
	While               // while X Y, or loop Y when X is nil
	For                 // for X in Y Z
	Return              // return X
	Break               // break X, or continue
	Repeat              // $( List )* in the body of a macro
	Bind                // Name @ X in a pattern; X may be nil
	Rest                // .. in a pattern
	Either              // List joined by | in a pattern
)

// Node is an expression, statement, pattern or type.
type Node struct {
	syntax.Span
	Kind    Kind
	Name    string
	X, Y, Z *Node
	List    []*Node
}

// Is reports whether the node is present and of that kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Qualifier returns the segment before the last one of a path, or "".
func (n *Node) Qualifier() string {
	if n.Kind != Path || n.X == nil {
		return ""
	}
	return n.X.Name
}

// Root returns the first segment of a path.
func (n *Node) Root() string {
	for n.X.Is(Path) {
		n = n.X
	}
	return n.Name
}

// HasSegment reports whether any segment of a path is that name.
func (n *Node) HasSegment(name string) bool {
	for ; n.Is(Path); n = n.X {
		if n.Name == name {
			return true
		}
	}
	return false
}

// Attribute is #[Name(Args)]. Only the attributes that the analysis reads keep their arguments.
type Attribute struct {
	// Root and Name are the first and last segments of its path.
	Root, Name string
	Args       []Argument
}

// Argument is `Key = Value`, `Key: Value`, a bare Key such as `mut` or `token::mint`, or a bare Value.
type Argument struct {
	syntax.Span
	Key   string
	Value *Node
}

// Attributes are those of one item or field.
type Attributes []Attribute

// Has reports whether an attribute of that name is present.
func (as Attributes) Has(name string) bool {
	return slices.ContainsFunc(as, func(a Attribute) bool { return a.Name == name })
}

// Args joins the arguments of all attributes of that name. The result is not to be changed.
func (as Attributes) Args(name string) []Argument {
	var args []Argument
	for _, a := range as {
		switch {
		case a.Name != name:
		case args == nil:
			args = slices.Clip(a.Args)
		default:
			args = append(args, a.Args...)
		}
	}
	return args
}

// Derives reports whether any of the traits is derived.
func (as Attributes) Derives(traits ...string) bool {
	return slices.ContainsFunc(as.Args("derive"), func(a Argument) bool { return slices.Contains(traits, a.Key) })
}

// File lists a file's items, however deeply they were nested. Test code is left out.
type File struct {
	// Modules begins with the file itself.
	Modules []*Module
	Funcs   []*Func
	Types   []*Type
	Consts  []*Const
	Uses    []Use
	Aliases []*Alias
	Impls   []Impl
	// Traits names those that it declares.
	Traits []string
	// MacroRules are the macros that it defines, and Expansions those that it invokes as items.
	MacroRules []*MacroRules
	Expansions []Expansion
	// Macros names the macros invoked as items, such as entrypoint.
	Macros []string
	// Items counts those of every kind, listed here or not.
	Items       int
	Diagnostics []syntax.Diagnostic
}

// Module is a file, an inline module, or the declaration `mod name;`.
type Module struct {
	Name   string
	Parent *Module
	Attrs  Attributes
	// Elsewhere marks a declaration whose body is another file, and Test one that only tests compile.
	Elsewhere, Test bool
}

// Func is a function or method with a body.
type Func struct {
	syntax.Span
	Name     string
	NameSpan syntax.Span
	Module   *Module
	// Receiver is the type of the enclosing impl, or the enclosing trait.
	Receiver string
	Attrs    Attributes
	Public   bool
	// Generics names its type parameters, followed by those of its impl.
	Generics []string
	// Params begins with one named self, of no type, in a method.
	Params []Param
	Result *Node
	Body   *Node
	// Calls lists the Call and Method nodes in the body and the attributes.
	Calls []*Node
}

// IsMethod reports whether the function takes self.
func (f *Func) IsMethod() bool { return len(f.Params) > 0 && f.Params[0].Type == nil }

// Param is a function's parameter.
type Param struct {
	Pattern, Type *Node
	// Borrowed says that the type is a reference, and Mutable that it is &mut.
	Borrowed, Mutable bool
}

// Type is a struct, union or enum.
type Type struct {
	syntax.Span
	Name   string
	Module *Module
	Attrs  Attributes
	Enum   bool
	// Fields holds the fields of a struct. Those of a tuple struct are named 0, 1 and so on.
	Fields []FieldDecl
	// Payloads holds, for an enum, the type in each variant that wraps just one.
	Payloads map[string]*Node
}

// FieldDecl is a named field. Its span is that of the name.
type FieldDecl struct {
	syntax.Span
	Name  string
	Type  *Node
	Attrs Attributes
}

// Const is a constant or static.
type Const struct {
	Name   string
	Module *Module
	// Receiver is the type of the enclosing impl, if any.
	Receiver    string
	Type, Value *Node
}

// Use is one leaf of a use tree. Name is what it is known as, or * for a glob.
type Use struct {
	Name string
	Path *Node
	// Optional says that a cfg attribute leaves it out of some builds.
	Optional bool
}

// Alias is `type Name = Type;` outside an impl.
type Alias struct {
	Name   string
	Module *Module
	Type   *Node
}

// Impl says that a type implements a trait.
type Impl struct{ Type, Trait string }

// MacroRules is a macro of the project's own, with those of its rules that take a list of fragments.
type MacroRules struct {
	Name   string
	Module *Module
	Rules  []*MacroRule
}

// MacroRule is one rule of a macro, read as ordinary code in which $name is a name.
type MacroRule struct {
	Params []string
	// Repeats says that the last of the Params stands for any number of arguments.
	Repeats bool
	// Code is set for a rule that gives an expression or statements, and Items for one that gives items.
	Code  *Func
	Items *File
}

// Expansion is a macro invoked as an item.
type Expansion struct {
	syntax.Span
	Name   string
	Module *Module
	// Args is nil unless they are all types or names.
	Args []*Node
}
