package export

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// nearby is how deep in a test a part may lie and still be what is tested.
const nearby = 3

func (x *exporter) guard(kind facts.GuardKind, test *term, site analysis.Site) *guard {
	g := x.guards.New()
	g.Kind, g.test, g.Test, g.Site, g.incidental = kind, test, test.fact(), site, x.inBranch
	return g
}

// classify makes the guard that a test holds. Roles are provisional until all entries are known.
func (x *exporter) classify(test *term, site analysis.Site) *guard {
	g := x.guard(facts.Condition, test, site)
	switch {
	case isProof(test):
		g.Kind = facts.HasSignature
		if test.Op == facts.Call {
			g.Evidence = evidenceFor(test)
		}
	case test.has(fromCaller) && x.classifyOnCaller(g):
	case isBinding(test):
		g.Kind = facts.Binding
	case test.has(fromState) && !test.has(fromCaller|fromChoice|fromObjects) && isSetting(test, nearby):
		g.Kind = facts.State
	}
	return g
}

// isSetting reports whether a test only compares what is stored with constants or the time.
func isSetting(t *term, depth int) bool {
	switch t.Op {
	case facts.Const, facts.Time, facts.Input:
		return true
	case facts.Load:
		// A record that is found through other state is no setting.
		return !slices.ContainsFunc(t.kids, func(key *term) bool { return key.has(fromState) && key.object != nil })
	case facts.Not, facts.Eq, facts.Ne, facts.Lt, facts.Le, facts.Call, facts.OneOf:
		return depth > 0 && !slices.ContainsFunc(t.kids, func(kid *term) bool { return !isSetting(kid, depth-1) })
	}
	return false
}

func evidenceFor(call *term) facts.Evidence {
	if call.has(fromAbsent) {
		return facts.NameOnly
	}
	return facts.KnownLibrary
}

func bareName(call *term) string { return model.BareName(call.Name) }

// isBinding recognises a test that two things which were passed in, or a thing and a type, belong together.
func isBinding(test *term) bool {
	isPair := test.Op == facts.Eq || test.Op == facts.Call && test.Name == membership
	if !isPair {
		return test.Op == facts.Call && test.Name == "exists" && isKeyedByObject(test.kids[0])
	}
	left, right := test.kids[0], test.kids[1]
	if !isIdentity(left) || !isIdentity(right) {
		return false
	}
	isTypeName := func(t *term) bool { return t.Op == facts.Call && t.Name == typeName }
	// A type's name may be stored as text.
	isType := func(t *term) bool { return t.Op == facts.Call && t.find(2, isTypeName) != nil && !t.has(fromState) }
	isRecorded := right.object == right && left.has(fromState)
	isPinned := left.object == left && right.Op == facts.Const
	isOfType := test.Op == facts.Eq && (isType(left) || isType(right))
	return test.has(fromObjects) || isRecorded || isPinned || isOfType
}

// isIdentity leaves out amounts, which are computed or measured.
func isIdentity(t *term) bool {
	switch t.Op {
	case facts.Input, facts.Load, facts.Const, facts.Call, facts.OneOf:
		return true
	case facts.Member:
		return t.Name != "length"
	}
	return false
}

// isKeyedByObject recognises a record of one object that is found by another.
func isKeyedByObject(load *term) bool {
	if load.Op != facts.Load {
		return false
	}
	key := load.kids[len(load.kids)-1]
	return key.object != nil && key.object != load.object && !key.has(fromObjects) && isIdentity(key)
}

// lookup adds what follows from an element's being there.
func (x *exporter) lookup(g gate, element *term, site analysis.Site) gate {
	if element.Op != facts.Load || element.kids[len(element.kids)-1] != x.caller && !isKeyedByObject(element) {
		return g
	}
	return g.with(x.classify(x.make(facts.Call, "exists", element), site))
}

// classifyOnCaller reports false for a test that only happens to involve the caller.
func (x *exporter) classifyOnCaller(g *guard) bool {
	switch test := g.test; {
	case test.Op == facts.Not:
		// A list that keeps a few callers out lets everybody else in.
		return false
	case test.Op == facts.Eq && test.kids[0].traits == fromCaller:
		return x.classifyIdentity(g, test.kids[1])
	case test.Op == facts.Eq && test.kids[1].traits == fromCaller:
		return x.classifyIdentity(g, test.kids[0])
	case test.Op == facts.Call:
		return x.classifyPredicate(g)
	case test.Op == facts.Ne && test.kids[0] == x.caller:
		return false
	}
	return x.classifyStanding(g)
}

