//go:build linux

package benchmark

import (
	"context"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/assay/assay/e2e/harness"
	"github.com/assay/assay/shared/api"
	"github.com/assay/assay/shared/source"
)

const (
	stepSeconds = 3
	// idleRate is light enough that audits seldom meet.
	idleRate = 40
)

var ladder = []float64{50, 100, 200, 300, 400, 500, 600, 800, 1000, 1300, 1600, 2000, 2500, 3200, 4000, 5000, 6400, 8000, 12_000, 16_000}

// BenchmarkService prints each measure beside its goal. It fails only if a request fails.
func BenchmarkService(b *testing.B) {
	contracts := readCorpus(b)
	say("%d cores, shared by the load, the broker and the service", runtime.NumCPU())
	var bare, basic curve
	b.Run("bare", func(b *testing.B) {
		say("\nBare JetStream publish, consume and put")
		bare = climb(b, startBare(b, contracts))
	})
	b.Run("basic", func(b *testing.B) { basic = measureBasic(b, contracts) })
	if bare != nil && basic != nil {
		ratio := basic.capacity() / bare.capacity()
		say("  %.0f a second against %.0f bare: %.2f", basic.capacity(), bare.capacity(), ratio)
		sayGoal("at least 0.3", ratio >= 0.3)
		if *plotFile != "" {
			if err := os.WriteFile(*plotFile, plot(basic, bare), 0o644); err != nil {
				b.Error(err)
			}
		}
	}
	if basic != nil {
		b.Run("metered", func(b *testing.B) { measureMetered(b, contracts, basic.capacity()) })
		b.Run("overload", func(b *testing.B) { measureOverload(b, contracts, basic.capacity()) })
	}
	b.Run("batch", func(b *testing.B) { measureDuringBatches(b, contracts) })
	b.Run("uploads", func(b *testing.B) { measureUploads(b, contracts) })
	b.Run("pro", func(b *testing.B) { measurePro(b, contracts) })
}

// curve is the steps of a rising load.
type curve []samples

func (c curve) capacity() (most float64) {
	for _, step := range c {
		most = max(most, step.throughput())
	}
	return most
}

// climb raises the load until two steps have been too much.
func climb(b *testing.B, request func(int) verdict) (steps curve) {
	say("  offered/s  served/s  p50 ms  p99 ms  refused")
	for i, beyond := 0, 0; i < len(ladder) && beyond < 2; i++ {
		step := requireAnswers(b, offer(b.Context(), ladder[i], int(ladder[i]*stepSeconds), request))
		say("  %9.0f %9.0f %7.1f %7.1f %8d",
			step.offered(), step.throughput(), step.only(served).latency(0.5), step.only(served).latency(0.99), len(step.only(refused)))
		if steps = append(steps, step); step.throughput() < 0.9*step.offered() {
			beyond++
		}
	}
	return steps
}

func requireAnswers(b *testing.B, results samples) samples {
	if count := len(results.only(failed)); count > 0 {
		b.Errorf("%d of %d requests were neither served nor told to retry", count, len(results))
	}
	return results
}

func measureBasic(b *testing.B, contracts corpus) curve {
	say("\nBasic audits over HTTP")
	s := startStack(b, contracts, harness.Unmetered)
	steps := climb(b, s.audit)
	s.sayCosts(b, 0.8*steps.capacity(), s.audit)
	return steps
}

// sayCosts offers a rate, and divides what the processes spend on it by the audits served.
func (s *stack) sayCosts(b *testing.B, rate float64, request func(int) verdict) {
	pids := []int{s.worker.PID(), s.broker.PID(), s.gateway.PID(), os.Getpid()}
	before := make([]time.Duration, len(pids))
	for i, pid := range pids {
		before[i] = cpuTime(b, pid)
	}
	step := requireAnswers(b, offer(b.Context(), rate, int(rate*stepSeconds), request))
	costs := []any{step.offered(), step.throughput()}
	for i, pid := range pids {
		costs = append(costs, (cpuTime(b, pid)-before[i]).Seconds()*1000/float64(len(step.only(served))))
	}
	say("  Offered %.0f a second, served %.0f. CPU ms an audit: worker %.2f, broker %.2f, gateway %.2f, load %.2f", costs...)
	reports := harness.Inspect(b, s.broker.Env).Stream("KV_reports").State
	say("  A stored report takes %.1f kB", float64(reports.Bytes)/float64(reports.Msgs)/1000)
}

