package trace

import (
	"strconv"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
)

// tagBytes is the length of the discriminator that Anchor puts before an account's fields.
const tagBytes = 8

var plainSizes = map[string]int{"bool": 1, "Pubkey": 32, "f32": 4, "f64": 8}

// sizer works out lengths in bytes. Its answers are valid only while it is sure.
type sizer struct {
	table *symbols.Table
	// steps is what is left of its allowance, which also ends definitions that refer to themselves.
	steps  int
	unsure bool
}

// checkRoom records the `space` of a new account if its type does not fit in.
func (t *tracer) checkRoom(n *ast.Node, account *model.Account, space *ast.Node) {
	const allowance = 512
	decl := account.Decl
	if account.Wrapper != model.Typed || !account.HasAnchorTag() {
		return
	}
	s := sizer{table: t.table, steps: allowance}
	given := s.number(t.frame.scope, space)
	needs := tagBytes + s.ofStruct(decl)
	t.scan.Budget.Spend(allowance - s.steps)
	if !s.unsure && given < needs {
		account.Shortfall = &model.Shortfall{Point: t.point(n.Span), Bytes: needs - given}
	}
}

func (s *sizer) step() bool {
	s.steps--
	s.unsure = s.unsure || s.steps < 0
	return !s.unsure
}

// within keeps a length to what an account can have, so that no product overflows.
func (s *sizer) within(length int) int {
	const largestAccount = 10 << 20
	if length < 0 || length > largestAccount {
		return s.giveUp()
	}
	return length
}

func (s *sizer) giveUp() int {
	s.unsure = true
	return 0
}

// number works out a sum of literals, constants and INIT_SPACE.
func (s *sizer) number(scope symbols.Scope, n *ast.Node) int {
	switch {
	case !s.step() || n == nil:
	case n.Kind == ast.Number:
		if value, err := strconv.Atoi(number(n.Name).Name); err == nil {
			return s.within(value)
		}
	case n.Kind == ast.Binary && n.Name == "+":
		return s.within(s.number(scope, n.X) + s.number(scope, n.Y))
	case n.Kind == ast.Binary && n.Name == "*":
		return s.within(s.number(scope, n.X) * s.number(scope, n.Y))
	case n.Kind == ast.Path:
		return s.constant(scope, n)
	}
	return s.giveUp()
}

func (s *sizer) constant(scope symbols.Scope, n *ast.Node) int {
	if decl := s.table.Const(scope, n); decl != nil {
		inner := decl.Scope()
		inner.Self = decl.Item.Receiver
		return s.number(inner, decl.Item.Value)
	}
	if n.Name != "INIT_SPACE" {
		return s.giveUp()
	}
	// Strings and vectors count as empty here too, which keeps the comparison fair.
	return s.ofStruct(s.table.Type(scope, n.X))
}

// ofStruct is the length of a struct in Borsh, with every Option filled.
func (s *sizer) ofStruct(decl *symbols.Type) (length int) {
	switch {
	case decl == nil:
		return s.giveUp()
	case decl.Item.Enum:
		return 1
	}
	for _, field := range decl.Item.Fields {
		if !s.step() {
			break
		}
		length += s.ofType(decl.Scope(), field.Type)
	}
	return s.within(length)
}

func (s *sizer) ofType(scope symbols.Scope, typ *ast.Node) int {
	const lengthPrefix = 4
	bits, _ := model.Width(typ.Name)
	switch {
	case !s.step():
		return 0
	case typ.Kind == ast.Array && len(typ.List) == 1:
		return s.within(s.ofType(scope, typ.List[0]) * s.number(scope, typ.Y))
	case bits > 0:
		return bits / 8
	case plainSizes[typ.Name] > 0:
		return plainSizes[typ.Name]
	case typ.Name == "String", typ.Name == "Vec":
		return lengthPrefix
	case typ.Name == "Option" && len(typ.List) == 1:
		return 1 + s.ofType(scope, typ.List[0])
	}
	return s.ofStruct(s.table.Type(scope, typ))
}
