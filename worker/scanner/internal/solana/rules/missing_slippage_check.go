package rules

import (
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var missingSlippageCheck = &rule{
	ID: "missing-slippage-check", Type: "front-running", CWE: 20,
	Severity: report.Medium, Confidence: report.HighConfidence, FundRisk: true,
	Check: perInstruction(checkSlippage),
}

var (
	trades     = words.Of("swap buy sell exchange trade")
	bounds     = words.Of("min minimum max maximum limit threshold")
	quantities = words.Of("out output in input amount amounts receive received return price cost tokens lp shares sol")
	slippage   = words.Of("slippage")
	quotes     = words.Of("quote preview simulate estimate calculate compute get")
)

func isLimit(name string) bool { return slippage.In(name) || bounds.In(name) && quantities.In(name) }

func checkSlippage(pass *analysis.Pass, ins *model.Instruction) {
	for _, call := range ins.Calls {
		checkZeroLimit(pass, ins, call.Point, call.Name, call.Args)
	}
	for _, cpi := range ins.CPIs {
		checkZeroLimit(pass, ins, cpi.Point, cpi.Name, cpi.Args)
	}
	if !ins.Handler || quotes.Starts(ins.Name) || !ins.Acts && !trades.In(ins.Name) {
		return
	}
	limited := ins.OutputLimited
	if limited {
		checkLimitBeforeFee(pass, ins)
	}
	for _, input := range ins.Inputs {
		limited = checkIgnoredLimit(pass, ins, input) || limited || isLimit(input.Name)
	}
	if limited || !trades.In(ins.Name) && !exchanges(ins) {
		return
	}
	if at := pricedFromReserves(ins); at != nil {
		pass.Reportf(at.Site, "`%s` prices the trade from the pool's reserves and takes no limit from the caller, so "+
			"it can be sandwiched.", ins.Name).
			Confidence = report.MediumConfidence
	}
}

// checkIgnoredLimit finds a number that a trade takes, and at most compares with zero. Where the trade is priced
// from the reserves and has no other limit, that is evidence enough. Elsewhere the names have to tell.
func checkIgnoredLimit(pass *analysis.Pass, ins *model.Instruction, input *model.Input) (reported bool) {
	bits, _ := model.Width(input.Type)
	isIdle := bits > 0 && ins.Drops(input) && (!ins.Heeded(input) || isOnlyHeldToConstants(ins, input))
	isCalledOne := isLimit(input.Name) && (isIdle || !ins.Heeded(input))
	if !isIdle && !isCalledOne {
		return false
	}
	isPriced := pricedFromReserves(ins) != nil
	isUnlimited := isPriced && ins.Acts && !ins.OutputLimited && bits >= 64
	// The data of a call to another program may carry the limit out of sight.
	settlesItself := ins.Payments > 0 && !makesOtherCalls(ins)
	isCalledTrade := isPriced || settlesItself || trades.In(ins.Name) || slippage.In(input.Name)
	if !isUnlimited && (!isCalledOne || !isCalledTrade) {
		return false
	}
	hit := pass.Reportf(input.Site, "`%s` accepts the limit `%s` and never enforces it, so the trade goes through "+
		"at any price.", ins.Name, input.Name)
	hit.Cause = input.Term
	if !isCalledOne {
		hit.Confidence = report.MediumConfidence
	}
	return true
}

// isOnlyHeldToConstants tells a test such as `limit > 0` from one that holds a price below the limit.
func isOnlyHeldToConstants(ins *model.Instruction, input *model.Input) bool {
	return input.Bit&onlyFloored(ins) != 0 && !slices.ContainsFunc(ins.Checks, func(c model.Check) bool {
		lesser, greater := sidesOf(c)
		// A sum of variables that start at 0 looks like a constant, and has no name.
		return lesser != nil && greater.Input == input && (lesser.Kind != model.Const || lesser.Name == "")
	})
}

// checkLimitBeforeFee finds a minimum that is held against a sum of which the caller gets only a part.
func checkLimitBeforeFee(pass *analysis.Pass, ins *model.Instruction) {
	for _, p := range ins.Payouts {
		isNet := isDifference(p.Amount) && p.Amount.Parts[1].From(model.Divided)
		if !isNet || p.To.IsFixedPayee() && !p.To.Signs() || !pass.Budget.Spend(len(ins.Checks)) {
			continue
		}
		isFloorOf := func(sum *model.Value) func(model.Check) bool {
			return func(c model.Check) bool {
				least, got := sidesOf(c)
				return least != nil && least.Kind == model.Argument && isOneNumber(got, sum) && c.IsDemand()
			}
		}
		limit := first(ins.Checks, isFloorOf(p.Amount.Parts[0]))
		if limit != nil && !slices.ContainsFunc(ins.Checks, isFloorOf(p.Amount)) {
			hit := pass.Reportf(limit.Site, "`%s` tests the caller's minimum before it takes off a fee, so they can "+
				"get less than they asked for.", ins.Name)
			hit.Relate(p.Site, "the rest is paid here").Confidence = report.MediumConfidence
		}
	}
}

// exchanges reports whether the caller pays in a sum of their choice, and is paid by a formula of that sum
// and a token account's balance.
func exchanges(ins *model.Instruction) bool {
	return ins.AnyCPI(func(in *model.CPI) bool {
		if !isCallersPayment(in) || in.Amount.Kind != model.Argument {
			return false
		}
		return ins.AnyCPI(func(out *model.CPI) bool {
			return out.Moves() && paysAnyone(out) && out.Amount.Inputs&in.Amount.Inputs != 0 &&
				out.Amount.From(model.Divided) && out.Amount.Any((*model.Value).IsBalance)
		})
	})
}

// pricedFromReserves finds where an amount worked out from an argument and the reserves is paid or booked.
func pricedFromReserves(ins *model.Instruction) *model.Point {
	priced := func(v *model.Value) bool {
		isShare := func(part *model.Value) bool { return part.IsQuotient() && part.Parts[1].From(model.FromBalance) }
		return v.Inputs != 0 && v.From(model.Divided) && (v.From(model.FromReserves) || v.Any(isShare))
	}
	for _, cpi := range ins.CPIs {
		if slices.ContainsFunc(cpi.Args, priced) {
			return &cpi.Point
		}
	}
	for _, account := range ins.Accounts {
		if write := first(account.Writes, func(w model.Write) bool { return priced(w.Value) }); write != nil {
			return &write.Point
		}
		if debit := first(account.Debits, func(d model.Debit) bool { return priced(d.Amount) }); debit != nil {
			return &debit.Point
		}
	}
	// A trade that is not yet settled anywhere is priced all the same.
	division := first(ins.Operations, func(op model.Operation) bool { return op.Op == "/" })
	if division != nil && !ins.Acts {
		return &division.Point
	}
	return nil
}

// checkZeroLimit finds another program's swap called with 0 after the amount, or in a field named as a minimum.
func checkZeroLimit(pass *analysis.Pass, ins *model.Instruction, at model.Point, callee string, args []*model.Value) {
	positional := trades.In(callee) && endsInZeroLimit(args)
	named := slices.ContainsFunc(args, func(arg *model.Value) bool {
		return arg.Any(func(v *model.Value) bool {
			return slices.ContainsFunc(v.Fields, func(f model.Field) bool {
				return f.Value.IsZero() && strings.HasPrefix(f.Name, "min") && isLimit(f.Name)
			})
		})
	})
	// A limit on what came back, or on the last leg of a route, does the same job.
	isHeededLimit := func(i *model.Input) bool { return isLimit(i.Name) && ins.Heeded(i) }
	if !positional && !named || ins.OutputLimited || slices.ContainsFunc(ins.Inputs, isHeededLimit) {
		return
	}
	if hit := pass.Reportf(at.Site, "`%s` passes 0 as the minimum output of a swap, so it accepts any price.",
		ins.Name); !ins.Handler {
		// Its absent callers may apply such a limit.
		hit.Severity, hit.Confidence = report.Low, report.LowConfidence
	}
}

// endsInZeroLimit reports whether the last two arguments are an amount and 0.
func endsInZeroLimit(args []*model.Value) bool {
	if len(args) < 2 || !args[len(args)-1].IsZero() {
		return false
	}
	amount := args[len(args)-2]
	return amount.Kind != model.Const && amount.Kind != model.Key && !bounds.In(amount.Name)
}
