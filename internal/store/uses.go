package store

import (
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/tick"
)

var useTable = newTable(table[points.UseID, points.Use]{
	name: "uses", keys: 3,
	key:   func(u *points.Use) *points.UseID { return &u.UseID },
	guard: func(u points.UseID) id.Account { return u.Origin },
	columns: columns[points.Use]{
		text("origin", func(u *points.Use) *id.Account { return &u.Origin }),
		number("at", func(u *points.Use) *tick.Time { return &u.At }),
		number("made", func(u *points.Use) *tick.Time { return &u.Made }),
		text("owner", func(u *points.Use) *id.Account { return &u.Owner }),
		text("wallet", func(u *points.Use) *points.Wallet { return &u.Wallet }).fixed(),
		text("kind", func(u *points.Use) *points.UseKind { return &u.Kind }).fixed(),
		text("event", func(u *points.Use) *id.Event { return &u.Event }).fixed(),
		number("amount", func(u *points.Use) *points.Amount { return &u.Amount }),
		number("owed", func(u *points.Use) *points.Amount { return &u.Owed }),
		number("forgiven", func(u *points.Use) *points.Amount { return &u.Forgiven }),
		number("shift", func(u *points.Use) *points.Amount { return &u.Shift }),
		number("drawn", func(u *points.Use) *tick.Time { return &u.Drawn }),
		number("first_at", func(u *points.Use) *tick.Time { return &u.FirstAt }).fixed(),
		list("draws", func(u *points.Use) *[]points.Draw { return &u.Draws }),
		list("prefer", func(u *points.Use) *[]points.LotID { return &u.Prefer }).fixed(),
		list("carriers", func(u *points.Use) *[]points.UseID { return &u.Carriers }),
		text("for_origin", func(u *points.Use) *id.Account { return &u.For.Origin }).fixed(),
		number("for_at", func(u *points.Use) *tick.Time { return &u.For.At }).fixed(),
		number("for_made", func(u *points.Use) *tick.Time { return &u.For.Made }).fixed(),
		text("merge_id", func(u *points.Use) *id.Merge { return &u.Merge }).fixed(),
	},
})

func useIndex(name, where string, holds func(Filter, *points.Use) bool) *Index[points.UseID, points.Use] {
	return newIndex(index[points.UseID, points.Use]{table: useTable, name: name, order: []string{"at", "made"}, where: where, holds: holds})
}

// The indexes of uses, all oldest first.
var (
	// Debts is the uses that owe points.
	Debts = useIndex("uses_owing", "owed > 0",
		func(_ Filter, u *points.Use) bool { return u.Owed > 0 })
	// WalletDebts is those of one wallet.
	WalletDebts = useIndex("uses_owing", "owed > 0 AND wallet = $4",
		func(f Filter, u *points.Use) bool { return u.Owed > 0 && u.Wallet == f.Wallet })
	// OwnedDebts is those that the owners owe.
	OwnedDebts = useIndex("uses_owing", "owed > 0 AND "+owned,
		func(f Filter, u *points.Use) bool { return u.Owed > 0 && f.Owners.Has(u.Owner) })
	// UsesSince is the uses that owe points, or have drawn some after the tick.
	UsesSince = useIndex("", "(owed > 0 OR drawn > $5)",
		func(f Filter, u *points.Use) bool { return u.Owed > 0 || u.Drawn > f.Tick })
	// ShiftedUses is the uses that an undo has yet to post.
	ShiftedUses = useIndex("", "shift <> 0",
		func(_ Filter, u *points.Use) bool { return u.Shift != 0 })
	// Carriers is the uses that bear another account's spending.
	Carriers = useIndex("uses_carrying", "kind = 'carry' AND amount > 0",
		func(_ Filter, u *points.Use) bool { return u.Kind == points.Carry && u.Amount > 0 })
)
