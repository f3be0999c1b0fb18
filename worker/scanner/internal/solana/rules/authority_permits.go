package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// A permit is a record that never changes, and that a wallet shows to be let in: an operator's badge, or an entry
// in a list of those who may buy.

// checkOpenPermit finds a permit that anybody can issue, to any wallet.
func checkOpenPermit(pass *analysis.Pass, ins *model.Instruction, permit *model.Account) (reported bool) {
	isOpen := ins.Exposed && !ins.Authorized() && !ins.TakesPayment && !takesProof(ins) && isAllInSight(ins)
	if !isOpen || !permit.MayBeNew() || permit.Decl == nil || !isIssuedToAnother(ins, permit) {
		return false
	}
	showing := showingOf(ins.Schema.Of(permit))
	if showing == nil {
		return false
	}
	hit := pass.Reportf(permit.Point.Site, "`%s` lets anyone issue a `%s` to any wallet, and `%s` takes one as leave "+
		"to act.", ins.Name, permit.Type, showing.Instruction.Name)
	cite(hit, showing, "asks for it").Confidence = report.MediumConfidence
	return true
}

// isIssuedToAnother reports whether a record's address derives from a wallet that need not sign, and from no signer.
func isIssuedToAnother(ins *model.Instruction, record *model.Account) bool {
	isWallet := func(seed *model.Value) bool {
		return isChosenKey(seed) || seed.Kind == model.Key && seed.Account.Bare() && !hasPart(ins, seed.Account)
	}
	return !record.SeededBySigner() && slices.ContainsFunc(record.Seeds, isWallet)
}

// showingOf returns a place where a signer only shows such a record, if no instruction changes one.
func showingOf(known *model.StoredType) *model.Precedent {
	if len(known.Counters) > 0 || len(known.Lowered) > 0 || known.Parent || known.HandedOn {
		return nil
	}
	isOnlyShown := func(p model.Precedent, record *model.Account) bool {
		hasOtherUse := record.Changed() || record.Ever(model.InCPI|model.Recorded)
		return record.Existing() && !hasOtherUse && p.Instruction.Acts
	}
	for _, key := range known.Keys {
		if p := key.Authority; p != nil && isOnlyShown(*p, p.Holder) {
			return p
		}
	}
	return first(known.Derived, func(p model.Precedent) bool {
		return p.Account.SeededBySigner() && isOnlyShown(p, p.Account)
	})
}
