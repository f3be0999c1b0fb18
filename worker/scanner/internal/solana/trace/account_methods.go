package trace

import (
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// This file models the methods of an account.

// accountMethod knows the methods of AccountInfo and of Anchor's wrappers.
func (t *tracer) accountMethod(n *ast.Node, receiver *model.Value, args []*model.Value) *model.Value {
	account, name := receiver.Account, n.Name
	decoded := receiver.Kind == model.State && account.Wrapper == model.Raw
	if kind, ok := infoMethods[name]; ok && (!decoded || name == "key" || name == "to_account_info") {
		if kind == model.Lamports && t.asides == 0 {
			account.Grant(model.BalanceRead)
		}
		return aspect(kind, account)
	}
	switch name {
	case "try_borrow", "try_borrow_mut":
		return aspect(model.Data, account)
	case "load_init":
		account.Establish(model.FreshnessChecked, t.point(n.Span))
		fallthrough
	case "load", "load_mut":
		// A loader tests the tag each time, even one that was made unchecked.
		account.Grant(model.TagChecked)
		if name == "load_mut" {
			account.Grant(model.LoadedMutably)
		}
		if n.Y != nil && account.Wrapper == model.Raw {
			// The project's own loader for any account, which is told the type.
			account.Establish(model.OwnerChecked, t.point(n.Span))
			return t.decode(n, account, n.Y, name, false)
		}
		return contents(account)
	case "deserialize_data":
		return t.decode(n, account, n.Y, name, true)
	case "data_is_empty", "is_data_empty", "try_data_is_empty":
		return compare("==", aspect(model.DataLen, account), zero)
	case "signer_key":
		t.requireSignature(n.Span, account)
		return aspect(model.Key, account)
	case "reload":
		delete(t.lastCPI, account)
		account.Grant(model.Reloaded)
	case "close", "close_unchecked":
		t.close(n.Span, account, append(args, unknown)[0])
	case "assign":
		account.Grant(model.Closed)
	case "is_writable":
		// Steel's returns the account, for the next test in the chain.
		return receiver
	case "exit":
		account.Grant(model.Saved)
	case "executable":
	default:
		if len(args) == 0 {
			return t.lazyField(n, receiver)
		}
		return t.accountMethodWith(n, account, args[0])
	}
	return unknown
}

// lazyField knows the getters that a LazyAccount has for each of its fields. It returns nil for any other method.
func (t *tracer) lazyField(n *ast.Node, state *model.Value) *model.Value {
	name, isGetter := strings.CutPrefix(n.Name, "load_")
	name = strings.TrimPrefix(name, "mut_")
	if !isGetter || state.Account.Wrapper != model.Typed || t.table.Field(state.Decl, name) == nil {
		return nil
	}
	if t.ownMethod(state, n.Name) != nil {
		return nil
	}
	return t.read(&ast.Node{Span: n.Span, Name: name}, t.fieldValue(n, state, name))
}

func (t *tracer) accountMethodWith(n *ast.Node, account *model.Account, arg *model.Value) *model.Value {
	lamports := aspect(model.Lamports, account)
	switch n.Name {
	case "is_owned_by", "owned_by":
		return compare("==", aspect(model.Owner, account), arg)
	case "add_lamports":
		t.credit(n, account, arg)
	case "sub_lamports":
		t.store(n, lamports, compose(model.Computed, "-", lamports, arg))
	case "set_lamports":
		t.store(n, lamports, arg)
	case "realloc", "resize":
		if arg.IsZero() {
			account.Grant(model.Closed)
		}
	default:
		return nil
	}
	return unknown
}
