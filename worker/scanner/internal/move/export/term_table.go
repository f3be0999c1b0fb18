package export

import (
	"math/bits"
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
)

// termTable has every term that is made by intern. It is the largest table of a scan and the most asked, so it is
// open-addressed and holds nothing but the terms.
type termTable struct {
	// slots has a power of two of them, and is never more than half full.
	slots []*term
	count int
}

func newTermTable(expected int) termTable {
	const fewest = 64
	return termTable{slots: make([]*term, 1<<bits.Len(uint(max(2*expected, fewest))))}
}

// digest mixes the numbers of some terms into a hash.
func digest(hash uint64, terms []*term) uint64 {
	const odd = 0x9e3779b97f4a7c15
	for _, t := range terms {
		hash = bits.RotateLeft64(hash*odd, 29) ^ uint64(t.number)
	}
	return bits.RotateLeft64(hash*odd, 32)
}

// find returns the slot that has the term with these parts, or the empty one where it belongs.
func (table *termTable) find(head int32, kids []*term) **term {
	mask := uint64(len(table.slots) - 1)
	for i := digest(uint64(head), kids); ; i++ {
		slot := &table.slots[i&mask]
		if t := *slot; t == nil || t.head == head && slices.Equal(t.kids, kids) {
			return slot
		}
	}
}

// fill puts a term into the empty slot that find has just returned for it.
func (table *termTable) fill(slot **term, t *term) {
	*slot = t
	table.count++
	if 2*table.count <= len(table.slots) {
		return
	}
	old := table.slots
	table.slots = make([]*term, 2*len(old))
	for _, moved := range old {
		if moved != nil {
			*table.find(moved.head, moved.kids) = moved
		}
	}
}

// heads numbers the heads of terms. A bare operator is its own number, and the others count down from -1.
type heads struct {
	count  int32
	loads  map[*facts.Place]int32
	calls  map[string]int32
	others map[head]int32
}

func (x *exporter) headNumber(h head) int32 {
	switch {
	case h.op == facts.Load:
		return numberIn(x.heads.loads, h.place, &x.heads.count)
	case h.name == "" && h.kind == "":
		return int32(h.op)
	case h.op == facts.Call && h.kind == "":
		return numberIn(x.heads.calls, h.name, &x.heads.count)
	}
	return numberIn(x.heads.others, h, &x.heads.count)
}

func numberIn[K comparable](numbers map[K]int32, key K, count *int32) int32 {
	number, known := numbers[key]
	if !known {
		*count++
		number = -*count
		numbers[key] = number
	}
	return number
}
