package flow

import (
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solidity/ast"
	"github.com/assay/assay/worker/scanner/internal/solidity/known"
	"github.com/assay/assay/worker/scanner/internal/solidity/sema"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// libraryCall models the common libraries by what they are known to do, whether or not they are
// present: that is both quicker and clearer than their assembly. It returns nil for other calls.
func (t *tracer) libraryCall(node *ast.Call, static *sema.Call, args []*Value, discarded bool) *Value {
	absent := static.Kind == sema.AbsentCall
	if len(args) == 0 {
		return nil
	}
	if absent && args[0].Slot != 0 && t.mayBeCollection(static, discarded) {
		if value := t.collectionCall(node, static.Name, args); value != nil {
			return value
		}
	}
	if known.ReadsCloneArgument(static.Name) && args[0].Kind == Number {
		// The proxy appends these to every call, so no caller chooses them.
		return t.stored(t.node(Builtin, static.Name, sema.Uint256Type, args[0]), static.Type)
	}
	if value := t.slotCall(node, static, args); value != nil {
		return value
	}
	op := known.Arithmetic(static.Name)
	if op != ast.NoOp && len(args) >= 2 && (absent || checksArithmetic(static.Target, op)) {
		return t.compute(node, op, args[0], args[1], static.Type, false)
	}
	if len(args) >= 2 && (absent || strings.Contains(static.Library, "ECDSA")) && known.RecoversSigner(static.Name) {
		return t.recoverSigner(node, []*Value{args[0], t.node(Composite, "", sema.BytesType, args[1:]...)})
	}
	if static.Library == "" && (!absent || !static.Attached) {
		return nil
	}
	if _, bits := known.CastTarget(static.Name); bits > 0 && len(args) == 1 && absent {
		return t.node(Convert, static.Name, static.Type, args[0])
	}
	if known.StartsWith(static.Name, "isValid") && known.VerifiesSignature(static.Name) {
		call := t.newCall(sema.AbsentCall, static.Name, args)
		call.Library, call.Behaviour, call.ReadOnly = static.Library, known.Harmless, true
		return t.record(node, call, sema.BoolType)
	}
	if call := t.wrappedCall(static.Name, args); call != nil {
		call.Wrapped, call.Library = true, static.Library
		return t.record(node, call, static.Type)
	}
	return nil
}

// mayBeCollection reports whether a library's first argument could be a set, a map or a counter.
func (t *tracer) mayBeCollection(static *sema.Call, discarded bool) bool {
	first := t.file.TypeOf(static.Args[0])
	isCompound := first.Kind == sema.Absent || first.IsReference() || first.Kind == sema.Unknown && discarded
	return isCompound && (static.Attached || static.Library != "")
}

// Absent libraries load and store by position under these names: for transient storage, and in aragonOS.
var (
	slotLoads  = words.Of("tload getStorageBool getStorageAddress getStorageBytes32 getStorageUint256")
	slotStores = words.Of("tstore setStorageBool setStorageAddress setStorageBytes32 setStorageUint256")
)

func (t *tracer) slotCall(node ast.Node, static *sema.Call, args []*Value) *Value {
	switch {
	case static.Kind != sema.AbsentCall:
	case slotLoads[static.Name] && len(args) == 1:
		place := t.stored(args[0], static.Type)
		t.reads = append(t.reads, place)
		return place
	case slotStores[static.Name] && len(args) == 2:
		write := t.write(node, t.stored(args[0], args[1].Type), args[1])
		write.Transient = static.Name == "tstore"
		return write.Value
	}
	return nil
}

// collectionCall models the functions that change an absent set, map or counter.
func (t *tracer) collectionCall(node ast.Node, name string, args []*Value) *Value {
	place, value := args[0], args[len(args)-1]
	switch name {
	case "add", "set", "insert", "pushBack", "pushFront":
		t.write(node, place, value).Change = Pushes
		if name == "add" {
			// The result says whether it was new.
			return t.unary(ast.Not, t.element(place, value, sema.BoolType), sema.BoolType)
		}
	case "remove", "unset", "clear", "popBack", "popFront":
		t.write(node, place, value).Change = Pops
		if name == "remove" {
			// The result says whether it was a member.
			return t.element(place, value, sema.BoolType)
		}
	case "increment":
		t.write(node, place, t.binary(ast.Add, place, one, sema.Uint256Type))
	case "decrement":
		t.write(node, place, t.binary(ast.Sub, place, one, sema.Uint256Type))
	case "length":
		return t.field(place, name, nil, sema.Uint256Type)
	case "values":
		return place
	case "at", "get":
		return t.element(place, value, sema.UnknownType)
	case "contains":
		return t.element(place, value, sema.BoolType)
	default:
		return nil
	}
	return t.unknown(sema.UnknownType)
}

func (t *tracer) wrappedCall(name string, args []*Value) *Call {
	var call *Call
	switch {
	case name == "safeTransferFrom" && len(args) == 4, len(args) == 3 &&
		(name == "safeTransfer" || name == "safeApprove" || name == "forceApprove" || name == "safeIncreaseAllowance" ||
			name == "safeDecreaseAllowance"):
		call = t.newCall(sema.ExternalCall, name, args[1:])
	case len(args) < 2:
		return nil
	case name == "sendValue" || name == "safeTransferETH" || name == "forceSafeTransferETH":
		call = t.newCall(sema.LowLevelCall, "call", nil)
		call.Ether = args[1]
	case name == "functionCall":
		call = t.newCall(sema.LowLevelCall, "call", args[1:2])
	case name == "functionCallWithValue" && len(args) > 2:
		call = t.newCall(sema.LowLevelCall, "call", args[1:2])
		call.Ether = args[2]
	case name == "functionDelegateCall":
		call = t.newCall(sema.LowLevelCall, "delegatecall", args[1:2])
	case name == "functionStaticCall":
		call = t.newCall(sema.LowLevelCall, "staticcall", args[1:2])
		call.ReadOnly = true
	default:
		return nil
	}
	call.Target = args[0]
	return call
}
