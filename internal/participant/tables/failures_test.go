package tables_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/participant/tables/policy"
)

// The tests in this file are the ways in which other products' merges have gone wrong.

func TestOneRowOfEachCollisionStaysAndTheOtherComesBack(t *testing.T) {
	each(t, users+`
		CREATE TABLE memberships (id INTEGER PRIMARY KEY, user_id INTEGER NOT NULL REFERENCES users (id), team INTEGER, seat VARCHAR(9),
			UNIQUE (user_id, team), UNIQUE (seat, user_id));
		INSERT INTO memberships VALUES (1, 1, 10, 'a'), (2, 2, 10, 'b'), (3, 1, 11, 'c'), (4, 2, 12, 'c'), (5, 1, NULL, NULL), (6, 2, NULL, NULL), (7, 3, 10, 'a');
		CREATE TABLE settings (user_id INTEGER NOT NULL REFERENCES users (id), name VARCHAR(9) NOT NULL, choice TEXT, PRIMARY KEY (user_id, name));
		INSERT INTO settings VALUES (1, 'theme', 'dark'), (2, 'theme', 'light'), (1, 'font', 'big'), (2, 'zone', 'UTC');`,
		func(t *testing.T, s *shop) {
			s.use(s.scan("users"))
			s.roundTrip(oneIntoTwo, "SELECT id, user_id FROM memberships", "2 2; 4 2; 5 2; 6 2; 7 3",
				"SELECT * FROM settings", "2 font big; 2 theme light; 2 zone UTC")
			s.use(s.scan("users", "on_conflict: keep_target", "on_conflict: keep_source"))
			again := oneIntoTwo
			again.Merge = "again"
			s.roundTrip(again, "SELECT id, user_id FROM memberships", "1 2; 3 2; 5 2; 6 2; 7 3",
				"SELECT * FROM settings", "2 font big; 2 theme dark; 2 zone UTC")
		})
}

func TestADeclaredKeyKeepsOneVote(t *testing.T) {
	each(t, users+`
		CREATE TABLE polls (id INTEGER PRIMARY KEY); INSERT INTO polls VALUES (7), (8);
		CREATE TABLE votes (poll_id INTEGER REFERENCES polls (id), user_id INTEGER REFERENCES users (id), choice TEXT);
		INSERT INTO votes VALUES (7, 1, 'yes'), (7, 1, 'yes'), (7, 2, 'no'), (8, 1, 'yes'), (7, 3, 'yes');
		CREATE TABLE entries (id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users (id), live INTEGER);
		INSERT INTO entries VALUES (1, 1, 1), (2, 2, 1), (3, 1, 0), (4, 2, 0);`,
		func(t *testing.T, s *shop) {
			s.use(s.scan("users", "# keys:", "keys:", "label: Entries", "keys: [{columns: [user_id], where: live = 1}]"))
			s.roundTrip(oneIntoTwo, "SELECT * FROM votes", "7 2 no; 7 3 yes; 8 2 yes", "SELECT id, user_id FROM entries", "2 2; 3 2; 4 2")
		})
}

