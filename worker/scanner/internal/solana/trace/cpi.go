package trace

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/roles"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// These mark the values that stand for an instruction not yet invoked.
const (
	systemInstruction  = "system instruction"
	tokenInstruction   = "token instruction"
	libraryInstruction = "library instruction"
	cpiBuilder         = "builder"
	accountMeta        = "account meta"

	associatedInstruction = "associated token instruction"
)

var (
	// systemRoles and tokenRoles name the accounts that the instruction builders take, in order.
	systemRoles = map[string][]string{
		"transfer": {"from", "to"}, "create_account": {"from", "to"}, "create_account_with_seed": {"from", "to"},
		"allocate": {"to"}, "assign": {"to"},
	}
	tokenRoles = map[string][]string{
		"transfer": {"from", "to", "authority"}, "transfer_checked": {"from", "mint", "to", "authority"},
		"mint_to": {"mint", "to", "authority"}, "mint_to_checked": {"mint", "to", "authority"},
		"burn": {"from", "mint", "authority"}, "burn_checked": {"from", "mint", "authority"},
		"close_account": {"from", "to", "authority"}, "approve": {"from", "", "authority"},
		"revoke":        {"from", "authority"},
		"set_authority": {"from", "", "", "authority"}, "freeze_account": {"from", "mint", "authority"},
		"thaw_account": {"from", "mint", "authority"}, "sync_native": {"to"},
		"initialize_account": {"to", "mint"}, "initialize_mint": {"mint"},
	}
	signerRoles = words.Of("authority owner payer signer admin user funder")
	invokers    = words.Of("invoke invoke_signed invoke_unchecked invoke_signed_unchecked slice_invoke " +
		"slice_invoke_signed")
)

// crossProgram knows the functions that build and make cross-program calls. It returns nil for any other.
func (t *tracer) crossProgram(n, callee *ast.Node, args []*model.Value) *model.Value {
	name, owner := callee.Name, callee.Qualifier()
	switch {
	case owner == "CpiContext" && len(args) > 1:
		return compose(model.CPIContext, "", args...)
	case args[0].Kind == model.CPIContext:
		t.anchorCPI(n, name, args)
		return unknown
	case invokers[name] && len(args) > 1:
		t.invoke(n, args)
		return unknown
	case name == "invoke_seeded" && len(args) == 4 && args[2].IsAccount():
		// Solitaire passes all the accounts, and signs with the seeds of the one that it is given.
		seeds := compose(model.List, "", append(slices.Clip(args[2].Account.Seeds), &model.Value{Kind: model.Bump})...)
		t.invoke(n, []*model.Value{args[0], compose(model.List, ""), seeds})
		return unknown
	case name == "invoke_transfer_checked" && len(args) == 9:
		// spl_token_2022::onchain takes the program, four parties, the hook's accounts, the amount,
		// the decimals and the seeds.
		cpi := t.newCPI(n, "transfer_checked", args[0], args[8:])
		cpi.Target, cpi.Args = model.TokenProgram, args[6:8]
		t.finishCPI(cpi, positionalRoles(tokenRoles[cpi.Name], args[1:]), compose(model.List, "", args[1:5]...))
		return unknown
	case owner == "AccountMeta" || owner == "InstructionAccount":
		return meta(name, args)
	case name == model.CreatesAssociated && len(args) <= 4:
		v := compose(model.Computed, name, args...)
		v.Type = associatedInstruction
		return v
	case owner == "Instruction" && strings.HasPrefix(name, "new_with"):
		v := compose(model.Record, "", args...)
		v.Fields = []model.Field{{Name: "program_id", Value: args[0]}}
		return v
	case strings.HasSuffix(owner, "CpiBuilder"):
		instruction := strings.TrimSuffix(owner, "CpiBuilder")
		return &model.Value{Kind: model.Record, Name: cpiBuilder, Type: instruction, Parts: args}
	case strings.HasSuffix(owner, "instruction"), owner == "instructions" && args[0].Kind == model.Key,
		owner == "bpf_loader_upgradeable" && name == "upgrade":
		v := compose(model.Computed, name, args...)
		switch root := t.rootOf(callee); {
		case strings.Contains(owner, "system") || strings.Contains(root, "system"):
			v.Type = systemInstruction
		case tokenRoles[name] != nil:
			v.Type = tokenInstruction
		default:
			v.Type = libraryInstruction
		}
		return v
	}
	return nil
}

