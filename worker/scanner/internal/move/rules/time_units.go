package rules

import (
	"cmp"
	"slices"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// timeUnit is what a time is counted in.
type timeUnit string

const (
	noUnit       timeUnit = ""
	seconds      timeUnit = "seconds"
	milliseconds timeUnit = "milliseconds"
	microseconds timeUnit = "microseconds"
	epochs       timeUnit = "epochs"
)

// scales orders the units that are a thousand times apart.
var scales = []timeUnit{seconds, milliseconds, microseconds}

// clockUnits has the units of the frameworks' clocks, and of the time that Pyth gives for a price.
var clockUnits = map[[2]string]timeUnit{
	{"clock", "timestamp_ms"}:            milliseconds,
	{"tx_context", "epoch_timestamp_ms"}: milliseconds,
	{"tx_context", "epoch"}:              epochs,
	{"timestamp", "now_seconds"}:         seconds,
	{"timestamp", "now_microseconds"}:    microseconds,
	{"price", "get_timestamp"}:           seconds,
}

const maxUnitDepth = 5

func (c *clocks) unitOf(v *model.Value, depth int) timeUnit {
	v = v.Uncast()
	switch {
	case depth == 0 || v.Constant() || v.Size:
	case v.Kind == model.Called && v.Callee.IsAbsent():
		return clockUnits[[2]string{v.Callee.Module, v.Callee.Name}]
	case v.Kind == model.Called && len(v.Callee.Function.Returns) == 1:
		return c.unitOf(v.Callee.Function.Returns[0], depth-1)
	case v.Kind == model.Read:
		return c.fields[v.Field].unit
	case v.Is(ast.Add), v.Is(ast.Sub):
		return cmp.Or(c.unitOf(v.Args[0], depth-1), c.unitOf(v.Args[1], depth-1))
	case v.Is(ast.Mul), v.Is(ast.Div):
		return rescaled(c.unitOf(v.Args[0], depth-1), v)
	}
	return noUnit
}

// rescaled is the unit of a time that is multiplied or divided by a thousand or a million.
func rescaled(unit timeUnit, operation *model.Value) timeUnit {
	from := slices.Index(scales, unit)
	if from < 0 {
		return noUnit
	}
	steps := slices.Index([]int64{1, 1_000, 1_000_000}, smallNumber(operation.Args[1]))
	to := from + steps
	if operation.Is(ast.Div) {
		to = from - steps
	}
	if steps < 0 || to < 0 || to >= len(scales) {
		return noUnit
	}
	return scales[to]
}

// factorUnit is the unit of a time that is a factor of a product.
func (c *clocks) factorUnit(v *model.Value, depth int) timeUnit {
	v = v.Uncast()
	if unit := c.unitOf(v, depth); unit != noUnit || depth == 0 || !v.Is(ast.Mul) {
		return unit
	}
	return cmp.Or(c.factorUnit(v.Args[0], depth-1), c.factorUnit(v.Args[1], depth-1))
}

// periodUnit is the one unit in which a constant is a round period, such as a day.
func periodUnit(v *model.Value) timeUnit {
	const hour, day, minuteInMilliseconds, dayInMilliseconds = 3_600, 86_400, 60_000, 86_400_000
	switch n := smallNumber(v); {
	case n <= 0:
	case n%day == 0 && n%minuteInMilliseconds != 0, n%hour == 0 && n%1_000 != 0:
		return seconds
	case n%dayInMilliseconds == 0, n == 1_000*hour:
		return milliseconds
	}
	return noUnit
}

// smallNumber returns a constant that fits in 63 bits, and 0 for any other value.
func smallNumber(v *model.Value) int64 {
	if n := v.Number(); n != nil && n.IsInt64() {
		return n.Int64()
	}
	return 0
}
