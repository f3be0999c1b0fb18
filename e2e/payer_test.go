package e2e

import (
	"crypto/rand"
	"net/http"
	"strings"
	"testing"
	"time"

	sdk "github.com/gagliardetto/solana-go"

	"github.com/assay/assay/e2e/harness"
	"github.com/assay/assay/internal/fake/model"
	"github.com/assay/assay/internal/pay/chain"
	"github.com/assay/assay/internal/records/ledger"
	"github.com/assay/assay/shared/api"
	"github.com/assay/assay/shared/report"
)

// behindProxy lets a test's requests come from several clients.
var behindProxy = harness.Env{"ASSAY_TRUSTED_PROXIES": "127.0.0.1"}

var stranger = harness.Header("X-Forwarded-For", "203.0.113.9")

// payWithMemo makes a transfer as a quote asks, and returns the parts of a pro request that spends it.
func payWithMemo(outside harness.Outside, amount int64) (signature string, parts []harness.Part) {
	secret := rand.Text()
	signature = outside.Chain.Pay(amount, chain.Memo(secret))
	return signature, []harness.Part{harness.Pro, harness.Payment(signature), harness.Header(api.SecretHeader, secret)}
}

// proofOf signs the service's challenge, as a wallet does.
func proofOf(t *testing.T, service harness.API, key sdk.PrivateKey) string {
	t.Helper()
	var challenge api.Challenge
	service.Get("/payments/challenge?wallet="+key.PublicKey().String()).Decode(http.StatusOK, &challenge)
	signature, err := key.Sign([]byte(challenge.Message))
	if err != nil {
		t.Fatal(err)
	}
	return challenge.Token + "." + signature.String()
}

func proved(t *testing.T, service harness.API, key sdk.PrivateKey) harness.Part {
	return harness.Header(api.ProofHeader, proofOf(t, service, key))
}

func paymentsOf(service harness.API, headers ...harness.Part) []api.Payment {
	var reply api.Payments
	service.Get("/payments", headers...).Decode(http.StatusOK, &reply)
	return reply.Payments
}

// refusing is a model that gives no usable answer about source that holds a marker.
func refusing(marker string) func(model.Request) model.Reply {
	return func(r model.Request) model.Reply {
		if strings.Contains(r.User, marker) {
			return model.Reply{Refusal: "No."}
		}
		return model.Reply{}
	}
}

func TestATransferWithNoMemoIsItsPayers(t *testing.T) {
	t.Parallel()
	service, outside := servePro(t, behindProxy)
	audit := func(number int, signature string, more ...harness.Part) harness.Reply {
		return service.Post("/audit", append(more, numberedFile(number), harness.Pro, harness.Payment(signature))...)
	}
	wallet := sdk.NewWallet().PrivateKey
	proof := proved(t, service.API, wallet)

	first := outside.Chain.PayFrom(wallet, smallPrice)
	id := audit(1, first).Report().ReportID
	requireEqual(t, "a retry's report", audit(1, first).Report().ReportID, id)
	audit(1, first, stranger).Problem(http.StatusForbidden, "payment_already_used")
	audit(1, first, stranger, proved(t, service.API, sdk.NewWallet().PrivateKey)).Problem(http.StatusForbidden, "payment_already_used")
	service.Get("/payments", stranger, harness.Payment(first)).Problem(http.StatusForbidden, "payment_already_used")
	// A neighbour behind the same address has the signature too.
	service.Get("/payments", harness.Payment(first)).Problem(http.StatusForbidden, "payment_needs_proof")
	service.Post("/payments/"+first+"/orders/"+string(id)+"/link").Problem(http.StatusForbidden, "payment_needs_proof")
	requireEqual(t, "the report from another address", audit(1, first, stranger, proof).Report().ReportID, id)
	audit(2, first, proof).Problem(http.StatusForbidden, "payment_already_used")

	taken := outside.Chain.PayFrom(wallet, smallPrice+1)
	audit(3, taken, stranger).Report()
	requireText(t, audit(4, taken).Problem(http.StatusForbidden, "payment_already_used").Message, api.ProofHeader)
	requireEqual(t, "contract", audit(4, taken, proof).Report().Contract, "C4")
	audit(4, taken, stranger).Problem(http.StatusForbidden, "payment_already_used")
	audit(5, taken, stranger, proof).Problem(http.StatusForbidden, "payment_already_used")
	requireText(t, harness.Run(t, service.Env, "payments", taken).Stdout, "Taken back")

	invoice := outside.Chain.Pay(1000 * smallPrice)
	service.Post("/batches", numberedFiles(2, harness.Pro, harness.Payment(invoice))...).Problem(http.StatusForbidden, "payment_needs_memo")
	audit(6, invoice).Report()
	audit(7, invoice).Problem(http.StatusForbidden, "payment_already_used")

	elsewhere := harness.Header("X-Forwarded-Host", "localhost:1")
	for _, bad := range [][]harness.Part{{proof, elsewhere}, {harness.Header(api.ProofHeader, "a.b.c")}} {
		audit(1, first, bad...).Problem(http.StatusForbidden, "payment_proof_invalid")
	}

	// Another site names itself as the host, to present a proof that the wallet signed for it.
	site := harness.Header("X-Forwarded-Host", "other.example")
	audit(1, first, proof, site).Problem(http.StatusForbidden, "payment_proof_unavailable")
}

