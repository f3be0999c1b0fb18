package model

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/syntax"
	"github.com/assay/assay/worker/scanner/internal/words"
)

func (w *walker) call(n *ast.Node, used bool) *Value {
	unqualified := n.Kind == ast.Call && len(n.Prefix()) == 0
	switch {
	case n.Kind == ast.Call && isCapitalized(n.Name) && w.resolve(w.names, n.Prefix(), n.Name).function() == nil:
		return w.pack(n)
	case unqualified && (n.Name == "assert" || n.Name == "assert_eq" || n.Name == "assert_ne") && len(n.Kids) > 0:
		w.assert(n, w.evalAll(n.Kids))
		return nothing
	case unqualified && w.lookup(n.Name) != nil && w.lookup(n.Name).value.Type.Func:
		return w.invoke(n, append([]*Value{w.lookup(n.Name).use()}, w.evalAll(n.Kids)...))
	}
	args := w.arguments(n)
	var target member
	if n.Kind == ast.Method {
		target = w.method(w.names, args[0].Type, n.Name)
		if args[0].Type.Name == "" {
			target = w.soleMethod(target, len(args))
		}
	} else {
		target = w.resolve(w.names, n.Prefix(), n.Name)
	}
	v := w.list(w.compose(Called, n, unknownType, args))
	v.Discarded, v.Callee = !used, w.callees.New()
	*v.Callee = Callee{
		Module: target.module.name, Name: target.name, Framework: target.module.framework,
		Foreign:  target.module.address != "" && target.module.address != w.fn.Module.Address,
		TypeArgs: w.resolveTypes(w.names, w.fn.TypeParams, n.Types()),
	}
	if n == w.inferred {
		v.Callee.TypeArgs = w.typeLists.Copy(w.inferredType)
	}
	f := target.function()
	if f == nil && unqualified && target.module.Module == w.fn.Module {
		v.Callee.Module, v.Callee.Framework = "", false
	}
	if v.Callee.Foreign && v.Callee.IsUndatedGetter() {
		// A copy of the oracle's interface says no more than its absence does.
		f = nil
	}
	// The frameworks' functions are known by what they mean, even where their source is at hand.
	b := findBuiltin(v, target.module.address)
	if b == nil && f == nil {
		b = asWrapper(v)
	}
	if b != nil && (f == nil || f.Module != w.fn.Module && isStandIn(f)) {
		v.Callee.Framework = true
		w.builtin(v, b)
	} else {
		w.userCall(v, f)
		w.absorbThroughLoan(v)
		w.lendPart(v)
	}
	w.noteOracle(v, target.module.address)
	if v.Callee.isOfMessages() && v.Callee.IsAbsent() {
		v.From |= partOfMessage(v.Callee.Name)
	}
	return v
}

// isStandIn reports whether a function with a framework's name is that framework's, or a mock of it,
// rather than a project's own logic with its own state.
func isStandIn(f *Function) bool {
	return f.Module.IsFramework() || f.Module.File.Context || f.Body == nil || len(f.Body.Kids) <= 1
}

// arguments binds the parameters of a lambda to the elements of the first argument.
func (w *walker) arguments(n *ast.Node) []*Value {
	args := w.operands.Make(len(n.Kids))
	for i, kid := range n.Kids {
		if i > 0 && kid.Kind == ast.Lambda {
			args[i] = w.lambda(kid, args[0])
		} else {
			args[i] = w.eval(kid, true)
		}
	}
	return args
}

func (w *walker) assert(n *ast.Node, args []*Value) {
	condition := args[0]
	switch {
	case n.Name == "assert_eq" && len(args) > 1:
		condition = w.operation(n, ast.Eq, args[0], args[1])
	case n.Name == "assert_ne" && len(args) > 1:
		condition = w.operation(n, ast.Ne, args[0], args[1])
	}
	w.require(condition, true, syntax.Span{})
	w.learn(condition, true, maxPremises)
	if condition.Kind == Literal && condition.Node.Name == "false" {
		w.step(Step{Kind: Aborts, At: n.Span})
	} else {
		w.step(Step{Kind: Requires, At: n.Span, Value: condition})
	}
}

func (w *walker) invoke(n *ast.Node, args []*Value) *Value {
	v := w.list(w.compose(Invoked, n, unknownType, args))
	v.From |= FromAbsent
	w.lastInvocation, w.lastChange = n.End, n.End
	return v
}

