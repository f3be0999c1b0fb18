package model

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
)

// Kind says what a Value stands for.
type Kind uint8

// References, Option and Result are transparent: a value is the same with or without them.
const (
	Unknown    Kind = iota
	Never           // an error, or a jump out of the block
	Const           // Name is the literal or the constant's name, and Parts what it is made of
	Argument        // Input, exactly as the caller sent it
	Info            // Account as an AccountInfo
	Key             // Account's address
	Owner           // Account's owning program
	IsSigner        // whether Account signed
	Lamports        // Account's balance
	DataLen         // the length of Account's data
	Data            // Account's bytes
	State           // Account's decoded contents, or their field Name
	Context         // Anchor's Context; Parts[0] holds its accounts
	Record          // a struct, with Fields
	List            // a tuple, array or vector of Parts
	Accounts        // a slice of the instruction's accounts, from Offset on
	Condition       // the comparison or logical operator Name, on Parts
	Address         // a program address derived from the seeds in Parts
	Bump            // a canonical bump
	CPIContext      // Parts are the program, the accounts and perhaps signer seeds
	Computed        // the result of the operator or function Name, on Parts
)

// Origin is a set of facts about where a value came from. They pass to whatever is computed from it.
type Origin uint16

// The origins.
const (
	FromState      Origin = 1 << iota
	FromBalance           // lamports, or a stored quantity of assets
	FromReserves          // a pool's reserves or a token account's amount
	FromClock             // time, slot or a recent hash
	FromOracle            // a price feed
	FromSecret            // a VRF result or a revealed secret
	FromAbsentCode        // the result of a function that is not in the project
	FromIdentity          // an account's address, owner or signature
	Hashed
	Divided
	Fractional // a float or fixed-point number
)

// Value is what the analysis knows of an expression.
type Value struct {
	Kind Kind
	// Widened marks a number cast from a narrower type.
	Widened bool
	// Divided marks a quotient that a helper has returned, and that goes by the helper's name.
	Divided bool
	// Wraps marks the result of an operator that may have overflowed.
	Wraps bool
	// Given marks a literal or variant that a caller in the project passed, or an array of known length.
	// It can decide a branch.
	Given bool
	// Foreign marks the constant address of another program.
	Foreign bool
	// EndsSeeds marks the single byte that closes a list of seeds.
	EndsSeeds bool
	// IsField marks a Computed value that is the field Name of Parts[0].
	IsField bool
	// Examined marks a figure that some condition has already looked at.
	Examined bool
	Origin   Origin
	Offset   int32
	Inputs   InputSet
	Name     string
	Account  *Account
	Input    *Input
	// Holder is set for a field of a field of State.
	Holder *Value
	// Type is the bare name of the value's type, and Decl its declaration, where they are known.
	Type   string
	Decl   *symbols.Type
	Parts  []*Value
	Fields []Field
}

// Field is one member of a Record.
type Field struct {
	Name  string
	Value *Value
}

// Field returns the member of that name, or nil.
func (v *Value) Field(name string) *Value {
	for _, field := range v.Fields {
		if field.Name == name {
			return field.Value
		}
	}
	return nil
}

// From reports whether the value has any of the origins.
func (v *Value) From(origins Origin) bool { return v.Origin&origins != 0 }

// IsAccount reports whether the value is an account as a whole, raw or typed.
func (v *Value) IsAccount() bool { return v.Kind == Info || v.Kind == State && v.Name == "" }

// IsZero reports whether the value is the literal 0.
func (v *Value) IsZero() bool { return v.Kind == Const && v.Name == "0" }

// isZeroTest reports whether the value asks whether a stored or computed figure is 0.
func (v *Value) isZeroTest() bool {
	if v.Kind != Condition || len(v.Parts) != 2 || !v.Parts[1].IsZero() {
		return false
	}
	figure := v.Parts[0]
	return figure.From(FromState) && (figure.Kind == State || figure.Kind == Computed)
}

// IsBalance reports whether the value is an account's lamports, or the tokens that it holds.
func (v *Value) IsBalance() bool {
	return v.Kind == Lamports || v.Kind == State && v.Name == "amount" && v.Account.IsToken()
}

// IsQuotient reports whether the value is the result of a division, Parts[0] / Parts[1].
func (v *Value) IsQuotient() bool { return v.Kind == Computed && v.Name == "/" }

