package model

import (
	"strings"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/syntax"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// The walker keeps the simplest things that the tests on a path have established, and so finds the
// operation that must abort there.

// Doomed is an operation that cannot succeed, given a test or a removal before it.
type Doomed struct {
	Operation *Value
	Premise   syntax.Span
	Reason    Premise
}

// Premise is what is known of two values.
type Premise uint8

const (
	// Present and Missing are said of a key in a collection, an option's content or a resource at an address.
	Present Premise = iota
	Missing
	// NotAbove says that one number is at most another.
	NotAbove
	// Subtracted says that one number has been taken from another, so that it cannot be the greater.
	Subtracted
)

// maxPremises is how many of the latest premises are looked at, and how deep a condition is taken apart.
const maxPremises = 8

type premise struct {
	kind Premise
	// key is nil for an option. For a resource, subject is the address and resource the type.
	subject, key *Value
	resource     []*Type
	at           syntax.Span
}

// learn notes what follows from a condition having an outcome.
func (w *walker) learn(v *Value, outcome bool, depth int) {
	switch {
	case depth == 0:
	case v.Is(ast.Not):
		w.learn(v.Args[0], !outcome, depth-1)
	case v.Is(ast.And) && outcome, v.Is(ast.Or) && !outcome:
		w.learn(v.Args[0], outcome, depth/2)
		w.learn(v.Args[1], outcome, depth/2)
	case v.Kind == Operation && ast.Lt <= v.Op && v.Op <= ast.Ge:
		low, high := v.Args[0], v.Args[1]
		if (v.Op == ast.Lt || v.Op == ast.Le) != outcome {
			low, high = high, low
		}
		w.premises = append(w.premises, premise{kind: NotAbove, subject: low, key: high, at: v.Node.Span})
	case v.Kind == Called && v.Callee.Framework && len(v.Args) > 0:
		w.learnPresence(v, outcome)
	}
}

func (w *walker) learnPresence(test *Value, outcome bool) {
	p := about(test)
	switch name := test.Callee.Name; {
	case name == "is_none":
		outcome = !outcome
	case name == "is_some":
	case name == "exists" && p.key == nil:
		p.resource = test.Callee.TypeArgs
	case keyTests[name] && isKeyed(test):
	default:
		return
	}
	if !outcome {
		p.kind = Missing
	}
	w.premises = append(w.premises, p)
}

var (
	keyTests     = words.Of("contains contains_key exists_")
	keyedLookups = words.Of("borrow borrow_mut get get_mut remove")
	optionReads  = words.Of("borrow borrow_mut extract destroy_some")
)

func about(call *Value) premise {
	p := premise{subject: call.Args[0], at: call.Node.Span}
	if len(call.Args) > 1 {
		p.key = call.Args[1]
	}
	return p
}

// isKeyed leaves out vectors, which are asked about a value and read by a position.
func isKeyed(call *Value) bool {
	module := call.Callee.Module
	return len(call.Args) > 1 && module != "" && module != "option" && !strings.Contains(module, "vector") &&
		module != "table_vec"
}

// checkPresence looks at a framework function that aborts if something is missing, or if it is there already.
func (w *walker) checkPresence(call *Value) {
	if len(call.Args) == 0 || len(w.premises) == 0 {
		return
	}
	fatal := about(call)
	switch name, module := call.Callee.Name, call.Callee.Module; {
	case module == "" && storageReads[name]:
		fatal.kind, fatal.resource = Missing, call.Callee.TypeArgs
	case module == "" && name == "move_to" && len(call.Args) == 2 && len(fatal.key.Type.Args) == 0:
		w.checkPublication(call)
		return
	case module == "option" && optionReads[name], keyedLookups[name] && isKeyed(call):
		fatal.kind = Missing
	case module == "option" && name == "fill":
		fatal.key = nil
	case (name == "add" || name == "insert") && isKeyed(call):
	default:
		return
	}
	w.refute(call, func(known *premise) bool { return known.isSame(&fatal) })
}

func (w *walker) checkPublication(call *Value) {
	account, s := call.Args[0], call.Args[1].Type.Struct
	w.refute(call, func(known *premise) bool {
		isOfType := len(known.resource) == 1 && known.resource[0].Struct == s && s != nil && len(s.TypeParams) == 0
		return known.kind == Present && isOfType && account.IsWhole(AnyParam) && known.subject.Origin == account.Origin
	})
}

func (w *walker) checkDifference(difference *Value) {
	fatal := premise{kind: NotAbove, subject: difference.Args[0], key: difference.Args[1]}
	// With a constant, the two may well be equal, as after `i <= 1`. Signed numbers may go below zero.
	if fatal.subject.Constant() || fatal.key.Constant() || strings.HasPrefix(difference.Type.Name, "i") {
		return
	}
	// Two readings of one thing, from before and after a change, cannot be told apart.
	w.refute(difference, func(known *premise) bool { return known.isSame(&fatal) && !Same(fatal.subject, fatal.key) })
	w.premises = append(w.premises, premise{Subtracted, fatal.subject, fatal.key, nil, difference.Node.Span})
}

// checkBranch looks at a branch for the very case in which an earlier subtraction has aborted.
func (w *walker) checkBranch(condition *Value, then *ast.Node) {
	if !condition.Is(ast.Lt) && !condition.Is(ast.Gt) || aborts(then) {
		return
	}
	late := premise{kind: Subtracted, subject: condition.Args[0], key: condition.Args[1]}
	if condition.Is(ast.Gt) {
		late.subject, late.key = late.key, late.subject
	}
	w.refute(condition, func(known *premise) bool { return known.isSame(&late) && !Same(late.subject, late.key) })
}

func (p *premise) isSame(other *premise) bool {
	if p.kind != other.kind || (p.key == nil) != (other.key == nil) || !sameTypes(p.resource, other.resource) {
		return false
	}
	return Same(p.subject, other.subject) && (p.key == nil || Same(p.key, other.key))
}

// refute records the operation as doomed if a premise that still holds is fatal to it.
func (w *walker) refute(operation *Value, isFatal func(*premise) bool) {
	for i := max(0, len(w.premises)-maxPremises); i < len(w.premises); i++ {
		if known := &w.premises[i]; known.at.End >= w.lastChange && isFatal(known) {
			w.fn.Doomed = append(w.fn.Doomed, Doomed{operation, known.at, known.kind})
			return
		}
	}
}

// noteRemoval notes that what a call has taken out is missing.
func (w *walker) noteRemoval(call *Value) {
	if name := call.Callee.Name; name == "extract" && len(call.Args) == 1 || name == "remove" && isKeyed(call) {
		gone := about(call)
		gone.kind = Missing
		w.premises = append(w.premises, gone)
	}
}
