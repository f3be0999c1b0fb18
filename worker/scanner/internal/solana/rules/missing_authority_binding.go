package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/roles"
)

var missingAuthorityBinding = &rule{
	ID: "missing-authority-binding", Type: "access-control", CWE: 863,
	Severity: report.High, Confidence: report.HighConfidence, FundRisk: true,
	Check: perInstruction(checkAuthorities),
}

func checkAuthorities(pass *analysis.Pass, ins *model.Instruction) {
	// A comparison without a signature is for the signer rule.
	lacksSignature := func(a *model.Account) bool { return mayNeedToSign(ins, a) && unsignedAuthority(ins, a) != nil }
	if !ins.Handler || ins.AnyAccount(lacksSignature) {
		return
	}
	reported := false
	for _, account := range ins.Accounts {
		switch {
		case account.MayBeNew() || account.Ever(model.ContentsVetted):
		case account.IsToken():
			checkTokenHolder(pass, ins, account)
			checkEmptyBadge(pass, ins, account)
		case checkUnguardedArm(pass, ins, account):
			reported = true
		case account.HoldsState() && !reported && !initializes(ins, account):
			reported = checkGovernedEffect(pass, ins, account)
		}
	}
	for _, signer := range ins.Signers {
		reported = reported || checkNamesake(pass, ins, signer) || checkSecondRecord(pass, ins, signer)
	}
	for _, account := range ins.Accounts {
		reported = reported || checkIdleRole(pass, ins, account) || checkSpareSigner(pass, ins, account) ||
			checkOpenPermit(pass, ins, account)
	}
	for _, signer := range ins.Signers {
		reported = reported || checkUsualSigner(pass, ins, signer)
	}
	if !reported && !checkOpenPayout(pass, ins) {
		checkNeedlessSignature(pass, ins)
	}
}

// authorityOf returns the field in which an account stores who governs or holds it, or "". One that has
// to sign in some instruction comes first, then any address that is not known to be an asset's.
func authorityOf(ins *model.Instruction, account *model.Account) string {
	if key := signingKey(ins, account); key != nil {
		return key.Path
	}
	if account.Decl == nil {
		return ""
	}
	found := ""
	fields := account.Decl.Item.Fields
	for i := range fields[:min(len(fields), model.MaxAccounts)] {
		name := fields[i].Name
		if !isKeyField(&fields[i]) || namesAnAsset(ins, account, name) {
			continue
		}
		if roles.Authority(name) {
			return name
		}
		if !account.Compares(name) {
			found = cmp.Or(found, name)
		}
	}
	return found
}

func signingKey(ins *model.Instruction, account *model.Account) *model.StoredKey {
	for _, key := range ins.Schema.Of(account).Keys {
		if key.Authority != nil {
			return key
		}
	}
	return nil
}

func checkGovernedEffect(pass *analysis.Pass, ins *model.Instruction, account *model.Account) (reported bool) {
	if account.SeededBySigner() || takesProof(ins) {
		return false
	}
	field := authorityOf(ins, account)
	at, effect := privilegedEffect(ins, account, field)
	if at == nil {
		return false
	}
	if ins.RestrictedAt(*at) {
		return checkBorrowedAuthority(pass, ins, account, at, effect)
	}
	// Where nothing says which key governs the account, the idle signer is the better thing to point at.
	isGuess := account.Decl == nil || signingKey(ins, account) == nil && !roles.Authority(field)
	if isGuess && checkIdleSigner(pass, ins, account, at, effect) {
		return true
	}
	if field == "" {
		return checkParentsAuthority(pass, ins, account, at, effect)
	}
	who := "no signer is ever compared with it"
	switch {
	case ins.Restricted():
		who = "some paths never compare a signer with it"
	case !ins.HasSigner():
		who = "nobody has to sign"
	}
	hit := pass.Reportf(at.Site, "`%s` %s although `%s` records its `%s` and %s, so anyone can do this to an account "+
		"that is not theirs.", ins.Name, effect, nameOf(account), field, who)
	declared(hit, account).Confidence = withoutPrecedent(ins, byName(field))
	if key := signingKey(ins, account); key != nil {
		cite(hit, key.Authority, "compares it with a signer").Confidence = report.HighConfidence
	}
	if !ins.Exposed {
		hit.Confidence = report.MediumConfidence
	}
	return true
}

