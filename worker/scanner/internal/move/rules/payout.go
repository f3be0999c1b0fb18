package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// openPayout returns the gravest way in which the function lets anybody dispose of funds or code, or nil.
func openPayout(pass *analysis.Pass, f *model.Function, objects model.Sources) (found *act) {
	var judged distinct
	for i := range f.Effects {
		e := &f.Effects[i]
		isCommon := e.Target.Field != nil && f.Reach(e.Target) != model.Holder && e.Target.Keys&objects == 0
		if e.Action < model.Shrink || e.Action > model.Upgrade || e.Relayed || !isCommon {
			continue
		}
		if !searched(pass, f) || f.Guarded(e.At) || !judged.first(e) {
			continue
		}
		isReward := e.Action == model.Take || e.Action == model.Mint || e.Action == model.Shrink
		if a := disposal(f, e); a != nil && (!isReward || !isLiquidation(pass, f.Facts)) {
			a.at, a.done, a.object = f.At(e.At), e.Owner.At(e.Owner.Span), f.Param(e.Target)
			found = found.orGraver(a)
		}
	}
	return found
}

func disposal(f *model.Function, e *model.Effect) *act {
	switch e.Action {
	case model.Upgrade:
		return grave("replace the package's code", true)
	case model.Seize, model.Block:
		// A liquidation does this too, but at a price or to an account that fails a test.
		if f.Chosen(e.With) && e.With.From&f.Caller == 0 && !f.Traded() && !measures(f, e.With.From) {
			return grave("burn or freeze any account's funds", true)
		}
		return nil
	}
	return payout(f, e)
}

// grave describes an act that sound code may, if it is not sure, leave open on purpose.
func grave(what string, sure bool) *act {
	if sure {
		return &act{what: what, severity: report.Critical, confidence: report.HighConfidence}
	}
	return &act{what: what, severity: report.High, confidence: report.MediumConfidence}
}

// payout reports funds or objects that leave for a place of the caller's choosing.
func payout(f *model.Function, e *model.Effect) *act {
	if isExchange(f) {
		return nil
	}
	recipient, leaves := destination(f, e)
	if !leaves {
		return nil
	}
	chosen := e.Action != model.Shrink && e.With.From&f.Plain != 0
	// Paying somebody what the records say that they are owed is safe, whoever asks for it.
	owed := e.Target.Keys&recipient != 0 || anyCheck(f, func(c *model.Check) bool {
		if c.Relation == model.Equal {
			isRecipient := func(o model.Origin) bool { return o.IsWhole(recipient) }
			return c.Either(isRecipient) && c.From()&^(f.Plain|f.Caller) != 0
		}
		isLookedUp := c.Relation == model.Lookup || c.Relation == model.Holds && !chosen
		return isLookedUp && c.Right.From&recipient != 0
	})
	rationed := !chosen && anyEffect(f, func(other *model.Effect) bool {
		return other.Action == model.Grow && other.With.From&f.Caller != 0 ||
			other.Action == model.Send && other.Struct != nil && other.Struct.Global && other.With.IsWhole(f.Caller)
	})
	// Absent code that was told who is calling may be what keeps the books.
	delegated := e.With.From&model.FromAbsent != 0 && anyCheck(f, func(c *model.Check) bool {
		return c.Relation == model.Handed && c.Left.IsWhole(f.Caller)
	})
	switch {
	case owed, rationed, delegated, measures(f, f.Caller), mayDebitCaller(f), sumsOwnRecords(f.Facts):
		return nil
	case e.Action == model.Mint:
		return grave("mint with "+e.Target.Field.String(), chosen)
	}
	what := "take from " + e.Target.Field.String()
	if e.Value.Type.Name == "signer" {
		what = "spend the funds of the account behind " + e.Target.Field.String()
	}
	if !chosen && takesSurplus(f) {
		// An exchange leaves this open by convention, but a withdrawal of earnings is computed alike.
		a := &act{what: what, severity: report.Medium, confidence: report.MediumConfidence}
		if skimWords.In(f.Name) {
			a.confidence = report.LowConfidence
		}
		return a
	}
	return grave(what, chosen || !anyCheck(f, isCondition))
}

var skimWords = words.Of("skim")

// takesSurplus recognises the release of whatever is held beyond what the books say.
func takesSurplus(f *model.Function) bool {
	return slices.ContainsFunc(f.Values, func(v *model.Value) bool {
		return v.Is(ast.Sub) && v.Args[0].Size && v.Args[1].Field != nil
	})
}

func movesFunds(e *model.Effect) bool { return e.Action == model.Take }

// measures reports whether the function tests how much somebody has, as it would test collateral.
func measures(f *model.Function, whom model.Sources) bool {
	return anyCheck(f, func(c *model.Check) bool {
		isHolding := func(o model.Origin) bool { return o.From&whom != 0 && !o.IsWhole(whom) }
		return c.Relation.Orders() && c.Either(isHolding)
	})
}

