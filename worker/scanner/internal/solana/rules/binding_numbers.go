package rules

import (
	"slices"
	"strings"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

// Some programs number their markets, and derive each one's accounts from an argument that holds its number.

// mostExamples is how many of the places that derive a type are looked at. They are seldom unlike each other.
const mostExamples = 4

// numberedBy returns an existing account, other than this one, whose address derives from an argument of that name.
func (b bindings) numberedBy(name string, other *model.Account) *model.Account {
	isNumber := func(v *model.Value) bool { return isArgument(v, name) }
	for _, account := range b.ins.Accounts {
		hasNumber := slices.ContainsFunc(account.Seeds, func(seed *model.Value) bool { return seed.Any(isNumber) })
		if hasNumber && account != other && !account.MayBeNew() && !account.SeededBySigner() {
			return account
		}
	}
	return nil
}

func isArgument(v *model.Value, name string) bool {
	return v.Kind == model.Argument && v.Input != nil && v.Input.Name == name
}

// seedNumbers names the numeric arguments from which an account's address derives.
func seedNumbers(account *model.Account) (names []string) {
	for _, seed := range account.Seeds {
		seed.Each(func(v *model.Value) {
			if v.Kind != model.Argument || v.Input == nil {
				return
			}
			if bits, _ := model.Width(v.Input.Type); bits > 0 && !strings.Contains(v.Input.Name, "bump") {
				model.Append(&names, v.Input.Name)
			}
		})
	}
	return names
}

// checkNumbered finds an account that another instruction derives from a market's number, and that this one takes
// as it comes beside that market's other accounts.
func (b bindings) checkNumbered(account *model.Account) {
	isRelied := account.Changed() || account.IsToken() && isPaidFrom(b.ins, account)
	if !isRelied || account.MayBeNew() || account.Pinned(account.Point) || account.Ever(model.ContentsVetted) {
		return
	}
	examples := b.ins.Schema.Of(account).Derived
	if example, known := b.ins.Schema.Fixing(account); known && account.IsToken() {
		examples = []model.Precedent{example}
	}
	for _, example := range examples[:min(len(examples), mostExamples)] {
		for _, name := range seedNumbers(example.Account) {
			if !b.Budget.Spend(sizeOf(b.ins)) {
				return
			}
			if !b.ignoresNumber(account, name) {
				continue
			}
			hit := b.Reportf(account.Point.Site, "`%s` goes by `%s` and does not tie `%s` to it, so a caller can "+
				"pass one that has another number.", b.ins.Name, name, nameOf(account))
			b.relateUse(cite(hit, &example, "derives it from that number"), account)
			hit.Confidence, hit.Cause = report.MediumConfidence, account
			return
		}
	}
}

func isPaidFrom(ins *model.Instruction, vault *model.Account) bool {
	return ins.AnyCPI(func(c *model.CPI) bool { return c.From == vault && c.PaysOut() })
}

// ignoresNumber reports whether the instruction takes a number, and holds an account neither to that nor to another
// account that has it.
func (b bindings) ignoresNumber(account *model.Account, number string) bool {
	isNumber := func(l model.Link) bool { return isArgument(l.Other, number) && l.Enforced() }
	if account.Linked(isNumber) || account.Compares(number) {
		return false
	}
	if sibling := b.numberedBy(number, account); sibling != nil {
		return b.areStrangers(account, sibling)
	}
	takesNumber := slices.ContainsFunc(b.ins.Inputs, func(input *model.Input) bool { return input.Name == number })
	// That a vault is of the payee's mint leaves the caller the choice of both.
	return takesNumber && account.IsToken() && !isComparedBeyondTokens(account) && !isPrivileged(b.ins)
}
