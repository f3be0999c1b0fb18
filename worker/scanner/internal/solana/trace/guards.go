package trace

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/syntax"
	"github.com/assay/assay/worker/scanner/internal/words"
)

const (
	// maxClauses bounds the clauses read from one condition, whose parts may be shared.
	maxClauses = 256
	// maxExamined bounds the parts of one that are looked at for what they read.
	maxExamined = 96
)

var (
	emptyValues = words.Of("default none zero zeroed empty")
	closedMarks = words.Of("closed")
)

// flag is a field of an account.
type flag struct {
	account *model.Account
	field   string
}

// require records a condition without which the instruction fails.
func (t *tracer) require(n *ast.Node, condition *model.Value) {
	t.failures++
	t.examine(n, condition)
	t.assume(n, condition, true)
}

// assume records what follows from a condition having that truth.
func (t *tracer) assume(n *ast.Node, condition *model.Value, truth bool) {
	visits := maxClauses
	t.assumeClause(n, condition, truth, &visits)
}

func (t *tracer) assumeClause(n *ast.Node, c *model.Value, truth bool, visits *int) {
	*visits--
	if *visits < 0 {
		return
	}
	if c.Kind != model.Condition {
		t.assumeAtom(n, c, truth)
		return
	}
	a, b := c.Parts[0], c.Parts[len(c.Parts)-1]
	switch {
	case c.Name == "!":
		t.assumeClause(n, a, !truth, visits)
	case c.Name == "&&" && truth, c.Name == "||" && !truth:
		t.assumeClause(n, a, truth, visits)
		t.assumeClause(n, b, truth, visits)
	case c.Name == "&&", c.Name == "||":
		t.assumeEither(n, c, truth, visits)
	case isEquality(c) && (isLiteral(b, "true") || isLiteral(b, "false")):
		t.assumeClause(n, a, truth == (c.Name == "==") == (b.Name == "true"), visits)
	default:
		t.assumeAtom(n, c, truth)
	}
}

func isEquality(c *model.Value) bool {
	return c.Kind == model.Condition && (c.Name == "==" || c.Name == "!=")
}

func isOrdering(op string) bool { return op[0] == '<' || op[0] == '>' }

// assumeEither gives each alternative an arm of its own, so that neither counts for the other.
func (t *tracer) assumeEither(n *ast.Node, c *model.Value, truth bool, visits *int) {
	outer, choice := t.branch, &model.Choice{}
	for _, part := range c.Parts {
		if actual, decided := decide(part); decided && actual != truth {
			continue
		}
		t.openArm(choice, part, truth).Clause = true
		t.assumeClause(n, part, truth, visits)
		t.branch = outer
	}
}

func (t *tracer) assumeAtom(n *ast.Node, c *model.Value, truth bool) {
	t.check(n.Span, c, truth)
	switch {
	case c.Kind == model.IsSigner && truth:
		c.Account.Establish(model.Signed|model.SeenToSign, t.point(n.Span))
	case isEquality(c) && truth == (c.Name == "=="):
		t.equate(n, c.Parts[0], c.Parts[1])
		t.equate(n, c.Parts[1], c.Parts[0])
	}
}

// check keeps a clause for the facts. In a handler with very many, only those on accounts are kept.
func (t *tracer) check(span syntax.Span, test *model.Value, truth bool) {
	count := len(t.ins.Checks)
	isFull := count >= 2*model.MaxChecks || count >= model.MaxChecks && !test.Any(isAddressOrSignature)
	if !t.ins.Handler || test == unknown || isFull {
		return
	}
	t.ins.Checks = append(t.ins.Checks, model.Check{Point: t.point(span), Test: test, Truth: truth})
}

func isAddressOrSignature(v *model.Value) bool {
	return v.Kind == model.Key || v.Kind == model.Owner || v.Kind == model.IsSigner
}

// requireSignature records that the framework has an account sign.
func (t *tracer) requireSignature(span syntax.Span, account *model.Account) {
	t.assume(&ast.Node{Span: span}, aspect(model.IsSigner, account), true)
}

