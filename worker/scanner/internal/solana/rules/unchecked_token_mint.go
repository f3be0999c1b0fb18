package rules

import (
	"cmp"
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var uncheckedTokenMint = &rule{
	ID: "unchecked-token-mint", Type: "account-validation", CWE: 345,
	Severity: report.High, Confidence: report.MediumConfidence, FundRisk: true,
	Check: perInstruction(func(pass *analysis.Pass, ins *model.Instruction) {
		checkDepositMints(pass, ins)
		for _, cpi := range ins.CPIs {
			checkBurntMint(pass, ins, cpi)
			checkEitherVault(pass, ins, cpi)
		}
		for _, account := range ins.Accounts {
			checkHoldingMint(pass, ins, account)
			checkAdoptedMints(pass, ins, account)
		}
	}),
}

func checkDepositMints(pass *analysis.Pass, ins *model.Instruction) {
	if len(ins.CPIs) == 0 {
		return
	}
	// With no mint named and nothing credited, a transfer of any token is what it says it is.
	books := first(ins.Accounts, func(a *model.Account) bool {
		return a.AnyWrite(func(w model.Write) bool {
			return w.Value.Inputs != 0 && (w.Op == "+" || isPaidIn(ins, w.Value))
		})
	})
	named := first(ins.Accounts, func(a *model.Account) bool { return a.IsMint() && !a.Ever(model.InCPI) })
	for _, cpi := range ins.CPIs {
		if cpi.Target != model.TokenProgram || !cpi.Moves() || cpi.Signed || cpi.From == nil || cpi.To == nil {
			continue
		}
		// The token program makes both sides match, so tying either is enough.
		isTied := func(end *model.Account) bool { return hasKnownMint(end, cpi.Point) && !followsFreeMint(ins, end) }
		isEndTied := isTied(cpi.From) || isTied(cpi.To) || paysKnownMint(ins, cpi)
		if isEndTied || cpi.Mint != nil && isVerified(ins, cpi.Mint, cpi.Point) {
			continue
		}
		against := cmp.Or(books, priceSetter(ins, cpi))
		if against == nil && named != nil && !cpi.From.Names(*named) && !cpi.To.Names(*named) {
			against = named
		}
		if against == nil {
			continue
		}
		declared(pass.Reportf(cpi.Site, "`%s` takes tokens in against `%s`, but neither `%s` nor `%s` is tied to a "+
			"mint or a stored vault, so a caller can pay in a worthless token.",
			ins.Name, nameOf(*against), nameOf(cpi.From), nameOf(cpi.To)), cpi.To)
	}
}

// priceSetter finds the record that says how much the caller pays for a payout, and names a mint that nothing
// here is compared with. It returns nil if there is none.
func priceSetter(ins *model.Instruction, payment *model.CPI) **model.Account {
	if payment.Amount == nil || !ins.AnyCPI((*model.CPI).PaysOut) {
		return nil
	}
	namesMint := namesSuch((*model.Account).IsMint)
	return first(ins.Accounts, func(record *model.Account) bool {
		isUnused := func(key *model.StoredKey) bool { return namesMint(key) && !record.Compares(key.Path) }
		isItsPrice := stateOf(record)
		return record.Existing() && !record.Ever(model.ContentsVetted) &&
			slices.ContainsFunc(ins.Schema.Of(record).Keys, isUnused) && payment.Amount.Any(isItsPrice)
	})
}

// followsFreeMint reports whether all that fixes a token account's mint is a mint that the caller picks too.
func followsFreeMint(ins *model.Instruction, token *model.Account) bool {
	isFree := func(l model.Link) bool {
		mint := l.Other.Account
		if l.Other.Kind != model.Key || !mint.IsMint() || mint.MayBeNew() || isVerified(ins, mint, l.Point) {
			return false
		}
		isTested := mint.Linked(func(m model.Link) bool { return m.Other.Account == nil || !m.Other.Account.IsToken() })
		return !isTested && !mint.Ever(model.ContentsVetted) && !isTokenOfState(ins, mint)
	}
	if token.Stored() || token.Seeds != nil || token.Ever(model.KeyVetted|model.ContentsVetted|model.Recorded) {
		return false
	}
	return token.Compares("mint") && !token.Linked(func(l model.Link) bool {
		return l.Own.Name == "mint" && !isFree(l)
	})
}

// isTokenOfState reports whether a mint has to be that of a token account which state names.
func isTokenOfState(ins *model.Instruction, mint *model.Account) bool {
	return ins.AnyAccount(func(a *model.Account) bool { return a.Names(mint) && a.Stored() })
}

// paysKnownMint reports whether every run makes another transfer from the same account into one whose mint is known.
func paysKnownMint(ins *model.Instruction, transfer *model.CPI) bool {
	return ins.AnyCPI(func(c *model.CPI) bool {
		isCertain := c != transfer && c.Moves() && c.From == transfer.From && c.To != nil && !c.Branch.IsOptional()
		return isCertain && hasKnownMint(c.To, c.Point)
	})
}

// checkBurntMint finds a payout for which the caller may burn a token of their own making.
func checkBurntMint(pass *analysis.Pass, ins *model.Instruction, burn *model.CPI) {
	mint := burn.Mint
	if !burn.Burns() || !burn.PaidByCaller() || mint == nil || burn.From == nil || !ins.Handler {
		return
	}
	isSourceTied := burn.From.Ever(model.ContentsVetted) || burn.From.Linked(func(l model.Link) bool {
		return l.Own.Name == "mint" && l.Other.Account != mint
	})
	isMintTied := isVerified(ins, mint, burn.Point) || mint.Ever(model.ContentsVetted) ||
		mint.Linked(func(l model.Link) bool { return l.Own.Kind != model.Owner && l.Other.Account != burn.From })
	if isSourceTied || isMintTied || !paysOut(ins) {
		return
	}
	hit := pass.Reportf(burn.Site, "`%s` pays out for tokens of `%s` that it burns, but that can be any mint, so a "+
		"caller can burn a token of their own making.", ins.Name, nameOf(mint))
	declared(hit, mint).Cause = mint
}

// checkAdoptedMints finds a mint that anybody can make a pool's share mint, with tokens of it already in their hands.
func checkAdoptedMints(pass *analysis.Pass, ins *model.Instruction, pool *model.Account) {
	known := ins.Schema.Of(pool)
	// Whoever sets up the whole program may mean to adopt a token that is in circulation.
	if !ins.Exposed || isPrivileged(ins) || known.Singleton {
		return
	}
	for _, write := range pool.Writes {
		mint := write.Value.Account
		if write.Value.Kind != model.Key || !mint.IsMint() || mint.MayBeNew() || mint.Pinned(write.Point) {
			continue
		}
		key := known.Key(write.Path())
		if key == nil || mint.ReadsField("supply") || mint.Ever(model.ContentsVetted) || isHandedOver(ins, mint) {
			continue
		}
		spend := func(p model.Precedent) bool { return pass.Budget.Spend(len(p.Instruction.CPIs)) }
		isIssued := slices.ContainsFunc(key.Compared, func(p model.Precedent) bool { return spend(p) && issues(p) })
		redemption := first(key.Compared, func(p model.Precedent) bool { return spend(p) && redeems(p) })
		if isIssued && redemption != nil {
			hit := pass.Reportf(mint.Point.Site, "`%s` stores `%s` as `%s.%s` without testing its supply, so tokens "+
				"minted beforehand can redeem what others pay in.", ins.Name, nameOf(mint), nameOf(pool), key.Path)
			cite(hit, redemption, "pays out for them").Cause = mint
		}
	}
}

func issues(use model.Precedent) bool {
	return use.Instruction.AnyCPI(func(c *model.CPI) bool { return c.Mints() && c.Mint == use.Account })
}

func redeems(use model.Precedent) bool {
	burnsIt := func(c *model.CPI) bool { return c.Burns() && c.Mint == use.Account }
	return use.Instruction.AnyCPI(burnsIt) && paysOut(use.Instruction)
}

func hasKnownMint(account *model.Account, at model.Point) bool {
	return account.Fresh() || account.Pinned(at) || account.Ever(model.ContentsVetted|model.Recorded) ||
		account.Linked(func(l model.Link) bool { return l.Own.Name == "mint" })
}

// isVerified reports whether a mint is fixed, keys an account, or is being recorded as the one to use.
func isVerified(ins *model.Instruction, mint *model.Account, at model.Point) bool {
	return mint.Pinned(at) || mint.Ever(model.Recorded) || ins.Derives(mint)
}

func isPaidIn(ins *model.Instruction, v *model.Value) bool {
	return ins.Payments > 0 && ins.AnyCPI(func(c *model.CPI) bool { return c.Amount != nil && c.Amount.Same(v) })
}
