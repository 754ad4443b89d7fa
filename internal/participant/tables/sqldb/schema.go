package sqldb

import (
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
)

// Schema reads the catalog.
func (tx *Tx) Schema() catalog.Schema {
	schema := tx.readSchema(tx)
	for _, name := range []string{MergesTable, JournalTable, AccountsTable, UnreversedTable} {
		for _, t := range schema {
			if t.Bare == name {
				delete(schema, t.Name)
			}
		}
	}
	for _, t := range schema {
		t.Identify()
	}
	return schema
}

// The tables that onefold keeps in the company's database.
const (
	MergesTable     = "onefold_merges"
	JournalTable    = "onefold_journal"
	AccountsTable   = "onefold_accounts"
	UnreversedTable = "onefold_unreversed"
)

func newTable(d Dialect, schema, name string, inDefault bool) *catalog.Table {
	t := &catalog.Table{Name: name, Bare: name, SQL: d.Quote(schema) + "." + d.Quote(name)}
	if strings.Contains(name, ".") {
		t.Name = standard{}.Quote(name)
	}
	if !inDefault {
		t.Name = schema + "." + t.Name
	}
	t.From = t.SQL
	return t
}

// A link gathers a foreign key from the catalog's rows, one for each of its columns.
type link struct {
	id string
	catalog.ForeignKey
}

type links []*link

func (l *links) add(id string, child, parent *catalog.Table, column, parentColumn string, cascades bool) {
	if child == nil || parent == nil {
		return
	}
	if n := len(*l); n == 0 || (*l)[n-1].id != id {
		*l = append(*l, &link{id, catalog.ForeignKey{Child: child, Parent: parent, Cascades: cascades}})
	}
	last := (*l)[len(*l)-1]
	last.Columns = append(last.Columns, child.Column(column))
	last.ParentColumns = append(last.ParentColumns, parent.Column(parentColumn))
}

func (l links) link() {
	for _, each := range l {
		whole := true
		for i := range each.Columns {
			whole = whole && each.Columns[i] != nil && each.ParentColumns[i] != nil
		}
		if whole {
			each.Link()
		}
	}
}

// keyNamed returns the table's last key if it has that name, and else adds one.
func keyNamed(t *catalog.Table, name string) *catalog.Key {
	if n := len(t.Keys); n == 0 || t.Keys[n-1].Name != name {
		t.Keys = append(t.Keys, &catalog.Key{Name: name})
	}
	return t.Keys[len(t.Keys)-1]
}
