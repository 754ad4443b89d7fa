package store

import (
	"context"
	"time"
)

// Large batches nearly always share some account, so they cannot commit side by side. But one can
// be worked out while the one before it commits, on the accounts as that one leaves them. Should
// that one fail, these are wrong guesses like any other.

// relayPatience bounds the wait for a stage, in case the batch in it waits for a lock. The order
// only saves work: nothing depends on it being kept.
const relayPatience = 500 * time.Millisecond

// A relay has room for one batch in each stage.
type relay struct{ preparing, committing chan struct{} }

func newRelay() relay { return relay{make(chan struct{}, 1), make(chan struct{}, 1)} }

// A leg is one batch's way through the relay. A nil one takes no part.
type leg struct {
	preparing, committing stage
}

type stage struct {
	room          chan struct{}
	entered, held bool
}

// Relay is Guess for large batches, of which two may be under way.
func (db *DB) Relay(ctx context.Context, work func(*Tx) error) error {
	if db.HasOneWriter() {
		return db.Guess(ctx, work)
	}
	l := &leg{stage{room: db.relay.preparing}, stage{room: db.relay.committing}}
	defer l.committing.leave()
	defer l.preparing.leave()
	l.preparing.enter()
	return db.Guess(ctx, func(tx *Tx) error {
		tx.leg = l
		return work(tx)
	})
}

// awaitTurn comes before the batch's first lock or write.
func (l *leg) awaitTurn() {
	if l != nil {
		l.committing.enter()
	}
}

// handOver comes once the batch's accounts are remembered as it will leave them.
func (l *leg) handOver() {
	if l != nil {
		l.preparing.leave()
	}
}

func (s *stage) enter() {
	if s.entered {
		return
	}
	s.entered = true
	select {
	case s.room <- struct{}{}:
		s.held = true
	case <-time.After(relayPatience):
	}
}

func (s *stage) leave() {
	if s.held {
		s.held = false
		<-s.room
	}
}
