// Package model describes what each instruction of a Solana program does with its accounts.
// Package trace builds it, and the rules read it.
package model

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
)

const (
	// MaxAccounts is the most accounts that a transaction can address.
	MaxAccounts = 256
	// MaxChecks is how many of an instruction's checks are kept whatever they are about.
	MaxChecks = 512
	// MaxVitalChecks is up to how many those on accounts, flags and arguments are kept.
	MaxVitalChecks = 2 * MaxChecks
	// NarrowShare is the Op of `a * b / c` whose product is taken in 64 bits.
	NarrowShare = "*/"
	// OwnProgram names the constant address of the program itself.
	OwnProgram = "crate::ID"
	// CreatesAssociated names the call that makes an associated token account, and fails if it exists.
	CreatesAssociated = "create_associated_token_account"
)

// Program is the model of a project.
type Program struct {
	Instructions []*Instruction
	// StoredTypes names, in source order, the types that are kept in accounts.
	StoredTypes []string
	// NestedKeys holds, for each of those types, the paths of the addresses that lie within its parts.
	NestedKeys map[*symbols.Type][]string
	// KnowsExtensions says that the project imports something about Token-2022's extensions.
	KnowsExtensions bool
	// FieldsRead holds the names of the plain fields whose value any code takes, other than for a log.
	FieldsRead map[string]bool
	// FieldsSet holds the names of the fields that any code raises, or sets to anything but 0.
	FieldsSet map[string]bool
	// Divisors holds the names of the stored fields by which it divides.
	Divisors map[string]bool
	Schema   *Schema
	// Trees has the syntax of each file.
	Trees map[*analysis.File]*ast.File
	// Facts is the same program in the form that all languages share.
	Facts *facts.Program
}

// Instruction is one handler with its constraints and everything that it calls. A function
// that no handler reaches is an Instruction too, whose accounts its absent callers have vetted.
type Instruction struct {
	Name string
	// Func is where tracing began, and Body the function behind a dispatcher, or Func again.
	Func, Body *symbols.Func
	// Handler says that a transaction can call it.
	Handler bool
	// Exposed says that the way in is in sight too, so no absent wrapper can add a check.
	Exposed bool
	// ForwardsTo names absent code that is handed the whole instruction.
	ForwardsTo string
	// AbsentAccounts names its Accounts struct, if that is not in the project.
	AbsentAccounts string
	// Dispatcher says that it chooses among other instructions.
	Dispatcher bool
	// Aborts says that it fails on every path.
	Aborts bool

	// Schema is that of the whole program.
	Schema *Schema
	Summary
	// Checks are kept for handlers only, in the order of the code.
	Checks []Check
	// LacksChecks says that there were too many to keep them all.
	LacksChecks bool
	// Unseen are the calls that hand an account to absent code.
	Unseen      []Call
	Accounts    []*Account
	Inputs      []*Input
	CPIs        []*CPI
	Derivations []Derivation
	Operations  []Operation
	Prices      []*Price
	Roundings   []Rounding
	Slips       []Slip
	// Floors are where a fraction is cut to a whole number. The first part of the Result is that fraction.
	Floors []Rounding
	// Shares are where a product is divided by a stored total, which rounds down.
	Shares []Rounding
	// Calls are those to absent functions.
	Calls []Call

	// Compared holds the inputs in any condition, Bounded those compared with more than zero,
	// Passed those handed on or stored, and Canonical those proved equal to a canonical bump.
	Compared, Bounded, Passed, Canonical InputSet
	// Capped holds those that a minimum keeps down.
	Capped InputSet
	// Totalled holds those that are added to a mint's supply with a test for overflow.
	Totalled InputSet
	// Used holds those that go into a write, a debit or an address.
	Used InputSet
	// OutputLimited says that a condition compares an input with something computed from state.
	OutputLimited bool
	// WritesUnseen says that it may change state at a place that the tracer has lost sight of.
	WritesUnseen bool
	// Gated says that a condition looks at the clock, or at state other than addresses.
	Gated bool
	// TakesProof says that a condition tests a digest of the arguments, or what absent code makes of them.
	TakesProof bool
	// ReadsTransferFee says that it works out what a Token-2022 mint keeps of a transfer.
	ReadsTransferFee bool
	// Peek is where it reads another instruction of the transaction, and KnowsPeeked says that it
	// looks at the program of one.
	Peek        *Point
	KnowsPeeked bool
	// PeekedBytes has a bit for each of the first 16 bytes of that instruction's data that may be looked at.
	PeekedBytes uint16
	// TimeChecked and ConfidenceRead say that a price's age and spread were looked at.
	TimeChecked, ConfidenceRead bool
}

