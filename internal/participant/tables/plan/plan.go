// Package plan binds a policy to a schema, and finds what is wrong with the two together. It does no I/O.
package plan

import (
	"cmp"
	"slices"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/policy"
	"github.com/onefold/onefold/internal/participant/tables/survey"
)

// A Plan is a policy whose names have been found in the schema.
type Plan struct {
	Schema   catalog.Schema
	Accounts *catalog.Table
	ID       *catalog.Column
	// SetSource, SetTarget and Sum change the two accounts' own rows.
	SetSource, SetTarget []Assignment
	Sum                  []*catalog.Column
	Blockers             []policy.Blocker
	// Rules has children before their parents.
	Rules []*Rule
	// Probes are the policy's own SQL, for the database to check.
	Probes []Probe

	tables map[*catalog.Table]*Table
}

// A Rule is what happens to the rows in which one column names the source.
type Rule struct {
	survey.Reference
	Rule               policy.Rule
	Where              string
	BothSides, Restore bool
	Set                []Assignment
}

// An Assignment sets a column to a SQL expression.
type Assignment struct {
	Column *catalog.Column
	SQL    string
}

// A Table is the rules that hold for a table, whichever of its columns changes.
type Table struct {
	Label string
	// Keys are the schema's and the policy's.
	Keys        []*catalog.Key
	OnConflict  policy.OnConflict
	Sum         []*catalog.Column
	Set, Demote []Assignment
	IgnoreEdits []*catalog.Column

	pairs []survey.Pair
	line  int
}

// A Probe is an expression over a table's columns or, if Paired, over two of its rows, named source
// and target.
type Probe struct {
	policy.Word
	Table  *catalog.Table
	Paired bool
	// Into is the column that it sets. It is nil for a condition.
	Into *catalog.Column
}

// Of returns a table's rules, which are the defaults if the policy does not name it.
func (p *Plan) Of(t *catalog.Table) *Table {
	if rules := p.tables[t]; rules != nil {
		return rules
	}
	return &Table{Label: survey.Label(t.Bare), Keys: t.Keys}
}

// Pair returns the rule for two columns of a table: the policy's, or else the one that a draft would have.
func (p *Plan) Pair(t *catalog.Table, a, b *catalog.Column) survey.Pair {
	for _, pair := range p.Of(t).pairs {
		if pair.Columns == [2]*catalog.Column{a, b} || pair.Columns == [2]*catalog.Column{b, a} {
			return pair
		}
	}
	if b == p.ID || a != p.ID && slices.Index(t.Columns, b) < slices.Index(t.Columns, a) {
		a, b = b, a
	}
	return survey.PairOf(t, p.Accounts, a, b)
}

// Partners returns the other columns of a moving column's table that will name the survivor. In the
// accounts table, the row's own ID is the only one that matters.
func (p *Plan) Partners(r *Rule) (partners []*Rule) {
	if r.Table == p.Accounts {
		return []*Rule{{Reference: survey.Reference{Table: p.Accounts, Column: p.ID, To: p.ID}, Rule: policy.Keep}}
	}
	for _, other := range p.Rules {
		if other.Table == r.Table && other.Column != r.Column && other.Rule == policy.Move {
			partners = append(partners, other)
		}
	}
	return partners
}

// Colliding returns, for each table in which a merge can make rows collide, the keys that they can
// collide on. The children of such a table can too, when they pass to the row that stays.
func (p *Plan) Colliding() map[*catalog.Table][]*catalog.Key {
	colliding := map[*catalog.Table][]*catalog.Key{}
	var change func(*catalog.Table, ...*catalog.Column)
	change = func(t *catalog.Table, columns ...*catalog.Column) {
		first := colliding[t] == nil
		for _, key := range survey.KeysOver(t, p.Of(t).Keys, columns...) {
			if t != p.Accounts && !slices.Contains(colliding[t], key) {
				colliding[t] = append(colliding[t], key)
			}
		}
		if first && colliding[t] != nil {
			for _, fk := range t.Children {
				change(fk.Child, fk.Columns...)
			}
		}
	}
	for _, r := range p.Rules {
		if r.Rule == policy.Move {
			change(r.Table, r.Column)
		}
	}
	return colliding
}

// Depth is the length of the longest chain of foreign keys by which a column's values are another's.
func Depth(t *catalog.Table, c *catalog.Column) int {
	const cycle = 16
	var depth func(*catalog.Table, *catalog.Column, int) int
	depth = func(t *catalog.Table, c *catalog.Column, above int) int {
		deepest := above
		for _, fk := range t.Parents {
			if i := slices.Index(fk.Columns, c); i >= 0 && fk.ParentColumns[i] != c && above < cycle {
				deepest = max(deepest, depth(fk.Parent, fk.ParentColumns[i], above+1))
			}
		}
		return deepest
	}
	return depth(t, c, 0)
}

func (p *Plan) order() {
	slices.SortStableFunc(p.Rules, func(a, b *Rule) int { return cmp.Compare(Depth(b.Table, b.Column), Depth(a.Table, a.Column)) })
}
