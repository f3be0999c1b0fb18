// Package solidity is the scanner's frontend for Solidity.
package solidity

import (
	"slices"

	"github.com/assay/assay/shared/source"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/conclude"
	"github.com/assay/assay/worker/scanner/internal/solidity/ast"
	"github.com/assay/assay/worker/scanner/internal/solidity/export"
	"github.com/assay/assay/worker/scanner/internal/solidity/flow"
	"github.com/assay/assay/worker/scanner/internal/solidity/known"
	"github.com/assay/assay/worker/scanner/internal/solidity/parser"
	"github.com/assay/assay/worker/scanner/internal/solidity/rules"
	"github.com/assay/assay/worker/scanner/internal/solidity/sema"
)

// Frontend scans Solidity 0.4 to 0.8.
var Frontend = analysis.Frontend{Language: source.Solidity, Rules: rules.All.Explain, Analyze: analyze}

func analyze(scan *analysis.Scan) {
	trees := make([]*ast.File, len(scan.Files))
	hasCode := false
	for i, file := range scan.Files {
		trees[i] = parser.Parse(file.Text)
		scan.SkipUnparsed(file, trees[i].Diagnostics)
		hasCode = hasCode || !file.Context && slices.ContainsFunc(trees[i].Decls, isCode)
	}
	if !hasCode {
		scan.Incomplete("There is no Solidity declaration to analyse.")
	}
	model := flow.Build(scan, sema.Build(scan, trees))
	if main := model.MainContract(); main != nil && scan.Contract == "" {
		scan.Contract = main.Name
	}
	model.Facts = export.Facts(scan, model)
	rules.All.Run(scan, model)
	conclude.Run(scan, model.Facts)
	model.ReportLimits(scan)
	noteUnreadBases(scan, model)
}

func noteUnreadBases(scan *analysis.Scan, model *flow.Model) {
	for _, unit := range model.Units {
		for _, base := range unit.AbsentBases {
			if !unit.File.Context && !known.HoldsNoPower(base) {
				scan.UnreadBase(base)
			}
		}
	}
}

// isCode counts an import, because a file that only gathers others is complete as it is.
func isCode(decl ast.Decl) bool {
	_, isPragma := decl.(*ast.Pragma)
	return !isPragma
}
