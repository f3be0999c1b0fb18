package symbols

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
)

func (t *Table) addImpl(impl ast.Impl) {
	if len(t.traits[impl.Type]) < maxRivals {
		t.traits[impl.Type] = append(t.traits[impl.Type], impl.Trait)
	}
	if len(t.implementers[impl.Trait]) < maxRivals {
		t.implementers[impl.Trait] = append(t.implementers[impl.Trait], impl.Type)
	}
}

// IsShared reports whether a name is that of a trait of the project's which several types implement.
func (t *Table) IsShared(trait string) bool {
	return t.ownTraits[trait] && len(t.implementers[trait]) > 1
}

// Implementations lists, once each, the functions that a call through such a trait may lead to. It returns nil
// if one of them is not in sight.
func (t *Table) Implementations(from Scope, trait, method string) (found []*Func) {
	if !t.IsShared(trait) || len(t.implementers[trait]) == maxRivals {
		return nil
	}
	for _, typ := range t.implementers[trait] {
		fn := t.Method(from, typ, method)
		if fn == nil {
			return nil
		}
		if !slices.Contains(found, fn) {
			found = append(found, fn)
		}
	}
	return found
}
