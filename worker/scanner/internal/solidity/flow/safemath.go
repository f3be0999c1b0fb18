package flow

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/solidity/ast"
	"github.com/assay/assay/worker/scanner/internal/solidity/sema"
)

// checksArithmetic reports whether a function named as those of SafeMath also looks like them. One that does not is
// followed like any other, since a scam can hide in a library that nobody reads.
func checksArithmetic(fn *sema.Function, op ast.Op) bool {
	if len(fn.Results) != 1 || len(fn.Params) == 0 || len(fn.Exprs) > maxFormula {
		return false
	}
	operand := fn.File.Declared(fn.Params[0]).Type
	calls := func(name string) bool {
		return slices.ContainsFunc(fn.Calls, func(call *sema.Call) bool { return call.Name == name })
	}
	applies := func(e ast.Expr) bool { return operatorOf(e) == op }
	isForeign := func(e ast.Expr) bool {
		return isBeyondOperands(fn.File, e) || operand.Kind != sema.Int && testsMagicNumber(fn.File, e)
	}
	isChecked := (calls("require") || calls("assert")) && slices.ContainsFunc(fn.Exprs, applies)
	return operand.IsInteger() && (isChecked || calls(fn.Name)) && !slices.ContainsFunc(fn.Exprs, isForeign)
}

func operatorOf(e ast.Expr) ast.Op {
	switch x := e.(type) {
	case *ast.Binary:
		return x.Op
	case *ast.Assign:
		return x.Op
	}
	return ast.NoOp
}

// isBeyondOperands recognises an account or a state variable, which arithmetic has no use for.
func isBeyondOperands(file *sema.File, e ast.Expr) bool {
	variable := file.VariableOf(e)
	return file.TypeOf(e).IsAccount() || variable != nil && variable.Kind == sema.StateVariable
}

// testsMagicNumber recognises a comparison with one particular number, other than 0 or 1.
func testsMagicNumber(file *sema.File, e ast.Expr) bool {
	test, isBinary := e.(*ast.Binary)
	isMagic := func(side ast.Expr) bool {
		n := file.Constant(side)
		return n != nil && n.BitLen() > 1
	}
	return isBinary && (test.Op == ast.Eq || test.Op == ast.Ne) && (isMagic(test.X) || isMagic(test.Y))
}
