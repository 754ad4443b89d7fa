package draft

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/policy"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
	"github.com/onefold/onefold/internal/participant/tables/survey"
)

// sampleRows bounds what a scan reads of any table.
const sampleRows = 10_000

// A choice is the drafted rule for a column, and why.
type choice struct {
	rule       policy.Rule
	why, where string
	access     survey.Access
	with       []string
}

func (d *drafter) choose(r survey.Reference) *choice {
	if known := d.choices[r.Column]; known != nil {
		return known
	}
	c := &choice{rule: policy.Move}
	d.choices[r.Column] = c
	switch r.Evidence {
	case survey.Listed:
		c.rule, c.why = policy.Undecided, "This may be a list of account IDs, which onefold does not rewrite. Choose keep, or ignore if it is not."
		return c
	case survey.Polymorphic:
		d.polymorphic(r, c)
	case survey.Named, survey.Likely:
		d.undeclared(r, c)
	}
	if r.Via != nil && r.Via.Parent != d.Accounts {
		parent := r.Via.ParentColumns[slices.Index(r.Via.Columns, r.Column)]
		if above := d.choose(d.references[parent]); above.rule != policy.Move {
			c.rule, c.access, c.why = above.rule, above.access, "These rows share the fate of their parents in "+r.Via.Parent.Name+"."
		}
	}
	if c.rule == policy.Move {
		d.credential(r, c)
	}
	if c.rule == policy.Revoke {
		d.dependents(r.Table, c)
	}
	if r.Table.NoRollback {
		c.rule, c.why = policy.Undecided, "This table cannot roll back. Convert it to InnoDB and choose move, or choose keep."
	}
	return c
}

// undeclared trusts a column that is named after accounts, unless its values say otherwise.
func (d *drafter) undeclared(r survey.Reference, c *choice) {
	held, own := "sample.v", "account."+r.To.SQL
	if r.Column.Kind != r.To.Kind {
		held, own = d.tx.Text(held), d.tx.Text(own)
	}
	sample := fmt.Sprintf("(SELECT DISTINCT v FROM (SELECT %s AS v FROM %s WHERE %[1]s IS NOT NULL LIMIT %[3]d) first_rows) sample", r.Column.SQL, r.Table.From, sampleRows)
	var values, matching int64
	err := d.tx.Attempt(func() {
		values = d.tx.Count(sample)
		matching = d.tx.Count(sample + " WHERE " + held + " IN (SELECT " + own + " FROM " + d.Accounts.From + " account)")
	})
	c.why = fmt.Sprintf("No foreign key. Of %d values sampled, %d are in %s.%s.", values, matching, d.Accounts.Name, r.To.Name)
	if err != nil {
		c.why = "No foreign key, and its values could not be compared with " + d.Accounts.Name + "." + r.To.Name + "."
	}
	if err != nil || matching*2 < values || r.Evidence == survey.Likely && (r.Table != d.Accounts || !survey.Forwarding(r.Column)) {
		c.rule = policy.Undecided
		c.why += " If it refers to accounts, choose move, keep or revoke. If not, choose ignore."
	}
}

func (d *drafter) polymorphic(r survey.Reference, c *choice) {
	var ours, doubtful []string
	column := r.Type.SQL
	if d.readsBare(r.Type) && d.tx.Attempt(func() { d.tx.Any(r.Table.From + " WHERE " + r.Type.Name + " <> " + column + " AND 1 = 0") }) == nil {
		column = r.Type.Name
	}
	if r.Type.Kind == catalog.Text {
		for _, value := range d.typesIn(r.Table, r.Type) {
			if is, may := survey.NamesAccounts(value, d.Accounts); is {
				ours = append(ours, value)
			} else if may {
				doubtful = append(doubtful, value)
			}
		}
	}
	c.why = "Polymorphic: " + r.Type.Name + " says what it names."
	if ours == nil {
		ours, c.why = survey.TypeNames(d.Accounts), c.why+" No row names an account yet, so check the spelling."
		if !strings.Contains(strings.ToLower(r.Type.Type), "char") && !strings.Contains(strings.ToLower(r.Type.Type), "text") {
			column = d.tx.Text(column) // an enum refuses a value that it lacks
		}
	}
	c.where = column + " IN (" + sqldb.List(ours, func(name string) string { return strings.TrimPrefix(d.tx.Literal(sqldb.Text(name)), plainPrefix(name)) }) + ")"
	if r.Type.Kind != catalog.Text {
		c.rule, c.where = policy.Undecided, ""
		c.why = "Polymorphic: " + r.Type.Name + " says what it names. Write {rule: move, where: \"" + r.Type.Name + " = …\"} with the code for accounts, or ignore."
	} else if doubtful != nil {
		c.rule = policy.Undecided
		c.why += " These types may be accounts too: " + strings.Join(doubtful, ", ") + ". Complete where and choose move, or choose ignore."
	}
}

