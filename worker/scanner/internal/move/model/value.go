package model

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
)

// Sources is a set of things that a value depends on: a bit for each parameter, and the flags below.
type Sources uint64

const (
	// maxParams is how many parameters have a bit. Later ones count as absent code.
	maxParams = 48
	// AnyParam is the bits of all parameters.
	AnyParam Sources = 1<<maxParams - 1
)

const (
	// FromState is global storage, or something else that the chain keeps.
	FromState Sources = 1 << (maxParams + iota)
	// FromAbsent is code that the scan does not have.
	FromAbsent
	// FromClock is the time, the epoch or the block height.
	FromClock
	// FromTransaction is a transaction's digest or an id that derives from it.
	FromTransaction
	FromHash
	// FromEntropy is the chain's randomness or a verifiable beacon.
	FromEntropy
	FromTypeName
	// FromNewAccount is an Aptos object or resource account that the call itself creates.
	FromNewAccount
	// FromPublishTime is the time that an oracle gives for its price.
	FromPublishTime
	// FromRecovery is a key that is recovered from a signature.
	FromRecovery
	// FromAnyAge is a price that an oracle gives however old it is.
	FromAnyAge
	// FromConfidence is how far off an oracle says that its price may be.
	FromConfidence
	// These are the parts of a message from another chain: what it says, who sent it, and what makes it unique.
	FromPayload
	FromEmitter
	FromMessageID

	// Predictable is what a sender can know or choose before sending.
	Predictable = FromClock | FromTransaction
)

// Root is where a stored value lives: a parameter, counted from 1, or one of the constants.
type Root int8

const (
	// Computed values live nowhere.
	Computed Root = 0
	Global   Root = -1
)

// Origin says where a value comes from. It survives borrowing, copying and conversions that keep
// a thing's identity, such as from a signer to its address, or from a balance to a coin split off it.
type Origin struct {
	From Sources
	// Keys are the sources of the addresses and table keys on the way from the root.
	Keys Sources
	// Field is the last field on that way, or nil for the root itself.
	Field *Field
	Root  Root
	// Size marks the length or amount of the thing, rather than the thing.
	Size bool
	// Copy marks a local copy of the thing, so that changing it changes no state.
	Copy bool
}

// Constant reports whether the value is the same in every call.
func (o Origin) Constant() bool { return o.From == 0 }

// IsWhole reports whether the value is one of the given parameters itself.
func (o Origin) IsWhole(params Sources) bool {
	return o.Root > 0 && o.Field == nil && !o.Size && params&o.Root.Bit() != 0
}

// Bit returns the source that stands for a parameter.
func (r Root) Bit() Sources {
	if r <= 0 {
		return 0
	}
	return 1 << (r - 1)
}

// digest is the same for equal origins.
func (o *Origin) digest() uint32 {
	sum := uint32(o.From) ^ uint32(o.From>>32) ^ uint32(o.Keys)<<11
	if o.Field != nil {
		sum += uint32(o.Field.Start) << 13
	}
	return sum
}

func (o Origin) merge(other Origin) Origin {
	if o.Root == Computed {
		o, other = other, o
	}
	o.From, o.Keys = o.From|other.From, o.Keys|other.Keys
	return o
}

// through restates a callee's sources in terms of the caller's arguments.
func (s Sources) through(args []*Value) Sources {
	result := s &^ AnyParam
	for params := s & AnyParam; params != 0; params &= params - 1 {
		if i := bits.TrailingZeros64(uint64(params)); i < len(args) {
			result |= args[i].From
		}
	}
	return result
}

func (o Origin) through(args []*Value) Origin {
	o.From, o.Keys = o.From.through(args), o.Keys.through(args)
	if int(o.Root) > len(args) {
		o.Root = Computed
	}
	if o.Root > 0 {
		arg := args[o.Root-1]
		o.Root, o.Keys, o.Size = arg.Root, o.Keys|arg.Keys, o.Size || arg.Size
		o.Copy = o.Copy || arg.Copy
		if o.Field == nil {
			o.Field = arg.Field
		}
	}
	return o
}

// ValueKind tells the forms of a Value apart.
type ValueKind uint8

const (
	// Opaque is a value of which only the origin is known.
	Opaque ValueKind = iota
	Parameter
	Literal
	// Named is a declared constant; its one argument is the definition.
	Named
	// Read is a field of its one argument.
	Read
	Called
	// Invoked is a call of a function value, which is the first argument.
	Invoked
	Operation
	Converted
	// Merged is any one of its arguments, depending on the path taken.
	Merged
	Packed
	Tupled
)

// Form says how a Value relates to the value that it is Of, where its kind does not.
type Form uint8

const (
	Unrelated Form = iota
	// Alias is the same thing in another type, as an address is of its signer.
	Alias
	// First is the first of the results of a call whose code is not followed. The others are its Alias.
	First
	// Extent is a length or an amount.
	Extent
	// Element is found in a collection by Args[1], if there is one.
	Element
	// Resource is in global storage, and Of is its address.
	Resource
	// Funds are taken or minted, and Callee.Amount says how much.
	Funds
	// Result is one of a call's results, the one at Position.
	Result
	// Implied is the literal `true`, at a place that is reached only if Of holds.
	Implied
)

