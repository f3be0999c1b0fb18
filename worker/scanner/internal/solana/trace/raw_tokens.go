package trace

import (
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// Programs that count their cycles read a token account's fields at their offsets, without a decoder.

// tokenLayout names the fields by the range of bytes that they take.
var tokenLayout = map[[2]int]string{{0, 32}: "mint", {32, 64}: "owner", {64, 72}: "amount"}

// noteTokenProgram remembers an account that has to belong to a token program.
func (t *tracer) noteTokenProgram(account *model.Account, owner *model.Value) {
	if owner.Kind == model.Const && owner.Foreign && strings.Contains(owner.Name, "token") &&
		!strings.Contains(owner.Name, "metadata") {
		put(&t.tokenOwned, account, true)
	}
}

// rawTokenField returns the field that a range of such an account's bytes is, or nil.
func (t *tracer) rawTokenField(n *ast.Node, account *model.Account, from, to *model.Value) *model.Value {
	name := tokenLayout[[2]int{position(from), position(to)}]
	if name == "" || !t.tokenOwned[account] || account.Type != "" && !account.IsToken() {
		return nil
	}
	token := t.decode(n, account, tokenAccountType, "", false)
	return t.read(&ast.Node{Kind: ast.Field, Span: n.Span, Name: name}, t.stateField(token, name))
}
