package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// The shared check of a pause compares instructions that do the same business. This one asks whether a single
// instruction, of whatever kind, is all that a pause leaves running.

// fewestPeers is how many instructions that move funds the same way make a rule of any flag that they all test.
const fewestPeers = 2

func checkSoleExceptions(pass *analysis.Pass, program *model.Program, flags []*flagUse) {
	trades := map[model.TypeID][]*model.Instruction{}
	perAccount(func(_ *analysis.Pass, ins *model.Instruction, account *model.Account) {
		list := trades[account.TypeID()]
		isInSight := account.Existing() && !account.Ever(model.ContentsVetted|model.Remaining)
		isCrank := !ins.TakesPayment && !ins.PaysAnyone && !ins.Authorized()
		if isInSight && movesUsersFunds(ins) && !isCrank && !slices.Contains(list, ins) {
			model.Append(&list, ins)
			trades[account.TypeID()] = list
		}
	})(pass, program)

	for _, flag := range flags {
		candidates := trades[flag.TypeID]
		if len(candidates) == model.MaxRecords || !pass.Budget.Spend(len(candidates)*len(flag.stops)) {
			continue
		}
		running := slices.DeleteFunc(slices.Clone(candidates), flag.isHeededBy)
		if ins := flag.soleException(pass, running); ins != nil {
			flag.report(pass, ins, flag.stops[0]).Confidence = report.LowConfidence
			continue
		}
		for _, ins := range running {
			peer := flag.stoppedPeer(pass, ins, running)
			if peer != nil && (!endsARisk(ins) || endsARisk(peer.ins)) {
				flag.report(pass, ins, *peer)
			}
		}
	}
}

type skipped struct {
	ins   *model.Instruction
	field storedField
}

func (p *flagUse) report(pass *analysis.Pass, ins *model.Instruction, witness stop) *analysis.Hit {
	hit := pass.Reportf(entrySite(ins), "`%s` moves users' funds without testing `%s`, which stops `%s` and others.",
		ins.Name, p.flagID, witness.ins.Name)
	// A bit that is left out is one finding with the field that has it.
	hit.Cause = skipped{ins, p.storedField}
	return hit.Relate(witness.Site, "it is tested here")
}

// stoppedPeer returns a witness that does the same business as an instruction, if the flag stops all others that do.
func (p *flagUse) stoppedPeer(pass *analysis.Pass, ins *model.Instruction, running []*model.Instruction) *stop {
	isPeer := func(other *model.Instruction) bool {
		return other != ins && takesFunds(other) == takesFunds(ins) && letsFundsOut(other) == letsFundsOut(ins)
	}
	isUnlike := func(s stop) bool { return !isPeer(s.ins) || !movesUsersFunds(s.ins) }
	peers := slices.DeleteFunc(slices.Clone(p.stops), isUnlike)
	// A field that never changes says what kind of record it is. The methods of an absent type may set any.
	mayChange := p.isSwitched || p.isPublic || p.Decl == nil
	if len(peers) < fewestPeers || !mayChange {
		return nil
	}
	isTwin := func(other *model.Instruction) bool {
		mayBe := isPeer(other) && pass.Budget.Spend(sizeOf(ins)*sizeOf(other)/64)
		return mayBe && booksLike(ins, other) && booksLike(other, ins)
	}
	if slices.ContainsFunc(running, isTwin) {
		return nil
	}
	return first(peers, func(s stop) bool { return isTwin(s.ins) })
}

// booksLike reports whether an instruction makes most of the changes that another does, to records of each type.
func booksLike(ins, other *model.Instruction) bool {
	isBooked := func(a *model.Account) bool { return a.Existing() && len(a.Writes) > 0 && !a.Ever(model.Remaining) }
	return other.AnyAccount(isBooked) && !other.AnyAccount(func(record *model.Account) bool {
		isLike := func(a *model.Account) bool { return a.TypeID() == record.TypeID() && changesMostOf(a, record) }
		return isBooked(record) && !ins.AnyAccount(isLike)
	})
}

