package model

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var (
	capabilityWords = words.Of("cap capability")
	// limitWords come before "cap" where it means a ceiling.
	limitWords = words.Of("market hard soft")
	// grantWords name the other things that a function demands as proof of a right.
	grantWords = words.Of(`witness publisher auth authority authorization permission permit badge proof ticket
		admin role key access`)
	// frameworkRights are the frameworks' capabilities that are not named as such.
	frameworkRights = words.Of(`ConstructorRef ExtendRef MintRef BurnRef TransferRef LinearTransferRef DeleteRef
		MutatorRef MutateMetadataRef Publisher Supply`)
	// frameworkCapabilities are the others.
	frameworkCapabilities = words.Of(`TreasuryCap DenyCap DenyCapV2 UpgradeCap
		MintCapability BurnCapability FreezeCapability`)
	eventWords = words.Of("event")
	// adminWords name whoever has the last word, and officerWords those who have a lesser office.
	adminWords   = words.Of("admin admins owner owners authority")
	officerWords = words.Of("operator operators manager governance governor guardian super root minter pauser")
)

// IsObject reports whether it is a declared struct with the key ability. It accepts nil.
func (s *Struct) IsObject() bool { return s != nil && s.Abilities.Has(ast.Key) }

// IsUndeclared reports whether the struct is neither declared nor imported, as happens in an
// excerpt. It then belongs to the module at hand, with abilities unknown. It accepts nil.
func (s *Struct) IsUndeclared() bool { return s != nil && s.Module == nil && s.Home == "" }

// IsForeignTo reports whether the struct is absent and belongs to another package, the frameworks aside.
func (s *Struct) IsForeignTo(m *Module) bool {
	return s.Module == nil && !s.Framework && s.address != "" && s.address != m.Address
}

// RecordsOwner reports whether the struct stores the address of somebody in charge of it.
func (s *Struct) RecordsOwner() bool {
	return s.HasField(func(f *Field) bool { return f.Type.Name == "address" && (f.Sender || adminWords.In(f.Name)) })
}

// IsAddress reports whether the field holds an address or an id.
func (f *Field) IsAddress() bool { return f.Type.Name == "address" || f.Type.Name == "ID" }

// IsCapability reports whether holding the struct is a permission. It accepts nil.
func (s *Struct) IsCapability() bool {
	if s == nil {
		return false
	}
	return (s.IsUsedAsCapability() || s.isNamedCapability()) && !s.IsEvent()
}

// IsUsedAsCapability is IsCapability by what the code does with the struct, whatever it is called.
func (s *Struct) IsUsedAsCapability() bool {
	if s.Framework {
		return IsFrameworkRight(s.Name)
	}
	if s.isBare() {
		return s.Presented || s.Shown && s.Screened && !s.Shared
	}
	saysMore := func(field *Field) bool {
		return field.Type.Name != "UID" && field.Type.Name != "TypeName" && field.Identifies == nil
	}
	return s.IsObject() && s.Shown && !s.Shared && !s.HasField(saysMore)
}

// NamesCapability reports whether a type or a variable is called a capability.
func NamesCapability(name string) bool { return capabilityWords.Ends(name) && !limitWords.Starts(name) }

// NamesAuthority reports whether a name has a word for somebody in charge.
func NamesAuthority(name string) bool { return adminWords.In(name) || officerWords.In(name) }

func (s *Struct) isBare() bool { return s.IsObject() && len(s.Fields) <= 1 }

func (s *Struct) isNamedCapability() bool {
	switch {
	case s.Module == nil && frameworkRights[s.Name], NamesCapability(s.Name):
		return true
	case s.isBare():
		return capabilityWords.Starts(s.Name) || !s.Global && adminWords.Ends(s.Name)
	}
	return false
}

// IsRight reports whether it is one of the frameworks' rights over other people's assets. It accepts nil.
func (s *Struct) IsRight() bool { return s != nil && s.Framework && frameworkRights[s.Name] }

// IsFrameworkRight is IsRight by a type's name, and includes the frameworks' capabilities.
func IsFrameworkRight(name string) bool { return frameworkRights[name] || frameworkCapabilities[name] }

// IsEvent reports whether the struct only describes something that happened.
func (s *Struct) IsEvent() bool {
	return s.Emitted || slices.Contains(s.Attributes, "event") || eventWords.Ends(s.Name) ||
		s.Abilities.Has(ast.Drop) && strings.HasSuffix(s.Name, "ed")
}

// IsHotPotato reports whether the struct has no abilities, so that it must be handed back.
func (s *Struct) IsHotPotato() bool { return s != nil && s.Module != nil && s.Abilities == 0 }

// HoldsFunds reports whether a field of the struct is coins or a balance.
func (s *Struct) HoldsFunds() bool {
	return s.HasField(func(f *Field) bool { return f.Type.IsAsset() })
}

// HasField reports whether one of the struct's fields passes a test.
func (s *Struct) HasField(test func(*Field) bool) bool { return s.FindField(test) != nil }

// FindField returns the first field that passes a test, or nil.
func (s *Struct) FindField(test func(*Field) bool) *Field {
	// The chains allow no struct more fields than this.
	const most = 64
	if i := slices.IndexFunc(s.Fields[:min(len(s.Fields), most)], test); i >= 0 {
		return s.Fields[i]
	}
	return nil
}

// Reach is who can pass a piece of state to a function.
type Reach uint8

const (
	// Holder means only whoever holds it: passing it is the permission.
	Holder Reach = iota
	// Unsure is an object that the program neither shares nor gives to anybody.
	Unsure
	Anyone
)

// Reach says who can pass an object of this type. It accepts nil.
func (s *Struct) Reach() Reach {
	switch {
	case s == nil:
		return Holder
	case s.Shared, s.Administered:
		return Anyone
	case !s.IsObject() && !s.IsUndeclared(), s.Transferred, s.Global, s.Nested, s.IsCapability(), s.Framework:
		return Holder
	case s.Protected:
		return Anyone
	case s.Returned && !s.RecordsOwner():
		// Its holder decides whether to share it. One that records its owner expects to be shared.
		return Holder
	}
	return Unsure
}

// Reach says who can make the function work on a piece of state.
func (f *Function) Reach(o Origin) Reach {
	switch param := f.Param(o); {
	case o.Keys&(f.Caller|FromNewAccount) != 0:
		return Holder
	case o.Root == Global:
		return Anyone
	case param != nil:
		return param.Type.Struct.Reach()
	}
	return Holder
}

// Chosen reports whether a value is the caller or an argument, untouched by state.
func (f *Function) Chosen(o Origin) bool {
	return o.IsWhole(f.Caller|f.Plain) || o.From != 0 && o.From&^(f.Caller|f.Plain) == 0
}

// MadeOnlyAtPublication reports whether every instance comes from the module's initializer.
func (s *Struct) MadeOnlyAtPublication() bool {
	const mostMakers = 8
	runsLater := func(f *Function) bool { return !f.runsOnlyAtPublication() }
	return len(s.Makers) > 0 && len(s.Makers) <= mostMakers && !slices.ContainsFunc(s.Makers, runsLater)
}

func (f *Function) runsOnlyAtPublication() bool {
	for range maxCallDepth {
		if f.IsInitializer() || f.Exposed() || len(f.Callers) != 1 {
			break
		}
		f = f.Callers[0]
	}
	return f.IsInitializer()
}
