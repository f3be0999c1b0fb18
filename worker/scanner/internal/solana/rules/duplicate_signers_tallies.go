package rules

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var (
	// listViews give the same entries as their receiver.
	listViews = words.Of("iter into_iter enumerate as_slice as_ref cloned copied rev take skip")
	// keyedSearches look for their argument, and scans go through an iterator with a closure.
	keyedSearches = words.Of("contains contains_key get binary_search binary_search_by_key")
	scans         = words.Of("any position find")
	questions     = words.Of("is has")
	recoveries    = words.Of("recover ecrecover ed25519 secp256k1")
	// listEdits change a collection, or advance an iterator over one.
	listEdits   = words.Of("push insert remove retain set pop take replace next by mut")
	setTypes    = words.Of("HashSet BTreeSet HashMap BTreeMap")
	quorumWords = words.Of("threshold quorum required needed majority min minimum m")
	relations   = words.Of("< <= > >= == !=")
	// relationMacros compare their first two arguments.
	relationMacros = words.Of("require_gte require_gt require_eq assert_eq")
)

// tally is a pass over a list, by a `for` or by `filter(..).count()`.
type tally struct {
	listing
	whole, list, body *ast.Node
	// entry names the variables that hold an entry, or something worked out from it alone.
	entry words.Set
	// counters names those that hold how many entries passed.
	counters  words.Set
	threshold *ast.Node
	reported  bool
}

// repeatableTally returns a count of signers towards a threshold in which one can appear twice, or nil.
func repeatableTally(fn listing) *tally {
	for n := range fn.nodes(fn.Body) {
		t := tallyAt(fn, n)
		if t == nil || !t.provesSigner() || !t.has(t.body, t.looksUpEntry) {
			continue
		}
		t.findCounters()
		t.threshold = t.find(t.Body, t.isThresholdTest)
		if t.threshold != nil && !t.has(t.body, t.remembers) && !t.mayBeDistinct() {
			return t
		}
	}
	return nil
}

func tallyAt(fn listing, n *ast.Node) *tally {
	var pattern, list, body *ast.Node
	switch {
	case n.Kind == ast.For:
		pattern, list, body = n.X, n.Y, n.Z
	case isFilteredCount(n):
		closure := n.X.List[0]
		pattern, list, body = closure.List[0], n.X.X, closure.X
	default:
		return nil
	}
	for list.Kind == ast.Unary || list.Kind == ast.Method && listViews[list.Name] {
		// No position repeats, so a key that the position picks is no part of the entry.
		if list.Name == "enumerate" && pattern.Kind == ast.Tuple && len(pattern.List) == 2 {
			pattern = pattern.List[1]
		}
		list = list.X
	}
	if list.Kind != ast.Path && list.Kind != ast.Field && list.Kind != ast.Index {
		return nil
	}
	t := &tally{listing: fn, whole: n, list: list, body: body, entry: words.Set{}, counters: words.Set{}}
	t.bindEntry(pattern)
	for part := range t.nodes(body) {
		isBinding := part.Kind == ast.Let || part.Kind == ast.Matches
		// What a search finds is an entry of another list.
		if isBinding && t.usesEntry(part.Y) && !t.has(part.Y, t.looksUpEntry) {
			t.bindEntry(part.X)
		}
	}
	return t
}

func isFilteredCount(n *ast.Node) bool {
	if n.Kind != ast.Method || n.Name != "count" || calleeOf(n.X) != "filter" || len(n.X.List) != 1 {
		return false
	}
	return n.X.Kind == ast.Method && n.X.List[0].Kind == ast.Closure && len(n.X.List[0].List) == 1
}

func (t *tally) bindEntry(pattern *ast.Node) {
	for n := range t.nodes(pattern) {
		if n.Kind == ast.Bind {
			t.entry[n.Name] = true
		}
	}
}

func (t *tally) usesEntry(n *ast.Node) bool {
	return t.has(n, func(part *ast.Node) bool { return isVariable(part) && t.entry[part.Name] })
}

// provesSigner reports whether each entry is an account that must sign, or a signature that is verified.
func (t *tally) provesSigner() bool {
	return t.has(t.body, func(n *ast.Node) bool {
		return n.Name == "is_signer" && t.usesEntry(n.X) || recoveries.In(calleeOf(n)) && t.usesEntry(n)
	})
}

// looksUpEntry reports whether a node finds out which member an entry is, so that the entry itself says so.
func (t *tally) looksUpEntry(n *ast.Node) bool {
	switch {
	case n.Kind == ast.Index:
		return t.usesEntry(n.Y) && !t.usesEntry(n.X)
	case n.Kind == ast.For:
		return t.has(n.Z, func(test *ast.Node) bool { return test.Name == "==" && t.usesEntry(test) })
	case n.Kind != ast.Method || t.usesEntry(n.X):
		return false
	}
	// A scan of an iterator that is kept in a variable goes on where the last one stopped.
	isFreshScan := scans[n.Name] && n.X.Kind == ast.Method
	isSearch := keyedSearches[n.Name] || isFreshScan || questions.Starts(n.Name)
	return isSearch && slices.ContainsFunc(n.List, t.usesEntry)
}

