package powers

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// authority is a right over a token that a chain's own token program or framework defines.
type authority struct {
	holder  string
	kind    report.PowerKind
	ability string
	bounded bool
	// revokedAs is how set_authority names it.
	revokedAs string
}

// authorities are listed by the constraint that gives one on Solana, and by the capability's type in Move.
var authorities = map[string]authority{
	"mint::authority":        {"mint authority", report.Mint, "create any number of tokens", false, "MintTokens"},
	"mint::freeze_authority": {"freeze authority", report.Block, "freeze any holder's tokens", false, "FreezeAccount"},
	"extensions::permanent_delegate::delegate": {
		"permanent delegate", report.Seize, "move or burn any holder's tokens", false, "PermanentDelegate",
	},
	"extensions::transfer_hook::authority": {
		"hook authority", report.Block, "choose the program that every transfer must pass", false,
		"TransferHookProgramId",
	},
	"extensions::close_authority::authority": {
		"close authority", report.Seize, "close the mint, but only once no tokens are left", true, "CloseMint",
	},
	"TreasuryCap": {holder: "TreasuryCap", kind: report.Mint, ability: "create any number of coins"},
	"DenyCap":     {holder: "DenyCap", kind: report.Block, ability: "put any holder on the deny list"},
	"DenyCapV2":   {holder: "DenyCap", kind: report.Block, ability: "put any holder on the deny list"},
	"UpgradeCap":  {holder: "UpgradeCap", kind: report.Upgrade, ability: "replace the code"},
}

// findAssetPowers covers tokens whose books another program keeps: the rights over them that the
// unit hands out, and what privileged callers can have it do with those that it keeps.
func (u *unit) findAssetPowers() {
	for _, a := range slices.Concat(u.setup, u.acts) {
		if a.Kind == facts.Grants {
			u.judgeHandover(a)
		}
	}
	for _, a := range u.acts {
		if a.privileged() && (u.Token == nil || !a.Target.Is(facts.Self)) {
			u.judgeAssetAct(a)
		}
	}
	for _, entry := range u.Entries {
		if entry.Gate.Demands(isDispatch) {
			u.judgeDispatch(entry)
		}
	}
}

// isDispatch recognises the functions to which Aptos hands each deposit and withdrawal of an asset.
func isDispatch(guard *facts.Guard) bool {
	return guard.Kind == facts.HasCapability && guard.Role != nil && guard.Role.Name == "TransferRef"
}

// judgeDispatch looks for a flag or a list that such a function demands to be clear.
func (u *unit) judgeDispatch(entry *facts.Entry) {
	for _, guard := range entry.Gate {
		barrier := refused(guard.Test)
		if barrier != nil && barrier.Name == "contains" && len(barrier.Args) > 0 {
			barrier = barrier.Args[0]
		}
		if !barrier.Is(facts.Load) {
			continue
		}
		for _, a := range u.writers[barrier.Place] {
			if a.privileged() && a.Kind != facts.Removes && !a.by.IsZero() {
				power := use(report.Block, a, "%s, and %s then stops transfers.", setting(a), quote(guard.Site))
				u.grant(power, a.roles...)
			}
		}
	}
}

func (u *unit) judgeHandover(a *act) {
	right, isKnown := authorities[a.Name]
	if a.Role != nil {
		right, isKnown = authorities[a.Role.Name]
	}
	revokes := func(other *act) bool {
		return other.Name == "set_authority" && len(other.Args) == 2 &&
			other.Args[0].Name == right.revokedAs && other.Args[1].Name == "None"
	}
	if !isKnown || a.To == nil || u.isItsOwn(a.To) || u.some(u.actsOf[a.Entry], revokes) {
		return
	}
	power := use(right.kind, a, "%s. %s gives it to %s.", right.ability, a.Entry.Name, recipient(a.To))
	power.Bounded = right.bounded
	u.grant(power, u.unlistedRole(right.holder, nil))
}

// isItsOwn recognises the unit, and an account that holds its state and so signs only through its code.
func (u *unit) isItsOwn(account *facts.Term) bool {
	isState := func(place *facts.Place) bool { return place.Container == account.Type && len(place.Writers) > 0 }
	isTyped := account.Is(facts.Input) && account.Type != ""
	return account.Is(facts.Self) || isTyped && slices.ContainsFunc(u.places, isState)
}

func recipient(to *facts.Term) string {
	if to.Is(facts.Caller) {
		return "its caller"
	}
	return to.String()
}

func (u *unit) judgeAssetAct(a *act) {
	victim := a.From
	if a.Kind == facts.Burns && a.From.Is(facts.Self) {
		victim = purseOf(a)
	}
	switch {
	case a.Kind == facts.Mints:
		u.judgeAssetMint(a)
	case a.Kind == facts.Freezes && a.Name != "thaw_account":
		u.grant(use(report.Block, a, "freeze holders' tokens with %s.", a.Entry.Name), a.roles...)
	case !victim.Is(facts.Input) || a.Demands(isConsent):
	case a.Kind == facts.Burns:
		u.grant(use(report.Seize, a, "burn the tokens of any holder with %s.", a.Entry.Name), a.roles...)
	case a.Kind == facts.Pays && !a.To.Is(facts.Self):
		u.grant(use(report.Seize, a, "move the tokens of a holder whom it names with %s.", a.Entry.Name), a.roles...)
	}
}

// isConsent recognises a holder's own say: their signature, or their ownership of what is named.
func isConsent(guard *facts.Guard) bool {
	return guard.Kind == facts.Holds || guard.Kind == facts.HasSignature && guard.Role == nil
}

func (u *unit) judgeAssetMint(a *act) {
	minted := move{a, a.To, a.Value}
	if !a.Value.From(facts.Input) || a.Value.Has(facts.Balance) || u.isPaidFor(minted) || u.isRoutine(minted) {
		return
	}
	u.grant(u.minting(minted), a.roles...)
}
