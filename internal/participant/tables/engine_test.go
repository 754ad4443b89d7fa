package tables_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/participant/tables"
	"github.com/onefold/onefold/internal/participant/tables/rewrite"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
)

const posts = users + `CREATE TABLE posts (user_id INTEGER REFERENCES users (id), n INTEGER);`

func TestALowerLeaseWritesNothing(t *testing.T) {
	each(t, posts+`INSERT INTO posts VALUES (1, 1), (1, 2), (1, 3), (1, 4), (3, 1)`, func(t *testing.T, s *shop) {
		s.use(s.scan("users"))
		newer := oneIntoTwo
		newer.Lease++
		_, err := s.database.Apply(t.Context(), newer)
		s.must(err)
		s.undo(call("3", "4"), "") // which overtook its merge
		before := s.Dump()
		for _, c := range []participant.Call{oneIntoTwo, call("3", "4")} {
			for _, page := range []func(context.Context, participant.Call) (participant.Progress, error){s.database.Apply, s.database.Sweep, s.database.Revert} {
				if _, err := page(t.Context(), c); !errors.Is(err, participant.ErrStaleLease) {
					t.Errorf("%s: a stale call got %v", c.Merge, err)
				}
			}
		}
		s.ExpectDump(before)
		if first, repeat := s.merge(newer), s.merge(newer); first.Items != 4 || repeat.Items != 4 {
			t.Errorf("the merge counts %d rows, and its repeat %d", first.Items, repeat.Items)
		}
		s.undo(newer, "")
		s.undo(newer, "")
		newer.Lease = 9
		if _, err := s.database.Apply(t.Context(), newer); err == nil {
			t.Error("an undone merge was applied again")
		}
		s.sweep(newer)
		s.Expect("SELECT user_id, COUNT(*) FROM posts GROUP BY user_id", "1 4; 3 1")
	})
}

func TestAFencedWriteNeverLandsOnAMergedAccount(t *testing.T) {
	each(t, posts, func(t *testing.T, s *shop) {
		s.use(s.scan("users"))
		s.database.PageRows = rewrite.PageRows
		fence, err := tables.Fence(s.DSN)
		s.must(err)
		write := func(beforeCommit func()) {
			tx, err := s.DB.Begin()
			if err != nil {
				t.Error(err)
				return
			}
			var representative int
			if insert, query, two := strings.Cut(fence, ";"); two {
				_, err = tx.Exec(insert, "1", "1")
				err = errors.Join(err, tx.QueryRow(query, "1").Scan(&representative))
			} else {
				err = tx.QueryRow(fence, "1", "1").Scan(&representative)
			}
			if err == nil {
				beforeCommit()
				_, err = tx.Exec(fmt.Sprintf("INSERT INTO posts VALUES (%d, 0)", representative))
			}
			if err = errors.Join(err, tx.Commit()); err != nil {
				t.Error(err)
			}
		}
		// Each merge starts while a transaction is past the fence, and has not written yet.
		for written, c := range []participant.Call{oneIntoTwo, call("2", "3", "1")} {
			var merging sync.WaitGroup
			var merged atomic.Bool
			write(func() {
				merging.Go(func() {
					progress, err := s.database.Apply(t.Context(), c)
					merged.Store(err == nil && progress.Done)
				})
				time.Sleep(150 * time.Millisecond) // a merge that did not wait would be over by now
			})
			if merging.Wait(); !merged.Load() {
				t.Fatalf("%s did not finish", c.Merge)
			}
			write(func() {})
			s.Expect("SELECT user_id, COUNT(*) FROM posts GROUP BY user_id", fmt.Sprint(c.Target, " ", 2*written+2))
		}
		s.undo(call("2", "3", "1"), "")
		s.undo(oneIntoTwo, "")
		write(func() {})
		s.Expect("SELECT user_id, COUNT(*) FROM posts GROUP BY user_id", "1 2; 2 2; 3 1")
	})
}

