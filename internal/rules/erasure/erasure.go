// Package erasure holds the course of an erasure: personal data goes at once, and amounts and orders
// on a set date.
//
//	erased → swept → purged
//	           └→ shared ─┘
package erasure

import (
	"time"

	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/tick"
)

const (
	// SweepTime outlasts every transaction that was under way at the erasure.
	SweepTime = 3 * time.Minute
	// sharedTime is how often shared books are looked at again.
	sharedTime = 7 * 24 * time.Hour
)

// A Side says what an erasure's subject is.
type Side string

// The subject is a representative's ID, or a legacy account's hash.
const (
	Current Side = "current"
	Legacy  Side = "legacy"
)

// An ID names what was erased.
type ID struct {
	Side    Side
	Subject string
}

// A Stage is how far an erasure has got.
type Stage string

// The stages.
const (
	// Erased has lost its personal data.
	Erased Stage = "erased"
	// Swept has also lost what a read or an import that was under way wrote afterwards.
	Swept Stage = "swept"
	// Shared is past its date, but its amounts are a part of the books of an account that is not.
	Shared Stage = "shared"
	// Purged has lost its amounts and orders too.
	Purged Stage = "purged"
)

// An Erasure is a tombstone, and a worker's reminder.
type Erasure struct {
	ID
	At, KeepUntil tick.Time
	Stage         Stage
	// Due is when a worker next takes it, or zero.
	Due tick.Time
	// Along is the legacy accounts that were erased with it, and so share its date.
	Along []link.Legacy
	// Doubtful is those that may be the same person's, and were kept.
	Doubtful []link.Legacy
}

// New returns an erasure that has just happened.
func New(of ID, now, keepUntil tick.Time) *Erasure {
	e := &Erasure{ID: of, At: now, KeepUntil: keepUntil}
	e.Enter(Erased, now)
	return e
}

// Enter moves the erasure to a stage, and sets when the next is due.
func (e *Erasure) Enter(stage Stage, now tick.Time) {
	switch e.Stage = stage; stage {
	case Erased:
		e.Due = e.At.Add(SweepTime)
	case Swept:
		e.Due = max(e.KeepUntil, now)
	case Shared:
		e.Due = max(e.KeepUntil, now.Add(sharedTime))
	case Purged:
		e.Due, e.Along = 0, nil
	}
}

// Reschedule changes the date, unless that has been acted on.
func (e *Erasure) Reschedule(keepUntil, now tick.Time) {
	if e.Stage != Purged {
		if e.KeepUntil = keepUntil; e.Stage != Erased {
			e.Enter(Swept, now)
		}
	}
}

// Ripe reports whether the amounts and orders may go.
func (e *Erasure) Ripe(now tick.Time) bool { return e.Stage != Erased && e.KeepUntil <= now }
