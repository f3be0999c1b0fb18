package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var stateNeverUpdated = &rule{
	ID: "state-never-updated", Type: "missing-state-update", CWE: 841,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, program *model.Program) {
		checkFrozenFields(pass, program)
		checkFallingCounts(pass, program)
		eachFunction(checkIdleBorrows)(pass, program)
	},
}

// checkFrozenFields reports a flag, count or list that starts out empty and that nothing ever changes,
// although an entry goes by it.
func checkFrozenFields(pass *analysis.Pass, program *model.Program) {
	for _, s := range program.Structs {
		if len(s.Makers) == 0 || s.Enum || s.Module.IsFramework() {
			continue
		}
		for _, field := range s.Fields {
			isPlain := field.Type.Width() > 0 || field.Type.Name == "bool" || field.Type.IsCollection()
			if !isPlain || field.Preset || field.Edited || !field.Consulted {
				continue
			}
			if use := reliance(pass, field); use != nil {
				hit := pass.Reportf(use.Site(), "%s goes by %s, which starts out %s and is never changed by anything.",
					use.Entry.Name, field, emptyValue(field.Type))
				hit.Relate(field.Site(), field.String()+" is declared here").Cause = field
				relateUsers(hit, field)
				if isOnlyASwitch(use) && !guardsStoredPayment(use) || opensDeadBranch(use) {
					hit.Severity, hit.FundRisk = report.Low, false
				}
			}
		}
	}
}

// checkFallingCounts reports a number that starts out as 0, is taken from, and is never added to but by
// interest.
func checkFallingCounts(pass *analysis.Pass, program *model.Program) {
	for _, s := range program.Structs {
		for _, field := range s.Fields {
			if len(s.Makers) == 0 || field.Preset || field.Type.Width() == 0 {
				continue
			}
			if field.MayRise && !onlyEarnsInterest(pass, field) {
				continue
			}
			if fall := fallOf(field); fall != nil {
				hit := pass.Reportf(fall.Site,
					"%s takes from %s, which starts out as 0 and is never raised by anything.",
					fall.Entry.Name, field)
				hit.Relate(field.Site(), field.String()+" is declared here").Cause = field
			}
		}
	}
}

// onlyEarnsInterest reports whether all that raises a number is a part of itself, which for 0 is nothing.
func onlyEarnsInterest(pass *analysis.Pass, field *model.Field) (earns bool) {
	for _, place := range field.Places {
		if !pass.Budget.Spend(20 * len(place.Writers)) {
			return false
		}
		for _, write := range place.Writers {
			switch {
			case write.Kind == facts.Subtracts, write.Kind == facts.Sets && write.Value.IsZero():
			case write.Kind == facts.Adds && isPartOf(write.Value, place, maxScaling):
				earns = true
			default:
				return false
			}
		}
	}
	return earns
}

// isPartOf reports whether a value is what a place holds, multiplied and divided by anything.
func isPartOf(value *facts.Term, place *facts.Place, depth int) bool {
	switch {
	case depth == 0:
		return false
	case value.Is(facts.Mul):
		return isPartOf(value.Args[0], place, depth-1) || isPartOf(value.Args[1], place, depth-1)
	case value.Is(facts.DivDown), value.Is(facts.DivUp):
		return isPartOf(value.Args[0], place, depth-1)
	}
	return value.Is(facts.Load) && value.Place == place
}

func fallOf(field *model.Field) *facts.Effect {
	for _, place := range field.Places {
		for _, write := range place.Writers {
			// Points that nothing hands out any more may be left from an earlier version.
			if write.Kind == facts.Subtracts && flowOf(write.Entry) != 0 {
				return write
			}
		}
	}
	return nil
}

// reliance returns a use of a field in a test or an amount, by an entry that changes something, or nil.
func reliance(pass *analysis.Pass, field *model.Field) *facts.Use {
	for _, place := range field.Places {
		if !pass.Budget.Spend(len(place.Uses)) {
			break
		}
		for i, use := range place.Uses {
			if use.Kind != facts.AsSource && len(use.Entry.Effects) > 0 && !insistsOnZero(&use) {
				return &place.Uses[i]
			}
		}
	}
	return nil
}

// insistsOnZero recognises the test that a number is still nothing, as a retired field is checked before it goes.
func insistsOnZero(use *facts.Use) bool {
	if use.Guard == nil || len(use.Guard.Test.Args) != 2 || !use.Guard.Test.Args[1].IsZero() {
		return false
	}
	return use.Load.Place.Type != "bool" && slices.ContainsFunc(use.Entry.Effects, isDestruction)
}

func isDestruction(e *facts.Effect) bool { return e.Kind == facts.Destroys }

func relateUsers(hit *analysis.Hit, field *model.Field) {
	const most = 6
	for _, place := range field.Places[:min(len(field.Places), most)] {
		for _, use := range place.Uses[:min(len(place.Uses), most)] {
			if len(use.Entry.Effects) > 0 {
				hit.Relate(use.Entry.Site, use.Entry.Name+" relies on it")
			}
		}
	}
}

// isOnlyASwitch recognises a flag that several entries insist is down, as they would a pause. That nobody can
// raise it loses nothing.
func isOnlyASwitch(use *facts.Use) bool {
	const several = 3
	return use.Guard != nil && use.Guard.Test.Is(facts.Not) && use.Guard.Test.Args[0] == use.Load &&
		use.Load.Place.Type == "bool" && len(use.Load.Place.Uses) >= several
}

// guardsStoredPayment recognises a flag that alone could stop a record's amount from being paid a second time.
func guardsStoredPayment(use *facts.Use) bool {
	flag := use.Load
	paysIt := func(e *facts.Effect) bool {
		return isPayout(e) && e.Value.Is(facts.Load) && e.Value.Place.Parent == flag.Place.Parent
	}
	return slices.ContainsFunc(use.Entry.Effects, paysIt) && !touches(use.Entry, flag.Place.Parent)
}

// opensDeadBranch recognises a branch for a value that there never is, as a retired field leaves behind.
func opensDeadBranch(use *facts.Use) bool {
	if use.Guard == nil || slices.Contains(use.Entry.Gate, use.Guard) {
		return false
	}
	test := use.Guard.Test
	return test == use.Load || isOrder(test) && slices.ContainsFunc(test.Args, (*facts.Term).IsZero)
}

func emptyValue(t *model.Type) string {
	switch {
	case t.Name == "bool":
		return "false"
	case t.IsCollection():
		return "empty"
	}
	return "as 0"
}
