package export

import (
	"math/big"
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/solidity/ast"
	"github.com/assay/assay/worker/scanner/internal/solidity/flow"
	"github.com/assay/assay/worker/scanner/internal/solidity/known"
	"github.com/assay/assay/worker/scanner/internal/solidity/sema"
)

const (
	// maxTermDepth bounds the recursion over a value. No walk over a term gets deeper.
	maxTermDepth = 32
	maxTermArgs  = 16
)

var (
	unknown = &facts.Term{}
	self    = &facts.Term{Op: facts.Self}
	zero    = &facts.Term{Op: facts.Const, Number: new(big.Int)}
	// fullWord is one more than a word holds.
	fullWord = &facts.Term{Op: facts.Const, Number: new(big.Int).Lsh(big.NewInt(1), 256)}

	globals = map[string]*facts.Term{
		"msg.sender": {Op: facts.Caller}, "tx.origin": {Op: facts.Caller, Name: "origin"}, "this": self,
		"msg.value": {Op: facts.Payment}, "block.timestamp": {Op: facts.Time}, "block.number": {Op: facts.Time},
		"msg.data": {Op: facts.Input, Name: "msg.data", Type: "bytes"},
	}
	operations = map[ast.Op]facts.Op{
		ast.Add: facts.Add, ast.Sub: facts.Sub, ast.Mul: facts.Mul, ast.Div: facts.DivDown,
		ast.Eq: facts.Eq, ast.Ne: facts.Ne, ast.Lt: facts.Lt, ast.Le: facts.Le, ast.And: facts.And, ast.Or: facts.Or,
	}
)

// term converts a value, which may be nil.
func (x *exporter) term(v *flow.Value) *facts.Term {
	if v == nil {
		return nil
	}
	return x.termWithin(v, maxTermDepth)
}

func (x *exporter) termWithin(v *flow.Value, depth int) *facts.Term {
	v = v.Bare()
	if term := x.terms[v]; term != nil {
		return term
	}
	if depth == 0 || !x.scan.Budget.Spend(1) {
		return unknown
	}
	term := x.convert(v, depth-1)
	x.terms[v] = term
	return term
}

func (x *exporter) node(op facts.Op, name string, args ...*facts.Term) *facts.Term {
	term := x.termSlab.New()
	term.Op, term.Name, term.Args = op, name, x.listSlab.Make(len(args))
	copy(term.Args, args)
	return term
}

func (x *exporter) over(op facts.Op, name string, args []*flow.Value, depth int) *facts.Term {
	term := x.node(op, name)
	term.Args = x.list(args, depth)
	return term
}

func (x *exporter) list(values []*flow.Value, depth int) []*facts.Term {
	terms := x.listSlab.Make(min(len(values), maxTermArgs))
	for i := range terms {
		terms[i] = x.termWithin(values[i], depth)
	}
	return terms
}

func (x *exporter) convert(v *flow.Value, depth int) *facts.Term {
	if v.Slot != 0 {
		load := x.node(facts.Load, "")
		load.Place, load.Args, load.Step = x.place(v), x.keys(v, depth), v.Seq
		return load
	}
	switch v.Kind {
	case flow.Number, flow.Text:
		constant := x.node(facts.Const, v.Name)
		constant.Number = v.Int()
		return constant
	case flow.Parameter:
		input := x.node(facts.Input, v.Name)
		input.Type = v.Type.String()
		return input
	case flow.Global:
		if v.IsSender() {
			return globals["msg.sender"]
		}
		if term := globals[v.Name]; term != nil {
			return term
		}
		return x.node(facts.Call, v.Name)
	case flow.Field, flow.Element, flow.Component:
		if v.Name == "balance" && v.From == flow.FromBalance {
			return x.over(facts.Balance, "", v.Args, depth)
		}
		return x.over(facts.Member, v.Name, v.Args[:1], depth)
	case flow.Binary:
		return x.comparisonOrSum(v.Op, x.termWithin(v.Args[0], depth), x.termWithin(v.Args[1], depth))
	case flow.Either:
		return x.oneOf(v, depth)
	case flow.Result:
		return x.result(v, depth)
	}
	return x.computed(v, depth)
}

func (x *exporter) computed(v *flow.Value, depth int) *facts.Term {
	switch name := x.model.ConstantName(v); {
	case name != "":
		return x.node(facts.Const, name)
	case v.Kind == flow.Unary && v.Op == ast.Not:
		return x.over(facts.Not, "", v.Args, depth)
	case v.From == flow.FromSigner:
		return x.over(facts.Signer, "", v.Args, depth)
	case v.Kind == flow.Builtin && known.IsHash(v.Name):
		return x.over(facts.Hash, "", v.Args, depth)
	case v.Kind == flow.Builtin && v.Name == "calldataload":
		return globals["msg.data"]
	case v.Kind == flow.Opaque && v.IsConstant() && v.Name != "" && len(v.Args) == 0:
		return x.node(facts.Const, v.Name)
	case v.Kind == flow.Varying:
		return x.over(facts.Other, "", v.Args, depth)
	}
	return x.over(facts.Other, v.Name, v.Args, depth)
}

func (x *exporter) comparisonOrSum(op ast.Op, a, b *facts.Term) *facts.Term {
	switch op {
	case ast.Gt:
		return x.node(facts.Lt, "", b, a)
	case ast.Ge:
		return x.node(facts.Le, "", b, a)
	}
	if operation, isModelled := operations[op]; isModelled {
		return x.node(operation, "", a, b)
	}
	return x.node(facts.Other, op.String(), a, b)
}

func (x *exporter) result(v *flow.Value, depth int) *facts.Term {
	call := v.Call()
	if a, b, divisor := flow.Proportion(v); a != nil {
		division := facts.DivDown
		if v.RoundsUp() {
			division = facts.DivUp
		}
		product := x.node(facts.Mul, "", x.termWithin(a, depth), x.termWithin(b, depth))
		return x.node(division, "", product, x.termWithin(divisor, depth))
	}
	switch {
	case flow.HolderOf(v) != nil:
		return x.over(facts.Balance, "", []*flow.Value{v.Args[1], v.Args[0]}, depth)
	case call.Kind == sema.CreateCall, call.Target == nil && known.StartsWith(call.Name, "clone"):
		return x.over(facts.Call, facts.Creation, v.Args, depth)
	case call.Target == nil && !slices.ContainsFunc(v.Args, isLost(v)):
		// A pure helper: its arguments flow into its result.
		if len(v.Args) > 0 {
			return x.over(facts.Other, v.Name, v.Args, depth)
		}
	}
	term := x.over(facts.Call, v.Name, v.Args, depth)
	x.noteQuestion(term, call)
	return term
}

// isLost tests whether an argument merely selects a result.
func isLost(result *flow.Value) func(*flow.Value) bool {
	return func(arg *flow.Value) bool {
		return result.From == flow.FromAbsent || arg.From&^flow.Chosen&^result.From != 0
	}
}
