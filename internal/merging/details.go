package merging

import (
	"context"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/store"
)

// maxMergesOf bounds the merges that are listed for one account.
const maxMergesOf = 1000

// Details is a merge with how it came about.
type Details struct {
	Merge
	Proofs      []GivenProof `json:"proofs"`
	ConfirmedAt time.Time    `json:"confirmed_at,omitzero"`
	Confirmed   *merge.Terms `json:"confirmed,omitzero" doc:"The preview that was confirmed, without personal data."`
	Undone      bool         `json:"undone" doc:"An undo has been asked for."`
	SplitAt     time.Time    `json:"split_at,omitzero" doc:"When an undo made two accounts of them again."`
	Failures    int          `json:"failures,omitzero" doc:"How often in a row the current step has failed."`
	Working     bool         `json:"working" doc:"It will go on without an operator."`
	Abandonable bool         `json:"abandonable,omitzero" doc:"It has stalled on a step that an admin may give up."`
	Contested   []id.Order   `json:"contested,omitempty" doc:"The first orders that a reconciliation may give to either side. Absent in a list."`
}

// A GivenProof says how and when an account was proven.
type GivenProof struct {
	AccountID id.Account   `json:"account_id"`
	Method    merge.Method `json:"method"`
	At        time.Time    `json:"at"`
}

func detailsOf(m *merge.Merge) Details {
	d := Details{Merge: viewOf(m), Undone: m.Undo != nil, Working: m.Due > 0 || m.State == merge.Reverting}
	for _, proof := range m.Proofs {
		d.Proofs = append(d.Proofs, GivenProof{proof.Account, proof.Method, proof.At.UTC()})
	}
	if m.Reservation != nil {
		d.ConfirmedAt, d.Confirmed = m.Reservation.At.UTC(), &m.Reservation.Terms
	}
	if m.Undo != nil {
		d.SplitAt = m.Undo.SplitAt.UTC()
	}
	if current := m.Current(); current != nil {
		d.Failures, d.Abandonable = current.Failures, m.State == merge.Stalled && abandonable(m)
	}
	return d
}

// Details returns a merge with its proofs and the preview that was confirmed.
func (s *Merges) Details(ctx context.Context, caller access.Caller, mergeID id.Merge) (Details, error) {
	const maxContested = 200
	return read(ctx, s, caller, mergeID, func(tx *ledger.Tx, m *merge.Merge) (Details, error) {
		d := detailsOf(m)
		if d.Victim == "" || m.State != merge.NeedsReconciliation {
			return d, nil
		}
		for _, page := range tx.JournalOf(m.ID, merge.Contested) {
			for _, item := range page.Items[:min(len(page.Items), maxContested-len(d.Contested))] {
				d.Contested = append(d.Contested, id.Order(item))
			}
		}
		return d, nil
	})
}

// Of lists the merges of all the IDs of a merged account, in any state, newest first.
func (s *Merges) Of(ctx context.Context, caller access.Caller, member id.Account) ([]Details, error) {
	if err := caller.May(access.ReadMerges); err != nil {
		return nil, err
	}
	return ledger.Read(ctx, s.ledger, func(tx *ledger.Tx) (list []Details, _ error) {
		_, representative, err := tx.Resolve(member)
		if err != nil {
			return nil, err
		}
		for _, m := range tx.MergesOf(representative.Members(), maxMergesOf) {
			list = append(list, detailsOf(m))
		}
		return list, nil
	})
}

// Count counts the merges in a state.
func (s *Merges) Count(ctx context.Context, caller access.Caller, state merge.State) (store.Count, error) {
	if err := caller.May(access.ReadMerges); err != nil {
		return 0, err
	}
	return ledger.Read(ctx, s.ledger, func(tx *ledger.Tx) (store.Count, error) { return tx.CountMerges(state), nil })
}

// terms leaves out the counts of items, which would take long under lock. The steps have those.
func (a *assessment) terms(tx *ledger.Tx, m *merge.Merge) (t merge.Terms) {
	for _, wallet := range a.wallets(tx, m) {
		t.Points = append(t.Points, merge.WalletTerms(wallet))
	}
	for _, outcome := range a.logins.Outcomes {
		t.Logins = append(t.Logins, merge.LoginTerms{Account: outcome.Owner, Provider: outcome.Provider, Status: outcome.After})
	}
	for _, p := range a.participants {
		kept := merge.ParticipantTerms{Name: p.Name}
		for _, count := range p.Counts {
			kept.Items += count.Items
		}
		t.Participants = append(t.Participants, kept)
	}
	t.Note(&a.Notices)
	return t
}
