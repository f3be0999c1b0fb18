package export

import (
	"cmp"
	"math/big"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
)

const (
	maxTermDepth = 12
	maxTermArgs  = 16
	// untyped is the type of an account that is not decoded, however it is declared.
	untyped = "Account"
)

var (
	opaque     = &facts.Term{}
	self       = &facts.Term{Op: facts.Self}
	arithmetic = map[string]facts.Op{"+": facts.Add, "-": facts.Sub, "*": facts.Mul, "/": facts.DivDown}
	connective = map[string]facts.Op{
		"==": facts.Eq, "!=": facts.Ne, "<": facts.Lt, "<=": facts.Le, "&&": facts.And, "||": facts.Or,
	}
	mirrored = map[string]facts.Op{">": facts.Lt, ">=": facts.Le}
	aspects  = map[model.Kind]string{
		model.Owner: "owner", model.IsSigner: "is_signer", model.DataLen: "data_len", model.Data: "data",
	}
)

type placeKey struct {
	container model.TypeID
	path      string
}

// place returns a field of an account's type, or the whole of it for the empty path.
func (e *exporter) place(account *model.Account, fieldPath, typ string) *facts.Place {
	key := placeKey{account.TypeID(), fieldPath}
	if known := e.places[key]; known != nil {
		return known
	}
	container := cmp.Or(account.Type, untyped)
	place := &facts.Place{Name: container, Type: typ, Container: container}
	if account.Decl != nil {
		place.Site = analysis.Site{File: account.Decl.File.File, Span: account.Decl.Item.Span}
	}
	if fieldPath != "" {
		place.Name += "." + fieldPath
		place.Parent = e.place(account, fieldPath[:max(strings.LastIndexByte(fieldPath, '.'), 0)], "")
		if field := account.Field(fieldPath); field != nil {
			place.Site.Span, place.Type = field.Span, cmp.Or(typ, field.Type.Name)
		}
	}
	e.places[key] = place
	e.program.Places = append(e.program.Places, place)
	return place
}

func (e *exporter) account(account *model.Account) *facts.Term {
	if e.inputs[account] == nil {
		name := cmp.Or(account.Name, "account")
		e.inputs[account] = &facts.Term{Op: facts.Input, Name: name, Type: cmp.Or(account.Type, untyped)}
	}
	return e.inputs[account]
}

func (e *exporter) term(v *model.Value) *facts.Term { return e.termAt(v, 0) }

func (e *exporter) termAt(v *model.Value, depth int) *facts.Term {
	if v == nil || depth > maxTermDepth {
		return opaque
	}
	term := e.terms[v]
	if term == nil {
		e.budget.Spend(1)
		term = e.convert(v, depth)
		e.terms[v] = term
	}
	return term
}

func (e *exporter) convert(v *model.Value, depth int) *facts.Term {
	switch v.Kind {
	case model.Const:
		return constant(v)
	case model.Argument:
		return v.Input.Term
	case model.Unknown:
		if v.Name != "" {
			// A parameter of a helper that is traced alone.
			return &facts.Term{Op: facts.Input, Name: v.Name}
		}
	case model.Info, model.Key:
		return e.account(v.Account)
	case model.Owner, model.IsSigner, model.DataLen, model.Data:
		return &facts.Term{Op: facts.Member, Name: aspects[v.Kind], Args: []*facts.Term{e.account(v.Account)}}
	case model.Lamports:
		return &facts.Term{Op: facts.Balance, Args: []*facts.Term{e.account(v.Account)}}
	case model.State:
		return e.load(v)
	}
	if flag := e.flagTest(v); flag != nil {
		return flag
	}
	if v.From(model.FromClock) && (len(v.Parts) == 0 || v.Parts[0].Type == "Clock") {
		return &facts.Term{Op: facts.Time}
	}
	args := make([]*facts.Term, min(len(v.Parts), maxTermArgs))
	for i := range args {
		args[i] = e.termAt(v.Parts[i], depth+1)
	}
	switch {
	case len(args) == 0:
		return opaque
	case v.Kind == model.Condition:
		return condition(v, args)
	case v.Kind == model.Address:
		return &facts.Term{Op: facts.Hash, Args: args}
	case v.Kind == model.Computed:
		return computed(v, args)
	}
	return &facts.Term{Args: args}
}

