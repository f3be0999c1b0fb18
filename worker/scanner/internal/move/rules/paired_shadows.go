package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// A program often keeps a number beside some funds or another number, and changes the two by the same amount.

// checkShadows reports the one function that changes an amount and leaves its shadow behind.
func checkShadows(pass *analysis.Pass, program *facts.Program) {
	for _, shadow := range program.Places {
		if !isInteger(shadow) || len(shadow.Writers) > mostCallers {
			continue
		}
		i := slices.IndexFunc(shadow.Writers, isAmountChange)
		if i < 0 {
			continue
		}
		first := shadow.Writers[i]
		for _, other := range first.Entry.Effects[:min(len(first.Entry.Effects), mostEffects)] {
			if !movesWith(first, other) || !isBeside(first, other) {
				continue
			}
			if pass.Budget.Spend(8*len(other.Place.Writers)) && follows(pass, shadow, other.Place) {
				checkShadow(pass, shadow, other.Place)
			}
		}
	}
}

func isAmountChange(e *facts.Effect) bool {
	return isAdjustment(e) && !e.Value.Is(facts.Const) && !e.Entry.Once
}

// movesWith reports whether two writes move different places in one direction by one amount.
func movesWith(a, b *facts.Effect) bool {
	return b.Kind == a.Kind && b.Value == a.Value && b.Place != a.Place
}

// isBeside reports whether a write is to the same object as another, and not to one holder's part of it.
func isBeside(a, b *facts.Effect) bool {
	return a.Place.Container == b.Place.Container && len(a.Keys) <= len(b.Keys)
}

// isPrincipal tells what a caller asks for, pays in or redeems from interest and rewards, which are worked out.
func isPrincipal(change *facts.Effect) bool {
	amount := change.Value
	return amount.Is(facts.Input) || amount.Is(facts.Balance) || slices.ContainsFunc(change.Entry.Effects, isBurn)
}

// partner returns the write by which an entry moves a place along with a change, or nil.
func partner(change *facts.Effect, place *facts.Place) *facts.Effect {
	for _, other := range change.Entry.Effects {
		if other.Place == place && movesWith(change, other) {
			return other
		}
	}
	return nil
}

// follows reports whether most changes to a shadow go with a change to an amount.
func follows(pass *analysis.Pass, shadow, amount *facts.Place) bool {
	with, alone := 0, 0
	for _, change := range shadow.Writers {
		switch {
		case !pass.Budget.Spend(len(change.Entry.Effects)):
			return false
		case !isAmountChange(change):
		case partner(change, amount) != nil:
			with++
		default:
			alone++
		}
	}
	return with >= alone
}

func checkShadow(pass *analysis.Pass, shadow, amount *facts.Place) {
	var witnesses, unpaired []*facts.Effect
	for _, change := range firstFew(amount.Writers) {
		switch {
		case !pass.Budget.Spend(len(change.Entry.Effects)):
			return
		case !isAmountChange(change):
		case partner(change, shadow) != nil:
			witnesses = append(witnesses, change)
		case !touches(change.Entry, shadow) && !isAccountedFor(change) && !isSkim(change, shadow):
			unpaired = append(unpaired, change)
		}
	}
	isExact := isExactShadow(witnesses)
	if !isExact {
		// A role may add rewards, or take what is left over, without touching what users are owed.
		unpaired = slices.DeleteFunc(unpaired, func(e *facts.Effect) bool { return !isPrincipal(e) })
	}
	if len(unpaired) == 0 || len(witnesses) == 0 {
		return
	}
	lapse := unpaired[0]
	isElsewhere := func(other *facts.Effect) bool { return other.Site != lapse.Site }
	if slices.ContainsFunc(unpaired, isElsewhere) || !isExact && lapse.Demands(isPrivileged) {
		return
	}
	witness := witnesses[0]
	mayBeUnseen := len(lapse.Entry.Unseen) > len(witness.Entry.Unseen)
	if mayBeUnseen || !isInStep(shadow, lapse, witnesses) || !isWorkedWith(shadow) {
		return
	}
	hit := pass.Reportf(lapse.Via, "%s changes %s and leaves %s as it is, although %s moves the two together.",
		lapse.Entry.Name, amount.Name, shadow.Name, witness.Entry.Name)
	hit.Relate(lapse.Site, "changed here").Relate(witness.Via, "moved together here").Cause = lapse.Site
}

