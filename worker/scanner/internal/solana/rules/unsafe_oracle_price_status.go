package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// isBareAggregate reports whether the number is taken straight from Pyth's aggregate. Where the project declares
// that layout itself, what was handed on is some other feed's reading.
func isBareAggregate(price *model.Price) bool {
	return price.Getter == "agg" && price.Used && (price.Own || !price.HandedOn)
}

// ignoresStatus reports whether all of an instruction's tests are in sight, and none is of a feed's trading status.
func ignoresStatus(pass *analysis.Pass, ins *model.Instruction) bool {
	tests := func(c model.Check) bool { return c.Test.Any(isFeedStatus) }
	return ins.Handler && !ins.LacksChecks && pass.Budget.Spend(sizeOf(ins)) && !slices.ContainsFunc(ins.Checks, tests)
}

func isFeedStatus(v *model.Value) bool {
	isAggregate := func(part *model.Value) bool { return part != nil && part.Name == "agg" }
	isOfFeed := v.From(model.FromOracle) || isAggregate(v.Holder) || slices.ContainsFunc(v.Parts, isAggregate)
	return isOfFeed && words.Mentions(v.Name, "status") || v.Kind != model.State && words.Mentions(v.Name, "trading")
}

// lendsFeed reports whether the reader hands the feed, its aggregate or its status to a call, which may test it.
func lendsFeed(code listings, price *model.Price) bool {
	reader, found := code.around(price.Site)
	if !found {
		return true
	}
	feeds := words.Set{}
	for n := range reader.nodes(reader.Body) {
		if n.Kind == ast.Field && n.Name == "agg" {
			feeds[n.X.Name] = true
		}
	}
	isLent := func(arg *ast.Node) bool {
		for arg.Kind == ast.Unary {
			arg = arg.X
		}
		return arg.Name == "agg" || arg.Name == "status" || isVariable(arg) && feeds[arg.Name]
	}
	return reader.has(reader.Body, func(n *ast.Node) bool {
		return calleeOf(n) != "" && slices.ContainsFunc(n.List, isLent)
	})
}
