package trace

import (
	"cmp"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var (
	// passing methods return their receiver, for all that the analysis cares.
	passing = words.Of("as_ref as_mut borrow borrow_mut try_borrow try_borrow_mut clone cloned copied to_owned " +
		"into try_into or or_else deref deref_mut as_deref as_deref_mut ok unwrap_or " +
		"unwrap_or_default unwrap_or_else to_bytes to_le_bytes to_be_bytes as_bytes as_slice as_mut_slice as_array " +
		"to_vec as_ptr as_mut_ptr as_str to_string make_contiguous transpose flatten then_some rev peekable by_ref " +
		"collect take chunks chunks_exact into_inner try_to_vec unwrap_unchecked as_u64 as_u128")
	// cloning methods are the passing ones that leave the original behind.
	cloning   = words.Of("clone to_owned into_inner into")
	iterating = words.Of("iter iter_mut into_iter chunks chunks_exact")
	// visiting methods call a closure with each element, or with the content of an Option.
	visiting = words.Of("any all find position filter filter_map find_map map and_then for_each try_for_each " +
		"is_some_and is_ok_and map_or map_or_else binary_search_by binary_search_by_key retain")
	// searching methods are the visiting ones that are about one element in the end.
	searching = words.Of("any find position find_map filter")
	computing = words.Of("min max clamp pow checked_pow abs unsigned_abs abs_diff sqrt isqrt is_some is_none is_ok " +
		"is_err")
	mutating = words.Of("push insert remove clear extend extend_from_slice fill copy_from_slice clone_from_slice " +
		"write write_all swap_remove pop truncate set_inner push_back push_front")
	checkedPrefixes = words.Of("try safe checked saturating")
	checking        = words.Of("check validate verify assert ensure require invariant valid")

	infoMethods = map[string]model.Kind{
		"to_account_info": model.Info, "key": model.Key, "address": model.Key, "pubkey": model.Key,
		"owner": model.Owner, "is_signer": model.IsSigner,
		"lamports": model.Lamports, "get_lamports": model.Lamports, "try_lamports": model.Lamports,
		"try_borrow_lamports": model.Lamports, "try_borrow_mut_lamports": model.Lamports,
		"borrow_lamports_unchecked": model.Lamports, "borrow_mut_lamports_unchecked": model.Lamports,
		"data_len": model.DataLen, "try_data_len": model.DataLen,
		"try_borrow_data": model.Data, "try_borrow_mut_data": model.Data, "borrow_data_unchecked": model.Data,
		"borrow_mut_data_unchecked": model.Data, "borrow_unchecked": model.Data,
		"borrow_unchecked_mut": model.Data, "data_ptr": model.Data,
	}
	relations = map[string]string{
		"eq": "==", "ne": "!=", "gt": ">", "ge": ">=", "lt": "<", "le": "<=", "contains": "==", "starts_with": "==",
	}
)

func (t *tracer) method(n *ast.Node) *model.Value {
	var receiver *model.Value
	discarded := t.discarded
	if mutating[n.Name] {
		receiver = t.place(n.X)
	} else {
		receiver = t.eval(n.X)
	}
	switch {
	case len(n.List) == 0:
	case describesError(n.Name):
		return receiver
	case n.List[len(n.List)-1].Kind == ast.Closure && visiting[n.Name]:
		return t.visit(n, receiver)
	case n.List[0].Kind == ast.Closure && steelAssertions[n.Name]:
		t.require(n, t.apply(n.List[0], receiver))
		return receiver
	}
	args := make([]*model.Value, 1+len(n.List))
	args[0] = receiver
	for i, arg := range n.List {
		args[i+1] = t.eval(arg)
	}
	t.discarded = discarded
	if receiver.Kind == model.Never {
		return never
	}
	return t.floored(n, receiver, t.rounded(n, n.Name, t.callMethod(n, args)))
}

// describesError reports whether a method's argument only says which error to give, and so need not be traced.
func describesError(method string) bool {
	return method == "ok_or" || method == "ok_or_else" || method == "map_err"
}

func (t *tracer) callMethod(n *ast.Node, args []*model.Value) *model.Value {
	receiver := args[0]
	if receiver.IsAccount() {
		if v := t.accountMethod(n, receiver, args[1:]); v != nil {
			return v
		}
	}
	if isOwnTransfer(n.Name, receiver) {
		return t.cpiMethod(n, args)
	}
	if v := t.callObject(n, args); v != nil {
		return v
	}
	if fn := t.ownMethod(receiver, t.nameOf(n)); fn != nil && !isOwnArithmetic(fn, args) {
		return t.follow(n, fn, args)
	}
	if fn := t.conversion(n, receiver); fn != nil {
		return t.follow(n, fn, args)
	}
	if t.ins.Peek != nil && n.Name != "len" && n.Name != "is_empty" && !passing[n.Name] {
		t.notePeekedWhole(args...)
	}
	if receiver.IsAccount() {
		if v := cmp.Or(t.steelMethod(n, args), t.solitaireMethod(n, args)); v != nil {
			return v
		}
	}
	if target := t.deref(receiver); target != nil && !passing[n.Name] {
		args[0] = target
		return t.callMethod(n, args)
	}
	type knowledge = func(*ast.Node, []*model.Value) *model.Value
	for _, known := range [...]knowledge{t.standardMethod, t.collectionMethod, t.cpiMethod} {
		if v := known(n, args); v != nil {
			return v
		}
	}
	// Anchor gives `key` to so much that a lone method of that name is seldom the one meant.
	isUntyped := receiver.Decl == nil && receiver.Name != accountsRecord && n.Name != "key"
	if fn := t.table.SoleMethod(n.Name); fn != nil && isUntyped && len(fn.Item.Params) == len(args) {
		return t.follow(n, fn, args)
	}
	// Nothing tells an Option from what it holds, so a method that the project gives to Option fits any value.
	if fn := t.table.Method(t.frame.scope, "Option", n.Name); fn != nil {
		return t.follow(n, fn, args)
	}
	if receiver.Kind == model.State {
		return t.absentStateMethod(n, args)
	}
	result := t.absent(n, n.Name, args)
	if t.isChainedTest(n, receiver) {
		return receiver
	}
	return result
}

// isOwnArithmetic knows try_add and its kin on the project's own type for fractions. The operation says more than
// the code of its inner integer does.
func isOwnArithmetic(fn *symbols.Func, args []*model.Value) bool {
	prefix, op, _ := strings.Cut(fn.Item.Name, "_")
	isOperator := checkedPrefixes[prefix] && arithmeticMethods[op] != "" && len(args) == 2
	return isOperator && isFractional(args[0].Type) && !fn.Item.Params[0].Mutable
}

func (t *tracer) ownMethod(receiver *model.Value, name string) *symbols.Func {
	if receiver.Decl != nil {
		own := t.table.Method(receiver.Decl.Scope(), receiver.Decl.Item.Name, name)
		if own == nil && receiver.Kind == model.Record {
			return t.table.BlanketMethod(t.frame.scope, name)
		}
		return own
	}
	if !words.Capitalized(receiver.Type) {
		return nil
	}
	return t.table.Method(t.frame.scope, receiver.Type, name)
}

func (t *tracer) visit(n *ast.Node, receiver *model.Value) *model.Value {
	last := len(n.List) - 1
	others := t.evalAll(n.List[:last])
	item, loops := receiver, t.loops
	iteratesList := receiver.Kind == model.List && n.X.Kind == ast.Method && iterating[n.X.Name]
	if iteratesList && n.Name == "map" && onlyBorrows(n.List[last]) {
		return receiver
	}
	if (isIterator(n.X) || isAccounts(receiver)) && !searching[n.Name] {
		t.loops++
	}
	if receiver.Kind == model.Accounts || receiver.Name == zipped || iteratesList {
		item = t.element(n, receiver, anyIndex)
	}
	result := t.apply(n.List[last], item)
	t.loops = loops
	switch n.Name {
	case "binary_search_by_key":
		t.require(n, compare("==", append(others, unknown)[0], result))
		return item
	case "find", "filter", "position", "binary_search_by":
		t.require(n, result)
		if n.Name == "filter" && receiver.Name == zipped {
			// What is left is still a list of pairs.
			return receiver
		}
		return item
	}
	return result
}

// onlyBorrows knows a closure such as `|seed| seed.as_slice()`, which leaves each item what it is.
func onlyBorrows(closure *ast.Node) bool {
	body := closure.X
	for body.Kind == ast.Unary && body.Name != "!" || body.Kind == ast.Method && passing[body.Name] {
		body = body.X
	}
	return len(closure.List) == 1 && body.Kind == ast.Path && body.Name == closure.List[0].Name
}

// isIterator reports whether a short chain of methods starts by going through a collection.
func isIterator(n *ast.Node) bool {
	for range maxNesting {
		if !n.Is(ast.Method) {
			return false
		}
		if iterating[n.Name] {
			return true
		}
		n = n.X
	}
	return false
}

// standardMethod knows the methods of numbers, Option and Result.
func (t *tracer) standardMethod(n *ast.Node, args []*model.Value) *model.Value {
	name, receiver := n.Name, args[0]
	switch {
	case name == "to_vec" && isData(receiver):
		return t.read(n, receiver)
	case name == "key" && len(args) == 1 && mayBeAddress(receiver):
		// Anchor gives an address this method too.
		return receiver
	case receiver.Kind == model.Accounts && strings.HasPrefix(name, "chunks"):
		// Every chunk is like the first.
		return compose(model.List, "", receiver)
	case passing[name]:
		if bits, _ := model.Width(receiver.Type); receiver.Kind == model.State && cloning[name] && bits == 0 {
			receiver.Account.Grant(model.Copied)
		}
		return receiver
	case name == "map" && len(args) == 2 && n.List[0].Kind == ast.Path:
		return t.mapWith(n, receiver)
	case receiver.IsAccount() && receiver.Account.Wrapper == model.Builtin && receiver.Decl == nil:
		return t.pure(name, args)
	case name == "unwrap" || name == "expect":
		return t.unwrap(n, receiver)
	case computing[name]:
		if name == "is_none" && (receiver.Kind == model.State || receiver.Given) {
			return compare("==", receiver, none)
		}
		if name == "is_some" && receiver.Given {
			return compose(model.Condition, "is present", receiver)
		}
		return t.pure(name, args)
	case name == "cast":
		return t.pointerCast(n, receiver, n.Y)
	case len(args) == 2:
		return t.binaryMethod(n, args)
	}
	return nil
}

// binaryMethod knows the comparisons and operators that are spelled as methods.
func (t *tracer) binaryMethod(n *ast.Node, args []*model.Value) *model.Value {
	name, receiver := n.Name, args[0]
	switch {
	case (name == "contains" || name == "intersects") && receiver.Kind == model.State && args[1].Kind == model.Const:
		// The bitflags crate.
		return compare("!=", compose(model.Computed, "&", receiver, args[1]), zero)
	case name == "contains" && isShortList(receiver):
		return isAmong(args[1], receiver)
	case relations[name] != "":
		return t.relate(n, relations[name], receiver, args[1])
	case encoders.In(name) && isData(args[1]):
		t.encode(n, args[1].Account, receiver)
		return unknown
	}
	if spelling, assigns := strings.CutSuffix(name, "_assign"); assigns && arithmeticOperator(spelling) != "" {
		t.program.FieldsSet[n.X.Name] = true
		t.store(n, receiver, t.arithmetic(n, arithmeticOperator(spelling), spelling, receiver, args[1]))
		return unknown
	}
	if op := arithmeticOperator(name); op != "" && !receiver.IsAccount() {
		if receiver.Kind == model.Data {
			return receiver
		}
		return t.arithmetic(n, op, name, receiver, args[1])
	}
	return nil
}

// mapWith is `option.map(function)`. A function that is not the project's is taken to convert the value.
func (t *tracer) mapWith(n *ast.Node, receiver *model.Value) *model.Value {
	if fn := t.callee(n.List[0]); fn != nil {
		return t.follow(n, fn, []*model.Value{receiver})
	}
	if name := n.List[0].Name; receiver.IsAccount() && (name == "key" || name == "to_account_info") {
		return aspect(infoMethods[name], receiver.Account)
	}
	return receiver
}

// absentStateMethod guesses at a method of a state type that is declared elsewhere.
func (t *tracer) absentStateMethod(n *ast.Node, args []*model.Value) *model.Value {
	receiver := args[0]
	if field, ok := strings.CutPrefix(n.Name, "set_"); ok && len(args) == 2 {
		t.store(n, t.stateField(receiver, field), args[1])
		return unknown
	}
	// A test of state alone, or against the clock, says when the instruction may run rather than who may run it.
	if len(args) == 1 && checking.In(n.Name) || args[len(args)-1].From(model.FromClock) {
		t.ins.Gated = true
	}
	if len(args) == 1 && !checking.In(n.Name) && !isPriceGetter(n.Name, args) {
		if strings.HasPrefix(n.Name, "is_") && receiver.Decl == nil {
			// is_initialized and its kin often test a tag, or tell new from used.
			receiver.Account.Establish(model.TagChecked|model.FreshnessChecked, t.point(n.Span))
		}
		return t.read(n, t.field(n, receiver, n.Name))
	}
	if strings.Contains(n.Name, "staleness") {
		t.ins.TimeChecked = true
	} else if spreads.In(n.Name) {
		t.ins.ConfidenceRead = true
	}
	return t.absent(n, n.Name, args)
}

func mayBeAddress(v *model.Value) bool {
	return v.Kind == model.State || v.Kind == model.Key || v.Kind == model.Const
}
