package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var duplicateSigners = &rule{
	ID: "duplicate-signers", Type: "signature", CWE: 347,
	Severity: report.High, Confidence: report.MediumConfidence, FundRisk: true,
	Check: checkDuplicateSigners,
}

func checkDuplicateSigners(pass *analysis.Pass, program *model.Program) {
	code, tallies := listings{pass.Budget, program.Trees}, map[*ast.Func]*tally{}
	for _, ins := range program.Instructions {
		if !pass.Budget.Spend(sizeOf(ins)) {
			return
		}
		for _, check := range ins.Checks {
			if !maySiftSigners(check) {
				continue
			}
			fn, found := code.around(check.Site)
			if !found {
				continue
			}
			if _, judged := tallies[fn.Func]; !judged {
				tallies[fn.Func] = repeatableTally(fn)
			}
			if t := tallies[fn.Func]; t != nil && !t.reported && !partsSignersElsewhere(pass, ins, fn) {
				reportTally(pass, t)
			}
		}
	}
}

func reportTally(pass *analysis.Pass, t *tally) {
	t.reported = true
	hit := pass.Reportf(t.site(t.list.Span), "`%s` counts the entries of `%s` towards a threshold without making "+
		"sure that their signers differ, so one signer can be passed several times.",
		t.Name, t.list.Excerpt(t.file.Text))
	hit.Relate(t.site(t.threshold.Span), "the threshold is tested here")
}

// maySiftSigners picks the checks whose function is worth reading: they are made of each entry of a list.
func maySiftSigners(c model.Check) bool {
	if c.Test.Kind == model.IsSigner {
		return isListed(c.Test.Account)
	}
	isSought := c.Test.Kind == model.Condition && (c.Test.Name == "==" || c.Test.Name == "!=")
	return c.Repeats && isSought
}

// isListed reports whether an account stands for any one of a list.
func isListed(account *model.Account) bool { return account.Slot.Index < 0 }

// partsSignersElsewhere reports whether another function of the instruction may refuse a repeated signer.
func partsSignersElsewhere(pass *analysis.Pass, ins *model.Instruction, counter listing) bool {
	parts := func(c model.Check) bool {
		isElsewhere := c.File != counter.file || !counter.Contains(c.Span)
		isNamedSo := distinctness.In(c.Function) || distinctness.In(quote(c.Point))
		return isElsewhere && (isNamedSo || comparesEntries(c))
	}
	callsToPart := func(c model.Call) bool { return distinctness.In(c.Name) }
	return !pass.Budget.Spend(sizeOf(ins)) || ins.LacksChecks || slices.ContainsFunc(ins.Checks, parts) ||
		slices.ContainsFunc(ins.Calls, callsToPart) || slices.ContainsFunc(ins.Unseen, callsToPart)
}

// distinctness holds the words of code that keeps the entries of a list apart.
var distinctness = words.Of("dedup unique distinct duplicate duplicates duplicated windows sorted ascending " +
	"seen insert")

// comparesEntries knows a test of one signer's address against another's, and of the order of a list of arguments.
func comparesEntries(c model.Check) bool {
	if c.Test.Kind != model.Condition || len(c.Test.Parts) != 2 {
		return false
	}
	a, b := c.Test.Parts[0], c.Test.Parts[1]
	isSigner := func(v *model.Value) bool { return v.Kind == model.Key && (isListed(v.Account) || v.Account.Signs()) }
	// The trace knows the previous entry only by the constant that it starts as.
	follows := func(entry, previous *model.Value) bool {
		return entry.Kind == model.Argument && (previous.Kind == model.Argument || previous.Kind == model.Const)
	}
	return isSigner(a) && isSigner(b) || c.Repeats && (follows(a, b) || follows(b, a))
}
