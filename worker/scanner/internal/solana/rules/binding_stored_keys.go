package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/roles"
)

func (b bindings) checkStoredKeys(holder *model.Account) (reported bool) {
	for _, key := range b.keysOf(holder) {
		isDemanded := holder.Demands(key.Path)
		keyName := roles.Stem(key.Path)
		for _, other := range b.ins.Accounts {
			if isDemanded && !b.isOnlyTokensMint(holder, key, other) {
				continue
			}
			precedent, meant := b.isMeant(holder, key, keyName, other)
			if meant && b.isLoose(holder, key, other) && !b.heeds(holder, key.Path, other) {
				b.report(holder, key, other, precedent)
				reported = true
			}
		}
	}
	return reported
}

// isOnlyTokensMint reports whether a stored mint is compared with that of a token account alone, which says nothing
// of a mint whose supply is read unless a call always has the token program compare the two.
func (b bindings) isOnlyTokensMint(holder *model.Account, key *model.StoredKey, mint *model.Account) bool {
	if !mint.IsMint() || !mint.ReadsField("supply") || len(mint.Links) > 0 {
		return false
	}
	isOther := func(l model.Link) bool { return l.Own.HasPath(key.Path) && l.Other.Name != "mint" }
	isVouchedFor := b.ins.AnyCPI(func(c *model.CPI) bool { return c.Mint == mint && !c.Branch.IsOptional() })
	return !holder.Linked(isOther) && !isVouchedFor
}

// heeds reports whether the instruction tests a stored address in any way, derives another from it, or replaces it.
func (b bindings) heeds(holder *model.Account, fieldPath string, candidate *model.Account) bool {
	isField := func(v *model.Value) bool {
		return v.Kind == model.State && v.Account == holder && v.HasPath(fieldPath)
	}
	replaces := func(w model.Write) bool {
		// A part that was copied out and is stored back still has its addresses.
		isPutBack := w.Value.Kind == model.State && w.Value.Account == holder
		isRebuilt := w.Field == "" && w.Value.From(model.FromAbsentCode) && w.Value.Account != holder
		return isRebuilt || w.Path() == fieldPath || strings.HasPrefix(fieldPath, w.Path()+".") && !isPutBack
	}
	isCandidate := func(v *model.Value) bool { return v.Kind == model.Key && v.Account == candidate }
	isTest := func(c model.Check) bool {
		if sides := c.Test.Parts; len(sides) == 2 && sides[0].Account == holder && sides[1].Kind == model.Address {
			// The holder's own address is derived from it.
			return false
		}
		// Asking whether some other account is that one says nothing about the candidate.
		keepsApart := c.Test.Name == "==" && !c.Truth || c.Test.Name == "!=" && c.Truth
		return c.Test.Any(isField) && (c.Test.Any(isCandidate) || c.Binds() && !keepsApart && c.Test.Any(isAnyKey))
	}
	return !b.Budget.Spend(len(b.ins.Checks)) || holder.AnyWrite(replaces) || slices.ContainsFunc(b.ins.Checks, isTest)
}

func isAnyKey(v *model.Value) bool { return v.Kind == model.Key }

// isLoose reports whether a caller can pass another account for the one that is meant, to some effect.
func (b bindings) isLoose(holder *model.Account, key *model.StoredKey, other *model.Account) bool {
	isSettled := holder.MayBeComparedWith(other) || b.Anchored(other) || b.Tied(holder, other)
	isNeverCompared := len(key.Compared) == 0
	isNeedless := isNeverCompared && (isOnlyProgramsSigner(b.ins, other) || b.listsThemAll(holder, key)) ||
		b.leavesListAlone(holder, key, other)
	if isSettled || isNeedless || !b.matters(other) || !b.matters(holder) {
		return false
	}
	// Absent code may have tied a bare address to something else that goes with the holder.
	if other.Bare() && other.Ever(model.KeyVetted) && holder.Pinned(holder.Point) {
		return false
	}
	if b.shareAChild(holder, other) || b.takesPart(other, holder) || b.isForCallee(holder, other) {
		return false
	}
	isUpToCaller := isCallersOwn(b.ins, other) && !b.isAppointedPayee(key, other)
	if isUpToCaller || other.Ever(model.Recorded) && !other.HoldsState() {
		return false
	}
	// Where no instruction shows how the two are compared, any agreement between them will do.
	// Another program's record knows nothing of this one's, so it cannot agree with it.
	isOutsider := other.Decl == nil && other.Wrapper == model.Raw && other.HoldsState() && len(key.Assigned) > 0
	if isNeverCompared && !isOutsider && b.agreeEnough(holder, key, other) && !mayPaySelf(b.ins, other) {
		return false
	}
	return !b.goesWithTwin(holder, other)
}

