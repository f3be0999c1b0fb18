package model

import "github.com/assay/assay/worker/scanner/internal/move/ast"

// Only a struct's own module can touch its fields, so what the scan never sees done to one is never done.

// noteChange notes code that changes something, which may be a field.
func (w *walker) noteChange(at *ast.Node, field *Field, action Action) {
	w.lastChange = max(w.lastChange, at.End)
	if field != nil {
		field.Edited, field.MayRise = true, field.MayRise || action != Debit
	}
}

// noteLoans assumes that absent code changes whatever it may have been lent mutably.
func (w *walker) noteLoans(call *Value) {
	for i, arg := range call.Args {
		isDestructured := arg.Kind == Read && arg.Node.Kind != ast.Field
		isReceiver := i == 0 && call.Node.Kind == ast.Method && arg.Type.Width() == 0
		if isDestructured || isReceiver || call.LendsMutably(i) {
			w.noteChange(call.Node, arg.Field, Set)
		}
	}
}

// noteFieldUse marks the fields that the function consults, and those that it can take funds from.
func (f *Function) noteFieldUse() {
	f.noteDrawn()
	if f.isIdle() {
		return
	}
	own := f.soleTarget()
	consult := func(o Origin) {
		if o.Field != nil && o.Field != own {
			o.Field.Consulted = true
		}
	}
	for i := range f.Checks {
		consult(f.Checks[i].Left)
		consult(f.Checks[i].Right)
	}
	for i := range f.Effects {
		e := &f.Effects[i]
		consult(e.With)
		if e.Action >= Take {
			consult(e.Target)
		}
	}
	for _, v := range f.Values {
		if v.Kind == Read && (v.User == nil || v.User.Kind != Merged) {
			continue
		}
		if v.Kind == Read {
			// A merge remembers only one of its fields.
			consult(v.Origin)
		} else if v.Kind != Packed || !v.Type.Struct.Emitted {
			for _, arg := range v.Args {
				consult(arg.Origin)
			}
		}
	}
}

// isIdle reports whether nothing calls the function, and a transaction that does can only learn a yes or a no.
func (f *Function) isIdle() bool {
	if len(f.Callers) > 0 || f.Inline {
		return false
	}
	onlyAnswers := len(f.Results) == 0 || len(f.Results) == 1 && f.Results[0].Name == "bool"
	return !f.Exposed() && !f.IsInitializer() || onlyAnswers && len(f.Effects) == 0 && !f.Entry
}

// soleTarget returns the one field that the function changes, or nil. What a setter tests is no use of its setting.
func (f *Function) soleTarget() (field *Field) {
	for i := range f.Effects {
		switch e := &f.Effects[i]; {
		case e.Action == Create:
		case e.Action > Shrink, e.Action == Credit, e.Action == Debit, field != nil && e.Target.Field != field:
			return nil
		default:
			field = e.Target.Field
		}
	}
	return field
}

func (f *Function) noteDrawn() {
	draw := func(o Origin) {
		if o.Field != nil && !o.Size {
			o.Field.Drawn = true
		}
	}
	for i := range f.Effects {
		if e := &f.Effects[i]; e.Action != Credit && e.Action != Grow && e.Action != Create {
			draw(e.Target)
		}
	}
	for i, output := range f.Outputs {
		if output.Field != nil {
			output.Field.HasGetter = true
		}
		if t := f.Results[i]; t.Mutable || !t.Ref {
			draw(output)
		}
	}
	for _, v := range f.Values {
		isUnknown := v.Kind == Called && v.Callee.IsAbsent() && !v.Callee.isKnown
		if isUnknown || v.Kind == Invoked {
			for _, arg := range v.Args {
				draw(arg.Origin)
			}
		}
	}
}

// doubtUntyped assumes that anything may be done to a field whose name is read from a value of unknown type.
func (p *Program) doubtUntyped() {
	if len(p.untyped.Fields) == 0 {
		return
	}
	for _, s := range p.Structs {
		for _, field := range s.Fields {
			// Where its module has no other field of that name, such a read is known to be of this one.
			if s.Module.owners[field.Name] == nil && p.untyped.lookup(field.Name) != nil {
				field.Edited, field.MayRise, field.Consulted, field.Drawn = true, true, true, true
			}
		}
	}
}
