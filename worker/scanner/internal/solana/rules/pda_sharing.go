package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/roles"
)

var pdaSharing = &rule{
	ID: "pda-sharing", Type: "access-control", CWE: 653,
	Severity: report.Medium, Confidence: report.LowConfidence, FundRisk: true,
	Check: perInstruction(func(pass *analysis.Pass, ins *model.Instruction) {
		checkSharedSigner(pass, ins)
		for _, account := range ins.Accounts {
			checkSeedBoundary(pass, ins, account)
		}
	}),
}

func checkSharedSigner(pass *analysis.Pass, ins *model.Instruction) {
	// Where the caller pays in, the program is trading with its own funds.
	if !ins.Handler || ins.TakesPayment {
		return
	}
	isMintSeed := func(seed *model.Value) bool { return isMint(ins, seed) }
	isOwnSeed := func(seed *model.Value) bool { return seed.Kind != model.Const && !seed.IsBump() && !isMintSeed(seed) }
	for _, cpi := range ins.CPIs {
		isSignedTransfer := cpi.Signed && cpi.Moves() && cpi.Target == model.TokenProgram
		if !isSignedTransfer || cpi.From == nil || cpi.To == nil || slices.ContainsFunc(cpi.Seeds, isOwnSeed) {
			continue
		}
		byMint := slices.ContainsFunc(cpi.Seeds, isMintSeed)
		paysAnyone := !cpi.To.Pinned(cpi.Point) && !ins.Authorized()
		switch {
		// A record that signs for a vault which it or one of its children names is the only one that can.
		case cpi.Authority != nil && isVaultOf(cpi.Authority, cpi.From):
		// As a delegate, the program takes the caller's tokens into a vault of its own.
		case !byMint && cpi.To.Seeds != nil && !cpi.To.SeededBySigner():
		case byMint && (hangsOnOpenRecord(cpi.From) || hangsOnOpenRecord(cpi.To) || paysAnyone):
			pass.Reportf(cpi.Site, "`%s` signs a transfer out of `%s` with an address derived from the mint alone, "+
				"which every vault of that mint shares.", ins.Name, nameOf(cpi.From))
		case !byMint && !hasKnownMint(cpi.From, cpi.Point) && !ins.Restricted():
			pass.Reportf(cpi.Site, "`%s` signs a transfer with one program-wide address, and the caller picks which "+
				"of its token accounts is `%s`.", ins.Name, nameOf(cpi.From)).Cause = cpi.From
		}
	}
}

// checkSeedBoundary finds two texts of the caller's that follow each other among the seeds, which are joined
// before they are hashed.
func checkSeedBoundary(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
	isText := func(seed *model.Value) bool {
		return seed.Kind == model.Argument && (seed.Type == "String" || seed.Type == "Vec" || seed.Type == "str")
	}
	if !account.MayBeNew() || account.SeededBySigner() {
		return
	}
	for i := 1; i < len(account.Seeds); i++ {
		if a, b := account.Seeds[i-1], account.Seeds[i]; isText(a) && isText(b) {
			hit := pass.Reportf(account.Point.Site, "`%s` derives `%s` from `%s` and `%s` with nothing between them, "+
				"so different pairs share one address.", ins.Name, nameOf(account), a.Input.Name, b.Input.Name)
			hit.Confidence, hit.FundRisk = report.MediumConfidence, false
			return
		}
	}
}

// isMint reports whether a seed is the address of a mint. Of a field that no instruction explains, the name must tell.
func isMint(ins *model.Instruction, seed *model.Value) bool {
	switch seed.Kind {
	case model.Key:
		return seed.Account.IsMint()
	case model.State:
		isOfMint := func(p model.Precedent) bool { return p.Account.IsMint() }
		if key := ins.Schema.Of(seed.Account).Key(seed.Path()); key != nil {
			return slices.ContainsFunc(key.Assigned, isOfMint) || slices.ContainsFunc(key.Compared, isOfMint)
		}
		return roles.Noun(seed.Name) == "mint"
	}
	return false
}

// hangsOnOpenRecord reports whether the account is named by a record of which there can be many.
func hangsOnOpenRecord(account *model.Account) bool {
	return account.Linked(func(l model.Link) bool {
		return l.Own.Kind == model.Key && l.Other.Kind == model.State && !l.Other.Account.Pinned(l.Point)
	})
}

func isVaultOf(record, vault *model.Account) bool {
	return record.Names(vault) || record.HoldsState() && vault.Linked(func(l model.Link) bool {
		return l.Own.Kind == model.Key && l.Other.Kind == model.State && l.Other.Account.Names(record)
	})
}
