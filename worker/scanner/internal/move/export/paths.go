package export

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/syntax"
)

// maxCallDepth is how deep calls are followed. A callee beyond it counts as absent code.
const maxCallDepth = 48

// scope is a stretch of code that runs as a whole. An abort undoes everything, so a guard holds for
// all of its scope, wherever in it the guard stands.
type scope struct {
	gate  gate
	items []item
	// fails says that every path through it aborts.
	fails, repeats bool
	// visitor is the last entry that went through it, and passed how many telling guards it had met by then.
	visitor int32
	passed  int
}

// item is an effect, a branch or the body of a callee.
type item struct {
	effect *effect
	inner  *scope
	// call is set for a body.
	call syntax.Span
}

// ways is how control can leave a stretch of code without aborting.
type ways struct {
	// through holds if it goes on to what follows, and early if it jumps.
	through, early gate
	goesOn, jumps  bool
	// returns says that one of the jumps leaves the function.
	returns bool
}

// all returns what holds whichever way is taken.
func (x *exporter) all(w ways, site analysis.Site) gate {
	switch {
	case w.goesOn && w.jumps:
		return x.join(site, w.early, w.through)
	case w.jumps:
		return w.early
	}
	return w.through
}

// after puts guards in front of every way.
func (w ways) after(first gate) ways {
	if w.goesOn {
		w.through = first.and(w.through)
	}
	if w.jumps {
		w.early = first.and(w.early)
	}
	return w
}

// body follows a function once for each frame.
func (x *exporter) body(fr *frame) *scope {
	if fr.body == nil {
		fr.body = x.scopes.New()
		x.callDepth++
		x.run(fr, fr.fn.Steps, fr.body)
		x.callDepth--
	}
	return fr.body
}

// run fills a scope from steps.
func (x *exporter) run(fr *frame, steps []model.Step, s *scope) ways {
	w := x.sequence(fr, steps, s)
	s.gate, s.fails = x.all(w, fr.fn.At(fr.fn.Span)), !w.goesOn && !w.jumps
	return w
}

func (x *exporter) sequence(fr *frame, steps []model.Step, s *scope) ways {
	var passed gate
	for i := range steps {
		step := &steps[i]
		if !x.scan.Budget.Spend(1 + len(passed)/8) {
			break
		}
		switch step.Kind {
		case model.Requires:
			passed = x.insist(passed, fr, step)
		case model.Finds:
			passed = x.lookup(passed, x.term(fr, step.Value), fr.fn.At(step.At))
		case model.Unwraps:
			if found := x.presence(fr, step.Value); found != nil {
				passed = x.require(passed, found, true, fr.fn.At(step.At))
			}
		case model.Does:
			x.act(fr, step, s)
		case model.Aborts:
			return ways{}
		case model.Breaks, model.Leaves:
			return ways{early: passed, jumps: true, returns: step.Kind == model.Leaves}
		default:
			inner := x.nested(fr, step, s)
			if !inner.goesOn {
				return inner.after(passed)
			}
			if inner.jumps {
				return x.remainder(fr, inner, steps[i+1:], s, fr.fn.At(step.At)).after(passed)
			}
			passed = passed.with(inner.through...)
		}
	}
	return ways{through: passed, goesOn: true}
}

// remainder runs the steps that follow a possible jump, whose guards do not hold for what came before.
func (x *exporter) remainder(fr *frame, before ways, steps []model.Step, s *scope, site analysis.Site) ways {
	rest := x.scopes.New()
	w := x.run(fr, steps, rest).after(before.through)
	rest.gate = before.through.and(rest.gate)
	s.add(rest)
	if w.jumps {
		w.early = x.join(site, before.early, w.early)
	} else {
		w.early = before.early
	}
	w.jumps, w.returns = true, w.returns || before.returns
	return w
}

func (s *scope) add(inner *scope) {
	if len(inner.items) > 0 && !inner.fails {
		s.items = append(s.items, item{inner: inner})
	}
}

