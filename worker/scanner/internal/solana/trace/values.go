package trace

import (
	"math/bits"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/roles"
	"github.com/assay/assay/worker/scanner/internal/syntax"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var (
	// transparent holds the generic types that stand for their last argument.
	transparent = words.Of("Box Option Result Ref RefMut Rc Arc COption")
	fractions   = words.Of("decimal fraction fixed precise number wad rate ratio")
	floats      = words.Of("f32 f64 I80F48 U64F64 I64F64 U68F60")
)

// constant keeps only the start of a long literal, which is enough to tell seeds apart.
func constant(name string) *model.Value {
	const most = 128
	return &model.Value{Kind: model.Const, Name: name[:min(len(name), most)]}
}

// compose makes a value that inherits the origins and inputs of its parts.
func compose(kind model.Kind, name string, parts ...*model.Value) *model.Value {
	v := &model.Value{Kind: kind, Name: name, Parts: parts}
	for _, part := range parts {
		v.Origin |= part.Origin
		v.Inputs |= part.Inputs
	}
	return v
}

// aspect is the key, owner or another side of an account.
func aspect(kind model.Kind, account *model.Account) *model.Value {
	side := &account.Sides[kind-model.Info]
	// What an account's bytes stand for goes by its name, which may yet change.
	if *side != nil && kind != model.Data {
		return *side
	}
	v := &model.Value{Kind: kind, Account: account}
	switch kind {
	case model.Key, model.Owner, model.IsSigner:
		v.Origin = model.FromIdentity
	case model.Lamports:
		v.Origin, v.Type = model.FromState|model.FromBalance, "u64"
	case model.Data:
		v.Origin = model.FromState
		if hashSysvars.In(account.Name) {
			v.Origin |= model.FromClock | model.Hashed
		}
	}
	*side = v
	return v
}

// contents is what an account holds, decoded.
func contents(account *model.Account) *model.Value {
	side := &account.Sides[model.State-model.Info]
	if known := *side; known != nil && known.Type == account.Type && known.Decl == account.Decl {
		return known
	}
	v := &model.Value{
		Kind: model.State, Account: account, Origin: model.FromState, Type: account.Type, Decl: account.Decl,
	}
	if clocks[account.Type] {
		v.Origin = model.FromClock
	}
	*side = v
	return v
}

// bareType strips Box, Option, Result and the like from a type, and a project's own name for Result.
func bareType(typ *ast.Node) *ast.Node {
	for typ != nil && len(typ.List) > 0 && (transparent[typ.Name] || strings.HasSuffix(typ.Name, "Result")) {
		typ = typ.List[0]
	}
	return typ
}

func isFractional(typ string) bool {
	if !words.Capitalized(typ) {
		return typ == "f32" || typ == "f64"
	}
	return floats[typ] || typ != "Pubkey" && fractions.Ends(roles.Noun(typ))
}

// typed adds a declared type to a value that has none.
func (t *tracer) typed(v *model.Value, typ *ast.Node) *model.Value {
	typ = bareType(typ)
	if typ.Is(ast.Path) && typ.Name == "u128" && v.Type == "u64" {
		// It was widened by `into`, which leaves no trace.
		return converted(v, typ.Name)
	}
	if !typ.Is(ast.Path) || v.Type != "" {
		return v
	}
	switch v.Kind {
	case model.State:
		if v.Name == "" {
			t.identify(v.Account, typ)
			return contents(v.Account)
		}
	case model.Unknown, model.Computed, model.Argument:
	default:
		return v
	}
	c, named := *v, t.typeOf(typ)
	c.Type, c.Decl = named.name, named.decl
	if isFractional(c.Type) {
		c.Origin |= model.Fractional
	} else if clocks[c.Type] {
		c.Origin |= model.FromClock
	}
	return &c
}

// returned gives a function's result the type that is declared for it.
func (t *tracer) returned(result *model.Value, declared *ast.Node) *model.Value {
	typ := bareType(declared)
	if !typ.Is(ast.Path) {
		return result
	}
	if bits, _ := model.Width(typ.Name); bits == 64 && result.Kind == model.Computed && result.From(model.Fractional) {
		// Whatever it was worked out in, it is a whole number from here on.
		whole := retyped(result, namedType{name: typ.Name})
		whole.Origin &^= model.Fractional
		return whole
	}
	if result.Kind == model.Const && isVariantName(result.Name) && result.Name != "None" {
		// A helper that can give only one answer decides its caller's branches.
		return given(result)
	}
	return t.asObject(t.typed(result, typ), typ.Name)
}

// number normalises a literal, so that 0u64 is 0.
func number(text string) *model.Value {
	v := constant(text)
	text = v.Name
	if strings.HasPrefix(text, "0x") {
		return v
	}
	if at := strings.IndexAny(text, "uif"); at > 0 {
		v.Name, v.Type = text[:at], text[at:]
	}
	v.Name = strings.ReplaceAll(v.Name, "_", "")
	if floats[v.Type] || strings.ContainsAny(v.Name, ".e") {
		v.Origin = model.Fractional
	}
	return v
}

type inputPart struct {
	parent *model.Input
	name   string
}

// newInput names an argument, or a part of the argument whole.
func (t *tracer) newInput(name string, span syntax.Span, whole *model.Value) *model.Value {
	v := *whole
	v.Kind, v.Name = model.Argument, name
	if len(t.ins.Inputs) == bits.Len64(^uint64(0)) {
		// With no bit left to follow it by, the value is as good as unknown.
		return unknown
	}
	v.Input = &model.Input{
		Name: name, Type: v.Type, Site: t.site(span), Bit: 1 << len(t.ins.Inputs), Parent: whole.Input,
	}
	v.Input.Term = &facts.Term{Op: facts.Input, Name: name, Type: v.Type}
	v.Input.Presumed = whole.Input != nil && whole.Input.Presumed
	v.Inputs = v.Input.Bit
	t.ins.Inputs = append(t.ins.Inputs, v.Input)
	return &v
}

// pieceOf is an unnamed part of an argument, such as the result of decoding it.
func pieceOf(argument *model.Value) *model.Value {
	return &model.Value{Kind: model.Argument, Input: argument.Input, Inputs: argument.Inputs}
}

func (t *tracer) inputField(n *ast.Node, whole *model.Value, name string) *model.Value {
	key := inputPart{whole.Input, name}
	if t.parts[key] == nil {
		put(&t.parts, key, t.newInput(name, n.Span, t.member(pieceOf(whole), whole, name)))
	}
	return t.parts[key]
}

// member gives v, a new value, the type of a field of owner.
func (t *tracer) member(v, owner *model.Value, name string) *model.Value {
	field := t.table.Field(owner.Decl, name)
	if field == nil {
		return v
	}
	typ := bareType(field.Type)
	if (typ.Kind == ast.Array || typ.Name == "Vec") && len(typ.List) > 0 {
		typ = typ.List[0]
	}
	v.Type = typ.Name
	if words.Capitalized(v.Type) && v.Type != "Pubkey" {
		v.Decl = t.table.Type(owner.Decl.Scope(), typ)
	}
	if isFractional(v.Type) {
		v.Origin |= model.Fractional
	}
	return v
}
