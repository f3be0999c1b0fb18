package trace

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
	"github.com/assay/assay/worker/scanner/internal/words"
)

func (t *tracer) call(n *ast.Node) *model.Value {
	callee := n.X
	variable := t.local(callee)
	if variable != nil && variable.closure != nil && t.closures < maxNesting {
		return t.callClosure(variable.closure, t.evalAll(n.List))
	}
	if variable != nil && t.functions[variable.value] != nil {
		return t.follow(n, t.functions[variable.value], t.evalAll(n.List))
	}
	if callee.Kind != ast.Path || variable != nil {
		t.eval(callee)
		return t.absent(n, "", t.evalAll(n.List))
	}
	if mapsBorrow(n) {
		return t.apply(n.List[1], t.eval(n.List[0]))
	}
	if callee.Name == "Err" {
		return never
	}
	discarded := t.discarded
	args := t.evalAll(n.List)
	t.discarded = discarded
	isParser := len(args) > 0 && args[0].Kind == model.Argument && decoders.In(callee.Name)
	if isParser && !slices.ContainsFunc(args, holdsAccount) {
		return t.typed(pieceOf(args[0]), decodedType(callee))
	}
	if callee.HasSegment("__global") {
		// Anchor's `fallback` calls one of the program's own handlers by this path, and that is traced by itself.
		return unknown
	}
	if v := t.storedVariant(callee, args); v != nil {
		return v
	}
	if fn := t.spelledConversion(callee, args); fn != nil {
		return t.follow(n, fn, args)
	}
	if fn := t.callee(callee); fn != nil {
		return t.follow(n, fn, args)
	}
	if fn := t.handlerFor(n, args); fn != nil {
		return t.follow(n, fn, args)
	}
	t.notePeekedWhole(args...)
	if v := t.constructed(n, args); v != nil {
		return v
	}
	callee = t.withoutAlias(callee)
	if v := t.library(n, callee, args); v != nil {
		return v
	}
	if data := t.instructionData(args); data != nil {
		return t.typed(pieceOf(data), decodedType(callee))
	}
	result := t.absent(n, callee.Name, args)
	if len(callee.List) == 1 {
		return t.typed(result, callee.List[0])
	}
	if callee.X == nil || !words.Capitalized(callee.X.Name) {
		return result
	}
	if len(args) > 0 && args[0].Kind == model.Info && loaders.In(callee.Name) {
		t.identify(args[0].Account, callee.X)
		return contents(args[0].Account)
	}
	return t.typed(result, callee.X)
}

// mapsBorrow knows `RefMut::map(borrow, closure)` and its kin.
func mapsBorrow(call *ast.Node) bool {
	isMap := call.X.Name == "map" || call.X.Name == "map_split"
	return isMap && len(call.List) == 2 && call.List[1].Kind == ast.Closure
}

// withoutAlias spells a library's function as the library does, whatever a `use` has called it or its module.
func (t *tracer) withoutAlias(callee *ast.Node) *ast.Node {
	file := t.frame.scope.File
	if callee.X == nil {
		if imported := file.Import(callee.Name); imported != nil && imported.X != nil {
			return &ast.Node{Kind: ast.Path, Name: imported.Name, X: imported.X, List: callee.List}
		}
		return callee
	}
	module := callee.X
	if module.Kind != ast.Path || module.X != nil || words.Capitalized(module.Name) {
		return callee
	}
	if imported := file.Import(module.Name); imported != nil && imported.Name != module.Name {
		renamed := *callee
		renamed.X = imported
		return &renamed
	}
	return callee
}

// instructionData returns the bytes that a native entry point hands, with constants alone, to absent code
// before it takes any account. Such code can only be parsing them.
func (t *tracer) instructionData(args []*model.Value) (data *model.Value) {
	if !t.ins.Handler || len(t.ins.Accounts) > 0 || !takesAccountList(t.frame.fn) {
		return nil
	}
	for _, arg := range args {
		if arg.Kind == model.Argument && arg.Type == "" {
			data = arg
		} else if arg.Kind != model.Const {
			return nil
		}
	}
	return data
}

func (t *tracer) callClosure(closure *ast.Node, args []*model.Value) *model.Value {
	t.closures++
	defer func() { t.closures-- }()
	return t.apply(closure, args...)
}

// handlerFor finds the function behind a call that gives away the Context, by the Context's type.
// That sees through renaming re-exports, and through modules that share a name.
func (t *tracer) handlerFor(call *ast.Node, args []*model.Value) *symbols.Func {
	if len(args) == 0 || args[0].Kind != model.Context || call.List[0].Kind != ast.Path {
		return nil
	}
	candidates := t.handlers[args[0].Parts[0].Decl]
	if len(candidates) == 1 {
		return candidates[0]
	}
	for _, fn := range candidates[:min(len(candidates), maxParams)] {
		if fn.Item.Name == call.X.Name {
			return fn
		}
	}
	return nil
}

