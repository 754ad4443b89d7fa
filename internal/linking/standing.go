package linking

import (
	"time"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/store"
)

// Staged is the outcome of a link whose batch or rule has not been released.
const Staged match.Outcome = "staged"

// A standing is where a legacy account is now.
type standing struct {
	outcome match.Outcome
	reason  link.Reason
	origin  id.Account
}

func (tx *session) standingOf(row *store.LegacyAccount) standing {
	l := tx.Links.Get(row.Hash)
	switch tx.StateOf(l) {
	case link.Live:
		return standing{match.Linked, l.Rule, l.Origin}
	case link.Staged:
		return standing{Staged, l.Rule, l.Origin}
	}
	if review := tx.openReview(row); review != nil {
		return standing{outcome: match.Review, reason: review.Reason}
	}
	if outcome := row.Reason.Outcome(); outcome != match.Linked && outcome != match.Review {
		return standing{outcome: outcome, reason: row.Reason}
	}
	return standing{outcome: match.Unmatched, reason: link.BatchWasUndone}
}

func (tx *session) openReview(row *store.LegacyAccount) *link.Review {
	if review := tx.Reviews.Get(row.Person); review != nil && review.Open {
		return review
	}
	return nil
}

// ownersOf returns whose links a merged account sees: both sides' while a merge moves them.
func (tx *session) ownersOf(representative *account.Account) store.Owners {
	if representative.Moving {
		if m := tx.Merges.Get(representative.Running); !m.Choices.Leaves(merge.Links) {
			return store.Owners{representative.ID, m.Source}
		}
	}
	return ledger.Only(representative.ID)
}

// userOf returns the representative that sees a history through the link, or nil if none does.
func (tx *session) userOf(l *link.Link) *account.Account {
	if tx.StateOf(l) != link.Live {
		return nil
	}
	if representative := tx.Representative(l.Origin); tx.ownersOf(representative).Has(l.Owner) {
		return representative
	}
	return nil
}

// A LegacyAccount is the outcome for one legacy account.
type LegacyAccount struct {
	System     link.System   `json:"system"`
	LegacyID   match.ID      `json:"legacy_id"`
	Outcome    match.Outcome `json:"outcome" enum:"linked,staged,review,unmatched,excluded"`
	Reason     link.Reason   `json:"reason"`
	LinkKey    link.Key      `json:"link_key,omitempty" doc:"Once the link is live."`
	AccountID  id.Account    `json:"account_id,omitempty" doc:"The representative, once the link is live."`
	LinkedAt   time.Time     `json:"linked_at,omitzero" doc:"When the live link was made."`
	LeftBehind bool          `json:"left_behind,omitzero" doc:"A merge left the link behind, so it is out of use."`
	MergedInto match.ID      `json:"merged_into,omitempty"`
	ReviewID   link.Legacy   `json:"review_id,omitempty" doc:"Its open case."`
	Batch      link.BatchID  `json:"batch" doc:"The batch of its link, or else the last that changed it."`
}

func (tx *session) viewOf(row *store.LegacyAccount) LegacyAccount {
	record, standing := tx.openLegacy(row), tx.standingOf(row)
	view := LegacyAccount{
		System: row.System, LegacyID: record.ID, Outcome: standing.outcome, Reason: standing.reason,
		MergedInto: record.MergedInto, Batch: row.Batch,
	}
	l := tx.Links.Get(row.Hash)
	if l != nil && l.Batch != 0 {
		view.Batch = l.Batch
	}
	if user := tx.userOf(l); user != nil {
		view.LinkedAt = l.MadeAt.UTC()
		view.LinkKey, view.AccountID = tx.LinkKey(l.Ref()), user.ID
	} else {
		view.LeftBehind = standing.outcome == match.Linked
	}
	if review := tx.openReview(row); review != nil {
		view.ReviewID = review.Person
	}
	return view
}

// wantView asks for what viewOf needs.
func (tx *session) wantView(row *store.LegacyAccount) {
	tx.Reviews.Want(row.Person)
	if l, _ := tx.Links.Want(row.Hash); l != nil {
		tx.WantRepresentative(l.Origin)
	}
}
