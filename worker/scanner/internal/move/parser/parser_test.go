package parser_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/worker/scanner/internal/move/ast"
	"github.com/assay/assay/worker/scanner/internal/move/parser"
	"github.com/assay/assay/worker/scanner/internal/syntax"
)

var (
	operators = map[ast.Op]string{
		ast.Or: "||", ast.And: "&&", ast.Eq: "==", ast.Ne: "!=", ast.Lt: "<", ast.Gt: ">", ast.Le: "<=", ast.Ge: ">=",
		ast.Range: "..", ast.BitOr: "|", ast.Xor: "^", ast.BitAnd: "&", ast.Shl: "<<", ast.Shr: ">>",
		ast.Add: "+", ast.Sub: "-", ast.Mul: "*", ast.Div: "/", ast.Mod: "%",
		ast.Not: "!", ast.Negate: "-", ast.Deref: "*", ast.Borrow: "&", ast.BorrowMut: "&mut",
	}
	kinds = map[ast.Kind]string{
		ast.Address: "@", ast.Call: "call:", ast.Method: "method:", ast.Invoke: "invoke", ast.Pack: "pack:",
		ast.Init: "init:", ast.Tuple: "tuple", ast.Field: ".", ast.Index: "index", ast.Assign: "set", ast.Cast: "as",
		ast.Annotate: "typed", ast.Is: "is", ast.Block: "block", ast.Let: "let", ast.If: "if", ast.While: "while",
		ast.Loop: "loop", ast.For: "for", ast.Match: "match", ast.Arm: "arm", ast.Lambda: "lambda",
		ast.Return: "return", ast.Abort: "abort", ast.Break: "break",
	}
)

// shape prints a tree in prefix form.
func shape(n *ast.Node) string {
	head := kinds[n.Kind] + operators[n.Op] + path(n.Prefix(), n.Name) + typeList(n.Types())
	if len(n.Kids) == 0 {
		return head
	}
	for _, kid := range n.Kids {
		head += " " + shape(kid)
	}
	return "(" + head + ")"
}

func path(prefix []string, name string) string {
	return strings.Join(append(slices.Clip(prefix), name), "::")
}

func typeList(types []*ast.Type) string {
	if len(types) == 0 {
		return ""
	}
	var parts []string
	for _, t := range types {
		forms := [...]string{ast.RefType: "&", ast.MutRefType: "&mut", ast.TupleType: "tuple", ast.FuncType: "fn"}
		form := forms[t.Kind]
		parts = append(parts, form+path(t.Prefix, t.Name)+typeList(t.Args))
	}
	return "<" + strings.Join(parts, ",") + ">"
}

type failer interface{ Fatalf(string, ...any) }

func parse(t failer, src string) *ast.File {
	file := parser.Parse(src, parser.NewRoom(len(src)))
	if len(file.Diagnostics) > 0 {
		t.Fatalf("%s: %s", src, file.Diagnostics[0].Message)
	}
	return file
}

func statement(t failer, src string) string {
	return shape(parse(t, "module a::m { fun f() { "+src+"; } }").Modules[0].Functions[0].Body.Kids[0])
}