// isCondition tells a check that makes an act depend on state, such as a deadline, from a mere lookup.
func isCondition(c *model.Check) bool {
	enoughFunds := c.Relation.Orders() && c.Either(func(o model.Origin) bool { return o.Size })
	return c.Relation != model.Lookup && !enoughFunds
}

// destination reports whether what an effect takes is returned, or sent where the caller says.
func destination(f *model.Function, e *model.Effect) (recipient model.Sources, leaves bool) {
	isTaken := func(o model.Origin) bool {
		return o.Root == e.Target.Root && o.Field != nil && !o.Size &&
			(o.Field == e.Target.Field || e.Action == model.Delete || e.Action == model.Shrink)
	}
	for i, t := range f.Results {
		if isTaken(f.Outputs[i]) && !t.Ref && isValuable(t.Content()) {
			return 0, true
		}
	}
	send := firstEffect(f, func(send *model.Effect) bool {
		return send.Action == model.Send && isTaken(send.Target) && f.Chosen(send.With)
	})
	if send == nil {
		return 0, anyEffect(f, func(fill *model.Effect) bool {
			purse := f.Param(fill.Target)
			isPurse := purse != nil && purse.Type.IsAsset() && purse.Type.Mutable
			return fill.Action == model.Credit && isTaken(fill.With) && isPurse
		})
	}
	return send.With.From & f.Plain, true
}

func isValuable(t *model.Type) bool {
	s := t.Struct
	isUnique := s != nil && s.Module != nil && !s.Abilities.Has(ast.Copy|ast.Drop)
	isAnyObject := t.Param != nil && t.Param.Abilities.Has(ast.Key)
	return t.IsAsset() || isAnyObject || isUnique && !s.IsCapability()
}

// isReceipt marks a loan: whether the receipt really binds the borrower is droppable-receipt's question.
func isReceipt(t *model.Type) bool {
	s := t.Struct
	if s == nil || t.IsAsset() {
		return false
	}
	return s.IsHotPotato() || s.Settled || s.Module == nil && receiptWords.Ends(t.Name)
}

// mayDebitCaller reports whether a function changes the caller's own record, and has too many tests for all to be kept.
func mayDebitCaller(f *model.Function) bool {
	isCallers := func(t *facts.Term) bool { return t.Is(facts.Caller) }
	return !f.IsFullyKnown() && slices.ContainsFunc(f.Facts.Effects, func(e *facts.Effect) bool {
		return slices.ContainsFunc(e.Keys, isCallers) || slices.ContainsFunc(e.Args, isCallers)
	})
}

// sumsOwnRecords recognises a payout that a loop adds up from records, each of which it tests for the caller's.
// The loop may not run at all, but then there is nothing to pay.
func sumsOwnRecords(entry *facts.Entry) bool {
	return slices.ContainsFunc(firstFew(entry.Effects), func(e *facts.Effect) bool {
		if !isPayout(e) || !e.Value.Is(facts.OneOf) || !slices.ContainsFunc(e.Value.Args, (*facts.Term).IsZero) {
			return false
		}
		amount := e.Value.FindOperand(func(t *facts.Term) bool { return t.Is(facts.Load) && len(t.Args) > 1 })
		isOfRecord := func(t *facts.Term) bool { return t.Is(facts.Load) && slices.Equal(t.Args, amount.Args) }
		return amount != nil && entry.Gate.Mentions(func(g *facts.Guard) bool {
			return g.OnCaller() && g.Test.Find(isOfRecord) != nil
		})
	})
}

// isLiquidation recognises a reward for closing a record whose amounts fail a test at a price from elsewhere.
// The caller picks the record, and has no say in the reward.
func isLiquidation(pass *analysis.Pass, entry *facts.Entry) bool {
	isNamedAmount := func(e *facts.Effect) bool { return isPayout(e) && e.Value.From(facts.Input) }
	closesUnsound := func(removal *facts.Effect) bool {
		return removal.Kind == facts.Removes && removal.Demands(func(g *facts.Guard) bool {
			return isOrder(g.Test) && pass.Budget.Spend(200) && valuesRecord(g.Test, removal)
		})
	}
	return pass.Budget.Spend(len(entry.Effects)) && !slices.ContainsFunc(entry.Effects, isNamedAmount) &&
		slices.ContainsFunc(firstFew(entry.Effects), closesUnsound)
}

// valuesRecord reports whether a test weighs two amounts of a removed record, one of them at a price from outside it.
func valuesRecord(test *facts.Term, removal *facts.Effect) bool {
	isOfRecord := func(t *facts.Term) bool { return t.Is(facts.Load) && slices.Equal(t.Args, removal.Keys) }
	isPrice := func(t *facts.Term) bool {
		return t.Is(facts.Call) || t.Is(facts.Load) && t.Place.Container != removal.Place.Container
	}
	isValuation := func(t *facts.Term) bool {
		return t.Is(facts.Mul) && t.FindOperand(isOfRecord) != nil && t.FindOperand(isPrice) != nil
	}
	isOnBothSides := test.Args[0].FindOperand(isOfRecord) != nil && test.Args[1].FindOperand(isOfRecord) != nil
	return isOnBothSides && test.FindOperand(isValuation) != nil
}
