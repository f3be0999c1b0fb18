package model

import "github.com/assay/assay/worker/scanner/internal/move/ast"

// moduleRef is a module as the source names it. Module is nil if its code is absent.
type moduleRef struct {
	*Module
	address, name string
	framework     bool
}

type member struct {
	module moduleRef
	name   string
}

// names holds the imports of a module or, with the module's as outer, of a function.
type names struct {
	module  *Module
	outer   *names
	modules map[string]moduleRef
	members map[string]member
	methods map[[2]string]ast.MethodAlias
}

// implicitTypes need no import on Sui, and excerpts of code often lack their imports.
var implicitTypes = map[string]string{
	"UID": "object", "ID": "object", "TxContext": "tx_context", "Option": "option", "String": "string",
	"Coin": "coin", "TreasuryCap": "coin", "Balance": "balance", "Clock": "clock", "Table": "table", "Bag": "bag",
	"Object": "object", "ConstructorRef": "object", "FungibleAsset": "fungible_asset",
	"Random": "random", "RandomGenerator": "random", "Supply": "balance", "Publisher": "package",
	"UpgradeCap": "package", "VecSet": "vec_set", "VecMap": "vec_map", "ObjectTable": "object_table",
	"ObjectBag": "object_bag", "TableVec": "table_vec", "LinkedTable": "linked_table", "SmartTable": "smart_table",
	"SmartVector": "smart_vector", "SimpleMap": "simple_map", "Receiving": "transfer",
	"OrderedMap": "ordered_map", "BigOrderedMap": "big_ordered_map",
}

func (p *Program) importNames(m *Module, imports *ast.Imports, outer *names) *names {
	if outer != nil && len(imports.Uses)+len(imports.Methods) == 0 {
		return outer
	}
	n := &names{
		module: m, outer: outer, modules: map[string]moduleRef{}, members: map[string]member{},
		methods: map[[2]string]ast.MethodAlias{},
	}
	for _, use := range imports.Uses {
		ref := p.findModule(use.Address, use.Module)
		if ref.Module == nil && !isFrameworkAddress(use.Address) && !m.File.Context {
			p.scan.Unresolved(use.Address + "::" + use.Module)
		}
		if use.Member == "" {
			n.modules[use.Alias] = ref
		} else {
			n.members[use.Alias] = member{ref, use.Member}
		}
	}
	for _, alias := range imports.Methods {
		n.methods[[2]string{alias.Receiver, alias.Method}] = alias
	}
	return n
}

// findModule ignores a numeric address that does not match, since a manifest may give it a name.
func (p *Program) findModule(address, name string) moduleRef {
	ref := moduleRef{p.byPath[[2]string{address, name}], address, name, isFrameworkAddress(address)}
	if other := p.byName[name]; ref.Module == nil && other != nil && !ref.framework {
		if isNumeric(address) || isNumeric(other.Address) {
			ref.Module = other
		}
	}
	if ref.Module != nil && !ref.IsFramework() {
		ref.framework = false
	}
	return ref
}

func isNumeric(address string) bool { return address == "" || address[0] == '0' }

func (m *Module) ref() moduleRef { return moduleRef{m, m.Address, m.Name, m.IsFramework()} }

// resolve finds the module that declares prefix::name, and the name that it has there.
// For an enum's variant it returns the enum.
func (p *Program) resolve(n *names, prefix []string, name string) member {
	if last := len(prefix) - 1; last >= 0 && isCapitalized(prefix[last]) && prefix[last] != "Self" {
		if enum := p.resolve(n, prefix[:last], prefix[last]); isCapitalized(name) && enum.declaresEnum() {
			return enum
		}
	}
	switch {
	case len(prefix) > 1:
		return member{p.findModule(prefix[0], prefix[1]), name}
	case len(prefix) == 1 && prefix[0] != "Self":
		for scope := n; scope != nil; scope = scope.outer {
			if ref, found := scope.modules[prefix[0]]; found {
				return member{ref, name}
			}
		}
		return member{moduleRef{name: prefix[0], framework: frameworkModules[prefix[0]]}, name}
	}
	for scope := n; scope != nil; scope = scope.outer {
		if imported, found := scope.members[name]; found {
			return imported
		}
	}
	return member{n.module.ref(), name}
}

func (m member) declaresEnum() bool {
	return m.module.Module != nil && m.module.structs[m.name] != nil && m.module.structs[m.name].Enum
}

func (m member) function() *Function {
	if m.module.Module == nil {
		return nil
	}
	return m.module.functions[m.name]
}

func isCapitalized(name string) bool { return 'A' <= name[0] && name[0] <= 'Z' }

// method finds the function behind receiver.name(...).
func (p *Program) method(n *names, receiver *Type, name string) member {
	home := moduleRef{name: receiver.Name, framework: true}
	switch s := receiver.Struct; {
	case s != nil:
		home = moduleRef{s.Module, s.address, s.Home, s.Framework}
	case receiver.Name == "" || receiver.Param != nil:
		return member{name: name}
	}
	key := [2]string{receiver.Name, name}
	for scope := n; scope != nil; scope = scope.outer {
		if alias, found := scope.methods[key]; found {
			return p.resolve(n, alias.Prefix, alias.Function)
		}
	}
	if home.Module != nil {
		if alias, found := home.names.methods[key]; found {
			return p.resolve(home.names, alias.Prefix, alias.Function)
		}
	}
	return member{home, name}
}

// soleMethod resolves a method on a value of unknown type, if only one function of the scan could be meant.
func (w *walker) soleMethod(unknown member, arguments int) member {
	if w.methods == nil {
		w.indexMethods()
	}
	f := w.methods[unknown.name]
	if f == nil || len(f.Function.Params) != arguments || builtins[[2]string{"_", unknown.name}] != nil {
		return unknown
	}
	// Only a public function can be another package's, and absent packages have those too.
	isInReach := f.Module == w.fn.Module || f.Visibility == ast.Package && f.Module.Address == w.fn.Module.Address
	if !isInReach {
		return unknown
	}
	return member{f.Module.ref(), f.Name}
}

func (p *Program) indexMethods() {
	p.methods = map[string]*Function{}
	for _, f := range p.Functions {
		if len(f.Function.Params) == 0 {
			continue
		}
		receiver := f.Function.Params[0].Type
		if receiver.Kind == ast.RefType || receiver.Kind == ast.MutRefType {
			receiver = receiver.Args[0]
		}
		if f.Module.structs[receiver.Name] == nil {
			continue
		}
		if _, isTaken := p.methods[f.Name]; isTaken {
			p.methods[f.Name] = nil
		} else {
			p.methods[f.Name] = f
		}
	}
}

func (p *Program) structNamed(n *names, prefix []string, name string) *Struct {
	found := p.resolve(n, prefix, name)
	if found.module.Module != nil {
		if s := found.module.structs[found.name]; s != nil {
			return s
		}
		if found.module.Module == n.module {
			home := implicitTypes[name]
			found.module = moduleRef{name: home, framework: home != ""}
		}
	}
	return p.absentStruct(found.module, found.name)
}

func (p *Program) absentStruct(home moduleRef, name string) *Struct {
	key := [2]string{home.name, name}
	if p.absent[key] == nil {
		p.absent[key] = &Struct{
			Struct: &ast.Struct{Ident: ast.Ident{Name: name}}, Home: home.name, address: home.address,
			Framework: home.framework || implicitTypes[name] == home.name && home.name != "",
		}
	}
	return p.absent[key]
}
