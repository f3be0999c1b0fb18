package httpapi

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gagliardetto/solana-go"
	"github.com/go-chi/chi/v5"

	"github.com/assay/assay/internal/pay/proof"
	"github.com/assay/assay/internal/records/ledger"
	"github.com/assay/assay/shared/api"
	"github.com/assay/assay/shared/problem"
	"github.com/assay/assay/shared/report"
)

const (
	paymentCalls = "requests to /payments"
	// maxListed bounds the work of one listing. Payments with credit are listed whatever their age.
	maxListed = 200
)

// routePayments adds the routes by which payers find what they have paid for, with no source at hand.
func (s *Server) routePayments(route func(method, pattern string, serve handler)) {
	route(http.MethodGet, "/payments", s.listPayments)
	route(http.MethodGet, "/payments/challenge", s.challenge)
	route(http.MethodPost, "/payments/{signature}/orders/{order}/link", s.linkOrder)
}

func (s *Server) challenge(w http.ResponseWriter, r *http.Request) error {
	text := strings.TrimSpace(r.URL.Query().Get("wallet"))
	wallet, err := solana.PublicKeyFromBase58(text[:min(len(text), maxKeyLength+1)])
	if err != nil || len(text) > maxKeyLength {
		return problem.Invalid("invalid_address", "Name the paying wallet in ?wallet=, as 32 bytes in base58.")
	}
	host, err := s.proofHost(r)
	if err != nil {
		return err
	}
	challenge := proof.Challenge{Host: host, Wallet: wallet, IssuedAt: time.Now().UTC().Truncate(time.Second)}
	return writeJSON(w, http.StatusOK, api.Challenge{
		Success: true, Message: challenge.Message(), Token: challenge.Token(), IssuedAt: challenge.IssuedAt,
	})
}

func (s *Server) listPayments(w http.ResponseWriter, r *http.Request) error {
	if err := s.limitRate(r, paymentCalls); err != nil {
		return err
	}
	entries, err := s.ownPayments(r)
	if err != nil {
		return err
	}
	reply := api.Payments{Success: true, Payments: []api.Payment{}}
	for position, entry := range entries {
		if position >= maxListed && entry.Credit() == 0 {
			continue
		}
		shown, err := s.showPayment(r.Context(), entry)
		if err != nil {
			return err
		}
		reply.Payments = append(reply.Payments, shown)
	}
	return writeJSON(w, http.StatusOK, reply)
}

// ownPayments returns the payments that a request names and has the right to.
func (s *Server) ownPayments(r *http.Request) (entries []*ledger.Entry, err error) {
	who, err := s.presenter(r, "")
	if err != nil {
		return nil, err
	}
	signature, err := readSignature(r.Header.Get(api.PaymentHeader))
	switch {
	case err != nil:
	case signature != "":
		var entry *ledger.Entry
		entry, err = s.shared.Ledger.Find(r.Context(), signature)
		if entry != nil {
			entries, err = []*ledger.Entry{entry}, entry.AdmitWithoutSource(who)
		}
	case who.Wallet != "":
		entries, err = s.shared.Ledger.OfPayer(r.Context(), who.Wallet)
	case who.Memo != "":
		entries, err = s.shared.Ledger.WithMemo(r.Context(), who.Memo)
	default:
		err = problem.Invalid("missing_payment", "Send a transfer's signature in X-PAYMENT, a quote's secret in %s, "+
			"or a wallet's proof in %s.", api.SecretHeader, api.ProofHeader)
	}
	foreign := func(entry *ledger.Entry) bool { return entry.AdmitWithoutSource(who) != nil }
	return slices.DeleteFunc(entries, foreign), err
}

func (s *Server) showPayment(ctx context.Context, entry *ledger.Entry) (api.Payment, error) {
	entry, err := s.shared.ReleaseAbandoned(ctx, entry)
	if err != nil {
		return api.Payment{}, err
	}
	shown := api.Payment{
		Signature: entry.Signature, Payer: entry.Payer, Amount: entry.Amount, PaidAt: entry.PaidAt,
		Credit: entry.Credit(), RefundDue: entry.RefundDue(), Refunded: entry.Refunded(), Refused: entry.Refused,
		Orders: []api.Order{},
	}
	for _, order := range entry.Orders() {
		described := api.Order{
			OrderID: order.ID(), Digest: order.Digest, Batch: order.BatchID != "", Items: len(order.Items),
			Price: order.Total(), State: api.OrderExpired,
		}
		if order.Sum(ledger.Claimed) > 0 {
			described.State = api.OrderStarting
		}
		switch {
		case order.Sum(ledger.Released) == order.Total():
			described.State = api.OrderFailed
		case described.Batch:
			err = s.describeBatch(ctx, order.BatchID, &described)
		default:
			err = s.describeAudit(ctx, order.Items[0].ID, &described)
		}
		if err != nil {
			return shown, err
		}
		shown.Orders = append(shown.Orders, described)
	}
	return shown, nil
}

