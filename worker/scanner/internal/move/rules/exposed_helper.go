package rules

import (
	"cmp"
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkHelper reports a function that is `public` where `public(package)` or `friend` was meant: all of
// the project's own ways to it pass a guard or take a payment first, and it has neither.
func checkHelper(pass *analysis.Pass, f *model.Function) {
	entry := f.Facts
	if f.Entry || len(f.Callers) == 0 || isExchange(f) {
		return
	}
	what := cmp.Or(openBooking(f), freeWorth(f), ownAccounting(f))
	if what == "" {
		return
	}
	search := callerSearch{pass: pass, seen: map[*model.Function]bool{f: true}}
	if !search.allGuarded(f) || search.guarded == nil {
		return
	}
	hit := pass.Reportf(f.At(f.Span),
		"%s is public, so anybody can call it to %s. It relies on its callers, such as %s, to check or charge first.",
		f.Name, what, search.guarded.Name)
	hit.Severity, hit.Confidence, hit.Cause = report.High, report.MediumConfidence, checks.MissingGuard(entry.Site)
	hit.Relate(search.guarded.At(search.guarded.Span), search.guarded.Name+" guards the call")
}

// openBooking says what a function changes on its caller's word alone, or returns "".
func openBooking(f *model.Function) string {
	for _, e := range f.Facts.Effects {
		w := write{Effect: e, f: f}
		isOpen := e.Kind.Writes() && (w.isOnSharedState() || w.isGain())
		if isOpen && w.isChosen(e.Value) && !w.isRelayed() && !f.CreatesObject() && !w.isOfFinishedBusiness() {
			return "change " + e.Place.Name
		}
	}
	return ""
}

// isGain recognises an amount that is booked to the caller's own account, and taken from nowhere.
func (w write) isGain() bool {
	account := w.Keys[len(w.Keys)-1]
	isOwn := len(w.Keys) > 1 && (account.Is(facts.Caller) || account.Is(facts.Input) && w.isCaller(account))
	return w.Kind == facts.Adds && isOwn && !w.Demands(isPrivileged) && !w.isOffset(facts.Subtracts)
}

// freeWorth says what a function makes, for anybody, that the project redeems for funds, or returns "".
func freeWorth(f *model.Function) string {
	isChosenAmount := func(arg *model.Value) bool { return arg.Type.Width() >= 64 && arg.IsWhole(f.Plain) }
	for _, v := range f.Returns {
		s := v.Type.Struct
		isWorth := v.Kind == model.Packed && s.IsObject() && s.Redeemed
		if isWorth && slices.ContainsFunc(v.Args, isChosenAmount) && !f.Guarded(f.Body.Span) {
			return "make a " + s.Name + " of any worth"
		}
	}
	return ""
}

// ownAccounting says how a function lets the holder of a record book any amount to it, or returns "".
// The record is one that the project hands out, and books payments to in a function that takes it back.
func ownAccounting(f *model.Function) string {
	entry := f.Facts
	if len(entry.Effects) == 0 || entry.Gate.Mentions(isPrivileged) || entry.Gate.Mentions(limitsAmount) {
		return ""
	}
	booking := entry.Effects[0]
	isOther := func(e *facts.Effect) bool { return e.Kind != booking.Kind || e.Value != booking.Value }
	if !isAdjustment(booking) || !booking.Value.Is(facts.Input) || slices.ContainsFunc(entry.Effects, isOther) {
		return ""
	}
	isHeld := func(g *facts.Guard) bool {
		return isHolders(g) && slices.ContainsFunc(entry.Effects, func(e *facts.Effect) bool { return e.Keys[0] == g.Test })
	}
	if !entry.Gate.Mentions(isHeld) {
		return ""
	}
	booksPayment := func(other *facts.Effect) bool {
		return other.Site == booking.Site && other.Keys[0].Is(facts.Input) &&
			slices.ContainsFunc(other.Entry.Effects, (*facts.Effect).MovesFunds)
	}
	if writers := booking.Place.Writers; slices.ContainsFunc(writers[:min(len(writers), mostCallers)], booksPayment) {
		return "book any amount to " + booking.Place.Name + " in a record of their own"
	}
	return ""
}

const mostCallers = 64

type callerSearch struct {
	pass *analysis.Pass
	seen map[*model.Function]bool
	// guarded is the first exposed caller that was found.
	guarded *model.Function
}

func (s *callerSearch) allGuarded(f *model.Function) bool {
	for _, caller := range f.Callers {
		if s.seen[caller] || caller.IsInitializer() {
			continue
		}
		s.seen[caller] = true
		if len(s.seen) > mostCallers || !s.pass.Budget.Spend(1) {
			return false
		}
		switch {
		case caller.Module.Address != f.Module.Address:
			// Another package can call it only if it is public.
			return false
		case !caller.Exposed():
			if !s.allGuarded(caller) {
				return false
			}
		case !caller.Guarded(caller.Body.Span) && !caller.Traded():
			return false
		case s.guarded == nil:
			s.guarded = caller
		}
	}
	return true
}

// limitsAmount recognises a test that holds an argument below something.
func limitsAmount(g *facts.Guard) bool {
	return isOrder(g.Test) && g.Test.Args[0].From(facts.Input)
}
