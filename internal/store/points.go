package store

import (
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/tick"
)

var lotTable = newTable(table[points.LotID, points.Lot]{
	name: "lots", keys: 2,
	key:   func(l *points.Lot) *points.LotID { return &l.LotID },
	guard: func(l points.LotID) id.Account { return l.Origin },
	columns: columns[points.Lot]{
		text("origin", func(l *points.Lot) *id.Account { return &l.Origin }),
		number("tick", func(l *points.Lot) *tick.Time { return &l.Tick }),
		text("owner", func(l *points.Lot) *id.Account { return &l.Owner }),
		text("wallet", func(l *points.Lot) *points.Wallet { return &l.Wallet }).fixed(),
		text("event", func(l *points.Lot) *id.Event { return &l.Event }).fixed(),
		number("amount", func(l *points.Lot) *points.Amount { return &l.Amount }).fixed(),
		number("expires_at", func(l *points.Lot) *tick.Time { return &l.ExpiresAt }).fixed(),
		number("remaining", func(l *points.Lot) *points.Amount { return &l.Remaining }),
		number("expired", func(l *points.Lot) *points.Amount { return &l.Expired }),
		number("shift", func(l *points.Lot) *points.Amount { return &l.Shift }),
	},
})

type lotIndex = index[points.LotID, points.Lot]

const (
	owned       = "owner IN ($2, $3)"
	ownedWallet = owned + " AND wallet = $4"
	// unspentBy leaves out the lots that came after the tick.
	unspentBy = ownedWallet + " AND remaining + expired + shift > 0 AND tick <= $5"
)

func inWallet(f Filter, l *points.Lot) bool { return f.Owners.Has(l.Owner) && l.Wallet == f.Wallet }

func isUnspentBy(f Filter, l *points.Lot) bool {
	return inWallet(f, l) && l.Unspent() > 0 && l.Tick <= f.Tick
}

// The indexes of lots.
var (
	// OwnedLots is the owners' lots, oldest first.
	OwnedLots = newIndex(lotIndex{
		table: lotTable, order: []string{"tick"}, where: owned,
		holds: func(f Filter, l *points.Lot) bool { return f.Owners.Has(l.Owner) },
	})
	// WalletLots is those of one wallet.
	WalletLots = newIndex(lotIndex{table: lotTable, order: []string{"tick"}, where: ownedWallet, holds: inWallet})
	// UnspentLots is those with unspent points, granted by the tick.
	UnspentLots = newIndex(lotIndex{table: lotTable, order: []string{"tick"}, where: unspentBy, holds: isUnspentBy})
	// LiveLots is those with points left, soonest expiry first.
	LiveLots = newIndex(lotIndex{
		table: lotTable, name: "lots_live", order: []string{"expires_at", "tick"}, where: "remaining > 0 AND " + unspentBy,
		holds: func(f Filter, l *points.Lot) bool { return l.Remaining > 0 && isUnspentBy(f, l) },
	})
	// DormantLots is the other unspent ones, in the same order: expired, or refilled by an undo.
	DormantLots = newIndex(lotIndex{
		table: lotTable, name: "lots_dormant", order: []string{"expires_at", "tick"},
		where: "remaining = 0 AND expired + shift > 0 AND " + unspentBy,
		holds: func(f Filter, l *points.Lot) bool { return l.Remaining == 0 && isUnspentBy(f, l) },
	})
	// ShiftedLots is the lots that an undo has yet to post.
	ShiftedLots = newIndex(lotIndex{
		table: lotTable, order: []string{"tick"}, where: "shift <> 0",
		holds: func(_ Filter, l *points.Lot) bool { return l.Shift != 0 },
	})
)

// DueLots returns lots that have expired by now and are not swept, after the given one.
func (tx *Tx) DueLots(now tick.Time, after points.Lot, limit int) []*points.Lot {
	return lotTable.all(tx, `WHERE remaining > 0 AND expires_at <> 9223372036854775807 AND expires_at <= $1
		AND (expires_at, tick, origin) > ($2, $3, $4) ORDER BY expires_at, tick, origin LIMIT $5`,
		int64(now), int64(after.ExpiresAt), int64(after.Tick), string(after.Origin), int64(limit))
}

// SumLive sums what is left of the origins' lots that pass the filter and expire after the one
// time, by the other.
func (tx *Tx) SumLive(origins []id.Account, f Filter, after, by tick.Time) points.Amount {
	from := byDialect{sqliteDialect: "lots INDEXED BY lots_live", postgresDialect: "lots"}
	var sum int64
	tx.Select(`SELECT CAST(coalesce(sum(remaining), 0) AS bigint) FROM `+from[tx.dialect]+` WHERE origin `+tx.AnyOf("$1")+
		` AND `+ownedWallet+` AND remaining > 0 AND expires_at > $5 AND expires_at <= $6`,
		[]any{texts(origins), string(f.Owners[0]), string(f.Owners[1]), string(f.Wallet), int64(after), int64(by)},
		[]any{&sum}, func() {})
	return points.Amount(sum)
}

var entryTable = newTable(table[points.EntryID, points.Entry]{
	name: "entries", keys: 5,
	key: func(e *points.Entry) *points.EntryID { return &e.EntryID },
	columns: columns[points.Entry]{
		text("origin", func(e *points.Entry) *id.Account { return &e.Origin }),
		number("tick", func(e *points.Entry) *tick.Time { return &e.Tick }),
		text("kind", func(e *points.Entry) *points.EntryKind { return &e.Kind }),
		number("lot", func(e *points.Entry) *tick.Time { return &e.Lot }),
		text("wallet", func(e *points.Entry) *points.Wallet { return &e.Wallet }),
		number("amount", func(e *points.Entry) *points.Amount { return &e.Amount }),
		text("event", func(e *points.Entry) *id.Event { return &e.Event }).fixed(),
	},
})

// WalletEntries is the entries on debt and on the owners' lots, oldest first. It is for reads only.
var WalletEntries = newIndex(index[points.EntryID, points.Entry]{
	table: entryTable, order: []string{"tick", "kind", "lot"},
	where: `wallet = $4 AND (lot = 0 OR
		(SELECT owner FROM lots WHERE lots.origin = entries.origin AND lots.tick = entries.lot) IN ($2, $3))`,
	holds: func(Filter, *points.Entry) bool { return true },
})
