package ledger

import (
	"iter"

	"github.com/onefold/onefold/internal/store"
)

// A PageAt says which page of a list is wanted.
type PageAt struct {
	After store.Cursor
	Limit int
}

// A Page is part of a list. Next is empty on the last one.
type Page[T any] struct {
	Items []T
	Next  store.Cursor
}

// PageOf makes a page of rows, of which there is one more than fits unless it is the last.
func PageOf[R, T any](rows []R, at PageAt, cursor func(R) store.Cursor, show func(R) T) Page[T] {
	return pageFrom(func(yield func(R, T) bool) {
		for _, row := range rows {
			if !yield(row, show(row)) {
				return
			}
		}
	}, at, cursor)
}

// pageFrom takes a page from items, each of which comes with the last row that made it.
func pageFrom[R, T any](items iter.Seq2[R, T], at PageAt, cursor func(R) store.Cursor) Page[T] {
	var page Page[T]
	var last R
	for row, item := range items {
		if len(page.Items) == at.Limit {
			page.Next = cursor(last)
			break
		}
		page.Items, last = append(page.Items, item), row
	}
	return page
}

// take collects the rows for PageOf.
func take[R any](rows iter.Seq[R], at PageAt) []R {
	var taken []R
	for row := range rows {
		if taken = append(taken, row); len(taken) > at.Limit {
			break
		}
	}
	return taken
}

// fold makes one item, or none, of each run of rows with one key. It yields the run's last row too.
func fold[R any, K comparable, T any](rows iter.Seq[R], key func(R) K, item func([]R) (T, bool)) iter.Seq2[R, T] {
	return func(yield func(R, T) bool) {
		var run []R
		emit := func() bool {
			folded, ok := item(run)
			return !ok || yield(run[len(run)-1], folded)
		}
		for row := range rows {
			if len(run) > 0 && key(run[0]) != key(row) {
				if !emit() {
					return
				}
				run = nil
			}
			run = append(run, row)
		}
		if len(run) > 0 {
			emit()
		}
	}
}

func mapItems[T, U any](page Page[T], convert func(T) U) Page[U] {
	converted := Page[U]{Items: make([]U, len(page.Items)), Next: page.Next}
	for i, item := range page.Items {
		converted.Items[i] = convert(item)
	}
	return converted
}
