package checks

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

// quote is a conversion between funds and shares, with the worth of the pool that it goes by.
type quote struct {
	effect *facts.Effect
	worth  *facts.Term
}

// ShareWorth reports a pool that counts for more when shares are redeemed than when they are issued. Going in and
// out again then makes a profit. The other way round is a usual precaution.
func ShareWorth(pass *analysis.Pass, program *facts.Program) {
	var supplies []*facts.Place
	issues, redemptions := map[*facts.Place]quote{}, map[*facts.Place]quote{}
	for _, entry := range program.Entries() {
		if !entry.Open() || !pass.Budget.Spend(len(entry.Effects)) {
			continue
		}
		for _, e := range entry.Effects {
			factor, divisor := ratioOfGiven(e.Value)
			switch {
			case factor == nil:
			case e.Kind == facts.Pays && isPayout(e) && storedTotal(divisor) != nil:
				redemptions[storedTotal(divisor)] = quote{e, factor}
			case isPaidFor(entry) && storedTotal(factor) != nil && raises(e, storedTotal(factor)):
				issues[storedTotal(factor)], supplies = quote{e, divisor}, append(supplies, storedTotal(factor))
			}
		}
	}
	for _, supply := range supplies {
		in, out := issues[supply], redemptions[supply]
		if out.effect == nil {
			continue
		}
		if extra := surplusOver(out.worth, in.worth); extra != nil {
			hit := pass.Reportf(out.effect.Via, "%s counts %s as the holders' and %s does not, so shares are worth more "+
				"as soon as they are bought.", out.effect.Entry.Name, extra.Name, in.effect.Entry.Name)
			hit.Severity, hit.Cause = report.High, supply
			hit.Relate(in.effect.Via, "issued here")
		}
	}
}

// ratioOfGiven takes `amount * factor / divisor` apart, where the amount is the caller's. Otherwise both are nil.
func ratioOfGiven(value *facts.Term) (factor, divisor *facts.Term) {
	if value.Is(facts.OneOf) {
		// The first deposit has no rate.
		if i := slices.IndexFunc(value.Args, func(t *facts.Term) bool { return t.Is(facts.DivDown) }); i >= 0 {
			value = value.Args[i]
		}
	}
	if !value.Is(facts.DivDown) || !value.Args[0].Is(facts.Mul) {
		return nil, nil
	}
	factors := value.Args[0].Args
	for side, amount := range factors {
		if isBrought(amount) {
			return factors[1-side], value.Args[1]
		}
	}
	return nil, nil
}

// isBrought recognises an argument or the amount of some coins that are passed in, perhaps less a fee.
func isBrought(amount *facts.Term) bool {
	if amount.Is(facts.Sub) && amount.Args[1].Contains(amount.Args[0]) {
		amount = amount.Args[0]
	}
	return amount.Is(facts.Input) || amount.Is(facts.Balance) && amount.Args[0].Is(facts.Input)
}

// storedTotal returns the place of a number, of some funds or of a supply that a term measures, or nil.
func storedTotal(t *facts.Term) *facts.Place {
	if t.Is(facts.Call) && len(t.Args) == 1 {
		t = t.Args[0]
	}
	if t.Is(facts.Balance) {
		t = t.Args[0]
	}
	if t.Is(facts.Load) {
		return t.Place
	}
	return nil
}

func raises(e *facts.Effect, total *facts.Place) bool {
	isMinted := e.Kind == facts.Mints && e.Target.Is(facts.Load) && e.Target.Place == total
	return isMinted || e.Kind == facts.Adds && e.Place == total
}

// surplusOver returns the one stored amount by which a worth is more than another, or nil.
func surplusOver(more, less *facts.Term) *facts.Place {
	isSame := func(a, b *facts.Term) bool { return storedTotal(a) != nil && storedTotal(a) == storedTotal(b) }
	switch {
	case less.Is(facts.Sub) && isSame(less.Args[0], more):
		return storedTotal(less.Args[1])
	case more.Is(facts.Add) && isSame(more.Args[0], less):
		return storedTotal(more.Args[1])
	}
	return nil
}
