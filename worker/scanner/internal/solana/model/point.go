package model

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
)

// Point is a moment in an instruction's run.
type Point struct {
	analysis.Site
	Branch *Branch
	// Step orders the points of an instruction.
	Step int32
	// Conditional marks what is known only because it is the condition of an arm.
	Conditional bool
	// Repeats says that it is inside a loop.
	Repeats bool
}

// Enforced reports whether what was established at p could protect any use at all.
func (p Point) Enforced() bool {
	for b := p.Branch; b != nil; b = b.Parent {
		if b.Sealed {
			return false
		}
	}
	return true
}

// Binds reports whether what is known at p is demanded on some path, and not just asked about.
func (p Point) Binds() bool {
	if p.Branch.Doomed() || !p.Enforced() {
		return false
	}
	arm := p.Branch
	for arm != nil && arm.Clause {
		arm = arm.Parent
	}
	return !p.Conditional || arm == nil || arm.Continues || slices.ContainsFunc(arm.Choice.Arms, (*Branch).refuses)
}

// IsDemand reports whether the instruction fails where what is known at p does not hold.
func (p Point) IsDemand() bool {
	if p.Branch == nil {
		return true
	}
	return !p.Branch.Doomed() && p.Enforced() && !p.Branch.Clause && (!p.Conditional || p.Branch.IsOnlyWay())
}

// Cover decides whether checks, taken together, lie on every successful path through a use.
// A failed check undoes the whole transaction, so one that comes after the use is as good as one before it.
type Cover struct {
	Use Point
	// Strict counts every path. Otherwise a path on which the program's own state waives the
	// check is let go, as when an account is examined only if it is not empty.
	Strict bool
	// SparesModes lets go, even so, a path that only a stored flag opens.
	SparesModes bool
	checked     []*Branch
}

// Add takes in one more check, and reports whether the use is now covered.
func (c *Cover) Add(check Point) bool {
	use := c.Use.Branch
	if check.Branch.Excludes(use) {
		return false
	}
	if check.Conditional && check.Step > c.Use.Step && !c.Strict && check.Enforced() {
		// Data is often decoded first, and then used in the arm that tests it.
		return true
	}
	conditional := check.Conditional
	for b := check.Branch; !use.Within(b); b = b.Parent {
		if b.Sealed || b.Fails {
			return false
		}
		// Merely asking a question binds nothing on the other arm.
		lenient := !c.Strict && (b.Clause || !conditional)
		conditional = conditional && b.Clause
		if b.IsOnlyWay() {
			continue
		}
		c.checked = append(c.checked, b)
		if slices.ContainsFunc(b.Choice.Arms, func(arm *Branch) bool { return c.escapes(arm, lenient) }) {
			return false
		}
	}
	return true
}

// escapes reports whether a run can reach the use through an arm that has no check.
func (c *Cover) escapes(arm *Branch, lenient bool) bool {
	if arm.Fails || slices.Contains(c.checked, arm) || arm.isOtherBuild() || c.SparesModes && arm.isMode() {
		return false
	}
	return (!lenient || arm.isOpen()) && !arm.asksTheSameAs(c.Use.Branch)
}

// Check is one clause of a condition that holds from its point on, or a call of absent code that may check anything.
type Check struct {
	Point
	Test  *Value
	Truth bool
	// InFormula says that it stands in a function of plain numbers.
	InFormula bool
}
