package model

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
)

// maxPrecedents bounds the examples kept of one habit.
const maxPrecedents = 24

// TypeID identifies a type of account, whether or not the project declares it.
type TypeID struct {
	Decl *symbols.Type
	Name string
}

// TypeID identifies what the account holds.
func (a *Account) TypeID() TypeID { return TypeID{a.Decl, a.Type} }

// Schema is what a program's instructions, taken together, show about its types of account.
type Schema struct {
	// Handlers counts the instructions that it was learnt from.
	Handlers int
	// LacksHandlers says that some lead to absent code, which may set or read any field.
	LacksHandlers bool
	records       map[TypeID]*StoredType
	// signing holds, by name, the constant addresses that have to sign somewhere.
	signing map[string]Precedent
	// spent holds, by name, the token accounts out of which the program signs a transfer.
	spent map[string]Precedent
	// guarded holds, by the shape of their seeds, the addresses that sign for a token account which is
	// not the caller's choice.
	guarded map[string]Precedent
	// paid holds, by name, the accounts that are paid only if state says that they should be.
	paid map[payee]Precedent
	// fixed holds the token accounts and mints whose address is derived or constant.
	fixed map[namesake]Precedent
	// loose holds the types that are created at an address whose bump the caller chooses.
	loose     map[TypeID]bool
	roles     map[string]Role
	strangers map[stranger]Declarations
}

// StoredType is what is known of one type of account.
type StoredType struct {
	// Keys are its fields that hold addresses, in the order in which they were met.
	Keys []*StoredKey
	// Created lists where such an account is made, and Derived where its address is proved from seeds.
	Created, Derived []Precedent
	// Counters are the fields that some instruction adds to or takes from.
	Counters []string
	// Varied are the fields that some instruction sets to anything but `false`.
	Varied []string
	// Bumps are the fields from which some instruction takes the account's bump.
	Bumps []string
	// Measured are the fields that some instruction sets to a live balance, or to what is left of it.
	Measured []string
	// Settings are the fields that are set, as in Governed, by an authority that the account does not itself name.
	// ChangedByOthers says that somebody else changes such accounts too.
	Settings        []string
	Governed        Precedent
	ChangedByOthers bool
	// TakenByUsers says that an instruction which is not kept for the account's authority acts with one at hand.
	TakenByUsers bool
	// TakenInTrades says that such an instruction moves funds.
	TakenInTrades bool
	// Revoked is a place where that authority closes one, or nil.
	Revoked *Precedent
	// Singleton says that the program has only one, at a fixed address.
	Singleton bool
	// Parent says that accounts of another type store its address or derive theirs from it.
	Parent bool
	// Holdings are the fields that rise with funds that are paid in or lent out, and Lowered those that ever fall.
	Holdings []Holding
	Lowered  []string
	// Subtracted are those of the latter that fall by a subtraction, and are not just reset.
	Subtracted []string
	// Amounts are the fields that are set to, or move by, a sum that is paid.
	Amounts []string
	// Parents are the fields that are copied, when such an account is made, from the number of another.
	Parents []ParentID
	// Agreements are where one of its addresses has to be the holder or the mint of a token account.
	Agreements []Agreement
	// HandedOn says that some instruction hands such an account to absent code.
	HandedOn bool
	// hidden says that some instruction may write to such an account out of sight.
	hidden bool
}

// StoredKey is a field that holds an address.
type StoredKey struct {
	// Path is as Value.Path spells it.
	Path string
	// Compared lists where an account must be the one that it names, and Assigned where it is set to one.
	Compared, Assigned []Precedent
	// Authority is a place where the account that it names has to sign, or nil.
	Authority *Precedent
	// Personal says that anybody can open such an account for themselves, so holding one is no privilege.
	Personal bool
}

// Precedent is something that one instruction does with one account.
type Precedent struct {
	Point
	Instruction *Instruction
	Account     *Account
	// Holder is the account that stores the address of Account, where one does.
	Holder *Account
}

// Of returns what is known of the account's type, which may be nothing.
func (s *Schema) Of(account *Account) *StoredType {
	if record := s.records[account.TypeID()]; record != nil {
		return record
	}
	return nothingKnown
}

var nothingKnown = &StoredType{}

// Signing returns a place where the stored or constant address has to sign, or nil.
func (s *Schema) Signing(address *Value) *Precedent {
	if address.Kind == State {
		if key := s.Of(address.Account).Key(address.Path()); key != nil {
			return key.Authority
		}
	} else if precedent, known := s.signing[address.Name]; known && address.Kind == Const {
		return &precedent
	}
	return nil
}

// Spending returns a place where the program signs a transfer out of an account of that name.
func (s *Schema) Spending(name string) (precedent Precedent, known bool) {
	precedent, known = s.spent[name]
	return precedent, known
}

// Guarding returns a place where an address with such seeds signs for a token account that state or seeds fix.
func (s *Schema) Guarding(seeds Seeds) (precedent Precedent, known bool) {
	precedent, known = s.guarded[seeds.Shape()]
	return precedent, known
}

