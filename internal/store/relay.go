package store

import (
	"slices"
	"time"

	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
)

// Guessing batches run in a relay. One at a time is worked out, on the accounts as those ahead of it
// will leave them, while those commit. It then goes to the database beside them, or after those with
// which it shares an account. Should one ahead fail, its accounts are wrong guesses like any other.

// The waits are bounded, in case a batch ahead waits for a lock. The order only saves work: nothing
// depends on it being kept. The baton holds up everyone, and a turn only those who share an account.
const batonPatience, turnPatience = 50 * time.Millisecond, 500 * time.Millisecond

// leastEarlyEvents is how many inserts are worth a round trip of their own.
const leastEarlyEvents = 16

// A baton lists the batches that may still be committing. Whoever holds it is being worked out.
type baton []*leg

type relay chan baton

func newRelay() relay {
	r := make(relay, 1)
	r <- nil
	return r
}

// A leg is one batch's way through the relay. A nil one takes no part.
type leg struct {
	// relay is set while the leg holds the baton.
	relay relay
	ahead baton
	// accounts and events are what the batch commits. They do not change after the hand-over.
	accounts map[id.Account]*slot[accountRow]
	events   map[id.Event]*slot[event.Record]
	done     chan struct{}
}

// join waits for the baton, and returns nil if that takes too long.
func (r relay) join() *leg {
	ahead, ok := receive(r, batonPatience)
	if !ok {
		return nil
	}
	return &leg{relay: r, ahead: slices.DeleteFunc(ahead, (*leg).isDone), done: make(chan struct{})}
}

// awaitTurn comes before each lock or write of the batch.
func (l *leg) awaitTurn(tx *Tx) {
	if l == nil {
		return
	}
	l.ahead = slices.DeleteFunc(l.ahead, func(other *leg) bool {
		if !other.holdsUp(tx) {
			return false
		}
		receive(other.done, turnPatience)
		return true
	})
}

func (l *leg) holdsUp(tx *Tx) bool { return !l.isDone() && overlap(l.accounts, tx.accounts.slots) }

// mayInsertEarly reports whether the batch should insert its events and lots, which is most of its work,
// before its turn. It would deadlock with a transaction that has one of its accounts and repeats one of
// its events, so it does not while guesses have been failing, or if a batch ahead is such a one.
func (l *leg) mayInsertEarly(tx *Tx) bool {
	if l == nil || !tx.guessing || len(tx.events.dirty) < leastEarlyEvents || !tx.db.doubt.isGone() {
		return false
	}
	return slices.ContainsFunc(l.ahead, func(other *leg) bool { return other.holdsUp(tx) }) &&
		!slices.ContainsFunc(l.ahead, func(other *leg) bool { return overlap(other.events, tx.events.slots) })
}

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
	l.relay <- next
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