func TestNoRowRelatesTheSurvivorToItself(t *testing.T) {
	each(t, `
		CREATE TABLE users (id INTEGER PRIMARY KEY, referred_by INTEGER REFERENCES users (id));
		INSERT INTO users VALUES (1, NULL), (2, 1), (3, 1), (4, 2);
		CREATE TABLE follows (follower_id INTEGER NOT NULL REFERENCES users (id), followee_id INTEGER NOT NULL REFERENCES users (id),
			PRIMARY KEY (follower_id, followee_id), CHECK (follower_id <> followee_id));
		INSERT INTO follows VALUES (1, 2), (2, 1), (1, 3), (2, 3), (3, 1), (4, 1), (4, 2), (1, 4);
		CREATE TABLE blocks (id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users (id), other_id INTEGER REFERENCES users (id), reason TEXT);
		INSERT INTO blocks VALUES (1, 1, 2, 'x'), (2, 2, 1, 'x'), (3, 1, 1, 'x'), (4, 3, 1, 'x'), (5, 1, NULL, 'x');
		CREATE TABLE transfers (id INTEGER PRIMARY KEY, payer_id INTEGER NOT NULL REFERENCES users (id), payee_id INTEGER NOT NULL REFERENCES users (id),
			amount INTEGER, CHECK (payer_id <> payee_id));
		INSERT INTO transfers VALUES (1, 1, 2, 5), (2, 3, 1, 6);
		CREATE TABLE pages (id INTEGER PRIMARY KEY, created_by INTEGER REFERENCES users (id), updated_by INTEGER REFERENCES users (id));
		INSERT INTO pages VALUES (1, 1, 1), (2, 1, 2);
		CREATE TABLE profiles (id INTEGER PRIMARY KEY, user_id INTEGER UNIQUE REFERENCES users (id)); INSERT INTO profiles VALUES (11, 1), (12, 2), (13, 3);
		CREATE TABLE profile_mutes (a INTEGER REFERENCES profiles (id), b INTEGER REFERENCES profiles (id));
		INSERT INTO profile_mutes VALUES (11, 12), (12, 11), (11, 13);`,
		func(t *testing.T, s *shop) {
			s.use(s.scan("users"))
			s.roundTrip(oneIntoTwo,
				"SELECT * FROM users", "1 NULL; 2 NULL; 3 2; 4 2",
				"SELECT * FROM follows", "2 3; 2 4; 3 2; 4 2",
				"SELECT id, user_id, other_id FROM blocks", "4 3 2; 5 2 NULL",
				"SELECT * FROM transfers", "1 1 2 5; 2 3 2 6",
				"SELECT * FROM pages", "1 2 2; 2 2 2",
				"SELECT * FROM profile_mutes", "12 13")
		})
}

func TestOtherAccountsRowsFollowTheSurvivor(t *testing.T) {
	each(t, users+`
		CREATE TABLE messages (id INTEGER PRIMARY KEY, sender_id INTEGER REFERENCES users (id), recipient_id INTEGER REFERENCES users (id), body TEXT);
		INSERT INTO messages VALUES (1, 3, 1, 'a'), (2, 1, 3, 'b'), (3, 3, 4, 'c'), (4, 1, 2, 'd');
		CREATE TABLE friendships (low INTEGER NOT NULL REFERENCES users (id), high INTEGER NOT NULL REFERENCES users (id), PRIMARY KEY (low, high), CHECK (low < high));
		INSERT INTO friendships VALUES (1, 2), (1, 3), (1, 4), (3, 4), (2, 3);
		CREATE TABLE notices (id INTEGER PRIMARY KEY, about_type VARCHAR(20), about_id INTEGER);
		INSERT INTO notices VALUES (1, 'User', 1), (2, 'Post', 1), (3, 'App\Models\User', 1);
		CREATE TABLE visits (user_id VARCHAR(9), page TEXT); INSERT INTO visits VALUES ('1', 'a'), ('01', 'b'), ('3', 'c');`,
		func(t *testing.T, s *shop) {
			s.use(s.scan("users"))
			s.roundTrip(call("1", "4"),
				"SELECT * FROM messages", "1 3 4 a; 2 4 3 b; 3 3 4 c; 4 4 2 d",
				"SELECT * FROM friendships", "2 3; 2 4; 3 4",
				"SELECT id, about_id FROM notices", "1 4; 2 1; 3 4",
				"SELECT * FROM visits", "01 b; 3 c; 4 a")
			s.roundTrip(call("4", "2"), "SELECT * FROM friendships", "1 2; 1 3; 2 3")
		})
}