func TestUndoSubtractsSumsAndMakesNoValue(t *testing.T) {
	each(t, `
		CREATE TABLE users (id INTEGER PRIMARY KEY, credits INTEGER NOT NULL); INSERT INTO users VALUES (1, 10), (2, 5);
		CREATE TABLE wallets (user_id INTEGER REFERENCES users (id), coin INTEGER, balance «INTEGER¦NUMERIC(9, 0)¦INT UNSIGNED», UNIQUE (user_id, coin));
		INSERT INTO wallets VALUES (1, 1, 100), (2, 1, 500), (1, 2, 100), (2, 2, 0), (1, 3, 7), (2, 3, NULL), (1, 4, NULL), (2, 4, 8);`,
		func(t *testing.T, s *shop) {
			if err := s.open(s.scan("users")); err == nil || strings.Count(err.Error(), "is undecided") != 2 {
				t.Errorf("a draft with balances got %v", err)
			}
			s.use(s.scan("users", "sum: undecided", "sum: [credits]", "on_conflict: undecided", "on_conflict: sum", "# sum:", "sum:"))
			s.roundTrip(call("2", "1"), "SELECT * FROM users", "1 15; 2 0", "SELECT * FROM wallets", "1 1 600; 1 2 100; 1 3 7; 1 4 8")
			s.merge(oneIntoTwo)
			s.Exec("UPDATE wallets SET balance = balance - 60 WHERE coin < 3; UPDATE users SET credits = credits + 1")
			s.sweep(oneIntoTwo)
			s.Expect("SELECT * FROM users", "1 0; 2 17")
			s.undo(oneIntoTwo, "Wallets 1")
			s.Expect("SELECT * FROM users", "1 11; 2 6")
			s.Expect("SELECT * FROM wallets", "1 1 100; 1 3 7; 1 4 NULL; 2 1 440; 2 2 40; 2 3 NULL; 2 4 8")
		})
}

const handWritten = `
accounts:
  table: users
  set_source: {email: null}
  set_target: {email: "COALESCE(target.email, source.email)"}
blockers:
  - message: Cancel one plan first.
    when: (SELECT COUNT(*) FROM plans WHERE live = 1 AND user_id IN (source.id, target.id)) = 2 -- one each
tables:
  plans: {label: Plans, columns: {user_id: move}}
  invoices: {label: Receipts, columns: {user_id: keep, owner_id: ignore}}
  stats:
    columns: {user_id: move}
    set: {best: CASE WHEN source.best > target.best THEN source.best ELSE target.best END}
  grants:
    label: App access
    columns:
      user_id: {rule: revoke, where: ended = 0, set: {ended: "1"}}
`

const handWrittenTables = `
	CREATE TABLE users (id INTEGER PRIMARY KEY, email VARCHAR(9) UNIQUE); INSERT INTO users VALUES (1, 'a@x'), (2, NULL);
	CREATE TABLE plans (user_id INTEGER REFERENCES users (id), live INTEGER); INSERT INTO plans VALUES (1, 1), (1, 0), (2, 1);
	CREATE TABLE invoices (user_id INTEGER REFERENCES users (id), owner_id INTEGER); INSERT INTO invoices VALUES (1, 1);
	CREATE TABLE stats (user_id INTEGER PRIMARY KEY REFERENCES users (id), best INTEGER); INSERT INTO stats VALUES (1, 9), (2, 4);
	CREATE TABLE grants (user_id INTEGER REFERENCES users (id), ended INTEGER); INSERT INTO grants VALUES (1, 0), (2, 0);`

func TestBlockersLabelsAndTheRulesThatAPersonWrites(t *testing.T) {
	each(t, handWrittenTables, func(t *testing.T, s *shop) {
		s.use(handWritten)
		preview, err := s.database.Preview(t.Context(), oneIntoTwo)
		s.must(err)
		if got := counts(preview.Counts); got != "App access (revoked) 1, Receipts (staying behind) 1, Plans 2, Stats (on both accounts) 1" || len(preview.Warnings) != 3 {
			t.Errorf("the preview counts %s, and warns of %v", got, preview.Warnings)
		}
		if len(preview.Blockers) != 1 || preview.Blockers[0].Message != "Cancel one plan first." {
			t.Errorf("the blockers are %v", preview.Blockers)
		}
		if _, err := s.database.Apply(t.Context(), oneIntoTwo); !errors.Is(err, rewrite.ErrBlocked) {
			t.Errorf("a blocked merge got %v", err)
		}
		s.Exec("UPDATE plans SET live = 0 WHERE user_id = 2")
		s.merge(oneIntoTwo)
		s.Expect("SELECT * FROM users", "1 NULL; 2 a@x")
		s.Expect("SELECT * FROM invoices UNION ALL SELECT * FROM stats", "1 1; 2 9")
		s.undo(oneIntoTwo, "")
		s.Expect("SELECT * FROM users", "1 a@x; 2 NULL")
		s.Expect("SELECT * FROM stats", "1 9; 2 4")
		s.Expect("SELECT * FROM grants", "1 1; 2 0")
	})
}

