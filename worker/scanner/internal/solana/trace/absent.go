package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/roles"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var (
	// feeCalculators are the methods of Token-2022's TransferFeeConfig and TransferFee.
	feeCalculators = words.Of("get_epoch_fee calculate_epoch_fee calculate_inverse_epoch_fee " +
		"calculate_pre_fee_amount " +
		"calculate_post_fee_amount calculate_inverse_fee")
	// oblivious functions and methods are those of std and of Solana's crates that look at no account's standing.
	oblivious = words.Of("concat join copy_within count windows unzip sort sort_by sort_by_key sort_unstable dedup " +
		"dedup_by_key reverse from_u8 from_utf8 from_utf8_lossy to_vec sol_memmove minimum_balance is_exempt " +
		"to_account_infos to_account_metas with_pubkeys with_values with_account_name with_source " +
		"serialize clone_from from_iter set_len sync_native get_instance_packed_len to_price_feed " +
		"get_permanent_delegate try_get_new_account_len_for_variable_len_extension " +
		"add_extra_accounts_for_execute_cpi get_program_id get_extension get_extension_types emit lamports")
	questions   = words.Of("is has can")
	permissions = words.Of("member permission role admin authorized authorised authority operator manager")
)

// absent is a call of code that is not in the project. Whatever that is handed, it may check.
func (t *tracer) absent(n *ast.Node, name string, args []*model.Value) *model.Value {
	if isPriceGetter(name, args) {
		return t.price(n, name, args)
	}
	if feeCalculators[name] {
		t.ins.ReadsTransferFee = true
		t.validations++
	}
	v := compose(model.Computed, name, args...)
	if notable[name] || notable.Starts(name) {
		t.ins.Calls = append(t.ins.Calls, model.Call{Point: t.point(n.Span), Name: name, Args: args})
		if name != "swap" && strings.HasPrefix(name, "load") {
			return v
		}
	}
	v.Origin |= model.FromAbsentCode | t.originOfField(name)&^model.FromReserves
	if feedLoaders[name] && len(args) == 1 {
		return t.feed(n, v)
	}
	if t.asides > 0 {
		return v
	}
	t.ins.Passed |= v.Inputs
	noteMessage(v)
	if oblivious[name] {
		return v
	}
	if slices.ContainsFunc(args, isWholeInstruction) && t.ins.ForwardsTo == "" {
		t.ins.ForwardsTo = name
	}
	if !t.callsLibrary(n) {
		t.introduce(args)
		t.noteUnseen(n, name, args)
	}
	for _, arg := range args {
		t.vet(n, arg)
		if arg.Kind == model.Key && questions.Starts(name) && permissions.In(name) {
			// The answer is about the address alone, and cannot say whether it signed.
			t.assume(n, compare("==", arg, compose(model.Computed, name)), true)
		}
	}
	return v
}

// noteMessage marks the accounts that a message which may be signed or proved is about.
func noteMessage(message *model.Value) {
	message.Each(func(v *model.Value) {
		if v.Kind == model.Key || v.Kind == model.State && v.Name == "owner" {
			v.Account.Grant(model.InMessage)
		}
	})
}

// callsLibrary reports whether a call goes to one of Solana's own crates, which know nothing of the project's types.
func (t *tracer) callsLibrary(n *ast.Node) bool {
	return n.Kind == ast.Call && n.X.Is(ast.Path) && symbols.IsLibrary(t.rootOf(n.X))
}

// noteUnseen records a call that may decide who gets through, or change an account.
func (t *tracer) noteUnseen(n *ast.Node, name string, args []*model.Value) {
	// A call that is made for its result, on state alone, only works something out.
	isStatement := t.discarded == n || t.discarded.Is(ast.Try) && t.discarded.X == n
	if isStatement && slices.ContainsFunc(args, isAccounts) && slices.ContainsFunc(args, isMessage) {
		// A bridge's endpoint is asked in this way whether it has verified a message.
		t.ins.TakesProof = true
	}
	if !slices.ContainsFunc(args, isHandedWhole) {
		return
	}
	t.validations++
	mayAct := func(v *model.Value) bool {
		if !v.IsAccount() {
			return isWholeInstruction(v)
		}
		return v.Account.Bare() || v.Account.Mutable && v.Account.Decl == nil
	}
	if t.ins.Handler && (isStatement || slices.ContainsFunc(args, mayAct)) {
		model.Append(&t.ins.Unseen, model.Call{Point: t.point(n.Span), Name: cmp.Or(name, "a closure"), Args: args})
	}
}

