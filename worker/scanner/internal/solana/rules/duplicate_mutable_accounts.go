package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var duplicateMutableAccounts = &rule{
	ID: "duplicate-mutable-accounts", Type: "account-validation", CWE: 694,
	Severity: report.Medium, Confidence: report.MediumConfidence, FundRisk: true,
	Check: perInstruction(func(pass *analysis.Pass, ins *model.Instruction) {
		checkDuplicates(pass, ins)
		checkBlankDuplicates(pass, ins)
		checkStampedDuplicates(pass, ins)
		checkRepeatsInList(pass, ins)
		checkVaultPair(pass, ins)
	}),
}

func checkDuplicates(pass *analysis.Pass, ins *model.Instruction) {
	var written []*model.Account
	for _, account := range ins.Accounts {
		// A new account cannot be one that exists, and `dup` says that a repeat is meant.
		isExempt := account.Fresh() || account.MayRepeat || account.Ever(model.KeyVetted)
		if isExempt || account.Type == "" || account.Generic || !isWritten(account) {
			continue
		}
		if twin := first(written, func(other *model.Account) bool {
			cost := len(other.Links)*len(account.Links) + len(ins.Checks)
			return pass.Budget.Spend(cost) && mayBeSame(ins, other, account)
		}); twin != nil {
			caveat := ""
			if account.Wrapper == model.Typed {
				caveat = " Recent Anchor releases reject this themselves; the source does not say which is used."
			}
			hit := declared(pass.Reportf(firstWrite(account).Site, "`%s` writes both `%s` and `%s`, each a `%s`, and "+
				"nothing stops a caller passing one account as both.%s",
				ins.Name, nameOf(*twin), nameOf(account), account.Type, caveat), account)
			// Two views of the same bytes lose no write, and a copy that is only saved may be meant to repeat.
			isView := account.Wrapper == model.Loader || account.InPlace
			if isView || len(account.Writes) == 0 || len((*twin).Writes) == 0 {
				hit.Severity = report.Low
			}
		}
		written = append(written, account)
	}
}

// checkBlankDuplicates finds two `zero` accounts, which both pass as empty when they are one.
func checkBlankDuplicates(pass *analysis.Pass, ins *model.Instruction) {
	var blank []*model.Account
	for _, account := range ins.Accounts {
		if !account.Blank || account.Linked(func(l model.Link) bool { return l.Own.Kind == model.Key }) {
			continue
		}
		twin := first(blank, func(other *model.Account) bool {
			// Two loaders of the same bytes cannot both be borrowed.
			bothLoad := account.Wrapper == model.Loader && other.Wrapper == model.Loader
			return !bothLoad && !slices.Contains(account.Distinct, other)
		})
		if twin != nil {
			declared(pass.Reportf(account.Point.Site, "`%s` sets up both `%s` and `%s` as `zero` accounts, and "+
				"nothing stops a caller passing one account as both. Recent Anchor releases reject this themselves.",
				ins.Name, nameOf(*twin), nameOf(account)), *twin)
			return
		}
		blank = append(blank, account)
	}
}

// checkStampedDuplicates finds two accounts that a native program finds empty before it has saved either.
func checkStampedDuplicates(pass *analysis.Pass, ins *model.Instruction) {
	var stamped []*model.Account
	for _, account := range ins.Accounts {
		isCopy := account.Wrapper == model.Raw && !account.InPlace && len(account.Saves) > 0
		isFree := !account.Fresh() && !account.Pinned(account.Point)
		if !isCopy || !isFree || !account.Ever(model.Latched) || !initializes(ins, account) && len(stamped) == 0 {
			continue
		}
		twin := first(stamped, func(other *model.Account) bool {
			return other.Type != account.Type && !slices.Contains(account.Distinct, other) && !takeTurns(account, other)
		})
		if twin != nil {
			declared(pass.Reportf(account.Point.Site, "`%s` sets up both `%s` and `%s` after finding them empty, and "+
				"nothing stops a caller passing one account as both.", ins.Name, nameOf(*twin), nameOf(account)), *twin)
			return
		}
		stamped = append(stamped, account)
	}
}

