package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// openWrite returns the gravest change to common state that the function lets anybody dictate, or nil.
func openWrite(pass *analysis.Pass, f *model.Function, objects model.Sources) (found *act) {
	for _, e := range f.Facts.Effects {
		if !e.Kind.Writes() || e.Demands(model.Restricts) {
			continue
		}
		related := len(e.Place.Uses) + len(e.Place.Writers) + len(e.Place.Parts)
		if !pass.Budget.Spend(len(f.Facts.Effects) + len(f.Params) + 4*related) {
			break
		}
		w := write{Effect: e, f: f}
		object, isCommon := w.target(objects)
		if !isCommon || w.isRelayed() || object != nil && f.PrecedesSharing(object) {
			continue
		}
		if what := w.describe(); what != "" {
			a := &act{what: what, at: e.Via, done: e.Site, object: object}
			a.severity, a.confidence = w.weigh()
			found = found.orGraver(a)
		}
	}
	return found
}

// describe says what the write lets anybody do, or returns "" if the caller has no say in it.
func (w write) describe() string {
	name := w.Place.Name
	switch {
	case len(w.Entry.Effects) > checks.LongChain && !w.Value.Is(facts.Input):
	case w.Kind == facts.Sets && w.isSetting():
		return "set " + name
	case w.Kind == facts.Removes && w.Place.Parent == nil:
		if w.isChosen(w.Keys[0]) && !w.isConditional() && !w.movesFunds() {
			return "remove any account's " + name
		}
	case (w.Kind == facts.Inserts || w.Kind == facts.Removes) && w.isEdit():
		return "edit " + name
	case w.movesFunds() || !w.isAsAsked(w.Value):
	case w.Kind == facts.Subtracts && !w.isOffset(facts.Adds) && !w.isConditional():
		return "reduce " + name
	case w.Kind == facts.Adds && !w.isOffset(facts.Subtracts) && w.isBalance():
		return "raise " + name + " for nothing"
	}
	return ""
}

// isAsAsked reports whether an amount is the caller's choice, that less a fee, or the lesser of that and what there is.
func (w write) isAsAsked(amount *facts.Term) bool {
	isFree := func(t *facts.Term) bool { return w.isChosen(t) && !t.From(facts.Load) }
	return isFree(grossOf(amount)) || isEither(amount) && slices.ContainsFunc(amount.Args, isFree)
}

func (w write) isSetting() bool {
	switch value := w.Value; {
	case value.Is(facts.Caller), value.Is(facts.Input) && w.isCaller(value):
		return w.isUsedAs(facts.AsAuthority, facts.AsPayee) || len(w.Entry.Effects) == 1 && !w.isConditional()
	case value.Is(facts.Const):
		// A switch that flips when a condition is met, such as a deadline, is not the caller's choice.
		isSwitch := w.Place.Type == "bool" || !value.IsZero() && w.isUsedAs(facts.AsCondition) && !w.isMigration()
		isPicked := w.Gate.Mentions(func(g *facts.Guard) bool { return w.isFlagArgument(g.Test) })
		return isSwitch && (isPicked || !w.isConditional() && len(w.Entry.Effects) <= 2)
	}
	return !w.movesFunds() && (w.isChosen(w.Value) && !w.addsToItself() || w.isLeftToAbsentCode())
}

// isLeftToAbsentCode recognises a function that does no more than hand something stored, with its own arguments, to
// absent code, in a module that has an administrator.
func (w write) isLeftToAbsentCode() bool {
	isLent := func(arg *facts.Term) bool { return arg.Is(facts.Load) && arg.Place == w.Place }
	if !w.Value.Is(facts.Call) || !slices.ContainsFunc(w.Value.Args, isLent) || len(w.Entry.Effects) > 2 {
		return false
	}
	// Upkeep, which anybody may do, goes by other names or by the clock.
	isEdit := editWords.Starts(model.BareName(w.Value.Name)) && !anyParam(w.f, isClock)
	return isEdit && slices.ContainsFunc(w.Value.Args, w.isPlainArgument) && w.Entry.Result == nil && w.hasRoles()
}

var editWords = words.Of("set update configure change add insert remove enable disable grant revoke")

func (w write) isPlainArgument(t *facts.Term) bool {
	param := w.param(t)
	return param != nil && param.Type.IsData() && !w.isCaller(t)
}

// isMigration recognises a version that is raised to the one of the code, which is good for anybody to do.
func (w write) isMigration() bool {
	testsOld := func(g *facts.Guard) bool {
		return !g.Test.Is(facts.Ne) && g.Test.Find(func(t *facts.Term) bool { return t.Place == w.Place }) != nil
	}
	return w.Value.Number != nil && w.Passes(testsOld)
}

