package linking

import (
	"cmp"
	"context"
	"math"
	"strconv"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/store"
)

// CountReviews counts the open cases.
func (s *Links) CountReviews(ctx context.Context, caller access.Caller) (store.Count, error) {
	if err := caller.May(access.ReviewLinks); err != nil {
		return 0, err
	}
	return read(ctx, s, func(tx *session) (store.Count, error) { return tx.CountOpenReviews(), nil })
}

// NewestBatches is Batches, newest first.
func (s *Links) NewestBatches(ctx context.Context, caller access.Caller, at ledger.PageAt) (ledger.Page[Batch], error) {
	if err := caller.May(access.ReviewLinks); err != nil {
		return ledger.Page[Batch]{}, err
	}
	before, err := strconv.ParseInt(cmp.Or(string(at.After), strconv.Itoa(math.MaxInt32)), 10, 64)
	if err != nil {
		return ledger.Page[Batch]{}, store.ErrBadCursor
	}
	return read(ctx, s, func(tx *session) (ledger.Page[Batch], error) {
		return ledger.PageOf(tx.BatchesBefore(link.BatchID(before), at.Limit+1), at, batchCursor, batchView), nil
	})
}

func batchCursor(b *link.Batch) store.Cursor { return store.Cursor(batchSubject(b.ID)) }

// BatchAtAGlance is Batch at a cost that does not grow with the batch. It does not count links: a
// rule that has any gets the import's count, or 1 if it has got them all since.
func (s *Links) BatchAtAGlance(ctx context.Context, caller access.Caller, batchID link.BatchID) (Batch, error) {
	return s.tallied(ctx, caller, batchID, func(tx *session, batch *link.Batch) map[link.Reason]link.Tally {
		tallies := tx.SampleTallies(batchID)
		for rule := tx.NextRule(batchID, ""); rule != ""; rule = tx.NextRule(batchID, rule) {
			tally := tallies[rule]
			tally.Links = int64(max(batch.Outcomes[rule], 1))
			tallies[rule] = tally
		}
		return tallies
	})
}
