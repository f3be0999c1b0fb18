package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var capabilityLeak = &rule{
	ID: "capability-leak", Type: "access-control", CWE: 668,
	Severity: report.Critical, Confidence: report.HighConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, program *model.Program) {
		eachExposed(checkLeaks)(pass, program)
		checkForgedProofs(pass, program)
	},
}

var powerWords = words.Of("mint burn treasury upgrade pause freeze withdraw")

func checkLeaks(pass *analysis.Pass, f *model.Function) {
	// The frameworks' constructors exist to hand out such rights.
	if f.Module.IsFramework() || !searched(pass, f) {
		return
	}
	for i, t := range f.Results {
		if f.Guarded(f.Body.Span) {
			break
		}
		if what, reach := leaked(f, t.Content(), f.Outputs[i]); reach != model.Holder {
			hit := pass.Reportf(f.At(f.Span), "%s returns %s to anybody who calls it.", f.Name, what)
			if reach == model.Unsure {
				hit.Severity, hit.Confidence = unsureSeverity(f.Param(f.Outputs[i]).Type.Struct), report.LowConfidence
			} else if t.Name == "ConstructorRef" {
				hit.Severity = report.High
			}
			return
		}
	}
	var judged distinct
	for i := range f.Effects {
		e := &f.Effects[i]
		isRelayed := e.Owner != f && e.Owner.Exposed()
		if e.Action != model.Send || isRelayed || !e.Struct.IsCapability() && !isMarker(e.Struct) {
			continue
		}
		if !f.Chosen(e.With) || f.Guarded(e.At) || !judged.first(e) || !searched(pass, f) {
			continue
		}
		if what, reach := leaked(f, e.Value.Type.Content(), e.Target); reach == model.Anyone {
			hit := pass.Reportf(f.At(e.At), "%s sends %s wherever its caller likes, and anybody can call it.",
				f.Name, what)
			relateOwner(hit, f, e)
			return
		}
	}
}

// leaked describes the right that a value carries, and says who can obtain it.
func leaked(f *model.Function, t *model.Type, from model.Origin) (string, model.Reach) {
	stored := model.Holder
	if from.Field != nil {
		stored = f.Reach(from)
	}
	switch s := t.Struct; {
	case t.Name == "signer":
		return "the signer of a stored account", stored
	case t.Name == "ConstructorRef" && !t.Ref:
		return "a ConstructorRef, and with it lasting control of the new object,", model.Anyone
	case s.IsCapability() && from.Field != nil:
		// Minting and upgrading need a mutable reference, and a loan of a capability has its own terms.
		readOnly := t.Ref && !t.Mutable && (t.Name == "TreasuryCap" || t.Name == "UpgradeCap" || t.Name == "Supply")
		if readOnly || f.Traded() || len(f.Results) > 1 && slices.ContainsFunc(f.Results, isReceipt) {
			return "", model.Holder
		}
		return "the stored " + t.Name, stored
	case isMarker(s) && !f.Traded():
		return "a new " + t.Name, model.Anyone
	case s.IsCapability():
		if from.Root == model.Computed && isGlobalPower(f, s) {
			return "a new " + t.Name, model.Anyone
		}
	case t.Mutable && from.Field != nil && t.IsOpenToEdits():
		if anyCheck(f, func(c *model.Check) bool {
			return c.Relation == model.Holds && c.Callee == nil && c.Left.Root == from.Root
		}) {
			// A flag in the object lets its owner open it on purpose.
			return "", model.Holder
		}
		return "a mutable reference to " + from.Field.String(), stored
	}
	return "", model.Holder
}

// isMarker recognises an empty resource that functions look for under their caller's address, and
// that is elsewhere given to chosen accounts only. It accepts nil.
func isMarker(s *model.Struct) bool {
	isChoosy := func(maker *model.Function) bool { return maker.IsInitializer() || maker.Privileged(maker.Body.Span) }
	return s != nil && s.Demanded && len(s.Fields) == 0 && slices.ContainsFunc(s.Makers, isChoosy)
}