func TestWhatIsAddedLaterBlocksMergesButNotUndo(t *testing.T) {
	each(t, users+`CREATE TABLE posts (id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users (id), points INTEGER); INSERT INTO posts VALUES (1, 1, 0), (2, 3, 0);`,
		func(t *testing.T, s *shop) {
			s.use(s.scan("users"))
			s.merge(oneIntoTwo)
			for _, added := range [][2]string{
				{"CREATE TABLE reviews (writer INTEGER REFERENCES users (id))", "reviews.writer refers to accounts"},
				{"CREATE TABLE clicks (user_id INTEGER)", "clicks.user_id may refer"},
				{"CREATE TABLE flags (subject_type TEXT, subject_id INTEGER)", "flags.subject_id may refer"},
				{"ALTER TABLE posts ADD COLUMN editor_id INTEGER", "posts.editor_id may refer"},
				{"CREATE UNIQUE INDEX one_post ON posts (user_id)", "the row that goes holds points"},
			} {
				s.Exec(added[0])
				_, err := s.database.Check(t.Context())
				if faults, _ := errors.AsType[policy.Faults](err); !faults.HasGaps() || !strings.Contains(faults.Error(), added[1]) {
					t.Errorf("after %s, the check says %v", added[0], err)
				}
				if preview, err := s.database.Preview(t.Context(), call("3", "4")); err != nil || len(preview.Blockers) != 1 || strings.Contains(preview.Blockers[0].Message, "reviews") {
					t.Errorf("after %s, the preview is %v, %v", added[0], preview, err)
				}
				if _, err := s.database.Apply(t.Context(), call("3", "4")); err == nil {
					t.Errorf("after %s, a merge ran", added[0])
				}
			}
			s.undo(oneIntoTwo, "")
			s.Expect("SELECT id, user_id FROM posts", "1 1; 2 3")
		})
}

func TestPowersAreRevokedAndOnlyRolesReturn(t *testing.T) {
	each(t, users+`
		CREATE TABLE user_roles (user_id INTEGER REFERENCES users (id), role VARCHAR(9), granted_by INTEGER REFERENCES users (id), UNIQUE (user_id, role));
		INSERT INTO user_roles VALUES (1, 'admin', 3), (1, 'editor', 3), (2, 'editor', 3), (3, 'editor', 1);
		CREATE TABLE api_keys (id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users (id), secret TEXT); INSERT INTO api_keys VALUES (1, 1, 'hush'), (2, 2, 'mine');
		CREATE TABLE api_key_scopes (key_id INTEGER NOT NULL REFERENCES api_keys (id), scope TEXT); INSERT INTO api_key_scopes VALUES (1, 'all'), (2, 'read');
		CREATE TABLE calls (id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users (id), key_id INTEGER REFERENCES api_keys (id)); INSERT INTO calls VALUES (1, 1, 1);
		CREATE TABLE "PasswordResets" (token VARCHAR(9) PRIMARY KEY, user_id INTEGER REFERENCES users (id)); INSERT INTO "PasswordResets" VALUES ('hush', 1);
		CREATE TABLE sessions (token VARCHAR(9) PRIMARY KEY, user_id INTEGER REFERENCES users (id)); INSERT INTO sessions VALUES ('hush', 1), ('b', 2), ('c', 3);
		CREATE TABLE account_deletion_requests (user_id INTEGER REFERENCES users (id)); INSERT INTO account_deletion_requests VALUES (1);
		CREATE TABLE training_sessions (user_id INTEGER REFERENCES users (id), sport TEXT); INSERT INTO training_sessions VALUES (1, 'judo');
		CREATE TABLE license_keys (user_id INTEGER REFERENCES users (id), product TEXT); INSERT INTO license_keys VALUES (1, 'pro');`,
		func(t *testing.T, s *shop) {
			s.use(s.scan("users"))
			s.merge(oneIntoTwo)
			s.Expect("SELECT * FROM user_roles", "2 editor 3; 3 editor 2")
			s.Expect("SELECT * FROM training_sessions UNION SELECT * FROM license_keys", "2 judo; 2 pro")
			s.Expect("SELECT * FROM sessions", "c 3")
			s.Expect("SELECT * FROM account_deletion_requests", "")
			s.Exec("INSERT INTO sessions VALUES ('since', 2), ('late', 1)")
			s.sweep(oneIntoTwo)
			s.Expect("SELECT * FROM sessions", "c 3; since 2")
			s.undo(oneIntoTwo, "")
			s.Expect("SELECT * FROM user_roles", "1 admin 3; 1 editor 3; 2 editor 3; 3 editor 1")
			s.Expect("SELECT * FROM sessions", "c 3")
			s.Expect(`SELECT id, scope FROM api_keys, api_key_scopes UNION SELECT user_id, token FROM "PasswordResets"`, "2 read")
			s.Expect("SELECT * FROM calls", "1 1 NULL")
			s.Expect("SELECT COUNT(*) FROM onefold_journal WHERE body LIKE '%hush%'", "0")
		})
}

