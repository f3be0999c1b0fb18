package trace

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/roles"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// anyIndex stands for every position that is not a literal.
const anyIndex = -1

var (
	infoFields = map[string]model.Kind{
		"key": model.Key, "owner": model.Owner, "is_signer": model.IsSigner,
		"lamports": model.Lamports, "data": model.Data,
	}
	// plainHandlers are names that a program gives to all its handlers, each in a module of its own.
	plainHandlers = words.Of("process handler")
	tokenFields   = words.Of("amount mint supply")
	reserves      = words.Of("reserve reserves liquidity")
	secrets       = words.Of("vrf randomness reveal revealed secret commitment")
)

// fieldValue is a field that is read rather than assigned to. Of one that may be a stored setting, the name is kept.
func (t *tracer) fieldValue(n *ast.Node, owner *model.Value, name string) *model.Value {
	v := t.field(n, owner, name)
	isStored := v.Kind == model.State || v.Kind == model.Computed || v.Kind == model.Unknown
	if isStored && v.Decl == nil && t.asides == 0 {
		t.program.FieldsRead[name] = true
	}
	return v
}

func (t *tracer) field(n *ast.Node, v *model.Value, name string) *model.Value {
	t.notePriceField(n, v, name)
	switch v.Kind {
	case model.Context:
		return contextField(v, name)
	case model.Record:
		if v.Name == otherInstruction {
			return t.peek(n, v, name)
		}
		if member := v.Field(name); member != nil {
			return member
		}
		if target := t.deref(v); target != nil {
			return t.field(n, target, name)
		}
		return unknown
	case model.List:
		if i, err := strconv.Atoi(name); err == nil {
			return t.element(n, v, i)
		}
	case model.Info:
		if kind, ok := infoFields[name]; ok {
			return aspect(kind, v.Account)
		}
		return unknown
	case model.State:
		if name == "0" && v.Name == "" && v.Account.Wrapper == model.Peeled {
			return aspect(model.Info, v.Account)
		}
		return t.stateField(v, name)
	case model.Argument:
		return t.inputField(n, v, name)
	case model.Bump, model.Const:
		return v
	}
	if isEitherStored(v) {
		return t.fieldOfEither(v, name)
	}
	member := compose(model.Computed, name, v)
	member.IsField = true
	if v.From(model.FromState) {
		member.Origin |= t.originOfField(name)
	}
	return t.member(member, v, name)
}

// deref returns what a struct's own Deref gives, or nil.
func (t *tracer) deref(record *model.Value) *model.Value {
	if record.Kind != model.Record || record.Decl == nil {
		return nil
	}
	fn := t.methodOf(namedType{record.Type, record.Decl}, "deref")
	if fn == nil || !t.admit(fn) {
		return nil
	}
	target := t.enter(fn, []*model.Value{record})
	// Only a part of the struct will do, so that a chain of these ends.
	isPart := slices.ContainsFunc(record.Fields, func(f model.Field) bool { return f.Value == target })
	if !target.IsAccount() && !isPart {
		return nil
	}
	return target
}

func contextField(ctx *model.Value, name string) *model.Value {
	switch name {
	case "accounts":
		return ctx.Parts[0]
	case "remaining_accounts":
		return &model.Value{Kind: model.Accounts, Name: name}
	case "bumps":
		return &model.Value{Kind: model.Bump}
	}
	return constant(model.OwnProgram)
}

// storedField is one field of an account's state, or of a part of it.
type storedField struct {
	owner *model.Value
	name  string
}

// stateField makes each field once, since an instruction reads the same few again and again.
func (t *tracer) stateField(v *model.Value, name string) *model.Value {
	key := storedField{v, name}
	field := t.storedFields[key]
	// An account's type may have come to light since.
	if field == nil || v.Account.Type == "" {
		field = t.newStateField(v, name)
		t.storedFields[key] = field
	}
	return field
}

