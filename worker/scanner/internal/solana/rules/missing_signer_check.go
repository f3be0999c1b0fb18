package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/roles"
)

var missingSignerCheck = &rule{
	ID: "missing-signer-check", Type: "access-control", CWE: 862,
	Severity: report.Critical, Confidence: report.HighConfidence, FundRisk: true,
	Check: perInstruction(func(pass *analysis.Pass, ins *model.Instruction) {
		reported := false
		for _, account := range ins.Accounts {
			checkCallingProgram(pass, ins, account)
			if mayNeedToSign(ins, account) {
				reported = checkCompared(pass, ins, account) || checkSeed(pass, ins, account) || reported
			}
		}
		if !reported && !checkOpenWithdrawal(pass, ins) {
			checkIdleAccount(pass, ins)
		}
	}),
}

func mayNeedToSign(ins *model.Instruction, account *model.Account) bool {
	// A program address has no key to sign with, and a callee asks for the signatures it needs.
	if account.Wrapper > model.Wallet || !account.Bare() || account.Ever(model.Created|model.TokenChecked) {
		return false
	}
	if account.Ever(model.SignsCPI) && !maySkipSigning(ins, account) {
		return false
	}
	// Another signer is the one in charge, and this account is only a party to what they do.
	return !hasOther(ins.Appointees, account) || isSecondApproval(ins, account)
}

// maySkipSigning reports whether only a call that some paths leave out, such as a transfer of nothing,
// asks for the signature of an account that has to sign in other instructions.
func maySkipSigning(ins *model.Instruction, account *model.Account) bool {
	if account.Ever(model.Signed|model.ProgramSigned) || account.AlwaysSignsCPI() {
		return false
	}
	return account.Linked(func(l model.Link) bool { return ins.Schema.Signing(l.Other) != nil })
}

// isSecondApproval reports whether an account stands, for no other purpose, for a role that signs elsewhere.
func isSecondApproval(ins *model.Instruction, account *model.Account) bool {
	if hasPart(ins, account) || account.Ever(model.Recorded) || ins.Derives(account) {
		return false
	}
	return account.Linked(func(l model.Link) bool {
		return ins.Schema.Signing(l.Other) != nil && !isPersonal(ins, l.Other) || isOnlyEverShown(ins, l)
	})
}

// isOnlyEverShown reports whether an optional address, once it is set, has to be passed and serves for nothing else.
func isOnlyEverShown(ins *model.Instruction, guard model.Link) bool {
	address := guard.Other
	if address.Kind != model.State || !address.Account.HoldsState() || !guard.Branch.IsOptional() {
		return false
	}
	key := ins.Schema.Of(address.Account).Key(address.Path())
	hasUse := func(p model.Precedent) bool {
		return !p.Account.Bare() || hasPart(p.Instruction, p.Account) || p.Account.Ever(model.KeyVetted)
	}
	return key != nil && !slices.ContainsFunc(key.Compared, hasUse)
}

func hasOther(accounts []*model.Account, than *model.Account) bool {
	return slices.ContainsFunc(accounts, func(a *model.Account) bool { return a != than && !a.Optional })
}

func isPersonal(ins *model.Instruction, address *model.Value) bool {
	if address.Kind != model.State {
		return false
	}
	key := ins.Schema.Of(address.Account).Key(address.Path())
	return key != nil && key.Personal
}

// unsignedAuthority finds a guard that takes the account for an authority by its address alone.
func unsignedAuthority(ins *model.Instruction, account *model.Account) *model.Link {
	return first(account.Links, func(l model.Link) bool {
		isUnsigned := l.Own.Kind == model.Key && l.Binds() && !account.Has(model.Signed, l.Point)
		return isUnsigned && provesIdentity(ins, account, l)
	})
}