// checkParentsAuthority finds a record that anybody can overwrite, whose authority is stored in its parent.
func checkParentsAuthority(
	pass *analysis.Pass, ins *model.Instruction, account *model.Account, at *model.Point, effect string,
) (reported bool) {
	if ins.HasSigner() || !isAllInSight(ins) || !storesOutright(account) {
		return false
	}
	isGoverned := func(p model.Precedent) bool { return p.Account.HoldsState() && signingKey(ins, p.Account) != nil }
	for _, key := range ins.Schema.Of(account).Keys {
		parent := cmp.Or(first(key.Assigned, isGoverned), first(key.Compared, isGoverned))
		if parent == nil {
			continue
		}
		authority := signingKey(ins, parent.Account)
		hit := pass.Reportf(at.Site, "`%s` %s and nobody has to sign, although `%s` belongs to a `%s` that records "+
			"its `%s`.", ins.Name, effect, nameOf(account), parent.Account.Type, authority.Path)
		cite(declared(hit, account), authority.Authority, "compares it with a signer")
		return true
	}
	return false
}

// checkIdleSigner goes by a signature that serves no purpose, where no stored authority is in sight.
func checkIdleSigner(
	pass *analysis.Pass, ins *model.Instruction, account *model.Account, at *model.Point, effect string,
) (reported bool) {
	signer := first(ins.Signers, func(a *model.Account) bool { return isIdle(ins, a) })
	// A crank may draw a figure down as it sends the funds to where the program says.
	signsForCall := ins.AnyCPI(func(c *model.CPI) bool { return c.Signed })
	onlyForwards := signsForCall && !ins.PaysAnyone && !storesOutright(account)
	if signer == nil || !account.Changed() || ins.Restricted() || onlyForwards {
		return false
	}
	hit := pass.Reportf(at.Site, "`%s` %s on the signature of `%s`, which is compared with nothing, so anyone can "+
		"sign as it.", ins.Name, effect, nameOf(*signer))
	declared(hit, *signer).Confidence = report.LowConfidence
	if roles.Authority((*signer).Name) {
		hit.Confidence = withoutPrecedent(ins, report.MediumConfidence)
	}
	return true
}

func storesOutright(account *model.Account) bool {
	return account.AnyWrite(func(w model.Write) bool { return w.Op == "=" && isChosen(account, w) })
}

// privilegedEffect finds something that only the account's authority should be able to do.
func privilegedEffect(ins *model.Instruction, account *model.Account, authority string) (*model.Point, string) {
	name := nameOf(account)
	w := appointment(ins, account)
	// Whoever pays, or acts on a record of their own, is using the account rather than governing it.
	isUser := ins.HoldsRecord || ins.TakesPayment
	if w != nil && w.Path() == authority && (!isUser || signingKey(ins, account) != nil) {
		return &w.Point, "replaces `" + name + "." + w.Path() + "`"
	}
	if isUser {
		return nil, ""
	}
	if w := setting(ins, account); w != nil && !ins.CreatesState {
		return &w.Point, "changes `" + name + "." + w.Path() + "`"
	}
	// Only the first few calls are looked at, since each is held against all the others.
	calls := ins.CPIs[:min(len(ins.CPIs), model.MaxRecords)]
	call := first(calls, func(c *model.CPI) bool { return handsOverControl(ins, c) })
	if call != nil && !ins.CreatesState {
		return &(*call).Point, "gives away a token account of the program's"
	}
	switch {
	// A crank that pays only accounts fixed by state gives the caller nothing.
	case !ins.PaysAnyone:
		return nil, ""
	// The rent of a record that has run out is a crank's reward.
	case account.Closing != nil && waitsForTime(ins) && len(ins.CPIs) == 0:
		return nil, ""
	// Anybody may liquidate.
	case mustBeInDefault(ins, account):
		return nil, ""
	case account.Closing != nil && (account.Heir == nil || !account.Heir.IsFixedPayee()):
		return account.Closing, "closes `" + name + "`"
	// A receipt made on the way shows a claim that is open to all, once each.
	case ins.CreatesState:
		return nil, ""
	// A payout that nobody signs is for the signer rule.
	case !ins.HasSigner() && ins.Exposed:
		return nil, ""
	}
	if debit := withdrawal(account); debit != nil {
		return &debit.Point, "takes lamports from `" + name + "`"
	}
	return signedPayout(ins, account), "pays out with the program's signature"
}

