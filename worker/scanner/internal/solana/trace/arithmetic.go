package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var arithmeticMethods = map[string]string{
	"add": "+", "sub": "-", "mul": "*", "div": "/", "rem": "%", "bitand": "&", "bitor": "|", "shl": "<<",
}

func (t *tracer) binary(n *ast.Node, op string, a, b *model.Value) *model.Value {
	switch op {
	case "&&", "||":
		return compose(model.Condition, op, a, b)
	case "&", "|":
		if isBoolean(a) || isBoolean(b) && !isComplement(a, b) {
			return compose(model.Condition, op+op, a, b)
		}
	case "<", ">", "<=", ">=":
		if a.From(model.FromClock) && a.From(model.Hashed) && b.Kind == model.Const && a.Name != "%" {
			// A threshold on a hash draws an outcome just as a remainder does.
			t.operation(n, model.Operation{Op: "%", Left: a, Right: b})
		}
		fallthrough
	case "==", "!=":
		return t.relate(n, op, a, b)
	}
	return t.arithmetic(n, op, op, a, b)
}

// isComplement tells `bits & !MASK` from the same on two booleans.
func isComplement(bits, mask *model.Value) bool {
	return mask.Name == "!" && mask.MaskName() != "" && bits.Kind == model.State && bits.Type != "bool"
}

// relate is a comparison that the source spells out.
func (t *tracer) relate(n *ast.Node, op string, a, b *model.Value) *model.Value {
	if a.Kind == model.Lamports && b.IsZero() && a.Account.Unfunded == nil {
		at := t.point(n.Span)
		a.Account.Unfunded = &at
	}
	t.notePeekedWhole(a, b)
	if condition := cmp.Or(t.compareFields(op, a, b), t.compareFields(op, b, a)); condition != nil {
		return condition
	}
	return compare(op, a, b)
}

func isBoolean(v *model.Value) bool { return v.Kind == model.Condition || v.Kind == model.IsSigner }

// arithmetic applies an operator, spelled as that operator or as a method.
func (t *tracer) arithmetic(n *ast.Node, op, spelling string, a, b *model.Value) *model.Value {
	if a.Kind == model.Const && b.Kind == model.Const {
		return &model.Value{Kind: model.Const, Origin: a.Origin | b.Origin, Parts: []*model.Value{a, b}}
	}
	if a.Kind == model.State && (op == "+" || op == "-") {
		excuseStaleRead(a, b)
	}
	v := compose(model.Computed, op, a, b)
	v.Type = a.Type
	if v.Type == "" {
		v.Type = b.Type
	}
	v.Widened = a.Widened || b.Widened
	if op == "/" {
		v.Origin |= model.Divided
		if b.Kind == model.State {
			t.program.Divisors[b.Name] = true
		}
	}
	if op == "^" || spelling == "wrapping_mul" {
		// Home-made generators scramble their seed with these.
		v.Origin |= model.Hashed
	}
	wraps := strings.HasPrefix(spelling, "wrapping_")
	checked := spelling != op && !wraps
	if spelling == "checked_sub" && a.From(model.FromState) && b.Kind == model.Argument {
		// What can be taken from a stored sum is no larger than that.
		t.ins.Bounded |= b.Inputs
	}
	if spelling == "checked_add" && a.Account != nil && a.Account.IsMint() {
		t.ins.Totalled |= b.Inputs
	}
	v.Wraps = !checked && (op == "+" || op == "*") && !v.Widened
	t.noteArithmetic(n, v, spelling, checked)
	if v.Inputs != 0 && roundsByHand(v) {
		model.Append(&t.ins.Roundings, model.Rounding{Point: t.point(n.Span), Result: v})
	}
	return v
}

// noteArithmetic keeps the operations that some rule reads.
func (t *tracer) noteArithmetic(n *ast.Node, v *model.Value, spelling string, checked bool) {
	op, a, b := v.Name, v.Parts[0], v.Parts[1]
	if op == "/" && a.Name == "*" {
		t.noteShare(n, v)
	}
	switch {
	case op == "-" && checked && a.Kind == model.State && b.Inputs != 0:
		t.operation(n, model.Operation{Op: spelling, Left: a, Right: b, Checked: true})
	case op == "-" && a.From(model.FromClock) && b.Name == "%":
		// The time is being rounded down to the start of a period.
		t.dropRemainder(b)
	case op == "*" && (a.IsQuotient() || b.IsQuotient()):
		t.operation(n, model.Operation{Op: op, Left: a, Right: b, Checked: checked})
	case !checked && mayWrap(op, a, b):
		t.operation(n, model.Operation{Op: spelling, Left: a, Right: b})
	case op == "/" && v.Inputs != 0 && v.From(model.FromReserves):
		t.operation(n, model.Operation{Op: op, Left: a, Right: b, Checked: true})
	case a.From(model.FromClock) && (op == "%" || op == "&" && b.Name == "1"):
		t.operation(n, model.Operation{Op: "%", Left: a, Right: b})
	}
}

