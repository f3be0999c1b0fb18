package trace

import (
	"cmp"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

const systemProgramID = "system_program::ID"

var (
	tokenAccountType = &ast.Node{Kind: ast.Path, Name: "TokenAccount"}

	clocks      = words.Of("Clock SlotHashes RecentBlockhashes")
	sysvars     = words.Of("Rent EpochSchedule StakeHistory Fees EpochRewards")
	hashSysvars = words.Of("blockhash blockhashes slothashes hashes")
	hashes      = words.Of("hash hashv keccak sha blake digest xorshift")
	// notable functions are those whose calls some rule reads.
	notable              = words.Of("swap load_instruction_at load_current_index")
	checkedIntrospection = words.Of("load_instruction_at_checked load_current_index_checked get_instruction_relative")
	// wrappers return their first argument, for all that the analysis cares.
	wrappers = words.Of("Ok Some from try_from from_ref from_le_bytes from_be_bytes from_ne_bytes new_from_array " +
		"borrow borrow_mut likely unlikely cast_slice cast_slice_mut " +
		"try_cast_slice try_cast_slice_mut from_iter from_bool identity cast")
	// accountTraits have the methods of an account, which may be called as functions.
	accountTraits = words.Of("AccountInfo AccountsClose")
	containers    = words.Of("Box Cursor Pubkey Address Rc RefCell")
	harmless      = words.Of("drop size_of sol_log sol_log_data sol_log_params log set_return_data")
	equalities    = words.Of("cmp_pubkeys pubkey_eq address_eq keys_equal")
)

// library knows the functions of std and of the Solana crates. It returns nil for any other.
func (t *tracer) library(n, callee *ast.Node, args []*model.Value) *model.Value {
	name, owner := callee.Name, callee.Qualifier()
	switch {
	case clocks[owner]:
		return t.clock(n, callee, args)
	case len(args) == 0 && name == "id":
		return t.programID(callee)
	case len(args) == 0:
		return nullary(callee)
	}
	type knowledge = func(n, callee *ast.Node, args []*model.Value) *model.Value
	sources := [...]knowledge{t.runtime, t.address, t.crossProgram, t.codec, t.steelFunction, t.metaplex, t.assertion}
	for _, known := range sources {
		if v := known(n, callee, args); v != nil {
			return v
		}
	}
	wraps := wrappers[name] || name == "new" && containers[owner]
	if wraps && len(args) == 1 && (!args[0].IsAccount() || owner == "" || containers[owner]) {
		return t.wrapped(n, owner, args[0])
	}
	if words.Capitalized(name) {
		return compose(model.Computed, name, args...)
	}
	return nil
}

// runtime knows the functions on accounts, sysvars and plain values. It returns nil for any other.
func (t *tracer) runtime(n, callee *ast.Node, args []*model.Value) *model.Value {
	name, owner := callee.Name, callee.Qualifier()
	switch {
	case accountTraits[owner] && args[0].IsAccount():
		return t.accountMethod(&ast.Node{Span: n.Span, Name: name}, args[0], args[1:])
	case name == "try_from" && args[0].Kind == model.Info && isBareWrapper(owner):
		return t.wrapBare(n, wrapperTypes[owner], args[0])
	case name == "from_ref" && owner == "slice":
		return compose(model.List, "", args...)
	case name == "with_capacity":
		return compose(model.List, "")
	case harmless[name]:
		return unknown
	case name == "from_account_info" && sysvars[owner] && args[0].IsAccount():
		t.requireAddress(n, args[0].Account, owner)
		return &model.Value{Type: owner}
	case strings.HasPrefix(name, "next_account") && args[0].Kind == model.Accounts:
		if name == "next_account_infos" {
			return tail(args[0], 0)
		}
		return t.nextAccount(n, args[0])
	case equalities[name] && len(args) == 2:
		return compare("==", args[0], args[1])
	case owner == "mem" && args[0].Account != nil:
		return t.exchange(n, name, args)
	case owner == "accessor" && args[0].Kind == model.Info:
		// anchor_spl reads these fields of a token account at their offsets, and checks nothing.
		token := t.decode(n, args[0].Account, tokenAccountType, name, false)
		return t.stateField(token, strings.Replace(name, "authority", "owner", 1))
	case checkedIntrospection[name] && args[len(args)-1].IsAccount():
		t.requireAddress(n, args[len(args)-1].Account, "Instructions")
		return t.introspected(name, args[0])
	case name == "from_str" && containers[owner] && args[0].Kind == model.Const:
		return args[0]
	case name == "check_id":
		return compare("==", args[0], t.programID(callee))
	case name == "sol_memcmp", name == "min", name == "max":
		return t.pure(name, args)
	case hashes.Starts(name):
		v := compose(model.Computed, name, args...)
		v.Origin |= model.Hashed
		noteMessage(v)
		return v
	}
	return nil
}

func isBareWrapper(name string) bool {
	wrapper, known := wrapperTypes[name]
	return known && wrapper <= model.Signer
}

// wrapBare knows Signer::try_from and its kin, which make the test that the type stands for.
func (t *tracer) wrapBare(n *ast.Node, wrapper model.Wrapper, info *model.Value) *model.Value {
	switch wrapper {
	case model.Signer:
		t.requireSignature(n.Span, info.Account)
	case model.Wallet:
		info.Account.Establish(model.OwnerChecked, t.point(n.Span))
	}
	return info
}

func (t *tracer) wrapped(n *ast.Node, typ string, v *model.Value) *model.Value {
	switch {
	case v.Kind == model.Accounts && typ != "",
		v.Kind == model.List && !containers[typ] && typ != "" && v.Any(isAccounts):
		return nil
	case typ == "" || containers[typ] && v.Kind != model.Data:
		return v
	case v.Kind == model.Data && typ != "Cursor":
		return converted(compose(model.Computed, "bytes", t.read(n, v)), typ)
	}
	return converted(v, typ)
}

func isAccounts(v *model.Value) bool { return v.Kind == model.Accounts }

// pure is a function that only computes. Taking a minimum bounds its arguments.
func (t *tracer) pure(name string, args []*model.Value) *model.Value {
	v := compose(model.Computed, name, args...)
	if name == "min" || name == "max" {
		v.Type = cmp.Or(args[0].Type, args[len(args)-1].Type)
	}
	if name == "min" || name == "clamp" {
		t.ins.Bounded |= v.Inputs
		t.ins.Capped |= v.Inputs
		t.ins.Compared |= v.Inputs
	}
	return v
}

// nullary is a call such as Vec::new() or Pubkey::default().
func nullary(callee *ast.Node) *model.Value {
	switch {
	case callee.Name == "get_return_data":
		responder := &model.Value{Kind: model.Computed, Name: model.Responder, Origin: model.FromAbsentCode}
		return compose(model.List, "", responder, &model.Value{Origin: model.FromAbsentCode})
	case callee.Name == "new" && callee.Qualifier() == "Vec":
		return compose(model.List, "")
	case callee.Name == "get" || callee.Name == "new":
		return unknown
	case callee.Name == "default" && callee.Qualifier() != "Pubkey" && callee.Qualifier() != "Address":
		return &model.Value{Kind: model.Record, Name: callee.Name, Type: callee.Qualifier()}
	}
	return constant(callee.Name)
}

func (t *tracer) clock(n, callee *ast.Node, args []*model.Value) *model.Value {
	if callee.Name == "from_account_info" && len(args) == 1 && args[0].IsAccount() {
		t.requireAddress(n, args[0].Account, callee.Qualifier())
	} else if t.codec(n, callee, args) == nil {
		t.absent(n, callee.Name, args)
	}
	return &model.Value{Origin: model.FromClock, Type: callee.Qualifier()}
}
