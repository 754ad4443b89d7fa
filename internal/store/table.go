package store

import (
	"slices"
	"sync"

	"github.com/onefold/onefold/internal/rules/id"
)

// A table describes how rows of R, whose key is K, are stored.
type table[K comparable, R any] struct {
	name string
	// key points to a row's key. The first keys columns hold it.
	key     func(*R) *K
	keys    int
	columns columns[R]

	// A table has at most one of these. lock finds it in a transaction, and makes loading a row lock
	// it. guard names the ID whose representative's lock guards a row.
	lock  func(*Tx) *Rows[K, R]
	guard func(K) id.Account
	// lockedLast lets a lock wait even when it is late. Nothing may be locked after it.
	lockedLast bool
	// bringsAlong is a column that names another row of the table, which a get without a lock loads too,
	// where that saves a round trip.
	bringsAlong string

	// stamp points to the column that every write changes, in a table whose rows are remembered.
	stamp func(*R) *int64
	// clone copies a row. Unless it is set, the copy shares the row's lists and documents.
	clone func(*R) *R

	get, getLocked, getLockedNow, insert, remove byDialect
	// updates maps an updateKey to its *update.
	updates *sync.Map
	// indexes lists them so that none escapes the tests.
	indexes []*index[K, R]
}

func newTable[K comparable, R any](t table[K, R]) *table[K, R] {
	names, kinds := t.columns.names(), t.columns.kinds()
	if t.updates = new(sync.Map); t.clone == nil {
		t.clone = func(row *R) *R { return new(*row) }
	}
	get := func(lock string) byDialect {
		// The limit keeps PostgreSQL from making a join of it, which could lock in another order.
		return bulkQuery(names, t.name, "", "WHERE "+equalsParameters(names[:t.keys])+" LIMIT 1", lock, kinds[:t.keys])
	}
	t.get, t.getLocked, t.getLockedNow = get(""), get("FOR NO KEY UPDATE"), get("FOR NO KEY UPDATE NOWAIT")
	if t.bringsAlong != "" {
		both := bulkGetBoth(names, t.name, t.bringsAlong)
		t.get[postgresDialect], t.get[postgresOneRow] = both[postgresDialect], both[postgresOneRow]
	}
	t.insert = bulkInsert(t.name, names, kinds)
	t.remove = bulkDelete(t.name, names[:t.keys], kinds[:t.keys])
	t.declareSealed()
	return &t
}

// probe returns a row that has only its key.
func (t *table[K, R]) probe(key K) *R {
	row := new(R)
	*t.key(row) = key
	return row
}

// bulk applies sql to the given columns of the rows, in the order of their keys: the order of
// locking, and the one that B-trees like.
func (t *table[K, R]) bulk(sql string, of columns[R], rows []*R) statement {
	slices.SortFunc(rows, t.columns[:t.keys].compare)
	return statement{sql: sql, grid: grid{of.kinds(), len(rows), func(row, column int) cell { return of[column].get(rows[row]) }}}
}

func (t *table[K, R]) named(names ...string) columns[R] {
	picked := make(columns[R], len(names))
	for i, name := range names {
		picked[i] = t.columns[slices.Index(t.columns.names(), name)]
	}
	return picked
}

// each streams the rows that the rest of a query selects, as Tx.Select does.
func (t *table[K, R]) each(tx *Tx, rest string, args []any, visit func(*R)) {
	dest, row := t.columns.scanner()
	tx.Select("SELECT "+commas(t.columns.names())+" FROM "+t.name+" "+rest, args, dest, func() { visit(row()) })
}

// all returns copies of the rows that the rest of a query selects.
func (t *table[K, R]) all(tx *Tx, rest string, args ...any) []*R {
	var rows []*R
	t.each(tx, rest, args, func(row *R) { rows = append(rows, row) })
	return rows
}
