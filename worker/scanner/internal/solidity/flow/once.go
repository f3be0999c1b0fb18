package flow

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/solidity/ast"
	"github.com/assay/assay/worker/scanner/internal/solidity/known"
	"github.com/assay/assay/worker/scanner/internal/solidity/sema"
)

// RunsOnce reports whether an entry point can succeed only once for all callers together.
func (t *Trace) RunsOnce() bool {
	if t.Exit.Guards.Any(Once) {
		return true
	}
	return t.OnceFlag() != nil && !t.throwsSwitch()
}

// throwsSwitch reports whether the flag that an entry point sets is one that another puts back, as a
// pause or a pending change is. An owner who can step down does not make a switch of an initialiser.
func (t *Trace) throwsSwitch() bool {
	flag := t.OnceFlag()
	return t.Unit != nil && t.Unit.IsCleared(flag) && (t.Gate.Any(Official) || t.Unit.GuardedBy(flag) == nil)
}

// OnceFlag returns the place that an entry point demands to be unset and then sets, or nil.
func (t *Trace) OnceFlag() *Value {
	if t.onceKnown || t.firstAct == nil {
		return t.onceFlag
	}
	t.onceKnown = true
	// last is the final write of each slot, since a lock is set too but is then released.
	last := map[uint64]*Event{}
	var lastWrite *Event
	for _, e := range t.Events {
		if e.Kind == Writes {
			last[e.Place.Slot], lastWrite = e, e
		}
	}
	if lastWrite == nil {
		return nil
	}
	isFlag := func(f *Fact) bool {
		t.onceFlag = flagRuinedBy(last, f)
		return t.onceFlag != nil
	}
	if t.Exit.FindOnSomePath(func(f *Fact) bool { return f.Check.Reverts && isFlag(f) }) == nil {
		t.firstAct.Facts.Find(func(f *Fact) bool {
			return lastWrite.Facts.Find(func(g *Fact) bool { return g == f }) != nil && isFlag(f)
		})
	}
	return t.onceFlag
}

// flagRuinedBy returns the place that a fact tests, if one of the writes keeps it from holding again.
func flagRuinedBy(writes map[uint64]*Event, f *Fact) *Value {
	flag, step := f.X.Bare(), zero
	// An upgrade demands that its version follow the stored one.
	if flag.IsOperation(ast.Add) && flag.Args[1].Kind == Number {
		flag, step = flag.Args[0].Bare(), flag.Args[1]
	}
	if flag.Name == "length" && flag.Parent() != nil {
		flag = flag.Parent()
	}
	write := writes[flag.Slot]
	if write == nil || write.Value.IsZero() || flag.Seq > write.Seq {
		return nil
	}
	// Under a number that the entry counts up, the next call finds another record.
	isCounted := func(key *Value) bool {
		return key.Find(func(part *Value) bool { return part.Slot != 0 && writes[part.Slot] != nil }) != nil
	}
	if !f.Y.IsConstant() || flag.Via&(FromSender|FromInput) != 0 || flag.KeyedBy(isCounted) {
		return nil
	}
	holds := sema.Fold(f.Op, sema.Fold(ast.Add, write.Value.Int(), step.Int()), f.Y.Int())
	if holds != nil && holds.Sign() == 0 || holds == nil && f.Falsy() {
		return flag
	}
	return nil
}

// IsUpgradeable recognises a contract that is written to stand behind a proxy.
func (u *Unit) IsUpgradeable() bool {
	return u.HasBase(known.IsProxyBase) || slices.ContainsFunc(u.Entries, func(trace *Trace) bool {
		return known.NamesInitialiser(trace.Function.Name) && trace.RunsOnce()
	})
}
