package rules

import (
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// A test that is lost leaves behind what it would have looked at: the clock, or a capability.

// isLeftUnused recognises a parameter or variable that nothing reads. With an underscore, that is on purpose.
func isLeftUnused(v *model.Value) bool {
	return v.Discarded && v.User == nil && v.Name != "" && !strings.HasPrefix(v.Name, "_")
}

func isClock(t *model.Type) bool { return t.Name == "Clock" }

func isUnusedClock(param *model.Value) bool { return isLeftUnused(param) && isClock(param.Type) }

// checkUnusedClocks reports a function that has the time and never uses it, while it works on a record with a
// deadline or on a signed message.
func checkUnusedClocks(pass *analysis.Pass, program *model.Program) {
	var deadlines map[*model.Struct]*model.Field
	eachFunction(func(pass *analysis.Pass, f *model.Function) {
		unused := unusedTime(f)
		if unused == nil || f.Facts == nil && len(f.Callers) == 0 || anyCheck(f, isOfTime) {
			return
		}
		if deadlines == nil {
			deadlines = deadlinesOf(pass, program)
		}
		if deadline := deadlineFor(f, deadlines); deadline != nil {
			pass.Reportf(f.At(f.Span), "%s never uses `%s`, so it goes on whether or not %s has passed.",
				f.Name, unused.Name, deadline)
		} else if f.Facts != nil && f.Facts.Gate.Demands(isVerification) {
			pass.Reportf(f.At(f.Span), "%s never uses `%s`, so a signed message is good for ever.", f.Name, unused.Name)
		}
	})(pass, program)
}

// deadlineFor returns the deadline of a record that the function reads or changes, or nil.
func deadlineFor(f *model.Function, deadlines map[*model.Struct]*model.Field) *model.Field {
	for _, v := range f.Values {
		if v.Kind == model.Read && deadlines[v.Field.Owner] != nil {
			return deadlines[v.Field.Owner]
		}
	}
	for i := range f.Effects {
		if field := f.Effects[i].Target.Field; field != nil && deadlines[field.Owner] != nil {
			return deadlines[field.Owner]
		}
	}
	return nil
}

func isOfTime(c *model.Check) bool { return c.From()&model.FromClock != 0 }

// unusedTime returns the clock that a function is given, or the time that it reads, if that is left unused.
func unusedTime(f *model.Function) *model.Value {
	for _, param := range f.Params {
		if isUnusedClock(param) {
			return param
		}
	}
	if f.Sources&model.FromClock == 0 {
		return nil
	}
	for _, v := range f.Values {
		if isLeftUnused(v) && v.Kind == model.Called && v.Callee.Gives(model.FromClock) {
			return v
		}
	}
	return nil
}

// deadlinesOf has, for a struct, a field of it that some function compares with the time.
func deadlinesOf(pass *analysis.Pass, program *model.Program) map[*model.Struct]*model.Field {
	deadlines := map[*model.Struct]*model.Field{}
	note := func(stored, time model.Origin) {
		if stored.Field != nil && stored.From&model.FromClock == 0 && time.From&model.FromClock != 0 {
			deadlines[stored.Field.Owner] = stored.Field
		}
	}
	eachFunction(func(_ *analysis.Pass, f *model.Function) {
		for i := range f.Checks {
			if c := &f.Checks[i]; c.Relation.Orders() {
				note(c.Left, c.Right)
				note(c.Right, c.Left)
			}
		}
	})(pass, program)
	return deadlines
}

// checkUnusedCapability reports funds that are released to whoever shows any capability of a type, where each
// user has one of their own.
func checkUnusedCapability(pass *analysis.Pass, f *model.Function) {
	if !slices.ContainsFunc(f.Results, isOwnedAsset) && !anyEffect(f, movesFunds) {
		return
	}
	for i, param := range f.Params {
		s := param.Type.Struct
		if !isLeftUnused(param) || !param.Type.Ref || !s.IsCapability() || len(param.Type.Args) > 0 {
			continue
		}
		if !pass.Budget.Spend(len(s.Makers) + len(s.Takers)) {
			return
		}
		if !s.Framework && isMadeForAnyone(s) || isComparedElsewhere(s, f) {
			hit := pass.Reportf(f.At(f.Function.Params[i].Span),
				"%s never looks at `%s`, although each user has a %s of their own, so anybody's will do.",
				f.Name, param.Name, s.Name)
			hit.Confidence, hit.Cause = report.MediumConfidence, f.Facts
			return
		}
	}
}

// isComparedElsewhere reports whether all other takers of an absent capability use it, and so tell one from another.
func isComparedElsewhere(s *model.Struct, except *model.Function) bool {
	others := slices.DeleteFunc(slices.Clone(s.Takers), func(f *model.Function) bool { return f == except })
	onlyAsksForIt := func(f *model.Function) bool {
		return slices.ContainsFunc(f.Params, func(p *model.Value) bool { return p.Type.Struct == s && p.Discarded })
	}
	isForReceipt := slices.ContainsFunc(except.Params, isSettlement)
	return s.Module == nil && isForReceipt && len(others) > 0 && !slices.ContainsFunc(others, onlyAsksForIt)
}
