package model

import "slices"

// noteIdentities finds the fields that the function's constructors fill with an object's id.
// It runs after the walk, since an id is often taken from a fresh UID before the object is built on it.
func (f *Function) noteIdentities() {
	var builtOn map[*Value]*Struct
	for _, v := range f.Values {
		if v.Kind == Packed && len(v.Args) > 0 && v.Args[0].Type.Name == "UID" {
			if builtOn == nil {
				builtOn = map[*Value]*Struct{}
			}
			builtOn[v.Args[0]] = v.Type.Struct
		}
	}
	for _, v := range f.Values {
		if v.Kind != Packed {
			continue
		}
		for i, arg := range v.Args {
			if arg.IsWhole(f.Caller) && arg.Type.Name == "address" {
				v.Initialises(i).Sender = true
			}
			if number := arg.Number(); number != nil {
				v.Initialises(i).Initial = number
			}
			if arg.From&FromClock != 0 && arg.Type.Width() > 0 {
				v.Initialises(i).Dated = true
			}
			if object := identified(arg, builtOn); object != nil {
				v.Initialises(i).Identifies = object
			}
		}
	}
}

// identified returns the type of the object that a value is the id or address of, or nil.
func identified(id *Value, builtOn map[*Value]*Struct) *Struct {
	if id.Kind != Called || !id.Type.Is("object", "ID") && id.Type.Name != "address" || len(id.Args) != 1 {
		return nil
	}
	switch object := id.Args[0]; {
	case object.Type.Struct.IsObject():
		return object.Type.Struct
	case object.Type.Name == "UID" && object.Kind == Read:
		return object.Field.Owner
	default:
		return builtOn[object]
	}
}

func (f *Function) noteScreened() {
	for i := range f.Checks {
		c := &f.Checks[i]
		if c.Relation != Holds && c.Relation != Lookup || c.Left.Root == c.Right.Root || c.Right.Root <= 0 {
			continue
		}
		if s := f.Param(c.Right).Type.Struct; s != nil && (c.Right.Field == nil || c.Right.Field.Type.Name == "UID") {
			s.Screened = true
		}
	}
}

// noteProtected finds the objects that an exposed function changes only for a holder of their own
// capability, or for the sender whom they name.
func (f *Function) noteProtected() {
	if !f.Exposed() {
		return
	}
	params := f.Params[:min(len(f.Params), maxParams)]
	for _, object := range params {
		s := object.Type.Struct
		if !s.IsObject() || !object.Type.Mutable || s.Protected {
			continue
		}
		isKey := func(key *Value) bool {
			k := key.Type.Struct
			if !k.IsObject() || k == s || k.Shared || !key.Type.Ref || key.Type.Mutable {
				return false
			}
			comesWithIt := key.Discarded && len(k.Makers) == 1 && len(s.Makers) == 1 && k.Makers[0] == s.Makers[0]
			return comesWithIt || k.HasField(func(field *Field) bool { return field.Identifies == s })
		}
		namesSender := func(c Check) bool {
			return c.Relation == Equal && c.Either(func(o Origin) bool { return o.IsWhole(f.Caller) }) &&
				c.Either(func(o Origin) bool { return o.Root == object.Root && o.Field != nil })
		}
		s.Protected = slices.ContainsFunc(params, isKey) || slices.ContainsFunc(f.Checks, namesSender)
	}
}

func (f *Function) noteCredentials() {
	var changed Sources
	for i := range f.Effects {
		if e := &f.Effects[i]; e.Action.Changes() {
			changed |= e.Target.Root.Bit()
		}
	}
	for _, param := range f.Params {
		if t := param.Type; t.Struct != nil && t.Ref && !t.Mutable && changed != 0 {
			t.Struct.Shown = true
		}
	}
	for i := range f.Checks {
		c := &f.Checks[i]
		isExists := c.Relation == Holds && c.Callee != nil && c.Callee.Name == "exists" && len(c.Callee.TypeArgs) == 1
		if isExists && c.Left.IsWhole(f.Caller) && c.Callee.TypeArgs[0].Struct != nil {
			c.Callee.TypeArgs[0].Struct.Demanded = true
		}
	}
}