// plainPrefix is what a PostgreSQL string without backslashes can do without.
func plainPrefix(text string) string {
	if strings.Contains(text, `\`) {
		return ""
	}
	return "E"
}

// credential revokes the rows that would let the target act with the source's powers.
func (d *drafter) credential(r survey.Reference, c *choice) {
	access := survey.AccessOf(r.Table, d.Accounts)
	holders := slices.DeleteFunc(slices.Clone(r.Table.Columns), func(c *catalog.Column) bool {
		other, refers := d.references[c]
		return !refers || survey.Actor(c) || other.Evidence == survey.Likely
	})
	switch {
	case access == survey.NoAccess:
		if role := survey.MemberRole(r.Table, d.Accounts); role != nil && !survey.Actor(r.Column) {
			c.why = strings.TrimSpace(c.why + " The target takes these over with their " + role.Name + ", which seems to hold only within one group. If it must not, choose revoke.")
		}
	case survey.Actor(r.Column) && (len(holders) > 0 || access == survey.Grant):
	case access == survey.Doubtful:
		c.rule, c.why = policy.Undecided, "If these rows let someone sign in, call an API or act as staff, choose revoke, which deletes them, or keep. If not, choose move."
	case survey.Actor(r.Column):
		c.rule, c.why = policy.Undecided, "If these credentials act as the account that made them, choose revoke. If they are a team's, choose move."
	default:
		c.rule, c.access = policy.Revoke, access
		c.why = strings.TrimSpace(c.why + " " + map[survey.Access]string{
			survey.Session: "Sessions: both accounts' are deleted, and never return.",
			survey.Token:   "Credentials or pending requests: the source's are deleted, and never return.",
			survey.Grant:   "Roles or ways to sign in: the target does not inherit them. Undo gives them back.",
		}[access])
	}
}

// dependents lists what a revocation deletes besides, and doubts it unless that is the credential's own.
func (d *drafter) dependents(t *catalog.Table, c *choice) {
	var doubtful []string
	for _, fk := range survey.Dependents(t, d.Accounts) {
		if fk.Child == t || slices.Contains(c.with, fk.Child.Name) {
			continue
		}
		if c.with = append(c.with, fk.Child.Name); !survey.PartOf(fk, d.Accounts) {
			doubtful = append(doubtful, fk.Child.Name)
		}
	}
	if doubtful != nil {
		c.rule = policy.Undecided
		c.why += " That would delete their rows in " + strings.Join(doubtful, ", ") +
			" too. Choose revoke to accept that, or add where and set to mark them revoked instead."
	}
}

func (d *drafter) column(r survey.Reference, c *choice) {
	if c.why != "" {
		d.comment("%s", c.why)
	}
	rule := func(name string) {
		if c.rule == policy.Undecided {
			d.mark(name)
		} else {
			d.field(name, string(c.rule))
		}
	}
	guessed := r.To != d.ID && r.Evidence != survey.Declared
	if !guessed && c.where == "" && c.with == nil && c.access != survey.Session && c.access != survey.Grant {
		rule(r.Column.Name)
		return
	}
	d.nest(r.Column.Name, func() {
		if rule("rule"); guessed {
			d.field("references", r.To.Name)
		}
		if c.where != "" {
			d.field("where", c.where)
		}
		if c.access == survey.Session {
			d.line("both_sides: true")
		}
		if c.access == survey.Grant {
			d.line("restore: true")
		}
		if c.with != nil {
			d.line("with: %s", list(c.with))
		}
	})
}
