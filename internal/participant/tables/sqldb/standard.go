package sqldb

import (
	"fmt"
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
)

// standard is what at least two of the dialects share.
type standard struct{}

func (standard) Quote(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }

func (standard) Text(expression string) string { return "CAST(" + expression + " AS TEXT)" }

func (standard) ForUpdate() string { return " FOR UPDATE" }

func (standard) Verbatim() string { return "" }

func (standard) Strictly() string { return "" }

func (standard) OrSet(key, assignment string) string {
	return " ON CONFLICT (" + key + ") DO UPDATE SET " + assignment
}

func (standard) Returning(column, _, _ string) string { return " RETURNING " + column }

func (standard) Parameter(number int) string { return fmt.Sprint("$", number) }

func (standard) Storage() (identifier, text, options string) { return "TEXT", "TEXT", "" }

// escapes is for the strings in which a backslash counts: PostgreSQL's after E, and MySQL's in the
// mode that its begin sets. Both are safe in UTF-8.
var escapes = strings.NewReplacer(`\`, `\\`, `'`, `''`)

// Columns returns the columns' quoted names, with commas.
func Columns(columns []*catalog.Column) string {
	return List(columns, func(c *catalog.Column) string { return c.SQL })
}

func tupleList(tuples [][]string) string {
	return List(tuples, func(tuple []string) string { return "(" + strings.Join(tuple, ", ") + ")" })
}
