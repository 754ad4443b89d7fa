package tables_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/participant/tables"
	"github.com/onefold/onefold/internal/participant/tables/sqldb"
	"github.com/onefold/onefold/internal/participant/tables/tablestest"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

// users is the accounts table of most tests, which merge 1 into 2 and leave 3 and 4 alone.
const users = `CREATE TABLE users (id INTEGER PRIMARY KEY); INSERT INTO users VALUES (1), (2), (3), (4);`

// A shop is a company whose database takes part in merges.
type shop struct {
	*tablestest.Company
	policy   string
	database *tables.Database
}

func each(t *testing.T, script string, test func(t *testing.T, s *shop), kinds ...tablestest.Kind) {
	tablestest.Each(t, func(t *testing.T, c *tablestest.Company) {
		c.Exec(script)
		test(t, &shop{Company: c})
	}, kinds...)
}

func (s *shop) must(err error) {
	s.T.Helper()
	if err != nil {
		s.T.Fatalf("%v\nunder the policy:\n%s", err, s.policy)
	}
}

// scan drafts a policy, and makes in it the replacements that a person would.
func (s *shop) scan(accounts string, oldNew ...string) string {
	s.T.Helper()
	text, err := tables.Scan(s.T.Context(), s.DSN, accounts, "")
	s.must(err)
	s.policy = string(text)
	for i := 0; i < len(oldNew); i += 2 {
		if !strings.Contains(s.policy, oldNew[i]) {
			s.T.Fatalf("the draft lacks %q:\n%s", oldNew[i], s.policy)
		}
		s.policy = strings.ReplaceAll(s.policy, oldNew[i], oldNew[i+1])
	}
	return s.policy
}

func (s *shop) open(policy string) (err error) {
	s.policy = s.Dialect(policy)
	database, err := tables.Open(s.DSN, []byte(s.policy))
	if err != nil {
		return err
	}
	s.T.Cleanup(func() { _ = database.Close() })
	s.database, database.PageRows = database, 3
	return database.Install(s.T.Context())
}

// use puts a policy to work, in pages of three rows.
func (s *shop) use(policy string) {
	s.T.Helper()
	s.must(s.open(policy))
}

func call(source, target id.Account, earlier ...id.Account) participant.Call {
	return participant.Call{Merge: id.Merge(source + ">" + target), Source: source, Target: target, Side: append([]id.Account{source}, earlier...), Generation: 2, Lease: 1}
}

var oneIntoTwo = call("1", "2")

func (s *shop) finish(page func(*tables.Database, context.Context, participant.Call) (participant.Progress, error), c participant.Call) participant.Progress {
	s.T.Helper()
	for range 1000 {
		progress, err := page(s.database, s.T.Context(), c)
		if s.must(err); progress.Done {
			return progress
		}
	}
	s.T.Fatal("the pages never end")
	return participant.Progress{}
}

func (s *shop) merge(c participant.Call) participant.Progress {
	s.T.Helper()
	return s.finish((*tables.Database).Apply, c)
}

func (s *shop) sweep(c participant.Call) participant.Progress {
	s.T.Helper()
	return s.finish((*tables.Database).Sweep, c)
}

// undo fails the test unless what is left over is that, written as "Posts 1, Wallets 2".
func (s *shop) undo(c participant.Call, unreversed string) {
	s.T.Helper()
	c.Lease++
	if got := counts(s.finish((*tables.Database).Revert, c).Unreversed); got != unreversed {
		s.T.Errorf("undo left %q, want %q", got, unreversed)
	}
}

func counts(list []participant.Count) string {
	return sqldb.List(list, func(c participant.Count) string { return fmt.Sprint(c.Label, " ", c.Items) })
}

// roundTrip checks that a preview and a trial change nothing, that the merge gives each query the
// rows after it, that a sweep finds nothing more, and that undo restores every table.
func (s *shop) roundTrip(c participant.Call, queriesAndRows ...string) {
	s.T.Helper()
	before := s.Dump()
	preview, err := s.database.Preview(s.T.Context(), c)
	if s.must(err); preview.Blockers != nil {
		s.T.Fatalf("blocked by %v", preview.Blockers)
	}
	_, err = s.database.Try(s.T.Context(), c.Source, c.Target)
	s.must(err)
	s.ExpectDump(before)
	merged := s.merge(c)
	for i := 0; i < len(queriesAndRows); i += 2 {
		s.Expect(queriesAndRows[i], queriesAndRows[i+1])
	}
	if swept := s.sweep(c); swept.Items != merged.Items {
		s.T.Errorf("a sweep took the count from %d to %d", merged.Items, swept.Items)
	}
	s.undo(c, "")
	s.ExpectDump(before)
}
