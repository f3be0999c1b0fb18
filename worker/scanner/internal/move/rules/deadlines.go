package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/syntax"
)

// checkDeadlines reports an entry that adds to a common tally at any time, although another waits for a deadline
// in the same record before it acts on that tally.
func checkDeadlines(pass *analysis.Pass, program *model.Program) {
	var closers map[*model.Struct]closer
	eachExposed(func(_ *analysis.Pass, f *model.Function) {
		if c := closerIn(f); c.deadline != nil {
			if closers == nil {
				closers = map[*model.Struct]closer{}
			}
			closers[c.deadline.Owner] = c
		}
	})(pass, program)
	if closers == nil {
		return
	}
	eachExposed(func(pass *analysis.Pass, f *model.Function) {
		for i := range f.Effects {
			e := &f.Effects[i]
			tally := e.Target.Field
			if tally == nil || closers[tally.Owner].deadline == nil || !isVote(f, e) {
				continue
			}
			c := closers[tally.Owner]
			if searched(pass, f) && searched(pass, c.f) && c.goesBy(tally) && !c.isHeededBy(f) {
				hit := pass.Reportf(f.At(e.At), "%s changes %s at any time, although %s goes by it once %s has passed.",
					f.Name, tally, c.f.Name, c.deadline)
				hit.Relate(c.f.At(c.at), c.f.Name+" waits for it here").Cause = f.Facts
				return
			}
		}
	})(pass, program)
}

// closer is a function that compares a record's fixed deadline with the clock, and marks the record as done.
type closer struct {
	f        *model.Function
	deadline *model.Field
	at       syntax.Span
}

func closerIn(f *model.Function) closer {
	if len(f.Facts.Effects) == 0 {
		return closer{}
	}
	for i := range f.Checks {
		c := &f.Checks[i]
		deadline := c.Left.Field
		if !c.Relation.Orders() || deadline == nil || c.Right.From&model.FromClock == 0 || deadline.Accumulates {
			continue
		}
		concludes := func(e *model.Effect) bool {
			field := e.Target.Field
			isOutcome := e.With.Constant() || e.With.From&model.FromEntropy != 0
			return e.Action == model.Set && field != nil && field.Owner == deadline.Owner && isOutcome
		}
		movesIt := func(e *model.Effect) bool { return e.Action.Changes() && e.Target.Field == deadline }
		if anyEffect(f, concludes) && !anyEffect(f, movesIt) {
			return closer{f, deadline, c.At}
		}
	}
	return closer{}
}

// isVote recognises a number in everybody's record that a user raises.
func isVote(f *model.Function, e *model.Effect) bool {
	isRaised := e.Action == model.Credit || e.Action == model.Set && e.With.From&model.AnyParam != 0
	return isRaised && e.Target.Field.Type.Width() > 0 && !e.Relayed && f.Reach(e.Target) == model.Anyone &&
		!f.Privileged(f.Body.Span)
}

func (c closer) goesBy(tally *model.Field) bool {
	isTally := func(o model.Origin) bool { return o.Field == tally }
	isTested := anyCheck(c.f, func(check *model.Check) bool { return check.Relation.Orders() && check.Either(isTally) })
	isRead := func(place *facts.Place) bool { return slices.Contains(c.f.Facts.Reads, place) }
	return tally != c.deadline && (isTested || slices.ContainsFunc(tally.Places, isRead) && !c.takesFrom(tally))
}

// takesFrom recognises a lock on a holder's funds, which can be topped up at any time.
func (c closer) takesFrom(tally *model.Field) bool {
	return anyEffect(c.f, func(e *model.Effect) bool { return e.Action.Changes() && e.Target.Field == tally })
}

// isHeededBy reports whether a function looks at the deadline, or at the clock at all.
func (c closer) isHeededBy(f *model.Function) bool {
	return f == c.f || !f.IsFullyKnown() || anyCheck(f, func(check *model.Check) bool {
		return check.From()&model.FromClock != 0 || check.Left.Field == c.deadline || check.Right.Field == c.deadline
	})
}