func checkCompared(pass *analysis.Pass, ins *model.Instruction, account *model.Account) (reported bool) {
	link := unsignedAuthority(ins, account)
	if link == nil {
		return false
	}
	hit := pass.Reportf(link.Site, "`%s` compares `%s` with %s but never requires its signature, so anyone can pass "+
		"that address and act as it.", ins.Name, nameOf(account), describeAuthority(link.Other))
	declared(hit, account).Confidence = withoutPrecedent(ins, byName(account.Name, link.Other.Name))
	if precedent := ins.Schema.Signing(link.Other); precedent != nil {
		cite(hit, precedent, "has it sign").Confidence = report.HighConfidence
	}
	switch {
	case !ins.Acts && !ins.Exposed, onlyPaysItsDue(ins, account):
		hit.Severity, hit.FundRisk = report.Low, false
	case !ins.Acts:
		hit.Severity = report.Medium
	case ins.Restricted() && ins.Schema.Signing(link.Other) == nil && isOnlyEverShown(ins, *link):
		// Somebody has signed, and the address may be there only to be logged.
		hit.Severity = report.Medium
	case !ins.PaysAnyone && account.Ever(model.Credited), hasOther(ins.Signers, account), !ins.Exposed:
		hit.Confidence = report.MediumConfidence
	}
	return true
}

// provesIdentity reports whether comparing the account with an address is there to say who is calling.
func provesIdentity(ins *model.Instruction, account *model.Account, guard model.Link) bool {
	address := guard.Other
	if !mayNameACaller(ins, account, address) || clearsExpired(ins, address) {
		return false
	}
	// Somebody meant it to sign if it does so on another path or in another instruction.
	signsElsewhere := ins.Schema.Signing(address) != nil || account.Ever(model.Signed)
	isRole := signsElsewhere && !isPersonal(ins, address)
	switch {
	case hasOther(ins.Signers, account):
		return outranksSigners(ins, account, address, isRole || isOnlyEverShown(ins, guard))
	case isPayee(ins, account):
		callerDecides := ins.PaysAnyone || movesChosenAmount(ins) || setsAnything(ins) || sellsAtWill(ins, address)
		return callerDecides || !ins.Gated && (signsElsewhere || closesAnything(ins))
	case hasPart(ins, account):
		return signsElsewhere && !isUpkeep(ins)
	case ins.Derives(account):
		return isRole || !isUpkeep(ins) && (signsElsewhere || ins.PaysAnyone || setsAnything(ins))
	}
	return isRole || !isUpkeep(ins)
}

// clearsExpired reports whether the record that stores an address is closed because its time is up, and the caller
// has no say in where anything goes.
func clearsExpired(ins *model.Instruction, address *model.Value) bool {
	record := address.Account
	if address.Kind != model.State || record.Closing == nil || ins.PaysAnyone || len(ins.Inputs) > 0 {
		return false
	}
	return len(ins.CPIs) == 0 && slices.ContainsFunc(ins.Checks, func(c model.Check) bool {
		end, now := sidesOf(c)
		return end != nil && c.IsDemand() && end.Account == record && now.From(model.FromClock)
	})
}

// sellsAtWill reports whether the record that stores an address is closed at an oracle's price, though nothing in it
// says that its time has come. The caller then picks the price.
func sellsAtWill(ins *model.Instruction, address *model.Value) bool {
	record := address.Account
	if address.Kind != model.State || record.Closing == nil {
		return false
	}
	isTerm := func(v *model.Value) bool { return v.Kind == model.State && v.Account == record && !isKeyType(v.Type) }
	isDue := func(c model.Check) bool { return c.IsDemand() && c.Test.Name != "is present" && c.Test.Any(isTerm) }
	isPriced := func(p model.Payout) bool { return p.Amount.From(model.FromOracle) }
	return slices.ContainsFunc(ins.Payouts, isPriced) && !slices.ContainsFunc(ins.Checks, isDue)
}

func mayNameACaller(ins *model.Instruction, account *model.Account, address *model.Value) bool {
	switch address.Kind {
	case model.State:
		// A token account's holder signs in the token program, if at all.
		if holder := address.Account; holder.IsToken() || holder.IsMint() {
			return !ins.HasSigner() && len(ins.CPIs) == 0 && address.Name != "mint"
		}
		return !namesAnAsset(ins, address.Account, address.Path())
	case model.Const:
		// A call of absent code may be the reason why a program or a fixed account is passed.
		isProgram := address.Foreign || address.Name == model.OwnProgram
		return !isProgram && (len(ins.CPIs) == 0 || account.Declared || ins.Schema.Signing(address) != nil)
	}
	return address.Kind == model.Data || address.Kind == model.Computed && !address.Chosen() && len(address.Parts) == 0
}

