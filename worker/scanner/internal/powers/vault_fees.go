package powers

import (
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// exitFee measures a payment against the amount that it is for.
func (u *unit) exitFee(out *act) fee {
	for _, paid := range alternatives(out.Value) {
		if amount := u.amountBeforeFee(paid, out.Entry); amount != nil {
			s := u.play(&facts.Transfer{Entry: out.Entry, Amount: amount}, gift, smallShare)
			return fee{feeOn(s, withheld(paid), placeSet{}), out}
		}
	}
	return fee{}
}

// amountBeforeFee returns the amount of `amount - fee`, or of `amount * kept / 100` if that starts out as most of it.
func (u *unit) amountBeforeFee(paid *facts.Term, exit *facts.Entry) *facts.Term {
	if paid.Is(facts.Sub) && computedFrom(paid.Args[1], paid.Args[0]) {
		return paid.Args[0]
	}
	if !paid.Is(facts.DivDown) || !paid.Args[0].Is(facts.Mul) || paid.Args[1].Number == nil {
		return nil
	}
	amount, kept, whole := paid.Args[0].Args[0], paid.Args[0].Args[1], numberOf(paid.Args[1])
	isClaimed := func(a *act) bool { return a.by == amount && u.isClaim(a) }
	if u.setterOf(kept) == nil || !u.some(u.actsOf[exit], isClaimed) {
		return nil
	}
	u.deploy()
	if first := u.initial[kept.Place]; first.lo < whole/2 || first.hi > whole {
		return nil
	}
	return amount
}

// entryFee returns the largest share of a deposit that a setting has sent on to somebody else.
func (u *unit) entryFee() (worst fee) {
	isBooked := func(a *act) bool { return u.deposits[a.place] }
	for _, in := range u.acts {
		if in.privileged() || !isIncoming(in) || !u.some(u.actsOf[in.Entry], isBooked) {
			continue
		}
		for _, out := range u.actsOf[in.Entry] {
			if found := u.cutOf(in, out); found.lever != nil && found.outweighs(worst) {
				worst = found
			}
		}
	}
	return worst
}

// cutOf measures a payment to a stored account against the deposit that it comes out of.
func (u *unit) cutOf(in, out *act) fee {
	isCut := out.Kind == facts.Pays && isOutgoing(out) && out.To.Is(facts.Load) && facts.Same(out.Target, in.Target)
	if !isCut || !u.budget.Spend(20) {
		return fee{}
	}
	amount := out.Value.FindOperand(func(t *facts.Term) bool {
		isMeasured := t.Is(facts.Sub) && t.Args[0].Is(facts.Balance)
		return t == in.Value || isMeasured
	})
	if amount == nil {
		return fee{}
	}
	s := u.play(&facts.Transfer{Entry: in.Entry, Amount: amount}, gift, smallShare)
	return fee{feeOn(s, diverted(out.Value), placeSet{}), out}
}