func TestTheSurvivorOfASuspendedAccountIsSuspended(t *testing.T) {
	each(t, `
		CREATE TABLE users (id INTEGER PRIMARY KEY, suspended BOOLEAN NOT NULL, banned_until DATE, status VARCHAR(9), merged_into_id INTEGER REFERENCES users (id), seen INTEGER);
		INSERT INTO users VALUES (1, true, '2030-01-01', 'suspended', NULL, 0), (2, false, '2029-01-01', 'active', NULL, 0), (3, false, NULL, 'pending', NULL, 0);`,
		func(t *testing.T, s *shop) {
			const restricted = "SELECT id, status FROM users WHERE suspended AND banned_until = '2030-01-01'"
			s.use(s.scan("users"))
			s.roundTrip(oneIntoTwo, restricted, "1 suspended; 2 suspended", "SELECT id, merged_into_id FROM users", "1 2; 2 NULL; 3 NULL")
			s.roundTrip(call("3", "1"), restricted, "1 suspended")
			s.merge(call("1", "3"))
			s.Expect(restricted, "1 suspended; 3 suspended")
			s.Exec("UPDATE users SET seen = 1")
			s.undo(call("1", "3"), "")
			s.Expect(restricted, "1 suspended")
		})
}

func TestABanWithoutAnEndOutlastsAnyOther(t *testing.T) {
	each(t, `CREATE TABLE users (id INTEGER PRIMARY KEY, is_banned BOOLEAN, ban_expires_at DATE);
		INSERT INTO users VALUES (1, true, NULL), (2, true, '2030-01-01'), (3, false, NULL);`,
		func(t *testing.T, s *shop) {
			const endless = "SELECT id FROM users WHERE is_banned AND ban_expires_at IS NULL"
			s.use(s.scan("users"))
			s.roundTrip(oneIntoTwo, endless, "1; 2")
			s.roundTrip(call("2", "1"), endless, "1")
			s.roundTrip(call("2", "3"), endless, "1", "SELECT id FROM users WHERE is_banned", "1; 2; 3")
		})
}

func TestAStepThatFailsHalfwayIsResumedOrUndone(t *testing.T) {
	each(t, users+`
		CREATE TABLE a (id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users (id)); INSERT INTO a VALUES (1, 1), (2, 1), (3, 1), (4, 1), (5, 3), (6, 3), (7, 3);
		CREATE TABLE b (id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users (id), held INTEGER, CHECK (held = 0 OR user_id IN (1, 3)));
		INSERT INTO b VALUES (1, 1, 1), (2, 3, 1);`,
		func(t *testing.T, s *shop) {
			s.use(s.scan("users"))
			stall := func(c participant.Call) {
				var progress participant.Progress
				var err error
				for err == nil && !progress.Done {
					progress, err = s.database.Apply(t.Context(), c)
				}
				if err == nil || !strings.HasPrefix(err.Error(), "b.user_id: ") {
					t.Fatalf("the merge ended with %v", err)
				}
			}
			before := s.Dump()
			stall(call("3", "4"))
			s.Expect("SELECT COUNT(*) FROM a WHERE user_id = 4", "3")
			s.undo(call("3", "4"), "")
			s.ExpectDump(before)

			stall(oneIntoTwo)
			s.Exec("UPDATE b SET held = 0")
			if resumed := s.merge(oneIntoTwo); resumed.Items != 5 {
				t.Errorf("the resumed merge counts %d rows", resumed.Items)
			}
			s.Expect("SELECT id FROM a WHERE user_id = 1 UNION SELECT id FROM b WHERE user_id = 1", "")
		})
}

