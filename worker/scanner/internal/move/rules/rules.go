// Package rules holds the checks on Move, each beside its explanation.
package rules

import (
	"embed"
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/shared/source"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

type rule = analysis.Rule[*model.Program]

//go:embed *.md
var docs embed.FS

// All is every Move rule.
var All = analysis.NewRuleSet(source.Move, docs,
	missingAccessControl, missingObjectOwnerCheck, capabilityLeak, sharedCapability,
	droppableReceipt, copyableAsset, unboundGenericType, unboundObjectID, missingStateCheck, unusedLimit,
	publicRandomness, weakRandomness, shiftOverflow, divideBeforeMultiply, feeRoundsToZero,
	unboundedLoop, unsafeOraclePrice, untrustedCallback, ineffectiveStatement,
	wrongRounding, zeroShares, narrowProduct, narrowTotal, duplicateSigners, spotPrice,
	payoutNotDeducted, missingPairedUpdate, rateChangedWithoutAccrual, crossedValues,
	lostUpdate, callCannotSucceed, loopNeverAdvances, wrongLoopIndex, stateNeverUpdated, settingNotEnforced,
	lockedFunds, timeUnitMismatch, unvalidatedSetting, recordOverwritten, signatureReplay,
	uncheckedPayment, surplusKept, unboundPriceFeed, signatureOmitsInput, ratioAfterUpdate,
	invertedCondition, missingSlippageCheck, reusableVote, uncheckedEmitter,
)

// eachFunction makes a rule's Check from a check of one function.
func eachFunction(check func(*analysis.Pass, *model.Function)) func(*analysis.Pass, *model.Program) {
	return func(pass *analysis.Pass, program *model.Program) {
		for _, f := range program.Functions {
			if !pass.Budget.Spend(1 + len(f.Values) + len(f.Checks) + len(f.Effects)) {
				return
			}
			check(pass, f)
		}
	}
}

// eachUsing is eachFunction for the functions that have one of some operators.
func eachUsing(check func(*analysis.Pass, *model.Function), ops ...ast.Op) func(*analysis.Pass, *model.Program) {
	return eachFunction(func(pass *analysis.Pass, f *model.Function) {
		if f.Uses(ops...) {
			check(pass, f)
		}
	})
}

// eachExposed is eachFunction for the functions that anybody can call.
func eachExposed(check func(*analysis.Pass, *model.Function)) func(*analysis.Pass, *model.Program) {
	return eachFunction(func(pass *analysis.Pass, f *model.Function) {
		if f.Facts != nil {
			check(pass, f)
		}
	})
}

// onFacts makes a rule's Check from one of the checks that all languages share.
func onFacts(check func(*analysis.Pass, *facts.Program)) func(*analysis.Pass, *model.Program) {
	return func(pass *analysis.Pass, program *model.Program) { check(pass, program.Facts) }
}

// searched charges for one more look through a function's facts, and reports whether it may go on.
func searched(pass *analysis.Pass, f *model.Function) bool {
	return pass.Budget.Spend(len(f.Params) + len(f.Checks) + len(f.Effects))
}

// distinct lets a rule judge an effect once, however often a long function repeats it.
type distinct map[effectKey]bool

type effectKey struct {
	action       model.Action
	target, with model.Origin
	subject      *model.Struct
}

func (d *distinct) first(e *model.Effect) bool {
	key := effectKey{e.Action, e.Target, e.With, e.Struct}
	if (*d)[key] {
		return false
	}
	if *d == nil {
		*d = distinct{}
	}
	(*d)[key] = true
	return true
}

func anyCheck(f *model.Function, test func(*model.Check) bool) bool {
	for i := range f.Checks {
		if test(&f.Checks[i]) {
			return true
		}
	}
	return false
}

func firstEffect(f *model.Function, test func(*model.Effect) bool) *model.Effect {
	for i := range f.Effects {
		if test(&f.Effects[i]) {
			return &f.Effects[i]
		}
	}
	return nil
}

func anyEffect(f *model.Function, test func(*model.Effect) bool) bool {
	return firstEffect(f, test) != nil
}

func anyParam(f *model.Function, test func(*model.Type) bool) bool {
	return slices.ContainsFunc(f.Params, func(param *model.Value) bool { return test(param.Type) })
}

func isOwnedAsset(t *model.Type) bool { return t.IsAsset() && !t.Ref }

// unsureSeverity rates a flaw that matters only if an object is shared. One that can be traded,
// and that names no owner, is most often kept in a wallet.
func unsureSeverity(s *model.Struct) report.Severity {
	if s.Abilities.Has(ast.Store) && !s.RecordsOwner() {
		return report.Low
	}
	return report.Medium
}

// relateOwner points at the callee in which an effect takes place.
func relateOwner(hit *analysis.Hit, f *model.Function, e *model.Effect) {
	if e.Owner != f {
		hit.Relate(e.Owner.At(e.Owner.Span), "done in "+e.Owner.Name)
	}
}

func relateStruct(hit *analysis.Hit, s *model.Struct) {
	if s.Module != nil {
		hit.Relate(s.Site(), s.Name+" is declared here")
	}
}

// soleParam returns the function's one parameter of a type, or nil.
func soleParam(f *model.Function, label string) (found *model.Value) {
	for i, param := range f.Params {
		if f.Facts.Inputs[i].Type == label {
			if found != nil {
				return nil
			}
			found = param
		}
	}
	return found
}

func last[T any](list []T) T { return list[len(list)-1] }

// firstFew bounds a search through the writers, readers or uses of a place, which every entry may be among.
func firstFew[T any](list []T) []T { return list[:min(len(list), mostCallers)] }

func callIn(f *model.Function, match func(*model.Callee) bool) *model.Value {
	i := slices.IndexFunc(f.Values, func(v *model.Value) bool { return v.Kind == model.Called && match(v.Callee) })
	if i < 0 {
		return nil
	}
	return f.Values[i]
}
