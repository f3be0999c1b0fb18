package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// openCall returns a call through which anybody can steer what a stored capability does, or nil.
func openCall(pass *analysis.Pass, f *model.Function, objects model.Sources) *act {
	for _, e := range f.Facts.Effects {
		if e.Kind != facts.Calls || e.Demands(model.Restricts) || !searched(pass, f) {
			continue
		}
		i := slices.IndexFunc(e.Args, isStoredRight)
		if i < 0 {
			continue
		}
		w, right := write{Effect: e, f: f}, e.Args[i]
		object, isCommon := w.owner(right.Args, objects)
		isSteered := slices.ContainsFunc(e.Args, w.isChosen)
		if !isFrameworkRight(right) {
			// What another package's capability allows is unknown, and it may be just to answer a request.
			// A message's nonce steers nothing.
			steers := func(t *facts.Term) bool { return w.isPlainArgument(t) && t.Name != "nonce" }
			isSteered = slices.ContainsFunc(e.Args, steers)
		}
		if isCommon && isSteered && !w.isRelayed() && !slices.ContainsFunc(e.Args, w.isCaller) {
			return &act{
				what: "have " + right.Place.Name + " used in " + e.Name, at: e.Via, done: e.Site, object: object,
				severity: report.High, confidence: report.MediumConfidence,
			}
		}
	}
	return nil
}

func isStoredRight(t *facts.Term) bool {
	return t.Is(facts.Load) && (isFrameworkRight(t) || model.NamesCapability(t.Place.Type))
}

func isFrameworkRight(stored *facts.Term) bool {
	return model.IsFrameworkRight(stored.Place.Type) || stored.Place.Type == "SignerCapability"
}