func TestExpressions(t *testing.T) {
	for src, want := range map[string]string{
		"a - b - c * d":                          "(- (- a b) (* c d))",
		"a & b == c":                             "(== (& a b) c)",
		"a << 1 + 2 | b":                         "(| (<< a (+ 1 2)) b)",
		"x <= bal[a]":                            "(<= x (index bal a))",
		"a >> b >= c":                            "(>= (>> a b) c)",
		"a >>= 1":                                "(set>> a 1)",
		"*a.b += c * 2":                          "(set+ (* (.b a)) (* c 2))",
		"(a * b as u128) < c":                    "(< (as<u128> (* a b)) c)",
		"a as u64 < b":                           "(< (as<u64> a) b)",
		"a < b + c as u128 && d":                 "(&& (< a (as<u128> (+ b c))) d)",
		"i<n && n>j":                             "(&& (< i n) (> n j))",
		"f(a < b, c > d)":                        "(call:f (< a b) (> c d))",
		"0x1::m::f<vector<A<u8>>, B>(x)":         "(call:0x1::m::f<vector<A<u8>>,B> x)",
		"&mut R<T>[@a].f":                        "(&mut (.f (index R<T> @a)))",
		"v.do!(|x, mut y| x + y).0":              "(.0 (method:do v (lambda x y (+ x y))))",
		"m!<T>($x, || 1)":                        "(call:m<T> $x (lambda 1))",
		"(self.f)(1)":                            "(invoke (.f self) 1)",
		"if (c) {1} else {2} + 3":                "(+ (if c (block 1) (block 2)) 3)",
		"if (c) 1 else 2 + 3":                    "(if c 1 (+ 2 3))",
		"if (c) return else abort":               "(if c return abort)",
		"'a: loop { break 'a 1 }":                "(loop (block (break'a 1)))",
		"for (i in 0..n - 1) f(i)":               "(for i (.. 0 (- n 1)) (call:f i))",
		"while (c) {} spec { a ==> b; }":         "(while c block)",
		"!(x is A | B) && y":                     "(&& (! (is x)) y)",
		"let S { a, mut b, c: _, .. } = s":       "(let (pack:S (init:a a) (init:b b) (init:c _) ..) s)",
		"let (mut a, P(b, ..)): (A, B) = t":      "(let<tuple<A,B>> (tuple a (call:P b ..)) t)",
		"let f: |&A, B| u8 has drop = g":         "(let<fn<&<A>,B>> f g)",
		"(a, _) = (move b, copy c)":              "(set (tuple a _) (tuple b c))",
		`vector<u8>[1_0u8, b"\"}", x"00"]`:       `(vector<u8> 1_0u8 b"\"}" x"00")`,
		"`for`.`if` /* a /* b */ c */":           "(.if for)",
		"match (n) { ..=5 => a, 9.. if b => c }": "(match n (arm 5 a) (arm 9 b c))",
		"match(a, b) + for(c)":                   "(+ (call:match a b) (call:for c))",
		"match (e) { E::A(x) if (x) => {} E::B | _ => -1, }": "(match e (arm (call:E::A x) x block) " +
			"(arm (| E::B _) (- 1)))",
	} {
		if got := statement(t, src); got != want {
			t.Errorf("%s\n got %s\nwant %s", src, got, want)
		}
	}
}

// Printing a random tree with only the parentheses that precedence needs must give the tree back.
func TestPrecedence(t *testing.T) {
	levels := [][]string{
		{"||"}, {"&&"}, {"==", "!=", "<", ">", "<=", ">="}, {"|"}, {"^"}, {"&"}, {"<<", ">>"},
		{"+", "-"}, {"*", "/", "%"},
	}
	var generate func(t *rapid.T, depth, least int) (src, tree string)
	generate = func(t *rapid.T, depth, least int) (string, string) {
		if depth == 0 || rapid.IntRange(0, 4).Draw(t, "leaf") == 0 {
			name := rapid.SampledFrom([]string{"a", "B", "1"}).Draw(t, "name")
			return name, name
		}
		level := rapid.IntRange(0, len(levels)-1).Draw(t, "level")
		op := rapid.SampledFrom(levels[level]).Draw(t, "op")
		left, leftTree := generate(t, depth-1, level)
		right, rightTree := generate(t, depth-1, level+1)
		src := left + " " + op + " " + right
		if level < least {
			src = "(" + src + ")"
		}
		return src, fmt.Sprintf("(%s %s %s)", op, leftTree, rightTree)
	}
	rapid.Check(t, func(t *rapid.T) {
		src, want := generate(t, 5, 0)
		if got := statement(t, src); got != want {
			t.Fatalf("%s\n got %s\nwant %s", src, got, want)
		}
	})
}

