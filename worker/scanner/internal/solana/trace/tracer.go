// Package trace builds the model. It runs each handler once over symbolic values, through every
// branch and into every helper in the project, and records what happens to each account.
package trace

import (
	"cmp"
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
	"github.com/assay/assay/worker/scanner/internal/syntax"
	"github.com/assay/assay/worker/scanner/internal/words"
)

const (
	// A helper past these limits counts as absent code for its caller, and is traced alone later.
	maxCallDepth = 16
	// helperBytes is how much helper source one instruction may take in. sharedHelperBytes, plus
	// helperBytesPerByte of the project, is how much all of them may, which keeps time linear.
	helperBytes        = 288 << 10
	sharedHelperBytes  = 8 << 20
	helperBytesPerByte = 3
	// mathsBytes is the part of helperBytes that functions of plain numbers may take, so that they leave
	// room for checks.
	mathsBytes = 32 << 10
	// loneMathsBytes is the same for a function that no handler reaches.
	loneMathsBytes = 1 << 10

	// maxVisits is how often one instruction follows a helper of smallHelperBytes or more that tests no account.
	maxVisits        = 4
	smallHelperBytes = 200

	maxBranchDepth = 32
	// mostKeptFields is how many fields of earlier instructions may pile up before they are forgotten.
	mostKeptFields = 512
	// nodeCost and recordCost are what a visit and a kept record take from the scan's budget.
	// The second bounds the model's memory.
	nodeCost   = 8
	recordCost = 400
)

var (
	unknown = &model.Value{}
	zero    = constant("0")
	none    = constant("None")
	// never is an error or a panic, and left any other jump out of a block.
	never = &model.Value{Kind: model.Never}
	left  = &model.Value{Kind: model.Never}
)

type tracer struct {
	scan    *analysis.Scan
	table   *symbols.Table
	program *model.Program
	traced  map[*ast.Func]bool
	// validates holds the functions that have been seen to test an account, hand one on or call another program.
	validates map[*ast.Func]bool
	// used holds the Accounts structs that some instruction has taken.
	used map[*ast.Type]bool
	// handlers holds the functions outside #[program] that take each Accounts struct's Context.
	handlers map[*symbols.Type][]*symbols.Func
	// conversions holds the functions that make another type, such as a CpiContext, of each Accounts struct.
	conversions map[*symbols.Type][]*symbols.Func
	constants   map[*symbols.Const]*model.Value
	// literals holds the values of the nodes that mean the same at every visit.
	literals map[*ast.Node]*model.Value
	origins  map[string]model.Origin
	callees  map[*ast.Node]*symbols.Func
	// storedFields holds those that were met lately.
	storedFields map[storedField]*model.Value
	// spareChecks is the room in which the last instruction gathered its checks.
	spareChecks []model.Check
	// sharedAllowance is what is left of sharedHelperBytes.
	sharedAllowance int
	// cutShort says that some handler's helper was past the limits.
	cutShort bool

	*run
	frame *frame
	// frames holds the one that is used for each depth of call.
	frames []*frame
	locals locals
	branch *model.Branch
	// ownCall is the innermost call in a file that is reported on, or else the handler's name.
	ownCall analysis.Site
	// conditional is set while the condition of the current branch is being assumed.
	conditional bool
	// discarded is the last expression whose value nobody looks at.
	discarded *ast.Node
	// waived says that `let _` is what discards it.
	waived bool
	// annotated is the last `let` that spells its type.
	annotated *ast.Node
	// destructured is the last expression whose value is taken apart as a tuple.
	destructured *ast.Node
	step         int32
	// loops counts the loops around the present point, and failures the ways to fail that were met so far.
	loops, failures int
	// asides counts the log messages around the present point. Nothing in one checks anything.
	asides int
	// changes counts the writes, debits and calls of other programs, and fieldWrites those that are to a field.
	changes, fieldWrites int
	// formulas counts the calls of functions of plain numbers that are under way.
	formulas int
	// unswept counts the checks since the last sweep.
	unswept int
	// objects counts the calls through a trait object that are under way.
	objects int
	// closures counts the calls of closures that are under way.
	closures int
	// validations counts the tests of an address, owner or signature, and the accounts saved or handed to absent code.
	validations int
}

