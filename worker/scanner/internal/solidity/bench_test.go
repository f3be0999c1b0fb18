//go:build unix

package solidity

import (
	"flag"
	"math"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/assay/assay/shared/source"
	"github.com/assay/assay/worker/scanner/internal/analysis"
)

var corpus = flag.String("corpus", "testdata", "folder of Solidity files for BenchmarkCorpus")

func cpuSeconds(b *testing.B) float64 {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}

// timeScans returns the CPU seconds, garbage collection included, that scanning each text once takes.
func timeScans(b *testing.B, texts ...string) float64 {
	runtime.GC()
	start := cpuSeconds(b)
	for _, text := range texts {
		analysis.Run(b.Context(), Frontend, source.Single(file("a.sol", text)), analysis.Options{})
	}
	return cpuSeconds(b) - start
}

// BenchmarkCorpus scans each file alone with all rules.
func BenchmarkCorpus(b *testing.B) {
	texts := readSources(b, *corpus)
	seconds := 0.0
	for b.Loop() {
		seconds += timeScans(b, texts...)
	}
	seconds /= float64(b.N)
	b.ReportMetric(float64(len(strings.Join(texts, "")))/1e6/seconds, "MB/cpu-s")
}

// BenchmarkScaling reports how many times longer ten times the input takes, for each shape.
// It takes the best of its rounds, since other work on the machine only ever adds.
func BenchmarkScaling(b *testing.B) {
	for _, s := range shapes {
		b.Run(s.name, func(b *testing.B) {
			small, large := s.source(source.MaxBytes/10), s.source(source.MaxBytes)
			smallSeconds, largeSeconds := math.Inf(1), math.Inf(1)
			for b.Loop() {
				smallSeconds = min(smallSeconds, timeScans(b, slices.Repeat([]string{small}, 10)...)/10)
				largeSeconds = min(largeSeconds, timeScans(b, large))
			}
			b.ReportMetric(largeSeconds/smallSeconds, "x-for-10x")
			b.ReportMetric(largeSeconds, "cpu-s/5MB")
		})
	}
}
