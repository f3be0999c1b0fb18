package trace

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var (
	steelAssertions = words.Of("assert assert_err assert_msg assert_mut assert_mut_err assert_mut_msg")
	mintType        = &ast.Node{Kind: ast.Path, Name: "Mint"}

	// steelRoles names the leading arguments of Steel's token helpers. The token program and the amount follow.
	steelRoles = map[string][]string{
		"transfer": {"authority", "from", "to"}, "transfer_checked": {"authority", "from", "mint", "to"},
		"mint_to": {"mint", "to", "authority"}, "burn": {"from", "mint", "authority"},
	}
)

// steelMethod knows the tests and loaders that Steel adds to AccountInfo. It returns nil for any other method.
func (t *tracer) steelMethod(n *ast.Node, args []*model.Value) *model.Value {
	receiver, last := args[0], args[len(args)-1]
	account := receiver.Account
	if receiver.Kind != model.Info || !t.table.Imports("steel") {
		return nil
	}
	switch n.Name {
	case "is_executable":
	case "is_empty":
		t.require(n, compare("==", aspect(model.DataLen, account), zero))
	case "has_address", "is_program", "is_sysvar":
		t.require(n, compare("==", keyOf(receiver), keyOf(last)))
	case "has_owner":
		t.require(n, compare("==", aspect(model.Owner, account), last))
	case "has_seeds":
		t.require(n, compare("==", keyOf(receiver), compose(model.Address, "", flatten(args[min(1, len(args)-1)])...)))
	case "is_type":
		t.steelLoad(n, account, n.Y, last)
	case "as_account", "as_account_mut":
		return t.steelLoad(n, account, n.Y, last)
	case "as_mint":
		return t.steelLoad(n, account, mintType, tokenProgramID)
	case "as_token_account", "as_associated_token_account":
		if len(args) == 3 {
			t.require(n, compare("==", keyOf(receiver), compose(model.Address, "", args[1:]...)))
		}
		return t.steelLoad(n, account, tokenAccountType, tokenProgramID)
	case "send", "collect":
		return t.steelLamports(n, args)
	default:
		return nil
	}
	return receiver
}

var tokenProgramID = &model.Value{Kind: model.Const, Name: "spl_token::ID", Foreign: true}

func (t *tracer) steelLoad(n *ast.Node, account *model.Account, typ *ast.Node, owner *model.Value) *model.Value {
	t.require(n, compare("==", aspect(model.Owner, account), owner))
	account.Establish(model.TagChecked, t.point(n.Span))
	return t.decode(n, account, typ, n.Name, false)
}

// steelLamports knows `from.send(amount, to)` and `to.collect(amount, from)`.
func (t *tracer) steelLamports(n *ast.Node, args []*model.Value) *model.Value {
	if len(args) != 3 || !args[2].IsAccount() {
		return nil
	}
	if n.Name == "send" {
		lamports := aspect(model.Lamports, args[0].Account)
		t.store(n, lamports, compose(model.Computed, "-", lamports, args[1]))
		t.credit(n, args[2].Account, args[1])
		return unknown
	}
	cpi := t.newCPI(n, "transfer", unknown, nil)
	cpi.Target, cpi.Args = model.SystemProgram, args[1:2]
	parties := []*model.Value{args[2], args[0]}
	t.finishCPI(cpi, positionalRoles(systemRoles["transfer"], parties), compose(model.List, "", parties...))
	return unknown
}

// steelFunction knows Steel's helpers that create accounts and move tokens. It returns nil for any other function.
func (t *tracer) steelFunction(n, callee *ast.Node, args []*model.Value) *model.Value {
	if args[0].Kind != model.Info || !t.table.Imports("steel") {
		return nil
	}
	name, bumped := strings.CutSuffix(callee.Name, "_with_bump")
	if (name == "create_program_account" || name == "create_account") && len(args) >= 5 {
		t.steelCreate(n, callee, args, bumped)
		return unknown
	}
	if name == model.CreatesAssociated && len(args) > 4 {
		cpi := t.newCPI(n, name, unknown, nil)
		cpi.Target = model.LibraryTarget
		parties := positionalRoles([]string{"payer", "wallet", "account", "mint"}, args)
		t.finishCPI(cpi, parties, compose(model.List, "", args...))
		return unknown
	}
	name, signed := strings.CutSuffix(name, "_signed")
	parties := steelRoles[name]
	if parties == nil || len(args) < len(parties)+2 {
		return nil
	}
	rest := args[len(parties)+1:]
	var signers []*model.Value
	seeds := slices.IndexFunc(rest, func(v *model.Value) bool { return v.Kind == model.List })
	if signed && seeds >= 0 {
		rest, signers = rest[:seeds], rest[seeds:]
	}
	cpi := t.newCPI(n, name, args[len(parties)], signers)
	cpi.Target, cpi.Args, cpi.Signed = model.TokenProgram, rest, signed
	t.finishCPI(cpi, positionalRoles(parties, args), compose(model.List, "", args[:len(parties)]...))
	return unknown
}

// steelCreate takes the new account, the system program, the payer, the owner and the seeds.
// It copes with an address that already holds lamports, so it counts as an allocation.
func (t *tracer) steelCreate(n, callee *ast.Node, args []*model.Value, bumped bool) {
	seeds := append(flatten(args[4]), &model.Value{Kind: model.Bump})
	if bumped {
		seeds[len(seeds)-1] = args[len(args)-1]
	}
	cpi := t.newCPI(n, "allocate", unknown, []*model.Value{compose(model.List, "", seeds...)})
	cpi.Target = model.SystemProgram
	parties := []*model.Value{args[2], args[0]}
	t.finishCPI(cpi, positionalRoles(systemRoles["transfer"], parties), compose(model.List, "", parties...))
	t.identify(args[0].Account, decodedType(callee))
}

// isChainedTest reports whether an absent method is written as Steel's own tests are, which hand the account on.
func (t *tracer) isChainedTest(n *ast.Node, receiver *model.Value) bool {
	return receiver.Kind == model.Info && questions.Starts(n.Name) && t.table.Imports("steel")
}
