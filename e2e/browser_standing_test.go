package e2e

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/assay/assay/internal/pay/chain"
	"github.com/assay/assay/shared/price"
)

// keepBooks answers the pages' look-ups in the service's place, which takes up to a second over each.
// The fields are JSON, and replace those of an answer that lists no payment.
func (s *shop) keepBooks(fields string) {
	s.stub("POST /checkout/payments", func(w http.ResponseWriter, r *http.Request) {
		question, _ := io.ReadAll(r.Body)
		if strings.Contains(string(question), `"wait":true`) {
			<-r.Context().Done()
		}
		fmt.Fprintf(w, `{"payments":[],"complete":true,"block_height":1,"selling":true,%s}`, fields)
	})
}

// goHome leaves the checkout with no reload.
func (b *browserTab) goHome() {
	b.t.Helper()
	b.eval(`location.hash = ""`)
	b.await("#start-title", "")
}

// reopen comes back to the newest order, so that its checkout starts over.
func (b *browserTab) reopen() {
	b.t.Helper()
	b.goHome()
	b.eval(`location.hash = "order-" + ` + storedOrder + `.id`)
}

// Some of these take days, or an operator, to come about.
func browserStandings(t *testing.T, browser chromium) {
	shop := openShop(t)
	tab := openTab(t, browser, shop.URL)
	tab.pick("Vault.sol")
	tab.checkOut("0.50")
	memo, digest := tab.await("#memo", "assay:"), tab.eval(storedOrder+".quote.digest")
	bought := func(payment, purchase string) string {
		return fmt.Sprintf(`"payments":[{"signature":%q,"amount":500000,"memos":[%q],%s,"orders":[{"digest":%q,%s}]}]`,
			strings.Repeat("2", 88), memo, payment, digest, purchase)
	}
	for _, c := range []struct{ books, stage, buttons, listed string }{
		{`"selling":false`, "Pro audits are unavailable", "", "Waiting for payment"},
		{`"complete":false`, "Have you paid?", "I have not paid", "The chain cannot be checked"},
		{bought(`"credit":0,"refund_due":true`, `"state":"failed"`), "A refund is due", "Order it again", "is due"},
		{bought(`"credit":0,"refunded":500000`, `"state":"failed"`), "was refunded", "Order it again", "Refunded"},
		{bought(`"credit":0`, `"state":"expired"`), "no longer kept", "Order it again", "No longer kept"},
		{bought(`"credit":0`, `"state":"starting","failed":1`), "has not started", "Run it again", "Paid, starting"},
	} {
		tab.goHome()
		shop.keepBooks(c.books)
		tab.reopen()
		tab.await("#stage", c.stage)
		requireEqual(t, c.stage+": the buttons", tab.eval(`document.getElementById("stage-actions").innerText`), c.buttons)
		requireEqual(t, c.stage+": an offer to pay", tab.shows("#due"), false)
		tab.goHome()
		tab.await("#order-list .state", c.listed)
	}

	// An order looks like this just after its payment was accepted.
	shop.keepBooks(bought(`"credit":0`, `"state":"starting"`))
	shop.stub("POST /audit", breakOff)
	tab.reopen()
	tab.await("#stage", "Checking your payment")
}

func browserProof(t *testing.T, browser chromium) {
	shop := openShop(t)
	wallet := shop.newWallet(price.Dollar)
	expiredProof := beforeScripts(`sessionStorage.proof ??= '[{"text":"no.proof"}]'`)
	tab := openTab(t, browser, shop.URL, wallet.install(), expiredProof)
	tab.pick("Vault.sol")
	tab.checkOut("0.50")
	tab.press("#signature", wallet.scan(chain.Memo("a secret that is lost"), 500_000)+"\r")
	tab.await("#stage", "This transfer needs its wallet")
	requireVisitorsWords(t, tab.await("#stage-detail", "made for another order"))
	tab.look("proof")
	tab.activate("#stage-actions .wallet")
	tab.await(".eyebrow", proReport)
	shop.requireTakings("0.50")
}
