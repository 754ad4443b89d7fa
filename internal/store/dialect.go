package store

import (
	"fmt"
	"strings"
)

// A statement is SQL with its arguments: args to run it once, or cells to apply it to many rows.
type statement struct {
	sql  string
	args []any
	// cells has one value for each of kinds, row after row.
	kinds []kind
	cells []cell
	locks bool

	// Each result row is scanned into dest, then visited. In a bulk query, *asked first gets the
	// index of the row of cells that it answers.
	dest  []any
	asked *int64
	visit func()
	// done is called once the statement has run.
	done func()
}

// A dialect is how one database applies a statement to many rows. PostgreSQL is a round trip away,
// so it gets one statement over arrays. SQLite is a function call away, so it repeats a statement.
type dialect int

const (
	sqliteDialect dialect = iota
	postgresDialect
)

// byDialect holds one statement as each database needs it.
type byDialect [2]string

// maxParameters bounds the parameters of a bulk query.
const maxParameters = 9

// bulkQuery makes a query with parameters of the given kinds into one for many sets of them.
// from is the table, and rest all that follows it. index, if any, is forced on SQLite, which
// without statistics prefers the primary key even to a small partial index.
func bulkQuery(names []string, from, index, rest, lock string, kinds []kind) byDialect {
	if len(kinds) > maxParameters {
		panic("store: too many parameters in a query of " + from)
	}
	var fields, asFields []string
	for i := range kinds {
		fields = append(fields, fmt.Sprintf("p%d", i+1))
		asFields = append(asFields, fmt.Sprintf("$%d", i+1), "asked."+fields[i])
	}
	if index != "" {
		index = " INDEXED BY " + index
	}
	head := "SELECT " + commas(names) + " FROM " + from
	return byDialect{
		sqliteDialect: head + index + " " + rest,
		postgresDialect: fmt.Sprintf("SELECT asked.n - 1, found.* FROM %s WITH ORDINALITY AS asked (%s, n), LATERAL (%s %s %s) AS found",
			unnest(kinds), commas(fields), head, strings.NewReplacer(asFields...).Replace(rest), lock),
	}
}

func bulkInsert(table string, names []string, kinds []kind) byDialect {
	head := fmt.Sprintf("INSERT INTO %s (%s) ", table, commas(names))
	return byDialect{
		sqliteDialect:   head + "VALUES (" + commas(parameters(1, len(names))) + ")",
		postgresDialect: head + "SELECT * FROM " + unnest(kinds),
	}
}

// bulkUpdate takes whole rows, key first. On PostgreSQL it is an upsert because that needs no plan:
// a join planned while the table was small would go on scanning it as it grew.
func bulkUpdate(table string, names []string, kinds []kind, keys int, changes []bool) byDialect {
	var fromParameter, fromExcluded []string
	for i, name := range names {
		if changes[i] {
			fromParameter = append(fromParameter, fmt.Sprintf("%s = $%d", name, i+1))
			fromExcluded = append(fromExcluded, name+" = excluded."+name)
		}
	}
	return byDialect{
		sqliteDialect: fmt.Sprintf("UPDATE %s SET %s WHERE %s", table, commas(fromParameter), equalsParameters(names[:keys])),
		postgresDialect: fmt.Sprintf("%s ON CONFLICT (%s) DO UPDATE SET %s",
			bulkInsert(table, names, kinds)[postgresDialect], commas(names[:keys]), commas(fromExcluded)),
	}
}

func bulkDelete(table string, key []string, kinds []kind) byDialect {
	head := "DELETE FROM " + table + " WHERE "
	return byDialect{
		sqliteDialect:   head + equalsParameters(key),
		postgresDialect: fmt.Sprintf("%s(%s) IN (SELECT * FROM %s)", head, commas(key), unnest(kinds)),
	}
}

func (d dialect) anyOf(parameter string) string {
	if d == postgresDialect {
		return "= ANY (" + parameter + "::text[])"
	}
	return "IN (SELECT value FROM json_each(" + parameter + "))"
}

func unnest(kinds []kind) string {
	arrays := parameters(1, len(kinds))
	for i, k := range kinds {
		arrays[i] += "::" + string(k) + "[]"
	}
	return "unnest(" + commas(arrays) + ")"
}

func equalsParameters(names []string) string {
	terms := parameters(1, len(names))
	for i, name := range names {
		terms[i] = name + " = " + terms[i]
	}
	return strings.Join(terms, " AND ")
}

func parameters(first, count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprintf("$%d", first+i)
	}
	return names
}

func commas(parts []string) string { return strings.Join(parts, ", ") }