func (f *Function) noteObjectUse() {
	for _, param := range f.Params[:min(len(f.Params), maxParams)] {
		t, bit := param.Type, param.Root.Bit()
		if !t.Is("object", "Object") || len(t.Args) != 1 || t.Args[0].Struct == nil {
			continue
		}
		asksOwner := func(v *Value) bool {
			return (v.calls("is_owner") || v.calls("owns") || v.calls("owner")) && v.Args[0].From&bit != 0
		}
		servesCaller := func(e Effect) bool {
			isPayment := e.Action == Take && e.Target.IsWhole(f.Caller)
			return isPayment || e.Action.Changes() && e.Target.Keys&f.Caller != 0
		}
		s := t.Args[0].Struct
		s.Owned = s.Owned || slices.ContainsFunc(f.Values, asksOwner)
		isServed := slices.ContainsFunc(f.Effects, servesCaller) || slices.ContainsFunc(f.Params, isFunds)
		s.Frequented = s.Frequented || isServed
	}
}

func isFunds(param *Value) bool { return param.Type.IsAsset() }

func (f *Function) noteLaunches() {
	const most = 4
	for i := range f.Effects {
		e := &f.Effects[i]
		sharesParam := e.Action == Share && e.Struct != nil && e.Target.IsWhole(AnyParam)
		if sharesParam && f.Exposed() && len(e.Struct.Launchers) < most {
			e.Struct.Launchers = append(e.Struct.Launchers, f)
		}
	}
}

// PrecedesSharing reports whether the function only works on an object that its creator is still
// setting up: it tests a field which changes when the object is shared.
func (f *Function) PrecedesSharing(object *Value) bool {
	s := object.Type.Struct
	if s == nil || !s.Returned || len(s.Launchers) == 0 {
		return false
	}
	if !object.Type.Ref && slices.Contains(s.Launchers, f) {
		return true
	}
	isTested := func(e Effect) bool {
		return e.Action == Set && slices.ContainsFunc(f.Checks, func(c Check) bool {
			return c.Left.Root == object.Root && c.Left.Field == e.Target.Field
		})
	}
	return !slices.ContainsFunc(s.Launchers, func(launcher *Function) bool {
		return !slices.ContainsFunc(launcher.Effects[:min(len(launcher.Effects), maxParams)], isTested)
	})
}

func (f *Function) noteSettled() {
	if !slices.ContainsFunc(f.Params, isFunds) {
		return
	}
	for _, param := range f.Params {
		if t := param.Type; t.Struct != nil && !t.Ref {
			t.Struct.Settled = true
		}
	}
}

func (f *Function) noteRedeemed() {
	for i := range f.Effects {
		e := &f.Effects[i]
		if e.Action != Take && e.Action != Mint {
			continue
		}
		for _, param := range f.Params[:min(len(f.Params), maxParams)] {
			if s := param.Type.Struct; s.IsObject() && !s.Shared && e.With.From&param.Root.Bit() != 0 {
				s.Redeemed = true
			}
		}
	}
}

// IsOnePerType reports whether there can be only one such object for each of its type arguments,
// because every way to make one registers the type or uses up a witness of it. It accepts nil.
func (s *Struct) IsOnePerType() bool {
	return s != nil && len(s.TypeParams) > 0 && len(s.Makers) > 0 && allClaimType(s.Makers, 3)
}

func allClaimType(makers []*Function, depth int) bool {
	const most = 8
	return len(makers) <= most && !slices.ContainsFunc(makers, func(f *Function) bool {
		if f.claimsType() || f.IsInitializer() {
			return false
		}
		return f.Exposed() || depth == 0 || !allClaimType(f.Callers, depth-1)
	})
}

func (f *Function) claimsType() bool {
	registers := func(e Effect) bool { return e.Action == Grow && e.With.From&^FromState == FromTypeName }
	isOneTime := func(v *Value) bool { return v.calls("is_one_time_witness") }
	isTreasury := func(param *Value) bool { return param.Type.Is("coin", "TreasuryCap") && !param.Type.Ref }
	return slices.ContainsFunc(f.Effects, registers) || slices.ContainsFunc(f.Values, isOneTime) ||
		slices.ContainsFunc(f.Params, isTreasury)
}
