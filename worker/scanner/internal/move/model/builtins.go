package model

import (
	"strings"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/syntax"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// builtin applies what a framework function means.
func (w *walker) builtin(v *Value, b *builtin) {
	arg := func(position int8) *Value {
		if position == 0 || int(position) > len(v.Args) {
			return nothing
		}
		return v.Args[position-1]
	}
	subject := arg(max(b.subject, 1))
	isOfAbsentCode := subject.Kind == Called && subject.Origin == Origin{From: FromAbsent}
	if isOfAbsentCode && (b.action == Take || b.action == Upgrade) {
		w.storedSigner(subject)
	}
	v.Type = w.builtinType(v, b, subject)
	switch {
	case len(v.Args) == 0:
	case b.yields == itself, b.yields == itsSize:
		from := v.From | subject.From
		v.Origin = subject.Origin
		v.From, v.Size = from, b.yields == itsSize
		v.Form, v.Of, v.Copy = b.form(), subject, v.Copy || b.copies
		if v.Form == Funds && arg(b.with) != nothing {
			v.Callee.Amount = arg(b.with)
		}
	case b.yields == anElement, b.yields == anyElement:
		w.element(v, b.yields == anElement)
	case b.yields == aResource:
		subject = w.global(v)
	case b.yields == aSourceOnly:
		v.From = 0
	}
	w.noteOption(v, subject)
	w.checkPresence(v)
	v.From |= b.from
	v.Callee.gives, v.Callee.isKnown = b.from, true
	if b.action != noAction && (!b.movesObject || arg(b.with).Root != Computed) {
		w.effect(b.action, v.Node, subject, arg(b.with), v)
	}
	if b.recipient != 0 {
		v.Callee.Recipient = arg(b.recipient)
		w.effect(Send, v.Node, w.sentBy(v, b, subject), arg(b.recipient), v)
	}
	if s := subject.Type.Struct; s != nil && b.mark != nil {
		b.mark(s)
	}
	if b.action == Grow || b.action == Credit {
		w.absorb(v)
	}
	if b.action.Changes() {
		w.noteRemoval(v)
		w.noteLentCopy(v, 0)
	}
	if b.iterates && len(v.Args) > 0 {
		w.iterate(v)
	}
	if b.yields == aCurrency {
		w.currency(v)
	}
}

// sentBy returns what a function with a recipient sends. One that mints or moves funds by a right keeps that right.
func (w *walker) sentBy(call *Value, b *builtin, subject *Value) *Value {
	if b.action == noAction || !subject.Type.Struct.IsCapability() {
		return subject
	}
	funds := w.value(Converted, call.Node, unknownType, subject)
	funds.Origin = subject.Origin
	return funds
}

var unwrappers = words.Of("destroy_some extract borrow")

// noteOption keeps what a search that answers with an option has found out, and where that is insisted on.
func (w *walker) noteOption(call, subject *Value) {
	isAnswer := subject.Kind == Called || subject.Kind == Merged
	switch name := call.Callee.Name; {
	case name == "some":
		call.Callee.Given = w.assumed
	case len(call.Args) == 1 && isAnswer && unwrappers[name]:
		w.step(Step{Kind: Unwraps, At: call.Node.Span, Value: subject})
	}
}

// currency gives the capabilities that come with a new coin their types.
func (w *walker) currency(call *Value) {
	right := func(name string) *Value {
		return w.value(Opaque, call.Node, w.typeOf(w.absentStruct(moduleRef{name: "coin", framework: true}, name)))
	}
	call.Callee.results = w.operands.Copy(right("TreasuryCap"))
	if call.Callee.Name != "create_currency" {
		call.Callee.results = append(call.Callee.results, right("DenyCap"))
	}
	w.step(Step{Kind: Enters, At: call.Node.Span, Value: call})
}

func (w *walker) builtinType(v *Value, b *builtin, subject *Value) *Type {
	explicit := v.Callee.TypeArgs
	switch {
	case b.primitive != nil:
		return b.primitive
	case b.structure != [2]string{}:
		return w.typeOf(w.absentStruct(moduleRef{name: b.structure[0], framework: true}, b.structure[1]), explicit...)
	case len(explicit) > 0 && (b.yields == aResource || b.yields == anElement || b.yields == anyElement):
		t := *explicit[len(explicit)-1]
		t.Ref = b.action == noAction
		t.Mutable = t.Ref && strings.HasSuffix(v.Callee.Name, "_mut")
		return &t
	case b.keepsType:
		return subject.Type
	}
	return unknownType
}

// absorb notes that a local collection or coin now also holds what was put into it.
func (w *walker) absorb(call *Value) {
	if len(call.Args) < 2 {
		return
	}
	first := call.Args[0]
	isOwnList := first.Kind == Parameter && !first.Type.Ref && first.Type.IsData()
	if first.Root != Computed && !isOwnList {
		return
	}
	holder := call.Node.Kids[0]
	if holder.Kind == ast.Unary {
		holder = holder.Kids[0]
	}
	if l := w.variable(holder); l != nil {
		added := call.Args[len(call.Args)-1]
		grown := w.value(Opaque, call.Node, l.value.Type, l.value, added)
		if t := added.Type.Content(); t.IsAsset() || t.Name == "signer" || t.Struct.IsCapability() {
			grown.Origin = grown.merge(added.Origin)
		}
		w.update(l, call.Node, grown)
	}
}

// absorbThroughLoan notes that a local buffer which is lent to a function may now hold the other arguments,
// as a message does that helpers write piece by piece.
func (w *walker) absorbThroughLoan(call *Value) {
	if len(call.Args) < 2 || !call.Discarded || call.Node.Kids[0].Op != ast.BorrowMut {
		return
	}
	buffer := call.Args[0]
	if l := w.variable(call.Node.Kids[0].Kids[0]); l != nil && buffer.Root == Computed && buffer.Type.IsText() {
		w.update(l, call.Node, w.compose(Opaque, call.Node, l.value.Type, call.Args))
	}
}

// iterate records the loop inside a call such as `list.do!(...)` or `list.length().do!(...)`.
func (w *walker) iterate(call *Value) {
	header := &ast.Node{Span: syntax.Span{Start: call.Node.Start, End: call.Node.Last().Start}}
	switch over := call.Args[0]; {
	case !call.Args[len(call.Args)-1].Type.Func:
	case over.Size:
		w.walks(header, spanned(nothing, over))
	case over.Type.Name != "Option" && over.Type.Width() == 0:
		w.walks(header, over)
	}
}
