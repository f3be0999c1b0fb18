package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// checkDerivation finds an account whose address other instructions derive, and this one takes as it comes.
func (b bindings) checkDerivation(account *model.Account) {
	known := b.ins.Schema.Of(account)
	isOwn := account.Decl != nil && account.Decl.File.SharesCrate(b.ins.Func.File)
	if !isOwn || account.Seeds != nil || account.Pinned(account.Point) || len(known.Derived) == 0 {
		return
	}
	example := known.Derived[0]
	if parent := b.looseParent(account, example); parent != nil {
		hit := b.Reportf(account.Point.Site, "`%s` ties `%s` to `%s` neither by its seeds nor by a stored key, so a "+
			"caller can pass one that belongs to another `%s`.",
			b.ins.Name, nameOf(account), nameOf(parent), parent.Type)
		hit.Relate(example.Site, "`"+example.Instruction.Name+"` derives it").Cause = account
		b.relateUse(hit, account, parent)
		return
	}
	// With no type tag, only its address says what the account is.
	if account.Wrapper == model.Peeled && len(account.Links) == 0 {
		hit := b.Reportf(account.Point.Site, "`%s` does not derive the address of `%s`, which has no type tag, so a "+
			"caller can pass any other account of the program.", b.ins.Name, nameOf(account))
		hit.Relate(example.Site, "`"+example.Instruction.Name+"` derives it").Confidence = report.MediumConfidence
		if !account.Ever(model.Consulted) && !hasPart(b.ins, account) {
			// Its being there may be the proof of something, or it may be left over.
			hit.Severity, hit.Confidence = report.Medium, report.LowConfidence
		}
	}
}

// looseParent finds an account of the type from which the example derives, if none of that type goes with this one.
func (b bindings) looseParent(account *model.Account, example model.Precedent) (found *model.Account) {
	for _, seed := range example.Account.Seeds {
		if seed.Kind != model.Key || !seed.Account.HoldsState() || seed.Account.TypeID() == account.TypeID() {
			continue
		}
		for _, parent := range b.ins.Accounts {
			switch {
			case parent.TypeID() != seed.Account.TypeID():
			case b.Tied(account, parent), b.Agree(account, parent), account.MayBeComparedWith(parent):
				return nil
			case b.shareAChild(account, parent):
				return nil
			case b.Anchored(parent), parent.Fresh(), parent.Stores(account), account.Stores(parent):
				return nil
			default:
				found = parent
			}
		}
	}
	return found
}

// checkSeedProgram finds an address that is derived under whichever program the caller passes.
func (b bindings) checkSeedProgram(account *model.Account) {
	program := account.SeedProgram
	if program == nil || program.Pinned(account.Point) {
		return
	}
	// What is only handed on is for the callee to check.
	isRead := len(account.Decodes)+len(account.Reads) > 0 || account.HoldsState() && !account.Ever(model.InCPI)
	if !isRead {
		return
	}
	declared(b.Reportf(account.Point.Site, "`%s` derives the address of `%s` under `%s`, which can be any program, "+
		"so the seeds prove nothing.", b.ins.Name, nameOf(account), nameOf(program)), program)
}

// checkUsualAddress finds a token account or mint that is relied on as it comes, though other instructions
// fix its address.
func (b bindings) checkUsualAddress(account *model.Account) {
	read := first(account.Reads, func(r model.Read) bool { return r.Field == "amount" || r.Field == "supply" })
	if read == nil || !account.IsToken() && !account.IsMint() || account.MayBeNew() {
		return
	}
	isTied := account.Compares("owner") || account.Compares("authority") || account.Pinned(read.Point)
	if isTied || account.Ever(model.ContentsVetted|model.Recorded) || isKeyOfState(b.ins, account) {
		return
	}
	// The token program checks what the program signs for, and what the caller pays from is theirs to choose.
	isVouchedFor := b.ins.AnyCPI(func(c *model.CPI) bool {
		return c.From == account || c.Mint == account && !c.Burns() || c.To == account && c.PaysOut()
	})
	if isVouchedFor || account.IsMint() && isTokenOfState(b.ins, account) {
		return
	}
	example, known := b.ins.Schema.Fixing(account)
	if !known {
		b.checkStandIn(account, read)
		return
	}
	hit := b.Reportf(account.Point.Site, "`%s` relies on `%s.%s` without checking the account's address, as `%s` "+
		"does, "+
		"so a caller can pass one of their own.", b.ins.Name, nameOf(account), read.Field, example.Instruction.Name)
	hit.Relate(read.Site, "it is read here").Relate(example.Site, "here its address is fixed")
	hit.Confidence, hit.Cause = report.MediumConfidence, account
}

