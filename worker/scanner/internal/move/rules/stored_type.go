package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkStoredTypes reports a generic function that moves coins by a record whose stored type its
// siblings compare with their type argument, or by a signed message that it never relates to that type.
func checkStoredTypes(pass *analysis.Pass, program *model.Program) {
	tests := map[*facts.Place][]*facts.Guard{}
	var records []*facts.Place
	for _, entry := range program.Facts.Entries() {
		for _, guard := range entry.Gate {
			if stored := storedType(guard); stored != nil {
				tests[stored.Parent] = append(tests[stored.Parent], guard)
				if len(tests[stored.Parent]) == 1 {
					records = append(records, stored.Parent)
				}
			}
		}
	}
	eachExposed(func(pass *analysis.Pass, f *model.Function) {
		entry := f.Facts
		if !movesAnyCoin(f) || entry.Gate.Mentions(comparesType) {
			return
		}
		isReported := !entry.Gate.Mentions(mentionsType) && checkSignedType(pass, f)
		if isReported || !pass.Budget.Spend(len(records)*len(entry.Effects)) {
			return
		}
		for _, record := range records {
			i := slices.IndexFunc(entry.Effects, func(e *facts.Effect) bool { return booksInto(e, record) })
			if i < 0 || isLookedUpByType(entry, record) {
				continue
			}
			witness := tests[record][0]
			hit := pass.Reportf(entry.Effects[i].Via,
				"%s moves coins of any type and books them in %s, "+
					"without comparing that type with %s as other functions do.",
				f.Name, record.Name, storedType(witness).Name)
			hit.Severity, hit.Cause = report.High, entry
			hit.Relate(witness.Site, "compared here")
			return
		}
	})(pass, program)
}

func isTypeName(t *facts.Term) bool { return t.Is(facts.Call) && t.Name == "type_name" }

func mentionsType(g *facts.Guard) bool { return g.Test.Find(isTypeName) != nil }

// comparesType leaves out a mere search for the type in some table, which ties it to no record.
func comparesType(g *facts.Guard) bool {
	isCompared := func(side *facts.Term) bool { return !side.Is(facts.Load) && side.Find(isTypeName) != nil }
	isByType := func(side *facts.Term) bool { return side.Is(facts.Load) && slices.ContainsFunc(side.Args, isCompared) }
	if g.Test.Is(facts.Eq) {
		return slices.ContainsFunc(g.Test.Args, isCompared) || slices.ContainsFunc(g.Test.Args, isByType)
	}
	return g.Kind == facts.Unseen && mentionsType(g)
}

// storedType returns the place that a guard compares with a type argument, or nil.
func storedType(g *facts.Guard) *facts.Place {
	if g.Kind != facts.Binding || !g.Test.Is(facts.Eq) {
		return nil
	}
	stored, given := g.Test.Args[0], g.Test.Args[1]
	if stored.Is(facts.Load) && stored.Place.Parent != nil && given.Find(isTypeName) != nil {
		return stored.Place
	}
	return nil
}

// movesAnyCoin reports whether the function moves funds and lets its caller choose their type.
func movesAnyCoin(f *model.Function) bool {
	return len(f.TypeParams) > 0 && slices.ContainsFunc(f.Facts.Effects, (*facts.Effect).MovesFunds) &&
		!f.Facts.Gate.Demands(func(g *facts.Guard) bool { return g.Privileged() && g.Kind != facts.HasSignature })
}

// booksInto reports whether an effect changes a record by an amount that the caller gives.
func booksInto(e *facts.Effect, record *facts.Place) bool {
	changesField := e.Kind.Writes() && e.Kind != facts.Inserts && e.Place != record && e.Place.Within(record)
	return changesField && e.Value.FindOperand(isGiven) != nil
}

// isLookedUpByType reports whether the type selects something in the record, so that a wrong one finds nothing.
func isLookedUpByType(entry *facts.Entry, record *facts.Place) bool {
	return slices.ContainsFunc(entry.Effects, func(e *facts.Effect) bool {
		if e.Place == nil || !e.Place.Within(record) {
			return false
		}
		for place := e.Place; place != record; place = place.Parent {
			// Only a dynamic field has no declaration, and its value is fetched by type.
			if place.Site.File == nil {
				return true
			}
		}
		return slices.ContainsFunc(e.Keys, func(key *facts.Term) bool { return key.Find(isTypeName) != nil })
	})
}

// checkSignedType reports a payment that a signed message allows, from a store that only the type
// argument selects, when nothing in that store is compared with anything.
func checkSignedType(pass *analysis.Pass, f *model.Function) bool {
	entry := f.Facts
	isTyped := func(t *model.Type) bool { return t.Mentions(&f.TypeParams[0]) }
	if !entry.Gate.Demands(isSigned) || anyParam(f, isTyped) {
		return false
	}
	var stores []*facts.Place
	var payment *facts.Effect
	for _, e := range entry.Effects {
		if store := dynamicStore(e); store != nil && e.MovesFunds() {
			stores, payment = append(stores, store), e
		}
	}
	isOfStore := func(t *facts.Term) bool { return t.Is(facts.Load) && slices.ContainsFunc(stores, t.Place.Within) }
	comparesStore := func(g *facts.Guard) bool { return g.Test.Is(facts.Eq) && g.Test.Find(isOfStore) != nil }
	if payment == nil || entry.Gate.Mentions(comparesStore) {
		return false
	}
	hit := pass.Reportf(payment.Via,
		"%s releases coins of whichever type %s its caller names, and never compares that type with the signed "+
			"message. A message about a worthless coin releases any other.",
		f.Name, f.TypeParams[0].Name)
	hit.Severity, hit.Cause = report.High, entry
	return true
}

// dynamicStore returns the dynamic field that funds come from, or nil.
func dynamicStore(e *facts.Effect) *facts.Place {
	place := e.Place
	if e.Target.Is(facts.Load) {
		place = e.Target.Place
	}
	for ; place != nil && place.Parent != nil; place = place.Parent {
		if place.Site.File == nil {
			return place
		}
	}
	return nil
}
