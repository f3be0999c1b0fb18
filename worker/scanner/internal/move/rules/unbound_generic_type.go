package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var unboundGenericType = &rule{
	ID: "unbound-generic-type", Type: "logic", CWE: 843,
	Severity: report.Critical, Confidence: report.MediumConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, program *model.Program) {
		eachExposed(checkGenerics)(pass, program)
		checkStoredTypes(pass, program)
		checkUnreadTypes(pass, program)
		eachExposed(checkReceiptTypes)(pass, program)
		eachExposed(checkAnyRepayment)(pass, program)
		eachExposed(checkAnyAsset)(pass, program)
		eachExposed(checkCopiedName)(pass, program)
		eachExposed(checkNamedSeed)(pass, program)
	},
}

var recordWords = words.Of(`receipt loan potato debt promise iou order ticket voucher position claim note
	share shares proof`)

// counterWords name the large integers that are not amounts.
var counterWords = words.Of(`id index sequence nonce version epoch time timestamp ms at deadline expiry
	count number level`)

func checkGenerics(pass *analysis.Pass, f *model.Function) {
	for i := range f.TypeParams {
		coin := &f.TypeParams[i]
		if !searched(pass, f) || !pass.Budget.Spend((16+len(f.Params))*len(f.Values)/16) {
			return
		}
		isCoin := func(t *model.Type) bool { return t.IsAsset() && t.Mentions(coin) }
		handlesCoin := anyParam(f, isCoin) || slices.ContainsFunc(f.Results, isCoin) || movesCoin(f, coin)
		if !handlesCoin {
			continue
		}
		asksType := recordsTypeName(f)
		if field := ignoredTypeField(f, coin); field != nil && (!asksType || !field.Consulted) {
			hit := pass.Reportf(f.At(f.Span),
				"%s moves coins of any type %s by what a stored %s says, and never compares that type with %s.",
				f.Name, coin.Name, field.Owner.Name, field)
			relateStruct(hit, field.Owner)
			return
		}
		if asksType {
			continue
		}
		if price := untypedPrice(f, coin); price != nil {
			pass.Reportf(f.At(price.At), "%s accepts payment in coins of any type %s, "+
				"and `%s` tests only how many there are. A worthless coin will do.",
				f.Name, coin.Name, f.Quote(price.At))
			return
		}
		if record, verb := unboundRecord(f, coin); record != nil {
			relateStruct(pass.Reportf(f.At(f.Span),
				"%s %s its %s for coins of any type %s, and the %[3]s does not record that type. "+
					"One obtained with a worthless coin is as good as any other.",
				f.Name, verb, record.Name, coin.Name), record)
			return
		}
	}
}

var movingWords = words.Of("deposit withdraw transfer pay refund")

// movesCoin covers entry functions, which name the coin only in a call such as coin::withdraw<T>,
// or in the type of the resource that they take it from.
func movesCoin(f *model.Function, coin *ast.TypeParam) bool {
	takes := anyEffect(f, movesFunds)
	return slices.ContainsFunc(f.Values, func(v *model.Value) bool {
		return v.Kind == model.Called && names(v, coin) &&
			(v.Callee.Module == "coin" || movingWords.Starts(v.Callee.Name) || takes && v.Root == model.Global)
	})
}

// names reports whether a value's type, or a call's type arguments, involve a type parameter.
func names(v *model.Value, coin *ast.TypeParam) bool {
	mentionsCoin := func(t *model.Type) bool { return t.Mentions(coin) }
	return mentionsCoin(v.Type) || v.Kind == model.Called && slices.ContainsFunc(v.Callee.TypeArgs, mentionsCoin)
}

// ignoredTypeField finds the coin type that is stored in a record which the function reads from
// storage common to all types.
func ignoredTypeField(f *model.Function, coin *ast.TypeParam) *model.Field {
	for _, v := range f.Values {
		isAmountOfRecord := v.Kind == model.Read && v.Type.Width() > 0 && sizesPayout(f, v)
		isTyped := func(step *model.Value) bool { return names(step, coin) }
		if !isAmountOfRecord || v.Field.Owner.HasField(isParentID) || v.DerivesFrom(isTyped) {
			continue
		}
		if field := v.Field.Owner.FindField(namesType); field != nil {
			return field
		}
	}
	return nil
}

// sizesPayout reports whether a stored number is in a record that is named as a claim, or is what is paid.
func sizesPayout(f *model.Function, number *model.Value) bool {
	paysIt := func(e *model.Effect) bool { return e.Action == model.Take && e.With.Field == number.Field }
	chargesIt := func(c *model.Check) bool {
		isPaid := func(o model.Origin) bool { return o.Size && o.Root > 0 && f.Param(o).Type.IsAsset() }
		return c.Either(isPaid) && c.Either(func(o model.Origin) bool { return o.Field == number.Field })
	}
	return anyEffect(f, paysIt) || anyCheck(f, chargesIt) || recordWords.Ends(number.Field.Owner.Name)
}

