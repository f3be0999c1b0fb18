package model

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// Type is a resolved type. It is never nil: an unknown type has no Name.
type Type struct {
	Name string
	// Struct is set for a struct or an enum, and Param for a type parameter.
	Struct *Struct
	Param  *ast.TypeParam
	Args   []*Type
	// Ref is set for both kinds of reference.
	Ref, Mutable, Func bool
}

var (
	unknownType = &Type{}
	boolType    = &Type{Name: "bool"}
	u64Type     = &Type{Name: "u64"}
	addressType = &Type{Name: "address"}
	signerType  = &Type{Name: "signer"}
	vectorType  = &Type{Name: "vector"}
)

func (p *Program) resolveType(n *names, params []ast.TypeParam, written *ast.Type) *Type {
	if written.Kind == ast.RefType || written.Kind == ast.MutRefType {
		t := p.resolveType(n, params, written.Args[0])
		t.Ref, t.Mutable = true, written.Kind == ast.MutRefType
		return t
	}
	t := p.types.New()
	t.Name, t.Func, t.Args = written.Name, written.Kind == ast.FuncType, p.resolveTypes(n, params, written.Args)
	if written.Kind != ast.NamedType || len(written.Prefix) == 0 && t.isPrimitive() {
		return t
	}
	// The compilers allow no more type parameters than this.
	for i := range params[:min(len(params), 255)] {
		if params[i].Name == t.Name && len(written.Prefix) == 0 {
			t.Param = &params[i]
			return t
		}
	}
	t.Struct = p.structNamed(n, written.Prefix, written.Name)
	t.Name = t.Struct.Name
	return t
}

func (p *Program) resolveTypes(n *names, params []ast.TypeParam, written []*ast.Type) []*Type {
	types := p.typeLists.Make(len(written))
	for i, t := range written {
		types[i] = p.resolveType(n, params, t)
	}
	return types
}

func (p *Program) typeOf(s *Struct, args ...*Type) *Type {
	t := p.types.New()
	t.Name, t.Struct, t.Args = s.Name, s, p.typeLists.Copy(args...)
	return t
}

func (t *Type) isPrimitive() bool {
	switch t.Name {
	case "bool", "address", "signer", "vector", "_":
		return true
	}
	return t.Width() > 0
}

// Width returns the number of bits of an integer type, and 0 for any other.
func (t *Type) Width() int {
	if len(t.Name) < 2 || t.Name[0] != 'u' && t.Name[0] != 'i' {
		return 0
	}
	switch t.Name[1:] {
	case "8":
		return 8
	case "16":
		return 16
	case "32":
		return 32
	case "64":
		return 64
	case "128":
		return 128
	case "256":
		return 256
	}
	return 0
}

// Parts yields the type and every type among its arguments.
func (t *Type) Parts(yield func(*Type) bool) { t.parts(yield) }

func (t *Type) parts(yield func(*Type) bool) bool {
	if !yield(t) {
		return false
	}
	for _, arg := range t.Args {
		if !arg.parts(yield) {
			return false
		}
	}
	return true
}

// Mentions reports whether a type parameter occurs in the type.
func (t *Type) Mentions(param *ast.TypeParam) bool {
	return !t.parts(func(part *Type) bool { return part.Param != param })
}

// Content looks through vectors and options at what they hold.
func (t *Type) Content() *Type {
	for len(t.Args) == 1 && (t.Name == "vector" || t.Name == "Option") {
		t = t.Args[0]
	}
	return t
}

// Is reports whether the type is the named struct of the named module, at whichever address.
func (t *Type) Is(module, name string) bool {
	return t.Struct != nil && t.Name == name && t.Struct.Home == module
}

// IsAsset reports whether the type is fungible funds.
func (t *Type) IsAsset() bool {
	t = t.Content()
	switch t.Name {
	case "Coin", "FungibleAsset":
		return t.Struct != nil
	case "Balance":
		return t.Is("balance", "Balance")
	}
	return false
}

// IsSender reports whether a parameter of the type tells who is calling.
func (t *Type) IsSender() bool { return t.Name == "signer" || t.Name == "TxContext" }

// libraryNumbers are the fixed-point and signed numbers of the frameworks and of common libraries.
var libraryNumbers = words.Of("FixedPoint32 FixedPoint64 UQ32_32 UQ64_64 BigDecimal Decimal I32 I64 I128")

// IsData reports whether anybody can make any value of the type.
func (t *Type) IsData() bool {
	t = t.Content()
	switch t.Name {
	case "signer":
		return false
	case "String", "ID", "Object", "TypeName", "TypeInfo", "Url":
		return true
	case "VecSet", "VecMap", "SimpleMap":
		return len(t.Args) > 0 && t.Args[len(t.Args)-1].IsData()
	}
	return t.isPrimitive() || t.Struct != nil && t.Struct.Module == nil && libraryNumbers[t.Name]
}

// IsCollection reports whether the type is a vector or one of the frameworks' containers.
func (t *Type) IsCollection() bool {
	return t.Name == "vector" || t.Struct != nil && t.Name != "Option" && collectionModules[t.Struct.Home]
}

// isCopyable reports whether the type is a struct or a collection that can be duplicated.
func (t *Type) isCopyable() bool {
	if t.IsAsset() || t.Content().Struct.IsObject() {
		return false
	}
	return t.Name == "Option" || t.IsCollection() || t.Struct != nil && t.Struct.Abilities.Has(ast.Copy)
}

// Label is the type's name, with its module where another struct of the project has the same one.
func (t *Type) Label() string {
	if t.Struct != nil {
		return t.Struct.Label()
	}
	return t.Name
}

// IsOpenToEdits reports whether a mutable reference to the type is all it takes to change or empty it.
func (t *Type) IsOpenToEdits() bool {
	s := t.Struct
	// Another package's type is changed through public functions, or not at all.
	isAbsent := s != nil && s.Module == nil && s.address != "" && !s.Framework
	isOpenByNature := t.Name == "UID" || t.IsAsset() || t.IsCollection() || t.IsData()
	return isOpenByNature || s != nil && s.Editable || isAbsent
}

func sameTypes(a, b []*Type) bool {
	return slices.EqualFunc(a, b, func(x, y *Type) bool {
		return x.Name == y.Name && x.Struct == y.Struct && sameTypes(x.Args, y.Args)
	})
}

// IsText reports whether the type may be bytes or a string.
func (t *Type) IsText() bool { return t.Name == "vector" || t.Name == "String" || t.Name == "" }
