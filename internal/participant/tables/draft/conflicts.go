package draft

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/plan"
	"github.com/onefold/onefold/internal/participant/tables/policy"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
	"github.com/onefold/onefold/internal/participant/tables/survey"
)

func (d *drafter) conflicts(t *catalog.Table, keys []*catalog.Key) {
	d.comment("Two rows can collide on %s.", sqldb.List(keys, (*catalog.Key).Text))
	var children []string
	for _, fk := range t.Children {
		if !slices.Contains(children, fk.Child.Name) {
			children = append(children, fk.Child.Name)
		}
	}
	if children != nil {
		d.comment("The one that stays takes over the other's rows in %s.", strings.Join(children, ", "))
	}
	orphans := d.orphans(t)
	if orphans != nil {
		d.comment("But %s may refer to the one that goes, and would be left pointing at nothing. Add a foreign key, or a blocker.", strings.Join(orphans, ", "))
	}
	switch doubt, stakes, position := plan.Doubt(t, keys), survey.Stakes(t, keys), survey.Position(t, keys); {
	case len(stakes) > 0:
		d.comment("But %s. Choose keep_target, keep_source, or sum with the line below.", doubt)
		d.mark("on_conflict")
		d.line("# sum: %s", columnList(stakes...))
	case position != nil && !slices.Contains(t.Identity, position):
		d.comment("But %s. Choose keep_target, and keep both rows with the line below.", doubt)
		d.mark("on_conflict")
		d.line("# demote: {%s: %s}", scalar(position.Name), scalar(position.SQL+" + 1000"))
	case d.subscriptionLosses(t, keys) != nil && orphans == nil:
		d.comment("A blocker above refuses the merge if the one that goes is live.")
		d.field("on_conflict", string(policy.KeepTarget))
	case doubt != "":
		d.comment("But %s. Choose keep_target or keep_source, and combine the two with set, or add a blocker.", doubt)
		d.mark("on_conflict")
	case orphans != nil:
		d.comment("Then choose keep_target or keep_source.")
		d.mark("on_conflict")
	default:
		d.field("on_conflict", string(policy.KeepTarget))
	}
	d.stricter(t, "set")
	if flags := demotions(t, keys); flags != nil && !survey.Subscriptions(t) {
		d.comment("Rows that share only a flag both stay, and the one that would go loses the flag.")
		d.line("demote: {%s}", strings.Join(flags, ", "))
	}
}

// demotions returns an assignment for each flag that a key holds only while it is set.
func demotions(t *catalog.Table, keys []*catalog.Key) (flags []string) {
	for _, key := range keys {
		for _, c := range t.Reads(key.Text()) {
			if !survey.Flag(c) || t.InKey(c) {
				continue
			}
			name, flag := regexp.QuoteMeta(c.Name), scalar(c.Name)+`: "0"`
			if c.Kind == catalog.Boolean {
				flag = scalar(c.Name) + `: "false"`
			}
			unset := regexp.MustCompile(`(?i)\bNOT\W+` + name + `\b|\b` + name + `\W*((=|IS)\s*(false|0)|(<>|!=|IS NOT)\s*(true|1))\b`)
			if !unset.MatchString(key.Where) && !slices.Contains(flags, flag) {
				flags = append(flags, flag)
			}
		}
	}
	return flags
}

// orphans names the columns that seem to refer to the table's rows without a foreign key.
func (d *drafter) orphans(t *catalog.Table) (names []string) {
	for _, child := range survey.LooseChildren(d.Schema, t) {
		if child.Type == nil && d.references[child.Column].To == nil || child.Type != nil && slices.ContainsFunc(d.typesIn(child.Table, child.Type), func(value string) bool {
			is, _ := survey.NamesAccounts(value, t)
			return is
		}) {
			names = append(names, child.Table.Name+"."+child.Column.Name)
		}
	}
	return names
}

// typesIn returns the values of a polymorphic type. Every one counts, however rare, so it reads the whole column, once.
func (d *drafter) typesIn(t *catalog.Table, c *catalog.Column) []string {
	const mostTypes = 200
	if _, read := d.types[c]; !read {
		d.types[c] = nil
		for _, row := range d.tx.Strings(fmt.Sprintf("SELECT DISTINCT %s FROM %s WHERE %[1]s IS NOT NULL ORDER BY 1 LIMIT %[3]d", c.SQL, t.From, mostTypes)) {
			d.types[c] = append(d.types[c], row[0])
		}
	}
	return d.types[c]
}