func (s *Server) describeBatch(ctx context.Context, id string, order *api.Order) error {
	kept, err := s.shared.Batches.Kept(ctx, id)
	if kept == nil || len(kept.Items) == 0 {
		return err
	}
	order.State, order.Name, order.KeptUntil = api.OrderReady, kept.Items[0].Name, kept.KeptUntil
	if kept.Counts.Pending > 0 {
		order.State = api.OrderRunning
	}
	return nil
}

func (s *Server) describeAudit(ctx context.Context, id report.ID, order *api.Order) error {
	outcome, pending, err := s.shared.Audits.Status(ctx, id)
	switch {
	case err != nil:
		return err
	case pending:
		order.State = api.OrderRunning
	case outcome != nil && outcome.Failure == nil:
		order.State, order.KeptUntil = api.OrderReady, outcome.ExpiresAt
	}
	kept, err := s.shared.Audits.Kept(ctx, id)
	if kept != nil {
		order.State, order.Name, order.KeptUntil = api.OrderReady, kept.Contract, kept.Until.UTC()
	}
	return err
}

func (s *Server) linkOrder(w http.ResponseWriter, r *http.Request) error {
	if err := s.limitRate(r, paymentCalls); err != nil {
		return err
	}
	order, err := s.ownOrder(r)
	if err != nil {
		return err
	}
	url, err := s.linkTo(r, order)
	if err != nil {
		return err
	}
	if url == "" {
		return orderNotFound()
	}
	return writeJSON(w, http.StatusOK, api.Link{Success: true, URL: url})
}

func (s *Server) ownOrder(r *http.Request) (ledger.Order, error) {
	who, err := s.presenter(r, "")
	if err != nil {
		return ledger.Order{}, err
	}
	signature, _ := readSignature(chi.URLParam(r, "signature"))
	if signature == "" {
		return ledger.Order{}, orderNotFound()
	}
	entry, err := s.shared.Ledger.Find(r.Context(), signature)
	switch {
	case err != nil:
		return ledger.Order{}, err
	case entry == nil:
		return ledger.Order{}, orderNotFound()
	}
	if err := entry.AdmitWithoutSource(who); err != nil {
		return ledger.Order{}, err
	}
	for _, order := range entry.Orders() {
		if order.ID() == chi.URLParam(r, "order") && order.Sum(ledger.Released) < order.Total() {
			return order, nil
		}
	}
	return ledger.Order{}, orderNotFound()
}

// linkTo returns a URL at which an order's reports can be read, or "" if it has none and is not running.
func (s *Server) linkTo(r *http.Request, order ledger.Order) (string, error) {
	if order.BatchID != "" {
		kept, err := s.shared.Batches.Reopen(r.Context(), order.BatchID)
		if kept == nil {
			return "", err
		}
		return s.batchURL(r, kept.ID), nil
	}
	run, found, err := s.readableRun(r.Context(), order.Items[0].Run)
	if !found {
		return "", err
	}
	return s.reportURL(r, run.ID), nil
}

// readableRun returns the run under which a paid one's report is or will be, if it is running or kept.
func (s *Server) readableRun(ctx context.Context, paid ledger.Run) (run ledger.Run, found bool, err error) {
	// The queue comes first, since a job leaves it only after its report is stored.
	running, err := s.shared.Audits.Queue(report.Pro).Has(ctx, paid.Key())
	if running || err != nil {
		return paid, running, err
	}
	link, err := s.shared.Audits.Link(ctx, paid, s.ReportTTL)
	return ledger.Run{ID: link}, link != "", err
}

func orderNotFound() *problem.Problem {
	return problem.New(http.StatusNotFound, "order_not_found",
		"The payment has no such order, or its reports failed or are no longer kept. GET /payments lists its orders.")
}
