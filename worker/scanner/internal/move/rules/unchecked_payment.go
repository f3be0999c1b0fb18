package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var uncheckedPayment = &rule{
	ID: "unchecked-payment", Type: "input-validation", CWE: 1284,
	Severity: report.High, Confidence: report.MediumConfidence, FundRisk: true,
	Check: eachExposed(func(pass *analysis.Pass, f *model.Function) {
		eachPayment(pass, f, checkPayment)
		checkGrossCredit(pass, f)
	}),
}

var surplusKept = &rule{
	ID: "surplus-kept", Type: "logic", CWE: 682,
	Severity: report.Medium, Confidence: report.LowConfidence, FundRisk: true,
	Check: eachExposed(func(pass *analysis.Pass, f *model.Function) { eachPayment(pass, f, checkSurplus) }),
}

// eachPayment visits the coin that a function keeps whole, and whose amount goes into nothing that it does.
func eachPayment(pass *analysis.Pass, f *model.Function, check func(*analysis.Pass, *model.Function, *model.Value)) {
	i := slices.IndexFunc(f.Params, func(param *model.Value) bool { return isOwnedAsset(param.Type) })
	if i < 0 || !f.IsFullyKnown() || f.Privileged(f.Body.Span) || f.Module.IsFramework() || !searched(pass, f) {
		return
	}
	paid := f.Params[i]
	bit := paid.Root.Bit()
	keeps := func(e *model.Effect) bool {
		isJoined := e.Action == model.Credit && e.With.IsWhole(bit)
		return isJoined || e.Action == model.Send && e.Target.IsWhole(bit) && !f.Chosen(e.With)
	}
	goesByIt := func(e *model.Effect) bool { return !keeps(e) && (e.Target.From|e.With.From)&bit != 0 }
	isReturned := slices.ContainsFunc(f.Outputs, func(o model.Origin) bool { return o.From&bit != 0 })
	isHandedOn := func(c *model.Check) bool { return c.Relation >= model.Handed && c.From()&bit != 0 }
	if !anyEffect(f, keeps) || isReturned || anyCheck(f, isHandedOn) {
		return
	}
	if !anyEffect(f, goesByIt) || leavesDuesUntaken(f, paid) {
		check(pass, f, paid)
	}
}

// leavesDuesUntaken reports whether a receipt has an amount that is not split off the payment. Splitting is as good
// as a test, since it aborts if there is too little.
func leavesDuesUntaken(f *model.Function, paid *model.Value) bool {
	receipt := settledReceipt(f)
	if receipt == nil {
		return false
	}
	isUntaken := func(due *model.Field) bool {
		return due.Type.Name == "u64" && !anyEffect(f, func(e *model.Effect) bool {
			isFromPayment := e.Action == model.Take && e.Target.Root == paid.Root
			return isFromPayment && (e.With.Field == due || e.With.Field == nil)
		})
	}
	isBooked := func(e *model.Effect) bool {
		return e.Action == model.Debit && e.With.From&paid.Root.Bit() != 0
	}
	return receipt.HasField(isUntaken) && !anyEffect(f, isBooked)
}

func checkPayment(pass *analysis.Pass, f *model.Function, paid *model.Value) {
	// A test that it is more than nothing says nothing about what is owed.
	measures := func(c *model.Check) bool {
		isOfFunds := c.From()&(paid.Root.Bit()|joinedBefore(f, paid, c)) != 0
		isOfAsset := c.From()&model.FromTypeName != 0 && !c.Relation.Orders()
		isOfAmount := c.Relation != model.Lookup && !isOfAsset && c.Either(isMeasure)
		return isOfFunds && isOfAmount && !isZeroTest(c)
	}
	site := f.At(f.Function.Params[paid.Root-1].Span)
	if anyCheck(f, measures) {
		if quantity := unpricedQuantity(f, paid); quantity != nil {
			pass.Reportf(site, "%s holds `%s` against a price that is the same whatever `%s` its caller asks for.",
				f.Name, paid.Name, quantity.Name)
		}
		return
	}
	if receipt := settledReceipt(f); receipt != nil {
		pass.Reportf(site, "%s takes back the %s without comparing `%s` with what is owed, so any amount settles it.",
			f.Name, receipt.Name, paid.Name)
		return
	}
	gives := func(e *model.Effect) bool {
		isRelease := e.Action == model.Take || e.Action == model.Mint
		return isRelease && e.Target.Field != nil && e.With.From&f.Plain != 0 && f.Reach(e.Target) != model.Holder
	}
	if e := firstEffect(f, gives); e != nil {
		pass.Reportf(site, "%s gives out as much of %s as its caller asks, and never looks at how much `%s` is.",
			f.Name, e.Target.Field, paid.Name)
		return
	}
	books := func(e *model.Effect) bool {
		isNumber := e.Action == model.Credit && e.Value.Type.Width() >= 64
		return isNumber && e.With.IsWhole(f.Plain) && e.Target.Field != nil
	}
	if e := firstEffect(f, books); e != nil {
		pass.Reportf(site, "%s adds as much to %s as its caller says, and never looks at how much `%s` is.",
			f.Name, e.Target.Field, paid.Name)
	} else if sellsThing(f) {
		pass.Reportf(site, "%s hands over an object for `%s`, and never looks at how much that is.", f.Name, paid.Name)
	}
}

