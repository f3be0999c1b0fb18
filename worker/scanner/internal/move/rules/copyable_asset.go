package rules

import (
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var copyableAsset = &rule{
	ID: "copyable-asset", Type: "logic", CWE: 837,
	Severity: report.Critical, Confidence: report.HighConfidence, FundRisk: true,
	Check: checkCopies,
}

var (
	valueWords = words.Of("token tokens coin coins share shares ticket voucher coupon credit credits note nft asset " +
		"bond pass points chip money cash")
	quantityWords    = words.Of("amount value balance")
	mintWords        = words.Of("mint issue credit airdrop")
	constructorWords = words.Of("new from")
	// descriptionWords name fields that describe a kind of token, and so are not an amount of it.
	descriptionWords = words.Of("decimals symbol")
)

// acceptance is how exposed functions take a struct from their callers.
type acceptance struct {
	by *model.Function
	// pays says that funds are released according to its contents.
	pays bool
}

// exchanges finds the copyable structs that exposed functions accept, and the structs that queries return.
func exchanges(pass *analysis.Pass, program *model.Program) (
	accepted map[*model.Struct]acceptance, viewed map[*model.Struct]bool,
) {
	accepted, viewed = map[*model.Struct]acceptance{}, map[*model.Struct]bool{}
	for _, f := range program.Functions {
		for _, t := range f.Results {
			viewed[t.Content().Struct] = viewed[t.Content().Struct] || f.IsView()
		}
		for _, param := range f.Params {
			s := param.Type.Content().Struct
			if !f.Exposed() || s == nil || !s.Abilities.Has(ast.Copy) {
				continue
			}
			isOnlyRead := param.Type.Ref && !s.IsCapability()
			if isOnlyRead || accepted[s].pays || !searched(pass, f) {
				continue
			}
			paysForIt := func(e *model.Effect) bool {
				isRelease := (e.Action == model.Take || e.Action == model.Mint) && e.Target.Field != nil
				return isRelease && e.With.Root == param.Root
			}
			accepted[s] = acceptance{f, !f.Traded() && !f.Guarded(f.Body.Span) && anyEffect(f, paysForIt)}
		}
	}
	return accepted, viewed
}

func checkCopies(pass *analysis.Pass, program *model.Program) {
	accepted, viewed := exchanges(pass, program)
	for _, s := range program.Structs {
		if !s.Abilities.Has(ast.Copy) || s.Enum || s.IsEvent() || s.Module.IsFramework() {
			continue
		}
		use := accepted[s]
		named := s.IsCapability() || valueWords.Ends(s.Name) && !s.HasField(describesKind)
		handedOut := s.Returned && !s.Abilities.Has(ast.Drop)
		// Whatever its name, an amount that is issued, taken back and cannot be dropped is meant to be conserved.
		named = named || handedOut && use.by != nil && s.HasField(isQuantity) || use.by != nil && isMerged(s)
		// A record that only lives inside other state, or is only shown, is never presented for value.
		standsAlone := !s.Nested && (len(s.Fields) > 0 || len(s.Makers) == 0 || s.Returned)
		circulates := !viewed[s] && (use.by != nil || handedOut || standsAlone)
		if !use.pays && (!named || !circulates || isPlainData(s)) {
			continue
		}
		hit := pass.Reportf(s.Site(),
			"%s stands for value or a right but has `copy`, so whoever holds one can make any number of them.", s.Name)
		if use.by != nil {
			hit.Relate(use.by.At(use.by.Span), "accepted by "+use.by.Name)
		}
		switch {
		case use.pays:
		case use.by == nil && s.Abilities.Has(ast.Drop):
			// Nothing here takes one back, so it may be a mere record.
			hit.Severity, hit.Confidence = report.Low, report.LowConfidence
		case s.IsCapability():
			// A copy adds no power, but it can never be taken back.
			hit.Severity, hit.Confidence = report.Medium, report.MediumConfidence
		default:
			hit.Confidence = report.MediumConfidence
		}
	}
}

// isPlainData reports whether the struct has an open constructor, as a parameter object has.
func isPlainData(s *model.Struct) bool {
	return s.Abilities.Has(ast.Drop) && slices.ContainsFunc(s.Makers, func(f *model.Function) bool {
		// One that is kept in other state is a setting, unless it is minted.
		isNamedAfterIt := strings.EqualFold(strings.ReplaceAll(f.Name, "_", ""), s.Name)
		constructs := s.Nested && !mintWords.In(f.Name) || constructorWords.Starts(f.Name) || isNamedAfterIt
		return f.Visibility == ast.Public && constructs && !anyParam(f, func(t *model.Type) bool { return !t.IsData() })
	})
}

func describesKind(field *model.Field) bool { return descriptionWords.In(field.Name) }

// isQuantity recognises the one number of a struct that not everybody can make, and one that is named as an amount.
func isQuantity(field *model.Field) bool {
	isFree := func(maker *model.Function) bool { return maker.Facts != nil && !maker.Guarded(maker.Body.Span) }
	isIssued := len(field.Owner.Fields) == 1 && !slices.ContainsFunc(field.Owner.Makers, isFree)
	return field.Type.Width() >= 64 && isIssued || quantityWords.Ends(field.Name)
}

// isMerged reports whether a function uses one up to add its amount to another, as coins are joined.
func isMerged(s *model.Struct) bool {
	return slices.ContainsFunc(s.Takers, func(f *model.Function) bool {
		joins := func(e *model.Effect) bool {
			given := f.Param(e.With)
			isUsedUp := given != nil && given.Type.Struct == s && !given.Type.Ref
			return e.Action == model.Credit && isUsedUp && e.With.Field == e.Target.Field
		}
		return f.Exposed() && len(s.Fields) == 1 && anyEffect(f, joins)
	})
}
