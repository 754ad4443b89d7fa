// Package merge holds a merge's life: its states, proofs, choices, steps and adjustments.
//
//	proposed → reserved → transferring → completed
//	   └──────────┴→ cancelled └─────────────┴→ reverting → reverted
//	                                                └→ needs_reconciliation → reconciled
//	transferring, reverting ⇄ stalled
package merge

import (
	"slices"
	"time"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/tick"
)

// A State is a stage of a merge's life.
type State string

// The states of a merge.
const (
	Proposed            State = "proposed"
	Reserved            State = "reserved"
	Transferring        State = "transferring"
	Completed           State = "completed"
	Cancelled           State = "cancelled"
	Reverting           State = "reverting"
	Reverted            State = "reverted"
	NeedsReconciliation State = "needs_reconciliation"
	Reconciled          State = "reconciled"
	Stalled             State = "stalled"
)

// A Version rises with every change of state or of choices. Progress within a state leaves it.
type Version int64

// A Lease rises whenever the merge's work changes hands. Only the latest holder may commit.
type Lease int64

// LeaseTime is how long a worker keeps a merge after each commit. It can be short: losing a lease
// costs nothing but one page of work.
const LeaseTime = 5 * time.Second

// A Merge folds Source into Target.
type Merge struct {
	ID             id.Merge
	Source, Target id.Account
	State          State
	Version        Version
	// Generation is the one that the merge, or its undo, gave the accounts.
	Generation account.Generation
	CreatedAt  tick.Time
	// Due is when a worker may take the merge, or zero if it needs none.
	Due   tick.Time
	Lease Lease
	// Calling is the participant whose step the merge has been handed over to, if any.
	Calling string
	Record
}

// Record is the part of a merge that no query looks into.
type Record struct {
	// Swapped says that the choices made the proposed source the representative.
	Swapped bool    `json:"swapped,omitzero"`
	Choices Choices `json:"choices,omitzero"`
	Proofs  []Proof `json:"proofs,omitempty"`

	Reservation *Reservation `json:"reservation,omitempty"`
	Steps       []Step       `json:"steps,omitempty"`
	// Pages counts the pages of the journal.
	Pages int `json:"pages,omitzero"`

	Undo            *Undo            `json:"undo,omitempty"`
	Adjustments     []Adjustment     `json:"adjustments,omitempty"`
	Reconciliations []Reconciliation `json:"reconciliations,omitempty"`
	// ErasedAt is when an account that had a part in the merge was erased.
	ErasedAt tick.Time `json:"erased_at,omitzero"`
}

// A Reservation is what was true when the merge was confirmed.
type Reservation struct {
	At tick.Time `json:"at"`
	// Token names the preview that was confirmed, and Terms is what it said.
	Token string `json:"token"`
	Terms Terms  `json:"terms,omitzero"`
	// Side is the source and its old IDs. Every other ID of the merged account is the target's side.
	Side []id.Account `json:"side"`
	// Previous is the target's newest standing merge before this one.
	Previous id.Merge        `json:"previous,omitempty"`
	Logins   []logins.Before `json:"logins,omitempty"`
}

// An Undo is the request that reversed the merge.
type Undo struct {
	Correction id.Correction `json:"correction"`
	// Victim is the side that was taken over, if any.
	Victim id.Account `json:"victim,omitempty"`
	// Waiting says that later merges are being undone first.
	Waiting bool `json:"waiting,omitzero"`
	// SplitAt is when the two sides became two accounts again.
	SplitAt tick.Time `json:"split_at,omitzero"`
	// After is a later merge that participants must revert first. AwaitedBy is the other way round.
	After     id.Merge   `json:"after,omitempty"`
	AwaitedBy []id.Merge `json:"awaited_by,omitempty"`
}

// New returns a proposal.
func New(merge id.Merge, source, target id.Account, now tick.Time) *Merge {
	return &Merge{ID: merge, Source: source, Target: target, State: Proposed, Version: 1, CreatedAt: now}
}

// WasProposedAs reports whether a proposal repeats the one that made this merge.
func (m *Merge) WasProposedAs(source, target id.Account) bool {
	if m.Swapped {
		source, target = target, source
	}
	return m.Source == source && m.Target == target
}

// Other returns the merge's source if given its target, and its target otherwise.
func (m *Merge) Other(side id.Account) id.Account {
	if side == m.Target {
		return m.Source
	}
	return m.Target
}

// Enter moves the merge to a state.
func (m *Merge) Enter(state State) {
	m.State = state
	m.Version++
}

// Expect refuses an action, named as in "cannot be confirmed", unless the merge is in the state.
func (m *Merge) Expect(state State, action string) error {
	if m.State != state {
		return problem.New(problem.WrongState, "merge %q is %s, and only one that is %s can be %s", m.ID, m.State, state, action)
	}
	return nil
}

// ExpectVersion refuses a request that was based on another version of the merge.
func (m *Merge) ExpectVersion(expected Version) error {
	if m.Version != expected {
		return problem.New(problem.VersionConflict, "merge %q is at version %d, not %d: read it again and decide anew", m.ID, m.Version, expected)
	}
	return nil
}

// CheckPair refuses two accounts that cannot start a merge now. Each is given with its representative.
func CheckPair(source, sourceRepresentative, target, targetRepresentative *account.Account) error {
	if sourceRepresentative.ID == targetRepresentative.ID {
		return problem.New(problem.SameAccount, "%q and %q are one account already: there is nothing to merge", source.ID, target.ID)
	}
	for _, a := range []*account.Account{sourceRepresentative, targetRepresentative} {
		if err := a.CheckIntact(); err != nil {
			return err
		}
		if a.Running != "" {
			return problem.New(problem.AccountBusy, "account %q is in merge %q: try again when that has ended", a.ID, a.Running)
		}
	}
	for _, a := range []*account.Account{source, target} {
		if a.ID != a.Representative {
			return problem.New(problem.AlreadyMerged, "%q was merged into %q: propose a merge of that account instead", a.ID, a.Representative)
		}
	}
	return nil
}

// SideOf returns the source or the target, whichever an ID of the merged account came with.
func (m *Merge) SideOf(member id.Account) id.Account {
	if slices.Contains(m.Reservation.Side, member) {
		return m.Source
	}
	return m.Target
}
