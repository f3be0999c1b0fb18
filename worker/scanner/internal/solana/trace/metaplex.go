package trace

import (
	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// metaplex knows the assertions of the mpl_utils crate, and how a token's metadata is loaded. It returns nil for any
// other function.
func (t *tracer) metaplex(n, callee *ast.Node, args []*model.Value) *model.Value {
	if callee.Qualifier() == "Metadata" && len(args) == 1 && args[0].Kind == model.Info {
		return t.loadMetadata(n, callee, args[0].Account)
	}
	if t.rootOf(callee) != "mpl_utils" {
		return nil
	}
	switch {
	case callee.Name == "assert_signer" && args[0].IsAccount():
		t.requireSignature(n.Span, args[0].Account)
	case callee.Name == "assert_owned_by" && args[0].IsAccount() && len(args) > 1:
		t.require(n, compare("==", aspect(model.Owner, args[0].Account), args[1]))
	case callee.Name == "assert_derivation" && len(args) > 2 && args[1].IsAccount():
		t.require(n, compare("==", keyOf(args[1]), derivedAddress(flatten(args[2]), args[0])))
		return &model.Value{Kind: model.Bump}
	default:
		return nil
	}
	return unknown
}

// loadMetadata knows the older loader, which tests the owner, and the newer one, which does not.
func (t *tracer) loadMetadata(n, callee *ast.Node, account *model.Account) *model.Value {
	switch callee.Name {
	case "from_account_info":
		account.Establish(model.OwnerChecked, t.point(n.Span))
	case "try_from":
	default:
		return nil
	}
	return t.decode(n, account, callee.X, callee.Name, false)
}
