package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// isPlainlyVersion recognises a number that is only ever brought up to the constant which it must equal.
func (s *stateSwitch) isPlainlyVersion() bool {
	if s.test == nil || !s.test.Test.Is(facts.Eq) {
		return false
	}
	current := s.test.Test.Args[1]
	setsOther := func(write *facts.Effect) bool { return write.Kind != facts.Sets || write.Value != current }
	writers := firstFew(s.place.Writers)
	return slices.ContainsFunc(writers, isAfterSetup) && !slices.ContainsFunc(writers, setsOther) &&
		!isStage(s.field, s.test.Test)
}

// isStage recognises a test for a number that a new object does not have yet. A version is current from the start,
// unless its name says otherwise.
func isStage(field *model.Field, test *facts.Term) bool {
	if field == nil || field.Initial == nil || len(test.Args) != 2 || versionWords.In(field.Name) {
		return false
	}
	wanted := test.Args[1].Number
	return wanted != nil && wanted.Cmp(field.Initial) != 0
}

// isPause recognises a flag, and a status that a role can change both ways.
func (s *stateSwitch) isPause() bool {
	if s.place.Type == "bool" {
		return true
	}
	return s.test != nil && len(s.test.Test.Args) == 2 && isStatus(s.test.Test) && !s.isPlainlyVersion()
}

func (s *stateSwitch) fewestWitnesses() int {
	if s.isPlainlyVersion() {
		return 1
	}
	return 2
}

// isLoanLock recognises a flag that is raised for as long as somebody holds a receipt.
func (s *stateSwitch) isLoanLock() bool {
	return s.place.Type == "bool" && slices.ContainsFunc(firstFew(s.place.Writers), func(write *facts.Effect) bool {
		mustSettle := func(g *facts.Guard) bool { return g.Kind == facts.Unseen && g.Test.Is(facts.Member) }
		return write.Entry.Gate.Mentions(mustSettle)
	})
}

func (s *stateSwitch) isSetByRole() bool {
	return !slices.ContainsFunc(firstFew(s.place.Writers), func(write *facts.Effect) bool {
		return isByUser(write) && !checks.RaisesVersion(write) && !s.lapsesBy(write)
	})
}

// lapsesBy recognises a pause that anybody may lift once its time is up.
func (s *stateSwitch) lapsesBy(write *facts.Effect) bool {
	isOfClock := func(g *facts.Guard) bool { return g.Test.Has(facts.Time) }
	return s.test.Test.Is(facts.Not) && write.Value.IsZero() && write.Demands(isOfClock)
}
