package store

import "github.com/onefold/onefold/internal/rules/link"

// A LegacyOrder is a link.Order, encrypted. Only imports write them, and one runs at a time.
type LegacyOrder struct {
	Hash   link.OrderHash
	Holder link.Legacy
	Sealed []byte
}

var legacyOrderTable = newTable(table[link.OrderHash, LegacyOrder]{
	name: "legacy_orders", keys: 1,
	key: func(o *LegacyOrder) *link.OrderHash { return &o.Hash },
	columns: columns[LegacyOrder]{
		text("hash", func(o *LegacyOrder) *link.OrderHash { return &o.Hash }),
		text("holder", func(o *LegacyOrder) *link.Legacy { return &o.Holder }),
		sealed("sealed", func(o *LegacyOrder) *[]byte { return &o.Sealed }, LegacyOrderPurpose, func(o *LegacyOrder) string { return string(o.Hash) }),
	},
})

// EachLegacyOrder streams the holders' orders, in no order: even their dates are sealed.
func (tx *Tx) EachLegacyOrder(holders []link.Legacy, visit func(*LegacyOrder)) {
	legacyOrderTable.each(tx, "WHERE holder "+tx.AnyOf("$1"), []any{texts(holders)}, visit)
}

// A NoteID is a note's order, and a keyed hash of the caller's ID for it.
type NoteID struct {
	Order link.OrderHash
	Hash  string
}

// A LegacyNote is a return or a remark on a legacy order, encrypted.
type LegacyNote struct {
	NoteID
	Sealed []byte
}

var legacyNoteTable = newTable(table[NoteID, LegacyNote]{
	name: "legacy_notes", keys: 2,
	key: func(n *LegacyNote) *NoteID { return &n.NoteID },
	columns: columns[LegacyNote]{
		text("order_hash", func(n *LegacyNote) *link.OrderHash { return &n.Order }),
		text("hash", func(n *LegacyNote) *string { return &n.Hash }),
		sealed("sealed", func(n *LegacyNote) *[]byte { return &n.Sealed }, LegacyNotePurpose, func(n *LegacyNote) string { return n.Hash }),
	},
})

// NotesOn returns the notes on the orders.
func (tx *Tx) NotesOn(orders []link.OrderHash) []*LegacyNote {
	return legacyNoteTable.all(tx, "WHERE order_hash "+tx.AnyOf("$1"), texts(orders))
}
