package store

import "github.com/onefold/onefold/internal/rules/tick"

// Activity is how many merges were confirmed, and how many facts held, in one hour.
type Activity struct {
	Hour          tick.Time
	Merges, Holds int64
}

// AddActivity must be a transaction's last act. Its row is then locked last, and only for the commit.
func (tx *Tx) AddActivity(a Activity) {
	tx.closing = append(tx.closing, statement{
		sql: `INSERT INTO activity VALUES ($1, $2, $3)
			ON CONFLICT (hour) DO UPDATE SET merges = activity.merges + excluded.merges, holds = activity.holds + excluded.holds`,
		args: []any{int64(a.Hour), a.Merges, a.Holds},
	})
}

// ActivitySince returns the hours that had any, oldest first.
func (tx *Tx) ActivitySince(since tick.Time) (hours []Activity) {
	var a Activity
	tx.Select("SELECT hour, merges, holds FROM activity WHERE hour >= $1 ORDER BY hour", []any{int64(since)},
		[]any{(*int64)(&a.Hour), &a.Merges, &a.Holds}, func() { hours = append(hours, a) })
	return hours
}
