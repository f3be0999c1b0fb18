package trace

import (
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/syntax"
)

// place evaluates the target of an assignment without counting that as a read.
func (t *tracer) place(n *ast.Node) *model.Value {
	switch n.Kind {
	case ast.Field:
		return t.field(n, t.place(n.X), t.nameOf(n))
	case ast.Index:
		return t.index(n, false)
	case ast.Unary:
		return t.place(n.X)
	}
	return t.eval(n)
}

func (t *tracer) assign(n *ast.Node) {
	operations := len(t.ins.Operations)
	value := t.eval(n.Y)
	t.nameOperations(operations, n.X.Name)
	if t.advanceCursor(n, value) {
		return
	}
	op := strings.TrimSuffix(n.Name, "=")
	if variable := t.local(n.X); variable != nil && !isMacroPlace(variable) {
		t.assignVariable(n, op, variable, value)
		return
	}
	if n.X.Kind == ast.Field && op != "-" {
		// The tracer may have lost sight of whose field it is.
		t.noteSet(t.nameOf(n.X), n.Y, value)
	}
	if n.X.Kind == ast.Field && op == "" {
		if owner := t.local(n.X.X); owner != nil && value.Kind != model.Record &&
			(owner.value.Kind == model.Record || owner.value.Account == nil && n.X.Name == "program_id") {
			t.reassign(owner, withField(owner.value, n.X.Name, value))
			return
		}
	}
	target := t.place(n.X)
	if op != "" {
		value = t.binary(n, op, target, value)
	}
	t.store(n, target, value)
	t.noteChange(n, n.X)
}

func (t *tracer) assignVariable(n *ast.Node, op string, variable *local, value *model.Value) {
	var next *model.Value
	if op == "+" && t.loops == 0 {
		next = advanced(variable.value, value)
	}
	switch {
	case next != nil && position(value) == 1:
		// A cursor goes on as if every optional account were there, which keeps the later ones apart.
		variable.value = next
		return
	case next != nil:
		value = next
	case op != "":
		value = t.binary(n, op, variable.value, value)
		variable = t.local(n.X)
	}
	t.noteSum(variable.value, value)
	t.reassign(variable, value)
}

// noteSet keeps the name of a field, unless it is given 0, less of itself, or a namesake's value as in an event.
func (t *tracer) noteSet(field string, source *ast.Node, value *model.Value) {
	if value.Name == "-" && len(value.Parts) == 2 {
		value = value.Parts[0]
	}
	isOwn := value.Kind == model.State && value.Name == field
	// A variable that starts at 0 may have grown out of sight, so only a literal counts as nothing.
	isNothing := source.Is(ast.Number) && value.IsZero() || source.Is(ast.Bool) && isLiteral(value, "false")
	if !isOwn && !isNothing {
		t.program.FieldsSet[field] = true
	}
}

// noteSum knows a total that grows, in a loop, by a field of the account that the loop is at.
func (t *tracer) noteSum(total, value *model.Value) {
	if t.loops == 0 || value.Name != "+" || len(value.Parts) != 2 || value.Parts[0] != total {
		return
	}
	value.Parts[1].Each(func(v *model.Value) {
		if v.Kind == model.State && v.Account.Point.Repeats {
			v.Account.Grant(model.Summed)
		}
	})
}

// isMacroPlace reports whether a variable is a macro's parameter that stands for a part of an account.
func isMacroPlace(variable *local) bool {
	return strings.HasPrefix(variable.name, "$") && variable.value.Account != nil
}

func withField(record *model.Value, name string, value *model.Value) *model.Value {
	changed := *record
	changed.Origin, changed.Inputs = record.Origin|value.Origin, record.Inputs|value.Inputs
	changed.Fields = []model.Field{{Name: name, Value: value}}
	for _, field := range record.Fields[:min(len(record.Fields), maxMergedParts*2)] {
		if field.Name != name {
			changed.Fields = append(changed.Fields, field)
		}
	}
	return &changed
}

// store records that value is put in target.
func (t *tracer) store(n *ast.Node, target, value *model.Value) {
	if value.Kind == model.Argument || target.Account == nil {
		t.ins.Passed |= value.Inputs
	}
	t.ins.Used |= value.Inputs
	if isEitherStored(target) {
		t.storeInEither(n, target, value)
		return
	}
	if target.Kind != model.State && target.Kind != model.Data {
		// The others are counted as they are written.
		t.changes++
	}
	op, operand := "=", value
	if value.Kind == model.Computed && len(value.Parts) == 2 && sameThing(value.Parts[0], target) {
		op, operand = value.Name, value.Parts[1]
	}
	switch target.Kind {
	case model.Lamports:
		if op == "+" || value.Kind == model.Computed && value.Name == "+" {
			t.credit(n, target.Account, operand)
		} else {
			all := value.IsZero() || op == "-" && sameThing(operand, target)
			model.Append(&target.Account.Debits, model.Debit{Point: t.point(n.Span), Amount: operand, All: all})
		}
	case model.State, model.Data:
		t.write(n, target, op, operand)
	case model.Unknown, model.Computed:
		t.ins.WritesUnseen = t.ins.WritesUnseen || target.IsField && target.Any(mayBeStored)
	}
}

