package rewrite

import (
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
	"github.com/onefold/onefold/internal/participant/tables/plan"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
	"github.com/onefold/onefold/internal/rules/id"
)

// An account is the values of an account's row that other tables hold. It is nil if there is no row.
type account map[*catalog.Column]sqldb.Value

var (
	integerPattern = regexp.MustCompile(`^(0|-?[1-9][0-9]*)$`)
	uuidPattern    = regexp.MustCompile(`^(?i)[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}$`)
)

// account reads an account's row. The ID must be the row's own, not one that a database would
// convert to it, as MySQL does "7 dwarfs" to 7.
func (w *work) account(accountID id.Account) account {
	p, text := w.plan, string(accountID)
	columns := []*catalog.Column{p.ID}
	for _, r := range p.Rules {
		columns = append(without(columns, r.To), r.To)
		for _, pair := range r.Scope {
			columns = append(without(columns, pair[1]), pair[1])
		}
	}
	spellings := []sqldb.Value{as(p.ID, sqldb.Text(text))}
	if raw, err := hex.DecodeString(strings.ReplaceAll(text, "-", "")); p.ID.Kind == catalog.Binary && err == nil {
		spellings = append(spellings, sqldb.Bytes(raw))
	} else if p.ID.Type == "" && integerPattern.MatchString(text) {
		spellings = append(spellings, sqldb.Number(text))
	}
	var found account
	for _, v := range spellings {
		var rows [][]sqldb.Value
		if v != sqldb.Null { // a number out of the column's range is refused, and names no row
			w.Allowed(func() {
				rows = w.Values("SELECT "+w.read(columns)+" FROM "+p.Accounts.From+" WHERE "+w.is(p.ID, v)+" LIMIT 2", columns)
			})
		}
		for _, values := range rows {
			if found != nil {
				sqldb.Fail(fmt.Errorf("several rows of %s have one account ID: name a unique column in accounts.id", p.Accounts.Name))
			}
			found = account{}
			for i, c := range columns {
				found[c] = values[i]
			}
		}
	}
	return found
}

// as returns a value in the form that a column holds it, or Null if it cannot.
func as(c *catalog.Column, v sqldb.Value) sqldb.Value {
	switch text := v.String(); {
	case v == sqldb.Null || v.IsBytes():
		return v
	case c.Kind.Numeric() && integerPattern.MatchString(text):
		return sqldb.Number(text)
	case c.Kind.Numeric() && v == sqldb.Text(text), c.Kind == catalog.UUID && !uuidPattern.MatchString(text):
		return sqldb.Null
	case c.Kind == catalog.Text:
		return sqldb.Text(text)
	}
	return v
}

func (w *work) rowOf(a account) string { return w.is(w.plan.ID, a[w.plan.ID]) }

// changeOf returns a rule's column with its values for the two accounts, and the rule's other conditions.
func (w *work) changeOf(r *plan.Rule, source, target account) (c change, where string) {
	conditions := []string{r.Where}
	for _, pair := range r.Scope {
		conditions = append(conditions, w.is(pair[0], source[pair[1]]))
	}
	return change{r.Column, as(r.Column, source[r.To]), as(r.Column, target[r.To])}, and(conditions...)
}

// sumAccounts moves balances from the source's own row to the target's.
func (w *work) sumAccounts(source, target account) {
	t, summed := w.plan.Accounts, w.plan.Sum
	if summed == nil {
		return
	}
	w.lock(query{table: t, where: or(w.rowOf(source), w.rowOf(target))})
	var emptied []assignment
	for _, c := range summed {
		emptied = append(emptied, assignment{Column: c, SQL: fmt.Sprintf("source.%s - source.%[1]s", c.SQL)})
	}
	both := w.sideBySide(t, w.rowOf(source), w.rowOf(target))
	totals, zeroes := w.evaluate(sums(summed), both), w.evaluate(emptied, both)
	w.record(entry{Edited: append(w.edit(t, w.rowOf(target), totals, summed), w.edit(t, w.rowOf(source), zeroes, summed)...)})
}

// setAccounts computes both rows' new values from their old ones. The source's change first, so the
// target can take over a unique value.
func (w *work) setAccounts(source, target account) {
	p := w.plan
	w.lock(query{table: p.Accounts, where: or(w.rowOf(source), w.rowOf(target))})
	both := w.sideBySide(p.Accounts, w.rowOf(source), w.rowOf(target))
	forSource, forTarget := w.evaluate(p.SetSource, both), w.evaluate(p.SetTarget, both)
	w.record(entry{Edited: w.edit(p.Accounts, w.rowOf(source), forSource, nil)})
	w.record(entry{Edited: w.edit(p.Accounts, w.rowOf(target), forTarget, nil)})
}
