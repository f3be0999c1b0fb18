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