// Chosen reports whether the caller's arguments alone decide the value.
func (v *Value) Chosen() bool { return v.Inputs != 0 && !v.From(FromState|FromAbsentCode) }

// Identifies reports whether the value is, or is made from, an account's address, owner or signature.
func (v *Value) Identifies() bool {
	return v.From(FromIdentity) && v.Any(func(part *Value) bool {
		return part.Kind == Key || part.Kind == Owner || part.Kind == IsSigner
	})
}

// Any reports whether test holds for the value or for something that it was made from.
// Values share parts, so the search is cut off rather than let grow exponentially.
func (v *Value) Any(test func(*Value) bool) bool {
	left := 96 + len(v.Fields) + len(v.Parts)
	return v.search(test, &left)
}

func (v *Value) search(test func(*Value) bool, left *int) bool {
	*left--
	if *left < 0 {
		return false
	}
	if test(v) {
		return true
	}
	for _, part := range v.Parts {
		if found := part.search(test, left); found || *left < 0 {
			return found
		}
	}
	for _, field := range v.Fields {
		if found := field.Value.search(test, left); found || *left < 0 {
			return found
		}
	}
	return false
}

// Each visits what Any would search.
func (v *Value) Each(visit func(*Value)) {
	v.Any(func(part *Value) bool { visit(part); return false })
}

// Seeds are the parts from which a program address is derived.
type Seeds []*Value

// HasKey reports whether the account's address goes into the seeds.
func (s Seeds) HasKey(account *Account) bool {
	return slices.ContainsFunc(s, func(seed *Value) bool {
		return seed.Any(func(v *Value) bool { return v.Kind == Key && v.Account == account })
	})
}

// HasSigner reports whether a signer's address goes into the seeds.
func (s Seeds) HasSigner() bool {
	return slices.ContainsFunc(s, func(seed *Value) bool {
		return seed.Any(func(v *Value) bool { return v.Kind == Key && v.Account.Signs() })
	})
}

// Constant reports whether the seeds give one address for the whole program.
func (s Seeds) Constant() bool {
	return len(s) > 0 && !slices.ContainsFunc(s, func(seed *Value) bool { return seed.Kind != Const && !seed.IsBump() })
}

// Shape is equal, in any instruction, for seeds that derive the same kind of address.
func (s Seeds) Shape() string {
	var shape strings.Builder
	for _, seed := range s {
		switch {
		case seed.IsBump():
		case seed.Kind == Const:
			shape.WriteString(seed.Name + ",")
		default:
			shape.WriteString("_,")
		}
	}
	return shape.String()
}

// IsBump reports whether the value is a bump seed, canonical or not.
func (v *Value) IsBump() bool {
	return v.Kind == Bump || v.EndsSeeds
}

// Path spells a field of State from the top of its account, such as fees.rate.
func (v *Value) Path() string {
	const deepest = 6
	name := v.Name
	for holder, left := v.Holder, deepest; holder != nil && left > 0; holder, left = holder.Holder, left-1 {
		name = holder.Name + "." + name
	}
	return name
}

// HasPath reports whether Path gives that text, without spelling it where the last name already differs.
func (v *Value) HasPath(fieldPath string) bool {
	return strings.HasSuffix(fieldPath, v.Name) && v.Path() == fieldPath
}

// Same reports whether two values are evidently the same argument, or the same side of one account.
func (v *Value) Same(other *Value) bool {
	if v.Kind != other.Kind || v.Name != other.Name || v.Account != other.Account || v.Input != other.Input {
		return false
	}
	return v == other || v.Account != nil && v.Path() == other.Path() || v.Input != nil
}

// subject returns the first thing that a condition looks at, or nil.
func (v *Value) subject() (found *Value) {
	if v != nil {
		v.Any(func(part *Value) bool {
			if part.Account != nil || part.Kind == Argument {
				found = part
			}
			return found != nil
		})
	}
	return found
}

// Width returns the bits of a fixed-width integer type, or 0.
func Width(typ string) (bits int, signed bool) {
	if typ == "" || typ[0] != 'u' && typ[0] != 'i' {
		return 0, false
	}
	switch typ[1:] {
	case "8":
		bits = 8
	case "16":
		bits = 16
	case "32":
		bits = 32
	case "64":
		bits = 64
	case "128":
		bits = 128
	}
	return bits, typ[0] == 'i'
}
