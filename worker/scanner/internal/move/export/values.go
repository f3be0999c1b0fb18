package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

const (
	// maxTermDepth bounds the stack. A value beyond it is known only by the parameters that it depends on.
	maxTermDepth = 96
	// maxFormula is the size of the largest arithmetic function whose result is spelled out.
	maxFormula = 60
)

// frame is a function with its arguments.
type frame struct {
	fn *model.Function
	// terms has the term of each value by its ordinal, once it is needed. The parameters come first.
	terms []*term
	// copies are the parameters that refer to a caller's local copy of something stored.
	copies model.Sources
	body   *scope
	// given counts the arguments, and next is another frame whose function and arguments have the same digest.
	given int
	next  *frame
}

func (x *exporter) frame(f *model.Function, args []*term, copies model.Sources) *frame {
	key := digest(uint64(f.Number), args)
	first := x.frames[key]
	for fr := first; fr != nil; fr = fr.next {
		if fr.fn == f && fr.copies == copies && slices.Equal(fr.terms[:fr.given], args) {
			return fr
		}
	}
	x.scan.Budget.Spend(2 * (termCost + int(f.ValueCount)))
	fr := x.frameSlab.New()
	fr.fn, fr.terms, fr.copies, fr.next = f, x.termLists.Make(int(f.ValueCount)), copies, first
	fr.given = copy(fr.terms[:len(f.Params)], args)
	x.frames[key] = fr
	return fr
}

// callee returns the frame of a call whose code is at hand.
func (x *exporter) callee(fr *frame, call *model.Value) *frame {
	var few [8]*term
	args := few[:0]
	var copies model.Sources
	f := call.Callee.Function
	for i, arg := range call.Args[:min(len(call.Args), len(f.Params))] {
		args = append(args, x.term(fr, arg))
		if fr.isCopy(arg) {
			copies |= f.Params[i].Root.Bit()
		}
	}
	return x.frame(f, args, copies)
}

func (fr *frame) isCopy(v *model.Value) bool { return v.Copy || v.Root.Bit()&fr.copies != 0 }

// term returns what a value of the frame's function is in terms of the entry's inputs and of state.
func (x *exporter) term(fr *frame, v *model.Value) *term {
	if v.IsNothing() {
		return x.unknown()
	}
	if t := fr.terms[v.Ordinal]; t != nil {
		return t
	}
	if x.termDepth == maxTermDepth || x.scan.Budget.Exhausted() {
		return x.dependencies(fr, v)
	}
	x.termDepth++
	t := x.translate(fr, v)
	x.termDepth--
	fr.terms[v.Ordinal] = t
	return t
}

func (x *exporter) dependencies(fr *frame, v *model.Value) *term {
	var args []*term
	for i, param := range fr.fn.Params {
		if param.Root <= 0 {
			break
		}
		if v.From&param.Root.Bit() != 0 && fr.terms[i] != nil {
			args = append(args, fr.terms[i])
		}
	}
	return x.build(facts.Other, "", args)
}

func (x *exporter) translate(fr *frame, v *model.Value) *term {
	switch v.Form {
	case model.Alias:
		return x.term(fr, v.Of)
	case model.First:
		return cmp.Or(x.flag(fr, v.Of), x.term(fr, v.Of))
	case model.Extent:
		return x.extent(v, x.term(fr, v.Of))
	case model.Element:
		return x.element(fr, v.Of, keyOf(v))
	case model.Resource:
		return x.load(x.resource(v.Type), x.term(fr, v.Of))
	case model.Funds:
		return x.funds(fr, v)
	case model.Result:
		return x.result(fr, v)
	}
	switch v.Kind {
	case model.Literal:
		return x.literal(v)
	case model.Named:
		return x.named(v)
	case model.Read:
		return x.read(x.term(fr, v.Args[0]), v.Field)
	case model.Converted:
		return x.term(fr, v.Args[0])
	case model.Operation:
		return x.operation(fr, v)
	case model.Merged:
		return x.oneOf(x.possibility(fr, v.Args[0]), x.possibility(fr, v.Args[1]))
	case model.Packed:
		return x.pack(fr, v)
	case model.Called:
		return x.call(fr, v)
	}
	return x.opaque(fr, v)
}