func (t *tracer) rootOf(path *ast.Node) string {
	if imported := t.frame.scope.File.Import(path.Root()); imported != nil {
		return imported.Root()
	}
	return path.Root()
}

// cpiMethod knows the methods of CpiContext, of builders and of Pinocchio's instruction structs.
func (t *tracer) cpiMethod(n *ast.Node, args []*model.Value) *model.Value {
	receiver := args[0]
	switch {
	case receiver.Kind == model.CPIContext:
		if n.Name == "with_signer" && len(args) == 2 {
			return compose(model.CPIContext, "", receiver.Parts[0], receiver.Parts[1], args[1])
		}
		return receiver
	case receiver.Kind != model.Record:
		return nil
	case strings.HasPrefix(n.Name, "invoke"):
		cpi := t.newCPI(n, words.Snake(receiver.Type), unknown, args[1:])
		cpi.Target, cpi.Args = model.LibraryTarget, []*model.Value{receiver}
		if receiver.Name == cpiBuilder {
			cpi.Program = receiver.Parts[0]
		} else {
			cpi.Target = targetOf(cpi.Name, receiver)
		}
		t.finishCPI(cpi, receiver.Fields, receiver)
		return unknown
	case receiver.Name == cpiBuilder && len(args) > 1:
		return withField(receiver, n.Name, args[1])
	}
	return nil
}

// isOwnTransfer knows the project's own copy of one of Pinocchio's structs that move tokens. Its fields say more
// than the bytes that it puts together.
func isOwnTransfer(method string, call *model.Value) bool {
	if call.Kind != model.Record || !strings.HasPrefix(method, "invoke") {
		return false
	}
	name := words.Snake(call.Type)
	lacks := func(role string) bool { return call.Field(role) == nil }
	return strings.HasPrefix(name, "transfer") && tokenRoles[name] != nil && !lacks("amount") &&
		!slices.ContainsFunc(tokenRoles[name], lacks)
}

// targetOf tells the system and token programs' instructions by their names and accounts.
func targetOf(name string, accounts *model.Value) model.Target {
	switch {
	case systemRoles[name] != nil && accounts.Field("authority") == nil && accounts.Kind == model.Record:
		return model.SystemProgram
	case tokenRoles[strings.TrimRight(name, "23")] != nil:
		return model.TokenProgram
	}
	return model.AnyProgram
}

func (t *tracer) newCPI(n *ast.Node, name string, program *model.Value, signers []*model.Value) *model.CPI {
	cpi := &model.CPI{Point: t.point(n.Span), Name: name, Program: program}
	// A helper that serves every transfer is not where one of them goes wrong.
	cpi.Invocation, cpi.Site = cpi.Site, cmp.Or(t.frame.lentAt, cpi.Site)
	if len(signers) > 0 {
		cpi.Seeds = withBump(flatten(signers[0]))
		cpi.Signed = len(cpi.Seeds) > 0
	}
	return cpi
}

func (t *tracer) anchorCPI(n *ast.Node, name string, args []*model.Value) {
	ctx := args[0]
	cpi := t.newCPI(n, name, ctx.Parts[0], ctx.Parts[2:])
	cpi.Args = args[1:]
	cpi.ByToken2022 = n.Kind == ast.Call && n.X.HasSegment("token_2022")
	// A generated client, whose path has a `cpi` in it, calls whichever program it is given.
	if n.Kind != ast.Call || !n.X.HasSegment("cpi") {
		cpi.Target = targetOf(name, ctx.Parts[1])
		if cpi.Target == model.AnyProgram && n.Kind == ast.Call && t.rootOf(n.X) == "anchor_spl" {
			cpi.Target = model.LibraryTarget
		}
	}
	t.finishCPI(cpi, ctx.Parts[1].Fields, ctx.Parts[1])
}