func TestAPaidReportOutlivesItsLink(t *testing.T) {
	t.Parallel()
	service, outside := servePro(t, harness.Env{"ASSAY_REPORT_TTL": "3s"})
	wallet := sdk.NewWallet().PrivateKey
	unread, read := outside.Chain.PayFrom(wallet, smallPrice, chain.Memo("lost")), outside.Chain.Pay(smallPrice)
	accepted := service.Post("/audit", vaultFile(t), harness.Pro, harness.Payment(unread), harness.Header(api.SecretHeader, "lost"), harness.Async).Accepted()
	// HEAD shows the state of a report without delivering it.
	harness.Eventually(t, "the unread report", func() bool { return service.Do(http.MethodHead, accepted.ReportURL).Status != http.StatusAccepted })
	first := service.Post("/audit", numberedFile(2), harness.Pro, harness.Payment(read)).Report()
	time.Sleep(time.Until(first.ExpiresAt))

	// A report that is kept needs no model, and survives a restart that would now refuse its source.
	service.Stop()
	service = harness.Serve(t, service.Env.With(harness.Env{"ASSAY_AI_MODEL": "", "ASSAY_PRO_MAX_BYTES": "1", "ASSAY_REPORT_TTL": "60m"}))
	again := service.Post("/audit", numberedFile(2), harness.Pro, harness.Payment(read)).Report()
	requireEqual(t, "the link is new", again.ReportID != first.ReportID, true)
	requireEqual(t, "lifetime", again.ReportExpiresIn, "60 minutes")
	requireEqual(t, "contract", service.Get(again.ReportURL).Report().Contract, "C2")
	requireEqual(t, "the next link", service.Post("/audit", numberedFile(2), harness.Pro, harness.Payment(read)).Report().ReportID, again.ReportID)
	service.Get(first.ReportURL).Problem(http.StatusNotFound, "report_not_found")

	// The wallet alone, with neither the source nor the secret, finds the other.
	proof := proved(t, service.API, wallet)
	order := paymentsOf(service.API, proof)[0].Orders[0]
	requireEqual(t, "order", [...]string{order.OrderID, order.Name, string(order.State)}, [...]string{string(accepted.ReportID), "Vault", "ready"})
	requireEqual(t, "days kept", time.Until(order.KeptUntil).Round(24*time.Hour), 7*24*time.Hour)
	route := "/payments/" + unread + "/orders/" + order.OrderID + "/link"
	service.Post(route).Problem(http.StatusForbidden, "payment_secret_mismatch")
	var link api.Link
	service.Post(route, proof).Decode(http.StatusOK, &link)
	requireFinding(t, service.Get(link.URL).Report(), "reentrancy-eth", reentrantLine)
	awaitDelivered(t, service.Env, unread)
	requireEqual(t, "reviews", len(outside.Model.Reviews()), 2)
}

