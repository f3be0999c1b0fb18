package trace

import (
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var (
	failures = words.Of("panic unreachable unimplemented todo err bail throw")
	// inert macros neither check nor keep their arguments.
	inert = words.Of("msg log emit emit_cpi println eprintln dbg format error write writeln sol_log debug_assert " +
		"debug_assert_eq debug_assert_ne debug info warn trace emit_stack")
	guards = words.Of("require assert ensure check validate invariant")
	// unwrapping macros are those of the vipers crate that pass on what an Option or Result holds.
	unwrapping = words.Of("unwrap_int unwrap_opt unwrap_checked unwrap_or_err try_or_err unwrap_bump")
	slicers    = words.Of("array_ref array_mut_ref array_refs mut_array_refs")
	literals   = words.Of("pubkey address concat env stringify cfg")

	comparisons = map[string]string{"eq": "==", "neq": "!=", "ne": "!=", "gt": ">", "gte": ">=", "lt": "<", "lte": "<="}
)

func (t *tracer) macro(n *ast.Node) *model.Value {
	if t.discarded == n && t.givesResult(n) {
		t.slip(n, model.DroppedVerdict, nil)
		return unknown
	}
	switch {
	case failures[n.Name]:
		return never
	case inert[n.Name]:
		for _, arg := range t.evalAside(n.List) {
			if isData(arg) {
				t.read(n, arg)
			}
		}
		return unknown
	}
	args := t.evalAll(n.List)
	switch name := n.Name; {
	case literals[name]:
		return constant(n.Text(t.frame.scope.File.Text))
	case name == "vec" || name == "seeds" || name == "signer":
		return compose(model.List, "", args[:min(len(args), model.MaxAccounts)]...)
	case strings.HasSuffix(name, "array_refs") && len(args) > 0 && args[0].Kind == model.Accounts:
		// A fixed part, and whatever follows it.
		return compose(model.List, "", tail(args[0], 0), &model.Value{Kind: model.Accounts, Name: name})
	case slicers[name] && len(args) > 0:
		t.notePeekedWhole(args[0])
		return t.bytesOf(n, args[0])
	case guards.Starts(name) && len(args) > 0:
		if op := comparisons[name[strings.LastIndexByte(name, '_')+1:]]; op != "" && len(args) > 1 {
			t.noteSelfComparison(n, op, n.List[0], n.List[1])
			t.require(n, t.binary(n, op, keyOf(args[0]), keyOf(args[1])))
			return unknown
		}
		if guards[name] && n.List[0].Name == "false" {
			return never
		}
		if guards[name] && !args[0].IsAccount() {
			t.require(n, args[0])
			return unknown
		}
	}
	if rule, home := t.table.Macro(t.frame.scope, n.Name, len(args)); rule != nil && rule.Code != nil {
		if code := (&symbols.Func{Item: rule.Code, File: home}); t.admit(code) {
			return t.expand(n, code, rule, args)
		}
	}
	if unwrapping[n.Name] && len(args) > 0 {
		return args[0]
	}
	return t.absent(n, n.Name, args)
}

// expand traces a macro of the project's own. What happens inside it is placed where it is used.
func (t *tracer) expand(n *ast.Node, code *symbols.Func, rule *ast.MacroRule, args []*model.Value) *model.Value {
	params, result := rule.Params, unknown
	var repeated repetition
	if rule.Repeats {
		last := len(params) - 1
		params, repeated = params[:last], repetition{params[last], args[last:]}
	}
	var types []typeBinding
	for i, arg := range n.List[:len(params)] {
		if arg.Kind == ast.Path {
			types = append(types, typeBinding{params[i], t.typeOf(arg)})
		}
	}
	invocation := t.site(n.Span)
	t.traced[code.Item] = true
	t.within(code.Item, scopeOf(code), func() {
		t.frame.types, t.frame.invocation = types, invocation
		t.frame.repeated = repeated
		if rule.Repeats {
			// Within another macro's arguments, the name stands for them all.
			t.declare(repeated.param, compose(model.List, "", repeated.args[:min(len(repeated.args), maxParams)]...))
		}
		for i, param := range params {
			t.declare(param, args[i])
		}
		result = t.body(code.Item.Body)
	})
	return result
}

// repetition is the parameter of a macro that takes any number of arguments, and those that it was given.
type repetition struct {
	param string
	args  []*model.Value
}

// repeat traces `$( .. )*` once for each argument.
func (t *tracer) repeat(n *ast.Node) {
	repeated := t.frame.repeated
	// A repetition within this one would multiply the work.
	t.frame.repeated.args = nil
	for _, arg := range repeated.args {
		mark := t.locals.mark()
		t.declare(repeated.param, arg)
		t.block(n)
		t.locals.release(mark)
	}
	t.frame.repeated = repeated
}
