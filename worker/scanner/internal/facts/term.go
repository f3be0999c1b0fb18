package facts

import (
	"math/big"
	"slices"
	"strings"
)

// Op is what a Term is.
type Op uint8

const (
	// Other is computed from Args in a way that is not modelled.
	Other Op = iota
	// Const is Number, or the text or address Name. Booleans are 0 and 1.
	Const
	// Input is the parameter or account Name, of Type. As a value, an account is its address.
	Input
	// Caller is who sends the transaction, Self the unit's own address, and Payment the coin sent along.
	Caller
	Self
	Payment
	// Time is the clock or the height of the chain.
	Time
	// Load is what Place holds under the keys in Args, which are as those of an Effect.
	Load
	// Member is the field Name, or without a name an element, of Args[0], which is not in storage.
	Member
	// Balance is what Args[0] holds of the chain's coin, or of the asset Args[1].
	Balance
	// Call is the result of the function Name, whose code was not followed. If it belongs to another
	// contract, Args[0] is that contract.
	Call
	// Hash is a digest of Args, and Signer the account that is recovered from a signature.
	Hash
	Signer
	// OneOf is one of Args, depending on the path taken.
	OneOf
	Not
	// The rest have two Args. Greater-than is written as less-than.
	Add
	Sub
	Mul
	DivDown
	DivUp
	Eq
	Ne
	Lt
	Le
	And
	Or
)

// Creation is the Name of the Call that is the address of a contract which the entry has just made.
const Creation = "new"

var operators = map[Op]string{
	Add: "+", Sub: "-", Mul: "*", DivDown: "/", DivUp: "/^", Eq: "==", Ne: "!=", Lt: "<", Le: "<=", And: "&&", Or: "||",
}

// Terms share their parts and so can be exponentially large. These bound every walk over one.
const (
	maxVisits  = 128
	maxSpelled = 24
)

// Term is a value in terms of an entry's inputs and of state. Locals and casts do not appear.
type Term struct {
	Op Op
	// Lacks has a bit for each of the first 16 operations that is known to occur nowhere in the term. An exporter
	// may fill it to spare searches.
	Lacks uint16
	// Step orders a Load among the effects of its entry, where the engine knows when it happens.
	Step       int32
	Name, Type string
	Number     *big.Int
	Place      *Place
	Args       []*Term
	// Answer is what a Call returns, in the callee's terms, if it reaches a view of the project's own.
	Answer *Term
}

// Find returns the first of the term and its parts, keys and arguments that matches, or nil.
// Like the other methods, it accepts a nil term.
func (t *Term) Find(match func(*Term) bool) *Term {
	visits := maxVisits
	return t.find(match, true, &visits)
}

// FindOperand is Find without the keys of loads and the arguments of calls, which select a value
// but do not flow into it.
func (t *Term) FindOperand(match func(*Term) bool) *Term {
	visits := maxVisits
	return t.find(match, false, &visits)
}

func (t *Term) find(match func(*Term) bool, selectors bool, visits *int) *Term {
	*visits--
	if t == nil || *visits < 0 {
		return nil
	}
	if match(t) {
		return t
	}
	if !selectors && (t.Op == Load || t.Op == Call || t.Op == Balance) {
		return nil
	}
	for _, arg := range t.Args {
		if found := arg.find(match, selectors, visits); found != nil || *visits < 0 {
			return found
		}
	}
	return nil
}

// Has reports whether the operation occurs anywhere in the term.
func (t *Term) Has(op Op) bool {
	return t.MayHave(op) && t.Find(func(part *Term) bool { return part.Op == op }) != nil
}

// MayHave is Has at any depth, where an exporter fills Lacks. Otherwise it is true of any term.
func (t *Term) MayHave(op Op) bool { return t != nil && t.Lacks&(1<<op) == 0 }

// From reports whether the term is computed from an operand of that operation.
func (t *Term) From(op Op) bool {
	return t.MayHave(op) && t.FindOperand(func(part *Term) bool { return part.Op == op }) != nil
}

// Is reports whether the term itself is of that operation.
func (t *Term) Is(op Op) bool { return t != nil && t.Op == op }

