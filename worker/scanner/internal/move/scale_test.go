package move_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/assay/assay/worker/scanner/internal/move/parser"
)

// repeat fills about size bytes with a piece, in which # counts up and ~ is one more than #.
func repeat(size int, piece string) string {
	var text strings.Builder
	for i := 0; text.Len() < size; i++ {
		text.WriteString(strings.ReplaceAll(strings.ReplaceAll(piece, "#", fmt.Sprint(i)), "~", fmt.Sprint(i+1)))
	}
	return text.String()
}

// shapes are programs that could make an analysis quadratic, or overflow its stack.
var shapes = map[string]struct{ before, piece, after string }{
	"many functions": {"", `public fun f#(p: &mut Pool, n: u64, ctx: &TxContext): Balance<SUI> {
		assert!(ctx.sender() == p.admin, 1); p.fee = n * 3 / 100; p.funds.split(n) }`, ""},
	"one huge function": {"public fun f(p: &mut Pool, a0: u64): Balance<SUI> {", `
		let a~ = a# + p.fee; assert!(a~ < 1000, 1);
		p.fee = a~ << 2; p.funds.join(p.funds.split(a~));`, "p.funds.split(1) }"},
	"call chain": {"", `public fun f#(p: &mut Pool, n: u64) { assert!(n > #, 1); p.fee = p.fee + n; f~(p, n) }
		`, ""},
	"dense recursion": {"", `public fun f#(p: &mut Pool, n: u64) { p.fee = n; f0(p, n); f~(p, n); f#(p, n); f1(p, n) }
		`, ""},
	"constant chain": {"public fun f(n: u64): u64 { n << C0 }", "const C#: u8 = C~ + C~;\n", ""},
	"doubling values": {"public fun f(a0: u64, b0: bool): u64 {", `
		let a~ = a# * a#; let b~ = b# && b#; assert!(b~, 1); a~ << 1;`, "a0 }"},
	"many siblings": {"", `public fun g#(_: &Cap, p: &mut Pool, n: u64) { assert!(p.v# == 1); p.fee = n; p.x# = n }
		public fun f#(p: &mut Pool, k: &Key, n: u64, ctx: &TxContext): Balance<SUI> {
		assert!(!p.paused# && k.pool# == object::id(p) && p.owners[n].of# == object::id(k) && p.admin == ctx.sender());
		p.owners.remove(n); p.total = p.total + n; p.funds.split(p.due) }`, ""},
	"many open writers": {"", `public fun f#(p: &mut Pool, n: u64) {
		p.fee = n; p.total = p.total + n; p.x# = p.fee }`, ""},
	"many roles": {"", `public struct C# has key { id: UID }
		public fun m#(p: &mut Pool, ctx: &mut TxContext): C# {
		assert!(p.list#.contains(ctx.sender())); C# { id: object::new(ctx) } }
		public fun f#(_: &C#, p: &mut Pool, who: address) { p.list~.push_back(who) }`, ""},
	"many pauses": {"", `public fun s#(_: &Cap, p: &mut Pool) { p.stop# = true }
		public fun f#(p: &mut Pool, c: Balance<SUI>, ctx: &TxContext) { assert!(!p.stop#); x::assert_not_paused#(p);
		p.held[ctx.sender()] = p.held[ctx.sender()] + c.value(); p.funds.join(c); }`, ""},
	"many accruals": {"", `public fun f#(p: &mut Pool, n: u64, c: &Clock): Balance<SUI> {
		p.debt = p.debt + p.debt * (c.timestamp_ms() - p.at#) / p.total; p.at# = c.timestamp_ms();
		p.total = p.total - n; p.funds.split(n * p.debt / p.total) }`, ""},
	"many holders": {"", `public fun g#(p: &mut Pool, k: &IdCap, a: address) { assert!(k.id() == a); p.notes.add(a, #) }
		public fun f#(p: &mut Pool, _: &IdCap, a: address) { p.notes.remove(a); }`, ""},
	"builder chain": {"", `public struct B# has store { n: u64 }
		public fun b#(b: B~): B# { let B~ { n } = b; B# { n } }
		public fun f#(p: &mut Pool, b: B#) { let B# { n } = b; p.fee = n }`, ""},
	"many structs":    {"", "public struct S# has key { id: UID, pool_id: ID, next: S~ }\n", ""},
	"many parameters": {"public fun f(", "a#: &mut Pool, b#: Object<Pool>, c#: &signer, ", ") {}"},
}

func program(name string, size int) string {
	shape := shapes[name]
	return "module a::m;\npublic struct Pool has key { id: UID, admin: address, fee: u64, funds: Balance<SUI> }\n" +
		"fun share(p: Pool) { transfer::share_object(p) }\n" + shape.before + repeat(size, shape.piece) + shape.after
}

func TestLargeProgramsAreAnalysedWhole(t *testing.T) {
	for name := range shapes {
		if result := scan(program(name, 100_000)); result.Partial {
			t.Errorf("%s: partial: %q", name, result.Notices)
		}
	}
}

func BenchmarkShapes(b *testing.B) {
	for name := range shapes {
		for _, size := range []int{500_000, 5_000_000} {
			b.Run(fmt.Sprintf("%s/%d", name, size), func(b *testing.B) {
				text := program(name, size)
				b.SetBytes(int64(len(text)))
				b.ReportAllocs()
				for b.Loop() {
					scan(text)
				}
			})
		}
	}
}

func BenchmarkParse(b *testing.B) {
	benchmarkFixtures(b, func(text string) { parser.Parse(text, parser.NewRoom(len(text))) })
}

func BenchmarkScan(b *testing.B) { benchmarkFixtures(b, func(text string) { scan(text) }) }

func benchmarkFixtures(b *testing.B, work func(string)) {
	b.Helper()
	texts := fixtures(b)
	b.SetBytes(int64(len(strings.Join(texts, ""))))
	b.ReportAllocs()
	for b.Loop() {
		for _, text := range texts {
			work(text)
		}
	}
}

func TestAbsurdFunctionIsPartial(t *testing.T) {
	result := scan("module a::m; fun f(x: u64) {" + strings.Repeat("g(x, x, x, x);", 51_000) + "}")
	if !result.Partial || len(result.Skipped) != 1 || !strings.Contains(result.Skipped[0].Reason, "too many checks") {
		t.Errorf("got partial %v, skipped %v", result.Partial, result.Skipped)
	}
}

func TestSourcePastItsRoomIsPartial(t *testing.T) {
	const functions = 50_000
	result := scan("module a::m;\n" + strings.Repeat("fun f() {}\n", functions))
	if !result.Partial || len(result.Skipped) != 1 {
		t.Fatalf("got partial %v, skipped %v", result.Partial, result.Skipped)
	}
	skipped := result.Skipped[0]
	isTail := skipped.StartLine > functions/2 && skipped.EndLine == functions+1
	if !isTail || !strings.Contains(skipped.Reason, "has room for") {
		t.Errorf("got %v, want only the last functions skipped for lack of room", skipped)
	}
}
