package model

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
)

// TalliedSignature returns the test of a signature that a loop makes before a place, or nil. Such a loop may pass over
// a bad signature, and leave it to a count of the good ones to abort.
func (f *Function) TalliedSignature(before int32) *Value {
	for _, v := range f.Values {
		if v.Kind != Called || v.Discarded || v.Node.End > before || !testsSignature(v) {
			continue
		}
		isAround := func(loop *ast.Node) bool { return loop.Contains(v.Node.Span) && loop.End <= before }
		if slices.ContainsFunc(f.Loops[:min(len(f.Loops), maxHops)], isAround) {
			return v
		}
	}
	return nil
}

// testsSignature recognises a verification, and a search for a recovered key among keys that were there before.
func testsSignature(call *Value) bool {
	if VerifiesSignature(call.Callee.Name) {
		return true
	}
	return call.calls("contains") && len(call.Args) == 2 && call.Args[0].Field != nil &&
		call.Args[1].From&FromRecovery != 0
}
