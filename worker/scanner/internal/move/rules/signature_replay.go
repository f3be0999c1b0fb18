package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var signatureReplay = &rule{
	ID: "signature-replay", Type: "signature", CWE: 294,
	Severity: report.High, Confidence: report.MediumConfidence, FundRisk: true,
	Check: eachExposed(checkReplay),
}

// checkReplay reports a payout against a signature or proof that leaves no trace by which to refuse it next time.
func checkReplay(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	i := slices.IndexFunc(entry.Gate, func(g *facts.Guard) bool { return g.Kind == facts.HasSignature })
	if i < 0 || len(entry.Unseen) > 0 || isExchange(f) || entry.Gate.Demands(isRole) {
		return
	}
	gives := func(e *facts.Effect) bool {
		return isPayout(e) || e.Kind == facts.Adds && e.Value.Is(facts.Input) && len(e.Keys) > 1
	}
	leavesTrace := func(e *facts.Effect) bool {
		isCount := e.Kind == facts.Adds && e.Value.Is(facts.Const) && len(e.Keys) > 1
		isTally := e.Kind == facts.Adds && isTestedAnyhow(e)
		isDrawing := e.Kind == facts.Subtracts && len(e.Keys) > 1 && isInteger(e.Place)
		isOnRecord := isCount || isTally || isDrawing
		return isOnRecord || isLasting(e) || e.Kind == facts.Sets || isTestedBy(e, entry)
	}
	// What goes into a message by way of a helper is not seen, so any count that is also read may be a nonce.
	mayBeNonce := func(e *facts.Effect) bool {
		return e.Kind == facts.Adds && e.Value.Is(facts.Const) && slices.Contains(entry.Reads, e.Place)
	}
	j := slices.IndexFunc(entry.Effects, gives)
	if j < 0 || slices.ContainsFunc(entry.Effects, leavesTrace) || slices.ContainsFunc(entry.Effects, mayBeNonce) {
		return
	}
	hit := pass.Reportf(entry.Effects[j].Via,
		"%s gives out funds against a signature or proof and keeps no record of it, "+
			"so the same one works again and again.",
		entry.Name)
	hit.Relate(entry.Gate[i].Site, "verified here")
}

func isRole(g *facts.Guard) bool { return g.Kind == facts.HasRole || g.Kind == facts.HasCapability }

// isTestedAnyhow reports whether a holder's running total, which a write raises, is read by the same entry.
func isTestedAnyhow(write *facts.Effect) bool {
	return len(write.Keys) > 1 && slices.Contains(write.Entry.Reads, write.Place)
}
