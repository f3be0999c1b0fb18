package export

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/solidity/ast"
	"github.com/assay/assay/worker/scanner/internal/solidity/flow"
	"github.com/assay/assay/worker/scanner/internal/solidity/known"
	"github.com/assay/assay/worker/scanner/internal/solidity/sema"
)

const (
	maxEffects = 50_000
	maxFields  = 32
	maxUnseen  = 16
	maxResults = 8
)

func (x *exporter) addEffects(entry *facts.Entry, trace *flow.Trace) {
	always := map[*flow.Fact]bool{}
	for f := trace.Exit; f != nil && trace.FirstAct() != nil; f = f.Previous() {
		always[f] = true
	}
	var at *flow.Fact
	var gate facts.Gate
	var results []*facts.Term
	var wrapping *flow.Value
	for _, e := range trace.Events {
		if e.Kind == flow.Computes && e.Wraps {
			wrapping = e.Value
		}
		if e.Kind == flow.Returns && len(results) < maxResults && !isUnsetResult(e, results) {
			results = append(results, x.term(e.Value))
		}
		if isUnseen(e) && len(entry.Unseen) < maxUnseen && !slices.Contains(entry.Unseen, e.Call.Name) {
			entry.Unseen = append(entry.Unseen, e.Call.Name)
		}
		if !e.Acts() || !x.scan.Budget.Spend(10) {
			continue
		}
		if len(entry.Effects) >= maxEffects {
			x.scan.Skip(entry.Extent.File, entry.Extent.Span, entry.Name+" makes too many changes to examine them all")
			break
		}
		if e.Facts != at {
			at, gate = e.Facts, x.gate(e.Facts, func(f *flow.Fact) bool { return always[f] })
		}
		for _, effect := range x.effectsOf(e) {
			effect.Entry, effect.Gate, effect.Repeats = entry, gate, e.Repeats
			effect.Site, effect.Via, effect.Step = e.ReportSite(), e.EntrySite(), e.Seq
			effect.Wraps = effect.Kind == facts.Subtracts && e.Value.Bare() == wrapping
			entry.Effects = append(entry.Effects, effect)
		}
	}
	switch len(results) {
	case 0:
	case 1:
		entry.Result = results[0]
	default:
		entry.Result = x.node(facts.OneOf, "", results...)
	}
}

// isUnsetResult recognises the named result that is noted again after the return statements.
func isUnsetResult(e *flow.Event, earlier []*facts.Term) bool {
	_, isDeclaration := e.Node.(*ast.Variable)
	return isDeclaration && len(earlier) == 1 && e.Value.Kind != flow.Either
}

func isUnseen(e *flow.Event) bool {
	if e.Kind != flow.Calls || e.Call.Followed {
		return false
	}
	return e.Call.Kind == sema.AbsentCall && e.Call.Behaviour == known.Unknown &&
		(e.Acts() || known.IsCheck(e.Call.Name)) ||
		e.Call.Kind == sema.InternalCall && e.Acts()
}

func (x *exporter) effectsOf(e *flow.Event) []*facts.Effect {
	switch e.Kind {
	case flow.Writes:
		return x.writes(e)
	case flow.Destroys:
		return []*facts.Effect{{Kind: facts.Destroys, To: x.term(e.Value)}}
	}
	call := e.Call
	effect := x.call(call)
	effect.Name, effect.Args = call.Name, x.list(call.Args, maxTermDepth)
	if len(call.Callees) > 0 {
		x.linked = append(x.linked, linkedCall{effect, call.Callees})
	}
	if effect.Kind == facts.Calls && call.SendsEther() && call.Target != nil {
		return []*facts.Effect{effect, {Kind: facts.Pays, From: self, To: effect.Target, Value: x.term(call.Ether)}}
	}
	return []*facts.Effect{effect}
}

