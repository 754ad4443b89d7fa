package webhook

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/store"
)

const (
	pageChanges = 1000
	// A worker starts no call later than pageTime into its lease, so the lease outlasts the last one.
	pageTime  = 2 * time.Second
	callTime  = 15 * time.Second
	leaseTime = pageTime + callTime + 3*time.Second

	firstBackoff = time.Second
	maxBackoff   = 5 * time.Minute
)

// A Sender is one worker's deliveries. Each webhook is sent by one worker at a time, under a lease.
type Sender struct {
	Ledger  *ledger.Ledger
	Flights *outbound.Flights
}

// A page is the changes that a lease covers.
type page struct {
	store.Delivery
	to      Webhook
	changes []ledger.Change
}

// Round starts a page for each webhook that is behind and due. It reports whether there were any,
// and whether others are in some worker's hands. One that waits after a failure counts as neither.
func (s *Sender) Round(ctx context.Context) (found, leased bool, err error) {
	behind, err := ledger.Read(ctx, s.Ledger, func(tx *ledger.Tx) ([]*store.Delivery, error) { return tx.DeliveriesBehind(), nil })
	for _, d := range behind {
		if d.Due > s.Ledger.Now() {
			leased = leased || d.Failures == 0
			continue
		}
		found = true
		s.Flights.Start(ctx, outbound.Lane{Work: "webhook", System: d.Webhook}, 1, "", func(ctx context.Context) error { return s.deliver(ctx, d.Webhook) })
	}
	return found, leased, err
}

func (s *Sender) deliver(ctx context.Context, name string) error {
	want := func(tx *ledger.Tx) { tx.Deliveries.Want(name) }
	p, err := ledger.Write(ctx, s.Ledger, want, func(tx *ledger.Tx) (*page, error) { return take(tx, name) })
	if p == nil || err != nil {
		return err
	}
	sent, failure := p.send(ctx)
	if ctx.Err() != nil {
		failure = nil // the worker is stopping
	} else if failure != nil {
		slog.Warn("a webhook failed, and will be tried again", "webhook", name, "seq", sent+1, "error", failure)
	}
	return s.Ledger.Submit(ctx, ledger.Op{Want: want, Run: func(tx *ledger.Tx) error {
		if d := tx.Deliveries.Get(name); d != nil && d.Lease == p.Lease {
			release(tx, d, sent, failure)
		}
		return nil
	}})[0]
}

func take(tx *ledger.Tx, name string) (*page, error) {
	d := tx.Deliveries.Get(name)
	if d == nil || d.Due > tx.Now {
		return nil, nil
	}
	all, _, err := webhooks.Load(tx)
	if err != nil {
		return nil, err
	}
	changes := tx.ChangesAfter(d.Seq, pageChanges)
	d.Lease, d.Due = d.Lease+1, tx.Now.Add(leaseTime)
	tx.Deliveries.Put(d)
	return &page{*d, all[name], changes}, nil
}

// send stops at the first failure, and returns the last change that needs no more sending.
func (p *page) send(ctx context.Context) (sent int64, err error) {
	sent = p.Seq
	started := time.Now()
	for _, c := range p.changes {
		if time.Since(started) > pageTime {
			break
		}
		if p.to.wants(c.Type) {
			if err := p.post(ctx, c); err != nil {
				return sent, err
			}
		}
		sent = c.Seq
	}
	return sent, nil
}

func (p *page) post(ctx context.Context, c ledger.Change) error {
	ctx, cancel := context.WithTimeout(ctx, callTime)
	defer cancel()
	// The time keeps IDs apart when a restore from backup gives a number out again.
	messageID := fmt.Sprintf("chg_%d_%d", c.Seq, c.At.UnixMicro())
	answer, err := outbound.Post(ctx, p.to.Endpoint, messageID, outbound.Message[ledger.Change]{Type: string(c.Type), Timestamp: c.At, Data: c})
	if err == nil && answer.Status/100 != 2 {
		return answer.Unexpected()
	}
	return err
}

func release(tx *ledger.Tx, d *store.Delivery, sent int64, failure error) {
	if sent > d.Seq {
		d.Seq, d.Failures, d.Error = sent, 0, ""
	}
	if d.Lease, d.Due = d.Lease+1, 0; failure != nil {
		d.Due = tx.Now.Add(min(firstBackoff<<min(d.Failures, 16), maxBackoff))
		d.Failures, d.Error = d.Failures+1, strings.ToValidUTF8(failure.Error(), "")
	}
	tx.Deliveries.Put(d)
}
