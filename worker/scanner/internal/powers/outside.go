package powers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

const (
	// registry1820 is the shared registry that ERC-777 tokens ask for each holder's own hooks.
	registry1820 = "1820a4b7618bde71dce8cdc73aab6c95905fad24"
	// These are Uniswap's and PancakeSwap's routers, which spend only their caller's tokens.
	uniswapRouter, pancakeRouter = "7a250d5630b4cf539739df2c5dacb4c659f2488d", "10ed43c718714eb63d5aa57b78b54704e256024e"
	// sanctionsOracle is Chainalysis's public list of sanctioned accounts.
	sanctionsOracle = "40c57923924b5c5c5455c48d93317139addac8fb"
)

// holdsAddress reports whether a term has that address in it, which is given in hexadecimal.
func holdsAddress(t *facts.Term, address string) bool {
	return t.Find(func(part *facts.Term) bool { return part.Number != nil && part.Number.Text(16) == address }) != nil
}

// say is what another contract can decide.
type say struct {
	kind report.PowerKind
	what string
	// isUsed says that the token goes by the answer.
	isUsed bool
}

var (
	overAnswers    = say{report.Seize, "what balanceOf answers", true}
	overBalances   = say{report.Seize, "the balances after a transfer", true}
	overAllowances = say{report.Seize, "who needs no allowance", true}
	overTransfers  = say{report.Block, "whether a transfer goes through", true}
	byReverting    = say{report.Block, "whether a transfer goes through, since it can revert", false}
)

// findOutsideControl looks for another contract that has a say in balances or transfers.
func (u *unit) findOutsideControl() {
	if getter := u.Token.BalanceOf; getter != nil {
		for _, question := range getter.Questions {
			if mentions(getter.Entry.Result, question.Answer) && u.isOutsider(question, getter) {
				u.recordOutsider(overAnswers, getter, question)
			}
		}
	}
	for _, transfer := range u.Token.Transfers {
		s := u.play(transfer, sale, smallShare)
		for _, question := range transfer.Questions {
			if !u.isOutsider(question, transfer) || s.passes(question.Gate).level == never {
				continue
			}
			switch isTold := s.isToldOfHolder(question); {
			case u.setsBalances(question, transfer):
				u.recordOutsider(overBalances, transfer, question)
				u.recordOutsider(byReverting, transfer, question)
			case u.waivesAllowance(question, transfer):
				u.recordOutsider(overAllowances, transfer, question)
				if !question.Tried {
					u.recordOutsider(byReverting, transfer, question)
				}
			case decidesCheck(question, transfer) && (isTold || !isTokenCall(question)):
				u.recordOutsider(overTransfers, transfer, question)
			case isTold && !question.Tried:
				u.recordOutsider(byReverting, transfer, question)
			}
		}
	}
}

// isOutsider rejects the parties themselves, what they registered, and the exchange.
func (u *unit) isOutsider(question facts.Question, transfer *facts.Transfer) bool {
	target := question.Target
	isParty := func(t *facts.Term) bool { return t == transfer.From || t == transfer.To || t.Op == facts.Caller }
	isOfExchange := u.isMarket(target) || u.isExchange(target) ||
		u.isMarket(question.Answer) && !slices.ContainsFunc(question.Args, isParty)
	return target.Find(isParty) == nil && !holdsAddress(target, registry1820) && !isOfExchange
}

// isExchange reports whether the unit swaps through an address, by the interface of Uniswap's router.
func (u *unit) isExchange(target *facts.Term) bool {
	return target.Is(facts.Load) && u.some(u.acts, func(a *act) bool {
		isSwap := a.Kind == facts.Calls && strings.HasPrefix(a.Name, "swapExact") && len(a.Args) == 5
		return isSwap && facts.Same(a.Target, target)
	})
}

// isKnownRouter reports whether an address is, for good, that of a well-known router.
func (u *unit) isKnownRouter(address *facts.Term) bool {
	isRouter := func(t *facts.Term) bool { return holdsAddress(t, uniswapRouter) || holdsAddress(t, pancakeRouter) }
	setsRouter := func(a *act) bool { return a.place == address.Place && a.by.Is(facts.Const) && isRouter(a.by) }
	return u.isConstant(address) && (isRouter(address) || address.Is(facts.Load) && u.some(u.setup, setsRouter))
}

func (s *scene) isToldOfHolder(question facts.Question) bool {
	isParty := func(t *facts.Term) bool { return s.partyOf(t) == holder || s.partyOf(t) == market }
	return slices.ContainsFunc(question.Args, func(arg *facts.Term) bool { return arg.FindOperand(isParty) != nil })
}

func isTokenCall(question facts.Question) bool {
	return question.Answer.Is(facts.Balance) || slices.Contains([]string{"transfer", "approve", "call"}, question.Name)
}

