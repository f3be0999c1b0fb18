package rules

import (
	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// checkHomemadeAuthority finds an account that is changed on the word of a record which anybody can open,
// and which has nothing to do with it.
func checkHomemadeAuthority(
	pass *analysis.Pass, ins *model.Instruction, account *model.Account, at *model.Point, effect string,
) (reported bool) {
	key := signingKey(ins, account)
	mayBeTied := account.Ever(model.KeyVetted) || len(account.Links) > 0
	if key == nil || key.Personal || mayBeTied || len(ins.Appointees) > 1 {
		return false
	}
	signer := ins.Appointees[0]
	if len(signer.Links) != 1 || signer.Ever(model.KeyVetted) || signer.Links[0].Other.Kind != model.State {
		return false
	}
	source := signer.Links[0].Other
	record, known := source.Account, ins.Schema.Of(source.Account)
	opening := first(known.Created, func(p model.Precedent) bool { return !p.Instruction.Restricted() })
	isFixed := known.Singleton || record.Seeds.HasKey(account) || record.Stored() || record.Ever(model.KeyVetted)
	if opening == nil || isFixed || record.Changed() {
		return false
	}
	hit := pass.Reportf(at.Site, "`%s` %s on the signature of the `%s` of `%s`, which anyone can create and which "+
		"nothing ties to `%s`.", ins.Name, effect, source.Path(), nameOf(record), nameOf(account))
	cite(declared(hit, account), opening, "creates one").Confidence = withoutPrecedent(ins, report.MediumConfidence)
	return true
}

// checkOpenPayout finds a sum that any signer can name and have paid to themselves, for nothing in return.
func checkOpenPayout(pass *analysis.Pass, ins *model.Instruction) {
	isFree := ins.HasSigner() && !ins.Authorized() && !ins.TakesPayment && !ins.CreatesState && !takesProof(ins)
	isUnknown := func(c *model.CPI) bool { return c.Amount == nil || c.Burns() || pullsPayment(ins, c) }
	if !isFree || !ins.Exposed || len(ins.Unseen) > 0 || ins.AnyCPI(isUnknown) {
		return
	}
	for _, cpi := range ins.CPIs {
		isOwnFunds := cpi.Seeds.HasSigner() || cpi.Mint != nil && cpi.Mint.MayBeNew()
		if !paysAnyone(cpi) || !cpi.Amount.Chosen() || isOwnFunds || cpi.Amount.Inputs&ins.Bounded != 0 {
			continue
		}
		hit := pass.Reportf(cpi.Site, "`%s` pays out as much as the caller asks for, on the signature of `%s`, which "+
			"is compared with nothing.", ins.Name, nameOf(ins.Signers[0]))
		declared(hit, ins.Signers[0]).Confidence = withoutPrecedent(ins, report.MediumConfidence)
		return
	}
}
