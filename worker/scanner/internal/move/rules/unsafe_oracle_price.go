package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var unsafeOraclePrice = &rule{
	ID: "unsafe-oracle-price", Type: "oracle", CWE: 672,
	Severity: report.High, Confidence: report.HighConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, program *model.Program) {
		eachFunction(func(pass *analysis.Pass, f *model.Function) {
			if f.Sources&model.FromAnyAge != 0 {
				checkPrices(pass, f)
			}
			checkSign(pass, f)
		})(pass, program)
		eachExposed(checkChosenAge)(pass, program)
		checkOwnOracles(pass, program)
		checkConfidence(pass, program)
	},
}

var freshnessWords = words.Of("fresh freshness stale staleness age recent older")

func checkPrices(pass *analysis.Pass, f *model.Function) {
	var getters []*model.Value
	for _, v := range f.Values {
		// An oracle's checked getter is built on its own unchecked one.
		isGetter := v.Kind == model.Called && v.Callee.Gives(model.FromAnyAge)
		if isGetter && v.Callee.Module != f.Module.Name && !isOracle(f.Module) {
			getters = append(getters, v)
		}
	}
	if len(getters) == 0 || checksAge(f) || getters[0].Callee.IsUndatedGetter() && storesTime(f) {
		return
	}
	returnsTime := len(f.Outputs) > 1 && slices.ContainsFunc(f.Outputs, isTime) || returnsWhole(f, getters)
	if returnsTime {
		checkTakersOfTime(pass, f, getters[0].Callee)
		return
	}
	if !f.Exposed() && len(f.Callers) > 0 && !slices.ContainsFunc(f.Callers, func(caller *model.Function) bool {
		return searched(pass, caller) && !checksAge(caller)
	}) {
		return
	}
	for _, getter := range getters {
		hit := pass.Reportf(f.At(getter.Node.Span),
			"%s takes a price from %s, which returns one of any age, and never checks when it was published.",
			f.Name, getter.Callee)
		if f.Name == getter.Callee.Name {
			// A wrapper of the same name warns its own callers.
			hit.Confidence = report.LowConfidence
		}
		if onlyInforms(pass, f, getter.Callee) {
			hit.Severity, hit.Confidence = report.Low, report.MediumConfidence
		}
	}
}

func isOracle(m *model.Module) bool { return m.Address == "pyth" }

// onlyInforms reports whether a price of any age reaches nothing but queries and events, in a package that takes
// a checked price for its own business.
func onlyInforms(pass *analysis.Pass, f *model.Function, getter *model.Callee) bool {
	isStale := func(o model.Origin) bool { return o.From&model.FromAnyAge != 0 }
	acts := func(e *model.Effect) bool { return e.Action.Changes() }
	limitsByPrice := func(g *facts.Guard) bool {
		isPrice := func(t *facts.Term) bool { return t.Is(facts.Call) && t.Name == getter.String() }
		return g.Test.Find(isPrice) != nil && !slices.ContainsFunc(g.Test.Args, (*facts.Term).IsZero)
	}
	goesByIt := func(caller *model.Function) bool {
		isUsed := anyEffect(caller, func(e *model.Effect) bool { return acts(e) && isStale(e.With) })
		isTested := caller.Facts != nil && slices.ContainsFunc(caller.Facts.Gate, limitsByPrice)
		return isUsed || isTested && anyEffect(caller, acts)
	}
	takesChecked := func(other *model.Function) bool {
		return slices.ContainsFunc(other.Values, func(v *model.Value) bool {
			return v.Kind == model.Called && v.Callee.Name == "get_price_no_older_than"
		})
	}
	if len(f.Callers) == 0 || !pass.Budget.Spend(len(f.Module.File.Text)/8) {
		return false
	}
	return f.Module.HasFunction(takesChecked) && !anyCaller(pass, f, goesByIt)
}

// checkSign reports the magnitude of Switchboard's signed result, where nothing asks for the sign.
func checkSign(pass *analysis.Pass, f *model.Function) {
	var magnitude *model.Value
	for _, v := range f.Values {
		if v.Kind != model.Called || v.Callee.Module != "decimal" || !v.Callee.Foreign {
			continue
		}
		switch v.Callee.Name {
		case "neg", "unpack", "gt", "lt":
			return
		case "value":
			isResult := len(v.Args) == 1 && v.Args[0].Kind == model.Called && v.Args[0].Callee.Name == "result"
			if isResult {
				magnitude = v
			}
		}
	}
	if magnitude != nil {
		hit := pass.Reportf(f.At(magnitude.Node.Span),
			"%s takes the size of a signed result for the price and never asks whether it is negative.", f.Name)
		hit.Severity, hit.Confidence = report.Medium, report.MediumConfidence
	}
}

func isTime(o model.Origin) bool { return o.From&model.FromPublishTime != 0 }

func checksAge(f *model.Function) bool {
	return anyCheck(f, func(c *model.Check) bool {
		if c.Callee != nil {
			isHandedOn := c.Relation == model.Vetted && c.Either(isTime) && !wastesClock(f)
			return freshnessWords.In(c.Callee.Name) || isHandedOn
		}
		// Where the publication time has a name unknown here, it is what the clock is compared with.
		isAgainstClock := c.From()&model.FromClock != 0 && c.From()&model.FromAbsent != 0
		isOfRange := c.Either(model.Origin.Constant) && c.From()&(model.FromClock|model.FromState) == 0
		return c.Relation != model.Lookup && (c.Either(isTime) && !isOfRange || isAgainstClock) && !onlyRefusesFuture(c)
	})
}

// onlyRefusesFuture recognises `published <= now`, which any old price passes.
func onlyRefusesFuture(c *model.Check) bool {
	const ofOracle = model.FromPublishTime | model.FromAbsent
	return c.Relation.Orders() && c.Left.From&model.FromClock == 0 &&
		c.Right.From&model.FromClock != 0 && c.Right.From&ofOracle == 0
}

// checkChosenAge reports Pyth's checked getter where it is the caller who says how old a price may be.
func checkChosenAge(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	if !slices.Contains(entry.Unseen, checkedGetter) || !entry.Open() {
		return
	}
	isAtAnyAge := func(t *facts.Term) bool {
		if !t.Is(facts.Call) || t.Name != checkedGetter || len(t.Args) == 0 {
			return false
		}
		age := last(t.Args)
		isLimit := func(g *facts.Guard) bool { return limitsAmount(g) && g.Test.Args[0] == age }
		return age.Is(facts.Input) && age.Type == "u64" && !entry.Gate.Mentions(isLimit)
	}
	for _, e := range firstFew(entry.Effects) {
		if price := e.Value.Find(isAtAnyAge); price != nil {
			pass.Reportf(e.Via, "%s lets its caller say, with `%s`, how old the price may be.",
				entry.Name, last(price.Args).Name)
			return
		}
	}
}

const checkedGetter = "pyth::get_price_no_older_than"