// equate records, for own's account, that own equals other.
func (t *tracer) equate(n *ast.Node, own, other *model.Value) {
	if own.Kind == model.Bump || own.Kind == model.State && other.Kind == model.Argument && other.Type == "u8" {
		t.ins.Canonical |= other.Inputs
	}
	switch own.Kind {
	case model.Owner:
		if !other.Chosen() && other.Account != own.Account {
			own.Account.Establish(model.OwnerChecked, t.point(n.Span))
		}
	case model.Key, model.State, model.Data:
		if own.Kind == other.Kind && own.Account == other.Account && own.Name == other.Name {
			return
		}
		if other.Kind == model.State && other.Account != own.Account && own.Type == "Pubkey" {
			t.validations++
		}
		own.Account.Link(model.Link{Point: t.point(n.Span), Own: own, Other: other})
		if own.Kind == model.Key && other.Kind == model.Address {
			own.Account.Seeds = other.Parts
			t.ins.Used |= other.Inputs
			if program := other.Field(seedProgram); program != nil {
				own.Account.SeedProgram = program.Account
			}
		}
	case model.Computed:
		if own.Name == "either" && other.Kind != model.Computed {
			for _, part := range own.Parts {
				if part.Kind != model.Computed {
					t.equate(n, part, other)
				}
			}
		}
	}
}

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
	isProof := func(part *model.Value) bool { return part.Kind == model.Argument && !strings.HasPrefix(part.Type, "u") }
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

// compare makes a condition. Comparing two accounts at all shows that their being the same was thought of.
func compare(op string, a, b *model.Value) *model.Value {
	if a.Kind == model.Computed && a.Name == "sol_memcmp" && len(a.Parts) > 1 && b.IsZero() {
		a, b = a.Parts[0], a.Parts[1]
	}
	if condition := compareVerdict(op, a, b); condition != nil {
		return condition
	}
	if condition := compareTuples(op, a, b); condition != nil {
		return condition
	}
	if a.Kind == model.Info && b.Kind == model.Info {
		a, b = keyOf(a), keyOf(b)
	}
	sameSide := a.Kind == b.Kind && a.Name == b.Name && a.Account != b.Account
	if sameSide && (a.Kind == model.Key || a.Kind == model.State && op == "!=") {
		model.Append(&a.Account.Distinct, b.Account)
		model.Append(&b.Account.Distinct, a.Account)
	}
	return compose(model.Condition, op, a, b)
}

// isShortList reports whether a value is a tuple or array whose few items are all in sight.
func isShortList(v *model.Value) bool {
	const most = 8
	isNested := func(part *model.Value) bool { return part.Kind == model.List }
	return v.Kind == model.List && v.Given && len(v.Parts) > 1 && len(v.Parts) <= most &&
		!slices.ContainsFunc(v.Parts, isNested)
}

// compareTuples spells out `(a, b) == (c, d)`. It returns nil for any other comparison.
func compareTuples(op string, a, b *model.Value) *model.Value {
	if op != "==" && op != "!=" || !isShortList(a) || !isShortList(b) || len(a.Parts) != len(b.Parts) {
		return nil
	}
	all := compare("==", a.Parts[0], b.Parts[0])
	for i := 1; i < len(a.Parts); i++ {
		all = compose(model.Condition, "&&", all, compare("==", a.Parts[i], b.Parts[i]))
	}
	if op == "!=" {
		return compose(model.Condition, "!", all)
	}
	return all
}

// isAmong spells out `[a, b].contains(&item)`.
func isAmong(item, list *model.Value) *model.Value {
	either := compare("==", list.Parts[0], item)
	for _, part := range list.Parts[1:] {
		either = compose(model.Condition, "||", either, compare("==", part, item))
	}
	return either
}

// requireAddress records that a library has an account be the sysvar or program of that name.
func (t *tracer) requireAddress(n *ast.Node, account *model.Account, name string) {
	t.require(n, compare("==", aspect(model.Key, account), &model.Value{Kind: model.Const, Name: name, Foreign: true}))
}