// IsNow reports whether the term is the present time, in whichever unit.
func (t *Term) IsNow() bool { return t.Is(Time) || t.Is(DivDown) && t.Args[0].Is(Time) }

// IsZero reports whether the term is the constant 0, which is also false and the empty address.
func (t *Term) IsZero() bool { return t.Is(Const) && t.Number != nil && t.Number.Sign() == 0 }

// Same reports whether two terms of one entry are evidently the same expression.
func Same(a, b *Term) bool {
	visits := maxVisits
	return same(a, b, &visits)
}

func same(a, b *Term, visits *int) bool {
	*visits--
	if a == b || a == nil || b == nil || *visits < 0 {
		return a == b
	}
	if a.Number != nil && b.Number != nil {
		return a.Number.Cmp(b.Number) == 0
	}
	isOpaque := a.Op == Other && len(a.Args) == 0
	if isOpaque || a.Op != b.Op || a.Name != b.Name || a.Place != b.Place {
		return false
	}
	return slices.EqualFunc(a.Args, b.Args, func(x, y *Term) bool { return same(x, y, visits) })
}

// String writes the term much as source would, with an ellipsis for what is too long or not modelled.
func (t *Term) String() string {
	s := speller{left: maxSpelled}
	s.term(t)
	return s.String()
}

// Shape is String with each input written as its type, so that renaming one changes nothing.
func (t *Term) Shape() string {
	s := speller{left: maxSpelled, nameless: true}
	s.term(t)
	return s.String()
}

type speller struct {
	strings.Builder
	left     int
	nameless bool
}

func (s *speller) term(t *Term) {
	s.left--
	if t == nil || s.left < 0 {
		s.WriteString("…")
		return
	}
	switch t.Op {
	case Const:
		s.constant(t)
	case Input:
		if s.nameless {
			s.WriteString("<" + t.Type + ">")
		} else {
			s.WriteString(t.Name)
		}
	case Caller, Self, Payment, Time:
		s.WriteString([...]string{"caller", "self", "payment", "time"}[t.Op-Caller])
	case Load:
		s.WriteString(t.Place.Name)
		for _, key := range t.Args {
			s.list("[", []*Term{key}, "", "]")
		}
	case Member:
		s.term(t.Args[0])
		if t.Name == "" {
			s.WriteString("[…]")
		} else {
			s.WriteString("." + t.Name)
		}
	case Balance, Hash, Signer:
		s.list(map[Op]string{Balance: "balance(", Hash: "hash(", Signer: "signer("}[t.Op], t.Args, ", ", ")")
	case Call:
		s.list(t.Name+"(", t.Args, ", ", ")")
	case OneOf:
		s.list("(", t.Args, " or ", ")")
	case Not:
		s.WriteString("!")
		s.operand(t.Args[0])
	case Other:
		if len(t.Args) == 0 {
			s.WriteString("…")
		} else {
			s.list("…(", t.Args, ", ", ")")
		}
	default:
		s.operand(t.Args[0])
		s.WriteString(" " + operators[t.Op] + " ")
		s.operand(t.Args[1])
	}
}

func (s *speller) constant(t *Term) {
	const longest = 80
	if t.Name == "" && t.Number != nil {
		s.WriteString(t.Number.String())
		return
	}
	s.WriteString(strings.ToValidUTF8(t.Name[:min(len(t.Name), longest)], ""))
}

func (s *speller) operand(t *Term) {
	if t != nil && t.Op >= Add {
		s.list("(", []*Term{t}, "", ")")
		return
	}
	s.term(t)
}

func (s *speller) list(open string, terms []*Term, separator, end string) {
	s.WriteString(open)
	for i, t := range terms {
		if i > 0 {
			s.WriteString(separator)
		}
		s.term(t)
		if s.left < 0 {
			break
		}
	}
	s.WriteString(end)
}

// Contains reports whether a part, which may be nil, occurs anywhere in the term.
func (t *Term) Contains(part *Term) bool {
	return part != nil && t.Find(func(other *Term) bool { return Same(other, part) }) != nil
}
