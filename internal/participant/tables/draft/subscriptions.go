package draft

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/plan"
	"github.com/onefold/onefold/internal/participant/tables/policy"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
	"github.com/onefold/onefold/internal/participant/tables/survey"
)

const endedStates = "('canceled', 'cancelled', 'expired', 'ended', 'inactive', 'incomplete_expired')"

// subscriptionLosses returns the conditions under which a collision would delete a live subscription.
// It returns nil for other tables, and if one of the keys is beyond it.
func (d *drafter) subscriptionLosses(t *catalog.Table, keys []*catalog.Key) (conditions []string) {
	if !survey.Subscriptions(t) {
		return nil
	}
	for _, key := range keys {
		var columns []*catalog.Column
		for _, term := range key.Terms {
			columns = append(columns, term.Column)
		}
		holders := slices.DeleteFunc(slices.Clone(d.Rules), func(r *plan.Rule) bool {
			return r.Rule != policy.Move || !slices.Contains(columns, r.Column) || r.Evidence == survey.Polymorphic || r.Column.Kind != r.To.Kind
		})
		if len(holders) == 0 || slices.Contains(columns, nil) || key.Excludes() {
			return nil
		}
		for _, r := range holders {
			rowsOf := func(side string) string {
				rows := t.From + " WHERE " + r.Column.SQL + " = " + d.of(side, r.To)
				if key.Where != "" {
					rows += " AND (" + key.Where + ")"
				}
				return rows
			}
			collides := "EXISTS (SELECT 1 FROM " + rowsOf("target") + ")"
			if rest := slices.DeleteFunc(slices.Clone(columns), func(c *catalog.Column) bool { return c == r.Column }); len(rest) > 0 {
				collides = fmt.Sprintf("(%s) IN (SELECT %[1]s FROM %s)", sqldb.Columns(rest), rowsOf("target"))
			}
			conditions = append(conditions, "EXISTS (SELECT 1 FROM "+strings.Join(append([]string{rowsOf("source"), collides}, d.live(t)...), " AND ")+")")
		}
	}
	return conditions
}

// live returns the conditions that a subscription is neither over nor free, as far as its columns tell.
func (d *drafter) live(t *catalog.Table) (conditions []string) {
	for _, c := range t.Columns {
		switch text := "LOWER(COALESCE(" + d.tx.Text(c.SQL) + ", ''))"; {
		case survey.Status(c):
			conditions = append(conditions, text+" NOT IN "+endedStates)
		case survey.PlanName(c):
			conditions = append(conditions, text+" <> 'free'")
		case survey.Enabling(c):
			conditions = append(conditions, isSet(c, c.SQL))
		}
	}
	return conditions
}
