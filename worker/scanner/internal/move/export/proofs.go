package export

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var proofWords = words.Of("verify signature proof merkle")

// isProof recognises a signature that is verified, and a secret whose digest is known.
func isProof(test *term) bool {
	switch test.Op {
	case facts.Call:
		return comparesSigner(test) || proofWords.In(bareName(test)) && test.has(fromChoice)
	case facts.Eq:
		return isKnownDigest(test.kids[0], test.kids[1]) || isKnownDigest(test.kids[1], test.kids[0])
	}
	return false
}

// comparesSigner recognises a test of a key that is recovered from a signature against something stored.
func comparesSigner(call *term) bool {
	isRecovered := func(t *term) bool { return t.Op == facts.Hash && strings.HasSuffix(t.Name, "recover") }
	isSigner := func(arg *term) bool { return arg.has(fromHash) && arg.find(nearby, isRecovered) != nil }
	isStored := func(arg *term) bool { return arg.has(fromState) && !arg.has(fromHash) }
	return slices.ContainsFunc(call.kids, isSigner) && slices.ContainsFunc(call.kids, isStored)
}

// isKnownDigest reports whether a digest of an input must equal something that the caller cannot choose:
// what is stored, a constant, or the key under which a record that goes into the digest is kept.
func isKnownDigest(digest, known *term) bool {
	// The script that is running is one that its sender chose.
	if digest.Name == scriptHash {
		return known.has(fromState)
	}
	isLength := digest.Op == facts.Member && digest.Name == "length"
	if isLength || !digest.has(fromHash) || !digest.has(fromChoice) && digest.object == nil {
		return false
	}
	isItsRecord := func(t *facts.Term) bool { return t.Op == facts.Load && slices.Contains(t.Args, known.fact()) }
	return known.has(fromState) || !known.has(fromChoice) || digest.Find(isItsRecord) != nil
}

// testsSigner reports whether a call asks a question about a recovered key. Keys are compared byte by
// byte, and the question says more than the loop that answers it.
func testsSigner(call *model.Value) bool {
	isSigner := func(arg *model.Value) bool { return arg.From&model.FromRecovery != 0 }
	return call.Type.Name == "bool" && slices.ContainsFunc(call.Args, isSigner)
}

// noteOwnKeys finds the signatures that are held against a key which the caller gives, and which nothing else tests.
func (x *exporter) noteOwnKeys(e *entry) {
	for i, held := range e.gate {
		if held.Kind != facts.HasSignature || held.test.Op != facts.Call || len(held.test.kids) < 2 {
			continue
		}
		key := held.test.kids[1]
		if !model.VerifiesSignature(bareName(held.test)) || key.traits != fromChoice || key.object != nil {
			continue
		}
		input := key.Find(func(t *facts.Term) bool { return t.Op == facts.Input })
		isTested := func(other *facts.Guard) bool { return other != &held.Guard && other.Test.Contains(input) }
		selects := func(effect *facts.Effect) bool {
			return slices.ContainsFunc(effect.Keys, func(k *facts.Term) bool { return k.Contains(input) })
		}
		if !e.gate.facts().Mentions(isTested) && !slices.ContainsFunc(e.Effects, selects) {
			e.replace(i, x.guard(facts.Condition, held.test, held.Site))
		}
	}
}

// noteAttestation gives an entry the guard that it has by using up a record which only a role can make, and
// storing the argument that the record is about. So anybody may deliver what a bridge's verifiers have attested.
func (x *exporter) noteAttestation(e *entry, s sources) {
	for _, removal := range e.Effects {
		if removal.Kind != facts.Removes || !x.scan.Budget.Spend(len(e.Effects)+len(s.writers[removal.Place])) {
			continue
		}
		storesSubject := func(write *facts.Effect) bool {
			isStore := write.Kind == facts.Sets || write.Kind == facts.Inserts
			isOfInput := write.Value.Is(facts.Input) && write.Value != removal.Keys[0]
			return isStore && isOfInput && !write.Place.Overlaps(removal.Place) &&
				removal.Keys[len(removal.Keys)-1].Contains(write.Value)
		}
		if slices.ContainsFunc(e.Effects, storesSubject) && s.isFilledByRole(removal.Place) {
			record := &facts.Term{Op: facts.Load, Place: removal.Place, Args: removal.Keys}
			test := &facts.Term{Op: facts.Call, Name: "exists", Args: []*facts.Term{record}}
			e.Gate = append(e.Gate, &facts.Guard{Kind: facts.HasSignature, Test: test, Site: removal.Site})
			return
		}
	}
}

func (s sources) isFilledByRole(place *facts.Place) bool {
	fills := func(write *facts.Effect) bool { return write.Kind != facts.Removes }
	isOpenFill := func(write *facts.Effect) bool { return fills(write) && isUnprivileged(write) }
	return slices.ContainsFunc(s.writers[place], fills) && !slices.ContainsFunc(s.writers[place], isOpenFill)
}

// insist adds what follows from an assertion. A recovered key is often rebuilt byte by byte, which its term does
// not show, before it is compared with a stored one.
func (x *exporter) insist(g gate, fr *frame, assertion *model.Step) gate {
	v, site := assertion.Value, fr.fn.At(assertion.At)
	test := x.term(fr, v)
	if v.From&model.FromRecovery != 0 && v.Is(ast.Eq) && test.Op == facts.Eq {
		for side, operand := range v.Args {
			if operand.From&model.FromRecovery == 0 && test.kids[side].has(fromState) {
				return g.with(x.guard(facts.HasSignature, test, site))
			}
		}
	}
	if signature := x.quorumOf(fr, assertion); signature != nil {
		g = g.with(x.guard(facts.HasSignature, x.term(fr, signature), fr.fn.At(signature.Node.Span)))
	}
	return x.require(g, test, true, site)
}

// quorumOf returns the test of the signatures whose count an assertion wants to be high enough, or nil.
func (x *exporter) quorumOf(fr *frame, assertion *model.Step) *model.Value {
	var count, threshold *model.Value
	switch v := assertion.Value; {
	case v.Is(ast.Ge), v.Is(ast.Gt):
		count, threshold = v.Args[0], v.Args[1]
	case v.Is(ast.Le), v.Is(ast.Lt):
		threshold, count = v.Args[0], v.Args[1]
	default:
		return nil
	}
	f := fr.fn
	if count.Uncast().Kind != model.Merged || len(f.Loops) == 0 || !x.scan.Budget.Spend(len(f.Values)) {
		return nil
	}
	if x.term(fr, threshold).Op == facts.Input {
		// The caller can ask for no signatures at all.
		return nil
	}
	return f.TalliedSignature(assertion.At.Start)
}