func TestEditedRowsAreReportedAndNotOverwritten(t *testing.T) {
	each(t, users+`
		CREATE TABLE posts (id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users (id), body TEXT, views INTEGER);
		INSERT INTO posts VALUES (1, 1, 'a', 0), (2, 1, 'b', 0), (3, 1, 'c', 0), (4, 1, 'd', 0), (5, 1, 'e', 0);
		CREATE TABLE teams (id INTEGER PRIMARY KEY); INSERT INTO teams VALUES (1), (2), (3), (4);
		CREATE TABLE seats (user_id INTEGER NOT NULL REFERENCES users (id), team INTEGER NOT NULL REFERENCES teams (id) «DEFERRABLE INITIALLY DEFERRED¦DEFERRABLE INITIALLY DEFERRED¦»,
			note TEXT, PRIMARY KEY (user_id, team));
		INSERT INTO seats VALUES (1, 1, 'old'), (2, 1, 'x'), (1, 2, 'old'), (2, 2, 'x'), (1, 3, 'old'), (2, 3, 'x'), (1, 4, 'old');`,
		func(t *testing.T, s *shop) {
			s.use(s.scan("users", "label: Posts", "ignore_edits: [views]"))
			s.merge(oneIntoTwo)
			s.Exec(`UPDATE posts SET body = 'B' WHERE id = 2; UPDATE posts SET user_id = 3 WHERE id = 3; DELETE FROM posts WHERE id = 4; UPDATE posts SET views = 9;
				INSERT INTO posts VALUES (6, 2, 'f', 0);
				INSERT INTO seats VALUES (1, 1, 'new'), (1, 4, 'new'); DELETE FROM seats WHERE team = 2; DELETE FROM teams WHERE id = 2;`)
			s.undo(oneIntoTwo, "Posts 3, Seats 3")
			s.Expect("SELECT * FROM posts", "1 1 a 9; 2 2 B 9; 3 3 c 9; 5 1 e 9; 6 2 f 0")
			s.Expect("SELECT * FROM seats", "1 1 new; 1 3 old; 1 4 new; 2 1 x; 2 3 x; 2 4 old")
			s.Expect("SELECT row_key FROM onefold_unreversed WHERE table_name = 'posts'", "id=2; id=3; id=4")
		})
}

