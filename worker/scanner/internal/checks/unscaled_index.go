package checks

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// UnscaledIndex reports a reward for each unit of stake that is kept as a whole number. It is 0 whenever the
// reward is less than the total that is staked.
func UnscaledIndex(pass *analysis.Pass, program *facts.Program) {
	isUnscaled := func(e *facts.Effect) bool {
		if e.Kind != facts.Adds || !e.Value.Is(facts.DivDown) || !isBrought(e.Value.Args[0]) {
			return false
		}
		total := storedTotal(e.Value.Args[1])
		return total != nil && slices.ContainsFunc(total.Writers[:min(len(total.Writers), mostInputs)], isAmountChange)
	}
	// A division on the way out shows that the caller gives the reward scaled.
	paysUnscaled := func(use facts.Use) bool {
		return use.Effect != nil && use.Effect.Value.From(facts.Mul) && !use.Effect.Value.From(facts.DivDown)
	}
	for _, index := range program.Places {
		writers := index.Writers
		i := slices.IndexFunc(writers, isUnscaled)
		if i >= 0 && pass.Budget.Spend(20*len(index.Uses)) && slices.ContainsFunc(index.Uses, paysUnscaled) {
			pass.Reportf(writers[i].Site, "%s grows by `%s` with no scale, so most of each reward is rounded away.",
				index.Name, writers[i].Value)
		}
	}
}
