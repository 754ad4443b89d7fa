package link

import (
	"slices"
	"time"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
)

// TakeTime is how long a case is kept for the reviewer who took it.
const TakeTime = 10 * time.Minute

// A Review is the case of one legacy person. It is kept once decided, and opens again if a new
// candidate appears.
type Review struct {
	Person Legacy
	System System
	// Batch raised the case, and closes it if reverted.
	Batch BatchID
	Open  bool
	// Rank orders the queue. It is 0, or minus the time when the customer last signed in or asked.
	Rank       int64
	TakenUntil tick.Time
	Case
}

// A Case is the part of a review that no query looks into.
type Case struct {
	// Version rises whenever the question changes.
	Version    int64        `json:"version"`
	Reason     Reason       `json:"reason"`
	Candidates []id.Account `json:"candidates"`
	// Absorbed is the legacy accounts that were merged into the person.
	Absorbed []Legacy  `json:"absorbed,omitempty"`
	OpenedAt tick.Time `json:"opened_at"`
	// Claimants are the candidates that have proven the person. They keep the case open until it is decided.
	Claimants []id.Account `json:"claimants,omitempty"`
	// Reviewer has taken the case, or has decided it for Chosen, which may be nobody.
	Reviewer string     `json:"reviewer,omitempty"`
	Chosen   id.Account `json:"chosen,omitempty"`
}

// Members returns the case's legacy accounts, the survivor first.
func (r *Review) Members() []Legacy { return append([]Legacy{r.Person}, r.Absorbed...) }

// Raise opens the case, or brings its question up to date. It reports whether anything changed.
func (r *Review) Raise(ruling Ruling, absorbed []Legacy, batch BatchID, now tick.Time) bool {
	if r.Open && r.Reason == ruling.Reason && slices.Equal(r.Candidates, ruling.Candidates) && slices.Equal(r.Absorbed, absorbed) {
		return false
	}
	if !r.Open {
		r.Open, r.Batch, r.OpenedAt, r.Rank, r.TakenUntil, r.Reviewer, r.Chosen, r.Claimants = true, batch, now, 0, 0, "", "", nil
	}
	r.Version++
	r.Reason, r.Candidates, r.Absorbed = ruling.Reason, ruling.Candidates, absorbed
	return true
}

// AddClaim opens the case for a customer who has proven the person, and puts it first.
func (r *Review) AddClaim(claimant id.Account, reason Reason, batch BatchID, now tick.Time) {
	with := func(accounts []id.Account) []id.Account {
		return slices.Compact(slices.Sorted(slices.Values(append(accounts, claimant))))
	}
	if !r.Open {
		r.Candidates = nil
	}
	r.Raise(Ruling{Reason: reason, Candidates: with(r.Candidates)}, r.Absorbed, batch, now)
	r.Claimants = with(r.Claimants)
	r.Hurry(now)
}

// Hurry puts the case at the head of the queue.
func (r *Review) Hurry(now tick.Time) { r.Rank = -int64(now) }

// TakenBy returns who the case is being kept for, if anyone.
func (r *Review) TakenBy(now tick.Time) string {
	if !r.Open || r.TakenUntil <= now {
		return ""
	}
	return r.Reviewer
}