func (t *tracer) newStateField(v *model.Value, name string) *model.Value {
	account := v.Account
	if v.Name == "" && account.Wrapper == model.Peeled && name == "1" {
		return v
	}
	if name == "base" && v.Name == "" && (account.IsToken() || account.IsMint()) {
		// Token-2022 keeps the ordinary fields there, beside the extensions.
		return v
	}
	isInfoField := name == "key" && account.Wrapper != model.Raw || name == "lamports" && v.Decl != nil
	if v.Name == "" && isInfoField && t.table.Field(v.Decl, name) == nil {
		// as_ref() has turned a typed account into its AccountInfo.
		return aspect(infoFields[name], account)
	}
	member := &model.Value{Kind: model.State, Name: name, Account: account, Origin: v.Origin | t.originOfField(name)}
	if v.Name != "" {
		member.Holder = v
	}
	if name == "amount" && account.IsToken() || name == "supply" && account.IsMint() {
		member.Origin, member.Type = member.Origin|model.FromReserves, "u64"
	}
	if member.From(model.FromOracle) || priceFields[name] && oracleTypes.In(account.Type) {
		member.Origin |= model.FromOracle
	}
	return t.member(member, v, name)
}

// originOfField remembers its answers, since the same few names come up all the time.
func (t *tracer) originOfField(name string) model.Origin {
	origin, known := t.origins[name]
	if known {
		return origin
	}
	if roles.Balance(name) {
		origin |= model.FromBalance
	}
	if reserves.In(name) {
		origin |= model.FromReserves
	}
	if secrets.In(name) {
		origin |= model.FromSecret
	}
	put(&t.origins, name, origin)
	return origin
}

// read records the use of an account's field or bytes.
func (t *tracer) read(n *ast.Node, v *model.Value) *model.Value {
	readsField := v.Kind == model.State && v.Name != "" && n.Kind != ast.Index && n.Name == v.Name
	if readsField || v.Kind == model.Data && n.Kind != ast.Field {
		account := v.Account
		account.Grant(model.Consulted)
		var after *model.CPI
		// A field of a field may be that of a copy which was taken before the call.
		if v.Holder == nil {
			after = t.lastCPI[account]
		}
		// Reads of a typed account matter only after a call, or for what a token account holds.
		if account.Wrapper == model.Raw || after != nil || tokenFields[v.Name] {
			read := model.Read{Point: t.point(n.Span), Field: v.Name, After: after, Aside: t.asides > 0}
			model.Append(&account.Reads, read)
		}
	}
	return v
}

func (t *tracer) index(n *ast.Node, reading bool) *model.Value {
	v := t.eval(n.X)
	if n.Y.Kind == ast.Range {
		from, to := t.eval(n.Y.X), t.eval(n.Y.Y)
		if v.Type == peekedData {
			return t.peekAt(v, from, to)
		}
		if v.Kind == model.Data && n.Y.Y != nil && reading {
			return t.byteRange(n, v, from, to)
		}
		if n.Y.X == nil && to == unknown {
			return v
		}
		if v.Kind == model.Accounts && n.Y.X != nil && position(from) == anyIndex {
			return farTail(v)
		}
		return tail(v, position(from))
	}
	operations := len(t.ins.Operations)
	at := t.eval(n.Y)
	if v.Type == peekedData {
		return t.peekAt(v, at, at)
	}
	if !reading && len(t.ins.Operations) > operations {
		// A remainder of the time that says where to write is the cursor of a ring.
		t.dropRemainder(at)
	}
	if v.Kind == model.Data && !reading {
		return v
	}
	if v.Kind == model.Accounts {
		return t.pick(n, v, t.unlessCounter(n.Y, at))
	}
	return t.element(n, v, position(at))
}

// byteRange reads a part of an account's bytes.
func (t *tracer) byteRange(n *ast.Node, data, from, to *model.Value) *model.Value {
	if n.Y.X == nil {
		from = zero
	}
	if field := t.rawTokenField(n, data.Account, from, to); field != nil {
		return field
	}
	return t.read(n, data)
}

func position(v *model.Value) int {
	if v.Kind == model.Const {
		if i, err := strconv.Atoi(v.Name); err == nil && i < model.MaxAccounts {
			return i
		}
	}
	return anyIndex
}

// tail is a slice without its first elements.
func tail(v *model.Value, from int) *model.Value {
	switch v.Kind {
	case model.Accounts:
		return &model.Value{Kind: model.Accounts, Name: v.Name, Offset: v.Offset + int32(max(from, 0))}
	case model.Argument:
		return pieceOf(v)
	}
	return v
}

