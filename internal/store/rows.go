package store

import (
	"iter"

	"github.com/onefold/onefold/internal/rules/id"
)

// Rows is one table as a transaction sees it: what is stored, under the transaction's own changes.
// Each row has one pointer. Change the row through it, then Put it. A Put does not cover changes
// made after it, since any Select in between writes the row as it is.
//
// Rows and Index hide their code behind interfaces. Otherwise Go compiles it again, for every table,
// in each package that imports this one.
type Rows[K comparable, R any] struct{ rowSet[K, R] }

type rowSet[K comparable, R any] interface {
	// Get returns the row, or nil if there is none. It costs a round trip unless the row was wanted.
	Get(key K) *R
	// Want returns what Get would, if that is known. If not, it asks the next Fetch for the row, or
	// first for the lock that guards it.
	Want(key K) (row *R, loaded bool)
	// Put saves a row that was loaded, or adds a new one.
	Put(row *R)
	// Delete removes a row that was loaded.
	Delete(row *R)
	// Peek returns the row if the transaction already has it.
	Peek(key K) *R
	// Scan yields the rows of ranges that share an order, in that order, reading only as far as it is
	// followed. In a write, the origins' representative must be locked.
	Scan(ranges ...Range[K, R]) iter.Seq[*R]
	// WantRange asks the next Fetch for the start of the range.
	WantRange(r Range[K, R])
	// Copy inserts rows that are in the order of their keys, by the fastest way that the database has.
	// The transaction does not keep them. If one exists already, it starts over and in
	// the end fails, so look first, with HasBetween.
	Copy(rows []R)
	// HasBetween reports whether any stored key is from first to last. The key must be one text.
	HasBetween(first, last string) (found bool)
}

// An Index is an order in which to scan some of one origin's rows.
type Index[K comparable, R any] struct{ ordering[R] }

type ordering[R any] interface {
	// Cursor returns the place just after the row.
	Cursor(row *R) Cursor
}

// Of returns the range of the given origins' rows.
func (x *Index[K, R]) Of(origins []id.Account, filter Filter) Range[K, R] {
	return Range[K, R]{Index: x, Origins: origins, Filter: filter}
}

// A Range is the rows of an index that some origins have, from a cursor on.
type Range[K comparable, R any] struct {
	Index   *Index[K, R]
	Origins []id.Account
	Filter  Filter
	After   Cursor
	// Whole says that the scan will go to the end, so its first page may as well be a large one.
	Whole bool
}

// From returns the part of the range that follows the cursor.
func (r Range[K, R]) From(after Cursor) Range[K, R] {
	r.After = after
	return r
}
