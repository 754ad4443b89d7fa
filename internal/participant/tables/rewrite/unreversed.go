package rewrite

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
)

// Why a row was left. The keys stay in the company's database, since they may be personal.
const (
	leftChanged = "edited or deleted since the merge, or no longer fits the source"
	leftRemoved = "deleted by the merge and not restored: its place is taken, its parent is gone, or what was summed is spent"
)

// noteRest lists an entry's rows for an operator, but for those that went back.
func (w *work) noteRest(f found, returned []row) {
	if len(returned) == len(f.Digests) {
		return
	}
	gone := map[sqldb.Digest]int{}
	for _, r := range returned {
		gone[r.digest]++
	}
	var keys []string
	for i, digest := range f.Digests {
		if gone[digest]--; gone[digest] < 0 {
			keys = append(keys, describeKey(f.Key, f.Keys[i*len(f.Key):]))
		}
	}
	w.note(f.Table, keys, leftChanged)
}

func (w *work) noteRemoved(image removed, places []int) {
	var names []string
	var columns []int
	if t := w.plan.Schema[image.Table]; t != nil {
		for _, c := range t.Identity {
			if i := slices.Index(image.Columns, c.Name); i >= 0 {
				names, columns = append(names, c.Name), append(columns, i)
			}
		}
	}
	var keys []string
	for _, values := range pick(image.Rows, places) {
		keys = append(keys, describeKey(names, pick(values, columns)))
	}
	w.note(image.Table, keys, leftRemoved)
}

func describeKey(names []string, values []sqldb.Value) string {
	parts := make([]string, len(names))
	for i, name := range names {
		parts[i] = name + "=" + values[i].String()
	}
	return strings.Join(parts, ", ")
}

func (w *work) note(table string, keys []string, reason string) {
	text := func(s string) string { return w.Literal(sqldb.Text(s)) }
	for keys := range slices.Chunk(keys, imageRows) {
		w.Exec("INSERT INTO " + sqldb.UnreversedTable + " (merge_id, entry, place, table_name, row_key, reason) VALUES " + sqldb.List(keys, func(key string) string {
			w.journal.noted++
			return fmt.Sprintf("(%s, %d, %d, %s, %s, %s)", text(string(w.journal.merge)), w.journal.undoing, w.journal.noted, text(table), text(key), text(reason))
		}))
	}
}

// unreversed counts the merge's rows that were left, by label. A row that several entries changed counts once.
func (w *work) unreversed() (counts []participant.Count) {
	for _, row := range w.Strings("SELECT table_name, COUNT(DISTINCT NULLIF(row_key, '')) + COUNT(CASE WHEN row_key = '' THEN 1 END) FROM " +
		sqldb.UnreversedTable + " WHERE " + w.ofMerge() + " GROUP BY table_name ORDER BY table_name") {
		count := participant.Count{Label: row[0]}
		if t := w.plan.Schema[row[0]]; t != nil {
			count.Label = w.plan.Of(t).Label
		}
		count.Items, _ = strconv.ParseInt(row[1], 10, 64)
		counts = append(counts, count)
	}
	return counts
}
