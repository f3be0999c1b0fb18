// Package facts is what every language's engine concludes, in one form: who can call what, under
// which conditions, and with what effect on which state. The shared checks, the access map and the
// owner's powers are written once, over this form.
package facts

import "github.com/assay/assay/worker/scanner/internal/analysis"

// Program is the facts of one project in one language. An exporter fills it and calls Index.
type Program struct {
	Units []*Unit
	// Places and Roles list every one that an entry refers to.
	Places []*Place
	Roles  []*Role
	// Products are the multiplications of which one factor is a quotient.
	Products []Product
	// Functions is filled only for a scan that asks for symbols.
	Functions []Function
	// Powers is filled by package powers.
	Powers []*Power
}

// Unit is what gets deployed: a contract with its bases, a Solana program or a Move module.
type Unit struct {
	Name string
	Site analysis.Site
	// Package is the same for Move modules that are published together. It is "" in the other languages.
	Package string
	// Entries are what a transaction can call, and Setup what runs once at deployment.
	Entries, Setup []*Entry
	// Upgradeable says that its code is meant to be replaced while its state stays.
	Upgradeable bool
	// Layout lists its storage in order, where an upgrade depends on that order.
	Layout []Slot
	// Absent names the bases that it inherits from and that the project lacks.
	Absent []string
	// Token is set if the unit is a token.
	Token *Token
	// Hooks are the functions that an absent base calls, such as _update.
	Hooks []*Entry
}

// Slot is one variable of a storage layout.
type Slot struct {
	Name, Type string
	// Namespace is "" for ordinary storage, and otherwise names a struct with a position of its own.
	Namespace string
	// Number counts words from the start of the namespace, and Offset bytes within the word.
	// Size is in bytes. Where a type is absent, Size is 0 and the variable is taken to fill a word.
	Number, Offset, Size int
	Site                 analysis.Site
}

// Entry is something that a transaction can call, with everything that it calls in turn.
type Entry struct {
	Unit *Unit
	Name string
	// Signature tells overloads apart, and holds no parameter's name: `transfer(address,uint256)`.
	Signature string
	// Site is its name in the source, and Extent its whole declaration.
	Site, Extent analysis.Site
	// Inputs are its parameters or accounts, each a Term of the Input operation.
	Inputs []*Term
	// Gate holds on every path that succeeds.
	Gate    Gate
	Effects []*Effect
	// Reads lists the places that it loads, once each.
	Reads []*Place
	// Result is what it returns, or nil.
	Result *Term
	// Unused lists the inputs that nothing tests, stores or hands on.
	Unused []*Term
	// Once says that it can succeed only once, as an initialiser does.
	Once bool
	// Unseen names the absent code that it runs, which may check or change anything.
	Unseen []string
}

// Place is a piece of state, whatever its keys: a variable, a field of a type, or a dynamic field.
type Place struct {
	// Name is as a reader of the source would write it: `balances`, `users.debt`, `Pool.fee`.
	Name string
	// Type is that of the value that is stored, once all keys are applied.
	Type string
	// Unit is set where state belongs to one deployed unit, and Container where it belongs to a
	// type of account or object, which it names.
	Unit      *Unit
	Container string
	// Parent is the place that this one is a field of, or nil.
	Parent *Place
	// Site is its declaration. It has no File where that is absent.
	Site analysis.Site
	// Public says that anyone can read it through a getter of its name.
	Public bool
	// Transient says that it is wiped when the transaction ends.
	Transient bool

	// Index fills the rest. Writers includes the effects of Setup entries.
	Parts   []*Place
	Writers []*Effect
	Readers []*Entry
	Uses    []Use
	// PeerUses are the amounts that other units work out from what a view tells them of the place.
	PeerUses []Use
}

// Role is one kind of privileged caller. Owner and keeper are two roles.
type Role struct {
	// Name is that of what is tested: `owner`, `MINTER_ROLE`, `Config.admin`, `AdminCap`.
	Name string
	// Place holds its members. It is nil for a capability, a constant address or an absent library's role.
	Place *Place
	Site  analysis.Site

	// Index fills these with the effects that change who holds it, and the entries that test it.
	Grants  []*Effect
	Unlocks []*Entry
}

// Product is a multiplication of a quotient.
type Product struct {
	// Quotient is a DivDown or DivUp of integers, and Factor what it is multiplied by.
	Quotient, Factor *Term
	// Site is the multiplication, and Division the division if it is written apart from it.
	Site, Division analysis.Site
	// Slight says that the engine has reason to think the loss small or intended.
	Slight bool
}

// Function is any function with a body, whether or not a transaction can call it.
type Function struct {
	// Container is the contract, module or type that declares it.
	Container, Name string
	Extent          analysis.Site
	// Calls has the bare names of the functions and modifiers that its own body calls.
	Calls []string
}

// Entries returns the entries of all units, without their set-up.
func (p *Program) Entries() []*Entry {
	count := 0
	for _, unit := range p.Units {
		count += len(unit.Entries)
	}
	entries := make([]*Entry, 0, count)
	for _, unit := range p.Units {
		entries = append(entries, unit.Entries...)
	}
	return entries
}

// Open reports whether anyone can cause one of the entry's effects.
func (e *Entry) Open() bool {
	for _, effect := range e.Effects {
		if !effect.Demands((*Guard).Privileged) {
			return true
		}
	}
	return false
}

// Root returns the outermost place that this one is part of.
func (p *Place) Root() *Place {
	for p.Parent != nil {
		p = p.Parent
	}
	return p
}

// Within reports whether the place is outer or a part of it.
func (p *Place) Within(outer *Place) bool {
	for ; p != nil; p = p.Parent {
		if p == outer {
			return true
		}
	}
	return false
}

// Overlaps reports whether a write to one of the places can change the other.
func (p *Place) Overlaps(other *Place) bool { return p.Within(other) || other.Within(p) }
