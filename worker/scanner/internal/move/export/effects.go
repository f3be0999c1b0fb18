package export

import (
	"cmp"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
)

// These kinds of effect only lead to others, once the whole entry is known.
const (
	// sends gives value to somebody, makes constructs a struct, and enters runs absent code.
	sends = facts.Destroys + 1 + iota
	makes
	enters
)

// change is what an effect does, wherever in the code.
type change struct {
	kind facts.EffectKind
	name string
	// place is a load, and call a term whose parts are the arguments.
	place, call             *term
	value, target, from, to *term
}

type effect struct {
	change
	site analysis.Site
}

func (x *exporter) record(s *scope, c change, site analysis.Site) {
	e := x.effects.New()
	e.change, e.site = c, site
	s.items = append(s.items, item{effect: e})
}

var writes = map[model.Action]facts.EffectKind{
	model.Set: facts.Sets, model.Credit: facts.Adds, model.Debit: facts.Subtracts, model.Delete: facts.Removes,
}

// act records the effects of a step.
func (x *exporter) act(fr *frame, step *model.Step, s *scope) {
	if step.Action.Changes() && fr.isCopy(step.Value) {
		return
	}
	site := fr.fn.At(step.At)
	subject, with := x.term(fr, step.Value), x.operand(fr, step.With)
	switch step.Action {
	case model.Set, model.Credit, model.Debit, model.Delete:
		if step.Action == model.Credit && step.Call != nil && with != nil {
			x.record(s, change{kind: sends, value: with, to: subject}, site)
			with = x.amount(with)
		}
		kind := writes[step.Action]
		if kind == facts.Sets && with != nil {
			kind, with = adjustment(subject, with)
		}
		x.write(s, kind, subject, with, site)
	case model.Grow, model.Shrink:
		x.edit(fr, step, s)
	case model.Take:
		x.take(fr, step, s)
	case model.Mint:
		funds := x.make(facts.Call, takenFunds, subject, cmp.Or(with, subject))
		to := x.operand(fr, step.Call.Callee.Recipient)
		x.record(s, change{kind: facts.Mints, value: with, target: subject, to: to, call: funds}, site)
	case model.Seize:
		burnt := x.operand(fr, seizedAmount(step.Call))
		x.record(s, change{kind: facts.Burns, value: burnt, target: subject, from: with}, site)
	case model.Block:
		x.record(s, change{kind: facts.Freezes, target: subject, from: with}, site)
	case model.Share, model.Freeze:
		x.handOver(fr, step, s, nil)
	case model.Upgrade:
		x.record(s, change{kind: facts.Upgrades, target: with}, site)
	case model.Send:
		x.send(fr, step, s)
	case model.Create:
		x.record(s, change{kind: makes, value: subject, name: step.Value.Type.Name}, site)
	}
}

// adjustment recognises a new value that is the old one plus or minus something, as it is written
// through a function or with several terms.
func adjustment(place, value *term) (facts.EffectKind, *term) {
	switch {
	case value.Op == facts.Add && value.kids[0] == place:
		return facts.Adds, value.kids[1]
	case value.Op == facts.Add && value.kids[1] == place:
		return facts.Adds, value.kids[0]
	case value.Op == facts.Sub && value.kids[0] == place:
		return facts.Subtracts, value.kids[1]
	}
	return facts.Sets, value
}

// operand accepts a value that is not there.
func (x *exporter) operand(fr *frame, v *model.Value) *term {
	if v == nil || v.IsNothing() {
		return nil
	}
	return x.term(fr, v)
}

func (x *exporter) write(s *scope, kind facts.EffectKind, subject, value *term, site analysis.Site) {
	subject.alternatives(func(place *term) {
		if place.Op != facts.Load {
			return
		}
		// A dynamic field has no declaration, so what is stored in it is all that shows its type.
		if place.Place.Type == "" && kind != facts.Removes && value != nil && value.isFlag() {
			place.Place.Type = "bool"
		}
		x.record(s, change{kind: kind, place: place, value: value}, site)
	})
}

