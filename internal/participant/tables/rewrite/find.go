package rewrite

import (
	"slices"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
)

// A finding is the rows of a journal entry that are still as they were left.
type finding struct {
	rows []row
	// crowded are those that have twins which the entry does not list, and so must change one by one.
	crowded []row
}

// named returns a table and its columns, or nil if one of them is gone.
func (w *work) named(table string, names ...[]string) (*catalog.Table, [][]*catalog.Column) {
	t := w.plan.Schema[table]
	if t == nil {
		return nil, nil
	}
	lists := make([][]*catalog.Column, len(names))
	for i, list := range names {
		for _, name := range list {
			lists[i] = append(lists[i], t.Column(name))
		}
		if slices.Contains(lists[i], nil) {
			return nil, nil
		}
	}
	return t, lists
}

// find locks those of the rows that are unchanged and meet the condition, and reads the columns.
func (w *work) find(f found, where string, columns []*catalog.Column) finding {
	t, lists := w.named(f.Table, f.Key, f.Watched)
	if t == nil {
		return finding{}
	}
	if key := lists[0]; len(key) > 0 {
		where = and(where, w.oneOf(key, slices.Collect(slices.Chunk(f.Keys, len(key)))))
	}
	wanted := make(map[sqldb.Digest]int, len(f.Digests))
	for _, digest := range f.Digests {
		wanted[digest]++
	}
	var rows []row
	surplus := map[sqldb.Digest]bool{}
	w.visit(query{table: t, where: and(where), columns: columns, watched: lists[1], digested: true}, func(r row) bool {
		if n, known := wanted[r.digest]; n > 0 {
			wanted[r.digest]--
			rows = append(rows, r)
		} else if known && w.twins(t) {
			surplus[r.digest] = true
		}
		return true
	})
	var result finding
	for _, r := range rows {
		if surplus[r.digest] {
			result.crowded = append(result.crowded, r)
		} else {
			result.rows = append(result.rows, r)
		}
	}
	return result
}