func constant(v *model.Value) *facts.Term {
	term := &facts.Term{Op: facts.Const, Name: v.Name}
	switch {
	case v.Name == model.OwnProgram:
		return self
	case v.Name == "true":
		term.Number = big.NewInt(1)
	case v.Name == "false", v.Name == "default", v.Name == "None":
		term.Number = new(big.Int)
	case v.Name == "":
		term.Name = cmp.Or(v.NamedPart(), "constant")
	case v.Name[0] >= '0' && v.Name[0] <= '9':
		term.Number, _ = new(big.Int).SetString(v.Name, 0)
	case len(v.Parts) == 1:
		term.Number = constant(v.Parts[0]).Number
	}
	return term
}

func (e *exporter) load(v *model.Value) *facts.Term {
	switch {
	case v.From(model.FromClock) && v.Account.Type == "Clock":
		return &facts.Term{Op: facts.Time}
	case v.Name == "":
		return e.account(v.Account)
	}
	return e.loadOf(v.Account, e.place(v.Account, v.Path(), v.Type))
}

func (e *exporter) loadOf(account *model.Account, place *facts.Place) *facts.Term {
	if !e.read[place] {
		e.read[place] = true
		e.entry.Reads = append(e.entry.Reads, place)
	}
	return &facts.Term{Op: facts.Load, Place: place, Args: []*facts.Term{e.account(account)}}
}

func condition(v *model.Value, args []*facts.Term) *facts.Term {
	if op, known := mirrored[v.Name]; known {
		return &facts.Term{Op: op, Args: []*facts.Term{args[1], args[0]}}
	}
	op, known := connective[v.Name]
	switch {
	case v.Name == "!":
		return negate(args[0])
	case v.Name == "is" && v.Type != "":
		return &facts.Term{Op: facts.Eq, Args: []*facts.Term{args[0], {Op: facts.Const, Name: v.Type}}}
	case !known:
		return &facts.Term{Op: facts.Call, Name: strings.ReplaceAll(v.Name, " ", "_"), Args: args}
	case (op == facts.Eq || op == facts.Ne) && args[0].Op < args[1].Op:
		// One order, so that swapping the sides changes nothing.
		args[0], args[1] = args[1], args[0]
	}
	return &facts.Term{Op: op, Args: args}
}

func negate(term *facts.Term) *facts.Term {
	switch term.Op {
	case facts.Not:
		return term.Args[0]
	case facts.Eq:
		return &facts.Term{Op: facts.Ne, Args: term.Args}
	case facts.Ne:
		return &facts.Term{Op: facts.Eq, Args: term.Args}
	case facts.Lt:
		return &facts.Term{Op: facts.Le, Args: []*facts.Term{term.Args[1], term.Args[0]}}
	case facts.Le:
		return &facts.Term{Op: facts.Lt, Args: []*facts.Term{term.Args[1], term.Args[0]}}
	}
	return &facts.Term{Op: facts.Not, Args: []*facts.Term{term}}
}

func computed(v *model.Value, args []*facts.Term) *facts.Term {
	op, isArithmetic := arithmetic[v.Name]
	switch {
	case isArithmetic && len(args) == 2:
		return &facts.Term{Op: op, Args: args}
	case v.Name == "either":
		return &facts.Term{Op: facts.OneOf, Args: args}
	case v.IsField:
		return &facts.Term{Op: facts.Member, Name: v.Name, Args: args}
	case v.Name == "pow" || v.Name == "checked_pow":
		return &facts.Term{Name: "**", Args: args}
	case v.From(model.Hashed):
		return &facts.Term{Op: facts.Hash, Args: args}
	case v.From(model.FromAbsentCode) && v.Name != "":
		return &facts.Term{Op: facts.Call, Name: v.Name, Args: args}
	case v.Divided && len(args) == 2:
		return &facts.Term{Op: facts.DivDown, Args: args}
	}
	return &facts.Term{Name: v.Name, Args: args}
}
