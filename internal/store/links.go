package store

import (
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/tick"
)

var linkTable = newTable(table[link.Legacy, link.Link]{
	name: "links", keys: 1,
	key:  func(l *link.Link) *link.Legacy { return &l.Legacy },
	lock: func(tx *Tx) *Rows[link.Legacy, link.Link] { return tx.Links },
	columns: columns[link.Link]{
		text("legacy", func(l *link.Link) *link.Legacy { return &l.Legacy }),
		text("person", func(l *link.Link) *link.Legacy { return &l.Person }),
		text("system", func(l *link.Link) *link.System { return &l.System }).fixed(),
		text("secret", func(l *link.Link) *string { return &l.Secret }),
		text("origin", func(l *link.Link) *id.Account { return &l.Origin }),
		text("owner", func(l *link.Link) *id.Account { return &l.Owner }),
		number("tick", func(l *link.Link) *tick.Time { return &l.Tick }),
		number("made_at", func(l *link.Link) *tick.Time { return &l.MadeAt }),
		number("batch", func(l *link.Link) *link.BatchID { return &l.Batch }),
		text("rule", func(l *link.Link) *link.Reason { return &l.Rule }),
		flag("suspended", func(l *link.Link) *bool { return &l.Suspended }),
	},
})

// The indexes of links, in every state.
var (
	// AllLinks is an origin's links.
	AllLinks = newIndex(index[link.Legacy, link.Link]{table: linkTable, name: "links_by_origin", order: []string{"legacy"}})
	// OwnedLinks is those that the owners have.
	OwnedLinks = newIndex(index[link.Legacy, link.Link]{
		table: linkTable, name: "links_by_origin", order: []string{"legacy"}, where: owned,
		holds: func(f Filter, l *link.Link) bool { return f.Owners.Has(l.Owner) },
	})
)

// StateOf returns the state of a link, which may be nil.
func (tx *Tx) StateOf(l *link.Link) link.State {
	if l == nil || l.Batch == 0 {
		return l.State(nil)
	}
	return l.State(tx.Batches.Get(l.Batch))
}

// LiveLinks returns the live links of the origins that the owners have.
func (tx *Tx) LiveLinks(origins []id.Account, owners Owners) (live []*link.Link) {
	for l := range tx.Links.Scan(OwnedLinks.Of(origins, Filter{Owners: owners})) {
		if tx.StateOf(l) == link.Live {
			live = append(live, l)
		}
	}
	return live
}

// LinksByRule returns one link for each person that a batch links by a rule, after the given one.
// They are in the order of keyed hashes, which nobody can steer, so the first are a random sample.
func (tx *Tx) LinksByRule(batch link.BatchID, rule link.Reason, after link.Legacy, limit int) []*link.Link {
	return linkTable.all(tx, "WHERE batch = $1 AND rule = $2 AND legacy > $3 AND legacy = person ORDER BY legacy LIMIT $4",
		int64(batch), string(rule), string(after), int64(limit))
}

// A LinkReader is someone who has read a history through a link.
type LinkReader struct {
	Actor, Role string
	Reads       int64
	First, Last tick.Time
}

// CountRead notes a read through a link, which must be locked.
func (tx *Tx) CountRead(ref link.Ref, actor, role string, now tick.Time) {
	tx.changes++
	tx.closing = append(tx.closing, statement{
		sql: `INSERT INTO link_reads VALUES ($1, $2, $3, 1, $4, $4)
			ON CONFLICT (link_ref, actor, role) DO UPDATE SET reads = link_reads.reads + 1, last_at = excluded.last_at`,
		args: []any{string(ref), actor, role, int64(now)},
	})
}

// ReadersOf returns who has read through any of the links.
func (tx *Tx) ReadersOf(refs []link.Ref) (readers []LinkReader) {
	var r LinkReader
	tx.Select(`SELECT actor, role, max(reads), min(first_at), max(last_at) FROM link_reads WHERE link_ref `+tx.AnyOf("$1")+`
		GROUP BY actor, role ORDER BY actor, role`, []any{texts(refs)},
		[]any{&r.Actor, &r.Role, &r.Reads, (*int64)(&r.First), (*int64)(&r.Last)}, func() { readers = append(readers, r) })
	return readers
}
