// Package rules holds the Solana rules. Each has its explanation beside it, and fixtures in
// ../testdata.
package rules

import (
	"cmp"
	"embed"

	"github.com/assay/assay/shared/source"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

//go:embed *.md
var explanations embed.FS

type rule = analysis.Rule[*model.Program]

// All is every Solana rule.
var All = analysis.NewRuleSet(source.Rust, explanations,
	missingSignerCheck, missingOwnerCheck, missingAuthorityBinding, typeCosplay, reinitialization,
	unprotectedInitializer, arbitraryCPI, duplicateMutableAccounts, nonCanonicalBump, pdaSharing,
	insecureAccountClose, uncheckedSysvar, staleAccountAfterCPI, uncheckedArithmetic, divideBeforeMultiply,
	unsafeOraclePrice, missingSlippageCheck, uncheckedTokenMint, weakRandomness, missingAccountBinding,
	uncheckedTokenOwner, prefundedAccount, unsavedWrite, roundingFavoursCaller, transferFeeIgnored,
	strictBalanceEquality, missingStateCheck, missingPairedUpdate, rateChangedWithoutAccrual,
	unusedParameter, payoutNotDeducted, unverifiedMetadata, ineffectiveCheck, callCannotSucceed,
	closedWithBalance, missingLimitCheck, accountTooSmall, uncheckedSignatureOffsets, pauseNotEnforced, narrowProduct,
	fieldNeverSet, duplicateSigners,
)

// costOf is the work of a check that looks at every account or call from each account, at every call from each
// operation, and at every pair of a payment and a call from each payment.
func costOf(ins *model.Instruction) int {
	const mostCounted = 1 << 16
	accounts, calls, payments := 1+len(ins.Accounts), len(ins.CPIs), min(ins.Payments, mostCounted)
	return accounts*(accounts+calls) + (len(ins.Operations)*min(payments, 1)+payments*payments)*calls/32
}

// sizeOf is the work of going once through all that an instruction tests, writes and calls.
func sizeOf(ins *model.Instruction) int {
	const valueSteps = 4
	records := len(ins.Checks) + len(ins.CPIs)
	for _, account := range ins.Accounts {
		records += 1 + len(account.Writes)
	}
	return valueSteps * records
}

// perInstruction charges for the check.
func perInstruction(check func(*analysis.Pass, *model.Instruction)) func(*analysis.Pass, *model.Program) {
	return func(pass *analysis.Pass, program *model.Program) {
		for _, ins := range program.Instructions {
			if !pass.Budget.Spend(costOf(ins)) {
				return
			}
			if !ins.Aborts {
				check(pass, ins)
			}
		}
	}
}

func perAccount(check func(*analysis.Pass, *model.Instruction, *model.Account)) func(*analysis.Pass, *model.Program) {
	return perInstruction(func(pass *analysis.Pass, ins *model.Instruction) {
		for _, account := range ins.Accounts {
			check(pass, ins, account)
		}
	})
}

// first returns the first record that passes the test, or nil.
func first[T any](records []T, test func(T) bool) *T {
	for i := range records {
		if test(records[i]) {
			return &records[i]
		}
	}
	return nil
}

// nameOf is what a description calls an account: its name, or the code that picks it.
func nameOf(account *model.Account) string { return cmp.Or(account.Name, quote(account.Point)) }

func quote(at model.Point) string { return at.Span.Excerpt(at.File.Text) }

// declared points a finding at the account's declaration.
func declared(hit *analysis.Hit, account *model.Account) *analysis.Hit {
	return hit.Relate(account.Point.Site, "`"+nameOf(account)+"` is declared here")
}

// cite points a finding at what another instruction does.
func cite(hit *analysis.Hit, precedent *model.Precedent, does string) *analysis.Hit {
	return hit.Relate(precedent.Site, "`"+precedent.Instruction.Name+"` "+does)
}
