package model

import "slices"

// Ties is which of an instruction's accounts settle the addresses of which others.
type Ties struct {
	ins *Instruction
	// settledBy holds, for each account, itself and all those that settle its address, directly or not.
	settledBy []accountSet
	// surelyBy leaves out what only some runs compare.
	surelyBy []accountSet
	index    map[*Account]int
}

type accountSet [MaxAccounts / 64]uint64

func (s *accountSet) add(i int) { s[i/64] |= 1 << (i % 64) }

func (s *accountSet) has(i int) bool { return s[i/64]&(1<<(i%64)) != 0 }

func (s *accountSet) join(other accountSet) {
	for i := range s {
		s[i] |= other[i]
	}
}

// Ties works out the ties from the guards on each account. A comparison that some runs leave out ties
// its own two accounts, and is no link in a longer chain.
func (ins *Instruction) Ties() *Ties {
	count := len(ins.Accounts)
	t := &Ties{ins: ins, settledBy: make([]accountSet, count), index: make(map[*Account]int, count)}
	for i, account := range ins.Accounts {
		t.index[account] = i
		t.settledBy[i].add(i)
	}
	t.addLinks(Link.isCertain)
	for middle := range t.settledBy {
		for i := range t.settledBy {
			if t.settledBy[i].has(middle) {
				t.settledBy[i].join(t.settledBy[middle])
			}
		}
	}
	t.surelyBy = slices.Clone(t.settledBy)
	t.addLinks(Link.Enforced)
	return t
}

func (t *Ties) addLinks(counts func(Link) bool) {
	for i, account := range t.ins.Accounts {
		for _, link := range account.Links {
			if parent := link.sharedParent(); parent != nil && counts(link) {
				if at, known := t.index[parent]; known {
					t.settledBy[at].add(i)
				}
			}
			if link.Own.Kind != Key || !counts(link) || link.acceptsFreeSlot() {
				continue
			}
			link.eachSource(func(source *Account) {
				if at, known := t.index[source]; known {
					t.settledBy[i].add(at)
				}
			})
		}
	}
}

// sharedParent returns the account that a stored address has to name because it equals a sibling's, which does.
func (l Link) sharedParent() *Account {
	if l.Own.Kind != State || l.Other.Kind != State || !l.Binds() {
		return nil
	}
	for _, named := range l.Other.Account.Links {
		if named.Other.Kind == Key && named.Other.Account.HoldsState() && named.Own.Same(l.Other) && named.IsDemand() {
			return named.Other.Account
		}
	}
	return nil
}

// isCertain reports whether every run that takes the account meets the guard, if only as one of several alternatives.
// Of an account that is picked from a list on the way, or whose address is derived, that is assumed.
func (l Link) isCertain() bool {
	arm := l.Branch
	for arm != nil && arm.Clause {
		arm = arm.Parent
	}
	isPicked := l.Own.Account.Point.Branch != nil || l.Own.Account.Point.Repeats
	isMet := isPicked || l.Other.Kind == Address || l.Binds() && !arm.IsOptional()
	return isMet && l.Enforced() && !l.takesFreeSlot()
}

// acceptsFreeSlot reports whether the guard is half of `slot == key || slot == default`, which any account passes.
func (l Link) acceptsFreeSlot() bool {
	if l.Branch == nil || !l.Branch.Clause || l.Other.Kind != State || l.Other.Holder == nil {
		return false
	}
	return slices.ContainsFunc(l.Branch.Choice.Arms, func(arm *Branch) bool {
		sides := arm.Test.Parts
		return arm.Test.Name == "==" && len(sides) == 2 && sides[0].Same(l.Other) && sides[1].Name == "default"
	})
}

// takesFreeSlot reports whether the guard is a search of a list, into which the address is put if it is not there.
func (l Link) takesFreeSlot() bool {
	slot := l.Other
	return slot.Kind == State && slot.Holder != nil && slot.Account.AnyWrite(func(w Write) bool {
		return w.Value == l.Own && w.Field == slot.Name && w.Branch.IsOptional()
	})
}

// eachSource visits the accounts from which the guard takes an address. An address that is only
// a payload in some record's data settles nothing, since whoever wrote the record chose it.
func (l Link) eachSource(visit func(*Account)) {
	if other := l.Other; other.Kind == State && other.Type == "" && other.Holder != nil && other.Holder.Decl != nil {
		return
	}
	l.Other.Each(func(v *Value) {
		if v.Account != nil {
			visit(v.Account)
		}
	})
}

// Settles reports whether the choice of one account decides, or helps to derive, the other's address.
func (t *Ties) Settles(source, account *Account) bool {
	return t.settledBy[t.index[account]].has(t.index[source])
}

// Tied reports whether one of two accounts settles the other, or some record settles both.
func (t *Ties) Tied(a, b *Account) bool {
	return t.Settles(a, b) || t.Settles(b, a) || t.ins.AnyAccount(func(record *Account) bool {
		at := t.index[record]
		return record.HoldsState() && t.surelyBy[t.index[a]].has(at) && t.surelyBy[t.index[b]].has(at)
	})
}

// Agree reports whether both accounts settle some third one that exists, or have a field in common, and so must
// agree on it.
func (t *Ties) Agree(a, b *Account) bool {
	sharesField := a.Linked(func(l Link) bool { return l.Other.Account == b && l.Enforced() })
	return sharesField || t.ins.AnyAccount(func(third *Account) bool {
		return !third.Bare() && !third.Init && t.Settles(a, third) && t.Settles(b, third)
	})
}

// Anchored reports whether there is only one account that the program would accept here.
func (t *Ties) Anchored(account *Account) bool {
	isUnique := func(a *Account) bool {
		return t.ins.Schema.Of(a).Singleton || a.IsAtConstant()
	}
	return isUnique(account) || account.Linked(func(l Link) bool {
		return l.Own.Kind == Key && l.Other.Kind == State && isUnique(l.Other.Account)
	})
}
