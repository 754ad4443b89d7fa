package ledger

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/rules/feed"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/store"
)

// FeedMark names the mark that holds the number of the newest change.
const FeedMark = "changes"

// A Change is an item of the feed.
type Change struct {
	Seq int64     `json:"seq" doc:"Counts from 1 without gaps, in the order of commits."`
	At  time.Time `json:"at"`
	feed.Change
}

// Announce adds changes to the feed, if the op succeeds.
func (tx *Tx) Announce(changes ...feed.Change) { tx.announced = append(tx.announced, changes...) }

// appendLogs is a transaction's last act. It numbers the changes under a lock that lasts until the
// commit, so whoever sees one sees all before it. A transaction that announced nothing takes no lock.
func (tx *Tx) appendLogs() {
	defer tx.countActivity()
	if len(tx.announced) > 0 && len(tx.audited) > 0 {
		tx.LockLogs(FeedMark, audit.HeadMark)
	} else if len(tx.announced) > 0 {
		tx.LockLogs(FeedMark)
	}
	audit.Append(tx.Tx, tx.Vault, tx.Now, tx.audited...)
	if len(tx.announced) == 0 {
		return
	}
	end := tx.mark(FeedMark)
	for _, c := range tx.announced {
		end.Number++
		tx.Feed.Put(&store.Announcement{Seq: end.Number, At: tx.Now, Change: c})
	}
}

// mark locks a mark, which is made if need be, and saves whatever is done to it.
func (tx *Tx) mark(name string) *store.Mark {
	mark := tx.Marks.Get(name)
	if mark == nil {
		mark = &store.Mark{Name: name}
	}
	tx.Marks.Put(mark)
	return mark
}

// ChangesAfter returns up to limit changes that follow the given one.
func (tx *Tx) ChangesAfter(seq int64, limit int) []Change {
	var changes []Change
	for _, a := range tx.FeedAfter(seq, limit) {
		if a.Change.LinkKey != "" {
			a.Change.LinkKey = string(tx.LinkKey(link.Ref(a.Change.LinkKey)))
		}
		changes = append(changes, Change{a.Seq, a.At.UTC(), a.Change})
	}
	return changes
}

// Changes lists the feed, oldest first. Every page has a cursor to poll with. One that shows links
// is audited.
func (l *Ledger) Changes(ctx context.Context, caller access.Caller, at PageAt) (Page[Change], error) {
	if err := caller.May(access.ReadChanges); err != nil {
		return Page[Change]{}, err
	}
	after, err := strconv.ParseInt("0"+string(at.After), 10, 64)
	if err != nil {
		return Page[Change]{}, store.ErrBadCursor
	}
	page, err := Read(ctx, l, func(tx *Tx) (Page[Change], error) {
		changes := tx.ChangesAfter(after, at.Limit)
		if len(changes) == 0 && after > tx.FeedEnd() {
			// Waiting there would skip changes in silence, as after a restore from backup.
			return Page[Change]{}, store.ErrBadCursor
		}
		return Page[Change]{changes, store.Cursor(strconv.FormatInt(after+int64(len(changes)), 10))}, nil
	})
	if slices.ContainsFunc(page.Items, func(c Change) bool { return c.LinkKey != "" }) {
		return Disclose(ctx, l, caller.Did("changes.read", string(page.Next), ""), page, err)
	}
	return page, err
}
