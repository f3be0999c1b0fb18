package rules

import (
	"cmp"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/syntax"
)

var unvalidatedSetting = &rule{
	ID: "unvalidated-setting", Type: "input-validation", CWE: 20,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, program *model.Program) {
		checkValidation(pass, program)
		checkFeeRates(pass, program)
	},
}

// filling is a place where a parameter becomes the value of a numeric field.
type filling struct {
	f     *model.Function
	param *model.Value
	at    syntax.Span
	// filled has the first field that each parameter goes into, in the function that does the filling.
	filled map[*model.Value]*model.Field
}

// checkValidation reports a way to give a field any value, where another way holds it to a limit.
func checkValidation(pass *analysis.Pass, program *model.Program) {
	var fields []*model.Field
	fillings := map[*model.Field][]filling{}
	divisors := map[*model.Field]bool{}
	eachFunction(func(_ *analysis.Pass, f *model.Function) {
		noteDivisors(f, divisors)
		eachFilling(f, func(field *model.Field, found filling) {
			if len(fillings[field]) == 0 {
				fields = append(fields, field)
			}
			fillings[field] = append(fillings[field], found)
		})
	})(pass, program)
	for _, field := range fields {
		ways := ways{divides: divisors[field]}
		for _, found := range fillings[field] {
			ways.follow(pass, found, maxCallers)
		}
		ways.report(pass, field)
	}
}

// noteDivisors marks the fields by which a function divides without a look at them.
func noteDivisors(f *model.Function, divisors map[*model.Field]bool) {
	for _, v := range f.Values {
		if !v.Is(ast.Div) && !v.Is(ast.Mod) {
			continue
		}
		if divisor := v.Args[1].Uncast(); divisor.Field != nil && !divisors[divisor.Field] && !divisor.Size {
			divisors[divisor.Field] = len(f.Comparisons(divisor)) == 0
		}
	}
}

func eachFilling(f *model.Function, visit func(*model.Field, filling)) {
	var filled map[*model.Value]*model.Field
	note := func(field *model.Field, value *model.Value, at syntax.Span) {
		value = value.Uncast()
		isSetting := field.Type.Width() > 0 && !field.Accumulates && !field.Owner.IsNumber() && isState(field.Owner)
		if isSetting && value.Kind == model.Parameter && value.Root > 0 {
			if filled == nil {
				filled = map[*model.Value]*model.Field{}
			}
			filled[value] = cmp.Or(filled[value], field)
			visit(field, filling{f, value, at, filled})
		}
	}
	for _, store := range f.Stores {
		if store.Place.Kind == model.Read {
			note(store.Place.Field, store.Value, store.Node.Span)
		}
	}
	for _, v := range f.Values {
		if v.Kind == model.Packed && isState(v.Type.Struct) {
			for i, arg := range v.Args {
				note(v.Initialises(i), arg, v.Node.Kids[i].Span)
			}
		}
	}
}

func isState(s *model.Struct) bool { return s.IsObject() || s.Nested }

// ways are the routes from entries to one field: those that test nothing, and one that sets a limit.
type ways struct {
	open    []filling
	limited *filling
	limit   *model.Check
	// bound is the other field that the limit compares this one with, or nil.
	bound *model.Field
	// divides says that the field must not be 0.
	divides bool
}

func (w *ways) follow(pass *analysis.Pass, found filling, depth int) {
	f, bit := found.f, found.param.Root.Bit()
	if !searched(pass, f) {
		return
	}
	limit, bound := upperLimit(found)
	if limit == nil && w.divides {
		limit = floorOf(f, found.param)
	}
	if limit != nil && w.limited == nil {
		w.limited, w.limit, w.bound = &found, limit, bound
	}
	isTested := func(c *model.Check) bool {
		return c.From()&bit != 0 && c.Relation != model.Handed && !isPresenceTest(c)
	}
	if anyCheck(f, isTested) {
		return
	}
	if f.Facts != nil {
		// A struct that is only put together and returned may be tested where it is stored.
		if f.CreatesObject() || anyEffect(f, func(e *model.Effect) bool { return e.Action.Changes() }) {
			w.open = append(w.open, found)
		}
		return
	}
	if depth == 0 {
		return
	}
	eachArgument(pass, f, found.param, func(caller *model.Function, call, arg *model.Value) {
		if arg = arg.Uncast(); arg.Kind == model.Parameter && arg.Root > 0 {
			w.follow(pass, filling{caller, arg, call.Node.Span, found.filled}, depth-1)
		}
	})
}

// isPresenceTest recognises a comparison with the old value, which only refuses to set it again.
func isPresenceTest(c *model.Check) bool {
	return c.Relation == model.Unequal && !c.Either(model.Origin.Constant)
}

// upperLimit returns the test that always holds a parameter below a constant, or nil. It may also hold it below a
// parameter that goes into another field, as a numerator is below its denominator. That field is the bound.
func upperLimit(found filling) (limit *model.Check, bound *model.Field) {
	f := found.f
	for i := range f.Checks {
		c := &f.Checks[i]
		switch {
		case !c.Relation.Orders() || !c.Left.IsWhole(found.param.Root.Bit()) || !c.Covers(f.Body.Span):
		case c.Right.Constant():
			return c, nil
		case c.Right.IsWhole(f.Plain) && found.filled[f.Param(c.Right)] != nil:
			return c, found.filled[f.Param(c.Right)]
		}
	}
	return nil, nil
}

// floorOf returns the test that always holds a parameter above a constant, or away from one, or nil.
func floorOf(f *model.Function, param *model.Value) *model.Check {
	isGiven := func(o model.Origin) bool { return o.IsWhole(param.Root.Bit()) }
	for i := range f.Checks {
		c := &f.Checks[i]
		isAbove := c.Relation.Orders() && c.Left.Constant() && isGiven(c.Right)
		isApart := c.Relation == model.Unequal && c.Either(model.Origin.Constant) && c.Either(isGiven)
		if (isAbove || isApart) && c.Covers(f.Body.Span) {
			return c
		}
	}
	return nil
}

// takesBound reports whether a filling leaves the bound to its caller too. One that works it out may keep the order.
func (w *ways) takesBound(found filling) bool {
	for _, field := range found.filled {
		if field == w.bound {
			return true
		}
	}
	return w.bound == nil
}

func (w *ways) report(pass *analysis.Pass, field *model.Field) {
	for _, open := range w.open {
		f := open.f
		if stale := limitOnOldValue(f, field, open.at); stale != nil {
			pass.Reportf(f.At(stale.At), "`%s` tests the old value of %s, so %s stores any `%s`.",
				f.Quote(stale.At), field, f.Name, open.param.Name).Cause = field
		} else if w.limited != nil && w.limited.f != f && w.takesBound(open) {
			other := w.limited.f
			hit := pass.Reportf(f.At(open.at), "%s stores any `%s` in %s, without the limit `%s` that %s sets.",
				f.Name, open.param.Name, field, other.Quote(w.limit.At), other.Name)
			hit.Relate(other.At(w.limit.At), other.Name+" tests it here").Cause = f.Facts
		}
	}
}

func limitOnOldValue(f *model.Function, field *model.Field, store syntax.Span) *model.Check {
	for i := range f.Checks {
		c := &f.Checks[i]
		isLimit := c.Relation.Orders() && c.Left.Field == field && c.Right.Constant() && c.Operands[0] != nil
		if isLimit && c.At.End < store.Start && c.Covers(f.Body.Span) {
			return c
		}
	}
	return nil
}
