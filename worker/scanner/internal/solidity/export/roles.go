package export

import (
	"cmp"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/facts"
	"github.com/assay/assay/worker/scanner/internal/solidity/flow"
	"github.com/assay/assay/worker/scanner/internal/solidity/known"
	"github.com/assay/assay/worker/scanner/internal/solidity/sema"
)

// role returns the unit's role of that name. Leading underscores only say that a variable is private.
func (x *exporter) role(name string, place *facts.Place) *facts.Role {
	name = cmp.Or(strings.TrimLeft(name, "_"), "unknown")
	role := x.roles[name]
	if role == nil {
		role = &facts.Role{Name: name}
		x.roles[name] = role
		x.program.Roles = append(x.program.Roles, role)
	}
	if role.Place == nil && place != nil {
		role.Place, role.Site = place, place.Site
	}
	return role
}

// roleTested names what a comparison holds the sender against.
func (x *exporter) roleTested(f *flow.Fact) *facts.Role {
	tested := f.X.Bare()
	if tested.IsSender() || tested.IsOrigin() || tested.From&flow.FromSigner != 0 {
		tested = f.Y.Bare()
	}
	var place *facts.Place
	if authority := f.Authority(); authority != nil {
		place = x.place(authority)
	}
	isNamed := func(v *flow.Value) bool { return v.Slot != 0 || v.Call() != nil }
	switch named := tested.FindOperand(isNamed); {
	case tested.Is("this"):
		return x.role("self", nil)
	case named == nil:
		return x.role(x.constantAddress(tested), nil)
	case named.Call() != nil:
		return x.role(x.roleAsked(named.Call()), place)
	default:
		return x.role(cmp.Or(x.roleKey(named), x.place(named).Name), x.place(named))
	}
}

func (x *exporter) constantAddress(v *flow.Value) string {
	if v.Kind == flow.Number && v.Name == "" {
		return "0x" + v.Int().Text(16)
	}
	return v.Name
}

// roleKey returns the name of the role under which a table of roles is consulted, or "".
func (x *exporter) roleKey(place *flow.Value) string {
	for v := place; v != nil; v = v.Parent() {
		var name string
		switch {
		// What a signer has signed is no role, and neither is the fixed position of a namespace.
		case v.Kind == flow.Element && v.Args[1].From&flow.FromSigner == 0:
			name = x.roleIn(v.Args[1])
		case v.Kind == flow.Stored && v.Via != flow.FromState:
			name = x.roleIn(v.Args[0])
		}
		if name != "" {
			return name
		}
	}
	return ""
}

func (x *exporter) roleIn(key *flow.Value) (name string) {
	key.Find(func(part *flow.Value) bool {
		name = x.roleName(part)
		return name != ""
	})
	return name
}

// storedRole returns the key under which a table of members is consulted, if that key is itself looked up in
// the table's variable, as the administrator of a role is.
func storedRole(member *flow.Value) *flow.Value {
	if member.Kind != flow.Element || member.Type.Kind != sema.Bool {
		return nil
	}
	for v := member.Parent(); v != nil; v = v.Parent() {
		if v.Kind != flow.Element {
			continue
		}
		key := v.Args[1].Bare()
		if key.Slot != 0 && key.Type == sema.Bytes32Type && key.Root().Slot == member.Root().Slot {
			return key
		}
	}
	return nil
}

// roleName returns the name of a constant or variable that can stand for a role, or "".
func (x *exporter) roleName(v *flow.Value) string {
	switch {
	case v.Kind == flow.State && (v.Type == sema.Bytes32Type || v.Type.Kind == sema.Unknown):
		return v.Name
	case v.Kind == flow.Text && strings.HasPrefix(v.Name, `\x19`), v.Kind == flow.Opaque && v.Name == "memory":
		// These are parts of a digest: the prefix of a signed message, and what assembly has laid out.
		return ""
	case v.Kind == flow.Text, v.Kind == flow.Opaque && v.IsConstant() && len(v.Args) == 0:
		return v.Name
	}
	return x.model.ConstantName(v)
}

// roleAsked names the role that absent code or another contract is asked about.
func (x *exporter) roleAsked(call *flow.Call) string {
	for _, arg := range call.Args {
		if name := x.roleName(arg.Bare()); name != "" {
			return name
		}
	}
	return known.RoleOf(call.Name)
}

// roleWritten returns the role that a write to a table of roles concerns, if it names one.
func (x *exporter) roleWritten(place *flow.Value) *facts.Role {
	isMember := func(key *flow.Value) bool { return key.Type.IsAccount() }
	if place.Kind != flow.Element || place.Type.Kind != sema.Bool || !place.KeyedBy(isMember) {
		return nil
	}
	if name := x.roleKey(place); name != "" {
		return x.role(name, x.place(place))
	}
	return nil
}
