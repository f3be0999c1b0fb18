package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// checkSides reports a total that is raised for the records of one side, such as long positions, and lowered for
// those of the other.
func checkSides(pass *analysis.Pass, program *facts.Program) {
	for _, total := range program.Places {
		if !isInteger(total) || len(total.Writers) < 2 || !pass.Budget.Spend(len(total.Writers)) {
			continue
		}
		rises, falls := writesOf(total, facts.Adds), writesOf(total, facts.Subtracts)
		raisedFor, loweredFor := commonSide(rises), commonSide(falls)
		if raisedFor.flag.File == nil || raisedFor.flag != loweredFor.flag || raisedFor.isSet == loweredFor.isSet {
			continue
		}
		// A net figure rises for one side and falls for the other in the same function.
		rise, fall := rises[0], falls[0]
		isSameAmount := rise.Value.Is(facts.Load) && fall.Value.Is(facts.Load) && rise.Value.Place.Site == fall.Value.Place.Site
		isNet := slices.ContainsFunc(rises, func(other *facts.Effect) bool { return other.Entry == fall.Entry })
		if isSameAmount && !isNet {
			hit := pass.Reportf(fall.Site, "%s lowers %s for the records of one side, but %s raises it for the other's.",
				fall.Entry.Name, total.Name, rise.Entry.Name)
			hit.Relate(rise.Site, "raised here").Cause = fall.Entry
		}
	}
}

// side is a position of a stored flag, which is known by its declaration since records move from table to table.
type side struct {
	flag  analysis.Site
	isSet bool
}

// commonSide returns the side for which all the writes are made. Its flag has no File if there is none.
func commonSide(writes []*facts.Effect) side {
	if len(writes) == 0 {
		return side{}
	}
	first := sideOf(writes[0])
	if slices.ContainsFunc(writes, func(other *facts.Effect) bool { return sideOf(other) != first }) {
		return side{}
	}
	return first
}

func sideOf(write *facts.Effect) side {
	for _, g := range write.Gate {
		if flag, isSet := flagIn(g); flag != nil {
			return side{flag.Place.Site, isSet}
		}
	}
	return side{}
}
