package rules

import (
	"cmp"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var timeUnitMismatch = &rule{
	ID: "time-unit-mismatch", Type: "logic", CWE: 682,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, program *model.Program) {
		clocks := &clocks{pass: pass, fields: map[*model.Field]dated{}}
		// What is stored says most about a field, so it is looked at first.
		eachFunction(clocks.checkStores)(pass, program)
		eachFunction(clocks.checkOperations)(pass, program)
	},
}

// clocks knows the unit of each field that has been seen to meet a time.
type clocks struct {
	pass   *analysis.Pass
	fields map[*model.Field]dated
}

type dated struct {
	unit timeUnit
	site analysis.Site
}

func (c *clocks) checkStores(_ *analysis.Pass, f *model.Function) {
	if f.Sources&timed == 0 {
		return
	}
	for _, store := range f.Stores {
		if store.Place.Kind == model.Read && isTimed(store.Value) {
			c.note(store.Place.Field, c.unitOf(store.Value, maxUnitDepth), f.At(store.Node.Span))
		}
	}
	for _, v := range f.Values {
		if v.Kind != model.Packed || v.Type.Struct.Abilities.Has(ast.Drop) && !v.Type.Struct.Nested {
			continue
		}
		for i, arg := range v.Args {
			if isTimed(arg) {
				c.note(v.Initialises(i), c.unitOf(arg, maxUnitDepth), f.At(v.Node.Kids[i].Span))
			}
		}
	}
}

const timed = model.FromClock | model.FromPublishTime

func isTimed(v *model.Value) bool { return v.From&timed != 0 }

// note reports a field that meets a time in another unit than it did before.
func (c *clocks) note(field *model.Field, unit timeUnit, site analysis.Site) {
	// A wrapper of one number, or a generic field, holds something else in each place.
	if unit == noUnit || field.Type.Width() == 0 || field.Owner.IsNumber() {
		return
	}
	switch known := c.fields[field]; known.unit {
	case noUnit:
		c.fields[field] = dated{unit, site}
	case unit:
	default:
		hit := c.pass.Reportf(site, "%s treats %s as %s, but %s treats it as %s.",
			site.Function, field, unit, known.site.Function, known.unit)
		hit.Relate(known.site, "here it is in "+string(known.unit)).Cause = field
	}
}

func (c *clocks) checkOperations(_ *analysis.Pass, f *model.Function) {
	for _, v := range f.Values {
		if v.Kind != model.Operation || len(v.Args) != 2 || !isTimed(v) && !c.isStoredTime(v.Args[0]) {
			continue
		}
		switch {
		case v.Op == ast.Add, v.Op == ast.Sub, v.Op.Compares():
			c.checkSides(f, v)
		case v.Op == ast.Div, v.Op == ast.Mod:
			c.checkPeriod(f, v)
		}
	}
}

func (c *clocks) isStoredTime(v *model.Value) bool {
	return v.Field != nil && c.fields[v.Field].unit != noUnit
}

func (c *clocks) checkSides(f *model.Function, v *model.Value) {
	site := f.At(v.Node.Span)
	for side, operand := range v.Args {
		unit, other := c.unitOf(operand, maxUnitDepth), v.Args[1-side].Uncast()
		if unit == noUnit {
			continue
		}
		if other.Field != nil && !other.Size && other.Kind != model.Merged {
			c.note(other.Field, unit, site)
			return
		}
		if otherUnit := cmp.Or(c.unitOf(other, maxUnitDepth), periodUnit(other)); clashes(unit, otherUnit, other) {
			c.pass.Reportf(site, "`%s` mixes a time in %s with one in %s.", f.Quote(site.Span), unit, otherUnit)
		}
		return
	}
}

// clashes lets a constant that looks like milliseconds pass for microseconds, where it is a few seconds.
func clashes(unit, other timeUnit, value *model.Value) bool {
	isDoubtful := value.Constant() && (unit == epochs || unit == microseconds && other == milliseconds)
	return other != noUnit && other != unit && !isDoubtful
}

// checkPeriod reports time that is divided by the length of a day or a year in another unit.
func (c *clocks) checkPeriod(f *model.Function, division *model.Value) {
	period, next := periodUnit(division.Args[1]), division.Consumer()
	// A further division may be the one that converts.
	if period != seconds || next != nil && next.Is(ast.Div) {
		return
	}
	if unit := c.factorUnit(division.Args[0], maxUnitDepth); unit == milliseconds || unit == microseconds {
		c.pass.Reportf(f.At(division.Node.Span), "`%s` divides a time in %s by a period in seconds.",
			f.Quote(division.Node.Span), unit)
	}
}
