package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkMessageReplay reports a Wormhole message that is acted on, and that nothing marks as used.
func checkMessageReplay(pass *analysis.Pass, f *model.Function) {
	obeyed := obeysMessage(f)
	if obeyed == nil || !searched(pass, f) || marksMessage(f) || movesOnState(f.Facts) {
		return
	}
	hit := pass.Reportf(f.Facts.Site,
		"%s acts on a Wormhole message and keeps no record of it, so anybody can submit an old one again.", f.Name)
	hit.Relate(f.At(obeyed.At), "acted on here").Cause = f.Facts
}

// marksMessage reports whether a function stores what makes a message unique, or has absent code do so.
func marksMessage(f *model.Function) bool {
	isMark := func(e *model.Effect) bool {
		// A table takes each key once, and gives it up once.
		isKeyed := e.Action == model.Grow || e.Action == model.Shrink
		isOnce := isKeyed && e.With.From&(model.FromPayload|model.FromHash) != 0
		return e.Target.Root != model.Computed && (isOnce || e.Action.Changes() && sourcesOf(e)&model.FromMessageID != 0)
	}
	isMarkedElsewhere := func(c *model.Check) bool {
		return c.Relation >= model.Handed && !c.Callee.OnlyOpensMessage() && c.From()&model.FromMessageID != 0
	}
	return anyEffect(f, isMark) || anyCheck(f, isMarkedElsewhere)
}

// movesOnState reports whether an entry ends an object, or tests and changes a status, a time or a turn.
func movesOnState(entry *facts.Entry) bool {
	return slices.ContainsFunc(entry.Effects, func(e *facts.Effect) bool {
		isTested := func(g *facts.Guard) bool { return dependsOn(g.Test, e.Place) }
		isStepped := e.Kind == facts.Sets || e.Kind == facts.Adds && isStep(e)
		return isDestruction(e) || isStepped && e.Passes(isTested)
	})
}