func isKeyOfState(ins *model.Instruction, account *model.Account) bool {
	return ins.AnyAccount(func(a *model.Account) bool { return a.HoldsState() && a.Seeds.HasKey(account) })
}

// checkProofOfAbsence finds an account whose being empty is all that it is there for, at any address.
func (b bindings) checkProofOfAbsence(account *model.Account) {
	isUsed := account.Signs() || account.MayBeNew() || account.Ever(model.Recorded|model.KeyVetted)
	if !account.Bare() || isUsed || len(account.Links) > 0 || hasPart(b.ins, account) || b.ins.Derives(account) {
		return
	}
	if makesOtherCalls(b.ins) && !account.Declared {
		// It may go into a call with the whole list, to be created there.
		return
	}
	test := first(b.ins.Checks, func(c model.Check) bool {
		if c.Test.Name != "==" || !c.Truth || !c.Test.Parts[1].IsZero() {
			return false
		}
		size := c.Test.Parts[0]
		return size.Account == account && (size.Kind == model.DataLen || size.Kind == model.Lamports) && c.IsDemand()
	})
	if test != nil {
		hit := b.Reportf(account.Point.Site, "`%s` takes an empty `%s` as proof that there is none and never checks "+
			"its address, so any empty account will do.", b.ins.Name, nameOf(account))
		hit.Relate(test.Site, "it is found empty here").Cause = account
	}
}

// checkFreeDebit finds lamports that are taken from an account of which nothing at all is asked. The runtime allows
// that for every account of the program's.
func (b bindings) checkFreeDebit(account *model.Account) {
	isAsked := len(account.Links) > 0 || len(account.Reads) > 0 || account.Signs() || account.Ever(model.KeyVetted)
	if len(account.Debits) == 0 || !account.Bare() || isAsked || b.ins.Derives(account) {
		return
	}
	// A payout that nobody signs is for the signer rule.
	if b.ins.Exposed && b.ins.HasSigner() && b.ins.PaysAnyone && !isPrivileged(b.ins) {
		hit := b.Reportf(account.Point.Site, "`%s` takes lamports from `%s` and checks neither its address nor its "+
			"contents, so a caller can name any account of the program.", b.ins.Name, nameOf(account))
		hit.Relate(account.Debits[0].Site, "they are taken here").Confidence = report.MediumConfidence
	}
}

// checkLoosePermit finds a record that an authority issues to one wallet or mint, and that is shown for another.
func (b bindings) checkLoosePermit(permit *model.Account) {
	isUsed := permit.Ever(model.Consulted|model.Recorded|model.KeyVetted) || hasPart(b.ins, permit)
	if isUsed || len(permit.Links) > 0 || b.ins.Derives(permit) || b.Anchored(permit) || b.ins.Restricted() {
		return
	}
	isSubject := func(seed *model.Value) bool {
		return isChosenKey(seed) || seed.Kind == model.Key && !seed.Account.HoldsState()
	}
	issue := first(b.ins.Schema.Of(permit).Created, func(p model.Precedent) bool {
		return p.Instruction.Restricted() && slices.ContainsFunc(p.Account.Seeds, isSubject)
	})
	if issue != nil {
		hit := b.Reportf(permit.Point.Site, "`%s` asks for a `%s` and ties it to nothing, so a caller can show one "+
			"that was issued for somebody else.", b.ins.Name, permit.Type)
		cite(hit, issue, "issues one").Confidence = report.MediumConfidence
	}
}
