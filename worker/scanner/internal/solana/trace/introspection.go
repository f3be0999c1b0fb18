package trace

import (
	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// otherInstruction names the Record that stands for an instruction read from the sysvar.
const otherInstruction = "other instruction"

// running names the index of the instruction that is running, and is the Type of the Record read at that index.
const running = "running instruction"

// introspected is what a loader of the instructions sysvar returns.
func (t *tracer) introspected(loader string, index *model.Value) *model.Value {
	if loader == "load_current_index_checked" {
		return &model.Value{Name: running, Origin: model.FromAbsentCode}
	}
	loaded := &model.Value{Kind: model.Record, Name: otherInstruction, Origin: model.FromAbsentCode}
	// In a loop the index may have moved on.
	if index.Name == running && t.loops == 0 {
		loaded.Type = running
	}
	return loaded
}

// peek reads a field of another instruction.
func (t *tracer) peek(n *ast.Node, instruction *model.Value, field string) *model.Value {
	t.validations++
	switch {
	case instruction.Type == running:
		// Its program says whether this is a cross-program call, and nothing about the other instructions.
	case field == "program_id":
		t.ins.KnowsPeeked = true
	case t.ins.Peek == nil:
		at := t.point(n.Span)
		t.ins.Peek = &at
	}
	v := &model.Value{Kind: model.Computed, Name: field, Origin: model.FromAbsentCode}
	if field == "data" {
		v.Type = peekedData
	}
	return v
}

const (
	// peekedData is the Type of the whole data of another instruction.
	peekedData = "peeked data"
	allBytes   = 1<<16 - 1
)

// peekAt reads the bytes of that data from one position to before another.
func (t *tracer) peekAt(data, from, to *model.Value) *model.Value {
	first, end := position(from), position(to)
	switch {
	case from.From(model.FromAbsentCode) && !from.Any(isProduct):
		// The offset was itself read from the data, and is not the place of one entry in the header.
	case first == anyIndex:
		t.ins.PeekedBytes = allBytes
	case to == from:
		t.ins.PeekedBytes |= 1 << first
	case end == anyIndex:
		t.ins.PeekedBytes |= allBytes &^ (1<<first - 1)
	default:
		t.ins.PeekedBytes |= (1<<end - 1) &^ (1<<first - 1)
	}
	return compose(model.Computed, "[]", data)
}

// notePeekedWhole gives the benefit of the doubt to whatever is handed all of that data.
func (t *tracer) notePeekedWhole(values ...*model.Value) {
	for _, v := range values {
		if v.Type == peekedData || v.Name == otherInstruction {
			t.ins.PeekedBytes = allBytes
		}
	}
}

func isProduct(v *model.Value) bool { return v.Name == "*" }
