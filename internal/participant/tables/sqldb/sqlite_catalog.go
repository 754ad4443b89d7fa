package sqldb

import (
	"slices"
	"strconv"
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
)

const (
	sqliteTables = `(SELECT s.name, s.sql FROM sqlite_schema s JOIN pragma_table_list l ON l.name = s.name AND l.schema = 'main'
WHERE s.type = 'table' AND l.type = 'table' AND s.name NOT LIKE 'sqlite\_%' ESCAPE '\') t`

	sqliteColumns = `SELECT t.name, c.name, c.type, c."notnull", c.pk FROM ` + sqliteTables + `, pragma_table_xinfo(t.name) c ORDER BY t.name, c.cid`

	sqliteKeys = `SELECT t.name, i.name, i.origin, (SELECT sql FROM sqlite_schema WHERE type = 'index' AND name = i.name), c.name, c.coll
FROM ` + sqliteTables + `, pragma_index_list(t.name) i, pragma_index_xinfo(i.name) c WHERE i."unique" AND c.key ORDER BY t.name, i.name, c.seqno`

	// A foreign key that names no column refers to the primary key.
	sqliteForeignKeys = `SELECT t.name, f.id, f."table", f."from",
  COALESCE(f."to", (SELECT name FROM pragma_table_xinfo(f."table") WHERE pk = f.seq + 1)), f.on_delete
FROM ` + sqliteTables + `, pragma_foreign_key_list(t.name) f ORDER BY t.name, f.id DESC, f.seq`
)

func (d sqlite) readSchema(tx *Tx) catalog.Schema {
	schema, tables := catalog.Schema{}, map[string]*catalog.Table{}
	named := func(name string) *catalog.Table { return tables[strings.ToLower(name)] }
	definitions := tx.Strings("SELECT name, sql FROM " + sqliteTables)
	for _, row := range definitions {
		t := newTable(d, "main", row[0], true)
		schema[t.Name], tables[strings.ToLower(row[0])] = t, t
	}
	primary := map[*catalog.Table][]*catalog.Column{}
	for _, row := range tx.Strings(sqliteColumns) {
		t := named(row[0])
		c := &catalog.Column{Name: row[1], SQL: d.Quote(row[1]), Type: row[2], Kind: sqliteKind(row[2]), Nullable: row[3] == "0" && row[4] == "0"}
		t.Columns = append(t.Columns, c)
		if place, _ := strconv.Atoi(row[4]); place > 0 {
			primary[t] = append(primary[t], c)
		}
	}
	for _, row := range definitions {
		readDefinition(named(row[0]), row[1])
	}
	for _, row := range tx.Strings(sqliteKeys) {
		t := named(row[0])
		key := keyNamed(t, row[1])
		key.Primary = row[2] == "pk"
		term := catalog.Term{Column: t.Column(row[4]), Collation: d.Quote(row[5])}
		if term.SQL, key.Where = readIndex(row[3], len(key.Terms)); term.Column != nil {
			term.SQL = term.Column.SQL
		}
		key.Terms = append(key.Terms, term)
	}
	for t, columns := range primary { // an INTEGER PRIMARY KEY has no index
		if !slices.ContainsFunc(t.Keys, func(k *catalog.Key) bool { return k.Primary }) {
			key := catalog.KeyOf("primary key", columns...)
			key.Primary, t.Keys = true, append([]*catalog.Key{key}, t.Keys...)
		}
	}
	var found links
	for _, row := range tx.Strings(sqliteForeignKeys) {
		found.add(row[0]+"\x00"+row[1], named(row[0]), named(row[2]), row[3], row[4], row[5] == "CASCADE")
	}
	found.link()
	for _, row := range tx.Strings("SELECT tbl_name, sql FROM sqlite_schema WHERE type = 'trigger'") {
		tokens := catalog.Tokens(row[1])
		if t := named(row[0]); t != nil && after(tokens[:len(tokens)-len(after(tokens, "ON"))], "UPDATE") != nil {
			schema.Stamp(t, row[1])
		}
	}
	return schema
}

// readDefinition finds checks and generated columns, which SQLite keeps only as the text of CREATE TABLE.
func readDefinition(t *catalog.Table, sql string) {
	items, _ := catalog.Group(catalog.Tokens(sql))
	for place, item := range items {
		for i := 1; i < len(item); i++ {
			if !item[i].Is("(") {
				continue
			}
			_, rest := catalog.Group(item[i:])
			inside := catalog.Span(sql, item[i:len(item)-len(rest)])
			if item[i-1].Is("CHECK") {
				t.Checks = append(t.Checks, inside)
			} else if item[i-1].Is("AS") && place < len(t.Columns) {
				t.Columns[place].Generated = inside
			}
			i = len(item) - len(rest)
		}
	}
}

// readIndex returns one term of a CREATE INDEX, and its condition.
func readIndex(sql string, place int) (term, where string) {
	items, rest := catalog.Group(catalog.Tokens(sql))
	if place >= len(items) {
		return "", ""
	}
	item := items[place]
	if last := item[len(item)-1]; last.Is("ASC") || last.Is("DESC") {
		item = item[:len(item)-1]
	}
	return catalog.Span(sql, item), catalog.Span(sql, after(rest, "WHERE"))
}

func after(tokens []catalog.Token, keyword string) []catalog.Token {
	if i := slices.IndexFunc(tokens, func(t catalog.Token) bool { return t.Is(keyword) }); i >= 0 {
		return tokens[i+1:]
	}
	return nil
}

func sqliteKind(declared string) catalog.Kind {
	for _, rule := range []struct {
		kind  catalog.Kind
		parts string
	}{
		{catalog.Boolean, "BOOL TINYINT(1)"}, {catalog.Integer, "INT"}, {catalog.Text, "CHAR CLOB TEXT UUID STRING"},
		{catalog.Binary, "BLOB BINARY"}, {catalog.Float, "REAL FLOAT DOUBLE"}, {catalog.Time, "DATE TIME"}, {catalog.Decimal, "NUM DEC MONEY"},
	} {
		for part := range strings.FieldsSeq(rule.parts) {
			if strings.Contains(strings.ToUpper(declared), part) {
				return rule.kind
			}
		}
	}
	return catalog.Other
}