// checkRepeatsInList finds a list of accounts that is added up, in which nothing tells one from the next.
func checkRepeatsInList(pass *analysis.Pass, ins *model.Instruction) {
	if !ins.Handler || !ins.Acts {
		return
	}
	for _, item := range ins.Accounts {
		if !item.Ever(model.Summed) || item.Changed() || item.Ever(model.KeyVetted|model.InCPI|model.Recorded) {
			continue
		}
		// An order or a place among the others may be tested by the address, or by a stored number.
		tellsApart := func(c model.Check) bool {
			return c.Test.Any(func(v *model.Value) bool {
				return v.Account == item && (v.Kind == model.Key || isOrdering(c.Test))
			})
		}
		isIndexed := item.Linked(func(l model.Link) bool {
			return l.Other.Kind != model.Key && l.Other.Kind != model.Const
		})
		if !isIndexed && !slices.ContainsFunc(ins.Checks, tellsApart) {
			pass.Reportf(item.Point.Site, "`%s` adds up a field of each `%s` in a list, and nothing stops a caller "+
				"listing one account many times.", ins.Name, nameOf(item))
		}
	}
}

// isWritten counts mutable state that Anchor saves on exit, changed or not, over whatever was saved before.
func isWritten(account *model.Account) bool {
	isSavedOnExit := account.Wrapper == model.Typed && account.Mutable && account.Closing == nil
	return len(account.Writes) > 0 || isSavedOnExit && account.HoldsState() && !account.Foreign
}

func firstWrite(account *model.Account) model.Point {
	if len(account.Writes) == 0 {
		return account.Point
	}
	return account.Writes[0].Point
}

func mayBeSame(ins *model.Instruction, a, b *model.Account) bool {
	if a.Type != b.Type || firstWrite(a).Branch.Excludes(firstWrite(b).Branch) || slices.Contains(a.Distinct, b) {
		return false
	}
	// A record does not list itself.
	if a.Names(b) || b.Names(a) || takeTurns(a, b) || mustDiffer(ins, a, b) {
		return false
	}
	if a.Seeds != nil && b.Seeds != nil {
		return slices.EqualFunc(a.Seeds, b.Seeds, func(x, y *model.Value) bool {
			// Two indexes that are both tested have most likely been told apart.
			return mayEqual(x, y) && (x.Inputs == y.Inputs || x.Inputs&ins.Compared == 0 || y.Inputs&ins.Compared == 0)
		})
	}
	// State that names both, or tells each apart by a field, does not name one account twice.
	return !a.Linked(func(l model.Link) bool {
		return b.Linked(func(m model.Link) bool {
			return l.Own.Kind == m.Own.Kind && l.Own.Name == m.Own.Name && !mayEqual(l.Other, m.Other)
		})
	})
}

// mustDiffer reports whether some field has to be different, or in order, in two accounts.
func mustDiffer(ins *model.Instruction, a, b *model.Account) bool {
	return ins.LacksChecks || slices.ContainsFunc(ins.Checks, func(c model.Check) bool {
		if c.Test.Kind != model.Condition || len(c.Test.Parts) != 2 {
			return false
		}
		x, y := c.Test.Parts[0], c.Test.Parts[1]
		isPair := x.Account == a && y.Account == b || x.Account == b && y.Account == a
		holdsOfEquals := c.Test.Name == "==" || c.Test.Name == "<=" || c.Test.Name == ">="
		return isPair && x.Kind == model.State && x.Name == y.Name && holdsOfEquals != c.Truth && !c.Branch.Doomed()
	})
}

// takeTurns reports whether each of two accounts is decoded, changed and saved while the other is at rest.
func takeTurns(a, b *model.Account) bool {
	isCopied := func(x *model.Account) bool { return x.Wrapper == model.Raw && !x.InPlace && len(x.Saves) > 0 }
	return isCopied(a) && isCopied(b) && !overwrites(a, b) && !overwrites(b, a)
}

// overwrites reports whether a copy of one account is saved that was decoded before the other was.
func overwrites(account, other *model.Account) bool {
	return slices.ContainsFunc(account.Saves, func(save model.Point) bool {
		var decoded int32
		for _, decode := range account.Decodes {
			if decode.Step < save.Step {
				decoded = decode.Step
			}
		}
		return slices.ContainsFunc(other.Saves, func(p model.Point) bool {
			return decoded < p.Step && p.Step < save.Step
		})
	})
}

func mayEqual(a, b *model.Value) bool {
	switch {
	case a.IsBump() && b.IsBump():
		return true
	case a.Kind == model.Const && b.Kind == model.Const:
		return a.Name == b.Name
	case a.Kind == model.Key && b.Kind == model.Key:
		return !slices.Contains(a.Account.Distinct, b.Account)
	case a.Kind == model.State && b.Kind == model.State && a.Account == b.Account:
		return a.Name == b.Name
	}
	return true
}