func letsFundsOut(ins *model.Instruction) bool { return paysOut(ins) && ins.PaysAnyone }

// soleException returns the one instruction that an authority's pause leaves running, unless that looks meant.
func (p *flagUse) soleException(pass *analysis.Pass, running []*model.Instruction) *model.Instruction {
	// A flag that stops one instruction may be there for that one alone.
	if len(p.stops) < 2 || p.isPublic || !p.isSwitched || p.mask != "" || isKindTest(p.stops[0].Check) {
		return nil
	}
	isOtherFlag := func(v *model.Value) bool {
		return v.Kind == model.State && v.Account.TypeID() == p.TypeID && (v.Type == "bool" || v.HasPath(p.path))
	}
	// A pause that leaves every way out open does so on purpose.
	stopsExits := slices.ContainsFunc(p.stops, func(s stop) bool { return isExit(s.ins) })
	running = slices.DeleteFunc(slices.Clone(running), func(ins *model.Instruction) bool {
		isStopped := !pass.Budget.Spend(sizeOf(ins)) || len(ins.Unseen) > 0 || tests(ins, isOtherFlag)
		return isStopped || endsARisk(ins) || isEmergencyExit(ins) || !stopsExits && isExit(ins)
	})
	if len(running) > 1 {
		// The pause may be meant for one of the program's vaults alone.
		running = slices.DeleteFunc(running, func(ins *model.Instruction) bool { return !p.stopsVaultOf(pass, ins) })
	}
	if len(running) != 1 {
		return nil
	}
	return running[0]
}

// isKindTest reports whether a check wants a byte to be one of its many values, which may say what a record is for.
func isKindTest(check model.Check) bool {
	sides := check.Test.Parts
	return len(sides) == 2 && sides[0].Type == "u8" && sides[0].Kind == model.State && !sides[1].IsZero()
}

// stopsVaultOf reports whether the pause stops two instructions that pay into or out of the same vault as this one.
func (p *flagUse) stopsVaultOf(pass *analysis.Pass, ins *model.Instruction) bool {
	vault, stopped := vaultOf(ins), 0
	for _, s := range p.stops {
		if vault != "" && pass.Budget.Spend(len(s.ins.CPIs)) && vaultOf(s.ins) == vault {
			stopped++
		}
	}
	return stopped > 1
}

// vaultOf names the program's end of the instruction's first transfer, or returns "".
func vaultOf(ins *model.Instruction) string {
	transfer := first(ins.CPIs, func(c *model.CPI) bool { return c.Moves() && c.From != nil && c.To != nil })
	switch {
	case transfer == nil:
		return ""
	case (*transfer).PaidByCaller():
		return (*transfer).To.Name
	}
	return (*transfer).From.Name
}

func isExit(ins *model.Instruction) bool { return paysOut(ins) && !takesFunds(ins) }

// isEmergencyExit reports whether a user takes back all that they have paid in, and nothing else.
func isEmergencyExit(ins *model.Instruction) bool {
	return len(ins.Inputs) == 0 && ins.Payments == 1 && ins.AnyAccount(func(record *model.Account) bool {
		isReturned := func(h model.Holding) bool {
			return ins.AnyCPI(func(c *model.CPI) bool { return c.PaysOut() && fieldOf(record, h.Field)(c.Amount) })
		}
		return isHoldersRecord(ins, record) && slices.ContainsFunc(ins.Schema.Of(record).Holdings, isReturned)
	})
}

func takesFunds(ins *model.Instruction) bool {
	return ins.AnyCPI(func(c *model.CPI) bool { return c.Moves() && c.PaidByCaller() })
}

// endsARisk reports whether the instruction repays a debt or liquidates one, which a pause often lets go on.
func endsARisk(ins *model.Instruction) bool {
	isPaid := takesFunds(ins)
	return ins.AnyAccount(func(a *model.Account) bool {
		isRepaid := isPaid && !ins.PaysAnyone && a.AnyWrite(isDebit)
		isSettled := isPaid && a.Closing != nil
		return a.Existing() && (isRepaid || isSettled || mustBeInDefault(ins, a))
	})
}
