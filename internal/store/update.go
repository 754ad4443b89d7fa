package store

import (
	"fmt"
	"slices"
	"strings"
)

// A columnSet has a bit for each column of a table.
type columnSet uint64

// An update is how a table changes some of its columns.
type update[R any] struct {
	sql byDialect
	// of is the key, then the columns that change.
	of columns[R]
	// kinds is theirs, and for a guarded update that of the old stamp.
	kinds []kind
}

// A change is a row, and what it was if that is known.
type change[R any] struct{ was, row *R }

type updateKey struct {
	changed columnSet
	guarded bool
}

// changedIn returns the columns in which a row may differ from what it was, which is nil if unknown.
func (t *table[K, R]) changedIn(was, row *R) (changed columnSet) {
	for i := t.keys; i < len(t.columns); i++ {
		if c := &t.columns[i]; !c.isFixed && (was == nil || c.same == nil || !c.same(was, row)) {
			changed |= 1 << i
		}
	}
	return changed
}

// updating returns the statement that sets the columns of the rows. Leaving out the others
// spares their indexes. A guarded one fails unless each row still has the stamp that it was read with.
func (t *table[K, R]) updating(d dialect, key updateKey, changes []change[R]) statement {
	u := t.update(key)
	byKey := t.columns[:t.keys]
	slices.SortFunc(changes, func(a, b change[R]) int { return byKey.compare(a.row, b.row) })
	at := func(row, column int) cell {
		if column == len(u.of) {
			return cell{number: *t.stamp(changes[row].was)}
		}
		return u.of[column].get(changes[row].row)
	}
	return statement{sql: u.sql[d], ofOne: u.sql[postgresOneRow], guarded: key.guarded, grid: grid{u.kinds, len(changes), at}}
}

func (t *table[K, R]) update(key updateKey) *update[R] {
	if known, ok := t.updates.Load(key); ok {
		return known.(*update[R])
	}
	u := &update[R]{}
	for i, c := range t.columns {
		if i < t.keys || key.changed&(1<<i) != 0 {
			u.of = append(u.of, c)
		}
	}
	if u.kinds = u.of.kinds(); key.guarded {
		u.kinds = append(u.kinds, numberKind)
	}
	u.sql = bulkUpdate(t.name, u.of.names(), u.kinds, t.keys, key.guarded)
	t.updates.Store(key, u)
	return u
}

// wrongGuess is what a guarded update fails to read as a number on PostgreSQL, which ends the
// transaction before the commit that travels with it. The server's log shows the text.
const wrongGuess = "onefold found a remembered row changed, and starts over"

// bulkUpdate sets the named columns that follow the key. A guarded one takes the old stamp last.
func bulkUpdate(table string, names []string, kinds []kind, keys int, guarded bool) byDialect {
	given := parameters(1, len(names))
	set := make([]string, 0, len(names))
	for i := keys; i < len(names); i++ {
		set = append(set, names[i]+" = "+given[i])
	}
	head, guard := "UPDATE "+table+" SET "+commas(set), ""
	if guarded {
		guard = fmt.Sprintf(" AND stamp = $%d", len(kinds))
	}
	// Only an index probe can serve ANY. With a plain "=", PostgreSQL could plan to scan the table
	// while that is small, and go on doing so as it grew.
	byKey := equalsParameters(names[:keys]) + guard
	probe := strings.Replace(byKey, "$1", "ANY (ARRAY[$1])", 1)
	many := fmt.Sprintf("%s FROM (SELECT %s) AS given WHERE %s", asGiven(head), unnested(kinds), asGiven(probe))
	one := head + " WHERE " + byKey
	if !guarded {
		return byDialect{sqliteDialect: one, postgresOneRow: one, postgresDialect: many}
	}
	const counted = "WITH changed AS (%s RETURNING 1) SELECT CAST(CASE count(*) WHEN %s THEN '1' ELSE '" + wrongGuess + "' END AS integer) FROM changed"
	return byDialect{sqliteDialect: one, postgresOneRow: fmt.Sprintf(counted, one, "1"), postgresDialect: fmt.Sprintf(counted, many, "cardinality($1)")}
}