// untypedPrice finds a test of a payment against a stored price, where only the payment has the coin's type.
func untypedPrice(f *model.Function, coin *ast.TypeParam) *model.Check {
	elsewhere := func(t *model.Type) bool { return t.Mentions(coin) && !t.IsAsset() }
	if anyParam(f, elsewhere) || slices.ContainsFunc(f.Results, elsewhere) || f.Privileged(f.Body.Span) ||
		slices.ContainsFunc(f.Values, func(v *model.Value) bool {
			return names(v, coin) && mayRecordType(v)
		}) {
		return nil
	}
	isPaid := func(o model.Origin) bool {
		paid := f.Param(o)
		return o.Size && paid != nil && paid.Type.IsAsset() && paid.Type.Mentions(coin)
	}
	isPrice := func(o model.Origin) bool { return o.Field != nil && !o.Size && o.Field.Type.Width() > 0 }
	for i := range f.Checks {
		if c := &f.Checks[i]; c.Either(isPaid) && c.Either(isPrice) {
			return c
		}
	}
	return nil
}

// recordsTypeName reports whether the function stores, compares or looks up a type's name.
func recordsTypeName(f *model.Function) bool {
	for _, v := range f.Values {
		if v.Kind == model.Packed && v.From&model.FromTypeName != 0 && !v.Type.Struct.IsEvent() {
			return true
		}
	}
	return anyCheck(f, func(c *model.Check) bool { return c.From()&model.FromTypeName != 0 }) ||
		anyEffect(f, func(e *model.Effect) bool { return (e.Target.From|e.With.From)&model.FromTypeName != 0 })
}

func unboundRecord(f *model.Function, coin *ast.TypeParam) (*model.Struct, string) {
	for _, param := range f.Params {
		// Absent code may compare the record with the type.
		if !param.Type.Ref && isUnbound(f, param.Type, coin) && !anyCheck(f, func(c *model.Check) bool {
			return c.Relation == model.Vetted && c.Left.IsWhole(param.Root.Bit())
		}) {
			return param.Type.Struct, "settles"
		}
	}
	for _, t := range f.Results {
		if !t.Ref && isUnbound(f, t, coin) {
			return t.Struct, "issues"
		}
	}
	if sent := firstEffect(f, func(e *model.Effect) bool {
		isUntyped := e.Struct != nil && len(e.Struct.TypeParams) == 0
		return e.Action == model.Send && isUntyped && isUnbound(f, e.Value.Type, coin)
	}); sent != nil {
		return sent.Struct, "issues"
	}
	// On Aptos the record is more often a resource under the caller's address.
	settled := firstEffect(f, func(e *model.Effect) bool {
		isCallers := e.Target.Root == model.Global && e.Target.Keys&f.Caller != 0
		if !isCallers || e.Action != model.Delete && e.Action != model.Debit {
			return false
		}
		record := e.Target.Field.Owner
		return record.Global && len(record.TypeParams) == 0 && hasAmount(record)
	})
	paysOut := func(e *model.Effect) bool { return e.Action == model.Take && e.Target.Root == model.Global }
	if settled != nil && anyEffect(f, paysOut) {
		return settled.Target.Field.Owner, "settles"
	}
	return nil, ""
}

// holdsValueOf reports whether the function stores the amount of such a coin in a new, unique s.
func holdsValueOf(f *model.Function, s *model.Struct, coin *ast.TypeParam) bool {
	taking := firstEffect(f, func(e *model.Effect) bool { return e.Action == model.Take && e.Target.IsWhole(f.Caller) })
	isAmount := func(v *model.Value) bool {
		paid := f.Param(v.Origin)
		isTaken := taking != nil && taking.With == v.Origin
		return paid != nil && (isTaken || v.Size && paid.Type.IsAsset() && paid.Type.Mentions(coin))
	}
	return !s.Abilities.Has(ast.Copy) && !s.HoldsFunds() && slices.ContainsFunc(f.Values, func(v *model.Value) bool {
		return v.Kind == model.Packed && v.Type.Struct == s && slices.ContainsFunc(v.Args, isAmount)
	})
}

func hasAmount(s *model.Struct) bool {
	return s.HasField(func(field *model.Field) bool {
		return field.Type.Width() >= 64 && !counterWords.Ends(field.Name)
	})
}

func isUnbound(f *model.Function, t *model.Type, coin *ast.TypeParam) bool {
	s := t.Struct
	if s.IsUndeclared() {
		// An excerpt shows only the name, and that it has no type arguments.
		isTypedState := func(other *model.Type) bool { return other.Ref && other.Mentions(coin) }
		return len(t.Args) == 0 && receiptWords.Ends(s.Name) && !anyParam(f, isTypedState)
	}
	if s == nil || s.Module == nil || t.IsAsset() || t.Mentions(coin) || s.IsEvent() {
		return false
	}
	if !s.IsHotPotato() && !recordWords.Ends(s.Name) && !holdsValueOf(f, s, coin) {
		return false
	}
	// With the id of a pool that has the type, the question becomes unbound-object-id's.
	typedPool := anyParam(f, func(other *model.Type) bool {
		return other.Ref && !other.IsAsset() && other.Mentions(coin)
	})
	if typedPool && s.HasField(isParentID) || !hasAmount(s) {
		return false
	}
	// Receipt<A> fixes B as well where both come from one Pool<A, B>.
	for _, arg := range t.Args {
		hasBoth := func(other *model.Type) bool { return other.Mentions(coin) && other.Mentions(arg.Param) }
		if arg.Param != nil && anyParam(f, hasBoth) {
			return false
		}
	}
	return true
}

// mayRecordType recognises a new struct, global storage, and a call of anything but the frameworks.
func mayRecordType(v *model.Value) bool {
	if v.Kind != model.Called {
		return v.Kind == model.Packed
	}
	return !v.Callee.Framework || v.From&model.FromState != 0 && v.Callee.Module == ""
}