// payee is an account's part in a payment. A refund and a redemption may call theirs by one name.
type payee struct {
	name                         string
	isPaidByCaller, isInExchange bool
}

func payeeOf(ins *Instruction, cpi *CPI) payee {
	return payee{cpi.To.Name, cpi.PaidByCaller(), ins.TakesPayment}
}

// Paying returns a place where a like payment goes to an account that is not the caller's choice.
func (s *Schema) Paying(ins *Instruction, cpi *CPI) (precedent Precedent, known bool) {
	precedent, known = s.paid[payeeOf(ins, cpi)]
	return precedent, known
}

type namesake struct {
	name   string
	isMint bool
}

// Fixing returns a place where a token account or mint of that name has a derived or constant address.
func (s *Schema) Fixing(account *Account) (precedent Precedent, known bool) {
	precedent, known = s.fixed[namesake{account.Name, account.IsMint()}]
	return precedent, known
}

// IsAlwaysCanonical reports whether no instruction creates such an account with a bump of the caller's choice.
func (s *Schema) IsAlwaysCanonical(account *Account) bool { return !s.loose[account.TypeID()] }

// IsWhollyKnown reports whether Varied lists every field that any instruction sets.
func (t *StoredType) IsWhollyKnown() bool { return !t.hidden && len(t.Varied) < MaxRecords }

// Key returns the field of that path, or nil.
func (t *StoredType) Key(fieldPath string) *StoredKey {
	if at := slices.IndexFunc(t.Keys, func(key *StoredKey) bool { return key.Path == fieldPath }); at >= 0 {
		return t.Keys[at]
	}
	return nil
}

// Learn gathers the schema from instructions that have been summarized.
func Learn(instructions []*Instruction) *Schema {
	s := &Schema{
		records: map[TypeID]*StoredType{}, signing: map[string]Precedent{}, spent: map[string]Precedent{},
		guarded: map[string]Precedent{}, paid: map[payee]Precedent{}, loose: map[TypeID]bool{},
		fixed: map[namesake]Precedent{}, roles: map[string]Role{}, strangers: map[stranger]Declarations{},
	}
	for _, ins := range instructions {
		ins.Schema = s
		if !ins.Handler {
			continue
		}
		s.Handlers++
		s.LacksHandlers = s.LacksHandlers || ins.ForwardsTo != "" || ins.AbsentAccounts != ""
		s.learnParties(ins)
		for _, account := range ins.Accounts {
			switch {
			case account.HoldsState():
				s.learnAddress(ins, account)
				s.learnKeys(ins, account)
				s.learnChanges(ins, account)
				s.learnHoldings(ins, account)
				s.learnStrangers(ins, account)
				s.learnAgreements(ins, account)
			case account.Bare():
				s.learnRole(ins, account)
			case account.Type != "" && account.Wrapper != Builtin && account.hasOwnAddress():
				here := Precedent{Point: account.Point, Instruction: ins, Account: account}
				s.fixed[namesake{account.Name, account.IsMint()}] = here
			}
		}
	}
	for _, record := range s.records {
		for _, key := range record.Keys {
			key.Personal = record.isPersonal(key)
		}
	}
	return s
}

func (s *Schema) record(account *Account) *StoredType {
	id := account.TypeID()
	if s.records[id] == nil {
		s.records[id] = &StoredType{}
	}
	return s.records[id]
}

func remember(list *[]Precedent, precedent Precedent) {
	if len(*list) < maxPrecedents {
		*list = append(*list, precedent)
	}
}

func (s *Schema) learnParties(ins *Instruction) {
	for _, signer := range ins.Appointees {
		for _, link := range signer.Links {
			if link.Other.Kind == Const && link.Appoints() && signer.SurelySigns() {
				s.signing[link.Other.Name] = Precedent{Point: link.Point, Instruction: ins, Account: signer}
			}
		}
	}
	for _, cpi := range ins.CPIs {
		s.learnCall(ins, cpi)
	}
	for _, derivation := range ins.Derivations {
		if account := ins.DerivedBy(derivation); account != nil && account.MayBeNew() {
			s.loose[account.TypeID()] = true
		}
	}
}

func (s *Schema) learnCall(ins *Instruction, cpi *CPI) {
	if cpi.Amount == nil {
		return
	}
	if to := cpi.To; to != nil && to.Name != "" && to.IsFixedPayee() {
		s.paid[payeeOf(ins, cpi)] = Precedent{Point: cpi.Point, Instruction: ins, Account: to}
	}
	if cpi.From == nil || cpi.PaidByCaller() {
		return
	}
	source := Precedent{Point: cpi.Point, Instruction: ins, Account: cpi.From}
	if cpi.Moves() {
		s.spent[cpi.From.Name] = source
	}
	if cpi.From.Pinned(cpi.Point) && cpi.From != cpi.Authority {
		s.guarded[cpi.Seeds.Shape()] = source
	}
}

