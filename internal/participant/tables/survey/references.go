// Package survey judges a schema by its constraints and names: which columns refer to accounts, and
// what their tables seem to hold. The draft and the check both ask it, so they cannot disagree. It
// does no I/O.
package survey

import (
	"slices"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
)

// Evidence is why a column is thought to refer to accounts.
type Evidence int

// The kinds of evidence, strongest first.
const (
	// Declared is a foreign key to the accounts table, or to another column that refers to accounts.
	Declared Evidence = iota
	// Named is a column named after the accounts table, such as user_id.
	Named
	// Likely is a column named after a part that people play, such as author_id.
	Likely
	// Polymorphic is an ID beside a column that says what kind of thing it names.
	Polymorphic
	// Listed is an array of IDs.
	Listed
)

// A Reference is a column that refers to accounts, or may.
type Reference struct {
	Table    *catalog.Table
	Column   *catalog.Column
	Evidence Evidence
	// To is the accounts table's column whose values it holds.
	To *catalog.Column
	// Scope pairs more of the table's columns with the accounts table's, if To is unique only with those.
	Scope [][2]*catalog.Column
	// Via is the foreign key of a Declared reference, and Type the other column of a Polymorphic one.
	Via  *catalog.ForeignKey
	Type *catalog.Column
}

// References finds every column that refers to accounts, or may.
func References(schema catalog.Schema, accounts *catalog.Table, id *catalog.Column) map[*catalog.Column]Reference {
	s := search{accounts, id, map[*catalog.Column]Reference{}, map[string]bool{}, map[string]bool{}}
	for _, t := range schema {
		if t != accounts {
			s.tables[wordsOf(t.Bare).joined()] = true
		}
	}
	for _, fk := range accounts.Children {
		lead := slices.Index(fk.ParentColumns, id)
		r := Reference{Table: fk.Child, Via: fk}
		if lead < 0 {
			lead = len(fk.Columns) - 1
			for i := range lead {
				r.Scope = append(r.Scope, [2]*catalog.Column{fk.Columns[i], fk.ParentColumns[i]})
			}
		} else if name := wordsOf(fk.Columns[lead].Name).joined(); name != "id" && fk.Child != accounts {
			s.names[name] = true
		}
		r.Column, r.To = fk.Columns[lead], fk.ParentColumns[lead]
		s.add(r)
	}
	for _, t := range schema.Sorted() {
		for _, c := range t.Columns {
			if r, ok := s.guess(t, c); ok {
				s.add(r)
			}
		}
	}
	return s.found
}

type search struct {
	accounts *catalog.Table
	id       *catalog.Column
	found    map[*catalog.Column]Reference
	// names are those of the columns with a foreign key to accounts, and tables those of the other tables.
	names, tables map[string]bool
}

// add records a reference, and the columns whose foreign keys lead to it.
func (s search) add(r Reference) {
	if _, known := s.found[r.Column]; known || r.Column == s.id || r.Column.Generated != "" {
		return
	}
	s.found[r.Column] = r
	for _, fk := range r.Table.Children {
		i := slices.Index(fk.ParentColumns, r.Column)
		if i < 0 || r.Evidence > Named {
			continue
		}
		child := Reference{Table: fk.Child, Column: fk.Columns[i], To: r.To, Via: fk}
		for _, pair := range r.Scope {
			if j := slices.Index(fk.ParentColumns, pair[0]); j >= 0 {
				child.Scope = append(child.Scope, [2]*catalog.Column{fk.Columns[j], pair[1]})
			}
		}
		if len(child.Scope) == len(r.Scope) {
			s.add(child)
		}
	}
}
