package merging

import (
	"context"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/feed"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/merge"
)

const confirmAction = "merge.confirm"

// Confirm repeats every check of the preview under lock, and reserves both accounts.
func (s *Merges) Confirm(ctx context.Context, caller access.Caller, mergeID id.Merge, token string) (Merge, error) {
	return consult(ctx, s, func(h *hearing) (Merge, error) { return s.confirm(ctx, caller, mergeID, token, h) })
}

func (s *Merges) confirm(ctx context.Context, caller access.Caller, mergeID id.Merge, token string, h *hearing) (Merge, error) {
	return s.commit(ctx, change{caller, access.ActForCustomers, mergeID, confirmAction, "",
		func(tx *ledger.Tx, m *merge.Merge) (bool, error) {
			if m.Reservation != nil && m.Reservation.Token == token {
				return false, nil
			}
			if err := m.Expect(merge.Proposed, "confirmed"); err != nil {
				return false, err
			}
			a, err := h.assess(tx, m, caller.Browser)
			switch {
			case err != nil:
				return false, err
			case a.token != token:
				return false, problem.New(problem.PreviewStale, "merge %q would no longer do what that preview showed: preview it again", m.ID)
			case len(a.Blockers) > 0:
				return false, problem.New(problem.Blocked, "merge %q is blocked. %s", m.ID, a.Blockers[0].Message)
			}
			a.reserve(tx, m)
			return true, s.OnReserve(tx, caller, m)
		}}, id.Check("preview_token", token))
}

// reserve joins the two identities, and ends the sessions and logins that must not reach the
// merged account. The items follow in steps.
func (a *assessment) reserve(tx *ledger.Tx, m *merge.Merge) {
	m.Proofs = a.proofs
	m.Reservation = &merge.Reservation{Token: a.token, Terms: a.terms(tx, m), Side: a.source.Members(), Previous: a.target.LastMerge}
	for _, login := range append(tx.LoginsHeld(a.source), tx.LoginsHeld(a.target)...) {
		m.Reservation.Logins = append(m.Reservation.Logins, logins.Before{ID: login.ID, Fingerprint: login.Fingerprint, Status: login.Status})
	}
	for _, outcome := range a.logins.Outcomes {
		setStatus(tx, outcome.Login, outcome.After)
	}

	side := rowsOf(tx, m.Reservation.Side)
	m.Reservation.At = account.Join(a.target, side, tx.Now)
	a.target.LastMerge, a.target.Running, a.target.Moving = m.ID, m.ID, true
	putAccounts(tx, append(side, a.target)...)

	m.Generation = a.target.Generation
	m.Enter(merge.Reserved)
	tx.Announce(feed.OfMerge(feed.Merged, m), feed.Revocation(a.target))
	m.Plan(append(namesOf(transferSteps), a.participantSteps()...), tx.Now)
	for i, step := range m.Steps {
		if m.Choices.Leaves(merge.Asset(step.Name)) {
			m.Steps[i].State = merge.StepSkipped
		}
	}
}

func setStatus(tx *ledger.Tx, login *logins.Login, status logins.Status) {
	if login.Status != status {
		login.Status = status
		tx.Logins.Put(login)
	}
}
