// Package participant is how a merge reaches an outside system that has a step in it: an HTTP
// service, or a SQL database.
//
// No transaction spans systems, so any call may repeat, arrive late or overlap another. A
// participant keeps its own progress with its work, by merge ID, and onefold sends it no cursor.
package participant

import (
	"context"
	"errors"

	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
)

// ErrStaleLease refuses a call whose lease number is lower than one already seen for its merge.
var ErrStaleLease = errors.New("the participant has seen a higher lease number for this merge")

// A Participant is safe for concurrent use, and gives up a call when its context ends. The text of
// its errors is stored and shown to operators, so it holds no personal data and no credential.
//
// Apply, Revert and Sweep each do one page, in one transaction. With it they record the call's lease
// number, even when there is no work, and they return ErrStaleLease for a lower one. An equal one
// is the next page, or a repeat.
type Participant interface {
	// Preview says what Apply would do. It changes nothing, and its call has no lease. An error
	// blocks the merge.
	Preview(context.Context, Call) (Preview, error)
	// Apply gives the target a page of what the source's side has. It is called until it is done.
	Apply(context.Context, Call) (Progress, error)
	// Revert reverses a page of what Apply and Sweep did. It is called until it is done, with a
	// higher lease than theirs, even if no Apply ever arrived. Later merges are reverted first.
	Revert(context.Context, Call) (Progress, error)
	// Sweep is Apply for what was written to the side's IDs after Apply was done. It is called from
	// time to time, while the merge stands and its target is still a representative.
	Sweep(context.Context, Call) (Progress, error)
	// Erase drops what was kept in order to revert the merge, because one of its accounts was erased. It
	// is called, with a higher lease than any before, until it is done. No other call follows.
	Erase(context.Context, Call) (Progress, error)
	// Close waits for running calls, and gives up the connections.
	Close() error
}

// A Call names the merge that a participant is asked about.
type Call struct {
	Merge  id.Merge   `json:"merge_id"`
	Source id.Account `json:"source"`
	Target id.Account `json:"target"`
	// Side is the source, then the IDs that were merged into it earlier.
	Side []id.Account `json:"source_ids"`
	// Generation is the one that the merge gives the accounts or, for Revert, that its undo gave them.
	Generation account.Generation `json:"generation"`
	Lease      merge.Lease        `json:"lease"`
}

// A Count is a number of items, under a label that a customer can read.
type Count struct {
	Label string `json:"label"`
	Items int64  `json:"items"`
	Lost  bool   `json:"lost,omitzero" doc:"They do not reach the target as they are, so pages do not show them as a gain."`
}

// A Preview is what a participant would do in a merge. A confirmation is refused as stale if the
// codes or subjects of the blockers and warnings have changed. Counts and messages are free to.
type Preview struct {
	Counts   []Count        `json:"counts"`
	Blockers []merge.Notice `json:"blockers"`
	Warnings []merge.Notice `json:"warnings"`
}

// Progress is where a participant stands after a page. Its numbers are totals, not the page's own,
// so an answer that is lost or repeated miscounts nothing.
type Progress struct {
	Done bool `json:"done"`
	// Items is how many Apply and Sweep together have changed for this merge or, from Revert, how
	// many have been put back.
	Items int64 `json:"items"`
	// Unreversed is what Revert had to leave as it found it. It is read once Done is set, and each
	// count becomes an open adjustment.
	Unreversed []Count `json:"unreversed,omitempty"`
}
