package model

import (
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// Libraries wrap the frameworks' containers and keep the names of their functions. Where such a
// library is absent, those names are taken at their word.

// wrappedQueries are the functions that need no evident mutable borrow to be recognised.
var wrappedQueries = words.Of("borrow borrow_mut contains length")

// asWrapper returns the meaning of a call that does to a stored container of an absent library what
// the frameworks' function of that name would, or nil. It drops a witness that comes first.
func asWrapper(call *Value) *builtin {
	first := 0
	if len(call.Args) > 1 && isWitness(call.Args[0]) {
		first = 1
	}
	if len(call.Args) == 0 || call.Callee.Framework {
		return nil
	}
	container, name := call.Args[first], call.Callee.Name
	s := container.Type.Struct
	isLibrarys := s != nil && s.Module == nil && s.Home == call.Callee.Module
	// Other libraries add what the frameworks' own containers lack.
	if !isLibrarys && !container.Type.IsCollection() || container.Root == Computed {
		return nil
	}
	b := builtins[[2]string{"_", name}]
	if name == "increase_supply" {
		b = builtins[[2]string{"balance", name}]
	}
	isLent := call.LendsMutably(first) || call.Node.Kids[first].Kind == ast.Name && container.Type.Mutable
	changes := b != nil && b.action != noAction && isLent
	if !changes && !wrappedQueries[name] || takesRight(call.Args[first+1:]) {
		return nil
	}
	call.Args = call.Args[first:]
	return b
}

func isWitness(v *Value) bool { return v.Kind == Packed && len(v.Args) == 0 }

// takesRight reports whether absent code is given more than data, and so may check more than a container would.
func takesRight(args []*Value) bool {
	for _, arg := range args {
		if arg.Type.IsSender() || arg.Type.Ref && arg.Type.Struct.IsCapability() {
			return true
		}
	}
	return false
}

// LendsMutably reports whether an argument of a call evidently lets absent code change it.
// A method borrows its receiver as it needs to, so there a discarded result is the sign.
func (v *Value) LendsMutably(position int) bool {
	written, acts := v.Node.Kids[position], v.Discarded && !v.Callee.Checks()
	switch {
	case position == 0 && v.Node.Kind == ast.Method:
		return acts
	case written.Kind == ast.Unary:
		return written.Op == ast.BorrowMut
	}
	// A reference that a function has handed out as mutable is wanted for that.
	arg := v.Args[position]
	return arg.Type.Mutable && (acts || arg.Form == Result && arg.Field != nil)
}

// lendPart takes what an absent helper such as `borrow_mut_or_insert` returns for a part of the stored thing that it
// is lent, so that a write through the result is a write to that thing.
func (w *walker) lendPart(call *Value) {
	isAccessor := call.Callee.IsAbsent() && mutableWords.In(call.Callee.Name) && !call.Discarded
	if !isAccessor || len(call.Args) == 0 || call.Args[0].Field == nil || call.Args[0].Root == Computed {
		return
	}
	isLent := call.Node.Kind == ast.Method || call.LendsMutably(0) || call.Args[0].Type.Mutable
	if isLent && !takesRight(call.Args[1:]) {
		w.element(call, false)
		call.From |= FromAbsent
	}
}

var mutableWords = words.Of("mut")