func (x *exporter) opaque(fr *frame, v *model.Value) *term {
	switch {
	case v.Type.Func && len(v.Args) == 1:
		// A lambda stands for what it gives.
		return x.term(fr, v.Args[0])
	case len(v.Args) > 0:
		return x.make(facts.Other, "", x.operands(fr, v)...)
	case v.Node != nil && v.Node.Kind == ast.Name && words.Capitalized(v.Node.Name):
		return x.constant(v.Node.Name, nil)
	}
	return x.unknown()
}

// operands leaves out the context, which goes everywhere and says nothing about the caller.
func (x *exporter) operands(fr *frame, v *model.Value) []*term {
	args := x.termLists.Make(min(len(v.Args), maxGathered))[:0]
	for _, arg := range v.Args[:cap(args)] {
		if arg.Type.Name != "TxContext" {
			args = append(args, x.term(fr, arg))
		}
	}
	return args
}

func keyOf(element *model.Value) *model.Value {
	if len(element.Args) < 2 {
		return nil
	}
	return element.Args[1]
}

// possibility is the term of one of several outcomes. A flag that is raised under a condition
// carries that condition to wherever it is tested.
func (x *exporter) possibility(fr *frame, v *model.Value) *term {
	if v.Form == model.Implied {
		return x.term(fr, v.Of)
	}
	return x.term(fr, v)
}

func (x *exporter) literal(v *model.Value) *term {
	switch n := v.Node; n.Kind {
	case ast.Bool:
		return x.truth(n.Name == "true")
	case ast.Address:
		return x.constant("@"+n.Name, nil)
	case ast.Number:
		return x.numeral(v)
	}
	return x.constant(v.Node.Name, nil)
}

// numeral parses each spelling of a number once.
func (x *exporter) numeral(v *model.Value) *term {
	spelling := v.Node.Name
	t := x.numerals[spelling]
	if t != nil {
		return t
	}
	if number := v.Number(); number != nil {
		t = x.constant("", number)
	} else {
		t = x.constant(spelling, nil)
	}
	x.numerals[spelling] = t
	return t
}

func (x *exporter) named(v *model.Value) *term {
	definition := v.Args[0]
	t := x.constants[definition]
	if t == nil {
		t = x.constant(v.Node.Name, v.Number())
		if !definition.IsNothing() {
			x.constants[definition] = t
		}
	}
	return t
}

func (x *exporter) pack(fr *frame, v *model.Value) *term {
	if len(v.Args) == 0 {
		t := x.constant(v.Node.Name, nil)
		t.Type = v.Type.Name
		return t
	}
	if v.Type.IsNumber() {
		return x.term(fr, v.Args[0])
	}
	args := x.termLists.Make(min(len(v.Args), maxGathered))
	for i := range args {
		args[i] = x.term(fr, v.Args[i])
	}
	t := x.build(facts.Other, "", args)
	t.Type, t.origin = v.Type.Name, v
	return t
}

func (x *exporter) extent(v *model.Value, of *term) *term {
	if v.Callee.Name == "length" || v.Callee.Name == "size" {
		return x.make(facts.Member, "length", of)
	}
	return x.amount(of)
}

// takenFunds names the term for coins that are split off or minted: their source, and their amount if known.
const takenFunds = "funds"

func (x *exporter) funds(fr *frame, v *model.Value) *term {
	source := x.term(fr, v.Of)
	parts := []*term{source}
	if amount := v.Callee.Amount; amount != nil {
		parts = append(parts, x.term(fr, amount))
	}
	funds := x.make(facts.Call, takenFunds, parts...)
	if source == x.caller {
		// Coins do not tell whose account they came from.
		funds.traits &^= fromCaller
	}
	return funds
}

