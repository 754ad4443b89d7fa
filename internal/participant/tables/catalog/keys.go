package catalog

import (
	"slices"
	"strings"
)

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
