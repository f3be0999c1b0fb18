package model

import (
	"slices"
	"strings"
)

// maxArms bounds the arms of one choice that are compared with each other.
const maxArms = 64

// Choice is one `if`, `match` or `||`. A run takes exactly one of its arms.
type Choice struct {
	Arms []*Branch
	// Most choices have two arms, which then take no allocations of their own.
	pair     [2]Branch
	pairList [2]*Branch
}

// Branch is one arm of a choice. The nil branch is the whole instruction.
type Branch struct {
	Parent *Branch
	Choice *Choice
	// Test has that Truth wherever the arm is taken.
	Test  *Value
	Depth int32
	Truth bool
	// Fails says that no run of the instruction succeeds through it.
	Fails bool
	// Sealed marks a call whose error is dropped: what it checks binds nothing outside it.
	Sealed bool
	// Clause marks one side of an `||`, which holds no code.
	Clause bool
	// Retests says that the arm goes on to a test that can fail, as in `if !a { if !b { fail } }`.
	Retests bool
	// Continues marks the arm that runs the rest of a function, because the others have returned.
	Continues bool
}

func (b *Branch) depth() int32 {
	if b == nil {
		return 0
	}
	return b.Depth
}

// Child opens an arm within the branch.
func (b *Branch) Child(choice *Choice, test *Value, truth bool) *Branch {
	var arm *Branch
	if count := len(choice.Arms); count < len(choice.pair) {
		arm, choice.Arms = &choice.pair[count], choice.pairList[:count]
	} else {
		arm = new(Branch)
	}
	*arm = Branch{Parent: b, Depth: b.depth() + 1, Choice: choice, Test: test, Truth: truth}
	if len(choice.Arms) < maxArms {
		choice.Arms = append(choice.Arms, arm)
	}
	return arm
}

// Excludes reports whether no run passes through both branches.
func (b *Branch) Excludes(other *Branch) bool {
	for b.depth() > other.depth() {
		b = b.Parent
	}
	for other.depth() > b.depth() {
		other = other.Parent
	}
	for b != other {
		if b.Parent == other.Parent {
			return b.Choice == other.Choice
		}
		b, other = b.Parent, other.Parent
	}
	return false
}

// Within reports whether the branch is outer or lies inside it.
func (b *Branch) Within(outer *Branch) bool {
	for b.depth() > outer.depth() {
		b = b.Parent
	}
	return b == outer
}

// IsOnlyWay reports whether every other arm of the choice fails.
func (b *Branch) IsOnlyWay() bool {
	return !b.Sealed && !slices.ContainsFunc(b.Choice.Arms, func(arm *Branch) bool { return arm != b && !arm.Fails })
}

// IsOptional reports whether some successful run passes the branch by.
func (b *Branch) IsOptional() bool {
	for ; b != nil; b = b.Parent {
		if !b.IsOnlyWay() {
			return true
		}
	}
	return false
}

// IsAvoidable is IsOptional without the arms that are passed by only when some figure is zero, as a fee's is.
func (b *Branch) IsAvoidable() bool {
	for ; b != nil; b = b.Parent {
		if !b.IsOnlyWay() && !b.Test.isZeroTest() {
			return true
		}
	}
	return false
}

// Doomed reports whether every run through the branch fails.
func (b *Branch) Doomed() bool {
	for ; b != nil; b = b.Parent {
		if b.Fails {
			return true
		}
	}
	return false
}

func (b *Branch) refuses() bool { return b.Fails || b.Retests }

// isOpen reports whether callers can take the arm at will, by the arguments or addresses that they pass.
func (b *Branch) isOpen() bool {
	return b.Test.Chosen() || b.Test.Any(func(v *Value) bool {
		isOptionalAccount := v.Name == "is present" && v.Parts[0].IsAccount() && v.Parts[0].Account.Declared
		return v.Kind == Key || v.Kind == IsSigner || isOptionalAccount
	})
}

// isMode reports whether the arm is taken only while a stored flag, or a bit of one, is raised.
func (b *Branch) isMode() bool {
	isFlag := func(v *Value) bool {
		isBit := v.Name == "&" && len(v.Parts) == 2 && v.Parts[0].Kind == State
		return isBit || v.Kind == State && v.Type == "bool"
	}
	isDenial := func(v *Value) bool { return v.Kind == Condition && (v.Name == "!" || v.Name == "||") }
	return b.Truth && b.Test.Inputs == 0 && b.Test.Any(isFlag) && !b.Test.Any(isDenial) && !b.isOpen()
}

// isOtherBuild reports whether `cfg!` alone decides on the arm, so that no caller does.
func (b *Branch) isOtherBuild() bool {
	test := b.Test
	if test.Kind == Condition && test.Name == "!" {
		test = test.Parts[0]
	}
	return test.Kind == Const && strings.HasPrefix(test.Name, "cfg!")
}

// asksTheSameAs reports whether a branch around use, in another choice, tests what this arm does.
// The two are then taken to be steered together.
func (b *Branch) asksTheSameAs(use *Branch) bool {
	subject := b.Test.subject()
	for ; use != nil && subject != nil; use = use.Parent {
		if other := use.Test.subject(); other != nil && subject.Same(other) && !use.IsOnlyWay() {
			return true
		}
	}
	return false
}
