package solana

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/assay/assay/shared/source"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/solana/parser"
)

const (
	nativeHead = "pub fn go(accounts: &[AccountInfo], amount: u64) -> ProgramResult { " +
		"let a = &accounts[0]; let b = &accounts[1]; let mut v = amount;\n"
	nativeTail = "Ok(()) }\n"
)

// repeat writes unit until about size bytes, with a counter for #, the next number for @ and half of it for ~.
func repeat(size int, unit string) string {
	var text strings.Builder
	for i := 0; text.Len() < size; i++ {
		counters := strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i+1), "~", fmt.Sprint(i/2))
		text.WriteString(counters.Replace(unit))
	}
	return text.String()
}

// shapes are the ways in which a file can be large.
var shapes = map[string]func(size int) string{
	"many handlers": func(size int) string {
		return repeat(size, "pub fn go#(accounts: &[AccountInfo]) -> ProgramResult { "+
			"let s = S::unpack(&accounts[0].data.borrow())?; assert!(s.admin == *accounts[1].key); Ok(()) }\n")
	},
	"one function": func(size int) string {
		return nativeHead + repeat(size, "let x# = v + a.lamports(); if x# > # && b.is_signer { v = x~; "+
			"**a.lamports.borrow_mut() -= v; invoke(&ix, &[a, b])?; }\n") + nativeTail
	},
	"many payments": func(size int) string {
		return nativeHead + repeat(size, "let x# = v * a.lamports() / b.lamports(); invoke_signed(&spl_token::"+
			"instruction::transfer(&ID, a.key, b.key, b.key, &[], x#)?, accounts, &[&[b\"s\", &[1]]])?;\n") + nativeTail
	},
	"many locals": func(size int) string {
		return nativeHead + "let first_name = v;" + repeat(size, "let x#_name = first_name + x0_name;\n") + nativeTail
	},
	"call chain": func(size int) string {
		return nativeHead + "f0(a)?;" + nativeTail +
			repeat(size, "fn f#(a: &AccountInfo) -> ProgramResult { assert!(a.is_signer); f@(a) }\n")
	},
	"dense recursion": func(size int) string {
		return nativeHead + "f0(a)?;" + nativeTail +
			repeat(size, "fn f#(a: &AccountInfo) -> ProgramResult { f@(a)?; f~(a)?; f0(a)?; f@(a) }\n")
	},
	"shared helper": func(size int) string {
		return repeat(size/2, "pub fn go#(accounts: &[AccountInfo]) -> ProgramResult { check(&accounts[0]) }\n") +
			"fn check(a: &AccountInfo) -> ProgramResult {" + repeat(size/2, "assert!(a.lamports() > #);\n") + nativeTail
	},
	"shared accounts": func(size int) string {
		return repeat(size/2, "pub fn go#(ctx: Context<Go>) {}\n") +
			"#[derive(Accounts)] struct Go<'i> {" +
			repeat(min(size/2, 8000), "a#: Account<'i, S>, b#: Signer<'i>,\n") + "}"
	},
	"doubling values": func(size int) string {
		return nativeHead + "let x0 = a.is_signer;" +
			repeat(size, "let x@ = x# && x#; let v = [v, v]; check(v); assert!(x@);\n") + nativeTail
	},
	"doubling pairs": func(size int) string {
		return nativeHead + "let z = accounts;" + repeat(size, "let z = z.zip(z); for p in z {}\n") + nativeTail
	},
	"many implementers": func(size int) string {
		return nativeHead + repeat(size/2, "pick().test(a)?;\n") + nativeTail + "trait T {} fn pick() -> &dyn T {}" +
			repeat(min(size/2, 2000), "impl T for S# { fn test(&self, a: &AccountInfo) { pick().test(a); } }\n")
	},
	"repeating macros": func(size int) string {
		return "macro_rules! all { ($($x:expr),*) => { $( $( assert!($x.is_signer); )* all!($x, $x); )* } }" +
			nativeHead + "all!(" + repeat(size, "a, b, ") + "a);" + nativeTail
	},
	"many flags": func(size int) string {
		return "#[derive(Accounts)] struct Go<'i> { #[account(mut)] s: Account<'i, S>, u: Signer<'i> } " +
			"#[program] mod p {" + repeat(size, "pub fn go#(ctx: Context<Go>, n: u64) { let s = ctx.accounts.s; "+
			"require!(s.bits~ & BIT# == 0 && s.bits & BIT~ == 0); s.held += n; s.sub_lamports(n); }\n") + "}"
	},
	"late dispatch": func(size int) string {
		return "fn go(id: &Pubkey, accounts: &[AccountInfo], data: &[u8]) -> ProgramResult { let a = &accounts[0]; " +
			repeat(size/2, "assert!(a.key == K#);\n") + "match data[0] {" + repeat(size/2, "# => arm(a),\n") + "} } " +
			"fn arm(a: &AccountInfo) -> ProgramResult { Ok(()) }"
	},
	"brackets": func(size int) string { return "fn f() {" + strings.Repeat("(", size) },
	"operands": func(size int) string { return "fn f() {" + strings.Repeat("a;", size/2) + "}" },
}

var capitalized = regexp.MustCompile(`\b(Pool|Stake|Offer|Vault|Config|Market|Position|Swap|Deposit|Withdraw)\b`)

// realistic is the sound programs, over and over, each copy with types of its own.
func realistic(b *testing.B, size int) string {
	var text strings.Builder
	for i, files := 0, readAll(b, "testdata/sound"); text.Len() < size; i++ {
		code := capitalized.ReplaceAllString(files[i%len(files)].Text, fmt.Sprintf("${1}%d", i))
		fmt.Fprintf(&text, "mod copy%d {\n%s}\n", i, code)
	}
	return text.String()
}

func BenchmarkParse(b *testing.B) {
	text := realistic(b, 1<<20)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		parser.Parse(text)
	}
}

func BenchmarkScan(b *testing.B) {
	benchmarkSizes(b, func(size int) string { return realistic(b, size) })
}

func BenchmarkShapes(b *testing.B) {
	for name, shape := range shapes {
		b.Run(name, func(b *testing.B) { benchmarkSizes(b, shape) })
	}
}

func benchmarkSizes(b *testing.B, generate func(size int) string) {
	for _, size := range []int{source.MaxBytes / 10, source.MaxBytes} {
		b.Run(fmt.Sprintf("%dKB", size>>10), func(b *testing.B) {
			project := source.Single(rust("lib.rs", generate(size)))
			b.SetBytes(int64(size))
			b.ReportAllocs()
			for b.Loop() {
				if analysis.Run(b.Context(), Frontend, project, analysis.Options{}).Partial {
					b.ReportMetric(1, "partial")
				}
			}
		})
	}
}
