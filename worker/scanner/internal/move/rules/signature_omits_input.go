package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var signatureOmitsInput = &rule{
	ID: "signature-omits-input", Type: "signature", CWE: 345,
	Severity: report.High, Confidence: report.MediumConfidence, FundRisk: true,
	Check: eachExposed(func(pass *analysis.Pass, f *model.Function) {
		checkSignedInputs(pass, f)
		checkProvedAmount(pass, f)
		checkUnsignedTerms(pass, f)
	}),
}

// checkSignedInputs reports a payout against a signature whose message does not say how much, or to whom.
func checkSignedInputs(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	i := slices.IndexFunc(entry.Gate, isVerification)
	j := slices.IndexFunc(entry.Effects, isPayout)
	if i < 0 || j < 0 || entry.Gate.Demands(isRole) || isExchange(f) {
		return
	}
	test, payout := entry.Gate[i].Test, entry.Effects[j]
	isUnsigned := func(t *facts.Term) bool {
		isChosen := t.Is(facts.Caller) || t.Is(facts.Input)
		// It may be compared with something that is signed, or that is stored.
		isTied := func(g *facts.Guard) bool {
			isCapped := g.Test.Is(facts.Le) && g.Test.Args[0] == t && !g.Test.Has(facts.Balance)
			return isCapped || g.Test.Is(facts.Eq) && g.Test.Contains(t)
		}
		return isChosen && !test.Contains(t) && !entry.Gate.Mentions(isTied) && isSeenWhole(test)
	}
	what := ""
	switch {
	case isUnsigned(payout.Value):
		what = "the amount `" + payout.Value.Name + "`, so a signature for one amount is good for any"
	case isUnsigned(payout.To) && !entry.Gate.Demands(isHolders):
		what = "who is paid, so anybody who sees the signature can use it first"
	default:
		return
	}
	hit := pass.Reportf(entry.Gate[i].Site, "The message that %s verifies does not include %s.", entry.Name, what)
	hit.Relate(payout.Via, "paid here")
}

func isVerification(g *facts.Guard) bool {
	if g.Kind != facts.HasSignature || !g.Test.Is(facts.Call) {
		return false
	}
	return model.VerifiesSignature(model.BareName(g.Test.Name))
}

func isHolders(g *facts.Guard) bool { return g.Kind == facts.Holds }

// isSeenWhole reports whether a search goes through all of a term, and no part of it is unknown.
func isSeenWhole(t *facts.Term) bool {
	const most = 100
	parts := 0
	isUnknown := func(part *facts.Term) bool {
		parts++
		return parts == most || part.Is(facts.Other) && len(part.Args) == 0
	}
	return t.Find(isUnknown) == nil
}

// checkProvedAmount reports a payout against a Merkle proof, of an amount that nothing touches before the root is tested.
func checkProvedAmount(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	isRootTest := func(g *facts.Guard) bool { return g.Kind == facts.HasSignature && g.Test.Is(facts.Eq) }
	i, j := slices.IndexFunc(entry.Gate, isRootTest), slices.IndexFunc(entry.Effects, isPayout)
	if i < 0 || j < 0 || entry.Gate.Demands(isRole) || isExchange(f) || !searched(pass, f) {
		return
	}
	payout := entry.Effects[j]
	amount := write{payout, f}.param(payout.Value)
	proved := lastTest(f)
	if amount == nil || proved == 0 || isUsedBefore(amount, proved) {
		return
	}
	isTested := func(c *model.Check) bool { return c.From()&amount.Root.Bit() != 0 }
	isDebit := func(e *facts.Effect) bool { return e.Kind == facts.Subtracts && isInteger(e.Place) && len(e.Keys) > 1 }
	if !anyCheck(f, isTested) && !slices.ContainsFunc(entry.Effects, isDebit) {
		hit := pass.Reportf(entry.Gate[i].Site, "What %s proves does not include `%s`, so a proof is good for any amount.",
			entry.Name, amount.Name)
		hit.Relate(payout.Via, "paid here")
	}
}

// lastTest returns where the function's last test of a digest ends.
func lastTest(f *model.Function) (end int32) {
	for i := range f.Checks {
		if c := &f.Checks[i]; c.From()&model.FromHash != 0 {
			end = max(end, c.At.End)
		}
	}
	return end
}

func isUsedBefore(v *model.Value, end int32) bool {
	return v.User == nil || v.User.Node == nil || v.User.Node.End <= end
}
