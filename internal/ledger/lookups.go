package ledger

import (
	"context"
	"runtime"
	"sync"
	"time"

	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/store"
)

const lookupTimeout = 30 * time.Second

// A lookupGroup is the look-ups that share one query. It closes before that is sent, so each of them
// sees every commit from before its own start.
type lookupGroup struct {
	members []id.Account
	found   []identity
	err     error
	done    chan struct{}
}

// An identity is an ID's row and its representative's, or why it has none.
type identity struct {
	row, representative *account.Account
	err                 error
}

// lookups sends one query at a time, for whoever came during the last. The server's limit on
// requests in flight bounds a group.
type lookups struct {
	mu      sync.Mutex
	waiting *lookupGroup
	running bool
}

// resolve is Tx.Resolve for a caller who needs nothing else. The rows must not be changed.
func (l *Ledger) resolve(member id.Account) identity {
	group, place, first := l.lookups.join(member)
	if first {
		// Running the first query here spares a lone look-up two switches of goroutine.
		if l.lookUp(l.lookups.take()); l.lookups.goesOn() {
			go func() {
				for more := true; more; more = l.lookups.goesOn() {
					l.lookUp(l.lookups.take())
				}
			}()
		}
	}
	if <-group.done; group.err != nil {
		return identity{err: group.err}
	}
	return group.found[place]
}

func (l *Ledger) lookUp(group *lookupGroup) {
	ctx, cancel := context.WithTimeout(context.Background(), lookupTimeout)
	defer cancel()
	group.found = make([]identity, len(group.members))
	group.err = surviving(func() error {
		return l.DB.Glance(ctx, func(rows *store.Tx) error {
			tx := l.newTx(rows)
			for _, member := range group.members {
				tx.Accounts.Want(member) // PostgreSQL brings its representative along
			}
			for i, member := range group.members {
				found := &group.found[i]
				found.row, found.representative, found.err = tx.Resolve(member)
			}
			return nil
		})
	})
	close(group.done)
}

func (q *lookups) join(member id.Account) (group *lookupGroup, place int, first bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.waiting == nil {
		q.waiting = &lookupGroup{done: make(chan struct{})}
	}
	q.waiting.members = append(q.waiting.members, member)
	first, q.running = !q.running, true
	return q.waiting, len(q.waiting.members) - 1, first
}

// take closes the waiting group and returns it.
func (q *lookups) take() (group *lookupGroup) {
	runtime.Gosched() // Requests that have been read already may join. It waits for no others.
	q.mu.Lock()
	defer q.mu.Unlock()
	group, q.waiting = q.waiting, nil
	return group
}

// goesOn reports whether a group waits. If none does, the next to come goes first.
func (q *lookups) goesOn() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.running = q.waiting != nil
	return q.running
}
