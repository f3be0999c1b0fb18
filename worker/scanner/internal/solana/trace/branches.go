package trace

import (
	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// split is an `if`, `match` or `let else` whose arms are being traced.
type split struct {
	*tracer
	choice *model.Choice
	outer  *model.Branch
	// dispatches says that the next arm is an instruction of its own.
	dispatches bool
	// result joins the values of the arms that run to their end. stayers counts those, and tail is where the last ends.
	result  *model.Value
	stayers int
	tail    *model.Branch
	// anyLeft says that some arm jumps out without failing.
	anyLeft bool
	// ends are the innermost branches through which a run gets past the whole.
	ends []*model.Branch
	// earlierReturns counts those of the function that came before it.
	earlierReturns int
}

// confluence is where several branches meet again, while others beside them have returned.
type confluence struct {
	at      *model.Branch
	ends    []*model.Branch
	returns int
}

func (t *tracer) split() split {
	return split{tracer: t, choice: &model.Choice{}, outer: t.branch, earlierReturns: t.frame.returns}
}

// ways returns the branches through which a run comes to the present point, if they have just met again.
func (t *tracer) ways() []*model.Branch {
	if met := t.frame.met; met.at == t.branch && met.returns == t.frame.returns {
		return met.ends
	}
	return nil
}

// failWays ends them all, as the error does that closes a function which returns early on success.
func (t *tracer) failWays() {
	for _, way := range t.ways() {
		way.Fails = true
		for arm := way.Parent; arm != t.branch && arm != nil; arm = arm.Parent {
			arm.Retests = true
		}
	}
}

// openArm enters a new branch. Past maxBranchDepth the arms of a choice are no longer told apart.
func (t *tracer) openArm(choice *model.Choice, test *model.Value, truth bool) *model.Branch {
	arm := t.branch.Child(choice, test, truth)
	if arm.Depth <= maxBranchDepth {
		t.branch = arm
	}
	return arm
}

// arm traces code that runs only when the condition has that truth.
func (s *split) arm(at, body *ast.Node, condition *model.Value, truth bool) {
	code := func() *model.Value { return s.eval(body) }
	if s.dispatches {
		s.instruction(code)
	} else {
		s.take(at, condition, truth, code)
	}
}

// take runs code in an arm of its own.
func (s *split) take(at *ast.Node, condition *model.Value, truth bool, code func() *model.Value) {
	arm := s.openArm(s.choice, condition, truth)
	entered := s.branch == arm
	s.conditional = entered
	s.assume(at, condition, truth)
	s.conditional = false
	failures, returns := s.failures, s.frame.returns
	result := code()
	arm.Retests = s.failures > failures
	switch {
	case result == never && entered && s.branch != arm:
		// Part of the arm has returned, and only the rest fails.
		s.branch.Fails, s.anyLeft = true, true
	case result == never && s.frame.returns > returns:
		s.failWays()
		s.anyLeft = true
	case result == never:
		arm.Fails = true
		s.failures++
	case result == left:
		s.anyLeft = true
	default:
		s.stay(s.adopt(at, onPath(result, s.branch, s.outer)))
	}
	s.branch = s.outer
}

// adopt knows `if is_new { State { .. } } else { State::load(account) }`. The struct is what the account starts with,
// and the value of the whole is that account's state.
func (s *split) adopt(at *ast.Node, result *model.Value) *model.Value {
	blank, loaded := s.result, result
	if blank == nil {
		return result
	}
	if loaded.Kind == model.Record {
		blank, loaded = loaded, blank
	}
	isPair := blank.Kind == model.Record && loaded.Kind == model.State && loaded.IsAccount()
	if !isPair || blank.Decl == nil || blank.Decl != loaded.Decl || !loaded.Account.Ever(model.Created) {
		return result
	}
	s.write(at, loaded, "=", blank)
	s.result = loaded
	return loaded
}

func (s *split) stay(result *model.Value) {
	s.result, s.tail = merge(s.result, result), s.branch
	s.stayers++
	if ways := s.ways(); ways != nil {
		s.ends = append(s.ends, ways...)
	} else if s.branch != s.outer {
		s.ends = append(s.ends, s.branch)
	}
}

// join returns the value of the whole. If all arms but one have returned, what follows belongs to that one.
func (s *split) join() *model.Value {
	switch {
	case s.stayers == 0 && s.anyLeft:
		return left
	case s.stayers == 0:
		return never
	case s.stayers == 1 && s.anyLeft && s.tail != s.outer:
		s.branch = s.tail
		for arm := s.tail; arm != s.outer; arm = arm.Parent {
			arm.Continues = true
		}
	case s.frame.returns > s.earlierReturns:
		s.frame.met = confluence{s.outer, s.ends, s.frame.returns}
	}
	return s.result
}

// onPath makes a boolean say under which conditions it is given, so that `if a == b { return true }`
// tells its caller what `a == b` would.
func onPath(v *model.Value, branch, outer *model.Branch) *model.Value {
	if v.Kind == model.Const && isVariantName(v.Name) && v.Name != "None" {
		return verdictOn(v, branch, outer)
	}
	if !isBoolean(v) && !isLiteral(v, "true") {
		return v
	}
	for ; branch != outer && branch != nil; branch = branch.Parent {
		test := branch.Test
		if !branch.Truth {
			test = compose(model.Condition, "!", test)
		}
		if isLiteral(v, "true") {
			v = test
		} else {
			v = compose(model.Condition, "&&", test, v)
		}
	}
	return v
}

func isLiteral(v *model.Value, text string) bool { return v.Kind == model.Const && v.Name == text }

// given marks an argument that can decide the branches of the function that takes it.
// A local cannot, since a loop or a borrow may change it out of sight.
func given(v *model.Value) *model.Value {
	if v.Kind != model.Const || v.Given || !isDistinctive(v.Name) {
		return v
	}
	marked := *v
	marked.Given = true
	return &marked
}

// isDistinctive reports whether a constant differs from all that are spelled otherwise: a boolean or a variant.
func isDistinctive(name string) bool {
	return isVariantName(name) || name == "true" || name == "false"
}

func isVariantName(name string) bool {
	return words.Capitalized(name) && len(name) > 1 && name[1] >= 'a'
}

// decide returns the truth of a condition on given arguments alone.
func decide(c *model.Value) (truth, decided bool) {
	if c.Given {
		return c.Name == "true", c.Name == "true" || c.Name == "false"
	}
	if c.Kind != model.Condition {
		return false, false
	}
	visits := maxClauses
	return decideClause(c, &visits)
}

func decideClause(c *model.Value, visits *int) (truth, decided bool) {
	*visits--
	if *visits < 0 || c.Kind != model.Condition {
		return c.Name == "true", c.Given && (c.Name == "true" || c.Name == "false")
	}
	switch a, b := c.Parts[0], c.Parts[len(c.Parts)-1]; c.Name {
	case "!":
		truth, decided = decideClause(a, visits)
		return !truth, decided
	case "is present":
		return false, a.Given && a.Name == "None"
	case "==", "!=":
		known := a.Given && b.Kind == model.Const && isDistinctive(b.Name)
		return (a.Name == b.Name) == (c.Name == "=="), known
	case "&&", "||":
		absorbing := c.Name == "||"
		first, firstDecided := decideClause(a, visits)
		second, secondDecided := decideClause(b, visits)
		if firstDecided && first == absorbing || secondDecided && second == absorbing {
			return absorbing, true
		}
		return !absorbing, firstDecided && secondDecided
	}
	return false, false
}
