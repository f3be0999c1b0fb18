package trace

import (
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// address knows the functions that derive program addresses.
func (t *tracer) address(n, callee *ast.Node, args []*model.Value) *model.Value {
	switch name := callee.Name; {
	case strings.HasSuffix(name, "find_program_address"):
		address := derivedAddress(flatten(args[0]), args[len(args)-1])
		return compose(model.List, "", address, &model.Value{Kind: model.Bump})
	case strings.HasSuffix(name, "create_program_address"), name == "derive_address":
		seeds := flatten(args[0])
		if name == "derive_address" && len(args) == 3 {
			seeds = append(seeds, args[1])
		}
		// A lone seed that is longer than a byte is the caller's whole choice of address, and no bump.
		if len(seeds) > 1 || len(seeds) == 1 && seeds[0].Type == "u8" {
			t.derivation(n, seeds[len(seeds)-1], nil)
		}
		return derivedAddress(withBump(seeds), args[len(args)-1])
	case strings.HasPrefix(name, "get_associated_token_address"):
		return compose(model.Address, associatedAddress, args...)
	}
	return nil
}

// associatedAddress names the Address of a wallet's own token account.
const associatedAddress = "associated"

// seedProgram names the field of an Address that holds the account under whose key it is derived.
const seedProgram = "program"

func derivedAddress(seeds model.Seeds, program *model.Value) *model.Value {
	v := compose(model.Address, "", seeds...)
	if program.Kind == model.Key {
		v.Fields = []model.Field{{Name: seedProgram, Value: program}}
	}
	return v
}

func (t *tracer) derivation(n *ast.Node, bump *model.Value, account *model.Account) {
	t.ins.Used |= bump.Inputs
	if bump.Kind == model.Argument {
		derivation := model.Derivation{Point: t.point(n.Span), Bump: bump, Account: account}
		t.ins.Derivations = append(t.ins.Derivations, derivation)
	}
}

// flatten lists the seeds in nested arrays.
func flatten(v *model.Value) model.Seeds {
	const most = 34
	var seeds model.Seeds
	var walk func(v *model.Value, depth int)
	walk = func(v *model.Value, depth int) {
		if v.Kind != model.List || depth > 4 || len(v.Parts) == 0 {
			seeds = append(seeds, keyOf(v))
			return
		}
		for _, part := range v.Parts {
			if len(seeds) < most {
				walk(part, depth+1)
			}
		}
	}
	if v.Kind != model.List || len(v.Parts) > 0 {
		walk(v, 0)
	}
	return seeds
}

// withBump marks the last of the seeds, where no bump is searched for.
func withBump(seeds model.Seeds) model.Seeds {
	if last := len(seeds) - 1; last > 0 && seeds[last].Kind != model.Key {
		bump := *seeds[last]
		bump.EndsSeeds = true
		seeds[last] = &bump
	}
	return seeds
}
