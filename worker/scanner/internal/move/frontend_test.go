package move_test

import (
	"context"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/shared/source"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/move"
)

func scan(text string, others ...source.File) analysis.Result {
	project := source.Single(source.File{Path: "m.move", Language: source.Move, Text: text})
	project.Files = append(project.Files, others...)
	return analysis.Run(context.Background(), move.Frontend, project, analysis.Options{Symbols: true, Facts: true})
}

func firedRules(result analysis.Result) []string {
	var rules []string
	for _, finding := range result.Findings {
		rules = append(rules, finding.Rule+" in "+finding.Function)
	}
	slices.Sort(rules)
	return rules
}

func read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func fixtures(t testing.TB) (texts []string) {
	t.Helper()
	paths, err := filepath.Glob("testdata/*/*.move")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	for _, path := range paths {
		texts = append(texts, read(t, path))
	}
	folders, _ := filepath.Glob("testdata/projects/*")
	for _, folder := range folders {
		var joined strings.Builder
		paths, _ = filepath.Glob(folder + "/*.move")
		for _, path := range paths {
			joined.WriteString(read(t, path))
		}
		texts = append(texts, joined.String())
	}
	return texts
}

func TestExamples(t *testing.T) {
	for name, want := range map[string][]string{
		"sui_pool":       {"sui", "pool", "droppable-receipt in ", "missing-access-control in set_fee"},
		"aptos_treasury": {"aptos", "treasury", "capability-leak in treasury_signer", "missing-access-control in pay"},
	} {
		result := scan(read(t, "../../../../examples/"+name+".move"))
		got := append([]string{result.Dialect, result.Contract}, firedRules(result)...)
		if !slices.Equal(got, want) || result.Partial {
			t.Errorf("%s: got %q, partial %v; want %q", name, got, result.Partial, want)
		}
	}
}

func TestSoundProgramsRaiseNothing(t *testing.T) {
	paths, err := filepath.Glob("testdata/sound/*.move")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no programs: %v", err)
	}
	for _, path := range paths {
		result := scan(read(t, path))
		for _, finding := range result.Findings {
			t.Errorf("%s:%d: %s: %s", path, finding.Line, finding.Rule, finding.Description)
		}
		if result.Partial {
			t.Errorf("%s: partial: %v", path, result.Skipped)
		}
	}
}

func TestDialect(t *testing.T) {
	for text, want := range map[string]string{
		"module a::m { struct S has key { id: UID } }":       "sui",
		"module a::m; fun f(ctx: &mut TxContext) {}":         "sui",
		"module a::m { fun f(account: &signer) {} }":         "aptos",
		"module a::m { use aptos_std::table; fun f() {} }":   "aptos",
		"module a::m { fun f() { borrow_global<S>(@a); } }":  "aptos",
		"module a::m { use std::vector; fun f(): u8 { 1 } }": "core",
	} {
		if got := scan(text).Dialect; got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestNothingToAnalyseIsPartial(t *testing.T) {
	for _, text := range []string{
		"// a comment", "module a::m {}", "#[test_only] module a::m { fun f() {} }", "spec a::m {}", "hello",
	} {
		if result := scan(text); !result.Partial || len(result.Notices) == 0 {
			t.Errorf("%s: partial %v, notices %q", text, result.Partial, result.Notices)
		}
	}
}

func TestSyntaxErrorLeavesTheRestAnalysed(t *testing.T) {
	result := scan("module a::m {\nfun f(a: u64): u64 {\nlet = ;\na / 3 * 2 } }")
	if !result.Partial || len(result.Skipped) != 1 || result.Skipped[0].StartLine != 3 || len(result.Findings) != 1 {
		t.Errorf("got %+v", result)
	}
}

func TestElidedCodeIsPartial(t *testing.T) {
	result := scan("module a::m { … struct S { ... }; fun f(a: u64, ...): u64 { ... a / 3 * 2 } }")
	isExplained := len(result.Notices) == 1 && strings.Contains(result.Notices[0], "leaves code out")
	if !result.Partial || len(result.Findings) != 1 || !isExplained {
		t.Errorf("got %+v", result)
	}
}

func TestDependenciesAreResolvedButNotReported(t *testing.T) {
	dependency := source.File{Path: "dep.move", Language: source.Move, Context: true, Text: `module lib::roles {
		public fun welcome(_account: &signer) {}
		public fun lossy(a: u64): u64 { a / 3 * 2 }
	}`}
	const text = `module a::m {
		use std::signer; use lib::roles; use other::absent;
		public entry fun set_fee(admin: &signer, fee: u64) { roles::welcome(admin); Config[@a].fee = roles::lossy(fee) }
	}`
	alone := scan(text)
	if len(alone.Findings) != 0 || !slices.Equal(alone.UnresolvedImports, []string{"lib::roles", "other::absent"}) {
		t.Errorf("alone: got %+v", alone)
	}
	together := scan(text, dependency)
	if !slices.Equal(firedRules(together), []string{"missing-access-control in set_fee"}) || together.Partial ||
		!slices.Equal(together.UnresolvedImports, []string{"other::absent"}) || len(together.Symbols) != 3 {
		t.Errorf("with the dependency: got %+v", together)
	}
}

// Comments and layout carry no meaning, so changing them must change no finding.
func TestLayoutChangesNothing(t *testing.T) {
	texts := fixtures(t)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom(texts).Draw(t, "fixture")
		gaps := []string{"\n\n", "\n/* a /* b */ } */", "\n// assert!(false);\n", "\n\t"}
		spaced := strings.ReplaceAll(text, "\n", rapid.SampledFrom(gaps).Draw(t, "gap"))
		if got, want := firedRules(scan(spaced)), firedRules(scan(text)); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

// Cutting a piece out of a program gives code that is wrong in every way, but still looks like Move.
func TestFrameworkNamesWithOtherArguments(t *testing.T) {
	const text = `module a::m;
		public fun f(p: &mut Pool, n: u64) {
			assert!(contains(n) && exists() && p.contains() && funds() && type_name(n, n) == p.kind);
			p.n = n
		}`
	if result := scan(text); result.Partial || !strings.Contains(result.Facts, "sets Pool.n[p]") {
		t.Errorf("got partial %v and %s", result.Partial, result.Facts)
	}
}

func TestDamagedPrograms(t *testing.T) {
	texts := fixtures(t)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom(texts).Draw(t, "fixture")
		for range rapid.IntRange(1, 8).Draw(t, "cuts") {
			from := rapid.IntRange(0, len(text)).Draw(t, "from")
			text = text[:from] + text[min(len(text), from+rapid.IntRange(1, 30).Draw(t, "length")):]
		}
		result := scan(text)
		if len(result.Failures) > 0 {
			t.Fatal(result.Failures)
		}
		if !reflect.DeepEqual(result, scan(text)) {
			t.Fatal("two scans differ")
		}
	})
}

func FuzzScan(f *testing.F) {
	for _, text := range fixtures(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		result := scan(text)
		if len(result.Failures) > 0 {
			t.Fatal(result.Failures)
		}
		if len(result.Skipped) > 0 && !result.Partial {
			t.Fatal("code was skipped, yet the analysis is complete")
		}
	})
}
