package powers

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

const (
	// A fee up to harmlessFee counts as bounded, and one from confiscatoryFee on as a backdoor.
	harmlessFee, confiscatoryFee = 0.25, 0.5
	// rounding allows for floats, so that a cap of 25 in 100 is not found to be a hair above it.
	rounding = 1e-9
	// maxFeeLevers bounds the setters that are each tried alone.
	maxFeeLevers = 8
)

// fee is the largest share of an amount that its recipient can be made to go without.
type fee struct {
	extreme
	payment *act
}

// feeOn tries all levers together and then each alone. share measures the fee under one such choice.
func feeOn(s *scene, share func(*stretch) extreme, levers placeSet) extreme {
	together := &stretch{scene: s}
	all := share(together)
	if together.denominator != nil {
		levers[together.denominator] = true
	}
	var worst extreme
	for _, only := range together.met {
		levers[only.place] = true
		if len(together.met) > 1 && worst.value < 1 {
			worst = further(worst, share(&stretch{scene: s, only: only}), true)
		}
	}
	worst.value, all.value = min(worst.value, 1), min(all.value, 1)
	return further(worst, all, true)
}

// withheld is the share of the amount that a payment falls short by.
func withheld(paid *facts.Term) func(*stretch) extreme {
	return func(s *stretch) extreme {
		least := s.push(paid, false)
		least.value = 1 - least.value/s.amount
		return least
	}
}

// diverted is the share of the amount that a payment to somebody else reaches.
func diverted(paid *facts.Term) func(*stretch) extreme {
	return func(s *stretch) extreme {
		most := s.push(paid, true)
		most.value /= s.amount
		return most
	}
}

// findTransferTax records the worst fee on a transfer, and returns the places that go into fees.
func (u *unit) findTransferTax() placeSet {
	levers := placeSet{}
	var worst fee
	for _, transfer := range u.Token.Transfers {
		all := u.movesOf(transfer.Entry)
		if !u.budget.Spend(all.pairs()) {
			break
		}
		for _, trade := range [...]trade{sale, purchase, gift} {
			s := u.play(transfer, trade, smallShare)
			if found := s.transferFee(all, levers); found.outweighs(worst) {
				worst = found
			}
		}
	}
	u.recordFee(worst, "transfers")
	return levers
}

func (f fee) outweighs(other fee) bool {
	return f.value > other.value+rounding || f.value > other.value-rounding && other.lever == nil && f.lever != nil
}

func (s *scene) transferFee(all moves, levers placeSet) (worst fee) {
	consider := func(m move, share func(*stretch) extreme) {
		if taken := s.passes(m.Gate); taken.level != never {
			if found := (fee{feeOn(s, share, levers).when(taken), m.act}); found.outweighs(worst) {
				worst = found
			}
		}
	}
	for _, credit := range all.credits {
		switch {
		case !computedFrom(credit.amount, s.transfer.Amount) || credit.Repeats:
		case credit.account == s.transfer.To && !isExtra(credit, all.credits):
			consider(credit, withheld(credit.amount))
		case credit.account.Op == facts.OneOf:
			if detour := s.detour(credit.account); detour.level == byOwner {
				consider(credit, func(s *stretch) extreme { return diverted(credit.amount)(s).when(detour) })
			}
		case credit.amount == s.transfer.Amount && s.passes(credit.Gate).level != byOwner:
			// A branch that sends all of it elsewhere is another operation, such as a redemption, or else a trap.
		case s.partyOf(credit.account) == nobody && s.isPaidByParty(credit, all.debits) && !s.isOverpaid(credit):
			consider(credit, diverted(credit.amount))
		}
	}
	for _, debit := range all.debits {
		if debit.account == s.transfer.To && computedFrom(debit.amount, s.transfer.Amount) {
			consider(debit, diverted(debit.amount))
		}
	}
	return worst
}

// detour is the outcome of a payment for the recipient going to somebody else instead.
func (s *scene) detour(account *facts.Term) outcome {
	if !slices.Contains(account.Args, s.transfer.To) {
		return given(false)
	}
	return s.onEachPath(account, func(paid *facts.Term) outcome { return given(s.partyIn(paid) == nobody) })
}

// isExtra recognises a bonus: a second credit to an account that is also paid the amount itself.
func isExtra(credit move, credits []move) bool {
	isProduct := func(m move) bool { return m.amount.Is(facts.DivDown) || m.amount.Is(facts.Mul) }
	return isProduct(credit) && slices.ContainsFunc(credits, func(other move) bool {
		isSameBalance := other.account == credit.account && other.place == credit.place
		return isSameBalance && !isProduct(other) && follows(other.act, credit.act)
	})
}

// isPaidByParty rejects what the contract pays out of its own tokens while a transfer is under way.
func (s *scene) isPaidByParty(credit move, debits []move) bool {
	return !slices.ContainsFunc(debits, func(debit move) bool {
		return s.partyOf(debit.account) == nobody && facts.Same(debit.amount, credit.amount)
	})
}

func (u *unit) recordFee(worst fee, charged string) {
	isConfiscatory := worst.value >= confiscatoryFee-rounding
	if worst.value <= rounding || worst.lever == nil && !isConfiscatory {
		return
	}
	percent := strconv.FormatFloat(100*worst.value, 'g', 3, 64) + "%"
	power := facts.Power{Kind: report.Tax, Bounded: worst.value <= harmlessFee+rounding}
	if isConfiscatory && u.Token != nil && charged == "transfers" {
		power.Backdoor, power.Doubtful = facts.ConfiscatoryFee, worst.lever == nil && worst.passing
	}
	if worst.lever == nil {
		power.Entry, power.Site = worst.payment.Entry, worst.payment.Site
		power.Description = fmt.Sprintf("The fee on %s reaches %s at %s.", charged, percent, quote(power.Site))
		u.record(power)
		return
	}
	power.Entry, power.Site = worst.lever.Entry, worst.lever.shownAt()
	format := "%s, which takes the fee on %s as high as %s."
	if power.Bounded {
		format = "%s; the code caps the fee on %s at %s."
	}
	power.Description = fmt.Sprintf(format, setting(worst.lever), charged, percent)
	u.grant(power, worst.lever.roles...)
}
