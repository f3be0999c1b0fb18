// Package checks holds the reasoning that is written once, over the facts of any language. Each
// language registers a check as a rule of its own, with an explanation in that language.
package checks

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
)

type missingGuard struct {
	file  *analysis.File
	start int32
}

// MissingGuard is the cause that all findings share which follow from one entry being open. It takes the entry's Site.
func MissingGuard(entry analysis.Site) any { return missingGuard{entry.File, entry.Span.Start} }

// isOpenEffect reports whether anyone can cause an effect, to whatever it names.
func isOpenEffect(effect *facts.Effect) bool { return !effect.Demands((*facts.Guard).OnCaller) }

// anyOperand reports whether a term of an effect, of whatever purpose, matches.
func anyOperand(effect *facts.Effect, match func(*facts.Term) bool) bool {
	operands := [...]*facts.Term{effect.Value, effect.Target, effect.From, effect.To}
	return slices.ContainsFunc(operands[:], match) || slices.ContainsFunc(effect.Keys, match) ||
		slices.ContainsFunc(effect.Args, match)
}

func excerpt(site analysis.Site) string { return site.Span.Excerpt(site.File.Text) }

// isSetUp reports whether an entry runs only once, at deployment or after it.
func isSetUp(entry *facts.Entry) bool { return entry.Once || slices.Contains(entry.Unit.Setup, entry) }
