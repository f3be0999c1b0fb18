package powers

import (
	"fmt"
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// maxMarkets bounds the variables and lists that are tried as the one which holds the pair.
const maxMarkets = 8

// findTraps looks for a token that can be bought and not sold, and returns the checks that make it so.
// The code seldom shows which address is the pair, so each that it could be is tried in turn.
func (u *unit) findTraps() map[analysis.Site]bool {
	traps := map[analysis.Site]bool{}
	// An exchange sells through transferFrom, so what only transfer refuses traps nobody.
	isDirect := func(transfer *facts.Transfer) bool { return transfer.Spender == nil }
	sales := slices.DeleteFunc(slices.Clone(u.Token.Transfers), isDirect)
	if len(sales) == 0 || len(u.Absent) > 0 {
		sales = u.Token.Transfers
	}
	for _, transfer := range slices.Concat(sales, u.Token.Approvals) {
		obstacles := u.obstaclesOf(transfer)
		for _, named := range u.possibleMarkets(transfer) {
			t := trapSearch{u, transfer, named, map[stage]*scene{}}
			for _, o := range obstacles {
				if !traps[o.Site] && !o.Implicit && u.budget.Spend(10) && t.judge(o) {
					traps[o.Site] = true
				}
			}
		}
	}
	return traps
}

// possibleMarkets starts with nil, which stands for the pairs that the code is seen to create.
func (u *unit) possibleMarkets(transfer *facts.Transfer) []*facts.Place {
	places := []*facts.Place{nil}
	add := func(load *facts.Term) {
		place := load.Place
		isKnown := u.markets[place] || u.marketLists[place] || u.staff[place] || u.isBook(place)
		if !isKnown && len(places) <= maxMarkets && !slices.Contains(places, place) {
			places = append(places, place)
		}
	}
	u.eachTest(transfer, func(t *facts.Term) {
		for _, account := range [...]*facts.Term{transfer.To, transfer.From} {
			if other := comparedWith(t, account); other.Is(facts.Load) && len(other.Args) == 0 {
				add(other)
			}
			if t.Op == facts.Load && t.Place.Type == "bool" && len(t.Args) == 1 && t.Args[0] == account {
				add(t)
			}
		}
	})
	return places
}

// admitsListedContracts recognises a ban on contracts from which a pair can be exempted.
func admitsListedContracts(o obstacle, transfer *facts.Transfer) bool {
	all := &facts.Term{Args: o.tests()}
	isOfRecipient := func(t *facts.Term) bool {
		isLookup := t.Op == facts.Load && slices.Contains(t.Args, transfer.To)
		return isLookup || comparedWith(t, transfer.To).Is(facts.Load)
	}
	return all.Find(func(t *facts.Term) bool { return codeOwner(t) != nil }) != nil && all.Find(isOfRecipient) != nil
}

// trapSearch judges one transfer function on one assumption about the pair.
type trapSearch struct {
	*unit
	transfer *facts.Transfer
	named    *facts.Place
	scenes   map[stage]*scene
}

type stage struct {
	transfer *facts.Transfer
	trade    trade
	share    float64
}

func (t trapSearch) scene(at stage) *scene {
	if t.scenes[at] == nil {
		t.scenes[at] = t.play(at.transfer, at.trade, at.share)
		t.scenes[at].settled, t.scenes[at].named = true, t.named
	}
	return t.scenes[at]
}

func (t trapSearch) stops(o obstacle, trade trade, share float64) outcome {
	return t.scene(stage{t.transfer, trade, share}).stops(o)
}

// judge records the trap that an obstacle is, and reports whether it is one.
func (t trapSearch) judge(o obstacle) bool {
	stop := t.stops(o, sale, smallShare)
	if stop.level <= chance || admitsListedContracts(o, t.transfer) {
		return false
	}
	// What singles out the pair is aimed at sales.
	between := t.stops(o, gift, smallShare)
	isAimed := between.level == never || between.level == byOwner && between.personal
	power := facts.Power{Kind: report.Block, Backdoor: facts.SellTrap, Doubtful: t.named != nil && !isAimed}
	isShutAtWill := stop.level == byOwner && stop.initial
	switch {
	case stop.level == standing:
		isForAll := t.stops(o, sale, largeShare).level == standing
		if !isForAll || !t.sparesInsiders(o, stop) || t.isPurchaseStopped() {
			return false
		}
		power.Entry, power.Site, power.Role = t.transfer.Entry, o.Site, t.roleExempt(o, stop)
		power.Description = fmt.Sprintf("Anyone can buy, but %s stops an ordinary holder from selling.", quote(o.Site))
		t.record(power)
	case stop.personal || stop.lever.place == nil:
		return false
	case stop.lever.place.Type != "bool" && !isShutAtWill:
		// A limit on sales is an open power, unless it lets none through from the start.
		return false
	case !isShutAtWill && t.scene(stage{t.transfer, sale, smallShare}).passes(o.Gate).personal:
		// The switch matters only to accounts that were picked out before.
		return false
	default:
		if t.stops(o, purchase, smallShare).level != never || t.named != nil && !isAimed {
			return false
		}
		power.Entry, power.Site, power.Doubtful = stop.lever.Entry, stop.lever.shownAt(), t.named != nil && !stop.exempt
		const format = "%s, and %s then stops sales while buying goes on."
		power.Description = fmt.Sprintf(format, setting(stop.lever), quote(o.Site))
		t.grant(power, stop.lever.roles...)
	}
	return true
}

// sparesInsiders guards a guess at the pair. What nobody gets past is a list of barred recipients, and no pair.
func (t trapSearch) sparesInsiders(o obstacle, stop outcome) bool {
	if t.named == nil {
		return true
	}
	if t.named.Type != "bool" {
		return stop.exempt
	}
	isSpared := func(insider *facts.Term) bool {
		s := t.playInsider(t.transfer, sale, insider)
		s.settled, s.named = true, t.named
		return s.stops(o).level != standing
	}
	return slices.ContainsFunc(t.insidersOf(t.transfer, t.transfer.From, t.transfer.Spender), isSpared)
}

// isPurchaseStopped reports whether nobody could have bought in the first place. A pair pays out with transfer.
func (t trapSearch) isPurchaseStopped() bool {
	canPayOut := len(t.Absent) > 0
	for _, transfer := range t.Token.Transfers {
		if transfer.Spender != nil {
			continue
		}
		buying := t.scene(stage{transfer, purchase, smallShare})
		isStanding := func(o obstacle) bool { return !o.Implicit && buying.stops(o).level == standing }
		if slices.ContainsFunc(t.obstaclesOf(transfer), isStanding) {
			return true
		}
		canPayOut = true
	}
	return !canPayOut
}

// roleExempt returns the role that decides who gets past a trap, or nil.
func (t trapSearch) roleExempt(o obstacle, stop outcome) *facts.Role {
	if stop.lever != nil {
		return stop.lever.roles[0]
	}
	tests := o.tests()
	for _, a := range t.acts {
		for _, role := range a.roles {
			isTested := func(test *facts.Term) bool { return test.Find(isLoadOf(role.Place)) != nil }
			if role.Place != nil && role.Place != t.named && slices.ContainsFunc(tests, isTested) {
				return role
			}
		}
	}
	return nil
}
