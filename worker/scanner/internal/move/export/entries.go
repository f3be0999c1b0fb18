package export

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/move/model"
	"github.com/assay/assay/worker/scanner/internal/syntax"
)

const (
	// Past maxEffects, or maxVariants of one kind on one place, an entry takes on only effects that
	// are of a new kind or on a new place, or are less guarded.
	maxEffects  = 128
	maxVariants = 4
	// maxScopes bounds the branches and calls that one entry goes through.
	maxScopes = 4096
	maxUnseen = 32
	// maxBranchConditions is how many of the conditions that lead to an effect are kept.
	maxBranchConditions = 4
	// effectCost charges the budget for an effect's memory.
	effectCost = 300
)

// entry gathers a facts.Entry from the scopes that its function leads to.
type entry struct {
	*facts.Entry
	fn     *model.Function
	number int32
	gate   gate
	// made has an effect for each struct that it constructs. It is exported only for a role or an object.
	made []made

	scopes int
	// payments are the effects that still lack a recipient, by their funds.
	payments map[*term][]*facts.Effect
	sent     []change
}

type kindOnPlace struct {
	kind  facts.EffectKind
	place *facts.Place
}

// variants counts similar effects, and the guards of the least guarded.
type variants struct{ count, weakest int }

type made struct {
	*facts.Effect
	what *model.Struct
}

// path is the way from an entry to a scope.
type path struct {
	// beyond is what holds there beyond the entry's own gate, and exported the same once an effect needs it.
	beyond   gate
	exported facts.Gate
	via      syntax.Span
	calls    int
	repeats  bool
}

func (x *exporter) entry(unit *facts.Unit, f *model.Function) *facts.Entry {
	fr := x.ownFrame(f)
	body := x.body(fr)
	e := &entry{
		Entry: &facts.Entry{
			Unit: unit, Name: f.Name, Signature: signature(f), Site: f.At(f.Span), Extent: f.At(f.Extent),
			Once: f.IsInitializer(), Inputs: x.argLists.Make(len(f.Params)),
		},
		fn: f, number: int32(len(x.entries) + 1), gate: body.gate,
	}
	x.entries = append(x.entries, e)
	for i, param := range f.Params {
		input := fr.terms[i].fact()
		if param.Type.IsSender() {
			input = x.input(f, i).fact()
		}
		e.Inputs[i] = input
		if param.Discarded && param.Type.Name != "TxContext" {
			e.Unused = append(e.Unused, input)
		}
	}
	x.visit(e, body, path{})
	if len(f.Results) > 0 && !f.IsArithmetic() {
		result := x.results(fr)
		e.Result = result.fact()
		e.noteReads(result)
		e.sent = append(e.sent, change{value: result, to: x.caller})
	}
	x.payments(e)
	e.gate = e.gate.and(x.obligations(f))
	x.noteOwnRecords(e)
	x.noteOwnKeys(e)
	e.noteGate(e.gate)
	e.address()
	e.Gate = x.credentials(e).and(withoutImplied(e.gate)).facts()
	clear(x.known)
	clear(x.kinds)
	e.payments, e.sent = nil, nil
	return e.Entry
}

// obligations stands for what the caller has yet to pass: a result with no abilities must go to
// another entry in the same transaction, and that one may demand anything.
func (x *exporter) obligations(f *model.Function) (g gate) {
	for _, t := range f.Results {
		if t.Struct.IsHotPotato() && !t.Ref {
			settled := x.make(facts.Member, "settled", x.constant(t.Name, nil))
			g = g.with(x.guard(facts.Unseen, settled, f.At(f.Span)))
		}
	}
	return g
}

// payments adds an effect for each coin that the caller hands over, unless all that the entry does is compute.
func (x *exporter) payments(e *entry) {
	for i, param := range e.fn.Params {
		isSpent := !param.Type.Ref || slices.ContainsFunc(e.fn.Effects, func(taken model.Effect) bool {
			return taken.Action == model.Take && taken.Target.Root == param.Root
		})
		if param.Type.IsAsset() && isSpent && len(e.Effects) > 0 {
			amount := x.amount(x.input(e.fn, i))
			paid := change{kind: facts.Pays, value: amount, from: x.caller, to: x.self}
			x.include(e, &effect{paid, e.fn.At(e.fn.Function.Params[i].Span)}, &path{})
		}
	}
}

func (x *exporter) results(fr *frame) *term {
	if len(fr.fn.Results) == 1 {
		return x.returned(fr, 0)
	}
	parts := make([]*term, len(fr.fn.Results))
	for i := range parts {
		parts[i] = x.returned(fr, i)
	}
	return x.gather(parts)
}