func TestFunctionHeaders(t *testing.T) {
	type header struct {
		visibility    ast.Visibility
		entry, inline bool
	}
	for src, want := range map[string]header{
		"fun f<T: copy + drop>(mut a: T,): (T, T) acquires A, m::B {}": {},
		"public entry fun f() {}":                                      {ast.Public, true, false},
		"entry public(package) fun f() {}":                             {ast.Package, true, false},
		"public(script) fun f() {}":                                    {ast.Public, true, false},
		"friend a::b; friend c; friend fun f() {}":                     {ast.Package, false, false},
		"package inline fun f(g: ||u8) {}":                             {ast.Package, false, true},
		"public macro fun f<$T>($g: |$T| -> $T) {}":                    {ast.Public, false, true},
		"native public(friend) fun f();":                               {ast.Package, false, false},
	} {
		f := parse(t, "module a::m; "+src).Modules[0].Functions[0]
		if got := (header{f.Visibility, f.Entry, f.Inline}); got != want {
			t.Errorf("%s: got %+v, want %+v", src, got, want)
		}
	}
}

func TestStructs(t *testing.T) {
	for src, want := range map[string]string{
		"struct S<phantom T> has key, store { a: u8, b: T }":   "12 a b",
		"public struct S(u8, u8) has copy, drop;":              "3 0 1",
		"public struct S { a: u8 } has key;":                   "8 a",
		"native struct S has drop;":                            "2",
		"enum S has store { A, B { b: u8 } C(u8), } has drop;": "6 b 0",
	} {
		s := parse(t, "module a::m { "+src+" }").Modules[0].Structs[0]
		got := fmt.Sprint(s.Abilities)
		for _, field := range s.Fields {
			got += " " + field.Name
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", src, got, want)
		}
	}
}

func TestImports(t *testing.T) {
	m := parse(t, "module a::m; use s::{b::{Self as c, D}, e as f}; public use fun g::h as T.i;").Modules[0]
	want := ast.Imports{
		Uses: []ast.Use{
			{Address: "s", Module: "b", Alias: "c"}, {Address: "s", Module: "b", Member: "D", Alias: "D"},
			{Address: "s", Module: "e", Alias: "f"},
		},
		Methods: []ast.MethodAlias{{Prefix: []string{"g"}, Function: "h", Receiver: "T", Method: "i"}},
	}
	if !reflect.DeepEqual(m.Imports, want) {
		t.Errorf("got %+v, want %+v", m.Imports, want)
	}
}

func functions(file *ast.File) string {
	var names []string
	for _, m := range file.Modules {
		for _, f := range m.Functions {
			names = append(names, m.Address+"::"+m.Name+"::"+f.Name)
		}
	}
	return strings.Join(names, " ")
}

func TestWhatIsKept(t *testing.T) {
	for src, want := range map[string]string{
		"address 0x1 { module a { fun f() {} } module b { fun g() {} } } script { fun h() {} }": "0x1::a::f " +
			"0x1::b::g ::::h",
		"module a::m; fun f() {} #[allow(x)] module a::n; fun g() {}":                              "a::m::f a::n::g",
		"#[test_only] module a::m; fun f() {} module a::n; fun g() {}":                             "a::n::g",
		"module a::m { #[test(a = @1), expected_failure] fun f() { ? } fun g() {} }":               "a::m::g",
		"module a::m { #[test_only] use a::{b, c}; #[test_only] struct S {} has key; fun g() {} }": "a::m::g",
		"module a::m { #[mode(test)] fun f() {} #[allow(test)] fun g() {} }":                       "a::m::g",
		"spec a::m { spec f { ensures a ==> b; } } module a::m { spec fun s(): u8; fun f() {} }":   "a::m::f",
		"module a::m { // a comment\rfun f() {}\n }":                                               "a::m::f",
		"public fun loose() {}": "::::loose",
	} {
		if got := functions(parse(t, src)); got != want {
			t.Errorf("%s: got %q, want %q", src, got, want)
		}
	}
}

