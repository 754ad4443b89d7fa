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
		return !survey.Restriction(c) && (t != d.Accounts || !survey.Status(c) && !survey.Enabling(c)) || d.references[c].To != nil || slices.Contains(t.Identity, c)
	})
	if len(columns) == 0 {
		return
	}
	d.comment("If either account is restricted, the survivor is.")
	d.nest(field, func() {
		for _, c := range columns {
			source, target := d.of("source", c), d.of("target", c)
			when := fmt.Sprintf("%s > %s OR %[2]s IS NULL", source, target)
			switch endless := d.endless(c, columns); {
			case survey.Status(c):
				when = fmt.Sprintf("LOWER(%s) IN %s AND LOWER(COALESCE(%s, '')) <> 'banned'", d.tx.Text(source), restrictedStates, d.tx.Text(target))
			case survey.Enabling(c):
				d.comment("Remove this if %s only says that an account is dormant or unconfirmed.", c.Name)
				when = "NOT (" + isSet(c, source) + ")"
			case endless != nil:
				d.comment("A restriction without an end outlasts every other.")
				when = strings.Join(endless, " OR ") + " THEN NULL WHEN " + when
			}
			d.field(c.Name, "CASE WHEN "+when+" THEN "+source+" ELSE "+target+" END")
		}
	})
}

// endless returns the conditions under which either account has the restriction that a column ends, and no end.
func (d *drafter) endless(end *catalog.Column, columns []*catalog.Column) (conditions []string) {
	if !survey.Expiry(end) || !end.Nullable {
		return nil
	}
	state := survey.RestrictedState(end)
	for _, c := range columns {
		for _, side := range []string{"source", "target"} {
			open := " AND " + d.of(side, end) + " IS NULL"
			if survey.Status(c) {
				conditions = append(conditions, "LOWER("+d.tx.Text(d.of(side, c))+") = '"+state+"'"+open)
			} else if survey.RestrictedState(c) == state && !survey.Expiry(c) {
				conditions = append(conditions, isSet(c, d.of(side, c))+open)
			}
		}
	}
	return conditions
}

// isSet is the condition that a flag, or the time at which something began, says yes.
func isSet(c *catalog.Column, sql string) string {
	switch c.Kind {
	case catalog.Boolean:
		return sql
	case catalog.Integer:
		return sql + " <> 0"
	}
	return sql + " IS NOT NULL"
}