func (x *exporter) visit(e *entry, s *scope, p path) {
	passed := len(p.beyond)
	for _, held := range s.gate {
		hasRoom := len(p.beyond) < maxBranchConditions && held.Kind != facts.Either
		isWanted := hasRoom || held.restricts() && held.adds(e.gate)
		if isWanted && !e.gate.holds(held) {
			p.beyond = slices.Clip(p.beyond).with(held)
			if len(p.beyond) > passed {
				p.exported = nil
			}
		}
	}
	// A second way to the same code matters only if it is less guarded.
	telling := p.beyond.strength()
	if s.visitor == e.number && s.passed <= telling || p.calls > maxCallDepth {
		return
	}
	s.visitor, s.passed = e.number, telling
	e.scopes++
	if e.scopes == maxScopes {
		const reason = "the function leads to too many branches and calls to follow them all"
		x.scan.Skip(e.fn.Module.File, e.fn.Extent, reason)
	}
	if e.scopes >= maxScopes || !x.scan.Budget.Spend(len(s.items)+len(s.gate)) {
		return
	}
	p.repeats = p.repeats || s.repeats
	for _, it := range s.items {
		if it.effect != nil {
			x.adopt(e, it.effect, &p)
			continue
		}
		inner := p
		if it.call != (syntax.Span{}) {
			inner.calls++
			if p.calls == 0 {
				inner.via = it.call
			}
		}
		x.visit(e, it.inner, inner)
	}
}

// strength counts the guards that restrict who passes, or with what.
func (g gate) strength() (count int) {
	for _, held := range g {
		if held.Kind != facts.Either && held.restricts() {
			count++
		}
	}
	return count
}

// adopt adds an effect to its entry.
func (x *exporter) adopt(e *entry, found *effect, p *path) {
	switch found.kind {
	case sends:
		e.sent = append(e.sent, found.change)
	case enters:
		if len(e.Unseen) < maxUnseen && !slices.Contains(e.Unseen, found.name) {
			e.Unseen = append(e.Unseen, found.name)
		}
		e.noteReads(found.call)
	case makes:
		x.construct(e, found, p)
	default:
		x.include(e, found, p)
	}
}

func (x *exporter) include(e *entry, found *effect, p *path) {
	similar, guards := kindOnPlace{kind: found.kind}, p.beyond.strength()
	if found.place != nil {
		similar.place = found.place.Place
	}
	seen := x.kinds[similar]
	isFull := len(e.Effects) >= maxEffects || seen.count >= maxVariants && similar.place != nil
	isNoWeaker := seen.count > 0 && guards >= seen.weakest
	if isNoWeaker && (isFull || x.known[found.change]) || !x.scan.Budget.Spend(effectCost) {
		return
	}
	if seen.count == 0 || guards < seen.weakest {
		seen.weakest = guards
	}
	seen.count++
	x.known[found.change], x.kinds[similar] = true, seen
	exported := x.export(e, found, p)
	e.Effects = append(e.Effects, exported)
	if exported.MovesFunds() && exported.To == nil && found.call != nil {
		e.await(found.call, exported)
	}
}

func (x *exporter) export(e *entry, found *effect, p *path) *facts.Effect {
	if p.exported == nil {
		p.exported = withoutImplied(p.beyond).facts()
		e.noteGate(p.beyond)
	}
	exported := x.exported.New()
	*exported = facts.Effect{
		Kind: found.kind, Entry: e.Entry, Name: found.name, Gate: p.exported, Site: found.site, Via: found.site,
		Value: found.value.fact(), Target: found.target.fact(), From: found.from.fact(), To: found.to.fact(),
		Repeats: p.repeats,
	}
	if p.calls > 0 {
		exported.Via = e.fn.At(p.via)
	}
	if found.place != nil {
		exported.Place, exported.Keys = found.place.Place, found.place.Args
		for _, key := range found.place.kids {
			e.noteReads(key)
		}
	}
	switch {
	case found.kind == facts.Calls:
		exported.Args = found.call.Args
	case found.kind == facts.Grants && found.target != nil:
		exported.Role, exported.Target = &x.role(found.target.Name, found.site).Role, nil
	}
	for _, t := range [...]*term{found.value, found.target, found.from, found.to} {
		e.noteReads(t)
	}
	return exported
}

// construct notes a new struct, and which objects its fields name. At publication, its fields get their first values.
func (x *exporter) construct(e *entry, found *effect, p *path) {
	packed := found.value
	// A number that is written as if it were a struct has the term of its part, which may be a parameter.
	if packed.origin == nil || packed.origin.Kind != model.Packed {
		return
	}
	s := packed.origin.Type.Struct
	if !slices.ContainsFunc(e.made, func(m made) bool { return m.what == s }) && len(e.made) < maxEffects {
		grant := x.export(e, &effect{change{kind: facts.Grants}, found.site}, p)
		grant.Value = packed.fact()
		e.made = append(e.made, made{grant, s})
		e.await(packed, grant)
	}
	for i, value := range packed.kids {
		field := packed.origin.Initialises(i)
		if value.object == value && field.IsAddress() && field.Identifies == nil {
			field.Identifies = value.origin.Type.Struct
		}
		if e.Once && s.IsObject() && field.Type.Name != "UID" {
			place := x.load(x.part(x.whole(s.Label(), s), field.Name, field), packed)
			x.include(e, &effect{change{kind: facts.Sets, place: place, value: value}, found.site}, p)
		}
	}
}

func (e *entry) noteGate(g gate) {
	for _, held := range g {
		e.noteReads(held.test)
		for _, choice := range held.choices {
			e.noteGate(choice)
		}
	}
}

func (e *entry) noteReads(t *term) {
	const most = 256
	if t == nil || t.visitor == e.number || !t.has(fromState) || len(e.Reads) == most {
		return
	}
	t.visitor = e.number
	if t.Op == facts.Load && !slices.Contains(e.Reads, t.Place) {
		e.Reads = append(e.Reads, t.Place)
	}
	for _, kid := range t.kids {
		e.noteReads(kid)
	}
}
