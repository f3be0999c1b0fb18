package model

import "github.com/assay/assay/worker/scanner/internal/move/ast"

// instantiate replaces a type that is just a parameter. Nested parameters stay, since rules
// and method calls look only at the outermost name.
func instantiate(t *Type, params []ast.TypeParam, args []*Type) *Type {
	if t.Param == nil {
		return t
	}
	for i := range min(len(params), len(args), maxParams) {
		if &params[i] == t.Param {
			return args[i]
		}
	}
	return unknownType
}

// resultType returns the type of one of a function's results at a call, by the type arguments that are written or
// else by the types of its arguments.
func resultType(f *Function, position int, call *Value) *Type {
	t := f.Results[position]
	if written := instantiate(t, f.TypeParams, call.Callee.TypeArgs); written != unknownType {
		return written
	}
	if t.Param == nil {
		return t
	}
	fuel := maxHops
	for i := range min(len(f.Params), len(call.Args), maxParams) {
		if inferred := counterpart(t, f.Params[i].Type, call.Args[i].Type, &fuel); inferred != nil {
			return inferred
		}
	}
	return unknownType
}

// counterpart returns the part of an actual type that stands where a declared one has a type parameter, or nil.
func counterpart(wanted, declared, actual *Type, fuel *int) *Type {
	*fuel--
	if declared.Param == wanted.Param && actual.Name != "" {
		return actual
	}
	if declared.Name != actual.Name {
		return nil
	}
	for i := 0; i < min(len(declared.Args), len(actual.Args)) && *fuel > 0; i++ {
		if found := counterpart(wanted, declared.Args[i], actual.Args[i], fuel); found != nil {
			return found
		}
	}
	return nil
}
