package e2e

import (
	"bytes"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/assay/assay/e2e/harness"
	"github.com/assay/assay/internal/fake/facilitator"
	"github.com/assay/assay/internal/pay/x402"
	"github.com/assay/assay/internal/records/ledger"
)

// atOnce makes n requests together.
func atOnce(n int, request func(int) harness.Reply) []harness.Reply {
	replies := make([]harness.Reply, n)
	var all sync.WaitGroup
	for i := range replies {
		all.Go(func() { replies[i] = request(i) })
	}
	all.Wait()
	return replies
}

// retries are n payments that one wallet signs for the files, each under a blockhash of its own.
func (w x402World) retries(first x402Payment, n int, file func(int) harness.Part) (headers []harness.Part) {
	for i := range n {
		first = w.again(first, file(i))
		headers = append(headers, first.header())
	}
	return headers
}

func TestX402RetriesAtOneMomentAreChargedOnce(t *testing.T) {
	t.Parallel()
	w := serveX402(t)
	const n = 6
	for _, version := range []x402.Version{x402.V1, x402.V2} {
		file := numberedFile(int(version))
		headers := w.retries(w.accept(version, "/audit", file), n, func(int) harness.Part { return file })
		replies := atOnce(n, func(i int) harness.Reply { return w.audit(file, headers[i], harness.Async) })
		for _, reply := range replies {
			requireEqual(t, "report", reply.Accepted().ReportID, replies[0].Accepted().ReportID)
		}
		w.AwaitReport(replies[0].Accepted().ReportURL).Report()
		w.requireTransfers(int(version))
	}
	requireEqual(t, "reviews", len(w.Model.Reviews()), 2)
}

func TestX402OneCreditStandsInForOneOfSeveralRequests(t *testing.T) {
	t.Parallel()
	w := serveX402(t)
	const n = 6
	w.Model.SetScript(refusing("contract C99 "))
	failed := w.accept(x402.V2, "/audit", numberedFile(99))
	w.audit(numberedFile(99), failed.header()).Problem(http.StatusBadGateway, "review_failed")

	headers := w.retries(failed, n, numberedFile)
	for _, reply := range atOnce(n, func(i int) harness.Reply { return w.audit(numberedFile(i), headers[i]) }) {
		reply.Report()
	}
	w.requireTransfers(n)
}

func TestX402ARetryThatTheFacilitatorSendsUnaskedIsCredited(t *testing.T) {
	t.Parallel()
	w := serveX402(t)
	file := numberedFile(0)
	// Both are with the facilitator before either is sent.
	var verifying sync.WaitGroup
	verifying.Add(2)
	w.facilitator.Script("verify", func(facilitator.Call) *facilitator.Reply {
		if len(w.facilitator.Calls("verify")) <= 2 {
			verifying.Done()
			verifying.Wait()
		}
		return nil
	})
	headers := w.retries(w.accept(x402.V2, "/audit", file), 2, func(int) harness.Part { return file })
	for _, reply := range atOnce(2, func(i int) harness.Reply { return w.audit(file, headers[i]) }) {
		reply.Report()
	}
	w.requireTransfers(1)

	for _, call := range w.facilitator.Calls("verify")[:2] {
		if call.Signature != w.Chain.Received()[0] {
			call.Land()
			requireEqual(t, "state", w.ledgerState(call.Signature), "released")
		}
	}
}

func TestX402AReviewThatOutlastsTheWaitCostsOnePayment(t *testing.T) {
	t.Parallel()
	w := startX402Outside(t)
	w.Service = harness.Serve(t, w.Outside.Env.With(harness.Env{"ASSAY_AUDIT_WAIT": "2s"}))
	w.awaitOffers()
	file, release := numberedFile(0), w.Model.Hold()
	payment := w.accept(x402.V2, "/audit", file)
	harness.Eventually(t, "a reply that says how to go on", func() bool {
		payment = w.again(payment, file)
		reply := w.audit(file, payment.header())
		reply.Problem(http.StatusServiceUnavailable, "audit_pending")
		return reply.Header.Get(x402.ReceiptHeader) != ""
	})
	release()
	harness.Eventually(t, "the report", func() bool {
		payment = w.again(payment, file)
		return w.audit(file, payment.header()).Status == http.StatusOK
	})
	w.requireTransfers(1)
	requireEqual(t, "reviews", len(w.Model.Reviews()), 1)
}

func TestX402V1GivesAStrangerNoReport(t *testing.T) {
	t.Parallel()
	w := startX402Outside(t)
	w.Service = harness.Serve(t, w.Outside.Env.With(behindProxy))
	w.awaitOffers()
	file := numberedFile(0)
	payment := w.accept(x402.V1, "/audit", file)
	id := w.audit(file, payment.header()).Report().ReportID

	// The header can be rebuilt from the chain.
	payment.requireRefusal(w.audit(file, payment.header(), stranger), "payment_already_used")
	requireEqual(t, "a retry's report", w.audit(file, payment.header()).Report().ReportID, id)
	signature, proof := harness.Payment(w.Chain.Received()[0]), proved(t, w.API, payment.Payer)
	requireEqual(t, "the report by the wallet's proof", w.audit(file, signature, proof, stranger).Report().ReportID, id)
}

func TestX402ABackupHoldsWhatIsOwed(t *testing.T) {
	t.Parallel()
	w := serveX402(t)
	file := numberedFile(0)
	w.Model.SetScript(refusing("contract C0 "))
	payment := w.accept(x402.V2, "/audit", file)
	w.audit(file, payment.header()).Problem(http.StatusBadGateway, "review_failed")
	w.Model.SetScript(nil)
	backup := filepath.Join(t.TempDir(), "ledger.ndjson")
	requireText(t, harness.Run(t, w.Service.Env, "ledger", "backup", backup).Stdout, "Saved 1 payment")
	w.Stop()

	replacement := w.Outside.Env.With(harness.Env{"ASSAY_DATA_DIR": t.TempDir()})
	requireText(t, harness.Run(t, replacement, "ledger", "restore", backup).Stdout, "Restored 1 payment")
	w.Service = harness.Serve(t, replacement)
	w.awaitOffers()
	w.audit(file, payment.header()).Report()
	w.requireTransfers(1)
}

// A backup of format 1 has the payments and not their attempts.
func TestX402APaymentCopiedFromTheChainSpendsNoCredit(t *testing.T) {
	t.Parallel()
	w := serveX402(t)
	w.Model.SetScript(refusing("contract C0 "))
	payment := w.accept(x402.V1, "/audit", numberedFile(0))
	w.audit(numberedFile(0), payment.header()).Problem(http.StatusBadGateway, "review_failed")
	backup, err := ledger.ReadBackup(strings.NewReader(harness.Run(t, w.Service.Env, "ledger", "backup", "-").Stdout))
	if err != nil {
		t.Fatal(err)
	}
	w.Stop()

	var kept bytes.Buffer
	backup.Attempts = nil
	path := filepath.Join(t.TempDir(), "ledger.ndjson")
	if err := errors.Join(backup.Write(&kept), os.WriteFile(path, kept.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	replacement := w.Outside.Env.With(harness.Env{"ASSAY_DATA_DIR": t.TempDir()})
	harness.Run(t, replacement, "ledger", "restore", path)
	w.Service = harness.Serve(t, replacement)
	w.awaitOffers()
	payment.requireRefusal(w.audit(numberedFile(1), payment.header()), "payment_already_used")
	w.audit(numberedFile(1), w.again(payment, numberedFile(1)).header()).Report()
	w.requireTransfers(1)
}
