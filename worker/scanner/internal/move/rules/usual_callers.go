package rules

import (
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkUsualCallers reports a change that is open to anybody in one function, and kept for a role in the others.
func checkUsualCallers(pass *analysis.Pass, program *model.Program) {
	checks.SiblingCallerExcept(pass, program.Facts, func(e *facts.Effect) bool {
		w := write{e, program.FunctionOf(e.Entry)}
		isNewResource := e.Kind == facts.Inserts && e.Place.Parent == nil
		if isNewResource || isFromNativeCode(e.Keys[0]) {
			return true
		}
		if w.f == nil || !searched(pass, w.f) {
			return false
		}
		return checks.RaisesVersion(e) || w.isPutBack() || w.listsNewObject() || settlesInPlace(e.Entry, e.Place.Container)
	})
}

// isFromNativeCode recognises an address that the chain gives of its own accord: a fresh one, or that of the caller.
func isFromNativeCode(key *facts.Term) bool { return key.Is(facts.Other) && len(key.Args) == 0 }

// listsNewObject recognises an entry in a directory for an object that the same call shares, where being listed
// gives no right.
func (w write) listsNewObject() bool {
	shares := func(e *model.Effect) bool { return e.Action == model.Share && e.Target.Root == model.Computed }
	return w.Kind == facts.Inserts && anyEffect(w.f, shares) && !w.isUsedAs(facts.AsAuthority, facts.AsPayee)
}