// isOnlyProgramsSigner reports whether an account is there to be signed for. The runtime compares it with the seeds.
func isOnlyProgramsSigner(ins *model.Instruction, account *model.Account) bool {
	hasOtherPart := func(c *model.CPI) bool {
		isAuthority := c.Authority == account && c.From != account && c.Signed && c.Target == model.TokenProgram
		return !isAuthority && slices.Contains(c.Accounts, account)
	}
	isSignedFor := account.Bare() && account.Ever(model.ProgramSigned)
	return isSignedFor && !account.Ever(model.Credited) && !ins.AnyCPI(hasOtherPart)
}

// listsThemAll reports whether the program's one such record takes every account of a type into a list as it is made.
func (b bindings) listsThemAll(holder *model.Account, key *model.StoredKey) bool {
	isEnrolment := func(p model.Precedent) bool {
		isPush := func(w model.Write) bool { return w.Op == "push" && w.Path() == key.Path }
		return p.Account.MayBeNew() && p.Holder.AnyWrite(isPush)
	}
	return b.Anchored(holder) && slices.ContainsFunc(key.Assigned, isEnrolment)
}

// leavesListAlone reports whether a key is in the entries of a list that the instruction does not change, and the
// account has the same parent as the list's holder. A borrower need not have deposited in the reserve that lends.
func (b bindings) leavesListAlone(holder *model.Account, key *model.StoredKey, other *model.Account) bool {
	list, _, isNested := strings.Cut(key.Path, ".")
	field := holder.Field(list)
	if !isNested || field == nil || field.Type.Kind != ast.Array && field.Type.Name != "Vec" {
		return false
	}
	changesList := holder.AnyWrite(func(w model.Write) bool { return strings.HasPrefix(w.Path(), list) })
	isParent := func(a *model.Account) bool { return holder.Names(a) && other.Names(a) }
	return !changesList && !other.Ever(model.Remaining) && b.ins.AnyAccount(isParent)
}

// agreeEnough is Agree, unless a record is opened for one other and is now used up for it. That the two have a parent
// in common leaves it free to be a sibling's.
func (b bindings) agreeEnough(holder *model.Account, key *model.StoredKey, other *model.Account) bool {
	isOpenedFor := func(p model.Precedent) bool { return p.Holder.Fresh() && p.Account.TypeID() == other.TypeID() }
	isUsedUp := holder.Closing != nil || holder.AnyWrite(raisesFlag) || holder.AnyWrite(isLowering)
	if other.HoldsState() && isUsedUp && slices.ContainsFunc(key.Assigned, isOpenedFor) {
		isHeld := slices.ContainsFunc(b.ins.Signers, holder.Names) || holder.SeededBySigner()
		sharesField := holder.Linked(func(l model.Link) bool { return l.Other.Account == other })
		return sharesField || isHeld && b.Agree(holder, other)
	}
	return b.Agree(holder, other)
}

// isAppointedPayee reports whether an authority's transfer goes to the account that other instructions have to pay.
func (b bindings) isAppointedPayee(key *model.StoredKey, payee *model.Account) bool {
	isNamesake := len(key.Compared) > 0 && roles.Stem(key.Path) == roles.Stem(payee.Name)
	return isNamesake && isPrivileged(b.ins) && isPaidOut(b.ins, payee) && payee.Ever(model.InCPI)
}

