package trace

import (
	"slices"
	"strconv"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// Some programs walk their accounts with a counter of their own, in a variable or in a struct beside the list.

// advanced returns a known position moved on by a known step, or nil.
func advanced(cursor, step *model.Value) *model.Value {
	from, by := position(cursor), position(step)
	if from == anyIndex || by == anyIndex {
		return nil
	}
	return constant(strconv.Itoa(from + by))
}

// advanceCursor knows `self.next += 1` in a struct that holds the accounts. The struct is changed in place, since
// whoever has lent it has to see that.
func (t *tracer) advanceCursor(n *ast.Node, step *model.Value) (advances bool) {
	if n.Name != "+=" || n.X.Kind != ast.Field {
		return false
	}
	owner := t.local(n.X.X)
	holdsList := func(f model.Field) bool { return isAccounts(f.Value) }
	if owner == nil || !slices.ContainsFunc(owner.value.Fields, holdsList) {
		return false
	}
	fields := owner.value.Fields
	at := slices.IndexFunc(fields, func(f model.Field) bool { return f.Name == n.X.Name })
	if at < 0 {
		return false
	}
	next := advanced(fields[at].Value, step)
	if next != nil {
		fields[at].Value = next
	}
	return next != nil
}

// pick takes an account from a list. Those at `base + 1` and `base + 2` differ from each other and from the one at
// `base`, wherever that is. So does the one at `base + count`, which is in a second run of accounts.
func (t *tracer) pick(n *ast.Node, list, at *model.Value) *model.Value {
	if at.Name != "+" || len(at.Parts) != 2 {
		return t.element(n, list, position(at))
	}
	step := position(at.Parts[1])
	isCount := func(v *model.Value) bool { return v.Name == "len" || v.Kind == model.State }
	switch {
	case step != anyIndex:
	case slices.ContainsFunc(at.Parts, isCount):
		step = model.MaxAccounts
	default:
		step = 0
	}
	return t.takeAccount(n, model.Slot{List: list.Name, Index: int32(anyIndex - step)})
}

// nextGathered takes an account from a vector into which a loop has put some. Each is like the one that the loop
// was at, and no two are the same.
func (t *tracer) nextGathered(n *ast.Node, list *model.Value) *model.Value {
	item := t.element(n, list, anyIndex)
	if item.Kind != model.Info || !item.Account.Point.Repeats || len(t.ins.Accounts) == model.MaxAccounts {
		return item
	}
	account := t.newAccount("", t.point(n.Span))
	account.Inherit(item.Account)
	return aspect(model.Info, account)
}

// unlessCounter forgets the value of a variable that is used as a position within a loop, since that is only its first.
func (t *tracer) unlessCounter(n *ast.Node, at *model.Value) *model.Value {
	if t.loops > 0 && at.Kind == model.Const && t.local(n) != nil {
		return unknown
	}
	return at
}

// farTail is a list of accounts from some position on that is not known. Its first is not the first of the whole.
func farTail(list *model.Value) *model.Value {
	return &model.Value{Kind: model.Accounts, Name: list.Name, Offset: model.MaxAccounts}
}