// isSkim recognises a role that takes only what lies there beyond the shadow.
func isSkim(change *facts.Effect, shadow *facts.Place) bool {
	leavesIt := func(g *facts.Guard) bool { return dependsOn(g.Test, shadow) && dependsOn(g.Test, change.Place) }
	return change.Demands(isPrivileged) && (change.Demands(leavesIt) || dependsOn(change.Value, shadow))
}

// isExactShadow reports whether a number counts some funds themselves, and not only what users are owed of them:
// it follows them at so many places in the code, in and out.
func isExactShadow(witnesses []*facts.Effect) bool {
	const fewestSites = 4
	sites := map[analysis.Site]bool{}
	rises, falls := false, false
	for _, witness := range witnesses {
		sites[witness.Site] = true
		rises, falls = rises || witness.Kind == facts.Adds, falls || witness.Kind == facts.Subtracts
	}
	return rises && falls && len(sites) >= fewestSites && isFundsPlace(witnesses[0].Place)
}

// isAccountedFor reports whether a change goes with another number beside it, or is undone in the same
// transaction, as a flash loan is.
func isAccountedFor(change *facts.Effect) bool {
	isBooked := func(other *facts.Effect) bool {
		if other == change || !other.Kind.Writes() || other.Place.Container != change.Place.Container {
			return false
		}
		isCleared := other.Kind == facts.Sets && change.Value.Is(facts.Load) && change.Value.Place == other.Place
		isAlike := isBeside(other, change) && other.Value == change.Value
		return isCleared || isAlike && (isInteger(other.Place) || other.Kind != change.Kind)
	}
	isLoan := func(g *facts.Guard) bool { return g.Kind == facts.Unseen && g.Test.Is(facts.Member) }
	return slices.ContainsFunc(change.Entry.Effects, isBooked) || change.Entry.Gate.Mentions(isLoan)
}

// isInStep reports whether the witnesses show that a shadow follows its amount in the direction of the lapse,
// and is no tally of all that ever came in or went out.
func isInStep(shadow *facts.Place, lapse *facts.Effect, witnesses []*facts.Effect) bool {
	rises, falls := false, false
	for _, witness := range witnesses {
		rises, falls = rises || witness.Kind == facts.Adds, falls || witness.Kind == facts.Subtracts
	}
	if rises && falls {
		return lapse.Kind == facts.Subtracts || !isGift(lapse.Entry)
	}
	isOneWay := !slices.ContainsFunc(shadow.Writers, func(write *facts.Effect) bool {
		return write.Kind == lapse.Kind || write.Kind == facts.Sets && !write.Entry.Once
	})
	if lapse.Kind == facts.Adds {
		// What only ever falls cannot have been meant to.
		return isOneWay && !isGift(lapse.Entry)
	}
	// What only ever rises is no mere tally if new shares are priced by it.
	pricesShares := func(use facts.Use) bool {
		return use.Kind == facts.AsRate && use.Entry == witnesses[0].Entry
	}
	return isOneWay && slices.ContainsFunc(shadow.Uses, pricesShares)
}

// isGift reports whether an entry takes funds and gives or notes nothing for them.
func isGift(entry *facts.Entry) bool {
	return !slices.ContainsFunc(entry.Effects, func(e *facts.Effect) bool {
		return isPayout(e) || e.Kind.Writes() && !isFundsPlace(e.Place)
	})
}

// isWorkedWith reports whether a test, a rate or a payment depends on a place.
func isWorkedWith(place *facts.Place) bool {
	return slices.ContainsFunc(firstFew(place.Uses), func(use facts.Use) bool { return len(use.Entry.Effects) > 0 })
}
