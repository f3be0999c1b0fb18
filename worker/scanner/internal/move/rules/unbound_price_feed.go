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
		if !t.IsPriceFeed() || t.Mutable && t.Struct.Module != nil || isOraclesOwn(f, t.Struct) || !searched(pass, f) {
			continue
		}
		bit := param.Root.Bit()
		identifies := func(c *model.Check) bool {
			isByOthers := c.Relation >= model.Handed && !oracleModules[c.Callee.Module] && c.Left.IsWhole(bit)
			isCompared := c.Relation == model.Equal && !c.Either(model.Origin.Constant)
			isLookedUp := c.Relation == model.Lookup || c.Relation == model.Holds
			isListed := isLookedUp && c.Left.Field != nil && c.Right.From&bit != 0
			return c.From()&bit != 0 && (isByOthers || isCompared || isListed)
		}
		dependsOnIt := func(e *model.Effect) bool { return e.Action.Changes() && e.With.From&bit != 0 }
		limits := func(c *model.Check) bool {
			return c.Relation.Orders() && c.From()&bit != 0 && c.From()&^bit&model.AnyParam != 0
		}
		limitsFunds := flowOf(f.Facts) != 0 && anyCheck(f, limits)
		matters := limitsFunds || anyEffect(f, dependsOnIt) || postsPrice(f.Facts, i)
		isIdentified := anyCheck(f, identifies) || f.Facts.Gate.Mentions(isPinnedTo(f.Facts.Inputs[i]))
		if matters && f.HasAllTests() && !isIdentified && !f.Privileged(f.Body.Span) {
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

// isPinnedTo returns a test of whether a guard compares something about a feed with a constant that is no mere number.
func isPinnedTo(feed *facts.Term) func(*facts.Guard) bool {
	return func(g *facts.Guard) bool {
		return g.Test.Is(facts.Eq) && g.Test.Args[1].Number == nil && g.Test.Contains(feed)
	}
}

// postsPrice reports whether an entry has absent code, other than the oracle's, act on what it read from a feed.
func postsPrice(entry *facts.Entry, feed int) bool {
	isReading := func(arg *facts.Term) bool { return arg != entry.Inputs[feed] && arg.Contains(entry.Inputs[feed]) }
	return slices.ContainsFunc(firstFew(entry.Effects), func(e *facts.Effect) bool {
		return e.Kind == facts.Calls && !oracleModules[e.Target.Name] && slices.ContainsFunc(e.Args, isReading)
	})
}
