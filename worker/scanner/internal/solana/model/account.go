package model

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
)

// Wrapper is the type in which an instruction takes an account, and so what the framework checks.
type Wrapper uint8

// The wrappers.
const (
	Raw     Wrapper = iota // AccountInfo, UncheckedAccount, AccountView
	Wallet                 // SystemAccount
	Signer                 // Signer
	Typed                  // Account, InterfaceAccount, LazyAccount: a copy, saved on exit
	Loader                 // AccountLoader: decoded in place
	Peeled                 // Solitaire's Data: like Typed, but with no type tag
	Builtin                // Program, Interface, Sysvar
)

// Fact is a set of things known of an account.
type Fact uint32

// The facts.
const (
	Signed           Fact = 1 << iota
	OwnerChecked          // its owning program was tested
	KeyVetted             // its address went to absent code, which may have tested it
	ContentsVetted        // so did its contents
	TagChecked            // its type tag or its length was tested
	FreshnessChecked      // something was tested that tells new from used
	Latched               // a field that was tested is set, so that the instruction runs once
	Created               // this instruction creates it
	Closed                // it is handed back to the system program, or marked as closed
	InCPI                 // it goes into a cross-program call
	SignsCPI              // the called program demands its signature
	ProgramSigned         // and that call is signed for a program address, which it may be
	TokenChecked          // the token program vouches for it in a call
	Credited              // it receives lamports or tokens
	Recorded              // its address is stored in another account
	SeenToSign            // a test of its signature is in sight
	Escaped               // it went to absent code with all the others
	Remaining             // it is one of Anchor's remaining accounts
	Associated            // it is declared as an associated token account
	Copied                // its decoded state is cloned, so a write may be meant for the copy
	PartCopied            // so is a struct within it
	Reloaded              // it is decoded anew after a call
	Summed                // a loop adds one of its fields to a total
	Saved                 // its bytes are written in place
	Consulted             // one of its fields is read
	LoadedMutably         // its loader is asked for a view that can be changed
	InMessage             // its address, or its holder's, goes into a digest or to absent code
	BalanceRead           // its lamports are read
	Polled                // implementations of a trait compare its address, and a tally decides
	KeysRecord            // its address is among the seeds of an existing record

	// Vetted is what absent code may have established about an account that it was handed.
	Vetted = Signed | OwnerChecked | KeyVetted | ContentsVetted | TagChecked | FreshnessChecked | Closed | Escaped
)

// MaxRecords bounds each list of an account, which keeps every question about it constant in time.
const MaxRecords = 40

// Account is one account of one instruction.
type Account struct {
	Name    string
	Point   Point
	Wrapper Wrapper
	// Type names what it holds, and Decl declares that type if the project does.
	Type string
	Decl *symbols.Type
	// Generic says that the type has arguments, which Type leaves out.
	Generic bool
	// Foreign says that its type or its seeds are another program's.
	Foreign bool

	// Declared marks a field of an Accounts struct, and the others come from its constraints.
	// Init covers `zero` too.
	Declared, Mutable, Init, InitIfNeeded, MayRepeat bool
	// Optional marks one that callers may leave out.
	Optional bool
	// Common marks one that the entry point takes for every instruction, whether that needs it or not.
	Common bool
	// Blank marks `zero`: the caller has made the account, and it gets its type tag only on exit.
	Blank bool
	// InPlace says that its decoded state is a view of its bytes rather than a copy.
	InPlace bool
	// Closing is where a `close` constraint or call ends the account.
	Closing *Point
	// Slot is where it stands in a list of accounts, if it is picked from one.
	Slot Slot
	// Heir gets its lamports then.
	Heir *Account
	// Seeds are those from which its address is proved to derive.
	Seeds Seeds
	// BumpField is its own field from which the bump for those seeds is taken, if one is.
	BumpField string
	// SeedProgram is the account that is passed as the program under which they derive it, if one is.
	SeedProgram *Account
	// Shortfall is set where it is known to be created with too little space.
	Shortfall *Shortfall
	// OwnerProgram is the account that is passed as the program which has to own it, if one is.
	OwnerProgram *Account
	// Unfunded is where its balance is compared with zero.
	Unfunded *Point

	Links   []Link
	Reads   []Read
	Decodes []Decode
	Writes  []Write
	// Saves are where a decoded copy is written back.
	Saves   []Point
	Debits  []Debit
	Credits []Credit
	Powers  []Power
	// Distinct are the accounts that it is compared with, and Companions those with which it went to absent code.
	Distinct, Companions []*Account

	// Alternates are the accounts that other paths use in its place.
	Alternates []*Account
	// Sides holds the values that have stood for its key, owner and so on, so that each is made once.
	Sides [State - Info + 1]*Value

	always, ever Fact
	facts        []factAt
}

