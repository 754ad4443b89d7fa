// Package draft writes the first version of a policy, with a comment for each choice.
package draft

import (
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/plan"
	"github.com/onefold/onefold/internal/participant/tables/policy"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
	"github.com/onefold/onefold/internal/participant/tables/survey"
)

type drafter struct {
	text
	tx *sqldb.Tx
	// Plan has a rule for every reference, with the undecided ones taken as moves.
	*plan.Plan
	references map[*catalog.Column]survey.Reference
	choices    map[*catalog.Column]*choice
	types      map[*catalog.Column][]string
}

// Write returns a draft for the schema. It samples the columns that have no foreign key.
func Write(tx *sqldb.Tx, schema catalog.Schema, accounts *catalog.Table, id *catalog.Column) []byte {
	d := &drafter{tx: tx, Plan: &plan.Plan{Schema: schema, Accounts: accounts, ID: id},
		references: survey.References(schema, accounts, id), choices: map[*catalog.Column]*choice{}, types: map[*catalog.Column][]string{}}
	for _, t := range schema.Sorted() {
		for _, c := range t.Columns {
			if r, refers := d.references[c]; refers {
				rule := &plan.Rule{Reference: r, Rule: d.choose(r).rule}
				if rule.Rule == policy.Undecided && r.Evidence != survey.Listed {
					rule.Rule = policy.Move
				}
				d.Rules = append(d.Rules, rule)
			}
		}
	}

	d.comment(`What a merge of two accounts does to this database. The source's rows go to the target, which survives.
		Read every rule, then run "onefold tables check" and "onefold tables try". docs/policy.md is the reference.`)
	d.blank()
	d.nest("accounts", d.accounts)
	d.blank()
	d.blockers()
	d.blank()
	d.nest("tables", func() {
		colliding, start := d.Colliding(), len(d.lines)
		for _, t := range schema.Sorted() {
			rules := slices.DeleteFunc(slices.Clone(d.Rules), func(r *plan.Rule) bool { return r.Table != t })
			if len(rules) == 0 && colliding[t] == nil {
				continue
			}
			if len(d.lines) > start {
				d.blank()
			}
			d.nest(t.Name, func() { d.table(t, rules, colliding[t]) })
		}
	})
	return []byte(strings.Join(d.lines, "\n") + "\n")
}

func (d *drafter) accounts() {
	t := d.Accounts
	d.field("table", t.Name)
	d.field("id", d.ID.Name)
	if balances := survey.Balances(t); len(balances) > 0 {
		d.comment("An account's own row seems to hold value. Write %s to move it to the target, or [] to leave it.", columnList(balances...))
		d.mark("sum")
	}
	d.comment("The source's row stays, with its password and its privileges: let nobody sign in to it. Its columns, and the target's, can be set to SQL over both rows.")
	forwarding := slices.IndexFunc(t.Columns, func(c *catalog.Column) bool { return d.references[c].To != nil && survey.Forwarding(c) })
	if forwarding >= 0 {
		c := t.Columns[forwarding]
		d.nest("set_source", func() { d.field(c.Name, d.of("target", d.references[c].To)) })
	} else {
		d.line("# set_source: {merged_into_id: %s}", scalar(d.of("target", d.ID)))
	}
	d.stricter(t, "set_target")
}

func (d *drafter) blockers() {
	d.comment("A merge is refused while one of these conditions holds, and the customer is shown its message.")
	d.nest("blockers", func() {
		colliding, before := d.Colliding(), len(d.lines)
		for _, t := range d.Schema.Sorted() {
			if losses := d.subscriptionLosses(t, colliding[t]); losses != nil {
				d.line("- message: The old account has a live subscription that cannot move. Cancel it first.")
				d.line("  when: %s", scalar(strings.Join(losses, " OR ")))
			}
		}
		if len(d.lines) > before {
			return
		}
		table, column := "subscriptions", "user_id"
		for _, r := range d.Rules {
			if survey.Subscriptions(r.Table) && r.Evidence == survey.Declared {
				table, column = r.Table.Name, r.Column.Name
			}
		}
		d.line("# - message: Both accounts have a live subscription. Cancel one first.")
		d.line("#   when: %s", scalar("(SELECT COUNT(DISTINCT "+column+") FROM "+table+" WHERE status = 'active' AND "+
			column+" IN ("+d.of("source", d.ID)+", "+d.of("target", d.ID)+")) = 2"))
	})
}

func (d *drafter) table(t *catalog.Table, rules []*plan.Rule, keys []*catalog.Key) {
	d.field("label", survey.Label(t.Bare))
	if len(rules) > 0 {
		d.nest("columns", func() {
			for _, r := range rules {
				d.column(r.Reference, d.choose(r.Reference))
			}
		})
	}
	var moving []*catalog.Column
	var pairs []survey.Pair
	for _, r := range rules {
		if r.Rule != policy.Move {
			continue
		}
		moving = append(moving, r.Column)
		for _, partner := range d.Partners(r) {
			if pair := d.Pair(t, r.Column, partner.Column); !slices.Contains(pairs, pair) {
				pairs = append(pairs, pair)
			}
		}
	}
	for _, check := range t.Checks {
		if slices.ContainsFunc(t.Reads(check), func(c *catalog.Column) bool { return slices.Contains(moving, c) }) {
			d.comment("A moved row must still meet the check %s.", check)
		}
	}
	d.pairs(pairs)
	if len(keys) > 0 {
		d.conflicts(t, keys)
	} else if subject := survey.OncePer(t, d.Accounts); subject != nil && len(moving) == 1 && rules[0].Evidence != survey.Polymorphic {
		d.comment("No constraint says that an account has only one such row. If so, declare it:")
		d.line("# keys: [%s]", columnList(subject, moving[0]))
	}
}

func (d *drafter) pairs(pairs []survey.Pair) {
	if len(pairs) == 0 {
		return
	}
	d.comment("A row that would name the survivor twice: drop it, clear its second column, keep it with the source, or allow it.")
	d.nest("pairs", func() {
		for _, pair := range pairs {
			ordered := ""
			if pair.Ordered {
				ordered = ", ordered: true"
			}
			d.line("- {columns: %s, on_self: %s%s}", columnList(pair.Columns[:]...), pair.OnSelf, ordered)
		}
	})
}
