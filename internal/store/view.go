package store

import (
	"slices"

	"github.com/onefold/onefold/internal/rules/id"
)

type viewKey[K comparable, R any] struct {
	index  *index[K, R]
	origin id.Account
	filter Filter
	after  Cursor
}

// A view is one origin's part of a range: the pages read so far, and the rows that the transaction
// has put, in one order. It lets a spend see the lot that the same batch granted a moment ago.
type view[K comparable, R any] struct {
	viewKey[K, R]
	table *workingSet[K, R]
	rows  []*R
	// Every stored row from start to readTo has been read, or from start on once complete.
	start, readTo    *R
	complete, wanted bool
	pageRows         int
	seenPuts         int
}

// next returns the first row after the given one, or nil.
func (v *view[K, R]) next(after *R) *R {
	for {
		v.catchUp()
		at, found := v.search(after)
		if found {
			at++
		}
		// Rows that have left the range are dropped. A Put brings one back.
		gone := 0
		for at+gone < len(v.rows) && !v.has(v.rows[at+gone]) {
			gone++
		}
		if at == 0 {
			v.rows = v.rows[gone:]
		} else {
			v.rows = slices.Delete(v.rows, at, at+gone)
		}
		if at < len(v.rows) && (v.complete || v.index.byOrder.compare(v.rows[at], v.readTo) <= 0) {
			return v.rows[at]
		}
		if v.complete {
			return nil
		}
		v.want()
		v.table.tx.Fetch()
	}
}

func (v *view[K, R]) has(row *R) bool {
	return v.index.holds(v.filter, row) && v.index.originOf(row) == v.origin && v.table.Peek(*v.table.table.key(row)) == row
}

func (v *view[K, R]) want() {
	if !v.wanted {
		v.wanted = true
		v.table.tx.stopGuessing()
		v.table.wantedViews = append(v.table.wantedViews, v)
	}
}

func (v *view[K, R]) addPage(page []*R) {
	for _, row := range page {
		v.add(row)
	}
	v.wanted, v.complete = false, len(page) < v.pageRows
	if !v.complete {
		v.readTo = slices.MaxFunc(page, v.index.byOrder.compare)
		v.pageRows = min(4*v.pageRows, maxPageRows)
	}
}

func (v *view[K, R]) catchUp() {
	for _, row := range v.table.puts[v.seenPuts:] {
		if v.has(row) {
			v.add(row)
		}
	}
	v.seenPuts = len(v.table.puts)
}

func (v *view[K, R]) add(row *R) {
	if at, found := v.search(row); found {
		v.rows[at] = row
	} else {
		v.rows = slices.Insert(v.rows, at, row)
	}
}

func (v *view[K, R]) search(row *R) (int, bool) {
	return slices.BinarySearchFunc(v.rows, row, v.index.byOrderAndOrigin.compare)
}
