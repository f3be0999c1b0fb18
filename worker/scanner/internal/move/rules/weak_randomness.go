package rules

import (
	"slices"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var weakRandomness = &rule{
	ID: "weak-randomness", Type: "weak-randomness", CWE: 338,
	Severity: report.High, Confidence: report.HighConfidence, FundRisk: true,
	Check: eachFunction(checkWeakRandomness),
}

var (
	chanceWords = words.Of("random rand rng prng randomness winner win won roll dice flip lucky lottery raffle draw " +
		"spin rarity rare trait loot gamble bet jackpot seed shuffle outcome")
	randomWords = words.Of("random rand rng prng")
	periodWords = words.Of("second seconds minute minutes hour hours day days week weeks month year period interval " +
		"duration epoch cycle window slot slots bucket buckets shard shards ms")
)

const picksOutcome = "%s picks an outcome with `%s`, from %s. A sender can know or choose that beforehand."

func checkWeakRandomness(pass *analysis.Pass, f *model.Function) {
	if f.Sources&model.Predictable == 0 {
		return
	}
	// A secret that was committed to beforehand is what makes such a mix unpredictable.
	if anyCheck(f, revealsCommitment) {
		return
	}
	for i := range f.Effects {
		e := &f.Effects[i]
		if e.Action != model.Reduce || !isWeak(e.Target.From) || !searched(pass, f) || !decidesOutcome(f, e) {
			continue
		}
		relateOwner(pass.Reportf(f.At(e.At), picksOutcome, f.Name, f.Quote(e.At), weakSource(e.Target.From)), f, e)
		return
	}
	for _, v := range f.Values {
		if isThreshold(v) {
			pass.Reportf(f.At(v.Node.Span), picksOutcome, f.Name, f.Quote(v.Node.Span), weakSource(v.From))
			return
		}
	}
	for i, output := range f.Outputs {
		// The reduction is then up to callers, which may be in other files.
		isOffered := isWeak(output.From) && len(f.Callers) == 0 && f.Results[i].IsData()
		if isOffered && offersChance(f, output) && !callsWeakHelper(f) {
			pass.Reportf(f.At(f.Span),
				"%s offers a random value that is made from %s. A sender can know or choose that beforehand.",
				f.Name, weakSource(output.From)).Confidence = report.MediumConfidence
			return
		}
	}
}

// revealsCommitment tells the test of a secret's hash from the test of an outcome drawn from a hash.
func revealsCommitment(c *model.Check) bool {
	return c.Relation == model.Equal && c.From()&model.FromHash != 0 && c.From()&model.Predictable == 0
}

// offersChance needs no name for a byte of a digest, which is too short to be an id.
func offersChance(f *model.Function, output model.Origin) bool {
	label := f.Returns[len(f.Returns)-1].Label()
	if output.From&model.FromTransaction == 0 || f.Results[0].Name == "ID" {
		return randomWords.In(f.Name)
	}
	isNumber := f.Results[0].Width() > 0
	isByte := f.Results[0].Name == "u8" && len(f.Results) == 1
	isNamedDraw := isNumber && (chanceWords.In(f.Name) || chanceWords.In(label))
	return isByte || isNamedDraw || randomWords.In(f.Name) || randomWords.In(label)
}

// isThreshold recognises a draw made by comparing a byte of a digest or hash with a number.
func isThreshold(v *model.Value) bool {
	if v.Kind != model.Operation || !v.Op.Compares() || v.Args[1].Number() == nil {
		return false
	}
	drawn := v.Args[0].Uncast()
	isElement := drawn.Node != nil && drawn.Node.Kind == ast.Index ||
		drawn.Kind == model.Called && drawn.Callee.Name == "borrow"
	isOfDigest := drawn.From&(model.FromHash|model.FromTransaction) != 0 && drawn.From&model.FromAbsent == 0
	return isWeak(drawn.From) && isOfDigest && isElement && drawn.Root == model.Computed
}

// callsWeakHelper reports whether the function only passes on what a callee is reported for.
func callsWeakHelper(f *model.Function) bool {
	last := f.Returns[len(f.Returns)-1].Uncast()
	isWeakDraw := func(e *model.Effect) bool { return e.Action == model.Reduce && isWeak(e.Target.From) }
	return last.Kind == model.Called && last.Callee.Function != nil && anyEffect(last.Callee.Function, isWeakDraw)
}

func isWeak(from model.Sources) bool {
	return from&model.Predictable != 0 && from&model.FromEntropy == 0
}

func weakSource(from model.Sources) string {
	if from&model.FromTransaction != 0 {
		return "the transaction's digest or a fresh object id"
	}
	return "the clock, epoch or block height"
}

// decidesOutcome tells a draw from arithmetic on periods, which also takes the time modulo something.
func decidesOutcome(f *model.Function, e *model.Effect) bool {
	reduction := e.Value
	number, modulus := reduction.Args[0].Uncast(), reduction.Args[1]
	switch {
	case periodWords.In(modulus.Label()), periodWords.Ends(reduction.Label()):
		return false
	case reduction.User != nil && reduction.User.Is(ast.Sub) && model.Same(reduction.User.Args[0], number):
		// This rounds a time down to the start of its period.
		return false
	case slices.ContainsFunc([]string{f.Name, e.Owner.Name, reduction.Label(), number.Label()}, chanceWords.In):
		return true
	case isRingPosition(f, e):
		return false
	case reduction.Op == ast.BitAnd:
		// Masks also take ids apart, but then the bits are kept rather than tested.
		return isTested(reduction) && e.Owner == f
	case e.Target.From&(model.FromHash|model.FromTransaction) != 0:
		return true
	case e.Owner == f && isGuessed(f, reduction):
		return true
	case number.Is(ast.Sub), number.Is(ast.Div), e.Owner != f:
		// Elapsed time and counts of periods make schedules and rotations.
		return false
	}
	isManyChoices := modulus.Number() != nil && modulus.Number().BitLen() > 2
	if isManyChoices && isTested(reduction) && isZero(reduction.Consumer().Args[1]) {
		// `epoch % 10 == 0` is how something is done every tenth epoch.
		return false
	}
	return e.With.Size || isFewChoices(modulus) || isStoredPick(f, reduction)
}

// isStoredPick recognises the bare time, modulo a number that is passed in, that is stored as it is.
func isStoredPick(f *model.Function, reduction *model.Value) bool {
	isBareTime := reduction.Args[0].Kind == model.Called && reduction.Args[0].Callee.Gives(model.FromClock)
	isStored := func(store model.Store) bool { return store.Value == reduction }
	return isBareTime && reduction.Args[1].Kind == model.Parameter && slices.ContainsFunc(f.Stores, isStored)
}

// isRingPosition recognises the time, modulo a buffer's length, used to write to that buffer.
func isRingPosition(f *model.Function, reduction *model.Effect) bool {
	return reduction.With.Size && reduction.Target.From&(model.FromHash|model.FromTransaction) == 0 &&
		anyEffect(f, func(e *model.Effect) bool {
			isAtTime := e.Target.Field == reduction.With.Field && e.Target.Keys&model.FromClock != 0
			return isAtTime && (e.Action == model.Set || e.Action == model.Credit)
		})
}

func isTested(v *model.Value) bool { return v.Consumer() != nil && v.Consumer().Op.Compares() }

// isGuessed reports whether a value is tested for equality with an argument.
func isGuessed(f *model.Function, v *model.Value) bool {
	test := v.Consumer()
	return test != nil && test.Is(ast.Eq) && (test.Args[0].IsWhole(f.Plain) || test.Args[1].IsWhole(f.Plain))
}

func isZero(v *model.Value) bool { return v.Number() != nil && v.Number().Sign() == 0 }

func isFewChoices(modulus *model.Value) bool {
	n := modulus.Number()
	if n == nil || !n.IsInt64() {
		return false
	}
	switch choices := n.Int64(); choices {
	case 7, 12, 24, 30, 60:
		return false
	default:
		return choices <= 100
	}
}
