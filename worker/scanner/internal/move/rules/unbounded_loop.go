package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var unboundedLoop = &rule{
	ID: "unbounded-loop", Type: "denial-of-service", CWE: 834,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: checkLoops,
}

func checkLoops(pass *analysis.Pass, program *model.Program) {
	growths := map[*model.Field]*facts.Effect{}
	for _, f := range program.Functions {
		for i := range f.Checks {
			if c := &f.Checks[i]; isLengthLimit(f, c) {
				growths[c.Left.Field] = nil
			}
		}
	}
	eachExposed(func(pass *analysis.Pass, f *model.Function) {
		// A query costs no gas. Sui has no mark for one, so there any function that changes nothing counts.
		changes := f.Entry || anyParam(f, func(t *model.Type) bool { return t.Mutable })
		if f.IsView() || program.Dialect == model.Sui && !changes {
			return
		}
		for i := range f.Effects {
			e := &f.Effects[i]
			field := e.Target.Field
			if e.Action != model.Walk || e.Relayed || field == nil || f.Reach(e.Target) == model.Holder {
				continue
			}
			g, known := growths[field]
			if !known {
				g = growthOf(pass, program, field)
				growths[field] = g
			}
			// With no sign of how it is ever filled, the code that fills it must be elsewhere.
			unseen := !field.Assigned && !field.Filled && e.Target.Keys == 0
			if g == nil && !unseen {
				continue
			}
			hit := pass.Reportf(f.At(e.At),
				"%s loops over all of %s, which has no limit on its length. "+
					"Once it is long enough, every call runs out of gas.",
				f.Name, field)
			hit.Cause = field
			relateOwner(hit, f, e)
			if unseen {
				hit.Severity, hit.Confidence = report.Low, report.LowConfidence
			} else {
				hit.Relate(g.Via, "anybody can add to it through "+g.Entry.Name)
			}
			return
		}
	})(pass, program)
}

// isLengthLimit recognises an assertion that a collection is shorter than a constant, or than a setting as it grows.
func isLengthLimit(f *model.Function, c *model.Check) bool {
	if !c.Relation.Orders() || !c.Left.Size || c.Left.Field == nil || !c.Covers(f.Body.Span) {
		return false
	}
	if c.Right.Field != nil && !c.Right.Size {
		return anyEffect(f, func(e *model.Effect) bool { return e.Action == model.Grow && e.Target.Field == c.Left.Field })
	}
	if c.Operands[1] == nil {
		return false
	}
	limit := c.Operands[1].Number()
	return limit != nil && limit.Sign() > 0
}

// growthOf returns an insertion by which anybody can add to a collection without limit, or nil.
func growthOf(pass *analysis.Pass, program *model.Program, field *model.Field) *facts.Effect {
	for _, place := range field.Places {
		for _, e := range place.Writers {
			if e.Kind != facts.Inserts || e.Entry.Once || !pass.Budget.Spend(len(e.Entry.Gate)) {
				continue
			}
			// A container's own public functions work only for whoever holds it.
			_, isCommon := write{e, program.FunctionOf(e.Entry)}.owner(e.Keys[:1], 0)
			if isCommon && !e.Demands(isPrivileged) && !isOwnList(e) && !isCapped(e) && !isPage(e) && isEverNew(e) {
				return e
			}
		}
	}
	return nil
}

// isOwnList reports whether only the owner of a list can add to it, and so can hinder nobody else.
func isOwnList(insertion *facts.Effect) bool {
	return insertion.Entry.Gate.Demands(func(g *facts.Guard) bool {
		if g.Kind != facts.Holds {
			return false
		}
		isOwnerTest := g.Test.Is(facts.Eq) && slices.ContainsFunc(g.Test.Args, func(side *facts.Term) bool {
			return side.Is(facts.Load) && side.Args[0] == insertion.Keys[0]
		})
		isUnderOwnKey := len(insertion.Keys) > 2 && g.Test.Is(facts.Input) && insertion.Keys[1].Contains(g.Test)
		return isOwnerTest || isUnderOwnKey
	})
}

// isPage recognises one of many lists, which is picked by a count divided by the size of a page.
func isPage(insertion *facts.Effect) bool {
	isPageNumber := func(t *facts.Term) bool {
		return t.Is(facts.DivDown) && t.Args[0].Is(facts.Load) && t.Args[1].Is(facts.Const)
	}
	picksPage := func(key *facts.Term) bool { return key.FindOperand(isPageNumber) != nil }
	return slices.ContainsFunc(insertion.Keys, picksPage)
}

func isPrivileged(g *facts.Guard) bool {
	return g.Privileged() || g.Kind == facts.Unseen && model.Restricts(g)
}

// isCapped reports whether the entry that inserts also compares the collection's length with a limit.
func isCapped(insertion *facts.Effect) bool {
	isLength := func(t *facts.Term) bool {
		return t.Is(facts.Member) && t.Name == "length" && t.Args[0].Place == insertion.Place
	}
	isLimit := func(t *facts.Term) bool { return !t.IsZero() && (t.Is(facts.Const) || t.Is(facts.Load)) }
	limits := func(g *facts.Guard) bool {
		args := g.Test.Args
		if len(args) != 2 {
			return false
		}
		return args[0].FindOperand(isLength) != nil && isLimit(args[1]) || isLength(args[1]) && isLimit(args[0])
	}
	isLimited := func(e *facts.Effect) bool { return e.Place == insertion.Place && e.Gate.Mentions(limits) }
	return insertion.Entry.Gate.Mentions(limits) || slices.ContainsFunc(insertion.Entry.Effects, isLimited)
}

// isEverNew reports whether each call can add something. What is added only if it is missing, and is
// copied from other state or has few possible values, is bounded by that.
func isEverNew(insertion *facts.Effect) bool {
	isFree := func(t *facts.Term) bool {
		return t.Is(facts.Caller) || t.Is(facts.Input) && t.Type != "u8" && t.Type != "bool" && t != insertion.Keys[0]
	}
	isKeyFree := insertion.Gate.Mentions(func(g *facts.Guard) bool {
		absent := g.Test.Is(facts.Not) && g.Test.Args[0].Is(facts.Call) && len(g.Test.Args[0].Args) == 2
		return absent && g.Test.Args[0].Args[0].Place == insertion.Place && isFree(g.Test.Args[0].Args[1])
	})
	return len(insertion.Gate) == 0 && !insertion.Repeats || isKeyFree || insertion.Value.FindOperand(isFree) != nil
}
