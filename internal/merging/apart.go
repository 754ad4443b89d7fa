package merging

import (
	"context"
	"errors"
	"sync"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/store"
)

// commit commits a round's pages together. If that waits too long for a lock, each gets a
// transaction of its own, so that one locked account does not stop the other merges.
func (r *Runner) commit(ctx context.Context, pages ...ledger.Op) []error {
	failures := r.ledger.Commit(ctx, pages...)
	if len(pages) > 1 && errors.Is(failures[0], store.ErrLocked) {
		var apart sync.WaitGroup
		for i, page := range pages {
			apart.Go(func() { failures[i] = r.ledger.Commit(ctx, page)[0] })
		}
		apart.Wait()
	}
	return failures
}