func TestAChainOfMergesSweepsAndUnwinds(t *testing.T) {
	each(t, `
		CREATE TABLE users (id INTEGER PRIMARY KEY, merged_into_id INTEGER); INSERT INTO users VALUES (1, NULL), (2, NULL), (3, NULL);
		CREATE TABLE posts (id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users (id)); INSERT INTO posts VALUES (1, 1), (2, 2), (3, 3);
		CREATE TABLE wallets (id INTEGER PRIMARY KEY, user_id INTEGER REFERENCES users (id), coin VARCHAR(3), balance INTEGER, UNIQUE (user_id, coin));
		INSERT INTO wallets VALUES (1, 1, 'KRW', 1), (2, 2, 'KRW', 20), (3, 3, 'KRW', 300), (4, 1, 'USD', 4), (5, 3, 'USD', 50);`,
		func(t *testing.T, s *shop) {
			s.use(s.scan("users", "on_conflict: undecided", "on_conflict: sum", "# sum:", "sum:"))
			first, second := oneIntoTwo, call("2", "3", "1")
			before := s.Dump()
			s.merge(first)
			s.merge(second)
			s.Expect("SELECT * FROM users", "1 3; 2 3; 3 NULL")
			s.Exec("INSERT INTO posts VALUES (4, 1), (5, 2); INSERT INTO wallets VALUES (6, 1, 'EUR', 7), (7, 2, 'EUR', 80)")
			s.sweep(second)
			s.Expect("SELECT DISTINCT user_id FROM posts", "3")
			s.Expect("SELECT user_id, coin, balance FROM wallets", "3 EUR 87; 3 KRW 321; 3 USD 54")
			s.Expect("SELECT account_id, representative FROM onefold_accounts", "1 3; 2 3; 3 3")
			s.undo(second, "")
			s.Expect("SELECT account_id, representative FROM onefold_accounts", "1 2; 2 2; 3 3")
			s.sweep(first)
			s.Expect("SELECT * FROM posts", "1 2; 2 2; 3 3; 4 2; 5 2")
			s.undo(first, "")
			s.Expect("SELECT * FROM posts WHERE id > 3", "4 1; 5 2")
			s.Expect("SELECT * FROM wallets WHERE id > 5", "6 1 EUR 7; 7 2 EUR 80")
			s.Exec("DELETE FROM posts WHERE id > 3; DELETE FROM wallets WHERE id > 5")
			s.ExpectDump(before)
		})
}

func TestIDsThatNameOneAccountOrNoneAreRefused(t *testing.T) {
	each(t, users+`CREATE TABLE posts (user_id INTEGER REFERENCES users (id)); INSERT INTO posts VALUES (1), (2);`, func(t *testing.T, s *shop) {
		s.use(s.scan("users"))
		before := s.Dump()
		for _, c := range []participant.Call{call("1", "1"), call("1", "9"), call("1 dwarf", "2"), call("01", "2"), call("1' OR '1'='1", "2"), call("99999999999999999999", "2")} {
			if _, err := s.database.Try(t.Context(), c.Source, c.Target); err == nil {
				t.Errorf("%s was tried", c.Merge)
			}
			// A source that this database does not know has nothing here, and holds up nothing.
			if _, err := s.database.Apply(t.Context(), c); (err != nil) != (c.Source == "1") {
				t.Errorf("%s: %v", c.Merge, err)
			}
		}
		s.ExpectDump(before)
	})
}

func TestASweepLetsNoRowLoseWhileABlockerHolds(t *testing.T) {
	each(t, users+`CREATE TABLE plans (user_id INTEGER PRIMARY KEY, live INTEGER);
		CREATE TABLE posts (id INTEGER PRIMARY KEY, user_id INTEGER);
		INSERT INTO plans VALUES (2, 1)`, func(t *testing.T, s *shop) {
		s.use(`
accounts: {table: users}
blockers:
  - {message: Cancel one plan first., when: "(SELECT COUNT(*) FROM plans WHERE live = 1 AND user_id IN (source.id, target.id)) = 2"}
tables:
  plans: {columns: {user_id: move}, on_conflict: keep_target}
  posts: {columns: {user_id: move}}`)
		s.merge(oneIntoTwo)
		s.Exec("INSERT INTO plans VALUES (1, 1); INSERT INTO posts VALUES (7, 1)")
		if _, err := s.database.Sweep(t.Context(), oneIntoTwo); err == nil || !strings.Contains(err.Error(), "Cancel one plan first.") {
			t.Errorf("the sweep said %v", err)
		}
		s.Expect("SELECT * FROM plans", "1 1; 2 1")
		s.Expect("SELECT * FROM posts", "7 2")

		s.Exec("UPDATE plans SET live = 0 WHERE user_id = 1")
		s.sweep(oneIntoTwo)
		s.Expect("SELECT * FROM plans", "2 1")
		s.undo(oneIntoTwo, "")
		s.Expect("SELECT * FROM plans", "1 0; 2 1")
		s.Expect("SELECT * FROM posts", "7 1")
	})
}
