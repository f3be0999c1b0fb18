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
	Check: func(pass *analysis.Pass, program *model.Program) {
		eachExposed(checkReplay)(pass, program)
		eachExposed(checkMalleableMark)(pass, program)
		eachExposed(checkMessageReplay)(pass, program)
	},
}

// checkReplay reports a payout against a signature or proof that leaves no trace by which to refuse it next time.
func checkReplay(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	i := slices.IndexFunc(entry.Gate, isSigned)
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
	if j < 0 || slices.ContainsFunc(entry.Effects, mayBeNonce) {
		return
	}
	if slices.ContainsFunc(entry.Effects, leavesTrace) && !ignoresNonce(f, entry.Gate[i]) {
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

// ignoresNonce reports whether a message has an argument that serves only to make it unique, while the entry marks
// and removes nothing. The amounts that it books then do not stop a second use.
func ignoresNonce(f *model.Function, verification *facts.Guard) bool {
	entry := f.Facts
	if !isVerification(verification) || len(entry.Effects) > mostEffects {
		return false
	}
	signed := verification.Test
	isNoted := func(t *facts.Term) bool {
		isIn := func(part *facts.Term) bool { return part.Contains(t) }
		isTested := func(g *facts.Guard) bool { return g != verification && isIn(g.Test) }
		return entry.Gate.Mentions(isTested) || slices.ContainsFunc(entry.Effects, func(e *facts.Effect) bool {
			return isIn(e.Value) || isIn(e.To) || slices.ContainsFunc(e.Keys, isIn)
		})
	}
	isIdleNonce := func(input *facts.Term) bool {
		return isWideInteger(input.Type) && signed.Contains(input) && !isNoted(input)
	}
	endsSomething := func(e *facts.Effect) bool {
		isMark := e.Kind == facts.Sets || e.Kind == facts.Inserts && !slices.ContainsFunc(e.Keys, isTypeName)
		return isMark || e.Kind == facts.Removes || isDestruction(e)
	}
	return slices.ContainsFunc(entry.Inputs, isIdleNonce) && !slices.ContainsFunc(entry.Effects, endsSomething)
}
