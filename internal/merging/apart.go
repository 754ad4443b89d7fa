package merging

import (
	"context"
	"errors"
	"sync"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/store"
)

// commit commits a round's pages, some at a time and side by side.
func (r *Runner) commit(ctx context.Context, pages ...ledger.Op) []error {
	failures := make([]error, len(pages))
	var commits sync.WaitGroup
	room := make(chan struct{}, commitsAtOnce)
	for first := 0; first < len(pages); first += commitMerges {
		some := pages[first:min(first+commitMerges, len(pages))]
		room <- struct{}{}
		commits.Go(func() {
			copy(failures[first:], r.commitTogether(ctx, some))
			<-room
		})
	}
	commits.Wait()
	return failures
}

// commitTogether makes one commit of the pages. If that waits too long for a lock, each gets a
// transaction of its own, so that one locked account does not stop the other merges.
func (r *Runner) commitTogether(ctx context.Context, pages []ledger.Op) []error {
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
