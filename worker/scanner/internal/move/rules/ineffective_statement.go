package rules

import (
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var ineffectiveStatement = &rule{
	ID: "ineffective-statement", Type: "logic", CWE: 1164,
	Severity: report.Medium, Confidence: report.HighConfidence, FundRisk: true,
	Check: eachFunction(func(pass *analysis.Pass, f *model.Function) {
		checkStatements(pass, f)
		checkFixedOutcomes(pass, f)
		checkIdleStores(pass, f)
		checkRepeatedTests(pass, f)
	}),
}

var (
	questionWords = words.Of("is has contains exists")
	verifyWords   = words.Of("verify")
)

func checkStatements(pass *analysis.Pass, f *model.Function) {
	for _, v := range f.Values {
		var hit *analysis.Hit
		switch site := f.At(v.Node.Span); {
		case v.Discarded && v.User == nil && isPureTest(v):
			hit = pass.Reportf(site, "The result of `%s` is thrown away, so %s goes on whether it is true or false.",
				f.Quote(site.Span), f.Name)
		case v.Discarded && v.User == nil && isErrorCode(v):
			hit = pass.Reportf(site, "`%s` only works out an error code. Without `abort`, %s goes on.",
				f.Quote(site.Span), f.Name)
		case v.Kind == model.Operation && v.Op.Compares() && comparesWithItself(f, v):
			hit = pass.Reportf(site, "`%s` compares a value with itself, so its outcome is always the same.",
				f.Quote(site.Span))
		default:
			continue
		}
		if concernsPermission(f, v) {
			hit.Severity = report.High
		}
	}
	for _, rebind := range f.Rebinds {
		// A cursor moves on to other references; a mistaken copy takes a neighbouring field, or is never used.
		sibling := rebind.New.Kind == model.Read && rebind.New.Args[0] == rebind.Old.Args[0]
		if sibling && rebind.New.Node.Kind != ast.Field || !rebind.Read && rebind.New.Root != rebind.Old.Root {
			pass.Reportf(f.At(rebind.Node.Span),
				"`%s` only points a local reference elsewhere; the field %s keeps its value. A `*` is missing.",
				f.Quote(rebind.Node.Span), rebind.Old.Field)
		}
	}
}

func isErrorCode(v *model.Value) bool {
	return v.Kind == model.Called && v.Callee.Framework && v.Callee.Module == "error" && v.Name == ""
}

// isPureTest reports whether a value is a boolean whose computation checks and changes nothing.
func isPureTest(v *model.Value) bool {
	if v.Kind != model.Called {
		return v.Kind == model.Operation && v.Op.Compares()
	}
	name := v.Callee.Name
	if isVerdict(v, maxWrappers) {
		return true
	}
	if callee := v.Callee.Function; callee != nil {
		acts := anyEffect(callee, func(e *model.Effect) bool { return e.Action != model.Walk })
		onlyAnswers := questionWords.Starts(name) || !anyCheck(callee, mayAbort) && !endsInNativeCode(callee)
		return v.Type.Name == "bool" && !acts && onlyAnswers && !abortsInstead(callee)
	}
	// Absent code named like a question may well abort instead of answering; the frameworks' does not.
	// In an excerpt, a function that is neither declared nor imported is taken at its name.
	undeclared := v.Callee.Module == "" && v.Node.Kind == ast.Call
	isQuestion := questionWords.Starts(name) || name == "owns"
	return isQuestion && (v.Callee.Framework || undeclared)
}

// maxWrappers is how many functions may hand on the answer of a verification.
const maxWrappers = 3

// isVerdict recognises the answer to whether a signature is good. Whatever else a wrapper tests, it does not test that.
func isVerdict(v *model.Value, depth int) bool {
	if v.Kind != model.Called {
		return false
	}
	wrapper := v.Callee.Function
	if wrapper == nil {
		return verifyWords.In(v.Callee.Name) && signatureModules[v.Callee.Module]
	}
	if depth == 0 || len(wrapper.Returns) != 1 {
		return false
	}
	answer := wrapper.Returns[0]
	return answer.Name == "" && isVerdict(answer, depth-1)
}

var signatureModules = words.Of("ed25519 ecdsa_k1 ecdsa_r1 bls12381 groth16")

func mayAbort(c *model.Check) bool { return c.Relation != model.Lookup }

// endsInNativeCode recognises a wrapper of code without a body, which may abort on what it is given.
func endsInNativeCode(f *model.Function) bool {
	return slices.ContainsFunc(f.Returns, func(v *model.Value) bool {
		return v.Kind == model.Called && v.Callee.Function != nil && v.Callee.IsAbsent()
	})
}

// abortsInstead recognises a test that asserts and then returns true.
func abortsInstead(f *model.Function) bool {
	return len(f.Returns) == 1 && f.Returns[0].Constant() && len(f.Checks) > 0
}

// comparesWithItself goes by spelling, since a value saved earlier may differ from the same field now.
func comparesWithItself(f *model.Function, v *model.Value) bool {
	left, right := v.Args[0], v.Args[1]
	isCaller := func(side *model.Value) bool { return side.IsWhole(f.Caller) && side.Kind != model.Merged }
	if isCaller(left) && isCaller(right) && left.Root == right.Root {
		return true
	}
	// Two calls may give different answers, unless they only fetch something.
	mayDiffer := left.Kind == model.Called && !left.Callee.Gives(model.FromTypeName) &&
		(left.Root == model.Computed || strings.HasPrefix(left.Callee.Name, "pop"))
	isRepeated := v.Node.Kind == ast.Binary && isSpeltAlike(f, v.Node.Kids[0], v.Node.Kids[1])
	return isRepeated && !left.Constant() && !mayDiffer
}

// concernsPermission recognises a test of the caller, of an address or of a signature.
func concernsPermission(f *model.Function, v *model.Value) bool {
	isAddress := func(arg *model.Value) bool { return arg.Type.Name == "address" && !arg.Constant() }
	return v.From&f.Caller != 0 || isVerdict(v, maxWrappers) || slices.ContainsFunc(v.Args, isAddress)
}