// unpricedQuantity returns an argument that says how much of the common funds the caller gets, and that is in no test
// and no other change. It returns nil if there is none.
func unpricedQuantity(f *model.Function, paid *model.Value) *model.Value {
	gives := firstEffect(f, func(e *model.Effect) bool {
		isRelease := e.Action == model.Take || e.Action == model.Mint
		return isRelease && e.Target.Field != nil && e.With.IsWhole(f.Plain) && f.Reach(e.Target) != model.Holder
	})
	if gives == nil || slices.ContainsFunc(f.Results, isReceipt) {
		return nil
	}
	bit := gives.With.Root.Bit()
	// The payment may have joined a reserve that a later test weighs against another.
	isWeighed := func(c *model.Check) bool {
		isOfReserve := c.Relation.Orders() && c.At.Start > gives.At.Start
		return isOfReserve || c.From()&bit != 0 && !isZeroTest(c)
	}
	isBooked := func(e *model.Effect) bool { return e.Action == model.Debit && e.With.From&bit != 0 }
	isOwed := func(e *model.Effect) bool {
		return e.Action == model.Create && e.Target.From&bit != 0 && isState(e.Struct)
	}
	isPriced := func(c *model.Check) bool { return c.From()&paid.Root.Bit() != 0 && !isZeroTest(c) }
	if anyCheck(f, isWeighed) || anyEffect(f, isBooked) || anyEffect(f, isOwed) || !anyCheck(f, isPriced) {
		return nil
	}
	// A subtraction aborts if there is too little.
	if slices.ContainsFunc(f.Values, func(v *model.Value) bool { return v.Is(ast.Sub) && v.Args[1].IsWhole(bit) }) {
		return nil
	}
	return f.Param(gives.With)
}

// sellsThing reports whether the caller gets an object that is not everybody's, new or from store.
func sellsThing(f *model.Function) bool {
	isThing := func(t *model.Type) bool {
		isObject := t.Struct.IsObject() && !t.Struct.IsCapability() || t.Param != nil && t.Param.Abilities.Has(ast.Key)
		return isObject && !t.Ref && !t.IsAsset()
	}
	isSent := func(e *model.Effect) bool { return e.Action == model.Send && isThing(e.Value.Type) && f.Chosen(e.With) }
	isOwnVault := func(e *model.Effect) bool { return e.Action == model.Credit && f.Reach(e.Target) == model.Holder }
	return (slices.ContainsFunc(f.Results, isThing) || anyEffect(f, isSent)) && !anyEffect(f, isOwnVault)
}

// isMeasure leaves out a test of which object something is.
func isMeasure(o model.Origin) bool { return o.Size || o.Root == model.Computed && !o.Constant() }

// joinedBefore returns the sources of the balance that a payment joins, where a test may measure that in its place.
func joinedBefore(f *model.Function, paid *model.Value, test *model.Check) (sources model.Sources) {
	joins := func(e *model.Effect) bool { return e.Action == model.Credit && e.With.IsWhole(paid.Root.Bit()) }
	if e := firstEffect(f, joins); e != nil && (e.At.End <= test.At.End || settledReceipt(f) != nil) {
		return e.Target.From
	}
	return 0
}

// settledReceipt returns the hot potato with an amount in it that the function uses up, or nil.
func settledReceipt(f *model.Function) *model.Struct {
	for _, param := range f.Params {
		s := param.Type.Struct
		isPassedOn := slices.ContainsFunc(f.Results, func(t *model.Type) bool { return t.Struct.IsHotPotato() })
		if s.IsHotPotato() && !param.Type.Ref && s.HasField(isNumber) && !isPassedOn {
			return s
		}
	}
	return nil
}

func checkSurplus(pass *analysis.Pass, f *model.Function, paid *model.Value) {
	if settledReceipt(f) != nil {
		// A borrower's own code works out what to pay back.
		return
	}
	var floor *model.Check
	for i := range f.Checks {
		c := &f.Checks[i]
		isFloor := c.Relation == model.AtMost && c.Right.Size && c.Right.Root == paid.Root && c.Covers(f.Body.Span)
		switch {
		case isFloor:
			floor = c
		case c.From()&paid.Root.Bit() != 0 && c.Relation != model.Less:
			return
		}
	}
	// What gives nothing in return is a gift with a least amount.
	gives := func(e *model.Effect) bool { return e.Action != model.Credit && !e.Target.IsWhole(paid.Root.Bit()) }
	if floor != nil && anyEffect(f, gives) {
		hit := pass.Reportf(f.At(floor.At), "%s accepts `%s` if it is at least the price, and then keeps all of it.",
			f.Name, paid.Name)
		if !f.Entry {
			// Code that calls it can split off the price first, where a wallet passes a whole coin.
			hit.Severity = report.Low
		}
	}
}

func isZeroTest(c *model.Check) bool {
	return c.Operands[0] != nil && (c.Operands[0].IsZeroLiteral() || c.Operands[1].IsZeroLiteral())
}