func (t *tracer) invoke(n *ast.Node, args []*model.Value) {
	ix := args[0]
	cpi := t.newCPI(n, "", unknown, args[2:])
	cpi.Args = []*model.Value{ix}
	var roles []model.Field
	switch {
	case ix.Kind == model.Argument:
		cpi.Program = ix
	case ix.Field("program_id") != nil:
		cpi.Program = ix.Field("program_id")
	case ix.Type == systemInstruction:
		cpi.Name, cpi.Target, cpi.Args = ix.Name, model.SystemProgram, ix.Parts
		roles = positionalRoles(systemRoles[ix.Name], ix.Parts)
	case ix.Type == tokenInstruction:
		cpi.Name, cpi.Target, cpi.Program, cpi.Args = ix.Name, model.TokenProgram, ix.Parts[0], ix.Parts
		roles = positionalRoles(tokenRoles[ix.Name], ix.Parts[1:])
	case ix.Type == associatedInstruction:
		cpi.Name, cpi.Target, cpi.Args = ix.Name, model.LibraryTarget, ix.Parts
		roles = positionalRoles([]string{"payer", "wallet", "mint"}, ix.Parts)
	case ix.Type == libraryInstruction:
		cpi.Name, cpi.Target, cpi.Args = ix.Name, model.LibraryTarget, ix.Parts
		if first := ix.Parts[0]; first.Kind == model.Key && strings.Contains(first.Account.Name, "program") {
			cpi.Program = first
		}
	}
	t.finishCPI(cpi, roles, compose(model.List, "", args[1], ix))
}

func positionalRoles(names []string, args []*model.Value) []model.Field {
	roles := make([]model.Field, min(len(names), len(args)))
	for i := range roles {
		roles[i] = model.Field{Name: names[i], Value: args[i]}
	}
	return roles
}

// finishCPI records the call and what it means for each account in it.
func (t *tracer) finishCPI(cpi *model.CPI, cast []model.Field, accounts *model.Value) {
	if cpi.Name == "create" && slices.ContainsFunc(cast, isAssociatedRole) {
		cpi.Name = model.CreatesAssociated
	}
	for _, role := range cast {
		role.Value = t.accountAt(role.Value)
		castRole(cpi, role)
	}
	if t.signsForAnother(cpi) {
		cpi.Signed, cpi.Seeds = false, nil
	}
	accounts.Each(func(v *model.Value) {
		if v.Kind == model.Address {
			v = t.accountAt(v)
		}
		if (v.IsAccount() || v.Kind == model.Key) && !slices.Contains(cpi.Accounts, v.Account) {
			cpi.Accounts = append(cpi.Accounts, v.Account)
			v.Account.Grant(model.InCPI)
			if len(cast) == 0 && v.Account.Wrapper == model.Raw && isSignerMeta(accounts, v.Account) {
				// The roles are not known, and the callee may want this one's signature.
				v.Account.Grant(model.SignsCPI)
			}
			if cpi.Signed && v.Account.Ever(model.SignsCPI) && (cpi.Target != model.SystemProgram || cpi.Moves()) {
				v.Account.Grant(model.ProgramSigned)
			}
			if v.Account.Wrapper == model.Typed && cpi.Changes(v.Account) {
				put(&t.lastCPI, v.Account, cpi)
			}
		}
	})
	for _, arg := range cpi.Args {
		t.ins.Passed |= arg.Inputs
	}
	if program := t.accountAt(cpi.Program); program.IsAccount() || program.Kind == model.Key {
		program.Account.Grant(model.InCPI)
	}
	cpi.Amount = amountOf(cpi)
	if cpi.Target == model.SystemProgram && cpi.To != nil && cpi.Name != "transfer" {
		cpi.To.Grant(model.Created)
		if cpi.Signed && cpi.To.Seeds == nil {
			cpi.To.Seeds = cpi.Seeds
			if bump := cpi.Seeds[len(cpi.Seeds)-1]; bump.Kind == model.Argument && !cpi.To.Ever(model.KeyVetted) {
				derivation := model.Derivation{Point: cpi.Point, Bump: bump, Account: cpi.To}
				t.ins.Derivations = append(t.ins.Derivations, derivation)
			}
		}
	}
	t.scan.Budget.Spend(recordCost)
	t.changes++
	t.ins.CPIs = append(t.ins.CPIs, cpi)
}

// accountAt returns the key of the account that a derived or stored address has been compared with, since a
// call may be built from either. Any other value comes back as it is.
func (t *tracer) accountAt(address *model.Value) *model.Value {
	if address.Kind != model.Address && (address.Kind != model.State || address.Name == "") {
		return address
	}
	isThere := func(l model.Link) bool {
		isSame := l.Other.Same(address) || l.Other.Kind == model.Address && slices.Equal(l.Other.Parts, address.Parts)
		return l.Own.Kind == model.Key && l.Other.Kind == address.Kind && isSame
	}
	t.scan.Budget.Spend(nodeCost * len(t.ins.Accounts))
	for _, account := range t.ins.Accounts {
		if account.Linked(isThere) {
			return aspect(model.Key, account)
		}
	}
	return address
}

