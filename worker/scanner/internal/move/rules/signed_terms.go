package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// A voucher's nonce and deadline are of use only if they are both signed and enforced.

// soleSignature returns the one test of a signature in an open function, if all of its message is seen, or nil.
func soleSignature(f *model.Function) *facts.Guard {
	entry := f.Facts
	i := slices.IndexFunc(entry.Gate, isSigned)
	if i < 0 || len(entry.Effects) == 0 || len(entry.Unseen) > 0 || entry.Gate.Demands(isRole) {
		return nil
	}
	g := entry.Gate[i]
	if !isVerification(g) && !recoversKey(f) || slices.ContainsFunc(entry.Gate[i+1:], isSigned) || !isSeenWhole(g.Test) {
		return nil
	}
	return g
}

func recoversKey(f *model.Function) bool {
	return anyCheck(f, func(c *model.Check) bool { return c.From()&model.FromRecovery != 0 })
}

// soleMark returns the insertion of an argument that is all the trace which an entry leaves, and that argument.
func soleMark(entry *facts.Entry) (mark *facts.Effect, key *facts.Term) {
	for _, e := range entry.Effects {
		isTrace := isLasting(e) || e.Kind == facts.Sets || isAdjustment(e) && !isFundsPlace(e.Place) && len(e.Keys) > 1
		switch {
		case !isTrace:
		case mark != nil || e.Kind != facts.Inserts:
			return nil, nil
		case len(e.Keys) > 1:
			mark, key = e, last(e.Keys)
		default:
			mark, key = e, e.Value
		}
	}
	if !key.Is(facts.Input) {
		return nil, nil
	}
	return mark, key
}

// checkUnsignedTerms reports a nonce or a deadline that is enforced and is not in the message.
func checkUnsignedTerms(pass *analysis.Pass, f *model.Function) {
	entry, signed := f.Facts, soleSignature(f)
	if signed == nil || isExchange(f) {
		return
	}
	isFree := func(t *facts.Term) bool {
		isTied := func(g *facts.Guard) bool { return g.Test.Is(facts.Eq) && g.Test.Contains(t) }
		return t.Is(facts.Input) && !signed.Test.Contains(t) && !entry.Gate.Mentions(isTied)
	}
	// Without a payout, the new record is what the caller came for, and no nonce.
	mark, key := soleMark(entry)
	if mark != nil && flowOf(entry)&outwards != 0 && isFree(key) && keyTypes[key.Type] && key.Type != "address" {
		hit := pass.Reportf(signed.Site,
			"The message that %s verifies does not include `%s`, so one signature works again with each new value.",
			entry.Name, key.Name)
		hit.Relate(mark.Via, "marked as used here")
		return
	}
	isOfClock := func(g *facts.Guard) bool { return g.Test.Has(facts.Time) }
	i := slices.IndexFunc(entry.Gate, isOfClock)
	if i < 0 || slices.ContainsFunc(entry.Gate[i+1:], isOfClock) {
		return
	}
	if test := entry.Gate[i].Test; isOrder(test) && test.Args[0].From(facts.Time) && isFree(test.Args[1]) {
		hit := pass.Reportf(signed.Site,
			"The message that %s verifies does not include `%s`, so a signature never expires.",
			entry.Name, test.Args[1].Name)
		hit.Severity = report.Medium
		hit.Relate(entry.Gate[i].Site, "compared with the clock here")
	}
}

// checkMalleableMark reports a signature that is itself the record of its use. From each signature that a key is
// recovered from, anybody can work out a second one.
func checkMalleableMark(pass *analysis.Pass, f *model.Function) {
	signed := soleSignature(f)
	if signed == nil || !recoversKey(f) {
		return
	}
	mark, key := soleMark(f.Facts)
	// A bound on its second half leaves only one of the two.
	isBound := func(g *facts.Guard) bool {
		return isOrder(g.Test) && g.Test.Args[1].Number != nil && isWidthLimit(g.Test.Args[1].Number)
	}
	if mark != nil && !f.Facts.Gate.Mentions(isBound) && isSignatureIn(f, write{mark, f}.param(key)) {
		hit := pass.Reportf(mark.Via, "%s marks the signature `%s` as used and not its message. "+
			"Anybody can turn it into another valid one, so it works twice.", f.Name, key.Name)
		hit.Relate(signed.Site, "verified here")
	}
}

// isSignatureIn reports whether a parameter, which may be nil, is what a framework takes for a signature.
func isSignatureIn(f *model.Function, param *model.Value) bool {
	return slices.ContainsFunc(f.Values, func(v *model.Value) bool {
		isTaker := v.Kind == model.Called &&
			(v.Callee.Name == "secp256k1_ecrecover" || v.Callee.Name == "ecdsa_signature_from_bytes")
		return isTaker && param != nil && len(v.Args) > 0 && v.Args[0].IsWhole(param.Root.Bit())
	})
}

var expiryWords = words.Of("deadline expiry expires expire expiration")

// checkIdleDeadline reports a deadline that is signed, and neither tested nor kept.
func checkIdleDeadline(pass *analysis.Pass, f *model.Function) {
	entry, signed := f.Facts, soleSignature(f)
	if signed == nil || anyCheck(f, isOfTime) {
		return
	}
	for i, input := range entry.Inputs {
		if !isWideInteger(input.Type) || !expiryWords.In(input.Name) || !signed.Test.Contains(input) {
			continue
		}
		if !isStoredBy(f, f.Params[i]) {
			pass.Reportf(signed.Site, "%s verifies a message with `%s` and never compares that with the clock.",
				entry.Name, input.Name).Cause = entry
		}
	}
}

// isStoredBy reports whether a function stores a parameter, as it is or in a struct.
func isStoredBy(f *model.Function, param *model.Value) bool {
	bit, input := param.Root.Bit(), f.Facts.Inputs[param.Ordinal]
	isEntered := func(e *facts.Effect) bool { return e.Kind == facts.Inserts && e.Value == input }
	return slices.ContainsFunc(f.Facts.Effects, isEntered) || anyEffect(f, func(e *model.Effect) bool {
		if e.Action == model.Create {
			return isState(e.Struct) && e.Target.From&bit != 0
		}
		return e.Action == model.Set && e.With.From&bit != 0
	})
}