// outranksSigners tells an authority beside a mere payer from the other side of a trade or a liquidation.
func outranksSigners(ins *model.Instruction, account *model.Account, address *model.Value, isRole bool) bool {
	if address.Kind == model.State && setting(ins, address.Account) != nil && !ins.Authorized() && !ins.TakesPayment {
		return isRole || !hasPart(ins, account) && storesChoice(ins)
	}
	if hasPart(ins, account) {
		return false
	}
	if isRole {
		return ins.Acts
	}
	onlyPayRent := !slices.ContainsFunc(ins.Signers, func(a *model.Account) bool { return !a.Ever(model.SignsCPI) })
	if ins.Authorized() || ins.TakesPayment || ins.Derives(account) || isPersonal(ins, address) {
		return false
	}
	if address.Kind != model.State {
		// Native programs test the address of every program that they are passed.
		return account.Declared && onlyPayRent && (storesChoice(ins) || ins.CreatesState)
	}
	return ins.PaysAnyone || onlyPayRent && storesChoice(ins)
}

// onlyPaysItsDue reports whether the worst that a stranger can do is have accrued funds sent to where state says.
func onlyPaysItsDue(ins *model.Instruction, account *model.Account) bool {
	callsOthers := ins.AnyCPI(func(c *model.CPI) bool { return !c.Moves() })
	callerDecides := len(ins.Inputs) > 0 || ins.PaysAnyone || setsAnything(ins)
	return isPayee(ins, account) && !callerDecides && !callsOthers && !closesAnything(ins)
}

// checkSeed finds a record that is spent on the strength of an address among its seeds.
func checkSeed(pass *analysis.Pass, ins *model.Instruction, account *model.Account) (reported bool) {
	if ins.HasSigner() || account.Ever(model.InCPI) || len(account.Reads) > 0 || ins.TakesProof {
		return false
	}
	// Anybody may have a fixed amount paid to the one whose record it is.
	if isPayee(ins, account) && !movesChosenAmount(ins) {
		return false
	}
	derived := first(ins.Accounts, func(a *model.Account) bool { return a.Seeds.HasKey(account) && isSpent(ins, a) })
	isMarked := derived == nil && !hasPart(ins, account) && len(ins.CPIs) == 0 && !waitsForTime(ins)
	if isMarked {
		derived = first(ins.Accounts, func(a *model.Account) bool {
			return a.Existing() && a.Seeds.HasKey(account) && a.AnyWrite(raisesFlag)
		})
	}
	if derived == nil {
		return false
	}
	hit := pass.Reportf(account.Point.Site, "`%s` changes `%s`, which is derived from `%s`, without the signature of "+
		"`%[3]s` or of anyone else.", ins.Name, nameOf(*derived), nameOf(account))
	hit.Confidence = report.MediumConfidence
	if isMarked {
		// The flag may stand for their consent, or for something that a crank has found out.
		hit.Severity = report.Medium
	}
	return true
}

// checkCallingProgram finds another program's address that is there only to say who is calling, and need not sign.
func checkCallingProgram(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
	isAddress := account.Foreign && account.Seeds.Constant() && account.Type == "" && account.Wrapper < model.Signer
	isOpen := ins.Acts && !ins.Authorized() && !ins.TakesPayment
	if !isAddress || !isOpen || account.Ever(model.Signed|model.Recorded) {
		return
	}
	isAbout := func(v *model.Value) bool { return v.Account == account && v.Kind != model.Key }
	isNamed := account.Linked(func(l model.Link) bool { return l.Other.Kind != model.Address })
	if !hasPart(ins, account) && !isNamed && !ins.Derives(account) && !tests(ins, isAbout) {
		hit := pass.Reportf(account.Point.Site, "`%s` takes `%s`, an address of another program, and never requires "+
			"its signature, so anyone can pose as that program.", ins.Name, nameOf(account))
		hit.Severity, hit.Confidence = report.High, report.MediumConfidence
	}
}

