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
	// One batch runs at a time, which makes batches large, until so many ops wait that they are worth
	// a second one beside it.
	besideOps = 28
	// A batch that takes longer than patience may be waiting for a lock, so another starts in any case.
	patience = 50 * time.Millisecond
	maxLanes = 4
)

var errOverloaded = problem.New(problem.Overloaded, "too many writes are waiting: try again shortly")

// A request is ops that must run in order.
type request struct {
	ops  []Op
	errs []error
	done chan struct{}
	// leads says that it is the first of a batch to come, and watches the time for the rest.
	leads bool
}

type queue struct {
	// oneWriter says that batches could only wait for each other.
	oneWriter bool

	mu                            sync.Mutex
	waiting                       []*request
	waitingOps, runningOps, lanes int
	// led says that the next batch has a request that leads.
	led bool
}

// usualLanes returns how many batches may run, with the next one, while none is slow.
func (q *queue) usualLanes() int {
	if q.waitingOps >= besideOps && !q.oneWriter {
		return 2
	}
	return 1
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
	for impatient := false; ; impatient = true {
		if batch := l.queue.startLane(impatient); batch != nil {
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
	if !r.leads {
		<-r.done
	}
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
	ops := make([]Op, 0, len(batch))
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
	if q.waitingOps+q.runningOps+len(r.ops) > maxQueuedOps {
		return false
	}
	q.waitingOps += len(r.ops)
	r.leads, q.led = !q.led || q.waitingOps > maxBatchOps, true
	q.waiting = append(q.waiting, r)
	return true
}

// startLane returns a batch for a new lane, if there is work and room for one.
func (q *queue) startLane(impatient bool) []*request {
	q.mu.Lock()
	defer q.mu.Unlock()
	limit := maxLanes
	if !impatient {
		limit = q.usualLanes()
	}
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
		q.runningOps -= len(r.ops)
	}
	if len(q.waiting) == 0 || q.lanes > q.usualLanes() {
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
	q.waitingOps, q.runningOps, q.led = q.waitingOps-ops, q.runningOps+ops, false
	if q.waiting = q.waiting[count:]; len(q.waiting) == 0 {
		q.waiting = nil
	}
	return batch
}