func (x *exporter) writes(e *flow.Event) []*facts.Effect {
	write := &facts.Effect{Kind: facts.Sets, Place: x.place(e.Place), Keys: x.keys(e.Place, maxTermDepth)}
	write.Place.Transient = write.Place.Transient || e.Transient
	value := e.Value
	switch op, amount := e.Delta(); {
	case e.Change == flow.Pushes:
		write.Kind = facts.Inserts
	case e.Change == flow.Pops:
		write.Kind = facts.Removes
	case op == ast.Add:
		write.Kind, value = facts.Adds, amount
	case op == ast.Sub:
		write.Kind, value = facts.Subtracts, amount
	case value.Kind == flow.Composite && len(value.Args) > 0 && value.FieldName(0) != "":
		return x.fieldWrites(e, write.Keys)
	}
	write.Value, write.Role = x.term(value), x.roleWritten(e.Place)
	if isImplementationSlot(e.Place) {
		return []*facts.Effect{write, {Kind: facts.Upgrades, Target: write.Value}}
	}
	return []*facts.Effect{write}
}

// fieldWrites takes the write of a struct literal apart.
func (x *exporter) fieldWrites(e *flow.Event, keys []*facts.Term) []*facts.Effect {
	var writes []*facts.Effect
	for i, value := range e.Value.Args[:min(len(e.Value.Args), maxFields)] {
		name := e.Value.FieldName(i)
		place := x.field(e.Place, name, e.Value.Type.Field(name))
		writes = append(writes, &facts.Effect{Kind: facts.Sets, Place: place, Keys: keys, Value: x.term(value)})
	}
	return writes
}

func isImplementationSlot(place *flow.Value) bool {
	root := place.Root()
	return root.Kind == flow.Stored && known.IsCodeSlot(root.Args[0].Int())
}

func (x *exporter) call(call *flow.Call) *facts.Effect {
	if transfer, ok := call.Transfer(); ok && (transfer.Token != nil || !call.HasData()) {
		return &facts.Effect{
			Kind: facts.Pays, Target: x.term(transfer.Token),
			From: x.term(transfer.From), To: x.term(transfer.To), Value: x.term(transfer.Amount),
		}
	}
	switch {
	case call.Kind == sema.AbsentCall:
		return x.absentCall(call)
	case call.Delegates() && !call.Target.Is("this"):
		return &facts.Effect{Kind: facts.Upgrades, Target: x.term(call.Target)}
	case call.Kind == sema.ExternalCall && hasHolderAndAmount(call.Args) && call.Name == "mint":
		return &facts.Effect{
			Kind: facts.Mints, Target: x.term(call.Target), To: x.term(call.Args[0]), Value: x.term(call.Args[1]),
		}
	case call.Kind == sema.ExternalCall && hasHolderAndAmount(call.Args) &&
		(call.Name == "burn" || call.Name == "burnFrom"):
		return &facts.Effect{
			Kind: facts.Burns, Target: x.term(call.Target), From: x.term(call.Args[0]), Value: x.term(call.Args[1]),
		}
	}
	return &facts.Effect{Kind: facts.Calls, Target: x.term(call.Target)}
}

func hasHolderAndAmount(args []*flow.Value) bool {
	return len(args) == 2 && args[1].Type.IsInteger() && (args[0].Type.IsAccount() || args[0].Type.Kind == sema.Unknown)
}

// absentCall converts what a well-known base does. Its token is the unit itself.
func (x *exporter) absentCall(call *flow.Call) *facts.Effect {
	args := x.list(call.Args, maxTermDepth)
	if len(args) == 0 {
		args = []*facts.Term{unknown}
	}
	first, last := args[0], args[len(args)-1]
	switch call.Behaviour {
	case known.Mints, known.MintsWithCallback:
		// The amount of ERC-1155 follows the id.
		return &facts.Effect{Kind: facts.Mints, Target: self, To: first, Value: args[min(len(args)-1, 1+len(args)/4)]}
	case known.Burns:
		if len(args) == 1 {
			first = unknown
		}
		return &facts.Effect{Kind: facts.Burns, Target: self, From: first, Value: last}
	case known.Moves, known.MovesWithCallback:
		if len(args) >= 3 {
			return &facts.Effect{Kind: facts.Pays, Target: self, From: first, To: args[1], Value: args[2]}
		}
	case known.Upgrades:
		return &facts.Effect{Kind: facts.Upgrades, Target: first}
	case known.GrantsAuthority:
		return &facts.Effect{Kind: facts.Grants, Role: x.role(x.roleAsked(call), nil), To: last}
	}
	return &facts.Effect{Kind: facts.Calls}
}