// follow traces a call of one of the project's functions.
func (t *tracer) follow(n *ast.Node, fn *symbols.Func, args []*model.Value) *model.Value {
	name := fn.Item.Name
	if t.skipsMaths(fn, args) || t.repeatsNeedlessly(fn) {
		t.ins.WritesUnseen = t.ins.WritesUnseen || slices.ContainsFunc(fn.Item.Params, isMutable)
		return t.formula(name, args)
	}
	if !t.admit(fn) {
		forwardsTo := t.ins.ForwardsTo
		result := t.absent(n, name, args)
		t.ins.ForwardsTo = forwardsTo
		return result
	}
	cpis, prices, validations := len(t.ins.CPIs), len(t.ins.Prices), t.validations
	outer, outerCall := t.branch, t.ownCall
	t.ownCall = t.site(n.Span)
	isUnused, before := t.discarded == n, t.progress()
	isDropped := isUnused && t.returnsResult(fn)
	if isDropped {
		t.openArm(&model.Choice{}, unknown, true).Sealed = true
	}
	formulas := t.formulas
	if arePlainNumbers(args) {
		t.formulas++
	}
	result := t.enter(fn, args, t.typeArguments(n, fn, args)...)
	t.branch, t.ownCall, t.formulas = outer, outerCall, formulas
	if isDropped {
		t.noteDroppedResult(n, before)
	} else if isUnused && isQuestion(fn.Item) && t.progress() == before {
		t.slip(n, model.DroppedVerdict, nil)
	}
	if t.validations > validations || len(t.ins.CPIs) > cpis || leadsToAccount(result) {
		t.validates[fn.Item] = true
	}
	t.noteLoaderType(n, result)
	switch {
	case len(args) > 0 && args[0].Kind == model.CPIContext && len(t.ins.CPIs) == cpis && t.returnsResult(fn):
		t.anchorCPI(n, name, args)
	case len(t.ins.Prices) == prices && isPriceGetter(name, args):
		// The project's own getter has been traced, so other rules see whether it checks the account.
		return t.price(n, name, nil)
	case len(args) > 0 && isData(args[0]) && result.Kind != model.State && isOwnDecoder(n, fn):
		return t.decode(n, args[0].Account, n.X.X, name, false)
	case result.IsQuotient():
		// A helper such as mul_div has settled its own rounding.
		rounded := *result
		rounded.Name, rounded.Divided = name, true
		return &rounded
	}
	return result
}

func leadsToAccount(v *model.Value) bool {
	if v.Kind == model.Computed {
		return false
	}
	return v.Any(func(part *model.Value) bool {
		return holdsAccount(part) || isAddressOrSignature(part) || part.Kind == model.State && part.Decl != nil
	})
}

// formula stands for a call that is not followed again.
func (t *tracer) formula(name string, args []*model.Value) *model.Value {
	result := t.pure(name, args)
	t.ins.Passed |= result.Inputs
	return result
}

// isOwnDecoder reports whether a call has the form Type::unpack.
func isOwnDecoder(call *ast.Node, fn *symbols.Func) bool {
	return fn.Item.Receiver != "" && call.Kind == ast.Call && call.X.X != nil && decoders.In(fn.Item.Name)
}

// constructed knows the calls that make a value of one of the project's types without a function in sight:
// a tuple struct, a context that Shank generates, and Anchor's Context::new. It returns nil for any other.
func (t *tracer) constructed(n *ast.Node, args []*model.Value) *model.Value {
	callee := n.X
	switch {
	case len(args) == 0:
		return nil
	case callee.Name == "new" && callee.Qualifier() == "Context" && len(args) > 1:
		return compose(model.Context, "", args[1])
	case callee.Name == "try_accounts":
		return t.tryAccounts(callee, args)
	case callee.Name == "context" && callee.X != nil && args[0].Kind == model.Accounts:
		return t.shankContext(n, t.typeOf(callee.X).decl, args[0])
	case !words.Capitalized(callee.Name) || !slices.ContainsFunc(args, holdsAccount):
		return nil
	}
	named := t.typeOf(callee)
	if named.decl == nil || len(named.decl.Item.Fields) != len(args) {
		return nil
	}
	v := compose(model.Record, "", args...)
	v.Type, v.Decl, v.Parts = named.name, named.decl, nil
	for i, field := range named.decl.Item.Fields {
		v.Fields = append(v.Fields, model.Field{Name: field.Name, Value: args[i]})
	}
	return v
}

func holdsAccount(v *model.Value) bool { return v.IsAccount() || v.Kind == model.Data }

// shankContext takes the accounts that a variant's attributes name. Shank checks none of them, not even a signer.
func (t *tracer) shankContext(n *ast.Node, decl *symbols.Type, list *model.Value) *model.Value {
	if decl == nil || !decl.Item.Attrs.Has("ShankContext") {
		return nil
	}
	record := &model.Value{Kind: model.Record, Name: accountsRecord, Type: decl.Item.Name, Decl: decl}
	for i, field := range decl.Item.Fields[:min(len(decl.Item.Fields), model.MaxAccounts)] {
		v := t.element(n, list, i)
		v.Account.Name = field.Name
		record.Fields = append(record.Fields, model.Field{Name: field.Name, Value: v})
	}
	return compose(model.Context, "", record)
}