func (w *walker) userCall(v *Value, f *Function) {
	if f != nil && f.state == inProgress {
		// A recursive call does nothing that the bodies on the way to it do not.
		v.From |= FromAbsent
		return
	}
	if f == nil || !w.walk(f) {
		w.absentCall(v)
		return
	}
	if f.retired && f.Module.Address != w.fn.Module.Address {
		// Another package's interface, whose bodies only abort, stands for code that is on the chain.
		w.absentCall(v)
		if len(f.Results) == 1 {
			v.Type = resultType(f, 0, v)
		}
		return
	}
	v.Callee.Function = f
	w.fn.Size += f.Size
	if len(f.Callers) == 0 || f.Callers[len(f.Callers)-1] != w.fn {
		f.Callers = append(f.Callers, w.fn)
	}
	if f.Body == nil {
		w.absentCall(v)
	} else if f.acts {
		w.step(Step{Kind: Enters, At: v.Node.Span, Value: v})
	}
	if len(f.Results) == 1 {
		w.result(v, v, 0)
	} else if w.scan.Budget.Spend(factCost * len(f.Results)) {
		v.Callee.results = w.operands.Make(len(f.Results))
		for i := range f.Results {
			v.Callee.results[i] = w.result(w.value(Opaque, v.Node, unknownType), v, i)
		}
	}
	w.inherit(f, v)
}

// result makes v the call's ith result.
func (w *walker) result(v, call *Value, i int) *Value {
	f := call.Callee.Function
	v.Type, v.From = resultType(f, i, call), call.From
	if f.Body != nil {
		v.Origin = f.Outputs[i].through(call.Args)
		v.Copy = v.Copy || v.Root != Computed && !f.Results[i].Ref && v.Type.isCopyable()
		v.Form, v.Of, v.Position = Result, call, uint8(i)
	}
	return v
}

var (
	checkingWords = words.Of(`assert check verify ensure require only validate must
		authorize authorized authenticate auth`)
	reportingWords = words.Of("emit log event events print")
	entropyWords   = words.Of("vrf drand beacon randomness ecvrf")
	signerWords    = words.Of("signer")
)

// Checks reports whether absent code is known, or named, to be there to test something.
func (c *Callee) Checks() bool { return checkingWords.In(c.Name) || c.Approves() }

// Approves reports whether it is a framework function that aborts unless a vote has allowed this very script.
func (c *Callee) Approves() bool {
	isOfVotes := c.Module == "voting" || c.Module == "aptos_governance"
	return c.Framework && isOfVotes && strings.HasPrefix(c.Name, "resolve")
}

var rightMakers = words.Of(`coin::create_currency coin::create_regulated_currency coin::create_regulated_currency_v2
	coin::initialize fungible_asset::generate_mint_ref fungible_asset::generate_burn_ref
	fungible_asset::generate_transfer_ref`)

// MakesRights reports whether it is a framework function that creates the rights over a coin.
func (c *Callee) MakesRights() bool {
	return c.Framework && (c.Module == "coin" || c.Module == "fungible_asset") && rightMakers[c.String()]
}

// Burns reports whether it is named as the frameworks' functions are that destroy coins.
func (c *Callee) Burns() bool { return c.Name == "burn" || c.Name == "decrease_supply" }

func mayBeChanged(arg *Value) bool { return arg.Root != Computed && arg.Type.Name != "TxContext" }

// absentCall assumes the least about code that is not there: that it may check what it is given.
func (w *walker) absentCall(v *Value) {
	callee := v.Callee
	checks := callee.Checks()
	w.noteLoans(v)
	if entropyWords.In(callee.Module) || entropyWords.In(callee.Name) {
		v.From |= FromEntropy
	}
	if callee.Framework && !checks {
		isConstant := callee.Name == "empty" || callee.Name == "none" || maximumWords.In(callee.Name)
		asksChain := len(v.Args) == 0 && !isConstant
		if slices.ContainsFunc(v.Args, mayBeChanged) && v.Discarded || callee.MakesRights() || callee.Burns() {
			w.step(Step{Kind: Enters, At: v.Node.Span, Value: v})
		}
		// An Object<T> is only an address, so whatever is learnt about it comes from storage.
		if asksChain || len(v.Args) > 0 && v.Args[0].Type.Is("object", "Object") {
			v.From |= FromState
		}
		return
	}
	if signerWords.Ends(callee.Name) && v.From&w.fn.Caller == 0 {
		w.storedSigner(v)
	}
	v.From |= FromAbsent
	if reportingWords.In(callee.Name) || reportingWords.In(callee.Module) {
		return
	}
	w.step(Step{Kind: Enters, At: v.Node.Span, Value: v})
	relation := Handed
	if checks || v.Discarded {
		relation = Vetted
	}
	for _, arg := range v.Args {
		if arg.From&^FromAbsent != 0 {
			w.check(Check{Relation: relation, Left: arg.Origin, Callee: callee, At: v.Node.Span})
		}
	}
}

// storedSigner marks the result of absent code: nothing but a stored capability yields a signer
// that is not the caller's.
func (w *walker) storedSigner(call *Value) {
	call.Type, call.Root, call.Keys = signerType, Global, call.From&AnyParam
	call.Field = w.untyped.field(call.Callee.String() + "()")
}

var maximumWords = words.Of("max")
