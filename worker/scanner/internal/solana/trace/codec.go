package trace

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var (
	decoders = words.Of("deserialize unpack slice bytes load transmute decode parse read")
	copying  = words.Of("deserialize unpack slice")
	loaders  = words.Of("from load deserialize unpack new")
	encoders = words.Of("serialize pack")
	// untagged decoders are those of Borsh, bincode and bytemuck, and Anchor's unchecked one.
	untagged = words.Of("try_from_slice try_from_slice_unchecked deserialize deserialize_reader from_slice " +
		"from_bytes " +
		"from_bytes_mut try_from_bytes try_from_bytes_mut pod_read_unaligned transmute try_deserialize_unchecked")
	views = words.Of("from_bytes from_bytes_mut try_from_bytes try_from_bytes_mut from_bits from_bits_truncate " +
		"from_bits_retain cast cast_ref cast_mut")
	// checkedWrappers test an account's owner and type when made from an AccountInfo.
	checkedWrappers = words.Of("Account InterfaceAccount AccountLoader LazyAccount ProgramAccount Loader CpiAccount")
)

// decodedType returns the T of T::decode or decode::<T>.
func decodedType(callee *ast.Node) *ast.Node {
	switch {
	case len(callee.List) > 0:
		return callee.List[len(callee.List)-1]
	case callee.X != nil && len(callee.X.List) > 0:
		return callee.X.List[len(callee.X.List)-1]
	case isTypeName(callee.Qualifier()) && !checkedWrappers[callee.X.Name],
		callee.Qualifier() == "Account" && callee.Name != "try_from":
		return callee.X
	}
	return nil
}

// codec knows the functions that decode and encode accounts. It returns nil for any other.
func (t *tracer) codec(n, callee *ast.Node, args []*model.Value) *model.Value {
	if len(args) == 0 {
		return nil
	}
	name, last := callee.Name, args[len(args)-1]
	switch {
	case name == "bytes_of":
		return last
	case checkedWrappers[callee.Qualifier()] && strings.HasPrefix(name, "try_from") && last.IsAccount():
		last.Account.Establish(model.OwnerChecked, t.point(n.Span))
		decoded := t.decode(n, last.Account, decodedType(callee), name, name == "try_from_unchecked")
		// An Account that is made by hand is a copy which only its own `exit` saves.
		last.Account.InPlace = wrapperTypes[callee.Qualifier()] != model.Typed
		return decoded
	case isTokenLoader(callee) && last.Kind == model.Info:
		t.require(n, compare("==", aspect(model.Owner, last.Account), tokenProgramID))
		return t.decode(n, last.Account, callee.X, name, false)
	case callee.Qualifier() == "AggregatorAccountData" && name == "new" && last.Kind == model.Info:
		// Switchboard tests the tag of a feed, and leaves its owner to the caller.
		return t.decode(n, last.Account, callee.X, name, false)
	case args[0].Kind == model.State && args[0].Name != "" && views[name]:
		// A field of plain bytes or bits, seen as a struct or as flags.
		view := *args[0]
		view.Type, view.Decl = "", nil
		return t.typed(&view, decodedType(callee))
	case encoders.In(name) || name == "to_writer" || name == "sol_memcpy" || name == "sol_memset":
		if at := slices.IndexFunc(args, isData); at >= 0 && len(args) > 1 {
			t.encode(n, args[at].Account, args[max(1-at, 0)])
			return unknown
		}
	case args[0].Kind == model.Data && decoders.In(name) && !wrappers[name] && !notable[name] && !feedLoaders[name]:
		if callee.Qualifier() == "Pubkey" {
			return t.read(n, args[0])
		}
		// Only the libraries' functions of these names are known to test nothing.
		custom := strings.HasPrefix(name, "from_bytes") && words.Capitalized(callee.Qualifier())
		return t.decode(n, args[0].Account, decodedType(callee), name, untagged[name] && !custom)
	}
	return nil
}

// isTokenLoader knows Pinocchio's loaders of a token account or mint. They test its owner and length, and no more.
func isTokenLoader(callee *ast.Node) bool {
	owner := callee.Qualifier()
	return (owner == "TokenAccount" || owner == "Mint") && strings.HasPrefix(callee.Name, "from_account_")
}

func isData(v *model.Value) bool { return v.Kind == model.Data }

func (t *tracer) decode(
	n *ast.Node, account *model.Account, typ *ast.Node, function string, untagged bool,
) *model.Value {
	if trailer := t.trailer(account, typ); trailer != nil {
		return trailer
	}
	at := t.point(n.Span)
	model.Append(&account.Decodes, model.Decode{Point: at, Function: function, Untagged: untagged})
	if account.Wrapper == model.Raw {
		account.InPlace = !copying.In(function) || strings.HasSuffix(function, "_mut")
		account.Type, account.Decl = "", nil
	}
	if named, known := t.loadedAs[account]; known {
		account.Type, account.Decl = named.name, named.decl
	}
	t.identify(account, typ)
	return contents(account)
}

// trailer knows a second type that is decoded from an account which has just been read as a record with addresses.
// That is something which follows the record, such as a list of extensions. It returns nil in any other case.
func (t *tracer) trailer(account *model.Account, typ *ast.Node) *model.Value {
	last := len(account.Decodes) - 1
	if last < 0 || account.Decl == nil || !typ.Is(ast.Path) || !t.branch.Within(account.Decodes[last].Branch) {
		return nil
	}
	named := t.typeOf(typ)
	if named.decl == nil || named.decl == account.Decl || !slices.ContainsFunc(firstFields(account.Decl), isKeyField) {
		return nil
	}
	return retyped(t.stateField(contents(account), words.Snake(named.name)), named)
}

// identify records the type that an account was last decoded as, once that is known.
func (t *tracer) identify(account *model.Account, typ *ast.Node) {
	if !typ.Is(ast.Path) || account.Type != "" || typ.Qualifier() == "Self" {
		return
	}
	if checkedWrappers[typ.Name] && len(typ.List) > 0 {
		typ = typ.List[len(typ.List)-1]
	}
	account.Generic = len(typ.List) > 0
	named := t.typeOf(typ)
	account.Type, account.Decl = named.name, named.decl
	if last := len(account.Decodes) - 1; last >= 0 && account.Decodes[last].Type == "" {
		account.Decodes[last].Type, account.Decodes[last].Decl = account.Type, account.Decl
	}
}

// encode writes a value into an account's bytes. The fields of decoded state were recorded as they were set.
func (t *tracer) encode(n *ast.Node, account *model.Account, v *model.Value) {
	if v.Kind != model.State || v.Account != account || len(account.Writes) == 0 {
		t.write(n, aspect(model.Data, account), "=", v)
	}
	at := t.point(n.Span)
	t.validations++
	account.Establish(model.Saved, at)
	model.Append(&account.Saves, at)
}

// noteLoaderType knows `Loader::<T>::try_from(account)`, where the project's own loader decodes it only later.
func (t *tracer) noteLoaderType(call *ast.Node, loader *model.Value) {
	if call.Kind != ast.Call || !isWrappedAccount(loader) || call.X.X == nil || len(call.X.X.List) == 0 {
		return
	}
	if typ := decodedType(call.X); typ.Is(ast.Path) && t.typeOf(typ).decl != nil {
		put(&t.loadedAs, loader.Fields[0].Value.Account, t.typeOf(typ))
	}
}
