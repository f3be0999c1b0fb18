package checks

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

const (
	// minWitnesses is how many other pieces of code must agree before one is taken to be the odd one out.
	minWitnesses = 2
	// maxChangeSites bounds the pieces of code that are compared for one place.
	maxChangeSites = 32
)

// Symmetry reports a change to an amount that lacks what goes with every other change to it: a
// total that moves by as much, or an update that is made for the same holder.
func Symmetry(pass *analysis.Pass, program *facts.Program) {
	for _, place := range program.Places {
		if changes := changeSites(pass, place); len(changes) > minWitnesses {
			checkCompanions(pass, changes)
		}
	}
}

// companion is what accompanies a change: a write to another place, or a call of the contract that a place holds.
type companion struct {
	place *facts.Place
	call  string
	// isTotal says that it moves by the same amount. Otherwise it is about the same holder.
	isTotal bool
}

// changeSite is one function's changes to a place, in all the entries that run it.
type changeSite struct {
	changes    []*facts.Effect
	companions map[companion]*facts.Effect
	// order keeps the result the same from run to run.
	order []companion
}

func isAmountChange(effect *facts.Effect) bool {
	isChange := effect.Kind == facts.Adds || effect.Kind == facts.Subtracts
	return isChange && !effect.Value.Is(facts.Const) && !isSetUp(effect.Entry)
}

func changeSites(pass *analysis.Pass, place *facts.Place) (sites []*changeSite) {
	type function struct {
		file *analysis.File
		name string
	}
	byFunction := map[function]*changeSite{}
	for _, change := range place.Writers {
		if !isAmountChange(change) {
			continue
		}
		key := function{change.Site.File, change.Site.Function}
		if byFunction[key] == nil {
			byFunction[key] = &changeSite{companions: map[companion]*facts.Effect{}}
			sites = append(sites, byFunction[key])
		}
		byFunction[key].changes = append(byFunction[key].changes, change)
	}
	if len(sites) <= minWitnesses || len(sites) > maxChangeSites {
		return nil
	}
	for _, site := range sites {
		for _, change := range site.changes {
			if pass.Budget.Spend(4 * len(change.Entry.Effects)) {
				site.noteCompanions(change)
			}
		}
	}
	return sites
}

func (s *changeSite) noteCompanions(change *facts.Effect) {
	for _, other := range change.Entry.Effects {
		if found, is := companionOf(change, other); is && s.companions[found] == nil {
			s.companions[found], s.order = other, append(s.order, found)
		}
	}
}

func companionOf(change, other *facts.Effect) (companion, bool) {
	isHolder := func(term *facts.Term) bool {
		return len(change.Keys) > 0 && change.Place.Container == "" && facts.Same(term, change.Keys[len(change.Keys)-1])
	}
	switch {
	case other.Kind == facts.Calls && other.Target.Is(facts.Load):
		return companion{place: other.Target.Place, call: other.Name}, slices.ContainsFunc(other.Args, isHolder)
	case !other.Kind.Writes() || other.Place.Overlaps(change.Place):
		return companion{}, false
	case other.Kind == facts.Adds || other.Kind == facts.Subtracts:
		isWider := len(other.Keys) == len(change.Keys)-1 || other.Place.Container != change.Place.Container
		isAlike := other.Kind == change.Kind && facts.Same(other.Value, change.Value)
		return companion{place: other.Place, isTotal: true}, isWider && isAlike
	}
	// A checkpoint records, for the holder, where some shared figure stands.
	isShared := func(part *facts.Term) bool {
		return part.Op == facts.Time || part.Op == facts.Load && !slices.ContainsFunc(part.Args, isHolder)
	}
	isCheckpoint := other.Kind == facts.Sets && other.Value.FindOperand(isShared) != nil &&
		other.Place.Type == change.Place.Type
	return companion{place: other.Place}, isCheckpoint && slices.ContainsFunc(other.Keys, isHolder)
}

func checkCompanions(pass *analysis.Pass, sites []*changeSite) {
	// Whatever all sites but one have, the first or the second has.
	for _, usual := range slices.Concat(sites[0].order, sites[1].order) {
		var lacking []*changeSite
		var example *facts.Effect
		witnesses := 0
		for _, site := range sites {
			switch {
			case site.companions[usual] != nil:
				example = site.companions[usual]
				witnesses++
			case !usual.isTotal || !isTransfer(site):
				lacking = append(lacking, site)
			}
		}
		if len(lacking) == 1 && witnesses >= minWitnesses && (usual.isTotal || !isExcused(sites, lacking[0], usual)) {
			reportLacking(pass, lacking[0], usual, example)
		}
	}
}

// isTransfer reports whether a site takes from one holder or field what it gives another, which leaves
// any total as it is.
func isTransfer(site *changeSite) bool {
	first := site.changes[0]
	if first.Value.Is(facts.Load) && first.Value.Place == first.Place {
		// One record is merged into another.
		return true
	}
	return slices.ContainsFunc(first.Entry.Effects, func(other *facts.Effect) bool {
		isOtherField := other.Place != nil && other.Place.Parent != nil && other.Place.Parent == first.Place.Parent
		isSameAmount := isOtherField && facts.Same(other.Value, first.Value)
		return (other.Place == first.Place || isSameAmount) && other.Kind != first.Kind
	})
}

func reportLacking(pass *analysis.Pass, site *changeSite, usual companion, example *facts.Effect) {
	touches := func(effect *facts.Effect) bool {
		if usual.call != "" {
			return effect.Target.Is(facts.Load) && effect.Target.Place == usual.place
		}
		return effect.Place != nil && effect.Place.Overlaps(usual.place)
	}
	for _, change := range site.changes {
		if len(change.Entry.Unseen) > 0 || slices.ContainsFunc(change.Entry.Effects, touches) {
			return
		}
	}
	change, missing := site.changes[0], "updating "+usual.place.Name
	if usual.call != "" {
		missing = "calling " + usual.place.Name + "." + usual.call
	}
	pass.Reportf(change.Site, "%s changes %s without %s, as every other change to it does.",
		change.Entry.Name, change.Place.Name, missing).
		Relate(example.Site, "done here").Cause = change.Site
}

// hasOtherReason reports whether all sites but the odd one also change some other amount of a
// holder's, which may be what their companion is about.
func hasOtherReason(sites []*changeSite, odd *changeSite) bool {
	changes := func(site *changeSite, place *facts.Place) bool {
		return slices.ContainsFunc(site.changes[0].Entry.Effects, func(effect *facts.Effect) bool {
			return effect.Place == place && isAmountChange(effect)
		})
	}
	witness := sites[0]
	if witness == odd {
		witness = sites[1]
	}
	return slices.ContainsFunc(witness.changes[0].Entry.Effects, func(effect *facts.Effect) bool {
		differs := func(site *changeSite) bool { return changes(site, effect.Place) == (site == odd) }
		return len(effect.Keys) > 0 && isAmountChange(effect) && !slices.ContainsFunc(sites, differs)
	})
}

// isExcused reports whether a site that lacks a holder's update has a checkpoint of its own in its place,
// or no need of one.
func isExcused(sites []*changeSite, odd *changeSite, usual companion) bool {
	isCheckpoint := func(c companion) bool { return !c.isTotal && c.call == "" }
	return isCheckpoint(usual) && slices.ContainsFunc(odd.order, isCheckpoint) || hasOtherReason(sites, odd)
}
