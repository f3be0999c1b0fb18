package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var typeCosplay = &rule{
	ID: "type-cosplay", Type: "account-validation", CWE: 843,
	Severity: report.High, Confidence: report.HighConfidence, FundRisk: true,
	Check: checkCosplay,
}

func checkCosplay(pass *analysis.Pass, program *model.Program) {
	enums := storedEnums(program)
	perAccount(func(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
		decode := first(account.Decodes, func(d model.Decode) bool {
			// Borsh tests an enum's own tag, which is enough when one enum covers every account.
			return d.Untagged && (d.Decl == nil || !d.Decl.Item.Enum || enums > 1)
		})
		if decode == nil || account.Fresh() || isBlankAtFirst(ins, account) || account.Pinned(decode.Point) {
			return
		}
		if sysvarOf(account) != "" || account.IsToken() || account.IsMint() {
			return
		}
		isEnum := decode.Decl != nil && decode.Decl.Item.Enum
		if account.Has(model.TagChecked, decode.Point) && (!isEnum || account.Wrapper >= model.Typed) {
			return
		}
		typ := cmp.Or(decode.Type, "its expected type")
		hit := declared(pass.Reportf(decode.Site, "`%s` decodes `%s` as `%s` with %s and tests no type tag, so "+
			"another kind of account that fits the layout passes for one.",
			ins.Name, nameOf(account), typ, describeDecoder(decode.Function)), account)
		switch rival := slices.IndexFunc(program.StoredTypes, func(name string) bool { return name != decode.Type }); {
		case decode.Decl == nil && !isAnchorDecoder(decode.Function):
			// The type is absent. It may be an enum, or test its own tag as it is decoded.
			hit.Severity, hit.Confidence = report.Low, report.MediumConfidence
		case rival >= 0:
		case decode.Decl != nil && ins.Exposed:
			// No second type is in sight to pose as this one.
			hit.Severity, hit.Confidence = report.Low, report.LowConfidence
		default:
			hit.Confidence = report.MediumConfidence
		}
	})(pass, program)
}

// isBlankAtFirst reports whether an initialiser refuses an account whose header says that it is in use.
func isBlankAtFirst(ins *model.Instruction, account *model.Account) bool {
	setsHeader := func(w model.Write) bool { return w.Field != "" && w.Value.Kind == model.Record }
	return account.Ever(model.Latched) && account.AnyWrite(setsHeader) && initializes(ins, account)
}

func describeDecoder(function string) string {
	if strings.Contains(function, " ") {
		return function
	}
	return "`" + function + "`"
}

func storedEnums(program *model.Program) int {
	enums := map[string]bool{}
	for _, ins := range program.Instructions {
		for _, account := range ins.Accounts {
			for _, decode := range account.Decodes {
				if decode.Decl != nil && decode.Decl.Item.Enum {
					enums[decode.Type] = true
				}
			}
		}
	}
	return len(enums)
}

func isAnchorDecoder(function string) bool {
	return strings.HasPrefix(function, "try_deserialize") || function == "try_from_unchecked"
}
