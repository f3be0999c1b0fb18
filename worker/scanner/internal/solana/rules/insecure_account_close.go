package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var insecureAccountClose = &rule{
	ID: "insecure-account-close", Type: "account-validation", CWE: 672,
	Severity: report.Medium, Confidence: report.HighConfidence, FundRisk: true,
	Check: perAccount(checkClose),
}

func checkClose(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
	drain := first(account.Debits, func(d model.Debit) bool { return d.All })
	if drain == nil || account.Ever(model.Closed) {
		return
	}
	// A vault of lamports alone has no state to bring back.
	showsState := account.HoldsState() || len(account.Writes) > 0 || len(account.Reads) > 0
	if !showsState && account.Wrapper == model.Wallet {
		return
	}
	state := "leaves its data and its owner in place, so it can be funded again in the same transaction and reused"
	isCleared := account.AnyWrite(func(w model.Write) bool { return w.Field == "" })
	if isCleared {
		state = "only clears its data, so it can be funded again in the same transaction and initialised anew"
	}
	hit := pass.Reportf(drain.Site, "`%s` takes all the lamports of `%s` but %s.", ins.Name, nameOf(account), state)
	declared(hit, account)
	// An account of the program's own that holds no data is a marker, and being there is its state.
	isMarker := account.Ever(model.OwnerChecked) && account.Seeds != nil
	switch {
	case isCleared, account.AnyWrite(isReset), account.AnyWrite(setsVariant):
		// What comes back is empty, or marked as spent.
		hit.Severity = report.Low
	case !showsState && isMarker:
		hit.Confidence = report.MediumConfidence
	case !showsState:
		hit.Severity, hit.Confidence = report.Low, report.LowConfidence
	}
}

func isReset(w model.Write) bool { return w.Op == "=" && w.Value.IsZero() }

func setsVariant(w model.Write) bool {
	return w.Op == "=" && w.Value.Kind == model.Const && words.Capitalized(w.Value.Name)
}
