package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkBrokenChain reports a capability that is tied to a parent, and used on a child that is tied to neither.
// Its holder is trusted with one parent only, and can change the children of all.
func checkBrokenChain(pass *analysis.Pass, f *model.Function) {
	for i := range f.Checks {
		capability, parent := tiedBy(f, &f.Checks[i])
		if capability == nil || !f.HasAllTests() || !searched(pass, f) || f.Proof(capability) != model.Right {
			continue
		}
		for _, child := range f.Params {
			s := child.Type.Struct
			isShared := s != nil && s.Module != nil && s.Shared
			if !isShared || child == parent || !child.Type.Mutable || !searched(pass, f) {
				continue
			}
			link := s.FindField(func(field *model.Field) bool { return field.Identifies == parent.Type.Struct })
			relates := func(c *model.Check) bool {
				return c.From()&child.Root.Bit() != 0 && c.From()&(parent.Root.Bit()|capability.Root.Bit()) != 0
			}
			if link == nil || anyCheck(f, relates) || !actsOn(f, child) || actsOn(f, parent) {
				continue
			}
			hit := pass.Reportf(f.Facts.Site, "%s ties `%s` to `%s`, but never %s, so the %s of one %s works on any %s.",
				f.Name, capability.Name, parent.Name, link, capability.Type.Name, parent.Type.Name, s.Name)
			hit.Confidence, hit.Cause = report.MediumConfidence, f.Facts
			hit.Relate(link.Site(), link.String()+" is declared here")
			return
		}
	}
}

// tiedBy returns the two parameters of a check that the one names the other, which is one of many, or nil.
func tiedBy(f *model.Function, c *model.Check) (capability, parent *model.Value) {
	stored, named := c.Left, c.Right
	if stored.Field == nil || stored.Field.Identifies == nil {
		stored, named = named, stored
	}
	if c.Relation != model.Equal || stored.Field == nil || stored.Root <= 0 || named.Root <= 0 {
		return nil, nil
	}
	capability, parent = f.Param(stored), f.Param(named)
	s := stored.Field.Identifies
	if s == nil || s != parent.Type.Struct || s.MadeOnlyAtPublication() || s.IsOnePerType() {
		return nil, nil
	}
	return capability, parent
}
