package trace

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/parser"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
	"github.com/assay/assay/worker/scanner/internal/words"
)

const (
	// accountsRecord names the Record that holds an Accounts struct.
	accountsRecord = "accounts struct"
	maxNesting     = 4
)

var wrapperTypes = map[string]model.Wrapper{
	"AccountInfo": model.Raw, "UncheckedAccount": model.Raw, "AccountView": model.Raw,
	"SystemAccount": model.Wallet, "Signer": model.Signer,
	"Account": model.Typed, "InterfaceAccount": model.Typed, "LazyAccount": model.Typed,
	"ProgramAccount": model.Typed, "CpiAccount": model.Typed, "ProgramState": model.Typed,
	"AccountLoader": model.Loader, "Loader": model.Loader,
	"Program": model.Builtin, "Interface": model.Builtin, "Sysvar": model.Builtin,
}

// mintPowers are the constraints by which a new mint gives somebody a hold on its tokens.
var mintPowers = words.Of("mint::authority mint::freeze_authority extensions::permanent_delegate::delegate " +
	"extensions::close_authority::authority extensions::transfer_hook::authority")

func isAccountsStruct(decl *symbols.Type) bool {
	return decl != nil && decl.Item.Attrs.Derives("Accounts")
}

// declareAccount makes an account of a wrapper type, or returns nil for any other type.
func (t *tracer) declareAccount(name string, at model.Point, typ *ast.Node) *model.Value {
	wrapper, known := wrapperTypes[typ.Name]
	if !known || wrapper >= model.Typed && len(typ.List) == 0 {
		return nil
	}
	account := t.newAccount(name, at)
	account.Wrapper = wrapper
	if wrapper >= model.Typed {
		t.identify(account, typ.List[0])
		account.Foreign = t.isForeign(typ.List[0], account.Decl)
		account.Grant(model.OwnerChecked | model.TagChecked)
	}
	if wrapper == model.Builtin {
		id := &model.Value{Kind: model.Const, Name: account.Type, Foreign: true}
		t.check(at.Span, compare("==", aspect(model.Key, account), id), true)
	}
	switch {
	case wrapper == model.Signer:
		t.requireSignature(at.Span, account)
	case wrapper == model.Wallet:
		account.Grant(model.OwnerChecked)
	case wrapper == model.Typed || typ.Name == "Sysvar":
		return contents(account)
	}
	return aspect(model.Info, account)
}

// isForeign reports whether a type is declared in, or imported by name from, another crate.
func (t *tracer) isForeign(typ *ast.Node, decl *symbols.Type) bool {
	if decl != nil {
		return !decl.File.SharesCrate(t.frame.scope.File)
	}
	root := t.rootOf(typ)
	return root != typ.Name && root != "crate" && root != "super" && root != "state"
}

// accountsStruct takes the accounts that a #[derive(Accounts)] struct declares and applies its
// constraints. args are the handler's arguments, which #[instruction(..)] names in order.
func (t *tracer) accountsStruct(decl *symbols.Type, args []*model.Value, nesting int) *model.Value {
	return t.fillStruct(decl, args, func(_ int, field ast.FieldDecl) *model.Value {
		return t.accountField(field, isPeeled(decl), nesting)
	})
}

// tryAccounts knows Other::try_accounts(program, accounts), by which one handler passes its own accounts, or the
// remaining ones, to another. It returns nil where those are not in sight.
func (t *tracer) tryAccounts(callee *ast.Node, args []*model.Value) *model.Value {
	if callee.X == nil || len(args) < 2 {
		return nil
	}
	decl, list := t.typeOf(callee.X).decl, args[1]
	switch {
	case !isAccountsStruct(decl) || t.frame.depth >= maxCallDepth:
		return nil
	case list.Kind == model.Accounts:
		return t.accountsStruct(decl, nil, 0)
	case list.Name != "to_account_infos" || len(list.Parts) != 1 || len(list.Parts[0].Fields) != len(decl.Item.Fields):
		return nil
	}
	return t.fillStruct(decl, nil, func(i int, _ ast.FieldDecl) *model.Value { return list.Parts[0].Fields[i].Value })
}

