package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var weakRandomness = &rule{
	ID: "weak-randomness", Type: "weak-randomness", CWE: 330,
	Severity: report.High, Confidence: report.HighConfidence, FundRisk: true,
	Check: perInstruction(checkRandomness),
}

var (
	chance = words.Of("random rand rng winner winning win won lucky luck roll dice flip coin lottery raffle draw " +
		"spin rarity trait jackpot prize outcome shuffle pick seed players participants tickets ticket entries " +
		"entrants bet")
	calendar = []string{"60", "3600", "86400", "604800", "24", "7", "365"}
)

func checkRandomness(pass *analysis.Pass, ins *model.Instruction) {
	for _, op := range ins.Operations {
		if op.Op != "%" || !pass.Budget.Spend(sizeOf(ins)) || holdsSecret(ins, op.Left) {
			continue
		}
		// Nobody hashes the time to find out what day it is.
		hashed := op.Left.From(model.Hashed)
		isElapsed := op.Left.Name == "-" || op.Left.Name == "/"
		if !hashed && (isElapsed || slices.Contains(calendar, numberOf(op.Right))) {
			continue
		}
		isDraw := hashed || isAmongEntries(ins, op.Right) || decidesWinnings(ins, op)
		if !isDraw && (op.Right.Kind == model.State || op.Right.Kind == model.Computed && op.Right.Name != "len") {
			// A stored setting is the length of a period.
			continue
		}
		hit := pass.Reportf(op.Site, "`%s` draws an outcome from the clock or a recent hash, which a caller can read "+
			"beforehand and a validator can steer.", quote(op.Point))
		if op.Left.Kind == model.Computed {
			// One seed often serves several draws.
			hit.Cause = op.Left
		}
		isCalledOne := chance.In(op.Binding) || chance.In(op.Function) || chance.In(ins.Name)
		switch {
		case !isDraw && isCalledOne:
			hit.Severity, hit.Confidence = report.Low, report.MediumConfidence
		case !isDraw:
			// Nothing says that this is a draw rather than a schedule.
			hit.Severity, hit.Confidence = report.Low, report.LowConfidence
		case !hashed && !isCalledOne:
			hit.Confidence = report.MediumConfidence
		}
	}
}

// holdsSecret reports whether a seed takes in a VRF result, or an argument whose hash was stored beforehand.
func holdsSecret(ins *model.Instruction, seed *model.Value) bool {
	return seed.From(model.FromSecret) || slices.ContainsFunc(ins.Checks, func(c model.Check) bool {
		isDigest := func(v *model.Value) bool { return v.From(model.Hashed) && v.Inputs&seed.Inputs != 0 }
		isStored := func(v *model.Value) bool { return v.Kind == model.State }
		sides := c.Test.Parts
		return c.IsDemand() && slices.ContainsFunc(sides, isDigest) && slices.ContainsFunc(sides, isStored)
	})
}

// isAmongEntries reports whether a divisor counts something that users add to.
func isAmongEntries(ins *model.Instruction, divisor *model.Value) bool {
	if divisor.Kind == model.State {
		return slices.Contains(ins.Schema.Of(divisor.Account).Counters, divisor.Name)
	}
	return divisor.Name == "len" && len(divisor.Parts) > 0
}

// decidesWinnings reports whether a remainder is held against a guess, decides whether or how much the program
// pays, or is stored as a result.
func decidesWinnings(ins *model.Instruction, op model.Operation) bool {
	isIt := func(v *model.Value) bool { return len(v.Parts) == 2 && v.Parts[0] == op.Left && v.Parts[1] == op.Right }
	hangsOnIt := func(at model.Point) bool {
		for arm := at.Branch; arm != nil; arm = arm.Parent {
			if !arm.IsOnlyWay() && arm.Test.Any(isIt) {
				return true
			}
		}
		return false
	}
	isGuessed := slices.ContainsFunc(ins.Checks, func(c model.Check) bool {
		return (c.Test.Name == "==" || c.Test.Name == "!=") && c.Test.Inputs&^op.Left.Inputs != 0 && c.Test.Any(isIt)
	})
	isPaid := ins.AnyCPI(func(c *model.CPI) bool { return c.PaysOut() && (hangsOnIt(c.Point) || c.Amount.Any(isIt)) })
	return isGuessed || isPaid || ins.AnyAccount(func(a *model.Account) bool {
		isDebited := slices.ContainsFunc(a.Debits, func(d model.Debit) bool { return hangsOnIt(d.Point) })
		isResult := func(w model.Write) bool {
			return op.Right.Kind == model.Const && w.Value.Any(isIt) || w.Op == "+" && hangsOnIt(w.Point)
		}
		return isDebited || a.AnyWrite(isResult)
	})
}
