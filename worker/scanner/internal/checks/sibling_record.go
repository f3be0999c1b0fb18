package checks

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// claim is the test that one of many records, which the caller picks, belongs to an account or object of theirs.
type claim struct {
	// owner is the record's field, and holder the type of what it names.
	owner     *facts.Place
	holder    string
	witnesses []witness
}

// checkRecords reports an entry that changes whichever record its caller picks on behalf of an account
// or object, and unlike its siblings does not test that the record is that one's.
func checkRecords(pass *analysis.Pass, entries []*facts.Entry) {
	writesTo := map[*facts.Place][]*facts.Effect{}
	for _, c := range claims(entries) {
		record := c.owner.Parent
		if _, done := writesTo[record]; !done {
			writesTo[record] = takingsFrom(pass, record)
		}
		if !pass.Budget.Spend(20 * len(writesTo[record])) {
			return
		}
		var lacking []*facts.Effect
		sites, entries := map[analysis.Site]bool{}, map[*facts.Entry]bool{}
		for _, write := range writesTo[record] {
			if countOfType(write.Entry, c.holder) == 1 && !slices.Contains(write.Entry.Reads, c.owner) {
				lacking, sites[write.Site], entries[write.Entry] = append(lacking, write), true, true
			}
		}
		if min(len(sites), len(entries)) > len(c.witnesses) {
			continue
		}
		for _, write := range lacking {
			hit := pass.Reportf(write.Via,
				"%s changes any record of %s that its caller picks. Unlike %s, it never compares %s with the %s.",
				write.Entry.Name, c.owner.Parent.Name, nameWitnesses(c.witnesses), c.owner.Name, c.holder)
			hit.Cause, hit.Confidence = write.Site, report.MediumConfidence
			relateWitness(hit, c.witnesses[0])
		}
	}
}

func claims(entries []*facts.Entry) (found []*claim) {
	byOwner := map[*facts.Place]*claim{}
	for _, entry := range entries {
		for _, guard := range entry.Gate {
			owner, holder := claimIn(guard)
			if owner == nil {
				continue
			}
			if byOwner[owner] == nil {
				byOwner[owner] = &claim{owner: owner, holder: holder.Type}
				found = append(found, byOwner[owner])
			}
			byOwner[owner].witnesses = append(byOwner[owner].witnesses, witness{entry, guard})
		}
	}
	return found
}

// claimIn takes apart a test that a field of a picked record is an input, and returns nil for any other.
func claimIn(guard *facts.Guard) (owner *facts.Place, holder *facts.Term) {
	if guard.Kind != facts.Binding || !guard.Test.Is(facts.Eq) {
		return nil, nil
	}
	stored, holder := guard.Test.Args[0], guard.Test.Args[1]
	if holderIn(stored) != nil {
		stored, holder = holder, stored
	}
	if stored.Is(facts.OneOf) {
		stored = stored.Args[0]
	}
	holder = holderIn(holder)
	isPicked := stored.Is(facts.Load) && stored.Place.Container != "" && picksRecord(stored.Args)
	if !isPicked || !holder.Is(facts.Input) || stored.Place.Parent == nil {
		return nil, nil
	}
	return stored.Place, holder
}

// holderIn returns the input that a term is, or whose own field it is, or nil.
func holderIn(term *facts.Term) *facts.Term {
	if term.Is(facts.Load) && term.Place.Container != "" && len(term.Args) == 1 {
		term = term.Args[0]
	}
	if !term.Is(facts.Input) {
		return nil
	}
	return term
}

// picksRecord reports whether keys select, within an account or object, a record that an input names.
func picksRecord(keys []*facts.Term) bool {
	return len(keys) > 1 && keys[len(keys)-1].Is(facts.Input)
}

// takingsFrom returns what removes a picked record or alters one of its fields, other than for a role.
func takingsFrom(pass *analysis.Pass, record *facts.Place) (writes []*facts.Effect) {
	for _, place := range append([]*facts.Place{record}, record.Parts...) {
		if !pass.Budget.Spend(10 * len(place.Writers)) {
			return nil
		}
		for _, write := range place.Writers {
			takesAway := write.Kind != facts.Inserts && write.Kind != facts.Adds
			if takesAway && picksRecord(write.Keys) && !write.Demands((*facts.Guard).Privileged) {
				writes = append(writes, write)
			}
		}
	}
	return writes
}