// classifyIdentity judges a test that the caller is somebody.
func (x *exporter) classifyIdentity(g *guard, who *term) bool {
	stored := who.find(2*nearby, func(t *term) bool { return t.Op == facts.Load })
	switch {
	case who.traits == fromCaller, who.Number != nil, who.Op == facts.Const && who.Name == "@0x0":
		return false
	case who.Op == facts.Call && who.has(fromChoice):
		// The owner or creator of an object that the caller names.
		g.Kind, g.Evidence = facts.Holds, evidenceFor(who)
	case stored != nil:
		x.requireRole(g, stored.Place.Name, stored)
	case who.has(fromChoice) && !who.has(fromAbsent):
		// Comparing the sender with an argument keeps nobody out.
		g.Kind = facts.Binding
	case who.Op == facts.Call:
		x.requireRole(g, who.Name, nil)
	default:
		x.requireRole(g, who.Shape(), nil)
	}
	return true
}

// namesCaller recognises the caller's address, in whatever form, and a key that is made of it and constants.
func namesCaller(t *term) bool {
	isNewObject := t.origin != nil && t.origin.Type.Struct.IsObject()
	return t.has(fromCaller) && !t.has(fromState) && !isNewObject
}

func isCallersRecord(t *term) bool {
	return t.Op == facts.Load && slices.ContainsFunc(t.kids, namesCaller)
}

func (x *exporter) classifyPredicate(g *guard) bool {
	test := g.test
	switch name := bareName(test); {
	case name == "exists" && isCallersRecord(test.kids[0]):
		x.requireMember(g, test.kids[0])
	case !slices.ContainsFunc(test.kids, namesCaller):
		return name != "exists" && name != membership && x.classifyStanding(g)
	case name == membership && test.kids[0].Op == facts.Load:
		x.requireMember(g, test.kids[0])
	case name == membership:
		list := test.kids[0]
		if list.has(fromChoice | fromCaller) {
			return false
		}
		x.requireRole(g, list.Shape(), nil)
	case name == "is_owner", name == "owns":
		g.Kind, g.Evidence = facts.Holds, evidenceFor(test)
	case test.has(fromAbsent):
		x.requireRole(g, test.Name, nil)
		g.Evidence = facts.NameOnly
	case strings.HasPrefix(test.Name, "system_addresses::"):
		x.requireRole(g, name, nil)
		g.Evidence = facts.KnownLibrary
	default:
		return x.classifyStanding(g)
	}
	return true
}

// classifyStanding judges a test of what is recorded about the caller, such as a flag or a balance.
func (x *exporter) classifyStanding(g *guard) bool {
	test := g.test
	isOrder := test.Op == facts.Lt || test.Op == facts.Le
	record := test.find(nearby, isCallersRecord)
	asksAbsentCode := func(t *term) bool {
		return t.Op == facts.Call && t.has(fromAbsent) && slices.ContainsFunc(t.kids, namesCaller)
	}
	switch {
	case test.find(2, func(t *term) bool { return t.Op == facts.Member && t.Name == "length" }) != nil:
		return false
	case record != nil && !test.has(fromChoice) && (!isOrder || test.kids[0].isNumber(zero)):
		x.requireMember(g, record)
	case record != nil:
		g.Kind = facts.Holds
	case test.find(nearby, asksAbsentCode) != nil:
		g.Kind = facts.Unseen
	default:
		return false
	}
	return true
}

// barringWords name checks that keep a few callers out, or all of them, rather than let a few in.
var barringWords = words.Of("version paused unpaused blacklisted blocklisted denied frozen banned")

// absentGuard is what a call of absent code may test, or nil if it has nothing to test.
func (x *exporter) absentGuard(fr *frame, call *model.Value) *guard {
	callee, args := call.Callee, x.operands(fr, call)
	checks := callee.Checks()
	for _, arg := range call.Args {
		// A mutable context is passed around to make objects; an immutable one, to learn who is calling.
		mayCheck := checks || !arg.Type.Mutable || call.Discarded && !callee.Foreign
		if arg.Type.Name == "TxContext" && mayCheck {
			args = append(args, x.caller)
		}
	}
	test := x.make(facts.Call, callName(callee), args...)
	g := x.guard(facts.Unseen, test, fr.fn.At(call.Node.Span))
	g.Evidence = facts.NameOnly
	if callee.Framework {
		g.Evidence = facts.KnownLibrary
	}
	isSender := func(t *term) bool { return t == x.caller }
	switch {
	case callee.Approves(), proofWords.In(callee.Name) && test.has(fromChoice) && !barringWords.In(callee.Name):
		g.Kind = facts.HasSignature
	case callee.Framework && !checks:
		return nil
	case barringWords.In(callee.Name):
		g.Kind = facts.State
		if test.has(fromCaller) {
			g.Kind = facts.Condition
		}
	case checks && test.find(2, isSender) != nil:
		x.requireRole(g, callee.String(), nil)
	case checks, slices.ContainsFunc(args, isSender), call.Discarded && test.has(fromCaller):
	case countObjects(args) < 2:
		// It is there to compute or to store something, and has no two things to compare.
		return nil
	}
	return g
}

func countObjects(terms []*term) (count int) {
	for _, t := range terms {
		if t.object == t {
			count++
		}
	}
	return count
}
