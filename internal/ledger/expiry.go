package ledger

import (
	"context"

	"github.com/onefold/onefold/internal/rules/points"
)

const sweepPage = 1000

// A Sweeper enters the expiry of lots that are due. Balances never wait for it.
type Sweeper struct {
	Ledger *Ledger
	// after passes the lots of accounts that are merging, which wait for the next round.
	after points.Lot
}

// Sweep expires a page of lots, and reports whether there may be more.
func (s *Sweeper) Sweep(ctx context.Context) (more bool, err error) {
	due, err := Read(ctx, s.Ledger, func(tx *Tx) ([]*points.Lot, error) { return tx.DueLots(tx.Now, s.after, sweepPage), nil })
	if err != nil {
		return false, err
	}
	ops := make([]Op, len(due))
	for i, seen := range due {
		ops[i] = Op{
			Want: func(tx *Tx) { tx.Lots.Want(seen.LotID) },
			Run: func(tx *Tx) error {
				if tx.FirstMoving(seen.Origin) == "" {
					tx.Posting("").Expire(tx.Lots.Get(seen.LotID), seen.ExpiresAt)
				}
				return nil
			},
		}
	}
	if s.after, more = (points.Lot{}), len(due) == sweepPage; more {
		s.after = *due[len(due)-1]
	}
	for _, err := range s.Ledger.Commit(ctx, ops...) {
		if err != nil {
			return more, err
		}
	}
	return more, nil
}