func TestABadPolicyIsRefusedWithItsLine(t *testing.T) {
	each(t, handWrittenTables, func(t *testing.T, s *shop) {
		for _, c := range [][3]string{
			{"table: users", "table: nobody", `line 3: the database has no table "nobody"`},
			{"table: users", "table: users\n  table: users", `line 4: accounts has "table" twice`},
			{"set_source: {email", "set_source: {id", "line 4: users.id is generated or names its row"},
			{"source.email", "source.mail", "line 5: the database cannot read this SQL"},
			{"  - message:", "  - massage:", `line 7: a blocker has no field "massage"`},
			{"FROM plans", "FROM plants", "line 8: the database cannot read this SQL"},
			{"= 2 --", "= 2); DELETE FROM plans WHERE (1 = 1 --", "line 8: this is not one SQL expression"},
			{"  plans:", "\tplans:", "line 10"},
			{"Plans, columns: {user_id: move}", "Plans, columns: {user_id: mvoe}", `line 10: plans.user_id is "mvoe"`},
			{"Plans, columns: {user_id: move}", "Plans, columns: {user_id: }", "line 10: plans.user_id is empty"},
			{"Plans, columns: {user_id: move}", "Plans, columns: {user_id: ignore}", "line 10: plans.user_id has a foreign key"},
			{"Plans, columns: {user_id: move}", "Plans, columns: {user_id: undecided}", "line 10: plans.user_id is undecided"},
			{"Plans, columns: {user_id: move}", "Plans", "plans.user_id refers to accounts, and has no rule"},
			{"label: Receipts", "label: Re\xe7us", "line 11: this is not UTF-8"},
			{"owner_id: ignore", "owner: ignore", `line 11: invoices has no column "owner"`},
			{"  stats:\n", "  stats:\n    on_conflict: sum\n", "line 12: stats says on_conflict: sum, but not of what"},
			{"  stats:\n", "  stats:\n    keys: [user_id]\n", "line 13: stats.keys must be a list of keys"},
			{"where: ended = 0, ", "", "line 18: grants.user_id sets columns to revoke rows: add where"},
			{handWritten, "@", "line 1: found character"},
			{handWritten, "", "line 1: the policy is empty"},
		} {
			err := s.open(strings.Replace(handWritten, c[0], c[1], 1))
			if problem.CodeOf(err) != problem.InvalidRequest || !strings.Contains(err.Error(), c[2]) {
				t.Errorf("with %q: got %v, want %s", c[1], err, c[2])
			}
		}
	})
}

func TestErrorsQuoteNoData(t *testing.T) {
	each(t, `CREATE TABLE users (id INTEGER PRIMARY KEY, email VARCHAR(30) UNIQUE); INSERT INTO users VALUES (1, 'private@example.com'), (2, NULL);`,
		func(t *testing.T, s *shop) {
			s.use("accounts: {table: users, set_target: {email: source.email}}")
			if _, err := s.database.Apply(t.Context(), oneIntoTwo); err == nil || strings.Contains(err.Error(), "private") {
				t.Errorf("got %v", err)
			}
		})
}

