package powers

import (
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// isReleased reports whether a credit gives back tokens that were set aside before, as a lock, a stake or a grant does.
func (u *unit) isReleased(credit move) bool {
	return u.some(u.actsOf[credit.Entry], func(a *act) bool {
		if a.place == nil {
			return false
		}
		isStruckOut := credit.amount.Is(facts.Load) && credit.amount.Place.Root() == a.place.Root()
		return (isStruckOut || isDrawn(a, credit.amount)) && u.isEscrow(a.place.Root())
	})
}

// isSetAside reports whether a debit goes into a record from which it can be given back.
func (u *unit) isSetAside(debit move) bool {
	return u.some(u.actsOf[debit.Entry], func(a *act) bool {
		return a.place != nil && isFilling(a) && a.by.Contains(debit.amount) && u.isEscrow(a.place.Root())
	})
}

// isDrawn reports whether a write takes an amount off its place.
func isDrawn(a *act, amount *facts.Term) bool {
	isEmptied := a.by.IsZero() && amount.Is(facts.Load) && amount.Place.Within(a.place)
	return isEmptied || a.change == facts.Subtracts && facts.Same(a.by, amount)
}

// isFilling recognises a write that puts a number into a variable from outside it.
func isFilling(a *act) bool {
	isCopy := a.by.Is(facts.Load) && a.by.Place.Root() == a.place.Root()
	isLowering := a.change == facts.Subtracts || a.change == facts.Removes || a.by.IsZero()
	return !isCopy && !isLowering && a.place.Type != "bool"
}

// isEscrow recognises a variable that is filled only as tokens leave a balance or join the supply, and that pays
// into balances.
func (u *unit) isEscrow(variable *facts.Place) bool {
	if u.isBook(variable) || !u.budget.Spend(len(u.acts)/4) {
		return false
	}
	isFilled, paysOut := false, false
	for _, a := range u.acts {
		if a.place == nil || a.place.Root() != variable {
			continue
		}
		switch all := u.movesOf(a.Entry); {
		case !isFilling(a):
			paysOut = paysOut || len(all.credits) > 0
		case len(all.debits) == 0 && (len(all.credits) > 0 || !u.changesSupply(a.Entry)):
			return false
		default:
			isFilled = true
		}
	}
	return isFilled && paysOut
}

func (u *unit) changesSupply(entry *facts.Entry) bool {
	return u.some(u.actsOf[entry], func(a *act) bool { return u.totals[a.place] })
}
