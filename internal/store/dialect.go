package store

import (
	"fmt"
	"strings"
)

// A grid is rows of values. They are read where they lie, and only when the statement runs.
type grid struct {
	kinds []kind
	rows  int
	at    func(row, column int) cell
}

// gridOf takes one cell for each of kinds, row after row.
func gridOf(kinds []kind, cells []cell) grid {
	return grid{kinds, len(cells) / len(kinds), func(row, column int) cell { return cells[row*len(kinds)+column] }}
}

// A statement is SQL with its arguments: args to run it once, or a grid to apply it to many rows.
type statement struct {
	sql  string
	args []any
	grid
	// ofOne, if set, is what PostgreSQL runs when there is only one row.
	ofOne string
	locks bool
	// guarded says that it fails with errGuessedWrong unless it changes every row.
	guarded bool

	// Each result row is scanned into dest, then visited. In a bulk query, *asked first gets the
	// index of the grid's row that it answers.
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
	// postgresOneRow spares a lone row the arrays, which take longer to set up than it takes to write.
	postgresOneRow
)

// byDialect holds one statement as each database needs it.
type byDialect [3]string

// maxParameters bounds the parameters of a bulk query.
const maxParameters = 9

// bulkQuery makes a query with parameters of the given kinds into one for many sets of them.
// from is the table, and rest all that follows it. index, if any, is forced on SQLite, which
// without statistics prefers the primary key even to a small partial index.
func bulkQuery(names []string, from, index, rest, lock string, kinds []kind) byDialect {
	if len(kinds) > maxParameters {
		panic("store: too many parameters in a query of " + from)
	}
	if index != "" {
		index = " INDEXED BY " + index
	}
	head := "SELECT " + commas(names) + " FROM " + from
	return byDialect{
		sqliteDialect:  head + index + " " + rest,
		postgresOneRow: head + " " + rest + " " + lock,
		postgresDialect: fmt.Sprintf("SELECT given.n - 1, found.* FROM (SELECT %s, generate_subscripts($1, 1) AS n) AS given, LATERAL (%s %s %s) AS found",
			unnested(kinds), head, asGiven(rest), lock),
	}
}

// bulkGetBoth has PostgreSQL get rows by a key of one text, each with the row that one of its columns names.
func bulkGetBoth(names []string, table, column string) byDialect {
	where := fmt.Sprintf("WHERE %[1]s = ANY (ARRAY[$1, (SELECT %s FROM %s WHERE %[1]s = $1)]) LIMIT 2", names[0], column, table)
	return bulkQuery(names, table, "", where, "", []kind{textKind})
}

func bulkInsert(table string, names []string, kinds []kind) byDialect {
	head := fmt.Sprintf("INSERT INTO %s (%s) ", table, commas(names))
	one := head + "VALUES (" + commas(parameters(1, len(names))) + ")"
	return byDialect{sqliteDialect: one, postgresOneRow: one, postgresDialect: head + "SELECT " + unnested(kinds)}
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

// unnested is a select list that makes rows of arrays, with the columns p1, p2 and so on. There it
// streams, where in a FROM clause each array would first be copied.
func unnested(kinds []kind) string {
	fields := make([]string, len(kinds))
	for i, k := range kinds {
		fields[i] = fmt.Sprintf("unnest($%d::%s[]) AS p%[1]d", i+1, k)
	}
	return commas(fields)
}

// asGiven has SQL take its parameters from such a row.
func asGiven(sql string) string { return strings.ReplaceAll(sql, "$", "given.p") }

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
