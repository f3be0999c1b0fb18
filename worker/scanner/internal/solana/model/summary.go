package model

import "slices"

// Summary answers, once, the questions about a whole instruction that many rules ask.
type Summary struct {
	// Signers are the accounts that sign, and Appointees those that must also be someone in particular.
	Signers, Appointees []*Account
	// AlwaysRestricted says that no path is open to a signer who is not appointed.
	AlwaysRestricted bool
	// HoldsRecord says that a signer acts on an existing record or token of their own.
	HoldsRecord bool
	// Acts says that it changes an account or calls another program, or may do so out of sight.
	Acts bool
	// TakesPayment says that the caller gives up tokens or lamports.
	TakesPayment bool
	// Payments counts the calls that move, mint or burn an amount.
	Payments int
	// PaysAnyone says that something is paid to an account of the caller's choice.
	PaysAnyone bool
	// CreatesState says that an account of the program's own types is or may be created.
	CreatesState bool
	Payouts      []Payout
}

// Payout is a payment by the program, in tokens or in lamports.
type Payout struct {
	Point
	To     *Account
	Amount *Value
	// Call is nil for lamports that are moved directly.
	Call *CPI
}

// HasSigner reports whether anybody has to sign.
func (s *Summary) HasSigner() bool { return len(s.Signers) > 0 }

// Restricted reports whether a signer has to be someone in particular.
func (s *Summary) Restricted() bool { return len(s.Appointees) > 0 }

// Authorized reports whether a signer is appointed, or acts on something of their own.
func (s *Summary) Authorized() bool { return s.HoldsRecord || s.Restricted() }

// RestrictedAt reports whether a signer has to be someone in particular on every path through a point, other than
// in a mode of the program that is there to let others in.
func (s *Summary) RestrictedAt(use Point) bool {
	cover := Cover{Use: use, Strict: true, SparesModes: true}
	return slices.ContainsFunc(s.Appointees, func(a *Account) bool {
		return a.Ever(KeyVetted|Polled) || a.Linked(func(l Link) bool { return l.Appoints() && cover.Add(l.Point) })
	})
}

// Summarize fills in the Summary of an instruction that has been traced.
func (ins *Instruction) Summarize() {
	s := Summary{Acts: len(ins.CPIs) > 0, Payouts: ins.payouts()}
	for _, a := range ins.Accounts {
		a.markKeys()
	}
	for _, a := range ins.Accounts {
		if a.Signs() {
			s.Signers = append(s.Signers, a)
			// A new account signs for its own creation.
			if a.Appointed() && !a.Fresh() {
				s.Appointees = append(s.Appointees, a)
			}
		}
		s.HoldsRecord = s.HoldsRecord || a.isSignersRecord() || a.isBadge()
		s.Acts = s.Acts || a.Changed() || a.Ever(Closed)
		s.PaysAnyone = s.PaysAnyone || a.Ever(Credited) && !a.Fresh() && !a.IsFixedPayee() && !a.isKin()
		s.CreatesState = s.CreatesState || a.HoldsState() && a.MayBeNew()
	}
	for _, cpi := range ins.CPIs {
		if cpi.Amount != nil {
			s.Payments++
		}
	}
	s.TakesPayment = ins.AnyCPI(func(c *CPI) bool {
		paysRent := c.Target == SystemProgram && c.To != nil && c.To.Fresh()
		return (c.Moves() || c.Burns()) && c.PaidByCaller() && !paysRent
	})
	s.AlwaysRestricted = s.RestrictedAt(Point{})
	ins.Summary = s
}

func (ins *Instruction) payouts() (payouts []Payout) {
	for _, cpi := range ins.CPIs {
		if cpi.PaysOut() {
			Append(&payouts, Payout{cpi.Point, cpi.To, cpi.Amount, cpi})
		}
	}
	for _, account := range ins.Accounts {
		for _, credit := range account.Credits {
			Append(&payouts, Payout{credit.Point, account, credit.Amount, nil})
		}
	}
	return payouts
}

// markKeys tells the wallets from which an existing record's address derives that it does.
func (a *Account) markKeys() {
	if !a.Existing() {
		return
	}
	for _, seed := range a.Seeds {
		if seed.Kind == Key && seed.Account.Bare() {
			seed.Account.Grant(KeysRecord)
		}
	}
}

// isSignersRecord reports whether the account is existing state, or a token account, at an address
// derived from a signer's.
func (a *Account) isSignersRecord() bool {
	// Everybody has an associated token account, so that one shows no claim.
	isDeposit := a.Ever(TokenChecked) && !a.InitIfNeeded && !a.Ever(Associated)
	return !a.Fresh() && (a.HoldsState() || isDeposit) && a.SeededBySigner()
}

// isKin reports whether the account is a record that must name the same address as another one does.
func (a *Account) isKin() bool {
	return a.HoldsState() && a.Linked(func(l Link) bool {
		return l.Own.Kind == State && l.Other.Kind == State && l.Own.Type == "Pubkey" && l.Other.Account != a
	})
}

// isBadge reports whether the account shows that a signer holds a token which state names, such as a position's NFT.
func (a *Account) isBadge() bool {
	return a.IsToken() && !a.Ever(InCPI) &&
		a.Linked(func(l Link) bool { return l.Own.Kind == State && l.Other.Kind == Key && l.Other.Account.Signs() }) &&
		a.Linked(func(l Link) bool { return l.Own.Name == "mint" })
}

// IsFixedPayee reports whether state or a constant says who holds the account.
func (a *Account) IsFixedPayee() bool {
	holder := slices.IndexFunc(a.Links, func(l Link) bool { return l.Own.Name == "owner" })
	if holder >= 0 && a.IsToken() {
		other := a.Links[holder].Other
		if other.Kind != Key || other.Account.Pinned(a.Point) || other.Account.isAbsentHolder() {
			return true
		}
		return a.Stored()
	}
	return a.Fixed(a.Point) && !a.SeededBySigner()
}

// isAbsentHolder reports whether the account is the wallet whose record somebody else is acting on.
func (a *Account) isAbsentHolder() bool { return a.Ever(KeysRecord) && !a.Signs() }
