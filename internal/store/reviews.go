package store

import (
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/tick"
)

var reviewTable = newTable(table[link.Legacy, link.Review]{
	name: "reviews", keys: 1,
	key:  func(r *link.Review) *link.Legacy { return &r.Person },
	lock: func(tx *Tx) *Rows[link.Legacy, link.Review] { return tx.Reviews },
	columns: columns[link.Review]{
		text("person", func(r *link.Review) *link.Legacy { return &r.Person }),
		text("system", func(r *link.Review) *link.System { return &r.System }).fixed(),
		number("batch", func(r *link.Review) *link.BatchID { return &r.Batch }),
		flag("open", func(r *link.Review) *bool { return &r.Open }),
		number("rank", func(r *link.Review) *int64 { return &r.Rank }),
		number("taken_until", func(r *link.Review) *tick.Time { return &r.TakenUntil }),
		document("record", func(r *link.Review) *link.Case { return &r.Case }),
	},
})

// A Queue is a part of the open reviews. Zero values narrow nothing, but for AfterRank.
type Queue struct {
	System link.System
	Batch  link.BatchID
	// FreeAt leaves out the cases that are taken at that time.
	FreeAt      tick.Time
	AfterRank   int64
	AfterPerson link.Legacy
}

// OpenReviews returns cases in the order in which to decide them. It locks nothing.
func (tx *Tx) OpenReviews(q Queue, limit int) []*link.Review {
	if q.FreeAt == 0 {
		q.FreeAt = tick.Never
	}
	return reviewTable.all(tx, `WHERE open AND (rank, person) > ($1, $2) AND taken_until <= $3
		AND (system = $4 OR $4 = '') AND (batch = $5 OR $5 = 0) ORDER BY rank, person LIMIT $6`,
		q.AfterRank, string(q.AfterPerson), int64(q.FreeAt), string(q.System), int64(q.Batch), int64(limit))
}
