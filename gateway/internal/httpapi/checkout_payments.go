package httpapi

import (
	"context"
	"net/http"
	"slices"
	"time"

	"github.com/gagliardetto/solana-go"

	"github.com/assay/assay/gateway/internal/transfers"
	"github.com/assay/assay/internal/pay/chain"
	"github.com/assay/assay/internal/records/ledger"
	"github.com/assay/assay/shared/api"
	"github.com/assay/assay/shared/problem"
)

const (
	// maxAsked bounds the secrets of one question, and its signatures.
	maxAsked = 50
	// chainWait is how long a question waits for the chain. It is well below any proxy's patience.
	chainWait = 10 * time.Second
	// walletHistory is how many of a wallet's latest USDC transactions are searched for quotes' memos.
	walletHistory = 200
)

type paymentsQuestion struct {
	Secrets []string `json:"secrets"`
	// Signatures are the transfers that the client knows of. The ledger has no other way to one with no memo.
	Signatures []string `json:"signatures"`
	// Wait holds the reply back for a while, until there is some other transfer.
	Wait bool `json:"wait"`
}

type paymentsAnswer struct {
	Success  bool           `json:"success"`
	Payments []foundPayment `json:"payments"`
	// Complete says that the chain holds no other transfer with these memos, up to BlockHeight at least.
	Complete    bool   `json:"complete"`
	BlockHeight uint64 `json:"block_height"`
	// Selling is false while the service would refuse to give a quote.
	Selling bool `json:"selling"`
}

// foundPayment is a payment with what a page needs to match it to its own orders.
type foundPayment struct {
	api.Payment
	Memos []string `json:"memos"`
	// Orders takes the place of the Payment's.
	Orders []foundOrder `json:"orders"`
}

type foundOrder struct {
	api.Order
	// Failed counts the items that failed or were cancelled.
	Failed int `json:"failed"`
}

// findPayments says what has been paid for some quotes, whether or not it has been presented.
func (s *Server) findPayments(w http.ResponseWriter, r *http.Request) error {
	var question paymentsQuestion
	if err := readJSON(r, &question); err != nil {
		return err
	}
	if len(question.Secrets) == 0 || max(len(question.Secrets), len(question.Signatures)) > maxAsked {
		return problem.Invalid("invalid_question", "Give from 1 to %d secrets, and at most as many signatures.", maxAsked)
	}
	if err := s.limitRate(r, checkoutCalls); err != nil {
		return err
	}
	who, err := s.presenter(r, "")
	if err != nil {
		return err
	}
	var memos []string
	for _, secret := range question.Secrets {
		memos = append(memos, chain.Memos(secret)...)
	}
	isNews := func(found transfers.Found) bool {
		return !slices.Contains(question.Signatures, found.Signature.String())
	}
	onChain := s.searchChain(r, memos, func(answer transfers.Answer) bool {
		if question.Wait {
			return slices.ContainsFunc(answer.Transfers(), isNews)
		}
		return answer.Complete
	})
	// The ledger comes second, so that a transfer which was spent meanwhile does not look unspent.
	entries, err := s.entriesOf(r.Context(), question, who)
	if err != nil {
		return err
	}
	return s.writePayments(w, r, entries, onChain)
}

func (s *Server) searchChain(r *http.Request, memos []string, enough func(transfers.Answer) bool) transfers.Answer {
	if s.Till.Wallet.IsZero() {
		return transfers.Answer{}
	}
	ctx, cancel := context.WithTimeout(r.Context(), chainWait)
	defer cancel()
	defer context.AfterFunc(s.waiting, cancel)()
	return s.transfers.Await(ctx, memos, enough)
}

// entriesOf returns the presented payments that a question names, and that its secrets or its proof unlock.
func (s *Server) entriesOf(ctx context.Context, asked paymentsQuestion, who ledger.Presenter) ([]*ledger.Entry, error) {
	var entries []*ledger.Entry
	for _, secret := range asked.Secrets {
		carrying, err := s.shared.Ledger.WithMemo(ctx, chain.Commitment(secret))
		if err != nil {
			return nil, err
		}
		entries = append(entries, carrying...)
	}
	for _, text := range asked.Signatures {
		// Text that is no signature has paid for nothing.
		if signature, _ := readSignature(text); signature != "" {
			entry, err := s.shared.Ledger.Find(ctx, signature)
			if err != nil {
				return nil, err
			}
			entries = append(entries, entry)
		}
	}
	isLocked := func(entry *ledger.Entry) bool {
		return entry == nil || !slices.ContainsFunc(asked.Secrets, func(secret string) bool {
			who.Memo = chain.Commitment(secret)
			return entry.AdmitWithoutSource(who) == nil
		})
	}
	return slices.DeleteFunc(entries, isLocked), nil
}