func raisesFlag(w model.Write) bool {
	return w.Value.Kind == model.Const && w.Value.Name == "true" && w.Holder == nil && !w.Branch.IsOptional()
}

// checkIdleAccount finds an address that an instruction without a signer takes for no purpose.
func checkIdleAccount(pass *analysis.Pass, ins *model.Instruction) {
	if ins.HasSigner() || ins.Gated && !setsAnything(ins) {
		return
	}
	for _, account := range ins.Accounts {
		if !account.Declared || !account.Bare() || !isIdle(ins, account) || sysvarOf(account) != "" {
			continue
		}
		hit := pass.Reportf(account.Point.Site, "`%s` takes `%s` and does nothing with it, and nobody has to sign. "+
			"If it is meant as the authority, anyone can pass it.", ins.Name, nameOf(account))
		hit.Severity, hit.Confidence = report.Low, report.LowConfidence
		if setsAnything(ins) || ins.PaysAnyone {
			hit.Severity = report.Medium
		}
		if roles.Authority(account.Name) {
			hit.Confidence = report.MediumConfidence
		}
	}
}

// checkOpenWithdrawal finds a payout to anyone that nobody signs for.
// A proof, or a signature found through the instructions sysvar, may stand in for a signer.
func checkOpenWithdrawal(pass *analysis.Pass, ins *model.Instruction) (reported bool) {
	if ins.HasSigner() || !ins.Exposed || !ins.PaysAnyone || ins.TakesPayment || takesProof(ins) {
		return false
	}
	if pullsAnyPayment(ins) {
		return false
	}
	// A call whose meaning is not known may be the payment, or ask for a signature.
	if ins.AnyCPI(func(c *model.CPI) bool { return c.Target == model.AnyProgram || c.Target == model.LibraryTarget }) {
		return false
	}
	const message = "`%s` pays out to an account of the caller's choice, and nobody has to sign."
	for _, account := range ins.Accounts {
		if debit := withdrawal(account); debit != nil {
			pass.Reportf(debit.Site, message, ins.Name).Confidence = report.MediumConfidence
			return true
		}
	}
	for _, cpi := range ins.CPIs {
		if paysAnyone(cpi) && cpi.Amount.Kind != model.Const {
			declared(pass.Reportf(cpi.Site, message, ins.Name), cpi.To).Confidence = report.MediumConfidence
			return true
		}
	}
	return false
}

// pullsPayment reports whether the program takes the caller's tokens as their delegate: it signs for an
// account of their choice, and burns them or puts them in its vault, or signs with another address than for its own.
func pullsPayment(ins *model.Instruction, pull *model.CPI) bool {
	if pull.Amount == nil || pull.From == nil || pull.Authority == nil || pull.From.Fixed(pull.Point) {
		return false
	}
	if pull.Burns() || pull.To != nil && pull.To.Stored() {
		return true
	}
	return ins.AnyCPI(func(c *model.CPI) bool { return paysAnyone(c) && c.Authority != pull.Authority })
}

func pullsAnyPayment(ins *model.Instruction) bool {
	return ins.AnyCPI(func(c *model.CPI) bool { return pullsPayment(ins, c) })
}

func takesProof(ins *model.Instruction) bool {
	isRead := func(l model.Link) bool { return l.Other.Foreign && l.Other.Name == "Instructions" }
	isIntrospected := func(a *model.Account) bool { return sysvarOf(a) == instructionsSysvar || a.Linked(isRead) }
	return ins.TakesProof || ins.KnowsPeeked || ins.AnyAccount(isIntrospected)
}

func describeAuthority(v *model.Value) string {
	switch {
	case v.Kind == model.State:
		return "`" + nameOf(v.Account) + "." + v.Path() + "`"
	case v.Kind == model.Const && v.Name != "":
		return "`" + v.Name + "`"
	}
	return "the expected authority"
}
