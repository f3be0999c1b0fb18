package model

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/words"
)

// Dialect is the chain that a program is written for.
type Dialect string

const (
	Sui   Dialect = "sui"
	Aptos Dialect = "aptos"
	// Core is Move that shows no sign of either chain.
	Core Dialect = "core"
)

var (
	// Each list has the chain's own addresses, and then those of its forks.
	suiAddresses   = words.Of("sui sui_system 0x2 iota iota_system one one_system")
	aptosAddresses = words.Of(`aptos_framework aptos_std aptos_token aptos_token_objects 0x4
		supra_framework endless_framework initia_std minitia_std`)
	otherAddresses = words.Of("std Std 0x1 0x3")
)

func isFrameworkAddress(address string) bool {
	return otherAddresses[address] || suiAddresses[address] || aptosAddresses[address]
}

func isInitia(address string) bool { return address == "initia_std" || address == "minitia_std" }

// IsFramework reports whether the module is one of the chain's own. Numeric addresses do not
// count, since drafts and tutorials use them freely.
func (m *Module) IsFramework() bool {
	return isFrameworkAddress(m.Address) && m.Address[0] != '0'
}

func (p *Program) guessDialect() Dialect {
	sui, aptos := 0, 0
	address := func(name string) {
		switch {
		case name == "" || name[0] == '0':
		case suiAddresses[name]:
			sui++
		case aptosAddresses[name]:
			aptos++
		}
	}
	for _, m := range p.Modules {
		address(m.Address)
		for _, use := range m.Uses {
			address(use.Address)
			if use.Module == "signer" {
				aptos++
			}
		}
	}
	for _, s := range p.Structs {
		if len(s.Fields) > 0 && s.Fields[0].Type.Name == "UID" {
			sui++
		}
	}
	for _, f := range p.Functions {
		if f.IsView() {
			aptos++
		}
		findsResource := func(c Check) bool {
			return c.Relation == Lookup && c.Left.Field != nil && c.Left.Field.Owner.Global
		}
		if slices.ContainsFunc(f.Checks, findsResource) {
			aptos++
		}
		for _, param := range f.Params {
			switch param.Type.Name {
			case "TxContext", "UID":
				sui++
			case "signer":
				aptos++
			}
		}
	}
	switch {
	case sui > aptos:
		return Sui
	case aptos > 0:
		return Aptos
	}
	return Core
}