func TestAnOrderThatIsNotYetQueuedIsStarting(t *testing.T) {
	t.Parallel()
	service, outside := servePro(t, nil)
	signature := outside.Chain.Pay(smallPrice, chain.Memo("mine"))
	payment := ledger.Payment{Signature: signature, Network: "solana-mainnet", Amount: smallPrice, Memos: []string{chain.Memo("mine")}}
	order := ledger.Order{Digest: "d", Items: []ledger.Item{{Run: ledger.Run{ID: report.NewID(report.Pro)}, Price: smallPrice}}}
	claim := ledger.Claim{Order: order, Presenter: ledger.Presenter{Network: payment.Network, Memo: chain.Memo("mine")}}
	harness.Inspect(t, harness.EmbeddedBroker(t, service.Env)).Spend(payment, claim)
	listed := paymentsOf(service.API, harness.Payment(signature), harness.Header(api.SecretHeader, "mine"))
	requireEqual(t, "state", listed[0].Orders[0].State, api.OrderStarting)
}

func TestAFailedItemsShareBuysAnotherRequest(t *testing.T) {
	t.Parallel()
	service, outside := servePro(t, nil)
	outside.Model.SetScript(refusing("contract C1 "))
	signature, payment := payWithMemo(outside, 3*smallPrice)
	request := numberedFiles(3, payment...)
	batch := service.AwaitBatch(service.Post("/batches", request...).Batch(http.StatusAccepted).BatchURL)
	requireEqual(t, "counts", batch.Counts, api.Counts{Done: 2, Failed: 1})
	requireEqual(t, "credit", paymentsOf(service.API, payment[2])[0].Credit, smallPrice)

	dearer := service.Post("/audit", append(payment, harness.File("Long.sol", contractOfLines(500)))...)
	requireEqual(t, "shortfall", dearer.Problem(http.StatusForbidden, "payment_insufficient").Shortfall, smallPrice)
	service.Post("/audit", append(payment, numberedFile(7))...).Report()
	service.Post("/audit", append(payment, numberedFile(8))...).Problem(http.StatusForbidden, "payment_already_used")

	// The batch is still its payer's, but the failed item's price is spent.
	outside.Model.SetScript(nil)
	again := service.Post("/batches", request...).Batch(http.StatusAccepted)
	requireEqual(t, "counts", again.Counts, api.Counts{Done: 2, Failed: 1})
	batchReports(t, service.API, again)
	harness.Eventually(t, "the deliveries", func() bool { return ledgerRow(t, service.Env, signature)["delivered_usd"] == "1.50" })
}

func TestTheShareOfAnItemThatIsRefusedAfterItsQuoteIsCredit(t *testing.T) {
	t.Parallel()
	service, outside := servePro(t, nil)
	batch := numberedFiles(1, harness.File("Long.sol", contractOfLines(400)), harness.Pro)
	quote := service.Post("/batches", batch...).Quote().X402
	payment := []harness.Part{
		harness.Pro, harness.Payment(outside.Chain.Pay(int64(quote.Amount), quote.Memo)),
		harness.Header(api.SecretHeader, quote.Secret),
	}
	service.Stop()

	service = harness.Serve(t, service.Env.With(harness.Env{"ASSAY_PRO_MAX_BYTES": "300"}))
	service.AwaitPro()
	started := service.Post("/batches", append(batch, payment[1:]...)...).Batch(http.StatusAccepted)
	requireEqual(t, "counts", service.AwaitBatch(started.BatchURL).Counts, api.Counts{Done: 1, Failed: 1})
	service.Post("/audit", append(payment, numberedFile(7))...).Report()
	service.Post("/audit", append(payment, numberedFile(8))...).Problem(http.StatusForbidden, "payment_already_used")

	// Money that no item was refused for is an overpayment.
	_, generous := payWithMemo(outside, 2*smallPrice)
	service.Post("/audit", append(generous, numberedFile(7))...).Report()
	service.Post("/audit", append(generous, numberedFile(8))...).Problem(http.StatusForbidden, "payment_already_used")
}