// checkNamesake finds a signer that is compared with nothing, though an account at hand stores a key for it.
func checkNamesake(pass *analysis.Pass, ins *model.Instruction, signer *model.Account) (reported bool) {
	// Anybody may pay into another's account, and whoever is appointed needs no second check.
	excused := (onlyPaysIn(ins) || ins.Authorized()) && !isIdle(ins, signer)
	if !ins.Acts || excused || isComparedBeyondTokens(signer) || !signer.SurelySigns() {
		return false
	}
	for _, holder := range ins.Accounts {
		field, precedent := keyFor(ins, holder, signer)
		if field == "" || !holder.Existing() || initializes(ins, holder) {
			continue
		}
		if holder.MayBeComparedWith(signer) || mayIdentify(holder, field) {
			continue
		}
		// A signer who opens an account of their own beside the holder is no authority over it.
		opensOwn := !holder.Changed() && (ins.Derives(signer) || signer.Ever(model.Recorded))
		isCrank := isUpkeep(ins) && !ins.CreatesState && hasPart(ins, signer)
		if isCrank || opensOwn && (precedent == nil || !usesUp(ins, holder)) {
			continue
		}
		hit := pass.Reportf(signer.Point.Site, "`%s` has `%s` sign but never compares it with `%s.%s`, so anyone can "+
			"sign in its place.", ins.Name, nameOf(signer), nameOf(holder), field)
		declared(hit, holder).Confidence = withoutPrecedent(ins, report.MediumConfidence)
		if precedent != nil {
			cite(hit, precedent, "compares them").Confidence = report.HighConfidence
		}
		return true
	}
	return false
}

// mayIdentify reports whether a stored key is compared with anything but a wallet that is only there to be paid.
func mayIdentify(holder *model.Account, field string) bool {
	return holder.Linked(func(l model.Link) bool {
		isPayee := l.Other.Kind == model.Key && l.Other.Account.Ever(model.Credited) && !l.Other.Account.Signs()
		return l.Own.Kind == model.State && l.Own.HasPath(field) && l.Enforced() && !isPayee
	})
}

// usesUp reports whether the instruction fills a place under a record that nobody else can then have: it creates
// no state, or only such as is derived from that record and from nothing of the caller's.
func usesUp(ins *model.Instruction, record *model.Account) bool {
	return !ins.AnyAccount(func(a *model.Account) bool {
		isCallers := a.SeededBySigner() || slices.ContainsFunc(a.Seeds, (*model.Value).Chosen) || hangsOnNewKey(a)
		return a.HoldsState() && a.MayBeNew() && (isCallers || !a.Seeds.HasKey(record))
	})
}

// keyFor finds the holder's field that is called as the signer is, or that other instructions compare
// with a signer so called.
func keyFor(ins *model.Instruction, holder, signer *model.Account) (field string, precedent *model.Precedent) {
	name := roles.Stem(signer.Name)
	for _, key := range ins.Schema.Of(holder).Keys {
		isNamesake := func(p model.Precedent) bool { return p.Account.Signs() && roles.Stem(p.Account.Name) == name }
		// A word as plain as `signer` says nothing about which key is meant.
		precedent := first(key.Compared, isNamesake)
		if precedent != nil && strings.HasSuffix(roles.Stem(key.Path), name) {
			return key.Path, precedent
		}
	}
	// An optional key is often kept in a wrapper of the project's own.
	if field := holder.Field(name); isKeyField(field) || field != nil && strings.Contains(field.Type.Name, "Pubkey") {
		return name, nil
	}
	return "", nil
}

// checkSecondRecord finds a user's record that is spent on the strength of their holding another.
func checkSecondRecord(pass *analysis.Pass, ins *model.Instruction, signer *model.Account) (reported bool) {
	if !signer.Appointed() || !isUsers(ins) || ins.TakesPayment || !signer.SurelySigns() {
		return false
	}
	for _, record := range ins.Accounts {
		field, precedent := keyFor(ins, record, signer)
		if precedent == nil || !record.Existing() || !isSpent(ins, record) || record.MayBeComparedWith(signer) {
			continue
		}
		// Only a record that the signer holds can vouch for it, and not the market that both belong to.
		isVouchedFor := ins.AnyAccount(func(a *model.Account) bool {
			return a.Names(signer) && (a.Names(record) || record.Names(a))
		})
		isSigners := record.Compares(field) || record.SeededBySigner() || isVouchedFor
		if isSigners || !ins.Schema.Of(record).Key(field).Personal || mustBeInDefault(ins, record) {
			continue
		}
		hit := pass.Reportf(record.Point.Site, "`%s` ties `%s` to another account but never to `%s.%s`, so anyone who "+
			"holds such an account can change a `%[3]s` that is not theirs.",
			ins.Name, nameOf(signer), nameOf(record), field)
		cite(hit, precedent, "compares them").Confidence = report.MediumConfidence
		return true
	}
	return false
}