// run is the state of the instruction being traced.
type run struct {
	ins                       *model.Instruction
	allowance, mathsAllowance int
	slots                     map[model.Slot]*model.Account
	// inherited holds the accounts that the dispatcher took before it chose this instruction.
	inherited map[model.Slot]*model.Account
	// variant is what the arm of the function dispatcher matches, if the instruction is such an arm.
	variant    string
	dispatcher *ast.Func
	// late is nil unless the instruction begins at a native entry point.
	late *lateDispatch
	// namedAt holds the depth of the call that gave an account its name.
	namedAt        map[*model.Account]int
	namedOnceTyped map[*model.Account]bool
	// vettedLists names the account slices that went to absent code.
	vettedLists map[string]bool
	parts       map[inputPart]*model.Value
	lastCPI     map[*model.Account]*model.CPI
	visits      map[*ast.Func]int
	// feedIdentified says that the id of a price feed has been read.
	feedIdentified bool
	// functions holds the values that stand for a function.
	functions map[*model.Value]*symbols.Func
	// loadedAs holds the types for which accounts were put in a generic loader of the project's.
	loadedAs map[*model.Account]namedType
	// tokenOwned holds the accounts that have to belong to a token program.
	tokenOwned map[*model.Account]bool
	// tested holds the fields that some condition has looked at.
	tested map[flag]bool
}

// frame is one function being traced.
type frame struct {
	caller *frame
	depth  int
	fn     *ast.Func
	scope  symbols.Scope
	// types says what Self, the type parameters and a macro's names stand for.
	types []typeBinding
	// invocation is where the macro that this frame expands was used.
	invocation analysis.Site
	repeated   repetition
	// lentAt is set for a helper that is handed single accounts. It is the call, in the code that has them all,
	// that leads here.
	lentAt analysis.Site
	// firstLocal is the index of the first local that the function can see.
	firstLocal int
	// branch is where it was called, and returned what its `return`s have given so far.
	branch   *model.Branch
	returned *model.Value
	returns  int
	// met is the latest confluence.
	met confluence
}

// site places a span. What happens in a dependency is placed at the call that leads into it.
func (t *tracer) site(span syntax.Span) analysis.Site {
	if t.frame.invocation.File != nil {
		return t.frame.invocation
	}
	if t.frame.scope.File.Context {
		return t.ownCall
	}
	return analysis.Site{File: t.frame.scope.File.File, Span: span, Function: t.frame.fn.Name}
}

// point names the present moment, for a record that the model will keep.
func (t *tracer) point(span syntax.Span) model.Point {
	t.step++
	t.scan.Budget.Spend(recordCost)
	return model.Point{
		Site: t.site(span), Branch: t.branch, Step: t.step, Conditional: t.conditional, Repeats: t.loops > 0,
	}
}

func (t *tracer) begin(ins *model.Instruction) {
	ins.Checks, t.spareChecks = append(t.spareChecks[:0], ins.Checks...), nil
	if len(t.storedFields) > mostKeptFields {
		clear(t.storedFields)
	}
	t.run = &run{ins: ins, allowance: helperBytes, mathsAllowance: mathsBytes}
}

// end keeps the instruction if any rule could have something to say about it.
func (t *tracer) end() {
	ins := t.ins
	ins.Checks, t.spareChecks = slices.Clone(ins.Checks), ins.Checks
	calls := len(ins.CPIs) + len(ins.Prices) + len(ins.Derivations) + len(ins.Calls) + len(ins.Slips)
	if len(ins.Accounts)+len(ins.Operations)+calls > 0 || ins.ForwardsTo != "" {
		ins.Summarize()
		t.program.Instructions = append(t.program.Instructions, ins)
	}
}

// within runs body in a new frame.
func (t *tracer) within(fn *ast.Func, scope symbols.Scope, body func()) {
	depth := 0
	if t.frame != nil {
		depth = t.frame.depth + 1
	}
	if depth == len(t.frames) {
		t.frames = append(t.frames, new(frame))
	}
	f := t.frames[depth]
	*f = frame{caller: t.frame, depth: depth, fn: fn, scope: scope, firstLocal: t.locals.mark(), branch: t.branch}
	t.frame = f
	body()
	t.locals.release(f.firstLocal)
	t.frame, t.branch = f.caller, f.branch
}

