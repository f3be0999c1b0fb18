package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var reinitialization = &rule{
	ID: "reinitialization", Type: "access-control", CWE: 665,
	Severity: report.High, Confidence: report.HighConfidence, FundRisk: true,
	Check: perAccount(func(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
		checkReinitialization(pass, ins, account)
		checkReusableReceipt(pass, ins, account)
	}),
}

// mostOfASetter is how many fields an instruction may write and still pass for a setter, where the type is absent.
const mostOfASetter = 4

// initializes reports whether the instruction fills in, from scratch and with an owner, an account that
// it does not create. It decides which rule reports an unguarded write, since an initialiser is mended in
// another way than a setter.
func initializes(ins *model.Instruction, account *model.Account) bool {
	if len(account.Writes) == 0 || ins.CreatesState && !account.InitIfNeeded {
		return false
	}
	if isStamped(account) {
		return true
	}
	isOwn := stateOf(account)
	isUpdate := func(w model.Write) bool { return w.Op != "=" || w.Value.Any(isOwn) }
	storesWallet := func(w model.Write) bool {
		return appoints(account, w) || w.Field == "" && w.Value.Kind == model.Key
	}
	if account.AnyWrite(isUpdate) || !account.AnyWrite(storesWallet) {
		return false
	}
	if account.Decl == nil {
		fillsIn := len(account.Writes) > mostOfASetter || account.Ever(model.Latched)
		return signingKey(ins, account) == nil || fillsIn && account.Wrapper == model.Raw
	}
	// A setter changes a field or two of an account that has come from somewhere.
	isNeverCreated := len(ins.Schema.Of(account).Created) == 0 && ins.Exposed && signingKey(ins, account) == nil
	return 2*fieldsWritten(account) > len(account.Decl.Item.Fields) || isNeverCreated && account.Wrapper == model.Raw
}

// fieldsWritten counts the account's own fields that change, however many parts of each do.
func fieldsWritten(account *model.Account) int {
	var fields []string
	for _, w := range account.Writes {
		if field, _, _ := strings.Cut(w.Path(), "."); !slices.Contains(fields, field) {
			fields = append(fields, field)
		}
	}
	return len(fields)
}

// isStamped reports whether a native program marks the account as in use, having tested that mark, and fills it in.
func isStamped(account *model.Account) bool {
	const markAndTwoFields = 3
	return account.Wrapper == model.Raw && account.Ever(model.Latched) &&
		len(account.Writes) >= markAndTwoFields && !account.AnyWrite(isSum)
}

func checkReinitialization(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
	if len(account.Writes) == 0 || account.Fresh() || !account.InitIfNeeded && !initializes(ins, account) {
		return
	}
	write := first(account.Writes, func(w model.Write) bool {
		return !account.Has(model.FreshnessChecked, w.Point) && takesOver(ins, account, w)
	})
	// Its present authority, or the program's, may set an account up again, though not wipe it in passing.
	if write == nil || ins.Restricted() && (write.Value.Kind != model.Const || !account.InitIfNeeded) {
		return
	}
	how := "never checks that the account is new"
	if account.InitIfNeeded {
		how = "`init_if_needed` also accepts an account that is in use"
	}
	hit := declared(pass.Reportf(write.Site, "`%s` overwrites `%s.%s` and %s, so calling it again resets live state.",
		ins.Name, nameOf(account), cmp.Or(write.Field, "data"), how), account)
	hit.Confidence = report.MediumConfidence
	if account.InitIfNeeded {
		hit.Cause = account
	}
	if appoints(account, *write) {
		hit.Confidence = byName(write.Field)
	}
}

// takesOver reports whether repeating the write would hand over the account or wipe a balance.
func takesOver(ins *model.Instruction, account *model.Account, w model.Write) bool {
	switch {
	case w.Op != "=" || w.Holder != nil:
		return false
	// A counter that starts again once it is full is in the course of business.
	case w.Branch != nil && isOrdering(w.Branch.Test) && w.Branch.Test.Any(fieldOf(account, w.Field)):
		return false
	case appoints(account, w):
		// An address derived from the key that it stores can only ever store that key.
		return (w.Value.Kind != model.Key || !account.Seeds.HasKey(w.Value.Account)) && !account.SeededBySigner()
	case w.Value.IsZero() && w.Field != "":
		return !ins.Restricted() || isCounter(ins, account, w)
	case isCounter(ins, account, w):
		return w.Value.Kind == model.Const || w.Value.Chosen()
	}
	isChoice := ins.IsChoice(w.Value) || w.Field == "" && w.Value.Kind == model.Key
	isOpen := !account.SeededBySigner() && !ins.Restricted()
	return isChoice && isOpen && initializes(ins, account) && appointment(ins, account) == nil
}

func isCounter(ins *model.Instruction, account *model.Account, w model.Write) bool {
	return slices.Contains(ins.Schema.Of(account).Counters, w.Field)
}
