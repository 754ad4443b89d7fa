// Package feed is what onefold tells the company's other systems. A change holds the company's
// own IDs, and no personal data or legacy ID.
package feed

import (
	"slices"
	"time"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
)

// A Type names a kind of change. Readers ignore those that they do not know.
type Type string

// The types. Whatever they say of an account, its IDs go on resolving.
const (
	// Merged is a reservation: from it on, the target represents the source's side.
	Merged Type = "account.merged"
	// Completed follows once every step of the merge has ended.
	Completed Type = "merge.completed"
	// Undone is a cancellation or an undo: from it on, the source represents its side again.
	Undone Type = "merge.undone"
	// SessionsRevoked ends the sessions that some IDs had.
	SessionsRevoked Type = "sessions.revoked"
	// Erased says that a person's data is gone. A merge never causes it.
	Erased Type = "account.erased"
	// Linked is a link going live, and Unlinked its end.
	Linked   Type = "link.created"
	Unlinked Type = "link.removed"
	// A batch's links go live, are held back under one rule, or end, all in one change.
	LinksReleased Type = "links.released"
	LinksHeldBack Type = "links.held_back"
	LinksReverted Type = "links.reverted"
)

// CheckTypes refuses a list, given in the field, that names an unknown type.
func CheckTypes(field string, types []Type) error {
	known := []Type{Merged, Completed, Undone, SessionsRevoked, Erased, Linked, Unlinked}
	for _, t := range types {
		if !slices.Contains(known, t) {
			return problem.Invalid("%s names %q, which is no type of change: choose from %v", field, t, known)
		}
	}
	return nil
}

// A Change has the fields that suit its type.
type Change struct {
	Type Type `json:"type" example:"account.merged"`

	MergeID    id.Merge           `json:"merge_id,omitempty"`
	Source     id.Account         `json:"source,omitempty"`
	Target     id.Account         `json:"target,omitempty"`
	SourceIDs  []id.Account       `json:"source_ids,omitempty" doc:"The source, then the IDs that were merged into it earlier."`
	Generation account.Generation `json:"generation,omitzero"`

	AccountID          id.Account   `json:"account_id,omitempty" doc:"The linked account, or the representative that was erased or whose sessions ended."`
	AccountIDs         []id.Account `json:"account_ids,omitempty" doc:"Every ID of that representative."`
	SessionsValidAfter time.Time    `json:"sessions_valid_after,omitzero"`

	System  string `json:"system,omitempty"`
	LinkKey string `json:"link_key,omitempty"`
	Batch   int64  `json:"batch,omitzero"`
}

// OfMerge returns a change about a merge that has been confirmed.
func OfMerge(t Type, m *merge.Merge) Change {
	return Change{Type: t, MergeID: m.ID, Source: m.Source, Target: m.Target, SourceIDs: m.Reservation.Side, Generation: m.Generation}
}

// Revocation says that the sessions of a merged account have just ended.
func Revocation(representative *account.Account) Change {
	return Change{
		Type: SessionsRevoked, AccountID: representative.ID, AccountIDs: representative.Members(),
		SessionsValidAfter: representative.SessionsValidAfter.UTC(),
	}
}

// OfLink returns a change about a link, which is Linked or Unlinked. It is stored with the link's Ref,
// which is turned into its key when the feed is read.
func OfLink(t Type, system, linkRef string, linked id.Account) Change {
	return Change{Type: t, System: system, LinkKey: linkRef, AccountID: linked}
}
