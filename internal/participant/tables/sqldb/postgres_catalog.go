package sqldb

import (
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
)

const (
	postgresTables = `
SELECT c.oid::text, n.nspname, c.relname, c.relkind = 'p', c.relhassubclass
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.relkind IN ('r', 'p') AND NOT c.relispartition AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
  AND NOT EXISTS (SELECT FROM pg_depend d WHERE d.classid = 'pg_class'::regclass AND d.objid = c.oid AND d.deptype = 'e')`

	// A type is named without its length, to which a cast would cut a value, and without its domain.
	postgresColumns = `
SELECT a.attrelid::text, a.attname, format_type(b.oid, -1), b.typcategory::text, NOT (a.attnotnull OR t.typnotnull),
  CASE WHEN a.attgenerated <> '' THEN pg_get_expr(d.adbin, d.adrelid) END
FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid JOIN pg_type t ON t.oid = a.atttypid
  JOIN pg_type b ON b.oid = COALESCE(NULLIF(t.typbasetype, 0), t.oid)
  LEFT JOIN pg_attrdef d ON d.adrelid = a.attrelid AND d.adnum = a.attnum
WHERE c.relkind IN ('r', 'p') AND c.oid >= 16384 AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attrelid, a.attnum`

	postgresKeys = `
SELECT i.indrelid::text, c.relname, i.indisprimary, pg_get_expr(i.indpred, i.indrelid), a.attname,
  pg_get_indexdef(i.indexrelid, k + 1, true),
  CASE WHEN i.indcollation[k] NOT IN (0, COALESCE(a.attcollation, 100)) THEN i.indcollation[k]::regcollation::text END,
  CASE WHEN (to_jsonb(i) ->> 'indnullsnotdistinct')::boolean AND NOT COALESCE(a.attnotnull, false) THEN '` + catalog.NullsCollide + `'
    ELSE NULLIF(o.oprname::text, '=') END
FROM pg_index i JOIN pg_class c ON c.oid = i.indexrelid CROSS JOIN generate_series(0, i.indnkeyatts - 1) k
  LEFT JOIN pg_attribute a ON a.attrelid = i.indrelid AND a.attnum = i.indkey[k]
  LEFT JOIN pg_constraint x ON x.conindid = i.indexrelid AND x.contype IN ('x', 'p', 'u')
  LEFT JOIN pg_operator o ON o.oid = x.conexclop[k + 1]
WHERE (i.indisunique OR i.indisexclusion) AND i.indisready AND i.indrelid >= 16384 ORDER BY i.indrelid, c.relname, k`

	// A foreign key that only a partition declares counts for the whole table.
	postgresForeignKeys = `
SELECT f.oid::text, COALESCE(pg_partition_root(f.conrelid)::oid, f.conrelid)::text,
  COALESCE(pg_partition_root(f.confrelid)::oid, f.confrelid)::text, a.attname, p.attname, f.confdeltype = 'c'
FROM pg_constraint f CROSS JOIN generate_subscripts(f.conkey, 1) k
  JOIN pg_attribute a ON a.attrelid = f.conrelid AND a.attnum = f.conkey[k]
  JOIN pg_attribute p ON p.attrelid = f.confrelid AND p.attnum = f.confkey[k]
WHERE f.contype = 'f' AND f.conparentid = 0 ORDER BY f.conname, f.oid, k`

	postgresChecks = `SELECT conrelid::text, pg_get_expr(conbin, conrelid) FROM pg_constraint WHERE contype = 'c' AND conrelid <> 0 ORDER BY conname`

	// 16 is the bit of UPDATE triggers. One written in C is told its column as the first argument.
	postgresTriggers = `
SELECT t.tgrelid::text, p.prosrc, CASE WHEN l.lanname IN ('c', 'internal') THEN split_part(encode(t.tgargs, 'escape'), E'\\000', 1) END
FROM pg_trigger t JOIN pg_proc p ON p.oid = t.tgfoid JOIN pg_language l ON l.oid = p.prolang
WHERE NOT t.tgisinternal AND t.tgtype & 16 <> 0`
)

func (d postgres) readSchema(tx *Tx) catalog.Schema {
	schema, tables := catalog.Schema{}, map[string]*catalog.Table{}
	for _, row := range tx.Strings(postgresTables) {
		t := newTable(d, row[1], row[2], row[1] == "public")
		if t.Partitioned = row[3] == "true"; !t.Partitioned && row[4] == "true" {
			t.From = "ONLY " + t.SQL
		}
		schema[t.Name], tables[row[0]] = t, t
	}
	each := func(query string, visit func(*catalog.Table, []string)) {
		for _, row := range tx.Strings(query) {
			if t := tables[row[0]]; t != nil {
				visit(t, row)
			}
		}
	}
	each(postgresColumns, func(t *catalog.Table, row []string) {
		t.Columns = append(t.Columns, &catalog.Column{Name: row[1], SQL: d.Quote(row[1]), Type: row[2],
			Kind: postgresKind(row[2], row[3]), Nullable: row[4] == "true", Generated: row[5]})
	})
	each(postgresKeys, func(t *catalog.Table, row []string) {
		key := keyNamed(t, row[1])
		key.Primary, key.Where = row[2] == "true", row[3]
		key.Terms = append(key.Terms, catalog.Term{Column: t.Column(row[4]), SQL: row[5], Collation: row[6], Operator: row[7]})
	})
	each(postgresChecks, func(t *catalog.Table, row []string) { t.Checks = append(t.Checks, row[1]) })
	each(postgresTriggers, func(t *catalog.Table, row []string) {
		schema.Stamp(t, row[1])
		if c := t.Column(row[2]); c != nil {
			c.Stamped = true
		}
	})
	var found links
	for _, row := range tx.Strings(postgresForeignKeys) {
		found.add(row[0], tables[row[1]], tables[row[2]], row[3], row[4], row[5] == "true")
	}
	found.link()
	return schema
}

func postgresKind(name, category string) catalog.Kind {
	switch {
	case name == "smallint", name == "integer", name == "bigint":
		return catalog.Integer
	case name == "real", name == "double precision":
		return catalog.Float
	case name == "numeric", name == "money":
		return catalog.Decimal
	case name == "uuid":
		return catalog.UUID
	case name == "bytea":
		return catalog.Binary
	case name == "date", strings.HasPrefix(name, "timestamp"):
		return catalog.Time
	}
	return map[string]catalog.Kind{"B": catalog.Boolean, "S": catalog.Text, "E": catalog.Text, "A": catalog.List}[category]
}