// Slot is a position in one of the instruction's lists of accounts.
type Slot struct {
	List  string
	Index int32
}

type factAt struct {
	fact  Fact
	point Point
}

// Link is a guard that Own, the account's key or one of its fields, equals Other.
type Link struct {
	Point
	Own, Other *Value
}

// Read is a use of a field, or of bytes when Field is empty.
type Read struct {
	Point
	Field string
	// After is the last call that could change the account since it was loaded.
	After *CPI
	// Aside says that it only goes into a log.
	Aside bool
}

// Decode turns the account's bytes into a Type.
type Decode struct {
	Point
	Type, Function string
	Decl           *symbols.Type
	// Untagged says that the function accepts any bytes that fit.
	Untagged bool
}

// Write changes a field, or bytes when Field is empty. Op is "=", "+", "-" or another operator.
type Write struct {
	Point
	Field, Op string
	// Holder is the part of the account that has the field, such as an entry in a list, or else nil.
	Holder *Value
	Value  *Value
}

// Debit takes lamports from the account directly.
type Debit struct {
	Point
	Amount *Value
	// All says that nothing is left.
	All bool
}

// Credit adds lamports to the account directly.
type Credit struct {
	Point
	Amount *Value
}

// Power is an authority that a new mint is given by the constraint Name.
type Power struct {
	Point
	Name   string
	Holder *Value
}

// Shortfall is how many Bytes a new account lacks for its type.
type Shortfall struct {
	Point
	Bytes int
}

// Append adds to one of an account's lists, unless that is full.
func Append[T any](list *[]T, record T) {
	if len(*list) < MaxRecords {
		*list = append(*list, record)
	}
}

// Grant establishes facts for the whole instruction.
func (a *Account) Grant(facts Fact) { a.always, a.ever = a.always|facts, a.ever|facts }

// Establish records facts that hold from the point of view of a place in the code.
func (a *Account) Establish(facts Fact, at Point) {
	switch {
	case a.always&facts == facts:
	case at.Branch == nil || len(a.facts) == MaxRecords:
		a.Grant(facts)
	default:
		a.ever |= facts
		a.facts = append(a.facts, factAt{facts, at})
	}
}

// Link records a guard. An account with too many is taken as vetted.
func (a *Account) Link(link Link) {
	Append(&a.Links, link)
	if len(a.Links) == MaxRecords {
		a.Grant(KeyVetted | ContentsVetted)
	}
}

// Has reports whether any of the facts protects a use.
func (a *Account) Has(wanted Fact, use Point) bool {
	if a.always&wanted != 0 || a.ever&wanted == 0 {
		return a.always&wanted != 0
	}
	cover := Cover{Use: use}
	return slices.ContainsFunc(a.facts, func(f factAt) bool { return f.fact&wanted != 0 && cover.Add(f.point) })
}

// AlwaysHas is Has without letting go the paths on which the program's own state waives a fact.
func (a *Account) AlwaysHas(wanted Fact, use Point) bool {
	cover := Cover{Use: use, Strict: true}
	return a.always&wanted != 0 ||
		slices.ContainsFunc(a.facts, func(f factAt) bool { return f.fact&wanted != 0 && cover.Add(f.point) })
}

// LinkedAt reports whether guards that pass the test protect a use.
func (a *Account) LinkedAt(use Point, test func(Link) bool) bool {
	cover := Cover{Use: use}
	return a.Linked(func(l Link) bool { return test(l) && cover.Add(l.Point) })
}

// Ever reports whether any of the facts holds on some path.
func (a *Account) Ever(facts Fact) bool { return a.ever&facts != 0 }

// Linked reports whether some guard on the account passes the test.
func (a *Account) Linked(test func(Link) bool) bool { return slices.ContainsFunc(a.Links, test) }

// Pinned reports whether the caller has no free choice of this account: its address is derived,
// constant, or stored in another account.
func (a *Account) Pinned(use Point) bool {
	return a.Wrapper == Builtin || a.Has(KeyVetted, use) || a.LinkedAt(use, func(l Link) bool {
		return l.fixesKey() || l.Own.Kind == Key && l.Other.Kind == Key && l.Other.Account.pinnedDirectly(use)
	})
}

