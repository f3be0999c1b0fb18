package trace

import (
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// zipped names the List that stands for pairs of items from its two Parts.
const zipped = "zipped lists"

// collectionMethod knows the methods of slices, vectors and iterators.
func (t *tracer) collectionMethod(n *ast.Node, args []*model.Value) *model.Value {
	name, receiver, arg := n.Name, args[0], args[len(args)-1]
	if mutating[name] {
		t.mutate(n, receiver, arg)
		return unknown
	}
	switch name {
	case "iter", "iter_mut", "into_iter":
		if receiver.Kind == model.Accounts {
			return tail(receiver, 0)
		}
		return receiver
	case "len", "is_empty":
		return length(name, receiver)
	case "next":
		if receiver.Kind == model.Accounts {
			return t.nextAccount(n, receiver)
		}
		return t.nextGathered(n, receiver)
	case "get", "get_mut", "get_unchecked", "first", "last":
		if receiver.Kind == model.Bump {
			return receiver
		}
		if arg.Kind == model.Key && receiver.Kind == model.State {
			// A map of roles, looked up by address.
			t.assume(n, compare("==", arg, receiver), true)
		}
		if arg.Name == ".." {
			return t.bytesOf(n, tail(receiver, position(arg.Parts[0])))
		}
		if name == "first" {
			return t.element(n, receiver, 0)
		}
		if receiver.Kind == model.Accounts && len(n.List) == 1 {
			return t.pick(n, receiver, t.unlessCounter(n.List[0], arg))
		}
		return t.element(n, receiver, position(arg))
	case "update", "hash":
		hasher := t.local(n.X)
		isPlain := receiver.Account == nil && receiver.Decl == nil
		if hasher != nil && isPlain && arg.From(model.FromClock|model.FromSecret) {
			hasher.value = compose(model.Computed, name, receiver, arg)
			hasher.value.Origin |= model.Hashed
			return unknown
		}
	case "skip":
		return tail(receiver, position(arg))
	case "enumerate":
		return zip(unknown, receiver)
	case "zip":
		return zip(receiver, arg)
	case "split_first":
		return compose(model.List, "", t.element(n, receiver, 0), tail(receiver, 1))
	case "split_at", "split_at_mut", "split_at_checked":
		return compose(model.List, "", tail(receiver, 0), tail(receiver, position(arg)))
	}
	return nil
}

func zip(a, b *model.Value) *model.Value {
	v := compose(model.List, zipped, a, b)
	// Offset counts the nesting, since taking an item descends into both lists.
	for _, list := range v.Parts {
		if list.Name == zipped {
			v.Offset = max(v.Offset, list.Offset+1)
		}
	}
	return v
}

func length(method string, v *model.Value) *model.Value {
	size := &model.Value{Kind: model.Computed, Name: "len", Type: "usize"}
	switch v.Kind {
	case model.List:
		if v.Given && method == "is_empty" {
			return given(constant(strconv.FormatBool(len(v.Parts) == 0)))
		}
	case model.Data:
		size = aspect(model.DataLen, v.Account)
	case model.State:
		size.Parts = []*model.Value{v}
	}
	if method == "is_empty" {
		return compare("==", size, zero)
	}
	return size
}

func (t *tracer) mutate(n *ast.Node, receiver, arg *model.Value) {
	target := n.X
	if target.Kind == ast.Index {
		target = target.X
	}
	variable := t.local(target)
	isBuffer := variable != nil && variable.isBuffer
	switch {
	case receiver.Kind == model.Data && !isBuffer && arg.IsAccount() && arg.Account == receiver.Account:
		t.encode(n, receiver.Account, arg)
	case receiver.Kind == model.Data && !isBuffer, receiver.IsAccount() && n.Name == "set_inner":
		t.store(n, receiver, arg)
	case receiver.Kind == model.State && n.Name == "write" && n.X.Kind == ast.Field:
		// A field writes itself to its argument. Only a slice of one can be written to.
	case receiver.Kind == model.State && !isBuffer:
		t.ins.Passed |= arg.Inputs
		t.write(n, receiver, n.Name, arg)
	case arg.Kind == model.State && arg.IsAccount() && receiver.Kind != model.List:
		// It may be tested when it is taken out of that queue or map again.
		arg.Account.Grant(model.ContentsVetted | model.Escaped)
	case variable == nil:
	case strings.HasSuffix(n.Name, "_from_slice") && n.Name != "extend_from_slice":
		variable.value, variable.isBuffer = t.read(n, arg), true
	case variable.value.Kind == model.List && len(variable.value.Parts) < maxMergedParts*2:
		variable.value = compose(model.List, "", append(slices.Clip(variable.value.Parts), arg)...)
	}
}
