// Package catalog describes the tables of a company's database, in terms that PostgreSQL, MySQL and
// SQLite share. It does no I/O.
package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A Kind is what a column's type means for comparing and adding its values.
type Kind int

// The kinds.
const (
	Other Kind = iota
	Integer
	Decimal
	Float
	Boolean
	Text
	UUID
	Binary
	Time
	List
)

// Numeric reports whether values of the kind can be added.
func (k Kind) Numeric() bool { return k == Integer || k == Decimal || k == Float }

// A Schema is the tables of a database, by the names that a policy uses.
type Schema map[string]*Table

// Sorted returns the tables in order of name.
func (s Schema) Sorted() []*Table {
	return slices.SortedFunc(maps.Values(s), func(a, b *Table) int { return cmp.Compare(a.Name, b.Name) })
}

// A Table is one table, or a partitioned table with all its partitions.
type Table struct {
	// Name has the schema in front, unless that is the default one. Bare never has.
	Name, Bare string
	// SQL is the quoted name. From is the same for statements that must not reach inheriting tables.
	SQL, From string
	Columns   []*Column
	Keys      []*Key
	Checks    []string
	// Parents are the table's own foreign keys, and Children those that refer to it.
	Parents, Children []*ForeignKey
	// Identity is the key that names a row. It is empty if the table has none.
	Identity    []*Column
	Partitioned bool
	// NoRollback marks a storage engine without transactions.
	NoRollback bool
}

// A Column is one column of a table.
type Column struct {
	Name string
	// SQL is the quoted name, and Type the type as the database spells it.
	SQL, Type string
	Kind      Kind
	Nullable  bool
	// Generated is the expression that computes the column, if any.
	Generated string
	// OnUpdate marks MySQL's ON UPDATE timestamps, and Stamped the columns that triggers write.
	OnUpdate, Stamped bool
}

// Column returns the column of that name, or nil. Case counts only if it tells two columns apart.
func (t *Table) Column(name string) *Column {
	var folded *Column
	for _, c := range t.Columns {
		if c.Name == name {
			return c
		}
		if strings.EqualFold(c.Name, name) {
			folded = c
		}
	}
	return folded
}

// Stored returns the columns that an INSERT can set.
func (t *Table) Stored() []*Column {
	return slices.DeleteFunc(slices.Clone(t.Columns), func(c *Column) bool { return c.Generated != "" })
}

// Reads returns the columns that an expression depends on, through generated columns too, in the
// table's order.
func (t *Table) Reads(expression string) []*Column {
	read := map[*Column]bool{}
	for pending := []string{expression}; len(pending) > 0; pending = pending[1:] {
		for _, token := range Tokens(pending[0]) {
			if c := t.Column(token.Name); token.Name != "" && c != nil && !read[c] {
				read[c] = true
				pending = append(pending, c.Generated)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(t.Columns), func(c *Column) bool { return !read[c] })
}

// Names returns the columns' names.
func Names(columns []*Column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.Name
	}
	return names
}