// Fixed is Pinned without the comparisons that only ask. One that tells the direction of a trade, or refuses
// a vault as a payee, lets the account be any other.
func (a *Account) Fixed(use Point) bool {
	isDemanded := a.Linked(func(l Link) bool { return l.Own.Kind == Key && l.Binds() })
	return a.Pinned(use) && (isDemanded || a.Wrapper == Builtin || a.Ever(KeyVetted))
}

func (a *Account) pinnedDirectly(use Point) bool {
	return a.Wrapper == Builtin || a.Has(KeyVetted, use) || a.LinkedAt(use, Link.fixesKey)
}

// Responder names the program that has set the return data. Whichever program was called can be that one.
const Responder = "responding program"

func (l Link) fixesKey() bool {
	if l.Own.Kind != Key || l.Other.Kind == Key || l.Other.Account == l.Own.Account || l.Other.Name == Responder {
		return false
	}
	return l.Other.Kind == Address || !l.Other.Chosen() && !l.namesAnyHolder()
}

// namesAnyHolder reports whether the guard takes an address from a token account that the caller is free to pick.
func (l Link) namesAnyHolder() bool {
	token := l.Other.Account
	isHolder := l.Other.Kind == State && l.Other.Name == "owner" && token.IsToken()
	return isHolder && !token.Stored() && !token.IsAtConstant() && !token.Ever(KeyVetted)
}

// IsAtConstant reports whether the account's address is a constant, or derives from constants alone.
func (a *Account) IsAtConstant() bool {
	// Asking whether it is a placeholder leaves it free to be any other.
	isDemanded := func(l Link) bool { return l.Own.Kind == Key && l.Other.Kind == Const && l.Binds() }
	return a.Seeds.Constant() || a.Linked(isDemanded)
}

// hasOwnAddress reports whether the account's address is the program's choice rather than a user's.
func (a *Account) hasOwnAddress() bool {
	return a.Name != "" && (a.IsAtConstant() || a.Seeds != nil && !a.SeededBySigner())
}

// Stored reports whether the account must be one whose address another account records.
func (a *Account) Stored() bool {
	return a.Linked(func(l Link) bool { return l.Own.Kind == Key && l.Other.Kind == State && l.Binds() })
}

// IsToken reports whether it is an SPL token account.
func (a *Account) IsToken() bool {
	if a.Type == "Account" {
		return a.Decl == nil
	}
	// A project's own record may be called UserTokenAccountState, while its wrapper of the real one has few fields.
	isWrapper := strings.Contains(a.Type, "TokenAccount") && (a.Decl == nil || len(a.Decl.Item.Fields) == 1)
	return isWrapper || strings.HasSuffix(a.Type, "TokenAccount")
}

// IsMint reports whether it is an SPL mint.
func (a *Account) IsMint() bool { return a.Type == "Mint" }

// HoldsState reports whether it holds a type other than the token program's.
func (a *Account) HoldsState() bool {
	return a.Type != "" && a.Wrapper != Builtin && !a.IsToken() && !a.IsMint()
}

// HasAnchorTag reports whether its type starts with Anchor's usual eight bytes. An argument of #[account], or
// another macro, may choose a shorter tag.
func (a *Account) HasAnchorTag() bool {
	return a.Decl != nil && a.Decl.Item.Attrs.Has("account") && len(a.Decl.Item.Attrs.Args("account")) == 0
}

// Changed reports whether the instruction writes, debits or closes the account.
func (a *Account) Changed() bool { return len(a.Writes) > 0 || len(a.Debits) > 0 || a.Closing != nil }

// Fresh reports whether the account is known to be new.
func (a *Account) Fresh() bool { return a.Init || a.Ever(Created) }

// Appointed reports whether the account must, on some path, be a key that the program or its state names.
func (a *Account) Appointed() bool { return a.Ever(KeyVetted) || a.Linked(Link.Appoints) }

// Appoints reports whether the guard has an account be someone in particular.
// Holding a token account is no appointment, since anybody can open one, unless a record names it.
func (l Link) Appoints() bool {
	other := l.Other
	switch {
	case l.Own.Kind != Key || !l.Binds():
		return false
	case other.Kind == Key:
		return other.Account.pinnedDirectly(l.Point)
	}
	return !other.Chosen() && (other.Kind != State || !other.Account.IsToken() || other.Account.Stored())
}

// Bare reports whether the account is only an address: neither decoded, nor derived, nor a program.
func (a *Account) Bare() bool { return a.Wrapper <= Signer && a.Type == "" && a.Seeds == nil }

