package trace

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// Many programs take their three plainest checks from a crate of helpers. Absent code gets the benefit of every
// doubt, so one call of `check_signer` would excuse an account from all other tests. These names say what they test.
var (
	assertionVerbs = words.Of("assert check ensure expect load require validate verify")
	assertionWords = words.Of("assert check ensure expect load require validate verify is account info by program")
	signerWords    = words.Of("signer signed")
	ownerWords     = words.Of("owner owned")
	keyWords       = words.Of("key keys pubkey pubkeys address eq equal")
)

// assertion knows a call such as check_signer(account), assert_owned_by(account, id) or
// check_account_key(account, key). It returns nil for any other.
func (t *tracer) assertion(n, callee *ast.Node, args []*model.Value) *model.Value {
	account, name := args[0], callee.Name
	if account.Kind != model.Info || !assertionVerbs.Starts(name) {
		return nil
	}
	isVariable := func(v *model.Value) bool { return v.Kind != model.Const }
	switch {
	case isOnlyAbout(name, signerWords) && !slices.ContainsFunc(args[1:], isVariable):
		t.requireSignature(n.Span, account.Account)
	case len(args) < 2 || slices.ContainsFunc(args[2:], isVariable):
		return nil
	case isOnlyAbout(name, ownerWords) && args[1].Kind == model.Const:
		t.require(n, compare("==", aspect(model.Owner, account.Account), args[1]))
	case isOnlyAbout(name, keyWords):
		t.require(n, compare("==", keyOf(account), keyOf(args[1])))
	default:
		return nil
	}
	return unknown
}

// isOnlyAbout reports whether a name has a word of the subject, and otherwise only those that any assertion may.
func isOnlyAbout(name string, subject words.Set) bool {
	for word := range strings.SplitSeq(name, "_") {
		if !subject[word] && !assertionWords[word] {
			return false
		}
	}
	return subject.In(name)
}
