package store

import (
	"github.com/onefold/onefold/internal/rules/feed"
	"github.com/onefold/onefold/internal/rules/tick"
)

// An Announcement is a change at its place in the feed.
type Announcement struct {
	Seq    int64
	At     tick.Time
	Change feed.Change
}

var feedTable = newTable(table[int64, Announcement]{
	name: "changes", keys: 1,
	key: func(a *Announcement) *int64 { return &a.Seq },
	columns: columns[Announcement]{
		number("seq", func(a *Announcement) *int64 { return &a.Seq }),
		number("at", func(a *Announcement) *tick.Time { return &a.At }).fixed(),
		document("change", func(a *Announcement) *feed.Change { return &a.Change }),
	},
})

// FeedAfter returns the announcements that follow the given one.
func (tx *Tx) FeedAfter(seq int64, limit int) []*Announcement {
	return feedTable.all(tx, "WHERE seq > $1 ORDER BY seq LIMIT $2", seq, int64(limit))
}

// FeedEnd returns the number of the newest announcement, or 0. It locks nothing.
func (tx *Tx) FeedEnd() (seq int64) {
	tx.Select("SELECT coalesce(max(seq), 0) FROM changes", nil, []any{&seq}, func() {})
	return seq
}
