package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var unsavedWrite = &rule{
	ID: "unsaved-write", Type: "missing-state-update", CWE: 1164,
	Severity: report.Medium, Confidence: report.HighConfidence,
	Check: perInstruction(func(pass *analysis.Pass, ins *model.Instruction) {
		for _, account := range ins.Accounts {
			checkSaved(pass, ins, account)
			checkSavedTooEarly(pass, ins, account)
			checkWritable(pass, ins, account)
		}
		for _, slip := range ins.Slips {
			checkLostChange(pass, ins, slip)
		}
	}),
}

func checkSaved(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
	// A part of the state may have been copied out before it was changed.
	write := first(account.Writes, func(w model.Write) bool {
		return w.Field != "" && (w.Holder == nil || !account.Ever(model.PartCopied))
	})
	mayBeKept := account.Ever(model.Saved | model.Copied | model.ContentsVetted | model.Closed)
	if write == nil || !ins.Handler || !account.HoldsState() || mayBeKept {
		return
	}
	switch {
	case account.Declared && account.Wrapper == model.Typed && !account.Mutable:
		declared(pass.Reportf(write.Site, "`%s` changes `%s.%s`, but `%s` is not marked `mut`, so Anchor never saves "+
			"it.", ins.Name, nameOf(account), write.Path(), nameOf(account)), account)
	case account.Wrapper == model.Raw && len(account.Decodes) > 0 && !account.InPlace && ins.Exposed:
		hit := pass.Reportf(write.Site, "`%s` changes `%s` in a decoded copy of `%s` and never writes the copy back.",
			ins.Name, write.Path(), nameOf(account))
		hit.Relate(account.Decodes[0].Site, "the copy is made here").Confidence = report.MediumConfidence
	}
}

// checkSavedTooEarly finds a change to a decoded copy that comes after the last time that it is written back.
func checkSavedTooEarly(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
	saves := account.Saves
	isCopy := account.Wrapper == model.Raw && !account.InPlace && len(account.Decodes) == 1
	if !isCopy || !ins.Exposed || len(saves) == 0 || len(saves) == model.MaxRecords {
		return
	}
	last := saves[len(saves)-1]
	isLate := func(w model.Write) bool {
		return w.Step > last.Step && w.Field != "" && w.Holder == nil && !w.Repeats && !w.Branch.Excludes(last.Branch)
	}
	isWrittenRaw := account.AnyWrite(func(w model.Write) bool { return w.Field == "" && w.Step > last.Step })
	write := first(account.Writes, isLate)
	if write != nil && !isWrittenRaw && !account.Ever(model.Copied|model.ContentsVetted|model.Closed) {
		hit := pass.Reportf(write.Site, "`%s` changes `%s` in its copy of `%s` after writing that back for the last "+
			"time.", ins.Name, write.Field, nameOf(account))
		hit.Relate(last.Site, "it is written back here").Confidence = report.MediumConfidence
	}
}

// checkWritable finds an account that the runtime will not let change, since clients pass it as it is declared.
func checkWritable(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
	if !account.Declared || account.Mutable || account.Wrapper == model.Peeled {
		return
	}
	isMoved := func(c *model.CPI) bool { return c.Target == model.TokenProgram && c.Changes(account) }
	var use *model.Point
	if call := first(ins.CPIs, isMoved); call != nil {
		use = &(*call).Point
	} else if account.Wrapper == model.Loader && account.Ever(model.LoadedMutably) && len(account.Writes) > 0 {
		use = &account.Writes[0].Point
	}
	// The same account may be passed a second time, as writable.
	isTwice := ins.AnyAccount(func(a *model.Account) bool {
		return a != account && a.Mutable && (a.Name == account.Name || slices.Contains(a.Distinct, account))
	})
	if use == nil || isTwice {
		return
	}
	hit := pass.Reportf(account.Point.Site, "`%s` changes `%s`, which is not marked `mut`, so the instruction fails "+
		"for any client that goes by its declared accounts.", ins.Name, nameOf(account))
	hit.Relate(use.Site, "it is changed here").Confidence = report.MediumConfidence
}

func checkLostChange(pass *analysis.Pass, ins *model.Instruction, slip model.Slip) {
	switch field := slip.Subject; slip.Kind {
	case model.ChangedCopy:
		pass.Reportf(slip.Site, "`%s` changes a copy taken from `%s`, and nothing uses or stores the copy afterwards.",
			quote(slip.Point), nameOf(field.Account))
	case model.RepeatedReset:
		pass.Reportf(slip.Site, "`%s` repeats the statement before it, where another field was probably meant.",
			quote(slip.Point))
	case model.DroppedSum:
		// A subtraction may be there only to test that there is enough, if some other change books it.
		isStored := func(w model.Write) bool { return w.Field == field.Name || w.Field == "" }
		if field.Account.AnyWrite(isStored) || len(field.Account.Writes) == model.MaxRecords || !ins.Handler {
			return
		}
		hit := pass.Reportf(slip.Site, "`%s` works out a new value for `%s.%s` and never stores it.",
			ins.Name, nameOf(field.Account), field.Path())
		hit.Confidence, hit.Cause = report.MediumConfidence, inFunction{slip.File, slip.Function}
	}
}
