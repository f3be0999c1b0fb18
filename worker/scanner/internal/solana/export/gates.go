package export

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// gates arranges an instruction's checks by the branches in which they stand.
type gates struct {
	*exporter
	checks map[*model.Branch][]*model.Check
	// choices lists, in order, the choices of a branch that have a check in some arm.
	choices map[*model.Branch][]*model.Choice
	built   map[*model.Branch]facts.Gate
	beyond  map[*model.Branch]facts.Gate
}

func (e *exporter) gates() *gates {
	g := &e.arranged
	if g.checks == nil {
		*g = gates{
			exporter: e, checks: map[*model.Branch][]*model.Check{}, choices: map[*model.Branch][]*model.Choice{},
			built: map[*model.Branch]facts.Gate{}, beyond: map[*model.Branch]facts.Gate{},
		}
	}
	clear(g.checks)
	clear(g.choices)
	clear(g.built)
	clear(g.beyond)
	for i := range e.ins.Checks {
		g.file(&e.ins.Checks[i])
	}
	for _, call := range e.ins.Unseen {
		g.file(&model.Check{Point: call.Point, Test: &model.Value{Kind: model.Never, Name: call.Name}})
	}
	return g
}

// file puts a check in the outermost branch on all of whose successful paths it lies.
func (g *gates) file(check *model.Check) {
	if check.Branch.Doomed() {
		return
	}
	home := settled(check.Branch)
	g.checks[home] = append(g.checks[home], check)
	if !isTelling(check) {
		return
	}
	for b := home; b != nil && !b.Sealed; b = settled(b.Parent) {
		outer := settled(b.Parent)
		if slices.Contains(g.choices[outer], b.Choice) {
			break
		}
		g.choices[outer] = append(g.choices[outer], b.Choice)
	}
}

func settled(b *model.Branch) *model.Branch {
	for b != nil && b.IsOnlyWay() {
		b = b.Parent
	}
	return b
}

// isTelling reports whether a check that only some paths make is worth listing as an alternative.
// The conditions that merely steer a calculation are not.
func isTelling(check *model.Check) bool {
	if !check.Binds() {
		return false
	}
	if check.Test.Identifies() {
		denies := (check.Test.Name == "!=") == check.Truth
		isLeftOver := check.Conditional && check.Branch.Continues
		return !denies || isBinding(check) && !isLeftOver
	}
	isFlag := check.Test.Kind == model.State || len(check.Test.Parts) == 2 && check.Test.Parts[0].Kind == model.State
	return isFlag && check.Test.Inputs == 0 && !check.Repeats
}

// within returns what holds on every successful path through a branch, because of what is inside it.
func (g *gates) within(b *model.Branch) facts.Gate {
	if gate, done := g.built[b]; done {
		return gate
	}
	var gate facts.Gate
	for _, check := range g.checks[b] {
		if guard := g.guard(check); guard != nil && !holds(gate, guard) {
			gate = append(gate, guard)
		}
	}
	for _, choice := range g.choices[b] {
		gate = g.appendChoice(gate, choice)
	}
	g.built[b] = gate
	return gate
}

// appendChoice adds the guards that all arms have, and the rest as alternatives.
func (g *gates) appendChoice(gate facts.Gate, choice *model.Choice) facts.Gate {
	var arms []facts.Gate
	for _, arm := range choice.Arms {
		if !arm.Fails {
			arms = append(arms, g.within(arm))
		}
	}
	if len(arms) == 0 {
		return gate
	}
	for _, guard := range arms[0] {
		lacksIt := func(arm facts.Gate) bool { return !holds(arm, guard) }
		if !slices.ContainsFunc(arms[1:], lacksIt) && !holds(gate, guard) {
			gate = append(gate, guard)
		}
	}
	either := &facts.Guard{Kind: facts.Either}
	for _, arm := range arms {
		rest := slices.DeleteFunc(slices.Clone(arm), func(guard *facts.Guard) bool { return holds(gate, guard) })
		if len(rest) > 0 && either.Site.File == nil {
			either.Site = rest[0].Site
		}
		either.Alternatives = append(either.Alternatives, rest)
	}
	if either.Site.File == nil {
		return gate
	}
	return append(gate, either)
}

func holds(gate facts.Gate, guard *facts.Guard) bool {
	return guard.Kind != facts.Either && slices.ContainsFunc(gate, func(other *facts.Guard) bool {
		return other.Kind == guard.Kind && facts.Same(other.Test, guard.Test)
	})
}

// before returns what holds on every path to a branch, beyond the entry's own gate.
func (g *gates) before(b *model.Branch) facts.Gate {
	b = settled(b)
	if b == nil {
		return nil
	}
	gate, done := g.beyond[b]
	if !done {
		gate = slices.Concat(g.before(b.Parent), g.within(b))
		g.beyond[b] = gate
	}
	return gate
}