// noteShare keeps `a * b / c`.
func (t *tracer) noteShare(n *ast.Node, share *model.Value) {
	product, total := share.Parts[0], share.Parts[1]
	if isNarrowProduct(product) && total.Kind != model.Const {
		t.operation(n, model.Operation{Op: model.NarrowShare, Left: product, Right: total, Checked: true})
	}
	if total.Kind == model.State && !share.From(model.Fractional) {
		model.Append(&t.ins.Shares, model.Rounding{Point: t.point(n.Span), Result: share})
	}
}

func isNarrowProduct(v *model.Value) bool {
	return v.Name == "*" && len(v.Parts) == 2 && v.Type == "u64" && !v.Widened
}

// mayWrap reports whether plain arithmetic is on figures that somebody can make large.
func mayWrap(op string, a, b *model.Value) bool {
	isChosen := a.Inputs|b.Inputs != 0
	switch op {
	case "*":
		return isChosen || isStoredWord(a) || isStoredWord(b)
	case "-":
		return isChosen || areReportedTogether(a, b)
	}
	return op == "+" && isChosen
}

// areReportedTogether reports whether two figures are fields of one account of another program's, such as a message.
func areReportedTogether(a, b *model.Value) bool {
	isPair := a.Kind == model.State && b.Kind == model.State && a.Account == b.Account
	return isPair && a.Account.Foreign && a.Account.HoldsState()
}

func isStoredWord(v *model.Value) bool { return v.Kind == model.State && v.Type == "u64" && !v.Widened }

// dropRemainder forgets the latest operation if it gave that remainder, which has turned out to be no draw.
func (t *tracer) dropRemainder(remainder *model.Value) {
	last := len(t.ins.Operations) - 1
	if last >= 0 && len(remainder.Parts) == 2 && t.ins.Operations[last].Right == remainder.Parts[1] {
		t.ins.Operations = t.ins.Operations[:last]
	}
}

// excuseStaleRead accepts a balance from before a call that is adjusted by the amount of that call.
func excuseStaleRead(balance, amount *model.Value) {
	reads := balance.Account.Reads
	last := len(reads) - 1
	if last >= 0 && reads[last].After != nil && slices.Contains(reads[last].After.Args, amount) {
		reads[last].After = nil
	}
}

func (t *tracer) operation(n *ast.Node, operation model.Operation) {
	operation.Point = t.point(n.Span)
	t.ins.Operations = append(t.ins.Operations, operation)
}

// nameOperations tells the latest operations, from that index on, what their result is called.
func (t *tracer) nameOperations(from int, name string) {
	const latest = 4
	operations := t.ins.Operations
	for i := max(from, len(operations)-latest); i < len(operations); i++ {
		if operations[i].Binding == "" {
			operations[i].Binding = name
		}
	}
}

// arithmeticOperator returns the operator behind checked_add, safe_div and their kin.
func arithmeticOperator(method string) string {
	if method == "rem_euclid" {
		return "%"
	}
	return arithmeticMethods[method[strings.LastIndexByte(method, '_')+1:]]
}

func (t *tracer) cast(n *ast.Node, v *model.Value) *model.Value {
	if n.Y.Kind == ast.Unary {
		return t.pointerCast(n, v, n.Y.X)
	}
	if v.Inputs != 0 && v.Type != n.Y.Name {
		t.operation(n, model.Operation{Op: "as", Left: v, Right: unknown, Type: n.Y.Name})
	}
	return converted(v, n.Y.Name)
}

func (t *tracer) pointerCast(n *ast.Node, v *model.Value, typ *ast.Node) *model.Value {
	if v.Kind == model.Data && typ.Is(ast.Path) && typ.Name[0] <= 'Z' && typ.Name != "Pubkey" {
		return t.decode(n, v.Account, typ, "a pointer cast", true)
	}
	return v
}

// converted is the same number in another type.
func converted(v *model.Value, typ string) *model.Value {
	if v.Type == typ && !v.Widened && !isFractional(typ) {
		return v
	}
	c := *v
	from, _ := model.Width(v.Type)
	to, _ := model.Width(typ)
	c.Widened = v.Type != typ && to == 128 || from > 0 && 2*from <= to
	c.Type = typ
	if isFractional(typ) {
		c.Origin |= model.Fractional
	}
	return &c
}
