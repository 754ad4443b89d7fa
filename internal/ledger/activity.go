package ledger

import (
	"context"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/rules/feed"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/store"
)

// countActivity follows all else that a transaction writes.
func (tx *Tx) countActivity() {
	hour := store.Activity{Hour: tick.Of(tx.Now.UTC().Truncate(time.Hour)), Holds: tx.held}
	for _, change := range tx.announced {
		if change.Type == feed.Merged {
			hour.Merges++
		}
	}
	if hour.Merges+hour.Holds > 0 {
		tx.AddActivity(hour)
	}
}

// Activity returns, hour by hour, how many merges were confirmed and how many facts were held.
func (l *Ledger) Activity(ctx context.Context, caller access.Caller, since time.Time) ([]store.Activity, error) {
	if err := caller.May(access.ReadMerges); err != nil {
		return nil, err
	}
	return Read(ctx, l, func(tx *Tx) ([]store.Activity, error) { return tx.ActivitySince(tick.Of(since)), nil })
}

// CountParked counts the facts that wait for an operator.
func (l *Ledger) CountParked(ctx context.Context, caller access.Caller) (store.Count, error) {
	if err := caller.May(access.RetryHolds); err != nil {
		return 0, err
	}
	return Read(ctx, l, func(tx *Tx) (store.Count, error) { return tx.CountParked(), nil })
}
