package model

import "slices"

// This file learns what the instructions have in common that take an account under one name.

// Role is a name under which instructions take a wallet that has to sign, and to be someone in particular.
type Role struct {
	// Precedent's Holder is nil only if the wallet always has to be a constant.
	Precedent
	// Exceptions counts the instructions that take anybody under that name, other than to open an account.
	Exceptions int
}

// Role returns what is known of the wallets of that name. Its Instruction is nil if they are never appointed.
func (s *Schema) Role(name string) Role { return s.roles[name] }

func (s *Schema) learnRole(ins *Instruction, wallet *Account) {
	if wallet.Name == "" || wallet.Ever(KeyVetted) {
		return
	}
	role := s.roles[wallet.Name]
	at := slices.IndexFunc(wallet.Links, Link.Appoints)
	opensAccount := ins.CreatesState && wallet.Ever(Recorded|SignsCPI)
	switch {
	case at >= 0 && wallet.SurelySigns():
		if link := wallet.Links[at]; role.Holder == nil {
			role.Precedent = Precedent{link.Point, ins, wallet, link.Other.Account}
		}
	case at < 0 && !opensAccount:
		role.Exceptions++
	}
	s.roles[wallet.Name] = role
}