func TestRandomChainsKeepSumsAndUnwindExactly(t *testing.T) {
	each(t, users+`
		CREATE TABLE seats (user_id INTEGER NOT NULL REFERENCES users (id), team INTEGER NOT NULL, points INTEGER, PRIMARY KEY (user_id, team));
		CREATE TABLE shifts (id INTEGER PRIMARY KEY, user_id INTEGER NOT NULL REFERENCES users (id), team INTEGER NOT NULL, day INTEGER,
			UNIQUE (user_id, day), FOREIGN KEY (user_id, team) REFERENCES seats (user_id, team));
		CREATE TABLE notes (shift_id INTEGER REFERENCES shifts (id) ON DELETE CASCADE, user_id INTEGER REFERENCES users (id));
		CREATE TABLE follows (a INTEGER REFERENCES users (id), b INTEGER REFERENCES users (id), UNIQUE (a, b));`,
		func(t *testing.T, s *shop) {
			s.use(s.scan("users", "on_conflict: undecided", "on_conflict: sum", "# sum:", "sum:"))
			for seed := range uint64(4) {
				random, script := rand.New(rand.NewPCG(seed, 0)), "DELETE FROM notes; DELETE FROM shifts; DELETE FROM seats; DELETE FROM follows;"
				for n := range 16 {
					user, other := n/4+1, n%4+1
					if random.IntN(3) > 0 {
						script += fmt.Sprintf("INSERT INTO seats VALUES (%d, %d, %d); INSERT INTO shifts VALUES (%d, %[1]d, %[2]d, %[5]d);", user, other, random.IntN(99), n, other+4*random.IntN(2))
						script += strings.Repeat(fmt.Sprintf("INSERT INTO notes VALUES (%d, %d);", n, 1+random.IntN(4)), random.IntN(3))
					}
					if user != other && random.IntN(2) > 0 {
						script += fmt.Sprintf("INSERT INTO follows VALUES (%d, %d);", user, other)
					}
				}
				s.Exec(script)
				const totals = "SELECT (SELECT SUM(points) FROM seats), (SELECT COUNT(*) FROM notes), (SELECT COUNT(*) FROM follows WHERE a = b)"
				wanted, sides := s.Rows(totals), [][]id.Account{{"1"}, {"2"}, {"3"}, {"4"}}
				var calls []participant.Call
				var dumps []string
				for len(sides) > 1 {
					random.Shuffle(len(sides), func(i, j int) { sides[i], sides[j] = sides[j], sides[i] })
					c := call(sides[0][0], sides[1][0], sides[0][1:]...)
					c.Merge += id.Merge(fmt.Sprint(" ", seed))
					calls, dumps = append(calls, c), append(dumps, s.Dump())
					s.database.PageRows = 1 + random.IntN(60)
					s.merge(c)
					s.Expect(totals, wanted)
					sides[1] = append(sides[1], sides[0]...)
					sides = sides[1:]
				}
				s.Expect("SELECT user_id FROM seats UNION SELECT user_id FROM shifts UNION SELECT user_id FROM notes UNION SELECT a FROM follows", string(sides[0][0]))
				for i, c := range slices.Backward(calls) {
					s.undo(c, "")
					s.ExpectDump(dumps[i])
				}
			}
		})
}

func TestLargePagesWithAndWithoutCollisions(t *testing.T) {
	each(t, users+`
		CREATE TABLE digits (d INTEGER); INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
		CREATE TABLE likes (user_id INTEGER NOT NULL REFERENCES users (id), post INTEGER NOT NULL, note TEXT, PRIMARY KEY (user_id, post));
		INSERT INTO likes SELECT 1, a.d + 10 * b.d + 100 * c.d + 1000 * d.d, 'source' FROM digits a, digits b, digits c, digits d WHERE d.d < 3;
		CREATE TABLE views (id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users (id), late INTEGER); CREATE INDEX evens_first ON views (user_id, late, id);
		INSERT INTO views SELECT post, 1, post % 2 FROM likes;
		INSERT INTO likes VALUES (2, 1500, 'target');`,
		func(t *testing.T, s *shop) {
			s.use(s.scan("users"))
			s.database.PageRows = 1200
			s.roundTrip(oneIntoTwo, "SELECT user_id, note, COUNT(*) FROM likes GROUP BY user_id, note", "2 source 2999; 2 target 1",
				"SELECT user_id, COUNT(*) FROM views GROUP BY user_id", "2 3000")
		})
}
