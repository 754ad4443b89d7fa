// Package account holds the rules of identity: who represents whom, and at which generation.
package account

import (
	"slices"
	"time"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/tick"
)

// MaxMembers bounds the IDs in one merged account, and so every loop over them.
const MaxMembers = 1000

// A Generation rises whenever an account's set of IDs changes.
type Generation int64

// A State is what a look-up says about one ID.
type State string

// The states of an ID.
const (
	Active  State = "active"
	Merging State = "merging"
	Merged  State = "merged"
)

// An Account is one ID. Every write locks the representative's row, so that row also carries what
// most writes need to know about the whole merged account.
type Account struct {
	ID             id.Account
	Representative id.Account
	// Known is false while only held facts have named this ID.
	Known bool
	// MergedAt is when this ID became an old one.
	MergedAt tick.Time
	// Issued is all points ever granted to this ID. Its limit keeps every sum from overflowing.
	Issued points.Amount
	// Wallets totals the lots and debts that this ID owns.
	Wallets points.Wallets
	// LastMerge is the newest standing merge that had this ID as its target.
	LastMerge id.Merge
	Erasure   Erasure
	// LastEvent is the newest event that has this ID as its origin.
	LastEvent id.Event

	// The rest counts only on a representative.

	OldIDs     []id.Account
	Generation Generation
	// Clock is the merged account's time. It follows the wall clock, but never repeats or goes
	// back, so it orders the account's history whichever server wrote it.
	Clock              tick.Time
	SessionsValidAfter tick.Time
	// Running is the merge that has reserved the account. Moving says that built-in assets are
	// changing owner, so events must wait.
	Running id.Merge
	Moving  bool
	Frozen  bool
	// Backlog and Sanctioned may be true needlessly, never false wrongly. They spare most events
	// the search for held facts and for bans.
	Backlog    bool
	Sanctioned bool

	// Stamp tells one stored state of the row from every other. The store sets it.
	Stamp int64
}

// Clone returns a copy that shares nothing with a.
func (a *Account) Clone() *Account {
	clone := *a
	clone.Wallets, clone.OldIDs = slices.Clone(a.Wallets), slices.Clone(a.OldIDs)
	return &clone
}

// New returns an account that stands alone and is not known yet.
func New(account id.Account) *Account {
	return &Account{ID: account, Representative: account, Generation: 1}
}

// Members returns every ID of the merged account that a represents, its own first.
func (a *Account) Members() []id.Account { return append([]id.Account{a.ID}, a.OldIDs...) }

// Tick advances the account's clock and returns the new time.
func (a *Account) Tick(now tick.Time) tick.Time {
	a.Clock = max(a.Clock+1, now)
	return a.Clock
}

// State returns the state of a, whose representative is given.
func (a *Account) State(representative *Account) State {
	switch {
	case representative.Moving:
		return Merging
	case a.ID != representative.ID:
		return Merged
	}
	return Active
}

// Retired reports whether a has been an old ID for longer than retention. Zero keeps IDs for ever.
func (a *Account) Retired(now tick.Time, retention time.Duration) bool {
	return retention > 0 && a.MergedAt != 0 && now >= a.MergedAt.Add(retention)
}

// SessionStands reports whether a session issued at the given time has outlived every revocation.
func (a *Account) SessionStands(issued tick.Time) bool { return issued > a.SessionsValidAfter }

// Join makes target represent side: the source, then the source's old IDs. It returns the time of
// the reservation, which follows all that either account did before.
func Join(target *Account, side []*Account, now tick.Time) tick.Time {
	source := side[0]
	target.Generation = max(source.Generation, target.Generation) + 1
	target.Clock = max(source.Clock, target.Clock)
	target.Backlog = target.Backlog || source.Backlog
	target.Sanctioned = target.Sanctioned || source.Sanctioned
	target.SessionsValidAfter = target.Tick(now)
	for _, member := range side {
		member.Representative = target.ID
		target.OldIDs = append(target.OldIDs, member.ID)
	}
	source.MergedAt = now
	return target.Clock
}

// Split reverses Join. Both accounts start a new generation, with no sessions.
func Split(target *Account, side []*Account, now tick.Time) {
	source := side[0]
	for _, member := range side {
		member.Representative = source.ID
	}
	target.OldIDs = slices.DeleteFunc(target.OldIDs, func(old id.Account) bool {
		return old == source.ID || slices.Contains(source.OldIDs, old)
	})
	target.Generation++
	target.SessionsValidAfter = target.Tick(now)

	source.MergedAt = 0
	source.Generation, source.Clock = target.Generation, target.Clock
	source.SessionsValidAfter, source.Running = target.SessionsValidAfter, target.Running
	source.Frozen, source.Backlog, source.Sanctioned = target.Frozen, target.Backlog, target.Sanctioned
}
