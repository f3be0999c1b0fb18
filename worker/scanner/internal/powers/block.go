package powers

import (
	"fmt"
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// obstacle is something that a transfer must get past: a check, or a guard without which nothing moves.
type obstacle struct {
	facts.Check
	guard *facts.Guard
}

func (o obstacle) guards() facts.Gate {
	if o.guard == nil {
		return nil
	}
	return facts.Gate{o.guard}
}

// asksForEnough leaves out overflows and divisors, which do not keep anybody from spending what they lack.
func (o obstacle) asksForEnough() bool { return !o.Implicit || o.Test.Is(facts.Le) }

// tests lists the obstacle's own test, and those on the way to it.
func (o obstacle) tests() []*facts.Term {
	tests := []*facts.Term{o.Test}
	for guard := range slices.Concat(o.Gate, o.guards()).All() {
		tests = append(tests, guard.Test)
	}
	return tests
}

func (u *unit) obstaclesOf(transfer *facts.Transfer) []obstacle {
	obstacles, done := u.obstacles[transfer]
	if done {
		return obstacles
	}
	for _, check := range transfer.Checks {
		isMadeSure := func(guard *facts.Guard) bool { return facts.Same(guard.Test, check.Test) }
		if !check.Gate.Demands(isMadeSure) {
			obstacles = append(obstacles, obstacle{Check: check})
		}
	}
	// Absent modifiers make no check of their own, and old tokens return false where they could revert.
	for _, guard := range transfer.Entry.Gate {
		if guard.Evidence != facts.Proved && guard.Kind != facts.Either {
			obstacles = append(obstacles, obstacle{facts.Check{Site: guard.Site}, guard})
		}
	}
	for _, guard := range u.neededToMove(transfer) {
		obstacles = append(obstacles, obstacle{facts.Check{Site: guard.Site}, guard})
	}
	u.obstacles[transfer] = slices.Clip(obstacles)
	return u.obstacles[transfer]
}

// neededToMove returns the guards that every credit to the recipient is behind.
func (u *unit) neededToMove(transfer *facts.Transfer) (needed facts.Gate) {
	first := true
	for _, credit := range u.movesOf(transfer.Entry).credits {
		switch {
		case credit.Kind == facts.Mints, !slices.Contains(alternatives(credit.account), transfer.To):
		case first:
			needed, first = slices.Clone(credit.Gate), false
		default:
			isSkipped := func(guard *facts.Guard) bool { return !slices.Contains(credit.Gate, guard) }
			needed = slices.DeleteFunc(needed, isSkipped)
		}
	}
	return needed
}

// stops returns when an obstacle stops the scene's transfer.
func (s *scene) stops(o obstacle) outcome {
	var failure outcome
	s.steps = 0
	if o.guard != nil {
		failure = s.fails(o.guard)
	} else {
		failure = s.holds(o.Test, false)
	}
	if failure.level <= chance {
		return failure
	}
	reached := s.passes(o.Gate)
	if reached.level == standing {
		// A list that only lets some skip the check is no lever on the others.
		reached.lever = nil
	}
	failure.initial = failure.initial && reached.holdsAtFirst()
	if failure.level == byOwner && reached.level != never {
		return failure
	}
	if reached.level == untilOpened && failure.level == standing || reached.level != untilOpened {
		return both(failure, reached)
	}
	return failure
}

// findBlocks looks for settings that stop a transfer. It leaves out the sites of traps, and fees,
// which stop a transfer only once they exceed the amount.
func (u *unit) findBlocks(traps map[analysis.Site]bool, fees placeSet) {
	for _, transfer := range slices.Concat(u.Token.Transfers, u.Token.Approvals) {
		scenes := []*scene{
			u.play(transfer, sale, smallShare), u.play(transfer, sale, largeShare), u.play(transfer, gift, smallShare),
		}
		for _, o := range u.obstaclesOf(transfer) {
			if !traps[o.Site] && u.budget.Spend(10) {
				u.judgeObstacle(o, scenes, fees)
			}
		}
	}
	if pause := u.pauseCall(); pause != nil && (u.lacks("ERC20Pausable") || u.lacks("ERC721Pausable")) {
		u.grant(use(report.Block, pause, "pause all transfers with %s.", pause.Entry.Name), pause.roles...)
	}
}

func (u *unit) judgeObstacle(o obstacle, scenes []*scene, fees placeSet) {
	small, large, given := scenes[0].stops(o), scenes[1].stops(o), scenes[2].stops(o)
	var stop outcome
	var effect string
	bounded := true
	switch {
	case small.level == byOwner && small.personal:
		stop, effect, bounded = small, "stops any holder it picks from selling", false
	case small.level == byOwner:
		stop, effect, bounded = small, "stops holders from selling", false
	case small.level == standing && large.level == standing && small.lever != nil:
		stop, effect, bounded = small, "lets only the accounts that it picks sell", false
	case small.level == untilOpened:
		stop, effect = small, "keeps trading closed until then; once open, it cannot be closed again"
	case given.level == byOwner:
		stop, effect = given, "stops transfers between holders, though not sales"
	case large.level == byOwner || large.level == untilOpened:
		stop, effect = large, "limits large transfers; the code keeps the limit above a floor"
	}
	if stop.lever == nil || o.Implicit && (bounded || !isAimedAt(o, stop)) {
		return
	}
	if u.Token.Collectible && isAboutItem(stop) {
		return
	}
	if isArithmetic := o.Implicit || u.readsBalance(o.Test); isArithmetic && fees[stop.lever.place] {
		return
	}
	power := use(report.Block, stop.lever, "%s, and %s %s.", setting(stop.lever), quote(o.Site), effect)
	power.Bounded = bounded
	u.grant(power, stop.lever.roles...)
}

// isAboutItem recognises an item's own record, which says whether it exists, whose it is and what it is in use for.
func isAboutItem(stop outcome) bool {
	return len(stop.lever.keys) > 0 && (!stop.personal || stop.lever.place.Type == "address")
}

// isAimedAt tells arithmetic that a setting is there to break from that which only an absurd value would. A sum of
// fees is zero only when nothing is left to share out.
func isAimedAt(o obstacle, stop outcome) bool {
	lever := stop.lever
	isPersonal := stop.personal && o.Test.FindOperand(isLoadOf(lever.place)) != nil && lever.change == facts.Sets
	testsIt := func(guard *facts.Guard) bool { return guard.Test.Find(isLoadOf(lever.place)) != nil }
	switch o.Test.Op {
	case facts.Lt:
		return isPersonal && !lever.borrowed && lever.by.Is(facts.Const)
	case facts.Ne:
		isNamed := o.Test.Args[0].Is(facts.Load) && lever.by.Is(facts.Input)
		return (isNamed || isPersonal) && !o.Gate.Mentions(testsIt)
	}
	return true
}

// setting says what a lever does, to follow "can".
func setting(a *act) string {
	if a.place == nil {
		return "call " + a.Entry.Name
	}
	return fmt.Sprintf("set %s with %s", a.place.Name, a.Entry.Name)
}
