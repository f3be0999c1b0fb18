package trace

import (
	"slices"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/symbols"
)

func inProgram(fn *symbols.Func) bool { return fn.Item.Module.Attrs.Has("program") && fn.Item.Public }

func contextual(p ast.Param) bool {
	return p.Type != nil && p.Type.Name == "Context" && len(p.Type.List) > 0
}

func contextParam(fn *symbols.Func) int { return slices.IndexFunc(fn.Item.Params, contextual) }

// takesContext reports whether a function has the signature of an Anchor handler. One that only
// borrows the context is a check or a helper.
func takesContext(fn *symbols.Func) bool {
	at := contextParam(fn)
	return at >= 0 && !fn.Item.Params[at].Borrowed && !slices.Contains(fn.Item.Generics, accountsType(fn).Name)
}

func accountsType(fn *symbols.Func) *ast.Node {
	args := fn.Item.Params[contextParam(fn)].Type.List
	return args[len(args)-1]
}

func accountsTypeName(fn *symbols.Func) string {
	if name := accountsType(fn).Name; name != "Self" {
		return name
	}
	return fn.Item.Receiver
}

func isAccountType(typ *ast.Node) bool {
	return typ != nil && (typ.Name == "AccountInfo" || typ.Name == "AccountView")
}

func isAccountList(typ *ast.Node) bool {
	if typ.Is(ast.Tuple) {
		return slices.ContainsFunc(typ.List, isAccountList)
	}
	return typ.Is(ast.Array) && isAccountType(typ.List[0])
}

// isNativeHandler reports whether a function takes the instruction's accounts and no single one,
// which a caller would have picked and checked, and returns nothing or its own type.
func (t *tracer) isNativeHandler(fn *symbols.Func) bool {
	item := fn.Item
	isAll := func(p ast.Param) bool { return isAccountList(p.Type) && !sideLists.In(p.Pattern.Name) }
	isPicked := func(p ast.Param) bool { return isAccountType(bareType(p.Type)) || contextual(p) }
	if item.IsMethod() || !t.returnsResult(fn) {
		return false
	}
	if !slices.ContainsFunc(item.Params, isAll) || slices.ContainsFunc(item.Params, isPicked) {
		return false
	}
	// Anchor programs hand slices of their remaining accounts to helpers.
	if fn.File.Anchor && !isBorrowedKey(item.Params[0]) && !takesOnlyBytes(item) {
		return false
	}
	result := successType(item)
	isUnit := result.Kind == ast.Tuple || result == item.Result
	return returnsOwnType(item) || isUnit && len(result.List) == 0
}

// successType is the T of a function's Result<T>, or else its whole result.
func successType(fn *ast.Func) *ast.Node {
	if fn.Result != nil && len(fn.Result.List) > 0 {
		return bareType(fn.Result.List[0])
	}
	return fn.Result
}

func returnsOwnType(fn *ast.Func) bool {
	result := successType(fn)
	return fn.Receiver != "" && result != nil && (result.Name == "Self" || result.Name == fn.Receiver)
}

// isProgramID reports whether a parameter is the address that the runtime passes to a native handler:
// the first one that is borrowed.
func isProgramID(fn *symbols.Func, pattern *ast.Node) bool {
	params := fn.Item.Params[:min(len(fn.Item.Params), maxParams)]
	at := slices.IndexFunc(params, isBorrowedKey)
	return at >= 0 && params[at].Pattern == pattern && !takesContext(fn)
}

func isBorrowedKey(p ast.Param) bool {
	return p.Borrowed && p.Type != nil && (p.Type.Name == "Pubkey" || p.Type.Name == "Address")
}

// takesOnlyBytes reports whether all that a function takes after its accounts is the instruction's data.
func takesOnlyBytes(fn *ast.Func) bool {
	if len(fn.Params) != 2 || fn.Receiver != "" {
		return false
	}
	data := fn.Params[1].Type
	return data.Is(ast.Array) && data.Y == nil && data.List[0].Name == "u8"
}
