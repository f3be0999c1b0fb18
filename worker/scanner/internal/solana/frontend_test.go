package solana

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/assay/assay/shared/report"
	"github.com/assay/assay/shared/source"
	"github.com/assay/assay/worker/scanner/internal/analysis"
)

func rust(path, text string) source.File {
	return source.File{Path: path, Language: source.Rust, Text: text}
}

func scan(t testing.TB, files ...source.File) analysis.Result {
	options := analysis.Options{Facts: true, Symbols: true}
	return analysis.Run(t.Context(), Frontend, source.Project{Files: files}, options)
}

func readAll(t testing.TB, root string) (files []source.File) {
	t.Helper()
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".rs" {
			return err
		}
		text, err := os.ReadFile(path)
		files = append(files, rust(filepath.ToSlash(path), string(text)))
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("no Rust in %s: %v", root, err)
	}
	return files
}

func TestDialectAndCompleteness(t *testing.T) {
	const accounts = "#[derive(Accounts)] struct Go<'i> { user: Signer<'i> }"
	for _, test := range []struct {
		name, text, dialect string
		partial             bool
		notice              string
	}{
		{"program", "#[program] mod p { pub fn go(ctx: Context<Go>) {} }" + accounts, "anchor", false, ""},
		{"state file", "#[account] struct Pool { fee: u8 }", "anchor", false, ""},
		{"native", "use solana_program::*; fn go(a: &[AccountInfo]) -> ProgramResult { a[0].key; Ok(()) }",
			"native", false, ""},
		{"pinocchio", "use {pinocchio::*, solana_address::Address};", "pinocchio", false, ""},
		{"helper file", "pub fn half(a: u64) -> u64 { a / 2 }", "", false, "helper module"},
		{"anchor forwarding", "#[program] mod p { pub fn go(ctx: Context<Go>) { go::handler(ctx) } }",
			"anchor", true, "`go`"},
		{"forwarding by method", "#[program] mod p { pub fn go(ctx: Context<Go>) { ctx.accounts.run() } }",
			"anchor", true, "`go`"},
		{"forwarding by glob", "#[program] mod p { pub fn go(ctx: Context<Go>) { run(ctx) } }" + accounts,
			"anchor", true, "`go`"},
		{"fallback", "#[program] mod p { pub fn fallback(id: &Pubkey, a: &[AccountInfo], d: &[u8]) -> Result<()> { " +
			"__private::__global::go(id, a, d) } }", "anchor", false, ""},
		{"absent accounts", "#[program] mod p { pub fn go(ctx: Context<Go>) {} }", "anchor", false, "`Go`"},
		{"native forwarding", "entrypoint!(go); fn go(a: &[AccountInfo]) -> ProgramResult { Processor::run(a) }",
			"native", true, "`go`"},
		{"cosmwasm", "use cosmwasm_std::DepsMut; pub fn execute(deps: DepsMut) {}", "", true, "CosmWasm"},
		{"ink", "#[ink::contract] mod flipper { fn flip() {} }", "", true, "ink!"},
		{"near", "#[near_bindgen] pub struct Counter {}", "", true, "NEAR"},
		{"stylus", "sol_storage! { pub struct Counter { uint256 n; } }", "", true, "Stylus"},
		{"command", `fn main() { println!("hi") }`, "", true, "not a Solana program"},
		{"client", "use solana_client::RpcClient; use solana_sdk::*; fn send() {}", "", true, "not a Solana program"},
		{"client behind a feature", `#[cfg(feature = "client")] use solana_client::RpcClient; struct Fee;`,
			"native", false, ""},
		{"alias", "pub type Slot = u64;", "", false, "helper module"},
		{"logged accounts",
			"entrypoint!(go); fn go(a: &[AccountInfo]) -> ProgramResult { sol_log_params(a, &[]); a[0].key; Ok(()) }",
			"native", false, ""},
		{"comments", "// nothing", "", true, "no Rust code"},
		{"tests", "#[cfg(test)] mod tests { fn a() {} }", "", true, "no Rust code"},
	} {
		t.Run(test.name, func(t *testing.T) {
			result := scan(t, rust("lib.rs", test.text))
			notices := strings.Join(result.Notices, "\n")
			hasNotice := strings.Contains(notices, test.notice) && (test.notice != "" || notices == "")
			if result.Dialect != test.dialect || result.Partial != test.partial || !hasNotice {
				t.Errorf("dialect %q, partial %t, notices %q", result.Dialect, result.Partial, notices)
			}
		})
	}
}

