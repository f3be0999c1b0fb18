package checks

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// mostInputs bounds the inputs of one entry that are paired with each other.
const mostInputs = 64

// link says that a stored key or id names an input of some type, as entries are seen to insist.
type link struct {
	stored *facts.Place
	named  string
}

type linkUse struct {
	link
	witnesses []witness
	// names has what the witnesses call the named input. ambiguous says that they have several of its type.
	names     []string
	ambiguous bool
	lacking   []unlinked
}

// unlinked is an entry that has both ends of a link, and does not tie them.
type unlinked struct {
	entry         *facts.Entry
	holder, named *facts.Term
}

// SiblingBinding reports an entry that takes two accounts or objects and, unlike its siblings, does
// not make sure that they belong together. Its findings have the entry as their cause.
func SiblingBinding(pass *analysis.Pass, program *facts.Program) {
	entries := actors(pass, program)
	uses, byHolder := linkUses(program.Entries())
	for _, entry := range entries {
		if len(entry.Inputs) > mostInputs {
			continue
		}
		var ties *ties
		for _, holder := range entry.Inputs {
			if !pass.Budget.Spend(4 * len(entry.Inputs) * len(byHolder[holder.Type])) {
				return
			}
			for _, use := range byHolder[holder.Type] {
				named := use.counterpart(entry, holder)
				if named == nil || !pass.Budget.Spend(8*(len(entry.Effects)+len(entry.Gate))) {
					continue
				}
				if ties == nil {
					ties = tiesOf(entry)
				}
				if !ties.joins(holder, named) && !use.isSetBy(entry) && matters(entry, holder) && matters(entry, named) {
					use.lacking = append(use.lacking, unlinked{entry, holder, named})
				}
				checkPaths(pass, use, entry, holder, named)
			}
		}
	}
	for _, use := range uses {
		use.report(pass)
	}
	checkRecords(pass, entries)
}

// linkIn takes apart a test that what one input stores is another input, or is what another input stores.
func linkIn(guard *facts.Guard) (stored, named *facts.Term) {
	if guard.Kind != facts.Binding || !guard.Test.Is(facts.Eq) {
		return nil, nil
	}
	stored, named = guard.Test.Args[0], guard.Test.Args[1]
	if stored.Is(facts.Input) {
		stored, named = named, stored
	}
	if isFieldOfInput(named) && isFieldOfInput(stored) && named.Args[0].Type != stored.Args[0].Type && !isOwner(stored) {
		named = named.Args[0]
	}
	if !isFieldOfInput(stored) || !named.Is(facts.Input) {
		return nil, nil
	}
	return stored, named
}

// isOwner recognises a field that says who may act. Two things with one owner do not therefore belong together.
func isOwner(stored *facts.Term) bool {
	uses := stored.Place.Uses
	isAuthority := func(use facts.Use) bool { return use.Kind == facts.AsAuthority }
	return slices.ContainsFunc(uses[:min(len(uses), mostInputs)], isAuthority)
}

// isFieldOfInput leaves out a record that is one of many in its account, and so says nothing about the whole.
func isFieldOfInput(t *facts.Term) bool {
	return t.Is(facts.Load) && t.Place.Container != "" && len(t.Args) == 1 && t.Args[0].Is(facts.Input)
}

func linkUses(entries []*facts.Entry) (uses []*linkUse, byHolder map[string][]*linkUse) {
	byLink, byHolder := map[link]*linkUse{}, map[string][]*linkUse{}
	for _, entry := range entries {
		for guard := range entry.Gate.All() {
			stored, named := linkIn(guard)
			if stored == nil {
				continue
			}
			l := link{stored.Place, named.Type}
			use := byLink[l]
			if use == nil {
				use = &linkUse{link: l}
				holder := stored.Args[0].Type
				byLink[l], uses, byHolder[holder] = use, append(uses, use), append(byHolder[holder], use)
			}
			if last := len(use.witnesses) - 1; last < 0 || use.witnesses[last].entry != entry {
				use.witnesses = append(use.witnesses, witness{entry, guard})
			}
			if !slices.Contains(use.names, named.Name) && len(use.names) < mostInputs {
				use.names = append(use.names, named.Name)
			}
			use.ambiguous = use.ambiguous || countOfType(entry, named.Type) > 1
		}
	}
	return uses, byHolder
}

func countOfType(entry *facts.Entry, name string) (count int) {
	for _, input := range entry.Inputs {
		if input.Type == name {
			count++
		}
	}
	return count
}

// counterpart returns the input that plays the part of the named one, or nil. Where its type does
// not tell, it is the one that the siblings call by the same name.
func (use *linkUse) counterpart(entry *facts.Entry, holder *facts.Term) *facts.Term {
	if countOfType(entry, holder.Type) > 1 {
		return nil
	}
	byName := use.ambiguous || countOfType(entry, use.named) > 1
	for _, input := range entry.Inputs {
		if input != holder && input.Type == use.named && (!byName || slices.Contains(use.names, input.Name)) {
			return input
		}
	}
	return nil
}

