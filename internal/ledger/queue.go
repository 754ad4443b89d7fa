package ledger

import (
	"context"
	"sync"
	"time"

	"github.com/onefold/onefold/internal/problem"
)

const (
	maxBatchOps  = 2000
	maxQueuedOps = 20000
	// One batch runs at a time, which makes batches large. If it takes longer than patience, it may
	// be waiting for a lock, so another starts beside it.
	patience = 50 * time.Millisecond
	maxLanes = 4
	// A request this large is worth working out while the batch before it commits. See store.DB.Relay.
	largeOps = 128
)

var errOverloaded = problem.New(problem.Overloaded, "too many writes are waiting: try again shortly")

// A request is ops that must run in order.
type request struct {
	ops  []Op
	errs []error
	done chan struct{}
}

// lanes returns how many batches may run, with this request's, while none is slow.
func (r *request) lanes() int {
	if len(r.ops) >= largeOps {
		return 2
	}
	return 1
}

type queue struct {
	mu      sync.Mutex
	waiting []*request
	// ops counts those that wait or run.
	ops, lanes int
}

// Submit runs the ops in order, in one commit with whatever else is waiting, and returns each one's
// error. It never waits for more to arrive, and refuses rather than queue without bound.
func (l *Ledger) Submit(ctx context.Context, ops ...Op) []error {
	l.DB.RememberAccounts()
	r := &request{ops: ops, errs: make([]error, len(ops)), done: make(chan struct{})}
	if !l.queue.add(r) {
		for i := range r.errs {
			r.errs[i] = errOverloaded
		}
		return r.errs
	}
	// The batch is others' too, so it must not end when this caller leaves.
	ctx = context.WithoutCancel(ctx)
	for lanes := r.lanes(); ; lanes = maxLanes {
		if batch := l.queue.startLane(lanes); batch != nil {
			// Running the first batch here spares a lone write two switches of goroutine.
			if next := l.runBatch(ctx, batch); next != nil {
				go l.runLane(ctx, next)
			}
		}
		if r.await() {
			return r.errs
		}
	}
}

// await reports whether the request was answered within patience.
func (r *request) await() bool {
	select {
	case <-r.done: // a new timer would wake another thread
		return true
	default:
	}
	select {
	case <-r.done:
		return true
	case <-time.After(patience):
		return false
	}
}

func (l *Ledger) runLane(ctx context.Context, batch []*request) {
	for batch != nil {
		batch = l.runBatch(ctx, batch)
	}
}

// runBatch answers the batch, and returns the lane's next one.
func (l *Ledger) runBatch(ctx context.Context, batch []*request) []*request {
	if len(batch) == 1 || !l.commitTogether(ctx, batch) {
		// One request may have failed them all, so each gets its own try.
		var alone sync.WaitGroup
		for _, r := range batch[1:] {
			alone.Go(func() { l.commitAlone(ctx, r) })
		}
		l.commitAlone(ctx, batch[0])
		alone.Wait()
	}
	return l.queue.next(batch)
}

func (l *Ledger) commitAlone(ctx context.Context, r *request) {
	r.errs = l.Commit(ctx, r.ops...)
	close(r.done)
}

func (l *Ledger) commitTogether(ctx context.Context, batch []*request) bool {
	var ops []Op
	for _, r := range batch {
		ops = append(ops, r.ops...)
	}
	errs := make([]error, len(ops))
	if _, err := l.transact(ctx, ops, errs, false); err != nil {
		return false
	}
	for _, r := range batch {
		errs = errs[copy(r.errs, errs):]
		close(r.done)
	}
	return true
}

func (q *queue) add(r *request) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.ops+len(r.ops) > maxQueuedOps {
		return false
	}
	q.ops += len(r.ops)
	q.waiting = append(q.waiting, r)
	return true
}

// startLane returns a batch for a new lane, if there is work and fewer than limit lanes run.
func (q *queue) startLane(limit int) []*request {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.lanes >= limit || len(q.waiting) == 0 {
		return nil
	}
	q.lanes++
	return q.take()
}

// next returns the batch that follows a finished one, or ends the lane.
func (q *queue) next(finished []*request) []*request {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, r := range finished {
		q.ops -= len(r.ops)
	}
	if len(q.waiting) == 0 || q.lanes > q.waiting[0].lanes() {
		q.lanes--
		return nil
	}
	return q.take()
}

func (q *queue) take() []*request {
	count, ops := 1, len(q.waiting[0].ops)
	for ; count < len(q.waiting) && ops+len(q.waiting[count].ops) <= maxBatchOps; count++ {
		ops += len(q.waiting[count].ops)
	}
	batch := q.waiting[:count:count]
	if q.waiting = q.waiting[count:]; len(q.waiting) == 0 {
		q.waiting = nil
	}
	return batch
}
