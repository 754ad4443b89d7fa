package plan

import (
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/policy"
	"github.com/onefold/onefold/internal/participant/tables/survey"
)

// check finds what the policy leaves open, once all its rules are known.
func (b *binder) check(p *policy.Policy) {
	colliding := b.Colliding()
	for _, t := range b.Schema.Sorted() {
		rules := b.Of(t)
		for _, c := range t.Columns {
			if r, refers := b.references[c]; refers && b.ruled[c].Rule == "" {
				b.gap(0, "%s.%s %s accounts, and has no rule: add one under tables (a new scan drafts it)", t.Name, c.Name,
					map[bool]string{true: "refers to", false: "may refer to"}[r.Evidence == survey.Declared])
			}
		}
		if why := Doubt(t, colliding[t]); why != "" && rules.OnConflict == "" {
			b.gap(rules.line, "rows of %s can collide, and %s: give it on_conflict", t.Name, why)
		}
	}
	if balances := survey.Balances(b.Accounts); len(balances) > 0 && !p.Accounts.SumDecided {
		b.gap(p.Accounts.Table.Line, "%s holds %s, which would stay with the source: list what to add up in accounts.sum, or write sum: []",
			b.Accounts.Name, strings.Join(catalog.Names(balances), ", "))
	}
	b.Rules = slices.DeleteFunc(b.Rules, func(r *Rule) bool {
		before := len(b.faults)
		b.checkParents(r)
		b.checkDependents(r)
		return len(b.faults) > before
	})
}

// Doubt says why a person must decide which row stays when a table's rows collide on those keys, if so.
func Doubt(t *catalog.Table, keys []*catalog.Key) string {
	switch stakes, position := survey.Stakes(t, keys), survey.Position(t, keys); {
	case len(keys) == 0:
		return ""
	case len(stakes) > 0:
		return "the row that goes holds " + strings.Join(catalog.Names(stakes), ", ")
	case position != nil:
		return "rows that share only their " + position.Name + " are not duplicates"
	case survey.Subscriptions(t):
		return "the row that goes may be a live subscription"
	case survey.Sanctions(t):
		return "the row that goes may be the stricter sanction"
	case slices.ContainsFunc(keys, (*catalog.Key).Excludes):
		return "rows that overlap are not duplicates"
	}
	return ""
}

func (b *binder) checkRule(r *Rule, written policy.Column) {
	line, name := written.Name.Line, r.Table.Name+"."+r.Column.Name
	switch writes := r.Rule == policy.Move || r.Rule == policy.Revoke; {
	case r.Rule == policy.Ignore && r.Evidence == survey.Declared:
		b.fault(line, "%s has a foreign key that leads to accounts, so it cannot be ignored: use keep to leave its rows with the source", name)
	case !writes:
	case r.Table.NoRollback:
		b.fault(line, "%s cannot roll back, so a merge could stop halfway: convert it to InnoDB, or use keep", r.Table.Name)
	case r.Column.Generated != "" || r.Column == b.ID:
		b.fault(line, "%s is generated or is the account ID itself, so it cannot change: remove its rule", name)
	case r.Evidence == survey.Listed:
		b.fault(line, "%s is a list, which onefold does not rewrite: use keep, and resolve its IDs when you read them", name)
	case r.Evidence == survey.Polymorphic && r.Where == "":
		b.gap(line, "%s names different things by %s: add where, a condition that picks the rows about accounts, such as \"%[2]s = 'User'\"", name, r.Type.Name)
	case r.Rule == policy.Revoke && r.Table == b.Accounts && r.Set == nil:
		b.fault(line, "revoking %s would delete accounts: use move or keep", name)
	case r.To == b.ID && r.Evidence != survey.Declared && (r.Column.Kind == catalog.Time || r.Column.Kind == catalog.Boolean):
		b.fault(line, "%s is %s, which cannot hold an account ID: remove its rule", name, r.Column.Type)
	}
}

func (b *binder) checkPair(t *catalog.Table, pair survey.Pair, line int) {
	first, second := pair.Columns[0], pair.Columns[1]
	switch {
	case pair.OnSelf == policy.ClearSelf && !second.Nullable:
		b.fault(line, "clear sets the pair's second column to NULL, which %s.%s cannot be: swap the two, or use drop or keep", t.Name, second.Name)
	case pair.OnSelf == policy.DropSelf && t == b.Accounts:
		b.fault(line, "drop would delete the target's account: use clear, keep or allow")
	case pair.Ordered && slices.Contains(t.Identity, first) != slices.Contains(t.Identity, second):
		b.fault(line, "only one of the ordered columns is in the primary key of %s, so they cannot change places: remove ordered", t.Name)
	}
}

// checkParents refuses to part rows whose foreign key holds the account.
func (b *binder) checkParents(r *Rule) {
	for _, fk := range r.Table.Parents {
		i := slices.Index(fk.Columns, r.Column)
		if i < 0 || fk.Parent == b.Accounts || r.Rule == policy.Revoke && r.Set == nil {
			continue
		}
		parent := b.ruled[fk.ParentColumns[i]]
		if parent.Rule != "" && parent.Rule != policy.Undecided && (parent.Rule == policy.Move) != (r.Rule == policy.Move) {
			b.fault(b.ruled[r.Column].Name.Line, "%s.%s says %s, but its foreign key leads to %s.%s, which says %s: give both the same rule",
				r.Table.Name, r.Column.Name, r.Rule, fk.Parent.Name, fk.ParentColumns[i].Name, parent.Rule)
		}
	}
}

// checkDependents makes sure that a person has seen what else a revocation deletes.
func (b *binder) checkDependents(r *Rule) {
	if r.Rule != policy.Revoke || r.Set != nil {
		return
	}
	written, allowed := b.ruled[r.Column], []*catalog.Table{r.Table}
	for _, name := range written.With {
		allowed = append(allowed, b.findTable(name))
	}
	for _, fk := range survey.Dependents(r.Table, b.Accounts) {
		if !slices.Contains(allowed, fk.Child) {
			allowed = append(allowed, fk.Child)
			b.gap(written.Name.Line, "revoking rows of %s would delete their rows in %s: allow that by adding it to with, or revoke by set", r.Table.Name, fk.Child.Name)
		}
	}
}