// Existing reports whether the account holds state from before this instruction.
func (a *Account) Existing() bool { return a.HoldsState() && !a.MayBeNew() }

// Compares reports whether some guard looks at that field of the account.
func (a *Account) Compares(fieldPath string) bool {
	return a.Linked(func(l Link) bool { return l.Own.Kind == State && l.Own.HasPath(fieldPath) && l.Enforced() })
}

// Demands reports whether some path fails unless that field of the account equals something.
func (a *Account) Demands(fieldPath string) bool {
	return a.Linked(func(l Link) bool {
		// The arm for an address that is not set demands nothing.
		return l.Own.Kind == State && l.Own.HasPath(fieldPath) && l.Binds() && l.Other.Name != "None"
	})
}

// Signs reports whether a transaction has to carry the account's signature, or may have to.
func (a *Account) Signs() bool {
	// Absent code that is handed state, tokens or a program does not ask those for a signature.
	if a.Type != "" && a.Ever(KeyVetted) {
		return false
	}
	// Nor does it ask a further account, which is there for its data.
	if a.Ever(Remaining) && a.Ever(KeyVetted) && !a.Ever(SignsCPI) {
		return a.Ever(SeenToSign)
	}
	// Another program signs for its own addresses, where it is asked to.
	if a.Seeds != nil {
		return a.Ever(SeenToSign)
	}
	return a.Ever(Signed) || a.Ever(SignsCPI) && !a.Ever(ProgramSigned) && a.Wrapper < Typed
}

// SeededBySigner reports whether the account's address derives from a signer's.
func (a *Account) SeededBySigner() bool { return a.Seeds.HasSigner() }

// Path spells the field from the top of its account.
func (w Write) Path() string {
	if w.Holder == nil {
		return w.Field
	}
	return w.Holder.Path() + "." + w.Field
}

// Inherit takes over what a dispatcher established of the same account.
func (a *Account) Inherit(earlier *Account) {
	a.Grant(earlier.ever)
	a.Seeds = earlier.Seeds
	for _, link := range earlier.Links {
		own := *link.Own
		own.Account, link.Own, link.Branch = a, &own, nil
		a.Link(link)
	}
}

// SurelySigns is Signs without the benefit of the doubt that absent code gets.
func (a *Account) SurelySigns() bool { return a.Signs() && a.Ever(SeenToSign|SignsCPI) }

// SignsAt reports whether the account has signed wherever a point is reached.
func (a *Account) SignsAt(at Point) bool { return a.Signs() && a.Has(Signed|SignsCPI, at) }

// AlwaysSignsCPI reports whether some called program demands the account's signature on every path.
func (a *Account) AlwaysSignsCPI() bool { return a.AlwaysHas(SignsCPI, a.Point) }

// Field returns the declaration of a field of the account's type, or nil.
func (a *Account) Field(name string) *ast.FieldDecl {
	if a.Decl == nil {
		return nil
	}
	fields := a.Decl.Item.Fields
	for i := range fields[:min(len(fields), MaxAccounts)] {
		if fields[i].Name == name {
			return &fields[i]
		}
	}
	return nil
}

// Names reports whether some guard has the other account be one whose address this one stores.
func (a *Account) Names(other *Account) bool {
	return a.Linked(func(l Link) bool { return l.Own.Kind == State && l.Other.Kind == Key && l.Other.Account == other })
}

// Stores reports whether the instruction writes the other account's address into this one.
func (a *Account) Stores(other *Account) bool {
	return a.AnyWrite(func(w Write) bool { return w.Value.Kind == Key && w.Value.Account == other })
}

// MayBeComparedWith reports whether absent code had both accounts in hand.
func (a *Account) MayBeComparedWith(other *Account) bool {
	metOthers := slices.Contains(a.Companions, other) || len(a.Companions) == MaxRecords
	return metOthers || a.Ever(Escaped) || other.Ever(Escaped)
}

// MayBeNew reports whether the instruction creates the account, or does so if it is missing.
func (a *Account) MayBeNew() bool { return a.Fresh() || a.InitIfNeeded }

// AnyWrite reports whether some write to the account passes the test.
func (a *Account) AnyWrite(test func(Write) bool) bool { return slices.ContainsFunc(a.Writes, test) }

// ReadsField reports whether a use of that field is on record.
func (a *Account) ReadsField(field string) bool {
	return slices.ContainsFunc(a.Reads, func(r Read) bool { return r.Field == field })
}
