package powers

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// findUpgrades looks for ways to replace the unit's code, to make it call anything, or to end it.
func (u *unit) findUpgrades() {
	for _, a := range u.acts {
		switch {
		case a.Kind == facts.Upgrades:
			u.judgeUpgrade(a)
		case !a.privileged():
		case isAnyCall(a):
			const format = "make the contract call anything with %s, and so move whatever it holds."
			u.grant(u.delayed(use(report.Upgrade, a, format, a.Entry.Name), a), a.roles...)
		case isAnySlot(a):
			u.judgeAnySlot(a)
		case a.Kind == facts.Destroys && a.Target == nil && u.Token != nil:
			power := use(report.Seize, a, "destroy the token with %s, and every balance with it.", a.Entry.Name)
			u.grant(power, a.roles...)
		}
	}
	for _, hook := range u.Hooks {
		if hook.Name == "_authorizeUpgrade" {
			power := facts.Power{Kind: report.Upgrade, Entry: hook, Site: hook.Site}
			power.Description = "replace the code, which _authorizeUpgrade allows."
			if roles := u.rolesOf(hook.Gate); len(roles) > 0 {
				u.grant(power, roles...)
			}
		}
	}
}

func isAnyCall(a *act) bool {
	isLowLevel := a.Kind == facts.Calls && a.Name == "call"
	return isLowLevel && a.Target.From(facts.Input) && slices.ContainsFunc(a.Args, isFreeData)
}

// isAnySlot recognises assembly that stores what the caller likes wherever the caller likes.
func isAnySlot(a *act) bool {
	isRaw := a.Kind == facts.Sets && a.place.Site.File == nil && a.place.Unit != nil && len(a.keys) == 1
	return isRaw && a.keys[0].Is(facts.Input) && a.Place.Name == a.keys[0].Name && a.by.From(facts.Input)
}

func (u *unit) judgeAnySlot(a *act) {
	if u.Token == nil {
		u.grant(use(report.Upgrade, a, "write anywhere in storage with %s.", a.Entry.Name), a.roles...)
		return
	}
	for _, kind := range [...]report.PowerKind{report.Mint, report.Seize} {
		power := use(kind, a, "write anywhere in storage with %s, and so set any balance.", a.Entry.Name)
		power.Backdoor = facts.HiddenBalanceWrite
		u.grant(power, a.roles...)
	}
}

func isFreeData(arg *facts.Term) bool {
	return arg.Op == facts.Input && arg.Type == "bytes" || arg.Op == facts.Member && arg.From(facts.Input)
}

func (u *unit) judgeUpgrade(a *act) {
	if a.privileged() && !a.Target.Is(facts.Const) && (!a.Target.Is(facts.Load) || a.Name == "") {
		u.grant(u.delayed(use(report.Upgrade, a, "replace the code with %s.", a.Entry.Name), a), a.roles...)
		installs := func(other *act) bool { return other.Kind == facts.Sets && other.by == a.Target }
		isOneOff := a.Name == "delegatecall" && a.Target.Is(facts.Input) && !u.some(u.actsOf[a.Entry], installs)
		if u.Token != nil && isOneOff && !u.Upgradeable {
			for _, kind := range [...]report.PowerKind{report.Mint, report.Seize} {
				power := use(kind, a, "run any code on the token's storage with %s, and so set any balance.", a.Entry.Name)
				u.grant(u.delayed(power, a), a.roles...)
			}
		}
		return
	}
	// A proxy runs whatever a variable points to.
	eachLoad(a.Target, func(code *facts.Term) {
		for _, setter := range u.leversOn(code.Place, func(setter *act) bool { return !setter.by.Is(facts.Const) }) {
			const format = "%s, and so replace the code that %s runs."
			power := use(report.Upgrade, setter, format, setting(setter), quote(a.Site))
			u.grant(u.delayed(power, setter), setter.roles...)
		}
	})
}