// result is what a function at hand returns.
func (x *exporter) result(fr *frame, v *model.Value) *term {
	call := v.Of
	f := call.Callee.Function
	if f.IsArithmetic() && (f.Size > maxFormula || len(f.Returns) > maxArgs*len(f.Results)) {
		args := x.operands(fr, call)
		if t := x.libraryArithmetic(f.Name, args); t != nil {
			return t
		}
		return x.make(facts.Other, f.Name, args...)
	}
	if testsSigner(call) {
		if question := x.make(facts.Call, f.Name, x.operands(fr, call)...); comparesSigner(question) {
			return question
		}
	}
	if isElement(f.Results[v.Position]) && x.isContainerCall(fr, call) {
		return x.contained(fr, call)
	}
	return x.returned(x.callee(fr, call), int(v.Position))
}

func (x *exporter) returned(fr *frame, position int) *term {
	var t *term
	f := fr.fn
	for i := position; i < len(f.Returns); i += len(f.Results) {
		if !f.Returns[i].IsNothing() {
			t = x.oneOf(t, x.possibility(fr, f.Returns[i]))
		}
	}
	if t == nil {
		return x.unknown()
	}
	return t
}

// call is the result of a framework function or of absent code.
func (x *exporter) call(fr *frame, v *model.Value) *term {
	callee, args := v.Callee, x.operands(fr, v)
	if callee.Framework {
		if t := x.frameworkCall(v, args); t != nil {
			return t
		}
	}
	if t := x.search(fr, v, args); t != nil {
		return t
	}
	if t := x.libraryArithmetic(callee.Name, args); t != nil && !v.Discarded {
		return t
	}
	if t := x.numberCall(callee, args); t != nil {
		return t
	}
	if callee.Name == "id" && len(args) == 1 {
		return args[0]
	}
	// Containers from other libraries lend their elements under the same names as the frameworks' do.
	if strings.HasPrefix(callee.Name, "borrow") {
		for i, arg := range v.Args[:min(len(v.Args), 2)] {
			if x.term(fr, arg).Op == facts.Load && i+1 < len(v.Args) {
				return x.element(fr, arg, v.Args[i+1])
			}
		}
	}
	t := x.make(facts.Call, callName(callee), args...)
	if !callee.Framework {
		t.traits |= fromAbsent
	}
	return t
}

// These name the calls that guards are recognised by.
const (
	membership = "contains"
	typeName   = "type_name"
	scriptHash = "get_script_hash"
)

// callName keeps a function of no known module from passing for one of those, whose arguments are relied on.
func callName(callee *model.Callee) string {
	switch name := callee.String(); name {
	case membership, typeName, takenFunds, "exists":
		return "_::" + name
	default:
		return name
	}
}

var membershipTests = words.Of("contains contains_key exists_ exists exists_with_type contains_with_type")

// frameworkCall returns nil for a function that has no term of its own.
func (x *exporter) frameworkCall(v *model.Value, args []*term) *term {
	callee := v.Callee
	switch {
	case callee.Module == "" && callee.Name == "exists" && len(callee.TypeArgs) == 1 && len(args) == 1:
		return x.make(facts.Call, "exists", x.load(x.resource(callee.TypeArgs[0]), args[0]))
	case callee.Name == membership && len(args) == 2 && (callee.Module == "option" || v.Args[0].Type.Name == "Option"):
		return x.make(facts.Eq, "", args...)
	case membershipTests[callee.Name] && len(args) == 2:
		if field := x.dynamicField(args[0], v.Args[0], args[1]); field != nil {
			return x.make(facts.Call, "exists", field)
		}
		return x.make(facts.Call, membership, args...)
	case callee.Name == "none" && len(args) == 0:
		return x.constant("none", zero)
	case callee.Gives(model.FromClock):
		return x.make(facts.Time, "")
	case callee.Name == scriptHash:
		return x.make(facts.Hash, scriptHash)
	case callee.Gives(model.FromTransaction):
		return x.unknown()
	case callee.Gives(model.FromHash):
		return x.make(facts.Hash, callee.Name, args...)
	case callee.Gives(model.FromTypeName) && len(callee.TypeArgs) == 1:
		// Type parameters are named anew in each function, so their names must not show.
		return x.intern(head{op: facts.Call, name: typeName, kind: callee.TypeArgs[0].Name}, nil)
	}
	return nil
}
