package trace

import (
	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// locals is a stack of variables with a hash table for looking them up.
type locals struct {
	stack []local
	// top holds the innermost position in the stack, plus one, of the names in each bucket.
	top [1 << 12]int32
}

type local struct {
	name   string
	value  *model.Value
	branch *model.Branch
	// below is what top held for its bucket before.
	below  int32
	bucket uint16
	// closure is the code that the variable holds, to be traced where it is called.
	closure *ast.Node
	// copied is set if it holds a copy of stored state rather than a reference.
	copied *copyOfState
	// isBuffer says that bytes were copied into it, so that a change to it is none to where they came from.
	isBuffer bool
}

func (l *locals) mark() int { return len(l.stack) }

func (l *locals) last() *local { return &l.stack[len(l.stack)-1] }

func (l *locals) release(mark int) {
	for i := len(l.stack) - 1; i >= mark; i-- {
		l.top[l.stack[i].bucket] = l.stack[i].below
	}
	l.stack = l.stack[:mark]
}

func (t *tracer) declare(name string, value *model.Value) {
	l := &t.locals
	bucket := l.bucketOf(name)
	l.stack = append(l.stack, local{name: name, value: value, branch: t.branch, below: l.top[bucket], bucket: bucket})
	l.top[bucket] = int32(len(l.stack))
}

// bucketOf is much faster on short names than a map's hash.
func (l *locals) bucketOf(name string) uint16 {
	var hash uint32
	for i := range len(name) {
		hash = hash*31 + uint32(name[i])
	}
	return uint16(hash % uint32(len(l.top)))
}

// local returns the variable that a node names, or nil.
func (t *tracer) local(n *ast.Node) *local {
	if n.Kind != ast.Path || n.X != nil {
		return nil
	}
	l := &t.locals
	for at := l.top[l.bucketOf(n.Name)]; int(at) > t.frame.firstLocal; at = l.stack[at-1].below {
		if l.stack[at-1].name == n.Name {
			return &l.stack[at-1]
		}
		// Names can be made to share a bucket.
		t.scan.Budget.Spend(1)
	}
	return nil
}

// reassign replaces a variable's value, or adds to what it may be if this branch is optional.
func (t *tracer) reassign(variable *local, value *model.Value) {
	branch := t.branch
	for branch != variable.branch && branch != nil && branch.Continues {
		branch = branch.Parent
	}
	if variable.branch != branch && variable.value != unknown {
		value = merge(onPath(value, t.branch, variable.branch), variable.value)
	}
	variable.value = value
}

// bind declares the variables of a pattern.
func (t *tracer) bind(pattern *ast.Node, v *model.Value) {
	switch pattern.Kind {
	case ast.Bind:
		t.declare(pattern.Name, t.named(v, pattern))
		if pattern.X != nil {
			t.bind(pattern.X, v)
		}
	case ast.Either:
		t.bind(pattern.List[0], v)
	case ast.Struct:
		for _, member := range pattern.List {
			if member.X.Kind != ast.Rest {
				t.bind(member.X, t.fieldValue(member, v, member.Name))
			}
		}
	case ast.Call:
		if name := pattern.X.Name; len(pattern.List) == 1 && (name == "Some" || name == "Ok") {
			t.bind(pattern.List[0], v)
			return
		}
		if v.Kind == model.Computed && v.Name == pattern.X.Name {
			// The variant was made in sight.
			v = compose(model.List, "", v.Parts...)
		} else if len(pattern.List) == 1 {
			v = t.payload(pattern.X, v)
		}
		fallthrough
	case ast.Tuple, ast.Array:
		for i, element := range pattern.List {
			switch {
			case element.Kind == ast.Bind && element.X.Is(ast.Rest):
				t.bind(element, tail(v, i))
			case element.Kind == ast.Rest, element.Kind == ast.Opaque:
			default:
				t.bind(element, t.element(element, v, i))
			}
		}
	}
}

// named gives an account or a piece of instruction data the name under which it is first bound.
func (t *tracer) named(v *model.Value, binding *ast.Node) *model.Value {
	switch {
	case isWrappedAccount(v) && binding.Name != "self":
		t.named(v.Fields[0].Value, binding)
	case v.Kind == model.Info && (v.Account.Name == "" || t.frame.depth < t.namedAt[v.Account]):
		// The handler's name for an account says more than that of a helper's parameter.
		v.Account.Name, v.Account.Point.Site = binding.Name, t.site(binding.Span)
		put(&t.namedAt, v.Account, t.frame.depth)
	case isDecodedRemaining(v) && t.lacksTellingName(v.Account) && binding.Name != "self":
		// A remaining account is first an item of a list, and gets a telling name once it is decoded.
		v.Account.Name, v.Account.Point.Site = binding.Name, t.site(binding.Span)
		put(&t.namedOnceTyped, v.Account, true)
		put(&t.namedAt, v.Account, 0)
	case v.Kind == model.Argument && v.Name == "":
		return t.newInput(binding.Name, binding.Span, v)
	}
	return v
}

func isDecodedRemaining(v *model.Value) bool {
	return v.IsAccount() && v.Account.Type != "" && v.Account.Ever(model.Remaining)
}

// isWrappedAccount knows a struct of the project's that stands for one checked account, perhaps with a type marker.
func isWrappedAccount(v *model.Value) bool {
	isMarked := len(v.Fields) == 2 && v.Fields[1].Value.Kind == model.Const
	return v.Kind == model.Record && (len(v.Fields) == 1 || isMarked) && v.Fields[0].Value.Kind == model.Info
}

// lacksTellingName leaves its name to an account that was picked by position, while a helper decodes it.
func (t *tracer) lacksTellingName(account *model.Account) bool {
	isNamedAbove := account.Name != "" && !account.Point.Repeats && t.namedAt[account] < t.frame.depth
	return !t.namedOnceTyped[account] && !isNamedAbove
}
