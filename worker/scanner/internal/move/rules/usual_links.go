package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// A link is the program's custom if so many entries test it, for each that does not.
const witnessesPerLapse = 3

// usualLink is a stored id that entries compare with an object of some type.
type usualLink struct {
	stored *facts.Place
	named  string
}

// checkUsualLinks reports an entry that takes two objects and never looks at the id by which nearly all others tie
// the one to the other. That it ties both to some third thing is no excuse then.
func checkUsualLinks(pass *analysis.Pass, program *model.Program) {
	var links []usualLink
	witnesses := map[usualLink][]*facts.Guard{}
	for _, entry := range program.Facts.Entries() {
		for _, g := range entry.Gate {
			if l := linkIn(g); l.stored != nil {
				if len(witnesses[l]) == 0 {
					links = append(links, l)
				}
				witnesses[l] = append(witnesses[l], g)
			}
		}
	}
	for _, l := range links {
		tests := witnesses[l]
		takers := program.ExposedTaking(l.stored.Container)
		if len(tests) < witnessesPerLapse || !pass.Budget.Spend(20*len(takers)) {
			continue
		}
		var lapses []*model.Function
		for _, f := range takers {
			if l.isSkippedBy(f) {
				lapses = append(lapses, f)
			}
		}
		if len(tests) < witnessesPerLapse*len(lapses) {
			continue
		}
		for _, f := range lapses {
			hit := pass.Reportf(f.Facts.Site,
				"%s never compares %s with the %s that it is given, as %d other functions do, so any %[3]s will do.",
				f.Name, l.stored.Name, l.named, len(tests))
			hit.Confidence, hit.Cause = report.MediumConfidence, f.Facts
			hit.Relate(tests[0].Site, "compared here")
		}
	}
}

func linkIn(g *facts.Guard) usualLink {
	if g.Kind != facts.Binding || !g.Test.Is(facts.Eq) {
		return usualLink{}
	}
	stored, named := g.Test.Args[0], g.Test.Args[1]
	if !stored.Is(facts.Load) || len(stored.Args) != 1 || !named.Is(facts.Input) || named.Type == "address" {
		return usualLink{}
	}
	return usualLink{stored.Place, named.Type}
}

func (l usualLink) isSkippedBy(f *model.Function) bool {
	entry := f.Facts
	if entry == nil || !anyParam(f, func(t *model.Type) bool { return t.Mutable }) {
		return false
	}
	// Where absent code keeps the funds, the coin that is returned is all that shows.
	isOpenPayout := slices.ContainsFunc(f.Results, isOwnedAsset) && !f.Privileged(f.Body.Span)
	if !entry.Open() && !isOpenPayout {
		return false
	}
	holder, named := soleParam(f, l.stored.Container), soleParam(f, l.named)
	if holder == nil || named == nil || holder.Discarded || named.Discarded {
		return false
	}
	// Absent code that has both whole may compare them.
	hasBoth := func(g *facts.Guard) bool {
		args := g.Test.Args
		return slices.Contains(args, entry.Inputs[holder.Ordinal]) && slices.Contains(args, entry.Inputs[named.Ordinal])
	}
	isOtherLink := func(g *facts.Guard) bool {
		other := linkIn(g)
		return other.named == l.named && other.stored.Container == l.stored.Container
	}
	if touches(entry, l.stored) || entry.Gate.Mentions(hasBoth) || entry.Gate.Demands(isOtherLink) {
		return false
	}
	return !looksAt(f, l.stored)
}
