package store

import (
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
)

// CatalogID is the key of the one catalog.
const CatalogID int64 = 1

// A Catalog is what imports have shown, encrypted.
type Catalog struct {
	ID     int64
	Sealed []byte
}

var catalogTable = newTable(table[int64, Catalog]{
	name: "catalog", keys: 1,
	key: func(c *Catalog) *int64 { return &c.ID },
	columns: columns[Catalog]{
		number("id", func(c *Catalog) *int64 { return &c.ID }),
		sealed("sealed", func(c *Catalog) *[]byte { return &c.Sealed }, CatalogPurpose, func(*Catalog) string { return "" }),
	},
})

// LockCatalog must be a transaction's first act, so that it has read neither catalog nor batch yet.
func (tx *Tx) LockCatalog() { tx.Exec("UPDATE catalog SET id = id") }

// PeekMark returns a mark without locking it. One that does not exist is zero.
func (tx *Tx) PeekMark(name string) (mark Mark) {
	markTable.each(tx, "WHERE name = $1", []any{name}, func(m *Mark) { mark = *m })
	return mark
}

var batchTable = newTable(table[link.BatchID, link.Batch]{
	name: "batches", keys: 1,
	key: func(b *link.Batch) *link.BatchID { return &b.ID },
	columns: columns[link.Batch]{
		number("id", func(b *link.Batch) *link.BatchID { return &b.ID }),
		text("system", func(b *link.Batch) *link.System { return &b.System }).fixed(),
		text("state", func(b *link.Batch) *link.BatchState { return &b.State }),
		document("record", func(b *link.Batch) *link.BatchRecord { return &b.BatchRecord }),
	},
})

// BatchesAfter returns the batches that follow the given one.
func (tx *Tx) BatchesAfter(after link.BatchID, limit int) []*link.Batch {
	return batchTable.all(tx, "WHERE id > $1 ORDER BY id LIMIT $2", int64(after), int64(limit))
}

var sampleTable = newTable(table[link.SampleID, link.Sample]{
	name: "samples", keys: 2,
	key: func(s *link.Sample) *link.SampleID { return &s.SampleID },
	columns: columns[link.Sample]{
		number("batch", func(s *link.Sample) *link.BatchID { return &s.Batch }),
		text("person", func(s *link.Sample) *link.Legacy { return &s.Person }),
		text("rule", func(s *link.Sample) *link.Reason { return &s.Rule }),
		text("account", func(s *link.Sample) *id.Account { return &s.Account }),
		text("verdict", func(s *link.Sample) *link.Verdict { return &s.Verdict }),
		text("reviewer", func(s *link.Sample) *string { return &s.Reviewer }),
	},
})

// SamplesAfter returns a batch's sampled links that follow the given one: those with a verdict, or
// with none given all.
func (tx *Tx) SamplesAfter(after link.SampleID, verdict link.Verdict, limit int) []*link.Sample {
	return sampleTable.all(tx, "WHERE batch = $1 AND person > $2 AND (verdict = $3 OR $3 = '') ORDER BY person LIMIT $4",
		int64(after.Batch), string(after.Person), string(verdict), int64(limit))
}

// SampleTallies counts a batch's sample, by rule.
func (tx *Tx) SampleTallies(batch link.BatchID) map[link.Reason]link.Tally {
	tallies := map[link.Reason]link.Tally{}
	var rule string
	var t link.Tally
	tx.Select(`SELECT rule, count(*), count(*) FILTER (WHERE verdict = 'right'), count(*) FILTER (WHERE verdict = 'wrong')
		FROM samples WHERE batch = $1 GROUP BY rule`, []any{int64(batch)},
		[]any{&rule, &t.Sampled, &t.Right, &t.Wrong}, func() { tallies[link.Reason(rule)] = t })
	return tallies
}

// Tallies counts a batch's links and its sample, by rule.
func (tx *Tx) Tallies(batch link.BatchID) map[link.Reason]link.Tally {
	tallies := tx.SampleTallies(batch)
	var rule string
	var links int64
	tx.Select("SELECT rule, count(*) FROM links WHERE batch = $1 AND legacy = person GROUP BY rule", []any{int64(batch)},
		[]any{&rule, &links}, func() {
			t := tallies[link.Reason(rule)]
			t.Links = links
			tallies[link.Reason(rule)] = t
		})
	return tallies
}
