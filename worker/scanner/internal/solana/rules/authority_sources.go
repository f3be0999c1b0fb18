package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// checkBorrowedAuthority finds an account that is changed on the word of a record which has nothing to do with it:
// another of its type, or one that anybody can open.
func checkBorrowedAuthority(
	pass *analysis.Pass, ins *model.Instruction, account *model.Account, at *model.Point, effect string,
) (reported bool) {
	key := signingKey(ins, account)
	mayBeTied := account.Ever(model.KeyVetted) || len(account.Links) > 0
	if key == nil || key.Personal || mayBeTied || len(ins.Appointees) > 1 {
		return false
	}
	signer := ins.Appointees[0]
	if len(signer.Links) == 0 || signer.Links[0].Other.Kind != model.State {
		return false
	}
	source := signer.Links[0].Other
	record := source.Account
	hasOtherSource := signer.Linked(func(l model.Link) bool {
		return l.Other.Kind != model.State || l.Other.Account.TypeID() != record.TypeID()
	})
	if hasOtherSource {
		return false
	}
	if record.TypeID() == account.TypeID() {
		hit := pass.Reportf(at.Site, "`%s` %s on the signature of the `%s` of `%s`, which can be any `%s`.",
			ins.Name, effect, source.Path(), nameOf(record), account.Type)
		declared(hit, account).Confidence = report.MediumConfidence
		return true
	}
	opening := openCreation(ins, record)
	if opening == nil || record.Seeds.HasKey(account) || signer.Ever(model.KeyVetted) {
		return false
	}
	hit := pass.Reportf(at.Site, "`%s` %s on the signature of the `%s` of `%s`, which anyone can create and which "+
		"nothing ties to `%s`.", ins.Name, effect, source.Path(), nameOf(record), nameOf(account))
	cite(declared(hit, account), opening, "creates one").Confidence = withoutPrecedent(ins, report.MediumConfidence)
	return true
}

// openCreation returns where anybody can make a record that would do as the one which is shown here, or nil.
func openCreation(ins *model.Instruction, record *model.Account) *model.Precedent {
	known := ins.Schema.Of(record)
	if known.Singleton || record.Stored() || record.Ever(model.KeyVetted) || record.Changed() {
		return nil
	}
	return first(known.Created, func(p model.Precedent) bool { return !p.Instruction.Restricted() })
}

// checkUnguardedArm finds an account that one arm of a choice saves for its authority alone, and another for anybody.
func checkUnguardedArm(pass *analysis.Pass, ins *model.Instruction, account *model.Account) (reported bool) {
	changes := changesByArm(account)
	if len(changes) < 2 || !slices.ContainsFunc(ins.Appointees, account.Names) || !isAllInSight(ins) {
		return false
	}
	if !pass.Budget.Spend(len(changes) * len(changes) * len(ins.Accounts)) {
		return false
	}
	isCompared := func(save model.Point) bool {
		return ins.AnyAccount(func(signer *model.Account) bool {
			return signer.Signs() && signer.Linked(func(l model.Link) bool {
				return l.Own.Kind == model.Key && l.Other.Kind != model.Key && !l.Branch.Excludes(save.Branch)
			})
		})
	}
	for _, open := range changes {
		isGuardedRival := func(p model.Point) bool { return p.Branch.Excludes(open.Branch) && isCompared(p) }
		guarded := first(changes, isGuardedRival)
		if guarded == nil || open.Branch.Doomed() || isCompared(open) || ins.TakesPayment {
			continue
		}
		hit := pass.Reportf(account.Point.Site, "`%s` compares the signer with `%s` in one case, and in another saves "+
			"that account without doing so.", ins.Name, nameOf(account))
		hit.Relate(open.Site, "it is saved here for anybody").Relate(guarded.Site, "and here only for its authority")
		hit.Confidence = report.MediumConfidence
		return true
	}
	return false
}

// changesByArm lists where an account is saved, and where the caller's choice is stored in it.
func changesByArm(account *model.Account) []model.Point {
	changes := slices.Clip(account.Saves)
	for _, write := range account.Writes {
		if write.Op == "=" && write.Branch != nil && isChosen(account, write) {
			changes = append(changes, write.Point)
		}
	}
	return changes
}

