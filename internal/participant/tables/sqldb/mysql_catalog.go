package sqldb

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
)

// Each query is followed by the list of databases to read.
const (
	mysqlTables = `SELECT table_schema, table_name, engine FROM information_schema.tables
WHERE table_type IN ('BASE TABLE', 'SYSTEM VERSIONED') AND table_schema IN `

	mysqlColumns = `SELECT table_schema, table_name, column_name, data_type, column_type, is_nullable, generation_expression, extra
FROM information_schema.columns WHERE table_schema IN `

	// MySQL has a column for an index's expression, and MariaDB has neither.
	mysqlKeys = `SELECT table_schema, table_name, index_name, column_name, sub_part, {expression}
FROM information_schema.statistics WHERE non_unique = 0 AND table_schema IN `

	mysqlDeleteRules = `SELECT constraint_schema, table_name, constraint_name
FROM information_schema.referential_constraints WHERE delete_rule = 'CASCADE' AND constraint_schema IN `

	mariadbChecks = `SELECT constraint_schema, table_name, check_clause FROM information_schema.check_constraints WHERE constraint_schema IN `
	mysqlChecks   = `SELECT constraint_schema, table_name, check_clause FROM information_schema.check_constraints
JOIN information_schema.table_constraints USING (constraint_schema, constraint_name) WHERE constraint_schema IN `

	mysqlTriggers = `SELECT event_object_schema, event_object_table, action_statement
FROM information_schema.triggers WHERE event_manipulation = 'UPDATE' AND event_object_schema IN `
)

const mysqlForeignKeys = `
SELECT table_schema, table_name, constraint_name, column_name, referenced_table_schema, referenced_table_name, referenced_column_name
FROM information_schema.key_column_usage WHERE referenced_table_name IS NOT NULL
  AND table_schema NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema')
ORDER BY BINARY table_schema, BINARY table_name, constraint_name, ordinal_position`

// readSchema reads the DSN's database, and every other that foreign keys tie to it.
func (d mysql) readSchema(tx *Tx) catalog.Schema {
	var home, version string
	tx.Row("SELECT DATABASE(), VERSION()", &home, &version)
	foreignKeys := tx.Strings(mysqlForeignKeys)
	databases := "(" + List(tiedDatabases(home, foreignKeys), func(name string) string { return d.Literal(Text(name)) }) + ")"
	expression, checks, sqlOf := "expression", mysqlChecks, mysqlExpression
	if strings.Contains(version, "MariaDB") {
		expression, checks, sqlOf = "NULL", mariadbChecks, doubleQuotes.Replace
	}

	schema, tables := catalog.Schema{}, map[[2]string]*catalog.Table{}
	for _, row := range tx.Strings(mysqlTables + databases) {
		t := newTable(d, row[0], row[1], row[0] == home)
		t.NoRollback = !slices.Contains([]string{"INNODB", "ROCKSDB"}, strings.ToUpper(row[2]))
		schema[t.Name], tables[[2]string(row)] = t, t
	}
	each := func(query, order string, visit func(*catalog.Table, []string)) {
		for _, row := range tx.Strings(query + databases + order) {
			if t := tables[[2]string(row)]; t != nil {
				visit(t, row)
			}
		}
	}
	each(mysqlColumns, " ORDER BY ordinal_position", func(t *catalog.Table, row []string) {
		t.Columns = append(t.Columns, &catalog.Column{Name: row[2], SQL: d.Quote(row[2]), Type: row[3], Kind: mysqlKind(row[3], row[4]),
			Nullable: row[5] == "YES", Generated: sqlOf(row[6]), OnUpdate: strings.Contains(strings.ToLower(row[7]), "on update")})
	})
	each(strings.Replace(mysqlKeys, "{expression}", expression, 1), " ORDER BY index_name, seq_in_index", func(t *catalog.Table, row []string) {
		term := catalog.Term{SQL: sqlOf(row[5])}
		if c := t.Column(row[3]); c != nil && row[4] != "" {
			term.SQL = "LEFT(" + c.SQL + ", " + row[4] + ")"
		} else if c != nil {
			term.Column, term.SQL = c, c.SQL
		} else if term.SQL == "" { // the hidden end of a system-versioned row
			return
		}
		key := keyNamed(t, row[2])
		key.Primary, key.Terms = row[2] == "PRIMARY", append(key.Terms, term)
	})
	each(checks, "", func(t *catalog.Table, row []string) { t.Checks = append(t.Checks, sqlOf(row[2])) })
	each(mysqlTriggers, "", func(t *catalog.Table, row []string) { schema.Stamp(t, row[2]) })
	cascades := map[[3]string]bool{}
	each(mysqlDeleteRules, "", func(_ *catalog.Table, row []string) { cascades[[3]string(row)] = true })
	var found links
	for _, row := range foreignKeys {
		found.add(strings.Join(row[:3], "\x00"), tables[[2]string(row)], tables[[2]string(row[4:])], row[3], row[6], cascades[[3]string(row)])
	}
	found.link()
	return schema
}

var (
	// doubleQuotes writes a quote within a string as standard SQL does, which is what catalog.Tokens reads.
	doubleQuotes = strings.NewReplacer(`\\`, `\\`, `\'`, `''`)
	unescape     = strings.NewReplacer(`\\`, `\`, `\'`, `'`)
)

// mysqlExpression returns the SQL that MySQL's catalog shows. That escapes it once more, as if it were
// a string, and takes each of its bytes for a character.
func mysqlExpression(shown string) string {
	if bytes, err := charmap.ISO8859_1.NewEncoder().String(shown); err == nil {
		shown = bytes
	}
	return doubleQuotes.Replace(unescape.Replace(shown))
}

func tiedDatabases(home string, foreignKeys [][]string) []string {
	tied := map[string]bool{home: true}
	for before := 0; before < len(tied); {
		before = len(tied)
		for _, row := range foreignKeys {
			if child, parent := row[0], row[4]; tied[child] || tied[parent] {
				tied[child], tied[parent] = true, true
			}
		}
	}
	return slices.Sorted(maps.Keys(tied))
}

func mysqlKind(name, declared string) catalog.Kind {
	switch name {
	case "tinyint", "smallint", "mediumint", "int", "bigint", "bit", "year":
		if declared == "tinyint(1)" || declared == "bit(1)" {
			return catalog.Boolean
		}
		return catalog.Integer
	case "decimal":
		return catalog.Decimal
	case "float", "double":
		return catalog.Float
	case "char", "varchar", "tinytext", "text", "mediumtext", "longtext", "enum":
		return catalog.Text
	case "uuid":
		return catalog.UUID
	case "date", "datetime", "timestamp":
		return catalog.Time
	case "time", "set", "json", "inet4", "inet6":
		return catalog.Other
	}
	return catalog.Binary // blobs, geometries and vectors
}
