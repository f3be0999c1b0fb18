package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var settingNotEnforced = &rule{
	ID: "setting-not-enforced", Type: "missing-state-check", CWE: 841,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: checkSettings,
}

// checkSettings reports a field that somebody gives a value on purpose, and that no code which can run looks at.
func checkSettings(pass *analysis.Pass, program *model.Program) {
	var customers map[string][]*facts.Entry
	for _, s := range program.Structs {
		for _, field := range s.Fields {
			if field.Consulted || !isSettingType(field.Type) || !isState(s) || s.Module.IsFramework() {
				continue
			}
			site := setterOf(pass, field)
			if site.File == nil {
				site = termOf(pass, field)
			}
			if site.File == nil || isAppliedAtOnce(pass, field) {
				continue
			}
			if customers == nil {
				customers = customersByStruct(program)
			}
			users := customers[s.Label()]
			if len(users) == 0 && s.Global && len(s.Takers) == 0 && isFlag(field) {
				// A flag in a resource of its own is there for the whole package.
				users = customers[s.Module.Address]
			}
			reportUnenforced(pass, site, field, users)
		}
	}
}

func reportUnenforced(pass *analysis.Pass, site analysis.Site, field *model.Field, users []*facts.Entry) {
	if len(users) == 0 {
		return
	}
	hit := pass.Reportf(site, "%s sets %s, but nothing ever tests it or computes with it, so it has no effect on %s.",
		site.Function, field, last(users).Name)
	hit.Relate(field.Site(), field.String()+" is declared here").Cause = field
	for _, user := range users {
		hit.Relate(user.Site, user.Name+" ignores it")
	}
}

func isFlag(field *model.Field) bool { return field.Type.Name == "bool" }

var memberTypes = words.Of("address TypeName")

func isSettingType(t *model.Type) bool {
	if t.IsCollection() && len(t.Args) > 0 {
		isList := len(t.Args) == 1 || last(t.Args).Name == "bool"
		return isList && memberTypes[t.Args[0].Name]
	}
	return t.Name == "bool" || t.Width() > 0
}

// setterOf returns where a role gives a field a value and moves no funds. It has no File if users write the field too.
func setterOf(pass *analysis.Pass, field *model.Field) (site analysis.Site) {
	for _, place := range field.Places {
		for _, e := range place.Writers {
			if e.Entry.Once || !pass.Budget.Spend(len(e.Entry.Effects)) {
				continue
			}
			if !e.Demands(isPrivileged) && !isAmongLocks(e) {
				return analysis.Site{}
			}
			isChosenConstant := e.Value.Is(facts.Const) && (isFlag(field) || e.Value.Name != "")
			isGiven := e.Value.Is(facts.Input) || isTypeName(e.Value) || isChosenConstant
			isSetting := isGiven && (e.Kind == facts.Sets || e.Kind == facts.Inserts)
			if site.File == nil && isSetting && flowOf(e.Entry) == 0 {
				site = e.Via
			}
		}
	}
	return site
}

// termOf returns where a constructor is given a term of a deal: a deadline, a number that is tested first, or a
// user's choice that has no getter. It has no File for what is merely noted, such as when something was made.
func termOf(pass *analysis.Pass, field *model.Field) analysis.Site {
	for _, maker := range field.Owner.Makers[:min(len(field.Owner.Makers), mostCalls)] {
		if !pass.Budget.Spend(len(maker.Values) + len(maker.Checks)) {
			break
		}
		for _, v := range maker.Values {
			if v.Kind != model.Packed || v.Type.Struct != field.Owner {
				continue
			}
			if i := v.Initial(field); i >= 0 && isTerm(maker, field, v.Args[i].Uncast()) {
				return maker.At(v.Node.Kids[i].Span)
			}
		}
	}
	return analysis.Site{}
}

func isTerm(maker *model.Function, field *model.Field, given *model.Value) bool {
	if given.Is(ast.Add) {
		return given.From&model.FromClock != 0
	}
	if given.Kind != model.Parameter || field.Type.Name == "u8" || field.Edited {
		return false
	}
	isOrdered := func(c *model.Check) bool {
		isFixedOrSize := func(o model.Origin) bool { return o.Constant() || o.Size }
		return c.Relation.Orders() && !c.Either(isFixedOrSize)
	}
	isUsed := func(v *model.Value) bool { return v.Kind == model.Called && slices.Contains(v.Args, given) }
	// A role may pass a flag for an option that is yet to be built, or a number that labels events.
	mayBeNote := (isFlag(field) || field.Named) && maker.Privileged(maker.Body.Span)
	isChoice := !field.HasGetter && maker.Facts != nil && !mayBeNote
	isMeant := isChoice || slices.ContainsFunc(maker.Comparisons(given), isOrdered)
	return isMeant && !slices.ContainsFunc(maker.Values, isUsed)
}

// customersByStruct lists the first entries in which users move funds: by each struct that they work on, and by
// their package's address.
func customersByStruct(program *model.Program) map[string][]*facts.Entry {
	const most = 8
	customers := map[string][]*facts.Entry{}
	for _, f := range program.Functions {
		entry := f.Facts
		if entry == nil || !entry.Open() || flowOf(entry) == 0 {
			continue
		}
		note := func(key string) {
			if known := customers[key]; len(known) == 0 || len(known) < most && last(known) != entry {
				customers[key] = append(known, entry)
			}
		}
		noteField := func(field *model.Field) {
			if field != nil {
				note(field.Owner.Label())
			}
		}
		note(entry.Unit.Package)
		for _, input := range entry.Inputs {
			note(input.Type)
		}
		for i := range f.Checks {
			noteField(f.Checks[i].Left.Field)
		}
		for i := range f.Effects {
			noteField(f.Effects[i].Target.Field)
		}
	}
	return customers
}

// isAppliedAtOnce reports whether a constructor works out another field from the number, and keeps it as a note only.
func isAppliedAtOnce(pass *analysis.Pass, field *model.Field) bool {
	for _, maker := range field.Owner.Makers[:min(len(field.Owner.Makers), mostCalls)] {
		if !pass.Budget.Spend(len(maker.Values)) {
			break
		}
		for _, v := range maker.Values {
			if v.Kind != model.Packed || v.Type.Struct != field.Owner {
				continue
			}
			i := v.Initial(field)
			isBuiltFromIt := func(arg *model.Value) bool {
				return arg.Kind == model.Called && slices.Contains(arg.Args, v.Args[i])
			}
			if i >= 0 && v.Args[i].Kind == model.Parameter && slices.ContainsFunc(v.Args, isBuiltFromIt) {
				return true
			}
		}
	}
	return false
}

// isAmongLocks recognises a flag that its holder sets along with others which entries insist on.
func isAmongLocks(write *facts.Effect) bool {
	isLock := func(other *facts.Effect) bool {
		isBeside := other.Kind == facts.Sets && other.Place.Parent == write.Place.Parent && other.Place.Type == "bool"
		isTest := func(use facts.Use) bool { return slices.Contains(use.Entry.Gate, use.Guard) }
		return isBeside && other.Value.Is(facts.Input) == write.Value.Is(facts.Input) &&
			slices.ContainsFunc(firstFew(other.Place.Uses), isTest)
	}
	isFlagSet := write.Kind == facts.Sets && write.Place.Type == "bool"
	return isFlagSet && write.Demands(model.Restricts) && slices.ContainsFunc(firstFew(write.Entry.Effects), isLock)
}