// fillStruct is accountsStruct with the accounts that take gives.
func (t *tracer) fillStruct(
	decl *symbols.Type, args []*model.Value, take func(int, ast.FieldDecl) *model.Value,
) *model.Value {
	t.used[decl.Item] = true
	record := &model.Value{Kind: model.Record, Name: accountsRecord, Type: decl.Item.Name, Decl: decl}
	t.within(t.ins.Func.Item, decl.Scope(), func() {
		named := decl.Item.Attrs.Args("instruction")
		t.scan.Budget.Spend(nodeCost * len(named))
		for i, arg := range named {
			if i < len(args) {
				t.declare(arg.Key, args[i])
			} else {
				t.declare(arg.Key, t.newInput(arg.Key, arg.Span, t.typed(unknown, arg.Value)))
			}
		}
		fields := decl.Item.Fields
		if len(fields) > model.MaxAccounts {
			surplus := fields[model.MaxAccounts].To(fields[len(fields)-1].Span)
			t.scan.Skip(decl.File.File, surplus, "an instruction cannot take this many accounts")
			fields = fields[:model.MaxAccounts]
		}
		for i, field := range fields {
			v := take(i, field)
			record.Fields = append(record.Fields, model.Field{Name: field.Name, Value: v})
			t.declare(field.Name, v)
		}
		for i, field := range fields {
			if v := record.Fields[i].Value; v.IsAccount() {
				t.constrain(v, field.Attrs.Args("account"))
			} else {
				t.constrainGroup(field.Attrs.Args("account"))
			}
		}
	})
	return record
}

func (t *tracer) accountField(field ast.FieldDecl, peeled bool, nesting int) *model.Value {
	typ, at := bareType(field.Type), t.point(field.Span)
	declare := t.declareAccount
	if peeled {
		declare = t.peel
	}
	if v := declare(field.Name, at, typ); v != nil {
		v.Account.Optional = field.Type.Name == "Option"
		return v
	}
	inner := t.table.Type(t.frame.scope, typ)
	hasRoom := nesting < maxNesting && len(t.ins.Accounts) < model.MaxAccounts && !t.scan.Budget.Exhausted()
	if hasRoom && (isAccountsStruct(inner) || isPeeled(inner)) {
		return t.accountsStruct(inner, nil, nesting+1)
	}
	if peeled && typ.Kind == ast.Path && len(typ.List) > 0 {
		// In Solitaire, a type with an argument wraps one account that holds such a thing.
		account := t.newAccount(field.Name, at)
		account.Wrapper, account.Foreign = model.Typed, true
		account.Grant(model.Vetted &^ (model.Signed | model.Escaped))
		t.identify(account, typ.List[0])
		return contents(account)
	}
	// A nested struct that is absent may hold any signer and any check.
	t.newAccount(field.Name, at).Grant(model.Vetted)
	return unknown
}

func (t *tracer) constrain(v *model.Value, constraints []ast.Argument) {
	account := v.Account
	account.Declared = true
	if !t.scan.Budget.Spend(nodeCost * len(constraints)) {
		return
	}
	for _, c := range constraints {
		flagConstraint(account, c.Key)
		if c.Key == "signer" {
			t.requireSignature(c.Span, account)
		}
	}
	for _, c := range constraints {
		if c.Value == nil {
			continue
		}
		n := &ast.Node{Span: c.Span}
		if c.Key == "" {
			t.require(n, t.eval(parser.ParseQuoted(t.frame.scope.File.Text, c.Value.Span)))
		} else {
			t.valueConstraint(n, v, c, constraints)
		}
	}
}

// constrainGroup applies the constraints on a nested Accounts struct, which can only be conditions.
func (t *tracer) constrainGroup(constraints []ast.Argument) {
	for _, c := range constraints {
		if c.Key == "constraint" {
			t.require(&ast.Node{Span: c.Span}, t.eval(c.Value))
		}
	}
}

