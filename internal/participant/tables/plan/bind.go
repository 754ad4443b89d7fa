package plan

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/policy"
	"github.com/onefold/onefold/internal/participant/tables/survey"
)

type binder struct {
	*Plan
	references map[*catalog.Column]survey.Reference
	// ruled has each column's rule as it was written.
	ruled  map[*catalog.Column]policy.Column
	faults policy.Faults
}

// Bind returns the plan, and the faults that forbid a merge by it. The plan leaves out whatever is at
// fault, so an undo can still use it. It is nil if the accounts table is not found.
func Bind(p *policy.Policy, schema catalog.Schema) (*Plan, policy.Faults) {
	b := &binder{
		Plan:  &Plan{Schema: schema, Blockers: p.Blockers, tables: map[*catalog.Table]*Table{}},
		ruled: map[*catalog.Column]policy.Column{}, faults: slices.Clone(p.Marks),
	}
	if !b.accounts(p.Accounts) {
		return nil, b.faults
	}
	for _, blocker := range p.Blockers {
		b.probe(blocker.When, b.Accounts, true, nil)
	}
	b.references = survey.References(schema, b.Accounts, b.ID)
	for _, t := range p.Tables {
		b.table(t)
	}
	b.check(p)
	b.order()
	slices.SortStableFunc(b.faults, func(a, b policy.Fault) int { return cmp.Compare(a.Line, b.Line) })
	return b.Plan, b.faults
}

func (b *binder) fault(line int, format string, args ...any) {
	b.faults = append(b.faults, policy.Fault{Line: line, Message: fmt.Sprintf(format, args...)})
}

func (b *binder) gap(line int, format string, args ...any) {
	b.fault(line, format, args...)
	b.faults[len(b.faults)-1].Gap = true
}

func (b *binder) findTable(name policy.Word) *catalog.Table {
	t := Find(b.Schema, name.Text)
	if t == nil {
		b.fault(name.Line, "the database has no table %q: correct the name, or remove it", name.Text)
	}
	return t
}

func (b *binder) column(t *catalog.Table, name policy.Word) *catalog.Column {
	c := t.Column(name.Text)
	if c == nil {
		b.fault(name.Line, "%s has no column %q: correct the name, or remove it", t.Name, name.Text)
	}
	return c
}

func (b *binder) columns(t *catalog.Table, names []policy.Word) (columns []*catalog.Column) {
	for _, name := range names {
		if c := b.column(t, name); c != nil {
			columns = append(columns, c)
		}
	}
	return columns
}

// settable returns the column if an expression may set it.
func (b *binder) settable(t *catalog.Table, name policy.Word) *catalog.Column {
	c := b.column(t, name)
	if c != nil && (c.Generated != "" || c == b.ID || slices.Contains(t.Identity, c)) {
		b.fault(name.Line, "%s.%s is generated or names its row, so it cannot be set: remove it", t.Name, c.Name)
		return nil
	}
	return c
}

func (b *binder) sums(t *catalog.Table, names []policy.Word) (columns []*catalog.Column) {
	for _, name := range names {
		if c := b.settable(t, name); c != nil && !c.Kind.Numeric() && c.Type != "" {
			b.fault(name.Line, "%s.%s is %s, which cannot be summed: combine it with set", t.Name, c.Name, c.Type)
		} else if c != nil && t.InKey(c) {
			b.fault(name.Line, "%s.%s is part of a unique key, so it cannot be summed: remove it", t.Name, c.Name)
		} else if c != nil {
			columns = append(columns, c)
		}
	}
	return columns
}

func (b *binder) assignments(t *catalog.Table, written []policy.Assignment, paired bool, summed []*catalog.Column) (bound []Assignment) {
	for _, a := range written {
		if c := b.settable(t, a.Column); slices.Contains(summed, c) {
			b.fault(a.Column.Line, "%s.%s is both summed and set: remove one", t.Name, c.Name)
		} else if c != nil {
			bound = append(bound, Assignment{c, b.probe(a.SQL, t, paired, c)})
		}
	}
	return bound
}