func TestRecovery(t *testing.T) {
	for _, c := range []struct{ src, kept, skipped, reason string }{
		{"module a::m { fun f() { a; let = 1; b } fun g() {} }", "a::m::f a::m::g", "let = 1;", "expected a name"},
		{"module a::m { fun f(a u8) { b } fun g() {} }", "a::m::g", "fun f(a u8) { b }", "expected `:`"},
		{"module a::m { fun f() {} fun g() { if (a) { b", "a::m::f", "fun g() { if (a) { b", "end of the file"},
		{"module a::m { fun f() {}", "a::m::f", "}", "end of the file"},
		{"module a::m; fun f() {} /* fun g() {}", "a::m::f", "/* fun g() {}", "never closed"},
		{"module a::m; #[test] fun f() { fun g() {}", "", "#[test] fun f() { fun g() {}", "expected `}`"},
		{"module a::m { fun f() { \u202e; } }", "a::m::f", "\u202e;", `\u202e`},
	} {
		file := parser.Parse(c.src, parser.NewRoom(len(c.src)))
		if len(file.Diagnostics) != 1 {
			t.Errorf("%s: got %v, want one diagnostic", c.src, file.Diagnostics)
			continue
		}
		d := file.Diagnostics[0]
		if functions(file) != c.kept || d.Text(c.src) != c.skipped || !strings.Contains(d.Message, c.reason) {
			t.Errorf("%s: kept %q and skipped %q because %s", c.src, functions(file), d.Text(c.src), d.Message)
		}
	}
}

func TestDepthIsBounded(t *testing.T) {
	for _, link := range []string{
		"(", "{", "!", "a+", "a.", "a=", "|a|", "if(a)", "f(", "S{a:", "'a:", "return ", "move ", "a as u8 as u8+",
		"f<a<", "let((",
	} {
		src := "module a::m { fun f() { " + strings.Repeat(link, 50*syntax.MaxDepth) + "a } }"
		file := parser.Parse(src, parser.NewRoom(len(src)))
		if len(file.Diagnostics) == 0 {
			t.Errorf("%q repeated is accepted", link)
		}
		checkTree(t, src, file)
	}
}

func checkTree(t *testing.T, src string, file *ast.File) {
	t.Helper()
	var check func(n *ast.Node, within syntax.Span, depth int)
	check = func(n *ast.Node, within syntax.Span, depth int) {
		if !within.Contains(n.Span) || n.Start > n.End || depth > 4*syntax.MaxDepth {
			t.Fatalf("node %v at depth %d lies within %v", n.Span, depth, within)
		}
		for _, kid := range n.Kids {
			check(kid, syntax.Span{End: int32(len(src))}, depth+1)
		}
	}
	whole := syntax.Span{End: int32(len(src))}
	for _, d := range file.Diagnostics {
		if !whole.Contains(d.Span) || d.Start > d.End {
			t.Fatalf("diagnostic at %v in %d bytes", d.Span, len(src))
		}
	}
	for _, m := range file.Modules {
		for _, f := range m.Functions {
			if f.Body != nil {
				check(f.Body, f.Extent, 0)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("module a::m; use s::{b::{Self, C}}; public struct S<phantom T>(u8) has key; const A: u8 = 1;")
	f.Add("address 0x1 { module m { public(friend) fun f<T: drop>(a: &mut T, g: |u8| u8): (u8, u8) " +
		"acquires S { (1, 2) } } }")
	f.Add("module a::m { #[view] fun f() { let S { a, .. } = R[@a]; " +
		"match (a) { E::A(b) if (b) => v.do!(|x| x >>= 1), _ => abort } } }")
	f.Fuzz(func(t *testing.T, src string) { checkTree(t, src, parser.Parse(src, parser.NewRoom(len(src)))) })
}

func TestFilesShareTheirRoom(t *testing.T) {
	src := "module a::m;" + strings.Repeat("fun f() {}", 30_000)
	room := parser.NewRoom(2 * len(src))
	first, second := parser.Parse(src, room), parser.Parse(src, room)
	if len(first.Diagnostics) != 0 || len(second.Diagnostics) != 1 {
		t.Errorf("got %v and %v, want only the second file cut short", first.Diagnostics, second.Diagnostics)
	}
}