// isOfFinishedBusiness recognises clearing a record that some other state, under the same key, says is done with.
func (w write) isOfFinishedBusiness() bool {
	key := w.Keys[len(w.Keys)-1]
	return len(w.Keys) > 1 && w.Passes(func(g *facts.Guard) bool {
		return g.Test.Is(facts.Load) && slices.Contains(g.Test.Args, key)
	})
}

func (w write) isFlagArgument(test *facts.Term) bool {
	return test.Is(facts.Input) && test.Type == "bool" && !w.movesFunds()
}

// addsToItself recognises a running total that is kept through a function, as a fixed-point number is.
func (w write) addsToItself() bool {
	isOldValue := func(t *facts.Term) bool { return t.Is(facts.Load) && t.Place == w.Place }
	return len(w.Entry.Effects) > 1 && w.Value.Find(isOldValue) != nil
}

// isEdit recognises a change to a list on behalf of others, or joining a list that confers a role.
func (w write) isEdit() bool {
	if w.isPutBack() {
		return false
	}
	if w.Value.Is(facts.Caller) {
		return w.Kind == facts.Inserts && w.isUsedAs(facts.AsAuthority) && w.confersRole()
	}
	// A new object is as a rule the caller's own, unless it fills a dynamic field of which there is just one.
	isSoleField := len(w.Keys) == 1 && w.Place.Site.File == nil
	if w.isCaller(w.Value) || w.f.CreatesObject() && !isSoleField || w.movesFunds() {
		return false
	}
	isKeyChosen := slices.ContainsFunc(w.Keys[1:], w.isChosen)
	key := last(w.Keys)
	isFresh := w.Kind == facts.Inserts && key.Is(facts.Other) && len(key.Args) == 0 && w.makesRecord()
	if (key.Is(facts.Call) || isFresh) && !isKeyChosen {
		// A record under an id that the chain or absent code hands out is a new one.
		return false
	}
	if w.Kind == facts.Removes {
		return (isKeyChosen || w.isChosen(w.Value)) && !w.isConditional() && !w.isOfFinishedBusiness()
	}
	return w.isChosen(w.Value) || isKeyChosen && w.Value.Is(facts.Const) && !w.Value.IsZero()
}

// isPutBack recognises either half of taking a record out and entering it again, which some maps need for an update.
func (w write) isPutBack() bool {
	return slices.ContainsFunc(w.Entry.Effects, func(e *facts.Effect) bool {
		isSameRecord := e.Place == w.Place && slices.Equal(e.Keys, w.Keys)
		return isSameRecord && e.Kind == facts.Inserts && e.Value.Is(facts.Load) && e.Value.Place == w.Place &&
			slices.Equal(e.Value.Args, w.Keys)
	})
}

func (w write) makesRecord() bool {
	return anyEffect(w.f, func(e *model.Effect) bool { return e.Action == model.Create && e.Struct.IsObject() })
}

func (w write) confersRole() bool {
	admits := func(use facts.Use) bool { return use.Guard != nil && use.Guard.Privileged() }
	return slices.ContainsFunc(w.Place.Uses, admits)
}

// isBalance reports whether a number is one that is kept for each address, or that payments are drawn against.
func (w write) isBalance() bool {
	isDrawing := func(other *facts.Effect) bool {
		return other.Kind == facts.Subtracts && slices.ContainsFunc(other.Entry.Effects, (*facts.Effect).MovesFunds)
	}
	return slices.ContainsFunc(w.Keys, isNamedAddress) || slices.ContainsFunc(w.Place.Writers, isDrawing)
}

// isOffset reports whether the entry also moves an amount that the caller gives in the other direction.
func (w write) isOffset(kind facts.EffectKind) bool {
	offsets := func(e *facts.Effect) bool { return e.Kind == kind && w.isChosen(e.Value) }
	return slices.ContainsFunc(w.Entry.Effects, offsets)
}

func (w write) movesFunds() bool {
	return slices.ContainsFunc(w.Entry.Effects, (*facts.Effect).MovesFunds)
}

// isConditional reports whether the write depends on the time, or on an amount that the caller does not give.
func (w write) isConditional() bool {
	isMeasured := func(t *facts.Term) bool { return t.Is(facts.Balance) }
	return w.Passes(func(g *facts.Guard) bool {
		return checks.IsDue(g) || g.Test.Is(facts.Eq) && slices.ContainsFunc(g.Test.Args, isMeasured)
	})
}
