package merging

import (
	"context"
	"errors"
	"sync"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/store"
)

// commit commits a round's pages, some at a time and side by side. If a commit waits too long for a
// lock, each of its pages gets a transaction of its own, so that one locked account does not stop the
// other merges.
func (r *Runner) commit(ctx context.Context, pages ...ledger.Op) []error {
	failures := make([]error, len(pages))
	var commits sync.WaitGroup
	room := make(chan struct{}, commitsAtOnce)
	for first := 0; first < len(pages); first += commitMerges {
		some := pages[first:min(first+commitMerges, len(pages))]
		room <- struct{}{}
		commits.Go(func() {
			copy(failures[first:], r.ledger.Commit(ctx, some...))
			if <-room; len(some) > 1 && errors.Is(failures[first], store.ErrLocked) {
				for i, page := range some {
					commits.Go(func() { failures[first+i] = r.ledger.Commit(ctx, page)[0] })
				}
			}
		})
	}
	commits.Wait()
	return failures
}
