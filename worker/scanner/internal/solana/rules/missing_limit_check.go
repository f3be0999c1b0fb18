package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

var missingLimitCheck = &rule{
	ID: "missing-limit-check", Type: "input-validation", CWE: 1284,
	Severity: report.Medium, Confidence: report.MediumConfidence,
	Check: checkLimits,
}

// storedField is one field of one type of account.
type storedField struct {
	model.TypeID
	path string
}

// choice is a number of the caller's that an instruction stores as it comes.
type choice struct {
	ins     *model.Instruction
	account *model.Account
	model.Write
}

func (c choice) field() storedField { return storedField{c.account.TypeID(), c.Path()} }

func checkLimits(pass *analysis.Pass, program *model.Program) {
	var unlimited []choice
	limits := map[storedField]model.Precedent{}
	perAccount(func(pass *analysis.Pass, ins *model.Instruction, account *model.Account) {
		for _, write := range account.Writes {
			c := choice{ins, account, write}
			if bits, _ := model.Width(write.Value.Type); bits == 0 || !c.isStoredAsGiven() {
				continue
			}
			if !pass.Budget.Spend(4 * len(ins.Checks)) {
				return
			}
			if limit := first(ins.Checks, c.isCeiling); limit != nil {
				limits[c.field()] = model.Precedent{Point: limit.Point, Instruction: ins, Account: account}
			} else if c.isUntested() {
				unlimited = append(unlimited, c)
			}
		}
	})(pass, program)
	for _, c := range unlimited {
		limit, known := limits[c.field()]
		// Users may be held to a limit from which the authority is free.
		if !known || c.ins.Restricted() && !limit.Instruction.Restricted() && !limit.Account.MayBeNew() {
			continue
		}
		hit := pass.Reportf(c.Site, "`%s` stores any `%s` in `%s.%s`, though `%s` keeps that field below a limit.",
			c.ins.Name, c.Value.Input.Name, nameOf(c.account), c.Path(), limit.Instruction.Name)
		cite(hit, &limit, "tests it here").Cause = c.field()
		// An authority may be trusted to keep to the limit.
		if isPrivileged(c.ins) {
			hit.Confidence = report.LowConfidence
		}
	}
}

func (c choice) isStoredAsGiven() bool {
	return c.ins.Exposed && c.Op == "=" && c.Field != "" && c.Value.Kind == model.Argument && c.account.HoldsState()
}

// isIt reports whether a value is the number, before or after it is stored.
func (c choice) isIt(v *model.Value) bool {
	return v.Input == c.Value.Input || fieldOf(c.account, c.Field)(v)
}

// isCeiling reports whether a check keeps the number below a constant.
func (c choice) isCeiling(check model.Check) bool {
	lesser, greater := sidesOf(check)
	return lesser != nil && c.isIt(lesser) && greater.Kind == model.Const && check.Binds() &&
		!check.Branch.Excludes(c.Branch)
}

func (c choice) isUntested() bool {
	mayTest := func(check model.Check) bool { return check.Test.Any(c.isIt) && check.Test.Name != "is present" }
	isInSight := len(c.ins.Unseen) == 0 && !c.account.Ever(model.ContentsVetted) && !c.ins.LacksChecks
	return isInSight && c.Value.Inputs&c.ins.Capped == 0 && !slices.ContainsFunc(c.ins.Checks, mayTest)
}

// sidesOf takes a check that orders two values apart. It returns nil for any other.
func sidesOf(check model.Check) (lesser, greater *model.Value) {
	if !isOrdering(check.Test) {
		return nil, nil
	}
	lesser, greater = check.Test.Parts[0], check.Test.Parts[1]
	if (check.Test.Name[0] == '<') != check.Truth {
		return greater, lesser
	}
	return lesser, greater
}
