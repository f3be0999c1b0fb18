package flow

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solidity/ast"
	"github.com/assay/assay/worker/scanner/internal/solidity/sema"
)

// deployable returns the contracts that become units. Where the source is that of an address, they
// are the deployed contracts and those that they create, and nothing is reported on the others.
func deployable(scan *analysis.Scan, program *sema.Program) []*sema.Contract {
	var leaves, deployed []*sema.Contract
	for _, c := range program.Contracts {
		switch {
		case c.Kind != ast.KindContract:
		case slices.Contains(c.File.Deployed, c.Name):
			deployed = append(deployed, c)
		case !c.Inherited && !c.File.Context:
			leaves = append(leaves, c)
		}
	}
	if len(deployed) == 0 {
		return leaves
	}
	u := usage{units: deployed, used: map[*sema.Contract]bool{}}
	for _, c := range deployed {
		u.use(c)
	}
	for len(u.pending) > 0 {
		next := u.pending[0]
		u.pending = u.pending[1:]
		u.follow(next)
	}
	for _, c := range program.Contracts {
		if !u.used[c] {
			scan.Disregard(c.File.File, c.Span)
		}
	}
	return u.units
}

// usage finds the contracts and libraries whose code ends up at an address.
type usage struct {
	units, pending []*sema.Contract
	used           map[*sema.Contract]bool
}

func (u *usage) use(c *sema.Contract) {
	for _, base := range c.Linear {
		if !u.used[base] {
			u.used[base], u.pending = true, append(u.pending, base)
		}
	}
}

func (u *usage) follow(c *sema.Contract) {
	for _, fn := range c.Functions {
		for _, call := range fn.Calls {
			u.followCall(call)
		}
	}
	for _, variable := range c.Variables {
		if variable.Decl.Value == nil {
			continue
		}
		ast.Inspect(variable.Decl.Value, func(node ast.Node) bool {
			if call, isCall := node.(*ast.Call); isCall {
				u.followCall(c.File.CallOf(call))
			}
			return true
		})
	}
}

func (u *usage) followCall(call *sema.Call) {
	switch created := call.Type.Contract; {
	case call.Kind == sema.InternalCall && call.Target.Contract != nil:
		u.use(call.Target.Contract)
	case call.Kind == sema.CreateCall && created != nil && !slices.Contains(u.units, created):
		u.units = append(u.units, created)
		u.use(created)
	}
}
