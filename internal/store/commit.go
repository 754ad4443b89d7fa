package store

import (
	"errors"
	"slices"
)

// leastEarlyEvents is how many inserts are worth a round trip of their own.
const leastEarlyEvents = 128

func (tx *Tx) commit() error {
	if tx.mayInsertEarly() {
		return tx.commitInTwo()
	}
	statements := tx.lastWrites()
	tx.leg.awaitTurn(tx)
	return tx.session.commit(tx.ctx, statements)
}

func (tx *Tx) lastWrites() []statement {
	statements := tx.writes()
	tx.accounts.remember()
	tx.leg.handOver(tx)
	return statements
}

// mayInsertEarly is true of a guessing batch that must wait for its turn, while guesses hold. It must
// not take an event's key from a batch that it then waits for.
func (tx *Tx) mayInsertEarly() bool {
	if tx.leg == nil || !tx.guessing || len(tx.events.dirty) < leastEarlyEvents || !tx.db.doubt.isGone() {
		return false
	}
	return slices.ContainsFunc(tx.leg.ahead, func(other *leg) bool { return other.holdsUp(tx) }) &&
		!slices.ContainsFunc(tx.leg.ahead, func(other *leg) bool { return overlap(other.events, tx.events.slots) })
}

// commitInTwo inserts the events and lots, which is most of the work, beside the batches ahead. Whoever
// else has one of its accounts by then may be waiting for those keys, so it gives way at once.
func (tx *Tx) commitInTwo() error {
	early := append(tx.events.writes(), tx.lots.writes()...)
	rest := tx.lastWrites()
	tx.send(append(early, statement{sql: "SET LOCAL lock_timeout = '10ms'"}))
	tx.leg.awaitTurn(tx)
	err := tx.session.commit(tx.ctx, rest)
	if errors.Is(err, ErrLocked) {
		return errGuessedWrong
	}
	return err
}