// signsForAnother reports whether a call's seeds are those of another account than its authority, as when one
// helper signs every transfer. The authority then has to sign for itself.
func (t *tracer) signsForAnother(cpi *model.CPI) bool {
	authority := cpi.Authority
	if !cpi.Signed || cpi.Target != model.TokenProgram {
		return false
	}
	if authority == nil || !authority.Bare() || len(authority.Links) > 0 {
		return false
	}
	shape := cpi.Seeds.Shape()
	return t.ins.AnyAccount(func(a *model.Account) bool { return a.Seeds != nil && a.Seeds.Shape() == shape })
}

// isAssociatedRole knows the accounts by which Anchor's and Pinocchio's Create is that of an associated token account.
func isAssociatedRole(role model.Field) bool {
	return role.Name == "associated_token" || role.Name == "wallet"
}

func castRole(cpi *model.CPI, role model.Field) {
	account := role.Value.Account
	if !role.Value.IsAccount() && role.Value.Kind != model.Key {
		return
	}
	name := role.Name
	if name == "to" && cpi.Name == "burn" {
		// That is what Anchor's first releases called the source.
		name = "from"
	}
	if cpi.Name == model.CreatesAssociated && castAssociated(cpi, name, account) {
		return
	}
	switch name {
	case "from", "source", "account", "account_or_mint":
		if cpi.Name == "mint_to" || cpi.Target == model.SystemProgram && role.Name == "account" {
			cpi.To = account
			break
		}
		cpi.From = account
		if cpi.Target == model.SystemProgram {
			cpi.Authority = account
			account.Establish(model.SignsCPI, cpi.Point)
		}
	case "to", "destination", "account_to_allocate", "account_to_assign":
		cpi.To = account
		account.Grant(model.Credited)
	case "mint":
		cpi.Mint = account
	default:
		if signerRoles.Ends(roles.Noun(role.Name)) && (cpi.Target != model.SystemProgram || role.Name != "owner") {
			cpi.Authority = account
			account.Establish(model.SignsCPI, cpi.Point)
		}
		return
	}
	if cpi.Target == model.TokenProgram {
		account.Grant(model.TokenChecked)
	}
}

// amountOf finds the amount among the arguments of a transfer, mint or burn. Decimals follow it in the checked forms.
func amountOf(cpi *model.CPI) *model.Value {
	name, checked := strings.CutSuffix(cpi.Name, "_checked")
	last := len(cpi.Args) - 1
	switch {
	case name != "transfer" && name != "mint_to" && name != "burn", last < 0:
		return nil
	case cpi.Args[last].Kind == model.Record:
		return cmp.Or(cpi.Args[last].Field("amount"), cpi.Args[last].Field("lamports"), unknown)
	case checked && last > 0:
		return cpi.Args[last-1]
	}
	return cpi.Args[last]
}

// meta is an account's address and whether it has to sign. Pinocchio says that in the name of the constructor.
func meta(constructor string, args []*model.Value) *model.Value {
	signs := args[len(args)-1]
	if len(args) == 1 && constructor != "from" {
		signs = constant(strconv.FormatBool(strings.HasSuffix(constructor, "signer")))
	}
	return compose(model.Computed, accountMeta, args[0], signs)
}

// isSignerMeta reports whether a call whose roles are not known may ask for the account's signature.
// Where its list of metas is in sight, that says so.
func isSignerMeta(call *model.Value, account *model.Account) bool {
	isMeta := func(v *model.Value) bool {
		return v.Name == accountMeta && len(v.Parts) == 2 && v.Parts[0].Account == account
	}
	if call.Any(isMeta) {
		return call.Any(func(v *model.Value) bool { return isMeta(v) && !isLiteral(v.Parts[1], "false") })
	}
	return account.Bare() && !account.Ever(model.Credited) && len(account.Reads) == 0 && !account.Linked(isOtherProgram)
}

func isOtherProgram(link model.Link) bool {
	return link.Other.Foreign || strings.HasSuffix(link.Other.Name, "::ID")
}

// castAssociated takes the roles that mean something else in the creation of an associated token account.
func castAssociated(cpi *model.CPI, role string, account *model.Account) (taken bool) {
	switch role {
	case "authority", "wallet":
		cpi.Holder = account
	case "associated_token", "account":
		// The called program derives the address.
		cpi.To = account
		account.Grant(model.KeyVetted | model.TokenChecked)
	default:
		return false
	}
	return true
}