func (s *Schema) learnAddress(ins *Instruction, account *Account) {
	record, here := s.record(account), Precedent{Point: account.Point, Instruction: ins, Account: account}
	if account.MayBeNew() {
		remember(&record.Created, here)
	}
	if account.Seeds != nil {
		remember(&record.Derived, here)
	}
	if field := account.BumpField; field != "" && !slices.Contains(record.Bumps, field) {
		Append(&record.Bumps, field)
	}
	record.Singleton = record.Singleton || account.IsAtConstant()
	for _, seed := range account.Seeds {
		if seed.Kind == Key {
			s.noteParent(account, seed.Account)
		}
	}
}

func (s *Schema) noteParent(child, parent *Account) {
	if parent.HoldsState() && parent.TypeID() != child.TypeID() {
		s.record(parent).Parent = true
	}
}

func (s *Schema) learnKeys(ins *Instruction, holder *Account) {
	record := s.record(holder)
	for _, link := range holder.Links {
		named := link.Other.Account
		if link.Own.Kind != State || link.Other.Kind != Key || named == holder || !link.Binds() {
			continue
		}
		key, here := record.key(link.Own.Path()), Precedent{link.Point, ins, named, holder}
		remember(&key.Compared, here)
		s.noteParent(holder, named)
		if key.Authority == nil && named.SurelySigns() {
			key.Authority = &here
		}
	}
	for _, write := range holder.Writes {
		if write.Value.Name != "false" && !slices.Contains(record.Varied, write.Field) {
			Append(&record.Varied, write.Field)
		}
		if (write.Op == "+" || write.Op == "-") && !slices.Contains(record.Counters, write.Field) {
			Append(&record.Counters, write.Field)
		}
		if named := write.Value.Account; write.Value.Kind == Key && write.Field != "" && named != holder {
			remember(&record.key(write.Path()).Assigned, Precedent{write.Point, ins, named, holder})
			s.noteParent(holder, named)
		}
	}
}

func (s *Schema) learnChanges(ins *Instruction, account *Account) {
	if !account.Existing() || len(account.Writes) == 0 && account.Closing == nil {
		return
	}
	record := s.record(account)
	for _, write := range account.Writes {
		if write.Op == "=" && isMeasurement(write.Value) && !slices.Contains(record.Measured, write.Field) {
			Append(&record.Measured, write.Field)
		}
	}
	if !ins.IsForProgramAuthority() {
		record.ChangedByOthers = true
		return
	}
	if account.Closing != nil {
		record.Revoked = &Precedent{Point: *account.Closing, Instruction: ins, Account: account}
	}
	for _, write := range account.Writes {
		if write.Value.Chosen() && !slices.Contains(record.Settings, write.Field) {
			Append(&record.Settings, write.Field)
			record.Governed = Precedent{Point: write.Point, Instruction: ins, Account: account}
		}
	}
}

func isMeasurement(v *Value) bool { return v.IsBalance() || len(v.Parts) > 0 && v.Parts[0].IsBalance() }

// IsForProgramAuthority reports whether a signer has to be one that no user can make themselves.
func (s *Summary) IsForProgramAuthority() bool {
	return slices.ContainsFunc(s.Appointees, (*Account).isProgramWide)
}

// isProgramWide reports whether a signer has to be a constant, or the key that the program's only config names.
func (a *Account) isProgramWide() bool {
	return a.Linked(func(l Link) bool {
		return l.Appoints() && (l.Other.Kind == Const || l.Other.Kind == State && l.Other.Account.Seeds.Constant())
	})
}

func (t *StoredType) key(fieldPath string) *StoredKey {
	key := t.Key(fieldPath)
	if key == nil {
		key = &StoredKey{Path: fieldPath}
		Append(&t.Keys, key)
	}
	return key
}

// isPersonal tells the holder of a position from the admin of a pool, though anybody may create either.
func (t *StoredType) isPersonal(key *StoredKey) bool {
	if t.Singleton {
		return false
	}
	seedsIt := func(p Precedent) bool { return p.Holder.Seeds.HasKey(p.Account) }
	if slices.ContainsFunc(key.Compared, seedsIt) && !t.Parent {
		return true
	}
	openedByAnyone := slices.ContainsFunc(key.Assigned, func(p Precedent) bool {
		// A native program may leave the creation to its caller, and only test that the account is empty.
		isBlank := p.Holder.Wrapper == Raw && p.Holder.Ever(FreshnessChecked)
		return (p.Holder.MayBeNew() || isBlank) && !p.Instruction.Restricted()
	})
	paysIn := slices.ContainsFunc(key.Compared, func(p Precedent) bool { return p.Instruction.TakesPayment })
	return openedByAnyone && (!t.Parent || paysIn && t.hasParent())
}

func (t *StoredType) hasParent() bool {
	return slices.ContainsFunc(t.Keys, func(key *StoredKey) bool {
		return len(key.Assigned) > 0 && key.Assigned[0].Account.Existing()
	})
}
