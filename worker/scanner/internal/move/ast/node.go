package ast

import "github.com/assay/assay/worker/scanner/internal/syntax"

// Kind tells the forms of a Node apart. Each comment lists the node's Kids.
type Kind uint8

const (
	Number   Kind = iota // Name is the literal
	Bool                 // Name is the literal
	Bytes                // a string of any kind
	Address              // Name follows the @
	Name                 // a variable, constant, function or variant
	Call                 // arguments; also macros, positional structs and their patterns
	Method               // receiver, arguments
	Invoke               // function value, arguments
	Pack                 // one Init for each field, or Rest; also a pattern
	Init                 // the value or pattern of the field Name
	Vector               // elements
	Tuple                // elements; none for ()
	Field                // the struct that has the field Name
	Index                // collection or resource type, indexes
	Unary                // operand
	Binary               // left, right
	Assign               // target, value; Op is set for += and the like
	Cast                 // operand; has a type
	Annotate             // operand; has a type
	Is                   // operand
	Block                // statements; Op is Yield if the last gives the block's value
	Let                  // pattern, optional value; may have a type
	If                   // condition, then, optional else
	While                // condition, body
	Loop                 // body
	For                  // variable, range, body
	Match                // subject, arms
	Arm                  // pattern, optional guard, body
	Lambda               // parameter patterns, body
	Return               // optional value; Name is the label, if any
	Abort                // optional code
	Break                // optional value; Op is Continue for a continue
	Rest                 // .. in a pattern
)

// Op is an operator.
type Op uint8

const (
	None Op = iota
	Or
	And
	Eq
	Ne
	Lt
	Gt
	Le
	Ge
	Range
	BitOr
	Xor
	BitAnd
	Shl
	Shr
	Add
	Sub
	Mul
	Div
	Mod
	Not
	Negate
	Deref
	Borrow
	BorrowMut
	Yield
	Continue
)

// Compares reports whether the operator is one of the six comparisons.
func (op Op) Compares() bool { return Eq <= op && op <= Ge }

// Node is an expression, a statement or a pattern.
type Node struct {
	syntax.Span
	Kind Kind
	Op   Op
	Name string
	Kids []*Node
	// Details is nil for the many nodes that have none.
	Details *Details
}

// Details qualify a node's name.
type Details struct {
	Prefix []string
	Types  []*Type
}

// Prefix returns the path before the node's name.
func (n *Node) Prefix() []string {
	if n.Details == nil {
		return nil
	}
	return n.Details.Prefix
}

// Types returns a name's type arguments, or the one type of a cast, annotation or let.
func (n *Node) Types() []*Type {
	if n.Details == nil {
		return nil
	}
	return n.Details.Types
}

// Last returns the node's last kid.
func (n *Node) Last() *Node { return n.Kids[len(n.Kids)-1] }

// Find returns the first of the node and those within it that passes a test, or nil.
func (n *Node) Find(test func(*Node) bool) *Node {
	if test(n) {
		return n
	}
	for _, kid := range n.Kids {
		if found := kid.Find(test); found != nil {
			return found
		}
	}
	return nil
}

// IsLoop reports whether the node is a `while`, `loop` or `for`.
func (n *Node) IsLoop() bool { return n.Kind == While || n.Kind == Loop || n.Kind == For }

// Base returns what a place such as `&mut a.b[i]` or `borrow_mut(&mut a, k).b` is reached from.
func (n *Node) Base() *Node {
	for {
		isBorrow := (n.Kind == Call || n.Kind == Method) && n.Name == "borrow_mut" && len(n.Kids) > 0
		if !isBorrow && n.Kind != Unary && n.Kind != Field && n.Kind != Index {
			return n
		}
		n = n.Kids[0]
	}
}
