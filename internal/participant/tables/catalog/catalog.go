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

// A Key is a unique constraint or index, or an exclusion constraint.
type Key struct {
	Name    string
	Primary bool
	// Declared marks a key that only the policy knows, and no index serves.
	Declared bool
	Terms    []Term
	// Where confines a partial key.
	Where string
}

// A Term is a column or expression of a key. Two rows collide if Operator holds for every term.
type Term struct {
	// Column is nil for an expression.
	Column *Column
	SQL    string
	// Collation is quoted, and empty for the term's own.
	Collation string
	// Operator is empty for equality.
	Operator string
}

// A ForeignKey makes each of Columns refer to the column at the same place in ParentColumns.
type ForeignKey struct {
	Child, Parent          *Table
	Columns, ParentColumns []*Column
	// Cascades says that deleting a parent row deletes its children.
	Cascades bool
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

// InKey reports whether the column is a term of a unique key.
func (t *Table) InKey(c *Column) bool {
	return slices.ContainsFunc(t.Keys, func(k *Key) bool {
		return slices.ContainsFunc(k.Terms, func(term Term) bool { return term.Column == c })
	})
}

// KeyOf returns the key that makes the columns unique.
func KeyOf(name string, columns ...*Column) *Key {
	key := &Key{Name: name}
	for _, c := range columns {
		key.Terms = append(key.Terms, Term{Column: c, SQL: c.SQL})
	}
	return key
}

// Text returns the key's terms and condition, for people and for Table.Reads.
func (k *Key) Text() string {
	terms := make([]string, len(k.Terms))
	for i, term := range k.Terms {
		terms[i] = term.SQL
	}
	text := "(" + strings.Join(terms, ", ") + ")"
	if k.Where != "" {
		text += " WHERE " + k.Where
	}
	return text
}

// Columns returns the key's columns, or nil if it is partial, has an expression or is no equality.
func (k *Key) Columns() (columns []*Column) {
	for _, term := range k.Terms {
		if term.Column == nil || k.Where != "" || k.Excludes() {
			return nil
		}
		columns = append(columns, term.Column)
	}
	return columns
}

// Excludes reports whether the key forbids something other than equal values, such as an overlap.
func (k *Key) Excludes() bool {
	return slices.ContainsFunc(k.Terms, func(t Term) bool { return t.Operator != "" && t.Operator != NullsCollide })
}

// NullsCollide is the operator of a key that allows only one NULL.
const NullsCollide = "IS NOT DISTINCT FROM"

// Link adds the foreign key to both its tables, unless they have it.
func (fk *ForeignKey) Link() {
	if !slices.ContainsFunc(fk.Child.Parents, func(other *ForeignKey) bool {
		return other.Parent == fk.Parent && slices.Equal(other.Columns, fk.Columns) && slices.Equal(other.ParentColumns, fk.ParentColumns)
	}) {
		fk.Child.Parents = append(fk.Child.Parents, fk)
		fk.Parent.Children = append(fk.Parent.Children, fk)
	}
}

// Nullable returns the columns that can be set to NULL to cut a row loose from its parent.
func (fk *ForeignKey) Nullable() []*Column {
	return slices.DeleteFunc(slices.Clone(fk.Columns), func(c *Column) bool { return !c.Nullable })
}

// Identify chooses the table's identity: its primary key, or else a key without NULLs.
func (t *Table) Identify() {
	for _, key := range t.Keys {
		columns := key.Columns()
		unfit := slices.ContainsFunc(columns, func(c *Column) bool {
			return c.Generated != "" || !key.Primary && (c.Nullable || c.Stamped)
		})
		if columns != nil && !unfit && (key.Primary || t.Identity == nil) {
			t.Identity = columns
		}
	}
}

// Names returns the columns' names.
func Names(columns []*Column) []string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = c.Name
	}
	return names
}