// checkIdleRole finds a wallet that is taken for no purpose, where every other instruction that takes one so called
// has it be an authority.
func checkIdleRole(pass *analysis.Pass, ins *model.Instruction, wallet *model.Account) (reported bool) {
	if isMereFormality(ins, wallet) {
		return false
	}
	role := ins.Schema.Role(wallet.Name)
	if role.Instruction == nil || !wallet.Bare() || !isIdle(ins, wallet) {
		return false
	}
	isHolder := func(a *model.Account) bool { return a.Existing() && a.TypeID() == role.Holder.TypeID() }
	hasSource := len(role.Exceptions) == 1 && (role.Holder == nil || ins.AnyAccount(isHolder))
	isCrank := isUpkeep(ins) || waitsForTime(ins)
	if !hasSource && !isKeyOfChanged(ins, wallet) || !ins.Exposed || !ins.Acts || ins.Authorized() || isCrank {
		return false
	}
	hit := pass.Reportf(wallet.Point.Site, "`%s` takes `%s` and compares it with nothing, though elsewhere that has "+
		"to be an authority, so anyone can call it.", ins.Name, nameOf(wallet))
	cite(hit, &role.Precedent, "compares it").Confidence = report.MediumConfidence
	return true
}

// isKeyOfChanged reports whether nobody signs, and a wallet so called has to sign elsewhere for a record that changes.
func isKeyOfChanged(ins *model.Instruction, wallet *model.Account) bool {
	signs := func(p model.Precedent) bool { return p.Account.Name == wallet.Name && p.Account.SurelySigns() }
	isItsKey := func(key *model.StoredKey) bool { return slices.ContainsFunc(key.Compared, signs) }
	return !ins.HasSigner() && ins.AnyAccount(func(record *model.Account) bool {
		return record.Existing() && record.Changed() && slices.ContainsFunc(ins.Schema.Of(record).Keys, isItsKey)
	})
}

// checkSpareSigner finds a signature that has no purpose beside the payer's, where anybody's choice is stored under
// a record that has an authority.
func checkSpareSigner(pass *analysis.Pass, ins *model.Instruction, signer *model.Account) (reported bool) {
	isOpen := ins.Exposed && !ins.Authorized() && !ins.TakesPayment && !takesProof(ins)
	isSecond := len(ins.Signers) > 1 && signer.Wrapper == model.Signer
	if !isOpen || !isSecond || !isIdle(ins, signer) || !opensAsChosen(ins) {
		return false
	}
	opensOwn := func(a *model.Account) bool { return a.Ever(model.Recorded) || ins.Derives(a) }
	if slices.ContainsFunc(ins.Signers, opensOwn) {
		return false
	}
	for _, record := range ins.Accounts {
		key := signingKey(ins, record)
		if key == nil || !record.Existing() || record.Ever(model.ContentsVetted) {
			continue
		}
		hit := pass.Reportf(signer.Point.Site, "`%s` has `%s` sign for no other purpose and never compares it with "+
			"`%s.%s`, so anyone can store their choice.", ins.Name, nameOf(signer), nameOf(record), key.Path)
		cite(hit, key.Authority, "compares them").Confidence = report.MediumConfidence
		return true
	}
	return false
}

func opensAsChosen(ins *model.Instruction) bool {
	return ins.AnyAccount(func(a *model.Account) bool {
		return a.MayBeNew() && a.AnyWrite(func(w model.Write) bool { return w.Op == "=" && ins.IsChoice(w.Value) })
	})
}

// checkOpenPayout finds a sum that any signer can name and have paid to themselves, for nothing in return.
func checkOpenPayout(pass *analysis.Pass, ins *model.Instruction) (reported bool) {
	isFree := ins.HasSigner() && !ins.Authorized() && !ins.TakesPayment && !ins.CreatesState && !takesProof(ins)
	isUnknown := func(c *model.CPI) bool { return c.Amount == nil || c.Burns() || pullsPayment(ins, c) }
	if !isFree || !ins.Exposed || len(ins.Unseen) > 0 || ins.AnyCPI(isUnknown) {
		return false
	}
	for _, cpi := range ins.CPIs {
		isOwnFunds := cpi.Seeds.HasSigner() || cpi.Mint != nil && cpi.Mint.MayBeNew()
		if !paysAnyone(cpi) || !cpi.Amount.Chosen() || isOwnFunds || cpi.Amount.Inputs&ins.Bounded != 0 {
			continue
		}
		hit := pass.Reportf(cpi.Site, "`%s` pays out as much as the caller asks for, on the signature of `%s`, which "+
			"is compared with nothing.", ins.Name, nameOf(ins.Signers[0]))
		declared(hit, ins.Signers[0]).Confidence = withoutPrecedent(ins, report.MediumConfidence)
		return true
	}
	return false
}