// findUnspent finds the transfers of a proven wallet that were never presented, so that the ledger cannot list them.
func (s *Server) findUnspent(w http.ResponseWriter, r *http.Request) error {
	if err := s.limitRate(r, checkoutCalls); err != nil {
		return err
	}
	payer, err := s.provenWallet(r)
	if err != nil {
		return err
	}
	if payer == "" {
		return problem.Invalid("missing_payment", "Send a wallet's proof in %s.", api.ProofHeader)
	}
	memos, err := s.memosSentBy(r.Context(), solana.MustPublicKeyFromBase58(payer))
	if err != nil {
		return err
	}
	onChain := s.searchChain(r, memos, func(answer transfers.Answer) bool { return answer.Complete })
	answer := paymentsAnswer{Success: true, Payments: []foundPayment{}, Complete: onChain.Complete}
	for _, found := range onChain.Transfers() {
		entry, err := s.shared.Ledger.Find(r.Context(), found.Signature.String())
		if err != nil {
			return err
		}
		if entry == nil && found.Payer.String() == payer {
			answer.Payments = append(answer.Payments, s.showUnpresented(found))
		}
	}
	answer.BlockHeight, answer.Selling = onChain.BlockHeight, s.checkPro(r.Context()) == nil
	return writeJSON(w, http.StatusOK, answer)
}

func (s *Server) memosSentBy(ctx context.Context, payer solana.PublicKey) (memos []string, err error) {
	if s.Till.Wallet.IsZero() {
		return nil, nil
	}
	page, err := s.node.History(ctx, chain.HistoryPage{Account: s.Till.Network.TokenAccount(payer), Limit: walletHistory})
	for _, listed := range page {
		memos = append(memos, listed.QuoteMemos...)
	}
	return memos, err
}

// writePayments lists each payment once, as the ledger has it if it has.
func (s *Server) writePayments(
	w http.ResponseWriter, r *http.Request, entries []*ledger.Entry, onChain transfers.Answer,
) error {
	answer := paymentsAnswer{
		Success: true, Payments: []foundPayment{}, Complete: onChain.Complete, BlockHeight: onChain.BlockHeight,
		Selling: s.checkPro(r.Context()) == nil,
	}
	listed := map[string]bool{}
	for _, entry := range entries {
		if listed[entry.Signature] {
			continue
		}
		listed[entry.Signature] = true
		shown, err := s.showPresented(r.Context(), entry)
		if err != nil {
			return err
		}
		answer.Payments = append(answer.Payments, shown)
	}
	for _, found := range onChain.Transfers() {
		if !listed[found.Signature.String()] {
			answer.Payments = append(answer.Payments, s.showUnpresented(found))
		}
	}
	return writeJSON(w, http.StatusOK, answer)
}

func (s *Server) showPresented(ctx context.Context, entry *ledger.Entry) (foundPayment, error) {
	payment, err := s.showPayment(ctx, entry)
	if err != nil {
		return foundPayment{}, err
	}
	shown := foundPayment{Payment: payment, Memos: append([]string{}, entry.Memos...), Orders: []foundOrder{}}
	for i, order := range entry.Orders() {
		shown.Orders = append(shown.Orders, foundOrder{Order: payment.Orders[i], Failed: len(order.Runs(ledger.Released))})
	}
	return shown, nil
}

// showUnpresented gives credit even to a transfer that looks too old. Only a verifier knows whether it was
// presented in time and put off.
func (s *Server) showUnpresented(found transfers.Found) foundPayment {
	return foundPayment{
		Payment: api.Payment{
			Signature: found.Signature.String(), Payer: found.Payer.String(), Amount: found.Gain, Credit: found.Gain,
			PaidAt: found.BlockTime, SpendBy: found.BlockTime.Add(s.Till.MaxAge),
		},
		Memos: found.QuoteMemos(), Orders: []foundOrder{},
	}
}
