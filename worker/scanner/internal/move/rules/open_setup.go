package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// checkOpenSetup reports a resource that anybody can set up at the package's own account, with themselves in charge.
func checkOpenSetup(pass *analysis.Pass, f *model.Function) {
	if f.Guarded(f.Body.Span) || isExchange(f) {
		return
	}
	for _, e := range firstFew(f.Facts.Effects) {
		if e.Kind != facts.Inserts || e.Place.Parent != nil || !isOwnAccount(e.Keys[0]) || e.Demands(model.Restricts) {
			continue
		}
		if office := officeFilled(f, e.Place); office != nil && !isOneOfMany(f, office.Owner, e.Place) {
			hit := pass.Reportf(e.Via, "Anybody can be the first to call %s, and so choose %s.", f.Name, office)
			hit.Severity, hit.Confidence = report.High, report.MediumConfidence
			hit.Cause = checks.MissingGuard(f.Facts.Site)
			return
		}
	}
}

var setupWords = words.Of("init initialize initialise setup")

// isOneOfMany recognises a round that ends and makes way for the next, and a pool that a factory makes for each type.
func isOneOfMany(f *model.Function, s *model.Struct, resource *facts.Place) bool {
	return len(writesOf(resource, facts.Removes)) > 0 || len(s.TypeParams) > 0 && !setupWords.In(f.Name)
}

// isOwnAccount recognises the account of a capability that is stored at a fixed address.
func isOwnAccount(account *facts.Term) bool {
	return account.Is(facts.Load) && len(account.Args) == 1 && account.Args[0].Is(facts.Const)
}

// officeFilled returns a field of a new resource that gets an address of the caller's choice and says who may act.
func officeFilled(f *model.Function, resource *facts.Place) *model.Field {
	for _, v := range f.Values {
		if v.Kind != model.Packed || v.Type.Struct.Label() != resource.Container {
			continue
		}
		for i, arg := range v.Args {
			field := v.Initialises(i)
			if f.Chosen(arg.Origin) && field.IsAddress() && slices.ContainsFunc(firstFew(field.Places), isAuthority) {
				return field
			}
		}
	}
	return nil
}

func isAuthority(place *facts.Place) bool {
	return slices.ContainsFunc(firstFew(place.Uses), func(use facts.Use) bool { return use.Kind == facts.AsAuthority })
}
