package tables_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/onefold/onefold/internal/participant/tables/rewrite"
	"github.com/onefold/onefold/internal/participant/tables/tablestest"
)

// holding writes out @, which stands for a reference to an account.
func holding(script string) string {
	return strings.ReplaceAll(script, "@", "INTEGER REFERENCES users (id)")
}

func TestADraftDoubtsOnlyWhatCouldLoseValueOrLeakAccess(t *testing.T) {
	// Each table's rule for user_id, and its on_conflict.
	wanted := map[string]string{
		"devices (user_id @, refresh_token TEXT UNIQUE)":                                    "revoke",
		"remember_me (user_id @, series TEXT, token TEXT)":                                  "revoke",
		"logins (user_id @, token_hash TEXT, expires_at TEXT)":                              "revoke",
		"email_verifications (user_id @, token TEXT)":                                       "revoke",
		"auth_user_groups (user_id @, group_id INTEGER)":                                    "revoke",
		"extras (user_id @ PRIMARY KEY, is_admin BOOLEAN)":                                  "revoke",
		"bios (user_id @ PRIMARY KEY, bio TEXT, is_admin BOOLEAN)":                          "undecided keep_target",
		"invoices (user_id @, amount INTEGER, access_token TEXT)":                           "undecided",
		"memberships (user_id @, team_id INTEGER, role TEXT, UNIQUE (user_id, team_id))":    "move keep_target",
		"chats (user_id @, role TEXT, body TEXT)":                                           "move",
		"carts (id INTEGER PRIMARY KEY, user_id @ UNIQUE, token TEXT)":                      "move keep_target",
		"votes (user_id @, post_id INTEGER, value INTEGER, UNIQUE (user_id, post_id))":      "move keep_target",
		"settings (user_id @ PRIMARY KEY, beeps INTEGER, unsubscribe_token TEXT)":           "move keep_target",
		"profiles (user_id @ PRIMARY KEY, bio TEXT, age INTEGER, is_public INTEGER)":        "move keep_target",
		"quotas (user_id @ PRIMARY KEY, minutes_left INTEGER)":                              "move undecided",
		"standings (user_id @ UNIQUE, karma INTEGER)":                                       "move undecided",
		"gifts (user_id @ PRIMARY KEY, value NUMERIC)":                                      "move undecided",
		"loyalty (user_id @, shop_id INTEGER, stamps INTEGER, UNIQUE (user_id, shop_id))":   "move undecided",
		"tabs (user_id @, pos INTEGER, UNIQUE (user_id, pos))":                              "move undecided",
		"lists (id INTEGER PRIMARY KEY, user_id @, name TEXT, UNIQUE (user_id, name))":      "move undecided",
		"shares (user_id @, list_id INTEGER)":                                               "move",
		"albums (id INTEGER PRIMARY KEY, user_id @, name TEXT, UNIQUE (user_id, name))":     "move undecided",
		"pictures (user_id @, owner_type TEXT DEFAULT 'Album', owner_id INTEGER DEFAULT 1)": "move",
	}
	var script strings.Builder
	for table := range wanted {
		script.WriteString("CREATE TABLE " + holding(table) + ";")
	}
	each(t, users+script.String()+"INSERT INTO pictures (user_id) VALUES (1)", func(t *testing.T, s *shop) {
		var draft struct {
			Tables map[string]struct {
				Columns    map[string]any
				OnConflict string `yaml:"on_conflict"`
			}
		}
		s.must(yaml.Unmarshal([]byte(s.scan("users")), &draft))
		for table, want := range wanted {
			rules := draft.Tables[strings.Fields(table)[0]]
			rule := rules.Columns["user_id"]
			if fields, nested := rule.(map[string]any); nested {
				rule = fields["rule"]
			}
			if got := strings.TrimSpace(fmt.Sprint(rule, " ", rules.OnConflict)); got != want {
				t.Errorf("%s is drafted as %q, want %q", table, got, want)
			}
		}
	}, tablestest.SQLite)
}

func TestABanWithoutAnEndOutlastsOneThatIsOver(t *testing.T) {
	each(t, `CREATE TABLE users (id INTEGER PRIMARY KEY, banned INTEGER, banned_until DATE, is_active BOOLEAN);
		INSERT INTO users VALUES (1, 1, NULL, false), (2, 0, '2020-01-01', true);`,
		func(t *testing.T, s *shop) {
			const banned = "SELECT id FROM users WHERE banned = 1 AND banned_until IS NULL AND NOT is_active"
			s.use(s.scan("users"))
			s.roundTrip(oneIntoTwo, banned, "1; 2")
			s.roundTrip(call("2", "1"), banned, "1")
		})
}

