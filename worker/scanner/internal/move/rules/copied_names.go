package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// Anybody can publish a coin or a collection under any name.
var (
	nameQueries = words.Of(`coin::symbol coin::name coin::get_symbol coin::get_name fungible_asset::symbol
		fungible_asset::name token::collection_name collection::name`)
	originQueries = words.Of("token::creator token::collection_object collection::creator")
)

// checkCopiedName reports a function that takes a coin or a token, and knows it only by what it is called.
func checkCopiedName(pass *analysis.Pass, f *model.Function) {
	asked := callIn(f, func(c *model.Callee) bool { return c.Framework && nameQueries[c.String()] })
	if asked == nil || f.Privileged(f.Body.Span) || !anyEffect(f, movesFunds) || recordsTypeName(f) {
		return
	}
	test := asked.Consumer()
	isDemanded := func(c *model.Check) bool {
		return c.Relation == model.Equal && (c.Operands[0] == asked || c.Operands[1] == asked)
	}
	asksOrigin := func(c *model.Callee) bool { return originQueries[c.String()] || !c.Framework && c.IsAbsent() }
	if test == nil || !anyCheck(f, isDemanded) || callIn(f, asksOrigin) != nil || pinsOtherwise(f, asked) {
		return
	}
	hit := pass.Reportf(f.At(asked.Node.Span), "%s knows what it takes only by `%s`, and anybody can copy a name.",
		f.Name, f.Quote(asked.Node.Span))
	hit.Severity, hit.Cause = report.High, f.Facts
}

// checkNamedSeed reports an address that is derived from the name of an asset which the caller picks. Whoever copies
// that name takes the address first.
func checkNamedSeed(pass *analysis.Pass, f *model.Function) {
	isChosenName := func(t *facts.Term) bool {
		return t.Is(facts.Call) && nameQueries[t.Name] && len(t.Args) == 1 && t.Args[0].Is(facts.Input)
	}
	for _, e := range firstFew(f.Facts.Effects) {
		if e.Kind != facts.Inserts || !f.Facts.Open() || !pass.Budget.Spend(100) {
			continue
		}
		account := e.Keys[0].Find(isNewAccount)
		name := account.Find(isChosenName)
		if name == nil || account.Has(facts.Caller) || isUsedApart(account, name) {
			continue
		}
		hit := pass.Reportf(e.Via, "%s derives an address from `%s`. Anybody can copy that name and take the address first.",
			f.Name, name)
		hit.Severity, hit.Cause = report.Medium, f.Facts
		return
	}
}

// isUsedApart reports whether the asset goes into a seed in some other way than by its name too.
func isUsedApart(seed, name *facts.Term) bool {
	return seed.Find(func(t *facts.Term) bool {
		return !nameQueries[t.Name] && slices.Contains(t.Args, name.Args[0])
	}) != nil
}

// pinsOtherwise reports whether something stored fixes the coin's type, or another test says which object it is.
func pinsOtherwise(f *model.Function, asked *model.Value) bool {
	if len(asked.Args) == 0 {
		return callIn(f, func(c *model.Callee) bool { return c.Module == "" && isGeneric(c.TypeArgs) }) != nil
	}
	// Only the package can put a resource of its own on an object.
	if t := asked.Args[0].Type; t.Name == "Object" && len(t.Args) == 1 {
		if s := t.Args[0].Struct; s != nil && s.Module != nil && !s.Framework {
			return true
		}
	}
	subject := asked.Args[0].From & model.AnyParam
	return anyCheck(f, func(c *model.Check) bool {
		isOther := c.Operands[0] != asked && c.Operands[1] != asked
		return isOther && !c.Relation.Orders() && c.From()&subject != 0 && c.From()&f.Caller == 0
	}) || asked.Args[0].Type.Name == "CoinMetadata" && !hasLooseType(f)
}

func isGeneric(types []*model.Type) bool { return len(types) > 0 && len(types[0].Args) > 0 }
