package verify

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/vault"
)

// A checker is what one check works with. Its queries may use the views, and store.Tx.WithLists.
//
// Two things can take quadratic time: IN (SELECT …) under NOT or OR, for which there is EXCEPT, and
// joining the elements of a JSON list to a table, unless they are MATERIALIZED first. SQLite also
// leaves a computed column out of a join's index, unless it is CAST to the other's type.
type checker struct {
	tx       *store.Tx
	vault    *vault.Vault
	report   *Report
	name     string
	findings int
}

// run makes a finding of a row too damaged for a query to read, so that the other checks still run.
func (c *checker) run(check func(*checker)) {
	c.tx.Exec("SAVEPOINT one_check")
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case store.Abort:
			if ledger.Transient(cause.Err) {
				panic(cause)
			}
			c.tx.Exec("ROLLBACK TO SAVEPOINT one_check")
			c.found("a row", "should be readable, but: %v", cause.Err)
		default:
			panic(cause)
		}
	}()
	check(c)
}

func (c *checker) found(row, expected string, args ...any) {
	if c.findings++; c.findings > MaxFindings {
		c.report.Unlisted++
		return
	}
	c.report.Findings = append(c.report.Findings, Finding{c.name, printable(row), printable(fmt.Sprintf(expected, args...))})
}

// printable escapes what an ID could do to a terminal.
func printable(text string) string {
	quoted := strconv.Quote(text)
	return strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`)
}

// each scans every row of the query into dest, and visits it.
func (c *checker) each(query string, dest []any, visit func()) {
	c.tx.Select(c.tx.WithLists(withViews(query)), nil, dest, visit)
}

// none makes a finding of each row of the query. Its columns fill the %s of row, then of expected.
func (c *checker) none(row, expected, query string) {
	inRow := strings.Count(row, "%s")
	values := make([]string, inRow+strings.Count(expected, "%s"))
	names, texts, dest := make([]string, len(values)), make([]string, len(values)), make([]any, len(values))
	for i := range values {
		names[i] = fmt.Sprint("c", i)
		texts[i], dest[i] = fmt.Sprintf("coalesce(CAST(c%d AS text), 'nothing')", i), &values[i]
	}
	query = fmt.Sprintf("SELECT * FROM (WITH broken (%s) AS (%s) SELECT %s FROM broken) AS findings",
		strings.Join(names, ", "), query, strings.Join(texts, ", "))
	c.each(query, dest, func() {
		args := make([]any, len(values))
		for i, value := range values {
			args[i] = value
		}
		c.found(fmt.Sprintf(row, args[:inRow]...), expected, args[inRow:]...)
	})
}

// within is none for the rows of the one query that the other lacks.
func (c *checker) within(row, expected, these, those string) {
	c.none(row, expected, fmt.Sprintf("SELECT * FROM (%s) AS these EXCEPT SELECT * FROM (%s) AS those", these, those))
}

// balance sums two queries' last columns, each named n, by the others, named keys. It is none for
// the keys whose sums differ, each followed by the two sums: first the due one.
func (c *checker) balance(row, expected, keys, due, stored string) {
	c.none(row, expected, fmt.Sprintf(`WITH due (%[1]s, n) AS (%[2]s), stored (%[1]s, n) AS (%[3]s)
		SELECT %[1]s, sum(due), sum(stored)
		FROM (SELECT %[1]s, n AS due, 0 AS stored FROM due UNION ALL SELECT %[1]s, 0, n FROM stored) AS sides
		GROUP BY %[1]s HAVING sum(due) <> sum(stored)`, keys, due, stored))
}

// deadlines checks that each row keeps the latest of the times that events gave it. Both queries
// give an origin and a name. Then given has a time as events spell it, or NULL for never, and
// stored has microseconds, or 0 if no event gave any.
func (c *checker) deadlines(row, given, stored string) {
	var key, last [2]string
	var text string
	var isStored, number, due, kept int64
	finish := func() {
		if due != kept {
			c.found(fmt.Sprintf(row, last[0], last[1]), "should last until %s by its events, not %s", showTime(due), showTime(kept))
		}
		last, due, kept = key, 0, 0
	}
	c.each(fmt.Sprintf(`SELECT * FROM (WITH given (origin, name, time) AS (%s), stored (origin, name, time) AS (%s)
		SELECT origin, name, 0, coalesce(CAST(time AS text), ''), 0 FROM given UNION ALL SELECT origin, name, 1, '', time FROM stored
		) AS sides ORDER BY 1, 2`, given, stored), []any{&key[0], &key[1], &isStored, &text, &number}, func() {
		if key != last {
			finish()
		}
		if isStored == 1 {
			kept = number
		} else if at, err := time.Parse(time.RFC3339Nano, text); err == nil {
			due = max(due, at.UnixMicro(), 1)
		} else {
			due = math.MaxInt64
		}
	})
	finish()
}

func showTime(microseconds int64) string {
	switch microseconds {
	case 0:
		return "(absent)"
	case math.MaxInt64:
		return "(no end)"
	}
	return time.UnixMicro(microseconds).UTC().Format(time.RFC3339Nano)
}
