package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/checks"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var unboundObjectID = &rule{
	ID: "unbound-object-id", Type: "access-control", CWE: 639,
	Severity: report.High, Confidence: report.HighConfidence, FundRisk: true,
	Check: func(pass *analysis.Pass, program *model.Program) {
		eachExposed(checkObjectIDs)(pass, program)
		eachExposed(checkBrokenChain)(pass, program)
		checks.SiblingBinding(pass, program.Facts)
		checkRecordedCapabilities(pass, program.Facts)
		checkUsualLinks(pass, program)
		checkUsualVetting(pass, program)
		checkUnreadLinks(pass, program)
		eachExposed(checkMerges)(pass, program)
		eachExposed(checkUnreadWishes)(pass, program)
		checkAnonymousReceipts(pass, program)
		checkAnonymousPositions(pass, program)
		checkHomeMadeRates(pass, program)
		eachExposed(checkUnusedKey)(pass, program)
		checkReceiptTerms(pass, program)
		eachExposed(checkUnreadHolders)(pass, program)
		eachExposed(checkUnusedCapability)(pass, program)
	},
}

var idWords = words.Of("id")

func checkObjectIDs(pass *analysis.Pass, f *model.Function) {
	for _, child := range f.Params {
		s := child.Type.Struct
		// Two shared objects that point at each other grant nothing to whoever passes them.
		if s == nil || s.Framework || s.Shared && !s.IsCapability() {
			continue
		}
		for _, parent := range f.Params {
			if !pass.Budget.Spend(8*min(len(s.Fields), 64) + 1) {
				return
			}
			if checkPair(pass, f, child, parent) {
				return
			}
		}
	}
}

// checkPair reports a child that is used on a parent to which nothing ties it.
func checkPair(pass *analysis.Pass, f *model.Function, child, parent *model.Value) bool {
	s, field := child.Type.Struct, link(child.Type.Struct, parent.Type)
	if field == nil && goesByParent(f, child, parent) {
		field = s.FindField(func(field *model.Field) bool { return field.Identifies == parent.Type.Struct })
	}
	// An excerpt shows no fields, but a PoolCap that comes with a Pool is presumably for one pool.
	presumed := field == nil && s.IsUndeclared() && s.IsCapability() && isParent(parent.Type) &&
		s != parent.Type.Struct && strings.HasPrefix(s.Name, parent.Type.Name)
	if field == nil && !presumed || !searched(pass, f) || isBound(f, child, parent, field) {
		return false
	}
	if !actsOn(f, parent) && !goesByParent(f, child, parent) {
		return false
	}
	if parent.Type.Struct.IsOnePerType() && sharesTypeParam(child.Type, parent.Type) {
		return false
	}
	if presumed {
		hit := pass.Reportf(f.At(f.Span),
			"%s never ties `%s` to `%s`. If each %s has its own %s, that of one works on any other.",
			f.Name, child.Name, parent.Name, parent.Type.Name, s.Name)
		hit.Severity, hit.Confidence = report.Low, report.LowConfidence
		return true
	}
	other := parent
	if field.Owner != s {
		other = child
	}
	hit := pass.Reportf(f.At(f.Span),
		"%s never compares %s with the id of `%s`, so the %s of one %s works on any other.",
		f.Name, field, other.Name, s.Name, parent.Type.Name)
	hit.Cause = f.Facts
	relateStruct(hit, s)
	if s.Module == nil || parent.Type.Struct != nil && parent.Type.Struct.Module == nil {
		hit.Confidence = report.LowConfidence
	}
	return true
}

// goesByParent reports whether a parent that is only read decides what the holder of a child gets: a new object, or
// the end of an obligation.
func goesByParent(f *model.Function, child, parent *model.Value) bool {
	s := parent.Type.Struct
	if s.Reach() != model.Anyone || s.MadeOnlyAtPublication() || parent.Discarded || f.IsView() {
		return false
	}
	return isSettlement(child) || f.CreatesObject() && weighsAgainst(f, child, parent)
}