func (t *tracer) element(n *ast.Node, v *model.Value, i int) *model.Value {
	switch v.Kind {
	case model.Accounts:
		if i != anyIndex {
			i += int(v.Offset)
		}
		return t.takeAccount(n, model.Slot{List: v.Name, Index: int32(i)})
	case model.List:
		if v.Name == zipped {
			return t.pair(n, v)
		}
		if i == anyIndex && len(v.Parts) > 0 {
			for _, part := range v.Parts[1:] {
				// What a loop establishes for the first item may hold for the others.
				t.vet(n, part)
			}
			return v.Parts[0]
		}
		if i >= 0 && i < len(v.Parts) {
			return v.Parts[i]
		}
	case model.Argument:
		return pieceOf(v)
	case model.Data:
		return t.read(n, v)
	case model.State, model.Const, model.Unknown:
		return v
	}
	if isListedItem(v) {
		return v
	}
	if v.Type == libraryInstruction {
		// Some builders return a list of one instruction.
		return v
	}
	return compose(model.Computed, "[]", v)
}

// isListedItem reports whether a value is what `map` has made of each account in a list, and so stands for any of them.
func isListedItem(v *model.Value) bool {
	if isWrappedAccount(v) {
		v = v.Fields[0].Value
	}
	return v.Kind == model.Info && v.Account.Point.Repeats
}

// pair is an item of zip or enumerate.
func (t *tracer) pair(n *ast.Node, lists *model.Value) *model.Value {
	if lists.Offset > maxNesting {
		return unknown
	}
	return compose(model.List, "", t.element(n, lists.Parts[0], anyIndex), t.element(n, lists.Parts[1], anyIndex))
}

// nextAccount advances an iterator over accounts.
func (t *tracer) nextAccount(n *ast.Node, iterator *model.Value) *model.Value {
	account := t.element(n, iterator, 0)
	iterator.Offset++
	return account
}

func (t *tracer) takeAccount(n *ast.Node, at model.Slot) *model.Value {
	account := t.slots[at]
	if account == nil || account.Point.Branch.Excludes(t.branch) {
		if len(t.ins.Accounts) == 0 {
			t.nameInstruction()
		}
		account = t.newAccount("", t.point(n.Span))
		account.Slot = at
		if at.List != mainList {
			account.Grant(model.Remaining)
		}
		if earlier := t.inherited[at]; earlier != nil {
			account.Inherit(earlier)
		}
		put(&t.slots, at, account)
		if t.vettedLists[at.List] {
			account.Grant(model.Vetted)
		}
	}
	return aspect(model.Info, account)
}

// nameInstruction names a native instruction after the function that takes its first account
// rather than after the dispatcher, or after the type that a constructor makes of them.
func (t *tracer) nameInstruction() {
	for f := t.frame; f != nil; f = f.caller {
		if !takesAccountList(f.fn) || t.loadsForHandler(f) {
			continue
		}
		t.ins.Name, t.ins.Body = f.fn.Name, &symbols.Func{Item: f.fn, File: f.scope.File}
		switch {
		case f.fn.Name == "try_from":
			t.ins.Name = strings.TrimSuffix(f.fn.Receiver, "Accounts")
		case t.variant != "" && (f.fn == t.dispatcher || plainHandlers[f.fn.Name]):
			t.ins.Name = t.variant
		}
		return
	}
}

// loadsForHandler reports whether a function only makes a struct of the accounts, for the handler that calls it.
func (t *tracer) loadsForHandler(f *frame) bool {
	if f.caller == nil || f.fn.Name == "try_from" || !returnsOwnType(f.fn) {
		return false
	}
	return takesAccountList(f.caller.fn) && f.caller.fn != t.dispatcher
}

func (t *tracer) newAccount(name string, at model.Point) *model.Account {
	account := &model.Account{Name: name, Point: at}
	t.scan.Budget.Spend(2 * recordCost)
	if len(t.ins.Accounts) < model.MaxAccounts {
		t.ins.Accounts = append(t.ins.Accounts, account)
	} else {
		t.scan.Incomplete("`%s` takes more than %d accounts; the rest were not analysed.",
			t.ins.Name, model.MaxAccounts)
	}
	return account
}

// bytesOf is a piece cut out of a byte string.
func (t *tracer) bytesOf(n *ast.Node, v *model.Value) *model.Value {
	if v.Kind == model.Argument {
		return pieceOf(v)
	}
	return t.read(n, v)
}
