package trace

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
	"github.com/assay/assay/worker/scanner/internal/words"
)

const (
	// mainList names the slice of accounts that a native handler is given.
	mainList  = "accounts"
	maxParams = 64
)

var sideLists = words.Of("remaining signers extra additional")

// builder chooses where tracing starts: at every handler, then at whatever those did not reach.
type builder struct {
	tracer
	called map[*ast.Func]bool
	// loose holds, by their type, the methods and Context helpers that nothing calls.
	loose map[*symbols.Type][]*symbols.Func
}

// Build traces every function in the files that are reported on.
func Build(scan *analysis.Scan, table *symbols.Table) *model.Program {
	program := &model.Program{
		FieldsRead: map[string]bool{}, FieldsSet: map[string]bool{}, Divisors: map[string]bool{},
	}
	b := &builder{tracer: tracer{
		scan: scan, table: table, program: program, sharedAllowance: sharedHelperBytes,
		traced: map[*ast.Func]bool{}, validates: map[*ast.Func]bool{},
		used: map[*ast.Type]bool{}, storedFields: map[storedField]*model.Value{},
	}}
	funcs := slices.DeleteFunc(slices.Clone(table.Funcs), func(fn *symbols.Func) bool { return fn.File.Context })
	for _, file := range table.Files {
		b.sharedAllowance += helperBytesPerByte * len(file.Text)
	}
	b.findCallers(funcs)

	b.each(funcs, func(fn *symbols.Func) bool { return inProgram(fn) && contextParam(fn) >= 0 }, b.anchorHandler)
	b.each(funcs, func(fn *symbols.Func) bool { return b.solitaireAccounts(fn) != nil }, b.solitaireHandler)
	b.each(funcs, func(fn *symbols.Func) bool { return !b.called[fn.Item] && takesContext(fn) }, b.anchorHandler)
	b.each(funcs, func(fn *symbols.Func) bool { return !b.called[fn.Item] && b.isNativeHandler(fn) }, b.nativeHandler)
	b.each(funcs, takesContext, b.anchorHandler)
	for _, decl := range table.Types {
		if isAccountsStruct(decl) && !b.used[decl.Item] && !decl.File.Context {
			b.loneStruct(decl)
		}
	}
	b.each(funcs, func(fn *symbols.Func) bool { return !b.called[fn.Item] }, b.helper)
	b.each(funcs, func(*symbols.Func) bool { return true }, b.helper)
	if b.cutShort {
		scan.Notice("Some helpers were too deep or too large to follow from every instruction. They were analysed on " +
			"their own.")
	}
	b.program.StoredTypes = storedTypes(table, b.program)
	b.program.NestedKeys = nestedKeys(table, b.program)
	b.program.KnowsExtensions = slices.ContainsFunc(table.Files, importsExtensions)
	b.program.Schema = model.Learn(b.program.Instructions)
	return b.program
}

func (b *builder) each(funcs []*symbols.Func, wanted func(*symbols.Func) bool, trace func(*symbols.Func)) {
	for _, fn := range funcs {
		if !b.traced[fn.Item] && wanted(fn) && !b.scan.Budget.Exhausted() {
			trace(fn)
		}
	}
}

func (b *builder) findCallers(funcs []*symbols.Func) {
	b.called, b.loose = map[*ast.Func]bool{}, map[*symbols.Type][]*symbols.Func{}
	methods := map[string]bool{}
	for _, fn := range funcs {
		for _, call := range fn.Item.Calls {
			if call.Kind == ast.Method {
				methods[call.Name] = true
			} else if call.X.Kind == ast.Path {
				if callee := b.table.Func(scopeOf(fn), call.X); callee != nil && callee != fn {
					b.called[callee.Item] = true
				}
			}
		}
	}
	for _, fn := range funcs {
		item := fn.Item
		if takesContext(fn) && !inProgram(fn) {
			if decl := b.table.Type(scopeOf(fn), accountsType(fn)); decl != nil {
				put(&b.handlers, decl, append(b.handlers[decl], fn))
			}
		}
		b.noteConversion(fn)
		switch {
		case item.IsMethod() && methods[item.Name]:
			b.called[item] = true
		case b.called[item]:
		case item.IsMethod():
			b.addLoose(fn, selfType)
		case contextParam(fn) >= 0 && !takesContext(fn):
			b.addLoose(fn, accountsType(fn))
		}
	}
}

var selfType = &ast.Node{Kind: ast.Path, Name: "Self"}

func (b *builder) addLoose(fn *symbols.Func, typ *ast.Node) {
	if decl := b.table.Type(scopeOf(fn), typ); decl != nil {
		b.loose[decl] = append(b.loose[decl], fn)
	}
}

// root runs body as a new instruction that begins at fn.
func (b *builder) root(fn *symbols.Func, handler bool, body func()) {
	b.begin(&model.Instruction{Name: fn.Item.Name, Func: fn, Body: fn, Handler: handler})
	b.ownCall = analysis.Site{File: fn.File.File, Span: fn.Item.NameSpan, Function: fn.Item.Name}
	b.within(fn.Item, scopeOf(fn), body)
	b.end()
}

// arguments makes the values with which the caller of a handler calls it.
func (b *builder) arguments(fn *symbols.Func, presumed bool) []*model.Value {
	args := make([]*model.Value, len(fn.Item.Params))
	b.within(fn.Item, scopeOf(fn), func() {
		for i, param := range fn.Item.Params {
			args[i] = b.argument(param.Pattern, param.Type, presumed)
		}
	})
	return args
}

