package export

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/solidity/ast"
	"github.com/assay/assay/worker/scanner/internal/solidity/flow"
	"github.com/assay/assay/worker/scanner/internal/solidity/sema"
)

// maxJoined bounds the facts of a join that counts as a condition. A larger one is the trace of earlier statements.
const maxJoined = 24

// choice is a OneOf whose gates are still to be exported.
type choice struct {
	term *facts.Term
	join *flow.Fact
}

func (x *exporter) oneOf(v *flow.Value, depth int) *facts.Term {
	term := x.over(facts.OneOf, "", v.Args, depth)
	if x.unit != nil && x.unit.Token != nil {
		x.choices = append(x.choices, choice{term, v.Join()})
	}
	return term
}

// addChoices goes on until none is left, since the gates of one can hold others.
func (x *exporter) addChoices() {
	for len(x.choices) > 0 {
		term, join := x.choices[0].term, x.choices[0].join
		x.choices = x.choices[1:]
		for _, path := range join.Paths() {
			x.unit.Token.Choices[term] = append(x.unit.Token.Choices[term], x.conditions(path, join.Previous()))
		}
	}
}

// addReturnChoices says when a function takes each of its return statements.
func (x *exporter) addReturnChoices(entry *facts.Entry, trace *flow.Trace) {
	var gates []facts.Gate
	for _, e := range trace.Events {
		if _, isStatement := e.Node.(*ast.Return); isStatement && e.Kind == flow.Returns {
			gates = append(gates, x.conditions(e.Facts, nil))
		}
	}
	if entry.Result.Is(facts.OneOf) && len(gates) == len(entry.Result.Args) {
		x.unit.Token.Choices[entry.Result] = gates
	}
}

// addObstacles lists the ways in which a transfer can revert, and the other contracts that it asks.
func (x *exporter) addObstacles(transfer *facts.Transfer, trace *flow.Trace) {
	for _, e := range trace.Events {
		if !x.scan.Budget.Spend(1) {
			return
		}
		if test := x.demand(e); test != nil {
			check := facts.Check{Gate: x.conditions(e.Facts, nil), Test: test, Site: e.ReportSite(), Implicit: !e.Reverts}
			transfer.Checks = append(transfer.Checks, check)
		}
		switch {
		case e.Kind != flow.Calls:
		case asksAnother(e.Call):
			transfer.Questions = append(transfer.Questions, x.questionAt(e))
		case e.Call.SendsEther() && e.Call.Target != nil:
			transfer.Payouts = append(transfer.Payouts, x.questionAt(e))
		}
	}
}

func (x *exporter) questionAt(e *flow.Event) facts.Question {
	call := e.Call
	answersFailure := call.Kind == sema.StipendCall && call.Name == "send" ||
		call.Kind == sema.LowLevelCall && !call.Wrapped
	return facts.Question{
		Name: call.Name, Target: x.term(call.Target), Args: x.list(call.Args, maxTermDepth), Answer: x.term(e.Value),
		Gate: x.conditions(e.Facts, nil), Site: e.ReportSite(),
		Tried: call.Tried || answersFailure, Known: len(call.Callees) > 0,
	}
}

// demand returns what must hold at an event for the transaction to go on, or nil.
func (x *exporter) demand(e *flow.Event) *facts.Term {
	switch v := e.Value; {
	case e.Reverts && e.Kind == flow.Branches && e.RevertsIf:
		return x.node(facts.Not, "", x.term(v))
	case e.Reverts:
		return x.term(v)
	case e.Kind == flow.Computes && v.Op == ast.Sub && !e.Wraps:
		return x.node(facts.Le, "", x.term(v.Args[1]), x.term(v.Args[0]))
	case e.Kind == flow.Computes && v.Op == ast.Div && !e.InAssembly && v.Args[1].From == flow.FromState:
		return x.node(facts.Ne, "", x.term(v.Args[1]), zero)
	case e.Kind == flow.Computes && (v.Op == ast.Add || v.Op == ast.Mul) && !e.Wraps && v.From&flow.FromState != 0:
		return x.node(facts.Lt, "", x.term(v), fullWord)
	}
	return nil
}

func asksAnother(call *flow.Call) bool {
	isMessage := call.Kind == sema.ExternalCall || call.Kind == sema.LowLevelCall && call.HasData()
	return isMessage && call.Target != nil && !call.Target.Is("this")
}

// conditions converts the branches that lead from one point to a later one, without the checks that were passed.
func (x *exporter) conditions(at, since *flow.Fact) facts.Gate {
	var gate facts.Gate
	for f := at; f != since && f.Previous() != nil && len(gate) < maxGuards && x.scan.Budget.Spend(1); f = f.Previous() {
		if room := maxJoined; isBranching(f, &room) {
			gate = append(gate, x.guardsOf(f, maxNesting)...)
		}
	}
	slices.Reverse(gate)
	return gate
}

// isBranching reports whether a fact comes only from branches of which both sides go on.
func isBranching(f *flow.Fact, room *int) bool {
	*room--
	if *room < 0 {
		return false
	}
	if f.X != nil {
		return !f.Check.Reverts
	}
	for _, path := range f.Paths() {
		if path == nil {
			return false
		}
		for ; path != f.Previous(); path = path.Previous() {
			if !isBranching(path, room) {
				return false
			}
		}
	}
	return true
}
