package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/roles"
	"github.com/assay/assay/worker/scanner/internal/words"
)

// This file works out which of an instruction's accounts a stored address stands for.

// keysOf lists the addresses that an account stores: those that instructions use, and those only declared.
func (b bindings) keysOf(holder *model.Account) []*model.StoredKey {
	known := b.ins.Schema.Of(holder)
	keys := slices.Clip(known.Keys)
	if holder.Decl == nil {
		return keys
	}
	fields := holder.Decl.Item.Fields
	for i := range fields[:min(len(fields), model.MaxAccounts)] {
		isNeverSet := len(known.Created) > 0 && known.IsWhollyKnown() && !slices.Contains(known.Varied, fields[i].Name)
		if mayHoldKey(&fields[i]) && known.Key(fields[i].Name) == nil && !isNeverSet {
			model.Append(&keys, &model.StoredKey{Path: fields[i].Name})
		}
	}
	for _, path := range b.program.NestedKeys[holder.Decl] {
		if known.Key(path) == nil {
			model.Append(&keys, &model.StoredKey{Path: path})
		}
	}
	return keys
}

// mayHoldKey counts 32 plain bytes too, as programs without a library store an address.
func mayHoldKey(field *ast.FieldDecl) bool {
	typ := field.Type
	isBytes := typ.Kind == ast.Array && typ.Y.Is(ast.Number) && typ.Y.Name == "32" && typ.List[0].Name == "u8"
	return isBytes || isKeyField(field)
}

// isMeant reports whether an account is the one that a stored key names, by its type or by what other
// instructions call it.
func (b bindings) isMeant(
	holder *model.Account, key *model.StoredKey, keyName string, other *model.Account,
) (*model.Precedent, bool) {
	isAuthority := key.Authority != nil || other.SurelySigns()
	if other == holder || other.MayBeNew() || other.Wrapper == model.Builtin || isAuthority {
		return nil, false
	}
	name := roles.Stem(other.Name)
	if other.HoldsState() && keyName != name && isPointer(key) {
		return nil, false
	}
	isNamesake := func(p model.Precedent) bool {
		return p.Account.Name == other.Name && mayBeOneKind(p.Account, other) &&
			isPaidOut(p.Instruction, p.Account) == isPaidOut(b.ins, other)
	}
	if precedent := cmp.Or(first(key.Compared, isNamesake), first(key.Assigned, isNamesake)); precedent != nil {
		return precedent, true
	}
	isAlike := func(p model.Precedent) bool { return p.Account.TypeID() == other.TypeID() }
	precedent := cmp.Or(first(key.Compared, isAlike), first(key.Assigned, isAlike))
	if keyName == name && name != "" {
		return precedent, true
	}
	if !holder.Ever(model.Remaining) && isSpeltOut(name, holder, key, precedent != nil) {
		return precedent, true
	}
	// By type alone it is meant only if the holder has no other account of that type to go with.
	if !other.HoldsState() || other.TypeID() == holder.TypeID() {
		return nil, false
	}
	if precedent == nil && words.Snake(other.Type) != keyName {
		return nil, false
	}
	goesWithHolder := func(a *model.Account) bool { return a.TypeID() == other.TypeID() && b.Tied(holder, a) }
	return precedent, !b.ins.AnyAccount(goesWithHolder)
}

// isSpeltOut reports whether a name spells a key that lies within a part of a record, as fee_vault and
// pool_config_fee_vault do for pool.config.fee_vault. Of a key that is known to be used, the two ends will do.
func isSpeltOut(name string, holder *model.Account, key *model.StoredKey, isUsed bool) bool {
	whole := strings.ReplaceAll(roles.Stem(key.Path), ".", "_")
	field := roles.Stem(key.Path[strings.LastIndexByte(key.Path, '.')+1:])
	rest, hasPrefix := strings.CutPrefix(name, roles.Stem(holder.Name)+"_")
	// One word, such as mint, may be that of any part.
	isField := rest == field && strings.Contains(field, "_")
	return rest == whole && whole != field || isField || isUsed && hasPrefix && strings.HasSuffix(name, "_"+field)
}

// isPointer reports whether an address is stored only in the course of ordinary business, as that of a leader is.
func isPointer(key *model.StoredKey) bool {
	isLasting := func(p model.Precedent) bool {
		ins := p.Instruction
		return !p.Holder.Existing() || isPrivileged(ins) || initializes(ins, p.Holder)
	}
	isRuleOfOthers := func(p model.Precedent) bool { return !p.Conditional && p.IsDemand() }
	return len(key.Assigned) > 0 && !slices.ContainsFunc(key.Assigned, isLasting) &&
		!slices.ContainsFunc(key.Compared, isRuleOfOthers)
}

func mayBeOneKind(a, b *model.Account) bool {
	return a.Type == b.Type || mayBeAnyKind(a) || mayBeAnyKind(b)
}

// mayBeAnyKind reports whether an account is not decoded, or in several ways, as a feed of one of several oracles is.
func mayBeAnyKind(a *model.Account) bool {
	return a.Type == "" || slices.ContainsFunc(a.Decodes, func(d model.Decode) bool { return d.Type != a.Type })
}