func scopeOf(fn *symbols.Func) symbols.Scope {
	return symbols.Scope{File: fn.File, Module: fn.Item.Module, Self: fn.Item.Receiver}
}

// enter traces a function with these arguments and returns its result.
func (t *tracer) enter(fn *symbols.Func, args []*model.Value, types ...typeBinding) (result *model.Value) {
	t.traced[fn.Item] = true
	t.within(fn.Item, scopeOf(fn), func() {
		if t.frame.depth > 1 && !slices.ContainsFunc(args, holdsAllAccounts) {
			t.frame.lentAt = cmp.Or(t.frame.caller.lentAt, t.ownCall)
		}
		t.frame.types = slices.Concat(types, t.expansionTypes(fn.Expansion))
		for i, param := range fn.Item.Params {
			arg := unknown
			if i < len(args) {
				arg = args[i]
			}
			t.bind(param.Pattern, given(t.typed(arg, param.Type)))
		}
		for _, check := range fn.Item.Attrs.Args("access_control") {
			t.eval(check.Value)
		}
		result = t.body(fn.Item.Body)
		if result.Kind != model.Never {
			result = t.returned(result, fn.Item.Result)
		}
	})
	return result
}

func holdsAllAccounts(v *model.Value) bool {
	if v.Kind == model.Context {
		// Solitaire's holds none.
		return v.Parts[0] != unknown
	}
	isOwnStruct := v.Kind == model.Record && v.Decl != nil && v.Any((*model.Value).IsAccount)
	return isWholeInstruction(v) || isOwnStruct || v.Kind == model.Accounts && v.Name == mainList
}

// admit reports whether a call may be followed, and charges for it.
func (t *tracer) admit(fn *symbols.Func) bool {
	size := int(fn.Item.End - fn.Item.Start)
	// The first visit is always affordable, since it spares tracing the function alone.
	repeat := t.traced[fn.Item]
	for f := t.frame; f != nil; f = f.caller {
		if f.fn == fn.Item {
			return false
		}
	}
	if t.frame.depth >= maxCallDepth || repeat && (size > t.allowance || size > t.sharedAllowance) {
		t.cutShort = t.cutShort || t.ins.Handler
		return false
	}
	if repeat {
		t.allowance -= size
		t.sharedAllowance -= size
	}
	return true
}

// repeatsNeedlessly reports whether a function that has never been seen to test an account or call out has
// been followed often enough in this instruction. Its writes are known by then.
func (t *tracer) repeatsNeedlessly(fn *symbols.Func) bool {
	size := int(fn.Item.End - fn.Item.Start)
	if !t.traced[fn.Item] || t.validates[fn.Item] {
		return false
	}
	if size < smallHelperBytes {
		return size > t.allowance
	}
	put(&t.visits, fn.Item, t.visits[fn.Item]+1)
	return t.visits[fn.Item] > maxVisits || size > t.allowance
}

// skipsMaths reports whether a function of plain numbers, which has been traced before, is left as a formula.
func (t *tracer) skipsMaths(fn *symbols.Func, args []*model.Value) bool {
	if !t.traced[fn.Item] || !arePlainNumbers(args) {
		return false
	}
	t.mathsAllowance -= int(fn.Item.End - fn.Item.Start)
	return t.mathsAllowance < 0
}

func arePlainNumbers(args []*model.Value) bool {
	return len(args) > 0 && !slices.ContainsFunc(args, isMoreThanANumber)
}

func isMoreThanANumber(v *model.Value) bool {
	switch v.Kind {
	case model.Unknown, model.Const, model.Computed, model.Argument, model.Condition, model.Lamports:
		return v.Type == "Pubkey" || v.From(model.FromOracle)
	case model.State:
		return v.Type == "" || words.Capitalized(v.Type) && !v.From(model.Fractional)
	}
	return true
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