func flagConstraint(account *model.Account, key string) {
	switch key {
	case "mut":
		account.Mutable = true
	case "init", "zero":
		account.Mutable, account.Init, account.Blank = true, true, key == "zero"
	case "init_if_needed":
		account.Mutable, account.InitIfNeeded = true, true
	case "dup":
		account.MayRepeat = true
	case "seeds::program":
		account.Foreign = true
	}
}

func (t *tracer) valueConstraint(n *ast.Node, v *model.Value, c ast.Argument, all []ast.Argument) {
	account, value := v.Account, t.eval(c.Value)
	if mintPowers[c.Key] && (account.Init || account.InitIfNeeded) {
		model.Append(&account.Powers, model.Power{Point: t.point(c.Span), Name: c.Key, Holder: keyOf(value)})
	}
	equal := func(own, other *model.Value) { t.assume(n, compose(model.Condition, "==", own, keyOf(other)), true) }
	switch c.Key {
	case "constraint":
		t.require(n, value)
	case "address":
		equal(keyOf(v), value)
	case "owner":
		equal(aspect(model.Owner, account), keyOf(value))
	case "has_one", "belongs_to":
		equal(t.stateField(contents(account), c.Value.Name), value)
	case "seeds":
		equal(keyOf(v), compose(model.Address, "", t.declaredSeeds(n, account, value, all)...))
	case "seeds::program":
		if value.Kind == model.Key || value.IsAccount() {
			account.SeedProgram = value.Account
		}
	case "bump":
		if value.Kind == model.State && value.Account == account {
			account.BumpField = value.Name
		}
		// With init, Anchor searches for the canonical bump and compares.
		if !account.Init && !account.InitIfNeeded {
			t.derivation(n, value, account)
		} else {
			t.ins.Canonical |= value.Inputs
		}
	case "payer", "realloc::payer":
		if value.IsAccount() {
			value.Account.Grant(model.SignsCPI)
		}
	case "space":
		t.checkRoom(n, account, c.Value)
	case "realloc":
		t.write(n, aspect(model.Data, account), "resize", value)
	case "close":
		t.close(c.Span, account, value)
	case "token::mint", "associated_token::mint", "mint::authority":
		_, field, _ := strings.Cut(c.Key, "::")
		account.Grant(model.OwnerChecked)
		t.tokenConstraint(n, account, field, value)
	case "token::authority", "associated_token::authority":
		t.tokenConstraint(n, account, "owner", value)
		if c.Key != "token::authority" {
			account.Grant(model.Associated)
			address := compose(model.Address, "", keyOf(value))
			account.Link(model.Link{Point: t.point(n.Span), Own: keyOf(v), Other: address})
		}
	}
}

func (t *tracer) declaredSeeds(n *ast.Node, account *model.Account, list *model.Value, all []ast.Argument) model.Seeds {
	seeds := append(model.Seeds{}, flatten(list)...)
	if len(seeds) < 2 || slices.ContainsFunc(all, func(c ast.Argument) bool { return c.Key == "bump" }) {
		return seeds
	}
	// The first Anchor releases took the bump as the last seed.
	if !account.Init {
		t.derivation(n, seeds[len(seeds)-1], account)
	}
	return withBump(seeds)
}

// tokenConstraint ties a field of a token account or mint to a key. It says nothing about the
// other account, which the caller may still choose.
func (t *tracer) tokenConstraint(n *ast.Node, account *model.Account, field string, value *model.Value) {
	own := t.stateField(contents(account), field)
	// With `init` it is an assignment, and no guard.
	if !account.Init {
		t.check(n.Span, compose(model.Condition, "==", own, keyOf(value)), true)
	}
	t.equate(n, own, keyOf(value))
	if value.Kind == model.State && value.Name != "" && field == "owner" {
		t.equate(n, value, own)
	}
}