func measureMetered(b *testing.B, contracts corpus, capacity float64) {
	say("\nBasic audits with the daily quota, each from an address of its own")
	s := startStack(b, contracts, harness.Env{"ASSAY_TRUSTED_PROXIES": "127.0.0.1"})
	s.sayCosts(b, capacity, func(number int) verdict {
		return contracts.at(number).form.post(s.gateway.URL+"/audit", "X-Forwarded-For", fmt.Sprintf("2001:db8:%x:%x::1", number>>16, number&0xffff))
	})
}

func measureOverload(b *testing.B, contracts corpus, capacity float64) {
	const seconds = 15
	say("\nTen times the load that it can serve, for %d s", seconds)
	s := startStack(b, contracts, harness.Unmetered)
	before := requireAnswers(b, offer(b.Context(), idleRate, idleRate*stepSeconds, s.audit))

	var gateway, worker [3]float64
	var watching sync.WaitGroup
	watching.Go(func() {
		for third := range 3 {
			time.Sleep(seconds * time.Second / 3)
			gateway[third], worker[third] = peakMemory(b, s.gateway.Process), peakMemory(b, s.worker)
		}
	})
	flood := requireAnswers(b, offer(b.Context(), 10*capacity, int(10*capacity*seconds), s.audit))
	watching.Wait()
	after := requireAnswers(b, offer(b.Context(), idleRate, idleRate*stepSeconds, s.audit))
	// Where the generator shares a few cores with the service, the full flood can exhaust them by itself.
	lesser := requireAnswers(b, offer(b.Context(), 5*capacity, int(5*capacity*seconds/3), s.audit))

	refusals := flood.only(refused)
	say("  Offered %.0f a second: served %.0f a second, refused %d, left unsent by the generator %d",
		flood.offered(), flood.throughput(), len(refusals), len(flood.only(unsent)))
	say("  A 503 took %.1f ms (p50) and %.1f ms (p99); a report %.0f ms (p50)",
		refusals.latency(0.5), refusals.latency(0.99), flood.only(served).latency(0.5))
	say("  Peak MB after each third: gateway %.0f, worker %.0f", gateway, worker)
	say("  At %d a second, p50 and p99 were %.1f and %.1f ms before, and %.1f and %.1f ms straight after, with %d refused",
		idleRate, before.latency(0.5), before.latency(0.99), after.latency(0.5), after.latency(0.99), len(after.only(refused)))
	say("  At five times the load: served %.0f a second, left unsent %d; a 503 took %.1f ms (p50) and %.1f ms (p99)",
		lesser.throughput(), len(lesser.only(unsent)), lesser.only(refused).latency(0.5), lesser.only(refused).latency(0.99))
	sayGoal("quick 503s (p99 under 250 ms)", refusals.latency(0.99) < 250)
	sayGoal("flat memory (gateway's peak up by under a fifth after the first third)", gateway[2] < 1.2*gateway[0])
	sayGoal("recovery (all served, p50 under twice what it was)", len(after.only(served)) == len(after) && after.latency(0.5) < 2*before.latency(0.5))
}

func measureDuringBatches(b *testing.B, contracts corpus) {
	const batches, longest = 10, 600
	say("\nSingle audits at %d a second, while %d batch items are uploaded and drain", idleRate, batches*api.MaxBatchItems)
	s := startStack(b, contracts, harness.Unmetered)
	items := make([]harness.Part, api.MaxBatchItems)
	for i := range items {
		items[i] = harness.File(contracts.at(i).name, string(contracts.at(i).text))
	}
	idle := requireAnswers(b, offer(b.Context(), idleRate, 700, s.audit))

	draining, drained := context.WithCancel(b.Context())
	defer drained()
	measured := make(chan samples, 1)
	go func() { measured <- offer(draining, idleRate, idleRate*longest, s.audit) }()
	start, urls, done := time.Now(), make([]string, batches), 0
	for i := range urls {
		urls[i] = s.gateway.Loose().Post("/batches", items...).Batch(http.StatusAccepted).BatchURL
	}
	for _, url := range urls {
		batch := s.gateway.Get(url + "?limit=1").Batch(http.StatusOK)
		for batch.Status != api.Done && time.Since(start) < longest*time.Second {
			time.Sleep(time.Second / 2)
			batch = s.gateway.Get(url + "?limit=1").Batch(http.StatusOK)
		}
		done += batch.Counts.Done
	}
	took := time.Since(start).Seconds()
	drained()
	busy := requireAnswers(b, <-measured)

	ratio := busy.latency(0.99) / idle.latency(0.99)
	say("  %d items were done in %.1f s, %.0f a second", done, took, float64(done)/took)
	say("  p50 and p99: idle %.1f and %.1f ms (%d audits), meanwhile %.1f and %.1f ms (%d audits, %d refused): %.1f times",
		idle.latency(0.5), idle.latency(0.99), len(idle), busy.latency(0.5), busy.latency(0.99), len(busy), len(busy.only(refused)), ratio)
	sayGoal("at most 5 times", ratio <= 5 && len(busy.only(refused)) == 0 && done == batches*api.MaxBatchItems)
}

