package store

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
)

// The batches that come through Guess run in a relay. One at a time is worked out, on the accounts as
// those ahead of it will leave them, while those commit. It then goes to the database beside them, or
// after those with which it shares an account. Should one ahead fail, its accounts are wrong guesses
// like any other.

// The waits are bounded, in case a batch ahead waits for a lock. The order only saves work: nothing
// depends on it being kept. The baton holds up everyone, and a turn only those who share an account.
const batonPatience, turnPatience = 50 * time.Millisecond, 500 * time.Millisecond

// A baton lists the batches that may still be committing. Whoever holds it is being worked out.
type baton []*leg

type relay struct {
	baton chan baton
	// overdue is when nobody waits for the baton's present holder any more.
	overdue atomic.Pointer[time.Time]
}

func newRelay() *relay {
	r := &relay{baton: make(chan baton, 1)}
	r.baton <- nil
	return r
}

// A leg is one batch's way through the relay. A nil one takes no part.
type leg struct {
	// relay is set while the leg holds the baton.
	relay *relay
	ahead baton
	// accounts and events are what the batch commits. They do not change after the hand-over.
	accounts map[id.Account]*slot[accountRow]
	events   map[id.Event]*slot[event.Record]
	done     chan struct{}
}

// join waits for the baton, and returns nil if its holder keeps it too long.
func (r *relay) join() *leg {
	patience := batonPatience
	if overdue := r.overdue.Load(); overdue != nil {
		patience = time.Until(*overdue)
	}
	ahead, ok := receive(r.baton, patience)
	if !ok {
		return nil
	}
	r.overdue.Store(new(time.Now().Add(batonPatience)))
	return &leg{relay: r, ahead: slices.DeleteFunc(ahead, (*leg).isDone), done: make(chan struct{})}
}

// awaitTurn comes before the batch locks or updates its accounts.
func (l *leg) awaitTurn(tx *Tx) { l.await(func(other *leg) bool { return other.holdsUp(tx) }) }

// awaitWriters comes before the batch reads accounts that were too large to remember.
func (l *leg) awaitWriters(of []*accountRow) {
	l.await(func(other *leg) bool {
		return slices.ContainsFunc(of, func(row *accountRow) bool { return other.accounts[row.ID] != nil })
	})
}

func (l *leg) await(matters func(*leg) bool) {
	if l == nil {
		return
	}
	l.ahead = slices.DeleteFunc(l.ahead, func(other *leg) bool {
		if !matters(other) {
			return false
		}
		receive(other.done, turnPatience)
		return true
	})
}

func (l *leg) holdsUp(tx *Tx) bool { return !l.isDone() && overlap(l.accounts, tx.accounts.slots) }

// handOver comes once the batch's accounts are remembered as it will leave them.
func (l *leg) handOver(tx *Tx) {
	if l != nil && l.relay != nil {
		l.accounts, l.events = tx.accounts.slots, tx.events.slots
		l.pass(slices.Concat(l.ahead, baton{l}))
	}
}

func (l *leg) finish() {
	if l == nil {
		return
	}
	if close(l.done); l.relay != nil {
		l.pass(l.ahead)
	}
	l.ahead = nil
}

func (l *leg) pass(next baton) {
	l.relay.overdue.Store(nil)
	l.relay.baton <- next
	l.relay = nil
}

func (l *leg) isDone() bool {
	select {
	case <-l.done:
		return true
	default:
		return false
	}
}

func overlap[K comparable, V any](these, those map[K]*V) bool {
	for key := range these {
		if those[key] != nil {
			return true
		}
	}
	return false
}

func receive[T any](from <-chan T, patience time.Duration) (value T, ok bool) {
	select {
	case value = <-from: // a new timer would wake another thread
		return value, true
	default:
	}
	select {
	case value = <-from:
		return value, true
	case <-time.After(patience):
		return value, false
	}
}
