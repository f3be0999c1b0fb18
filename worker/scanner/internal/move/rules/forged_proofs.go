package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// checkForgedProofs reports a function that gives anybody a struct which another gives only after a test, such as
// a verified message or a pass for one transaction. Whatever takes the struct believes that the test was made.
func checkForgedProofs(pass *analysis.Pass, program *model.Program) {
	issuers := map[*model.Struct]*model.Function{}
	var forgers []*model.Function
	eachExposed(func(_ *analysis.Pass, f *model.Function) {
		switch proof := proofFrom(f); {
		case proof == nil:
		case f.Facts.Gate.Demands(vouches):
			issuers[proof] = f
		case makesUp(f):
			forgers = append(forgers, f)
		}
	})(pass, program)
	for _, f := range forgers {
		proof := proofFrom(f)
		issuer := issuers[proof]
		if issuer == nil || !pass.Budget.Spend(20*mostCallers) || !isBelieved(program, proof, issuer) {
			continue
		}
		hit := pass.Reportf(f.Facts.Site, "%s lets anybody make the %s that %s gives only after a test.",
			f.Name, proof.Name, issuer.Name)
		hit.Confidence = report.MediumConfidence
		hit.Relate(issuer.Facts.Site, issuer.Name+" tests first")
	}
}

// proofFrom returns the type of a function's one result, if that can be neither kept nor copied. Otherwise it is nil.
func proofFrom(f *model.Function) *model.Struct {
	if len(f.Results) != 1 || f.Results[0].Ref {
		return nil
	}
	s := f.Results[0].Struct
	if s == nil || s.Module == nil || s.Abilities.Has(ast.Copy|ast.Key|ast.Store) || s.HoldsFunds() || s.IsEvent() {
		return nil
	}
	return s
}

// vouches recognises a role, a signature, and a list that has the type of a witness.
func vouches(g *facts.Guard) bool {
	isListedType := g.Test.Is(facts.Call) && g.Test.Name == "exists" && g.Test.Args[0].Is(facts.Load)
	return g.Privileged() || isListedType
}

// makesUp reports whether a function's result comes from mere data that its caller gives. One that takes none makes
// a default, such as an empty builder.
func makesUp(f *model.Function) bool {
	saysSomething := func(t *model.Type) bool {
		isCopyable := t.Struct != nil && (t.Struct.Abilities.Has(ast.Copy) || t.Struct.Copied)
		return !t.IsData() && !isCopyable
	}
	isFromCaller := len(f.Params) > 0 && f.Outputs[0].From&model.FromState == 0
	return isFromCaller && len(f.Facts.Effects) == 0 && !anyParam(f, saysSomething)
}

// isBelieved reports whether a proof stands for a signature, or opens a function that asks for no role.
func isBelieved(program *model.Program, proof *model.Struct, issuer *model.Function) bool {
	opens := func(f *model.Function) bool {
		if f.Facts == nil {
			return false
		}
		lends := slices.ContainsFunc(f.Results, func(t *model.Type) bool { return t.Mutable })
		isOtherRole := func(g *facts.Guard) bool { return g.Privileged() && g.Test.Type != proof.Label() }
		changesOthers := slices.ContainsFunc(changedBy(f.Facts), func(container string) bool {
			return container != proof.Label()
		})
		return (lends || changesOthers) && !f.Facts.Gate.Demands(isOtherRole)
	}
	// An issuer that also acts on the message returns it only as a report.
	isVerifier := issuer.Facts.Gate.Demands(isSigned) && len(issuer.Facts.Effects) == 0
	return isVerifier || slices.ContainsFunc(firstFew(program.ExposedTaking(proof.Label())), opens)
}
