package linking

import (
	"cmp"
	"context"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/rules/feed"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/store"
)

// RevertBatch ends a batch's links at once, with those that first logins made under it, and drops its open
// cases. Accounts, orders and people's decisions stay.
func (s *Links) RevertBatch(ctx context.Context, caller access.Caller, batchID link.BatchID, reason string) (Batch, error) {
	if err := cmp.Or(caller.May(access.RunMigration), requireReason(reason)); err != nil {
		return Batch{}, err
	}
	err := s.do(ctx, func(tx *session) error {
		tx.LockCatalog()
		batch, err := tx.findBatch(batchID)
		if err != nil || batch.State == link.BatchReverted {
			return err
		}
		if batch.State == link.BatchReleased {
			tx.announceBatch(feed.LinksReverted, batch)
		}
		batch.State, batch.RevertedAt = link.BatchReverted, tx.Now
		tx.Batches.Put(batch)
		tx.Record(caller.Did("batch.revert", batchSubject(batchID), reason))
		return nil
	})
	for queue, more := (store.Queue{Batch: batchID, AfterRank: firstRank}), true; more && err == nil; {
		var cases []*link.Review
		cases, err = write(ctx, s, func(tx *session) ([]*link.Review, error) { return tx.dropCases(queue), nil })
		if more = len(cases) > 0; more {
			queue.AfterRank, queue.AfterPerson = cases[len(cases)-1].Rank, cases[len(cases)-1].Person
		}
	}
	if err != nil {
		return Batch{}, err
	}
	return s.Batch(ctx, caller, batchID)
}

func (tx *session) dropCases(queue store.Queue) []*link.Review {
	cases := tx.OpenReviews(queue, rowsPerPage)
	for _, r := range cases {
		tx.Reviews.Want(r.Person)
	}
	for _, r := range cases {
		if locked := tx.Reviews.Get(r.Person); locked != nil && locked.Open && locked.Batch == queue.Batch {
			tx.Reviews.Delete(locked)
		}
	}
	return cases
}