func (b *builder) argument(pattern, typ *ast.Node, presumed bool) *model.Value {
	switch {
	case typ == nil || typ.Name == "Context":
		return unknown
	case typ.Kind == ast.Tuple && pattern.Kind == ast.Tuple && len(typ.List) == len(pattern.List):
		parts := make([]*model.Value, len(typ.List))
		for i := range parts {
			parts[i] = b.argument(pattern.List[i], typ.List[i], presumed)
		}
		return compose(model.List, "", parts...)
	case isAccountList(typ):
		return &model.Value{Kind: model.Accounts, Name: mainList}
	case isProgramID(b.ins.Func, pattern):
		return constant(model.OwnProgram)
	case strings.HasSuffix(typ.Name, "Bumps") && presumed:
		return &model.Value{Kind: model.Bump}
	}
	v := b.newInput(pattern.Name, pattern.Span, b.typed(unknown, typ))
	if v.Input != nil {
		v.Input.Presumed = presumed
	}
	if v.Decl != nil {
		// Naming the fields now lets a rule see one that is never read.
		for _, field := range v.Decl.Item.Fields[:min(len(v.Decl.Item.Fields), maxMergedParts)] {
			b.inputField(pattern, v, field.Name)
		}
	}
	return v
}

func (b *builder) anchorHandler(fn *symbols.Func) {
	b.root(fn, true, func() {
		b.ins.Exposed = inProgram(fn)
		args, at := b.arguments(fn, false), contextParam(fn)
		accounts := &model.Value{Name: accountsRecord, Type: accountsTypeName(fn)}
		if decl := b.table.Type(b.frame.scope, accountsType(fn)); isAccountsStruct(decl) {
			accounts = b.accountsStruct(decl, args[at+1:], 0)
		} else {
			b.newAccount(accounts.Type, b.point(fn.Item.NameSpan)).Grant(model.Vetted)
			b.ins.AbsentAccounts = accounts.Type
		}
		args[at] = compose(model.Context, "", accounts)
		if !b.ins.Exposed {
			// The absent wrapper in lib.rs is what calls these, as its access control.
			b.runLoose(accounts)
		}
		b.enterRoot(fn, args)
	})
}

// enterRoot traces the function at which the instruction begins.
func (b *builder) enterRoot(fn *symbols.Func, args []*model.Value) *model.Value {
	result := b.enter(fn, args)
	b.ins.Aborts = result == never && b.ins.Handler
	if len(b.ins.Prices) > 0 && carriesItsTime(result) {
		b.handOnPrices()
	}
	return result
}

// runLoose calls what nothing in sight calls on a value, and reports whether any of it acts.
func (b *builder) runLoose(self *model.Value) (acts bool) {
	for _, fn := range b.loose[self.Decl] {
		if !b.scan.Budget.Spend(nodeCost) || !b.admit(fn) {
			continue
		}
		args := b.arguments(fn, true)
		if fn.Item.IsMethod() {
			args[0] = self
		}
		if at := contextParam(fn); at >= 0 {
			args[at] = compose(model.Context, "", self)
		}
		cpis := len(b.ins.CPIs)
		b.enter(fn, args)
		if fn.Item.Params[0].Mutable || len(b.ins.CPIs) > cpis || b.ins.AnyAccount((*model.Account).Changed) {
			if !acts && len(b.ins.Func.Item.Params) == 0 {
				b.ins.Name = fn.Item.Name
			}
			acts = true
		}
	}
	return acts
}

// loneStruct traces an Accounts struct whose handler is absent, together with its methods.
func (b *builder) loneStruct(decl *symbols.Type) {
	fn := &symbols.Func{Item: &ast.Func{NameSpan: decl.Item.Span, Module: decl.Item.Module}, File: decl.File}
	b.root(fn, true, func() {
		b.ins.Name = decl.Item.Name
		if accounts := b.accountsStruct(decl, nil, 0); !b.runLoose(accounts) {
			b.vetAll()
		}
	})
}

func (b *builder) vetAll() {
	for _, account := range b.ins.Accounts {
		account.Grant(model.Vetted)
	}
}

func (b *builder) nativeHandler(fn *symbols.Func) {
	var late lateDispatch
	for more := true; more; more = late.advance() && !b.scan.Budget.Exhausted() {
		b.root(fn, true, func() {
			b.ins.Exposed, b.late = true, &late
			// A Pinocchio handler is often a constructor, and a method that absent code calls next.
			result := b.enterRoot(fn, b.arguments(fn, false))
			if result.Kind == model.Record && !b.runLoose(result) {
				b.vetAll()
			}
		})
	}
}

// helper traces a function whose callers are absent, so its accounts may have passed any check.
func (b *builder) helper(fn *symbols.Func) {
	b.root(fn, false, func() {
		b.mathsAllowance = loneMathsBytes
		b.vetList(mainList)
		args := make([]*model.Value, len(fn.Item.Params))
		for i, param := range fn.Item.Params {
			args[i] = b.helperArgument(param)
		}
		b.vetAll()
		b.enterRoot(fn, args)
	})
}

func (b *builder) helperArgument(param ast.Param) *model.Value {
	typ := bareType(param.Type)
	switch {
	case typ == nil:
		return b.typed(&model.Value{Origin: model.FromState}, selfType)
	case typ.Kind == ast.Array && isAccountList(typ):
		return &model.Value{Kind: model.Accounts, Name: mainList}
	case len(typ.List) > 0 && typ.Kind == ast.Path || isAccountType(typ):
		if v := b.declareAccount(param.Pattern.Name, b.point(param.Pattern.Span), typ); v != nil {
			v.Account.Mutable = param.Mutable
			return v
		}
	}
	return &model.Value{Name: param.Pattern.Name}
}