// probe returns the policy's SQL as one term, and has it checked later.
func (b *binder) probe(sql policy.Word, t *catalog.Table, paired bool, into *catalog.Column) string {
	if sql.Text == "" {
		return ""
	}
	tokens := catalog.Tokens(Term(sql.Text))
	if _, rest := catalog.Group(tokens); len(rest) > 0 || slices.ContainsFunc(tokens, func(t catalog.Token) bool { return t.Is(";") }) {
		b.fault(sql.Line, "this is not one SQL expression: remove any semicolon, and match the parentheses")
		return ""
	}
	b.Probes = append(b.Probes, Probe{sql, t, paired, into})
	return Term(sql.Text)
}

// Term encloses an expression, even one that ends in a comment.
func Term(sql string) string { return "(" + sql + "\n)" }

func (b *binder) accounts(a policy.Accounts) bool {
	if b.Accounts = b.findTable(a.Table); b.Accounts == nil {
		return false
	}
	if b.ID = IDOf(b.Accounts); a.ID.Text != "" {
		b.ID = b.column(b.Accounts, a.ID)
	} else if b.ID == nil {
		b.fault(a.Table.Line, "%s has no primary key of one column: name the column of account IDs in accounts.id", b.Accounts.Name)
	}
	b.Sum = b.sums(b.Accounts, a.Sum)
	b.SetSource = b.assignments(b.Accounts, a.SetSource, true, b.Sum)
	b.SetTarget = b.assignments(b.Accounts, a.SetTarget, true, b.Sum)
	return b.ID != nil
}

func (b *binder) table(written policy.Table) {
	t := b.findTable(written.Name)
	if t == nil {
		return
	}
	if first := b.tables[t]; first != nil {
		b.fault(written.Name.Line, "%s has rules on line %d too: join them", t.Name, first.line)
		return
	}
	rules := b.Of(t)
	b.tables[t], rules.line = rules, written.Name.Line
	rules.Label, rules.OnConflict = cmp.Or(written.Label, rules.Label), written.OnConflict
	rules.Sum, rules.IgnoreEdits = b.sums(t, written.Sum), b.columns(t, written.IgnoreEdits)
	rules.Set, rules.Demote = b.assignments(t, written.Set, true, rules.Sum), b.assignments(t, written.Demote, false, nil)
	for _, declared := range written.Keys {
		key := catalog.KeyOf("the policy's key", b.columns(t, declared.Columns)...)
		key.Where, key.Declared = b.probe(declared.Where, t, false, nil), true
		rules.Keys = append(slices.Clip(rules.Keys), key)
	}
	for _, pair := range written.Pairs {
		if columns := b.columns(t, pair.Columns[:]); len(columns) == 2 {
			rules.pairs = append(rules.pairs, survey.Pair{Columns: [2]*catalog.Column(columns), OnSelf: pair.OnSelf, Ordered: pair.Ordered})
			b.checkPair(t, rules.pairs[len(rules.pairs)-1], pair.Columns[0].Line)
		}
	}
	for _, column := range written.Columns {
		if c := b.column(t, column.Name); c != nil {
			b.rule(t, c, column)
		}
	}
}

func (b *binder) rule(t *catalog.Table, c *catalog.Column, written policy.Column) {
	b.ruled[c] = written
	before := len(b.faults)
	r := &Rule{Reference: b.references[c], Rule: written.Rule, BothSides: written.BothSides, Restore: written.Restore}
	if r.Table == nil {
		r.Reference = survey.Reference{Table: t, Column: c, To: b.ID, Evidence: survey.Likely}
	}
	if written.References.Text != "" {
		r.To = b.column(b.Accounts, written.References)
	}
	r.Where, r.Set = b.probe(written.Where, t, false, nil), b.assignments(t, written.Set, false, nil)
	if r.To != nil {
		b.checkRule(r, written)
	}
	if len(b.faults) == before && r.Rule != policy.Ignore && r.Rule != policy.Undecided && (r.Evidence != survey.Listed || r.Rule != policy.Keep) {
		b.Rules = append(b.Rules, r)
	}
}