// edit records an insertion or a removal.
func (x *exporter) edit(fr *frame, step *model.Step, s *scope) {
	args, site := step.Call.Args, fr.fn.At(step.At)
	switch {
	case step.Action == model.Shrink:
		key := keyOf(step.Call)
		x.write(s, facts.Removes, x.element(fr, step.Value, key), x.operand(fr, key), site)
	case len(args) > 2:
		// A vector's insert has the position last; a table's add has the key first.
		key, value := args[1], args[2]
		if step.Call.Callee.Module == "vector" {
			key, value = value, key
		}
		first := len(s.items)
		x.write(s, facts.Inserts, x.element(fr, step.Value, key), x.term(fr, value), site)
		if name := step.Call.Callee.Name; name == "upsert" {
			// Unlike the other ways to insert, it replaces what is there.
			for _, written := range s.items[first:] {
				written.effect.name = name
			}
		}
	default:
		x.write(s, facts.Inserts, x.term(fr, step.Value), x.operand(fr, step.With), site)
	}
}

func (x *exporter) take(fr *frame, step *model.Step, s *scope) {
	site := fr.fn.At(step.At)
	source, amount := x.term(fr, step.Value), x.operand(fr, step.With)
	funds := source
	if step.Call != nil && step.Call.Form == model.Funds {
		funds = x.term(fr, step.Call)
	}
	source.alternatives(func(holder *term) {
		pays := change{kind: facts.Pays, from: x.self, call: funds}
		pays.value = cmp.Or(amount, x.amount(holder))
		switch isAccount := step.Value.Type.Name == "signer"; {
		case holder == x.caller:
			pays.from = holder
		case holder.Op == facts.Load && !isAccount && step.Value.Type.Struct.IsRight():
			// A stored right moves the funds of whichever account is named next.
			pays.from = x.operand(fr, keyOf(step.Call))
		case holder.Op == facts.Load && !isAccount:
			pays.place = holder
			x.record(s, change{kind: facts.Subtracts, place: holder, value: pays.value}, site)
		case !isAccount:
			// The coin is the caller's, or was taken from somewhere before.
			return
		}
		if step.Call != nil && step.Call.Callee.Recipient != nil {
			pays.to = x.term(fr, step.Call.Callee.Recipient)
		}
		x.record(s, pays, site)
	})
}

// amount is how much some funds are.
func (x *exporter) amount(funds *term) *term {
	if funds.Op == facts.Call && funds.Name == takenFunds && len(funds.kids) == 2 {
		return funds.kids[1]
	}
	return x.make(facts.Balance, "", funds)
}

func (x *exporter) send(fr *frame, step *model.Step, s *scope) {
	site := fr.fn.At(step.At)
	thing, recipient := x.term(fr, step.Value), x.term(fr, step.With)
	if step.Call.Callee.Name == "move_to" {
		place := x.load(x.resource(step.Value.Type), recipient)
		x.record(s, change{kind: facts.Inserts, place: place, value: thing}, site)
	}
	x.record(s, change{kind: sends, value: thing, to: recipient}, site)
	if step.Call.Callee.Module == "transfer" {
		x.handOver(fr, step, s, recipient)
	}
}

// handOver records where one of the frameworks' capabilities goes. One that is shared or frozen has no recipient.
func (x *exporter) handOver(fr *frame, step *model.Step, s *scope, recipient *term) {
	if right := step.Value.Type.Struct; right != nil && right.Framework && right.IsCapability() {
		granted := change{kind: facts.Grants, name: step.Call.Callee.Name, to: recipient}
		granted.target = x.constant(right.Name, nil)
		x.record(s, granted, fr.fn.At(step.At))
	}
}

// seizedAmount returns how much a call burns from an account, or nil. It comes last, or just before the right.
func seizedAmount(call *model.Value) *model.Value {
	switch {
	case call == nil || len(call.Args) != 3:
		return nil
	case call.Callee.Module == "coin":
		return call.Args[1]
	}
	return call.Args[2]
}