// isSetBy reports whether the entry is the one that makes the link.
func (use *linkUse) isSetBy(entry *facts.Entry) bool {
	return slices.ContainsFunc(entry.Effects, func(effect *facts.Effect) bool {
		isCleared := effect.Place == use.stored && effect.Value.IsZero()
		return effect.Kind.Writes() && use.stored.Within(effect.Place) && !isCleared
	})
}

// ties is a partition of an entry's inputs by the guards that have several of them in common.
type ties struct{ leaders map[*facts.Term]*facts.Term }

func tiesOf(entry *facts.Entry) *ties {
	t := &ties{map[*facts.Term]*facts.Term{}}
	guardsOf(entry, func(guard *facts.Guard) {
		isTie := guard.Kind == facts.Binding && !guard.Test.Is(facts.Ne) || guard.Kind == facts.Unseen || guard.OnCaller()
		if !isTie {
			return
		}
		var first *facts.Term
		guard.Test.Find(func(part *facts.Term) bool {
			if part.Is(facts.Input) {
				if first == nil {
					first = t.leader(part)
				}
				t.leaders[t.leader(part)] = first
			}
			return false
		})
	})
	return t
}

func (t *ties) leader(input *facts.Term) *facts.Term {
	for {
		next := t.leaders[input]
		if next == nil || next == input {
			return input
		}
		input = next
	}
}

func (t *ties) joins(a, b *facts.Term) bool { return t.leader(a) == t.leader(b) }

// matters reports whether an entry changes an input, or acts on what it says or on having it.
func matters(entry *facts.Entry, input *facts.Term) bool {
	mentions := mentioning(input)
	isTested := func(guard *facts.Guard) bool { return guard.Kind != facts.Signs && mentions(guard.Test) }
	return entry.Gate.Mentions(isTested) || actsOn(entry, input)
}

func (use *linkUse) report(pass *analysis.Pass) {
	if len(use.witnesses) < len(use.lacking) {
		return
	}
	for _, found := range use.lacking {
		hit := pass.Reportf(found.entry.Site,
			"%s never compares %s with `%s`, unlike %s, so the %s of one %s works on any other.",
			found.entry.Name, use.stored.Name, found.named.Name, nameWitnesses(use.witnesses), found.holder.Type, use.named)
		hit.Cause, hit.Confidence = found.entry, report.MediumConfidence
		if !found.entry.Open() && !isTestedForRole(found.entry, found.holder) {
			// Only somebody who is trusted anyway can pass the wrong one.
			hit.Severity, hit.FundRisk = report.Low, false
		}
		relateWitness(hit, use.witnesses[0])
	}
}

// isCredential reports whether having the input is what lets a caller in.
func isCredential(entry *facts.Entry, input *facts.Term) bool {
	return entry.Gate.Mentions(func(guard *facts.Guard) bool { return guard.OnCaller() && guard.Test == input })
}

// isTestedForRole reports whether the input lets a caller in, or is where the entry looks up who may call it.
func isTestedForRole(entry *facts.Entry, input *facts.Term) bool {
	mentions := mentioning(input)
	return entry.Gate.Mentions(func(guard *facts.Guard) bool { return guard.OnCaller() && mentions(guard.Test) })
}

// checkPaths reports a credential that is tied to its object on some paths only, while another
// path changes what the object has.
func checkPaths(pass *analysis.Pass, use *linkUse, entry *facts.Entry, credential, object *facts.Term) {
	isLink := func(guard *facts.Guard) bool {
		stored, named := linkIn(guard)
		return stored != nil && stored.Place == use.stored && named == object
	}
	if !isCredential(entry, credential) || entry.Gate.Demands(isLink) {
		return
	}
	branch := slices.IndexFunc(entry.Gate, func(guard *facts.Guard) bool { return facts.Gate{guard}.Mentions(isLink) })
	if branch < 0 {
		return
	}
	isTie := func(guard *facts.Guard) bool {
		return isLink(guard) || guard.OnCaller() && guard.Test != credential && holderOf(ownerIn(guard)) == object
	}
	for _, effect := range entry.Effects {
		if effect.Kind.Writes() && effect.Kind != facts.Adds && slices.Contains(effect.Keys, object) &&
			!effect.Demands(isTie) {
			either := entry.Gate[branch]
			hit := pass.Reportf(either.Site,
				"%s compares %s with `%s` on some paths only. On the others, any %s will do to change %s.",
				entry.Name, use.stored.Name, object.Name, credential.Type, effect.Place.Name)
			hit.Cause, hit.Confidence = either.Site, report.MediumConfidence
			hit.Relate(effect.Via, entry.Name+" changes it here")
			return
		}
	}
}
