package powers

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/facts"
)

// unknownCaller holds the powers that no test of the caller is seen to guard.
const unknownCaller = "an unknown caller"

// unmask restates `x += isOwner ? n : 0`, which anyone may do, as the owner's `x += n`.
func (u *unit) unmask(a *act) {
	if a.change != facts.Adds && a.change != facts.Subtracts || !a.by.Is(facts.OneOf) || len(a.by.Args) != 2 {
		return
	}
	for i, amount := range a.by.Args {
		if roles := u.rolesOf(u.choice(a.by, i)); len(roles) > 0 && a.by.Args[1-i].IsZero() {
			a.roles, a.by = roles, amount
			return
		}
	}
}

// isUnexplained recognises a function of a token that does nothing but set, or cut, the record of an account that its
// caller names. No holder has a use for that, so it counts as a power however well its test of the caller is hidden.
func (u *unit) isUnexplained(a *act) bool {
	if u.Token == nil || u.Token.Collectible || len(a.keys) != 1 || !isNamedAccount(a.holder()) {
		return false
	}
	if u.transfers[a.Entry] != nil || len(a.Entry.Unseen) > 0 || !u.budget.Spend(len(a.Entry.Effects)) {
		return false
	}
	isCut := u.balances[a.place] && a.change != facts.Adds
	isLookedUp := func(t *facts.Term) bool { return t.Op == facts.Time || t.Op == facts.Load && len(t.Args) > 0 }
	if !isCut && (a.change != facts.Sets || a.by.FindOperand(isLookedUp) != nil) {
		return false
	}
	isOfAccount := func(t *facts.Term) bool { return t.Is(facts.Load) && slices.Contains(t.Args, a.holder()) }
	entitles := func(guard *facts.Guard) bool {
		isAgreed := guard.Kind == facts.HasSignature || guard.Kind == facts.Holds && mentions(guard.Test, a.holder())
		return isAgreed || testsPayment(guard) || !isCut && guard.Test.Find(isOfAccount) != nil
	}
	isAlong := func(other *act) bool {
		if other.place == a.place {
			return facts.Same(other.holder(), a.holder())
		}
		return other.place != nil && len(other.keys) == 0 && other.change == facts.Sets
	}
	doesMore := u.some(u.actsOf[a.Entry], func(other *act) bool { return !isAlong(other) })
	return !doesMore && !slices.Contains(u.Hooks, a.Entry) && !a.guards().Mentions(entitles)
}

func isNamedAccount(key *facts.Term) bool {
	return key.Is(facts.Input) && key.Type == "address" || key.Is(facts.Member) && key.Args[0].Type == "address[]"
}

// flaggedRole recognises a test of a flag or number that only says whether the caller holds a role.
func (u *unit) flaggedRole(guard *facts.Guard) *facts.Role {
	isVariable := func(t *facts.Term) bool { return !u.isConstant(t) }
	flag := guard.Test.FindOperand(func(t *facts.Term) bool {
		return t.Op == facts.OneOf && len(t.Args) == 2 && !slices.ContainsFunc(t.Args, isVariable)
	})
	if flag == nil || guard.Test.Has(facts.Input) || !u.budget.Spend(4) {
		return nil
	}
	for i := range flag.Args {
		if roles := u.rolesOf(u.choice(flag, i)); len(roles) > 0 && u.isRefused(guard.Test, flag, flag.Args[1-i]) {
			return roles[0]
		}
	}
	return nil
}

// isConstant accepts a variable that nothing writes after deployment.
func (u *unit) isConstant(t *facts.Term) bool {
	return t.Op == facts.Const || t.Op == facts.Load && len(t.Args) == 0 && len(u.writers[t.Place]) == 0
}

// isRefused reports whether a test fails when a part of it has some value.
func (u *unit) isRefused(test, part, value *facts.Term) bool {
	u.deploy()
	deployed := &storing{unit: u, deploying: true}
	deployed.held = map[*facts.Term]span{part: deployed.span(value)}
	if test.Op < facts.Eq || test.Op > facts.Le {
		return test == part && deployed.span(part).hi == 0
	}
	holds, certain := compare(test.Op, deployed.span(test.Args[0]), deployed.span(test.Args[1]))
	return certain && !holds
}

// isNeverMet recognises the test of a flag that is false for good, as a decoy beside a test of the caller is.
func (u *unit) isNeverMet(guard *facts.Guard) bool {
	test := guard.Test
	if u.Token == nil || !test.Is(facts.Load) || !u.isConstant(test) || test.Place.Parent != nil {
		return false
	}
	u.deploy()
	return u.initial[test.Place].hi == 0
}

// disguisedRole recognises a test of the caller that goes through a hash, arithmetic or a list of numbers.
func (u *unit) disguisedRole(guard *facts.Guard) *facts.Role {
	test := guard.Test
	if !test.Has(facts.Caller) || test.Has(facts.Input) || test.Has(facts.Payment) || test.Has(facts.Time) {
		return nil
	}
	if test.Op == facts.Eq && test.Args[0].From(facts.Caller) != test.Args[1].From(facts.Caller) {
		if load := test.FindOperand(func(t *facts.Term) bool { return t.Op == facts.Load }); load != nil {
			return u.unlistedRole(strings.TrimLeft(load.Place.Name, "_"), load.Place)
		}
		if test.Args[0].Is(facts.Caller) || test.Args[1].Is(facts.Caller) {
			return nil
		}
		return u.unlistedRole("a disguised address", nil)
	}
	if list := listDemanded(test); list != nil {
		return u.unlistedRole(strings.TrimLeft(list.Name, "_"), list)
	}
	return nil
}

// senderRole returns the role whose tokens a transferFrom must move, or nil. Only that role can have allowed it.
func (u *unit) senderRole(guard *facts.Guard) *facts.Role {
	for _, transfer := range u.Token.Transfers {
		sender := comparedWith(guard.Test, transfer.From)
		if transfer.Spender == nil || !guard.Test.Is(facts.Eq) || !sender.Is(facts.Load) || !u.gatesAnEntry(sender.Place) {
			continue
		}
		for _, use := range sender.Place.Uses {
			if use.Kind == facts.AsAuthority && use.Guard.Role != nil && use.Guard.Role.Place == sender.Place {
				return use.Guard.Role
			}
		}
	}
	return nil
}

// listDemanded returns the list of a test that fails for a caller whose entry in it is zero, or nil.
func listDemanded(test *facts.Term) *facts.Place {
	if len(test.Args) != 2 || test.Op < facts.Eq || test.Op > facts.Le {
		return nil
	}
	entry, limit := test.Args[0], test.Args[1]
	if limit.Is(facts.Load) {
		entry, limit = limit, entry
	}
	if !entry.Is(facts.Load) || len(entry.Args) != 1 || !entry.Args[0].Is(facts.Caller) || limit.Number == nil {
		return nil
	}
	left, right := exactly(0), exactly(numberOf(limit))
	if limit == test.Args[0] {
		left, right = right, left
	}
	if holds, _ := compare(test.Op, left, right); holds {
		return nil
	}
	return entry.Place
}
