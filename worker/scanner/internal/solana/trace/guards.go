package trace

import (
	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/syntax"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// maxClauses bounds the clauses read from one condition, whose parts may be shared.
const maxClauses = 256

var (
	emptyValues = words.Of("default none zero zeroed empty")
	closedMarks = words.Of("closed")
)

// flag is a field of an account.
type flag struct {
	account *model.Account
	field   string
}

// require records a condition without which the instruction fails.
func (t *tracer) require(n *ast.Node, condition *model.Value) {
	t.failures++
	t.examine(n, condition)
	t.assume(n, condition, true)
}

// assume records what follows from a condition having that truth.
func (t *tracer) assume(n *ast.Node, condition *model.Value, truth bool) {
	visits := maxClauses
	t.assumeClause(n, condition, truth, &visits)
}

func (t *tracer) assumeClause(n *ast.Node, c *model.Value, truth bool, visits *int) {
	*visits--
	if *visits < 0 {
		return
	}
	if c.Kind != model.Condition {
		t.assumeAtom(n, c, truth)
		return
	}
	a, b := c.Parts[0], c.Parts[len(c.Parts)-1]
	switch {
	case c.Name == "!":
		t.assumeClause(n, a, !truth, visits)
	case c.Name == "&&" && truth, c.Name == "||" && !truth:
		t.assumeClause(n, a, truth, visits)
		t.assumeClause(n, b, truth, visits)
	case c.Name == "&&", c.Name == "||":
		t.assumeEither(n, c, truth, visits)
	case isEquality(c) && (isLiteral(b, "true") || isLiteral(b, "false")):
		t.assumeClause(n, a, truth == (c.Name == "==") == (b.Name == "true"), visits)
	default:
		t.assumeAtom(n, c, truth)
	}
}

func isEquality(c *model.Value) bool {
	return c.Kind == model.Condition && (c.Name == "==" || c.Name == "!=")
}

func isOrdering(op string) bool { return op[0] == '<' || op[0] == '>' }

// assumeEither gives each alternative an arm of its own, so that neither counts for the other.
func (t *tracer) assumeEither(n *ast.Node, c *model.Value, truth bool, visits *int) {
	outer, choice := t.branch, &model.Choice{}
	for _, part := range c.Parts {
		if actual, decided := decide(part); decided && actual != truth {
			continue
		}
		t.openArm(choice, part, truth).Clause = true
		t.assumeClause(n, part, truth, visits)
		t.branch = outer
	}
}

func (t *tracer) assumeAtom(n *ast.Node, c *model.Value, truth bool) {
	t.check(n.Span, c, truth)
	switch {
	case c.Kind == model.IsSigner && truth:
		c.Account.Establish(model.Signed|model.SeenToSign, t.point(n.Span))
	case isEquality(c) && truth == (c.Name == "=="):
		t.equate(n, c.Parts[0], c.Parts[1])
		t.equate(n, c.Parts[1], c.Parts[0])
	}
}

func isAddressOrSignature(v *model.Value) bool {
	return v.Kind == model.Key || v.Kind == model.Owner || v.Kind == model.IsSigner
}

// requireSignature records that the framework has an account sign.
func (t *tracer) requireSignature(span syntax.Span, account *model.Account) {
	t.assume(&ast.Node{Span: span}, aspect(model.IsSigner, account), true)
}

// equate records, for own's account, that own equals other.
func (t *tracer) equate(n *ast.Node, own, other *model.Value) {
	if own.Kind == model.Bump || own.Kind == model.State && other.Kind == model.Argument && other.Type == "u8" {
		t.ins.Canonical |= other.Inputs
	}
	switch own.Kind {
	case model.Owner:
		if !other.Chosen() && other.Account != own.Account {
			t.checkOwner(n, own.Account, other)
		}
	case model.Key, model.State, model.Data:
		if own.Kind == other.Kind && own.Account == other.Account && own.Name == other.Name {
			return
		}
		if own.Kind == model.Key && isEitherStored(other) {
			t.equate(n, own, other.Parts[0])
			t.equate(n, own, other.Parts[1])
			return
		}
		if other.Kind == model.State && other.Account != own.Account && own.Type == "Pubkey" {
			t.validations++
		}
		own.Account.Link(model.Link{Point: t.point(n.Span), Own: own, Other: other})
		if own.Kind == model.Key && t.objects > 0 && t.conditional {
			own.Account.Grant(model.Polled)
		}
		if own.Kind == model.Key && other.Kind == model.Address {
			own.Account.Seeds = other.Parts
			t.ins.Used |= other.Inputs
			if other.Name == associatedAddress {
				own.Account.Grant(model.Associated)
			}
			if program := other.Field(seedProgram); program != nil {
				own.Account.SeedProgram = program.Account
			}
		}
	case model.Computed:
		if own.Name == "either" && other.Kind != model.Computed {
			for _, part := range own.Parts {
				if part.Kind != model.Computed {
					t.equate(n, part, other)
				}
			}
		}
	}
}

// checkOwner records that an account's owner is compared with an address. One that is merely another account's
// proves only as much as is known of that.
func (t *tracer) checkOwner(n *ast.Node, account *model.Account, owner *model.Value) {
	switch {
	case owner.Kind != model.Key:
		account.OwnerProgram = nil
	case !account.Ever(model.OwnerChecked):
		account.OwnerProgram = owner.Account
	}
	account.Establish(model.OwnerChecked, t.point(n.Span))
	t.noteTokenProgram(account, owner)
}

// requireAddress records that a library has an account be the sysvar or program of that name.
func (t *tracer) requireAddress(n *ast.Node, account *model.Account, name string) {
	t.require(n, compare("==", aspect(model.Key, account), &model.Value{Kind: model.Const, Name: name, Foreign: true}))
}
