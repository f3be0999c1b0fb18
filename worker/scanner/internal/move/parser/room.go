package parser

import (
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/slab"
)

// The memory of a scan follows from the size of its trees, so they are rationed. The unit is a node:
// an expression or a type. 5 MB of production code takes about 300,000.
const (
	leastRoom    = 850_000
	bytesPerNode = 6
	// nodesPerFunction stands for a function's model, its facts and its entry in the report.
	nodesPerFunction = 20
)

// Room is the ration that the files of one scan share, and the memory that their trees are cut from.
type Room struct {
	taken, limit int
	slabs
}

type slabs struct {
	nodes     slab.Slab[ast.Node]
	kids      slab.Slab[*ast.Node]
	details   slab.Slab[ast.Details]
	types     slab.Slab[ast.Type]
	typeLists slab.Slab[*ast.Type]
	names     slab.Slab[string]
	functions slab.Slab[ast.Function]
	bindings  slab.Slab[ast.Binding]
}

// NewRoom returns the ration for so many bytes of source.
func NewRoom(sourceBytes int) *Room { return &Room{limit: max(leastRoom, sourceBytes/bytesPerNode)} }

func (r *Room) isFull() bool { return r.taken > r.limit }

func (p *parser) occupy(nodes int) {
	p.room.taken += nodes
	if p.room.isFull() {
		p.Fail("the source has more functions and expressions than one scan has room for; scan it in parts")
	}
}
