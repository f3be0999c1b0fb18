package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var (
	publishTimes = words.Of("publish pub timestamp slot time")
	priceReaders = words.Of("price prices oracle")
)

// ageTest is an instruction's test of when a price was published.
type ageTest struct {
	ins *model.Instruction
	model.Check
}

// checkWaivedAges reports an instruction that hands a shared reader nothing, where another hands it the clock.
func checkWaivedAges(pass *analysis.Pass, program *model.Program, code listings) {
	timed, untimed := map[analysis.Site]ageTest{}, []ageTest{}
	for _, ins := range program.Instructions {
		if !pass.Budget.Spend(sizeOf(ins)) {
			return
		}
		tests := ageTestsOf(ins)
		for _, test := range tests {
			if _, known := timed[test.Site]; !known && test.readsClock() {
				timed[test.Site] = test
			}
		}
		if actsOnPrice(ins) && !slices.ContainsFunc(tests, ageTest.readsClock) {
			untimed = append(untimed, tests...)
		}
	}
	reported := map[*model.Instruction]bool{}
	for _, test := range untimed {
		sibling, known := timed[test.Site]
		if !known || reported[test.ins] || !isWaived(code, test, sibling) {
			continue
		}
		reported[test.ins] = true
		hit := pass.Reportf(waiverSite(code, test), "`%s` gives `%s` no present time, which switches off its test "+
			"of the price's age, so it accepts one of any age. `%s` passes the clock.",
			test.ins.Name, test.Function, sibling.ins.Name)
		hit.Severity, hit.Confidence = report.Medium, report.MediumConfidence
		hit.Relate(test.Site, "this test then always passes")
	}
}

func ageTestsOf(ins *model.Instruction) (tests []ageTest) {
	isPublishTime := func(v *model.Value) bool { return v.From(model.FromOracle) && publishTimes.In(v.Name) }
	for _, check := range ins.Checks {
		if check.Test.From(model.FromOracle) && check.Test.Any(isPublishTime) {
			tests = append(tests, ageTest{ins, check})
		}
	}
	return tests
}

func (t ageTest) readsClock() bool { return t.Test.From(model.FromClock) }

// actsOnPrice leaves out views, and instructions that only set up an account.
func actsOnPrice(ins *model.Instruction) bool {
	isAltered := func(a *model.Account) bool { return a.Changed() && !a.Fresh() }
	return !ins.Aborts && (ins.Payments > 0 || ins.AnyAccount(isAltered))
}

// isWaived reports whether a test has 0 where its sibling has the clock.
func isWaived(code listings, test, sibling ageTest) bool {
	now := inPlaceOfClock(code.budget, test.Test, sibling.Test)
	if now == nil || now.IsZero() {
		return now != nil
	}
	// The trace takes an Option for its content, and so cannot tell a fallback to 0 from one to the clock.
	reader, found := code.around(test.Site)
	return found && now.Kind == model.Const && now.Name == "None" && defaultsToZero(reader)
}

// inPlaceOfClock returns the part of own that stands where timed, a value of the same code, has the clock.
func inPlaceOfClock(budget *analysis.Budget, own, timed *model.Value) *model.Value {
	if !timed.From(model.FromClock) || !budget.Spend(1+len(timed.Parts)) {
		return nil
	}
	if own.Kind == model.Const {
		return own
	}
	at := slices.IndexFunc(timed.Parts, func(part *model.Value) bool { return part.From(model.FromClock) })
	if at < 0 || own.Name != timed.Name || len(own.Parts) != len(timed.Parts) {
		return nil
	}
	return inPlaceOfClock(budget, own.Parts[at], timed.Parts[at])
}

// defaultsToZero reports whether a function replaces a missing parameter by 0, and none by anything else.
func defaultsToZero(fn listing) bool {
	defaults := false
	for n := range fn.nodes(fn.Body) {
		isReceiver := func(p ast.Param) bool { return p.Pattern.Name == n.X.Name }
		hasFallback := n.Kind == ast.Method && words.Mentions(n.Name, "or") && isVariable(n.X)
		if !hasFallback || !slices.ContainsFunc(fn.Params, isReceiver) {
			continue
		}
		isZero := n.Name == "unwrap_or" && len(n.List) == 1 && n.List[0].Name == "0"
		if !isZero && n.Name != "unwrap_or_default" {
			return false
		}
		defaults = true
	}
	return defaults
}

// waiverSite is the call that passes no time, or else the name of the instruction.
func waiverSite(code listings, test ageTest) analysis.Site {
	name := entrySite(test.ins)
	sites := []analysis.Site{name}
	for _, check := range test.ins.Checks {
		last := sites[len(sites)-1]
		if check.Step < test.Step && (check.File != last.File || check.Function != last.Function) {
			sites = append(sites, check.Site)
		}
	}
	isNothing := func(arg *ast.Node) bool { return arg.Name == "None" || arg.Name == "0" }
	waives := func(n *ast.Node) bool {
		isReader := calleeOf(n) == test.Function || priceReaders.In(calleeOf(n))
		return isReader && slices.ContainsFunc(n.List, isNothing)
	}
	for _, site := range sites {
		if fn, found := code.around(site); found {
			if call := fn.find(fn.Body, waives); call != nil {
				return fn.site(call.Span)
			}
		}
	}
	return name
}
