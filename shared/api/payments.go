package api

import (
	"time"

	"github.com/assay/assay/shared/price"
)

// Challenge is the reply of GET /payments/challenge. The wallet signs the bytes of Message; Token, a
// dot and that signature in base58 then go in ProofHeader.
type Challenge struct {
	Success  bool      `json:"success"`
	Message  string    `json:"message"`
	Token    string    `json:"token"`
	IssuedAt time.Time `json:"issued_at"`
}

// Payments is the reply of GET /payments: those that the request has shown to be its own, newest first.
type Payments struct {
	Success  bool      `json:"success"`
	Payments []Payment `json:"payments"`
}

// Payment is a transfer that has been presented, and what has become of it.
type Payment struct {
	Signature string       `json:"signature"`
	Payer     string       `json:"payer"`
	Amount    price.Amount `json:"amount"`
	PaidAt    time.Time    `json:"paid_at"`
	// Credit is the price of the dearest other request that the payment would buy now.
	Credit price.Amount `json:"credit"`
	// RefundDue says that the review has failed too often, so that the operator owes the money.
	RefundDue bool         `json:"refund_due"`
	Refunded  price.Amount `json:"refunded"`
	// Refused is the code of the refusal, if the payment has never bought anything.
	Refused string  `json:"refused,omitempty"`
	Orders  []Order `json:"orders"`
	// SpendBy is when a transfer that has not been presented becomes too old.
	SpendBy time.Time `json:"spend_by,omitzero"`
}

// Order is a request that a payment was spent on.
type Order struct {
	// OrderID is the report_id or batch_id that the request was first given.
	OrderID string `json:"order_id"`
	// Digest is that of the request's quote.
	Digest string       `json:"digest"`
	Batch  bool         `json:"batch"`
	Items  int          `json:"items"`
	Price  price.Amount `json:"price"`
	State  OrderState   `json:"state"`
	// Name is that of the contract, or of a batch's first item, while the reports are kept.
	Name      string    `json:"name,omitempty"`
	KeptUntil time.Time `json:"kept_until,omitzero"`
}

// OrderState is how far an order has come.
type OrderState string

// A running or ready order has a link. A failed one has no report, and an expired one no longer has.
// A starting one is paid for and not yet queued; if it stays so for a minute, it fails and its price is credit.
const (
	OrderStarting OrderState = "starting"
	OrderRunning  OrderState = "running"
	OrderReady    OrderState = "ready"
	OrderFailed   OrderState = "failed"
	OrderExpired  OrderState = "expired"
)

// Link is the reply of POST /payments/{signature}/orders/{order_id}/link: a report_url or a batch_url.
type Link struct {
	Success bool   `json:"success"`
	URL     string `json:"url"`
}
