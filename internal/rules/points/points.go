// Package points holds the rules of the points ledger.
//
// Points arrive in lots and leave through uses. A use remembers the lots that it drew on; what it
// could not draw, it owes, and that is debt. Because every use knows its origin and its lots, a
// merge can be undone by booking the uses again (see Rebooking) with no snapshot.
package points

import (
	"fmt"
	"iter"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
)

// An Amount is a number of points.
type Amount int64

const (
	// MaxAmount is the most that one event may carry.
	MaxAmount Amount = 1e15
	// MaxIssued is the most that one ID may ever be granted. It is exact as a JSON number, and the
	// largest merged account's sum still fits in 63 bits.
	MaxIssued Amount = 9e15
)

// A Wallet names a kind of points. Wallets never mix.
type Wallet string

// DefaultWallet is used where a request names none.
const DefaultWallet Wallet = "points"

// A LotID is a lot's origin and the time of its grant. Neither ever changes.
type LotID struct {
	Origin id.Account `json:"origin"`
	Tick   tick.Time  `json:"tick"`
}

func (l LotID) String() string { return fmt.Sprintf("%s:%d", l.Origin, l.Tick) }

// A Lot is one grant of points. It also stands for its own grant entry, which saves a row.
type Lot struct {
	LotID
	Owner     id.Account
	Wallet    Wallet
	Event     id.Event
	Amount    Amount
	ExpiresAt tick.Time
	// Remaining is the amount plus the lot's entries. Expired is what was swept from it unspent.
	Remaining, Expired Amount
	// Shift is what a running undo has added to the lot or taken from it, and not yet posted.
	Shift Amount
}

// Unspent is what no use holds, expired or not.
func (l *Lot) Unspent() Amount { return l.Remaining + l.Expired + l.Shift }

// Available is what can be spent at the given time. Expired points never count, swept or not.
func (l *Lot) Available(at tick.Time) Amount {
	if l.ExpiresAt <= at {
		return 0
	}
	return l.Remaining
}

// GrantEntry returns the entry that the lot stands for.
func (l *Lot) GrantEntry() *Entry {
	return &Entry{EntryID{l.Origin, l.Tick, GrantEntry, l.Tick, l.Wallet}, l.Amount, l.Event}
}

// An EntryKind says why a balance changed.
type EntryKind string

// The kinds of entry.
const (
	GrantEntry    EntryKind = "grant"
	SpendEntry    EntryKind = "spend"
	ExpireEntry   EntryKind = "expire"
	ClawbackEntry EntryKind = "clawback"
	RestoreEntry  EntryKind = "restore"
	// TransferEntry pays debt from a lot. Its two halves sum to nothing.
	TransferEntry   EntryKind = "transfer"
	AdjustmentEntry EntryKind = "adjustment"
)

// An EntryID places an entry on a lot of Origin, or on Origin's debt in Wallet when Lot is zero.
type EntryID struct {
	Origin id.Account
	Tick   tick.Time
	Kind   EntryKind
	Lot    tick.Time
	Wallet Wallet
}

// An Entry is one signed change to a lot or to a debt. Entries are only ever added.
type Entry struct {
	EntryID
	Amount Amount
	Event  id.Event
}

// Books is what these rules read and change. An account is named by any of its IDs.
type Books interface {
	// Representative returns the ID that owns whatever reaches the account now.
	Representative(account id.Account) id.Account
	// Tick advances the merged account's clock.
	Tick(account id.Account) tick.Time
	Total(owner id.Account, wallet Wallet) Total
	AddToTotal(owner id.Account, change Total)

	Lot(LotID) *Lot
	PutLot(*Lot)
	Use(UseID) *Use
	PutUse(*Use)
	Post(Entry)

	// Live yields the merged account's lots that have points left, soonest expiry first.
	Live(account id.Account, wallet Wallet) iter.Seq[*Lot]
	// Debts yields the merged account's uses that owe points, oldest first.
	Debts(account id.Account, wallet Wallet) iter.Seq[*Use]
	// Repaid tells the adjustment behind a carrier that it carries this much less.
	Repaid(carrier *Use, amount Amount)
}
