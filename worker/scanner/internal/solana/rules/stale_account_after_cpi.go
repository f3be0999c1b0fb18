package rules

import (
	"cmp"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var staleAccountAfterCPI = &rule{
	ID: "stale-account-after-cpi", Type: "logic", CWE: 672,
	Severity: report.Medium, Confidence: report.HighConfidence,
	Check: perAccount(checkStaleReads),
}

func checkStaleReads(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
	isStale := func(r model.Read) bool {
		// A transfer changes nothing of a token account or mint but these.
		changeable := account.HoldsState() || r.Field == "amount" || r.Field == "supply"
		return r.After != nil && changeable && !r.Branch.Excludes(r.After.Branch)
	}
	isActedOn := func(r model.Read) bool { return isStale(r) && !r.Aside }
	read := cmp.Or(first(account.Reads, isActedOn), first(account.Reads, isStale))
	if read == nil {
		return
	}
	hit := pass.Reportf(read.Site, "`%s` reads `%s.%s` after the call on line %d without `reload()`, so it sees the "+
		"value from before that call.",
		ins.Name, nameOf(account), read.Field, read.After.Line()).Relate(read.After.Site, "this call can change it")
	if read.After.Target != model.TokenProgram {
		hit.Confidence = report.MediumConfidence
	}
	// Such a call, as to the stake program, changes few of the fields, and which is not known.
	// A wrong figure in a log moves no funds.
	if read.After.Target == model.LibraryTarget || read.Aside {
		hit.Severity = report.Low
	}
}