func (t *tally) findCounters() {
	for n := range t.nodes(t.Body) {
		isTotal := n.Kind == ast.Let && n.Y != nil && t.isCount(n.Y)
		if isTotal || t.body.Contains(n.Span) && isIncrement(n) {
			t.counters[n.X.Name] = true
		}
	}
}

func isIncrement(n *ast.Node) bool {
	if n.Kind != ast.Assign || !isVariable(n.X) {
		return false
	}
	sum := n.Y
	for sum.Kind == ast.Try || sum.Kind == ast.Method && !words.Mentions(sum.Name, "add") {
		sum = sum.X
	}
	isSum := sum.Kind == ast.Method || sum.Kind == ast.Binary && sum.Name == "+"
	return n.Name == "+=" || n.Name == "=" && isSum && isVariable(sum.X) && sum.X.Name == n.X.Name
}

// isCount knows a counter, the filtered count itself, and the length of the list.
func (t *tally) isCount(n *ast.Node) bool {
	for n.Kind == ast.Cast {
		n = n.X
	}
	isLength := n.Kind == ast.Method && n.Name == "len" && t.isList(n.X)
	return n == t.whole || isLength || isVariable(n) && t.counters[n.Name]
}

func (t *tally) isList(n *ast.Node) bool { return n.Kind == t.list.Kind && t.text(n) == t.text(t.list) }

func (t *tally) isThresholdTest(n *ast.Node) bool {
	var a, b *ast.Node
	switch {
	case n.Kind == ast.Binary && relations[n.Name]:
		a, b = n.X, n.Y
	case n.Kind == ast.Macro && relationMacros[n.Name] && len(n.List) >= 2:
		a, b = n.List[0], n.List[1]
	default:
		return false
	}
	return t.isCount(a) && t.has(b, t.isQuorum) || t.isCount(b) && t.has(a, t.isQuorum)
}

// isQuorum knows a figure that is named as one, and a fraction of the number of members.
func (t *tally) isQuorum(n *ast.Node) bool {
	isLength := func(part *ast.Node) bool { return calleeOf(part) == "len" }
	return quorumWords.In(n.Name) || n.Kind == ast.Binary && n.Name == "/" && t.has(n.X, isLength)
}

// remembers reports whether a node may keep anything but the count for the next entry, or look at the others.
func (t *tally) remembers(n *ast.Node) bool {
	switch n.Kind {
	case ast.Assign:
		return !isIncrement(n) || t.steersLookup(n.X.Name)
	case ast.Unary:
		return n.Name == "&mut"
	case ast.Stmt:
		return t.handsOnEntry(n.X)
	case ast.Method:
		return listEdits.In(n.Name)
	}
	return t.isList(n)
}

// steersLookup reports whether a counter is a cursor or a bitmap: it indexes something, or is held against the entry.
func (t *tally) steersLookup(counter string) bool {
	isCounter := func(n *ast.Node) bool { return isVariable(n) && n.Name == counter }
	return t.has(t.body, func(n *ast.Node) bool {
		isRaise := n.Name == "+" || n.Name == "unwrap" || words.Mentions(n.Name, "add")
		isHeldAgainst := (n.Kind == ast.Binary || n.Kind == ast.Method) && !isRaise
		isCursor := n.Kind == ast.Index && t.has(n.Y, isCounter)
		return isCursor || isHeldAgainst && t.has(n, isCounter) && t.usesEntry(n)
	})
}

// handsOnEntry knows a statement such as `ballot.record(key)?`, which may refuse a second vote.
func (t *tally) handsOnEntry(n *ast.Node) bool {
	for n.Kind == ast.Try {
		n = n.X
	}
	callee := calleeOf(n)
	return callee != "" && !recoveries.In(callee) && t.usesEntry(n)
}

// mayBeDistinct reports whether the function speaks of sets, or does more with the list than count it.
func (t *tally) mayBeDistinct() bool {
	isSet := func(n *ast.Node) bool { return setTypes[n.Name] || n.Kind != ast.Text && distinctness.In(n.Name) }
	if t.has(t.Body, isSet) || slices.ContainsFunc(t.Params, func(p ast.Param) bool { return t.has(p.Type, isSet) }) {
		return true
	}
	otherUses := 0
	for n := range t.nodes(t.Body) {
		isMeasured := n.Kind == ast.Method && (n.Name == "len" || n.Name == "is_empty") && t.isList(n.X)
		if isMeasured {
			otherUses--
		} else if n != t.list && t.isList(n) {
			otherUses++
		}
	}
	return otherUses > 0
}