func TestALiveSubscriptionIsNeverTheRowThatGoes(t *testing.T) {
	each(t, users+holding(`
		CREATE TABLE subscriptions (user_id @, plan VARCHAR(9), status VARCHAR(9), UNIQUE (user_id));
		INSERT INTO subscriptions VALUES (1, 'pro', 'active'), (2, 'free', 'canceled');
		CREATE TABLE app_subscriptions (user_id @, app INTEGER, plan VARCHAR(9), status VARCHAR(9));
		CREATE UNIQUE INDEX one_live ON app_subscriptions (user_id, app) «WHERE status = 'active'¦WHERE status = 'active'¦»;
		INSERT INTO app_subscriptions VALUES (3, 1, 'pro', 'active'), (4, 1, 'pro', 'active'), (1, 2, 'pro', 'active');`),
		func(t *testing.T, s *shop) {
			s.use(s.scan("users"))
			_, first := s.database.Apply(t.Context(), oneIntoTwo)
			_, second := s.database.Apply(t.Context(), call("3", "4"))
			if !errors.Is(first, rewrite.ErrBlocked) || !errors.Is(second, rewrite.ErrBlocked) {
				t.Errorf("the merges got %v and %v", first, second)
			}
			s.roundTrip(call("2", "1"), "SELECT * FROM subscriptions", "1 pro active")
			s.roundTrip(call("1", "3"), "SELECT app FROM app_subscriptions WHERE user_id = 3", "1; 2")
		})
}

func TestRowsThatShareAFlagOrAPositionBothStay(t *testing.T) {
	each(t, users+holding(`
		CREATE TABLE addresses (id INTEGER PRIMARY KEY, user_id @, is_default «INTEGER¦BOOLEAN¦»);
		CREATE UNIQUE INDEX one_default ON addresses (user_id) WHERE is_default; INSERT INTO addresses VALUES (1, 1, true), (2, 2, true);
		CREATE TABLE orders (user_id @, ship_to INTEGER REFERENCES addresses (id)); INSERT INTO orders VALUES (1, 1);
		CREATE TABLE lists (id INTEGER PRIMARY KEY, user_id @, pos INTEGER, UNIQUE (user_id, pos)); INSERT INTO lists VALUES (1, 1, 1), (2, 2, 1);`),
		func(t *testing.T, s *shop) {
			s.use(s.scan("users", "on_conflict: undecided", "on_conflict: keep_target", "# demote:", "demote:"))
			s.roundTrip(oneIntoTwo, "SELECT * FROM orders", "2 1", "SELECT id FROM addresses WHERE is_default", "2", "SELECT * FROM lists", "1 2 1001; 2 2 1")
		}, tablestest.SQLite, tablestest.Postgres)
}

func TestRelationsWithContentDoNotTieTheSurvivorToItself(t *testing.T) {
	each(t, users+holding(`
		CREATE TABLE subscriptions (subscriber_id @, creator_id @, status TEXT); INSERT INTO subscriptions VALUES (1, 2, 'a');
		CREATE TABLE watchers (user_id @, watched_user_id @, notify BOOLEAN); INSERT INTO watchers VALUES (1, 2, true);
		CREATE TABLE fans (fan_id @, idol_id @, note TEXT); INSERT INTO fans VALUES (2, 1, 'a'), (3, 1, 'b');
		CREATE TABLE delegations (grantor @, grantee @); INSERT INTO delegations VALUES (1, 2);
		CREATE TABLE paid_subscriptions (subscriber_id @, creator_id @, plan TEXT); INSERT INTO paid_subscriptions VALUES (1, 2, 'a');
		CREATE TABLE fan_letters (fan_id @, idol_id @, body TEXT); INSERT INTO fan_letters VALUES (1, 2, 'a');`),
		func(t *testing.T, s *shop) {
			s.use(s.scan("users"))
			s.roundTrip(oneIntoTwo, "SELECT * FROM subscriptions", "", "SELECT * FROM watchers", "", "SELECT * FROM fans", "3 2 b",
				"SELECT * FROM delegations", "", "SELECT * FROM paid_subscriptions", "1 2 a", "SELECT * FROM fan_letters", "2 2 a")
		}, tablestest.SQLite)
}

func TestUndoReturnsASumToTheRowThatWasSweptSince(t *testing.T) {
	each(t, users+holding(`
		CREATE TABLE wallets (user_id @, balance INTEGER, PRIMARY KEY (user_id)); INSERT INTO wallets VALUES (1, 100), (2, 10);
		CREATE TABLE purses (id INTEGER PRIMARY KEY, user_id @, balance INTEGER, UNIQUE (user_id)); INSERT INTO purses VALUES (1, 1, 100), (2, 2, 10);`),
		func(t *testing.T, s *shop) {
			s.use(s.scan("users", "on_conflict: undecided", "on_conflict: sum", "# sum:", "sum:"))
			s.merge(oneIntoTwo)
			s.Exec("INSERT INTO wallets VALUES (1, 5); INSERT INTO purses VALUES (3, 1, 5)")
			s.sweep(oneIntoTwo)
			s.Expect("SELECT * FROM wallets", "2 115")
			s.undo(oneIntoTwo, "")
			s.Expect("SELECT * FROM wallets", "1 105; 2 10")
			s.Expect("SELECT user_id, balance FROM purses", "1 105; 2 10")
		})
}
