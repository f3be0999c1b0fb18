package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

const (
	// maxCallers is through how many calls an argument is followed back towards an entry.
	maxCallers = 3
	// mostCalls is how many calls of one function are looked at on the way.
	mostCalls = 8
)

// eachArgument visits what the first few calls of a function pass for one of its parameters.
func eachArgument(
	pass *analysis.Pass, f *model.Function, param *model.Value,
	visit func(caller *model.Function, call, arg *model.Value),
) {
	left, position := mostCalls, int(param.Ordinal)
	for _, caller := range f.Callers {
		if left == 0 || !pass.Budget.Spend(len(caller.Values)) {
			return
		}
		for _, call := range caller.Values {
			if left > 0 && call.Kind == model.Called && call.Callee.Function == f && position < len(call.Args) {
				left--
				visit(caller, call, call.Args[position])
			}
		}
	}
}

// anyCaller reports whether the function, or one that leads to it, passes a test. Past a limit it says yes.
func anyCaller(pass *analysis.Pass, f *model.Function, test func(*model.Function) bool) bool {
	reached := []*model.Function{f}
	for i := 0; i < len(reached); i++ {
		if i == mostCallers || !searched(pass, reached[i]) || test(reached[i]) {
			return true
		}
		for _, caller := range reached[i].Callers {
			if len(reached) <= mostCallers && !slices.Contains(reached, caller) {
				reached = append(reached, caller)
			}
		}
	}
	return false
}

// firstUse follows a parameter down to the call of absent code that it is handed to, and returns that or nil.
func firstUse(f *model.Function, param *model.Value, depth int) (*model.Function, *model.Value) {
	for _, call := range f.Values {
		i := slices.Index(call.Args, param)
		switch {
		case call.Kind != model.Called || i < 0:
		case call.Callee.IsAbsent() || call.Callee.Foreign:
			return f, call
		case depth > 0 && i < len(call.Callee.Function.Params):
			return firstUse(call.Callee.Function, call.Callee.Function.Params[i], depth-1)
		}
	}
	return nil, nil
}
