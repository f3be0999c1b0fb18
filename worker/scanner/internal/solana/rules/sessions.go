package rules

import (
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// A flash loan or a liquidation may span several instructions: one raises a flag in a user's record and looks ahead
// to another, which weighs the record and lowers the flag. Whatever leaves the record in between is not weighed.

// checkMigrations finds the contents of such a record being moved into another while the flag may be up.
func checkMigrations(pass *analysis.Pass, program *model.Program, flags []*flagUse) {
	sessions := map[model.TypeID][]*flagUse{}
	for _, flag := range flags {
		if flag.raiser != nil && flag.lowerer != nil && flag.raiser != flag.lowerer && takesProof(flag.raiser) {
			sessions[flag.TypeID] = append(sessions[flag.TypeID], flag)
		}
	}
	perAccount(func(pass *analysis.Pass, ins *model.Instruction, record *model.Account) {
		flags := sessions[record.TypeID()]
		if len(flags) == 0 || !record.Existing() || record.Ever(model.ContentsVetted) || !ins.Exposed {
			return
		}
		if !pass.Budget.Spend(len(flags) + sizeOf(ins)*len(record.Writes)) {
			return
		}
		move := moveOutOf(ins, record)
		if flag := first(flags, func(f *flagUse) bool { return !f.isHeededBy(ins) }); flag != nil && move != nil {
			hit := pass.Reportf(entrySite(ins), "`%s` moves what `%s` holds into another record without testing "+
				"`%s`, so `%s` is left to weigh an empty one.",
				ins.Name, nameOf(record), (*flag).flagID, (*flag).lowerer.Name)
			hit.Relate(move.Site, "the contents are moved here")
			hit.Relate((*flag).stops[0].Site, "the flag is tested here").FundRisk = true
		}
	})(pass, program)
}

// moveOutOf returns the copy, into another record of the type, of a field that is then wiped or closed.
func moveOutOf(ins *model.Instruction, record *model.Account) *model.Write {
	isMoved := func(w model.Write) bool {
		return fieldOf(record, w.Field)(w.Value) && (record.Closing != nil || writesField(record, w.Field))
	}
	for _, other := range ins.Accounts {
		if other == record || other.TypeID() != record.TypeID() {
			continue
		}
		if move := first(other.Writes, isMoved); move != nil {
			return move
		}
	}
	return nil
}
