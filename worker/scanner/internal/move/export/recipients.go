package export

import "github.com/assay/assay/worker/scanner/internal/facts"

// await notes an effect whose recipient is whoever is later sent the thing.
func (e *entry) await(thing *term, waiting *facts.Effect) {
	if e.payments == nil {
		e.payments = map[*term][]*facts.Effect{}
	}
	e.payments[thing] = append(e.payments[thing], waiting)
}

// address gives each payment the recipient of its funds. Where a fee is split off them, that is who gets the rest.
func (e *entry) address() {
	e.addressSent(func(funds *term) bool { return !isSplitOff(funds) })
	e.addressSent(isSplitOff)
}

// isSplitOff recognises a part of funds that were themselves just taken or minted.
func isSplitOff(funds *term) bool {
	isFunds := func(t *term) bool { return t.Op == facts.Call && t.Name == takenFunds }
	return isFunds(funds) && len(funds.kids) == 2 && isFunds(funds.kids[0])
}

func (e *entry) addressSent(match func(funds *term) bool) {
	const depth = 4
	for _, sent := range e.sent {
		if len(e.payments) == 0 {
			return
		}
		if !match(sent.value) {
			continue
		}
		sent.value.find(depth, func(funds *term) bool {
			for _, payment := range e.payments[funds] {
				payment.To = sent.to.fact()
			}
			delete(e.payments, funds)
			return false
		})
	}
}