// Input is an argument of the instruction, or a named part of one.
type Input struct {
	Name, Type string
	Site       analysis.Site
	Bit        InputSet
	Parent     *Input
	// Presumed marks a parameter of a method whose callers are absent.
	Presumed bool
	// Term stands for it in the facts.
	Term *facts.Term
}

// InputSet holds inputs by their Bit.
type InputSet uint64

// CPI is a cross-program call.
type CPI struct {
	// Point is in the code that chooses its accounts, and Invocation is the call itself, perhaps in a helper.
	Point
	Invocation analysis.Site
	// Name is that of the called instruction, such as transfer.
	Name    string
	Program *Value
	Target  Target
	// From, To, Authority and Mint are set where the call has such a role.
	From, To, Authority, Mint *Account
	// Holder is the wallet for which a token account is made.
	Holder   *Account
	Accounts []*Account
	Args     []*Value
	// Amount is what it moves, mints or burns, if anything.
	Amount *Value
	// ByToken2022 says that it is built with that program's own library.
	ByToken2022 bool
	// Signed says that a program address signs, with these Seeds.
	Signed bool
	Seeds  Seeds
}

// Target is what is known of a called program from the way the call is built.
type Target uint8

// The targets.
const (
	AnyProgram    Target = iota // whichever Program names
	SystemProgram               // always the system program
	TokenProgram                // built by an SPL token library
	LibraryTarget               // built by another library, which may check or ignore Program
)

// Moves reports whether the call is a transfer of tokens or lamports.
func (c *CPI) Moves() bool { return c.Name == "transfer" || c.Name == "transfer_checked" }

// Burns reports whether the call destroys tokens.
func (c *CPI) Burns() bool { return c.Name == "burn" || c.Name == "burn_checked" }

// Mints reports whether the call creates tokens.
func (c *CPI) Mints() bool { return c.Name == "mint_to" || c.Name == "mint_to_checked" }

// PaysOut reports whether the call transfers or mints on the program's own signature.
func (c *CPI) PaysOut() bool { return c.Amount != nil && c.To != nil && !c.PaidByCaller() }

// PaidByCaller reports whether what the call moves or burns is the caller's rather than the program's.
func (c *CPI) PaidByCaller() bool {
	return !c.Signed || c.Authority != nil && c.Authority.Signs() && (c.From == nil || !c.From.Stored())
}

// Changes reports whether the call can change the data of an account that goes into it.
func (c *CPI) Changes(account *Account) bool {
	switch c.Target {
	case SystemProgram:
		return account == c.To && c.Name != "transfer"
	case TokenProgram:
		if account == c.Mint {
			return c.Mints() || c.Burns()
		}
		moves := c.Moves() || c.Mints() || c.Burns() || c.Name == "sync_native"
		return moves && (account == c.From || account == c.To)
	}
	// Only its owner can change an account, so this program's own state is safe from any callee.
	return account.Mutable && (account.Foreign || !account.HoldsState())
}

// Derivation makes a program address from a bump that is given rather than searched for.
type Derivation struct {
	Point
	Bump *Value
	// Account is the one whose address it is, where a constraint says so.
	Account *Account
}

// Operation is arithmetic on something of interest. Op is an operator, "as" or a method's name.
type Operation struct {
	Point
	Op          string
	Left, Right *Value
	// Type is the target of a cast, and Binding the name given to the result.
	Type, Binding string
	// Checked says that it cannot wrap around, as with checked_mul.
	Checked bool
}