// isGlobalPower reports whether the function makes a capability that is good for more than
// something that the same call creates or pays for.
func isGlobalPower(f *model.Function, s *model.Struct) bool {
	made, madeOther := false, false
	for i := range f.Effects {
		if e := &f.Effects[i]; e.Action == model.Create {
			made = made || e.Struct == s
			madeOther = madeOther || e.Struct != s && e.Struct.IsObject() && !e.Struct.IsCapability()
		}
	}
	// Where nothing ties it to that other thing, a capability that is only presented opens every one of its kind.
	tied := !s.Presented || s.HasField(func(field *model.Field) bool { return field.Type.Name != "UID" })
	isForNewThing := tied && (madeOther || namesAbsentObject(f, s))
	if !made || isForNewThing || f.Traded() {
		return false
	}
	// Where the scan has no function that takes it, its name is all there is to go by.
	isNamedPower := len(s.Takers) == 0 && (model.NamesAuthority(s.Name) || powerWords.In(s.Name))
	return s.Presented || isNamedPower || isPass(f, s) || governsArgument(f, s) || namesChosenRecord(f, s)
}

// isPass reports whether some function changes common state for whoever shows the capability, in a way
// that does not depend on which one it is. If a list decides which are good, the maker must enter it there.
// One that holds a number is a user's own identity or account.
func isPass(maker *model.Function, s *model.Struct) bool {
	enlists := anyEffect(maker, func(e *model.Effect) bool { return e.Action == model.Grow })
	if s.Screened && !enlists || s.HasField(isNumber) {
		return false
	}
	return slices.ContainsFunc(s.Takers, func(f *model.Function) bool {
		i := slices.IndexFunc(f.Params, func(param *model.Value) bool { return param.Type.Struct == s })
		bit := f.Params[i].Root.Bit()
		isCompared := func(c *model.Check) bool { return c.Relation != model.Holds && c.From()&bit != 0 }
		isCommon := func(e *model.Effect) bool { return e.Action.Changes() && f.Reach(e.Target) == model.Anyone }
		isPersonal := func(e *model.Effect) bool { return (e.Target.From|e.Target.Keys|e.With.From)&bit != 0 }
		return f.Exposed() && anyEffect(f, isCommon) && !anyEffect(f, isPersonal) && !anyCheck(f, isCompared)
	})
}

// namesChosenRecord reports whether the caller says which id or which type the capability is for.
func namesChosenRecord(f *model.Function, s *model.Struct) bool {
	isChosenID := func(arg *model.Value) bool { return arg.Type.Name == "ID" && arg.IsWhole(f.Plain) }
	isForType := func(e *model.Effect) bool {
		return e.Action == model.Create && e.Struct == s && e.Target.From&model.FromTypeName != 0
	}
	isForID := func(v *model.Value) bool {
		return v.Kind == model.Packed && v.Type.Struct == s && slices.ContainsFunc(v.Args, isChosenID)
	}
	return len(s.Takers) > 0 && (slices.ContainsFunc(f.Values, isForID) || hasFreeType(f) && anyEffect(f, isForType))
}

// namesAbsentObject reports whether the new capability records something that absent code has just returned.
func namesAbsentObject(f *model.Function, s *model.Struct) bool {
	return anyEffect(f, func(e *model.Effect) bool {
		return e.Action == model.Create && e.Struct == s && e.Target.From&model.FromAbsent != 0
	})
}

// governsArgument reports whether the capability is for an object that has an owner, and that anybody can pass.
// One that also holds a number is a user's own account in that object.
func governsArgument(f *model.Function, s *model.Struct) bool {
	return s.HasField(func(field *model.Field) bool {
		object := field.Identifies
		isObject := func(t *model.Type) bool { return t.Struct == object }
		return object.Reach() != model.Holder && object.RecordsOwner() && anyParam(f, isObject)
	}) && !s.HasField(isNumber)
}

func isNumber(field *model.Field) bool { return field.Type.Width() > 0 }

// hasFreeType reports whether the function has a type parameter that none of its parameters fixes.
func hasFreeType(f *model.Function) bool {
	for i := range f.TypeParams {
		if !anyParam(f, func(t *model.Type) bool { return t.Mentions(&f.TypeParams[i]) }) {
			return true
		}
	}
	return false
}
