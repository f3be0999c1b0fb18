package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var missingAccessControl = &rule{
	ID: "missing-access-control", Type: "access-control", CWE: 862,
	Severity: report.Critical, Confidence: report.HighConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, program *model.Program) {
		eachExposed(checkAccess)(pass, program)
		eachExposed(checkHelper)(pass, program)
		eachExposed(checkOpenSetup)(pass, program)
		eachExposed(checkFreeWorth)(pass, program)
		eachExposed(checkPaidSetter)(pass, program)
		eachExposed(checkBypass)(pass, program)
		eachExposed(checkLentRights)(pass, program)
		checkUsualOwners(pass, program)
		checkUsualHolders(pass, program)
		checkStrays(pass, program)
		checkUsualCallers(pass, program)
		eachExposed(checkFreeRelief)(pass, program)
		eachExposed(checkForgedAuthority)(pass, program)
		checks.LeftoverAuthority(pass, program.Facts)
		checks.LeftoverKey(pass, program.Facts)
	},
}

// act is something that only some callers should be able to do.
type act struct {
	// what completes "anybody can ...".
	what       string
	severity   report.Severity
	confidence report.Confidence
	// at is the line of the exposed function, and done where it happens, which may be in a callee.
	at, done analysis.Site
	// object is the parameter whose state it concerns, or nil for global storage.
	object *model.Value
}

// orGraver accepts nil for either.
func (a *act) orGraver(other *act) *act {
	if a == nil || other != nil && other.weight() > a.weight() {
		return other
	}
	return a
}

func (a *act) weight() float64 { return float64(report.Weight(a.severity, a.confidence)) }

// isExchange reports whether the caller pays, or takes a receipt that they must settle. That makes them
// a customer: a buyer or a bidder rightly becomes the owner and names the price.
func isExchange(f *model.Function) bool {
	return f.Traded() || slices.ContainsFunc(f.Results, isReceipt)
}

func checkAccess(pass *analysis.Pass, f *model.Function) {
	// Taking from a kiosk is no effect that the model knows.
	if len(f.Effects)+len(f.Facts.Effects) == 0 && !slices.ContainsFunc(f.Returns, takesFromKiosk) {
		return
	}
	// An Object<T> that nobody ties to the signer has a rule of its own.
	objects := unownedObjects(pass, f)
	found := openPayout(pass, f, objects)
	if !isExchange(f) {
		found = found.orGraver(openWrite(pass, f, objects)).orGraver(openCall(pass, f, objects))
		found = found.orGraver(openDeletion(f)).orGraver(openKiosk(f))
	}
	if found == nil {
		return
	}
	unsure := ""
	if found.object != nil && found.object.Type.Struct.Reach() == model.Unsure {
		unsure = " This holds if " + found.object.Type.Name + " is ever shared, which the code does not show."
		found.confidence = report.LowConfidence
		if found.severity != report.Low {
			found.severity = unsureSeverity(found.object.Type.Struct)
		}
	}
	hit := pass.Reportf(found.at,
		"Anybody can call %s to %s: it demands no capability and never checks who is calling.%s",
		f.Name, found.what, unsure)
	hit.Severity, hit.Confidence, hit.Cause = found.severity, found.confidence, checks.MissingGuard(f.At(f.Span))
	if found.done.Function != f.Name {
		hit.Relate(found.done, "done in "+found.done.Function)
	}
}