func TestProjectResolves(t *testing.T) {
	files := readAll(t, "testdata/missing-authority-binding/workspace")
	whole := scan(t, files...)
	if whole.Partial || whole.Contract != "market" || len(whole.UnresolvedImports) > 0 || len(whole.Findings) != 1 {
		t.Errorf("whole project: %+v", whole)
	}
	for _, file := range files {
		alone := scan(t, file)
		isFlawed := strings.HasSuffix(file.Path, "set_cap.rs")
		if len(alone.Findings) > 0 != isFlawed || alone.Partial != strings.Contains(file.Text, "#[program]") {
			t.Errorf("%s alone: %+v", file.Path, alone.Findings)
		}
	}
}

func TestHandlersAreFoundByTheirContext(t *testing.T) {
	handler := func(accounts string) string {
		return "pub fn handler(ctx: Context<" + accounts + ">) {} #[derive(Accounts)] pub struct " + accounts + " {}"
	}
	result := scan(t,
		rust("src/lib.rs", `#[program] mod p {
			pub fn swap(ctx: Context<Swap>) { ix::swap::handler(ctx) }
			pub fn swap_v2(ctx: Context<SwapV2>) { ix::renamed(ctx) } }`),
		rust("src/ix/swap.rs", handler("Swap")), rust("src/ix/v2/swap.rs", handler("SwapV2")))
	if result.Partial {
		t.Error(result.Notices)
	}
}

func TestChecksAfterLongMathsAreKept(t *testing.T) {
	const program = `
		#[program] mod p { pub fn go(ctx: Context<Go>) { steps(ctx.accounts.pool.due); %s } }
		#[derive(Accounts)] struct Go<'i> { #[account(has_one = vault)] pool: Account<'i, Pool>,
			vault: Account<'i, TokenAccount> }
		#[account] struct Pool { vault: Pubkey, due: u64 }
		fn steps(x: u64) { %s }`
	text := fmt.Sprintf(program, "require_eq!(ctx.accounts.vault.amount, ctx.accounts.pool.due);",
		strings.Repeat("if x > 1 { x; }", 2000))
	if result := scan(t, rust("lib.rs", text)); len(result.Findings) != 1 {
		t.Errorf("findings: %+v", result.Findings)
	}
}

func TestAGlobImportChoosesBetweenNamesakes(t *testing.T) {
	result := scan(t,
		rust("src/lib.rs", "use crate::state::*; fn go(a: &[AccountInfo]) -> ProgramResult { load(&a[0]); Ok(()) }"),
		rust("src/state/pool.rs", "pub fn load(a: &AccountInfo) -> Pool { Pool::unpack(&a.data.borrow()).unwrap() }"),
		rust("src/old/state/pool.rs", "pub fn load(a: &AccountInfo) {}"))
	if len(result.Findings) != 1 || result.Findings[0].File != "src/state/pool.rs" {
		t.Errorf("findings: %+v", result.Findings)
	}
}

func TestEveryShapeOfLargeFileEnds(t *testing.T) {
	for name, shape := range shapes {
		result := scan(t, rust("lib.rs", shape(20<<10)))
		if want := name == "brackets" || name == "shared accounts"; result.Partial != want {
			t.Errorf("%s: partial is %t: %v %v", name, result.Partial, result.Notices, result.Skipped)
		}
		if name == "call chain" && !strings.Contains(strings.Join(result.Notices, ""), "too deep") {
			t.Errorf("%s: notices are %v", name, result.Notices)
		}
	}
}

func TestAbsentModulesAreListed(t *testing.T) {
	result := scan(t, rust("src/lib.rs", "mod here; mod gone; use crate::{errors::E, here::H, ID};"),
		rust("src/here/mod.rs", "struct H;"))
	if diff := cmp.Diff([]string{"mod gone", "crate::errors"}, result.UnresolvedImports); diff != "" {
		t.Error(diff)
	}
}

