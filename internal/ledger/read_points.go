package ledger

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/store"
)

// A Balance is what a wallet has.
type Balance struct {
	Wallet  points.Wallet `json:"wallet"`
	Balance points.Amount `json:"balance" doc:"Negative in debt. Expired points never count."`
}

// Points returns the merged account's balance in a wallet.
func (l *Ledger) Points(ctx context.Context, caller access.Caller, member id.Account, wallet points.Wallet) (Balance, error) {
	return readAccount(ctx, l, caller, member, func(h holder) (Balance, error) {
		return Balance{wallet, h.Balance(h.representative, h.owners(), wallet)}, nil
	})
}

// A Lot is one grant of points.
type Lot struct {
	ID        string        `json:"id"`
	Origin    id.Account    `json:"origin"`
	Amount    points.Amount `json:"amount"`
	Remaining points.Amount `json:"remaining"`
	ExpiresAt time.Time     `json:"expires_at,omitzero"`
	EventID   id.Event      `json:"event_id,omitempty"`
}

func (h holder) lots(wallet points.Wallet, after store.Cursor) iter.Seq[*points.Lot] {
	return h.Lots.Scan(store.WalletLots.Of(h.members, store.Filter{Owners: h.owners(), Wallet: wallet}).From(after))
}

// Lots lists the lots of a wallet, oldest first.
func (l *Ledger) Lots(ctx context.Context, caller access.Caller, member id.Account, wallet points.Wallet, at PageAt) (Page[Lot], error) {
	return readAccount(ctx, l, caller, member, func(h holder) (Page[Lot], error) {
		return PageOf(take(h.lots(wallet, at.After), at), at, store.WalletLots.Cursor, func(lot *points.Lot) Lot {
			return Lot{lot.String(), lot.Origin, lot.Amount, lot.Available(h.TimeOf(h.representative)), lot.ExpiresAt.UTC(), lot.Event}
		}), nil
	})
}

// An Entry is one change of a balance, however many lots it touched.
type Entry struct {
	ID      string           `json:"id"`
	Kind    points.EntryKind `json:"kind" enum:"grant,spend,expire,clawback,restore,transfer,adjustment"`
	Amount  points.Amount    `json:"amount"`
	At      time.Time        `json:"at"`
	EventID id.Event         `json:"event_id,omitempty"`
}

// A line is an entry's place in a statement.
type line struct {
	Tick  tick.Time
	Kind  points.EntryKind
	Event id.Event
}

func lineOf(e *points.Entry) line { return line{e.Tick, e.Kind, e.Event} }

func (a line) compare(b line) int {
	return cmp.Or(cmp.Compare(a.Tick, b.Tick), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Event, b.Event))
}

// Entries lists the changes of a wallet's balance, oldest first.
func (l *Ledger) Entries(ctx context.Context, caller access.Caller, member id.Account, wallet points.Wallet, at PageAt) (Page[Entry], error) {
	var after line
	if at.After != "" && json.Unmarshal([]byte(at.After), &after) != nil {
		return Page[Entry]{}, store.ErrBadCursor
	}
	return readAccount(ctx, l, caller, member, func(h holder) (Page[Entry], error) {
		lines := fold(h.statement(wallet, after), lineOf, func(parts []*points.Entry) (Entry, bool) {
			first := parts[0]
			entry := Entry{fmt.Sprintf("%s:%d:%s", first.Origin, first.Tick, first.Kind), first.Kind, 0, first.Tick.UTC(), first.Event}
			for _, part := range parts {
				entry.Amount += part.Amount
			}
			return entry, entry.Amount != 0
		})
		return pageFrom(lines, at, func(last *points.Entry) store.Cursor {
			encoded, _ := json.Marshal(lineOf(last)) // numbers and checked text always encode
			return store.Cursor(encoded)
		}), nil
	})
}

// statement yields the stored entries and the lots' grants that follow a line, in order of lines.
func (h holder) statement(wallet points.Wallet, after line) iter.Seq[*points.Entry] {
	return func(yield func(*points.Entry) bool) {
		nextLot, stopLots := iter.Pull(h.lots(wallet, store.WalletLots.Cursor(&points.Lot{LotID: points.LotID{Tick: after.Tick}})))
		defer stopLots()
		from := store.WalletEntries.Cursor(&points.Entry{EntryID: points.EntryID{Tick: after.Tick}})
		entries := store.WalletEntries.Of(h.members, store.Filter{Owners: h.owners(), Wallet: wallet}).From(from)
		h.Entries.WantRange(entries) // with the lots
		nextEntry, stopEntries := iter.Pull(h.Entries.Scan(entries))
		defer stopEntries()

		lot, _ := nextLot()
		entry, _ := nextEntry()
		for lot != nil || entry != nil {
			// Accounts that were still apart may have used the same tick, so each tick is sorted.
			now := tick.Never
			if lot != nil {
				now = lot.Tick
			}
			if entry != nil {
				now = min(now, entry.Tick)
			}
			var same []*points.Entry
			for ; lot != nil && lot.Tick == now; lot, _ = nextLot() {
				same = append(same, lot.GrantEntry())
			}
			for ; entry != nil && entry.Tick == now; entry, _ = nextEntry() {
				same = append(same, entry)
			}
			slices.SortStableFunc(same, func(a, b *points.Entry) int { return lineOf(a).compare(lineOf(b)) })
			for _, e := range same {
				if lineOf(e).compare(after) > 0 && !yield(e) {
					return
				}
			}
		}
	}
}
