package powers

import (
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// endless is more rounds than any block has the gas for.
const endless = 1e7

// findFailingErrands looks at what a sale does on the side, and that a privileged caller can make fail with it.
func (u *unit) findFailingErrands() {
	for _, transfer := range u.Token.Transfers {
		s := u.play(transfer, sale, smallShare)
		for _, payout := range transfer.Payouts {
			if !payout.Tried || decidesCheck(payout, transfer) {
				s.judgeErrand(payout, "fails each sale if that account refuses ether")
			}
		}
		for _, question := range transfer.Questions {
			if !question.Tried && strings.HasPrefix(question.Name, "swapExact") {
				s.judgeErrand(question, "fails each sale if that router does")
			}
		}
		for _, a := range u.actsOf[transfer.Entry] {
			if a.Repeats {
				s.judgeLoop(a)
			}
		}
	}
}

func (s *scene) judgeErrand(errand facts.Question, effect string) {
	if !errand.Target.Is(facts.Load) || s.passes(errand.Gate).level == never {
		return
	}
	isAimed := func(a *act) bool {
		return a.privileged() && s.isFreeChoice(a) && !refusesContracts(a)
	}
	writers := s.writers[errand.Target.Place]
	if i := s.search(writers, isAimed); i >= 0 {
		power := use(report.Block, writers[i], "%s, and %s %s.", setting(writers[i]), quote(errand.Site), effect)
		s.grant(s.delayed(power, writers[i]), writers[i].roles...)
	}
}

// refusesContracts reports whether a setter takes only an account with no code.
func refusesContracts(setter *act) bool {
	return setter.Demands(func(guard *facts.Guard) bool {
		asksCode := func(t *facts.Term) bool { return codeOwner(t) == setter.by }
		isDenial := refused(guard.Test) != nil || guard.Test.Is(facts.Le) && guard.Test.Args[1].IsZero()
		return isDenial && guard.Test.Find(asksCode) != nil
	})
}

// judgeLoop looks for a setting that says how often a transfer repeats an act, with no other way out.
func (s *scene) judgeLoop(a *act) {
	watchesGas := func(guard *facts.Guard) bool { return guard.Test.Find(isGasLeft) != nil }
	if s.passes(a.Gate).level == never || a.Gate.Mentions(watchesGas) {
		return
	}
	isCounter := func(t *facts.Term) bool { return t.Op == facts.Other && t.Name == "" && len(t.Args) == 1 }
	bounds := slices.DeleteFunc(slices.Clone(a.Gate), func(guard *facts.Guard) bool {
		return !guard.Test.Is(facts.Lt) && !guard.Test.Is(facts.Le) || !isCounter(guard.Test.Args[0])
	})
	if len(bounds) != 1 || !bounds[0].Test.Args[1].Is(facts.Load) {
		return
	}
	if rounds := (&stretch{scene: s}).push(bounds[0].Test.Args[1], true); rounds.lever != nil && rounds.value > endless {
		const format = "%s, and the loop at %s then uses up the gas of any sale."
		power := use(report.Block, rounds.lever, format, setting(rounds.lever), quote(bounds[0].Site))
		s.grant(power, rounds.lever.roles...)
	}
}

func isGasLeft(t *facts.Term) bool { return t.Name == "gasleft" && len(t.Args) == 0 }
