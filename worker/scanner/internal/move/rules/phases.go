package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkPhases reports the one function that moves a record on to another phase, or moves its funds, without
// asking which phase it is in, as all the others do.
func checkPhases(pass *analysis.Pass, program *model.Program) {
	for _, place := range program.Facts.Places {
		if !isPhase(place) || !pass.Budget.Spend(len(place.Uses)+8*len(place.Parent.Parts)) {
			continue
		}
		var witnesses, lapses []*facts.Entry
		for _, entry := range changersOf(pass, place.Parent) {
			switch f := program.FunctionOf(entry); {
			case f == nil || !searched(pass, f):
			case looksAt(f, place):
				witnesses = append(witnesses, entry)
			case dependsOnPhase(entry, place) && !slices.ContainsFunc(f.Params, isSettlement):
				lapses = append(lapses, entry)
			}
		}
		if len(lapses) == 1 && len(witnesses) >= witnessesPerLapse && !isExit(lapses[0]) {
			entry := lapses[0]
			hit := pass.Reportf(entry.Site, "%s never tests %s, as %s, %s and %s do, so it works in every phase.",
				entry.Name, place.Name, witnesses[0].Name, witnesses[1].Name, witnesses[2].Name)
			hit.Relate(witnesses[0].Site, witnesses[0].Name+" tests it").Cause = entry
		}
	}
}

// isPhase recognises a field that is only ever set to one of a few constants. A flag that a role sets is a pause.
func isPhase(place *facts.Place) bool {
	if place.Parent == nil || len(place.Writers) == 0 || len(place.Uses) < witnessesPerLapse {
		return false
	}
	values, isUsers := 0, false
	for i, write := range place.Writers {
		if write.Kind != facts.Sets || !write.Value.Is(facts.Const) && !write.Value.Is(facts.OneOf) {
			return false
		}
		// Bytes, such as a key that is blanked, are no phase.
		if place.Type == "u8" && write.Value.Is(facts.Const) && write.Value.Number == nil {
			return false
		}
		if i == 0 || write.Value != place.Writers[0].Value {
			values++
		}
		isUsers = isUsers || !write.Entry.Once && !write.Demands(isPrivileged)
	}
	if place.Type == "bool" {
		return isUsers
	}
	return values > 1 && (isUsers || !isInteger(place))
}

// changersOf lists the entries that write a field of a record, up to a limit.
func changersOf(pass *analysis.Pass, record *facts.Place) (entries []*facts.Entry) {
	for _, part := range record.Parts {
		if len(entries) == mostCallers || !pass.Budget.Spend(len(part.Writers)) {
			break
		}
		for _, write := range part.Writers {
			if len(entries) < mostCallers && !write.Entry.Once && !slices.Contains(entries, write.Entry) {
				entries = append(entries, write.Entry)
			}
		}
	}
	return entries
}

// dependsOnPhase leaves out what makes the record, and a role's settings.
func dependsOnPhase(entry *facts.Entry, phase *facts.Place) bool {
	makesIt := func(e *facts.Effect) bool { return e.Kind == facts.Inserts && phase.Within(e.Place) }
	if slices.ContainsFunc(entry.Effects, makesIt) || len(entry.Unseen) > 0 {
		return false
	}
	if touches(entry, phase) {
		return phase.Type != "bool" || flowOf(entry) != 0
	}
	return entry.Open() && dealsWithCaller(entry)
}
