package points

import (
	"fmt"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
)

// A UseKind says why points left an account.
type UseKind string

// The kinds of use.
const (
	// Spend is the customer's own spending.
	Spend UseKind = "spend"
	// Respend takes restored points again, after the refund that restored them was reversed.
	Respend UseKind = "respend"
	// Clawback takes back what an order should not have earned.
	Clawback UseKind = "clawback"
	// Opening is what had left a lot, or was owed, before a load.
	Opening UseKind = "opening"
	// Carry is another account's spending, which an undo left on this one.
	Carry UseKind = "carry"
)

// A UseID is a use's origin and time. A use that an undo made to stand in for another keeps that
// one's time, and is told apart by Made.
type UseID struct {
	Origin id.Account `json:"origin"`
	At     tick.Time  `json:"at"`
	Made   tick.Time  `json:"made,omitzero"`
}

func (u UseID) String() string {
	return fmt.Sprintf("%s:%d", u.Origin, max(u.At, u.Made))
}

// A Draw is what a use took from one lot, and when.
type Draw struct {
	Lot    LotID     `json:"lot"`
	Amount Amount    `json:"amount"`
	Tick   tick.Time `json:"tick"`
}

// A Use is one taking of points. Its Amount, which falls as it is reversed, is always the sum of
// its draws, Owed, Forgiven and its carriers' amounts.
type Use struct {
	UseID
	// Owner is the ID whose total counts the debt. It matters only while there is one.
	Owner  id.Account
	Wallet Wallet
	Kind   UseKind
	Event  id.Event
	Amount Amount
	Owed   Amount
	// Forgiven is the part that the company bore, as goodwill.
	Forgiven Amount
	// Shift is the part of Owed that a running undo has added or removed, and not yet posted.
	Shift Amount
	Draws []Draw
	// Drawn is when the use was made, or last drew on a lot.
	Drawn tick.Time
	// FirstAt is when the spend that a respend repeats was made.
	FirstAt tick.Time
	// Prefer lists the lots to draw on first, even if they have expired.
	Prefer []LotID
	// Carriers are the uses that stand in for a part of this one on other accounts.
	Carriers []UseID
	// For and Merge say which use this one stands in for, and which merge's undo made it so.
	For   UseID
	Merge id.Merge
}

// Lots returns the lots that the use holds points of.
func (u *Use) Lots() []LotID {
	lots := make([]LotID, len(u.Draws))
	for i, draw := range u.Draws {
		lots[i] = draw.Lot
	}
	return lots
}

// Heir returns the use that answers for this one: itself, unless a takeover undo made its spending
// the other side's.
func (u *Use) Heir(books Books) *Use {
	for _, carrier := range u.Carriers {
		if standIn := books.Use(carrier); standIn.Kind == Spend {
			return standIn.Heir(books)
		}
	}
	return u
}

func (u *Use) draw(lot *Lot, amount Amount, at tick.Time) {
	u.Draws = append(u.Draws, Draw{Lot: lot.LotID, Amount: amount, Tick: at})
	u.Drawn = at
}

func (u *Use) entryKind() EntryKind {
	switch u.Kind {
	case Clawback:
		return ClawbackEntry
	case Opening:
		return AdjustmentEntry
	default:
		return SpendEntry
	}
}