// isMessage reports whether a value is the caller's, and more than a number.
func isMessage(v *model.Value) bool {
	bits, _ := model.Width(v.Type)
	return v.Inputs != 0 && (v.Kind == model.Record || v.Kind == model.Argument && bits <= 8)
}

func isHandedWhole(v *model.Value) bool {
	return v.IsAccount() && v.Account.Wrapper != model.Builtin || isWholeInstruction(v)
}

// introduce notes which accounts, or addresses in them, absent code can compare with each other.
func (t *tracer) introduce(args []*model.Value) {
	var met []*model.Account
	for _, arg := range args {
		if arg.Kind == model.Computed {
			continue
		}
		arg.Each(func(v *model.Value) {
			isNumeric := v.Type != "" && !words.Capitalized(v.Type) || v.From(model.Fractional)
			isNumber := v.Kind == model.State && isNumeric
			if v.Account != nil && !isNumber && !slices.Contains(met, v.Account) {
				met = append(met, v.Account)
			}
		})
	}
	if len(met) < 2 || !t.scan.Budget.Spend(len(met)*len(met)) {
		return
	}
	for _, account := range met {
		for _, other := range met {
			if !slices.Contains(account.Companions, other) {
				model.Append(&account.Companions, other)
			}
		}
	}
}

func isWholeInstruction(v *model.Value) bool {
	if v.Kind == model.List {
		return slices.ContainsFunc(v.Parts, isMainList)
	}
	return v.Kind == model.Context || v.Name == accountsRecord || isMainList(v) && v.Offset == 0
}

// vet gives a value the benefit of the doubt, because it has gone out of sight.
func (t *tracer) vet(n *ast.Node, arg *model.Value) {
	if isBoolean(arg) {
		t.require(n, arg)
		return
	}
	if arg.Kind == model.Context {
		t.vetList("remaining_accounts")
		arg = arg.Parts[0]
	}
	if arg.From(model.FromOracle) && arg.Name != "price" && !isBareNumber(arg.Name) {
		t.handOnPrices()
	}
	if arg.Kind == model.Computed {
		return
	}
	arg.Each(func(v *model.Value) {
		t.scan.Budget.Spend(nodeCost)
		switch v.Kind {
		case model.Record:
			t.ins.KnowsPeeked = t.ins.KnowsPeeked || v.Name == otherInstruction
		case model.Accounts:
			t.vetList(v.Name)
		case model.Info:
			v.Account.Grant(model.Vetted &^ model.Escaped)
		case model.Key:
			v.Account.Grant(model.KeyVetted)
		case model.Owner:
			v.Account.Grant(model.OwnerChecked)
		case model.Data:
			t.read(n, v)
			v.Account.Grant(model.ContentsVetted | model.TagChecked | model.FreshnessChecked)
		case model.State:
			vetState(v)
		}
	})
}

func vetState(v *model.Value) {
	switch {
	case v.Name == "" && v.Account.Wrapper != model.Raw:
		v.Account.Grant(model.Vetted &^ (model.Signed | model.Escaped))
	case v.Name == "":
		v.Account.Grant(model.ContentsVetted | model.TagChecked | model.FreshnessChecked)
	case v.Type == "Pubkey" || roles.Authority(v.Name) || v.Name == "mint":
		v.Account.Grant(model.ContentsVetted)
	}
}

func (t *tracer) vetList(list string) {
	if t.vettedLists[list] {
		return
	}
	put(&t.vettedLists, list, true)
	for at, account := range t.slots {
		if at.List == list {
			account.Grant(model.Vetted)
		}
	}
}

func isMainList(v *model.Value) bool { return v.Kind == model.Accounts && v.Name == mainList }