func (x *exporter) nested(fr *frame, step *model.Step, s *scope) ways {
	switch step.Kind {
	case model.Forks:
		return x.fork(fr, step, s)
	case model.Repeats:
		return x.loop(fr, step, s)
	}
	call := step.Value
	if call.Callee.IsAbsent() || x.callDepth == maxCallDepth {
		return ways{through: x.absent(fr, call, s), goesOn: true}
	}
	if x.isContainerCall(fr, call) {
		x.containerCall(fr, call, s)
		return ways{goesOn: true}
	}
	body := x.body(x.callee(fr, call))
	if len(body.items) > 0 {
		s.items = append(s.items, item{inner: body, call: step.At})
	}
	return ways{through: body.gate, goesOn: !body.fails}
}

func (x *exporter) fork(fr *frame, step *model.Step, s *scope) ways {
	type taken struct {
		arm   *model.Arm
		scope *scope
		ways  ways
	}
	var few [2]taken
	live := few[:0]
	for i := range step.Arms {
		arm := &step.Arms[i]
		if x.isRuledOut(fr, arm) {
			continue
		}
		inner := x.scopes.New()
		if w := x.run(fr, arm.Steps, inner); !inner.fails {
			live = append(live, taken{arm, inner, w})
		}
	}
	isIdle := func(t taken) bool {
		return !t.ways.jumps && len(t.scope.items) == 0 && !slices.ContainsFunc(t.scope.gate, (*guard).telling)
	}
	if len(live) > 1 && !slices.ContainsFunc(live, func(t taken) bool { return !isIdle(t) }) {
		return ways{goesOn: true}
	}
	site := fr.fn.At(step.At)
	var through, early []gate
	var result ways
	for _, t := range live {
		given := x.given(fr, t.arm, len(live) > 1, site)
		t.scope.gate = given.and(t.scope.gate)
		s.add(t.scope)
		w := t.ways.after(given)
		if w.goesOn {
			through = append(through, w.through)
		}
		if w.jumps {
			early = append(early, w.early)
		}
		result.returns = result.returns || w.returns
	}
	result.goesOn, result.jumps = len(through) > 0, len(early) > 0
	if result.goesOn {
		result.through = x.join(site, through...)
	}
	if result.jumps {
		result.early = x.join(site, early...)
	}
	return result
}

// given is what holds because an arm was taken.
func (x *exporter) given(fr *frame, arm *model.Arm, optional bool, site analysis.Site) gate {
	if arm.Given == nil {
		return nil
	}
	test := x.term(fr, arm.Given)
	x.inBranch = optional
	g := x.require(nil, test, arm.Outcome, site)
	x.inBranch = false
	return g
}

// isRuledOut reports whether an arm depends on an argument for which the caller passes another constant.
func (x *exporter) isRuledOut(fr *frame, arm *model.Arm) bool {
	flag, outcome := arm.Given, arm.Outcome
	if flag != nil && flag.Is(ast.Not) {
		flag, outcome = flag.Args[0], !outcome
	}
	switch {
	case flag == nil:
		return false
	case (flag.Is(ast.Eq) || flag.Is(ast.Ne)) && flag.Args[0].Root > 0 && flag.Args[1].Constant():
		given, wanted := x.term(fr, flag.Args[0]), x.term(fr, flag.Args[1])
		isKnown := given.Number != nil && wanted.Number != nil
		return isKnown && given.isNumber(wanted.Number) != (flag.Is(ast.Eq) == outcome)
	}
	return flag.Kind == model.Parameter && x.term(fr, flag).isTruth(!outcome)
}

func (x *exporter) loop(fr *frame, step *model.Step, s *scope) ways {
	round, site := x.scopes.New(), fr.fn.At(step.At)
	round.repeats = true
	w := x.run(fr, step.Arms[0].Steps, round)
	s.add(round)
	result := ways{goesOn: true, jumps: w.returns, returns: w.returns, early: w.early}
	if step.Endless {
		result.through = w.early
	} else {
		// It may not run at all, unless it counts signatures towards a quorum.
		isSignature := func(g *guard) bool { return g.Kind == facts.HasSignature }
		result.through = x.join(site, round.gate, nil)
		if i := slices.IndexFunc(round.gate, isSignature); i >= 0 {
			result.through = gate{round.gate[i]}
		}
	}
	return result
}