// setsBalances reports whether the answer becomes a balance, or what is added to or taken from one.
func (u *unit) setsBalances(question facts.Question, transfer *facts.Transfer) bool {
	all := u.movesOf(transfer.Entry)
	return slices.ContainsFunc(slices.Concat(all.overwrites, all.credits, all.debits), func(m move) bool {
		isOfParty := m.account == transfer.From || m.account == transfer.To
		return isOfParty && computedFrom(m.amount, question.Answer)
	})
}

func (u *unit) waivesAllowance(question facts.Question, transfer *facts.Transfer) bool {
	goesByAnswer := func(guard *facts.Guard) bool { return computedFrom(guard.Test, question.Answer) }
	all := u.movesOf(transfer.Entry)
	isCommon := slices.ContainsFunc(all.debits, func(debit move) bool { return debit.Gate.Mentions(goesByAnswer) })
	return !isCommon && u.some(u.actsOf[transfer.Entry], func(a *act) bool {
		return u.allowances[a.place] && a.holder() == transfer.From && a.Gate.Mentions(goesByAnswer)
	})
}

func decidesCheck(question facts.Question, transfer *facts.Transfer) bool {
	return slices.ContainsFunc(transfer.Checks, func(check facts.Check) bool {
		return !check.Implicit && computedFrom(check.Test, question.Answer)
	})
}

// recordOutsider makes a backdoor of a contract whose address is kept from view, or whose answer decides and
// whose code is absent.
func (u *unit) recordOutsider(has say, transfer *facts.Transfer, question facts.Question) {
	var setter *act
	isShown := false
	eachLoad(question.Target, func(load *facts.Term) {
		isShown = isShown || u.isShown(load.Place)
		canReplace := func(a *act) bool { return a.privileged() && !a.Entry.Once }
		if i := u.search(u.writers[load.Place], canReplace); i >= 0 {
			setter = u.writers[load.Place][i]
		}
	})
	isKnown := question.Known || isShown && (question.Name == "call" || u.isOfProject(question.Target, transfer))
	// A proxy that shows its code's address has the power to upgrade, and no other.
	if isKnown && setter == nil || question.Name == "delegatecall" && (isShown || isOpenUpgrade(setter)) {
		return
	}
	power := facts.Power{Kind: has.kind, Entry: transfer.Entry, Site: question.Site}
	// A contract that anyone can look up, and that is not told who trades, can do no more than a pause.
	isPause := isShown && has.kind == report.Block && len(question.Args) == 0
	isOpen := isKnown || isPause || holdsAddress(question.Target, sanctionsOracle)
	if !isOpen && (has.isUsed || !isShown) {
		power.Backdoor, power.Doubtful = facts.OutsideControl, isShown
	}
	if setter == nil {
		const format = "%s lets another contract, whose code is not here, decide %s."
		power.Description = fmt.Sprintf(format, quote(question.Site), has.what)
		u.record(power)
		return
	}
	const format = "%s, and %s lets that contract decide %s."
	power.Description = fmt.Sprintf(format, setting(setter), quote(question.Site), has.what)
	power.Entry = setter.Entry
	u.grant(power, setter.roles...)
}

// isOpenUpgrade leaves out a setter that hides in the token's own interface.
func isOpenUpgrade(setter *act) bool {
	return setter != nil && setter.Entry.Gate.Demands(testsCaller)
}

// isOfProject reports whether another unit of the project offers what a transfer asks of an address, and so may be
// the contract there.
func (u *unit) isOfProject(target *facts.Term, transfer *facts.Transfer) bool {
	isAsked := func(function string) bool {
		return slices.ContainsFunc(transfer.Questions, func(question facts.Question) bool {
			return question.Name == function && facts.Same(question.Target, target)
		})
	}
	isOffered := func(entry *facts.Entry) bool { return isAsked(entry.Name) }
	return slices.ContainsFunc(u.program.Units, func(other *facts.Unit) bool {
		if other == u.Unit || !u.budget.Spend(len(other.Entries)) {
			return false
		}
		return other.Token != nil && isAsked("balanceOf") || slices.ContainsFunc(other.Entries, isOffered)
	})
}

// isShown reports whether anyone can read a place through a getter.
func (u *unit) isShown(place *facts.Place) bool {
	isGetter := func(entry *facts.Entry) bool {
		return len(entry.Effects) == 0 && entry.Result.FindOperand(isLoadOf(place)) != nil
	}
	// The views of dependencies are not analysed.
	isBorrowed := place.Site.File == nil || place.Site.File.Context
	return place.Public || isBorrowed || u.budget.Spend(len(place.Readers)) && slices.ContainsFunc(place.Readers, isGetter)
}
