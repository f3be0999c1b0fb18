package model

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
)

// This file learns what the instructions have in common that take an account under one name.

// Role is a name under which instructions take a wallet that has to sign, and to be someone in particular.
type Role struct {
	// Precedent's Holder is nil only if the wallet always has to be a constant.
	Precedent
	// Exceptions holds the instructions that take anybody under that name, other than to open an account.
	Exceptions Declarations
}

// Declarations is a set of places where an account is taken. Instructions that share one count once.
type Declarations []analysis.Site

func (d *Declarations) add(account *Account) {
	site := analysis.Site{File: account.Point.File, Span: account.Point.Span}
	if !slices.Contains(*d, site) {
		Append((*[]analysis.Site)(d), site)
	}
}

// stranger is a signer's name beside a type of account.
type stranger struct {
	TypeID
	name string
}

// Strangers counts the instructions that take such a record with a signer so called, who can be anybody.
func (s *Schema) Strangers(record, signer *Account) int {
	return len(s.strangers[stranger{record.TypeID(), signer.Name}])
}

func (s *Schema) learnStrangers(ins *Instruction, record *Account) {
	if !record.Existing() || record.Ever(Remaining) {
		return
	}
	for _, signer := range ins.Signers[:min(len(ins.Signers), MaxRecords)] {
		if !record.Names(signer) && !record.Seeds.HasKey(signer) {
			key := stranger{record.TypeID(), signer.Name}
			list := s.strangers[key]
			list.add(signer)
			s.strangers[key] = list
		}
	}
}

// Role returns what is known of the wallets of that name. Its Instruction is nil if they are never appointed.
func (s *Schema) Role(name string) Role { return s.roles[name] }

func (s *Schema) learnRole(ins *Instruction, wallet *Account) {
	if wallet.Name == "" || wallet.Ever(KeyVetted) {
		return
	}
	role := s.roles[wallet.Name]
	at := slices.IndexFunc(wallet.Links, Link.Appoints)
	opensAccount := ins.CreatesState && wallet.Ever(SignsCPI) || wallet.Ever(Recorded)
	switch {
	case at >= 0 && wallet.SurelySigns():
		if link := wallet.Links[at]; role.Holder == nil {
			role.Precedent = Precedent{link.Point, ins, wallet, link.Other.Account}
		}
	case at < 0 && !opensAccount:
		role.Exceptions.add(wallet)
	}
	s.roles[wallet.Name] = role
}
