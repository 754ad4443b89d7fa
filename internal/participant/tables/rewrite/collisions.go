package rewrite

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
	"github.com/onefold/onefold/internal/participant/tables/survey"
)

// keysInTheWay returns the keys that a move can break. The avoidable ones read a column that demotion sets.
func (w *work) keysInTheWay(m move) (certain, avoidable []*catalog.Key) {
	rules := w.plan.Of(m.table)
	var demoted []*catalog.Column
	for _, a := range rules.Demote {
		demoted = append(demoted, a.Column)
	}
	keys := survey.KeysOver(m.table, rules.Keys, append(m.columns(), m.swap)...)
	avoidable = survey.KeysOver(m.table, keys, demoted...)
	return slices.DeleteFunc(keys, func(k *catalog.Key) bool { return slices.Contains(avoidable, k) }), avoidable
}

// collisionsOn returns a FROM clause that pairs each row that meets the condition, as "moving", with
// any row that it would collide with after the move, as "standing". Both have their key as k0, k1
// and so on.
//
// The database itself evaluates the key, on a picture of the row as it will be. So expressions,
// conditions, collations and NULLs mean just what they mean to the index.
func (w *work) collisionsOn(key *catalog.Key, m move, where string) string {
	t := m.table
	var names, keys, same, equal []string
	for i, c := range w.keyOf(t) {
		name := fmt.Sprint("k", i)
		names, keys = append(names, "onefold_"+name+" AS "+name), append(keys, c.SQL+" AS onefold_"+name)
		same = append(same, "standing."+name+" = moving."+name)
	}
	var terms []string
	for i, term := range key.Terms {
		terms = append(terms, fmt.Sprintf("%s AS t%d", term.SQL, i))
		collation := ""
		if term.Collation != "" {
			collation = " COLLATE " + term.Collation
		}
		equal = append(equal, fmt.Sprintf("standing.t%d%s %s moving.t%[1]d", i, collation, cmp.Or(term.Operator, "=")))
	}

	read, alias := t.Reads(key.Text()), " "+w.Quote(t.Bare)
	// picture selects the columns that the key reads, some replaced. CASE keeps a column's type and collation.
	picture := func(keys []string, from string, set ...assignment) string {
		return "(SELECT " + strings.Join(keys, ", ") + ", " + sqldb.List(read, func(c *catalog.Column) string {
			if i := slices.IndexFunc(set, func(a assignment) bool { return a.Column == c }); i >= 0 {
				return "CASE WHEN 1 = 0 THEN " + c.SQL + " ELSE " + set[i].SQL + " END AS " + c.SQL
			}
			return c.SQL
		}) + " FROM " + from + ")" + alias
	}
	moving := picture(keys, t.From+" WHERE "+where, w.assignments(m)...)
	passed := make([]string, len(keys))
	for i := range passed {
		passed[i] = fmt.Sprint("onefold_k", i)
	}
	for _, c := range read {
		if c.Generated != "" {
			moving = picture(passed, moving, assignment{Column: c, SQL: c.Generated})
		}
	}
	// For a key without an index, a limit makes SQLite and MySQL build each side once, and index that.
	standing, once := []string{}, ""
	if key.Declared {
		once = fmt.Sprint(" LIMIT ", math.MaxInt64)
		for _, c := range m.changes {
			if m.swap == nil && slices.ContainsFunc(key.Terms, func(term catalog.Term) bool { return term.Column == c.column }) {
				standing = append(standing, w.is(c.column, c.to))
			}
		}
	}
	side := func(from string) string {
		return "(SELECT " + strings.Join(slices.Concat(names, terms), ", ") + " FROM " + from + " WHERE " + and(key.Where) + once + ")"
	}
	return side(moving) + " moving JOIN " + side(picture(keys, t.From+" WHERE "+and(standing...))) + " standing ON " + and(equal...) + " AND " + not(and(same...))
}

// A collision is two rows, of which one must go.
type collision struct{ winner, loser row }

// collisions returns some of the batch's collisions on a key, each loser once.
func (w *work) collisions(b batch, key *catalog.Key, movingWins bool) (found []collision) {
	columns := w.keyOf(b.table)
	var selected []string
	for _, side := range []string{"moving", "standing"} {
		for i, c := range columns {
			selected = append(selected, w.Read(c, fmt.Sprintf("%s.k%d", side, i)))
		}
	}
	lost := map[string]bool{}
	query := fmt.Sprintf("SELECT %s FROM %s LIMIT %d", strings.Join(selected, ", "), w.collisionsOn(key, b.move, w.inHand(b)), PageRows)
	for _, values := range w.Values(query, slices.Concat(columns, columns)) {
		c := collision{winner: row{key: values[len(columns):]}, loser: row{key: values[:len(columns)]}}
		if movingWins {
			c.winner, c.loser = c.loser, c.winner
		}
		if !lost[c.loser.id()] && !lost[c.winner.id()] {
			lost[c.loser.id()], found = true, append(found, c)
		}
	}
	return found
}
