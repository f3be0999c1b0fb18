package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var unboundPriceFeed = &rule{
	ID: "unbound-price-feed", Type: "oracle", CWE: 345,
	Severity: report.High, Confidence: report.MediumConfidence, FundRisk: true,
	Check: eachExposed(checkFeeds),
}

// checkFeeds reports an oracle's object that decides what an entry does, while nothing asks which feed it is.
func checkFeeds(pass *analysis.Pass, f *model.Function) {
	for i, param := range f.Params {
		t := param.Type
		isFeed := t.Is("price_info", "PriceInfoObject") || t.Is("aggregator", "Aggregator") && t.Ref
		if !isFeed || t.Mutable && t.Struct.Module != nil || isOraclesOwn(f, t.Struct) || !searched(pass, f) {
			continue
		}
		bit := param.Root.Bit()
		identifies := func(c *model.Check) bool {
			isByOthers := c.Relation >= model.Handed && !oracleModules[c.Callee.Module] && c.Left.IsWhole(bit)
			isCompared := c.Relation == model.Equal && !isZeroTest(c)
			isLookedUp := c.Relation == model.Lookup || c.Relation == model.Holds
			isListed := isLookedUp && c.Left.Field != nil && c.Right.From&bit != 0
			return c.From()&bit != 0 && (isByOthers || isCompared || isListed)
		}
		dependsOnIt := func(e *model.Effect) bool { return e.Action.Changes() && e.With.From&bit != 0 }
		limits := func(c *model.Check) bool {
			return c.Relation.Orders() && c.From()&bit != 0 && c.From()&^bit&model.AnyParam != 0
		}
		matters := anyEffect(f, dependsOnIt) || anyEffect(f, movesFunds) && anyCheck(f, limits) || postsPrice(f.Facts, i)
		if matters && f.HasAllTests() && !anyCheck(f, identifies) && !f.Privileged(f.Body.Span) {
			given := f.At(f.Function.Params[i].Span)
			read := given
			if reader, call := firstUse(f, param, 2*maxCallers); call != nil {
				read = reader.At(call.Node.Span)
			}
			hit := pass.Reportf(read,
				"%s goes by the price in `%s` and never asks which feed that is, "+
					"so the caller can pass that of any asset.",
				f.Name, param.Name)
			hit.Relate(given, "passed in here")
		}
	}
}

var oracleModules = words.Of("pyth price price_info price_feed aggregator i64 decimal")

func isOraclesOwn(f *model.Function, feed *model.Struct) bool {
	return feed.Module != nil && feed.Module.Address == f.Module.Address
}

func isZeroTest(c *model.Check) bool {
	return c.Operands[0] != nil && (c.Operands[0].IsZeroLiteral() || c.Operands[1].IsZeroLiteral())
}

// postsPrice reports whether an entry has absent code, other than the oracle's, act on what it read from a feed.
func postsPrice(entry *facts.Entry, feed int) bool {
	isReading := func(arg *facts.Term) bool { return arg != entry.Inputs[feed] && arg.Contains(entry.Inputs[feed]) }
	return slices.ContainsFunc(firstFew(entry.Effects), func(e *facts.Effect) bool {
		return e.Kind == facts.Calls && !oracleModules[e.Target.Name] && slices.ContainsFunc(e.Args, isReading)
	})
}
