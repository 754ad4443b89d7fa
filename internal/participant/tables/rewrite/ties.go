package rewrite

import (
	"github.com/onefold/onefold/internal/participant/tables/policy"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
	"github.com/onefold/onefold/internal/participant/tables/survey"
)

// A tie is a second column, by which a moving row may come to relate the survivor to itself.
type tie struct {
	survey.Pair
	// other is the second column, with its values for the two sides.
	other change
	where string
}

// between is the condition that the second column names either side.
func (w *work) between(t tie) string {
	var sides []string
	for _, v := range []sqldb.Value{t.other.from, t.other.to} {
		if v != sqldb.Null {
			sides = append(sides, w.is(t.other.column, v))
		}
	}
	return and(t.where, or(sides...))
}

// untie drops or clears a move's rows that tie the two sides, and reports whether it is done.
func (w *work) untie(m move, ties []tie) bool {
	for _, t := range ties {
		where := and(w.pending(m), w.between(t))
		if t.OnSelf == policy.DropSelf && !w.remove(m.table, where, SelfTie) {
			return false
		}
		if t.OnSelf != policy.ClearSelf {
			continue
		}
		cleared := []change{m.changes[0]}
		if t.Columns[1] == t.other.column {
			cleared = []change{t.other, {column: t.other.column, from: t.other.to}}
		}
		for _, c := range cleared {
			if c.from != sqldb.Null && !w.move(move{table: m.table, changes: []change{{c.column, c.from, sqldb.Null}}, where: where, action: Cleared}) {
				return false
			}
		}
	}
	return true
}

// split returns the moves that leave tying rows behind unless they are allowed, and keep ordered pairs in order.
func (w *work) split(m move, ties []tie) (moves []move) {
	for _, t := range ties {
		if t.OnSelf != policy.AllowSelf && t.OnSelf != policy.ClearSelf {
			m.where = and(m.where, not(w.between(t)))
		}
	}
	for _, t := range ties {
		if !t.Ordered {
			continue
		}
		sign := " < "
		if t.Columns[0] == t.other.column {
			sign = " > "
		}
		swapped, outOfOrder := m, t.other.column.SQL+sign+w.Literal(m.changes[0].to)
		swapped.swap, swapped.where = t.other.column, and(m.where, outOfOrder)
		moves, m.where = append(moves, swapped), and(m.where, not(outOfOrder))
	}
	return append(moves, m)
}

func (w *work) moveTied(m move, ties []tie) bool {
	for _, part := range w.split(m, ties) {
		if !w.move(part) {
			return false
		}
	}
	return true
}