func TestRefusedTransfersAreListedAndRefunded(t *testing.T) {
	t.Parallel()
	service, outside := servePro(t, harness.Env{"ASSAY_PAYMENT_MAX_AGE": "1h"})
	audit := func(signature string, more ...harness.Part) harness.Reply {
		return service.Post("/audit", append(more, vaultFile(t), harness.Pro, harness.Payment(signature))...)
	}
	wallet := sdk.NewWallet().PrivateKey
	short, old := outside.Chain.Pay(smallPrice-1), outside.Chain.Pay(smallPrice)
	locked, recovered := outside.Chain.Pay(smallPrice, chain.Memo("lost")), outside.Chain.PayFrom(wallet, smallPrice, chain.Memo("lost"))
	// A transfer from before the ledger could have been spent, and is listed only once the operator vouches.
	harness.Run(t, service.Env, "ledger", "accept")
	outside.Chain.SetBlockTime(old, time.Now().Add(-48*time.Hour))
	for range 2 {
		audit(short).Problem(http.StatusForbidden, "payment_insufficient")
		audit(old).Problem(http.StatusForbidden, "payment_too_old")
		audit(locked).Problem(http.StatusForbidden, "payment_secret_mismatch")
		audit(recovered).Problem(http.StatusForbidden, "payment_secret_mismatch")
	}
	requireText(t, harness.Run(t, service.Env, "payments", "--unspent").Stdout, short, old, locked, recovered, "refused", "1.999999")
	audit(recovered, proved(t, service.API, wallet)).Report()
	awaitDelivered(t, service.Env, recovered)
	requireText(t, harness.Run(t, service.Env, "ledger", "refund", recovered).Stderr, "nothing to refund")

	requireText(t, harness.Run(t, service.Env, "ledger", "refund", locked, "--note", "ticket 7").Stdout, "Send 0.50 USDC")
	requireText(t, harness.Run(t, service.Env, "ledger", "refund", locked).Stderr, "already")
	audit(locked, harness.Header(api.SecretHeader, "lost")).Problem(http.StatusForbidden, "payment_refunded")
	harness.Run(t, service.Env, "ledger", "refund", old)
	audit(old).Problem(http.StatusForbidden, "payment_refunded")
	requireText(t, harness.Run(t, service.Env, "payments", locked).Stdout, "ticket 7")
	requireEqual(t, "listed after its refund", strings.Contains(harness.Run(t, service.Env, "payments", "--unspent").Stdout, locked), false)
}

func TestLoweringTheLifetimeCutsNoReportShort(t *testing.T) {
	t.Parallel()
	service, outside := servePro(t, nil)
	free := service.Post("/audit", numberedFile(1)).Report()
	paid := service.Post("/audit", numberedFile(2), harness.Pro, harness.Payment(outside.Chain.Pay(smallPrice))).Report()
	service.Stop()

	service = harness.Serve(t, service.Env.With(harness.Unmetered).With(harness.Env{"ASSAY_REPORT_TTL": "2s"}))
	brief := service.Post("/audit", numberedFile(3)).Report()
	harness.Eventually(t, "the end of a new report", func() bool { return service.Get(brief.ReportURL).Status == http.StatusNotFound })
	service.Get(free.ReportURL).Report()
	service.Get(paid.ReportURL).Report()
}
