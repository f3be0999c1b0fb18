package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// vetting is how the functions that demand one type of capability treat it.
type vetting struct {
	tests []*facts.Guard
	// against has the types of the objects that those tests hold it against.
	against []string
	lapses  []*model.Function
}

// checkUsualVetting reports a function that is content with any capability of a type, where the others ask whether
// it is on a list, or is the one for their object. One that was revoked, or is somebody else's, still works there.
func checkUsualVetting(pass *analysis.Pass, program *model.Program) {
	var labels []string
	vettings := map[string]*vetting{}
	eachExposed(func(_ *analysis.Pass, f *model.Function) {
		for _, held := range f.Facts.Gate {
			if held.Kind != facts.HasCapability || len(f.Facts.Effects) == 0 {
				continue
			}
			label := held.Test.Type
			if vettings[label] == nil {
				vettings[label], labels = &vetting{}, append(labels, label)
			}
			vettings[label].note(f, held.Test)
		}
	})(pass, program)
	for _, label := range labels {
		vettings[label].report(pass, label)
	}
}

func (v *vetting) note(f *model.Function, capability *facts.Term) {
	if slices.Contains(f.Facts.Unused, capability) {
		v.lapses = append(v.lapses, f)
		return
	}
	for _, g := range f.Facts.Gate {
		isOther := func(t *facts.Term) bool { return t.Is(facts.Input) && t != capability }
		isTest := g.Kind == facts.Binding || g.Kind == facts.Unseen
		if !isTest || !g.Test.Contains(capability) || g.Test.Find(isOther) == nil {
			continue
		}
		v.tests = append(v.tests, g)
		if other := g.Test.Find(isOther).Type; !slices.Contains(v.against, other) && len(v.against) < mostCalls {
			v.against = append(v.against, other)
		}
		return
	}
}

func (v *vetting) report(pass *analysis.Pass, label string) {
	if len(v.tests) < 2*len(v.lapses) {
		return
	}
	for _, f := range v.lapses {
		hasObject := anyParam(f, func(t *model.Type) bool { return slices.Contains(v.against, t.Label()) })
		isOnlyOne := anyParam(f, func(t *model.Type) bool { return t.Label() == label && isSoleCapability(t) })
		if (!hasObject || isOnlyOne) && !isListed(v.tests[0]) {
			continue
		}
		hit := pass.Reportf(f.Facts.Site, "%s takes any %s, without the test `%s` that %d other functions make.",
			f.Name, label, v.tests[0], len(v.tests))
		hit.Confidence = report.MediumConfidence
		hit.Relate(v.tests[0].Site, "tested here").Cause = f.Facts
	}
}

// isListed recognises a search in a list, from which a capability can be struck.
func isListed(g *facts.Guard) bool {
	return g.Kind == facts.Binding && g.Test.Is(facts.Call)
}
