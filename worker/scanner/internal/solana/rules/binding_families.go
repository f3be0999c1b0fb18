package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// These find records that belong to a family, in an instruction that does not ask whether it is the same one.

// areStrangers reports whether nothing in sight, or out of it, relates two accounts.
func (b bindings) areStrangers(a, other *model.Account) bool {
	return !a.MayBeComparedWith(other) && !b.Tied(a, other) && !b.Agree(a, other) && !b.shareAChild(a, other)
}

// flowsInto reports whether a figure of one account goes into what is added to or taken from another.
func flowsInto(from, to *model.Account) bool {
	return to.AnyWrite(func(w model.Write) bool { return isSum(w) && w.Value.Any(stateOf(from)) })
}

// parentKey returns the field in which an account stores the address of a record of which there are many.
func (b bindings) parentKey(child *model.Account, fits func(parent *model.Account) bool) *model.StoredKey {
	isParent := func(p model.Precedent) bool {
		return p.Account.HoldsState() && p.Holder.MayBeNew() && !b.ins.Schema.Of(p.Account).Singleton && fits(p.Account)
	}
	for _, key := range b.ins.Schema.Of(child).Keys {
		if slices.ContainsFunc(key.Assigned, isParent) && !child.Compares(key.Path) {
			return key
		}
	}
	return nil
}

// checkKin finds a record that counts towards another, when each names a parent and no parent is at hand.
func (b bindings) checkKin(from *model.Account) {
	for _, to := range b.ins.Accounts {
		if to.TypeID() == from.TypeID() || !to.Existing() || !flowsInto(from, to) || !b.areStrangers(from, to) {
			continue
		}
		key, parent := b.absentParent(from, to)
		if key == nil || b.ins.IsForProgramAuthority() {
			continue
		}
		hit := b.Reportf(from.Point.Site, "`%s` counts `%s` towards `%s` and never compares their `%s`, so one from "+
			"another `%s` counts too.", b.ins.Name, nameOf(from), nameOf(to), key.Path, parent.Type)
		b.relateUse(declared(hit, to), to)
		hit.Confidence, hit.Cause = withoutPrecedent(b.ins, report.MediumConfidence), from
		return
	}
}

// absentParent finds a key of one record for a kind of parent that another has too, and that is not at hand.
func (b bindings) absentParent(record, other *model.Account) (key *model.StoredKey, parent *model.Account) {
	key = b.parentKey(record, func(p *model.Account) bool {
		parent = p
		isAlike := func(a *model.Account) bool { return a.TypeID() == p.TypeID() }
		return !b.ins.AnyAccount(isAlike) && b.parentKey(other, isAlike) != nil
	})
	return key, parent
}

// checkForeignGovernor finds a record whose authority changes the settings of another, which may have another parent.
func (b bindings) checkForeignGovernor(governor *model.Account) {
	if !slices.ContainsFunc(b.ins.Appointees, governor.Names) || len(b.ins.Appointees) > 1 || governor.Changed() {
		return
	}
	for _, subject := range b.ins.Accounts {
		if subject.TypeID() == governor.TypeID() || !subject.Existing() || setting(b.ins, subject) == nil {
			continue
		}
		// A number that they share, such as a tier, is the same in every family.
		isKey := func(l model.Link) bool { return l.Other.Account == governor && !isNumber(l.Other) }
		sharesKey := subject.Linked(isKey)
		isSigners := slices.ContainsFunc(b.ins.Signers, subject.Names)
		if sharesKey || isSigners || b.Tied(governor, subject) || governor.MayBeComparedWith(subject) {
			continue
		}
		if key, parent := b.absentParent(governor, subject); key != nil {
			hit := b.Reportf(governor.Point.Site, "`%s` lets the authority of `%s` change `%s` and never compares "+
				"their `%s`, so that of another `%s` will do.",
				b.ins.Name, nameOf(governor), nameOf(subject), key.Path, parent.Type)
			declared(hit, subject).Confidence, hit.Cause = report.MediumConfidence, governor
			return
		}
	}
}

func isNumber(v *model.Value) bool {
	bits, _ := model.Width(v.Type)
	return bits > 0
}

// checkParentID finds a record that keeps the number of its parent, and is used with a parent of any number.
func (b bindings) checkParentID(child *model.Account) {
	for _, id := range b.ins.Schema.Of(child).Parents {
		isAlike := func(a *model.Account) bool { return a.TypeID() == id.Holder.TypeID() }
		parent := first(b.ins.Accounts, isAlike)
		goesWithChild := func(a *model.Account) bool {
			isDemanded := child.Linked(func(l model.Link) bool { return l.Other.Account == a && l.Binds() })
			return isAlike(a) && (isDemanded || b.Tied(child, a) || child.MayBeComparedWith(a))
		}
		if parent == nil || b.Anchored(*parent) || b.ins.AnyAccount(goesWithChild) {
			continue
		}
		if looksAt(b.ins, child, id.Field) || !(*parent).Changed() && !child.Changed() {
			continue
		}
		hit := b.Reportf(child.Point.Site, "`%s` never compares `%s.%s` with `%s`, so a caller can pass one that "+
			"belongs to another `%s`.", b.ins.Name, nameOf(child), id.Field, nameOf(*parent), (*parent).Type)
		b.relateUse(cite(hit, &id.Precedent, "stores the number"), *parent)
		hit.Confidence, hit.Cause = withoutPrecedent(b.ins, report.MediumConfidence), child
		return
	}
}

// checkLooseItem finds an account from a list that is relied on and compared with nothing, though a record at hand
// lists accounts of its type.
func (b bindings) checkLooseItem(item *model.Account) {
	// That it names further accounts in the list, such as its price feed, says nothing about itself.
	namesNext := func(l model.Link) bool { return l.Other.Kind == model.Key && l.Other.Account.Point.Repeats }
	isTied := item.Linked(func(l model.Link) bool {
		return l.Own.Kind == model.Key || l.Other.Kind != model.Const && !namesNext(l)
	})
	isLoose := item.Point.Repeats && (item.Decl != nil || item.Linked(namesNext)) && !isTied
	if !isLoose || item.Changed() || item.Ever(model.KeyVetted|model.InCPI|model.Recorded) {
		return
	}
	weighs := func(c model.Check) bool { return !c.Repeats && c.IsDemand() && c.Test.Any(stateOf(item)) }
	if !item.Linked(namesNext) && !b.decides(item) && !slices.ContainsFunc(b.ins.Checks, weighs) {
		return
	}
	namesItem := namesSuch(func(a *model.Account) bool { return a.TypeID() == item.TypeID() })
	for _, holder := range b.ins.Accounts {
		key := first(b.ins.Schema.Of(holder).Keys, namesItem)
		if key != nil && holder.Existing() && !holder.MayBeComparedWith(item) {
			hit := b.Reportf(item.Point.Site, "`%s` relies on each `%s` in a list of accounts and never "+
				"compares it with `%s.%s`, so a caller can list any.",
				b.ins.Name, item.Type, nameOf(holder), (*key).Path)
			declared(hit, holder).Cause = item
			return
		}
	}
}