// goesWithTwin reports whether an account is that of a second record of the holder's type, as on the other side of a
// swap or further down a list.
func (b bindings) goesWithTwin(holder, other *model.Account) bool {
	return b.ins.AnyAccount(func(a *model.Account) bool {
		isListedWith := a.Ever(model.Remaining) && other.Ever(model.Remaining) && a.Names(other)
		return a != holder && a.TypeID() == holder.TypeID() && (isListedWith || b.Tied(a, other) && !other.HoldsState())
	})
}

// mayPaySelf reports whether the caller pays into a token account that may be their own, as one of the right mint may.
func mayPaySelf(ins *model.Instruction, payee *model.Account) bool {
	return payee.IsToken() && ins.AnyCPI(func(c *model.CPI) bool {
		return c.To == payee && c.Moves() && c.PaidByCaller() && !hasKnownHolder(payee, c.Point)
	})
}

// shareAChild reports whether an account that is in use derives from the holder and from a record that stores
// the other's address. The instruction that made it has seen them together.
func (b bindings) shareAChild(holder, other *model.Account) bool {
	namesOther := func(seed *model.Value) bool {
		return seed.Kind == model.Key && seed.Account != holder && seed.Account.Names(other)
	}
	return b.ins.AnyAccount(func(child *model.Account) bool {
		isInUse := !child.MayBeNew() && (child.HoldsState() || child.Ever(model.TokenChecked))
		return isInUse && child.Seeds.HasKey(holder) && slices.ContainsFunc(child.Seeds, namesOther)
	})
}

// takesPart reports whether a signer's own record has a receipt with the other account, as a voter's has with
// a proposal. It then need not be the one that opened that.
func (b bindings) takesPart(record, venue *model.Account) bool {
	if !slices.ContainsFunc(b.ins.Signers, record.Names) {
		return false
	}
	return b.ins.AnyAccount(func(receipt *model.Account) bool {
		refersTo := func(a *model.Account) bool {
			isStored := func(l model.Link) bool {
				return l.Own.Type == "Pubkey" && l.Own.Holder == nil && l.Other.Account == a
			}
			return receipt.Seeds.HasKey(a) || receipt.Linked(isStored)
		}
		return receipt.HoldsState() && refersTo(record) && refersTo(venue)
	})
}

// isForCallee reports whether an address that another program's record stores only goes into a call, which
// is left to check it.
func (b bindings) isForCallee(holder, other *model.Account) bool {
	known := b.ins.Schema.Of(holder)
	isHere := func(p model.Precedent) bool { return p.Instruction.Func.File.SharesCrate(b.ins.Func.File) }
	isKeptHere := slices.ContainsFunc(known.Created, isHere) || len(known.Created) == 0 && len(known.Varied) > 0
	isForeign := holder.Decl != nil && !holder.Decl.File.SharesCrate(b.ins.Func.File) && !isKeptHere
	if !isForeign || !other.Bare() || len(other.Reads) > 0 {
		return false
	}
	return isHandedOver(b.ins, other)
}

// matters reports whether the instruction does anything with an account.
func (b bindings) matters(account *model.Account) bool {
	readsSupply := account.ReadsField("supply")
	// The token program mints only into an account of the same mint.
	mintsToVault := b.ins.AnyCPI(func(c *model.CPI) bool {
		return c.Mints() && c.Mint == account && c.To != nil && c.To.Stored()
	})
	mintsElsewhere := b.ins.AnyCPI(func(c *model.CPI) bool {
		return c.Mint == account && (c.To == nil || !c.To.Stored())
	})
	if mintsToVault && !mintsElsewhere && !readsSupply {
		return false
	}
	if !account.IsMint() {
		return account.HoldsState() || hasPart(b.ins, account) || account.Ever(model.BalanceRead)
	}
	return readsSupply || b.ins.AnyCPI(func(c *model.CPI) bool {
		if !c.Moves() {
			return slices.Contains(c.Accounts, account)
		}
		return c.Target == model.TokenProgram && decidesToken(account, c)
	})
}

