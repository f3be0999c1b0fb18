package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkAnonymousReceipts reports a receipt that one object of a type issues and any other takes back.
func checkAnonymousReceipts(pass *analysis.Pass, program *model.Program) {
	for _, s := range program.Structs {
		mayIdentify := func(field *model.Field) bool { return !field.Type.IsNumber() && field.Type.Name != "bool" }
		if !s.IsHotPotato() || len(s.Fields) == 0 || s.HasField(mayIdentify) || s.HasField(isSerial) {
			continue
		}
		for _, settler := range s.Takers {
			if settler.Facts != nil && searched(pass, settler) {
				checkSettler(pass, settler, s)
			}
		}
	}
}

// isSerial recognises a number that is only ever compared, as an id or a nonce is.
func isSerial(field *model.Field) bool {
	return slices.ContainsFunc(field.Places, func(place *facts.Place) bool {
		return slices.ContainsFunc(place.Uses, func(use facts.Use) bool {
			isOfState := func(side *facts.Term) bool {
				return side.Is(facts.Load) && side.Place.Container != place.Container
			}
			isEquation := use.Guard != nil && use.Guard.Test.Is(facts.Eq)
			return isEquation && slices.ContainsFunc(use.Guard.Test.Args, isOfState)
		})
	})
}

func checkSettler(pass *analysis.Pass, f *model.Function, s *model.Struct) {
	i := slices.IndexFunc(f.Params, func(param *model.Value) bool { return param.Type.Struct == s && !param.Type.Ref })
	if i < 0 || f.Privileged(f.Body.Span) {
		return
	}
	receipt := f.Params[i]
	for _, object := range f.Params {
		t := object.Type
		if !t.Mutable || !isParent(t) || t.Struct.Reach() != model.Anyone || !searched(pass, f) || !actsOn(f, object) {
			continue
		}
		isFixedByType := t.Struct.IsOnePerType() && hasAllTypeParams(receipt.Type, t)
		isLender := func(maker *model.Function) bool {
			isObject := func(other *model.Type) bool { return other.Struct == t.Struct }
			return pass.Budget.Spend(1+len(maker.Params)) && anyParam(maker, isObject)
		}
		// A lock that the loan sets, and the repayment insists on, says which object is waiting.
		testsLock := func(c *model.Check) bool {
			isOfFlag := c.Left.Field != nil && isFlag(c.Left.Field)
			return isOfFlag && c.Relation == model.Holds && c.Left.Root == object.Root
		}
		canBeForged := !isFixedByType && isMadeForAnyone(t.Struct)
		if canBeForged && slices.ContainsFunc(s.Makers, isLender) && !anyCheck(f, testsLock) {
			hit := pass.Reportf(f.At(f.Span),
				"%s takes back a %s that does not say which %s issued it, so that of one settles with any other.",
				f.Name, s.Name, t.Name)
			hit.Confidence, hit.Cause = report.MediumConfidence, f.Facts
			relateStruct(hit, s)
			return
		}
	}
}

func hasAllTypeParams(receipt, object *model.Type) bool {
	return !slices.ContainsFunc(object.Args, func(arg *model.Type) bool {
		return arg.Param != nil && !receipt.Mentions(arg.Param)
	})
}

// isMadeForAnyone reports whether anybody can have a second object of a type made.
func isMadeForAnyone(s *model.Struct) bool {
	isOpen := func(f *model.Function) bool { return f.Facts != nil && !f.Privileged(f.Body.Span) }
	return slices.ContainsFunc(s.Makers, func(maker *model.Function) bool {
		return isOpen(maker) || !maker.Exposed() && slices.ContainsFunc(maker.Callers, isOpen)
	})
}