func TestTestsAndContextGetNoFindings(t *testing.T) {
	const flawed = "fn fee(a: u64, b: u64) -> u64 { a / 100 * b }"
	dependency := rust("vendor/src/lib.rs", flawed)
	dependency.Context = true
	result := scan(t, rust("src/lib.rs", "#[cfg(test)] mod checks; mod maths;"), dependency,
		rust("src/checks.rs", flawed), rust("src/checks/more.rs", flawed), rust("src/maths.rs", flawed))
	if len(result.Findings) != 1 || result.Findings[0].File != "src/maths.rs" {
		t.Errorf("findings: %+v", result.Findings)
	}
}

func TestAProgramsClientGetsNoFindings(t *testing.T) {
	const draw = "fn winner(clock: Clock) -> i64 { Clock::get().unwrap().unix_timestamp % 13 }"
	result := scan(t, rust("cli/src/main.rs", "fn main() {}"+draw), rust("program/src/dice.rs", draw),
		rust("program/src/lib.rs", "fn go(a: &[AccountInfo]) -> ProgramResult { a[0].key; Ok(()) }"))
	if len(result.Findings) != 1 || result.Findings[0].File != "program/src/dice.rs" {
		t.Errorf("findings: %+v", result.Findings)
	}
}

func TestAFlawInADependencyIsReportedAtTheCall(t *testing.T) {
	dependency := rust("vendor/codec/src/lib.rs", `pub fn load(a: &AccountInfo) -> Config { decode(a) }
		fn decode(a: &AccountInfo) -> Config { Config::unpack(&a.data.borrow()).unwrap() }`)
	dependency.Context = true
	result := scan(t, dependency, rust("src/lib.rs", `fn go(accounts: &[AccountInfo]) -> ProgramResult {
		let config = codec::load(&accounts[0]);
		Ok(()) }`))
	var got []string
	for _, finding := range result.Findings {
		got = append(got, fmt.Sprintf("%s:%d %s %s", finding.File, finding.Line, finding.Function, finding.Rule))
	}
	if diff := cmp.Diff([]string{"src/lib.rs:2 go missing-owner-check"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestSoundProgramsRaiseNoAlarm(t *testing.T) {
	for _, file := range readAll(t, "testdata/sound") {
		result := scan(t, file)
		if result.Partial {
			t.Errorf("%s: partial: %v %v", file.Path, result.Skipped, result.Notices)
		}
		for _, finding := range result.Findings {
			if finding.Severity.Rank() >= report.Medium.Rank() {
				t.Errorf("%s:%d: %s: %s", file.Path, finding.Line, finding.Rule, finding.Description)
			}
		}
	}
}

func TestExamples(t *testing.T) {
	for name, want := range map[string][]string{
		"anchor_vault.rs":      {"anchor", "missing-signer-check", "stale-account-after-cpi"},
		"pinocchio_counter.rs": {"pinocchio", "missing-signer-check"},
		"native_escrow.rs":     {"native", "missing-owner-check", "insecure-account-close"},
	} {
		result := scan(t, readAll(t, "../../../../examples/"+name)...)
		got := []string{result.Dialect}
		for _, finding := range result.Findings {
			got = append(got, finding.Rule)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

// Fixtures with words swapped or dropped mostly still parse, and so reach the tracer with
// shapes that no compiler would accept.
func TestMangledCodeScansTheSameTwice(t *testing.T) {
	files := readAll(t, "testdata")
	rapid.Check(t, func(r *rapid.T) {
		tokens := wordOrMark.FindAllString(rapid.SampledFrom(files).Draw(r, "file").Text, -1)
		position := rapid.IntRange(0, len(tokens)-1)
		for range rapid.IntRange(1, 30).Draw(r, "edits") {
			from, to := position.Draw(r, "from"), position.Draw(r, "to")
			if isWord(tokens[from]) == isWord(tokens[to]) {
				tokens[to] = tokens[from]
			}
		}
		file := rust("lib.rs", strings.Join(tokens, ""))
		if diff := cmp.Diff(scan(t, file), scan(t, file)); diff != "" {
			r.Fatal(diff)
		}
	})
}

var wordOrMark = regexp.MustCompile(`\w+|\s+|\W`)

func isWord(token string) bool { return token[0] >= 'A' && token[0] <= 'z' }

func FuzzScan(f *testing.F) {
	for _, file := range readAll(f, "testdata") {
		f.Add(file.Text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, finding := range scan(t, rust("lib.rs", text)).Findings {
			if finding.Line < 1 || finding.Line > source.CountLines(text) {
				t.Fatalf("finding on line %d", finding.Line)
			}
		}
	})
}