func measureUploads(b *testing.B, contracts corpus) {
	const uploads = 64
	say("\n%d uploads of 5 MB at once, padded with a comment that hardly compresses", uploads)
	s := startStack(b, contracts, harness.Unmetered)
	noise := make([]byte, source.MaxBytes)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	large := contracts.at(0)
	large.text = base64.RawURLEncoding.AppendEncode(slices.Concat(large.text, []byte("\n//")), noise)[:source.MaxBytes]
	body := newForm(large)
	results := requireAnswers(b, offer(b.Context(), 1e6, uploads, func(int) verdict { return body.post(s.gateway.URL + "/audit") }))

	peak := peakMemory(b, s.gateway.Process)
	say("  Served %d and told %d to retry, within %.1f s. Peak MB: gateway %.0f, worker %.0f, broker %.0f",
		len(results.only(served)), len(results.only(refused)), results.latency(1)/1000, peak, peakMemory(b, s.worker), peakMemory(b, s.broker.Process))
	sayGoal("each served or told to retry, gateway under 512 MB", len(results.only(failed)) == 0 && peak < 512)
}

func measurePro(b *testing.B, contracts corpus) {
	const latency, slots, waves, price = time.Second, 8, 10, 2_000_000
	say("\nPro audits, with a model that takes %s a call and %d reviews at once in each worker", latency, slots)
	outside := harness.StartOutside(b)
	outside.Model.SetLatency(latency)
	s := startStack(b, contracts, outside.Env)
	s.broker.Verifier(nil)
	s.gateway.AwaitPro()

	// A review's number of calls depends on its source, so every audit is of one contract.
	audit := func(payment string) verdict {
		return contracts.at(0).form.post(s.gateway.URL+"/audit?tier=pro", api.PaymentHeader, payment)
	}
	start := time.Now()
	if audit(outside.Chain.Pay(price)) != served {
		b.Fatal("the first pro audit was not served")
	}
	review := time.Since(start)
	say("  One review takes %.1f s", review.Seconds())

	var single, share float64
	running := 1
	for _, workers := range []int{1, 2, 4, 8} {
		for ; running < workers; running++ {
			s.broker.Worker(nil)
		}
		harness.Eventually(b, "the workers", func() bool {
			var ready struct{ Workers int }
			s.gateway.Get("/ready").Decode(http.StatusOK, &ready)
			return ready.Workers == workers
		})
		wave := workers * slots
		payments := make([]string, waves*wave)
		for i := range payments {
			payments[i] = outside.Chain.Pay(price)
		}
		results := requireAnswers(b, offer(b.Context(), 1.5*float64(wave)/review.Seconds(), len(payments), func(number int) verdict {
			return audit(payments[number])
		}))
		ends := results.only(served).ends()
		if len(ends) < len(payments) {
			b.Fatalf("only %d of %d pro audits were served", len(ends), len(payments))
		}
		// Between the second wave and the last, every slot has work waiting.
		rate := float64((waves-3)*wave) / (ends[(waves-1)*wave] - ends[2*wave]).Seconds()
		if workers == 1 {
			single = rate
		}
		share = rate / single / float64(workers)
		say("  Workers %d: %.1f a second, %.0f%% of linear", workers, rate, 100*share)
	}
	sayGoal("at least 90% of linear", share >= 0.9)
}
