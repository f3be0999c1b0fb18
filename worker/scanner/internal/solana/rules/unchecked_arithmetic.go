package rules

import (
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/solana/roles"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var uncheckedArithmetic = &rule{
	ID: "unchecked-arithmetic", Type: "arithmetic", CWE: 190,
	Severity: report.Low, Confidence: report.MediumConfidence,
	Check: perInstruction(checkArithmetic),
}

var (
	positions = words.Of("index idx offset len length size space bump decimals")
	times     = words.Of("time timestamp ts at slot epoch start end deadline expiry")
)

// inFunction is the cause that all of one function's operations share.
type inFunction struct {
	file *analysis.File
	name string
}

func checkArithmetic(pass *analysis.Pass, ins *model.Instruction) {
	var moved model.InputSet
	for _, cpi := range ins.CPIs {
		if cpi.Amount != nil {
			moved |= cpi.Amount.Inputs
		}
	}
	if len(ins.Operations) == 0 || !pass.Budget.Spend(len(ins.Checks)) {
		return
	}
	bounded := ins.Bounded &^ onlyFloored(ins)
	for _, op := range ins.Operations {
		free := (op.Left.Inputs | op.Right.Inputs) &^ bounded
		switch {
		case isUncoveredDebit(pass, ins, op):
			free = op.Right.Inputs
		case op.Op == "as" && op.Left.Name == "*" && isCharged(ins, op):
			// That a quantity is in stock says nothing about its price.
			free = op.Left.Inputs &^ ins.Capped
		case op.Op == "as" && mayTurnNegative(pass, ins, op):
			free = op.Left.Inputs &^ ins.Capped
		case op.Op == "*" && op.Left.Inputs|op.Right.Inputs == 0:
			checkStoredProduct(pass, ins, op)
		case op.Op == "-" && op.Left.Inputs|op.Right.Inputs == 0:
			checkReportedDifference(pass, ins, op)
		}
		input := ins.Input(free)
		isFractional := (op.Left.Origin|op.Right.Origin)&model.Fractional != 0
		if input == nil || isFractional || input.Type == "usize" {
			continue
		}
		var hit *analysis.Hit
		if op.Op == "as" {
			hit = checkCast(pass, ins, op, input)
		} else if mayOverflow(op, moved) && !isPartOfCheckedTotal(ins, op) {
			hit = reportOverflow(pass, op, input)
			if hit != nil && op.Op == "+" && op.Left.Kind == model.State && isDeposited(ins, op.Right) {
				// A sum of real tokens fits in 64 bits, unless the same ones are counted again and again.
				hit.Severity = report.Low
			}
		}
		if hit == nil {
			continue
		}
		hit.Cause = inFunction{op.File, op.Function}
		if positions.Ends(roles.Noun(input.Name)) {
			hit.Confidence = report.LowConfidence
		}
	}
}

// checkStoredProduct finds a stored amount that is multiplied in 64 bits, in a crate that is known to wrap.
func checkStoredProduct(pass *analysis.Pass, ins *model.Instruction, op model.Operation) {
	amount, factor := op.Left, op.Right
	if amount.Kind != model.State || !isAmount(ins, amount) {
		amount, factor = factor, amount
	}
	isVariable := factor.From(model.FromState) && !factor.From(model.Fractional)
	isWord := amount.Kind == model.State && amount.Type == "u64"
	if !wrapsAround(op) || !isWord || !isAmount(ins, amount) || !isVariable {
		return
	}
	hit := pass.Reportf(op.Site, "`%s` multiplies the amount in `%s.%s` in 64 bits, which wraps around because the "+
		"release profile lacks `overflow-checks`.", quote(op.Point), nameOf(amount.Account), amount.Path())
	hit.Severity, hit.Cause = report.Medium, inFunction{op.File, op.Function}
}

// checkReportedDifference finds a payout of one figure in a message less another, which its sender may have made the
// greater, in a crate that is known to wrap.
func checkReportedDifference(pass *analysis.Pass, ins *model.Instruction, op model.Operation) {
	if !wrapsAround(op) || op.Right.Kind != model.State || !pass.Budget.Spend(sizeOf(ins)) {
		return
	}
	isIt := func(v *model.Value) bool { return slices.Equal(v.Parts, []*model.Value{op.Left, op.Right}) }
	isMinted := ins.AnyCPI(func(c *model.CPI) bool { return c.Mints() && c.PaysOut() && mayBe(c.Amount, isIt) })
	if isMinted && !tests(ins, op.Right.Same) {
		hit := pass.Reportf(op.Site, "Nothing holds `%s.%s` below `%s` in `%s`, which wraps around to a vast sum to "+
			"mint, because the release profile lacks `overflow-checks`.",
			nameOf(op.Right.Account), op.Right.Path(), op.Left.Path(), quote(op.Point))
		hit.Severity, hit.Cause = report.Medium, inFunction{op.File, op.Function}
	}
}

func wrapsAround(op model.Operation) bool {
	return op.File.OverflowChecks != nil && !*op.File.OverflowChecks && !op.Checked
}