// Value is the result of an expression. Variables do not appear: a use of one is the value that
// it holds. Chains through variables can be of any length, so a walk over Args needs a limit.
type Value struct {
	Origin
	Node *ast.Node
	Type *Type
	Args []*Value
	// User is the first value that has this one as an argument.
	User   *Value
	Callee *Callee
	Of     *Value
	// Name is the first variable or field that was given the value.
	Name string
	// Ordinal counts the values of one function from 0.
	Ordinal  int32
	Kind     ValueKind
	Form     Form
	Position uint8
	Op       ast.Op
	// Discarded says that nothing looks at the value.
	Discarded bool
}

// Callee is the target of a call.
type Callee struct {
	// Module is "" for a method on a value of unknown type.
	Module, Name string
	// Function is nil if the code is absent.
	Function *Function
	// Framework says that it is one of the chain's own functions, and Foreign that it is another package's.
	Framework, Foreign bool
	TypeArgs           []*Type
	// Amount is how much a framework function takes or mints, and Recipient who gets it. Either may be nil.
	Amount, Recipient *Value
	// Given is what holds where an option is filled by `some`, or nil if nothing is known to.
	Given *Value

	results []*Value
	gives   Sources
	// isKnown says that the table of meanings has it.
	isKnown bool
}

// Gives reports whether it is a framework function that is itself such a source.
func (c *Callee) Gives(source Sources) bool { return c.gives&source != 0 }

// IsAbsent reports whether the scan lacks the callee's body.
func (c *Callee) IsAbsent() bool { return c.Function == nil || c.Function.Body == nil }

// String names the callee as source would.
func (c *Callee) String() string {
	if c.Module == "" {
		return c.Name
	}
	return c.Module + "::" + c.Name
}

// BareName returns what String gives without the module.
func BareName(callee string) string { return callee[strings.LastIndexByte(callee, ':')+1:] }

// sameAs accepts nil.
func (c *Callee) sameAs(other *Callee) bool {
	return c == other || c != nil && other != nil && c.Name == other.Name && c.Module == other.Module
}

// maxHops bounds a walk along values.
const maxHops = 64

// Uncast looks through casts.
func (v *Value) Uncast() *Value {
	for hops := 0; v.Kind == Converted && hops < maxHops; hops++ {
		v = v.Args[0]
	}
	return v
}

// Consumer returns the first use of the value that is not a cast, or nil.
func (v *Value) Consumer() *Value {
	user := v.User
	for hops := 0; user != nil && user.Kind == Converted && hops < maxHops; hops++ {
		user = user.User
	}
	return user
}

// DerivesFrom reports whether the value, or one of the nearest that it is computed from, passes a test.
func (v *Value) DerivesFrom(test func(*Value) bool) bool {
	fuel := maxHops
	var search func(*Value) bool
	search = func(v *Value) bool {
		fuel--
		return fuel >= 0 && (test(v) || slices.ContainsFunc(v.Args, search))
	}
	return search(v)
}

// Label returns the name that the source has for a value: its variable, field or function.
func (v *Value) Label() string {
	for hops := 0; v.Name == "" && v.Kind == Converted && hops < maxHops; hops++ {
		v = v.Args[0]
	}
	switch {
	case v.Name != "":
		return v.Name
	case v.Kind == Read:
		return v.Field.Name
	case v.Kind == Called:
		return v.Callee.Name
	}
	return ""
}

// Is reports whether the value is the result of that operator.
func (v *Value) Is(op ast.Op) bool { return v.Kind == Operation && v.Op == op }

// IsZeroLiteral reports whether the value is written as 0 or false.
func (v *Value) IsZeroLiteral() bool {
	v = v.Uncast()
	if v.Kind != Literal {
		return false
	}
	digits, _, _ := strings.Cut(v.Node.Name, "u")
	return v.Node.Name == "false" || v.Node.Kind == ast.Number && digits == "0"
}

// Factors returns the two sides of a product, or a and b of mul_div(a, b, c). It is nil for any other value.
func (v *Value) Factors() []*Value {
	if v.Is(ast.Mul) || v.calls("mul_div") && len(v.Args) == 3 {
		return v.Args[:2]
	}
	return nil
}

// Initialises returns the field that an argument of a constructor is for.
func (v *Value) Initialises(position int) *Field { return v.Type.Struct.fieldAt(v.Node, position) }

// Initial returns which argument of a constructor is a field's value, or -1.
func (v *Value) Initial(field *Field) int {
	for i := range v.Args[:min(len(v.Args), maxHops)] {
		if v.Initialises(i) == field {
			return i
		}
	}
	return -1
}

// Same reports whether two values are evidently equal, casts aside.
func Same(a, b *Value) bool {
	fuel := maxHops
	return same(a, b, &fuel)
}

func same(a, b *Value, fuel *int) bool {
	a, b = a.Uncast(), b.Uncast()
	if a == b {
		return true
	}
	if a.From != b.From {
		return false
	}
	if x, y := a.Number(), b.Number(); x != nil && y != nil {
		return x.Cmp(y) == 0
	}
	*fuel--
	if *fuel < 0 || a.Kind != b.Kind || a.Op != b.Op || len(a.Args) != len(b.Args) {
		return false
	}
	switch {
	case a.Kind == Literal:
		return a.Node.Name == b.Node.Name
	case a.Kind == Read && a.Field == b.Field, a.Kind == Operation, a.Kind == Named:
	case a.Kind == Called && a.Callee.sameAs(b.Callee) && sameTypes(a.Callee.TypeArgs, b.Callee.TypeArgs):
	default:
		return false
	}
	for i := range a.Args {
		if !same(a.Args[i], b.Args[i], fuel) {
			return false
		}
	}
	return true
}