func mayBeStored(v *model.Value) bool {
	return v == unknown || holdsAccount(v) || v.From(model.FromAbsentCode)
}

func (t *tracer) credit(n *ast.Node, account *model.Account, amount *model.Value) {
	account.Grant(model.Credited)
	model.Append(&account.Credits, model.Credit{Point: t.point(n.Span), Amount: amount})
}

// exchange knows take, replace and swap of std::mem.
func (t *tracer) exchange(n *ast.Node, name string, args []*model.Value) *model.Value {
	switch {
	case name == "take":
		t.store(n, args[0], zero)
	case name == "swap" && len(args) == 2:
		t.store(n, args[1], args[0])
		fallthrough
	case name == "replace" && len(args) == 2:
		t.store(n, args[0], args[1])
	default:
		return unknown
	}
	return args[0]
}

func sameThing(a, b *model.Value) bool {
	return a.Kind == b.Kind && a.Account == b.Account && a.Name == b.Name
}

func (t *tracer) write(n *ast.Node, target *model.Value, op string, value *model.Value) {
	account, field := target.Account, target.Name
	if field == "" && isWrappedRecord(value) {
		value = value.Parts[0]
	}
	t.changes++
	if field != "" {
		t.fieldWrites++
	}
	if op != "-" {
		t.noteSet(field, n.Y, value)
	}
	if value.Any(isClosedMark) {
		account.Grant(model.Closed)
	}
	at := t.point(n.Span)
	if field == "" || account.InPlace {
		account.Establish(model.Saved, at)
	}
	t.noteLatch(at, account, field, value)
	if value.From(model.FromIdentity) && !isFigure(target) {
		value.Each(noteRecorded)
	}
	if field != "" || value.Kind != model.Record {
		model.Append(&account.Writes, model.Write{Point: at, Field: field, Op: op, Holder: target.Holder, Value: value})
		t.writeKeys(at, target, value, 0)
		return
	}
	if account.Type == "" {
		account.Type, account.Decl = value.Type, value.Decl
	}
	for _, member := range value.Fields {
		if member.Value.Kind == model.Argument {
			t.ins.Passed |= member.Value.Inputs
		}
		t.scan.Budget.Spend(recordCost)
		t.noteLatch(at, account, member.Name, member.Value)
		model.Append(&account.Writes, model.Write{Point: at, Field: member.Name, Op: op, Value: member.Value})
		t.writeKeys(at, &model.Value{Kind: model.State, Account: account, Name: member.Name}, member.Value, 0)
	}
}

// isWrappedRecord knows Version::V1(State { .. }).
func isWrappedRecord(v *model.Value) bool {
	return v.Kind == model.Computed && isVariantName(v.Name) && len(v.Parts) == 1 && v.Parts[0].Kind == model.Record
}

// isFigure reports whether a field is too plain a number to keep an address that went into working it out.
func isFigure(field *model.Value) bool {
	bits, _ := model.Width(field.Type)
	return bits > 8 || field.From(model.Fractional)
}

func noteRecorded(v *model.Value) {
	if v.Kind == model.Key {
		v.Account.Grant(model.Recorded)
	}
}

// noteLatch knows a field that is tested and then set to a constant. It lets the instruction run once,
// whatever it is called.
func (t *tracer) noteLatch(at model.Point, account *model.Account, field string, value *model.Value) {
	latches := func(f model.Field) bool {
		isSet := f.Value.Kind == model.Const && !isEmpty(f.Value) && f.Value.Name != "false"
		return isSet && t.tested[flag{account, f.Name}]
	}
	// The field may be part of a header that is stored whole.
	if latches(model.Field{Name: field, Value: value}) || field != "" && slices.ContainsFunc(value.Fields, latches) {
		account.Establish(model.FreshnessChecked|model.Latched, at)
	}
}

// writeKeys records the addresses inside a struct that is stored whole in a field, so that the schema learns them.
func (t *tracer) writeKeys(at model.Point, field, record *model.Value, depth int) {
	if depth > 1 || !t.scan.Budget.Spend(len(record.Fields)) {
		return
	}
	for _, member := range record.Fields {
		switch member.Value.Kind {
		case model.Key:
			write := model.Write{Point: at, Field: member.Name, Op: "=", Holder: field, Value: member.Value}
			model.Append(&field.Account.Writes, write)

		case model.Record:
			inner := &model.Value{Kind: model.State, Account: field.Account, Name: member.Name, Holder: field}
			t.writeKeys(at, inner, member.Value, depth+1)
		}
	}
}

func isClosedMark(v *model.Value) bool {
	return v.Kind == model.Const && (closedMarks.In(v.Name) || v.Name == "255" || strings.EqualFold(v.Name, "0xff"))
}

func (t *tracer) close(span syntax.Span, account *model.Account, heir *model.Value) {
	at := t.point(span)
	account.Closing = &at
	account.Grant(model.Closed)
	if heir.IsAccount() {
		account.Heir = heir.Account
		heir.Account.Grant(model.Credited)
	}
}
