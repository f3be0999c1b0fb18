package rules

import (
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var callCannotSucceed = &rule{
	ID: "call-cannot-succeed", Type: "denial-of-service", CWE: 628,
	Severity: report.Medium, Confidence: report.HighConfidence, FundRisk: true,
	Check: perInstruction(func(pass *analysis.Pass, ins *model.Instruction) {
		if !ins.Handler {
			return
		}
		for _, cpi := range ins.CPIs {
			checkSigningRecord(pass, ins, cpi)
		}
		for _, account := range ins.Accounts {
			checkStoredBumpIsSet(pass, ins, account)
		}
	}),
}

// checkSigningRecord finds a call that needs something of one of the program's own accounts which it cannot give.
func checkSigningRecord(pass *analysis.Pass, ins *model.Instruction, cpi *model.CPI) {
	record := cpi.Authority
	if record == nil || cpi.Amount == nil || !record.Declared || record.Decl == nil || record.Foreign {
		return
	}
	created := ins.Schema.Of(record).Created
	isDerived := record.Seeds != nil || len(created) > 0 && created[0].Account.Seeds != nil
	switch {
	case record.Wrapper == model.Raw || record.Ever(model.Closed):
	case len(record.Decl.Item.Fields) == 0 && !record.HasAnchorTag():
		// It may hold no data at all.
	case cpi.Target == model.SystemProgram:
		declared(pass.Reportf(cpi.Site, "`%s` has the system program take lamports from `%s`, which it refuses to do "+
			"for an account that holds data.", ins.Name, nameOf(record)), record)
	case cpi.Target != model.TokenProgram || !isDerived || record.Ever(model.Signed):
	case !cpi.Signed && ins.AnyCPI(func(c *model.CPI) bool { return c.Signed && c.Authority == record }):
		// This is the other arm of a helper that signs if it is given seeds.
	case !cpi.Signed:
		declared(pass.Reportf(cpi.Site, "`%s` makes this call on the authority of `%s`, a program address, and "+
			"passes no seeds to sign with.", ins.Name, nameOf(record)), record)
	case hasOtherPrefix(cpi.Seeds, record, created):
		declared(pass.Reportf(cpi.Site, "`%s` signs for `%s` with seeds that start with %s, which are not those of "+
			"its address.", ins.Name, nameOf(record), cpi.Seeds[0].Name), record)
	}
}

// hasOtherPrefix reports whether a call's seeds have none of the literals with which the record's address starts.
func hasOtherPrefix(seeds model.Seeds, record *model.Account, created []model.Precedent) bool {
	differs := func(own model.Seeds) bool {
		isPrefix := func(v *model.Value) bool {
			return strings.TrimPrefix(v.Name, "b") == strings.TrimPrefix(own[0].Name, "b")
		}
		return len(own) > 0 && isText(own[0]) && isText(seeds[0]) && !slices.ContainsFunc(seeds, isPrefix)
	}
	if record.Seeds != nil {
		return differs(record.Seeds)
	}
	return !slices.ContainsFunc(created, func(p model.Precedent) bool { return !differs(p.Account.Seeds) })
}

func isText(v *model.Value) bool { return v.Kind == model.Const && strings.HasSuffix(v.Name, `"`) }

// checkStoredBumpIsSet finds an address that is derived with a bump which the account was never given.
func checkStoredBumpIsSet(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
	field, known := account.BumpField, ins.Schema.Of(account)
	if field == "" || account.Foreign || account.Field(field) == nil || len(known.Created) == 0 {
		return
	}
	if slices.Contains(known.Varied, field) || !known.IsWhollyKnown() {
		return
	}
	hit := pass.Reportf(account.Point.Site, "`%s` derives the address of `%s` with `%[2]s.%s`, which no instruction "+
		"sets, so it stays 0 and the address does not match.", ins.Name, nameOf(account), field)
	cite(hit, &known.Created[0], "creates the account").Cause = account.Field(field)
	hit.Confidence = report.MediumConfidence
}
