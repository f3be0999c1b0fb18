package powers

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
)

// exitFee measures a payment of the form `amount - fee` against the amount.
func (u *unit) exitFee(out *act) fee {
	for _, paid := range alternatives(out.Value) {
		if !paid.Is(facts.Sub) || !computedFrom(paid.Args[1], paid.Args[0]) {
			continue
		}
		s := u.play(&facts.Transfer{Entry: out.Entry, Amount: paid.Args[0]}, gift, smallShare)
		return fee{feeOn(s, withheld(paid), placeSet{}), out}
	}
	return fee{}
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
			if !isCut || !slices.ContainsFunc(acts, isBooked) {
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
