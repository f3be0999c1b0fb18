package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var uncheckedSignatureOffsets = &rule{
	ID: "unchecked-signature-offsets", Type: "signature", CWE: 347,
	Severity: report.High, Confidence: report.MediumConfidence, FundRisk: true,
	Check: perInstruction(checkSignatureOffsets),
}

// indexBytes has, for each program that verifies signatures, the bytes of its instruction that say in which
// instruction the key and the message are to be found.
var indexBytes = map[string]uint16{
	"ed25519_program::ID":   0b11<<8 | 0b11<<14,
	"secp256k1_program::ID": 1<<6 | 1<<11,
}

func checkSignatureOffsets(pass *analysis.Pass, ins *model.Instruction) {
	if ins.Peek == nil {
		return
	}
	for _, check := range ins.Checks {
		for _, side := range check.Test.Parts {
			if wanted := indexBytes[side.Name]; wanted != 0 && ins.PeekedBytes&wanted == 0 {
				hit := pass.Reportf(ins.Peek.Site, "`%s` reads a key or a message from the instruction that verifies "+
					"a signature and ignores its header, which can point to quite different ones.", ins.Name)
				hit.Relate(check.Site, "its program is tested here")
				return
			}
		}
	}
}
