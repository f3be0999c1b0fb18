package trace

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// maxExamined bounds the parts of a condition that are looked at for what they read.
const maxExamined = 96

// examine records what a condition looks at, whichever way it turns out.
func (t *tracer) examine(n *ast.Node, condition *model.Value) {
	t.ins.Compared |= condition.Inputs
	t.ins.Gated = t.ins.Gated || isFlag(condition)
	t.ins.TakesProof = t.ins.TakesProof || mayBeProof(condition) && condition.Any(isDigestOfInput)
	left := maxExamined + len(condition.Fields) + len(condition.Parts)
	t.examinePart(n, condition, &left)
}

// examinePart reports whether a value is a plain figure, about which a second condition can say nothing new.
// The same long formulas are tested again and again, so those are marked.
func (t *tracer) examinePart(n *ast.Node, v *model.Value, left *int) (isPlain bool) {
	if v.Examined || v.Kind == model.Const || v.Kind == model.Unknown && v.Name == "" {
		return true
	}
	*left--
	if *left < 0 || !t.scan.Budget.Spend(nodeCost) {
		return false
	}
	isPlain = t.examineTop(n, v)
	for _, part := range v.Parts {
		isPlain = t.examinePart(n, part, left) && isPlain
		if *left < 0 {
			return false
		}
	}
	for _, field := range v.Fields {
		if t.examinePart(n, field.Value, left); *left < 0 {
			return false
		}
	}
	v.Examined = isPlain
	return isPlain
}

func (t *tracer) examineTop(n *ast.Node, v *model.Value) (isPlain bool) {
	mayBeTime := !t.ins.TimeChecked && v.From(model.FromOracle|model.FromState)
	if mayBeTime && priceTimes.In(v.Name) {
		t.ins.TimeChecked = true
	}
	switch v.Kind {
	case model.Key, model.Owner, model.IsSigner:
		t.validations++
	case model.Condition:
		t.examineComparison(n, v)
		t.ins.Gated = t.ins.Gated || len(v.Parts) == 1 && isFlag(v.Parts[0])
	case model.Record:
		t.ins.KnowsPeeked = t.ins.KnowsPeeked || v.Name == otherInstruction
	case model.Data:
		v.Account.Establish(model.TagChecked|model.FreshnessChecked, t.point(n.Span))
	case model.State:
		put(&t.tested, flag{v.Account, v.Name}, true)
		return true
	default:
		return len(v.Fields) == 0 && v.Kind != model.Never
	}
	return false
}

func mayBeProof(v *model.Value) bool {
	return v.Inputs != 0 && v.From(model.Hashed|model.FromAbsentCode)
}

func isDigestOfInput(v *model.Value) bool {
	isProof := func(part *model.Value) bool {
		bits, _ := model.Width(part.Type)
		isPlain := bits > 0 || part.Type == "bool" || part.Decl != nil && part.Decl.Item.Enum
		return part.Kind == model.Argument && !isPlain
	}
	isVerdict := v.From(model.FromAbsentCode) && v.Type == "" && slices.ContainsFunc(v.Parts, isProof)
	return v.Kind == model.Computed && v.Inputs != 0 && (v.From(model.Hashed) || isVerdict)
}

func (t *tracer) examineComparison(n *ast.Node, c *model.Value) {
	if subject := c.Parts[0]; c.Name == "is" && subject.Kind == model.State && subject.Name == "" {
		subject.Account.Establish(model.TagChecked, t.point(n.Span))
	}
	if len(c.Parts) != 2 || c.Name == "&&" || c.Name == "||" {
		return
	}
	for i, own := range c.Parts {
		other := c.Parts[1-i]
		t.noteLimit(c.Name, own, other)
		if own.Account != nil {
			t.noteAccountTest(n, c.Name, own, other)
		}
	}
}

// noteLimit records what comparing own with other means for the instruction as a whole.
func (t *tracer) noteLimit(op string, own, other *model.Value) {
	// A sum that may already have wrapped bounds nothing.
	if !other.IsZero() && !own.Wraps && (own.Kind == model.Argument || own.Kind == model.Computed) {
		t.ins.Bounded |= own.Inputs
	}
	isUntypedField := other.Kind == model.State && own.Type == ""
	mayBeAddress := other.Kind == model.Key || other.Kind == model.Address || isUntypedField
	if own.From(model.FromClock) || isFlag(own) && (!mayBeAddress || isOrdering(op)) {
		t.ins.Gated = true
	}
	if own.Chosen() && other.Kind == model.Computed && !other.Chosen() && own.Inputs&other.Inputs == 0 {
		t.ins.OutputLimited = true
	}
}

func (t *tracer) noteAccountTest(n *ast.Node, op string, own, other *model.Value) {
	if own.Kind == model.DataLen && (op == "==" || op == "!=") && !other.IsZero() {
		own.Account.Establish(model.TagChecked, t.point(n.Span))
	}
	if (op == "==" || op == "!=") && isTagTest(own, other) {
		own.Account.Establish(model.TagChecked, t.point(n.Span))
	}
	if other.Kind == model.Const && closedMarks.In(other.Name) {
		own.Account.Grant(model.Closed)
	}
	if isEmpty(other) || own.Kind == model.Owner && other.Name == systemProgramID {
		own.Account.Establish(model.FreshnessChecked, t.point(n.Span))
	}
}

// isTagTest reports whether a comparison tells one type of account from another: it has the leading field,
// or one whose place is not known, be a constant.
func isTagTest(field, other *model.Value) bool {
	isConstant := other.Kind == model.Const || other.Kind == model.List && other.Given
	if field.Kind != model.State || !isConstant || other.IsZero() || other.Name == "default" || field.Type == "Pubkey" {
		return false
	}
	return field.Account.Decl == nil || isLeading(field)
}

// isLeading reports whether a value is the first field of its account, or lies within that.
func isLeading(field *model.Value) bool {
	for field.Holder != nil {
		field = field.Holder
	}
	decl := field.Account.Decl
	return decl != nil && len(decl.Item.Fields) > 0 && decl.Item.Fields[0].Name == field.Name
}

// isFlag reports whether a value says what state an account is in, rather than what or whose it is.
func isFlag(v *model.Value) bool {
	if v.Kind == model.Computed && v.Name == "len" {
		return len(v.Parts) > 0
	}
	if v.Kind != model.State || v.Name == "" || v.Type == "Pubkey" || v.Name == "is_initialized" {
		return false
	}
	if v.Account.IsToken() {
		return v.Name == "amount"
	}
	// Anchor keeps the tag out of sight, and other programs put it first.
	return v.Account.Wrapper != model.Raw || !isLeading(v)
}

func isEmpty(v *model.Value) bool {
	if v.Kind == model.List && len(v.Parts) == 1 {
		v = v.Parts[0]
	}
	return v.IsZero() || v.Kind == model.Const && emptyValues.In(v.Name)
}
