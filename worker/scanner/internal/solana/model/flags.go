package model

import (
	"strings"

	"github.com/assay/assay/worker/scanner/internal/words"
)

// MaskName returns the constant or variant from which a mask such as `1 << Bit::Swap`, or its complement, is
// made. It returns "" for any other value.
func (v *Value) MaskName() string {
	if v.Any(func(part *Value) bool { return part.Account != nil || part.Inputs != 0 }) {
		return ""
	}
	return v.NamedPart()
}

// NamedPart returns the first constant or variant that the value is made from, or "".
func (v *Value) NamedPart() (name string) {
	v.Any(func(part *Value) bool {
		if part.Kind == Const && words.Capitalized(part.Name) {
			name = part.Name
		}
		return name != ""
	})
	return name
}

// Flag returns the stored flag or status that a test is of, or nil. For one bit of a field it names the mask too.
func (v *Value) Flag() (field *Value, mask string) {
	if v.Kind != Condition {
		return ifStored(v, isBoolType(v.Type) || v.Type == ""), ""
	}
	subject, other := v.Parts[0], v.Parts[len(v.Parts)-1]
	switch {
	case v.Name == "is":
		return ifStored(subject, subject.Decl != nil), ""
	case v.Name != "==" && v.Name != "!=" && v.Name != ">":
		return nil, ""
	case subject.Name == "&" && len(subject.Parts) == 2:
		return ifStored(subject.Parts[0], true), subject.Parts[1].MaskName()
	}
	isStatus := subject.Type == "u8" || isBoolType(subject.Type) || subject.Decl != nil && subject.Decl.Item.Enum
	return ifStored(subject, isStatus && other.Kind == Const && v.Name != ">"), ""
}

func ifStored(field *Value, fits bool) *Value {
	if fits && field.Kind == State && field.Name != "" && field.Account.HoldsState() {
		return field
	}
	return nil
}

// isBoolType counts the wrappers, such as PodBool, in which zero-copy state keeps a flag.
func isBoolType(name string) bool { return name == "bool" || strings.HasSuffix(name, "Bool") }