// weighsAgainst reports whether something of the parent is compared with the child, or goes into a new object.
// A pause in it, or its mere id, would be the same for anybody.
func weighsAgainst(f *model.Function, child, parent *model.Value) bool {
	both := child.Root.Bit() | parent.Root.Bit()
	isOfParent := func(arg *model.Value) bool { return arg.From&parent.Root.Bit() != 0 && arg.Type.Name != "ID" }
	takesAfterIt := func(v *model.Value) bool {
		isMade := v.Kind == model.Packed || v.Kind == model.Called && v.Type.Struct.IsObject()
		return isMade && slices.ContainsFunc(v.Args, isOfParent)
	}
	return anyCheck(f, func(c *model.Check) bool { return c.From()&both == both }) ||
		slices.ContainsFunc(f.Values, takesAfterIt)
}

func sharesTypeParam(a, b *model.Type) bool {
	return slices.ContainsFunc(a.Args, func(arg *model.Type) bool { return arg.Param != nil && b.Mentions(arg.Param) })
}

// link finds the field, of either struct, that says which parent a child belongs to.
func link(child *model.Struct, parent *model.Type) *model.Field {
	switch {
	case isParent(parent):
		return cmp.Or(parentField(child, parent.Struct), capabilityField(child, parent.Struct))
	case child.IsHotPotato() && !parent.Ref && parent.Param != nil && parent.Param.Abilities.Has(ast.Key):
		return lentField(child)
	}
	return nil
}

// capabilityField finds the field in which a parent records the id of its one capability.
func capabilityField(child, parent *model.Struct) *model.Field {
	if !child.IsCapability() || child == parent || child.MadeOnlyAtPublication() || child.HasField(isParentID) {
		return nil
	}
	return parent.FindField(func(field *model.Field) bool { return field.Identifies == child })
}

// isParent leaves out singletons, for which there is no other object to confuse them with.
func isParent(t *model.Type) bool {
	s := t.Struct
	if s == nil || s.Framework || t.Ref && !t.Mutable {
		return false
	}
	return (s.Module == nil || s.IsObject()) && !s.MadeOnlyAtPublication()
}

func isParentID(field *model.Field) bool {
	return field.Identifies != nil || field.Type.Name == "ID" ||
		(field.Type.Name == "address" || field.Type.Name == "") && idWords.Ends(field.Name) && field.Name != "id"
}

// parentField finds the field that is seen to be given the parent's id or, failing that, is named after it.
func parentField(child, parent *model.Struct) *model.Field {
	if child == parent {
		return nil
	}
	noun := strings.ToLower(words.Last(parent.Name, nil))
	return child.FindField(func(field *model.Field) bool {
		if field.Identifies != nil {
			return field.Identifies == parent
		}
		stem := strings.TrimSuffix(field.Name, "_id")
		isForNamesake := stem == "for" && strings.HasPrefix(child.Name, parent.Name)
		isNamed := isForNamesake || strings.EqualFold(words.Last(stem, nil), noun)
		return isNamed && isParentID(field)
	})
}

// lentField finds the field in which a receipt records which object, of whatever type, was lent.
func lentField(receipt *model.Struct) *model.Field {
	return receipt.FindField(func(field *model.Field) bool {
		return field.Type.Name == "ID" && field.Identifies == nil
	})
}

func isBound(f *model.Function, child, parent *model.Value, field *model.Field) bool {
	// The parent may instead keep a list of its children, or absent code may compare the two.
	identifies := func(o model.Origin) bool {
		isIdentity := o.Field == nil || o.Field.Type.Name == "UID"
		return o.Root == child.Root && (field == nil || o.Field == field || isIdentity)
	}
	compares := func(c *model.Check) bool {
		// Of two fields that name an object of one type, either may be the one that is meant here.
		isChilds := func(o model.Origin) bool { return o.Root == child.Root }
		isByOtherField := c.Relation == model.Equal && c.Either(isChilds) &&
			c.Either(func(o model.Origin) bool { return o.IsWhole(parent.Root.Bit()) })
		return isByOtherField || !c.Relation.Orders() && c.Relation != model.Unequal && c.Either(identifies)
	}
	makesLink := func(e *model.Effect) bool { return e.Action == model.Set && e.Target.Field == field }
	return anyCheck(f, compares) || field != nil && anyEffect(f, makesLink)
}

func actsOn(f *model.Function, parent *model.Value) bool {
	return !parent.Type.Ref || anyEffect(f, func(e *model.Effect) bool {
		return e.Action.Changes() && e.Target.Root == parent.Root
	}) || anyCheck(f, func(c *model.Check) bool { return c.Relation >= model.Handed && c.Left.Root == parent.Root })
}
