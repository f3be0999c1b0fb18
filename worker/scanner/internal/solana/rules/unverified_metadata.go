package rules

import (
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var unverifiedMetadata = &rule{
	ID: "unverified-metadata", Type: "account-validation", CWE: 345,
	Severity: report.High, Confidence: report.HighConfidence, FundRisk: true,
	Check: perAccount(checkMetadata),
}

func checkMetadata(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
	isMetaplex := account.Decl == nil && (account.Type == "Metadata" || account.Type == "MetadataAccount")
	if !isMetaplex || !ins.Handler || !ins.Acts || account.Ever(model.InCPI) {
		return
	}
	claim := first(account.Links, func(l model.Link) bool { return namesIssuer(l.Own) && l.Binds() })
	isFlag := func(v *model.Value) bool { return v.Account == account && v.Name == "verified" }
	if claim == nil {
		checkAnyIssuer(pass, ins, account, isFlag)
		return
	}
	switch {
	case account.Ever(model.ContentsVetted):
	case !tests(ins, isFlag):
		declared(pass.Reportf(claim.Site, "`%s` trusts `%s.%s` without testing `verified`, and anyone can mint a "+
			"token that names any collection or creator.", ins.Name, nameOf(account), claim.Own.Path()), account)
	case !account.Pinned(claim.Point) && !account.Compares("mint"):
		hit := pass.Reportf(account.Point.Site, "`%s` ties `%s` to no mint, so a caller can show a genuine token's "+
			"metadata beside a token of their own making.", ins.Name, nameOf(account))
		hit.Relate(claim.Site, "it is trusted here").Confidence = report.MediumConfidence
	}
}

// checkAnyIssuer finds metadata that has to be verified, no matter by whom.
func checkAnyIssuer(
	pass *analysis.Pass, ins *model.Instruction, account *model.Account, isFlag func(*model.Value) bool,
) {
	test := first(ins.Checks, func(c model.Check) bool { return c.IsDemand() && c.Test.Any(isFlag) })
	isIssuer := func(v *model.Value) bool { return v.Account == account && namesIssuer(v) }
	isKept := ins.AnyAccount(func(a *model.Account) bool {
		isSeed := slices.ContainsFunc(a.Seeds, func(seed *model.Value) bool { return seed.Any(isIssuer) })
		return isSeed || a.AnyWrite(func(w model.Write) bool { return w.Value.Any(isIssuer) })
	})
	if test == nil || isKept || tests(ins, isIssuer) || account.Ever(model.ContentsVetted) {
		return
	}
	hit := pass.Reportf(test.Site, "`%s` tests that `%s` is verified and never by whom, so a token of any "+
		"collection or creator will do.", ins.Name, nameOf(account))
	declared(hit, account).Confidence = report.MediumConfidence
}

// namesIssuer reports whether a field is one that a token's minter fills in, and its issuer then has to verify.
func namesIssuer(field *model.Value) bool {
	if field.Kind != model.State {
		return false
	}
	return field.Path() == "collection.key" || strings.HasSuffix(field.Path(), "creators.address")
}