// decidesToken reports whether nothing but a mint says which token a transfer moves. The token program
// makes the mint and both ends agree, so an end that is fixed in another way fixes all three.
func decidesToken(mint *model.Account, transfer *model.CPI) bool {
	follows := func(end *model.Account) bool {
		return end != nil && (end.Seeds.HasKey(mint) || end.Names(mint))
	}
	isFixed := func(end *model.Account) bool {
		if end == nil || end.Stored() || end.Ever(model.KeyVetted) {
			return true
		}
		// An account that is made here takes whichever mint it is given, wherever it lies.
		isAtOwnAddress := end.Seeds != nil && !end.Seeds.HasKey(mint) && !end.Init
		return isAtOwnAddress ||
			end.Linked(func(l model.Link) bool { return l.Own.Name == "mint" && l.Other.Account != mint })
	}
	isInvolved := transfer.Mint == mint || follows(transfer.From) || follows(transfer.To)
	return isInvolved && !isFixed(transfer.From) && !isFixed(transfer.To)
}

func (b bindings) report(
	holder *model.Account, key *model.StoredKey, other *model.Account, precedent *model.Precedent,
) {
	hit := b.Reportf(other.Point.Site, "`%s` never compares `%s` with `%s.%s`, so a caller can pass one that does "+
		"not belong with that `%s`.", b.ins.Name, nameOf(other), nameOf(holder), key.Path, nameOf(holder))
	declared(hit, holder).Cause = other
	b.relateUse(hit, other, holder)
	switch {
	case len(key.Compared) > 0:
		example := cmp.Or(precedent, &key.Compared[0])
		hit.Relate(example.Site, "`"+example.Instruction.Name+"` ties them together")
	case precedent != nil:
		cite(hit, precedent, "stores the address").Confidence = withoutPrecedent(b.ins, report.MediumConfidence)
	default:
		hit.Severity, hit.Confidence = report.Medium, withoutPrecedent(b.ins, report.MediumConfidence)
	}
	// Whoever governs the holder gains nothing by handing a callee the wrong account.
	isOwnSlip := other.Bare() && isHandedOver(b.ins, other) && slices.ContainsFunc(b.ins.Appointees, holder.Names)
	if b.ins.IsForProgramAuthority() || isOwnSlip && !isUsers(b.ins) {
		hit.Severity = report.Medium
	}
}

// checkMove finds a balance that goes from one record to another of its type, which may have another parent.
func (b bindings) checkMove(to *model.Account) {
	from := first(b.ins.Accounts, func(a *model.Account) bool {
		return a != to && a.TypeID() == to.TypeID() && movesBetween(a, to)
	})
	if from == nil || to.Pinned(to.Point) || to.MayBeComparedWith(*from) || b.Agree(to, *from) {
		return
	}
	for _, key := range b.ins.Schema.Of(to).Keys {
		parent := first(key.Compared, func(p model.Precedent) bool {
			return p.Account.HoldsState() && !b.ins.Schema.Of(p.Account).Singleton
		})
		if parent != nil && !to.Compares(key.Path) {
			hit := b.Reportf(to.Point.Site, "`%s` moves a balance from `%s` to `%s` and never compares their `%s`, so "+
				"what was paid into one `%s` can be taken out of another.",
				b.ins.Name, nameOf(*from), nameOf(to), key.Path, parent.Account.Type)
			declared(hit, *from).Cause = to
			return
		}
	}
}

func movesBetween(from, to *model.Account) bool {
	return from.AnyWrite(func(debit model.Write) bool {
		return debit.Op == "-" && debit.Holder == nil && to.AnyWrite(func(credit model.Write) bool {
			return credit.Op == "+" && credit.Field == debit.Field && credit.Value.Same(debit.Value)
		})
	})
}