// Rounding is code that rounds, and its Result. Function is empty for plain arithmetic.
type Rounding struct {
	Point
	Function string
	Result   *Value
}

// Slip is code that was plainly meant to have an effect, and has none.
type Slip struct {
	Point
	Kind SlipKind
	// Subject is the field whose new value is lost, where there is one.
	Subject *Value
}

// SlipKind says what comes to nothing.
type SlipKind uint8

// The kinds.
const (
	DroppedError   SlipKind = iota // an error is made and not returned
	DroppedVerdict                 // nobody looks at what a check answers
	WaivedVerdict                  // the same with `let _`, of a helper that also does some work
	SelfComparison                 // both sides of a comparison are the same code
	DroppedSum                     // the result of arithmetic on a field is thrown away
	ChangedCopy                    // a copy of stored state is changed and never used again
	RepeatedReset                  // a field is given the same constant twice in a row
)

// Price is a reading of an oracle.
type Price struct {
	Point
	Getter string
	Feed   *Account
	// Fresh says that the getter enforces a maximum age, and Identified that it tests the feed id.
	Fresh, Identified bool
	// Used says that the number is read here, and HandedOn that the reading goes out of sight whole.
	Used, HandedOn bool
	// Own says that the feed is an account of the project's own, whose type Getter names.
	Own bool
}

// Call is a call of a function that is not in the project.
type Call struct {
	Point
	Name string
	Args []*Value
}

// AnyAccount reports whether some account passes the test.
func (ins *Instruction) AnyAccount(test func(*Account) bool) bool {
	return slices.ContainsFunc(ins.Accounts, test)
}

// Derives reports whether the account's address goes into the seeds of another.
func (ins *Instruction) Derives(account *Account) bool {
	return ins.AnyAccount(func(a *Account) bool { return a.Seeds.HasKey(account) })
}

// DerivedBy returns the account whose address a derivation gives, or nil.
func (ins *Instruction) DerivedBy(d Derivation) *Account {
	if d.Account != nil {
		return d.Account
	}
	for _, account := range ins.Accounts {
		if last := len(account.Seeds) - 1; last >= 0 && account.Seeds[last].Input == d.Bump.Input {
			return account
		}
	}
	return nil
}

// Input returns the first input in the set, or nil.
func (ins *Instruction) Input(set InputSet) *Input {
	for _, input := range ins.Inputs {
		if input.Bit&set != 0 {
			return input
		}
	}
	return nil
}

// IsChoice reports whether the caller's arguments alone decide a value, other than a bump.
func (ins *Instruction) IsChoice(v *Value) bool {
	isBump := func(d Derivation) bool { return d.Bump.Inputs == v.Inputs }
	return v.Chosen() && v.Inputs&ins.Canonical == 0 && !slices.ContainsFunc(ins.Derivations, isBump)
}

// Heeded reports whether the input is compared, stored or handed on, alone or within its parent.
func (ins *Instruction) Heeded(input *Input) bool {
	return input.Bit&ins.Compared != 0 || ins.isPassed(input)
}

func (ins *Instruction) isPassed(input *Input) bool {
	for ; input != nil; input = input.Parent {
		if input.Bit&ins.Passed != 0 {
			return true
		}
	}
	return false
}

// Drops reports whether the input is a number, flag or address that is at most tested, and goes into nothing.
func (ins *Instruction) Drops(input *Input) bool {
	bits, _ := Width(input.Type)
	isPlain := bits > 0 || input.Type == "bool" || input.Type == "Pubkey"
	return isPlain && !input.Presumed && !ins.isPassed(input) && input.Bit&(ins.Used|ins.Canonical) == 0
}

// AnyCPI reports whether some cross-program call passes the test.
func (ins *Instruction) AnyCPI(test func(*CPI) bool) bool { return slices.ContainsFunc(ins.CPIs, test) }
