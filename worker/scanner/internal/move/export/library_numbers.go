package export

import (
	"strings"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// Libraries of numbers are often absent, or too intricate to follow. Their functions are known by their names.

var (
	// numberModules have words for a library of fixed-point or wide numbers in their names.
	numberModules = words.Of("decimal bigdecimal fixed fixedpoint wad ray float u uq")
	// conversions turn an integer into such a number, or back.
	conversions = words.Of(`from from_u64 from_u128 from_integer from_int create_from_u64 create_from_u128 floor
		to_u64 as_u64 as_u128 truncate truncate_u64`)
	numberTests = map[string]facts.Op{"lt": facts.Lt, "le": facts.Le, "lte": facts.Le, "eq": facts.Eq}
	// reversedTests are the same with their operands the other way round.
	reversedTests = map[string]facts.Op{"gt": facts.Lt, "ge": facts.Le, "gte": facts.Le}
)

// numberCall returns what a conversion or a comparison of an absent library of numbers gives, or nil.
func (x *exporter) numberCall(callee *model.Callee, args []*term) *term {
	if len(args) == 0 || len(args) > 2 || !numberModules.In(callee.Module) {
		return nil
	}
	first := args[0]
	switch name := callee.Name; {
	case len(args) == 1 && conversions[name]:
		return first
	case len(args) == 1 && name == "ceil" && first.Op == facts.DivDown:
		return x.make(facts.DivUp, "", first.kids...)
	case len(args) == 2 && numberTests[name] != facts.Other:
		return x.make(numberTests[name], "", args...)
	case len(args) == 2 && reversedTests[name] != facts.Other:
		return x.make(reversedTests[name], "", args[1], first)
	}
	return nil
}

// meaning is what the words of a function's name say that it does.
type meaning uint8

const (
	adds meaning = 1 << iota
	subtracts
	multiplies
	divides
	roundsUp
)

// arithmeticWords has every word that such a name may have. Those that mean nothing tell a width or a manner.
var arithmeticWords = func() map[string]meaning {
	table := map[string]meaning{}
	for means, list := range map[meaning]string{
		adds: "add", subtracts: "sub", multiplies: "mul multiply", divides: "div divide ratio rational quotient",
		roundsUp: "up ceil ceiling",
		0:        "u64 u128 u256 int wad ray safe checked wrapping full create from by and then round down floor truncate",
	} {
		for word := range strings.FieldsSeq(list) {
			table[word] = means
		}
	}
	return table
}()

// meaningOf returns 0 for a name with any other word.
func meaningOf(name string) (all meaning) {
	for word := range strings.SplitSeq(name, "_") {
		means, isKnown := arithmeticWords[word]
		if !isKnown {
			return 0
		}
		all |= means
	}
	return all
}

// libraryArithmetic returns nil for any other call of code that is not followed.
func (x *exporter) libraryArithmetic(name string, args []*term) *term {
	switch {
	case name == "pow":
		return x.make(facts.Other, "**", args...)
	case len(args) == 2 && (name == "min" || name == "max"):
		return x.make(facts.Other, name, args...)
	case len(args) == 2:
		return x.binary(meaningOf(name), args[0], args[1])
	case len(args) == 3 && meaningOf(name)&^roundsUp == multiplies|divides:
		return x.binary(meaningOf(name)&^multiplies, x.make(facts.Mul, "", args[0], args[1]), args[2])
	}
	return nil
}

var binaryOperators = map[meaning]facts.Op{
	adds: facts.Add, subtracts: facts.Sub, multiplies: facts.Mul, divides: facts.DivDown, divides | roundsUp: facts.DivUp,
}

func (x *exporter) binary(means meaning, left, right *term) *term {
	if means == multiplies|roundsUp {
		// A product of fixed-point numbers is divided by their scale.
		return x.make(facts.DivUp, "", x.make(facts.Mul, "", left, right), x.constant("scale", nil))
	}
	if op, isKnown := binaryOperators[means]; isKnown {
		return x.make(op, "", left, right)
	}
	return nil
}
