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
	for _, in := range u.acts {
		acts := u.actsOf[in.Entry]
		if in.privileged() || !isIncoming(in) || !u.budget.Spend(len(acts)) {
			continue
		}
		isBooked := func(a *act) bool { return u.deposits[a.place] }
		for _, cut := range acts {
			isCut := cut.Kind == facts.Pays && isOutgoing(cut) && cut.To.Is(facts.Load) && facts.Same(cut.Target, in.Target)
			if !isCut || !u.some(acts, isBooked) {
				continue
			}
			isReceived := func(t *facts.Term) bool { return t == in.Value || t.Is(facts.Sub) && t.Args[0].Is(facts.Balance) }
			amount := cut.Value.FindOperand(isReceived)
			if amount == nil {
				continue
			}
			s := u.play(&facts.Transfer{Entry: in.Entry, Amount: amount}, gift, smallShare)
			if found := (fee{feeOn(s, diverted(cut.Value), placeSet{}), cut}); found.lever != nil && found.outweighs(worst) {
				worst = found
			}
		}
	}
	return worst
}
