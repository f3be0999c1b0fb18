package rules

import (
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
	if isTied || account.Ever(model.ContentsVetted|model.Recorded) || b.isKeyOfState(account) {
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

func (b bindings) isKeyOfState(account *model.Account) bool {
	return b.ins.AnyAccount(func(a *model.Account) bool { return a.HoldsState() && a.Seeds.HasKey(account) })
}
