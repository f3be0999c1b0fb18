package solana

import (
	"slices"
	"testing"

	"github.com/assay/assay/shared/source"
	"github.com/assay/assay/worker/scanner/internal/analysis"
	"github.com/assay/assay/worker/scanner/internal/ruletest"
)

func TestStoredAmountsWrapOnlyWhereTheManifestSaysSo(t *testing.T) {
	for _, project := range ruletest.Fixtures(t, source.Rust, "testdata/wrapping") {
		t.Run(project.Files[0].Path, func(t *testing.T) { testWrapsOnLineFour(t, project) })
	}
}

func testWrapsOnLineFour(t *testing.T, project source.Project) {
	only := analysis.Options{Enabled: func(id string) bool { return id == "unchecked-arithmetic" }}
	for name, c := range map[string]struct {
		checks *bool
		lines  []int
	}{
		"no manifest": {},
		"checks on":   {checks: new(true)},
		"checks off":  {checks: new(false), lines: []int{4}},
	} {
		project.Files[0].OverflowChecks = c.checks
		var lines []int
		for _, finding := range analysis.Run(t.Context(), Frontend, project, only).Findings {
			lines = append(lines, finding.Line)
		}
		if !slices.Equal(lines, c.lines) {
			t.Errorf("%s: findings on lines %v, want %v", name, lines, c.lines)
		}
	}
}
