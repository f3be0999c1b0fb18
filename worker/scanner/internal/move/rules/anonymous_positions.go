package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkAnonymousPositions reports a holder's object of mere amounts on which a pool pays out, where anybody can make
// a pool of their own to get one from.
func checkAnonymousPositions(pass *analysis.Pass, program *model.Program) {
	for _, s := range program.Structs {
		mayIdentify := func(field *model.Field) bool {
			return !field.Type.IsNumber() && field.Type.Name != "bool" && field.Type.Name != "UID"
		}
		if !s.IsObject() || !s.Redeemed || s.HasField(mayIdentify) || s.HasField(isSerial) || s.Screened {
			continue
		}
		for _, f := range firstFew(program.ExposedTaking(s.Label())) {
			if f.Facts != nil && searched(pass, f) && f.Facts.Open() {
				checkPositionPayout(pass, f, s)
			}
		}
	}
}

func checkPositionPayout(pass *analysis.Pass, f *model.Function, s *model.Struct) {
	position := soleParam(f, s.Label())
	isOfPosition := func(t *facts.Term) bool { return t.Is(facts.Load) && t.Place.Container == s.Label() }
	i := slices.IndexFunc(f.Facts.Effects, func(e *facts.Effect) bool {
		return isRelease(e) && e.Place != nil && e.Value.FindOperand(isOfPosition) != nil
	})
	if position == nil || i < 0 {
		return
	}
	pool := soleParam(f, f.Facts.Effects[i].Place.Container)
	if pool == nil || !isParent(pool.Type) || !pool.Type.Struct.Shared || !isMadeForAnyone(pool.Type.Struct) {
		return
	}
	isFixedByType := pool.Type.Struct.IsOnePerType() && hasAllTypeParams(position.Type, pool.Type)
	isIssuer := func(maker *model.Function) bool {
		return anyParam(maker, func(t *model.Type) bool { return t.Struct == pool.Type.Struct })
	}
	isTied := func(g *facts.Guard) bool { return g.Kind == facts.Binding || g.Kind == facts.Unseen }
	if !isFixedByType && slices.ContainsFunc(firstFew(s.Makers), isIssuer) && !f.Facts.Gate.Mentions(isTied) {
		hit := pass.Reportf(f.Facts.Site,
			"%s pays out on a %s that does not say which %s issued it, so that of one draws on any other.",
			f.Name, s.Name, pool.Type.Name)
		hit.Confidence, hit.Cause = report.MediumConfidence, f.Facts
		relateStruct(hit, s)
	}
}