// onlyFloored returns the inputs of which all that is asked is that they reach some minimum.
func onlyFloored(ins *model.Instruction) model.InputSet {
	var floored, otherwise model.InputSet
	for _, check := range ins.Checks {
		lesser, greater := sidesOf(check)
		switch {
		case check.Branch.Doomed():
		case lesser != nil && lesser.Inputs == 0 && greater.Kind == model.Argument && check.IsDemand():
			floored |= greater.Inputs
		default:
			otherwise |= check.Test.Inputs
		}
	}
	for _, op := range ins.Operations {
		if op.Op == "checked_sub" {
			otherwise |= op.Right.Inputs
		}
	}
	if ins.LacksChecks {
		return 0
	}
	return floored &^ otherwise &^ ins.Capped
}

// isUncoveredDebit reports whether a sum is taken from a user's balance that was compared only with other figures.
func isUncoveredDebit(pass *analysis.Pass, ins *model.Instruction, op model.Operation) bool {
	subtracts := (op.Op == "-" || op.Op == "wrapping_sub") && op.Left.Kind == model.State && op.Right.Inputs != 0
	return subtracts && ins.Handler && isHoldersBalance(ins, op.Left) && !isCovered(pass, ins, op)
}

// isCovered reports whether a sum that is subtracted from a balance may be held to something in the same record.
func isCovered(pass *analysis.Pass, ins *model.Instruction, debit model.Operation) bool {
	sum := debit.Right
	isOfRecord := func(v *model.Value) bool { return v.Account == debit.Left.Account }
	if sum.Inputs&ins.Capped != 0 || sum.Any(isOfRecord) || !pass.Budget.Spend(len(ins.Checks)+len(ins.Operations)) {
		return true
	}
	mayFail := func(op model.Operation) bool { return op.Checked && op.Op != "saturating_sub" && isOfRecord(op.Left) }
	isLimit := func(c model.Check) bool { return c.Test.Inputs&sum.Inputs != 0 && c.Test.Any(isOfRecord) }
	return ins.LacksChecks || slices.ContainsFunc(ins.Operations, mayFail) ||
		slices.ContainsFunc(ins.Checks, isLimit)
}

// isCallersPayment reports whether the caller transfers an amount that is on record.
func isCallersPayment(c *model.CPI) bool { return c.Moves() && c.PaidByCaller() && c.Amount != nil }

func isDeposited(ins *model.Instruction, amount *model.Value) bool {
	return ins.TakesPayment && ins.AnyCPI(func(c *model.CPI) bool {
		return isCallersPayment(c) && c.Amount.Same(amount)
	})
}

// isPartOfCheckedTotal reports whether what is added to one holding is also added to the supply of them all,
// which the code tests for overflow.
func isPartOfCheckedTotal(ins *model.Instruction, op model.Operation) bool {
	if op.Op != "+" || op.Left.Account == nil || op.Right.Inputs&ins.Totalled == 0 {
		return false
	}
	return !op.Left.Account.IsMint() && !ins.Schema.Of(op.Left.Account).Parent
}

func reportOverflow(pass *analysis.Pass, op model.Operation, input *model.Input) (hit *analysis.Hit) {
	const unbounded = "Nothing bounds the caller's `%s` in `%s`, which wraps around %s `overflow-checks`."
	switch checked := op.File.OverflowChecks; {
	case strings.HasPrefix(op.Op, "wrapping_"):
		hit = pass.Reportf(op.Site, "`%s` wraps around when the caller's `%s` is too large.",
			quote(op.Point), input.Name)
	case checked == nil:
		return pass.Reportf(op.Site, unbounded, input.Name, quote(op.Point), "unless the crate is built with")
	case *checked:
		// The manifest makes an overflow end the transaction.
		return nil
	default:
		hit = pass.Reportf(op.Site, unbounded, input.Name, quote(op.Point), "because the release profile lacks")
	}
	hit.Severity = report.Medium
	return hit
}

// mayOverflow takes the inputs that decide how much is paid, minted or burnt.
func mayOverflow(op model.Operation, moved model.InputSet) bool {
	left, right := op.Left, op.Right
	if op.Op == "%" || op.Checked || words.Capitalized(left.Type) || left.Type == "usize" {
		return false
	}
	// With a constant, only a price times the caller's quantity grows fast enough.
	if left.Kind == model.Const {
		left, right = right, left
	}
	if right.Kind == model.Const {
		isQuantity := left.Kind == model.Argument && left.Type == "u64" && !left.Widened
		return op.Op == "*" && isQuantity && words.Capitalized(right.Name)
	}
	// Two amounts that were widened first cannot overflow when added or multiplied.
	if bits, _ := model.Width(left.Type); op.Op != "-" && left.Widened && (bits == 128 || right.Widened) {
		return false
	}
	stored := left.Kind == model.State && !times.In(left.Name) && right.Kind == model.Argument
	// A sum and its fee both grow with the amount.
	bothGrow := op.Op != "-" && left.Inputs&right.Inputs&moved != 0
	isPrice := op.Op == "*" && left.Kind == model.Argument && right.Kind == model.State && left.Inputs&moved != 0
	hasBalance := left.From(model.FromBalance) || right.From(model.FromBalance)
	return stored || bothGrow || isPrice || hasBalance || left.Chosen() && right.Chosen()
}
