// Package solana is the scanner's frontend for Solana programs in Rust.
package solana

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/shared/source"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/conclude"
	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/export"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/parser"
	"github.com/assay/assay/worker/scanner/internal/solana/rules"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
	"github.com/assay/assay/worker/scanner/internal/solana/trace"
)

// Frontend scans Anchor, native and Pinocchio programs.
var Frontend = analysis.Frontend{Language: source.Rust, Rules: rules.All.Explain, Analyze: analyze}

func analyze(scan *analysis.Scan) {
	files := make([]*symbols.File, len(scan.Files))
	trees := make(map[*analysis.File]*ast.File, len(scan.Files))
	for i, file := range scan.Files {
		tree := parser.Parse(file.Text)
		trees[file] = tree
		scan.SkipUnparsed(file, tree.Diagnostics)
		files[i] = symbols.NewFile(file, tree)
	}
	table := symbols.New(files)
	for _, module := range table.AbsentModules() {
		scan.Unresolved(module)
	}
	reported := slices.DeleteFunc(slices.Clone(table.Files), func(f *symbols.File) bool { return f.Context })
	program := trace.Build(scan, table)
	program.Trees = trees
	scan.Contract = cmp.Or(scan.Contract, programName(reported))
	identify(scan, reported, program)
	noteForwarding(scan, reported, program)
	dropClients(program)
	program.Facts = export.Facts(scan, table, program)
	rules.All.Run(scan, program)
	conclude.Run(scan, program.Facts)
}

// programName is that of the first #[program] module, or else of the crate with an entry point.
func programName(files []*symbols.File) string {
	for _, file := range files {
		for _, module := range file.Syntax.Modules {
			if module.Attrs.Has("program") {
				return module.Name
			}
		}
	}
	if at := slices.IndexFunc(files, hasEntrypoint); at >= 0 {
		return files[at].Crate()
	}
	return ""
}

func hasEntrypoint(file *symbols.File) bool {
	isEntrypoint := func(macro string) bool { return strings.HasSuffix(macro, "entrypoint") }
	return slices.ContainsFunc(file.Syntax.Macros, isEntrypoint)
}

// noteForwarding makes the analysis partial when the program's way in leads only to absent code.
func noteForwarding(scan *analysis.Scan, files []*symbols.File, program *model.Program) {
	entryFiles := map[*symbols.File]bool{}
	for _, file := range files {
		entryFiles[file] = hasEntrypoint(file)
	}
	var forwarded, structs []string
	for _, ins := range program.Instructions {
		wayIn := ins.Func.Item.Module.Attrs.Has("program") || entryFiles[ins.Func.File]
		switch {
		case !ins.Handler:
		case wayIn && ins.ForwardsTo != "" && len(ins.CPIs) == 0 && !ins.AnyAccount((*model.Account).Changed):
			forwarded = append(forwarded, ins.Name)
		case ins.AbsentAccounts != "":
			structs = append(structs, ins.AbsentAccounts)
		}
	}
	if len(forwarded) > 0 {
		scan.Incomplete("This only forwards to handlers that are not among the files, so they were not analysed: %s. "+
			"Scan the whole project.", someOf(forwarded))
	}
	if len(structs) > 0 {
		scan.Notice("The accounts declared by %s are not among the files, so their constraints were not checked.",
			someOf(structs))
	}
}

// someOf quotes the first few names.
func someOf(names []string) string {
	const most = 12
	names = slices.Compact(names)
	list := "`" + strings.Join(names[:min(len(names), most)], "`, `") + "`"
	if len(names) > most {
		return list + " and more"
	}
	return list
}
