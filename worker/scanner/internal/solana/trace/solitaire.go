package trace

import (
	"cmp"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// solitaireAccounts returns the struct of a handler written for Solitaire,
// `fn(&ExecutionContext, &mut Accounts, Data)`, or nil.
func (t *tracer) solitaireAccounts(fn *symbols.Func) *symbols.Type {
	params := fn.Item.Params
	if len(params) != 3 || params[0].Type == nil || params[0].Type.Name != "ExecutionContext" {
		return nil
	}
	if decl := t.table.Type(scopeOf(fn), params[1].Type); isPeeled(decl) {
		return decl
	}
	return nil
}

func isPeeled(decl *symbols.Type) bool { return decl != nil && decl.Item.Attrs.Derives("FromAccounts") }

func (b *builder) solitaireHandler(fn *symbols.Func) {
	b.root(fn, true, func() {
		b.ins.Exposed = true
		data := fn.Item.Params[2]
		accounts := b.accountsStruct(b.solitaireAccounts(fn), nil, 0)
		// Its list of all accounts goes only into cross-program calls.
		ctx := compose(model.Context, "", unknown)
		b.enterRoot(fn, []*model.Value{ctx, accounts, b.argument(data.Pattern, data.Type, false)})
	})
}

// layers is what the wrappers around a Solitaire account demand of it.
type layers struct {
	signer, mutable bool
	// seed is that of Derive, and state the constant argument of Data.
	seed, state string
}

// peel declares the account behind nested wrappers and aliases such as Mut<Signer<Info>>, or returns nil.
func (t *tracer) peel(name string, at model.Point, typ *ast.Node) *model.Value {
	const maxLayers = 12
	var demands layers
	scope := t.frame.scope
	for range maxLayers {
		demands.note(typ)
		switch alias := t.table.Alias(scope, typ); {
		case typ.Name == "Info", typ.Name == "AccountInfo", typ.Name == "Data", typ.Name == "Sysvar":
			return t.peeledAccount(t.newAccount(name, at), scope, typ, demands)
		case alias != nil:
			scope, typ = alias.Scope(), alias.Item.Type
		case solitaireWrappers[typ.Name] && len(typ.List) > 0:
			typ = typ.List[0]
		default:
			return nil
		}
	}
	return nil
}

var solitaireWrappers = words.Of("Mut MaybeMut Signer System Derive Option Box")

func (l *layers) note(typ *ast.Node) {
	l.signer = l.signer || typ.Name == "Signer"
	l.mutable = l.mutable || typ.Name == "Mut" || typ.Name == "MaybeMut"
	for _, arg := range typ.List {
		switch arg.Kind {
		case ast.Text:
			l.seed = arg.Name
		case ast.Opaque:
			l.state = cmp.Or(l.state, arg.Name)
		}
	}
}

func (t *tracer) peeledAccount(
	account *model.Account, scope symbols.Scope, typ *ast.Node, demands layers,
) *model.Value {
	n := &ast.Node{Span: account.Point.Span}
	account.Declared, account.Mutable = true, demands.mutable
	if demands.signer {
		t.requireSignature(n.Span, account)
	}
	if demands.seed != "" {
		t.require(n, compare("==", aspect(model.Key, account), compose(model.Address, "", constant(demands.seed))))
	}
	if len(typ.List) == 0 {
		return aspect(model.Info, account)
	}
	named := t.typeIn(scope, typ.List[0])
	account.Wrapper, account.Type, account.Decl = model.Peeled, named.name, named.decl
	account.Init, account.InitIfNeeded = demands.state == "Uninitialized", demands.state == "MaybeInitialized"
	account.Grant(model.OwnerChecked)
	switch {
	case typ.Name == "Sysvar":
		account.Wrapper = model.Builtin
	case named.decl == nil && (named.name == "SplAccount" || named.name == "SplMint"):
		account.Type = map[string]string{"SplAccount": "TokenAccount", "SplMint": "Mint"}[named.name]
	}
	return contents(account)
}

// solitaireMethod knows the methods that Solitaire's traits give every account. It returns nil for any other.
func (t *tracer) solitaireMethod(n *ast.Node, args []*model.Value) *model.Value {
	account := args[0].Account
	if !t.table.Imports("solitaire") {
		return nil
	}
	switch {
	case n.Name == "info":
		return aspect(model.Info, account)
	case n.Name == "size":
		return unknown
	case n.Name == "is_initialized":
		account.Grant(model.FreshnessChecked)
		if own := t.table.Method(t.frame.scope, "Data", n.Name); own != nil {
			return t.follow(n, own, args)
		}
		return compare("!=", aspect(model.DataLen, account), zero)
	case n.Name == "verify_derivation" && len(args) == 3:
		t.derive(n, account, args[2])
		return unknown
	case n.Name == "create" && len(args) >= 4:
		// The runtime accepts the seeds' signature only for the address that they derive.
		if account.Seeds == nil {
			t.derive(n, account, args[1])
		}
		// Where Solitaire is among the files, its own code says how it copes with a funded address.
		if own := t.table.BlanketMethod(t.frame.scope, n.Name); own != nil {
			return t.follow(n, own, args)
		}
		cpi := t.newCPI(n, "create_account", unknown, []*model.Value{compose(model.List, "", account.Seeds...)})
		cpi.Target = model.SystemProgram
		parties := []*model.Value{args[len(args)-2], args[0]}
		t.finishCPI(cpi, positionalRoles(systemRoles["transfer"], parties), compose(model.List, "", parties...))
		return unknown
	}
	return nil
}

// derive ties an account to the address that its type derives from a value.
func (t *tracer) derive(n *ast.Node, account *model.Account, from *model.Value) {
	seeds := []*model.Value{constant(account.Type), from}
	if from.Kind == model.Record {
		seeds = seeds[:1]
		for _, field := range from.Fields[:min(len(from.Fields), maxMergedParts)] {
			seeds = append(seeds, field.Value)
		}
	}
	t.require(n, compare("==", aspect(model.Key, account), compose(model.Address, "", seeds...)))
}
