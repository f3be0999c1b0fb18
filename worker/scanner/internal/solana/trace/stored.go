package trace

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
	"github.com/assay/assay/worker/scanner/internal/words"
)

func storedTypes(table *symbols.Table, program *model.Program) []string {
	decoded := map[*symbols.Type]bool{}
	for _, ins := range program.Instructions {
		for _, account := range ins.Accounts {
			decoded[account.Decl] = true
		}
	}
	var names []string
	for _, decl := range table.Types {
		item := decl.Item
		holdsKey := slices.ContainsFunc(item.Fields, isKeyField)
		looksStored := holdsKey && item.Attrs.Derives("BorshDeserialize", "Pod") && !messages.In(item.Name)
		if decoded[decl] || item.Attrs.Has("account") || looksStored {
			names = append(names, item.Name)
		}
	}
	return names
}

func isKeyField(f ast.FieldDecl) bool { return f.Type.Name == "Pubkey" }

// nestedKeys finds the addresses one struct down, such as config.oracle, in each type that some account has.
func nestedKeys(table *symbols.Table, program *model.Program) map[*symbols.Type][]string {
	keys := map[*symbols.Type][]string{}
	for _, ins := range program.Instructions {
		for _, account := range ins.Accounts {
			if _, known := keys[account.Decl]; !known && account.Decl != nil {
				keys[account.Decl] = keysWithinParts(table, account.Decl)
			}
		}
	}
	return keys
}

func keysWithinParts(table *symbols.Table, decl *symbols.Type) (paths []string) {
	for _, part := range firstFields(decl) {
		inner := table.Type(decl.Scope(), part.Type)
		if inner == nil {
			continue
		}
		for _, field := range firstFields(inner) {
			if bareType(field.Type).Name == "Pubkey" {
				model.Append(&paths, part.Name+"."+field.Name)
			}
		}
	}
	return paths
}

func firstFields(decl *symbols.Type) []ast.FieldDecl {
	return decl.Item.Fields[:min(len(decl.Item.Fields), maxParams)]
}

var messages = words.Of("args params instruction event ix input payload")

func importsExtensions(file *symbols.File) bool {
	return slices.ContainsFunc(file.Syntax.Uses, func(use ast.Use) bool {
		return use.Path.HasSegment("extension") || strings.HasPrefix(use.Name, "TransferFee")
	})
}
