package audit

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/assay/assay/internal/broker"
	"github.com/assay/assay/internal/records/ledger"
	"github.com/assay/assay/shared/report"
)

// KeepPaid is how long a paid report is kept for its payer, whatever the lifetime of its links.
const KeepPaid = 7 * 24 * time.Hour

// Kept is a paid report that no URL leads to. Only its payment does.
type Kept struct {
	ledger.Run
	Payment  string      `json:"payment"`
	Contract string      `json:"contract"`
	Report   broker.Blob `json:"report"`
	Until    time.Time   `json:"until"`
}

// link is the id under which a kept report can be read for a while.
type link struct {
	ID        report.ID `json:"id"`
	ExpiresAt time.Time `json:"expires_at"`
}

// keeper holds the paid reports, and the latest link to each.
type keeper struct {
	reports  *broker.Table[Kept]
	contents *broker.Overflow
	links    *broker.Table[link]
}

func newKeeper(b *broker.Broker, limits Limits) keeper {
	reports := broker.NewTable[Kept](b, broker.TableConfig{Name: "paid_reports", TTL: KeepPaid})
	return keeper{
		reports: reports, contents: reports.NewOverflow(0),
		links: broker.NewTable[link](b, broker.TableConfig{Name: "report_links", TTL: limits.ReportTTL}),
	}
}

// keep copies a paid report to where it outlives its link.
func (s *Store) keep(ctx context.Context, outcome *Outcome) error {
	packed, err := s.reports.Bytes(ctx, outcome.Report)
	if err != nil {
		return err
	}
	var headline struct{ Contract string }
	if err := broker.Unpack(packed, &headline); err != nil {
		return err
	}
	kept := &Kept{
		Run: outcome.Run, Payment: outcome.Payment, Contract: headline.Contract, Until: time.Now().Add(KeepPaid),
	}
	kept.Report, err = s.keeper.contents.Store(ctx, string(outcome.ID), packed)
	if err != nil {
		return err
	}
	_, err = s.keeper.reports.Create(ctx, string(outcome.ID), kept, func(earlier *Kept) bool {
		return earlier.Attempt < kept.Attempt
	})
	return err
}

// Kept returns the paid report with an id, or nil.
func (s *Store) Kept(ctx context.Context, id report.ID) (*Kept, error) {
	return s.keeper.reports.Find(ctx, string(id))
}

// Link returns the id under which a paid run's report can be read now: its own while that lasts, and
// then a new one with the given lifetime. The id is empty if there is no such report.
func (s *Store) Link(ctx context.Context, run ledger.Run, lifetime time.Duration) (report.ID, error) {
	// A link that is about to expire would be of no use to whoever asks.
	usable := func(expiry time.Time) bool { return time.Until(expiry) > min(lifetime/10, time.Minute) }
	// A job stores its outcome and then keeps its report. Read the other way round, a job that ends between the two
	// reads would look like one whose first link has expired.
	kept, err := s.Kept(ctx, run.ID)
	if err != nil {
		return "", err
	}
	first, err := s.Outcome(ctx, run)
	alive := first != nil && first.Failure == nil
	switch {
	case err != nil:
		return "", err
	case alive && (kept == nil || usable(first.ExpiresAt)):
		return run.ID, nil
	case kept == nil:
		return "", nil
	}
	fresh := &link{ID: report.NewID(report.Pro), ExpiresAt: expiryAfter(lifetime)}
	isSpent := func(l *link) bool { return !usable(l.ExpiresAt) }
	current, err := s.keeper.links.Create(ctx, string(run.ID), fresh, isSpent)
	if err == nil {
		err = s.publish(ctx, kept, current, lifetime)
	}
	if errors.Is(err, broker.ErrNotFound) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	return current.ID, nil
}

// publish stores a kept report as the outcome that a link names, unless it is there already.
func (s *Store) publish(ctx context.Context, kept *Kept, at *link, lifetime time.Duration) error {
	if published, err := s.outcomes.Has(ctx, string(at.ID)); published || err != nil {
		return err
	}
	r := new(report.Report)
	if err := s.keeper.contents.Load(ctx, kept.Report, r); err != nil {
		return err
	}
	r.ReportID, r.ExpiresAt, r.ReportExpiresIn = at.ID, at.ExpiresAt, Lifetime(lifetime)
	blob, err := s.store(ctx, at.ID, r)
	if err != nil {
		return err
	}
	outcome := &Outcome{Run: ledger.Run{ID: at.ID}, Of: kept.Run, Report: blob, ExpiresAt: at.ExpiresAt}
	outcome.Payment = kept.Payment
	_, err = s.outcomes.Create(ctx, string(at.ID), outcome, nil)
	return err
}

func expiryAfter(lifetime time.Duration) time.Time {
	return time.Now().Add(lifetime).UTC().Truncate(time.Millisecond)
}

// Lifetime words a link's lifetime as a report gives it, such as "60 minutes".
func Lifetime(ttl time.Duration) string {
	count, unit := int(ttl.Seconds()), "second"
	if ttl%time.Minute == 0 {
		count, unit = int(ttl.Minutes()), "minute"
	}
	if count != 1 {
		unit += "s"
	}
	return fmt.Sprintf("%d %s", count, unit)
}
