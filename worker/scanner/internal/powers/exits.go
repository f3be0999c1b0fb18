package powers

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// judgeExit looks for a switch, a list, a limit or a lock of any length that stops a withdrawal.
func (u *unit) judgeExit(out *act) {
	withdrawal := &facts.Transfer{Entry: out.Entry}
	if out.Value.Is(facts.Input) {
		withdrawal.Amount = out.Value
	}
	s := u.play(withdrawal, gift, smallShare)
	for _, guard := range out.Entry.Gate {
		u.judgeBarrier(guard, out.Entry)
		isLock := awaited(guard).Is(facts.Add) || u.setterOf(awaited(guard)) != nil
		isFigure := isLock || guard.Test.Is(facts.Not) || u.limitsAmount(guard, withdrawal.Amount)
		if guard.Kind != facts.State && !isFigure || !u.budget.Spend(10) {
			continue
		}
		stop := s.fails(guard)
		if stop.level == byOwner && (stop.lever.isSwitch() || isFigure && stop.lever.by.From(facts.Input)) {
			const format = "%s, and %s then stops %s."
			power := use(report.Block, stop.lever, format, setting(stop.lever), quote(guard.Site), out.Entry.Name)
			u.grant(power, stop.lever.roles...)
		}
	}
	if setter := u.setterOf(out.Target); setter != nil && u.some(u.actsOf[out.Entry], u.isClaim) {
		power := use(report.Block, setter, "%s, and %s then pays in that token.", setting(setter), out.Entry.Name)
		u.grant(u.delayed(power, setter), setter.roles...)
	}
	u.judgeExemption(out)
	u.judgeQuota(out.Entry)
}

// limitsAmount recognises the least or the most that may be withdrawn, where that is a setting.
func (u *unit) limitsAmount(guard *facts.Guard, amount *facts.Term) bool {
	test := guard.Test
	if amount == nil || !test.Is(facts.Le) && !test.Is(facts.Lt) {
		return false
	}
	i := slices.Index(test.Args, amount)
	return i >= 0 && u.setterOf(test.Args[1-i]) != nil && !u.isUsersMoney(test.Args[1-i].Place)
}

// judgeExemption looks for a withdrawal that lowers everybody's record but that of one account.
func (u *unit) judgeExemption(out *act) {
	for _, claim := range u.actsOf[out.Entry] {
		if !out.Value.Is(facts.Input) || claim.by != out.Value || !u.isClaim(claim) {
			continue
		}
		for _, guard := range claim.Gate {
			isSparing := guard.Test.Is(facts.Ne) && slices.ContainsFunc(guard.Test.Args, isCaller)
			isStaff := func(t *facts.Term) bool { return t.Is(facts.Load) && u.staff[t.Place] }
			if isSparing && slices.ContainsFunc(guard.Test.Args, isStaff) && !slices.Contains(out.Gate, guard) {
				const format = "take what users deposited with %s, which lowers no record for it."
				u.grant(use(report.Withdraw, claim, format, out.Entry.Name), u.roleBehind(guard.Test))
			}
		}
	}
}

// findCustody covers deposits that come back only if a privileged caller pays them out, or lists their owner.
func (u *unit) findCustody() {
	for _, a := range u.acts {
		isDebit := a.privileged() && a.change == facts.Subtracts && a.place != nil && !u.balances[a.place]
		if !isDebit || !isChosen(a.holder()) || !u.isBuiltUp(a.place) || !u.budget.Spend(len(a.Entry.Effects)) {
			continue
		}
		repays := func(out *act) bool { return out.Kind == facts.Pays && isOutgoing(out) && out.To == a.holder() }
		isOwnDoing := func(other *act) bool { return !other.privileged() && other.change != facts.Adds }
		switch {
		case !u.some(u.actsOf[a.Entry], repays) || u.some(u.writers[a.place], isOwnDoing):
		case !isCaller(a.holder()):
			const format = "keep any deposit for good, since only %s pays one back."
			u.grant(use(report.Block, a, format, a.Entry.Name), a.roles...)
		case a.roles[0].Place != nil && a.roles[0].Place.Type == "bool":
			for _, l := range u.leversOn(a.roles[0].Place, func(l *act) bool { return len(l.keys) > 0 }) {
				u.grant(use(report.Block, l, "%s, which decides who may call %s.", setting(l), a.Entry.Name), l.roles...)
			}
		}
	}
}
