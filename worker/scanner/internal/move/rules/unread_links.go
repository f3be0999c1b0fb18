package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkUnreadLinks reports a shared object that names another, and is used beside any such other to move funds,
// where no function at all compares the two. With one that does, the siblings' checks have the say.
func checkUnreadLinks(pass *analysis.Pass, program *model.Program) {
	for _, s := range program.Structs {
		for _, field := range s.Fields {
			named := field.Identifies
			if !s.Shared || named == nil || named == s || !named.Shared || named.MadeOnlyAtPublication() {
				continue
			}
			takers := firstFew(program.ExposedTaking(s.Label()))
			ties := func(f *model.Function) bool { return !searched(pass, f) || comparesWithObject(f, field) }
			if slices.ContainsFunc(takers, ties) {
				continue
			}
			for _, f := range takers {
				checkUnreadLink(pass, f, field)
			}
		}
	}
}

func comparesWithObject(f *model.Function, link *model.Field) bool {
	isNamed := func(o model.Origin) bool { return o.Root > 0 && f.Param(o).Type.Struct == link.Identifies }
	return anyCheck(f, func(c *model.Check) bool {
		return c.Either(func(o model.Origin) bool { return o.Field == link }) && (c.Either(isNamed) || c.Callee != nil)
	})
}

func checkUnreadLink(pass *analysis.Pass, f *model.Function, link *model.Field) {
	if f.Facts == nil || !f.Facts.Open() && !f.Facts.Gate.Demands(isVerification) || flowOf(f.Facts) == 0 {
		return
	}
	holder, named := soleParam(f, link.Owner.Label()), soleParam(f, link.Identifies.Label())
	if holder == nil || named == nil || !f.HasAllTests() {
		return
	}
	if link.Identifies.IsOnePerType() && sharesTypeParam(holder.Type, named.Type) {
		return
	}
	both := holder.Root.Bit() | named.Root.Bit()
	relates := func(c *model.Check) bool { return !c.Relation.Orders() && c.From()&both == both }
	goesByIt := func(e *model.Effect) bool {
		return e.Action.Changes() && (e.With.From|e.Target.From)&named.Root.Bit() != 0
	}
	if actsOn(f, holder) && anyEffect(f, goesByIt) && !anyCheck(f, relates) {
		hit := pass.Reportf(f.Facts.Site, "Nothing compares %s with a %s, so %s works with any `%s` that its caller picks.",
			link, link.Identifies.Name, f.Name, named.Name)
		hit.Confidence = report.MediumConfidence
		hit.Relate(link.Site(), link.String()+" is declared here").Cause = f.Facts
	}
}
