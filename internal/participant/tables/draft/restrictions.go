package draft

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/survey"
)

const restrictedStates = "('banned', 'suspended', 'blocked', 'locked', 'frozen', 'disabled')"

var bareName = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)

// of names a column of the source or target row.
func (d *drafter) of(side string, c *catalog.Column) string {
	if d.readsBare(c) {
		return side + "." + c.Name
	}
	return side + "." + c.SQL
}

// readsBare asks the database whether it understands the column's name without quotes.
func (d *drafter) readsBare(c *catalog.Column) bool {
	return bareName.MatchString(c.Name) && d.tx.Attempt(func() {
		d.tx.Any(fmt.Sprintf("(SELECT 1 AS %s) t WHERE t.%s = 1", c.SQL, c.Name))
	}) == nil
}

// stricter makes the row that stays as restricted as the stricter of the two.
func (d *drafter) stricter(t *catalog.Table, field string) {
	columns := slices.DeleteFunc(t.Stored(), func(c *catalog.Column) bool {
		return !survey.Restriction(c) && (t != d.Accounts || !survey.Status(c)) || d.references[c].To != nil || slices.Contains(t.Identity, c)
	})
	if len(columns) == 0 {
		return
	}
	d.comment("If either account is restricted, the survivor is.")
	d.nest(field, func() {
		for _, c := range columns {
			condition := "{source} > {target} OR {target} IS NULL"
			if survey.Status(c) {
				condition = fmt.Sprintf("LOWER(%s) IN %s AND LOWER(COALESCE(%s, '')) <> 'banned'", d.tx.Text("{source}"), restrictedStates, d.tx.Text("{target}"))
			}
			// A ban without an end is stricter than any date.
			endless := ""
			if i := slices.IndexFunc(columns, func(flag *catalog.Column) bool { return survey.Ends(c, flag) }); i >= 0 {
				endless = fmt.Sprintf("WHEN %s AND {source} IS NULL OR %s AND {target} IS NULL THEN NULL ", d.of("source", columns[i]), d.of("target", columns[i]))
			}
			d.field(c.Name, strings.NewReplacer("{source}", d.of("source", c), "{target}", d.of("target", c)).Replace(
				"CASE "+endless+"WHEN "+condition+" THEN {source} ELSE {target} END"))
		}
	})
}
