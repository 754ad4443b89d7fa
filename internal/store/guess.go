package store

import (
	"context"
	"fmt"
	"sync"

	"github.com/onefold/onefold/internal/rules/id"
)

// A guessing transaction takes no locks before its commit. It works on accounts as they are
// remembered, or as a plain read finds them, and takes events for new. The commit proves every
// guess: an account is updated only where its stamp is unchanged, and an event's key must be free.
// So a batch of grants needs one round trip, and nothing depends on what is remembered being true.
//
// To read anything else, a transaction stops guessing: it locks what it has guessed, compares, and
// goes on as any other. After a wrong guess it starts over without guessing.

var errGuessedWrong = fmt.Errorf("%w: a remembered row has changed", errRaced)

const maxDoubt = 1024

// Guess is Write for work that is likely to need only accounts and new events.
func (db *DB) Guess(ctx context.Context, work func(*Tx) error) error {
	var l *leg
	if !db.HasOneWriter() {
		l = db.relay.join()
		defer l.finish()
	}
	m := writing
	if db.doubt.allows() {
		m = guessing
	}
	return db.transact(ctx, m, func(tx *Tx) error {
		tx.leg = l
		return work(tx)
	})
}

// RememberAccounts has later writes leave their accounts in memory, for Guess.
func (db *DB) RememberAccounts() { db.accounts.open() }

// GuessNew takes the event for one that is not stored, if the transaction is guessing.
func (tx *Tx) GuessNew(event id.Event) {
	if tx.guessing {
		tx.events.guessAbsent(event)
	}
}

// stopGuessing has the next Fetch lock and compare what was guessed.
func (tx *Tx) stopGuessing() {
	if tx.guessing {
		tx.guessing = false
		tx.accounts.wantGuesses()
		tx.events.wantGuesses()
	}
}

func (tx *Tx) proveGuesses() {
	if tx.stopGuessing(); tx.accounts.hasGuesses() || tx.events.hasGuesses() {
		tx.Fetch()
	}
}

func (rs *workingSet[K, R]) guessAbsent(key K) {
	if rs.slots[key] == nil {
		s := rs.slot(key)
		s.loaded = true
		rs.guess(key, s)
	}
}

func (rs *workingSet[K, R]) guess(key K, s *slot[R]) {
	s.guessed, rs.guesses = true, append(rs.guesses, key)
}

// recall returns the row as it is remembered, or nil.
func (rs *workingSet[K, R]) recall(key K) *R {
	if remembered := rs.memory.get(key); remembered != nil {
		return rs.keep(rs.slot(key), remembered, rs.table.clone(remembered))
	}
	return nil
}

func (rs *workingSet[K, R]) hasGuesses() bool { return len(rs.guesses) > 0 }

// writesEveryGuess reports whether the pending writes would prove them all.
func (rs *workingSet[K, R]) writesEveryGuess() bool {
	for _, key := range rs.guesses {
		if s := rs.slots[key]; !s.dirty || !s.present {
			return false
		}
	}
	return true
}

func (rs *workingSet[K, R]) wantGuesses() {
	for _, key := range rs.guesses {
		rs.wanted = append(rs.wanted, rs.table.probe(key))
	}
}

// compare checks a guess against the row that was read.
func (rs *workingSet[K, R]) compare(s *slot[R], read *R) {
	if !s.stored || *rs.table.stamp(s.was) != *rs.table.stamp(read) {
		must(errGuessedWrong)
	}
	s.guessed = false
}

// settleGuesses follows the read of them all. Those that it did not find must have been guessed absent.
func (rs *workingSet[K, R]) settleGuesses() {
	for _, key := range rs.guesses {
		s := rs.slots[key]
		if s.guessed && s.stored {
			must(errGuessedWrong)
		}
		s.guessed = false
	}
	rs.guesses = nil
}

func (rs *workingSet[K, R]) remember() {
	for _, s := range rs.slots {
		if s.stored {
			rs.memory.put(s.was)
		}
	}
}

// doubt holds guessing back after a wrong guess, for twice as many writes if that keeps happening,
// as it does where several servers write to the same accounts or events are often sent twice.
type doubt struct {
	mu          sync.Mutex
	level, left int
}

func (d *doubt) allows() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.left > 0 {
		d.left--
		return false
	}
	d.level = max(d.level-1-d.level/16, 0)
	return true
}

func (d *doubt) isGone() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.level == 0
}

func (d *doubt) raise() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.level = min(2*d.level+8, maxDoubt)
	d.left = d.level
}
