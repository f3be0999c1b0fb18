package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

var uncheckedEmitter = &rule{
	ID: "unchecked-emitter", Type: "access-control", CWE: 346,
	Severity: report.Critical, Confidence: report.MediumConfidence, FundRisk: true,
	Check: eachExposed(func(pass *analysis.Pass, f *model.Function) {
		obeyed := obeysMessage(f)
		if obeyed == nil {
			return
		}
		isTested := func(c *model.Check) bool { return c.From()&model.FromEmitter != 0 }
		// What is kept under its emitter's name cannot pass for another's.
		isKept := func(e *model.Effect) bool { return e.Action.Changes() && sourcesOf(e)&model.FromEmitter != 0 }
		if !anyCheck(f, isTested) && !anyEffect(f, isKept) {
			hit := pass.Reportf(f.Facts.Site,
				"%s acts on a Wormhole message and never asks which contract sent it, so anybody can have one signed.", f.Name)
			hit.Relate(f.At(obeyed.At), "acted on here")
		}
	}),
}

// obeysMessage returns a change that an open function makes as the payload of a VAA says, or nil. It is nil too where
// absent code is shown the whole message, and so may test anything about it.
func obeysMessage(f *model.Function) *model.Effect {
	if f.Facts.Gate.Demands(isRole) || !f.HasAllTests() {
		return nil
	}
	obeyed := firstEffect(f, func(e *model.Effect) bool {
		// Another package that is handed the message answers for what it does with it.
		isOwn := e.Owner.Module.Address == f.Module.Address && !e.Target.Copy
		// An object that wraps the payload with its emitter leaves the tests to whoever takes it.
		isGift := e.Action == model.Send && sourcesOf(e)&model.FromEmitter == 0
		return (e.Action.Changes() || isGift) && sourcesOf(e)&model.FromPayload != 0 && isOwn
	})
	if obeyed == nil {
		return nil
	}
	const parts = model.FromPayload | model.FromEmitter | model.FromMessageID
	isShownWhole := func(c *model.Check) bool {
		isOfMessage := c.Left.From&sourcesOf(obeyed)&model.AnyParam != 0 && c.Left.From&parts == 0 && c.Left.Field == nil
		return c.Relation == model.Vetted && !c.Callee.OnlyOpensMessage() && isOfMessage
	}
	if anyCheck(f, isShownWhole) {
		return nil
	}
	return obeyed
}

func sourcesOf(e *model.Effect) model.Sources { return e.With.From | e.Target.From | e.Target.Keys }
