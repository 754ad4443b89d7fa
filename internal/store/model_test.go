package store

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/testdb"
)

// Every table and index is driven by random puts, deletes, flushes, rollbacks and scans, beside a
// map. The map is filtered by an index's holds and the database by its where, so those must agree.
func TestRowsBehaveLikeAMap(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		db := migrated(t, location)
		for place, rows := range newTx(t.Context(), db, nil, reading).tables {
			if table, ok := rows.(interface{ runModel(*testing.T, *DB, int) }); ok {
				table.runModel(t, db, place)
			}
		}
	})
}

type model[K comparable, R any] struct {
	sampler[K, R]
	t *testing.T
	// possible has one row for each key in play, and stored those that exist.
	possible []R
	stored   map[K]R
	// ranges are scanned again and again, so that their views meet the changes in between.
	ranges []Range[K, R]
}

func (rs *workingSet[K, R]) runModel(t *testing.T, db *DB, place int) {
	t.Run(rs.table.name, func(t *testing.T) {
		m := &model[K, R]{sampler: newSampler(rs.table, rand.New(rand.NewPCG(1, uint64(place)))), t: t, stored: map[K]R{}}
		m.possible = m.rows(300)
		rollBack := errors.New("roll back")
		for round := range 2 + 6*len(m.indexes) {
			committed := maps.Clone(m.stored)
			m.ranges = nil
			err := db.Write(t.Context(), func(tx *Tx) error {
				if m.play(tx.tables[place].(*workingSet[K, R]), round == 0); round%4 == 3 {
					m.stored = committed
					return rollBack
				}
				return nil
			})
			if !errors.Is(err, rollBack) {
				check(t, err)
			}
		}
	})
}

func (m *model[K, R]) play(rows *workingSet[K, R], first bool) {
	if first {
		for _, row := range m.possible[:len(m.possible)*2/3] {
			m.put(rows, &row)
		}
	}
	for range 40 {
		fresh := pick(m.random, m.possible)
		switch key := *m.key(&fresh); m.random.IntN(10) {
		case 0:
			rows.tx.Flush()
		case 1:
			rows.Want(key)
			rows.tx.Fetch()
		case 2:
			m.remove(rows, m.get(rows, key))
		case 3, 4, 5:
			if row := m.get(rows, key); row != nil {
				m.put(rows, row)
			} else {
				m.put(rows, &fresh)
			}
		default:
			m.scan(rows)
		}
	}
}

func (m *model[K, R]) put(rows *workingSet[K, R], row *R) {
	m.change(row)
	rows.Put(row)
	m.stored[*m.key(row)] = *row
}

func (m *model[K, R]) remove(rows *workingSet[K, R], row *R) {
	if row != nil {
		rows.Delete(row)
		delete(m.stored, *m.key(row))
	}
}

func (m *model[K, R]) get(rows *workingSet[K, R], key K) *R {
	row := rows.Get(key)
	if want, exists := m.stored[key]; exists != (row != nil) || exists && !m.equal(row, &want) {
		m.t.Fatalf("Get(%v) = %+v, want %+v (exists: %t)", key, row, want, exists)
	}
	return row
}

func (m *model[K, R]) equal(a, b *R) bool {
	return reflect.DeepEqual(m.columns.appendCells(nil, a), m.columns.appendCells(nil, b))
}

// scan follows a range some way, and at times changes the rows that it meets, as a spend does.
func (m *model[K, R]) scan(rows *workingSet[K, R]) {
	if len(m.indexes) == 0 {
		return
	}
	if len(m.ranges) < 4 {
		m.ranges = append(m.ranges, m.newRange())
	}
	r := pick(m.random, m.ranges)
	if strings.Contains(indexOf(r.Index).where, "SELECT") {
		return // it looks into another table, so holds cannot judge it
	}
	want, limit, changing := m.expected(r), pick(m.random, []int{1, 20, 1000, 1000}), m.random.IntN(4) == 0
	want = want[:min(limit, len(want))]
	seen := 0
	for row := range rows.Scan(r) {
		if seen == len(want) || !m.equal(row, want[seen]) || rows.Peek(*m.key(row)) != row {
			m.t.Fatalf("where %s, with %+v: row %d of %d is %+v", indexOf(r.Index).where, r.Filter, seen, len(want), row)
		}
		if origin := indexOf(r.Index).originOf(row); changing && m.random.IntN(10) == 0 {
			m.remove(rows, row)
		} else if changing {
			// A row that moved to an origin further on could be met again.
			m.change(row)
			m.named(indexOf(r.Index).origin)[0].set(row, &cell{text: string(origin)})
			rows.Put(row)
			m.stored[*m.key(row)] = *row
		}
		if seen++; seen == limit {
			break
		}
	}
	if seen != len(want) {
		m.t.Fatalf("where %s, with %+v: got %d rows, want %d", indexOf(r.Index).where, r.Filter, seen, len(want))
	}
}

func (m *model[K, R]) newRange() Range[K, R] {
	r := (&Index[K, R]{pick(m.random, m.indexes)}).Of([]id.Account{"a", "B", "é"}[m.random.IntN(3):], m.filter())
	if m.random.IntN(3) == 0 {
		after := pick(m.random, m.possible)
		return r.From(r.Index.Cursor(&after))
	}
	return r
}

func (m *model[K, R]) expected(r Range[K, R]) (rows []*R) {
	order, after := indexOf(r.Index).byOrderAndOrigin, indexOf(r.Index).rowAt(r.After)
	for _, row := range m.stored {
		if slices.Contains(r.Origins, indexOf(r.Index).originOf(&row)) && indexOf(r.Index).holds(r.Filter, &row) && order.compare(&row, after) > 0 {
			rows = append(rows, &row)
		}
	}
	slices.SortFunc(rows, order.compare)
	return rows
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// awkward is text whose order by bytes is not its order in any language, and that needs quoting.
func awkward(n int64) string { return fmt.Sprint([]string{"z", "Z", "é", `"{,'\`, "가"}[n%5], n) }
